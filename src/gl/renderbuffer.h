// Renderbuffer objects. The drawing buffer is made of them too.
#pragma once

#include "gl/formats.h"
#include "gl/object.h"

typedef struct GlRenderbuffer {
    GlObject object;
    const GlFormat *format; // NULL until it is given storage.
    DeviceImage *image;     // NULL while it is empty.
    uint32_t width, height;
} GlRenderbuffer;

extern const GlKind gl_renderbuffer_kind;

// Gives it blank storage. False, with nothing changed, if there is no memory.
bool gl_define_renderbuffer(GlContext *gl, GlRenderbuffer *renderbuffer, const GlFormat *format,
                            uint32_t width, uint32_t height, uint32_t samples);
// INVALID_VALUE beyond MAX_RENDERBUFFER_SIZE.
bool gl_check_renderbuffer_size(GlContext *gl, uint32_t width, uint32_t height);
bool gl_check_renderbuffer_target(GlContext *gl, GLenum target);
