// The elementary functions. Each reduces its argument to a short interval, where a polynomial stands in for
// the function. The polynomials are minimax fits whose coefficients were rounded to floats one at a time,
// the rest being fitted again after each. They are listed from the constant term up.
#include "ir/maths.h"

#include <float.h>
#include <math.h>

#define PI 3.14159274F
#define PI_REMAINDER (-8.74227801e-08F) // What the real number has beyond PI.
#define LOG2_E 1.44269504F
#define LN_2 0.693147181F

// Floats near this are one apart, so adding it rounds to an integer and leaves that in the low bits.
#define ROUNDER 12582912.0F

enum {
    MANTISSA_BITS = 23,
    EXPONENT_BIAS = 127,
    // Up to here, squaring and multiplying takes fewer operations than a logarithm and an exponential.
    LARGEST_MULTIPLIED_POWER = 1024,
};

#define POLYNOMIAL(b, x, coefficients) polynomial(b, x, coefficients, COUNT_OF(coefficients))

static IrValue polynomial(IrBuilder *b, IrValue x, const float *coefficients, size_t count) {
    IrValue sum = ir_float(b, coefficients[count - 1]);
    for (size_t i = count - 1; i-- > 0;)
        sum = ir_fma(b, sum, x, ir_float(b, coefficients[i]));
    return sum;
}

static IrValue clamp_keeping_nan(IrBuilder *b, IrValue x, float low, float high) {
    IrValue raised = ir_fmax(b, ir_float(b, low), x);
    return ir_fmin(b, ir_float(b, high), raised);
}

static IrValue sign_bit(IrBuilder *b, IrValue x) {
    return ir_and(b, x, ir_word(b, IR_SIGN_BIT));
}

// Circular functions

// An angle as k * pi + rest. A sine and a cosine of the same angle share all of this.
typedef struct HalfTurns {
    IrValue rest; // Within about pi / 2 of zero.
    IrValue square;
    IrValue sign; // The sign bit, if k is odd.
} HalfTurns;

static HalfTurns to_half_turns(IrBuilder *b, IrValue x) {
    IrValue rounder = ir_float(b, ROUNDER);
    IrValue rounded = ir_fma(b, x, ir_float(b, 1 / PI), rounder);
    IrValue k = ir_fsub(b, rounded, rounder);
    IrValue rest = ir_fnma(b, k, ir_float(b, PI), x);
    rest = ir_fnma(b, k, ir_float(b, PI_REMAINDER), rest);
    IrValue square = ir_fmul(b, rest, rest);
    return (HalfTurns){rest, square, ir_shl(b, rounded, 31)};
}

static IrValue sine_of_rest(IrBuilder *b, HalfTurns angle) {
    static const float terms[] = {-0.166666567F, 0.00833300408F, -0.000198054826F, 2.597302e-06F};
    IrValue cube = ir_fmul(b, angle.square, angle.rest);
    return ir_fma(b, POLYNOMIAL(b, angle.square, terms), cube, angle.rest);
}

static IrValue cosine_of_rest(IrBuilder *b, HalfTurns angle) {
    static const float terms[] = {1, -0.499999315F, 0.0416639559F, -0.00138556177F, 2.31864215e-05F};
    return POLYNOMIAL(b, angle.square, terms);
}

// The clamp is for angles beyond ten million, whose rest falls outside the polynomials' interval.
IrValue ir_sin(IrBuilder *b, IrValue x) {
    HalfTurns angle = to_half_turns(b, x);
    return ir_xor(b, clamp_keeping_nan(b, sine_of_rest(b, angle), -1, 1), angle.sign);
}

IrValue ir_cos(IrBuilder *b, IrValue x) {
    HalfTurns angle = to_half_turns(b, x);
    return ir_xor(b, clamp_keeping_nan(b, cosine_of_rest(b, angle), -1, 1), angle.sign);
}

IrValue ir_tan(IrBuilder *b, IrValue x) {
    HalfTurns angle = to_half_turns(b, x);
    IrValue sine = sine_of_rest(b, angle);
    return ir_fdiv(b, sine, cosine_of_rest(b, angle));
}

// `angle` where the mask is clear, and `whole` - `angle` where it is set.
static IrValue complement_if(IrBuilder *b, IrValue mask, float whole, IrValue angle) {
    return ir_select(b, mask, ir_fsub(b, ir_float(b, whole), angle), angle);
}

static IrValue acos_of_magnitude(IrBuilder *b, IrValue x) {
    static const float terms[] = {PI / 2,         -0.214558765F, 0.0882676169F,
                                  -0.0461556204F, 0.0208487548F, -0.00499206176F};
    IrValue magnitude = ir_fabs(b, x);
    IrValue root = ir_sqrt(b, ir_fsub(b, ir_float(b, 1), magnitude));
    return ir_fmul(b, POLYNOMIAL(b, magnitude, terms), root);
}

