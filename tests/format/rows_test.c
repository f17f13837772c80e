// Each instruction set's loops for filtering and decoding against the portable ones, on random bits.
#include "base/check.h"
#include "format/compressed/block.h"

enum {
    MOST_PIXELS = FORMAT_STRIP_BLOCKS / 2,
    LOOP_COUNT = 3 + 2 + FORMAT_CODING_COUNT,
};

typedef struct Inputs {
    uint8_t rows[4][2 * MOST_PIXELS * FORMAT_LARGEST_PIXEL];
    float weights[MOST_PIXELS];
    bool choice;
    size_t count;
} Inputs;

static void run_loop(const FormatRows *rows, int loop, uint32_t *to, const Inputs *in) {
    FormatHalver *const halvers[] = {rows->halve_bytes, rows->halve_shorts, rows->halve_floats};
    FormatMixer *const mixers[] = {rows->mix_bytes, rows->mix_floats};
    if (loop < 3)
        halvers[loop](to, (const void *[]){in->rows[0], in->rows[1], in->rows[2], in->rows[3]},
                      in->choice ? 2 : 4, in->count);
    else if (loop < 5)
        mixers[loop - 3](to, in->rows[0], in->rows[1], in->weights, in->choice, in->count);
    else
        rows->decoders[loop - 5](to, in->rows[0], (FormatCoding)(loop - 5),
                                 align_up(in->count, FORMAT_BLOCK_GROUP));
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    (void)state;
    Dice dice = {1};
    for (int round = 0; round < 40 * LOOP_COUNT; round++) {
        Inputs in = {.choice = dice_one_in(&dice, 2), .count = (size_t)dice_int(&dice, 1, MOST_PIXELS)};
        for (size_t i = 0; i < sizeof in.rows; i++)
            in.rows[i % 4][i / 4] = (uint8_t)(dice_one_in(&dice, 4) ? 0xff : dice_int(&dice, 0, 255));
        for (size_t i = 0; i < MOST_PIXELS; i++)
            in.weights[i] = (float)dice_int(&dice, 0, 1000) / 1000;
        uint32_t expected[4 * FORMAT_PITCH] = {0};
        run_loop(&format_portable_rows, round % LOOP_COUNT, expected, &in);
        for (Isa isa = 0; isa < ISA_COUNT; isa++) {
            if (!isa_is_present(isa))
                continue;
            uint32_t actual[4 * FORMAT_PITCH] = {0};
            run_loop(format_rows(isa), round % LOOP_COUNT, actual, &in);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
