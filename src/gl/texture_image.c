// The calls that put pixels in a texture, from an array, a pixel buffer or an image source. Every overload
// becomes an Upload, which either defines a level or updates a part of one.
#include "gl/context.h"

typedef struct Upload {
    GLenum target;
    int32_t level;
    GlBox box;
    GLenum format, type;
    GlPixelData data;
    bool is_3d;
} Upload;

// Starts the call, and gives the layout of its pixels.
static const GlFormat *enter(GlContext *gl, const char *call, Upload *upload, GlTextureImage *image) {
    if (!gl_enter_extension(gl, call, upload->is_3d ? GL_ES3 : GL_CORE) ||
        !gl_check_bound_image(gl, upload->target, upload->is_3d, upload->level, image) ||
        !gl_check_pixel_home(gl, GL_PIXEL_UNPACK_BUFFER, &upload->data) ||
        !gl_check_pixel_format(gl, upload->format) || !gl_pixel_type_or_error(gl, upload->type))
        return NULL;
    return gl_layout_or_error(gl, upload->format, upload->type);
}

// A picture's bytes have no clear meaning as signed or wider integers (WebGL 2.0, texImage2D).
static bool takes_pictures(const GlFormat *layout) {
    const FormatInfo *info = format_info(layout->pixel);
    if (info->kind == FORMAT_UINT)
        return layout->types[0] == GL_UNSIGNED_BYTE;
    return gl_format_is_color(layout) && info->kind != FORMAT_INT && info->kind != FORMAT_SNORM &&
           layout->pixel != FORMAT_RGB9_E5;
}

static bool check_pixels(GlContext *gl, const Upload *upload, const GlFormat *layout, GlSlices *slices) {
    if (!gl_is_es3(gl) && !gl_format_is_color(layout))
        return gl_error(gl, GL_INVALID_OPERATION, "only drawing can fill a %s texture",
                        GL_NAME_OF(layout->base));
    if (upload->data.home == GL_IN_SOURCE && !takes_pictures(layout))
        return gl_error(gl, GL_INVALID_ENUM, "an image source cannot be uploaded as %s and %s",
                        GL_NAME_OF(upload->format), GL_NAME_OF(upload->type));
    return gl_check_unpacking(gl, &upload->data, layout, upload->box, upload->is_3d, slices);
}

static void write_slices(GlContext *gl, GlTextureImage image, GlBox box, GlSlices slices) {
    for (int32_t i = 0; i < box.depth && slices.first.data; i++) {
        GlPlace place = {image.place.layer + (uint32_t)(box.z + i), image.place.level};
        Pixels rows = slices.first;
        rows.data = (char *)rows.data + i * slices.stride;
        gl->device->functions->write_image(gl->device, gl_level_surface(&image.texture->levels, place),
                                           (Rect){box.x, box.y, box.width, box.height}, rows, slices.alpha);
    }
    gl_leave(gl);
}

static void define(GlContext *gl, Upload upload, int32_t internal_format, int32_t border) {
    GlTextureImage image;
    const GlFormat *layout = enter(gl, upload.is_3d ? "texImage3D" : "texImage2D", &upload, &image);
    const GlFormat *format = layout ? gl_texture_format_or_error(gl, (GLenum)internal_format, layout) : NULL;
    if (!format || !gl_check_definition(gl, image, format, upload.box, border))
        return;
    GlSlices slices = {0};
    bool has_pixels = !gl_pixels_are_null(&upload.data);
    if ((!has_pixels || check_pixels(gl, &upload, layout, &slices)) &&
        gl_define_image_or_error(gl, image, format, upload.box, has_pixels))
        write_slices(gl, image, upload.box, slices);
}

static bool check_update(GlContext *gl, const Upload *upload, GlTextureImage image, const GlFormat *format,
                         const GlFormat *layout) {
    if (gl_compressed_format_for_pixels(gl, format->name, layout)
            ? !gl_check_whole_blocks(gl, image, format->compression, upload->box)
            : !gl_check_uncompressed(gl, format))
        return false;
    if (!gl_is_es3(gl) && format != layout)
        return gl_error(gl, GL_INVALID_OPERATION, "the level has the format %s and type %s, not %s and %s",
                        GL_NAME_OF(format->name), GL_NAME_OF(format->types[0]), GL_NAME_OF(upload->format),
                        GL_NAME_OF(upload->type));
    if (gl->options.webgl && upload->data.home == GL_IN_VIEW && gl_view_kind_of(upload->type) == GL_VIEW_NULL)
        return gl_enum_error(gl, upload->type, "a type that an array can have");
    if (!gl_texture_format_or_error(gl, format->name, layout))
        return false;
    return !gl_pixels_are_null(&upload->data) ||
           gl_error(gl, gl->options.webgl ? GL_INVALID_VALUE : GL_NO_ERROR, "the pixels are null");
}

