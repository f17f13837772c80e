// The elementary functions against double precision, and their special values.
#include "ir/maths.h"

#include "base/isa.h"
#include "ir/interpreter.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    SWEEP_WAVES = 4096
};

typedef struct Wave {
    IrWave head;
    IrLanes x, y, result;
} Wave;

// One of `unary` and `binary`, ready to run.
typedef struct Function {
    IrValue (*unary)(IrBuilder *b, IrValue x);
    IrValue (*binary)(IrBuilder *b, IrValue x, IrValue y);
    const float *constant_y; // NULL if y comes from the wave.
    Arena arena;
    size_t size;
    IrRoutine *routine;
    void *scratch;
} Function;

static void build(void *context) {
    Function *f = context;
    IrBuilder *b = ir_begin(&f->arena);
    IrValue x = ir_load_lanes(b, (IrAddress){ir_wave(b), offsetof(Wave, x)});
    IrValue y = f->constant_y ? ir_float(b, *f->constant_y)
                              : ir_load_lanes(b, (IrAddress){ir_wave(b), offsetof(Wave, y)});
    f->size = ir_size(b);
    IrValue result = f->unary ? f->unary(b, x) : f->binary(b, x, y);
    f->size = ir_size(b) - f->size;
    ir_store_lanes(b, (IrAddress){ir_wave(b), offsetof(Wave, result)}, result);
    f->routine = ir_interpreter_create(&f->arena, ir_finish(b));
}

static void open_function(Function *f) {
    assert_true(arena_try(&f->arena, build, f));
    f->scratch = aligned_alloc(CACHE_LINE, align_up(f->routine->scratch_size + 1, CACHE_LINE));
}

static void close_function(Function *f) {
    free(f->scratch);
    free(f->routine);
    arena_free(&f->arena);
}

static void run(const Function *f, Wave *wave) {
    wave->head = (IrWave){.lanes = IR_WAVE_LANES};
    FloatState saved = float_state_enter();
    f->routine->run(f->routine, &wave->head, NULL, f->scratch);
    float_state_leave(saved);
}

static float value_at(Function f, float x, float y) {
    Wave wave = {.x.floats = {x}, .y.floats = {y}};
    open_function(&f);
    run(&f, &wave);
    close_function(&f);
    return wave.result.floats[0];
}

#define AT(function, x) value_at((Function){.unary = (function)}, x, 0)
#define AT2(function, x, y) value_at((Function){.binary = (function)}, x, y)

// Sweeps

static double ulp(double value) {
    return ldexp(1, ilogb(fmax(fabs(value), FLT_MIN)) - 23);
}

// Between `low` and `high`: evenly, or evenly among the floats, which must then have one sign.
typedef struct Range {
    float low, high;
    bool by_bits;
} Range;

static float point_in(Range range, double fraction) {
    if (!range.by_bits)
        return (float)(range.low + fraction * ((double)range.high - range.low));
    uint32_t low = float_to_bits(range.low);
    return float_from_bits(low + (uint32_t)(fraction * (float_to_bits(range.high) - low)));
}

typedef struct Expected {
    double value, tolerance;
} Expected;

static void sweep(Function f, Range x, Range y, Expected (*reference)(double x, double y)) {
    open_function(&f);
    for (int w = 0; w < SWEEP_WAVES; w++) {
        Wave wave;
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            double step = w * IR_WAVE_LANES + lane;
            wave.x.floats[lane] = point_in(x, step / (SWEEP_WAVES * IR_WAVE_LANES - 1));
            wave.y.floats[lane] = point_in(y, fmod(step * 0.6180339887498949, 1));
        }
        run(&f, &wave);
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            Expected expected = reference(wave.x.floats[lane], wave.y.floats[lane]);
            if (!(fabs(wave.result.floats[lane] - expected.value) <= expected.tolerance))
                fail_msg("at %.9g, %.9g: %.9g is not within %.3g of %.9g", wave.x.floats[lane],
                         wave.y.floats[lane], wave.result.floats[lane], expected.tolerance, expected.value);
        }
    }
    close_function(&f);
}

// Defines NAME_reference, in terms of x, y and the exact `value`.
#define REFERENCE(name, exact, tolerance)                                                                    \
    static Expected name##_reference(double x, double y) {                                                   \
        (void)y;                                                                                             \
        double value = (exact);                                                                              \
        return (Expected){value, tolerance};                                                                 \
    }

