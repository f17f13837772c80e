// A fragment shader's inputs, from each quad's place and its primitive's Record.
#pragma once

#include "cpu/shader/shader.h"

void interpolate_inputs(IrBuilder *b, const GlslProgram *program, ShaderPorts *ports);
