// Arithmetic on words, at either width. Most operations are one instruction, and a row of the table.
#include "jit/x86/lowering.h"

// Operands

static X86Operand word_of(Jit *jit, const IrInstruction *leaf) {
    if (leaf->op == IR_LITERAL)
        return x86_constant(&jit->out, (Bytes){&leaf->n, sizeof leaf->n});
    return x86_pointed_at(jit, leaf->operands[0], (int32_t)leaf->n);
}

X86Operand x86_repeated(Jit *jit, uint32_t word) {
    uint32_t words[IR_WIDEST_VECTOR];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = word;
    return x86_vector_constant(jit, words);
}

X86Operand x86_operand(Jit *jit, X86Opcode opcode, IrValue value) {
    const IrInstruction *instruction = &jit->code[value];
    if (!jit_prefers_memory(jit, value))
        return x86_register(jit_use(jit, value));
    if (!(instruction->traits & IR_LEAF))
        return x86_lanes(jit, jit->values[value].home);
    if (jit->target->has_broadcasts && x86_access(opcode) == X86_ACCESS_WORDS)
        return x86_broadcast(word_of(jit, instruction));
    return instruction->op == IR_LITERAL ? x86_repeated(jit, instruction->n)
                                         : x86_register(jit_use(jit, value));
}

void x86_load(Jit *jit, JitRegister to, IrValue value) {
    if (jit_is_in_register(jit, value))
        x86_wide(jit, X86_VLOAD, to, 0, x86_register(jit->values[value].reg));
    else if (jit_is_zero(jit, value))
        x86_vector(&jit->out, X86_VPXOR | X86_XMM, to, to, x86_register(to));
    else if (jit->code[value].traits & IR_LEAF)
        x86_wide(jit, X86_VBROADCASTSS, to, 0, word_of(jit, &jit->code[value]));
    else
        x86_wide(jit, X86_VLOAD, to, 0, x86_lanes(jit, jit->values[value].home));
}

void x86_store(Jit *jit, JitLanes to, JitRegister from) {
    x86_wide(jit, X86_VSTORE, from, 0, x86_lanes(jit, to));
}

// Shapes of instruction

void x86_emit_binary(Jit *jit, X86Opcode opcode, IrValue first, IrValue second) {
    JitRegister left = jit_use(jit, first);
    X86Operand right = x86_operand(jit, opcode, second);
    x86_wide(jit, opcode, jit_result(jit), left, right);
}

// Only the second operand can come from memory.
static bool is_better_exchanged(const Jit *jit, IrValue first, IrValue second) {
    return jit_prefers_memory(jit, first) && !jit_prefers_memory(jit, second);
}

void x86_emit_commuting(Jit *jit, X86Opcode opcode, IrValue a, IrValue b) {
    bool exchange = is_better_exchanged(jit, a, b);
    x86_emit_binary(jit, opcode, exchange ? b : a, exchange ? a : b);
}

static void binary(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    if ((instruction->traits & (IR_COMMUTES | IR_ROUNDS)) == IR_COMMUTES)
        x86_emit_commuting(jit, row->opcode, instruction->operands[0], instruction->operands[1]);
    else
        x86_emit_binary(jit, row->opcode, instruction->operands[0], instruction->operands[1]);
}

static void reversed(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    x86_emit_binary(jit, row->opcode, instruction->operands[1], instruction->operands[0]);
}

static void unary(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    X86Operand source = x86_operand(jit, row->opcode, instruction->operands[0]);
    x86_wide(jit, row->opcode, jit_result(jit), 0, source);
}

// The immediate is the row's or the instruction's; the other is 0.
static void unary_immediate(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    X86Operand source = x86_operand(jit, row->opcode, instruction->operands[0]);
    x86_wide_immediate(jit, row->opcode, jit_result(jit), 0, source, row->immediate | instruction->n);
}

enum {
    EQUAL = 0,
    LESS = 1,
    LESS_OR_EQUAL = 2,
    NOT_EQUAL = 4,
    MIRRORED = 15, // Less this, for the same test with the operands exchanged.
};

static void compare(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    const IrValue *operands = instruction->operands;
    bool exchange = is_better_exchanged(jit, operands[0], operands[1]);
    bool mirror = exchange && !(instruction->traits & IR_COMMUTES);
    JitRegister left = jit_use(jit, operands[exchange]);
    X86Operand right = x86_operand(jit, row->opcode, operands[!exchange]);
    uint8_t predicate = mirror ? MIRRORED - row->immediate : row->immediate;
    x86_wide_immediate(jit, X86_VCMPPS, jit_result(jit), left, right, predicate);
}

