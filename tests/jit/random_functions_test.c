// Seeded random functions: machine code against the interpreter, and the optimiser against its absence.
#include "jit/random_function.h"

#include <stdlib.h>

// RASTRA_TEST_SEEDS asks for a longer run.
static uint32_t seed_count(void) {
    const char *wanted = getenv("RASTRA_TEST_SEEDS");
    return wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 1200;
}

typedef struct Variant {
    Isa isa, callee_isa;
    bool is_opaque, is_split;
} Variant;

static void run_variant(RandomFunction options, Variant variant, uint32_t budget, TestWave *wave) {
    Random random = options.seed;
    static TestConstants constants;
    fill_constants(&constants, &random);
    fill_wave(wave, random_below(&random, 2) ? IR_WAVE_LANES : 1 + random_below(&random, IR_WAVE_LANES),
              &random);
    wave->lanes[TEST_LANES - 1] = (IrLanes){0};
    wave->head.loop_budget = budget;

    RandomFunction callee_options = {.seed = ~options.seed, .steps = 20};
    IrRoutine *callee = compile(build_random_function, &callee_options, variant.callee_isa);
    constants.callee = callee;
    options.is_opaque = variant.is_opaque;
    IrRoutine *uniform_work = NULL;
    IrRoutine *routine =
        compile_split(build_random_function, &options, variant.isa, variant.is_split ? &uniform_work : NULL);
    if (uniform_work)
        run(uniform_work, &(TestWave){.head.lanes = 1}, &constants);
    run(routine, wave, &constants);
    jit_free(uniform_work);
    jit_free(routine);
    jit_free(callee);
}

static RandomFunction function_for(uint32_t seed) {
    return (RandomFunction){.seed = seed, .steps = 10 + seed * 37 % 500, .may_call = true};
}

static void check_against_the_interpreter(Isa isa) {
    if (!isa_is_present(isa))
        skip();
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        uint32_t budget = seed % 7 ? UINT32_MAX : 300;
        bool is_split = seed % 3 == 0;
        TestWave expected;
        run_variant(function_for(seed), (Variant){.is_split = is_split}, budget, &expected);
        Variant variant = {isa, seed % 5 ? isa : ISA_INTERPRETER, .is_split = is_split};
        TestWave wave;
        run_variant(function_for(seed), variant, budget, &wave);
        if (!waves_agree(&expected, &wave) || memcmp(&expected.head, &wave.head, sizeof wave.head) != 0)
            fail_msg("seed %u differs on %s", seed, isa_name(isa));
    }
}

static void avx2_matches_the_interpreter(void **state) {
    (void)state;
    check_against_the_interpreter(ISA_AVX2);
}

static void avx512_matches_the_interpreter(void **state) {
    (void)state;
    check_against_the_interpreter(ISA_AVX512);
}

static void neon_matches_the_interpreter(void **state) {
    (void)state;
    check_against_the_interpreter(ISA_NEON);
}

static void optimising_changes_no_result(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < seed_count() / 2; seed++) {
        RandomFunction options = function_for(seed);
        TestWave expected;
        TestWave wave;
        run_variant(options, (Variant){.is_opaque = true}, UINT32_MAX, &expected);
        run_variant(options, (Variant){.is_split = seed % 3}, UINT32_MAX, &wave);
        if (!waves_agree(&expected, &wave))
            fail_msg("seed %u differs", seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avx2_matches_the_interpreter),
        cmocka_unit_test(avx512_matches_the_interpreter),
        cmocka_unit_test(neon_matches_the_interpreter),
        cmocka_unit_test(optimising_changes_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
