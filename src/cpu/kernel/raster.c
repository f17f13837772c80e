// Three loops over the new figures: list the blocks that each may touch, find the pixels that it covers in
// each block, and test those. Each leaves out what has come to nothing.
//
// Blocks are numbered in a tile as pixels are in a block. So one function, which evaluates the edges on an
// 8x8 grid, finds both the blocks that a large figure touches and the pixels that it covers in each.
#include "cpu/kernel/raster.h"

#include "cpu/kernel/shade.h"
#include "cpu/kernel/tests.h"

enum {
    // The blocks that are listed in one go. A figure with no more is too small to hold a whole one.
    FEW_BLOCKS = 4,
    // Depth that is written after shading can reject later fragments only if few wait at a time.
    MOST_AWAITING_LATE_DEPTH = 24,
};

// The edges of one figure.
typedef struct Edges {
    Point steps[FIGURE_MAX_EDGES];
    Ints lanes[FIGURE_MAX_EDGES]; // What the steps add for a grid's first vector of cells.
} Edges;

// The grid's first cell is the pixel at `corner`, and its cells are 1 << shift pixels apart.
static ALWAYS_INLINE void lay_grid(Edges *edges, const Figures *figures, size_t figure, const uint32_t count,
                                   Point corner, const int shift) {
    Ints x = (cells_x(0) << shift) + corner.x;
    Ints y = (cells_y(0) << shift) + corner.y;
    for (uint32_t e = 0; e < count; e++) {
        Point step = {figures->edges[e].step[0][figure], figures->edges[e].step[1][figure]};
        edges->lanes[e] = x * step.x + y * step.y;
        edges->steps[e] = (Point){step.x * (1 << shift), step.y * (1 << shift)};
    }
}

// The cells where no edge is negative.
static ALWAYS_INLINE Cells inside_cells(const Edges *edges, const uint32_t count, const int32_t starts[]) {
    Cells outside = 0;
    Ints band[FIGURE_MAX_EDGES];
    for (uint32_t e = 0; e < count; e++)
        band[e] = edges->lanes[e] + starts[e];
#pragma GCC unroll 4
    for (uint32_t first = 0; count && first < GRID_CELLS; first += BAND_CELLS) {
        Ints any[BAND_CELLS / SIMD_LANES] = {0};
        for (uint32_t i = 0; i < BAND_CELLS; i += SIMD_LANES)
            for (uint32_t e = 0; e < count; e++)
                any[i / SIMD_LANES] |= band[e] + edges->steps[e].x * cell_x(i);
        outside |= (Cells)simd_sixteen_signs(any) << first;
        for (uint32_t e = 0; e < count && first + BAND_CELLS < GRID_CELLS; e++)
            band[e] += 2 * edges->steps[e].y;
    }
    return ~outside;
}

// Tests each block at the sample where each edge is greatest, or else least.
static ALWAYS_INLINE Cells inside_blocks(const Figures *figures, size_t figure, const uint32_t count,
                                         const uint32_t samples, const bool greatest) {
    int32_t starts[FIGURE_MAX_EDGES];
    for (uint32_t e = 0; e < count; e++) {
        const FigureEdge *edge = &figures->edges[e];
        int32_t start = edge->start[0][figure];
        for (uint32_t s = 1; s < samples; s++)
            start = greatest ? MAX(start, edge->start[s][figure]) : MIN(start, edge->start[s][figure]);
        for (int axis = 0; axis < 2; axis++) {
            int32_t step = edge->step[axis][figure];
            start += (GRID_SIDE - 1) * (greatest ? MAX(step, 0) : MIN(step, 0));
        }
        starts[e] = start;
    }
    Edges edges;
    lay_grid(&edges, figures, figure, count, (Point){0, 0}, BLOCK_SHIFT);
    return inside_cells(&edges, count, starts);
}

static ALWAYS_INLINE Box figure_box(const Figures *figures, size_t figure) {
    return (Box){figures->box[0][figure], figures->box[1][figure], figures->box[2][figure],
                 figures->box[3][figure]};
}

