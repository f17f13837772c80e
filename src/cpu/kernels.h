// The two phases of a pass, compiled once for each instruction set from kernel/.
#pragma once

#include "cpu/worker.h"

typedef struct Kernels {
    // Shades, clips, culls and bins one job's primitives. False if there is no memory.
    bool (*run_geometry)(Worker *worker, Job *job);
    // Does all that the pass has for one tile, and then its part of the copy, if there is one.
    void (*run_tile)(Worker *worker, int32_t column, int32_t row, const TileCopy *copy);
} Kernels;

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
