// A fragment shader's inputs, from each quad's place and its primitive's Record.
#pragma once

#include "cpu/shader/shader.h"

typedef struct Interpolator {
    IrBuilder *b;
    const GlslProgram *program;
    IrValue center[2]; // Of each lane's pixel, from the Record's origin.
} Interpolator;

// Fills in the ports, but for their callback. The result serves that, for the rest of the function.
Interpolator interpolate_inputs(IrBuilder *b, const GlslProgram *program, ShaderPorts *ports);
IrValue interpolate_at(const Interpolator *in, uint32_t word, InterpolateAt where, const IrValue operands[2]);
