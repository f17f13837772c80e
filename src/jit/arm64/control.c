// The NEON back end's frame: general registers, the loop of a stage, branches and calls. It follows the
// procedure call standard, AAPCS64.
#include "jit/arm64/lowering.h"
#include "jit/arm64/target.h"

// Addresses

Arm64Register arm64_pointer(const Jit *jit, IrValue pointer) {
    static const Arm64Register fixed[IR_FIRST_VALUE] = {
        [IR_THE_WAVE] = ARM64_WAVE, [IR_THE_CONSTANTS] = ARM64_CONSTANTS, [IR_THE_SCRATCH] = ARM64_SCRATCH};
    return pointer < IR_FIRST_VALUE ? fixed[pointer] : ARM64_FIRST_POINTER + jit_pointer_index(jit, pointer);
}

Arm64Address arm64_lanes(Jit *jit, JitLanes lanes) {
    if (lanes.pointer == IR_THE_WAVE)
        return (Arm64Address){ARM64_TURN_IN_WAVE, lanes.offset};
    if (lanes.pointer == IR_THE_SCRATCH)
        return (Arm64Address){ARM64_TURN_IN_SCRATCH, lanes.offset};
    arm64_three(&jit->out, ARM64_ADD_X, ARM64_NEAR, arm64_pointer(jit, lanes.pointer), ARM64_TURN);
    return (Arm64Address){ARM64_NEAR, lanes.offset};
}

Arm64Address arm64_table_entry(Jit *jit, IrValue table) {
    const IrInstruction *address = &jit->code[table];
    arm64_three(&jit->out, ARM64_ADD_X_4TH, ARM64_NEAR, arm64_pointer(jit, address->operands[0]), ARM64_TURN);
    return (Arm64Address){ARM64_NEAR, (int32_t)address->n};
}

// Returns the register that has the pointer: its own if it is an argument, or else `spare`.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as pointers lead to pointers.
static Arm64Register load_pointer(Jit *jit, Arm64Register spare, IrValue pointer) {
    if (pointer < IR_FIRST_VALUE)
        return arm64_pointer(jit, pointer);
    const IrInstruction *load = &jit->code[pointer];
    Arm64Register from = load_pointer(jit, spare, load->operands[0]);
    arm64_access(&jit->out, ARM64_LDR_X, spare, (Arm64Address){from, (int32_t)load->n});
    return spare;
}

// The routine

// Offsets in the frame, which starts with the caller's frame and link registers.
enum {
    SAVED_VECTORS = 16, // The low halves of v8 to v15 are the caller's.
    SAVED_WAVE_AND_CONSTANTS = SAVED_VECTORS + 8 * 8,
    SAVED_SCRATCH = SAVED_WAVE_AND_CONSTANTS + 16,
    FRAME_SIZE = SAVED_SCRATCH + 16,
};

static void access_saved_vectors(JitCode *out, Arm64Opcode opcode) {
    for (uint32_t i = 0; i < 8; i += 2)
        arm64_access_pair(out, opcode, 8 + i, SAVED_VECTORS + 8 * i);
}

static void enter(Jit *jit) {
    JitCode *out = &jit->out;
    arm64_add(out, ARM64_STACK, ARM64_STACK, -FRAME_SIZE);
    arm64_access_pair(out, ARM64_STP_X, ARM64_FRAME, 0);
    arm64_add(out, ARM64_FRAME, ARM64_STACK, 0);
    access_saved_vectors(out, ARM64_STP_D);
    if (jit->slots.has_calls) {
        arm64_access_pair(out, ARM64_STP_X, ARM64_WAVE, SAVED_WAVE_AND_CONSTANTS);
        arm64_access(out, ARM64_STR_X, ARM64_SCRATCH, (Arm64Address){ARM64_STACK, SAVED_SCRATCH});
    }
}

static void leave(Jit *jit) {
    JitCode *out = &jit->out;
    access_saved_vectors(out, ARM64_LDP_D);
    arm64_access_pair(out, ARM64_LDP_X, ARM64_FRAME, 0);
    arm64_add(out, ARM64_STACK, ARM64_STACK, FRAME_SIZE);
    arm64_return(out);
}

// Stages

static_assert(IR_WAVE_LANES / ARM64_LANES <= 32, "a word has a bit for each turn");

static Arm64Address turns_of(const Jit *jit, IrValue block) {
    return (Arm64Address){ARM64_SCRATCH, (int32_t)ir_slot_of(&jit->slots, block)};
}

