// Arithmetic on NEON. Most operations are one instruction, and a row of the table.
#include "jit/arm64/floats.h"
#include "jit/arm64/lowering.h"

#include <math.h>

// Shapes of instruction

// Returns the result's register.
static JitRegister emit_binary(Jit *jit, Arm64Opcode opcode, IrValue first, IrValue second) {
    JitRegister left = jit_use(jit, first);
    JitRegister right = jit_use(jit, second);
    JitRegister result = jit_result(jit);
    arm64_three(&jit->out, opcode, result, left, right);
    return result;
}

// A row's second opcode, if it has one, is applied to the result.
static void finish(Jit *jit, const Arm64Lowering *row, JitRegister result) {
    if (row->second_opcode)
        arm64_two(&jit->out, row->second_opcode, result, result);
}

static void binary(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    finish(jit, row, emit_binary(jit, row->opcode, instruction->operands[0], instruction->operands[1]));
}

static void reversed(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    emit_binary(jit, row->opcode, instruction->operands[1], instruction->operands[0]);
}

static void unary(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitRegister source = jit_use(jit, instruction->operands[0]);
    JitRegister result = jit_result(jit);
    arm64_two(&jit->out, row->opcode, result, source);
    finish(jit, row, result);
}

// Floats

// Whether nothing needs the operand any more, other than as this factor.
static bool is_spent(const Jit *jit, int factor) {
    const IrValue *operands = jit->code[jit->position].operands;
    return jit->slots.values[operands[factor]].end == jit->position &&
           operands[factor] != operands[!factor] && operands[factor] != operands[2];
}

// Varyings are interpolated by multiplying with one lane of a quad, which NEON can do without a shuffle.
static void multiply(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    const IrValue *operands = instruction->operands;
    JitRegister factors[2] = {jit_use(jit, operands[0]), jit_use(jit, operands[1])};
    JitRegister result = operands[2] ? jit_take(jit, operands[2]) : jit_result(jit);
    jit_bind(jit, jit->position, result);
    for (int i = 0; i < 2; i++)
        if (is_spent(jit, i) &&
            arm64_multiply_by_lane(&jit->out, row->opcode, result, factors[!i], factors[i]))
            return;
    arm64_three(&jit->out, row->opcode, result, factors[0], factors[1]);
}

static void multiply_less(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitRegister left = jit_use(jit, instruction->operands[0]);
    JitRegister right = jit_use(jit, instruction->operands[1]);
    JitRegister less = jit_use(jit, instruction->operands[2]);
    JitRegister result = jit_temporary(jit);
    arm64_two(&jit->out, ARM64_FNEG, result, less);
    arm64_three(&jit->out, row->opcode, result, left, right);
    jit_bind(jit, jit->position, result);
}

// Whether it is a literal that is a normal number, or this zero.
static bool is_plain_limit(const IrInstruction *limit, uint32_t zero) {
    return limit->op == IR_LITERAL && (isnormal(float_from_bits(limit->n)) || limit->n == zero);
}

// The IR gives b if either is NaN or both are zeros. The row's first opcode gives NaN if either is, and its
// second gives the other operand for a quiet NaN. To both, -0 is less than 0.
static void extreme(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitCode *out = &jit->out;
    const IrValue *operands = instruction->operands;
    bool is_minimum = instruction->op == IR_FMIN;
    uint32_t winning_zero = float_to_bits(is_minimum ? -0.0F : 0.0F);
    uint32_t losing_zero = float_to_bits(is_minimum ? 0.0F : -0.0F);
    bool is_a_rounded = arm64_is_rounded(jit->code, operands[0]);
    JitRegister a = jit_use(jit, operands[0]);
    JitRegister b = jit_use(jit, operands[1]);
    if (is_plain_limit(&jit->code[operands[0]], losing_zero)) {
        arm64_three(out, row->opcode, jit_result(jit), a, b);
    } else if (is_plain_limit(&jit->code[operands[1]], winning_zero)) {
        if (!is_a_rounded)
            arm64_three(out, row->opcode, ARM64_SPARE, a, a);
        arm64_three(out, row->second_opcode, jit_result(jit), is_a_rounded ? a : ARM64_SPARE, b);
    } else {
        JitRegister result = jit_temporary(jit);
        arm64_three(out, ARM64_FCMGT, result, is_minimum ? b : a, is_minimum ? a : b);
        arm64_three(out, ARM64_BSL, result, a, b);
        if (!is_a_rounded || !arm64_is_rounded(jit->code, operands[1]))
            arm64_three(out, row->opcode, result, result, result); // Flushes a denormal.
        jit_bind(jit, jit->position, result);
    }
}

