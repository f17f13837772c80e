// Texture objects (texture.c), their parameters (texture_parameter.c), and what a shader sees of one
// (texture_view.c).
#pragma once

#include "gl/levels.h"
#include "gl/pixel_data.h"
#include "gl/sampler.h"

enum {
    GL_TEXTURE_POINTS = GLSL_TEXTURE_2D_ARRAY + 1 // A unit has one for each GlslTextureKind.
};

// A texture as it is sampled with one set of parameters.
typedef struct GlTextureView {
    DeviceTexture device;
    // The rest is set only if the base level has pixels.
    const GlFormat *format;
    uint8_t texel; // GlslBase
    bool is_shadow;
} GlTextureView;

typedef struct GlTexture {
    GlObject object;
    GlLevels levels; // This and the rest are set when it is first bound.
    GlSampling sampling;
    uint32_t base_level, max_level;
    uint32_t immutable_levels; // 0 until texStorage fixes them.
    bool reads_stencil;        // If it has both depth and stencil.
    uint8_t swizzles[4];       // Swizzle
    // As last worked out. It holds while the texture, the sampling and the extensions are unchanged.
    GlTextureView view;
    uint64_t view_stamp; // 0 if there is no view.
    uint64_t view_extensions;
} GlTexture;

extern const GlKind gl_texture_kind;

// One level, or one face's, of the texture that is bound to the active unit.
typedef struct GlTextureImage {
    GlTexture *texture;
    GlPlace place;
} GlTextureImage;

static inline bool gl_kind_is_3d(GlslTextureKind kind) {
    return kind == GLSL_TEXTURE_3D || kind == GLSL_TEXTURE_2D_ARRAY;
}

// False if there is no memory for all of them.
bool gl_create_default_textures(GlContext *gl);
void gl_release_default_textures(GlContext *gl);

GLenum gl_texture_target(GlslTextureKind kind);
GlTexture *gl_bound_texture_or_error(GlContext *gl, GLenum target);
// Follows any change to what a shader would see.
void gl_forget_view(GlContext *gl, GlTexture *texture);
// Checks a target that names a level: TEXTURE_2D or a cube's face, or else one of the two with depth.
bool gl_check_image_target(GlContext *gl, GLenum target, bool is_3d, GlslTextureKind *kind, uint32_t *face);
bool gl_check_level(GlContext *gl, GlslTextureKind kind, int32_t level);
bool gl_check_bound_image(GlContext *gl, GLenum target, bool is_3d, int32_t level, GlTextureImage *image);
// Whether a level may be given this format and size.
bool gl_check_definition(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box,
                         int32_t border);
// Gives a level a format and size, as gl_define_level does.
bool gl_define_image_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format, GlBox box,
                              bool will_fill);
// The format of the level that `box` is to be written to.
const GlFormat *gl_format_around_or_error(GlContext *gl, GlTextureImage image, GlBox box);

// Whether the base level is past the maximum, when the texture can be neither sampled nor drawn to.
static inline bool gl_limits_are_crossed(const GlTexture *texture) {
    return !texture->immutable_levels && texture->base_level > texture->max_level;
}

// The levels that mipmapping takes, whether or not they agree. None if the base level has no pixels.
GlLevelRun gl_mipmap_levels(const GlTexture *texture);
typedef struct GlIncompleteness {
    char cause[192], fix[128]; // The first starts with "its".
} GlIncompleteness;

// Of a texture whose view has no image.
GlIncompleteness gl_explain_incomplete(const GlContext *gl, const GlTexture *texture,
                                       const GlSampling *sampling);
// NULL if there is no memory to gather its levels.
const GlTextureView *gl_view_texture(GlContext *gl, GlTexture *texture, const GlSampling *sampling);
