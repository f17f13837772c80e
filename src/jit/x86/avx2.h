// The AVX2 back end: eight lanes to a vector, and masks as vectors of whole words.
#pragma once

#include "jit/x86/control.h"

extern const JitTarget AVX2_TARGET;

enum {
    AVX2_LANES = 8
};

// avx2_memory.c: the instructions that reach memory through pointers, tables and arrays.
void avx2_lower_memory(Jit *jit, const IrInstruction *instruction);