static void load_lane_count(JitCode *out) {
    arm64_access(out, ARM64_LDR_W, ARM64_TURNS, (Arm64Address){ARM64_WAVE, offsetof(IrWave, lanes)});
}

static void load_turn_bits(Jit *jit) {
    JitCode *out = &jit->out;
    if (jit->narrowed) {
        arm64_access(out, ARM64_LDR_W, ARM64_TURNS, turns_of(jit, jit->narrowed));
        return;
    }
    load_lane_count(out);
    arm64_add(out, ARM64_TURNS, ARM64_TURNS, ARM64_LANES - 1);
    arm64_three(out, ARM64_ADD_X_4TH, ARM64_TURNS, ARM64_ZERO, ARM64_TURNS);
    arm64_set_word(out, ARM64_INDEX, 1);
    arm64_three(out, ARM64_LSL_X, ARM64_TURNS, ARM64_INDEX, ARM64_TURNS);
    arm64_add(out, ARM64_TURNS, ARM64_TURNS, -1);
}

static void prepare_stage(Jit *jit) {
    JitCode *out = &jit->out;
    const JitStage *stage = jit->stage;
    for (uint32_t i = 0; i < stage->pointer_count; i++)
        load_pointer(jit, ARM64_FIRST_POINTER + i, stage->pointers[i]);
    if (ir_tests_lanes(&jit->code[stage->end - 1]))
        arm64_repeat_word(out, ARM64_ANY, 0);
    if (jit_picks_turns(jit)) {
        load_turn_bits(jit);
        return;
    }
    arm64_set_word(out, ARM64_TURN, 0);
    if (!stage->is_uniform) {
        load_lane_count(out);
        arm64_three(out, ARM64_ADD_X_4, ARM64_TURNS, ARM64_ZERO, ARM64_TURNS);
    }
}

static void begin_turn(Jit *jit) {
    JitCode *out = &jit->out;
    jit->turn_start = (uint32_t)out->size;
    jit->loaded_table = 0;
    if (jit_picks_turns(jit)) {
        arm64_two(out, ARM64_RBIT_W, ARM64_TURN, ARM64_TURNS);
        arm64_two(out, ARM64_CLZ_W, ARM64_TURN, ARM64_TURN);
        arm64_three(out, ARM64_ADD_X_16, ARM64_TURN, ARM64_ZERO, ARM64_TURN);
    }
    arm64_three(out, ARM64_ADD_X, ARM64_TURN_IN_WAVE, ARM64_WAVE, ARM64_TURN);
    arm64_three(out, ARM64_ADD_X, ARM64_TURN_IN_SCRATCH, ARM64_SCRATCH, ARM64_TURN);
}

static void end_turn(Jit *jit) {
    JitCode *out = &jit->out;
    if (jit_picks_turns(jit)) {
        arm64_add(out, ARM64_INDEX, ARM64_TURNS, -1);
        arm64_three(out, ARM64_ANDS_W, ARM64_TURNS, ARM64_TURNS, ARM64_INDEX);
        arm64_jump_back(out, ARM64_IF_NOT_EQUAL, jit->turn_start);
    } else {
        arm64_add(out, ARM64_TURN, ARM64_TURN, ARM64_VECTOR);
        arm64_three(out, ARM64_SUBS_W, ARM64_ZERO, ARM64_TURN, ARM64_TURNS);
        arm64_jump_back(out, ARM64_IF_BELOW, jit->turn_start);
    }
}

// Moving a mask out of the vector registers is slow, so that is done once, after the stage.
static void note_lanes(Jit *jit, const IrInstruction *test) {
    JitCode *out = &jit->out;
    JitRegister found = jit_use(jit, test->operands[0]);
    if (jit_stage_narrows(jit)) {
        arm64_add(out, ARM64_INDEX, ARM64_TURNS, -1);
        arm64_three(out, ARM64_BIC_W, ARM64_INDEX, ARM64_TURNS, ARM64_INDEX);
        arm64_two(out, ARM64_DUP_W, ARM64_SPARE, ARM64_INDEX);
        arm64_three(out, ARM64_AND, ARM64_SPARE, ARM64_SPARE, found);
        found = ARM64_SPARE;
    }
    arm64_three(out, ARM64_ORR, ARM64_ANY, ARM64_ANY, found);
}

