// Marks what the function's effects depend on, and drops the rest.
//
// Effects are stores to the caller's memory, calls, and loops, which spend the budget. A store to a variable
// or an array matters only if some load of it does, and an `if` only if something inside it does.
#include "ir/function.h"

typedef struct Node {
    IrValue block;      // The `if` or loop around it, or 0.
    IrValue next_store; // A list that starts at a variable or an array, and links its stores.
    IrValue renamed;    // Not 0 once it is known to be live.
} Node;

typedef struct Marker {
    Node *nodes;
    IrValue *pending;
    uint32_t pending_count;
} Marker;

static inline void mark(Marker *marker, IrValue value) {
    if (value >= IR_FIRST_VALUE && !marker->nodes[value].renamed) {
        marker->nodes[value].renamed = value;
        marker->pending[marker->pending_count++] = value;
    }
}

static void mark_effects(Marker *marker, const IrFunction *function) {
    Node *nodes = marker->nodes;
    IrValue block = 0;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        const IrInstruction *instruction = &function->code[value];
        IrValue target = instruction->operands[0];
        nodes[value].block = instruction->traits & IR_UNSCOPED ? 0 : block;
        if (instruction->type == IR_BLOCK) {
            block = value;
        } else if (instruction->type == IR_VOID && instruction->op != IR_NOTHING) {
            // An END_IF depends on its `if` as a store does on its variable.
            IrOp owner = function->code[target].op;
            if (owner == IR_NEW_VARIABLE || owner == IR_NEW_ARRAY || owner == IR_BEGIN_IF) {
                nodes[value].next_store = nodes[target].next_store;
                nodes[target].next_store = value;
            } else {
                mark(marker, value);
            }
            if (instruction->op == IR_END_IF || instruction->op == IR_END_LOOP)
                block = nodes[block].block;
        }
    }
}

void ir_remove_dead_code(Arena *arena, IrFunction *function) {
    IrInstruction *code = function->code;
    Node *nodes = ARENA_ARRAY(arena, Node, function->count);
    Marker marker = {.nodes = nodes, .pending = ARENA_ARRAY(arena, IrValue, function->count)};
    mark_effects(&marker, function);
    while (marker.pending_count) {
        IrValue value = marker.pending[--marker.pending_count];
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            mark(&marker, code[value].operands[i]);
        mark(&marker, nodes[value].block);
        mark(&marker, nodes[value].next_store);
    }

    nodes[IR_THE_WAVE].renamed = IR_THE_WAVE;
    nodes[IR_THE_CONSTANTS].renamed = IR_THE_CONSTANTS;
    uint32_t count = IR_FIRST_VALUE;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        if (!nodes[value].renamed)
            continue;
        nodes[value].renamed = count;
        IrInstruction *kept = &code[count++];
        *kept = code[value];
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            kept->operands[i] = nodes[kept->operands[i]].renamed;
    }
    function->count = count;
}
