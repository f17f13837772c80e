// Register allocation within a stage, on demand, as the back end lowers each instruction.
//
// Between stages a value lives at its home in memory. It gets one only if it must: a slot, unless it was
// loaded from a place or stored to one that will keep it long enough. Leaves need none, and are read again
// instead.
//
// A register that one of these functions gives stays the caller's until the instruction ends. Any of them may
// write code, so call them before writing the instruction that uses their results.
#pragma once

#include "jit/generator.h"

static inline bool jit_is_in_register(const Jit *jit, IrValue value) {
    return jit->values[value].reg != JIT_NO_REGISTER;
}

// An operand, in a register that must not be changed.
JitRegister jit_use(Jit *jit, IrValue value);
// Whether an operand had better be read straight from its home, or as the leaf that it is.
bool jit_prefers_memory(const Jit *jit, IrValue value);
// An operand that is not a leaf, in memory.
JitLanes jit_use_home(Jit *jit, IrValue value);

// Whether jit_take would give the operand's own register, with nothing to copy.
bool jit_is_last_use(const Jit *jit, IrValue value);
// An operand, in a register that may be changed.
JitRegister jit_take(Jit *jit, IrValue value);
// A register for words that is none of the operands'.
JitRegister jit_temporary(Jit *jit);
JitRegister jit_temporary_mask(Jit *jit);

// A register for the current instruction's result. It may be an operand's, so ask for this last.
JitRegister jit_result(Jit *jit);
// Says that a taken or temporary register has the value.
void jit_bind(Jit *jit, IrValue value, JitRegister reg);

// For the generator.

// Loads the leaves that the stage uses most into the registers that it can spare.
void jit_pin_leaves(Jit *jit);
void jit_unpin_leaves(Jit *jit);
void jit_begin_instruction(Jit *jit, IrValue position);
void jit_end_instruction(Jit *jit);