#define SWEEP(name, ...)                                                                                     \
    sweep((Function){.unary = ir_##name}, (Range){__VA_ARGS__}, (Range){0}, name##_reference)

static double log_tolerance(double x, double value) {
    return x >= 0.5 && x <= 2 ? 0x1p-21 : 3 * ulp(value);
}

// GLSL ES 3.00 lets pow inherit the error of exp2(y * log2(x)).
static double pow_tolerance(double x, double y, double value) {
    double exponent = y * log2(x);
    double exponent_error = fabs(y) * log_tolerance(x, log2(x)) + ulp(exponent) / 2;
    return value * M_LN2 * exponent_error + (3 + 2 * fabs(exponent)) * ulp(value);
}

REFERENCE(sin, sin(x), fmin(3e-7, 2 * fabs(x) * 3e-7))
REFERENCE(cos, cos(x), 4e-7)
REFERENCE(tan, tan(x), 4e-7 * (1 + fabs(value)) / fabs(cos(x)))
REFERENCE(asin, asin(x), 3e-6)
REFERENCE(acos, acos(x), 3e-6)
REFERENCE(atan, atan(x), fmin(3e-6, 4e-5 * fabs(value)))
REFERENCE(atan2, atan2(x, y), 3e-6)
REFERENCE(exp2, exp2(x), (3 + 2 * fabs(x)) * ulp(value))
REFERENCE(exp, exp(x), (3 + 2 * fabs(x)) * ulp(value))
REFERENCE(log2, log2(x), log_tolerance(x, value))
REFERENCE(log, log(x), log_tolerance(x, value))
REFERENCE(inversesqrt, 1 / sqrt(x), 2 * ulp(value))
REFERENCE(pow, pow(x, y), pow_tolerance(x, y, value))
REFERENCE(sinh, sinh(x), 3e-5 * fabs(value))
REFERENCE(cosh, cosh(x), (3 + 2 * fabs(x)) * 0x1p-23 * value)
REFERENCE(tanh, tanh(x), fmin(3e-7, 3e-5 * fabs(value)))
REFERENCE(asinh, asinh(x), fmin(4e-7 * (1 + fabs(value)), 3e-5 * fabs(value)))
REFERENCE(acosh, acosh(x), 4e-7 * (1 + value))
REFERENCE(atanh, atanh(x), fmin(4e-7 * (1 + fabs(value)), 3e-5 * fabs(value)))

static void circular_functions_are_accurate(void **state) {
    (void)state;
    SWEEP(sin, -7, 7, false);
    SWEEP(sin, 1e-30F, 1e6F, true);
    SWEEP(sin, -1e6F, 1e6F, false);
    SWEEP(cos, -7, 7, false);
    SWEEP(cos, -1e6F, 1e6F, false);
    SWEEP(tan, -1.57F, 1.57F, false);
    SWEEP(tan, 1.572F, 4.71F, false);
}

static void inverse_circular_functions_are_accurate(void **state) {
    (void)state;
    SWEEP(asin, -1, 1, false);
    SWEEP(acos, -1, 1, false);
    SWEEP(atan, -8, 8, false);
    SWEEP(atan, 1e-30F, 1e30F, true);
    sweep((Function){.binary = ir_atan2}, (Range){-5, 5, false}, (Range){-5, 5, false}, atan2_reference);
    sweep((Function){.binary = ir_atan2}, (Range){1e-15F, 1e15F, true}, (Range){-1e-15F, -1e15F, true},
          atan2_reference);
}

static void exponentials_and_logarithms_are_accurate(void **state) {
    (void)state;
    SWEEP(exp2, -1, 1, false);
    SWEEP(exp2, -1e-10F, -0.1F, true);
    SWEEP(exp2, -126, 127.9999F, false);
    SWEEP(exp, -1, 1, false);
    SWEEP(exp, -87, 88.7F, false);
    SWEEP(log2, 0.2F, 8, true);
    SWEEP(log2, FLT_MIN, FLT_MAX, true);
    SWEEP(log, 0.2F, 8, true);
    SWEEP(log, FLT_MIN, FLT_MAX, true);
    SWEEP(inversesqrt, FLT_MIN, FLT_MAX, true);
}

static void powers_are_accurate(void **state) {
    (void)state;
    sweep((Function){.binary = ir_pow}, (Range){1e-4F, 1e4F, true}, (Range){-8, 8, false}, pow_reference);
    sweep((Function){.binary = ir_pow}, (Range){0.95F, 1, false}, (Range){1, 1000, false}, pow_reference);

    static const float exponents[] = {0,     0.25F, 0.5F, 0.75F, 1,     1.5F,   2,   2.2F,
                                      0.45F, -1.3F, 5,    -1,    -0.5F, -3.25F, 100, 1023};
    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        float y = exponents[i];
        Range x = y < 10 ? (Range){1e-4F, 1e4F, true} : (Range){0.95F, 1.05F, false};
        sweep((Function){.binary = ir_pow, .constant_y = &y}, x, (Range){y, y, false}, pow_reference);
    }
}

static void hyperbolic_functions_are_accurate(void **state) {
    (void)state;
    SWEEP(sinh, -89, 89, false);
    SWEEP(sinh, 1e-10F, 2, true);
    SWEEP(cosh, -89, 89, false);
    SWEEP(cosh, -1, 1, false);
    SWEEP(tanh, -10, 10, false);
    SWEEP(tanh, 1e-10F, FLT_MAX, true);
    SWEEP(asinh, -5, 5, false);
    SWEEP(asinh, 1e-10F, 1e38F, true);
    SWEEP(acosh, 1, 1.1F, true);
    SWEEP(acosh, 1, 1e38F, true);
    SWEEP(atanh, -0.9999999F, 0.9999999F, false);
    SWEEP(atanh, 1e-10F, 0.5F, true);
    assert_true(AT(ir_cosh, 0) == 1 && AT(ir_tanh, -INFINITY) == -1 && AT(ir_atanh, 1) == INFINITY);
}

// Integers

static const uint32_t landmarks[] = {0,          1,          2,          3,          7,          16,
                                     255,        65536,      16777217,   1000000007, 0x40000000, 0x7fffffff,
                                     0x80000000, 0x80000001, 0x80000081, 0xc0000000, 0xfffffff9, 0xffffffff};

// Fills x with the landmarks, and then with words of every length.
static void fill_with_words(Wave *wave, uint32_t y) {
    for (uint32_t lane = 0; lane < IR_WAVE_LANES; lane++) {
        wave->x.words[lane] =
            lane < COUNT_OF(landmarks) ? landmarks[lane] : (lane + y) * 0x9e3779b9U >> lane % 32;
        if (lane >= IR_WAVE_LANES - 4) // The largest multiples, and the words before them.
            wave->x.words[lane] = (UINT32_MAX >> lane % 2) / MAX(y, 1) * y - lane / 2 % 2;
        wave->y.words[lane] = y;
    }
}

static void assert_divides_as_c(uint32_t y, bool is_constant) {
    IrValue (*const kinds[])(IrBuilder *, IrValue, IrValue) = {ir_udiv, ir_urem, ir_idiv, ir_irem};
    float constant = float_from_bits(y);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        Function f = {.binary = kinds[kind], .constant_y = is_constant ? &constant : NULL};
        Wave wave;
        fill_with_words(&wave, y);
        open_function(&f);
        run(&f, &wave);
        close_function(&f);
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            uint32_t x = wave.x.words[lane];
            int64_t expected[] = {x / y, x % y, (int64_t)(int32_t)x / (int32_t)y,
                                  (int64_t)(int32_t)x % (int32_t)y};
            assert_int_equal(wave.result.words[lane], (uint32_t)expected[kind]);
        }
    }
}

