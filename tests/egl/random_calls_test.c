// Seeded runs of random calls.
#include "egl/random_calls.h"

ES_TEST(no_run_of_calls_harms_a_group) {
    EGLSurface second = make_pbuffer(f);
    for (uint64_t seed = 0; seed < 100; seed++)
        make_random_calls(f, second, (Dice){seed}, 1500, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {ES_CASE(no_run_of_calls_harms_a_group)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
