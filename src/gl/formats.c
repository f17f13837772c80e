// The tables of texture formats, renderbuffer formats and pixel types.
#include "gl/context.h"

#include <inttypes.h>

#define BYTES(name, type, pixel, drawing)                                                                    \
    { name, type, pixel, GL_CORE, drawing, GL_CORE }
#define HALVES(name, pixel, drawing)                                                                         \
    { name, GL_HALF_FLOAT_OES, pixel, GL_EXT_TEXTURE_HALF_FLOAT, drawing, GL_EXT_TEXTURE_HALF_FLOAT_LINEAR }
#define FLOATS(name, pixel, drawing)                                                                         \
    { name, GL_FLOAT, pixel, GL_EXT_TEXTURE_FLOAT, drawing, GL_EXT_TEXTURE_FLOAT_LINEAR }
#define DEPTHS(name, type, pixel)                                                                            \
    { name, type, pixel, GL_EXT_DEPTH_TEXTURE, GL_CORE, GL_CORE }

// The first row with a given name or type tells which extension brings that constant.
static const GlFormat texture_formats[] = {
    BYTES(GL_RGBA, GL_UNSIGNED_BYTE, FORMAT_RGBA8, GL_CORE),
    BYTES(GL_RGB, GL_UNSIGNED_BYTE, FORMAT_RGB8, GL_CORE),
    BYTES(GL_LUMINANCE, GL_UNSIGNED_BYTE, FORMAT_L8, GL_UNAVAILABLE),
    BYTES(GL_ALPHA, GL_UNSIGNED_BYTE, FORMAT_A8, GL_UNAVAILABLE),
    BYTES(GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, FORMAT_LA8, GL_UNAVAILABLE),
    BYTES(GL_RGB, GL_UNSIGNED_SHORT_5_6_5, FORMAT_RGB565, GL_CORE),
    BYTES(GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, FORMAT_RGBA4, GL_CORE),
    BYTES(GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, FORMAT_RGB5_A1, GL_CORE),
    HALVES(GL_RGBA, FORMAT_RGBA16F, GL_EXT_COLOR_BUFFER_HALF_FLOAT),
    HALVES(GL_RGB, FORMAT_RGB16F, GL_EXT_COLOR_BUFFER_HALF_FLOAT),
    HALVES(GL_LUMINANCE, FORMAT_L16F, GL_UNAVAILABLE),
    HALVES(GL_ALPHA, FORMAT_A16F, GL_UNAVAILABLE),
    HALVES(GL_LUMINANCE_ALPHA, FORMAT_LA16F, GL_UNAVAILABLE),
    FLOATS(GL_RGBA, FORMAT_RGBA32F, GL_EXT_COLOR_BUFFER_FLOAT),
    FLOATS(GL_RGB, FORMAT_RGB32F, GL_EXT_COLOR_BUFFER_FLOAT),
    FLOATS(GL_LUMINANCE, FORMAT_L32F, GL_UNAVAILABLE),
    FLOATS(GL_ALPHA, FORMAT_A32F, GL_UNAVAILABLE),
    FLOATS(GL_LUMINANCE_ALPHA, FORMAT_LA32F, GL_UNAVAILABLE),
    DEPTHS(GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, FORMAT_DEPTH16),
    DEPTHS(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, FORMAT_DEPTH24),
    DEPTHS(GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, FORMAT_DEPTH24_STENCIL8),
};

#define RENDERBUFFER(name, pixel, extension)                                                                 \
    { name, 0, pixel, extension, GL_CORE, GL_UNAVAILABLE }

static const GlFormat renderbuffer_formats[] = {
    RENDERBUFFER(GL_RGBA4, FORMAT_RGBA4, GL_CORE),
    RENDERBUFFER(GL_RGB565, FORMAT_RGB565, GL_CORE),
    RENDERBUFFER(GL_RGB5_A1, FORMAT_RGB5_A1, GL_CORE),
    RENDERBUFFER(GL_DEPTH_COMPONENT16, FORMAT_DEPTH16, GL_CORE),
    RENDERBUFFER(GL_STENCIL_INDEX8, FORMAT_STENCIL8, GL_CORE),
    RENDERBUFFER(GL_DEPTH_STENCIL, FORMAT_DEPTH24_STENCIL8, GL_CORE),
    RENDERBUFFER(GL_RGBA16F, FORMAT_RGBA16F, GL_EXT_COLOR_BUFFER_HALF_FLOAT),
    RENDERBUFFER(GL_RGB16F, FORMAT_RGB16F, GL_EXT_COLOR_BUFFER_HALF_FLOAT),
    RENDERBUFFER(GL_RGBA32F, FORMAT_RGBA32F, GL_EXT_COLOR_BUFFER_FLOAT),
    // Only the drawing buffer has these.
    RENDERBUFFER(GL_RGBA8, FORMAT_RGBA8, GL_UNAVAILABLE),
    RENDERBUFFER(GL_RGB8, FORMAT_RGB8, GL_UNAVAILABLE),
    RENDERBUFFER(GL_DEPTH_COMPONENT24, FORMAT_DEPTH24, GL_UNAVAILABLE),
};

