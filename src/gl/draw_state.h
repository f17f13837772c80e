// Brings the context's GlDrawCache up to date: works out each stale part of the device's state, and checks
// the rules that depend on state alone. A part that fails stays stale, so each draw reports it again.
#pragma once

#include "gl/context.h"

// Only the targets, which is all that a clear needs.
bool gl_update_targets_or_error(GlContext *gl);
bool gl_update_draw_state_or_error(GlContext *gl);

// The rules between the parts (draw_rules.c).
bool gl_check_draw_rules(GlContext *gl, const GlExecutable *executable);
// The one of them that holds for a clear too.
bool gl_check_views_untimed(GlContext *gl);

// Each view of OVR_multiview2 is drawn to the next layer.
DeviceTargets gl_targets_of_view(const DeviceTargets *first, uint32_t view);
// What the scissor test leaves of the targets, which are up to date.
Rect gl_scissor_area(const GlContext *gl);
// How many elements of an enabled array lie within its buffer.
uint64_t gl_count_elements(const GlContext *gl, uint32_t location);
// The name of the current program's attribute at a location.
const char *gl_attribute_name(const GlContext *gl, uint32_t location);

enum {
    GL_CAUSE_SIZE = 512
};

// For a draw that needs more vertices or instances than its arrays have (draw_overrun.c). If it may go ahead,
// `cause` is for the warning that follows it.
bool gl_check_overrun(GlContext *gl, const DeviceDraw *draw, uint64_t vertices, char cause[GL_CAUSE_SIZE]);
void gl_warn_of_overrun(GlContext *gl, const char *cause);
// For the next finding, which is that the buffer is too short for a draw.
void gl_add_buffer_clues(GlContext *gl, const GlBuffer *buffer);

// INVALID_VALUE unless the mask is of colour, depth and stencil alone.
bool gl_check_buffer_bits(GlContext *gl, uint32_t mask);

// Ends a draw, clear or blit, which the device has taken or refused.
static inline void gl_leave_drawing(GlContext *gl, bool is_taken) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    if (UNLIKELY(gl->device->loss || gl->device->has_dropped_work)) {
        gl_leave(gl);
        if (gl->is_lost)
            return;
    }
    if (UNLIKELY(!is_taken)) {
        gl_memory_error(gl, "drawing");
    } else if (!buffer->has_drawn && gl->bound.framebuffers[GL_POINT_DRAW] == &buffer->framebuffer) {
        const GlCallbacks *callbacks = &gl->options.callbacks;
        buffer->has_drawn = true;
        if (callbacks->on_draw)
            callbacks->on_draw(callbacks->user);
    }
}
