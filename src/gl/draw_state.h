// Brings the context's GlDrawCache up to date: works out each stale part of the device's state, and checks
// the rules that depend on state alone. A part that fails stays stale, so each draw reports it again.
#pragma once

#include "gl/gl.h"

// Only the targets, which is all that a clear needs.
bool gl_update_targets_or_error(GlContext *gl);
bool gl_update_draw_state_or_error(GlContext *gl);

// What the scissor test leaves of the targets, which are up to date.
Rect gl_scissor_area(const GlContext *gl);
// How many elements of an enabled array lie within its buffer.
uint64_t gl_count_elements(const GlContext *gl, uint32_t location);
// The name of the current program's attribute at a location.
const char *gl_attribute_name(const GlContext *gl, uint32_t location);
