// Writes random fragment shaders that are valid and that end.
#pragma once

#include "base/check.h"

typedef enum GeneratorMode {
    // Every number stays a small integer and nothing is left undefined, so that any correct implementation
    // of the language gives the same result, whatever it folds or fuses.
    GENERATE_EXACT,
    // All the built-in functions, infinities and NaN, indices out of range, and derivatives anywhere.
    GENERATE_ANYTHING,
} GeneratorMode;

// A shader that reads the vec4s `a` and `b`, and writes one colour. `inputs` declares those two. In version
// 300 it also reads a block of floats. With GENERATE_EXACT all must hold integers from -8 to 8. The text is
// for free().
char *generate_shader(Dice dice, int version, GeneratorMode mode, const char *inputs);
