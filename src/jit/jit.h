// Turns an IR function into a routine. Every instruction set gives the interpreter's results, bit for bit.
#pragma once

#include "base/isa.h"
#include "ir/builder.h"

// Call inside arena_try on `scratch`, which is abandoned on failure. The routine needs neither the arena
// nor the function afterwards, and any number of threads may run it at once. `name` is for profilers.
IrRoutine *jit_compile(Arena *scratch, const IrFunction *function, Isa isa, const char *name);
// Freeing NULL does nothing.
void jit_free(IrRoutine *routine);
