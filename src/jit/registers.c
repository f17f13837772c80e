// A value leaves its register at its last use in the stage. When none is free, the one whose next use is
// furthest away makes room (Belady's rule).
#include "jit/registers.h"

static JitRegisterSet only(JitRegister reg) {
    return (JitRegisterSet)1 << reg;
}

static JitRegister first_of(JitRegisterSet set) {
    return (JitRegister)__builtin_ctzll(set);
}

static uint32_t count_of(JitRegisterSet set) {
    return (uint32_t)__builtin_popcountll(set);
}

static bool is_leaf(const Jit *jit, IrValue value) {
    return jit->code[value].traits & IR_LEAF;
}

static JitRegisterSet registers_for(const Jit *jit, IrValue value) {
    return jit->code[value].type == IR_MASK ? jit->target->mask_registers : jit->target->word_registers;
}

static bool is_in_memory(const Jit *jit, IrValue value) {
    return jit->values[value].has_home || is_leaf(jit, value);
}

static void give_home(Jit *jit, IrValue value) {
    JitValue *state = &jit->values[value];
    state->home = (JitLanes){IR_THE_SCRATCH, (int32_t)ir_slots_take(&jit->slots, value, 1)};
    state->has_home = true;
    jit->target->store(jit, state->home, state->reg);
}

static void save_if_needed(Jit *jit, IrValue value) {
    if (jit->slots.values[value].end > jit->position && !is_in_memory(jit, value))
        give_home(jit, value);
}

static void vacate(Jit *jit, JitRegister reg) {
    jit->values[jit->holders[reg]].reg = JIT_NO_REGISTER;
    jit->occupied &= ~only(reg);
}

static void evict(Jit *jit, JitRegister reg) {
    save_if_needed(jit, jit->holders[reg]);
    vacate(jit, reg);
}

static JitRegister choose_victim(const Jit *jit, JitRegisterSet candidates) {
    assert(candidates);
    JitRegister victim = 0;
    uint64_t furthest = 0;
    for (; candidates; candidates &= candidates - 1) {
        IrValue value = jit->holders[first_of(candidates)];
        // One that needs no store costs half as much.
        uint64_t distance = (uint64_t)(jit->values[value].next_use - jit->position)
                            << is_in_memory(jit, value);
        if (distance >= furthest) {
            furthest = distance;
            victim = first_of(candidates);
        }
    }
    return victim;
}

static JitRegister allocate(Jit *jit, JitRegisterSet kind) {
    JitRegisterSet candidates = kind & ~jit->locked & ~jit->pinned;
    JitRegister reg;
    if (LIKELY(candidates & ~jit->occupied)) {
        reg = first_of(candidates & ~jit->occupied);
    } else {
        reg = choose_victim(jit, candidates);
        evict(jit, reg);
    }
    jit->locked |= only(reg);
    // Pinning may leave no more than these, though it seldom does.
    assert(count_of(jit->locked & jit->target->word_registers) <= jit->target->working_registers);
    return reg;
}

void jit_bind(Jit *jit, IrValue value, JitRegister reg) {
    if (jit->occupied & only(reg))
        vacate(jit, reg);
    jit->occupied |= only(reg);
    jit->holders[reg] = value;
    jit->values[value].reg = reg;
}

static JitRegister load_copy(Jit *jit, IrValue value) {
    JitRegister reg = allocate(jit, registers_for(jit, value));
    jit->target->load(jit, reg, value);
    return reg;
}

JitRegister jit_use(Jit *jit, IrValue value) {
    if (!jit_is_in_register(jit, value))
        jit_bind(jit, value, load_copy(jit, value));
    return jit->values[value].reg;
}

static bool is_used_again(const Jit *jit, IrValue value) {
    return jit->values[value].next_use < jit->stage->end;
}

bool jit_prefers_memory(const Jit *jit, IrValue value) {
    if (jit_is_in_register(jit, value) ||
        (jit->code[value].op == IR_LOAD_WORD && !jit->target->has_broadcasts))
        return false;
    // The instruction itself may want two more.
    JitRegisterSet spare = registers_for(jit, value) & ~jit->occupied;
    spare &= spare - 1;
    return !is_used_again(jit, value) || !(spare & (spare - 1));
}

JitLanes jit_use_home(Jit *jit, IrValue value) {
    if (!jit->values[value].has_home)
        give_home(jit, value);
    return jit->values[value].home;
}

bool jit_is_last_use(const Jit *jit, IrValue value) {
    return jit_is_in_register(jit, value) && !is_used_again(jit, value) &&
           !(jit->pinned & only(jit->values[value].reg));
}

JitRegister jit_take(Jit *jit, IrValue value) {
    if (!jit_is_last_use(jit, value))
        return load_copy(jit, value);
    save_if_needed(jit, value);
    return jit->values[value].reg;
}

JitRegister jit_temporary(Jit *jit) {
    return allocate(jit, jit->target->word_registers);
}