// NEON would saturate, and make NaN 0, so what is out of range is first replaced by the least integer.
static void to_integer(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitCode *out = &jit->out;
    JitRegister source = jit_use(jit, instruction->operands[0]);
    if (!arm64_fits_integer(jit->code, instruction->operands[0])) {
        JitRegister safe = jit_temporary(jit);
        arm64_repeat_word(out, ARM64_SPARE, float_to_bits(-0x1p31F));
        arm64_three(out, ARM64_FACGT, safe, ARM64_SPARE, source);
        arm64_three(out, ARM64_BSL, safe, source, ARM64_SPARE);
        source = safe;
    }
    arm64_two(out, row->opcode, jit_result(jit), source);
}

// Integers

// A quotient of doubles truncates to the exact one, and the low word of 2^31 is INT32_MIN.
static void divide(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitCode *out = &jit->out;
    JitRegister sources[2] = {jit_use(jit, instruction->operands[0]), jit_use(jit, instruction->operands[1])};
    JitRegister halves[2] = {jit_temporary(jit), jit_temporary(jit)};
    for (int half = 0; half < 2; half++) {
        JitRegister doubles[2] = {halves[half], ARM64_SPARE};
        for (int i = 0; i < 2; i++) {
            arm64_two(out, half ? ARM64_SXTL2_2D : ARM64_SXTL_2D, doubles[i], sources[i]);
            arm64_two(out, ARM64_SCVTF_2D, doubles[i], doubles[i]);
        }
        arm64_three(out, row->opcode, halves[half], halves[half], ARM64_SPARE);
        arm64_two(out, ARM64_FCVTZS_2D, halves[half], halves[half]);
    }
    arm64_three(out, ARM64_UZP1, halves[0], halves[0], halves[1]);
    arm64_two(out, ARM64_CMEQ_0, halves[1], sources[1]);
    arm64_repeat_word(out, ARM64_SPARE, (uint32_t)INT32_MIN);
    arm64_three(out, ARM64_BIT, halves[0], ARM64_SPARE, halves[1]);
    jit_bind(jit, jit->position, halves[0]);
}

// A count in a register is read as one signed byte, and shifts right if it is negative.
static void shift(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitCode *out = &jit->out;
    const IrInstruction *literal = &jit->code[instruction->operands[1]];
    JitRegister source = jit_use(jit, instruction->operands[0]);
    if (literal->op == IR_LITERAL && literal->n > 0 && literal->n < 32) {
        arm64_shift(out, row->opcode, jit_result(jit), source, literal->n);
        return;
    }
    JitRegister count = jit_use(jit, instruction->operands[1]);
    arm64_repeat_word(out, ARM64_SPARE, 32);
    arm64_three(out, ARM64_UMIN, ARM64_SPARE, ARM64_SPARE, count);
    if (instruction->op != IR_SHL)
        arm64_two(out, ARM64_NEG, ARM64_SPARE, ARM64_SPARE);
    arm64_three(out, row->second_opcode, jit_result(jit), source, ARM64_SPARE);
}

static void multiply_high(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    JitRegister a = jit_use(jit, instruction->operands[0]);
    JitRegister b = jit_use(jit, instruction->operands[1]);
    JitRegister result = jit_result(jit);
    arm64_three(&jit->out, row->opcode, ARM64_SPARE, a, b);
    arm64_three(&jit->out, row->second_opcode, result, a, b);
    arm64_three(&jit->out, instruction->op == IR_UMULHI ? ARM64_UZP2 : ARM64_UZP2_8H, result, ARM64_SPARE,
                result);
}

