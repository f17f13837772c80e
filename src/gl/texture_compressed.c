// The formats and calls of compressed textures. Every overload becomes an Upload, whose blocks are decoded
// a band at a time, on all threads, and written to the device as plain pixels.
#include "base/pool.h"
#include "gl/context.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    // About how many bytes a thread decodes at once, and how many such strips it adds to a band.
    STRIP_SIZE = 32 << 10,
    STRIPS_PER_THREAD = 16,
    LARGEST_BLOCK = 16, // Bytes.
    LARGEST_TEXEL = 8,
};

typedef struct Family {
    GlExtension extension;
    // One of desktop GL's. WebGL wants its level 0 in whole blocks, and OpenGL ES lets plain pixels fill it.
    bool is_of_desktop;
    bool has_arrays, has_volumes, has_updates;
} Family;

static const Family families[] = {
    [FORMAT_FAMILY_S3TC] = {GL_EXT_S3TC, true, true, false, true},
    [FORMAT_FAMILY_S3TC_SRGB] = {GL_EXT_S3TC_SRGB, true, true, false, true},
    [FORMAT_FAMILY_RGTC] = {GL_EXT_RGTC, true, true, false, true},
    [FORMAT_FAMILY_BPTC] = {GL_EXT_BPTC, true, true, true, true},
    [FORMAT_FAMILY_ETC1] = {GL_EXT_ETC1, false, false, false, false},
    [FORMAT_FAMILY_ETC2] = {GL_EXT_ETC2, false, true, false, true},
    [FORMAT_FAMILY_ASTC] = {GL_EXT_ASTC, false, true, false, true},
};

// ---- Formats ----

void gl_add_compressed_formats(GlContext *gl, GlExtension extension) {
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++) {
        const FormatCompression *compression = &format_compressions[i];
        if (families[compression->family].extension != extension)
            continue;
        gl->shared->compressed_formats[i] = (GlFormat){
            .name = compression->gl_enum,
            .pixel = compression->decoded,
            .drawing = GL_UNAVAILABLE,
            .filtering = GL_CORE,
            .texture = extension,
            .renderbuffer = GL_UNAVAILABLE,
            .compression = compression,
        };
    }
}

const GlFormat *gl_compressed_format_or_error(GlContext *gl, GLenum name) {
    const FormatCompression *compression = format_compression(name);
    if (!compression) {
        gl_enum_error(gl, name, "one of COMPRESSED_TEXTURE_FORMATS");
        return NULL;
    }
    return gl_check_enabled(gl, families[compression->family].extension, name)
               ? &gl->shared->compressed_formats[compression - format_compressions]
               : NULL;
}

GlValue gl_list_compressed_formats(GlContext *gl) {
    GLenum names[FORMAT_COMPRESSION_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++)
        if (gl_has(gl, families[format_compressions[i].family].extension))
            names[count++] = format_compressions[i].gl_enum;
    GlValue list;
    uint32_t *items = gl_start_list_or_error(gl, &list, GL_VALUE_UINTS, count);
    if (!items)
        return GL_NULL_VALUE;
    memcpy(items, names, count * sizeof *names);
    return list;
}

const char *gl_get_supported_profiles(GlContext *gl) {
    return gl_enter_extension(gl, "getSupportedProfiles", GL_EXT_ASTC) ? "ldr" : NULL;
}

// ---- Shapes ----

bool gl_check_compressed_shape(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box) {
    const FormatCompression *compression = format->compression;
    const Family *family = &families[compression->family];
    GlslTextureKind kind = image.texture->levels.kind;
    if ((kind == GLSL_TEXTURE_3D && !family->has_volumes) ||
        (kind == GLSL_TEXTURE_2D_ARRAY && !family->has_arrays))
        return gl_error(gl, GL_INVALID_OPERATION, "%s cannot have the format %s",
                        GL_NAME_OF(gl_texture_target(kind)), compression->name);
    int32_t width = box.width << image.place.level, height = box.height << image.place.level;
    if (gl->options.webgl && family->is_of_desktop &&
        (width % compression->block_width || height % compression->block_height))
        return gl_error(gl, GL_INVALID_OPERATION, "level 0 would be %d by %d, and %s needs multiples of %u",
                        width, height, compression->name, compression->block_width);
    return true;
}

