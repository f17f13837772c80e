// The order of the source is a good start: it finishes with one thing before it turns to the next. So most
// instructions stay, and the others each pick one of those to stand in front of. There are two rounds:
//
// 1. What a loop does not change is hoisted out of it, and what costs less to keep as its operands than as
//    its result sinks to its first use.
// 2. Stores rise to their values, and the addresses of gathers rise above the gathers before them.
//
// Then separate.c sets the uniform work apart.
#include "jit/schedule.h"

#include "jit/separate.h"

// Where an instruction goes. Those with equal ranks keep their order.
typedef uint32_t Rank;

static Rank in_front_of(IrValue anchor) {
    return 2 * anchor;
}

static Rank in_place(IrValue value) {
    return 2 * value + 1;
}

static IrValue anchor_of(Rank rank) {
    return rank / 2;
}

// A counting sort. It overwrites the ranks.
static IrFunction reorder(Arena *arena, const IrFunction *function, Rank *ranks) {
    uint32_t count = function->count;
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, in_place(count));
    for (IrValue value = 0; value < count; value++)
        starts[ranks[value] + 1]++;
    for (Rank rank = 1; rank < in_place(count); rank++)
        starts[rank] += starts[rank - 1];

    IrValue *renamed = ranks;
    IrInstruction *code = ARENA_ARRAY(arena, IrInstruction, count);
    for (IrValue value = 0; value < count; value++) {
        renamed[value] = starts[ranks[value]]++;
        IrInstruction *moved = &code[renamed[value]];
        *moved = function->code[value];
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            moved->operands[i] = renamed[moved->operands[i]];
    }
    return (IrFunction){code, count};
}

// Hoisting and sinking

enum {
    ONE_VALUE = 240,  // The unit of burdens, which many numbers of uses divide.
    DEEPEST_SINK = 8, // In blocks. The bound keeps the time linear.
};

typedef struct Node {
    IrValue block; // The `if` or loop around it, or 0.
    uint32_t uses;
    uint32_t loop_depth; // After hoisting.
    uint16_t burden;     // How much must be kept for each of its uses that is put off.
    bool sinks;
    union {
        struct {
            IrValue first_use, last_use; // The anchors of its users.
        };
        IrValue block_end;  // Of a block.
        IrValue last_store; // Of a place.
    };
} Node;

typedef struct Scheduler {
    const IrInstruction *code;
    uint32_t count;
    Node *nodes;
    Rank *ranks;
    IrValue last_call;
    uint32_t loop_count;
} Scheduler;

static void survey(Scheduler *s) {
    IrValue block = 0;
    for (IrValue value = IR_FIRST_VALUE; value < s->count; value++) {
        const IrInstruction *instruction = &s->code[value];
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            s->nodes[instruction->operands[i]].uses++;
        s->nodes[value].block = block;
        if (!(instruction->traits & IR_ORDERED))
            continue;
        if (instruction->op == IR_STORE) {
            s->nodes[instruction->operands[0]].last_store = value;
        } else if (instruction->op == IR_CALL) {
            s->last_call = value;
        } else if (instruction->type == IR_BLOCK) {
            block = value;
            s->loop_count += instruction->op == IR_BEGIN_LOOP;
        } else if (instruction->op == IR_END_IF || instruction->op == IR_END_LOOP) {
            s->nodes[block].block_end = value;
            block = s->nodes[block].block;
        }
    }
}

// Whether the value can be read from where it came, for good.
static bool stays_in_memory(const Scheduler *s, IrValue value) {
    IrValue place = s->code[value].operands[0];
    return s->code[value].op == IR_LOAD && s->nodes[place].last_store < value &&
           (s->last_call < value || s->code[place].op == IR_NEW_VARIABLE);
}

// An instruction sinks if its operands are a smaller burden than its result. A shared value burdens each user
// with a part of itself, and one with a single user passes on its own burden, since it will sink along.
static void weigh(Scheduler *s, IrValue value) {
    const IrInstruction *instruction = &s->code[value];
    Node *node = &s->nodes[value];
    uint32_t operands = 0;
    for (int i = 0; i < IR_MAX_OPERANDS; i++)
        operands += s->nodes[instruction->operands[i]].burden;
    node->sinks = operands < ONE_VALUE && s->ranks[value] == in_place(value) &&
                  !(instruction->traits & IR_ORDERED) && !ir_is_gather(instruction->op);
    if (!ir_has_lanes(instruction) || instruction->op == IR_GATHER_QUADS || stays_in_memory(s, value))
        node->burden = 0;
    else if (node->uses > 1)
        node->burden = (ONE_VALUE + node->uses - 1) / node->uses;
    else
        node->burden = node->sinks ? operands : ONE_VALUE;
}

static void hoist(Scheduler *s, IrValue *loops) {
    uint32_t depth = 0;
    for (IrValue value = IR_FIRST_VALUE; value < s->count; value++) {
        const IrInstruction *instruction = &s->code[value];
        if (instruction->traits & (IR_LEAF | IR_UNSCOPED)) {
            s->ranks[value] = in_front_of(IR_FIRST_VALUE);
            continue;
        }
        uint32_t needed = instruction->traits & IR_ORDERED ? depth : 0;
        for (int i = 0; i < IR_MAX_OPERANDS && needed < depth; i++)
            needed = MAX(needed, s->nodes[instruction->operands[i]].loop_depth);
        s->nodes[value].loop_depth = needed;
        s->ranks[value] = needed < depth ? in_front_of(loops[needed]) : in_place(value);
        weigh(s, value);
        if (instruction->op == IR_BEGIN_LOOP)
            loops[depth++] = value;
        else if (instruction->op == IR_END_LOOP)
            depth--;
    }
}

