// Triangles, and the rectangles of multisampled lines, by integer edge functions.
//
// Blocks are numbered in a tile as pixels are in a block. So one function, which evaluates the edges on
// an 8x8 grid, finds both the blocks that a large polygon touches and the pixels that it covers in each.
#include "cpu/kernel/raster.h"

// An edge's function at pixel (x, y) of the tile is start + x * step.x + y * step.y: not negative inside.
typedef struct Edge {
    int32_t start[DEVICE_SAMPLES];
    Point step;
    Ints lanes; // What each lane of a grid's first vector adds.
} Edge;

// The inside is to the left, or to the right if `turn` is -1. A sample exactly on the edge belongs to the
// polygon that lies to its right or, if it is level, above it.
static ALWAYS_INLINE void set_edge(Edge *edge, Point from, Point to, int32_t turn, const uint32_t samples) {
    Point step = {(from.y - to.y) * turn, (to.x - from.x) * turn};
    bool inclusive = (step.x > 0) | ((step.x == 0) & (step.y > 0));
    for (uint32_t i = 0; i < samples; i++) {
        Point sample = sample_position(samples, i);
        int64_t value =
            (int64_t)step.x * (sample.x - from.x) + (int64_t)step.y * (sample.y - from.y) - !inclusive;
        // The steps add less than 2^30 across the tile, so a larger value's sign is all that matters.
        value >>= DEVICE_SUBPIXEL_BITS;
        edge->start[i] = (int32_t)CLAMP(value, -(1 << 30), 1 << 30);
    }
    edge->step = step;
    edge->lanes = cells_x(0) * step.x + cells_y(0) * step.y;
}

// The cells of a grid where no edge is negative. `corner` has each edge's value at the first cell, and the
// cells are 1 << shift pixels apart.
static ALWAYS_INLINE Cells inside_cells(const Edge edges[], const uint32_t count, const int32_t corner[],
                                        const int shift) {
    Cells outside = 0;
    Ints band[4];
    for (uint32_t e = 0; e < count; e++)
        band[e] = edges[e].lanes * (1 << shift) + corner[e];
#pragma GCC unroll 4
    for (uint32_t first = 0; first < GRID_CELLS; first += BAND_CELLS) {
        for (uint32_t i = 0; i < BAND_CELLS; i += SIMD_LANES) {
            Ints any = {0};
            for (uint32_t e = 0; e < count; e++)
                any |= band[e] + edges[e].step.x * (cell_x(i) << shift);
            outside |= (Cells)simd_signs(any) << (first + i);
        }
        for (uint32_t e = 0; e < count && first + BAND_CELLS < GRID_CELLS; e++)
            band[e] += edges[e].step.y * (2 << shift);
    }
    return ~outside;
}

// Tests each block at the sample where each edge is greatest, or else least.
static ALWAYS_INLINE Cells inside_blocks(const Edge edges[], const uint32_t count, const uint32_t samples,
                                         const bool greatest) {
    int32_t corner[4];
    for (uint32_t e = 0; e < count; e++) {
        int32_t start = edges[e].start[0];
        for (uint32_t i = 1; i < samples; i++)
            start = greatest ? MAX(start, edges[e].start[i]) : MIN(start, edges[e].start[i]);
        Point step = edges[e].step;
        corner[e] = start + (GRID_SIDE - 1) * (greatest ? MAX(step.x, 0) + MAX(step.y, 0)
                                                        : MIN(step.x, 0) + MIN(step.y, 0));
    }
    return inside_cells(edges, count, corner, BLOCK_SHIFT);
}

static ALWAYS_INLINE Box find_bounds(const Tile *tile, const Point at[], const uint32_t count,
                                     const uint32_t samples) {
    Point low = at[0];
    Point high = at[0];
    for (uint32_t i = 1; i < count; i++) {
        low = (Point){MIN(low.x, at[i].x), MIN(low.y, at[i].y)};
        high = (Point){MAX(high.x, at[i].x), MAX(high.y, at[i].y)};
    }
    return raster_bounds(tile, low, high, samples);
}

static ALWAYS_INLINE void fill(Tile *tile, const Shape *shape, const Point at[], const uint32_t count,
                               int32_t turn, const uint32_t samples) {
    Box bounds = find_bounds(tile, at, count, samples);
    if (box_is_empty(bounds))
        return;
    Edge edges[4];
    for (uint32_t e = 0; e < count; e++)
        set_edge(&edges[e], at[e], at[(e + 1) % count], turn, samples);

    Cells blocks = blocks_in_box(bounds);
    Cells whole = 0;
    if (__builtin_popcountll(blocks) > 4) {
        blocks &= inside_blocks(edges, count, samples, true);
        whole = inside_blocks(edges, count, samples, false);
    }
    for (; blocks; blocks &= blocks - 1) {
        uint32_t block = first_cell(blocks);
        Cells covered[DEVICE_SAMPLES];
        for (uint32_t i = 0; i < samples; i++) {
            int32_t corner[4];
            for (uint32_t e = 0; e < count; e++)
                corner[e] = edges[e].start[i] +
                            GRID_SIDE * (cell_x(block) * edges[e].step.x + cell_y(block) * edges[e].step.y);
            covered[i] = whole >> block & 1 ? ALL_CELLS : inside_cells(edges, count, corner, 0);
        }
        raster_emit(tile, shape, block, samples, covered);
    }
}

// By value, so that filled triangles can keep their shape in registers.
static void outline(Tile *tile, Shape shape) {
    for (int i = 0; i < 3; i++)
        if (!(tile->next.primitive->vertices[i] & INNER_EDGE))
            raster_segment(tile, &shape, shape.at[i], shape.at[(i + 1) % 3]);
}

void raster_triangle(Tile *tile, const Job *job) {
    const Pipeline *pipeline = tile->pipeline;
    Shape shape;
    shape_place(&shape, tile, pipeline, job, tile->next.primitive, 3);
    if (shape.area == 0 || (shape.area < 0 ? pipeline->cull_clockwise : pipeline->cull_counterclockwise))
        return;
    shape_find_planes(&shape, pipeline, 3);
    int32_t turn = shape.area < 0 ? -1 : 1;
    if (UNLIKELY(pipeline->draws_outlines))
        outline(tile, shape);
    else if (pipeline->samples == 1)
        fill(tile, &shape, shape.at, 3, turn, 1);
    else
        fill(tile, &shape, shape.at, 3, turn, DEVICE_SAMPLES);
}

void raster_line_rectangle(Tile *tile, const Shape *shape, Point from, Point to) {
    float x = (float)(to.x - from.x);
    float y = (float)(to.y - from.y);
    float scale = SUBPIXELS / 2.0F / sqrtf(x * x + y * y);
    Point left = {(int32_t)(-y * scale - copysignf(0.5F, y)), (int32_t)(x * scale + copysignf(0.5F, x))};
    Point at[4] = {{from.x - left.x, from.y - left.y},
                   {to.x - left.x, to.y - left.y},
                   {to.x + left.x, to.y + left.y},
                   {from.x + left.x, from.y + left.y}};
    fill(tile, shape, at, 4, 1, DEVICE_SAMPLES);
}