static void integers_divide_as_in_c(void **state) {
    (void)state;
    for (size_t i = 1; i < COUNT_OF(landmarks); i++) {
        assert_divides_as_c(landmarks[i], false);
        assert_divides_as_c(landmarks[i], true);
    }
    for (uint32_t i = 1; i < 300; i++) {
        assert_divides_as_c(i, true);
        assert_divides_as_c((i * 0x9e3779b9U >> i % 24) | 1, true);
    }
}

static void uints_convert_over_their_whole_range(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(landmarks); i++) {
        float nearest = (float)landmarks[i];
        assert_true(AT(ir_uint_to_float, float_from_bits(landmarks[i])) == nearest);
        assert_int_equal(float_to_bits(AT(ir_float_to_uint, nearest)), (uint32_t)fmin(nearest, 0xffffff00));
    }
    assert_int_equal(float_to_bits(AT(ir_float_to_uint, 2.9F)), 2);
    assert_int_equal(float_to_bits(AT(ir_float_to_uint, -5)) | float_to_bits(AT(ir_float_to_uint, NAN)), 0);
}

// Special values

static Expected within_one(double x, double y) {
    (void)x;
    (void)y;
    return (Expected){0, 1};
}

static void sine_and_cosine_never_pass_one(void **state) {
    (void)state;
    sweep((Function){.unary = ir_sin}, (Range){1, FLT_MAX, true}, (Range){0}, within_one);
    sweep((Function){.unary = ir_cos}, (Range){-1, -FLT_MAX, true}, (Range){0}, within_one);
    sweep((Function){.unary = ir_sin}, (Range){1.57F, 1.572F, false}, (Range){0}, within_one);
}

