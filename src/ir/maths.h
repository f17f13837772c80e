// Arithmetic on IR values: short names for the common operations, and the elementary functions.
//
// The elementary functions are polynomials built from IR operations, so they give the same bits on every
// instruction set. Each is within the bounds that GLSL ES 3.00 (section 4.5.1) sets for highp.
#pragma once

#include "ir/builder.h"

// X(name, operation) makes ir_name(b, x, y).
#define IR_BINARY_NAMES(X)                                                                                   \
    X(fadd, FADD)                                                                                            \
    X(fsub, FSUB)                                                                                            \
    X(fmul, FMUL)                                                                                            \
    X(fdiv, FDIV)                                                                                            \
    X(fmin, FMIN)                                                                                            \
    X(fmax, FMAX)                                                                                            \
    X(feq, FEQ)                                                                                              \
    X(fne, FNE)                                                                                              \
    X(flt, FLT)                                                                                              \
    X(fle, FLE)                                                                                              \
    X(iadd, IADD)                                                                                            \
    X(isub, ISUB)                                                                                            \
    X(imul, IMUL)                                                                                            \
    X(imin, IMIN)                                                                                            \
    X(imax, IMAX)                                                                                            \
    X(umin, UMIN)                                                                                            \
    X(ieq, IEQ)                                                                                              \
    X(ilt, ILT)                                                                                              \
    X(and, AND)                                                                                              \
    X(or, OR)                                                                                                \
    X(xor, XOR)                                                                                              \
    X(mask_and, MASK_AND)                                                                                    \
    X(mask_and_not, MASK_AND_NOT)                                                                            \
    X(mask_or, MASK_OR)

#define X(name, operation)                                                                                   \
    static inline IrValue ir_##name(IrBuilder *b, IrValue x, IrValue y) {                                    \
        return ir_binary(b, IR_##operation, x, y);                                                           \
    }
IR_BINARY_NAMES(X)
#undef X

#define IR_SIGN_BIT 0x80000000U
#define IR_SETTLED_NAN 0x7fc00000U

// x <= y, unsigned.
static inline IrValue ir_ule(IrBuilder *b, IrValue x, IrValue y) {
    return ir_ieq(b, ir_umin(b, x, y), x);
}

// x * y + z
static inline IrValue ir_fma(IrBuilder *b, IrValue x, IrValue y, IrValue z) {
    return ir_ternary(b, IR_FMA, x, y, z);
}

// x * y - z
static inline IrValue ir_fms(IrBuilder *b, IrValue x, IrValue y, IrValue z) {
    return ir_ternary(b, IR_FMS, x, y, z);
}

// z - x * y
static inline IrValue ir_fnma(IrBuilder *b, IrValue x, IrValue y, IrValue z) {
    return ir_ternary(b, IR_FNMA, x, y, z);
}

static inline IrValue ir_select(IrBuilder *b, IrValue mask, IrValue if_set, IrValue if_clear) {
    return ir_ternary(b, IR_SELECT, mask, if_set, if_clear);
}

static inline IrValue ir_mask_not(IrBuilder *b, IrValue mask) {
    return ir_mask_and_not(b, ir_bool(b, true), mask);
}

static inline IrValue ir_shl(IrBuilder *b, IrValue x, uint32_t count) {
    return ir_binary(b, IR_SHL, x, ir_word(b, count));
}

static inline IrValue ir_shr(IrBuilder *b, IrValue x, uint32_t count) {
    return ir_binary(b, IR_SHR, x, ir_word(b, count));
}

static inline IrValue ir_sar(IrBuilder *b, IrValue x, uint32_t count) {
    return ir_binary(b, IR_SAR, x, ir_word(b, count));
}

static inline IrValue ir_fabs(IrBuilder *b, IrValue x) {
    return ir_and(b, x, ir_word(b, ~IR_SIGN_BIT));
}

static inline IrValue ir_fneg(IrBuilder *b, IrValue x) {
    return ir_xor(b, x, ir_word(b, IR_SIGN_BIT));
}

