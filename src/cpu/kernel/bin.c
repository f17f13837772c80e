// Culls primitives a vector at a time, and notes the tiles that the survivors reach.
#include "cpu/kernel/geometry.h"
#include "cpu/kernel/transpose.h"

_Static_assert(DEVICE_MAX_SIZE / TILE_SIDE <= UINT8_MAX + 1, "A byte can number the tiles along an axis");

// What culling finds of up to CULLED_AT_ONCE primitives.
typedef struct Run {
    int32_t tiles[4][CULLED_AT_ONCE]; // The first column and row, then the last.
    uint64_t visible, unplaced;
} Run;

// Lanes past the last primitive repeat it.
static ALWAYS_INLINE void load_corners(const Geometry *geometry, const uint32_t *corners, uint32_t last,
                                       const uint32_t size, Ints x[], Ints y[]) {
    const uint8_t *first = (const uint8_t *)slot_vertex(geometry, 0);
    size_t stride = geometry->vertex_size;
#pragma GCC unroll 3
    for (uint32_t k = 0; k < size; k++) {
        const void *vertices[SIMD_LANES];
#pragma GCC unroll 16
        for (uint32_t i = 0; i < SIMD_LANES; i++)
            vertices[i] = first + corners[MIN(i, last) * size + k] * stride;
        Floats fields[4];
        transpose_load(vertices, fields);
        x[k] = (Ints)fields[0];
        y[k] = (Ints)fields[1];
    }
}

// The differences are exact and rounding keeps the products' order, so this never culls wrongly. The few
// that it cannot tell from flat are left to the rasteriser.
static ALWAYS_INLINE Ints faces_away(const Pipeline *pipeline, const Ints x[3], const Ints y[3]) {
    Floats left = simd_to_floats(x[1] - x[0]) * simd_to_floats(y[2] - y[0]);
    Floats right = simd_to_floats(x[2] - x[0]) * simd_to_floats(y[1] - y[0]);
    return ((left < right) & -(int32_t)pipeline->cull_clockwise) |
           ((left > right) & -(int32_t)pipeline->cull_counterclockwise);
}

// The first and last pixel along one axis whose centres are within reach.
static ALWAYS_INLINE void find_pixels(const Ints *at, const uint32_t size, Ints reach, Ints *first,
                                      Ints *last) {
    Ints low = at[0];
    Ints high = at[0];
    for (uint32_t k = 1; k < size; k++) {
        low = simd_min(low, at[k]);
        high = simd_max(high, at[k]);
    }
    *first = (low - reach + (SUBPIXELS / 2 - 1)) >> DEVICE_SUBPIXEL_BITS;
    *last = (high + reach - SUBPIXELS / 2) >> DEVICE_SUBPIXEL_BITS;
}

static ALWAYS_INLINE void cull(const Geometry *geometry, const uint32_t *corners, uint32_t count,
                               const uint32_t size, Run *run) {
    const Pipeline *pipeline = geometry->batch->pipeline;
    Box area = pipeline->area;
    run->visible = run->unplaced = 0;
    for (uint32_t i = 0; i < count; i += SIMD_LANES) {
        Ints x[3];
        Ints y[3];
        if (i + SIMD_LANES <= count)
            load_corners(geometry, &corners[(size_t)i * size], SIMD_LANES - 1, size, x, y);
        else
            load_corners(geometry, &corners[(size_t)i * size], count - i - 1, size, x, y);
        // How far beyond its corners each can cover a pixel's centre.
        Ints reach = simd_ints(size == 2 || pipeline->draws_outlines ? SUBPIXELS / 2 + 1 : 0);
        for (uint32_t lane = 0; size == 1 && lane < SIMD_LANES; lane++)
            reach[lane] = geometry->half_sizes[corners[MIN(i + lane, count - 1)]];
        reach += sample_reach(pipeline->samples);
        Ints box[4];
        find_pixels(x, size, reach, &box[0], &box[2]);
        find_pixels(y, size, reach, &box[1], &box[3]);
        run->unplaced |= (uint64_t)simd_signs(box[0] < VERTEX_UNPLACED / SUBPIXELS / 2) << i;

        box[0] = simd_max(box[0], simd_ints(area.x0));
        box[1] = simd_max(box[1], simd_ints(area.y0));
        box[2] = simd_min(box[2], simd_ints(area.x1 - 1));
        box[3] = simd_min(box[3], simd_ints(area.y1 - 1));
        Ints hidden = (box[0] > box[2]) | (box[1] > box[3]);
        if (size == 3)
            hidden |= faces_away(pipeline, x, y);
        run->visible |= (uint64_t)simd_signs(~hidden) << i;
        for (int k = 0; k < 4; k++)
            SIMD_AT(Ints, &run->tiles[k][i]) = box[k] >> TILE_SHIFT;
    }
    uint64_t real = UINT64_MAX >> (CULLED_AT_ONCE - count);
    run->unplaced &= real;
    run->visible &= real & ~run->unplaced;
}

// Fills the bins of the columns or the rows, and gives the range of those that are not empty.
static void fill_bins(Bin *bins, const uint8_t *firsts, const uint8_t *lasts, size_t count, int32_t *first,
                      int32_t *end) {
    uint8_t lowest = UINT8_MAX;
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, firsts[i]);
        highest = MAX(highest, lasts[i]);
    }
    for (size_t i = 0; i < count; i += sizeof(Octets)) {
        Octets low = SIMD_AT(const Octets, &firsts[i]);
        Octets span = SIMD_AT(const Octets, &lasts[i]) - low;
        uint64_t real = UINT64_MAX >> (64 - MIN(count - i, 64));
        for (uint32_t line = lowest; line <= highest; line++) {
            uint64_t here = simd_octet_signs((Octets)((uint8_t)line - low <= span)) & real;
            memcpy(&bins[line].bits[i / 8], &here, sizeof(Octets) / 8);
        }
    }
    *first = lowest;
    *end = highest + 1;
}

