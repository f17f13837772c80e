// A routine runs on a wave: up to 128 lanes at once, in quads of four neighbouring lanes.
#pragma once

#include "base/basics.h"

enum {
    IR_WAVE_LANES = 128,
    IR_WAVE_QUADS = IR_WAVE_LANES / 4,
    // A run may round its lanes up to a multiple of this, so the inputs of those lanes must be safe to
    // use too.
    IR_WIDEST_VECTOR = 16,
    IR_GATHER_REACH = 4 * IR_WIDEST_VECTOR, // See ir_gather_word.
    // The scratch memory that a called routine may need.
    IR_CALLEE_SCRATCH = 128 << 10,
};

// The head of the caller's own structure, which holds the routine's inputs and outputs.
typedef struct IrWave {
    uint32_t lanes; // 1 to IR_WAVE_LANES.
    // Each turn of a loop starts by taking one for each instruction built in its body, inner loops aside,
    // and more for calls and new arrays. A run that finds too few left sets `exhausted_loop` and returns at
    // once, with its stores partly done.
    uint32_t loop_budget;
    uint32_t exhausted_loop; // The tag given to ir_begin_loop.
} IrWave;

// One word for each lane.
typedef struct IrLanes {
    _Alignas(CACHE_LINE) union {
        float floats[IR_WAVE_LANES];
        uint32_t words[IR_WAVE_LANES];
    };
} IrLanes;

// Something that can be run: machine code, or the interpreter with its function.
typedef struct IrRoutine IrRoutine;
struct IrRoutine {
    // Runs inside float_state_enter. `scratch` is aligned to a cache line, and its contents do not matter.
    void (*run)(const IrRoutine *routine, IrWave *wave, const void *constants, void *scratch);
    size_t scratch_size; // With IR_CALLEE_SCRATCH, if it calls.
};
