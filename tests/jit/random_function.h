// Random functions that use all of the builder, on a TestWave and TestConstants.
#pragma once

#include "jit/harness.h"

typedef struct RandomFunction {
    Dice dice;
    uint32_t steps;
    bool may_call;
    // The same function, written so that the builder can neither simplify nor forward anything. It needs the
    // last of the wave's lanes to be zeros.
    bool is_opaque;
} RandomFunction;

// A Build, whose context is a RandomFunction.
void build_random_function(IrBuilder *b, const void *context);

// Checks of one function, whose size and inputs come from the dice too. A failure names their state as its
// seed.
void check_function_on(Isa isa, Dice dice);
void check_function_optimised(Dice dice);
