// Texture objects, and how they are sampled.
#pragma once

#include "gl/levels.h"
#include "gl/object.h"

enum {
    GL_TEXTURE_POINTS = GLSL_TEXTURE_CUBE + 1, // A unit has one for each GlslTextureKind.
    GL_CUBE_FACES = 6,
};

typedef enum GlSamplerParameter {
    GL_SAMPLER_MAG_FILTER,
    GL_SAMPLER_MIN_FILTER,
    GL_SAMPLER_WRAP_S,
    GL_SAMPLER_WRAP_T,
    GL_SAMPLER_PARAMETERS,
} GlSamplerParameter;

// What a sampler object would override.
typedef struct GlSampler {
    const GlChoice *parameters[GL_SAMPLER_PARAMETERS];
} GlSampler;

typedef struct GlTexture {
    GlObject object;
    GlslTextureKind kind; // This and the rest are set when it is first bound.
    GlSampler sampler;
    GlLevels levels;
    // What a shader sees, as last worked out. It holds while the texture and the extensions are unchanged.
    DeviceTexture view;
    uint64_t view_extensions; // 0 if there is no view.
} GlTexture;

extern const GlKind gl_texture_kind;

// One picture of the texture that is bound to the active unit.
typedef struct GlTextureImage {
    GlTexture *texture;
    GlPlace place;
} GlTextureImage;

// Checks a target that names one picture: TEXTURE_2D or a cube's face.
bool gl_check_image_target(GlContext *gl, GLenum target, GlslTextureKind *kind, uint32_t *face);
bool gl_check_bound_image(GlContext *gl, GLenum target, int32_t level, GlTextureImage *image);

// Gives a level a format and size, as gl_define_level does.
bool gl_define_image_or_error(GlContext *gl, GlTextureImage image, const GlFormat *format, Rect area,
                              bool will_fill);
// Makes texture->view current. False if there is no memory to gather its levels.
bool gl_update_texture_view(GlContext *gl, GlTexture *texture);
