// Blending and colour masks, which each draw buffer has for itself. They are kept as the device takes them.
#pragma once

#include "gl/finding.h"
#include "gl/gl.h"

GlEnumName gl_blend_factor_name(BlendFactor factor);
void gl_init_blends(DeviceBlend blends[GLSL_MAX_DRAW_BUFFERS]);
// For every draw buffer.
void gl_set_blending(GlContext *gl, bool enabled);
bool gl_check_draw_buffer_index(GlContext *gl, uint32_t buffer);
// Null if the parameter is none of blending's.
GlValue gl_blend_parameter(const DeviceBlend *blend, GLenum pname);
// The rules for a draw that extensions of blending add.
bool gl_check_blend_rules(GlContext *gl, const DeviceState *state, const GlslProgram *glsl);