static void update(GlContext *gl, Upload upload) {
    GlTextureImage image;
    const GlFormat *layout = enter(gl, upload.is_3d ? "texSubImage3D" : "texSubImage2D", &upload, &image);
    const GlFormat *format = layout ? gl_format_around_or_error(gl, image, upload.box) : NULL;
    GlSlices slices = {0};
    if (format && check_update(gl, &upload, image, format, layout) &&
        check_pixels(gl, &upload, layout, &slices))
        write_slices(gl, image, upload.box, slices);
}

// ---- The overloads ----

#define IN_VIEW(pixels, first)                                                                               \
    { GL_IN_VIEW, .view = (pixels), .start = (first) }
#define IN_BUFFER(first)                                                                                     \
    { GL_IN_BUFFER, .offset = (first) }
#define IN_SOURCE(image)                                                                                     \
    { GL_IN_SOURCE, .source = &(image) }

void gl_tex_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t internal_format, int32_t width,
                     int32_t height, int32_t border, GLenum format, GLenum type, GlView pixels) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, 0)}, internal_format, border);
}

void gl_tex_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                           int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                           GlView pixels, uint64_t start) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, start)}, internal_format, border);
}

void gl_tex_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                            int64_t offset) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, format, type, IN_BUFFER(offset)}, internal_format, border);
}

void gl_tex_image_2d_region(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t border, GLenum format, GLenum type,
                            GlImageSource source) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, format, type, IN_SOURCE(source)}, internal_format, border);
}

void gl_tex_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            GLenum format, GLenum type, GlImageSource source) {
    GlBox box = {0, 0, 0, source.width, source.height, 1};
    define(gl, (Upload){target, level, box, format, type, IN_SOURCE(source)}, internal_format, 0);
}

void gl_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t width,
                         int32_t height, GLenum format, GLenum type, GlView pixels) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, 0)});
}

void gl_tex_sub_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                               int32_t width, int32_t height, GLenum format, GLenum type, GlView pixels,
                               uint64_t start) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, start)});
}

void gl_tex_sub_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                int32_t width, int32_t height, GLenum format, GLenum type, int64_t offset) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, type, IN_BUFFER(offset)});
}

void gl_tex_sub_image_2d_region(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                int32_t width, int32_t height, GLenum format, GLenum type,
                                GlImageSource source) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, type, IN_SOURCE(source)});
}

void gl_tex_sub_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                GLenum format, GLenum type, GlImageSource source) {
    GlBox box = {x, y, 0, source.width, source.height, 1};
    update(gl, (Upload){target, level, box, format, type, IN_SOURCE(source)});
}

void gl_tex_image_3d(GlContext *gl, GLenum target, int32_t level, int32_t internal_format, int32_t width,
                     int32_t height, int32_t depth, int32_t border, GLenum format, GLenum type,
                     GlView pixels) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, 0), .is_3d = true}, internal_format,
           border);
}

void gl_tex_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                           int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                           GLenum type, GlView pixels, uint64_t start) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, start), .is_3d = true},
           internal_format, border);
}

void gl_tex_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                            GLenum type, int64_t offset) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(gl, (Upload){target, level, box, format, type, IN_BUFFER(offset), .is_3d = true}, internal_format,
           border);
}

void gl_tex_image_3d_region(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            int32_t width, int32_t height, int32_t depth, int32_t border, GLenum format,
                            GLenum type, GlImageSource source) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(gl, (Upload){target, level, box, format, type, IN_SOURCE(source), .is_3d = true}, internal_format,
           border);
}

void gl_tex_sub_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                               int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                               GlView pixels, uint64_t start) {
    GlBox box = {x, y, z, width, height, depth};
    update(gl, (Upload){target, level, box, format, type, IN_VIEW(pixels, start), .is_3d = true});
}

void gl_tex_sub_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                                int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                                int64_t offset) {
    GlBox box = {x, y, z, width, height, depth};
    update(gl, (Upload){target, level, box, format, type, IN_BUFFER(offset), .is_3d = true});
}

void gl_tex_sub_image_3d_region(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t z,
                                int32_t width, int32_t height, int32_t depth, GLenum format, GLenum type,
                                GlImageSource source) {
    GlBox box = {x, y, z, width, height, depth};
    update(gl, (Upload){target, level, box, format, type, IN_SOURCE(source), .is_3d = true});
}
