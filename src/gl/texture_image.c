// The calls that put pixels in a texture: from an array, from an image source or from the framebuffer.
#include "gl/context.h"

// Pixels on their way to a texture, bottom row first.
typedef struct Upload {
    Pixels pixels; // Without data there is nothing to write.
    AlphaChange alpha;
} Upload;

// ---- Checks ----

static bool check_not_depth(GlContext *gl, const GlFormat *format) {
    return gl_format_is_color(format) ||
           gl_error(gl, GL_INVALID_OPERATION, "only drawing can fill a %s texture", GL_NAME_OF(format->name));
}

static bool check_level_size(GlContext *gl, GlTextureImage image, Rect area, int32_t border) {
    uint32_t level = image.place.level;
    int32_t limit = DEVICE_MAX_SIZE >> level;
    if (!gl_check_size(gl, area.width, area.height))
        return false;
    if (area.width > limit || area.height > limit)
        return gl_error(gl, GL_INVALID_VALUE, "the size %d by %d is more than level %u's limit of %d",
                        area.width, area.height, level, limit);
    if (image.texture->kind == GLSL_TEXTURE_CUBE && area.width != area.height)
        return gl_error(gl, GL_INVALID_VALUE, "a cube map's face must be square, not %d by %d", area.width,
                        area.height);
    if (level && !gl_is_power_of_two((uint32_t)area.width, (uint32_t)area.height))
        return gl_error(gl, GL_INVALID_VALUE,
                        "level %u is %d by %d, and WebGL 1 has mipmaps only for sizes that are powers of two",
                        level, area.width, area.height);
    return !border || gl_error(gl, GL_INVALID_VALUE, "the border is %d, and must be 0", border);
}

static const GlFormat *new_format_or_error(GlContext *gl, GlTextureImage image, GLenum internal_format,
                                           GLenum format, GLenum type) {
    const GlFormat *row = gl_texture_format_or_error(gl, format, type);
    if (!row)
        return NULL;
    if (!gl_is_texture_format(gl, internal_format))
        gl_error(gl, GL_INVALID_VALUE, "%s is not an internal format of WebGL 1",
                 GL_NAME_OF(internal_format));
    else if (internal_format != format)
        gl_error(gl, GL_INVALID_OPERATION, "the internal format %s is not the same as the format %s",
                 GL_NAME_OF(internal_format), GL_NAME_OF(format));
    else if (!gl_format_is_color(row) && (image.place.level || image.texture->kind != GLSL_TEXTURE_2D))
        gl_error(gl, GL_INVALID_OPERATION, "only level 0 of TEXTURE_2D can have the format %s",
                 GL_NAME_OF(format));
    else
        return row;
    return NULL;
}

// The level that `area` is to be written to.
static const GlLevel *level_around_or_error(GlContext *gl, GlTextureImage image, Rect area) {
    const GlLevel *level = gl_level(&image.texture->levels, image.place);
    if (!gl_check_size(gl, area.width, area.height))
        return NULL;
    if (area.x < 0 || area.y < 0)
        gl_error(gl, GL_INVALID_VALUE, "the offset (%d, %d) is negative", area.x, area.y);
    else if (!level->format)
        gl_error(gl, GL_INVALID_OPERATION, "level %u of the texture has not been defined by texImage2D",
                 image.place.level);
    else if (!range_fits(area.x, (uint32_t)area.width, level->width) ||
             !range_fits(area.y, (uint32_t)area.height, level->height))
        gl_error(gl, GL_INVALID_VALUE, "%d by %d pixels at (%d, %d) do not fit a level of %u by %u",
                 area.width, area.height, area.x, area.y, level->width, level->height);
    else if (check_not_depth(gl, level->format))
        return level;
    return NULL;
}

static const GlFormat *same_format_or_error(GlContext *gl, GlTextureImage image, Rect area, GLenum format,
                                            GLenum type) {
    const GlFormat *row = gl_texture_format_or_error(gl, format, type);
    const GlLevel *level = row ? level_around_or_error(gl, image, area) : NULL;
    if (!level)
        return NULL;
    if (level->format == row)
        return row;
    gl_error(gl, GL_INVALID_OPERATION, "the level has the format %s and type %s, not %s and %s",
             GL_NAME_OF(level->format->name), GL_NAME_OF(level->format->type), GL_NAME_OF(format),
             GL_NAME_OF(type));
    return NULL;
}

