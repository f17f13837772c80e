// Reading a float's bits. Those of a computed NaN are left open, so it is settled first. A float that was
// only moved is not: shaders keep integers in floats, and many of those look like NaN.
#include "ir/function.h"
#include "ir/maths.h"

enum {
    DEEPEST_CHOICE = 4
};

static bool is_computed(const IrBuilder *b, IrValue x) {
    const IrInstruction *code = ir_code(b);
    while (ir_changes_only_sign(code, x))
        x = code[x].operands[0];
    return ir_leaves_nan_open(code[x].op);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_CHOICE.
static IrValue settle(IrBuilder *b, IrValue x, int depth) {
    IrInstruction choice = ir_code(b)[x];
    if (choice.op != IR_SELECT || depth == DEEPEST_CHOICE)
        return is_computed(b, x) ? ir_settle_nan(b, x) : x;
    IrValue chosen = settle(b, choice.operands[1], depth + 1);
    return ir_select(b, choice.operands[0], chosen, settle(b, choice.operands[2], depth + 1));
}

IrValue ir_float_bits(IrBuilder *b, IrValue x) {
    return settle(b, x, 0);
}
