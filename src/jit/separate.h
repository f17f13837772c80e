// Sets apart the work on which all lanes agree, so that it is done once for a wave instead of for each
// vector.
#pragma once

#include "ir/function.h"

// Returns a copy in which, between any two IR_CONTROL instructions, what is not IR_VARYING comes first.
// Stores and tests have the spread of what they act on. A result that the rest needs reaches it as a word of
// scratch memory, which no operand shows, so this is the last pass to move anything. Call inside arena_try.
IrFunction jit_separate_uniform_work(Arena *arena, const IrFunction *function);
