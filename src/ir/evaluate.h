// What each arithmetic operation means, in portable C. The interpreter and constant folding both call this,
// and machine code is tested against it.
#pragma once

#include "base/basics.h"
#include "ir/operations.h"

// Computes `count` lanes, which are whole quads for IR_QUAD_SHUFFLE. Call inside float_state_enter.
// A mask is 0 or all ones. Operands that the operation lacks must be readable too, and `result` overlaps
// none.
void ir_evaluate(IrOp op, uint32_t n, uint32_t count, uint32_t *restrict result, const uint32_t *as,
                 const uint32_t *bs, const uint32_t *cs);
