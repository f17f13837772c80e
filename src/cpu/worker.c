// Workers' memory, and the two guards against shaders that take too long.
#include "cpu/worker.h"

#include "base/os.h"

#include <stdlib.h>

static Worker *create(void) {
    Worker *worker = os_map_pages(sizeof *worker);
    if (!worker)
        return NULL;
    Wave *wave = &worker->wave;
    for (uint32_t lane = 0; lane < IR_WAVE_LANES; lane++) {
        wave->lane_center[0].floats[lane] = lane & 1 ? 1.5F : 0.5F;
        wave->lane_center[1].floats[lane] = lane & 2 ? 1.5F : 0.5F;
        wave->lane_bit.words[lane] = 1U << (lane & 3);
    }
    return worker;
}

static bool reserve_scratch(Worker *worker, size_t size) {
    if (size <= worker->scratch_size)
        return true;
    free(worker->scratch);
    worker->scratch = aligned_alloc(CACHE_LINE, align_up(size, CACHE_LINE));
    worker->scratch_size = worker->scratch ? size : 0;
    return worker->scratch != NULL;
}

Worker *worker_take_seat(Worker **seat, Pass *pass) {
    if (!*seat)
        *seat = create();
    Worker *worker = *seat;
    if (!worker || !reserve_scratch(worker, MAX(pass->scratch_size, IR_CALLEE_SCRATCH))) {
        pass_lose(pass, DEVICE_LOST_TO_MEMORY);
        return NULL;
    }
    worker->pass = pass;
    atomic_fetch_add_explicit(&pass->busy_workers, 1, memory_order_relaxed);
    if (worker->phase != pass->phase) { // Time between phases is nobody's.
        worker->phase = pass->phase;
        worker->clocked_at = os_nanoseconds();
    }
    return worker;
}

void worker_leave_seat(Worker *worker) {
    atomic_fetch_sub_explicit(&worker->pass->busy_workers, 1, memory_order_relaxed);
}

void worker_destroy(Worker *worker) {
    if (!worker)
        return;
    free(worker->scratch);
    os_unmap_pages(worker, sizeof *worker);
}

void worker_read_clock(Worker *worker, const Batch *batch) {
    uint64_t now = os_nanoseconds();
    uint64_t spent =
        (now - worker->clocked_at) / atomic_load_explicit(&worker->pass->busy_workers, memory_order_relaxed);
    worker->clocked_at = now;
    worker->unclocked_cost = 0;
    if (atomic_fetch_add(batch->clock, spent) + spent > worker->pass->draw_time_limit)
        pass_lose(worker->pass, DEVICE_LOST_TO_TIMEOUT);
}

void worker_run_shader(Worker *worker, const Batch *batch, GlslStage stage, const IrRoutine *routine) {
    Pass *pass = worker->pass;
    if (UNLIKELY(pass_is_lost(pass)))
        return;
    const Stage *code = &batch->pipeline->program->stages[stage];
    IrWave *head = &worker->wave.head;
    head->loop_budget = pass->loop_budget;
    head->exhausted_loop = 0;
    worker_run(worker, routine, batch->constants);
    if (UNLIKELY(head->exhausted_loop) && pass_lose(pass, DEVICE_LOST_TO_LOOP)) {
        pass->loop_stage = stage;
        pass->loop_line = head->exhausted_loop;
    }
    worker_charge(worker, batch, (uint64_t)code->cost + (pass->loop_budget - head->loop_budget));
}
