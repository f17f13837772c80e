// What the fuzz targets share. A target is one function, which takes any bytes and fails an assertion, or
// trips a sanitizer, if they show a fault.
#pragma once

#include "base/check.h"

// Gives 0.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// For a target that hands its input to a generator. The first roll is their state, and so serves as a seed.
static inline Dice dice_from_input(const uint8_t *data, size_t size) {
    Dice dice = {.script = {data, size}};
    dice.state = dice_word(&dice);
    return dice;
}

// An input of fuzz_glsl is a character with these flags. Then come a vertex shader, a fragment shader and the
// names of varyings to capture, with a separator between each and the next.
enum {
    FUZZ_GLSL_ES3 = 1 << 0,
    FUZZ_GLSL_WEBGL = 1 << 1,
    FUZZ_GLSL_EXTENSIONS = 1 << 2,
    FUZZ_GLSL_SEPARATE_CAPTURES = 1 << 3,
    FUZZ_GLSL_SEPARATOR = '`',
};
