// Runs a pass on the pool: first every job's geometry, then every tile. Geometry starts while the caller is
// still recording.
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
    // Fewer jobs than this are not worth waking a thread for.
    EARLY_JOBS = 4,
    // Jobs keep what recent passes needed: the need is forgotten at this rate for each pass.
    FORGETTING = 64,
    // A running wave cannot look at the clock, so its loops get no more budget than the fastest CPU could
    // spend within the timeout.
    MOST_WORK_IN_A_MILLISECOND = 8 << 20,
    // So that an endless loop ends within seconds there too.
    INTERPRETER_SLOWNESS = 64,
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

static uint32_t loop_budget(const CpuOptions *options) {
    uint32_t budget = (uint32_t)MIN((uint64_t)options->draw_timeout * MOST_WORK_IN_A_MILLISECOND, UINT32_MAX);
    return options->isa == ISA_INTERPRETER ? budget / INTERPRETER_SLOWNESS : budget;
}

bool queue_init(Queue *queue, const CpuOptions *options) {
    *queue = (Queue){
        .pass.jobs = os_map_pages(PASS_JOBS * sizeof(Job)),
        .pass.draw_time_limit = (uint64_t)options->draw_timeout * 1000000,
        .pass.loop_budget = loop_budget(options),
        .pass.is_unwanted = options->is_unwanted,
        .pass.owner = options->owner,
        .epoch = 1,
        .pass_epoch = 1,
        .heap.threads = options->threads,
        .routines.isa = options->isa,
        .kernels = KERNELS[options->isa],
        .threads = options->threads,
        .crew.threads = options->threads,
    };
    if (!queue->pass.jobs)
        return false;
    pool_retain();
    if (crew_reserve(&queue->crew, IR_CALLEE_SCRATCH))
        return true;
    queue_free(queue);
    return false;
}

static size_t job_size(const Job *job) {
    return job->batches.capacity * sizeof(Batch) + job->vertices.capacity +
           job->primitives.capacity * sizeof(Primitive) + job->bins.capacity * sizeof(Bin);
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
        free(job->batches.items);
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
    arena_free(&queue->arena);
    heap_empty(&queue->heap);
    routine_cache_empty(&queue->routines);
    crew_free(&queue->crew);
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

static void forget_geometry(Job *job) {
    job->tiles = (Box){0};
    job->vertices.count = job->primitives.count = job->bins.count = 0;
}

static void shade_job(Queue *queue, Job *job, uint32_t seat) {
    if (!job->batches.count)
        return;
    Worker *worker = queue->crew.workers[seat];
    worker_take_seat(worker, &queue->pass);
    if (!queue->kernels->run_geometry(worker, job)) {
        forget_geometry(job);
        job->is_starved = true;
        atomic_store(&queue->pass.has_starved_jobs, true);
    }
    worker_leave_seat(worker);
}

static void geometry_task(void *context, uint32_t index, uint32_t seat) {
    Queue *queue = context;
    shade_job(queue, &queue->pass.jobs[queue->jobs_shaded + index], seat);
}

static void join_geometry(Queue *queue) {
    if (queue->jobs_started > queue->jobs_shaded)
        pool_join(&queue->geometry);
    queue->jobs_shaded = queue->jobs_started;
}

// Readies all the jobs that have not been started, and returns their number.
static uint32_t take_jobs(Queue *queue) {
    join_geometry(queue);
    queue->jobs_started = queue->pass.job_count;
    queue->pass.phase++;
    return queue->jobs_started - queue->jobs_shaded;
}

// Every job so far is complete, so idle threads may have them.
static void start_geometry_early(Queue *queue) {
    bool is_busy = queue->jobs_started > queue->jobs_shaded && !pool_is_done(&queue->geometry);
    if (queue->threads == 1 || queue->pass.job_count - queue->jobs_started < EARLY_JOBS || is_busy)
        return;
    uint32_t count = take_jobs(queue);
    pool_start(&queue->geometry, crew_gather(&queue->crew, count), count, geometry_task, queue);
}

Job *queue_add_job(Queue *queue) {
    Pass *pass = &queue->pass;
    assert(queue->is_open && pass->job_count < PASS_JOBS);
    start_geometry_early(queue);
    Job *job = &pass->jobs[pass->job_count++];
    forget_geometry(job);
    job->clear = NULL;
    job->batches.count = 0;
    job->is_starved = false;
    queue->jobs_ever = MAX(queue->jobs_ever, pass->job_count);
    queue->job_room = 0;
    return job;
}

// Geometry can be done again, since its buffers stay as they are until the epoch ends. So the jobs that found
// no memory get a second try, with what the heap kept for later. Those that fail again are left out.
static void retry_starved_jobs(Queue *queue) {
    Pass *pass = &queue->pass;
    heap_empty(&queue->heap);
    for (Job *job = pass->jobs; job < pass->jobs + pass->job_count; job++) {
        if (!job->is_starved)
            continue;
        job->is_starved = false;
        shade_job(queue, job, 0);
        queue->has_dropped_work |= job->is_starved;
        if (job->is_starved)
            job->batches.count = 0;
    }
    atomic_store(&pass->has_starved_jobs, false);
}

void queue_finish_geometry(Queue *queue) {
    uint32_t count = take_jobs(queue);
    pool_for(crew_gather(&queue->crew, count), count, geometry_task, queue);
    if (UNLIKELY(atomic_load(&queue->pass.has_starved_jobs)))
        retry_starved_jobs(queue);
    queue->jobs_shaded = queue->jobs_started;
    queue->loss = atomic_load(&queue->pass.loss);
    queue->job_room = 0;
    queue->epoch++;
}

// Work that has been started must end before its memory goes. A loss makes it end soon.
static void abandon_geometry(Queue *queue) {
    pass_lose(&queue->pass, DEVICE_LOST_TO_TIMEOUT);
    join_geometry(queue);
    atomic_store(&queue->pass.loss, queue->loss);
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
    Worker *worker = queue->crew.workers[seat];
    worker_take_seat(worker, &queue->pass);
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
    uint32_t count = (uint32_t)((work.tiles.x1 - work.tiles.x0) * (work.tiles.y1 - work.tiles.y0));
    pool_for(crew_gather(&queue->crew, count), count, tile_task, &work);
    queue->loss = atomic_load(&pass->loss);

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
    abandon_geometry(queue);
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
    pass->job_count = 0;
    queue->is_open = false;
    queue->written = queue->jobs_shaded = queue->jobs_started = queue->job_room = 0;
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