// Shuffles. The common ones have an instruction of their own, and the rest load a table of bytes.

static void look_up_bytes(Jit *jit, JitRegister source, const uint32_t table[ARM64_LANES]) {
    arm64_set_words(&jit->out, ARM64_SPARE, table);
    arm64_three(&jit->out, ARM64_TBL, jit_result(jit), source, ARM64_SPARE);
}

static void pick_bytes(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    const uint32_t halves_up = 0x02800080;
    const uint32_t halves_down = 0x80038001;
    JitRegister source = jit_use(jit, instruction->operands[0]);
    if (instruction->n == halves_up || instruction->n == halves_down) {
        arm64_two(&jit->out, instruction->n == halves_up ? row->opcode : row->second_opcode, jit_result(jit),
                  source);
        return;
    }
    uint32_t table[ARM64_LANES];
    for (uint32_t i = 0; i < ARM64_LANES; i++)
        table[i] = (instruction->n & 0x83838383) + i * 0x04040404;
    look_up_bytes(jit, source, table);
}

#define LANES(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)

static void shuffle_quad(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    (void)row;
    static const struct {
        uint8_t order;
        Arm64Opcode opcode;
    } pairings[] = {
        {LANES(0, 0, 2, 2), ARM64_TRN1},    {LANES(1, 1, 3, 3), ARM64_TRN2},
        {LANES(0, 1, 0, 1), ARM64_ZIP1_2D}, {LANES(2, 3, 2, 3), ARM64_ZIP2_2D},
        {LANES(2, 3, 0, 1), ARM64_EXT_8},
    };
    uint32_t order = instruction->n;
    IrValue quad = instruction->operands[0];
    for (size_t i = 0; i < COUNT_OF(pairings); i++) {
        if (order == pairings[i].order) {
            emit_binary(jit, pairings[i].opcode, quad, quad);
            return;
        }
    }
    JitRegister source = jit_use(jit, quad);
    if (order == (order & 3) * LANES(1, 1, 1, 1)) {
        arm64_repeat_lane(&jit->out, jit_result(jit), source, order & 3);
    } else if (order == LANES(1, 0, 3, 2)) {
        arm64_two(&jit->out, ARM64_REV64, jit_result(jit), source);
    } else {
        uint32_t table[ARM64_LANES];
        for (uint32_t i = 0; i < ARM64_LANES; i++)
            table[i] = 0x03020100 + (order >> 2 * i & 3) * 0x04040404;
        look_up_bytes(jit, source, table);
    }
}

// Choosing

// For an instruction whose result replaces a third operand.
static void emit_overwriting(Jit *jit, Arm64Opcode opcode, IrValue overwritten, IrValue first,
                             IrValue second) {
    JitRegister left = jit_use(jit, first);
    JitRegister right = jit_use(jit, second);
    JitRegister result = jit_take(jit, overwritten);
    arm64_three(&jit->out, opcode, result, left, right);
    jit_bind(jit, jit->position, result);
}

// Each of the three instructions overwrites another operand, so one that is finished with needs no copy.
static void choose(Jit *jit, const IrInstruction *instruction, const Arm64Lowering *row) {
    IrValue mask = instruction->operands[0];
    IrValue chosen = instruction->operands[1];
    IrValue other = instruction->operands[2];
    if (jit_is_zero(jit, other))
        emit_binary(jit, ARM64_AND, chosen, mask);
    else if (jit_is_zero(jit, chosen))
        emit_binary(jit, ARM64_BIC, other, mask);
    else if (jit_is_last_use(jit, mask))
        emit_overwriting(jit, row->opcode, mask, chosen, other);
    else if (jit_is_last_use(jit, chosen))
        emit_overwriting(jit, ARM64_BIF, chosen, other, mask);
    else
        emit_overwriting(jit, ARM64_BIT, other, chosen, mask);
}

