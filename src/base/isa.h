// The instruction sets that Rastra runs on, and the floating-point state that makes them agree.
#pragma once

#include "base/basics.h"

// Slowest first.
typedef enum Isa {
    ISA_INTERPRETER,
    ISA_AVX2,   // With FMA, F16C, BMI1 and BMI2.
    ISA_AVX512, // F, BW, DQ and VL, besides all of that.
    ISA_NEON,   // Armv8.0's, which every arm64 CPU that runs Linux programs has.
    ISA_COUNT,
} Isa;

// As RASTRA_ISA spells it.
const char *isa_name(Isa isa);
bool isa_is_present(Isa isa);
Isa isa_best(void);

// Tells the CPU that this is a spinning wait.
void isa_pause(void);

typedef uint64_t FloatState;

// Sets round-to-nearest, no traps, and denormals as zero on input and output. Returns the state to put back.
FloatState float_state_enter(void);
void float_state_leave(FloatState saved);
