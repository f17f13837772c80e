// The two guards against shaders that take too long.
#include "cpu/worker.h"

#include "base/os.h"

void worker_take_seat(Worker *worker, Pass *pass) {
    worker->pass = pass;
    atomic_fetch_add_explicit(&pass->busy_workers, 1, memory_order_relaxed);
    if (worker->phase != pass->phase) { // Time between phases is nobody's.
        worker->phase = pass->phase;
        worker->clocked_at = os_nanoseconds();
    }
}

void worker_leave_seat(Worker *worker) {
    atomic_fetch_sub_explicit(&worker->pass->busy_workers, 1, memory_order_relaxed);
}

void worker_read_clock(Worker *worker, const Batch *batch) {
    Pass *pass = worker->pass;
    uint64_t now = os_nanoseconds();
    uint64_t spent =
        (now - worker->clocked_at) / atomic_load_explicit(&pass->busy_workers, memory_order_relaxed);
    worker->clocked_at = now;
    worker->unclocked_cost = 0;
    if (atomic_fetch_add(batch->clock, spent) + spent > pass->draw_time_limit ||
        (worker->is_caller && pass->is_unwanted && pass->is_unwanted(pass->owner)))
        pass_lose(pass, DEVICE_LOST_TO_TIMEOUT);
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