JitRegister jit_temporary_mask(Jit *jit) {
    return allocate(jit, jit->target->mask_registers);
}

static void release_operands(Jit *jit) {
    const IrValue *operands = jit->code[jit->position].operands;
    for (int i = 0; i < IR_MAX_OPERANDS && operands[i]; i++) {
        if (jit_is_last_use(jit, operands[i])) {
            JitRegister reg = jit->values[operands[i]].reg;
            evict(jit, reg);
            jit->locked &= ~only(reg);
        }
    }
}

JitRegister jit_result(Jit *jit) {
    release_operands(jit);
    JitRegister reg = allocate(jit, registers_for(jit, jit->position));
    jit_bind(jit, jit->position, reg);
    return reg;
}

void jit_begin_instruction(Jit *jit, IrValue position) {
    const IrValue *operands = jit->code[position].operands;
    jit->position = position;
    jit->locked = 0;
    for (int i = 0; i < IR_MAX_OPERANDS && operands[i]; i++) {
        JitValue *operand = &jit->values[operands[i]];
        operand->next_use = jit->values[position].later_uses[i];
        if (operand->reg != JIT_NO_REGISTER)
            jit->locked |= only(operand->reg);
    }
}

void jit_end_instruction(Jit *jit) {
    release_operands(jit);
    // The result may get the slot of an operand that has just died.
    ir_slots_expire(&jit->slots, jit->position);
    if (jit_is_last_use(jit, jit->position))
        evict(jit, jit->values[jit->position].reg);
}

// Pinning

enum {
    MOST_CANDIDATES = 32,
    TEMPORARIES = 1, // Beyond the values, for most instructions.
};

typedef struct Census {
    IrValue leaves[MOST_CANDIDATES];
    uint32_t leaf_count;
    uint32_t alive, most_alive; // Other values in registers.
} Census;

static bool is_shift(IrOp op) {
    return op == IR_SHL || op == IR_SHR || op == IR_SAR;
}

static void count_operand(Jit *jit, Census *census, IrValue user, int i) {
    const IrInstruction *instruction = &jit->code[user];
    IrValue value = instruction->operands[i];
    const IrInstruction *operand = &jit->code[value];
    bool is_immediate = operand->op == IR_LITERAL && i == 1 && is_shift(instruction->op);
    bool is_repeat =
        (i > 0 && value == instruction->operands[0]) || (i > 1 && value == instruction->operands[1]);
    if (!ir_has_lanes(operand) || is_immediate || is_repeat)
        return;

    JitValue *state = &jit->values[value];
    bool is_new = state->seen_in != jit->stage->first;
    state->seen_in = jit->stage->first;
    if (operand->traits & IR_LEAF) {
        if (is_new && census->leaf_count < MOST_CANDIDATES)
            census->leaves[census->leaf_count++] = value;
        // A literal can be part of the instruction that uses it, but a word may take one of its own to load.
        bool needs_load = operand->op == IR_LOAD_WORD && !jit->target->has_broadcasts;
        state->uses = (is_new ? needs_load : state->uses) + 1;
    } else {
        census->alive += is_new;
        census->alive -= jit->values[user].later_uses[i] >= jit->stage->end;
    }
}

static void take_census(Jit *jit, Census *census) {
    for (IrValue value = jit->stage->first; value < jit->stage->end; value++) {
        const IrInstruction *instruction = &jit->code[value];
        for (int i = 0; i < IR_MAX_OPERANDS && instruction->operands[i]; i++)
            count_operand(jit, census, value, i);
        if (!ir_has_lanes(instruction) || instruction->traits & IR_LEAF || instruction->op == IR_LOAD)
            continue;
        jit->values[value].seen_in = jit->stage->first;
        uint32_t working = ir_is_gather(instruction->op) ? 3 : 1 + TEMPORARIES;
        census->most_alive = MAX(census->most_alive, census->alive + working);
        census->alive += is_used_again(jit, value);
    }
}

void jit_pin_leaves(Jit *jit) {
    assert(!jit->occupied);
    Census census;
    census.leaf_count = census.alive = 0;
    census.most_alive = jit->target->working_registers;
    take_census(jit, &census);

    uint32_t available = count_of(jit->target->word_registers);
    for (; available > census.most_alive && census.leaf_count; available--) {
        IrValue *best = census.leaves;
        for (IrValue *leaf = best + 1; leaf < census.leaves + census.leaf_count; leaf++)
            if (jit->values[*leaf].uses > jit->values[*best].uses)
                best = leaf;
        IrValue value = *best;
        *best = census.leaves[--census.leaf_count];
        if (registers_for(jit, value) == jit->target->word_registers) {
            jit->locked = 0;
            jit->pinned |= only(jit_use(jit, value));
        }
    }
}

void jit_unpin_leaves(Jit *jit) {
    for (; jit->pinned; jit->pinned &= jit->pinned - 1)
        vacate(jit, first_of(jit->pinned));
}
