// Uniform work depends on nothing that varies, so all of a run's can go to the front of the run.
#include "jit/separate.h"

typedef struct Node {
    IrValue copy;
    IrValue word;     // The leaf that varying work reads instead, or 0.
    bool is_exported; // It needs one.
} Node;

typedef struct Separator {
    const IrInstruction *code;
    Node *nodes;
    IrFunction result;
    uint32_t word_count;
} Separator;

static IrSpread spread_of_work(const IrInstruction *code, const IrInstruction *instruction) {
    const IrInstruction *a = &code[instruction->operands[0]];
    if (ir_tests_lanes(instruction) || (instruction->op == IR_STORE && a->op == IR_NEW_VARIABLE))
        return a->spread;
    return instruction->op == IR_STORE_WORD ? IR_UNIFORM : instruction->spread;
}

static bool varies(const IrInstruction *code, IrValue value) {
    return !(code[value].traits & IR_UNSCOPED) && spread_of_work(code, &code[value]) == IR_VARYING;
}

// Returns their number.
static uint32_t find_exports(Separator *s, uint32_t count) {
    uint32_t exports = 0;
    for (IrValue user = IR_FIRST_VALUE; user < count; user++) {
        if (!varies(s->code, user))
            continue;
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            IrValue value = s->code[user].operands[i];
            const IrInstruction *operand = &s->code[value];
            if (operand->spread == IR_VARYING || operand->traits & IR_LEAF || !ir_has_lanes(operand))
                continue;
            exports += !s->nodes[value].is_exported;
            s->nodes[value].is_exported = true;
        }
    }
    return exports;
}

static IrValue append(Separator *s, IrInstruction instruction, IrSpread spread) {
    instruction.spread = spread;
    s->result.code[s->result.count] = instruction;
    return s->result.count++;
}

static void export(Separator *s, IrValue value) {
    Node *node = &s->nodes[value];
    uint32_t offset = s->word_count++ * sizeof(uint32_t);
    append(s, ir_instruction(IR_STORE_WORD, IR_THE_SCRATCH, node->copy, 0, offset), IR_UNIFORM);
    IrInstruction load = ir_instruction(IR_LOAD_WORD, IR_THE_SCRATCH, 0, 0, offset);
    load.type = s->code[value].type;
    node->word = append(s, load, IR_UNIFORM);
}

static void copy(Separator *s, IrValue value) {
    IrInstruction instruction = s->code[value];
    IrSpread spread = spread_of_work(s->code, &instruction);
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        const Node *operand = &s->nodes[instruction.operands[i]];
        instruction.operands[i] = spread == IR_VARYING && operand->word ? operand->word : operand->copy;
    }
    s->nodes[value].copy = append(s, instruction, spread);
    if (s->nodes[value].is_exported)
        export(s, value);
}

IrFunction jit_separate_uniform_work(Arena *arena, const IrFunction *function) {
    const IrInstruction *code = function->code;
    Separator s = {.code = code, .nodes = ARENA_ARRAY(arena, Node, function->count)};
    size_t exports = find_exports(&s, function->count);
    s.result.code = ARENA_ARRAY(arena, IrInstruction, function->count + 2 * exports);
    for (IrValue first = 0, end = 0; first < function->count; first = ++end) {
        for (; end < function->count && !(code[end].traits & IR_CONTROL); end++)
            if (!varies(code, end))
                copy(&s, end);
        for (IrValue value = first; value < end; value++)
            if (varies(code, value))
                copy(&s, value);
        if (end < function->count)
            copy(&s, end);
    }
    return s.result;
}
