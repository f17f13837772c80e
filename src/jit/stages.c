// A processor holds only so many waiting instructions. When a turn of a stage has a longer chain of dependent
// ones than that window can cover, the next turn starts too late and the units stand idle. So a stage ends
// when its longest chain reaches a limit, at the nearby point that the fewest values cross.
#include "jit/stages.h"

enum {
    LONGEST_STAGE = 200, // Instructions.
    SHORTEST_LATENCY = 2,
};

// Roughly, in cycles, on current cores of any make. What is not listed takes the shortest time.
// clang-format off
static const uint8_t LATENCIES[IR_OP_COUNT] = {
    [IR_FADD] = 3, [IR_FSUB] = 3, [IR_FMUL] = 3, [IR_FMA] = 4, [IR_FMS] = 4, [IR_FNMA] = 4,
    [IR_FDIV] = 11, [IR_FSQRT] = 15,
    [IR_FFLOOR] = 4, [IR_FCEIL] = 4, [IR_FTRUNC] = 4, [IR_FROUND] = 4,
    [IR_INT_TO_FLOAT] = 4, [IR_TRUNC_TO_INT] = 4, [IR_ROUND_TO_INT] = 4,
    [IR_FROM_HALF] = 10, [IR_TO_HALF] = 10,
    [IR_IMUL] = 4, [IR_UMULHI] = 9, [IR_IDIV] = 30, [IR_MUL16] = 3, [IR_MULHI16] = 3,
    [IR_GATHER] = 10, [IR_GATHER_WORDS] = 10, [IR_LOAD_ELEMENT] = 10, [IR_GATHER_QUADS] = 4, [IR_LOAD_QUADS] = 4,
};
// clang-format on

typedef struct Node {
    uint32_t done;     // The cycle of its stage's turn at which the value is there.
    uint32_t crossing; // How many computed values are alive in front of this instruction.
    IrValue pointer;   // The IR_LOAD_POINTER that a use of the value needs, or 0.
} Node;

typedef struct Cutter {
    const IrInstruction *code;
    uint32_t count;
    Node *nodes;
    uint32_t longest_chain;
} Cutter;

static bool is_computed(const IrInstruction *instruction) {
    return ir_has_lanes(instruction) && !(instruction->traits & IR_LEAF) && instruction->op != IR_LOAD;
}

static void count_crossings(Cutter *c, bool *is_alive) {
    uint32_t alive = 0;
    for (IrValue value = c->count - 1; value >= IR_FIRST_VALUE; value--) {
        alive -= is_alive[value];
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            IrValue operand = c->code[value].operands[i];
            if (!is_alive[operand] && is_computed(&c->code[operand])) {
                is_alive[operand] = true;
                alive++;
            }
        }
        c->nodes[value].crossing = alive;
    }
}

// False if the stage has no register left for it.
static bool add_pointer(JitStage *stage, IrValue pointer) {
    if (!pointer)
        return true;
    for (uint32_t i = 0; i < stage->pointer_count; i++)
        if (stage->pointers[i] == pointer)
            return true;
    if (stage->pointer_count == JIT_STAGE_POINTERS)
        return false;
    stage->pointers[stage->pointer_count++] = pointer;
    return true;
}

static bool add_pointers(const Cutter *c, JitStage *stage, const IrInstruction *instruction) {
    const IrInstruction *a = &c->code[instruction->operands[0]];
    bool fits = a->type != IR_QUADS || add_pointer(stage, c->nodes[a->operands[1]].pointer);
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        fits &= add_pointer(stage, c->nodes[instruction->operands[i]].pointer);
    return fits;
}

// A gather takes its offsets from memory, one at a time, and would wait for a store in the same turn.
static bool needs_earlier_stage(const Cutter *c, const JitStage *stage, const IrInstruction *instruction) {
    IrOp op = instruction->op;
    IrValue offsets = instruction->operands[1];
    return (ir_is_gather(op) || op == IR_LOAD_ELEMENT || op == IR_STORE_ELEMENT) && offsets >= stage->first &&
           is_computed(&c->code[offsets]) && c->code[offsets].spread == IR_VARYING;
}

// The best place for a cut in the later half of a stage that must end by `last`.
static IrValue narrowest_point(const Cutter *c, IrValue first, IrValue last) {
    IrValue best = last;
    for (IrValue value = last; value > last - (last - first) / 2; value--) {
        IrOp op = c->code[value].op;
        if (c->nodes[value].crossing < c->nodes[best].crossing && op != IR_STORE && !ir_is_gather(op))
            best = value;
    }
    return best;
}

static bool does_work(const IrInstruction *instruction) {
    return instruction->traits & IR_CONTROL ? ir_tests_lanes(instruction)
                                            : instruction->op != IR_NEW_VARIABLE;
}

static IrValue find_end(const Cutter *c, JitStage *stage) {
    uint32_t length = 0;
    bool has_work = false;
    for (IrValue value = stage->first; value < c->count; value++) {
        const IrInstruction *instruction = &c->code[value];
        Node *node = &c->nodes[value];
        bool only_names_memory = instruction->traits & (IR_LEAF | IR_UNSCOPED);
        if (only_names_memory || instruction->op == IR_LOAD)
            node->pointer =
                instruction->op == IR_LOAD_POINTER ? value : c->nodes[instruction->operands[0]].pointer;
        if (only_names_memory)
            continue;
        if (instruction->op == IR_CALL)
            return value + 1;
        if (does_work(instruction)) {
            bool is_uniform = instruction->spread != IR_VARYING;
            if (has_work && is_uniform != stage->is_uniform)
                return value;
            stage->is_uniform = is_uniform;
            has_work = true;
        }
        if (needs_earlier_stage(c, stage, instruction) || !add_pointers(c, stage, instruction))
            return value;
        if (instruction->traits & IR_CONTROL)
            return value + 1;
        if (stage->is_uniform)
            continue;

        uint32_t start = 0;
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            if (instruction->operands[i] >= stage->first)
                start = MAX(start, c->nodes[instruction->operands[i]].done);
        node->done = start + MAX(LATENCIES[instruction->op], SHORTEST_LATENCY);
        if (is_computed(instruction) && (node->done > c->longest_chain || ++length > LONGEST_STAGE))
            return narrowest_point(c, stage->first, value);
    }
    return c->count;
}

JitStages jit_cut_stages(Arena *arena, const IrFunction *function, uint32_t longest_chain) {
    Cutter c = {function->code, function->count, ARENA_ARRAY(arena, Node, function->count), longest_chain};
    count_crossings(&c, ARENA_ARRAY(arena, bool, function->count));
    JitStages stages = {0};
    for (IrValue first = IR_FIRST_VALUE; first < function->count;) {
        JitStage stage = {.first = first};
        first = stage.end = find_end(&c, &stage);
        ARRAY_PUSH(arena, &stages, stage);
    }
    return stages;
}