bool gl_check_uncompressed(GlContext *gl, const GlFormat *format) {
    return !format->compression ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "the level has the format %s, which only compressedTexSubImage can change",
                    format->compression->name);
}

static bool check_level_format(GlContext *gl, GlTextureImage image, const GlFormat *format) {
    const GlFormat *held = gl_level(&image.texture->levels, image.place)->shape.format;
    const FormatCompression *compression = format->compression;
    if (held != format)
        return gl_error(gl, GL_INVALID_OPERATION, "the level has the format %s, not %s",
                        GL_NAME_OF(held->name), compression->name);
    return families[compression->family].has_updates ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "a level of %s can only be replaced whole, by compressedTexImage2D", compression->name);
}

// Whether a span is whole blocks, of which the last may be cut off by the level's edge.
static bool lies_on_blocks(int32_t start, int32_t length, int32_t block, int32_t edge) {
    return start % block == 0 && (length % block == 0 || start + length == edge);
}

bool gl_check_whole_blocks(GlContext *gl, GlTextureImage image, const FormatCompression *compression,
                           GlBox box) {
    const GlLevelShape *level = &gl_level(&image.texture->levels, image.place)->shape;
    if (lies_on_blocks(box.x, box.width, compression->block_width, level->width) &&
        lies_on_blocks(box.y, box.height, compression->block_height, level->height))
        return true;
    return gl_error(gl, GL_INVALID_OPERATION, "%d by %d pixels at (%d, %d) are not whole blocks of %u by %u",
                    box.width, box.height, box.x, box.y, compression->block_width, compression->block_height);
}

// The pixels are kept as they are, which is the best that an encoder could do.
const GlFormat *gl_compressed_format_for_pixels(GlContext *gl, GLenum name, const GlFormat *layout) {
    const FormatCompression *compression = gl->options.webgl ? NULL : format_compression(name);
    if (!compression || !families[compression->family].is_of_desktop ||
        !gl_has(gl, families[compression->family].extension))
        return NULL;
    bool suits = gl_format_is_color(layout) && !format_is_integer(layout->pixel);
    return suits ? &gl->shared->compressed_formats[compression - format_compressions] : NULL;
}

// New storage is blocks of zeros. Those are of one colour, which in some formats is not zero.
void gl_blank_compressed_storage(GlContext *gl, GlTexture *texture, const GlFormat *format) {
    static const uint8_t zeros[LARGEST_BLOCK];
    uint8_t texel[LARGEST_TEXEL];
    size_t size = format_info(format->pixel)->size;
    format_decompress((Pixels){texel, 0, format->pixel}, format->compression, (Bytes){zeros, sizeof zeros}, 1,
                      1);
    if (memcmp(texel, zeros, size) == 0)
        return;
    const GlLevels *levels = &texture->levels;
    uint8_t row[DEVICE_MAX_SIZE * LARGEST_TEXEL];
    for (size_t x = 0; x < levels->faces[0][0].shape.width; x++)
        memcpy(row + x * size, texel, size);
    for (GlPlace place = {0, 0}; place.level < texture->immutable_levels; place.level++) {
        GlLevelShape shape = levels->faces[0][place.level].shape;
        for (place.layer = 0; place.layer < shape.depth * levels->face_count; place.layer++)
            gl->device->functions->write_image(gl->device, gl_level_surface(levels, place),
                                               (Rect){0, 0, shape.width, shape.height},
                                               (Pixels){row, 0, format->pixel}, ALPHA_KEEP);
    }
    gl_leave(gl);
}

// ---- Uploads ----

typedef struct Upload {
    GLenum target;
    int32_t level;
    GlBox box;
    GLenum format;
    GlPixelData data;
    int64_t length; // Elements of a view, where 0 is all the rest; or bytes of a buffer.
    bool is_3d;
} Upload;

// An upload that has passed its checks.
typedef struct Decoding {
    const FormatCompression *compression;
    const uint8_t *blocks;
    Pixels band; // On the heap.
    int32_t strip_height, band_height;
    Rect area; // Of the band at `blocks`.
} Decoding;