static void landmark_angles_are_exact(void **state) {
    (void)state;
    assert_true(AT(ir_sin, 0) == 0 && AT(ir_cos, 0) == 1 && AT(ir_tan, 0) == 0);
    assert_true(AT(ir_sin, (float)M_PI_2) == 1 && AT(ir_cos, (float)M_PI) == -1);
    assert_true(AT(ir_asin, 0) == 0 && AT(ir_acos, 1) == 0 && AT(ir_acos, -1) == (float)M_PI);
    assert_true(AT(ir_atan, 0) == 0 && AT(ir_atan, -INFINITY) == -(float)M_PI_2);
    assert_true(AT2(ir_atan2, 0, 0) == 0 && AT2(ir_atan2, 0, -1) == (float)M_PI);
    assert_true(AT2(ir_atan2, 1, 0) == (float)M_PI_2);
}

static void powers_of_two_are_exact(void **state) {
    (void)state;
    for (int n = -126; n <= 127; n++) {
        assert_true(AT(ir_exp2, (float)n) == ldexpf(1, n));
        assert_true(AT(ir_log2, ldexpf(1, n)) == (float)n);
        assert_true(AT2(ir_pow, 2, (float)n) == ldexpf(1, n));
    }
    assert_true(AT(ir_exp, 0) == 1 && AT(ir_log, 1) == 0 && AT(ir_inversesqrt, 16) == 0.25F);
}

static void zero_and_infinity_give_their_limits(void **state) {
    (void)state;
    assert_true(AT(ir_exp2, -INFINITY) == 0 && AT(ir_exp2, -200) == 0);
    assert_true(AT(ir_exp2, 128) == INFINITY && AT(ir_exp, INFINITY) == INFINITY);
    assert_true(AT(ir_log2, 0) == -INFINITY && AT(ir_log, INFINITY) == INFINITY);
    assert_true(AT(ir_inversesqrt, 0) == INFINITY);
    assert_true(AT2(ir_pow, 0, 0.01F) == 0 && AT2(ir_pow, 0, 50) == 0 && AT2(ir_pow, 0, 0) == 1);
    assert_true(AT2(ir_pow, 0, -1) == INFINITY && AT2(ir_pow, 1, 12345.6F) == 1 && AT2(ir_pow, 7, 0) == 1);
    assert_true(AT2(ir_pow, -0.5F, 0.45F) == 0 && AT2(ir_pow, NAN, 0.45F) == 0);
}

static void a_gamma_curve_keeps_black_and_white(void **state) {
    (void)state;
    static const float exponents[] = {0.01F, 1 / 2.2F, 1.01F, 2.2F};
    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        Function f = {.binary = ir_pow, .constant_y = &exponents[i]};
        assert_true(value_at(f, 0, 0) == 0 && value_at(f, -0.0F, 0) == 0 && value_at(f, 1, 0) == 1);
        assert_true(value_at(f, -0.5F, 0) == 0 && value_at(f, NAN, 0) == 0 && value_at(f, 1e-40F, 0) == 0);
    }
}

static void nan_passes_through(void **state) {
    (void)state;
    IrValue (*const functions[])(IrBuilder *, IrValue) = {
        ir_sin, ir_cos,  ir_tan,  ir_asin, ir_acos, ir_atan,  ir_exp,   ir_exp2,
        ir_log, ir_log2, ir_sinh, ir_cosh, ir_tanh, ir_asinh, ir_acosh, ir_atanh};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        assert_true(isnan(AT(functions[i], NAN)));
    assert_true(isnan(AT(ir_log2, -1)) && isnan(AT(ir_asin, 2)) && isnan(AT(ir_sin, INFINITY)));
    assert_true(AT(ir_saturate, NAN) == 0);
}

static void a_fifth_power_takes_three_operations(void **state) {
    (void)state;
    Function f = {.binary = ir_pow, .constant_y = &(float){5}};
    open_function(&f);
    assert_int_equal(f.size, 3);
    close_function(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(circular_functions_are_accurate),
        cmocka_unit_test(inverse_circular_functions_are_accurate),
        cmocka_unit_test(exponentials_and_logarithms_are_accurate),
        cmocka_unit_test(powers_are_accurate),
        cmocka_unit_test(hyperbolic_functions_are_accurate),
        cmocka_unit_test(integers_divide_as_in_c),
        cmocka_unit_test(uints_convert_over_their_whole_range),
        cmocka_unit_test(sine_and_cosine_never_pass_one),
        cmocka_unit_test(landmark_angles_are_exact),
        cmocka_unit_test(powers_of_two_are_exact),
        cmocka_unit_test(zero_and_infinity_give_their_limits),
        cmocka_unit_test(a_gamma_curve_keeps_black_and_white),
        cmocka_unit_test(nan_passes_through),
        cmocka_unit_test(a_fifth_power_takes_three_operations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
