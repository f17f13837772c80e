// What a developer may ask to be told of each compiled routine, through the environment.
//
//   RASTRA_PERF_MAP        Names the routines for perf, in /tmp/perf-PID.map.
//   RASTRA_JIT_DUMP=DIR    Writes DIR/NAME-ADDRESS.ir, the scheduled IR with each stage's offset in the code,
//                          and DIR/NAME-ADDRESS.bin, for objdump -D -b binary -m i386:x86-64, or aarch64.
#pragma once

#include "jit/generator.h"

// Call inside arena_try. A file that cannot be written is left out.
void jit_report(const Jit *jit, const JitStages *stages, const IrRoutine *routine, const char *name);
