// The limits on shaders that depend on the device. None is above its GLSL_MAX_ constant in glsl/glsl.h.
#pragma once

#include "base/basics.h"

typedef struct GlslLimits {
    uint32_t uniform_vectors, varying_vectors;
    uint32_t stage_samplers, stage_blocks;
    uint32_t block_size;
    uint32_t captured_words;
    uint32_t combined_distances;
} GlslLimits;

#define GLSL_FULL_LIMITS                                                                                     \
    {                                                                                                        \
        GLSL_MAX_UNIFORM_VECTORS, GLSL_MAX_VARYING_VECTORS, GLSL_MAX_STAGE_SAMPLERS, GLSL_MAX_STAGE_BLOCKS,  \
            GLSL_MAX_BLOCK_SIZE, GLSL_MAX_CAPTURED_WORDS, GLSL_MAX_COMBINED_DISTANCES                        \
    }
