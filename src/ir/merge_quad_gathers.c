// Turns what each quad gathers for itself into words that the whole wave shares. The arithmetic is left as it
// was built, so both functions give the same bits.
#include "ir/function.h"

static bool broadcasts_gathered_word(const IrInstruction *code, const IrInstruction *instruction) {
    return instruction->op == IR_QUAD_SHUFFLE && instruction->n == (instruction->n & 3) * 0x55 &&
           code[instruction->operands[0]].op == IR_GATHER_QUADS;
}

IrFunction *ir_merge_quad_gathers(Arena *arena, const IrFunction *function) {
    IrFunction *merged = ARENA_NEW(arena, IrFunction);
    IrInstruction *code = arena_copy(arena, function->code, function->count * sizeof *code);
    *merged = (IrFunction){code, function->count};
    bool any = false;
    for (IrValue value = IR_FIRST_VALUE; value < merged->count; value++) {
        IrInstruction *instruction = &code[value];
        if (!broadcasts_gathered_word(code, instruction))
            continue;
        const IrInstruction *quads = &code[code[instruction->operands[0]].operands[0]];
        *instruction =
            ir_instruction(IR_LOAD_WORD, quads->operands[0], 0, 0, quads->n + 4 * (instruction->n & 3));
        instruction->type = IR_WORD;
        instruction->spread = IR_UNIFORM;
        any = true;
    }
    ir_remove_dead_code(arena, merged);
    ir_find_uniform_variables(merged);
    for (IrValue value = IR_FIRST_VALUE; value < merged->count; value++)
        if (code[value].op == IR_GATHER_QUADS)
            return NULL;
    return any ? merged : NULL;
}