const Arm64Lowering ARM64_ARITHMETIC[IR_ARITHMETIC_COUNT] = {
    [IR_FADD] = {binary, ARM64_FADD},
    [IR_FSUB] = {binary, ARM64_FSUB},
    [IR_FMUL] = {multiply, ARM64_FMUL},
    [IR_FDIV] = {binary, ARM64_FDIV},
    [IR_FMA] = {multiply, ARM64_FMLA},
    [IR_FMS] = {multiply_less, ARM64_FMLA},
    [IR_FNMA] = {multiply, ARM64_FMLS},
    [IR_FMIN] = {extreme, ARM64_FMIN, ARM64_FMINNM},
    [IR_FMAX] = {extreme, ARM64_FMAX, ARM64_FMAXNM},
    [IR_FSQRT] = {unary, ARM64_FSQRT},
    [IR_FFLOOR] = {unary, ARM64_FRINTM},
    [IR_FCEIL] = {unary, ARM64_FRINTP},
    [IR_FTRUNC] = {unary, ARM64_FRINTZ},
    [IR_FROUND] = {unary, ARM64_FRINTN},
    [IR_FEQ] = {binary, ARM64_FCMEQ},
    [IR_FNE] = {binary, ARM64_FCMEQ, ARM64_NOT},
    [IR_FLT] = {reversed, ARM64_FCMGT},
    [IR_FLE] = {reversed, ARM64_FCMGE},
    [IR_INT_TO_FLOAT] = {unary, ARM64_SCVTF},
    [IR_TRUNC_TO_INT] = {to_integer, ARM64_FCVTZS},
    [IR_ROUND_TO_INT] = {to_integer, ARM64_FCVTNS},
    [IR_FROM_HALF] = {unary, ARM64_XTN, ARM64_FCVTL},
    [IR_TO_HALF] = {unary, ARM64_FCVTN, ARM64_UXTL},
    [IR_IADD] = {binary, ARM64_ADD},
    [IR_ISUB] = {binary, ARM64_SUB},
    [IR_IMUL] = {binary, ARM64_MUL},
    [IR_UMULHI] = {multiply_high, ARM64_UMULL_2D, ARM64_UMULL2_2D},
    [IR_IDIV] = {divide, ARM64_FDIV_2D},
    [IR_IMIN] = {binary, ARM64_SMIN},
    [IR_IMAX] = {binary, ARM64_SMAX},
    [IR_UMIN] = {binary, ARM64_UMIN},
    [IR_UMAX] = {binary, ARM64_UMAX},
    [IR_IEQ] = {binary, ARM64_CMEQ},
    [IR_ILT] = {reversed, ARM64_CMGT},
    [IR_AND] = {binary, ARM64_AND},
    [IR_AND_NOT] = {binary, ARM64_BIC},
    [IR_OR] = {binary, ARM64_ORR},
    [IR_XOR] = {binary, ARM64_EOR},
    [IR_SHL] = {shift, ARM64_SHL, ARM64_USHL},
    [IR_SHR] = {shift, ARM64_USHR, ARM64_USHL},
    [IR_SAR] = {shift, ARM64_SSHR, ARM64_SSHL},
    [IR_ADD16] = {binary, ARM64_ADD_8H},
    [IR_SUB16] = {binary, ARM64_SUB_8H},
    [IR_MUL16] = {binary, ARM64_MUL_8H},
    [IR_MULHI16] = {multiply_high, ARM64_UMULL, ARM64_UMULL2},
    [IR_BYTES] = {pick_bytes, ARM64_SHL_8H_8, ARM64_USHR_8H_8},
    [IR_QUAD_SHUFFLE] = {shuffle_quad},
    [IR_SELECT] = {choose, ARM64_BSL},
    [IR_MASK_AND] = {binary, ARM64_AND},
    [IR_MASK_AND_NOT] = {binary, ARM64_BIC},
    [IR_MASK_OR] = {binary, ARM64_ORR},
    [IR_MASK_XOR] = {binary, ARM64_EOR},
};
