// A loop's counter is often the same in all lanes, which turns a gather by it into a single load.
//
// The pass supposes that every variable is uniform and withdraws that wherever a store disproves it. Around
// a loop that can take a sweep for each variable, so after a few it gives up on them all.
#include "ir/function.h"

enum {
    MOST_SWEEPS = 4
};

static bool set_all_variables(IrFunction *function, IrSpread spread) {
    bool found = false;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        if (function->code[value].op == IR_NEW_VARIABLE) {
            function->code[value].spread = spread;
            found = true;
        }
    }
    return found;
}

// True if what was supposed of the variables held.
static bool sweep(IrFunction *function) {
    IrInstruction *code = function->code;
    bool held = true;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        IrInstruction *instruction = &code[value];
        IrInstruction *a = &code[instruction->operands[0]];
        uint8_t others = MAX(code[instruction->operands[1]].spread, code[instruction->operands[2]].spread);
        if (a->op != IR_NEW_VARIABLE) {
            if (instruction->op < IR_ARITHMETIC_COUNT || ir_is_gather(instruction->op))
                instruction->spread = MAX(a->spread, others);
        } else if (instruction->op == IR_LOAD) {
            instruction->spread = a->spread;
        } else if (others > a->spread) {
            a->spread = others;
            held = false;
        }
    }
    return held;
}

void ir_find_uniform_variables(IrFunction *function) {
    if (!set_all_variables(function, IR_UNIFORM))
        return;
    for (int i = 0; i < MOST_SWEEPS; i++)
        if (sweep(function))
            return;
    set_all_variables(function, IR_VARYING);
    sweep(function);
}
