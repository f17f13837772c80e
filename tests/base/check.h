// cmocka, with the headers that it needs before it, and seeded random numbers.
#pragma once

#include "base/basics.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Dice {
    uint64_t state;
    // A fuzzer's input. While it lasts, each roll depends on its next two bytes alone, so that a change of
    // them changes one choice.
    Bytes script;
} Dice;

static inline uint32_t dice_word(Dice *dice) {
    if (dice->script.size >= 2) {
        const uint8_t *bytes = dice->script.data;
        dice->state = bytes[0] | bytes[1] << 8;
        dice->script = (Bytes){bytes + 2, dice->script.size - 2};
    }
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice->state ^ dice->state >> 29) >> 32);
}

static inline uint32_t dice_below(Dice *dice, size_t limit) {
    return dice_word(dice) % (uint32_t)limit;
}

// From `low` to `high`, both included.
static inline int32_t dice_int(Dice *dice, int32_t low, int32_t high) {
    return low + (int32_t)dice_below(dice, (uint32_t)(high - low + 1));
}

static inline bool dice_one_in(Dice *dice, uint32_t count) {
    return dice_below(dice, count) == 0;
}

static inline float dice_float(Dice *dice, float low, float high) {
    return low + (high - low) * (float)(dice_word(dice) >> 8) * 0x1p-24F;
}
