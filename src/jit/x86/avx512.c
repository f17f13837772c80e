// The AVX-512 back end (F, BW, DQ and VL): sixteen lanes to a vector, and masks in registers of their own.
//
// A mask in a slot is a bit for each lane, at the start of the place where the turn's vector would be.
#include "jit/x86/lowering.h"
#include "jit/x86/targets.h"

enum {
    LANES = 16
};

static void load(Jit *jit, JitRegister to, IrValue value) {
    const IrInstruction *source = &jit->code[value];
    if (to < X86_K0) {
        x86_load(jit, to, value);
    } else if (source->op == IR_LITERAL) {
        x86_vector(&jit->out, source->n ? X86_KXNOR : X86_KXOR, to, X86_K0, x86_register(X86_K0));
    } else {
        assert(!jit_is_in_register(jit, value)); // No instruction overwrites a mask, so none is copied.
        X86Operand bits = source->op == IR_LOAD_WORD
                              ? x86_pointed_at(jit, source->operands[0], (int32_t)source->n)
                              : x86_lanes(jit, jit->values[value].home);
        x86_vector(&jit->out, X86_KLOAD | X86_XMM, to, 0, bits);
    }
}

static void store(Jit *jit, JitLanes to, JitRegister from) {
    if (from < X86_K0)
        x86_store(jit, to, from);
    else
        x86_vector(&jit->out, X86_KSTORE | X86_XMM, from, 0, x86_lanes(jit, to));
}

// The operands go in reversed, for X86_KANDN.
static void mask_logic(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    X86Operand a = x86_register(jit_use(jit, instruction->operands[0]));
    if (instruction->op == IR_MASK_XOR && jit_is_true(jit, instruction->operands[1])) {
        x86_vector(&jit->out, X86_KNOT | X86_XMM, jit_result(jit), 0, a);
    } else {
        JitRegister b = jit_use(jit, instruction->operands[1]);
        x86_vector(&jit->out, row->opcode, jit_result(jit), b, a);
    }
}

static void blend(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    const IrValue *operands = instruction->operands;
    X86Opcode opcode = x86_masked(row->opcode, jit_use(jit, operands[0]));
    bool is_zeroing = jit_is_zero(jit, operands[2]);
    JitRegister other = is_zeroing ? JIT_NO_REGISTER : jit_use(jit, operands[2]);
    X86Operand chosen = x86_operand(jit, opcode, operands[1]);
    JitRegister result = jit_result(jit);
    if (!is_zeroing)
        x86_wide(jit, opcode, result, other, chosen);
    else if (chosen.kind == X86_REGISTER)
        x86_wide(jit, opcode | X86_ZEROING, result, chosen.base, chosen);
    else
        x86_wide(jit, opcode | X86_ZEROING, result, result, chosen);
}

static void from_half(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    JitRegister source = jit_use(jit, instruction->operands[0]);
    JitRegister result = jit_result(jit);
    x86_wide(jit, X86_VPMOVDW, source, 0, x86_register(result));
    x86_wide(jit, row->opcode, result, 0, x86_register(result));
}

static void test_lanes(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    x86_vector(&jit->out, row->opcode | X86_XMM, X86_RAX, 0,
               x86_register(jit_use(jit, instruction->operands[0])));
    x86_note_lanes(jit);
}

static void store_quads(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    if (jit_is_true(jit, instruction->operands[2])) {
        x86_lower_memory(jit, instruction);
        return;
    }
    JitRegister value = jit_use(jit, instruction->operands[1]);
    JitRegister mask = jit_use(jit, instruction->operands[2]);
    JitRegister spare = jit_temporary(jit);
    JitRegister shifted = jit_temporary_mask(jit);
    for (uint32_t quad = 0; quad < LANES / 4; quad++) {
        X86Operand address = x86_quad_address(jit, instruction->operands[0], quad);
        JitRegister words = x86_quad_of(jit, value, quad, spare);
        if (quad)
            x86_vector_immediate(&jit->out, X86_KSHIFTR | X86_XMM, shifted, 0, x86_register(mask), 4 * quad);
        x86_vector(&jit->out, x86_masked(row->opcode | X86_XMM, quad ? shifted : mask), words, 0, address);
    }
}

static void store_word(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    if (jit->code[instruction->operands[1]].type != IR_MASK) {
        x86_lower_memory(jit, instruction);
        return;
    }
    JitRegister words = jit_temporary(jit);
    x86_wide(jit, X86_VPMOVM2D, words, 0, x86_register(jit_use(jit, instruction->operands[1])));
    x86_vector(&jit->out, row->opcode | X86_XMM, words, 0,
               x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n));
}

static const X86Lowering LOWERINGS[IR_OP_COUNT] = {
    [IR_FROM_HALF] = {from_half, X86_VCVTPH2PS, 0},   [IR_SELECT] = {blend, X86_VPBLENDMD, 0},
    [IR_MASK_AND] = {mask_logic, X86_KAND, 0},        [IR_MASK_AND_NOT] = {mask_logic, X86_KANDN, 0},
    [IR_MASK_OR] = {mask_logic, X86_KOR, 0},          [IR_MASK_XOR] = {mask_logic, X86_KXOR, 0},
    [IR_STORE_QUADS] = {store_quads, X86_VSTORE, 0},  [IR_STORE_WORD] = {store_word, X86_VSTORE_WORD, 0},
    [IR_BEGIN_IF] = {test_lanes, X86_KTO_GENERAL, 0}, [IR_BREAK_IF_NONE] = {test_lanes, X86_KTO_GENERAL, 0},
};

static void lower(Jit *jit, const IrInstruction *instruction) {
    x86_lower(jit, instruction, LOWERINGS);
}

const JitTarget AVX512_TARGET = {
    .lanes = LANES,
    .word_registers = 0xffffffff,
    .mask_registers = (JitRegisterSet)0xfe << X86_K0, // K0 cannot mask an instruction.
    .working_registers = X86_WORKING_REGISTERS,
    .longest_chain = 64,
    .has_broadcasts = true,
    .enter = x86_enter,
    .leave = x86_leave,
    .prepare_stage = x86_prepare_stage,
    .begin_turn = x86_begin_turn,
    .end_turn = x86_end_turn,
    .call = x86_call_routine,
    .spend_budget = x86_spend_budget,
    .jump_if_none = x86_jump_if_none,
    .narrow = x86_narrow,
    .jump_back = x86_loop_back,
    .land = x86_land,
    .load = load,
    .store = store,
    .lower = lower,
};
