// The calls that fill a texture from the framebuffer (OpenGL ES 3.0, 3.8.5).
#include "gl/context.h"

#include <stdlib.h>

static const char *const channel_names[] = {"red", "green", "blue", "alpha"};

static bool check_channels(GlContext *gl, const GlFormat *to, const GlFormat *from) {
    if (!gl_format_is_color(to))
        return gl_error(gl, GL_INVALID_OPERATION, "only drawing can fill a %s texture", GL_NAME_OF(to->name));
    const FormatChannel *wanted = format_info(to->pixel)->channels,
                        *given = format_info(from->pixel)->channels;
    for (int c = 0; c < 4; c++) {
        bool is_luminance = c && c < 3 && wanted[c].shift == wanted[0].shift; // Which is taken from red.
        if (wanted[c].bits && !given[c].bits && !is_luminance)
            return gl_error(gl, GL_INVALID_OPERATION,
                            "a texture of format %s needs %s, and the framebuffer has none",
                            GL_NAME_OF(to->name), channel_names[c]);
    }
    return true;
}

// A new level that is sized keeps the bits of each channel. One that is not has no more than 8.
static bool keeps_precision(const GlFormat *to, const GlFormat *from) {
    const FormatChannel *wanted = format_info(to->pixel)->channels,
                        *given = format_info(from->pixel)->channels;
    if (!gl_format_is_sized(to))
        return from->pixel != FORMAT_RGB10_A2;
    for (int c = 0; c < 4; c++)
        if (wanted[c].bits && wanted[c].bits != given[c].bits)
            return false;
    return true;
}

static bool check_conversion(GlContext *gl, const GlFormat *to, const GlFormat *from, bool is_new) {
    const char *difference = NULL;
    if (!gl_is_es3(gl))
        difference = format_is_srgb(to->pixel) ? "EXT_sRGB allows no copies" : NULL;
    else if (format_info(to->pixel)->kind != format_info(from->pixel)->kind || to->pixel == FORMAT_RGB9_E5)
        difference = "they hold different kinds of number";
    else if (format_is_srgb(to->pixel) != format_is_srgb(from->pixel))
        difference = "only one of them is sRGB";
    else if (is_new && !keeps_precision(to, from))
        difference = "their channels differ in size";
    return !difference ||
           gl_error(gl, GL_INVALID_OPERATION, "a framebuffer of %s cannot be copied to a texture of %s: %s",
                    GL_NAME_OF(from->name), GL_NAME_OF(to->name), difference);
}

// The attachment that is to be copied to a picture of this format. It may be that picture itself if the copy
// `is_apart`.
static const GlAttachment *source_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format,
                                           bool is_new, bool is_apart) {
    const GlAttachment *source = gl_read_attachment_or_error(gl);
    if (!source)
        return NULL;
    const GlFormat *from = gl_attachment_picture(source).format;
    if (!check_channels(gl, format, from) || !check_conversion(gl, format, from, is_new))
        return NULL;
    if (!is_apart && gl_is_same_picture(source, &(GlAttachment){&image.texture->object, image.place})) {
        gl_error(gl, gl_undefined(gl),
                 "the texture's level is also the framebuffer's attachment, which makes a feedback loop");
        return NULL;
    }
    return gl_prepare_framebuffer_or_error(gl, gl->bound.framebuffers[GL_POINT_READ], false) ? source : NULL;
}

// Copies what there is of `from` to `to`, which has its size.
static void copy(GlContext *gl, GlTextureImage image, GlBox to, const GlAttachment *source, Rect from) {
    GlPicture picture = gl_attachment_picture(source);
    Rect inside = gl_clip_to_picture(from, &picture);
    if (inside.width)
        gl->device->functions->copy_image(gl->device, gl_level_surface(&image.texture->levels, image.place),
                                          to.x + (inside.x - from.x), to.y + (inside.y - from.y),
                                          picture.surface, inside);
    gl_leave(gl);
}

void gl_copy_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format, int32_t x,
                          int32_t y, int32_t width, int32_t height, int32_t border) {
    GlTextureImage image;
    if (!gl_enter(gl, "copyTexImage2D") || !gl_check_bound_image(gl, target, false, level, &image))
        return;
    const GlFormat *format = gl_find_texture_format(gl, internal_format);
    if (!format) {
        gl_enum_error(gl, internal_format, "an internal format");
        return;
    }
    GlBox to = {0, 0, 0, width, height, 1};
    const GlAttachment *source = gl_check_definition(gl, image, format, to, border)
                                     ? source_or_error(gl, image, format, true, false)
                                     : NULL;
    if (!source)
        return;
    GlPicture picture = gl_attachment_picture(source);
    Rect from = {x, y, width, height}, inside = gl_clip_to_picture(from, &picture);
    if (gl_define_image_or_error(gl, image, format, to, inside.width == width && inside.height == height))
        copy(gl, image, to, source, from);
}

static void copy_part(GlContext *gl, GLenum target, bool is_3d, int32_t level, GlBox to, int32_t x,
                      int32_t y) {
    GlTextureImage image;
    const GlFormat *format = gl_check_bound_image(gl, target, is_3d, level, &image)
                                 ? gl_format_around_or_error(gl, image, to)
                                 : NULL;
    if (!format || !gl_check_uncompressed(gl, format))
        return;
    image.place.layer += (uint32_t)to.z;
    bool is_apart = llabs((int64_t)x - to.x) >= to.width || llabs((int64_t)y - to.y) >= to.height;
    const GlAttachment *source = source_or_error(gl, image, format, false, is_apart && !gl->options.webgl);
    if (source)
        copy(gl, image, to, source, (Rect){x, y, to.width, to.height});
}

void gl_copy_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t to_x, int32_t to_y,
                              int32_t x, int32_t y, int32_t width, int32_t height) {
    if (gl_enter(gl, "copyTexSubImage2D"))
        copy_part(gl, target, false, level, (GlBox){to_x, to_y, 0, width, height, 1}, x, y);
}

void gl_copy_tex_sub_image_3d(GlContext *gl, GLenum target, int32_t level, int32_t to_x, int32_t to_y,
                              int32_t to_z, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (gl_enter_es3(gl, "copyTexSubImage3D"))
        copy_part(gl, target, true, level, (GlBox){to_x, to_y, to_z, width, height, 1}, x, y);
}
