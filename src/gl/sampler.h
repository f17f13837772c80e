// How a texture is sampled: parameters that every texture has, and sampler objects that override them.
#pragma once

#include "gl/choice.h"
#include "gl/object.h"

typedef enum GlSamplingParameter {
    GL_SAMPLING_MAG_FILTER,
    GL_SAMPLING_MIN_FILTER,
    GL_SAMPLING_WRAP_S,
    GL_SAMPLING_WRAP_T,
    GL_SAMPLING_WRAP_R,
    GL_SAMPLING_COMPARE_MODE,
    GL_SAMPLING_COMPARE_FUNC,
    GL_SAMPLING_CHOICES, // The rest are numbers.
    GL_SAMPLING_MIN_LOD = GL_SAMPLING_CHOICES,
    GL_SAMPLING_MAX_LOD,
    GL_SAMPLING_ANISOTROPY,
    GL_SAMPLING_PARAMETERS,
} GlSamplingParameter;

typedef struct GlSampling {
    const GlChoice *choices[GL_SAMPLING_CHOICES];
    float numbers[GL_SAMPLING_PARAMETERS - GL_SAMPLING_CHOICES];
    uint64_t stamp; // Never 0. Within a context, equal stamps mean equal parameters.
} GlSampling;

typedef struct GlSampler {
    GlObject object;
    GlSampling sampling;
} GlSampler;

void gl_init_sampling(GlContext *gl, GlSampling *sampling);
// A double holds the argument of either the integer or the float call exactly.
void gl_set_sampling(GlContext *gl, GlSampling *sampling, GLenum pname, double param);
GlValue gl_get_sampling(GlContext *gl, const GlSampling *sampling, GLenum pname);
// Fills in all but the image and its levels.
DeviceTexture gl_describe_sampling(const GlSampling *sampling);

static inline bool gl_sampling_compares(const GlSampling *sampling) {
    return sampling->choices[GL_SAMPLING_COMPARE_MODE]->value;
}

// The nearest integer, for a parameter that is one. NaN becomes 0.
static inline int32_t gl_round_parameter(double param) {
    if (param > 0)
        return (int32_t)MIN(param + 0.5, INT32_MAX);
    return param < 0 ? (int32_t)MAX(param - 0.5, INT32_MIN) : 0;
}