bool bin_flush(Worker *worker) {
    Geometry *geometry = &worker->geometry;
    const Pass *pass = worker->pass;
    Job *job = geometry->job;
    uint32_t count = MIN(geometry->unbinned, BIN_PRIMITIVES);
    size_t lines = pass->tile_columns + pass->tile_rows;
    if (!count)
        return true;
    if (!ARRAY_RESERVE(&job->bins, lines))
        return false;
    Bin *bins = memset(&job->bins.items[job->bins.count], 0, lines * sizeof(Bin));
    job->bins.count += lines;

    Box tiles;
    fill_bins(bins, geometry->spans[0], geometry->spans[2], count, &tiles.x0, &tiles.x1);
    fill_bins(bins + pass->tile_columns, geometry->spans[1], geometry->spans[3], count, &tiles.y0, &tiles.y1);
    job->tiles = box_unite(job->tiles, tiles);
    geometry->unbinned -= count;
    for (int k = 0; k < 4; k++)
        memcpy(geometry->spans[k], &geometry->spans[k][BIN_PRIMITIVES], CULLED_AT_ONCE);
    return true;
}

// Adds the primitives of the run that are in `chosen`.
static ALWAYS_INLINE bool add(Worker *worker, const uint32_t *corners, const uint32_t size, const Run *run,
                              uint64_t chosen) {
    Geometry *geometry = &worker->geometry;
    Job *job = geometry->job;
    if (!ARRAY_RESERVE(&job->primitives, CULLED_AT_ONCE))
        return false;
    Primitive *next = &job->primitives.items[job->primitives.count];
    size_t place = geometry->unbinned;
    job->primitives.count += (size_t)__builtin_popcountll(chosen);
    geometry->unbinned += (uint32_t)__builtin_popcountll(chosen);

    uint32_t first_byte = geometry->first_byte;
    uint32_t stride = geometry->vertex_size;
    Primitive primitive = {.batch = (uint32_t)(geometry->batch - job->batches.items)};
    for (; chosen; chosen &= chosen - 1, place++) {
        size_t i = (size_t)__builtin_ctzll(chosen);
        for (uint32_t k = 0; k < 3; k++)
            primitive.vertices[k] = first_byte + corners[i * size + (k < size ? k : 0)] * stride;
        if (size == 1)
            primitive.detail = (uint32_t)geometry->half_sizes[corners[i]];
        *next++ = primitive;
        for (int k = 0; k < 4; k++)
            geometry->spans[k][place] = (uint8_t)run->tiles[k][i];
    }
    return geometry->unbinned < BIN_PRIMITIVES || bin_flush(worker);
}

// The pieces of a triangle are a fan of new vertices, from slot `first` on.
static void mark_inner_edges(Geometry *geometry, size_t first_piece, uint32_t first) {
    Job *job = geometry->job;
    for (size_t i = first_piece; i < job->primitives.count; i++) {
        Primitive *piece = &job->primitives.items[i];
        piece->detail = (uint32_t)(piece->vertices[1] != slot_byte(geometry, first + 1)) |
                        (uint32_t)(piece->vertices[2] != slot_byte(geometry, geometry->slot_count - 1)) << 2;
    }
}

static bool clip_and_bin(Worker *worker, const uint32_t *corners) {
    Geometry *geometry = &worker->geometry;
    if (!ARRAY_RESERVE(&geometry->job->vertices, (size_t)CLIP_MAX_VERTICES * geometry->vertex_size))
        return false;
    uint32_t pieces[CLIP_MAX_CORNERS];
    uint32_t count = clip_primitive(geometry, corners, pieces);
    size_t first_piece = geometry->job->primitives.count;
    if (count && !bin_primitives(worker, pieces, count))
        return false;
    if (count > 1)
        mark_inner_edges(geometry, first_piece, pieces[0]);
    return true;
}

static ALWAYS_INLINE bool bin_run(Worker *worker, const uint32_t *corners, uint32_t count,
                                  const uint32_t size) {
    Run run;
    cull(&worker->geometry, corners, count, size, &run);
    // The pieces of a clipped primitive keep its place in the order.
    for (;; run.unplaced &= run.unplaced - 1) {
        uint64_t before = (run.unplaced - 1) & ~run.unplaced;
        if (!add(worker, corners, size, &run, run.visible & before))
            return false;
        if (!run.unplaced)
            return true;
        run.visible &= ~before;
        if (!clip_and_bin(worker, &corners[(size_t)__builtin_ctzll(run.unplaced) * size]))
            return false;
    }
}

bool bin_primitives(Worker *worker, const uint32_t *corners, uint32_t count) {
    size_t size = worker->geometry.batch->corners;
    bool fits = true;
    for (uint32_t first = 0; fits && first < count; first += CULLED_AT_ONCE) {
        const uint32_t *own = &corners[first * size];
        uint32_t length = MIN(count - first, CULLED_AT_ONCE);
        if (size == 3)
            fits = bin_run(worker, own, length, 3);
        else if (size == 2)
            fits = bin_run(worker, own, length, 2);
        else
            fits = bin_run(worker, own, length, 1);
    }
    return fits;
}
