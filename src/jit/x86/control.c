// A routine saves only the registers that it needs, so most have no prologue at all.
#include "jit/x86/control.h"

// All but the first belong to the caller.
static const X86General POINTER_REGISTERS[JIT_STAGE_POINTERS] = {X86_R11, X86_RBX, X86_RBP, X86_R12,
                                                                 X86_R13, X86_R14, X86_R15};

// A routine that calls keeps these on the stack, the last at the top.
static const X86General ARGUMENTS[] = {X86_WAVE, X86_CONSTANTS, X86_SCRATCH};

static X86General register_of(const Jit *jit, IrValue pointer) {
    static const X86General fixed[IR_FIRST_VALUE] = {
        [IR_THE_WAVE] = X86_WAVE, [IR_THE_CONSTANTS] = X86_CONSTANTS, [IR_THE_SCRATCH] = X86_SCRATCH};
    return pointer < IR_FIRST_VALUE ? fixed[pointer] : POINTER_REGISTERS[jit_pointer_index(jit, pointer)];
}

X86Operand x86_pointed_at(const Jit *jit, IrValue pointer, int32_t offset) {
    return x86_memory(register_of(jit, pointer), offset);
}

X86Operand x86_lanes(const Jit *jit, JitLanes lanes) {
    return x86_indexed(register_of(jit, lanes.pointer), X86_LANE, 2, lanes.offset);
}