IrValue ir_asin(IrBuilder *b, IrValue x) {
    IrValue complement = acos_of_magnitude(b, x);
    IrValue angle = ir_fsub(b, ir_float(b, PI / 2), complement);
    return ir_xor(b, angle, sign_bit(b, x));
}

IrValue ir_acos(IrBuilder *b, IrValue x) {
    IrValue angle = acos_of_magnitude(b, x);
    return complement_if(b, ir_flt(b, x, ir_float(b, 0)), PI, angle);
}

// The angle of a point in the first quadrant, other than the origin.
static IrValue first_quadrant_angle(IrBuilder *b, IrValue y, IrValue x) {
    static const float terms[] = {
        1, -0.33296594F, 0.195182651F, -0.119818322F, 0.0558055788F, -0.0128081646F};
    IrValue smaller = ir_fmin(b, x, y);
    IrValue slope = ir_fdiv(b, smaller, ir_fmax(b, y, x));
    IrValue angle = ir_fmul(b, POLYNOMIAL(b, ir_fmul(b, slope, slope), terms), slope);
    return complement_if(b, ir_flt(b, x, y), PI / 2, angle);
}

IrValue ir_atan(IrBuilder *b, IrValue x) {
    IrValue one = ir_float(b, 1);
    IrValue angle = first_quadrant_angle(b, ir_fabs(b, x), one);
    return ir_xor(b, angle, sign_bit(b, x));
}

IrValue ir_atan2(IrBuilder *b, IrValue y, IrValue x) {
    IrValue run = ir_fabs(b, x);
    run = ir_fmax(b, ir_float(b, FLT_MIN), run);
    IrValue angle = first_quadrant_angle(b, ir_fabs(b, y), run);
    angle = complement_if(b, ir_flt(b, x, ir_float(b, 0)), PI, angle);
    return ir_xor(b, angle, sign_bit(b, y));
}

// Exponentials and logarithms

// For x from -127 to 128. The two ends give the exponent fields of zero and of infinity.
static IrValue exp2_in_range(IrBuilder *b, IrValue x) {
    static const float terms[] = {
        1, 0.693151891F, 0.240157515F, 0.0558246523F, 0.00898333546F, 0.00188255811F};
    IrValue whole = ir_floor(b, x);
    IrValue scale = ir_shl(b, ir_fadd(b, whole, ir_float(b, ROUNDER + EXPONENT_BIAS)), MANTISSA_BITS);
    return ir_fmul(b, POLYNOMIAL(b, ir_fsub(b, x, whole), terms), scale);
}

IrValue ir_exp2(IrBuilder *b, IrValue x) {
    return exp2_in_range(b, clamp_keeping_nan(b, x, -EXPONENT_BIAS, EXPONENT_BIAS + 1));
}

// For a finite x above zero, which is a power of two times a factor between sqrt(1/2) and sqrt(2).
// Zero gives -127, and infinity 128.
static IrValue log2_of_ordinary(IrBuilder *b, IrValue x) {
    static const float terms[] = {1.44269478F,  -0.721357167F, 0.480938703F, -0.360086054F,
                                  0.286721438F, -0.2500934F,   0.23681058F,  -0.145586729F};
    IrValue least_factor = ir_float(b, 0.707106781F);
    IrValue shifted = ir_isub(b, x, least_factor);
    IrValue exponent = ir_unary(b, IR_INT_TO_FLOAT, ir_sar(b, shifted, MANTISSA_BITS));
    IrValue factor = ir_iadd(b, ir_and(b, shifted, ir_word(b, (1U << MANTISSA_BITS) - 1)), least_factor);
    IrValue excess = ir_fsub(b, factor, ir_float(b, 1));
    return ir_fma(b, POLYNOMIAL(b, excess, terms), excess, exponent);
}

IrValue ir_log2(IrBuilder *b, IrValue x) {
    IrValue zero = ir_float(b, 0);
    IrValue result = log2_of_ordinary(b, x);
    result = ir_select(b, ir_flt(b, x, ir_float(b, INFINITY)), result, x);
    result = ir_select(b, ir_feq(b, x, zero), ir_float(b, -INFINITY), result);
    return ir_select(b, ir_flt(b, x, zero), ir_float(b, NAN), result);
}

IrValue ir_exp(IrBuilder *b, IrValue x) {
    return ir_exp2(b, ir_fmul(b, x, ir_float(b, LOG2_E)));
}

IrValue ir_log(IrBuilder *b, IrValue x) {
    IrValue logarithm = ir_log2(b, x);
    return ir_fmul(b, logarithm, ir_float(b, LN_2));
}

IrValue ir_inversesqrt(IrBuilder *b, IrValue x) {
    return ir_reciprocal(b, ir_sqrt(b, x));
}

