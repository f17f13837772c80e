// The walk over the stages, and the loads and stores of whole lanes, which often need no code.
#include "jit/generator.h"

#include "jit/registers.h"
#include "jit/schedule.h"

#define NEVER UINT32_MAX

enum {
    SHORTEST_NARROW_BLOCK = 128 // Instructions.
};

static bool is_variable(const Jit *jit, IrValue place) {
    return jit->code[place].op == IR_NEW_VARIABLE;
}

// Walks backwards, so that each value's `next_use` ends up as its first.
static void look_ahead(Jit *jit, uint32_t count) {
    JitValue *values = jit->values;
    for (IrValue value = 0; value < count; value++) {
        values[value].next_use = values[value].next_write = NEVER;
        values[value].reg = JIT_NO_REGISTER;
    }
    IrValue next_call = NEVER;
    for (IrValue value = count - 1; value >= IR_FIRST_VALUE; value--) {
        const IrInstruction *instruction = &jit->code[value];
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            values[value].later_uses[i] = values[instruction->operands[i]].next_use;
        for (int i = 0; i < IR_MAX_OPERANDS; i++)
            values[instruction->operands[i]].next_use = value;

        IrValue place = instruction->operands[0];
        if (instruction->op == IR_LOAD || instruction->op == IR_STORE)
            values[value].next_write =
                MIN(values[place].next_write, is_variable(jit, place) ? NEVER : next_call);
        if (instruction->op == IR_STORE)
            values[place].next_write = value;
        else if (instruction->op == IR_CALL)
            next_call = value;
    }
}

// Leaving out vectors slows every stage a little, and makes its branch hard to predict. A long block repays
// that, and so does a short loop that is mostly one stage, since it keeps its vectors for many trips.
static void choose_narrowing(Jit *jit, const JitStages *stages) {
    IrValue next_loop = NEVER;
    for (size_t i = stages->count; i-- > 0;) {
        const JitStage *stage = &stages->items[i];
        IrValue test = stage->end - 1;
        const IrInstruction *instruction = &jit->code[test];
        if (instruction->op == IR_BEGIN_LOOP)
            next_loop = test;
        if (!ir_narrows(instruction) || instruction->spread != IR_VARYING)
            continue;
        IrValue block = instruction->op == IR_BEGIN_IF ? test : instruction->operands[1];
        IrValue end = jit->slots.values[block].end;
        bool is_tight_loop = block != test && 2 * (test - stage->first) > end - block;
        if (end - block >= SHORTEST_NARROW_BLOCK || next_loop < end || is_tight_loop)
            jit->values[test].narrows = jit->values[block].narrows = true;
    }
}

static JitLanes lanes_at(const Jit *jit, IrValue place) {
    if (is_variable(jit, place))
        return (JitLanes){IR_THE_SCRATCH, (int32_t)ir_slot_of(&jit->slots, place)};
    return (JitLanes){jit->code[place].operands[0], (int32_t)jit->code[place].n};
}

// Makes the current instruction's place the value's home, if it will keep the value to its end.
static void try_to_settle(Jit *jit, IrValue value, IrValue place) {
    JitValue *state = &jit->values[value];
    IrValue end = jit->slots.values[value].end;
    state->home = lanes_at(jit, place);
    state->has_home = end > jit->position && end <= jit->values[jit->position].next_write;
    if (state->has_home && is_variable(jit, place))
        ir_slots_share(&jit->slots, value, place);
}

static void generate_load(Jit *jit, IrValue place) {
    try_to_settle(jit, jit->position, place);
    if (!jit->values[jit->position].has_home)
        jit_use(jit, jit->position);
}

static void generate_store(Jit *jit, IrValue place, IrValue value) {
    JitLanes lanes = lanes_at(jit, place);
    jit->target->store(jit, lanes, jit_use(jit, value));
    // Later stages would not know that they need a loaded pointer to reach the value.
    bool is_reachable = lanes.pointer < IR_FIRST_VALUE;
    if (is_reachable && !jit->values[value].has_home && !(jit->code[value].traits & IR_LEAF))
        try_to_settle(jit, value, place);
}

