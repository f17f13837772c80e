// Cuts draws into batches and packs the batches into jobs of about equal size.
#include "cpu/draw.h"

#include "cpu/buffer.h"
#include "cpu/snapshot.h"

enum {
    // A batch's own cost, and the least room worth splitting a draw for, both counted in primitives.
    BATCH_COST = 16,
    LEAST_ROOM = JOB_PRIMITIVES / 4,
};

// A draw of n vertices has (n - shared) / step primitives.
static const struct {
    uint8_t corners, shared, step;
} MODES[] = {
    [DRAW_POINTS] = {1, 0, 1},       [DRAW_LINES] = {2, 0, 2},     [DRAW_LINE_LOOP] = {2, 0, 1},
    [DRAW_LINE_STRIP] = {2, 1, 1},   [DRAW_TRIANGLES] = {3, 0, 3}, [DRAW_TRIANGLE_STRIP] = {3, 2, 1},
    [DRAW_TRIANGLE_FAN] = {3, 2, 1},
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
        recorder->epoch = queue->epoch;
        recorder->changes = CHANGED_EVERYTHING;
    }
    uint32_t changes = recorder->changes;
    if (changes & (CHANGED_RASTER | CHANGED_TESTS | CHANGED_BLEND))
        recorder->pipeline = snapshot_pipeline(queue, state);
    if (changes & CHANGED_ATTRIBUTES || queue->buffers_moved)
        recorder->streams = snapshot_streams(queue, state);
    if (changes & CHANGED_TEXTURES)
        recorder->samplers = snapshot_samplers(queue, state);
    if (changes & (CHANGED_TEXTURES | CHANGED_UNIFORMS))
        recorder->constants = NULL;
    queue->buffers_moved = false;

    bool whole = recorder->pipeline && recorder->streams && recorder->samplers;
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
        recorder->constants = snapshot_constants(queue, r->state, recorder->samplers);
    if (!batch->clock)
        batch->clock = arena_copy(&queue->arena, &r->time_spent, sizeof(DrawClock));
    if (!recorder->constants || !batch->clock || !ARRAY_RESERVE(&pass->batches, 1))
        return false;

    batch->pipeline = recorder->pipeline;
    batch->streams = recorder->streams;
    batch->constants = recorder->constants;
    if (r->draw->indices)
        batch->indices = buffer_use(queue, r->draw->indices) + r->draw->first;
    measure_batch(r);
    pass->batches.items[pass->batches.count++] = *batch;
    pass->jobs[pass->job_count - 1].batch_count++;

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

bool draw_record(Queue *queue, Recorder *recorder, const DeviceState *state, uint32_t changes,
                 const DeviceDraw *draw) {
    recorder->changes |= changes;
    if (draw->count < MODES[draw->mode].corners)
        return true;
    Recording r = {queue, recorder, state, draw,
                   .primitives = (draw->count - MODES[draw->mode].shared) / MODES[draw->mode].step};
    r.batch = (Batch){
        .first_vertex = draw->first,
        .vertex_count = draw->count,
        .mode = (uint8_t)draw->mode,
        .index_size = (uint8_t)draw->index_size,
        .corners = MODES[draw->mode].corners,
    };
    while (r.batch.first_instance < draw->instances && !pass_is_lost(&queue->pass)) {
        if (queue_is_full(queue))
            finish_early(&r);
        if (!refresh_snapshots(queue, recorder, state))
            return false;
        if (!recorder->pipeline->written)
            return true;
        if (!add_batch(&r))
            return false;
    }
    return true;
}