static inline IrValue ir_floor(IrBuilder *b, IrValue x) {
    return ir_unary(b, IR_FFLOOR, x);
}

static inline IrValue ir_sqrt(IrBuilder *b, IrValue x) {
    return ir_unary(b, IR_FSQRT, x);
}

static inline IrValue ir_reciprocal(IrBuilder *b, IrValue x) {
    return ir_fdiv(b, ir_float(b, 1), x);
}

// Makes every NaN the same one, for a reader of its bits.
static inline IrValue ir_settle_nan(IrBuilder *b, IrValue x) {
    IrValue is_number = ir_feq(b, x, x);
    return ir_select(b, is_number, x, ir_word(b, IR_SETTLED_NAN));
}

// The float, with NaN settled if it comes straight from arithmetic (bits.c).
IrValue ir_float_bits(IrBuilder *b, IrValue x);

// NaN gives `low`.
static inline IrValue ir_fclamp(IrBuilder *b, IrValue x, IrValue low, IrValue high) {
    return ir_fmin(b, ir_fmax(b, x, low), high);
}

// Clamps to [0, 1]. NaN gives 0.
static inline IrValue ir_saturate(IrBuilder *b, IrValue x) {
    IrValue zero = ir_float(b, 0);
    return ir_fclamp(b, x, zero, ir_float(b, 1));
}

// x - floor(x). Rounding makes that 1 for a negative x very near zero.
static inline IrValue ir_fract(IrBuilder *b, IrValue x) {
    return ir_fsub(b, x, ir_floor(b, x));
}

// Within 4e-7 for angles up to a million, and never beyond -1 or 1.
IrValue ir_sin(IrBuilder *b, IrValue x);
IrValue ir_cos(IrBuilder *b, IrValue x);
IrValue ir_tan(IrBuilder *b, IrValue x);
// Within 3e-6. The origin's angle is 0.
IrValue ir_asin(IrBuilder *b, IrValue x);
IrValue ir_acos(IrBuilder *b, IrValue x);
IrValue ir_atan(IrBuilder *b, IrValue x);
IrValue ir_atan2(IrBuilder *b, IrValue y, IrValue x);

// Exact at powers of two, and as IEEE 754 has them at zero, the infinities and NaN.
IrValue ir_exp2(IrBuilder *b, IrValue x);
IrValue ir_log2(IrBuilder *b, IrValue x);
IrValue ir_exp(IrBuilder *b, IrValue x);
IrValue ir_log(IrBuilder *b, IrValue x);
IrValue ir_inversesqrt(IrBuilder *b, IrValue x);
// A constant `y` that is a multiple of 1/4 becomes multiplications and roots. With any other, an `x` that is
// negative or NaN counts as 0, which shows as the same black that a GPU's NaN does.
IrValue ir_pow(IrBuilder *b, IrValue x, IrValue y);

// Within 3e-5 of the result's size.
IrValue ir_sinh(IrBuilder *b, IrValue x);
IrValue ir_cosh(IrBuilder *b, IrValue x);
IrValue ir_tanh(IrBuilder *b, IrValue x);
IrValue ir_asinh(IrBuilder *b, IrValue x);
IrValue ir_acosh(IrBuilder *b, IrValue x);
IrValue ir_atanh(IrBuilder *b, IrValue x);

// What integers need beyond the IR's own operations (maths_integer.c).

// Rounds to nearest even.
IrValue ir_uint_to_float(IrBuilder *b, IrValue x);
// Truncates. What is out of range gives the nearest result that is in it, and NaN gives 0.
IrValue ir_float_to_uint(IrBuilder *b, IrValue x);
// As in C. Dividing by zero gives some number, and INT32_MIN / -1 is INT32_MIN.
IrValue ir_idiv(IrBuilder *b, IrValue x, IrValue y);
IrValue ir_irem(IrBuilder *b, IrValue x, IrValue y);
IrValue ir_udiv(IrBuilder *b, IrValue x, IrValue y);
IrValue ir_urem(IrBuilder *b, IrValue x, IrValue y);
