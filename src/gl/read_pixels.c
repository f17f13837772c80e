// readPixels (OpenGL ES 3.0, 4.3.2).
#include "gl/context.h"

// The layout that every framebuffer of this kind of number can be read in.
static GlReadLayout common_layout(const GlFormat *source) {
    switch (format_info(source->pixel)->kind) {
    case FORMAT_FLOAT:
        return (GlReadLayout){GL_RGBA, GL_FLOAT};
    case FORMAT_INT:
        return (GlReadLayout){GL_RGBA_INTEGER, GL_INT};
    case FORMAT_UINT:
        return (GlReadLayout){GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    default:
        return (GlReadLayout){GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

GlReadLayout gl_own_read_layout(const GlContext *gl, const GlFormat *source) {
    bool has_own = gl_is_es3(gl) && source->base != GL_SRGB_ALPHA_EXT;
    return has_own ? (GlReadLayout){source->base, source->types[0]} : common_layout(source);
}

// Whether the format and type are constants that readPixels knows. Whether they suit the framebuffer is a
// later question, with another error.
static bool check_known(GlContext *gl, GLenum format, GLenum type) {
    if (!gl_is_es3(gl) && format != GL_RGBA && format != GL_RGB && format != GL_ALPHA)
        return gl_enum_error(gl, format, "RGBA, RGB or ALPHA");
    if (format == GL_DEPTH_COMPONENT || format == GL_DEPTH_STENCIL || format == GL_LUMINANCE ||
        format == GL_LUMINANCE_ALPHA)
        return gl_enum_error(gl, format, "a format that can be read");
    if (gl_is_es3(gl) && (type == GL_UNSIGNED_INT_24_8 || type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV))
        return gl_enum_error(gl, type, "a type that can be read");
    // Whichever extension made a floating-point framebuffer possible, it is read as FLOAT.
    bool reads_floats = type == GL_FLOAT &&
                        (gl_has(gl, GL_EXT_COLOR_BUFFER_FLOAT) || gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT));
    return gl_check_pixel_format(gl, format) && (reads_floats || gl_pixel_type_or_error(gl, type));
}

static bool check_suits(GlContext *gl, GLenum format, GLenum type, const GlFormat *source) {
    GlReadLayout common = common_layout(source), own = gl_own_read_layout(gl, source);
    // EXT_read_format_bgra. Only a context that has it knows the format.
    GLenum order = format == GL_BGRA_EXT && type == GL_UNSIGNED_BYTE ? GL_RGBA : format;
    return (order == common.format && type == common.type) || (format == own.format && type == own.type) ||
           gl_error(gl, GL_INVALID_OPERATION, "this framebuffer is read as %s and %s, not as %s and %s",
                    GL_NAME_OF(common.format), GL_NAME_OF(common.type), GL_NAME_OF(format), GL_NAME_OF(type));
}

static void read_area(GlContext *gl, Rect area, GLenum format, GLenum type, GlPixelData data) {
    if (!gl_enter(gl, "readPixels") || !gl_check_size(gl, area.width, area.height) ||
        !gl_check_pixel_home(gl, GL_PIXEL_PACK_BUFFER, &data))
        return;
    if (gl_pixels_are_null(&data)) {
        gl_error(gl, GL_INVALID_VALUE, "the array for the pixels is null");
        return;
    }
    const GlAttachment *source = gl_read_attachment_or_error(gl);
    if (!source || !check_known(gl, format, type) ||
        !check_suits(gl, format, type, gl_attachment_picture(source).format))
        return;
    const GlFormat *layout = gl_layout_or_error(gl, format, type);
    Pixels to;
    if (!layout || !gl_check_packing(gl, &data, layout, (GlBox){0, 0, 0, area.width, area.height, 1}, &to) ||
        !gl_prepare_framebuffer_or_error(gl, gl->bound.framebuffers[GL_POINT_READ], false))
        return;

    // What lies outside the framebuffer is left as it is.
    GlPicture picture = gl_attachment_picture(source);
    Rect inside = gl_clip_to_picture(area, &picture);
    if (inside.width) {
        to.data = (char *)to.data + (inside.y - area.y) * to.stride +
                  (ptrdiff_t)(inside.x - area.x) * format_info(to.format)->size;
        gl->device->functions->read_image(gl->device, picture.surface, inside, to);
    }
    gl_leave(gl);
}

void gl_read_pixels(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                    GLenum type, GlView pixels) {
    gl_read_pixels_range(gl, x, y, width, height, format, type, pixels, 0);
}

void gl_read_pixels_range(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                          GLenum type, GlView pixels, uint64_t start) {
    read_area(gl, (Rect){x, y, width, height}, format, type, (GlPixelData){GL_IN_VIEW, pixels, start});
}

void gl_read_pixels_buffer(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                           GLenum type, int64_t offset) {
    read_area(gl, (Rect){x, y, width, height}, format, type, (GlPixelData){GL_IN_BUFFER, .offset = offset});
}
