// Writes a function as text, for people. Literals and addresses appear where they are used.
#include "ir/function.h"

enum {
    DEEPEST_INDENT = 16
};

static bool is_printed_at_uses(const IrInstruction *instruction) {
    return instruction->op == IR_LITERAL || instruction->op == IR_ADDRESS;
}

static void print_name(Text *text, IrValue value) {
    static const char *const names[IR_FIRST_VALUE] = {
        [IR_THE_WAVE] = "wave", [IR_THE_CONSTANTS] = "constants", [IR_THE_SCRATCH] = "scratch"};
    if (value < IR_FIRST_VALUE)
        text_print(text, "%s", names[value]);
    else
        text_print(text, "v%u", value);
}

// A word has no type, so its size suggests how to show it.
static void print_literal(Text *text, const IrInstruction *literal) {
    uint32_t exponent = literal->n >> 23 & 0xff;
    if (literal->type == IR_MASK)
        text_print(text, literal->n ? "true" : "false");
    else if (exponent > 127 - 32 && exponent < 127 + 32)
        text_print(text, "%.9gf", float_from_bits(literal->n));
    else
        text_print(text, literal->n <= 0xffff ? "%u" : "%#x", literal->n);
}

static void print_operand(Text *text, const IrInstruction *code, IrValue value) {
    const IrInstruction *operand = &code[value];
    if (operand->op == IR_LITERAL) {
        print_literal(text, operand);
    } else if (operand->op == IR_ADDRESS) {
        print_name(text, operand->operands[0]);
        text_print(text, "%+d", (int32_t)operand->n);
    } else {
        print_name(text, value);
    }
}

static void print_instruction(Text *text, const IrInstruction *code, IrValue value) {
    const IrInstruction *instruction = &code[value];
    if (instruction->type != IR_VOID)
        text_print(text, "v%u = ", value);
    text_print(text, "%s", ir_operations[instruction->op].name);
    for (int i = 0; i < IR_MAX_OPERANDS && instruction->operands[i]; i++) {
        text_print(text, i ? ", " : " ");
        print_operand(text, code, instruction->operands[i]);
    }
    if (instruction->op == IR_BYTES || instruction->op == IR_QUAD_SHUFFLE)
        text_print(text, " [%#x]", instruction->n);
    else if (instruction->n && instruction->op != IR_NEW_VARIABLE)
        text_print(text, " [%d]", (int32_t)instruction->n);
}

void ir_print_range(Text *text, const IrInstruction *code, IrValue first, IrValue end) {
    int depth = 0;
    for (IrValue value = first; value < end; value++) {
        const IrInstruction *instruction = &code[value];
        if (is_printed_at_uses(instruction))
            continue;
        depth -= instruction->op == IR_END_IF || instruction->op == IR_END_LOOP;
        text_print(text, "%*s", 2 * CLAMP(depth, 0, DEEPEST_INDENT), "");
        print_instruction(text, code, value);
        text_print(text, "\n");
        depth += instruction->type == IR_BLOCK;
    }
}

void ir_print(Text *text, const IrFunction *function) {
    ir_print_range(text, function->code, IR_FIRST_VALUE, function->count);
}
