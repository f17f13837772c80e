// Runs a pass on the pool: first every job's geometry, then every tile.
#include "cpu/queue.h"

#include "base/os.h"
#include "base/pool.h"

#include <stdlib.h>

enum {
    // What a pass may need before it is finished early.
    MOST_BYTES = 96 << 20,
    // Copying this much costs about what ending a pass does.
    CHEAP_COPY_BYTES = 64 << 10,
    // More old copies than this would only push the pass out of the cache.
    MOST_RETIRED_BYTES = 4 << 20,
    // Jobs keep what recent passes needed: the need is forgotten at this rate for each pass.
    FORGETTING = 64,
    // A running wave cannot look at the clock, so its loops get no more budget than the fastest CPU could
    // spend within the timeout.
    MOST_WORK_IN_A_MILLISECOND = 8 << 20,
};

static const Kernels *const KERNELS[ISA_COUNT] = {
    [ISA_INTERPRETER] = &portable_kernels,
#if defined(__x86_64__)
    [ISA_AVX2] = &avx2_kernels,
    [ISA_AVX512] = &avx512_kernels,
#else
    [ISA_NEON] = &portable_kernels,
#endif
};

bool queue_init(Queue *queue, const CpuOptions *options) {
    *queue = (Queue){
        .pass.jobs = os_map_pages(PASS_JOBS * sizeof(Job)),
        .pass.draw_time_limit = (uint64_t)options->draw_timeout * 1000000,
        .pass.loop_budget =
            (uint32_t)MIN((uint64_t)options->draw_timeout * MOST_WORK_IN_A_MILLISECOND, UINT32_MAX),
        .epoch = 1,
        .pass_epoch = 1,
        .heap.threads = options->threads,
        .routines.isa = options->isa,
        .kernels = KERNELS[options->isa],
        .threads = options->threads,
    };
    if (!queue->pass.jobs)
        return false;
    pool_retain();
    return true;
}

static size_t job_size(const Job *job) {
    return job->vertices.capacity + job->primitives.capacity * sizeof(Primitive) +
           job->bins.capacity * sizeof(Bin);
}

// Frees the arrays of the jobs that come after the first `kept` bytes.
static void trim_jobs(Queue *queue, size_t kept) {
    queue->jobs_size = 0;
    for (uint32_t i = 0; i < queue->jobs_ever; i++) {
        Job *job = &queue->pass.jobs[i];
        if (queue->jobs_size + job_size(job) <= kept) {
            queue->jobs_size += job_size(job);
            continue;
        }
        free(job->vertices.items);
        free(job->primitives.items);
        free(job->bins.items);
        *job = (Job){0};
    }
}

void queue_free(Queue *queue) {
    queue_drop(queue);
    trim_jobs(queue, 0);
    os_unmap_pages(queue->pass.jobs, PASS_JOBS * sizeof(Job));
    free(queue->pass.batches.items);
    arena_free(&queue->arena);
    heap_empty(&queue->heap);
    routine_cache_empty(&queue->routines);
    for (uint32_t i = 0; i < queue->threads; i++)
        worker_destroy(queue->workers[i]);
    pool_release();
}

void queue_open(Queue *queue, const DeviceTargets *targets) {
    Pass *pass = &queue->pass;
    if (queue->is_open && targets_equal(&pass->targets, targets))
        return;
    queue_finish(queue, NULL);
    queue->is_open = true;
    pass->targets = *targets;
    pass->tile_columns = (uint32_t)divide_up(targets->width, TILE_SIDE);
    pass->tile_rows = (uint32_t)divide_up(targets->height, TILE_SIDE);
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++) {
        Image *image = image_of(targets_attachment(targets, i));
        if (image)
            queue_use(queue, &image->resource);
    }
}

bool queue_is_full(const Queue *queue) {
    return queue->pass.job_count == PASS_JOBS || queue->size + queue->arena.size > MOST_BYTES ||
           routine_cache_is_full(&queue->routines);
}

bool queue_prefers_copy(const Queue *queue, size_t size, size_t written) {
    return size <= CHEAP_COPY_BYTES + MIN(2 * written, CHEAP_COPY_BYTES) &&
           queue->retired_size + size <= MOST_RETIRED_BYTES;
}

