// Lifetimes, and free lists that hand out the most recently freed slot first, since it is still in the cache.
#include "ir/slots.h"

enum {
    LARGEST_SCRATCH = 1 << 30,
    RUNS_SEARCHED = 8,
};

static void find_ends(IrSlots *slots, const IrFunction *function) {
    IrSlotUser *values = slots->values;
    uint32_t *depths = ARENA_ARRAY(slots->arena, uint32_t, function->count); // In loops.
    uint32_t depth = 0;
    uint32_t deepest = 0;
    for (IrValue value = IR_FIRST_VALUE; value < function->count; value++) {
        IrOp op = function->code[value].op;
        depth += (op == IR_BEGIN_LOOP) - (op == IR_END_LOOP);
        depths[value] = depth;
        deepest = MAX(deepest, depth);
        slots->has_calls |= op == IR_CALL;
        if (op == IR_STORE_WORD && function->code[value].operands[0] == IR_THE_SCRATCH)
            slots->size = MAX(slots->size, (uint32_t)align_up(function->code[value].n + 1, CACHE_LINE));
    }

    IrValue *loop_ends = ARENA_ARRAY(slots->arena, IrValue, deepest); // Of those around, outermost first.
    for (IrValue value = function->count - 1; value >= IR_FIRST_VALUE; value--) {
        const IrInstruction *instruction = &function->code[value];
        if (instruction->op == IR_END_LOOP)
            loop_ends[depths[value]] = value;
        values[value].end = MAX(values[value].end, value);
        for (int i = 0; i < IR_MAX_OPERANDS; i++) {
            IrValue operand = instruction->operands[i];
            IrValue end = depths[operand] < depths[value] ? loop_ends[depths[operand]] : value;
            values[operand].end = MAX(values[operand].end, end);
        }
    }
}

IrSlots ir_slots_begin(Arena *arena, const IrFunction *function) {
    IrSlots slots = {.arena = arena, .values = ARENA_ARRAY(arena, IrSlotUser, function->count)};
    find_ends(&slots, function);
    return slots;
}

static IrSlotRun find_run(IrSlots *slots, uint32_t length) {
    if (length == 1 && slots->free_slots.count)
        return slots->free_slots.items[--slots->free_slots.count];
    size_t searched = length > 1 ? MIN(slots->free_runs.count, RUNS_SEARCHED) : 0;
    for (size_t i = slots->free_runs.count - searched; i < slots->free_runs.count; i++) {
        IrSlotRun run = slots->free_runs.items[i];
        if (run.length >= length) {
            slots->free_runs.items[i] = slots->free_runs.items[--slots->free_runs.count];
            return run;
        }
    }
    if (!range_fits(slots->size, length * sizeof(IrLanes), LARGEST_SCRATCH))
        arena_abandon(slots->arena);
    IrSlotRun run = {slots->size, length};
    slots->size += length * sizeof(IrLanes);
    return run;
}

static void hold(IrSlots *slots, IrValue value, uint32_t claim) {
    IrSlotUser *user = &slots->values[value];
    assert(claim && !user->claim);
    user->claim = claim;
    user->next_expired = slots->values[user->end].first_expired;
    slots->values[user->end].first_expired = value;
    slots->claims.items[claim - 1].holders++;
}

IrSlot ir_slots_take(IrSlots *slots, IrValue value, uint32_t length) {
    IrSlotRun run = find_run(slots, length);
    ARRAY_PUSH(slots->arena, &slots->claims, (IrSlotClaim){.run = run});
    hold(slots, value, (uint32_t)slots->claims.count);
    return run.first;
}

void ir_slots_share(IrSlots *slots, IrValue value, IrValue holder) {
    hold(slots, value, slots->values[holder].claim);
}

void ir_slots_expire(IrSlots *slots, IrValue position) {
    IrSlotUser *values = slots->values;
    for (IrValue value = values[position].first_expired; value; value = values[value].next_expired) {
        IrSlotClaim *claim = &slots->claims.items[values[value].claim - 1];
        if (--claim->holders)
            continue;
        if (claim->run.length == 1)
            ARRAY_PUSH(slots->arena, &slots->free_slots, claim->run);
        else
            ARRAY_PUSH(slots->arena, &slots->free_runs, claim->run);
    }
}
