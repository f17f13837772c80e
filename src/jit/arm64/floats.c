// Each question looks only a few instructions back, so it takes a bounded time.
#include "jit/arm64/floats.h"

#include <math.h>

enum {
    DEPTH = 4
};

// NOLINTBEGIN(misc-no-recursion): no deeper than DEPTH.

static bool is_rounded(const IrInstruction *code, IrValue value, int depth) {
    const IrInstruction *instruction = &code[value];
    const IrValue *operands = instruction->operands;
    if (instruction->op == IR_LITERAL)
        return isnormal(float_from_bits(instruction->n)) || instruction->n << 1 == 0;
    if (ir_leaves_nan_open(instruction->op))
        return true; // Minima and maxima too, as this back end lowers them.
    if (depth == 0)
        return false;
    if (instruction->op == IR_SELECT)
        return is_rounded(code, operands[1], depth - 1) && is_rounded(code, operands[2], depth - 1);
    return ir_changes_only_sign(code, value) && is_rounded(code, operands[0], depth - 1);
}

// No magnitude is above this, but for rounding. It is infinite or NaN if the value may be NaN.
static float bound(const IrInstruction *code, IrValue value, int depth) {
    const IrInstruction *instruction = &code[value];
    const IrValue *operands = instruction->operands;
    if (instruction->op == IR_LITERAL)
        return fabsf(float_from_bits(instruction->n));
    if (depth-- == 0)
        return INFINITY;
    const IrInstruction *a = &code[operands[0]];
    switch (instruction->op) {
    case IR_FMIN:
    case IR_FMAX: { // A clamp lies between its limits.
        bool is_clamp = a->op == (instruction->op == IR_FMIN ? IR_FMAX : IR_FMIN);
        return bound(code, is_clamp ? a->operands[1] : operands[0], depth) + bound(code, operands[1], depth);
    }
    case IR_FADD:
    case IR_FSUB:
        return bound(code, operands[0], depth) + bound(code, operands[1], depth);
    case IR_FMUL:
        return bound(code, operands[0], depth) * bound(code, operands[1], depth);
    case IR_FMA:
    case IR_FMS:
    case IR_FNMA:
        return bound(code, operands[0], depth) * bound(code, operands[1], depth) +
               bound(code, operands[2], depth);
    case IR_FFLOOR:
        return bound(code, operands[0], depth) + 1;
    default:
        return INFINITY;
    }
}

// NOLINTEND(misc-no-recursion)

bool arm64_is_rounded(const IrInstruction *code, IrValue value) {
    return is_rounded(code, value, DEPTH);
}

bool arm64_fits_integer(const IrInstruction *code, IrValue value) {
    return bound(code, value, DEPTH) <= 0x1p30F;
}
