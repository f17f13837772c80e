// From a function to a routine.
#include "jit/jit.h"

#include "ir/interpreter.h"
#include "jit/arm64/target.h"
#include "jit/report.h"
#include "jit/schedule.h"
#include "jit/x86/targets.h"

#include <stdlib.h>

// The other architecture's back ends are left for the linker to drop.
static const JitTarget *const TARGETS[ISA_COUNT] = {
#if defined(__x86_64__)
    [ISA_AVX2] = &AVX2_TARGET,
    [ISA_AVX512] = &AVX512_TARGET,
#else
    [ISA_NEON] = &NEON_TARGET,
#endif
};

typedef struct Compilation {
    Jit jit;
    JitStages stages;
    IrRoutine *routine;
    const char *name;
} Compilation;

static void report(void *context) {
    const Compilation *job = context;
    jit_report(&job->jit, &job->stages, job->routine, job->name);
}

IrRoutine *jit_compile(Arena *scratch, const IrFunction *function, Isa isa, const char *name) {
    assert(!ir_verify(scratch, function));
    if (isa == ISA_INTERPRETER)
        return ir_interpreter_create(scratch, function);

    IrFunction scheduled = jit_schedule(scratch, function);
    assert(!ir_verify(scratch, &scheduled));
    const JitTarget *target = TARGETS[isa];
    Compilation job = {.stages = jit_cut_stages(scratch, &scheduled, target->longest_chain), .name = name};
    jit_generate(&job.jit, scratch, target, &scheduled, &job.stages);
    job.routine = jit_code_install(&job.jit.out, ir_slots_scratch_size(&job.jit.slots));
    arena_try(scratch, report, &job); // No failure may lose the routine now.
    return job.routine;
}

void jit_free(IrRoutine *routine) {
    if (!routine)
        return;
    if (ir_is_interpreted(routine))
        free(routine);
    else
        jit_code_remove(routine);
}
