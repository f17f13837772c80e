// Unsigned conversions and the four kinds of division, made from the IR's signed operations.
#include "ir/maths.h"

// Both halves convert exactly, so only their sum rounds.
IrValue ir_uint_to_float(IrBuilder *b, IrValue x) {
    IrValue high = ir_unary(b, IR_INT_TO_FLOAT, ir_shr(b, x, 16));
    IrValue low = ir_unary(b, IR_INT_TO_FLOAT, ir_and(b, x, ir_word(b, 0xffff)));
    return ir_fma(b, high, ir_float(b, 0x1p16F), low);
}

// From 2^31 up, the signed conversion gives just the top bit, which then calls for the others.
IrValue ir_float_to_uint(IrBuilder *b, IrValue x) {
    IrValue zero = ir_float(b, 0);
    x = ir_fclamp(b, x, zero, ir_float(b, 0x1.fffffep31F));
    IrValue direct = ir_unary(b, IR_TRUNC_TO_INT, x);
    IrValue excess = ir_unary(b, IR_TRUNC_TO_INT, ir_fsub(b, x, ir_float(b, 0x1p31F)));
    return ir_or(b, direct, ir_and(b, excess, ir_sar(b, direct, 31)));
}

static bool is_power_of_two(const IrBuilder *b, IrValue value, uint32_t *exponent) {
    uint32_t bits;
    if (!ir_is_constant(b, value, &bits) || __builtin_popcount(bits) != 1)
        return false;
    *exponent = (uint32_t)__builtin_ctz(bits);
    return true;
}

// Whether it is a constant that is best divided by multiplying: above 2, below 2^31 and no power of two.
static bool has_multiplier(const IrBuilder *b, IrValue y, uint32_t *divisor) {
    return ir_is_constant(b, y, divisor) && (int32_t)*divisor > 0 && __builtin_popcount(*divisor) > 1;
}

// Division by an invariant integer, after Granlund and Montgomery. Rounding 2^(32 + shift) / divisor up gives
// a multiplier whose error stays below one step for any x up to 2^31, and for any x at all if it is small
// enough. Otherwise the multiplier takes one more bit, which is added apart.
static IrValue divide_by_multiplying(IrBuilder *b, IrValue x, uint32_t divisor, bool may_be_large) {
    uint32_t shift = 31 - (uint32_t)__builtin_clz(divisor);
    uint64_t power = (uint64_t)1 << (32 + shift);
    if (!may_be_large || divisor - power % divisor <= 1U << shift)
        return ir_shr(b, ir_binary(b, IR_UMULHI, x, ir_word(b, (uint32_t)(power / divisor + 1))), shift);
    IrValue part = ir_binary(b, IR_UMULHI, x, ir_word(b, (uint32_t)(2 * power / divisor + 1)));
    return ir_shr(b, ir_iadd(b, ir_shr(b, ir_isub(b, x, part), 1), part), shift);
}

// `sign` is 0 or all ones.
static IrValue negate_if(IrBuilder *b, IrValue sign, IrValue x) {
    return ir_isub(b, ir_xor(b, x, sign), sign);
}

IrValue ir_idiv(IrBuilder *b, IrValue x, IrValue y) {
    uint32_t divisor;
    if (has_multiplier(b, y, &divisor)) {
        IrValue sign = ir_sar(b, x, 31);
        return negate_if(b, sign, divide_by_multiplying(b, negate_if(b, sign, x), divisor, false));
    }
    uint32_t exponent;
    if (!is_power_of_two(b, y, &exponent) || exponent == 0 || exponent == 31)
        return ir_binary(b, IR_IDIV, x, y);
    // A shift rounds down, so a negative x first gains y - 1.
    IrValue bias = ir_shr(b, ir_sar(b, x, 31), 32 - exponent);
    return ir_sar(b, ir_iadd(b, x, bias), exponent);
}

IrValue ir_irem(IrBuilder *b, IrValue x, IrValue y) {
    return ir_isub(b, x, ir_imul(b, ir_idiv(b, x, y), y));
}

// Half of x is a signed number. Twice its quotient is right or one too small, and so is 0 for a y that is no
// signed number.
static IrValue quotient_or_one_less(IrBuilder *b, IrValue x, IrValue y) {
    IrValue estimate = ir_shl(b, ir_binary(b, IR_IDIV, ir_shr(b, x, 1), y), 1);
    return ir_binary(b, IR_AND_NOT, estimate, ir_sar(b, y, 31));
}

IrValue ir_udiv(IrBuilder *b, IrValue x, IrValue y) {
    uint32_t exponent;
    if (is_power_of_two(b, y, &exponent))
        return ir_shr(b, x, exponent);
    uint32_t divisor;
    if (has_multiplier(b, y, &divisor))
        return divide_by_multiplying(b, x, divisor, true);
    IrValue quotient = quotient_or_one_less(b, x, y);
    IrValue is_short = ir_ule(b, y, ir_isub(b, x, ir_imul(b, quotient, y)));
    return ir_select(b, is_short, ir_iadd(b, quotient, ir_word(b, 1)), quotient);
}

IrValue ir_urem(IrBuilder *b, IrValue x, IrValue y) {
    uint32_t exponent;
    if (is_power_of_two(b, y, &exponent))
        return ir_and(b, x, ir_word(b, (1U << exponent) - 1));
    uint32_t divisor;
    if (has_multiplier(b, y, &divisor))
        return ir_isub(b, x, ir_imul(b, ir_udiv(b, x, y), y));
    IrValue rest = ir_isub(b, x, ir_imul(b, quotient_or_one_less(b, x, y), y));
    return ir_umin(b, rest, ir_isub(b, rest, y)); // Taking y from less than y wraps.
}
