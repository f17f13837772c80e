// Sweeps, from source to values and against double precision, of the operators and the built-in functions
// that are not elementary; tests/ir/maths_test.c has those. GLSL ES 3.00, section 4.5.1, bounds a few and
// lets the rest inherit the error of their formulas, which is a few roundings of the largest term.
#include "base/check.h"
#include "cpu/shader/rig.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    SWEEP_WAVES = 256,
    ARGUMENTS = 16,
};

typedef struct Expected {
    double value, tolerance;
} Expected;

// The arguments are the vec4s a, b, c and d, which are also the columns of m.
typedef struct Arguments {
    double a[4], b[4], c[4], d[4];
} Arguments;

// Gives component `i` of the result.
typedef Expected Reference(const Arguments *v, int i);

typedef enum Spread {
    NEAR_ONE, // Evenly from -2 to 2.
    WIDE,     // Of either sign, with exponents from -30 to 30.
    HALVES,   // Multiples of a half and their neighbours, where rounding goes wrong.
    WORDS,    // Any bits.
} Spread;

typedef struct Sweep {
    const char *expression; // A vec4.
    Spread spread;
    Reference *reference;
} Sweep;

static float draw(Spread spread, Dice *dice) {
    uint32_t other = dice_word(dice);
    uint32_t word = dice_word(dice);
    switch (spread) {
    case NEAR_ONE:
        return (float)((int32_t)word * 0x1p-30);
    case WIDE:
        return float_from_bits((word & 0x807fffff) | (97 + other % 61) << 23);
    case HALVES:
        return float_from_bits(float_to_bits((float)(((int32_t)word >> (7 + other % 24)) | 1) / 2) +
                               (other >> 8) % 3 - 1);
    default:
        return (float)(word & UINT16_MAX); // Each is half a word.
    }
}

static void check_wave(const Sweep *sweep, const RigWave *wave) {
    for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
        double words[ARGUMENTS];
        for (int k = 0; k < ARGUMENTS; k++)
            words[k] = wave->in.words[k].floats[lane];
        Arguments v;
        memcpy(&v, words, sizeof v);
        for (int i = 0; i < 4; i++) {
            Expected expected = sweep->reference(&v, i);
            double actual = wave->out.position[i].floats[lane];
            bool is_same = actual == expected.value || (isnan(actual) && isnan(expected.value));
            if (!is_same && !(fabs(actual - expected.value) <= expected.tolerance))
                fail_msg("%s at %.9g, %.9g, %.9g: %.9g is not within %.3g of %.9g", sweep->expression, v.a[i],
                         v.b[i], v.c[i], actual, expected.tolerance, expected.value);
        }
    }
}

static void run_sweep(const Sweep *sweep) {
    char source[512];
    snprintf(source, sizeof source,
             "#version 300 es\nlayout(location = 0) in mat4 m; void main() {"
             "vec4 a = m[0], b = m[1], c = m[2], d = m[3], whole;"
             "uint word = uint(a.x) | uint(a.y) << 16; gl_Position = %s; }",
             sweep->expression);
    Rig rig;
    if (!rig_open(&rig, GLSL_VERTEX, source, "#version 300 es\nvoid main() {}"))
        fail_msg("%s%s", rig.log, source);
    RigWave *wave = rig_new_wave();
    Dice dice = {1};
    for (int w = 0; w < SWEEP_WAVES; w++) {
        for (int k = 0; k < ARGUMENTS; k++)
            for (int lane = 0; lane < IR_WAVE_LANES; lane++)
                wave->in.words[k].floats[lane] = draw(sweep->spread, &dice);
        rig_run(&rig, isa_best(), wave);
        check_wave(sweep, wave);
    }
    rig_free_wave(wave);
    rig_close(&rig);
}

#define SWEEPS(name, ...)                                                                                    \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        static const Sweep sweeps[] = {__VA_ARGS__};                                                         \
        for (size_t i = 0; i < COUNT_OF(sweeps); i++)                                                        \
            run_sweep(&sweeps[i]);                                                                           \
    }

static Expected exactly(double value) {
    return (Expected){(float)value, 0};
}

static Expected within_ulps(double value, double ulps) {
    return (Expected){value, ldexp(ulps, ilogb(fmax(fabs(value), FLT_MIN)) - 23)};
}

// After so many roundings of terms that are no larger than `scale`.
static Expected after(double value, int roundings, double scale) {
    return (Expected){value, roundings * 0x1p-24 * scale};
}

// ---- One component at a time ----