// May write a few more than it counts.
static ALWAYS_INLINE Fragments *append_blocks(Fragments *next, Fragments common, Cells blocks) {
    Fragments *end = next + __builtin_popcountll(blocks);
    do {
        for (int i = 0; i < FEW_BLOCKS; i++, blocks &= blocks - 1)
            *next++ = common | first_cell(blocks | (Cells)1 << (GRID_CELLS - 1));
    } while (blocks);
    return end;
}

// Appends to the tile's fragments for the figures from `figure` on, and returns the first that had no room.
static ALWAYS_INLINE uint32_t list_blocks(Tile *tile, uint32_t figure, const uint32_t edges,
                                          const uint32_t samples) {
    const Figures *figures = &tile->figures;
    Fragments *next = &tile->fragments[tile->fragment_count];
    const Pipeline *pipeline = tile->pipeline;
    bool awaits_depth =
        pipeline->tests_late && pipeline->early_tests == EARLY_DEPTH && pipeline->tests.depth_write;
    const Fragments *full = &tile->fragments[awaits_depth ? MOST_AWAITING_LATE_DEPTH
                                                          : FRAGMENT_CAPACITY - GRID_CELLS - FEW_BLOCKS];
    Fragments common = (tile->shape_count + figure) * FRAGMENTS_SHAPE | pipeline->hides * FRAGMENTS_HIDE;
    for (uint32_t end = tile->new_shapes; figure < end && next <= full; figure++, common += FRAGMENTS_SHAPE) {
        Cells blocks = blocks_in_box(figure_box(figures, figure));
        if (edges && __builtin_popcountll(blocks) > FEW_BLOCKS) {
            Cells within = blocks & inside_blocks(figures, figure, edges, samples, false);
            blocks &= inside_blocks(figures, figure, edges, samples, true) & ~within;
            next = append_blocks(next, common | FRAGMENTS_WITHIN_EDGES, within);
        }
        next = append_blocks(next, common, blocks);
    }
    tile->fragment_count = (uint32_t)(next - tile->fragments);
    return figure;
}

static ALWAYS_INLINE void cover_blocks(Tile *tile, size_t first, const uint32_t count,
                                       const uint32_t samples) {
    const Figures *figures = &tile->figures;
    uint32_t first_shape = tile->shape_count;
    uint32_t sample_mask = samples > 1 ? tile->pipeline->sample_mask : 1;
    size_t kept = first;
    for (size_t i = first, end = tile->fragment_count; i < end; i++) {
        Fragments fragments = tile->fragments[i];
        size_t figure = fragments_shape(fragments) - first_shape;
        uint32_t block = fragments_block(fragments);
        Cells in_box = pixels_in_box(figure_box(figures, figure), block);
        Cells covered[DEVICE_SAMPLES];
        for (uint32_t s = 0; s < samples; s++)
            covered[s] = sample_mask >> s & 1 ? in_box : 0;
        if (!(fragments & FRAGMENTS_WITHIN_EDGES)) {
            Edges edges;
            lay_grid(&edges, figures, figure, count, block_corner(block), 0);
            for (uint32_t s = 0; s < samples; s++) {
                int32_t starts[FIGURE_MAX_EDGES];
                for (uint32_t e = 0; e < count; e++)
                    starts[e] = figures->edges[e].start[s][figure];
                covered[s] &= inside_cells(&edges, count, starts);
            }
        }
        kept += fragments_keep(tile, kept, fragments, covered, samples);
    }
    tile->fragment_count = (uint32_t)kept;
}

static ALWAYS_INLINE uint32_t list_and_cover(Tile *tile, uint32_t figure, const uint32_t edges,
                                             const uint32_t samples) {
    size_t first = tile->fragment_count;
    figure = list_blocks(tile, figure, edges, samples);
    cover_blocks(tile, first, edges, samples);
    return figure;
}

