// The calls for compressed textures. Core WebGL has no compressed format, so each that gets as far as its
// format is refused there, and has no use for its other arguments.
#include "gl/context.h"

static void refuse(GlContext *gl, const char *call, GLenum target, bool is_3d, int32_t level, GLenum format,
                   GlPixelData data) {
    GlTextureImage image;
    if (gl_enter(gl, call) && gl_check_bound_image(gl, target, is_3d, level, &image) &&
        gl_check_pixel_home(gl, GL_PIXEL_UNPACK_BUFFER, &data))
        gl_enum_error(gl, format, "one of COMPRESSED_TEXTURE_FORMATS");
}

void gl_compressed_tex_image_2d(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                int32_t width, int32_t height, int32_t border, GlView data) {
    (void)width, (void)height, (void)border;
    refuse(gl, "compressedTexImage2D", target, false, level, internal_format,
           (GlPixelData){GL_IN_VIEW, data});
}

void gl_compressed_tex_image_2d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t border, GlView data,
                                      uint64_t start, uint32_t length) {
    (void)width, (void)height, (void)border, (void)length;
    refuse(gl, "compressedTexImage2D", target, false, level, internal_format,
           (GlPixelData){GL_IN_VIEW, data, start});
}

void gl_compressed_tex_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t border, int32_t size,
                                       int64_t offset) {
    (void)width, (void)height, (void)border, (void)size;
    refuse(gl, "compressedTexImage2D", target, false, level, internal_format,
           (GlPixelData){GL_IN_BUFFER, .offset = offset});
}

void gl_compressed_tex_sub_image_2d(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                    int32_t width, int32_t height, GLenum format, GlView data) {
    (void)x, (void)y, (void)width, (void)height;
    refuse(gl, "compressedTexSubImage2D", target, false, level, format, (GlPixelData){GL_IN_VIEW, data});
}

void gl_compressed_tex_sub_image_2d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t width, int32_t height, GLenum format, GlView data,
                                          uint64_t start, uint32_t length) {
    (void)x, (void)y, (void)width, (void)height, (void)length;
    refuse(gl, "compressedTexSubImage2D", target, false, level, format,
           (GlPixelData){GL_IN_VIEW, data, start});
}

void gl_compressed_tex_sub_image_2d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t width, int32_t height, GLenum format, int32_t size,
                                           int64_t offset) {
    (void)x, (void)y, (void)width, (void)height, (void)size;
    refuse(gl, "compressedTexSubImage2D", target, false, level, format,
           (GlPixelData){GL_IN_BUFFER, .offset = offset});
}

void gl_compressed_tex_image_3d_range(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                      int32_t width, int32_t height, int32_t depth, int32_t border,
                                      GlView data, uint64_t start, uint32_t length) {
    (void)width, (void)height, (void)depth, (void)border, (void)length;
    refuse(gl, "compressedTexImage3D", target, true, level, internal_format,
           (GlPixelData){GL_IN_VIEW, data, start});
}

void gl_compressed_tex_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, GLenum internal_format,
                                       int32_t width, int32_t height, int32_t depth, int32_t border,
                                       int32_t size, int64_t offset) {
    (void)width, (void)height, (void)depth, (void)border, (void)size;
    refuse(gl, "compressedTexImage3D", target, true, level, internal_format,
           (GlPixelData){GL_IN_BUFFER, .offset = offset});
}

void gl_compressed_tex_sub_image_3d_range(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                          int32_t z, int32_t width, int32_t height, int32_t depth,
                                          GLenum format, GlView data, uint64_t start, uint32_t length) {
    (void)x, (void)y, (void)z, (void)width, (void)height, (void)depth, (void)length;
    refuse(gl, "compressedTexSubImage3D", target, true, level, format,
           (GlPixelData){GL_IN_VIEW, data, start});
}

void gl_compressed_tex_sub_image_3d_buffer(GlContext *gl, GLenum target, int32_t level, int32_t x, int32_t y,
                                           int32_t z, int32_t width, int32_t height, int32_t depth,
                                           GLenum format, int32_t size, int64_t offset) {
    (void)x, (void)y, (void)z, (void)width, (void)height, (void)depth, (void)size;
    refuse(gl, "compressedTexSubImage3D", target, true, level, format,
           (GlPixelData){GL_IN_BUFFER, .offset = offset});
}