#define BY_COMPONENT(name, expected)                                                                         \
    static Expected name##_of(const Arguments *v, int i) {                                                   \
        double a = v->a[i], b = v->b[i], c = v->c[i];                                                        \
        (void)b, (void)c;                                                                                    \
        return expected;                                                                                     \
    }

static Expected smooth_step(double low, double high, double x) {
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return after(t * t * (3 - 2 * t), 12, 1);
}

// Where the quotient is a hair from an integer, the formula gives 0 or the divisor.
static Expected modulo(double x, double y) {
    bool is_ambiguous = fabs(x / y - round(x / y)) < fabs(x / y) * 0x1p-22;
    Expected expected = after(x - y * floor(x / y), 2, fabs(x) + fabs(y));
    expected.tolerance += is_ambiguous ? fabs(y) : 0;
    return expected;
}

BY_COMPONENT(sum, exactly(a + b))
BY_COMPONENT(difference, exactly(a - b))
BY_COMPONENT(product, exactly(fma(a, b, 0)))
BY_COMPONENT(quotient, within_ulps(a / b, 2.5))
BY_COMPONENT(seventh, within_ulps(a / 7, 2.5))
BY_COMPONENT(multiply_add, after(fma(a, b, c), 2, fabs(a) * fabs(b) + fabs(c)))
BY_COMPONENT(root, within_ulps(sqrt(fabs(a)), 0.5))
BY_COMPONENT(radians, within_ulps(a / 180 * M_PI, 1.5))
BY_COMPONENT(degrees, within_ulps(a / M_PI * 180, 1.5))
BY_COMPONENT(abs, exactly(fabs(a)))
BY_COMPONENT(sign, exactly((a > 0) - (a < 0)))
BY_COMPONENT(floor, exactly(floor(a)))
BY_COMPONENT(ceil, exactly(ceil(a)))
BY_COMPONENT(trunc, exactly(trunc(a)))
BY_COMPONENT(round, exactly(nearbyint(a)))
BY_COMPONENT(fract, after(a - floor(a), 1, a < 0))
BY_COMPONENT(modf, exactly(a - trunc(a)))
BY_COMPONENT(mod, modulo(a, b))
BY_COMPONENT(min, exactly(fmin(a, b)))
BY_COMPONENT(max, exactly(fmax(a, b)))
BY_COMPONENT(clamp, exactly(fmin(fmax(a, -fabs(b)), fabs(c))))
BY_COMPONENT(mix, after((1 - c) * a + c * b, 3, (1 + fabs(c)) * fabs(a) + fabs(c * b)))
BY_COMPONENT(step, exactly(b >= a))
BY_COMPONENT(smoothstep, smooth_step(-fabs(a), fabs(b), c))

// clang-format off
SWEEPS(arithmetic_is_accurate,
    {"a + b", WIDE, sum_of},
    {"a - b", WIDE, difference_of},
    {"a * b", WIDE, product_of},
    {"a / b", WIDE, quotient_of},
    {"a / 7.", WIDE, seventh_of},
    {"a * b + c", WIDE, multiply_add_of},
    {"sqrt(abs(a))", WIDE, root_of},
    {"radians(a)", WIDE, radians_of},
    {"degrees(a)", WIDE, degrees_of})

SWEEPS(rounding_is_exact,
    {"floor(a)", HALVES, floor_of},
    {"floor(a)", WIDE, floor_of},
    {"ceil(a)", HALVES, ceil_of},
    {"ceil(a)", WIDE, ceil_of},
    {"trunc(a)", WIDE, trunc_of},
    {"vec4(ivec4(a))", HALVES, trunc_of},
    {"round(a)", HALVES, round_of},
    {"roundEven(a)", HALVES, round_of},
    {"fract(a)", WIDE, fract_of},
    {"modf(a, whole)", WIDE, modf_of},
    {"(modf(a, whole), whole)", WIDE, trunc_of})

SWEEPS(common_functions_are_accurate,
    {"abs(a)", WIDE, abs_of},
    {"sign(a)", WIDE, sign_of},
    {"mod(a, b)", NEAR_ONE, mod_of},
    {"mod(a, b)", WIDE, mod_of},
    {"min(a, b)", WIDE, min_of},
    {"max(a, b)", WIDE, max_of},
    {"clamp(a, -abs(b), abs(c))", WIDE, clamp_of},
    {"mix(a, b, c)", NEAR_ONE, mix_of},
    {"mix(a, b, c)", WIDE, mix_of},
    {"step(a, b)", WIDE, step_of},
    {"smoothstep(-abs(a), abs(b), c)", NEAR_ONE, smoothstep_of})
