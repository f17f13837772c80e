// The queue holds one pass until its results are needed, and everything that the pass uses.
#pragma once

#include "base/pool.h"
#include "cpu/crew.h"
#include "cpu/kernels.h"

typedef struct Queue {
    Pass pass;
    bool is_open;          // Whether the pass has targets.
    uint32_t written;      // The attachments that the pass changes.
    uint32_t jobs_shaded;  // Those whose geometry is done.
    uint32_t jobs_started; // And those whose geometry other threads are at.
    uint32_t jobs_ever;    // Those that may have memory.
    uint32_t job_room;     // The primitives that the last job can still take.
    size_t size;           // About how much memory the pass will need.
    size_t recent_size;    // The most that passes have needed of late.
    size_t jobs_size;      // What the jobs keep between passes.
    Arena arena;           // The pass's pipelines, constants and the like.
    Resource *retired;
    size_t retired_size;

    // The epoch advances whenever all queued geometry is done. So buffers are in use if their last use is
    // in this epoch, and everything else if it is in this pass.
    uint64_t epoch, pass_epoch;
    uint64_t buffer_versions;
    bool buffers_moved, textures_moved; // One of them has new memory, since the last draw.
    Heap heap;

    // The pass's, as of the last work that was waited for. What goes wrong in work that nobody ever needs is
    // forgotten, so that the number of threads changes nothing.
    DeviceLoss loss;
    bool has_dropped_work; // For lack of memory, since the device last reported it.
    PoolOffer geometry;

    RoutineCache routines;
    const Kernels *kernels;
    uint32_t threads;
    Crew crew;
} Queue;

// False if there is no memory.
bool queue_init(Queue *queue, const CpuOptions *options);
void queue_free(Queue *queue);

// Makes the pass one for these targets, first finishing any other.
void queue_open(Queue *queue, const DeviceTargets *targets);
// Whether the pass must be finished before it takes more.
bool queue_is_full(const Queue *queue);
// Whether, to change `written` bytes of an object that is in use, copying all `size` beats waiting for it.
bool queue_prefers_copy(const Queue *queue, size_t size, size_t written);
// Starts the next job. The queue is open and not full.
Job *queue_add_job(Queue *queue);

void queue_finish_geometry(Queue *queue);
// Does the pass, which must then be dropped. The copy may be NULL, and need not be of a target.
void queue_run(Queue *queue, const TileCopy *copy);
// Closes the pass, done or not.
void queue_drop(Queue *queue);
// Runs and drops.
void queue_finish(Queue *queue, const TileCopy *copy);

static inline void queue_use(Queue *queue, Resource *resource) {
    resource->last_use = queue->epoch;
}

static inline bool queue_pass_uses(const Queue *queue, const Resource *resource) {
    return resource->last_use >= queue->pass_epoch;
}

// Finishes the pass if it uses the resource.
static inline void queue_wait_for(Queue *queue, const Resource *resource) {
    if (queue_pass_uses(queue, resource))
        queue_finish(queue, NULL);
}

// About how many bytes it holds besides the device's objects. This is steady from one draw to the next.
static inline size_t queue_working_size(const Queue *queue) {
    return queue->jobs_size + queue->arena.kept_size + queue->routines.scratch.kept_size +
           queue->heap.most_spare_size + queue->crew.size;
}

// Destroys the resource, as soon as the pass has no use for it.
void queue_retire(Queue *queue, Resource *resource);
