// The second phase of a pass: one tile goes through all the jobs, in order.
#include "cpu/kernel/geometry.h"
#include "cpu/kernel/raster.h"
#include "cpu/kernel/shade.h"

static void set_area(Tile *tile, Box area) {
    if (box_equals(area, tile->area))
        return;
    tile->area = area;
    Cells columns[GRID_SIDE];
    Cells rows[GRID_SIDE];
    for (int32_t i = 0; i < GRID_SIDE; i++) {
        int32_t start = GRID_SIDE * i;
        columns[i] =
            cells_in_columns(CLAMP(area.x0 - start, 0, GRID_SIDE), CLAMP(area.x1 - start, 0, GRID_SIDE));
        rows[i] = cells_in_rows(CLAMP(area.y0 - start, 0, GRID_SIDE), CLAMP(area.y1 - start, 0, GRID_SIDE));
    }
#pragma GCC unroll 64
    for (uint32_t block = 0; block < GRID_CELLS; block++)
        tile->area_pixels[block] = columns[cell_x(block)] & rows[cell_y(block)];
}

static void leave_pipeline(Worker *worker) {
    Tile *tile = &worker->tile;
    if (!tile->pipeline)
        return;
    // Late tests must be done before any other pipeline's, and their writes cannot be dropped as hidden.
    if (tile->pipeline->tests_late)
        fragments_drain(worker);
    query_add_samples(tile->pipeline->tests.query, tile->passed);
    tile->pipeline = NULL;
    tile->passed = 0;
}

static void switch_pipeline(Worker *worker, const Pipeline *pipeline) {
    Tile *tile = &worker->tile;
    leave_pipeline(worker);
    tile->pipeline = pipeline;
    tile->next.hides = pipeline->hides;
    set_area(tile, box_in_tile(tile, pipeline->area));
    if (pipeline->tests.depth_test)
        attachment_touch(worker, ATTACHMENT_DEPTH);
    if (pipeline->tests.stencil_test)
        attachment_touch(worker, ATTACHMENT_STENCIL);
}

static void draw_primitive(Worker *worker, const Job *job, const Primitive *primitive) {
    Tile *tile = &worker->tile;
    const Batch *batch = &worker->pass->batches.items[primitive->batch];
    if (batch->pipeline != tile->pipeline)
        switch_pipeline(worker, batch->pipeline);
    if (tile->fragment_count >= FRAGMENT_CAPACITY - 3 * GRID_CELLS)
        fragments_drain(worker);
    tile->next.primitive = primitive;
    if (batch->corners == 3)
        raster_triangle(tile, job);
    else if (batch->corners == 2)
        raster_line(tile, job);
    else
        raster_point(tile, job);
    worker_charge(worker, batch, 64);
}

static void draw_job(Worker *worker, const Job *job, int32_t column, int32_t row) {
    const Pass *pass = worker->pass;
    size_t bin_words = pass->tile_columns + pass->tile_rows;
    const uint64_t *bins = job->bins.items;
    for (size_t first = 0; first < job->primitives.count; first += 64, bins += bin_words)
        for (uint64_t here = bins[column] & bins[pass->tile_columns + (uint32_t)row]; here; here &= here - 1)
            draw_primitive(worker, job, &job->primitives.items[first + (size_t)__builtin_ctzll(here)]);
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
            fragments_drain(worker);
            attachments_clear(worker, job->clear);
            leave_pipeline(worker); // Its attachments must be touched again.
        } else {
            tile->next.job = i;
            draw_job(worker, job, column, row);
        }
    }
    fragments_drain(worker);
    leave_pipeline(worker);
    if (is_open)
        attachments_close(worker);
    if (copy)
        attachments_copy(worker, copy);
}

const Kernels kernels = {geometry_run, run_tile};