static const char *const view_names[] = {
    [GL_VIEW_INT8] = "an Int8Array",
    [GL_VIEW_UINT8] = "a Uint8Array",
    [GL_VIEW_UINT8_CLAMPED] = "a Uint8ClampedArray",
    [GL_VIEW_INT16] = "an Int16Array",
    [GL_VIEW_UINT16] = "a Uint16Array",
    [GL_VIEW_INT32] = "an Int32Array",
    [GL_VIEW_UINT32] = "a Uint32Array",
    [GL_VIEW_FLOAT32] = "a Float32Array",
    [GL_VIEW_OTHER] = "another kind of view",
};

// The first row that matches. NULL for either matches every row.
static const GlFormat *find_texture_format(const GLenum *name, const GLenum *type) {
    for (const GlFormat *row = texture_formats; row < texture_formats + COUNT_OF(texture_formats); row++)
        if ((!name || row->name == *name) && (!type || row->type == *type))
            return row;
    return NULL;
}

const GlFormat *gl_find_texture_format(GLenum format, GLenum type) {
    return find_texture_format(&format, &type);
}

bool gl_is_texture_format(const GlContext *gl, GLenum format) {
    const GlFormat *row = find_texture_format(&format, NULL);
    return row && gl_has(gl, row->creating);
}

static bool check_known(GlContext *gl, const GlFormat *row, GLenum value, const char *what) {
    return row && row->creating != GL_UNAVAILABLE ? gl_check_enabled(gl, row->creating, value)
                                                  : gl_enum_error(gl, value, what);
}

const GlFormat *gl_texture_format_or_error(GlContext *gl, GLenum format, GLenum type) {
    if (!check_known(gl, find_texture_format(&format, NULL), format, "a pixel format") ||
        !check_known(gl, find_texture_format(NULL, &type), type, "a pixel type"))
        return NULL;
    const GlFormat *row = find_texture_format(&format, &type);
    if (!row)
        gl_error(gl, GL_INVALID_OPERATION, "the format %s cannot have the type %s", GL_NAME_OF(format),
                 GL_NAME_OF(type));
    return row;
}

const GlFormat *gl_find_renderbuffer_format(GLenum internal_format) {
    for (size_t i = 0; i < COUNT_OF(renderbuffer_formats); i++)
        if (renderbuffer_formats[i].name == internal_format)
            return &renderbuffer_formats[i];
    return NULL;
}

const GlFormat *gl_renderbuffer_format_or_error(GlContext *gl, GLenum internal_format) {
    const GlFormat *row = gl_find_renderbuffer_format(internal_format);
    return check_known(gl, row, internal_format, "a renderbuffer format") ? row : NULL;
}

static GlViewKind view_for(GLenum type) {
    switch (type) {
    case GL_UNSIGNED_BYTE:
        return GL_VIEW_UINT8;
    case GL_FLOAT:
        return GL_VIEW_FLOAT32;
    case GL_UNSIGNED_INT:
    case GL_UNSIGNED_INT_24_8:
        return GL_VIEW_UINT32;
    default:
        return GL_VIEW_UINT16;
    }
}

bool gl_check_view(GlContext *gl, GlView view, const GlFormat *format, const GlPixelStore *store, Rect area,
                   Pixels *pixels) {
    GlViewKind wanted = view_for(format->type);
    GlViewKind given = view.kind == GL_VIEW_UINT8_CLAMPED ? GL_VIEW_UINT8 : view.kind;
    if (given != wanted && given != GL_VIEW_UNTYPED)
        return gl_error(gl, GL_INVALID_OPERATION, "the type %s needs %s, not %s", GL_NAME_OF(format->type),
                        view_names[wanted], view_names[view.kind]);

    // The last row needs no padding.
    size_t row_size = (size_t)area.width * format_info(format->pixel)->size;
    size_t stride = align_up(row_size, store->alignment);
    uint64_t needed = 0;
    if (area.height && (__builtin_mul_overflow(stride, area.height - 1, &needed) ||
                        __builtin_add_overflow(needed, row_size, &needed)))
        return gl_error(gl, GL_INVALID_VALUE, "%d by %d pixels are too many to address", area.width,
                        area.height);
    if (view.size < needed)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "%d by %d pixels of %s and %s, in rows aligned to %u, take %" PRIu64
                        " bytes, but the array has %zu",
                        area.width, area.height, GL_NAME_OF(format->name), GL_NAME_OF(format->type),
                        store->alignment, needed, view.size);
    *pixels = (Pixels){view.data, (ptrdiff_t)stride, format->pixel};
    return true;
}