// Four bytes for four lanes make the lane's number its quad's offset.
X86Operand x86_table_entry(const Jit *jit, IrValue table) {
    const IrInstruction *address = &jit->code[table];
    return x86_indexed(register_of(jit, address->operands[0]), X86_LANE, 0, (int32_t)address->n);
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as pointers lead to pointers.
static void load_pointer(Jit *jit, X86General to, IrValue pointer) {
    X86Operand source;
    IrValue from = jit->code[pointer].operands[0];
    int32_t offset = (int32_t)jit->code[pointer].n;
    if (pointer < IR_FIRST_VALUE) {
        source = x86_register(register_of(jit, pointer));
    } else if (from < IR_FIRST_VALUE) {
        source = x86_pointed_at(jit, from, offset);
    } else {
        load_pointer(jit, to, from);
        source = x86_memory(to, offset);
    }
    x86_general(&jit->out, X86_LOAD | X86_64_BITS, to, source);
}

// The routine

// The stack must be aligned to 16 bytes at a call, and the return address takes 8.
static uint32_t padding_words(const Jit *jit) {
    uint32_t saved = MAX(jit->most_pointers, 1) - 1;
    return (1 + saved + COUNT_OF(ARGUMENTS)) % 2;
}

void x86_enter(Jit *jit) {
    for (uint32_t i = 1; i < jit->most_pointers; i++)
        x86_push(&jit->out, POINTER_REGISTERS[i]);
    if (!jit->slots.has_calls)
        return;
    if (padding_words(jit))
        x86_push(&jit->out, X86_RAX);
    for (size_t i = 0; i < COUNT_OF(ARGUMENTS); i++)
        x86_push(&jit->out, ARGUMENTS[i]);
}

void x86_leave(Jit *jit) {
    JitCode *out = &jit->out;
    if (jit->slots.has_calls) {
        uint32_t words = COUNT_OF(ARGUMENTS) + padding_words(jit);
        x86_general_immediate(out, X86_ADD | X86_64_BITS, x86_register(X86_RSP), (int32_t)(8 * words));
    }
    for (uint32_t i = jit->most_pointers; i > 1; i--)
        x86_pop(out, POINTER_REGISTERS[i - 1]);
    x86_zero_upper(out);
    x86_return(out);
}

// Stages

// The word with a bit for each vector that runs a block that narrows.
static X86Operand vectors_of(const Jit *jit, IrValue block) {
    return x86_memory(X86_SCRATCH, (int32_t)ir_slot_of(&jit->slots, block));
}

static uint8_t lane_bits(const Jit *jit) {
    return (uint8_t)__builtin_ctz(jit->target->lanes);
}

static void load_turns(Jit *jit) {
    JitCode *out = &jit->out;
    if (jit->narrowed) {
        x86_general(out, X86_LOAD, X86_TURNS, vectors_of(jit, jit->narrowed));
        return;
    }
    x86_general(out, X86_LOAD, X86_RAX, x86_memory(X86_WAVE, offsetof(IrWave, lanes)));
    x86_general_immediate(out, X86_ADD, x86_register(X86_RAX), (int32_t)jit->target->lanes - 1);
    x86_shift(out, X86_GENERAL_SHIFT_RIGHT, X86_RAX, lane_bits(jit));
    x86_general_immediate(out, X86_STORE, x86_register(X86_TURNS), -1);
    x86_vector(out, X86_BZHI | X86_XMM, X86_TURNS, X86_RAX, x86_register(X86_TURNS));
}

void x86_prepare_stage(Jit *jit) {
    const JitStage *stage = jit->stage;
    for (uint32_t i = 0; i < stage->pointer_count; i++)
        load_pointer(jit, POINTER_REGISTERS[i], stage->pointers[i]);
    if (ir_tests_lanes(&jit->code[stage->end - 1]))
        x86_general(&jit->out, X86_XOR, X86_ANY, x86_register(X86_ANY));
    if (jit_picks_turns(jit))
        load_turns(jit);
    else
        x86_general(&jit->out, X86_XOR, X86_LANE, x86_register(X86_LANE));
}

void x86_begin_turn(Jit *jit) {
    jit->turn_start = (uint32_t)jit->out.size;
    jit->loaded_table = 0;
    if (jit_picks_turns(jit)) {
        x86_general(&jit->out, X86_TZCNT, X86_LANE, x86_register(X86_TURNS));
        x86_shift(&jit->out, X86_GENERAL_SHIFT_LEFT, X86_LANE, lane_bits(jit));
    }
}

void x86_note_lanes(Jit *jit) {
    JitCode *out = &jit->out;
    if (jit_stage_narrows(jit)) {
        x86_vector(out, X86_LOWEST_BIT | X86_XMM, X86_ISOLATE_BIT, X86_R8, x86_register(X86_TURNS));
        x86_general(out, X86_TEST, X86_RAX, x86_register(X86_RAX));
        x86_general(out, X86_CMOVNZ, X86_RAX, x86_register(X86_R8));
    }
    x86_general(out, X86_OR, X86_ANY, x86_register(X86_RAX));
}

void x86_end_turn(Jit *jit) {
    if (jit_picks_turns(jit)) {
        x86_vector(&jit->out, X86_LOWEST_BIT | X86_XMM, X86_CLEAR_BIT, X86_TURNS, x86_register(X86_TURNS));
        x86_jump_back(&jit->out, X86_IF_NOT_ZERO, jit->turn_start);
        return;
    }
    x86_general_immediate(&jit->out, X86_ADD, x86_register(X86_LANE), (int32_t)jit->target->lanes);
    x86_general(&jit->out, X86_CMP, X86_LANE, x86_memory(X86_WAVE, offsetof(IrWave, lanes)));
    x86_jump_back(&jit->out, X86_IF_BELOW, jit->turn_start);
}

// Control flow

void x86_call_routine(Jit *jit, IrValue routine, IrValue constants) {
    JitCode *out = &jit->out;
    load_pointer(jit, X86_RDI, routine);
    load_pointer(jit, X86_CONSTANTS, constants);
    x86_general_immediate(out, X86_ADD | X86_64_BITS, x86_register(X86_SCRATCH), (int32_t)jit->slots.size);
    x86_call(out, x86_memory(X86_RDI, offsetof(IrRoutine, run)));
    for (size_t i = 0; i < COUNT_OF(ARGUMENTS); i++) {
        int32_t offset = (int32_t)(8 * (COUNT_OF(ARGUMENTS) - 1 - i));
        x86_general(out, X86_LOAD | X86_64_BITS, ARGUMENTS[i], x86_memory(X86_RSP, offset));
    }
}

void x86_spend_budget(Jit *jit, uint32_t cost, uint32_t tag) {
    JitCode *out = &jit->out;
    X86Operand budget = x86_memory(X86_WAVE, offsetof(IrWave, loop_budget));
    uint32_t enough = 0;
    x86_general(out, X86_LOAD, X86_RAX, budget);
    x86_general_immediate(out, X86_SUB, x86_register(X86_RAX), (int32_t)cost);
    x86_jump_forward(out, X86_IF_NOT_BELOW, &enough);
    x86_general_immediate(out, X86_STORE, x86_memory(X86_WAVE, offsetof(IrWave, exhausted_loop)),
                          (int32_t)tag);
    x86_jump_forward(out, X86_ALWAYS, &jit->jumps_to_exit);
    x86_land(out, enough);
    x86_general(out, X86_STORE, X86_RAX, budget);
}

void x86_jump_if_none(Jit *jit, uint32_t *list) {
    x86_general(&jit->out, X86_TEST, X86_ANY, x86_register(X86_ANY));
    x86_jump_forward(&jit->out, X86_IF_ZERO, list);
}

// A loop's set seldom changes. Jumping over the store lets the next trip start on a guess, where otherwise
// its addresses would wait for this trip's last result.
void x86_narrow(Jit *jit, IrValue block) {
    JitCode *out = &jit->out;
    bool is_tested = ir_tests_lanes(&jit->code[jit->position]);
    uint32_t unchanged = 0;
    if (!is_tested)
        load_turns(jit);
    if (jit->position != block) {
        x86_general(out, X86_CMP, X86_ANY, vectors_of(jit, block));
        x86_jump_forward(out, X86_IF_ZERO, &unchanged);
    }
    x86_general(out, X86_STORE, is_tested ? X86_ANY : X86_TURNS, vectors_of(jit, block));
    x86_land(out, unchanged);
}

void x86_loop_back(Jit *jit, uint32_t position) {
    x86_jump_back(&jit->out, X86_ALWAYS, position);
}
