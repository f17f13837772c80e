// Machine code while it is being written, and the pages that it then runs from.
//
// A routine is one mapping: its IrRoutine, a pool of constants, and the instructions. The pool grows
// downwards from the first instruction, so a constant's distance is known as soon as it is asked for. The
// pages are filled and then sealed, and are never writable and executable at once.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "ir/wave.h"

// Start with (JitCode){.arena = arena}, inside arena_try.
typedef struct JitCode {
    Arena *arena;
    uint8_t *bytes;
    size_t size, capacity;
    Map constants; // From their bytes to their offsets.
    size_t pool_size;
} JitCode;

void jit_code_grow(JitCode *code);

// Where the next instruction goes, with room for the longest of any instruction set.
static inline uint8_t *jit_code_end(JitCode *code) {
    enum {
        LONGEST_INSTRUCTION = 16
    };
    if (UNLIKELY(code->capacity - code->size < LONGEST_INSTRUCTION))
        jit_code_grow(code);
    return code->bytes + code->size;
}

// The offset, which is negative, of these bytes in the pool. Their size is a power of two, and they are
// aligned to it, up to a cache line.
int32_t jit_code_constant(JitCode *code, Bytes bytes);

// A routine that starts at the first instruction. Abandons the arena if there are no pages for it.
IrRoutine *jit_code_install(const JitCode *code, size_t scratch_size);
void jit_code_remove(IrRoutine *routine);
