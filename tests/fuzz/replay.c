// Runs a fuzz target without a fuzzer: on the files that are named, and on some seeded noise.
#include "fuzz/fuzz.h"

#include <stdio.h>

enum {
    NOISY_INPUTS = 24,
    LONGEST_INPUT = 1 << 16,
};

static uint8_t input[LONGEST_INPUT];

static void kept_inputs_show_no_fault(void **state) {
    for (char **path = *state; *path; path++) {
        print_message("%s\n", *path);
        FILE *file = fopen(*path, "rb");
        assert_non_null(file);
        size_t size = fread(input, 1, sizeof input, file);
        assert_true(feof(file));
        fclose(file);
        LLVMFuzzerTestOneInput(input, size);
    }
}

static void noise_shows_no_fault(void **state) {
    (void)state;
    Dice dice = {1};
    for (size_t round = 0; round < NOISY_INPUTS; round++) {
        size_t size = 8 * round * round;
        for (size_t i = 0; i < size; i++)
            input[i] = (uint8_t)dice_word(&dice);
        LLVMFuzzerTestOneInput(input, size);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(kept_inputs_show_no_fault, argv + 1),
        cmocka_unit_test(noise_shows_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
