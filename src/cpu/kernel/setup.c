// Sets up a vector of shapes at a time: their planes, for the depth test and the fragment shader, and then
// their figures.
#include "cpu/kernel/raster.h"
#include "cpu/kernel/transpose.h"

// What is known of each lane's shape.
typedef struct Setup {
    Points at[3]; // For a point: its top left, top right and bottom left.
    Floats z[3], inverse_w[3];
    Floats area;          // Twice a triangle's, and positive if it is counterclockwise.
    Floats weights[2][2]; // The slopes along x and y of the weights of the second and third vertex.
    Floats origin[2], depth, depth_slope[2];
} Setup;

// Lanes past the last shape repeat it.
static ALWAYS_INLINE void load_vertices(Setup *setup, const Tile *tile, const Shape *shapes, uint32_t last,
                                        const uint32_t corners) {
#pragma GCC unroll 3
    for (uint32_t k = 0; k < 3; k++) {
        const void *vertices[SIMD_LANES];
#pragma GCC unroll 16
        for (uint32_t i = 0; i < SIMD_LANES; i++)
            vertices[i] = shapes[MIN(i, last)].vertices[k < corners ? k : 0];
        Floats fields[4];
        transpose_load(vertices, fields);
        setup->at[k] = (Points){(Ints)fields[0] - tile->corner.x * SUBPIXELS,
                                (Ints)fields[1] - tile->corner.y * SUBPIXELS};
        setup->z[k] = fields[2];
        setup->inverse_w[k] = fields[3];
    }
}

// Integers give the low 32 bits, and floats the rest. So the sign is always right, and so is 0.
static ALWAYS_INLINE Floats cross_product(Points a, Points b) {
    Floats low = simd_to_floats((Ints)((Words)a.x * (Words)b.y - (Words)b.x * (Words)a.y));
    Floats rough = simd_to_floats(a.x) * simd_to_floats(b.y) - simd_to_floats(b.x) * simd_to_floats(a.y);
    return simd_to_floats(simd_round((rough - low) * 0x1p-32F)) * 0x1p32F + low;
}

// A shape without an area or a length gets planes that are not finite. It has no pixels to use them.
static ALWAYS_INLINE void find_weights(Setup *setup, const uint32_t corners) {
    const Points *at = setup->at;
    Points second = {at[1].x - at[0].x, at[1].y - at[0].y};
    Points third = {at[2].x - at[0].x, at[2].y - at[0].y};
    Floats x = simd_to_floats(second.x);
    Floats y = simd_to_floats(second.y);
    Floats(*weights)[2] = setup->weights;
    setup->area = cross_product(second, third);
    if (corners == 2) {
        Floats scale = (float)SUBPIXELS / (x * x + y * y);
        weights[0][0] = x * scale;
        weights[0][1] = y * scale;
        weights[1][0] = weights[1][1] = simd_floats(0);
        return;
    }
    Floats scale = (float)SUBPIXELS / setup->area;
    weights[0][0] = simd_to_floats(third.y) * scale;
    weights[0][1] = simd_to_floats(-third.x) * scale;
    weights[1][0] = -y * scale;
    weights[1][1] = x * scale;
}

static ALWAYS_INLINE void find_depth(Setup *setup, const Pipeline *pipeline, const uint32_t corners) {
    const Floats *z = setup->z;
    setup->origin[0] = simd_to_floats(setup->at[0].x) * (1.0F / SUBPIXELS);
    setup->origin[1] = simd_to_floats(setup->at[0].y) * (1.0F / SUBPIXELS);
    setup->depth = z[0];
    Ints steepest = {0};
    for (int axis = 0; axis < 2; axis++) {
        Floats slope = (z[1] - z[0]) * setup->weights[0][axis] + (z[2] - z[0]) * setup->weights[1][axis];
        setup->depth_slope[axis] = (Floats)((Ints)slope & -(int32_t)(corners > 1));
        steepest = simd_max(steepest, (Ints)slope & INT32_MAX);
    }
    if (corners == 3 && pipeline->has_offset)
        setup->depth += simd_clamp((Floats)steepest * pipeline->offset_factor + pipeline->offset_units,
                                   pipeline->offset_range[0], pipeline->offset_range[1]);
}