// The operand that a fused instruction overwrites. Best is one that is finished with, then one that has to be
// loaded anyway.
static int choose_overwritten(const Jit *jit, const IrValue operands[3]) {
    for (int i = 2; i >= 0; i--)
        if (jit_is_last_use(jit, operands[i]))
            return i;
    if (jit_is_in_register(jit, operands[2]) && !jit_is_in_register(jit, operands[0]))
        return 0;
    return 2;
}

// Of the three forms, the one is used that keeps a, b and c in their order, which decides between NaNs.
static void fused(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    static const struct {
        uint8_t in_register, anywhere, opcode_offset;
    } forms[3] = {
        {2, 1, 0},
        {0, 2, X86_VFMADD213PS - X86_VFMADD132PS},
        {0, 1, X86_VFMADD231PS - X86_VFMADD132PS},
    };
    const IrValue *operands = instruction->operands;
    int overwritten = choose_overwritten(jit, operands);
    JitRegister second = jit_use(jit, operands[forms[overwritten].in_register]);
    X86Operand third = x86_operand(jit, row->opcode, operands[forms[overwritten].anywhere]);
    JitRegister result = jit_take(jit, operands[overwritten]);
    x86_wide(jit, row->opcode + forms[overwritten].opcode_offset, result, second, third);
    jit_bind(jit, jit->position, result);
}

static void shift(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    const IrInstruction *count = &jit->code[instruction->operands[1]];
    if (count->op != IR_LITERAL) {
        binary(jit, instruction, row);
        return;
    }
    X86Operand source = x86_register(jit_use(jit, instruction->operands[0]));
    x86_wide_immediate(jit, X86_VPSHIFTD, row->immediate, jit_result(jit), source, MIN(count->n, 32));
}

// Moving each half's byte up or down is a shift, which loads no pattern.
static void pick_bytes(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    const uint32_t halves_up = 0x02800080;
    const uint32_t halves_down = 0x80038001;
    JitRegister source = jit_use(jit, instruction->operands[0]);
    if (instruction->n == halves_up || instruction->n == halves_down) {
        uint8_t direction = instruction->n == halves_up ? X86_SHIFT_LEFT : X86_SHIFT_RIGHT;
        x86_wide_immediate(jit, X86_VPSHIFTW, direction, jit_result(jit), x86_register(source), 8);
        return;
    }
    uint32_t pattern[IR_WIDEST_VECTOR];
    for (uint32_t i = 0; i < COUNT_OF(pattern); i++)
        pattern[i] = (instruction->n & 0x83838383) + i % 4 * 0x04040404;
    x86_wide(jit, row->opcode, jit_result(jit), source, x86_vector_constant(jit, pattern));
}

enum {
    TO_NEAREST,
    DOWN,
    UP,
    TOWARDS_ZERO,
};

static void to_half(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    JitRegister source = jit_use(jit, instruction->operands[0]);
    JitRegister result = jit_result(jit);
    x86_wide_immediate(jit, row->opcode, source, 0, x86_register(result), TO_NEAREST);
    x86_wide(jit, X86_VPMOVZXWD, result, 0, x86_register(result));
}

// The instruction multiplies the even lanes only, into two words each.
static void multiply_high(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    enum {
        ODD_TO_EVEN = 0xf5,
        HIGH_WORDS = 0xdd,
        IN_ORDER = 0xd8,
    };
    JitRegister a = jit_use(jit, instruction->operands[0]);
    JitRegister b = jit_use(jit, instruction->operands[1]);
    JitRegister even = jit_temporary(jit);
    JitRegister odd = jit_temporary(jit);
    bool b_varies = jit->code[instruction->operands[1]].spread == IR_VARYING;
    x86_wide_immediate(jit, X86_VPSHUFD, odd, 0, x86_register(a), ODD_TO_EVEN);
    if (b_varies)
        x86_wide_immediate(jit, X86_VPSHUFD, even, 0, x86_register(b), ODD_TO_EVEN);
    x86_wide(jit, row->opcode, odd, odd, x86_register(b_varies ? even : b));
    x86_wide(jit, row->opcode, even, a, x86_register(b));
    x86_wide_immediate(jit, X86_VSHUFPS, even, even, x86_register(odd), HIGH_WORDS);
    x86_wide_immediate(jit, X86_VPSHUFD, even, 0, x86_register(even), IN_ORDER);
    jit_bind(jit, jit->position, even);
}

