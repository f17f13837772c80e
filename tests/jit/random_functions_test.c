// Seeded random functions: machine code against the interpreter, and the optimiser against its absence.
#include "jit/random_function.h"

#include <stdlib.h>

// RASTRA_TEST_SEEDS asks for a longer run.
static uint32_t seed_count(void) {
    const char *wanted = getenv("RASTRA_TEST_SEEDS");
    return wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 1200;
}

static void check_against_the_interpreter(Isa isa) {
    if (!isa_is_present(isa))
        skip();
    for (uint32_t seed = 0; seed < seed_count(); seed++)
        check_function_on(isa, (Dice){seed});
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
    for (uint32_t seed = 0; seed < seed_count() / 2; seed++)
        check_function_optimised((Dice){seed});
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
