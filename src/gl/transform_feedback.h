// Transform feedback objects: the buffers that draws write their vertices to, and how far they have got.
#pragma once

#include "gl/buffer.h"
#include "gl/program.h"

typedef struct GlTransformFeedback {
    GlObject object;
    GlBufferRange ranges[GLSL_MAX_CAPTURE_BUFFERS];
    GlProgram *program; // Held while it is active, and else NULL.
    bool is_paused;
    GLenum mode;
    uint64_t vertices; // Written since it began.
} GlTransformFeedback;

extern const GlKind gl_feedback_kind;

void gl_release_feedback(GlContext *gl, void *object);

// Whether the bound object would write to the buffer. WebGL forbids any other use of such a buffer.
bool gl_is_feedback_buffer(const GlContext *gl, const GlBuffer *buffer);
// INVALID_OPERATION while the bound object is active and not paused.
bool gl_check_not_capturing(GlContext *gl);

// Checks a draw that is to be captured, cuts it to whole primitives, and finds where each buffer's part goes.
// There must also be room for the `pending` vertices of draws that were checked and are not yet made.
bool gl_check_capture(GlContext *gl, DeviceDraw *draw, uint64_t pending,
                      DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS]);
// Captures a strip, fan or loop, which no device does, and draws nothing. False if there is no memory.
bool gl_capture_connected(GlContext *gl, const DeviceDraw *draw);
// The device has taken that draw.
void gl_count_capture(GlContext *gl, const DeviceDraw *draw);