// As late as every use allows, which may be inside an `if`, but not inside a loop.
static Rank latest_rank(const Scheduler *s, IrValue value) {
    const Node *node = &s->nodes[value];
    IrValue anchor = node->first_use;
    IrValue block = s->nodes[anchor].block;
    for (int depth = 0; block != node->block; depth++) {
        if (depth == DEEPEST_SINK)
            return in_place(value);
        if (s->code[block].op == IR_BEGIN_LOOP || s->nodes[block].block_end < node->last_use)
            anchor = block;
        block = s->nodes[block].block;
    }
    return in_front_of(anchor);
}

static void sink(Scheduler *s) {
    for (IrValue value = s->count - 1; value >= IR_FIRST_VALUE; value--) {
        if (s->nodes[value].sinks)
            s->ranks[value] = latest_rank(s, value);
        IrValue anchor = anchor_of(s->ranks[value]);
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            Node *operand = &s->nodes[s->code[value].operands[i]];
            if (operand->sinks) {
                operand->first_use = operand->first_use ? MIN(operand->first_use, anchor) : anchor;
                operand->last_use = MAX(operand->last_use, anchor);
            }
        }
    }
}

static Rank *unchanged_ranks(Arena *arena, uint32_t count) {
    Rank *ranks = ARENA_ARRAY(arena, Rank, count);
    for (IrValue value = 0; value < count; value++)
        ranks[value] = in_place(value);
    return ranks;
}

static IrFunction hoist_and_sink(Arena *arena, const IrFunction *function) {
    Scheduler s = {
        .code = function->code,
        .count = function->count,
        .nodes = ARENA_ARRAY(arena, Node, function->count),
        .ranks = unchanged_ranks(arena, function->count),
    };
    survey(&s);
    hoist(&s, ARENA_ARRAY(arena, IrValue, s.loop_count));
    sink(&s);
    return reorder(arena, function, s.ranks);
}

// Raising

// A value that is stored at once needs no slot, and can be read back from where it went. The store still
// waits until nothing needs what the place held before, which would otherwise have to be copied.
static void raise_stores(Arena *arena, const IrFunction *function, Rank *ranks) {
    const IrInstruction *code = function->code;
    IrValue *places = ARENA_ARRAY(arena, IrValue, function->count);    // Where each value may be living.
    IrValue *last_need = ARENA_ARRAY(arena, IrValue, function->count); // Of each place.
    IrValue last_control = 0;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const IrInstruction *instruction = &code[value];
        IrValue place = instruction->operands[0];
        IrValue stored = instruction->operands[1];
        if (instruction->op == IR_STORE && stored > last_control && !(code[stored].traits & IR_LEAF)) {
            IrValue anchor = MAX(stored, last_need[place]) + 1;
            for (int i = 1; i < JIT_LONGEST_GATHER && ir_is_gather(code[anchor].op); i++)
                anchor++;
            ranks[value] = in_front_of(anchor);
            ranks[place] = MIN(ranks[place], ranks[value]); // A new variable comes along.
        }
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            last_need[places[instruction->operands[i]]] = value;
        if (instruction->op == IR_LOAD || instruction->op == IR_STORE) {
            last_need[place] = value;
            IrValue tenant = instruction->op == IR_LOAD ? value : stored;
            if (!places[tenant] && !(code[tenant].traits & IR_LEAF))
                places[tenant] = place;
        } else if (instruction->traits & IR_CONTROL) {
            last_control = value;
        }
    }
}

// A gather starts a new stage if its offsets come from the current one, so the offsets for a whole batch of
// gathers are best computed before the first.
static void raise_offsets(Arena *arena, const IrFunction *function, Rank *ranks) {
    enum {
        LONGEST_BATCH = 96
    };
    const IrInstruction *code = function->code;
    bool *feeds_gather = ARENA_ARRAY(arena, bool, function->count);
    for (IrValue value = function->count - 1; value >= IR_FIRST_VALUE; value--)
        if (feeds_gather[value] || ir_is_gather(code[value].op))
            for (int i = 0; i < IR_MAX_OPERANDS; i++)
                feeds_gather[code[value].operands[i]] = true;

    IrValue batch = 0; // Its first gather.
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const IrInstruction *instruction = &code[value];
        bool is_ready = batch && value - batch < LONGEST_BATCH;
        for (int i = 0; i < IR_MAX_OPERANDS && is_ready; i++)
            is_ready = ranks[instruction->operands[i]] <= in_front_of(batch);
        if (instruction->traits & IR_CONTROL)
            batch = 0;
        else if (ir_is_gather(instruction->op) && instruction->spread == IR_VARYING)
            batch = is_ready ? batch : value;
        else if (is_ready && feeds_gather[value] && !(instruction->traits & IR_ORDERED))
            ranks[value] = in_front_of(batch);
    }
}

IrFunction jit_schedule(Arena *arena, const IrFunction *function) {
    IrFunction placed = hoist_and_sink(arena, function);
    Rank *ranks = unchanged_ranks(arena, placed.count);
    raise_stores(arena, &placed, ranks);
    raise_offsets(arena, &placed, ranks);
    IrFunction raised = reorder(arena, &placed, ranks);
    return jit_separate_uniform_work(arena, &raised);
}