// x to the power quarters / 4, by two square roots and repeated squaring.
static IrValue power_by_multiplying(IrBuilder *b, IrValue x, uint32_t quarters) {
    IrValue product = 0;
    IrValue factor = x;
    for (uint32_t bit = 0; quarters >> bit; bit++) {
        if (bit > 2)
            factor = ir_fmul(b, factor, factor);
        if (!(quarters >> bit & 1))
            continue;
        IrValue term = bit < 2 ? ir_sqrt(b, x) : factor;
        if (bit == 0)
            term = ir_sqrt(b, term);
        product = product ? ir_fmul(b, product, term) : term;
    }
    return product ? product : ir_float(b, 1);
}

// For a constant y above zero. Gamma curves are common enough to be spared a clamp or a select.
static IrValue positive_power(IrBuilder *b, IrValue x, IrValue y, bool is_root) {
    IrValue zero = ir_float(b, 0);
    if (!is_root)
        return ir_exp2(b, ir_fmul(b, log2_of_ordinary(b, ir_fmax(b, x, zero)), y));
    IrValue root = exp2_in_range(b, ir_fmul(b, log2_of_ordinary(b, x), y));
    return ir_select(b, ir_flt(b, zero, x), root, zero);
}

IrValue ir_pow(IrBuilder *b, IrValue x, IrValue y) {
    uint32_t bits;
    if (ir_is_constant(b, y, &bits)) {
        float exponent = float_from_bits(bits);
        float quarters = 4 * fabsf(exponent);
        if (quarters <= 4 * LARGEST_MULTIPLIED_POWER && quarters == floorf(quarters)) {
            IrValue power = power_by_multiplying(b, x, (uint32_t)quarters);
            return exponent < 0 ? ir_reciprocal(b, power) : power;
        }
        if (exponent > 0)
            return positive_power(b, x, y, exponent < 1);
    }
    // A finite stand-in for the logarithm of zero makes pow(0, 0) one.
    IrValue logarithm = log2_of_ordinary(b, x);
    IrValue is_positive = ir_flt(b, ir_float(b, 0), x);
    logarithm = ir_select(b, is_positive, logarithm, ir_float(b, -FLT_MAX));
    return ir_exp2(b, ir_fmul(b, logarithm, y));
}

// Hyperbolic functions

// Each odd one is worked out for |x|. Near zero its formula cancels, and x itself is the nearer.
static IrValue odd_function(IrBuilder *b, IrValue x, IrValue of_magnitude) {
    IrValue is_small = ir_flt(b, ir_fabs(b, x), ir_float(b, 0x1p-7F));
    return ir_select(b, is_small, x, ir_xor(b, of_magnitude, sign_bit(b, x)));
}

// (e^|x| + sign * e^-|x|) / 2. Halving in the exponent keeps it finite for as long as the result is.
static IrValue mean_of_exponentials(IrBuilder *b, IrValue x, float sign) {
    IrValue magnitude = ir_fabs(b, x);
    IrValue one = ir_float(b, 1);
    IrValue half = ir_exp2(b, ir_fms(b, magnitude, ir_float(b, LOG2_E), one));
    return ir_fadd(b, half, ir_fdiv(b, ir_float(b, sign / 4), half));
}

IrValue ir_sinh(IrBuilder *b, IrValue x) {
    return odd_function(b, x, mean_of_exponentials(b, x, -1));
}

IrValue ir_cosh(IrBuilder *b, IrValue x) {
    return mean_of_exponentials(b, x, 1);
}

// The limit is where the quotient has long been 1, and keeps it from becoming infinity over infinity.
IrValue ir_tanh(IrBuilder *b, IrValue x) {
    IrValue magnitude = ir_fabs(b, x);
    IrValue exponent = ir_fmul(b, magnitude, ir_float(b, 2 * LOG2_E));
    IrValue power = exp2_in_range(b, ir_fmin(b, ir_float(b, 64), exponent));
    IrValue one = ir_float(b, 1);
    IrValue less = ir_fsub(b, power, one);
    return odd_function(b, x, ir_fdiv(b, less, ir_fadd(b, power, one)));
}

// In this and the next, the minimum takes over where the square overflows.
IrValue ir_asinh(IrBuilder *b, IrValue x) {
    IrValue magnitude = ir_fabs(b, x);
    IrValue one = ir_float(b, 1);
    IrValue root = ir_sqrt(b, ir_fma(b, x, x, one));
    root = ir_fmin(b, ir_fadd(b, magnitude, one), root);
    return odd_function(b, x, ir_log(b, ir_fadd(b, magnitude, root)));
}

IrValue ir_acosh(IrBuilder *b, IrValue x) {
    IrValue root = ir_sqrt(b, ir_fms(b, x, x, ir_float(b, 1)));
    return ir_log(b, ir_fadd(b, x, ir_fmin(b, x, root)));
}

IrValue ir_atanh(IrBuilder *b, IrValue x) {
    IrValue magnitude = ir_fabs(b, x);
    IrValue one = ir_float(b, 1);
    IrValue more = ir_fadd(b, one, magnitude);
    IrValue logarithm = ir_log2(b, ir_fdiv(b, more, ir_fsub(b, one, magnitude)));
    return odd_function(b, x, ir_fmul(b, logarithm, ir_float(b, LN_2 / 2)));
}
