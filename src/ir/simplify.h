// The algebra that the builder applies to each instruction. Every rule is exact: it keeps all bits of the
// result for all inputs, but for which of two NaNs is passed on.
#pragma once

#include "ir/function.h"

// Returns a value of `code` that equals the arithmetic instruction. Otherwise returns 0, having perhaps
// changed the instruction to a cheaper one, or to a literal. If that needs a new literal for its operand b,
// the operand is 0 and `n` has the bits.
IrValue ir_simplify(const IrInstruction *code, IrInstruction *instruction);