static uint32_t cover_figures(Tile *tile, uint32_t figure) {
    uint32_t edges = tile->figures.edge_count;
    if (tile->pipeline->samples > 1)
        return edges == 3 ? list_and_cover(tile, figure, 3, DEVICE_SAMPLES)
                          : list_and_cover(tile, figure, 4, DEVICE_SAMPLES);
    if (edges == 3)
        return list_and_cover(tile, figure, 3, 1);
    return edges == 2 ? list_and_cover(tile, figure, 2, 1) : list_and_cover(tile, figure, 0, 1);
}

static ALWAYS_INLINE void test_blocks(Tile *tile, size_t first, const EarlyTests tests,
                                      const uint32_t samples) {
    const Figures *figures = &tile->figures;
    const Attachment stored = tile->attachments[ATTACHMENT_DEPTH];
    const DepthTest test = tile->pipeline->depth;
    uint32_t first_shape = tile->shape_count;
    size_t kept = first;
    for (size_t i = first, end = tile->fragment_count; i < end; i++) {
        Fragments fragments = tile->fragments[i];
        size_t figure = fragments_shape(fragments) - first_shape;
        uint32_t block = fragments_block(fragments);
        DepthPlane plane = {{figures->origin[0][figure], figures->origin[1][figure]},
                            figures->depth[figure],
                            {figures->depth_slope[0][figure], figures->depth_slope[1][figure]}};
        Cells passed[DEVICE_SAMPLES];
        for (uint32_t s = 0; s < samples; s++) {
            BlockDepth depth = depth_in_block(&plane, block, sample_position(samples, s));
            Cells pixels = tile->coverage[i * samples + s];
            passed[s] = tests == EARLY_BOTH
                            ? tests_run(tile, figures->is_back[figure] ? FACE_BACK : FACE_FRONT, s, block,
                                        depth, pixels)
                            : depth_test(&test, attachment_block(&stored, s, block), depth, pixels,
                                         tests == EARLY_DEPTH_WRITE);
        }
        kept += fragments_keep(tile, kept, fragments, passed, samples);
    }
    tile->fragment_count = (uint32_t)kept;
}

static ALWAYS_INLINE void test_early_with(Tile *tile, size_t first, const uint32_t samples) {
    EarlyTests tests = tile->pipeline->early_tests;
    if (tests == EARLY_DEPTH_WRITE)
        test_blocks(tile, first, EARLY_DEPTH_WRITE, samples);
    else if (tests == EARLY_DEPTH)
        test_blocks(tile, first, EARLY_DEPTH, samples);
    else if (tests == EARLY_BOTH)
        test_blocks(tile, first, EARLY_BOTH, samples);
}

static void test_early(Tile *tile, size_t first) {
    const Pipeline *pipeline = tile->pipeline;
    if (pipeline->samples == 1)
        test_early_with(tile, first, 1);
    else
        test_early_with(tile, first, DEVICE_SAMPLES);
    if (pipeline->tests.query && !pipeline->tests_late)
        for (size_t i = first * pipeline->samples; i < (size_t)tile->fragment_count * pipeline->samples; i++)
            tile->passed += (uint64_t)__builtin_popcountll(tile->coverage[i]);
    if (!pipeline->shades)
        tile->fragment_count = (uint32_t)first;
    tile->any_hides |= pipeline->hides;
}

void raster_shapes(Worker *worker) {
    Tile *tile = &worker->tile;
    if (!tile->new_shapes)
        return;
    setup_shapes(tile);
    for (uint32_t figure = 0; figure < tile->new_shapes;) {
        size_t first = tile->fragment_count;
        figure = cover_figures(tile, figure);
        worker_charge(worker, tile->batch,
                      4 * (tile->fragment_count - first) + 16 * (uint64_t)tile->new_shapes);
        test_early(tile, first);
        if (figure < tile->new_shapes)
            fragments_drain(worker);
    }
    tile->shape_count += tile->new_shapes;
    tile->new_shapes = 0;
    if (tile->shape_count > SHAPE_CAPACITY - NEW_SHAPES)
        fragments_drain(worker);
    if (!tile->fragment_count)
        tile->shape_count = 0;
}