// ---- Uploads ----

static bool is_empty(Rect area) {
    return !area.width || !area.height;
}

static Upload unpack(const GlContext *gl, Pixels pixels, Rect area, bool premultiplied) {
    const GlPixelStore *store = &gl->state.unpack;
    if (is_empty(area))
        return (Upload){0};
    Upload upload = {store->flip ? gl_flip_pixels(pixels, area.height) : pixels, ALPHA_KEEP};
    if (store->premultiply != premultiplied)
        upload.alpha = premultiplied ? ALPHA_UNPREMULTIPLY : ALPHA_PREMULTIPLY;
    return upload;
}

static bool check_array(GlContext *gl, GlView view, const GlFormat *format, Rect area, Upload *upload) {
    Pixels pixels;
    if (!check_not_depth(gl, format) || !gl_check_view(gl, view, format, &gl->state.unpack, area, &pixels))
        return false;
    *upload = unpack(gl, pixels, area, false);
    return true;
}

static bool check_source(GlContext *gl, const GlImageSource *source, const GlFormat *format, Rect area,
                         Upload *upload) {
    size_t stride = (size_t)area.width * 4;
    if (!check_not_depth(gl, format))
        return false;
    if (source->pixels.size < stride * (size_t)area.height)
        return gl_error(gl, GL_INVALID_VALUE, "the source has %zu bytes, too few for %d by %d pixels of RGBA",
                        source->pixels.size, area.width, area.height);
    Pixels pixels = {(void *)source->pixels.data, (ptrdiff_t)stride, FORMAT_RGBA8};
    *upload = source->is_bitmap && !is_empty(area) ? (Upload){pixels, ALPHA_KEEP}
                                                   : unpack(gl, pixels, area, source->premultiplied);
    return true;
}

static void write_upload(GlContext *gl, GlTextureImage image, Rect area, Upload upload) {
    if (upload.pixels.data)
        gl->device->functions->write_image(gl->device, gl_level_surface(&image.texture->levels, image.place),
                                           area, upload.pixels, upload.alpha);
    gl_leave(gl);
}

