// The second phase of a pass: one tile goes through all the jobs, in order.
#include "cpu/kernel/geometry.h"
#include "cpu/kernel/members.h"
#include "cpu/kernel/raster.h"
#include "cpu/kernel/shade.h"

static void leave_pipeline(Worker *worker) {
    Tile *tile = &worker->tile;
    if (!tile->pipeline)
        return;
    raster_shapes(worker);
    // Late tests must be done before any other pipeline's, and their writes cannot be dropped as hidden.
    if (tile->pipeline->tests_late)
        fragments_drain(worker);
    query_add_samples(tile->pipeline->tests.query, tile->passed);
    tile->pipeline = NULL;
    tile->batch = NULL;
    tile->passed = 0;
}

static void finish_drawing(Worker *worker) {
    leave_pipeline(worker);
    fragments_drain(worker);
    worker->tile.shape_count = 0;
}

// Batches that differ only in their vertices and constants are rasterised together.
static void enter_batch(Worker *worker, const Batch *batch) {
    Tile *tile = &worker->tile;
    const Pipeline *pipeline = batch->pipeline;
    if (pipeline != tile->pipeline || batch->corners != tile->corners) {
        leave_pipeline(worker);
        tile->pipeline = pipeline;
        tile->corners = batch->corners;
        tile->area = box_in_tile(tile, pipeline->area);
        if (pipeline->tests.depth_test)
            attachment_touch(worker, ATTACHMENT_DEPTH);
        if (pipeline->tests.stencil_test)
            attachment_touch(worker, ATTACHMENT_STENCIL);
    }
    tile->batch = batch;
}

static ALWAYS_INLINE void add_shape(Worker *worker, const Job *job, const Primitive *primitive,
                                    uint32_t detail) {
    Tile *tile = &worker->tile;
    Shape *shape = &tile->shapes[tile->shape_count + tile->new_shapes];
    const uint8_t *vertices = job->vertices.items;
    for (int k = 0; k < 3; k++) {
        shape->vertices[k] = (const Vertex *)(vertices + primitive->vertices[k]);
        __builtin_prefetch(shape->vertices[k]);
    }
    shape->batch = tile->batch;
    tile->details[tile->new_shapes++] = (int32_t)detail;
    if (tile->new_shapes == NEW_SHAPES)
        raster_shapes(worker);
}

static void add_sides(Worker *worker, const Job *job, const Primitive *triangle) {
    for (uint32_t side = 0; side < 3; side++)
        if (!(triangle->detail >> side & 1))
            add_shape(worker, job, triangle, side);
}

// Lists the primitives that are in both bins, which start at `first`, and returns their number.
static size_t list_primitives(const Bin *column, const Bin *row, uint32_t first,
                              uint32_t list[BIN_PRIMITIVES]) {
    uint64_t occupied = 0;
    for (size_t i = 0; i < sizeof(Bin); i += sizeof(Octets)) {
        Octets both = SIMD_AT(const Octets, &column->bits[i]) & SIMD_AT(const Octets, &row->bits[i]);
        occupied |= simd_octet_signs((Octets)(both != 0)) << i;
    }
    size_t count = 0;
    for (; occupied; occupied &= occupied - 1) {
        uint32_t byte = (uint32_t)__builtin_ctzll(occupied);
        uint8_t set = column->bits[byte] & row->bits[byte];
        Word8 members;
        members_of(set, &members);
        SIMD_AT(Word8, &list[count]) = members + (first + 8 * byte);
        count += (size_t)__builtin_popcount(set);
    }
    return count;
}

static void draw_job(Worker *worker, const Job *job, int32_t column, int32_t row) {
    const Pass *pass = worker->pass;
    Tile *tile = &worker->tile;
    const Batch *batches = job->batches.items;
    const Bin *bins = job->bins.items;
    for (uint32_t first = 0; first < job->primitives.count;) {
        uint32_t list[2 * BIN_PRIMITIVES];
        size_t count = 0;
        for (; first < job->primitives.count && count <= BIN_PRIMITIVES; first += BIN_PRIMITIVES) {
            count += list_primitives(&bins[column], &bins[pass->tile_columns + (uint32_t)row], first,
                                     &list[count]);
            bins += pass->tile_columns + pass->tile_rows;
        }
        for (size_t i = 0; i < count; i++) // They lie apart, and another core may have written them.
            __builtin_prefetch(&job->primitives.items[list[i]]);
        for (size_t i = 0; i < count; i++) {
            const Primitive *primitive = &job->primitives.items[list[i]];
            if (&batches[primitive->batch] != tile->batch)
                enter_batch(worker, &batches[primitive->batch]);
            if (UNLIKELY(tile->pipeline->draws_outlines) && tile->corners == 3)
                add_sides(worker, job, primitive);
            else
                add_shape(worker, job, primitive, primitive->detail);
        }
    }
}

static void run_tile(Worker *worker, int32_t column, int32_t row, const TileCopy *copy) {
    const Pass *pass = worker->pass;
    Tile *tile = &worker->tile;
    tile->corner = (Point){column * TILE_SIDE, row * TILE_SIDE};
    worker->wave.samples = pass->targets.is_multisampled ? DEVICE_SAMPLES : 1;
    worker->wave.tile_corner[0] = (float)tile->corner.x;
    worker->wave.tile_corner[1] = (float)tile->corner.y;

    bool is_open = false;
    for (uint32_t i = 0; i < pass->job_count && !pass_is_lost(pass); i++) {
        const Job *job = &pass->jobs[i];
        if (column < job->tiles.x0 || column >= job->tiles.x1 || row < job->tiles.y0 || row >= job->tiles.y1)
            continue;
        if (!is_open)
            attachments_open(worker);
        is_open = true;
        if (job->clear) {
            finish_drawing(worker);
            attachments_clear(worker, job->clear);
        } else {
            draw_job(worker, job, column, row);
        }
    }
    finish_drawing(worker);
    if (is_open)
        attachments_close(worker);
    if (copy)
        attachments_copy(worker, copy);
}

const Kernels kernels = {geometry_run, run_tile};
