// Moves the arithmetic that is the same for a whole draw into a function of its own.
//
// The body of an `if` or a loop is safe to run whatever its mask, so work leaves those too.
#include "ir/function.h"

static bool is_fixed_work(const IrInstruction *instruction) {
    return instruction->spread == IR_FIXED && !(instruction->traits & (IR_LEAF | IR_UNSCOPED));
}

// Marks the results of fixed work that the rest of the function uses. NULL if there is none.
static bool *find_results(Arena *arena, const IrFunction *function) {
    bool *is_result = NULL;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const IrInstruction *user = &function->code[value];
        for (int i = 0; i < IR_MAX_OPERANDS && user->spread != IR_FIXED; i++) {
            if (!is_fixed_work(&function->code[user->operands[i]]))
                continue;
            if (!is_result)
                is_result = ARENA_ARRAY(arena, bool, function->count);
            is_result[user->operands[i]] = true;
        }
    }
    return is_result;
}

IrFunction *ir_split_uniform_work(Arena *arena, IrFunction *function, uint32_t *constants_size) {
    const bool *is_result = find_results(arena, function);
    if (!is_result)
        return NULL;

    IrBuilder *b = ir_begin(arena);
    IrValue *copies = ARENA_ARRAY(arena, IrValue, function->count);
    copies[IR_THE_CONSTANTS] = IR_THE_CONSTANTS;
    uint32_t size = (uint32_t)align_up(*constants_size, sizeof(uint32_t));
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        IrInstruction *instruction = &function->code[value];
        if (instruction->spread != IR_FIXED)
            continue;
        IrInstruction copy = *instruction;
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            copy.operands[i] = copies[copy.operands[i]];
        copies[value] = ir_add(b, copy);
        if (is_result[value]) {
            ir_add(b, ir_instruction(IR_STORE_WORD, IR_THE_CONSTANTS, copies[value], 0, size));
            *instruction = ir_instruction(IR_LOAD_WORD, IR_THE_CONSTANTS, 0, 0, size);
            instruction->type = copy.type;
            size += sizeof(uint32_t);
        }
    }
    *constants_size = size;
    ir_remove_dead_code(arena, function);
    return ir_finish(b);
}
