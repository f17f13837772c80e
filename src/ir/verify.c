// Checks what every pass and back end assumes: types, scopes and the nesting of blocks.
#include "ir/function.h"

typedef struct Verifier {
    const IrInstruction *code;
    IrValue *blocks; // The one around each value.
    bool *has_ended;
    IrValue block;
} Verifier;

static bool type_fits(IrType type, IrType wanted) {
    return wanted == IR_ANY ? type == IR_WORD || type == IR_MASK : type == wanted;
}

static const char *check_operands(const Verifier *verifier, IrValue value) {
    const IrInstruction *instruction = &verifier->code[value];
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        IrValue operand = instruction->operands[i];
        if (operand >= value)
            return "an operand is made after its use";
        if (!type_fits(verifier->code[operand].type, ir_operations[instruction->op].operands[i]))
            return "an operand has the wrong type";
        if (verifier->has_ended[verifier->blocks[operand]])
            return "an operand's block has ended";
    }
    return NULL;
}

static const char *check_meaning(const Verifier *verifier, const IrInstruction *instruction) {
    const IrInstruction *a = &verifier->code[instruction->operands[0]];
    const IrInstruction *b = &verifier->code[instruction->operands[1]];
    IrType content = a->op == IR_NEW_VARIABLE ? a->n : IR_WORD;
    switch (instruction->op) {
    case IR_LOAD:
        return instruction->type == content ? NULL : "the place holds another type";
    case IR_STORE:
        return b->type == content ? NULL : "the place holds another type";
    case IR_STORE_WORD:
        return b->spread != IR_VARYING ? NULL : "the word differs between lanes";
    case IR_BEGIN_LOOP:
        return instruction->n ? NULL : "the loop has no tag";
    case IR_BREAK_IF_NONE:
        return instruction->operands[1] == verifier->block && b->op == IR_BEGIN_LOOP
                   ? NULL
                   : "the break is not directly in its loop";
    case IR_END_IF:
    case IR_END_LOOP:
        return instruction->operands[0] == verifier->block &&
                       (a->op == IR_BEGIN_IF) == (instruction->op == IR_END_IF)
                   ? NULL
                   : "it does not end the innermost block";
    default:
        return NULL;
    }
}

static const char *check(Verifier *verifier, IrValue value) {
    const IrInstruction *instruction = &verifier->code[value];
    if (!type_fits(instruction->type, ir_operations[instruction->op].result))
        return "the result has the wrong type";
    const char *fault = check_operands(verifier, value);
    if (!fault)
        fault = check_meaning(verifier, instruction);

    verifier->blocks[value] = instruction->traits & IR_UNSCOPED ? 0 : verifier->block;
    if (instruction->type == IR_BLOCK) {
        verifier->block = value;
    } else if (instruction->op == IR_END_IF || instruction->op == IR_END_LOOP) {
        verifier->has_ended[verifier->block] = true;
        verifier->block = verifier->blocks[verifier->block];
    }
    return fault;
}

const char *ir_verify(Arena *arena, const IrFunction *function) {
    Verifier verifier = {
        .code = function->code,
        .blocks = ARENA_ARRAY(arena, IrValue, function->count),
        .has_ended = ARENA_ARRAY(arena, bool, function->count),
    };
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const char *fault = check(&verifier, value);
        if (fault) {
            Text text = {.arena = arena};
            text_print(&text, "v%u (%s): %s", value, ir_operations[function->code[value].op].name, fault);
            return text_string(&text);
        }
    }
    return verifier.block ? "a block does not end" : NULL;
}
