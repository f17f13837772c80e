// Generated shaders: machine code against the interpreter, and lowering against itself.
#include "cpu/shader/random_shaders.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dice dice = dice_from_input(data, size);
    (dice.state >> 8 & 3 ? check_shader_anywhere : check_shader_folded)(dice);
    return 0;
}
