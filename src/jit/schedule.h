// Orders a function's instructions so that few values wait at any time. The order is the same for every
// instruction set, and no result depends on it.
#pragma once

#include "ir/function.h"

enum {
    // Gathers of up to this many neighbouring words stay next to each other, for a back end to join.
    JIT_LONGEST_GATHER = 4
};

// Call inside arena_try. Returns a copy with the instructions numbered in their new order.
IrFunction jit_schedule(Arena *arena, const IrFunction *function);
