// Arithmetic on one lane at a time. The C library is used only where it is exact: roots and whole numbers.
#include "ir/evaluate.h"

#include "base/half.h"

#include <math.h>

#define SIGN 0x80000000U
#define EXPONENT 0x7f800000U
#define QUIET 0x00400000U
#define DEFAULT_NAN 0xffc00000U

static inline bool is_nan(uint32_t bits) {
    return (bits & ~SIGN) > EXPONENT;
}

static inline uint32_t flush(uint32_t bits) {
    return bits & EXPONENT ? bits : bits & SIGN;
}

static inline float number(uint32_t bits) {
    return float_from_bits(flush(bits));
}

static inline uint32_t mask(bool condition) {
    return condition ? ~0U : 0;
}

// Which NaN the hardware gives depends on the CPU and on the C compiler's choice of operand order.
static inline uint32_t rounded(float value, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t bits = float_to_bits(value);
    if (LIKELY(!is_nan(bits)))
        return bits;
    if (is_nan(a))
        return a | QUIET;
    if (is_nan(b))
        return b | QUIET;
    return is_nan(c) ? c | QUIET : DEFAULT_NAN;
}

// The product of two floats is exact as a double. Rounding the sum to odd keeps enough of what was lost
// for the second rounding, to a float, to give what a single one would (Boldo and Melquiond).
static inline float fused_multiply_add(float a, float b, float c) {
    double product = (double)a * b;
    double sum = product + c;
    double c_part = sum - product;
    double error = (product - (sum - c_part)) + (c - c_part);
    if (error < 0 || error > 0) {
        uint64_t bits;
        memcpy(&bits, &sum, sizeof bits);
        bits = (bits - ((error < 0) != (sum < 0))) | 1;
        memcpy(&sum, &bits, sizeof sum);
    }
    return (float)sum;
}

static inline uint32_t to_int(float whole) {
    return fabsf(whole) < 0x1p31F ? (uint32_t)(int32_t)whole : SIGN;
}

static inline uint32_t divide(uint32_t a, uint32_t b) {
    return b ? (uint32_t)((int64_t)(int32_t)a / (int32_t)b) : SIGN;
}

static inline uint32_t halves(uint32_t low, uint32_t high) {
    return (low & 0xffff) | high << 16;
}

static inline uint32_t pick_bytes(uint32_t word, uint32_t pattern) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t choice = pattern >> shift;
        if (!(choice & 0x80))
            result |= (word >> 8 * (choice & 3) & 0xff) << shift;
    }
    return result;
}