// A quotient of doubles truncates to the exact one, and converting what is out of range gives INT32_MIN.
static void divide(Jit *jit, const IrInstruction *instruction, const X86Lowering *row) {
    bool is_512 = x86_width(jit) == X86_ZMM;
    X86Opcode extract = is_512 ? X86_VEXTRACTF256 : X86_VEXTRACTF128;
    X86Opcode insert = is_512 ? X86_VINSERTF256 : X86_VINSERTF128;
    JitRegister sources[2] = {jit_use(jit, instruction->operands[0]), jit_use(jit, instruction->operands[1])};
    JitRegister halves[2] = {jit_temporary(jit), jit_temporary(jit)};
    JitRegister divisor = jit_temporary(jit);
    for (int half = 0; half < 2; half++) {
        JitRegister doubles[2] = {halves[half], divisor};
        for (int i = 0; i < 2; i++) {
            if (half)
                x86_wide_immediate(jit, extract, sources[i], 0, x86_register(doubles[i]), 1);
            x86_wide(jit, X86_VCVTDQ2PD, doubles[i], 0, x86_register(half ? doubles[i] : sources[i]));
        }
        x86_wide(jit, row->opcode, halves[half], halves[half], x86_register(divisor));
        x86_wide(jit, X86_VCVTTPD2DQ, halves[half], 0, x86_register(halves[half]));
    }
    x86_wide_immediate(jit, insert, halves[0], halves[0], x86_register(halves[1]), 1);
    jit_bind(jit, jit->position, halves[0]);
}

const X86Lowering X86_ARITHMETIC[IR_ARITHMETIC_COUNT] = {
    [IR_FADD] = {binary, X86_VADDPS, 0},
    [IR_FSUB] = {binary, X86_VSUBPS, 0},
    [IR_FMUL] = {binary, X86_VMULPS, 0},
    [IR_FDIV] = {binary, X86_VDIVPS, 0},
    [IR_FMA] = {fused, X86_VFMADD132PS, 0},
    [IR_FMS] = {fused, X86_VFMSUB132PS, 0},
    [IR_FNMA] = {fused, X86_VFNMADD132PS, 0},
    [IR_FMIN] = {binary, X86_VMINPS, 0},
    [IR_FMAX] = {binary, X86_VMAXPS, 0},
    [IR_FSQRT] = {unary, X86_VSQRTPS, 0},
    [IR_FFLOOR] = {unary_immediate, X86_VROUNDPS, DOWN},
    [IR_FCEIL] = {unary_immediate, X86_VROUNDPS, UP},
    [IR_FTRUNC] = {unary_immediate, X86_VROUNDPS, TOWARDS_ZERO},
    [IR_FROUND] = {unary_immediate, X86_VROUNDPS, TO_NEAREST},
    [IR_FEQ] = {compare, X86_VCMPPS, EQUAL},
    [IR_FNE] = {compare, X86_VCMPPS, NOT_EQUAL},
    [IR_FLT] = {compare, X86_VCMPPS, LESS},
    [IR_FLE] = {compare, X86_VCMPPS, LESS_OR_EQUAL},
    [IR_INT_TO_FLOAT] = {unary, X86_VCVTDQ2PS, 0},
    [IR_TRUNC_TO_INT] = {unary, X86_VCVTTPS2DQ, 0},
    [IR_ROUND_TO_INT] = {unary, X86_VCVTPS2DQ, 0},
    [IR_TO_HALF] = {to_half, X86_VCVTPS2PH, 0},
    [IR_IADD] = {binary, X86_VPADDD, 0},
    [IR_ISUB] = {binary, X86_VPSUBD, 0},
    [IR_IMUL] = {binary, X86_VPMULLD, 0},
    [IR_UMULHI] = {multiply_high, X86_VPMULUDQ, 0},
    [IR_IDIV] = {divide, X86_VDIVPD, 0},
    [IR_IMIN] = {binary, X86_VPMINSD, 0},
    [IR_IMAX] = {binary, X86_VPMAXSD, 0},
    [IR_UMIN] = {binary, X86_VPMINUD, 0},
    [IR_UMAX] = {binary, X86_VPMAXUD, 0},
    [IR_IEQ] = {binary, X86_VPCMPEQD, 0},
    [IR_ILT] = {reversed, X86_VPCMPGTD, 0},
    [IR_AND] = {binary, X86_VPAND, 0},
    [IR_AND_NOT] = {reversed, X86_VPANDN, 0},
    [IR_OR] = {binary, X86_VPOR, 0},
    [IR_XOR] = {binary, X86_VPXOR, 0},
    [IR_SHL] = {shift, X86_VPSLLVD, X86_SHIFT_LEFT},
    [IR_SHR] = {shift, X86_VPSRLVD, X86_SHIFT_RIGHT},
    [IR_SAR] = {shift, X86_VPSRAVD, X86_SHIFT_RIGHT_SIGNED},
    [IR_ADD16] = {binary, X86_VPADDW, 0},
    [IR_SUB16] = {binary, X86_VPSUBW, 0},
    [IR_MUL16] = {binary, X86_VPMULLW, 0},
    [IR_MULHI16] = {binary, X86_VPMULHUW, 0},
    [IR_BYTES] = {pick_bytes, X86_VPSHUFB, 0},
    [IR_QUAD_SHUFFLE] = {unary_immediate, X86_VPSHUFD, 0},
};
