// Cuts draws into batches and packs the batches into jobs of about equal size.
#include "cpu/draw.h"

#include "cpu/buffer.h"
#include "device/modes.h"

enum {
    // A batch's own cost, and the least room worth splitting a draw for, both counted in primitives.
    BATCH_COST = 16,
    LEAST_ROOM = JOB_PRIMITIVES / 4,
};

// A draw that is being recorded. `batch` starts where the last one ended.
typedef struct Recording {
    Queue *queue;
    Recorder *recorder;
    const DeviceState *state;
    const DeviceDraw *draw;
    uint32_t primitives; // In one instance.
    uint64_t time_spent; // In passes that have been finished.
    Batch batch;
} Recording;

static bool refresh_snapshots(Queue *queue, Recorder *recorder, const DeviceState *state) {
    if (recorder->epoch != queue->epoch || recorder->changes & (CHANGED_TARGETS | CHANGED_PROGRAM)) {
        queue_open(queue, &state->targets);
        if (recorder->epoch != queue->epoch)
            memset(recorder->blocks.copies, 0, sizeof recorder->blocks.copies);
        recorder->blocks.table = NULL;
        recorder->epoch = queue->epoch;
        recorder->changes = CHANGED_EVERYTHING;
    }
    uint32_t changes = recorder->changes | (queue->textures_moved ? CHANGED_TEXTURES : 0);
    if (changes & (CHANGED_RASTER | CHANGED_TESTS | CHANGED_BLEND))
        recorder->pipeline = snapshot_pipeline(queue, state);
    if (changes & CHANGED_ATTRIBUTES || queue->buffers_moved)
        recorder->streams = snapshot_streams(queue, state);
    if (changes & CHANGED_TEXTURES)
        recorder->samplers = snapshot_samplers(queue, state);
    const void *old_blocks = recorder->blocks.table;
    bool has_blocks =
        !state->program->source->block_count || snapshot_blocks(queue, state, &recorder->blocks);
    if (changes & (CHANGED_TEXTURES | CHANGED_UNIFORMS) || recorder->blocks.table != old_blocks)
        recorder->constants = NULL;
    queue->buffers_moved = queue->textures_moved = false;

    bool whole = recorder->pipeline && recorder->streams && recorder->samplers && has_blocks;
    recorder->changes = whole ? 0 : CHANGED_EVERYTHING;
    return whole;
}

// Finishes the pass, perhaps in the middle of the draw, whose clock must go on.
static void finish_early(Recording *r) {
    queue_run(r->queue, NULL);
    if (r->batch.clock)
        r->time_spent = atomic_load(r->batch.clock);
    queue_drop(r->queue);
    r->batch.clock = NULL;
}

// Takes as much of the draw as the last job has room for: several instances if they are small, and
// otherwise part of one.
static void measure_batch(Recording *r) {
    Batch *batch = &r->batch;
    uint32_t room = r->queue->job_room;
    batch->primitive_count = MIN(r->primitives - batch->first_primitive, room);
    batch->instance_count = 1;
    if (batch->primitive_count == r->primitives && r->draw->instances > 1)
        batch->instance_count = MIN(r->draw->instances - batch->first_instance, room / r->primitives);
}

static bool add_batch(Recording *r) {
    Queue *queue = r->queue;
    Recorder *recorder = r->recorder;
    Pass *pass = &queue->pass;
    Batch *batch = &r->batch;
    if (queue->job_room < MIN(r->primitives, LEAST_ROOM)) {
        queue_add_job(queue);
        queue->job_room = JOB_PRIMITIVES;
        recorder->constants = NULL;
    }
    if (!recorder->constants)
        recorder->constants = snapshot_constants(queue, r->state, recorder->samplers, &recorder->blocks);
    if (!batch->clock)
        batch->clock = arena_copy(&queue->arena, &r->time_spent, sizeof(DrawClock));
    Job *job = &pass->jobs[pass->job_count - 1];
    if (!recorder->constants || !batch->clock || !ARRAY_RESERVE(&job->batches, 1))
        return false;

    batch->pipeline = recorder->pipeline;
    batch->streams = recorder->streams;
    batch->constants = recorder->constants;
    if (r->draw->indices)
        batch->indices = buffer_use(queue, r->draw->indices) + r->draw->first;
    measure_batch(r);
    job->batches.items[job->batches.count++] = *batch;

    uint32_t total = batch->primitive_count * batch->instance_count;
    queue->job_room -= MIN(total + BATCH_COST, queue->job_room);
    queue->written |= batch->pipeline->written;
    queue->size +=
        sizeof *batch +
        (size_t)total * (sizeof(Primitive) + (size_t)batch->corners * vertex_size(batch->pipeline->program));

    batch->first_primitive += batch->primitive_count;
    if (batch->first_primitive == r->primitives) {
        batch->first_primitive = 0;
        batch->first_instance += batch->instance_count;
    }
    return true;
}

