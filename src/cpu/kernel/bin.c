// Culls primitives a vector at a time, and notes the tiles that the survivors reach.
#include "cpu/kernel/geometry.h"

enum {
    RUN = 64
};

// Up to RUN primitives, an array for each quantity.
typedef struct Run {
    int32_t x[3][RUN], y[3][RUN];
    int32_t reach[RUN];    // How far beyond its corners each can cover a pixel's centre.
    int32_t tiles[4][RUN]; // The first column and row, then the last.
    uint64_t visible, unplaced;
} Run;

static ALWAYS_INLINE void gather(const Geometry *geometry, const uint32_t *corners, uint32_t count,
                                 const uint32_t size, Run *run) {
    const uint8_t *vertices = (const uint8_t *)slot_vertex(geometry, 0);
    size_t stride = geometry->vertex_size;
    for (size_t i = 0; i < align_up(count, SIMD_LANES); i++) {
        const uint32_t *own = &corners[MIN(i, count - 1) * size];
        for (uint32_t k = 0; k < size; k++) {
            const Vertex *vertex = (const Vertex *)(vertices + own[k] * stride);
            run->x[k][i] = vertex->at.x;
            run->y[k][i] = vertex->at.y;
        }
        if (size == 1)
            run->reach[i] = geometry->half_sizes[own[0]];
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

static ALWAYS_INLINE void cull(const Pipeline *pipeline, uint32_t count, const uint32_t size, Run *run) {
    Box area = pipeline->area;
    run->visible = run->unplaced = 0;
    for (uint32_t i = 0; i < count; i += SIMD_LANES) {
        Ints x[3];
        Ints y[3];
        for (uint32_t k = 0; k < size; k++) {
            x[k] = SIMD_AT(Ints, &run->x[k][i]);
            y[k] = SIMD_AT(Ints, &run->y[k][i]);
        }
        Ints reach = size == 1 ? SIMD_AT(Ints, &run->reach[i])
                               : simd_ints(size == 2 || pipeline->draws_outlines ? SUBPIXELS : 0);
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
    uint64_t real = UINT64_MAX >> (RUN - count);
    run->unplaced &= real;
    run->visible &= real & ~run->unplaced;
}

// Nearly all ranges are one or two long, and those take no branch.
static ALWAYS_INLINE void mark_range(uint64_t *bins, int32_t first, int32_t end, uint64_t bit) {
    uint64_t last = bins[end - 1] | bit;
    bins[first] |= bit;
    bins[end - 1] = last;
    if (UNLIKELY(end - first > 2))
        for (int32_t i = first + 1; i < end - 1; i++)
            bins[i] |= bit;
}

// Adds the primitives of the run that are in `chosen`.
static ALWAYS_INLINE bool add(Worker *worker, const uint32_t *corners, const uint32_t size, const Run *run,
                              uint64_t chosen) {
    if (!chosen)
        return true;
    const Geometry *geometry = &worker->geometry;
    const Pass *pass = worker->pass;
    Job *job = geometry->job;
    size_t columns = pass->tile_columns;
    size_t bin_words = columns + pass->tile_rows;
    if (!ARRAY_RESERVE(&job->primitives, RUN) || !ARRAY_RESERVE(&job->bins, bin_words))
        return false;
    size_t count = job->primitives.count;
    if (job->bins.count < divide_up(count + (size_t)__builtin_popcountll(chosen), 64) * bin_words) {
        memset(&job->bins.items[job->bins.count], 0, bin_words * sizeof(uint64_t));
        job->bins.count += bin_words;
    }

    Primitive primitive = {.batch = (uint32_t)(geometry->batch - pass->batches.items)};
    Box all = {INT32_MAX, INT32_MAX, 0, 0};
    for (; chosen; chosen &= chosen - 1, count++) {
        size_t i = (size_t)__builtin_ctzll(chosen);
        for (uint32_t k = 0; k < size; k++)
            primitive.vertices[k] = slot_byte(geometry, corners[i * size + k]);
        if (size == 1)
            primitive.vertices[1] = (uint32_t)run->reach[i];
        job->primitives.items[count] = primitive;

        Box own = {run->tiles[0][i], run->tiles[1][i], run->tiles[2][i] + 1, run->tiles[3][i] + 1};
        all = (Box){MIN(all.x0, own.x0), MIN(all.y0, own.y0), MAX(all.x1, own.x1), MAX(all.y1, own.y1)};
        uint64_t *bins = &job->bins.items[count / 64 * bin_words];
        uint64_t bit = (uint64_t)1 << count % 64;
        mark_range(bins, own.x0, own.x1, bit);
        mark_range(bins + columns, own.y0, own.y1, bit);
    }
    job->primitives.count = count;
    job->tiles = box_unite(job->tiles, all);
    return true;
}

// The pieces of a triangle are a fan of new vertices, from slot `first` on.
static void mark_inner_edges(Geometry *geometry, size_t first_piece, uint32_t first) {
    Job *job = geometry->job;
    for (size_t i = first_piece; i < job->primitives.count; i++) {
        uint32_t *vertices = job->primitives.items[i].vertices;
        vertices[0] |= vertices[1] != slot_byte(geometry, first + 1) ? INNER_EDGE : 0;
        vertices[2] |= vertices[2] != slot_byte(geometry, geometry->slot_count - 1) ? INNER_EDGE : 0;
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
    gather(&worker->geometry, corners, count, size, &run);
    cull(worker->geometry.batch->pipeline, count, size, &run);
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
    for (uint32_t first = 0; fits && first < count; first += RUN) {
        const uint32_t *own = &corners[first * size];
        uint32_t length = MIN(count - first, RUN);
        if (size == 3)
            fits = bin_run(worker, own, length, 3);
        else if (size == 2)
            fits = bin_run(worker, own, length, 2);
        else
            fits = bin_run(worker, own, length, 1);
    }
    return fits;
}
