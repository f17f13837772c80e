// A finished IR function, as passes and back ends see it: a flat array of instructions in SSA form.
//
// A value is the index of the instruction that makes it, and comes before its uses. Control flow is
// structured: an `if` or a loop is the run of instructions between its BEGIN and its END. There are no
// phis; variables do their job.
#pragma once

#include "base/text.h"
#include "ir/builder.h"

// Every function starts with these, after the IR_NOTHING that is value 0.
enum {
    IR_THE_WAVE = 1,
    IR_THE_CONSTANTS,
    IR_THE_SCRATCH, // Only the JIT's own passes use it.
    IR_FIRST_VALUE,
};

// How widely a value differs. An operation's is the widest of its operands'.
typedef enum IrSpread {
    IR_FIXED,   // It follows from the constants alone.
    IR_UNIFORM, // All lanes agree.
    IR_VARYING,
} IrSpread;

typedef struct IrInstruction {
    uint8_t op;     // IrOp
    uint8_t type;   // IrType
    uint8_t spread; // IrSpread
    uint8_t traits; // The operation's.
    // Those that the operation lacks are 0, and come last.
    IrValue operands[IR_MAX_OPERANDS];
    uint32_t n;
} IrInstruction;

struct IrFunction {
    IrInstruction *code;
    uint32_t count;
};

// The type is the table's, so where that says IR_ANY the caller sets it.
static inline IrInstruction ir_instruction(IrOp op, IrValue a, IrValue b, IrValue c, uint32_t n) {
    const IrOperation *operation = &ir_operations[op];
    return (IrInstruction){
        .op = op, .type = operation->result, .traits = operation->traits, .operands = {a, b, c}, .n = n};
}

// Whether the result is an item in each lane.
static inline bool ir_has_lanes(const IrInstruction *instruction) {
    return instruction->type == IR_WORD || instruction->type == IR_MASK;
}

static inline bool ir_tests_lanes(const IrInstruction *instruction) {
    return instruction->op == IR_BEGIN_IF || instruction->op == IR_BREAK_IF_NONE;
}

// Whether it is a test after which the quads that have no lane in its mask may sit out the rest of the block.
static inline bool ir_narrows(const IrInstruction *instruction) {
    return ir_tests_lanes(instruction) && instruction->n;
}

// Whether the value is a float's magnitude or negation.
static inline bool ir_changes_only_sign(const IrInstruction *code, IrValue value) {
    const IrInstruction *b = &code[code[value].operands[1]];
    return b->op == IR_LITERAL &&
           ((code[value].op == IR_AND && b->n == INT32_MAX) || (code[value].op == IR_XOR && b->n << 1 == 0));
}

// The instructions so far, until the next is added.
const IrInstruction *ir_code(const IrBuilder *b);
// Adds any instruction that is not IR_ORDERED, or else a store, to the function being built.
IrValue ir_add(IrBuilder *b, IrInstruction instruction);

// Passes. Each takes time in proportion to the function's length, and runs inside arena_try.

// Removes what has no effect, and numbers the rest anew.
void ir_remove_dead_code(Arena *arena, IrFunction *function);
// Finds the variables on which all lanes always agree, and narrows the spread of what follows from them.
void ir_find_uniform_variables(IrFunction *function);

// NULL if the function is well formed; otherwise the first fault.
const char *ir_verify(Arena *arena, const IrFunction *function);

void ir_print(Text *text, const IrFunction *function);
// The instructions from `first` up to `end`.
void ir_print_range(Text *text, const IrInstruction *code, IrValue first, IrValue end);
