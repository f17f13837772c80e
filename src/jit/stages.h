// Cuts a scheduled function into stages. A stage is a run of instructions that becomes one loop over the
// wave's vectors. Its turns are independent, so the processor overlaps them, as long as each is short.
#pragma once

#include "base/array.h"
#include "ir/function.h"

enum {
    JIT_STAGE_POINTERS = 7
};

// An IR_CONTROL instruction is the last of its stage, so a stage may have nothing else.
typedef struct JitStage {
    IrValue first, end;
    bool is_uniform; // All lanes agree on all its work, so one turn is enough.
    // The IR_LOAD_POINTER values that it needs in registers.
    IrValue pointers[JIT_STAGE_POINTERS];
    uint32_t pointer_count;
    uint32_t code_offset; // For the generator to fill in.
} JitStage;

typedef ARRAY(JitStage) JitStages;

// `longest_chain` is in cycles. Call inside arena_try.
JitStages jit_cut_stages(Arena *arena, const IrFunction *function, uint32_t longest_chain);
