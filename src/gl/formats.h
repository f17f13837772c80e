// GL's internal formats: what each may be used for, and the pixel formats and types that fill it.
#pragma once

#include "format/compressed.h"
#include "gl/choice.h"

// A sized format is one row. An unsized one, whose name is its base, has a row for each type.
typedef struct GlFormat {
    GLenum name;
    Format pixel;
    GLenum base;     // The pixel format that uploads have.
    GLenum types[3]; // Their types. The first lies in memory as `pixel` does.
    // The GlExtensions that it takes to draw to it, to filter it, to make a texture of it, and to make a
    // renderbuffer of it in WebGL 1. In WebGL 2, whatever is sized and can be drawn to makes a renderbuffer.
    uint8_t drawing, filtering, texture, renderbuffer;
    const FormatCompression *compression; // NULL for most. Otherwise `pixel` is what it is decoded to.
} GlFormat;

static inline bool gl_format_is_sized(const GlFormat *format) {
    return format->name != format->base;
}

static inline bool gl_format_is_color(const GlFormat *format) {
    return format_is_color(format->pixel);
}

// Of red, green, blue or alpha. Depth, which converts as red, has none.
static inline uint32_t gl_color_bits(const FormatInfo *info, uint32_t channel) {
    return info->depth_bits ? 0 : info->channels[channel].bits;
}

// What shaders read from it and write to it: GLSL_FLOAT, GLSL_INT or GLSL_UINT.
static inline GlslBase gl_format_base(Format format) {
    FormatKind kind = format_info(format)->kind;
    if (kind == FORMAT_INT)
        return GLSL_INT;
    return kind == FORMAT_UINT ? GLSL_UINT : GLSL_FLOAT;
}

// "floats", "signed integers" or "unsigned integers".
const char *gl_base_name(GlslBase base);
bool gl_can_draw_to(const GlContext *gl, const GlFormat *format);

// INVALID_ENUM unless it is a pixel type. The value is the GlViewKind that holds it, GL_VIEW_NULL for none.
const GlChoice *gl_pixel_type_or_error(GlContext *gl, GLenum type);
GlViewKind gl_view_kind_of(GLenum type);
bool gl_check_pixel_format(GlContext *gl, GLenum format);
// The format whose `pixel` is how pixels of this format and type lie in a caller's memory. It takes no
// account of extensions.
const GlFormat *gl_layout_or_error(GlContext *gl, GLenum format, GLenum type);

// The internal format of this name that textures can now have, and that takes pixels of this layout.
const GlFormat *gl_texture_format_or_error(GlContext *gl, GLenum name, const GlFormat *layout);
// The first of this name that textures can now have, or NULL.
const GlFormat *gl_find_texture_format(const GlContext *gl, GLenum name);

const GlFormat *gl_renderbuffer_format_or_error(GlContext *gl, GLenum name);
// Takes no account of extensions. NULL if there is no such format.
const GlFormat *gl_find_renderbuffer_format(GLenum name);