static bool record(Queue *queue, Recorder *recorder, const DeviceState *state, const DeviceDraw *draw,
                   uint8_t *const *captures) {
    Recording r = {queue, recorder, state, draw, .primitives = mode_primitives(draw->mode, draw->count)};
    if (!r.primitives)
        return true;
    r.batch = (Batch){
        .captures = captures,
        .first_vertex = draw->first,
        .vertex_count = draw->count,
        .mode = (uint8_t)draw->mode,
        .index_size = (uint8_t)draw->index_size,
        .corners = mode_corners(draw->mode),
    };
    while (r.batch.first_instance < draw->instances && !pass_is_lost(&queue->pass)) {
        if (queue_is_full(queue))
            finish_early(&r);
        if (!refresh_snapshots(queue, recorder, state))
            return false;
        if (!recorder->pipeline->written && !captures)
            return true;
        if (!add_batch(&r))
            return false;
    }
    return true;
}

// The geometry is done at once, so that nothing else need know that a buffer is about to change.
static bool record_capturing(Queue *queue, Recorder *recorder, const DeviceState *state,
                             const DeviceDraw *draw) {
    uint8_t *captures[GLSL_MAX_CAPTURE_BUFFERS] = {0};
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        if (state->program->source->captured_words[i])
            captures[i] = buffer_edit(queue, (Buffer *)draw->captures[i].buffer) + draw->captures[i].offset;
    bool recorded = record(queue, recorder, state, draw, captures);
    queue_finish_geometry(queue);
    return recorded;
}

// Lists the primitives of each run of indices between restarts, and returns the length of the list.
static uint32_t list_between_restarts(const DeviceDraw *draw, const void *indices, uint32_t *list) {
    uint32_t restart = UINT32_MAX >> (32 - 8 * draw->index_size);
    uint32_t length = 0;
    for (uint32_t start = 0, end = 0; start < draw->count; start = ++end) {
        while (end < draw->count && index_at(indices, draw->index_size, end) != restart)
            end++;
        uint32_t primitives = mode_primitives(draw->mode, end - start);
        for (uint32_t i = 0; i < primitives; i++)
            for (uint32_t k = 0; k < mode_corners(draw->mode); k++)
                list[length++] =
                    index_at(indices, draw->index_size, start + mode_vertex(draw->mode, end - start, i, k));
    }
    return length;
}

static bool record_restarting(Queue *queue, Recorder *recorder, const DeviceState *state,
                              const DeviceDraw *draw) {
    size_t size = sizeof(uint32_t) * draw->count *
                  (draw->mode == mode_as_list(draw->mode) ? 1 : mode_corners(draw->mode));
    Buffer *list = size <= INT32_MAX ? buffer_create(queue, (uint32_t)size) : NULL;
    if (!list)
        return false;
    const uint8_t *indices = ((const Buffer *)draw->indices)->storage->data + draw->first;
    uint32_t count = list_between_restarts(draw, indices, (uint32_t *)buffer_edit(queue, list));
    bool recorded =
        record(queue, recorder, state,
               &(DeviceDraw){mode_as_list(draw->mode), &list->base, 4, 0, count, draw->instances}, NULL);
    buffer_release(queue, list);
    return recorded;
}

bool draw_record(Queue *queue, Recorder *recorder, const DeviceState *state, uint32_t changes,
                 const DeviceDraw *draw) {
    recorder->changes |= changes;
    if (draw->captures)
        return record_capturing(queue, recorder, state, draw);
    if (draw->restarts)
        return record_restarting(queue, recorder, state, draw);
    return record(queue, recorder, state, draw, NULL);
}