// clang-format on

// ---- Geometry ----

static double dot(const double x[4], const double y[4]) {
    return x[0] * y[0] + x[1] * y[1] + x[2] * y[2] + x[3] * y[3];
}

// No term or partial sum of a dot product is larger.
static double dot_scale(const double x[4], const double y[4]) {
    return sqrt(dot(x, x) * dot(y, y));
}

static Expected distance_between(const double x[4], const double y[4]) {
    const double way[4] = {x[0] - y[0], x[1] - y[1], x[2] - y[2], x[3] - y[3]};
    return within_ulps(sqrt(dot(way, way)), 4);
}

static Expected cross_of(const Arguments *v, int i) {
    double plus = v->a[(i + 1) % 3] * v->b[(i + 2) % 3], minus = v->b[(i + 1) % 3] * v->a[(i + 2) % 3];
    return after(plus - minus, 2, fabs(plus) + fabs(minus));
}

// The slope of the root is unbounded at the critical angle.
static Expected refract_of(const Arguments *v, int i) {
    double eta = v->c[0], cosine = dot(v->a, v->b), scale = dot_scale(v->a, v->b);
    double k = 1 - eta * eta * (1 - cosine * cosine);
    double k_error = after(k, 12, 1 + eta * eta * (1 + scale * scale)).tolerance;
    if (k < k_error)
        return (Expected){0, k < -k_error ? 0 : INFINITY};
    double terms = fabs(eta * v->a[i]) + (fabs(eta) * scale + sqrt(k)) * fabs(v->b[i]);
    Expected expected = after(eta * v->a[i] - (eta * cosine + sqrt(k)) * v->b[i], 8, terms);
    expected.tolerance += k_error / sqrt(k) * fabs(v->b[i]);
    return expected;
}

#define BY_VECTOR(name, expected)                                                                            \
    static Expected name##_of(const Arguments *v, int i) {                                                   \
        const double *a = v->a, *b = v->b, *c = v->c;                                                        \
        (void)b, (void)c, (void)i;                                                                           \
        return expected;                                                                                     \
    }

BY_VECTOR(dot, after(dot(a, b), 4, dot_scale(a, b)))
BY_VECTOR(length, within_ulps(sqrt(dot(a, a)), 3))
BY_VECTOR(distance, distance_between(a, b))
BY_VECTOR(normalize, within_ulps(a[i] / sqrt(dot(a, a)), 5))
BY_VECTOR(faceforward, exactly(dot(c, b) < 0 ? a[i] : -a[i]))
BY_VECTOR(reflect, after(a[i] - 2 * dot(a, b) * b[i], 6, fabs(a[i]) + 2 * dot_scale(a, b) * fabs(b[i])))

// clang-format off
SWEEPS(geometric_functions_are_accurate,
    {"vec4(dot(a, b))", NEAR_ONE, dot_of},
    {"vec4(length(a))", WIDE, length_of},
    {"vec4(distance(a, b))", NEAR_ONE, distance_of},
    {"cross(a.xyz, b.xyz).xyzx", WIDE, cross_of},
    {"normalize(a)", WIDE, normalize_of},
    {"faceforward(a, b, c)", NEAR_ONE, faceforward_of},
    {"reflect(a, b)", NEAR_ONE, reflect_of},
    {"refract(a, b, c.x)", NEAR_ONE, refract_of})
// clang-format on

// ---- Matrices ----

static double element(const Arguments *v, int column, int row) {
    const double *columns[] = {v->a, v->b, v->c, v->d};
    return columns[column][row];
}

// The determinant of the columns and rows whose bits are set, with the sum of its terms' magnitudes.
typedef struct Minor {
    double value, scale;
} Minor;

static Minor minor_of(const Arguments *v, uint32_t columns, uint32_t rows) {
    if (!columns)
        return (Minor){1, 1};
    Minor sum = {0};
    double sign = 1;
    for (int row = 0; row < 4; row++) {
        if (!(rows >> row & 1))
            continue;
        double factor = element(v, __builtin_ctz(columns), row);
        Minor rest = minor_of(v, columns & (columns - 1), rows ^ 1U << row);
        sum.value += sign * factor * rest.value;
        sum.scale += fabs(factor) * rest.scale;
        sign = -sign;
    }
    return sum;
}

