// What can be told of a float from the few instructions that made it. NEON's minimum, maximum and conversion
// to an integer differ from the IR's only for odd operands, and mending that is left out where there are
// none.
#pragma once

#include "ir/function.h"

// Whether it is neither a denormal nor a signalling NaN.
bool arm64_is_rounded(const IrInstruction *code, IrValue value);
// Whether it is a number, and well within the range of a 32-bit integer.
bool arm64_fits_integer(const IrInstruction *code, IrValue value);
