// Runs a function without machine code: on any CPU, and as the reference for the back ends.
#pragma once

#include "ir/builder.h"

// Call inside arena_try on `scratch`. The routine is one block of memory, for free().
IrRoutine *ir_interpreter_create(Arena *scratch, const IrFunction *function);
bool ir_is_interpreted(const IrRoutine *routine);