Job *queue_add_job(Queue *queue) {
    Pass *pass = &queue->pass;
    assert(queue->is_open && pass->job_count < PASS_JOBS);
    Job *job = &pass->jobs[pass->job_count++];
    job->tiles = (Box){0};
    job->clear = NULL;
    job->first_batch = (uint32_t)pass->batches.count;
    job->batch_count = 0;
    job->vertices.count = job->primitives.count = job->bins.count = 0;
    queue->jobs_ever = MAX(queue->jobs_ever, pass->job_count);
    queue->job_room = 0;
    return job;
}

static void geometry_task(void *context, uint32_t index, uint32_t seat) {
    Queue *queue = context;
    Job *job = &queue->pass.jobs[queue->jobs_shaded + index];
    Worker *worker = job->batch_count ? worker_take_seat(&queue->workers[seat], &queue->pass) : NULL;
    if (!worker)
        return;
    queue->kernels->run_geometry(worker, job);
    worker_leave_seat(worker);
}

void queue_finish_geometry(Queue *queue) {
    queue->pass.phase++;
    pool_for(queue->threads, queue->pass.job_count - queue->jobs_shaded, geometry_task, queue);
    queue->jobs_shaded = queue->pass.job_count;
    queue->job_room = 0;
    queue->epoch++;
}

typedef struct TileWork {
    Queue *queue;
    Box tiles;
    const TileCopy *copy;
} TileWork;

static void tile_task(void *context, uint32_t index, uint32_t seat) {
    const TileWork *work = context;
    Queue *queue = work->queue;
    int32_t across = work->tiles.x1 - work->tiles.x0;
    Worker *worker = worker_take_seat(&queue->workers[seat], &queue->pass);
    if (!worker)
        return;
    queue->kernels->run_tile(worker, work->tiles.x0 + (int32_t)index % across,
                             work->tiles.y0 + (int32_t)index / across, work->copy);
    worker_leave_seat(worker);
}

void queue_run(Queue *queue, const TileCopy *copy) {
    Pass *pass = &queue->pass;
    queue_finish_geometry(queue);

    TileWork work = {queue, copy ? box_coarsen(copy->area, TILE_SHIFT) : (Box){0}, copy};
    for (uint32_t i = 0; i < pass->job_count; i++)
        work.tiles = box_unite(work.tiles, pass->jobs[i].tiles);
    pass->phase++;
    pool_for(queue->threads, (uint32_t)((work.tiles.x1 - work.tiles.x0) * (work.tiles.y1 - work.tiles.y0)),
             tile_task, &work);

    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++)
        if (queue->written >> i & 1)
            surface_mark_written(targets_attachment(&pass->targets, i), targets_box(&pass->targets));
}

void queue_finish(Queue *queue, const TileCopy *copy) {
    if (!queue->is_open && !copy)
        return;
    queue_run(queue, copy);
    queue_drop(queue);
}

void queue_drop(Queue *queue) {
    while (queue->retired) {
        Resource *resource = queue->retired;
        queue->retired = resource->next_retired;
        resource->destroy(resource);
    }
    if (routine_cache_is_full(&queue->routines))
        routine_cache_empty(&queue->routines);
    arena_reset(&queue->arena);
    // Arrays may be twice as large as they need be.
    queue->recent_size = MAX(queue->size, queue->recent_size - queue->recent_size / FORGETTING);
    trim_jobs(queue, MIN(2 * queue->recent_size + (1 << 20), MOST_BYTES));

    Pass *pass = &queue->pass;
    pass->targets = (DeviceTargets){0};
    pass->batches.count = pass->job_count = 0;
    pass->scratch_size = 0;
    queue->is_open = false;
    queue->written = queue->jobs_shaded = queue->job_room = 0;
    queue->size = queue->retired_size = 0;
    queue->pass_epoch = ++queue->epoch;
}

void queue_retire(Queue *queue, Resource *resource) {
    if (!queue_pass_uses(queue, resource)) {
        resource->destroy(resource);
        return;
    }
    resource->next_retired = queue->retired;
    queue->retired = resource;
    queue->size += resource->size;
    queue->retired_size += resource->size;
    if (queue_is_full(queue))
        queue_finish(queue, NULL);
}