static void generate_instruction(Jit *jit, const IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_LOAD:
        generate_load(jit, instruction->operands[0]);
        break;
    case IR_STORE:
        generate_store(jit, instruction->operands[0], instruction->operands[1]);
        break;
    case IR_NEW_VARIABLE:
        ir_slots_take(&jit->slots, jit->position, 1);
        break;
    case IR_NEW_ARRAY:
        ir_slots_take(&jit->slots, jit->position, instruction->n);
        jit->target->lower(jit, instruction);
        break;
    default: {
        bool was_joined = jit_is_in_register(jit, jit->position); // To the gather before it.
        if (!was_joined && (!(instruction->traits & IR_CONTROL) || ir_tests_lanes(instruction)))
            jit->target->lower(jit, instruction);
    }
    }
}

static void open_block(Jit *jit) {
    JitValue *begun = &jit->values[jit->position];
    begun->block.outer_narrowed = jit->narrowed;
    if (begun->narrows) {
        ir_slots_take(&jit->slots, jit->position, 1);
        jit->target->narrow(jit, jit->position);
        jit->narrowed = jit->position;
    }
}

static void steer(Jit *jit, const IrInstruction *instruction) {
    const JitTarget *target = jit->target;
    const IrValue *operands = instruction->operands;
    JitValue *values = jit->values;
    switch (instruction->op) {
    case IR_CALL:
        target->call(jit, operands[0], operands[1]);
        break;
    case IR_BEGIN_IF:
        target->jump_if_none(jit, &values[jit->position].block.jumps_to_end);
        open_block(jit);
        break;
    case IR_BEGIN_LOOP:
        open_block(jit);
        values[jit->position].block.start = (uint32_t)jit->out.size;
        target->spend_budget(jit, jit->code[jit->slots.values[jit->position].end].n, instruction->n);
        break;
    case IR_BREAK_IF_NONE:
        target->jump_if_none(jit, &values[operands[1]].block.jumps_to_end);
        if (jit_stage_narrows(jit))
            target->narrow(jit, operands[1]);
        break;
    default:
        if (instruction->op == IR_END_LOOP)
            target->jump_back(jit, values[operands[0]].block.start);
        target->land(&jit->out, values[operands[0]].block.jumps_to_end);
        jit->narrowed = values[operands[0]].block.outer_narrowed;
    }
}

static void generate_stage(Jit *jit, JitStage *stage) {
    const JitTarget *target = jit->target;
    jit->stage = stage;
    stage->code_offset = (uint32_t)jit->out.size;
    target->prepare_stage(jit);
    if (!stage->is_uniform)
        jit_pin_leaves(jit);
    target->begin_turn(jit);

    size_t turn_start = jit->out.size;
    for (IrValue value = stage->first; value < stage->end; value++) {
        if (jit->code[value].traits & (IR_LEAF | IR_UNSCOPED))
            continue;
        jit_begin_instruction(jit, value);
        generate_instruction(jit, &jit->code[value]);
        jit_end_instruction(jit);
    }
    jit_unpin_leaves(jit);

    const IrInstruction *last = &jit->code[stage->end - 1];
    if (jit->out.size == turn_start)
        jit->out.size = stage->code_offset;
    else if (!stage->is_uniform)
        target->end_turn(jit);
    if (last->traits & IR_CONTROL)
        steer(jit, last);
}

void jit_generate(Jit *jit, Arena *arena, const JitTarget *target, const IrFunction *function,
                  JitStages *stages) {
    *jit = (Jit){
        .target = target,
        .code = function->code,
        .values = ARENA_ARRAY(arena, JitValue, function->count),
        .slots = ir_slots_begin(arena, function),
        .out = {.arena = arena},
    };
    look_ahead(jit, function->count);
    if (target->narrow)
        choose_narrowing(jit, stages);
    for (size_t i = 0; i < stages->count; i++)
        jit->most_pointers = MAX(jit->most_pointers, stages->items[i].pointer_count);

    target->enter(jit);
    for (size_t i = 0; i < stages->count; i++)
        generate_stage(jit, &stages->items[i]);
    target->land(&jit->out, jit->jumps_to_exit);
    target->leave(jit);
}

uint32_t jit_pointer_index(const Jit *jit, IrValue pointer) {
    uint32_t i = 0;
    while (i < JIT_STAGE_POINTERS - 1 && jit->stage->pointers[i] != pointer)
        i++;
    assert(jit->stage->pointers[i] == pointer);
    return i;
}

int32_t jit_lane_indices(Jit *jit) {
    uint32_t indices[IR_WAVE_LANES];
    for (uint32_t i = 0; i < IR_WAVE_LANES; i++)
        indices[i] = i;
    return jit_code_constant(&jit->out, (Bytes){indices, sizeof indices});
}