// X(name, the result in lane i from that lane's a, b and c)
#define MEANINGS(X)                                                                                          \
    X(FADD, rounded(number(a) + number(b), a, b, 0))                                                         \
    X(FSUB, rounded(number(a) - number(b), a, b, 0))                                                         \
    X(FMUL, rounded(number(a) * number(b), a, b, 0))                                                         \
    X(FDIV, rounded(number(a) / number(b), a, b, 0))                                                         \
    X(FMA, rounded(fused_multiply_add(number(a), number(b), number(c)), a, b, c))                            \
    X(FMS, rounded(fused_multiply_add(number(a), number(b), -number(c)), a, b, c))                           \
    X(FNMA, rounded(fused_multiply_add(-number(a), number(b), number(c)), a, b, c))                          \
    X(FMIN, flush(number(a) < number(b) ? a : b))                                                            \
    X(FMAX, flush(number(a) > number(b) ? a : b))                                                            \
    X(FSQRT, rounded(sqrtf(number(a)), a, 0, 0))                                                             \
    X(FFLOOR, rounded(floorf(number(a)), a, 0, 0))                                                           \
    X(FCEIL, rounded(ceilf(number(a)), a, 0, 0))                                                             \
    X(FTRUNC, rounded(truncf(number(a)), a, 0, 0))                                                           \
    X(FROUND, rounded(rintf(number(a)), a, 0, 0))                                                            \
    X(FEQ, mask(number(a) == number(b)))                                                                     \
    X(FNE, mask(number(a) != number(b)))                                                                     \
    X(FLT, mask(number(a) < number(b)))                                                                      \
    X(FLE, mask(number(a) <= number(b)))                                                                     \
    X(INT_TO_FLOAT, float_to_bits((float)(int32_t)a))                                                        \
    X(TRUNC_TO_INT, to_int(number(a)))                                                                       \
    X(ROUND_TO_INT, to_int(rintf(number(a))))                                                                \
    X(FROM_HALF, float_to_bits(half_to_float((uint16_t)a)))                                                  \
    X(TO_HALF, half_from_float(float_from_bits(a)))                                                          \
    X(IADD, a + b)                                                                                           \
    X(ISUB, a - b)                                                                                           \
    X(IMUL, (a * b))                                                                                         \
    X(UMULHI, (uint32_t)((uint64_t)a * b >> 32))                                                             \
    X(IDIV, divide(a, b))                                                                                    \
    X(IMIN, (int32_t)a < (int32_t)b ? a : b)                                                                 \
    X(IMAX, (int32_t)a > (int32_t)b ? a : b)                                                                 \
    X(UMIN, MIN(a, b))                                                                                       \
    X(UMAX, MAX(a, b))                                                                                       \
    X(IEQ, mask(a == b))                                                                                     \
    X(ILT, mask((int32_t)a < (int32_t)b))                                                                    \
    X(AND, (a & b))                                                                                          \
    X(AND_NOT, (a & ~b))                                                                                     \
    X(OR, a | b)                                                                                             \
    X(XOR, a ^ b)                                                                                            \
    X(SHL, b < 32 ? a << b : 0)                                                                              \
    X(SHR, b < 32 ? a >> b : 0)                                                                              \
    X(SAR, (uint32_t)((int32_t)a >> MIN(b, 31)))                                                             \
    X(ADD16, halves(a + b, (a >> 16) + (b >> 16)))                                                           \
    X(SUB16, halves(a - b, (a >> 16) - (b >> 16)))                                                           \
    X(MUL16, halves((a * b), (a >> 16) * (b >> 16)))                                                         \
    X(MULHI16, halves((a & 0xffff) * (b & 0xffff) >> 16, (a >> 16) * (b >> 16) >> 16))                       \
    X(BYTES, pick_bytes(a, n))                                                                               \
    X(QUAD_SHUFFLE, as[(i & ~3U) + (n >> 2 * (i & 3) & 3)])                                                  \
    X(SELECT, a ? b : c)                                                                                     \
    X(MASK_AND, (a & b))                                                                                     \
    X(MASK_AND_NOT, (a & ~b))                                                                                \
    X(MASK_OR, a | b)                                                                                        \
    X(MASK_XOR, a ^ b)

typedef void Evaluator(uint32_t n, uint32_t count, uint32_t *restrict result, const uint32_t *as,
                       const uint32_t *bs, const uint32_t *cs);

#define X(name, meaning)                                                                                     \
    static void evaluate_##name(uint32_t n, uint32_t count, uint32_t *restrict result, const uint32_t *as,   \
                                const uint32_t *bs, const uint32_t *cs) {                                    \
        for (uint32_t i = 0; i < count; i++) {                                                               \
            uint32_t a = as[i], b = bs[i], c = cs[i];                                                        \
            (void)a, (void)b, (void)c, (void)n;                                                              \
            result[i] = (meaning);                                                                           \
        }                                                                                                    \
    }
MEANINGS(X)
#undef X

void ir_evaluate(IrOp op, uint32_t n, uint32_t count, uint32_t *restrict result, const uint32_t *as,
                 const uint32_t *bs, const uint32_t *cs) {
    static Evaluator *const evaluators[IR_ARITHMETIC_COUNT] = {
#define X(name, ...) [IR_##name] = evaluate_##name,
        IR_ARITHMETIC(X)
#undef X
    };
    evaluators[op](n, count, result, as, bs, cs);
}
