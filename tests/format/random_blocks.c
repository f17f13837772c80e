// Random bytes reach every mode of most formats. BC7's last modes and ASTC's legal blocks need help.
#include "format/random_blocks.h"

#include "base/check.h"

static void set_field(uint64_t *bits, unsigned lowest, unsigned count, uint64_t value) {
    uint64_t mask = ((UINT64_C(1) << count) - 1) << lowest;
    *bits = (*bits & ~mask) | (value << lowest & mask);
}

static void bias_astc(uint64_t *bits, Dice *dice) {
    static const uint8_t ldr_modes[] = {0, 1, 4, 5, 6, 8, 9, 10, 12, 13};
    if (dice_one_in(dice, 32)) { // A void extent, often with its reserved bits set, and often unbounded.
        set_field(bits, 0, dice_one_in(dice, 4) ? 9 : 12, 0xdfc);
        if (dice_one_in(dice, 2))
            set_field(bits, 12, 52, UINT64_MAX);
        return;
    }
    if (dice_one_in(dice, 2)) { // A grid four weights wide, which fits every block if it is not too tall.
        set_field(bits, 2, 2, 0);
        set_field(bits, 7, 2, 0);
    }
    if (dice_one_in(dice, 2)) {
        unsigned mode = ldr_modes[dice_below(dice, COUNT_OF(ldr_modes))];
        if (*bits >> 11 & 3)
            set_field(bits, 23, 6, mode << 2);
        else
            set_field(bits, 13, 4, mode);
    }
}

void random_blocks(uint8_t *blocks, size_t count, const FormatCompression *compression, uint64_t seed) {
    static const uint8_t extremes[] = {0, 1, 0x7f, 0x80, 0x81, 0xff};
    Dice dice = {seed};
    for (uint8_t *block = blocks; count--; block += compression->block_size) {
        bool is_extreme = dice_one_in(&dice, 8);
        for (size_t i = 0; i < compression->block_size; i++) {
            uint32_t word = dice_word(&dice);
            block[i] = is_extreme && dice_one_in(&dice, 2) ? extremes[word % COUNT_OF(extremes)] : word;
        }

        uint64_t bits;
        memcpy(&bits, block, sizeof bits);
        if (compression->family == FORMAT_FAMILY_ASTC) {
            bias_astc(&bits, &dice);
        } else if (compression->family == FORMAT_FAMILY_BPTC && compression->decoded != FORMAT_RGBX16F) {
            unsigned mode = dice_int(&dice, 0, 8);
            set_field(&bits, 0, mode + 1, 1U << mode);
        }
        memcpy(block, &bits, sizeof bits);
    }
}
