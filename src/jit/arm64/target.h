// The back end for arm64. It writes code on any machine, whether or not it can run it.
#pragma once

#include "jit/generator.h"

extern const JitTarget NEON_TARGET;
