// A job's geometry, batch by batch.
#include "cpu/kernel/geometry.h"

static void prepare_constants(Worker *worker, const Batch *batch) {
    worker->wave.head.lanes = 1;
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        const IrRoutine *prepare = batch->pipeline->program->stages[i].prepare;
        if (prepare)
            worker_run(worker, prepare, batch->constants);
    }
}

bool geometry_run(Worker *worker, Job *job) {
    Pass *pass = worker->pass;
    Geometry *geometry = &worker->geometry;
    const Batch *batches = job->batches.items;
    geometry->job = job;
    geometry->unbinned = 0;
    for (uint32_t i = 0; i < job->batches.count && !pass_is_lost(pass); i++) {
        const Batch *batch = geometry->batch = &batches[i];
        if (i == 0 || batch->constants != batches[i - 1].constants)
            prepare_constants(worker, batch);
        assemble_batch(geometry);
        uint32_t count = batch->primitive_count * batch->instance_count;
        if (!vertex_shade(worker) ||
            (batch->pipeline->written && !bin_primitives(worker, geometry->corners, count)))
            return false;
        worker_charge(worker, batch, 8 * (uint64_t)count);
    }
    return bin_flush(worker);
}
