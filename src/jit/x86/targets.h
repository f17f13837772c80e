// The back ends for x86-64. They write code on any machine, whether or not it can run it.
#pragma once

#include "jit/generator.h"

extern const JitTarget AVX2_TARGET, AVX512_TARGET;
