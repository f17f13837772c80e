// The tables of internal formats, pixel formats and pixel types (OpenGL ES 3.0, tables 3.3 and 3.13).
#include "format/gl_names.h"
#include "gl/context.h"

enum {
    ALWAYS = GL_CORE,
    NEVER = GL_UNAVAILABLE,
    HALF_TARGETS = GL_EXT_COLOR_BUFFER_HALF_FLOAT,
    FLOAT_TARGETS_1 = GL_EXT_COLOR_BUFFER_FLOAT, // WebGL 1 has an extension of its own.
    FLOAT_TARGETS = GL_EXT_COLOR_BUFFER_FLOAT_2,
    FLOAT_FILTERS = GL_EXT_TEXTURE_FLOAT_LINEAR,
};

#define UNSIZED(name, pixel, type, drawing, filtering, texture)                                              \
    { GL_##name, FORMAT_##pixel, GL_##name, {GL_##type}, drawing, filtering, texture, NEVER }
#define PLAIN(name, pixel, type, drawing) UNSIZED(name, pixel, type, drawing, ALWAYS, ALWAYS)
#define HALVES(name, pixel, drawing)                                                                         \
    UNSIZED(name, pixel, HALF_FLOAT_OES, drawing, GL_EXT_TEXTURE_HALF_FLOAT_LINEAR, GL_EXT_TEXTURE_HALF_FLOAT)
#define FLOATS(name, pixel, drawing) UNSIZED(name, pixel, FLOAT, drawing, FLOAT_FILTERS, GL_EXT_TEXTURE_FLOAT)
#define NAMED(pixel, drawing, filtering, renderbuffer, name, base, ...)                                      \
    { name, pixel, base, {__VA_ARGS__}, drawing, filtering, GL_ES3, renderbuffer }
#define SIZED(pixel, drawing, filtering, renderbuffer)                                                       \
    FORMAT_GL_ROW(NAMED, FORMAT_##pixel, drawing, filtering, renderbuffer, FORMAT_GL_##pixel)
#define INTEGERS(size)                                                                                       \
    SIZED(R##size, ALWAYS, NEVER, NEVER), SIZED(RG##size, ALWAYS, NEVER, NEVER),                             \
        SIZED(RGB##size, NEVER, NEVER, NEVER), SIZED(RGBA##size, ALWAYS, NEVER, NEVER)

static const GlFormat formats[] = {
    PLAIN(RGBA, RGBA8, UNSIGNED_BYTE, ALWAYS),
    PLAIN(RGB, RGB8, UNSIGNED_BYTE, ALWAYS),
    PLAIN(LUMINANCE, L8, UNSIGNED_BYTE, NEVER),
    PLAIN(ALPHA, A8, UNSIGNED_BYTE, NEVER),
    PLAIN(LUMINANCE_ALPHA, LA8, UNSIGNED_BYTE, NEVER),
    PLAIN(RGB, RGB565, UNSIGNED_SHORT_5_6_5, ALWAYS),
    PLAIN(RGBA, RGBA4, UNSIGNED_SHORT_4_4_4_4, ALWAYS),
    PLAIN(RGBA, RGB5_A1, UNSIGNED_SHORT_5_5_5_1, ALWAYS),

    // WebGL 2 has none of the unsized formats that extensions bring.
    HALVES(RGBA, RGBA16F, HALF_TARGETS),
    HALVES(RGB, RGB16F, HALF_TARGETS),
    HALVES(LUMINANCE, L16F, NEVER),
    HALVES(ALPHA, A16F, NEVER),
    HALVES(LUMINANCE_ALPHA, LA16F, NEVER),
    FLOATS(RGBA, RGBA32F, FLOAT_TARGETS_1),
    FLOATS(RGB, RGB32F, FLOAT_TARGETS_1),
    FLOATS(LUMINANCE, L32F, NEVER),
    FLOATS(ALPHA, A32F, NEVER),
    FLOATS(LUMINANCE_ALPHA, LA32F, NEVER),
    UNSIZED(SRGB, SRGB8, UNSIGNED_BYTE, NEVER, ALWAYS, GL_EXT_SRGB),
    UNSIZED(SRGB_ALPHA_EXT, SRGBA8, UNSIGNED_BYTE, ALWAYS, ALWAYS, GL_EXT_SRGB),
    UNSIZED(DEPTH_COMPONENT, DEPTH16, UNSIGNED_SHORT, ALWAYS, ALWAYS, GL_EXT_DEPTH_TEXTURE),
    UNSIZED(DEPTH_COMPONENT, DEPTH24, UNSIGNED_INT, ALWAYS, ALWAYS, GL_EXT_DEPTH_TEXTURE),
    {GL_DEPTH_STENCIL,
     FORMAT_DEPTH24_STENCIL8,
     GL_DEPTH_STENCIL,
     {GL_UNSIGNED_INT_24_8},
     ALWAYS,
     ALWAYS,
     GL_EXT_DEPTH_TEXTURE,
     .renderbuffer = ALWAYS},

    SIZED(R8, ALWAYS, ALWAYS, NEVER),
    SIZED(RG8, ALWAYS, ALWAYS, NEVER),
    SIZED(RGB8, ALWAYS, ALWAYS, NEVER),
    SIZED(RGBA8, ALWAYS, ALWAYS, NEVER),
    SIZED(R8_SNORM, NEVER, ALWAYS, NEVER),
    SIZED(RG8_SNORM, NEVER, ALWAYS, NEVER),
    SIZED(RGB8_SNORM, NEVER, ALWAYS, NEVER),
    SIZED(RGBA8_SNORM, NEVER, ALWAYS, NEVER),
    SIZED(R16F, HALF_TARGETS, ALWAYS, NEVER),
    SIZED(RG16F, HALF_TARGETS, ALWAYS, NEVER),
    SIZED(RGB16F, NEVER, ALWAYS, HALF_TARGETS),
    SIZED(RGBA16F, HALF_TARGETS, ALWAYS, HALF_TARGETS),
    SIZED(R32F, FLOAT_TARGETS, FLOAT_FILTERS, NEVER),
    SIZED(RG32F, FLOAT_TARGETS, FLOAT_FILTERS, NEVER),
    SIZED(RGB32F, NEVER, FLOAT_FILTERS, NEVER),
    SIZED(RGBA32F, FLOAT_TARGETS, FLOAT_FILTERS, FLOAT_TARGETS_1),
    SIZED(RGB565, ALWAYS, ALWAYS, ALWAYS),
    SIZED(RGBA4, ALWAYS, ALWAYS, ALWAYS),
    SIZED(RGB5_A1, ALWAYS, ALWAYS, ALWAYS),
    SIZED(RGB10_A2, ALWAYS, ALWAYS, NEVER),
    SIZED(RGB10_A2UI, ALWAYS, NEVER, NEVER),
    SIZED(RG11F_B10F, FLOAT_TARGETS, ALWAYS, NEVER),
    SIZED(RGB9_E5, NEVER, ALWAYS, NEVER),
    SIZED(SRGB8, NEVER, ALWAYS, NEVER),
    SIZED(SRGBA8, ALWAYS, ALWAYS, GL_EXT_SRGB),
    SIZED(DEPTH16, ALWAYS, NEVER, ALWAYS),
    SIZED(DEPTH24, ALWAYS, NEVER, NEVER),
    SIZED(DEPTH32F, ALWAYS, NEVER, NEVER),
    SIZED(DEPTH24_STENCIL8, ALWAYS, NEVER, NEVER),
    SIZED(DEPTH32F_STENCIL8, ALWAYS, NEVER, NEVER),
    {GL_STENCIL_INDEX8, FORMAT_STENCIL8, GL_STENCIL, {0}, ALWAYS, NEVER, NEVER, .renderbuffer = ALWAYS},
    INTEGERS(8I),
    INTEGERS(8UI),
    INTEGERS(16I),
    INTEGERS(16UI),
    INTEGERS(32I),
    INTEGERS(32UI),

    // These come last, so that WebGL finds its own rows first.
    UNSIZED(BGRA_EXT, BGRA8, UNSIGNED_BYTE, ALWAYS, ALWAYS, GL_NATIVE),
    UNSIZED(RED, R8, UNSIGNED_BYTE, ALWAYS, ALWAYS, GL_NATIVE),
    UNSIZED(RG, RG8, UNSIGNED_BYTE, ALWAYS, ALWAYS, GL_NATIVE),
    UNSIZED(RED, R16F, HALF_FLOAT_OES, HALF_TARGETS, ALWAYS, GL_NATIVE),
    UNSIZED(RG, RG16F, HALF_FLOAT_OES, HALF_TARGETS, ALWAYS, GL_NATIVE),
    UNSIZED(RED, R32F, FLOAT, FLOAT_TARGETS, FLOAT_FILTERS, GL_NATIVE),
    UNSIZED(RG, RG32F, FLOAT, FLOAT_TARGETS, FLOAT_FILTERS, GL_NATIVE),
};

#define FOR_EACH_FORMAT(row) for (const GlFormat *row = formats; row < formats + COUNT_OF(formats); row++)

static const GlChoice pixel_format_rows[] = {
    {GL_RGBA, 0, GL_CORE},
    {GL_RGB, 0, GL_CORE},
    {GL_LUMINANCE, 0, GL_CORE},
    {GL_ALPHA, 0, GL_CORE},
    {GL_LUMINANCE_ALPHA, 0, GL_CORE},
    {GL_DEPTH_COMPONENT, 0, GL_EXT_DEPTH_TEXTURE},
    {GL_DEPTH_STENCIL, 0, GL_EXT_DEPTH_TEXTURE},
    {GL_SRGB, 0, GL_EXT_SRGB},
    {GL_SRGB_ALPHA_EXT, 0, GL_EXT_SRGB},
    {GL_RED, 0, GL_ES3},
    {GL_RG, 0, GL_ES3},
    {GL_RED_INTEGER, 0, GL_ES3},
    {GL_RG_INTEGER, 0, GL_ES3},
    {GL_RGB_INTEGER, 0, GL_ES3},
    {GL_RGBA_INTEGER, 0, GL_ES3},
    {GL_BGRA_EXT, 0, GL_NATIVE},
};
static const GlChoices pixel_formats = GL_CHOICES("a pixel format", pixel_format_rows);

static const GlChoice pixel_type_rows[] = {
    {GL_UNSIGNED_BYTE, GL_VIEW_UINT8, GL_CORE},
    {GL_UNSIGNED_SHORT_5_6_5, GL_VIEW_UINT16, GL_CORE},
    {GL_UNSIGNED_SHORT_4_4_4_4, GL_VIEW_UINT16, GL_CORE},
    {GL_UNSIGNED_SHORT_5_5_5_1, GL_VIEW_UINT16, GL_CORE},
    {GL_FLOAT, GL_VIEW_FLOAT32, GL_EXT_TEXTURE_FLOAT},
    {GL_HALF_FLOAT_OES, GL_VIEW_UINT16, GL_EXT_TEXTURE_HALF_FLOAT},
    {GL_UNSIGNED_SHORT, GL_VIEW_UINT16, GL_EXT_DEPTH_TEXTURE},
    {GL_UNSIGNED_INT, GL_VIEW_UINT32, GL_EXT_DEPTH_TEXTURE},
    {GL_UNSIGNED_INT_24_8, GL_VIEW_UINT32, GL_EXT_DEPTH_TEXTURE},
    {GL_HALF_FLOAT, GL_VIEW_UINT16, GL_ES3},
    {GL_BYTE, GL_VIEW_INT8, GL_ES3},
    {GL_SHORT, GL_VIEW_INT16, GL_ES3},
    {GL_INT, GL_VIEW_INT32, GL_ES3},
    {GL_UNSIGNED_INT_2_10_10_10_REV, GL_VIEW_UINT32, GL_ES3},
    {GL_UNSIGNED_INT_10F_11F_11F_REV, GL_VIEW_UINT32, GL_ES3},
    {GL_UNSIGNED_INT_5_9_9_9_REV, GL_VIEW_UINT32, GL_ES3},
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, GL_VIEW_NULL, GL_ES3},
};
static const GlChoices pixel_types = GL_CHOICES("a pixel type", pixel_type_rows);

const char *gl_base_name(GlslBase base) {
    if (base == GLSL_FLOAT)
        return "floats";
    return base == GLSL_INT ? "signed integers" : "unsigned integers";
}

// In WebGL 1, what allows a renderbuffer allows drawing to it.
bool gl_can_draw_to(const GlContext *gl, const GlFormat *format) {
    return gl_has(gl, format->drawing) || (!gl_is_es3(gl) && format->renderbuffer != NEVER);
}

const GlChoice *gl_pixel_type_or_error(GlContext *gl, GLenum type) {
    return gl_choice_or_error(gl, &pixel_types, type);
}

GlViewKind gl_view_kind_of(GLenum type) {
    return gl_find_choice(&pixel_types, type)->value;
}

bool gl_check_pixel_format(GlContext *gl, GLenum format) {
    return gl_choice_or_error(gl, &pixel_formats, format) != NULL;
}

const GlFormat *gl_layout_or_error(GlContext *gl, GLenum format, GLenum type) {
    FOR_EACH_FORMAT(row) {
        if (row->base == format && row->types[0] == type)
            return row;
    }
    gl_error(gl, GL_INVALID_OPERATION, "the format %s cannot have the type %s", GL_NAME_OF(format),
             GL_NAME_OF(type));
    return NULL;
}

static bool is_for_textures(const GlContext *gl, const GlFormat *row) {
    bool is_webgl_2 = gl->options.webgl && gl_is_es3(gl);
    return gl_has(gl, row->texture) && (!is_webgl_2 || gl_format_is_sized(row) || row->texture == ALWAYS);
}

const GlFormat *gl_find_texture_format(const GlContext *gl, GLenum name) {
    FOR_EACH_FORMAT(row) {
        if (row->name == name && is_for_textures(gl, row))
            return row;
    }
    return NULL;
}

// OpenGL ES 3.0 has both names for half floats, and each version of WebGL has one.
static GLenum plain_type(GLenum type) {
    return type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type;
}

static bool takes(const GlFormat *format, const GlFormat *layout) {
    for (size_t i = 0; i < COUNT_OF(format->types); i++)
        if (plain_type(format->types[i]) == plain_type(layout->types[0]))
            return format->base == layout->base;
    return false;
}

const GlFormat *gl_texture_format_or_error(GlContext *gl, GLenum name, const GlFormat *layout) {
    const GlFormat *compressed = gl_compressed_format_for_pixels(gl, name, layout);
    if (compressed)
        return compressed;
    const GlFormat *suitable = NULL; // To suggest.
    FOR_EACH_FORMAT(row) {
        if (!takes(row, layout) || !is_for_textures(gl, row))
            continue;
        if (row->name == name)
            return row;
        if (row->pixel == layout->pixel)
            suitable = row;
    }
    if (!gl_find_texture_format(gl, name))
        gl_error(gl, GL_INVALID_VALUE, "%s is not an internal format of %s", GL_NAME_OF(name),
                 gl_api_name(gl));
    else if (!gl_is_es3(gl) && name != layout->base)
        gl_error(gl, GL_INVALID_OPERATION, "the internal format %s is not the same as the format %s",
                 GL_NAME_OF(name), GL_NAME_OF(layout->base));
    else
        gl_error(gl, GL_INVALID_OPERATION, "the internal format %s does not take pixels of %s and %s%s%s",
                 GL_NAME_OF(name), GL_NAME_OF(layout->base), GL_NAME_OF(layout->types[0]),
                 suitable ? ", which suit " : "", suitable ? GL_NAME_OF(suitable->name) : "");
    return NULL;
}

const GlFormat *gl_find_renderbuffer_format(GLenum name) {
    FOR_EACH_FORMAT(row) {
        if (row->name == name && (gl_format_is_sized(row) || row->renderbuffer != NEVER))
            return row;
    }
    return NULL;
}

const GlFormat *gl_renderbuffer_format_or_error(GlContext *gl, GLenum name) {
    const GlFormat *row = gl_find_renderbuffer_format(name);
    GlExtension needed = GL_UNAVAILABLE;
    if (row)
        needed = gl_is_es3(gl) ? row->drawing : row->renderbuffer;
    if (needed == GL_UNAVAILABLE) {
        gl_enum_error(gl, name, "a renderbuffer format");
        return NULL;
    }
    return gl_check_enabled(gl, needed, name) ? row : NULL;
}
