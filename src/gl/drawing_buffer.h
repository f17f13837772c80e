// The drawing buffer: the default framebuffer, and the picture last presented from it.
//
// Presenting only sets a flag. The presented picture stays in the colour buffer until that is next used.
// Then a buffer that is not preserved swaps images with a spare and is cleared, and only a preserved one is
// copied. A context that never presents has no spare.
#pragma once

#include "gl/framebuffer.h"

typedef enum GlPresented {
    GL_PRESENTED_NOTHING,
    GL_PRESENTED_IN_PLACE,
    GL_PRESENTED_IN_SPARE,
} GlPresented;

typedef struct GlDrawingBuffer {
    GlFramebuffer framebuffer;
    GlRenderbuffer color, depth_stencil;
    DeviceImage *spare;
    GlPresented presented;
    bool has_drawn; // Since it was last presented.

    // OpenGL ES uses only that flag and the framebuffer, to which a surface's pictures are attached
    // (surface.c).
    GlFramebuffer for_reading; // Which may be of another surface.
    bool has_had_surface;
} GlDrawingBuffer;

// Of the size in the context's options, or smaller. False if there is no memory at all.
bool gl_create_drawing_buffer(GlContext *gl);
// A buffer that is smaller than was asked for is no GL error, but it is a finding. As the last act of a call.
void gl_report_shrinking(GlContext *gl);
void gl_release_drawing_buffer(GlContext *gl);

// As gl_snapshot, on a context that is not lost, and leaving it so.
void gl_copy_picture(GlContext *gl, bool presented, bool premultiplied, void *pixels);

// Comes before any framebuffer's pictures are read or written, and may change their surfaces.
bool gl_prepare_framebuffer_or_error(GlContext *gl, const GlFramebuffer *framebuffer, bool will_write);