static void lower(Jit *jit, const IrInstruction *instruction) {
    if (instruction->op < IR_ARITHMETIC_COUNT) {
        const Arm64Lowering *row = &ARM64_ARITHMETIC[instruction->op];
        row->lower(jit, instruction, row);
    } else if (ir_tests_lanes(instruction)) {
        note_lanes(jit, instruction);
    } else {
        arm64_lower_memory(jit, instruction);
    }
}

// Control flow

static void pass_pointer(Jit *jit, Arm64Register argument, IrValue pointer) {
    Arm64Register from = load_pointer(jit, argument, pointer);
    if (from != argument)
        arm64_add(&jit->out, argument, from, 0);
}

static void call(Jit *jit, IrValue routine, IrValue constants) {
    JitCode *out = &jit->out;
    pass_pointer(jit, ARM64_INDEX, routine);
    pass_pointer(jit, ARM64_CONSTANTS, constants);
    arm64_add(out, ARM64_SCRATCH, ARM64_SCRATCH, (int32_t)jit->slots.size);
    arm64_access(out, ARM64_LDR_X, ARM64_NEAR, (Arm64Address){ARM64_INDEX, offsetof(IrRoutine, run)});
    arm64_call(out, ARM64_NEAR);
    arm64_access_pair(out, ARM64_LDP_X, ARM64_WAVE, SAVED_WAVE_AND_CONSTANTS);
    arm64_access(out, ARM64_LDR_X, ARM64_SCRATCH, (Arm64Address){ARM64_STACK, SAVED_SCRATCH});
}

static void spend_budget(Jit *jit, uint32_t cost, uint32_t tag) {
    JitCode *out = &jit->out;
    Arm64Address budget = {ARM64_WAVE, offsetof(IrWave, loop_budget)};
    uint32_t enough = 0;
    arm64_access(out, ARM64_LDR_W, ARM64_INDEX, budget);
    arm64_set_word(out, ARM64_BASE, cost);
    arm64_three(out, ARM64_SUBS_W, ARM64_INDEX, ARM64_INDEX, ARM64_BASE);
    arm64_jump_forward(out, ARM64_IF_NOT_BELOW, &enough);
    arm64_set_word(out, ARM64_INDEX, tag);
    arm64_access(out, ARM64_STR_W, ARM64_INDEX, (Arm64Address){ARM64_WAVE, offsetof(IrWave, exhausted_loop)});
    arm64_jump_forward(out, ARM64_ALWAYS, &jit->jumps_to_exit);
    arm64_land(out, enough);
    arm64_access(out, ARM64_STR_W, ARM64_INDEX, budget);
}

// Leaves the union of ARM64_ANY's lanes in ARM64_TURNS.
static void jump_if_none(Jit *jit, uint32_t *list) {
    JitCode *out = &jit->out;
    arm64_three(out, ARM64_EXT_8, ARM64_SPARE, ARM64_ANY, ARM64_ANY);
    arm64_three(out, ARM64_ORR, ARM64_ANY, ARM64_ANY, ARM64_SPARE);
    arm64_two(out, ARM64_FMOV_X, ARM64_TURNS, ARM64_ANY);
    arm64_three(out, ARM64_ORR_X_HIGH, ARM64_TURNS, ARM64_TURNS, ARM64_TURNS);
    arm64_compare(out, ARM64_TURNS, 0);
    arm64_jump_forward(out, ARM64_IF_EQUAL, list);
}

static void narrow(Jit *jit, IrValue block) {
    if (!ir_tests_lanes(&jit->code[jit->position]))
        load_turn_bits(jit);
    arm64_access(&jit->out, ARM64_STR_W, ARM64_TURNS, turns_of(jit, block));
}

static void jump_back(Jit *jit, uint32_t position) {
    arm64_jump_back(&jit->out, ARM64_ALWAYS, position);
}

const JitTarget NEON_TARGET = {
    .lanes = ARM64_LANES,
    .word_registers = (1U << ARM64_ANY) - 1,
    .mask_registers = (1U << ARM64_ANY) - 1,
    .working_registers = 6,
    .longest_chain = 48,
    .enter = enter,
    .leave = leave,
    .prepare_stage = prepare_stage,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
    .call = call,
    .spend_budget = spend_budget,
    .jump_if_none = jump_if_none,
    .narrow = narrow,
    .jump_back = jump_back,
    .land = arm64_land,
    .load = arm64_load,
    .store = arm64_store,
    .lower = lower,
};
