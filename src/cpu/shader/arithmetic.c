// Chooses the IR operations for a shader's arithmetic.
//
// The builder folds only what IEEE 754 makes identical. GLSL promises nothing about NaN or the sign of zero,
// so here, as on a GPU, x * 0 is 0 and x + 0 is x, and a division may become a multiplication.
#include "cpu/shader/lowering.h"

#include <math.h>

static bool is_constant(const Lowering *l, IrValue value) {
    uint32_t bits;
    return ir_is_constant(l->b, value, &bits);
}

// Operations on constants alone are left to the builder, which gives them their IEEE 754 results.
static bool is_beside_unknown(const Lowering *l, IrValue value, float number, IrValue other) {
    return shader_is_known(l, value, float_to_bits(number)) && !is_constant(l, other);
}

IrValue shader_add(Lowering *l, IrValue x, IrValue y) {
    if (is_beside_unknown(l, x, 0, y))
        return y;
    return is_beside_unknown(l, y, 0, x) ? x : ir_fadd(l->b, x, y);
}

IrValue shader_subtract(Lowering *l, IrValue x, IrValue y) {
    return is_beside_unknown(l, y, 0, x) ? x : ir_fsub(l->b, x, y);
}

// The product, if that takes no operation; otherwise 0.
static IrValue trivial_product(const Lowering *l, IrValue x, IrValue y) {
    uint32_t x_bits;
    uint32_t y_bits;
    bool knows_x = ir_is_constant(l->b, x, &x_bits);
    bool knows_y = ir_is_constant(l->b, y, &y_bits);
    if (knows_x == knows_y)
        return 0;
    uint32_t known = knows_x ? x_bits : y_bits;
    if (known == float_to_bits(1))
        return knows_x ? y : x;
    return (known & ~IR_SIGN_BIT) == 0 ? l->zero : 0;
}

IrValue shader_multiply(Lowering *l, IrValue x, IrValue y) {
    IrValue product = trivial_product(l, x, y);
    return product ? product : ir_fmul(l->b, x, y);
}

// The product of two constants, if it needs no rounding; otherwise 0.
static IrValue exact_product(const Lowering *l, IrValue x, IrValue y) {
    uint32_t x_bits;
    uint32_t y_bits;
    if (!ir_is_constant(l->b, x, &x_bits) || !ir_is_constant(l->b, y, &y_bits))
        return 0;
    IrValue product = ir_fmul(l->b, x, y);
    return shader_is_known(l, ir_fms(l->b, x, y, product), 0) ? product : 0;
}

IrValue shader_fuse(Lowering *l, IrOp op, IrValue x, IrValue y, IrValue z) {
    if (op != IR_FNMA && shader_is_known(l, z, 0))
        return shader_multiply(l, x, y);
    IrValue product = trivial_product(l, x, y);
    if (!product)
        product = exact_product(l, x, y);
    if (!product)
        return ir_ternary(l->b, op, x, y, z);
    if (op == IR_FMA)
        return shader_add(l, product, z);
    return op == IR_FMS ? shader_subtract(l, product, z) : shader_subtract(l, z, product);
}

IrValue shader_dot(Lowering *l, Components x, uint32_t stride, Components y, uint32_t count) {
    IrValue sum = shader_multiply(l, x[0], y[0]);
    for (size_t i = 1; i < count; i++)
        sum = shader_fuse(l, IR_FMA, x[i * stride], y[i], sum);
    return sum;
}

// Multiplying by a rounded reciprocal r would make 41 / 41 less than 1, and floor and mod would show it. That
// cannot happen when r * y is within 2^-25 of 1, which is at most half the gap between two floats. Otherwise
// the reciprocal is taken as the sum of two floats, which have one sign so that an infinite x stays so.
// Only the last two operations depend on the lane; the rest fold, or are done once for a draw.
static IrValue divide_by_uniform(Lowering *l, IrValue x, IrValue y) {
    IrBuilder *b = l->b;
    IrValue one = ir_float(b, 1);
    IrValue high = ir_fdiv(b, one, y);
    IrValue shortfall = ir_fnma(b, high, y, one);
    uint32_t bits;
    if (ir_is_constant(b, shortfall, &bits) && fabsf(float_from_bits(bits)) <= 0x1p-25F)
        return shader_multiply(l, x, high);

    IrValue smaller = ir_isub(b, high, ir_word(b, 1));
    high = ir_select(b, ir_fle(b, shortfall, l->zero), smaller, high);
    IrValue low = ir_fdiv(b, ir_fnma(b, high, y, one), y);
    low = ir_select(b, ir_fne(b, low, low), high, low); // y is 0 or infinite.
    return ir_fma(b, x, high, ir_fmul(b, x, low));
}

IrValue shader_divide(Lowering *l, IrValue x, IrValue y) {
    if (ir_is_fixed(l->b, y) && !ir_is_fixed(l->b, x))
        return divide_by_uniform(l, x, y);
    return ir_fdiv(l->b, x, y);
}

