// The results that operations.h promises where machines and languages differ.
#include "ir/evaluate.h"

#include "base/isa.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ONE 0x3f800000
#define TWO 0x40000000
#define MINUS 0x80000000
#define INFINITE 0x7f800000
#define QUIET_NAN 0x7fc00001
#define LOUD_NAN 0x7f800002

static const struct {
    IrOp op;
    uint32_t a, b, c, result;
} CASES[] = {
    // NaNs
    {IR_FADD, QUIET_NAN, LOUD_NAN, 0, QUIET_NAN},
    {IR_FMUL, ONE, LOUD_NAN, 0, 0x7fc00002},
    {IR_FNMA, ONE, LOUD_NAN, QUIET_NAN, 0x7fc00002},
    {IR_FMS, 0, INFINITE, QUIET_NAN, QUIET_NAN},
    {IR_FDIV, 0, 0, 0, 0xffc00000},
    {IR_FSQRT, MINUS | ONE, 0, 0, 0xffc00000},
    {IR_FMIN, QUIET_NAN, ONE, 0, ONE},
    {IR_FMAX, ONE, LOUD_NAN, 0, LOUD_NAN},
    {IR_FEQ, QUIET_NAN, QUIET_NAN, 0, 0},
    {IR_FNE, QUIET_NAN, QUIET_NAN, 0, 0xffffffff},
    // Denormals
    {IR_FMUL, 0x007fffff, TWO, 0, 0},
    {IR_FDIV, MINUS | 0x00800000, TWO, 0, MINUS},
    {IR_FMAX, 1, MINUS | ONE, 0, 0},
    {IR_FFLOOR, MINUS | 1, 0, 0, MINUS},
    {IR_FEQ, 1, MINUS, 0, 0xffffffff},
    // Rounding. The second sum lies just below a tie, on which a double would land.
    {IR_FMA, 0x3f800001, 0x3f7fffff, MINUS | ONE, 0x337ffffe},
    {IR_FMA, 0x3f800001, 0x337ffffe, 0x3f800001, 0x3f800001},
    {IR_FROUND, 0x40200000, 0, 0, TWO},
    {IR_ROUND_TO_INT, 0xbfc00000, 0, 0, 0xfffffffe},
    {IR_TRUNC_TO_INT, 0xbfc00000, 0, 0, 0xffffffff},
    {IR_TRUNC_TO_INT, 0x4f000000, 0, 0, MINUS},
    {IR_ROUND_TO_INT, QUIET_NAN, 0, 0, MINUS},
    // Halves
    {IR_FROM_HALF, 0xffff0001, 0, 0, 0x33800000},
    {IR_TO_HALF, 0x33000000, 0, 0, 0},
    {IR_TO_HALF, 0x33000001, 0, 0, 1},
    {IR_TO_HALF, 0x477fefff, 0, 0, 0x7bff},
    {IR_TO_HALF, 0xc77ff000, 0, 0, 0xfc00},
    // Integers
    {IR_IDIV, 0xfffffff9, 2, 0, 0xfffffffd},
    {IR_IDIV, 5, 0, 0, MINUS},
    {IR_IDIV, MINUS, 0xffffffff, 0, MINUS},
    {IR_SHL, 1, 32, 0, 0},
    {IR_SAR, MINUS, 256, 0, 0xffffffff},
    {IR_ADD16, 0x0001ffff, 0x00010001, 0, 0x00020000},
    {IR_MULHI16, 0xffff8000, 0xffff0004, 0, 0xfffe0002},
};

static void edge_cases_have_their_stated_results(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        uint32_t result;
        FloatState saved = float_state_enter();
        ir_evaluate(CASES[i].op, 0, 1, &result, &CASES[i].a, &CASES[i].b, &CASES[i].c);
        float_state_leave(saved);
        if (result != CASES[i].result)
            fail_msg("case %zu, %s, gave %#x", i, ir_operations[CASES[i].op].name, result);
    }
}

static void immediates_pick_bytes_and_lanes(void **state) {
    (void)state;
    const uint32_t words[4] = {0x44332211, 1, 2, 3};
    uint32_t results[4];
    ir_evaluate(IR_BYTES, 0x00800301, 1, results, words, words, words);
    assert_int_equal(results[0], 0x11004422);
    ir_evaluate(IR_QUAD_SHUFFLE, 3 | 3 << 2 | 1 << 4 | 2 << 6, 4, results, words, words, words);
    assert_memory_equal(results, ((const uint32_t[]){3, 3, 1, 2}), sizeof results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_have_their_stated_results),
        cmocka_unit_test(immediates_pick_bytes_and_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
