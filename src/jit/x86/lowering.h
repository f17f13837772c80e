// What the AVX2 and AVX-512 back ends share: the lowering of words, which differs only in the vector's width.
// Each back end adds a table of its own, mostly for masks.
#pragma once

#include "jit/registers.h"
#include "jit/x86/control.h"

enum {
    // A gather of two rows of pairs takes the most: three for each row, while its offsets hold another.
    X86_WORKING_REGISTERS = 7
};

typedef struct X86Lowering X86Lowering;
struct X86Lowering {
    void (*lower)(Jit *jit, const IrInstruction *instruction, const X86Lowering *row);
    X86Opcode opcode;
    uint8_t immediate;
};

// Instructions on whole vectors

static inline X86Opcode x86_width(const Jit *jit) {
    return jit->target->lanes == 16 ? X86_ZMM : 0;
}

static inline void x86_wide(Jit *jit, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm) {
    x86_vector(&jit->out, opcode | x86_width(jit), reg, second, rm);
}

static inline void x86_wide_immediate(Jit *jit, X86Opcode opcode, uint8_t reg, uint8_t second, X86Operand rm,
                                      uint8_t immediate) {
    x86_vector_immediate(&jit->out, opcode | x86_width(jit), reg, second, rm, immediate);
}

// As many of the words as a vector has.
static inline X86Operand x86_vector_constant(Jit *jit, const uint32_t words[IR_WIDEST_VECTOR]) {
    return x86_constant(&jit->out, (Bytes){words, jit->target->lanes * sizeof *words});
}

// arithmetic.c

// It has no rows for IR_FROM_HALF, IR_SELECT and the logic of masks.
extern const X86Lowering X86_ARITHMETIC[IR_ARITHMETIC_COUNT];

X86Operand x86_repeated(Jit *jit, uint32_t word);
// The operand of `opcode` that may be in memory.
X86Operand x86_operand(Jit *jit, X86Opcode opcode, IrValue value);
void x86_emit_binary(Jit *jit, X86Opcode opcode, IrValue first, IrValue second);
void x86_emit_commuting(Jit *jit, X86Opcode opcode, IrValue a, IrValue b);
// For JitTarget, on vector registers.
void x86_load(Jit *jit, JitRegister to, IrValue value);
void x86_store(Jit *jit, JitLanes to, JitRegister from);

// memory.c

// The instructions that reach memory through pointers, tables and arrays. IR_STORE_QUADS must have all lanes
// in its mask, and IR_STORE_WORD a vector register to store.
void x86_lower_memory(Jit *jit, const IrInstruction *instruction);
// Where one of the turn's quads is. Ask for each in order. Valid until RAX is next used.
X86Operand x86_quad_address(Jit *jit, IrValue quads, uint32_t quad);
// A register that starts with the given quad of `vector`: that itself, or else `spare`.
JitRegister x86_quad_of(Jit *jit, JitRegister vector, uint32_t quad, JitRegister spare);

// For JitTarget. The back end's `own` rows come before the shared ones.
static inline void x86_lower(Jit *jit, const IrInstruction *instruction, const X86Lowering own[IR_OP_COUNT]) {
    const X86Lowering *row = &own[instruction->op];
    if (!row->lower && instruction->op < IR_ARITHMETIC_COUNT)
        row = &X86_ARITHMETIC[instruction->op];
    if (row->lower)
        row->lower(jit, instruction, row);
    else
        x86_lower_memory(jit, instruction);
}
