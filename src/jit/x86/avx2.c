// The AVX2 back end: eight lanes to a vector, and masks as vectors of whole words.
#include "jit/x86/lowering.h"
#include "jit/x86/targets.h"

enum {
    LANES = 8
};

static void mask_logic(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    if (instruction->traits & IR_COMMUTES)
        x86_emit_commuting(jit, row->opcode, instruction->operands[0], instruction->operands[1]);
    else
        x86_emit_binary(jit, row->opcode, instruction->operands[1], instruction->operands[0]);
}

static void blend(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    const IrValue *operands = instruction->operands;
    if (jit_is_zero(jit, operands[2])) {
        x86_emit_commuting(jit, X86_VPAND, operands[0], operands[1]);
    } else if (jit_is_zero(jit, operands[1])) {
        x86_emit_binary(jit, X86_VPANDN, operands[0], operands[2]);
    } else {
        JitRegister mask = jit_use(jit, operands[0]);
        JitRegister other = jit_use(jit, operands[2]);
        X86Operand chosen = x86_operand(jit, row->opcode, operands[1]);
        x86_wide_immediate(jit, row->opcode, jit_result(jit), other, chosen, mask << 4);
    }
}

// Whether the way that a value was made shows that its upper 16 bits are 0.
static bool fits_half(const Jit *jit, IrValue value) {
    const IrInstruction *instruction = &jit->code[value];
    const IrInstruction *b = &jit->code[instruction->operands[1]];
    return b->op == IR_LITERAL &&
           ((instruction->op == IR_SHR && b->n >= 16) || (instruction->op == IR_AND && b->n <= UINT16_MAX));
}

static void from_half(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    JitRegister upper = jit_temporary(jit);
    JitRegister source = jit_use(jit, instruction->operands[0]);
    JitRegister result = jit_result(jit);
    if (!fits_half(jit, instruction->operands[0])) {
        x86_wide(jit, X86_VPAND, result, source, x86_repeated(jit, 0xffff));
        source = result;
    }
    x86_wide_immediate(jit, X86_VEXTRACTF128, source, 0, x86_register(upper), 1);
    x86_vector(&jit->out, X86_VPACKUSDW | X86_XMM, result, source, x86_register(upper));
    x86_wide(jit, row->opcode, result, 0, x86_register(result));
}

static void test_lanes(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    x86_wide(jit, row->opcode, X86_RAX, 0, x86_register(jit_use(jit, instruction->operands[0])));
    x86_note_lanes(jit);
}

// The hardware's masked stores are slow on many processors. One quad goes after the other, since the second
// may have to keep what the first has written.
static void store_quads(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    if (jit_is_true(jit, instruction->operands[2])) {
        x86_lower_memory(jit, instruction);
        return;
    }
    JitCode *out = &jit->out;
    JitRegister value = jit_use(jit, instruction->operands[1]);
    JitRegister mask = jit_use(jit, instruction->operands[2]);
    JitRegister merged = jit_temporary(jit);
    JitRegister spares[2] = {jit_temporary(jit), jit_temporary(jit)};
    for (uint32_t quad = 0; quad < LANES / 4; quad++) {
        X86Operand address = x86_quad_address(jit, instruction->operands[0], quad);
        JitRegister quad_value = x86_quad_of(jit, value, quad, spares[0]);
        JitRegister quad_mask = x86_quad_of(jit, mask, quad, spares[1]);
        x86_vector(out, X86_VLOAD | X86_XMM, merged, 0, address);
        x86_vector_immediate(out, row->opcode | X86_XMM, merged, merged, x86_register(quad_value),
                             quad_mask << 4);
        x86_vector(out, X86_VSTORE | X86_XMM, merged, 0, address);
    }
}

static const X86Lowering LOWERINGS[IR_OP_COUNT] = {
    [IR_FROM_HALF] = {from_half, X86_VCVTPH2PS, 0},
    [IR_SELECT] = {blend, X86_VBLENDVPS, 0},
    [IR_MASK_AND] = {mask_logic, X86_VPAND, 0},
    [IR_MASK_AND_NOT] = {mask_logic, X86_VPANDN, 0},
    [IR_MASK_OR] = {mask_logic, X86_VPOR, 0},
    [IR_MASK_XOR] = {mask_logic, X86_VPXOR, 0},
    [IR_STORE_QUADS] = {store_quads, X86_VBLENDVPS, 0},
    [IR_BEGIN_IF] = {test_lanes, X86_VMOVMSKPS, 0},
    [IR_BREAK_IF_NONE] = {test_lanes, X86_VMOVMSKPS, 0},
};

static void lower(Jit *jit, const IrInstruction *instruction) {
    x86_lower(jit, instruction, LOWERINGS);
}

const JitTarget AVX2_TARGET = {
    .lanes = LANES,
    .word_registers = 0xffff,
    .mask_registers = 0xffff,
    .working_registers = X86_WORKING_REGISTERS,
    .longest_chain = 48,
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
    .load = x86_load,
    .store = x86_store,
    .lower = lower,
};
