// readPixels.
#include "gl/context.h"

// The format and type, if they are constants that readPixels knows. Whether they suit the framebuffer is a
// later question, with another error.
static const GlFormat *read_format_or_error(GlContext *gl, GLenum format, GLenum type) {
    if (format != GL_RGBA && format != GL_RGB && format != GL_ALPHA) {
        gl_enum_error(gl, format, "RGBA, RGB or ALPHA");
        return NULL;
    }
    // Whichever extension made a floating-point framebuffer possible, it is read as FLOAT.
    bool reads_floats = gl_has(gl, GL_EXT_COLOR_BUFFER_FLOAT) || gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT);
    if (type == GL_FLOAT && reads_floats)
        return gl_find_texture_format(format, type);
    return gl_texture_format_or_error(gl, format, type);
}

static bool check_suits(GlContext *gl, const GlFormat *format, const GlFormat *source) {
    GLenum type = gl_read_type(source);
    return (format->name == GL_RGBA && format->type == type) ||
           gl_error(gl, GL_INVALID_OPERATION, "this framebuffer is read as RGBA and %s, not as %s and %s",
                    GL_NAME_OF(type), GL_NAME_OF(format->name), GL_NAME_OF(format->type));
}

void gl_read_pixels(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height, GLenum format,
                    GLenum type, GlView pixels) {
    if (!gl_enter(gl, "readPixels") || !gl_check_size(gl, width, height))
        return;
    if (pixels.kind == GL_VIEW_NULL) {
        gl_error(gl, GL_INVALID_VALUE, "the array for the pixels is null");
        return;
    }
    const GlAttachment *source = gl_read_attachment_or_error(gl);
    const GlFormat *row = source ? read_format_or_error(gl, format, type) : NULL;
    Rect area = {x, y, width, height};
    Pixels to;
    if (!row || !check_suits(gl, row, gl_attachment_picture(source).format) ||
        !gl_check_view(gl, pixels, row, &gl->state.pack, area, &to) ||
        !gl_prepare_framebuffer_or_error(gl, gl->bound.framebuffers[GL_POINT_READ], false))
        return;

    // What lies outside the framebuffer is left as it is.
    GlPicture picture = gl_attachment_picture(source);
    Rect inside = gl_clip_to_picture(area, &picture);
    if (inside.width) {
        to.data = (char *)to.data + (inside.y - y) * to.stride +
                  (ptrdiff_t)(inside.x - x) * format_info(to.format)->size;
        gl->device->functions->read_image(gl->device, picture.surface, inside, to);
    }
    gl_leave(gl);
}
