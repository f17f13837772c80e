// Prints trees and programs for people to read. Call these inside arena_try on the text's arena.
#pragma once

#include "base/text.h"
#include "glsl/tree.h"

// In GLSL's notation, with each operation in parentheses.
void glsl_print_expression(Text *text, const GlslExpression *expression);
// The interface, the globals and the functions, one statement a line.
void glsl_print_shader(Text *text, const GlslShader *shader);
// The attributes, uniforms and varyings, with their places.
void glsl_print_program(Text *text, const GlslProgram *program);