void gl_tex_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t internal_format, int32_t width,
                     int32_t height, int32_t border, GLenum format, GLenum type, GlView pixels) {
    GlTextureImage image;
    if (!gl_enter(gl, "texImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect area = {0, 0, width, height};
    const GlFormat *row = new_format_or_error(gl, image, (GLenum)internal_format, format, type);
    if (!row || !check_level_size(gl, image, area, border))
        return;
    Upload upload = {0};
    bool has_pixels = pixels.kind != GL_VIEW_NULL;
    if (has_pixels && !check_array(gl, pixels, row, area, &upload))
        return;
    if (gl_define_image_or_error(gl, image, row, area, has_pixels))
        write_upload(gl, image, area, upload);
}

void gl_tex_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t internal_format,
                            GLenum format, GLenum type, GlImageSource source) {
    GlTextureImage image;
    if (!gl_enter(gl, "texImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect area = {0, 0, source.width, source.height};
    const GlFormat *row = new_format_or_error(gl, image, (GLenum)internal_format, format, type);
    Upload upload = {0};
    if (row && check_level_size(gl, image, area, 0) && check_source(gl, &source, row, area, &upload) &&
        gl_define_image_or_error(gl, image, row, area, true))
        write_upload(gl, image, area, upload);
}

void gl_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y, int32_t width,
                         int32_t height, GLenum format, GLenum type, GlView pixels) {
    GlTextureImage image;
    if (!gl_enter(gl, "texSubImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect area = {x, y, width, height};
    const GlFormat *row = same_format_or_error(gl, image, area, format, type);
    if (!row)
        return;
    Upload upload;
    if (pixels.kind == GL_VIEW_NULL)
        gl_error(gl, GL_INVALID_VALUE, "the pixels are null");
    else if (check_array(gl, pixels, row, area, &upload))
        write_upload(gl, image, area, upload);
}

void gl_tex_sub_image_2d_source(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                GLenum format, GLenum type, GlImageSource source) {
    GlTextureImage image;
    if (!gl_enter(gl, "texSubImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect area = {x, y, source.width, source.height};
    const GlFormat *row = same_format_or_error(gl, image, area, format, type);
    Upload upload = {0};
    if (row && check_source(gl, &source, row, area, &upload))
        write_upload(gl, image, area, upload);
}

// ---- Compressed uploads. Core WebGL has no compressed format. ----

static void refuse_compressed(GlContext *gl, const char *call, GLenum target, int32_t level, GLenum format) {
    GlTextureImage image;
    if (gl_enter(gl, call) && gl_check_bound_image(gl, target, level, &image))
        gl_enum_error(gl, format, "one of COMPRESSED_TEXTURE_FORMATS");
}

void gl_compressed_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                int32_t width, int32_t height, int32_t border, GlView data) {
    (void)width, (void)height, (void)border, (void)data;
    refuse_compressed(gl, "compressedTexImage2D", target, level, internal_format);
}

void gl_compressed_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                    int32_t width, int32_t height, GLenum format, GlView data) {
    (void)x, (void)y, (void)width, (void)height, (void)data;
    refuse_compressed(gl, "compressedTexSubImage2D", target, level, format);
}

// ---- Copies ----

// The attachment that is to be copied to a level of this format.
static const GlAttachment *copy_source_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format) {
    const GlAttachment *source = gl_read_attachment_or_error(gl);
    if (!source)
        return NULL;
    const GlFormat *from = gl_attachment_picture(source).format;
    if (format_info(format->pixel)->channels[3].bits && !format_info(from->pixel)->channels[3].bits)
        gl_error(gl, GL_INVALID_OPERATION, "a texture of format %s needs alpha, and the framebuffer has none",
                 GL_NAME_OF(format->name));
    else if (source->object == &image.texture->object && source->place.face == image.place.face &&
             source->place.level == image.place.level)
        gl_error(gl, GL_INVALID_OPERATION,
                 "the texture's level is also the framebuffer's attachment, which makes a feedback loop");
    else if (gl_prepare_framebuffer_or_error(gl, gl->bound.framebuffers[GL_POINT_READ], false))
        return source;
    return NULL;
}

// Copies what there is of `from` to `to`, which has its size.
static void copy(GlContext *gl, GlTextureImage image, Rect to, const GlAttachment *source, Rect from) {
    GlPicture picture = gl_attachment_picture(source);
    Rect inside = gl_clip_to_picture(from, &picture);
    if (!is_empty(inside))
        gl->device->functions->copy_image(gl->device, gl_level_surface(&image.texture->levels, image.place),
                                          to.x + (inside.x - from.x), to.y + (inside.y - from.y),
                                          picture.surface, inside);
    gl_leave(gl);
}

void gl_copy_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format, int32_t x,
                          int32_t y, int32_t width, int32_t height, int32_t border) {
    GlTextureImage image;
    if (!gl_enter(gl, "copyTexImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect to = {0, 0, width, height}, from = {x, y, width, height};
    const GlFormat *format = gl_texture_format_or_error(gl, internal_format, GL_UNSIGNED_BYTE);
    if (!format || !check_level_size(gl, image, to, border))
        return;
    const GlAttachment *source = copy_source_or_error(gl, image, format);
    if (!source)
        return;
    GlPicture picture = gl_attachment_picture(source);
    Rect inside = gl_clip_to_picture(from, &picture);
    if (gl_define_image_or_error(gl, image, format, to, inside.width == width && inside.height == height))
        copy(gl, image, to, source, from);
}

void gl_copy_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t to_x, int32_t to_y,
                              int32_t x, int32_t y, int32_t width, int32_t height) {
    GlTextureImage image;
    if (!gl_enter(gl, "copyTexSubImage2D") || !gl_check_bound_image(gl, target, level, &image))
        return;
    Rect to = {to_x, to_y, width, height};
    const GlLevel *written = level_around_or_error(gl, image, to);
    const GlAttachment *source = written ? copy_source_or_error(gl, image, written->format) : NULL;
    if (source)
        copy(gl, image, to, source, (Rect){x, y, width, height});
}