static const GlFormat *enter(GlContext *gl, const char *call, Upload *upload, GlTextureImage *image) {
    if (!gl->options.webgl) // The view may turn out to be an offset.
        upload->length = (int64_t)upload->data.view.size;
    if (!gl_enter_extension(gl, call, upload->is_3d ? GL_ES3 : GL_CORE) ||
        !gl_check_bound_image(gl, upload->target, upload->is_3d, upload->level, image) ||
        !gl_check_pixel_home(gl, GL_PIXEL_UNPACK_BUFFER, &upload->data))
        return NULL;
    return gl_compressed_format_or_error(gl, upload->format);
}

static bool check_size(GlContext *gl, const FormatCompression *compression, GlBox box, int64_t given) {
    int64_t needed =
        (int64_t)format_compressed_size(compression, (uint32_t)box.width, (uint32_t)box.height) * box.depth;
    return given == needed || gl_error(gl, GL_INVALID_VALUE,
                                       "%d by %d pixels of %s take exactly %" PRId64 " bytes, not %" PRId64,
                                       box.width, box.height * box.depth, compression->name, needed, given);
}

// Takes a box that fits a level.
static bool check_blocks(GlContext *gl, const Upload *upload, Decoding *decoding) {
    if (upload->data.home == GL_IN_VIEW) {
        GlView view = upload->data.view;
        if (!gl_check_view_range(gl, &view, upload->data.start, (uint32_t)upload->length))
            return false;
        decoding->blocks = view.data;
        return check_size(gl, decoding->compression, upload->box, (int64_t)view.size);
    }
    GlBuffer *buffer = gl->bound.buffers[GL_POINT_UNPACK];
    if (!check_size(gl, decoding->compression, upload->box, upload->length))
        return false;
    if (!range_fits(upload->data.offset, (uint64_t)upload->length, buffer->size))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "%" PRId64 " bytes at offset %" PRId64 " do not fit a buffer of %u bytes",
                        upload->length, upload->data.offset, buffer->size);
    if (upload->length)
        decoding->blocks = (const uint8_t *)gl_buffer_contents(gl, buffer).data + upload->data.offset;
    return true;
}

static bool start_decoding_or_error(GlContext *gl, const Upload *upload, const GlFormat *format,
                                    Decoding *decoding) {
    *decoding = (Decoding){format->compression};
    if (!check_blocks(gl, upload, decoding))
        return false;
    int32_t stride = MAX(upload->box.width, 1) * format_info(format->pixel)->size;
    int32_t block_height = format->compression->block_height;
    decoding->strip_height = MAX(STRIP_SIZE / (stride * block_height), 1) * block_height;
    decoding->band_height = decoding->strip_height * STRIPS_PER_THREAD * (int32_t)MAX(gl->device->threads, 1);
    size_t rows = (size_t)CLAMP(upload->box.height, 1, decoding->band_height);
    decoding->band = (Pixels){malloc(rows * (size_t)stride), stride, format->pixel};
    return decoding->band.data || gl_memory_error(gl, "decoding a texture");
}

static void decode_strip(void *context, uint32_t index, uint32_t seat) {
    (void)seat;
    const Decoding *decoding = context;
    uint32_t width = (uint32_t)decoding->area.width, y = index * (uint32_t)decoding->strip_height;
    uint32_t height = MIN((uint32_t)decoding->strip_height, (uint32_t)decoding->area.height - y);
    Pixels rows = decoding->band;
    rows.data = (char *)rows.data + y * rows.stride;
    Bytes blocks = {decoding->blocks + format_compressed_size(decoding->compression, width, y),
                    format_compressed_size(decoding->compression, width, height)};
    format_decompress(rows, decoding->compression, blocks, width, height);
}

static void decode(GlContext *gl, GlTextureImage image, GlBox box, Decoding decoding) {
    for (int32_t z = box.z; z < box.z + box.depth && !gl_box_is_empty(box) && decoding.blocks; z++) {
        GlPlace place = {image.place.layer + (uint32_t)z, image.place.level};
        DeviceSurface surface = gl_level_surface(&image.texture->levels, place);
        for (int32_t y = 0; y < box.height; y += decoding.band_height) {
            int32_t height = MIN(decoding.band_height, box.height - y);
            decoding.area = (Rect){box.x, box.y + y, box.width, height};
            pool_for(gl->device->threads, (uint32_t)divide_up((size_t)height, (size_t)decoding.strip_height),
                     decode_strip, &decoding);
            gl->device->functions->write_image(gl->device, surface, decoding.area, decoding.band, ALPHA_KEEP);
            decoding.blocks +=
                format_compressed_size(decoding.compression, (uint32_t)box.width, (uint32_t)height);
        }
    }
    gl_leave(gl);
}

