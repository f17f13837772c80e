// GL's names for pixel formats, what each may be used for, and how pixels lie in a caller's memory.
#pragma once

#include "gl/state.h"

typedef struct GlFormat {
    GLenum name; // A texture's format, which in WebGL 1 is its internal format too; or a renderbuffer's.
    GLenum type; // 0 for a renderbuffer.
    Format pixel;
    // The GlExtensions that it takes to create it, to draw to it and to filter it.
    uint8_t creating, drawing, filtering;
} GlFormat;

const GlFormat *gl_texture_format_or_error(GlContext *gl, GLenum format, GLenum type);
const GlFormat *gl_renderbuffer_format_or_error(GlContext *gl, GLenum internal_format);
// Both take no account of extensions, and give NULL if there is no such format.
const GlFormat *gl_find_texture_format(GLenum format, GLenum type);
const GlFormat *gl_find_renderbuffer_format(GLenum internal_format);
// Whether textures can now have this format.
bool gl_is_texture_format(const GlContext *gl, GLenum format);

static inline bool gl_format_is_color(const GlFormat *format) {
    const FormatInfo *info = format_info(format->pixel);
    return !info->depth_bits && !info->stencil_bits;
}

// The type that readPixels takes for a colour buffer of this format. The format it takes is RGBA.
static inline GLenum gl_read_type(const GlFormat *format) {
    return format_info(format->pixel)->kind == FORMAT_FLOAT ? GL_FLOAT : GL_UNSIGNED_BYTE;
}

// Checks that a view, which is not null, is of the format's type and large enough, and finds its rows.
bool gl_check_view(GlContext *gl, GlView view, const GlFormat *format, const GlPixelStore *store, Rect area,
                   Pixels *pixels);

// The same `height` rows, last first.
static inline Pixels gl_flip_pixels(Pixels pixels, int32_t height) {
    return (Pixels){(char *)pixels.data + (height - 1) * pixels.stride, -pixels.stride, pixels.format};
}
