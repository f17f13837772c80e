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

static void find_turns_end(JitCode *out) {
    arm64_access(out, ARM64_LDR_W, ARM64_TURNS_END, (Arm64Address){ARM64_WAVE, offsetof(IrWave, lanes)});
    arm64_three(out, ARM64_ADD_X_4, ARM64_TURNS_END, ARM64_ZERO, ARM64_TURNS_END);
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
    find_turns_end(out);
}

static void leave(Jit *jit) {
    JitCode *out = &jit->out;
    access_saved_vectors(out, ARM64_LDP_D);
    arm64_access_pair(out, ARM64_LDP_X, ARM64_FRAME, 0);
    arm64_add(out, ARM64_STACK, ARM64_STACK, FRAME_SIZE);
    arm64_return(out);
}

// Stages

static void prepare_stage(Jit *jit) {
    const JitStage *stage = jit->stage;
    for (uint32_t i = 0; i < stage->pointer_count; i++)
        load_pointer(jit, ARM64_FIRST_POINTER + i, stage->pointers[i]);
    if (ir_tests_lanes(&jit->code[stage->end - 1]))
        arm64_repeat_word(&jit->out, ARM64_ANY, 0);
    arm64_set_word(&jit->out, ARM64_TURN, 0);
}

static void begin_turn(Jit *jit) {
    jit->turn_start = (uint32_t)jit->out.size;
    jit->loaded_table = 0;
    arm64_three(&jit->out, ARM64_ADD_X, ARM64_TURN_IN_WAVE, ARM64_WAVE, ARM64_TURN);
    arm64_three(&jit->out, ARM64_ADD_X, ARM64_TURN_IN_SCRATCH, ARM64_SCRATCH, ARM64_TURN);
}

static void end_turn(Jit *jit) {
    arm64_add(&jit->out, ARM64_TURN, ARM64_TURN, ARM64_VECTOR);
    arm64_three(&jit->out, ARM64_SUBS_W, ARM64_ZERO, ARM64_TURN, ARM64_TURNS_END);
    arm64_jump_back(&jit->out, ARM64_IF_BELOW, jit->turn_start);
}

static void lower(Jit *jit, const IrInstruction *instruction) {
    if (instruction->op < IR_ARITHMETIC_COUNT) {
        const Arm64Lowering *row = &ARM64_ARITHMETIC[instruction->op];
        row->lower(jit, instruction, row);
    } else if (ir_tests_lanes(instruction)) {
        arm64_three(&jit->out, ARM64_ORR, ARM64_ANY, ARM64_ANY, jit_use(jit, instruction->operands[0]));
    } else {
        arm64_lower_memory(jit, instruction);
    }
}

// Control flow

static void call(Jit *jit, IrValue routine, IrValue constants) {
    JitCode *out = &jit->out;
    arm64_add(out, ARM64_INDEX, load_pointer(jit, ARM64_INDEX, routine), 0);
    arm64_add(out, ARM64_CONSTANTS, load_pointer(jit, ARM64_CONSTANTS, constants), 0);
    arm64_add(out, ARM64_SCRATCH, ARM64_SCRATCH, (int32_t)jit->slots.size);
    arm64_access(out, ARM64_LDR_X, ARM64_NEAR, (Arm64Address){ARM64_INDEX, offsetof(IrRoutine, run)});
    arm64_call(out, ARM64_NEAR);
    arm64_access_pair(out, ARM64_LDP_X, ARM64_WAVE, SAVED_WAVE_AND_CONSTANTS);
    arm64_access(out, ARM64_LDR_X, ARM64_SCRATCH, (Arm64Address){ARM64_STACK, SAVED_SCRATCH});
    find_turns_end(out);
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

static void jump_if_none(Jit *jit, uint32_t *list) {
    JitCode *out = &jit->out;
    arm64_three(out, ARM64_UMAXP, ARM64_ANY, ARM64_ANY, ARM64_ANY);
    arm64_two(out, ARM64_FMOV_X, ARM64_INDEX, ARM64_ANY);
    arm64_compare(out, ARM64_INDEX, 0);
    arm64_jump_forward(out, ARM64_IF_EQUAL, list);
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
    .jump_back = jump_back,
    .land = arm64_land,
    .load = arm64_load,
    .store = arm64_store,
    .lower = lower,
};