static void define(GlContext *gl, Upload upload, int32_t border) {
    GlTextureImage image;
    Decoding decoding;
    const GlFormat *format =
        enter(gl, upload.is_3d ? "compressedTexImage3D" : "compressedTexImage2D", &upload, &image);
    if (!format || !gl_check_definition(gl, image, format, upload.box, border) ||
        !start_decoding_or_error(gl, &upload, format, &decoding))
        return;
    if (gl_define_image_or_error(gl, image, format, upload.box, decoding.blocks != NULL))
        decode(gl, image, upload.box, decoding);
    free(decoding.band.data);
}

static void update(GlContext *gl, Upload upload) {
    GlTextureImage image;
    Decoding decoding;
    const GlFormat *format =
        enter(gl, upload.is_3d ? "compressedTexSubImage3D" : "compressedTexSubImage2D", &upload, &image);
    if (!format || !gl_format_around_or_error(gl, image, upload.box) ||
        !check_level_format(gl, image, format) || !start_decoding_or_error(gl, &upload, format, &decoding))
        return;
    if (gl_check_whole_blocks(gl, image, format->compression, upload.box))
        decode(gl, image, upload.box, decoding);
    free(decoding.band.data);
}

// ---- The overloads ----

void gl_compressed_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                int32_t width, int32_t height, int32_t border, GlView data) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, internal_format, {GL_IN_VIEW, data}, 0}, border);
}

void gl_compressed_tex_image_2d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t border, GlView data,
                                      uint64_t start, uint32_t length) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, internal_format, {GL_IN_VIEW, data, start}, length}, border);
}

void gl_compressed_tex_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t border, int32_t size,
                                       int64_t offset) {
    GlBox box = {0, 0, 0, width, height, 1};
    define(gl, (Upload){target, level, box, internal_format, {GL_IN_BUFFER, .offset = offset}, size}, border);
}

void gl_compressed_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                    int32_t width, int32_t height, GLenum format, GlView data) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, {GL_IN_VIEW, data}, 0});
}

void gl_compressed_tex_sub_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t width, int32_t height, GLenum format, GlView data,
                                          uint64_t start, uint32_t length) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, {GL_IN_VIEW, data, start}, length});
}

void gl_compressed_tex_sub_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t width, int32_t height, GLenum format, int32_t size,
                                           int64_t offset) {
    GlBox box = {x, y, 0, width, height, 1};
    update(gl, (Upload){target, level, box, format, {GL_IN_BUFFER, .offset = offset}, size});
}

void gl_compressed_tex_image_3d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t depth, int32_t border,
                                      GlView data, uint64_t start, uint32_t length) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(gl,
           (Upload){target, level, box, internal_format, {GL_IN_VIEW, data, start}, length, .is_3d = true},
           border);
}

void gl_compressed_tex_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t depth, int32_t border,
                                       int32_t size, int64_t offset) {
    GlBox box = {0, 0, 0, width, height, depth};
    define(
        gl,
        (Upload){target, level, box, internal_format, {GL_IN_BUFFER, .offset = offset}, size, .is_3d = true},
        border);
}

void gl_compressed_tex_sub_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t z, int32_t width, int32_t height, int32_t depth,
                                          GLenum format, GlView data, uint64_t start, uint32_t length) {
    GlBox box = {x, y, z, width, height, depth};
    update(gl, (Upload){target, level, box, format, {GL_IN_VIEW, data, start}, length, .is_3d = true});
}

void gl_compressed_tex_sub_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t z, int32_t width, int32_t height, int32_t depth,
                                           GLenum format, int32_t size, int64_t offset) {
    GlBox box = {x, y, z, width, height, depth};
    update(gl, (Upload){target, level, box, format, {GL_IN_BUFFER, .offset = offset}, size, .is_3d = true});
}