// Pairs are left out: they are mostly positions in a grid, which need exact quotients, and gain little.
Components shader_divide_all(Lowering *l, Operand x, Operand y) {
    uint32_t count = MAX(x.count, y.count);
    IrValue *quotients = shader_new_components(l, count);
    bool shares = y.count == 1 && count >= 3 && !ir_is_fixed(l->b, y.values[0]);
    IrValue reciprocal = shares ? ir_reciprocal(l->b, y.values[0]) : 0;
    for (uint32_t i = 0; i < count; i++) {
        IrValue dividend = shader_component(x, i);
        quotients[i] = shares ? shader_multiply(l, dividend, reciprocal)
                              : shader_divide(l, dividend, shader_component(y, i));
    }
    return quotients;
}

IrValue shader_integer_operation(Lowering *l, GlslOperator op, GlslBase base, IrValue x, IrValue y) {
    static const IrOp whatever_the_sign[GLSL_OP_COUNT] = {
        [GLSL_OP_ADD] = IR_IADD,       [GLSL_OP_SUBTRACT] = IR_ISUB, [GLSL_OP_MULTIPLY] = IR_IMUL,
        [GLSL_OP_BIT_AND] = IR_AND,    [GLSL_OP_BIT_XOR] = IR_XOR,   [GLSL_OP_BIT_OR] = IR_OR,
        [GLSL_OP_SHIFT_LEFT] = IR_SHL,
    };
    bool is_signed = base == GLSL_INT;
    switch (op) {
    case GLSL_OP_DIVIDE:
        return is_signed ? ir_idiv(l->b, x, y) : ir_udiv(l->b, x, y);
    case GLSL_OP_REMAINDER:
        return is_signed ? ir_irem(l->b, x, y) : ir_urem(l->b, x, y);
    case GLSL_OP_SHIFT_RIGHT:
        return ir_binary(l->b, is_signed ? IR_SAR : IR_SHR, x, y);
    default:
        return ir_binary(l->b, whatever_the_sign[op], x, y);
    }
}

static IrValue are_equal(IrBuilder *b, GlslBase base, IrValue x, IrValue y) {
    if (base == GLSL_BOOL)
        return ir_mask_not(b, ir_binary(b, IR_MASK_XOR, x, y));
    return base == GLSL_FLOAT ? ir_feq(b, x, y) : ir_ieq(b, x, y);
}

static IrValue is_at_most(IrBuilder *b, GlslBase base, IrValue low, IrValue high) {
    if (base == GLSL_UINT)
        return ir_ule(b, low, high);
    return base == GLSL_FLOAT ? ir_fle(b, low, high) : ir_mask_not(b, ir_ilt(b, high, low));
}

static IrValue is_below(IrBuilder *b, GlslBase base, IrValue low, IrValue high) {
    if (base == GLSL_UINT)
        return ir_mask_not(b, ir_ule(b, high, low));
    return base == GLSL_FLOAT ? ir_flt(b, low, high) : ir_ilt(b, low, high);
}

IrValue shader_compare(Lowering *l, GlslOperator op, GlslBase base, IrValue x, IrValue y) {
    IrBuilder *b = l->b;
    switch (op) {
    case GLSL_OP_LESS:
        return is_below(b, base, x, y);
    case GLSL_OP_GREATER:
        return is_below(b, base, y, x);
    case GLSL_OP_LESS_EQUAL:
        return is_at_most(b, base, x, y);
    case GLSL_OP_GREATER_EQUAL:
        return is_at_most(b, base, y, x);
    case GLSL_OP_EQUAL:
        return are_equal(b, base, x, y);
    default:
        assert(op == GLSL_OP_NOT_EQUAL);
        if (base == GLSL_BOOL)
            return ir_binary(b, IR_MASK_XOR, x, y);
        return base == GLSL_FLOAT ? ir_fne(b, x, y) : ir_mask_not(b, ir_ieq(b, x, y));
    }
}

IrValue shader_convert(Lowering *l, IrValue x, GlslBase from, GlslBase to) {
    if (from == to)
        return x;
    if (to == GLSL_BOOL)
        return shader_compare(l, GLSL_OP_NOT_EQUAL, from, x, l->zero);
    if (from == GLSL_BOOL)
        return ir_select(l->b, x, ir_word(l->b, to == GLSL_FLOAT ? float_to_bits(1) : 1), l->zero);
    if (to == GLSL_FLOAT)
        return from == GLSL_INT ? ir_unary(l->b, IR_INT_TO_FLOAT, x) : ir_uint_to_float(l->b, x);
    if (from == GLSL_FLOAT &&
        to == GLSL_INT) // GPUs do not wrap what is too large, and programs rely on that.
        return ir_unary(l->b, IR_TRUNC_TO_INT, ir_fmin(l->b, ir_float(l->b, 0x1.fffffep30F), x));
    if (from == GLSL_FLOAT)
        return ir_float_to_uint(l->b, x);
    return x; // An int and a uint keep their bits.
}

IrValue shader_choose(Lowering *l, bool is_mask, IrValue condition, IrValue if_set, IrValue if_clear) {
    IrBuilder *b = l->b;
    if (if_set == if_clear)
        return if_set;
    if (!is_mask)
        return ir_select(b, condition, if_set, if_clear);
    if (shader_is_true(l, if_set))
        return ir_mask_or(b, if_clear, condition);
    IrValue kept = ir_mask_and_not(b, if_clear, condition);
    return ir_mask_or(b, kept, ir_mask_and(b, if_set, condition));
}