// Component i is of the upper left matrix of i + 1 columns.
static Expected determinants_of(const Arguments *v, int i) {
    Minor whole = minor_of(v, (2U << i) - 1, (2U << i) - 1);
    return after(whole.value, 3 * i, whole.scale);
}

// Row i of column 1 of the inverse of the upper left matrix of `size` columns.
static Expected inverse_element(const Arguments *v, int size, int i) {
    uint32_t all = (1U << size) - 1;
    Minor whole = minor_of(v, all, all), part = minor_of(v, all ^ 1U << i, all ^ 2);
    double value = (i % 2 ? 1 : -1) * part.value / whole.value;
    return after(value, 4 * size, (part.scale + fabs(value) * whole.scale) / fabs(whole.value));
}

static Expected inverse_2_of(const Arguments *v, int i) {
    return inverse_element(v, 2, i % 2);
}

static Expected inverse_3_of(const Arguments *v, int i) {
    return inverse_element(v, 3, i % 3);
}

static Expected inverse_4_of(const Arguments *v, int i) {
    return inverse_element(v, 4, i);
}

static Expected transformed_of(const Arguments *v, int i) {
    const double row[4] = {v->a[i], v->b[i], v->c[i], v->d[i]};
    return after(dot(row, v->b), 4, dot_scale(row, v->b));
}

BY_VECTOR(outer_product, exactly(a[i] * b[2]))

// clang-format off
SWEEPS(matrix_functions_are_accurate,
    {"m * b", NEAR_ONE, transformed_of},
    {"b * transpose(m)", NEAR_ONE, transformed_of},
    {"(m * m)[1]", NEAR_ONE, transformed_of},
    {"matrixCompMult(m, mat4(b, a, a, a))[0]", WIDE, product_of},
    {"outerProduct(a, b)[2]", WIDE, outer_product_of},
    {"vec4(a.x, determinant(mat2(m)), determinant(mat3(m)), determinant(m))", NEAR_ONE, determinants_of},
    {"inverse(mat2(m))[1].xyxy", NEAR_ONE, inverse_2_of},
    {"inverse(mat3(m))[1].xyzx", NEAR_ONE, inverse_3_of},
    {"inverse(m)[1]", NEAR_ONE, inverse_4_of})
// clang-format on

// ---- Packing ----

static double signed_field(double field) {
    return field > INT16_MAX ? field - 0x1p16 : field;
}

static double half_value(double field) {
    int bits = (int)field, exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

static double nearest_half(double x) {
    double step = ldexp(1, MAX(ilogb(x), -14) - 10), rounded = nearbyint(x / step) * step;
    return fabs(rounded) > 65504 ? copysign(INFINITY, x) : rounded;
}

// The product is rounded to a float first, which may tip a near tie.
static Expected packed_field(double x, double low, double largest) {
    return (Expected){fmin(fmax(x, low), 1) * largest, 0.5 + largest * 0x1p-24};
}

BY_VECTOR(unpack_unorm, within_ulps(a[i % 2] / UINT16_MAX, 2.5))
BY_VECTOR(unpack_snorm, within_ulps(fmax(signed_field(a[i % 2]) / INT16_MAX, -1), 2.5))
BY_VECTOR(unpack_half, exactly(half_value(a[i % 2])))
BY_VECTOR(pack_unorm, packed_field(a[i % 2], 0, UINT16_MAX))
BY_VECTOR(pack_snorm, packed_field(a[i % 2], -1, INT16_MAX))
BY_VECTOR(pack_half, exactly(nearest_half(a[i % 2])))

// clang-format off
SWEEPS(packing_is_accurate,
    {"unpackUnorm2x16(word).xyxy", WORDS, unpack_unorm_of},
    {"unpackSnorm2x16(word).xyxy", WORDS, unpack_snorm_of},
    {"unpackHalf2x16(word).xyxy", WORDS, unpack_half_of},
    {"vec4(uvec4(packUnorm2x16(a.xy)) << uvec4(16, 0, 16, 0) >> 16)", NEAR_ONE, pack_unorm_of},
    {"vec4(ivec4(packSnorm2x16(a.xy)) << ivec4(16, 0, 16, 0) >> 16)", NEAR_ONE, pack_snorm_of},
    {"unpackHalf2x16(packHalf2x16(a.xy)).xyxy", WIDE, pack_half_of})
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_accurate),        cmocka_unit_test(rounding_is_exact),
        cmocka_unit_test(common_functions_are_accurate), cmocka_unit_test(geometric_functions_are_accurate),
        cmocka_unit_test(matrix_functions_are_accurate), cmocka_unit_test(packing_is_accurate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
