// Checks a random shader against itself. A failure names the dice's state as its seed.
#pragma once

#include "base/check.h"

// On every instruction set, and among other lanes.
void check_shader_anywhere(Dice dice);
// With its inputs as varyings, as uniforms and as constants.
void check_shader_folded(Dice dice);