static ALWAYS_INLINE void store_depth(const Setup *setup, Ints is_back, Figures *figures, uint32_t first) {
    for (int axis = 0; axis < 2; axis++) {
        SIMD_AT(Floats, &figures->origin[axis][first]) = setup->origin[axis];
        SIMD_AT(Floats, &figures->depth_slope[axis][first]) = setup->depth_slope[axis];
    }
    SIMD_AT(Floats, &figures->depth[first]) = setup->depth;
    SIMD_AT(Ints, &figures->is_back[first]) = is_back;
}

static ALWAYS_INLINE void store_planes(const Setup *setup, Ints is_back, Shape *shapes) {
    const Floats(*weights)[2] = setup->weights;
    Floats inverse_w = setup->inverse_w[0];
    Floats q[2] = {setup->inverse_w[1] / inverse_w, setup->inverse_w[2] / inverse_w};
    const Floats fields[] = {
        setup->origin[0],
        setup->origin[1],
        q[0] * weights[0][0],
        q[0] * weights[0][1],
        q[1] * weights[1][0],
        q[1] * weights[1][1],
        (q[0] - 1) * weights[0][0] + (q[1] - 1) * weights[1][0],
        (q[0] - 1) * weights[0][1] + (q[1] - 1) * weights[1][1],
        setup->depth,
        setup->depth_slope[0],
        setup->depth_slope[1],
        (Floats)((Ints)inverse_w ^ (is_back & INT32_MIN)),
    };
    _Static_assert(COUNT_OF(fields) == COUNT_OF(shapes->planes), "These are a Record's fields, in order");
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(fields); i += 4)
        transpose_store(&shapes->planes[i], sizeof *shapes, &fields[i]);
}

// Each of a triangle's sides is a shape of its own, with the triangle's planes.
static void figure_sides(Tile *tile, uint32_t first, const Points at[3], Ints absent) {
    Ints side = SIMD_AT(Ints, &tile->details[first]);
    Points ends[2];
    for (int k = 0; k < 2; k++) {
        ends[k] = at[k];
        for (int i = 1; i < 3; i++)
            ends[k] = (Points){simd_select(side == i, at[(i + k) % 3].x, ends[k].x),
                               simd_select(side == i, at[(i + k) % 3].y, ends[k].y)};
    }
    figure_lines(tile, first, ends, absent);
}

static ALWAYS_INLINE void set_up_vector(Tile *tile, uint32_t first, const uint32_t corners) {
    const Pipeline *pipeline = tile->pipeline;
    Shape *shapes = &tile->shapes[tile->shape_count + first];
    Setup setup;
    load_vertices(&setup, tile, shapes, tile->new_shapes - first - 1, corners);
    Points *at = setup.at;
    if (corners == 1) {
        Ints half = SIMD_AT(Ints, &tile->details[first]);
        Points center = at[0];
        at[0] = (Points){center.x - half, center.y + half};
        at[1] = (Points){center.x + half, center.y + half};
        at[2] = (Points){center.x - half, center.y - half};
    }
    find_weights(&setup, corners);
    find_depth(&setup, pipeline, corners);
    Ints clockwise = setup.area < 0;
    Ints is_back = (clockwise ^ -(int32_t)pipeline->front_is_clockwise) & -(int32_t)(corners == 3);
    store_depth(&setup, is_back, &tile->figures, first);
    if (pipeline->shades)
        store_planes(&setup, is_back, shapes);

    const Points placed[3] = {at[0], at[1], at[2]}; // A copy, so that the rest can stay in registers.
    Ints culled = (setup.area == 0) | simd_select(clockwise, simd_ints(-(int32_t)pipeline->cull_clockwise),
                                                  simd_ints(-(int32_t)pipeline->cull_counterclockwise));
    if (corners == 1)
        figure_squares(tile, first, &placed[2], &placed[1]);
    else if (corners == 2)
        figure_lines(tile, first, placed, simd_ints(0));
    else if (pipeline->draws_outlines)
        figure_sides(tile, first, placed, culled);
    else
        figure_triangles(tile, first, placed, clockwise, culled);
}

void setup_shapes(Tile *tile) {
    for (uint32_t first = 0; first < tile->new_shapes; first += SIMD_LANES) {
        if (tile->corners == 3)
            set_up_vector(tile, first, 3);
        else if (tile->corners == 2)
            set_up_vector(tile, first, 2);
        else
            set_up_vector(tile, first, 1);
    }
}
