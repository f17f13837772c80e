// The shader front end: source text to a checked, typed tree (glsl/tree.h), and two such trees to a
// linked program with its reflection. Shaders and programs never change once made, so any thread may
// read them. A program keeps its shaders alive until it is released.
#pragma once

#include "base/arena.h"

typedef enum GlslStage {
    GLSL_VERTEX,
    GLSL_FRAGMENT,
    GLSL_STAGE_COUNT,
} GlslStage;

// The limits that shaders see as gl_Max... and that linking enforces.
enum {
    GLSL_MAX_ATTRIBUTES = 16,
    GLSL_MAX_UNIFORM_VECTORS = 4096, // For each stage.
    GLSL_MAX_VARYING_VECTORS = 32,
    GLSL_MAX_STAGE_SAMPLERS = 32,
    GLSL_MAX_SAMPLERS = 64,
    GLSL_MAX_DRAW_BUFFERS = 8, // Without GLSL_EXT_DRAW_BUFFERS, GLSL ES 1.00 has one.
};

typedef enum GlslExtension {
    GLSL_OES_STANDARD_DERIVATIVES = 1 << 0,
    GLSL_EXT_FRAG_DEPTH = 1 << 1,
    GLSL_EXT_SHADER_TEXTURE_LOD = 1 << 2,
    GLSL_EXT_DRAW_BUFFERS = 1 << 3,
} GlslExtension;

typedef struct GlslOptions {
    bool webgl;          // WebGL's restrictions: Appendix A's loops and indexing, reserved names, lengths.
    uint32_t extensions; // The GlslExtensions that #extension may enable.
} GlslOptions;

typedef enum GlslBase {
    GLSL_VOID,
    GLSL_BOOL,
    GLSL_INT,
    GLSL_UINT,
    GLSL_FLOAT,
    GLSL_SAMPLER,
    GLSL_STRUCT,
} GlslBase;

typedef enum GlslTextureKind {
    GLSL_TEXTURE_2D,
    GLSL_TEXTURE_CUBE,
    GLSL_TEXTURE_3D,
    GLSL_TEXTURE_2D_ARRAY,
} GlslTextureKind;

// A type that is neither a structure nor an array.
typedef struct GlslShape {
    uint8_t base;    // GlslBase
    uint8_t rows;    // A vector's size; 1 for a scalar or sampler.
    uint8_t columns; // 1 but for a matrix.
    uint8_t texture; // A sampler's GlslTextureKind.
} GlslShape;

typedef struct GlslAttribute {
    const char *name;
    GlslShape shape;
    uint32_t location; // A matrix takes one for each column.
} GlslAttribute;

// An active uniform. Structures are flattened: "lights[1].colour".
typedef struct GlslUniform {
    const char *name; // An array's has no "[0]".
    GlslShape shape;
    bool is_array;
    uint32_t length; // Elements; 1 unless it is an array.
    // A value's first word in the program's uniform words. Elements, columns and rows follow without
    // padding, and a bool is 0 or 1. For a sampler, its first index in the program's samplers.
    uint32_t offset;
} GlslUniform;

typedef struct GlslSampler {
    uint8_t texture; // GlslTextureKind
    uint8_t stages;  // A bit for each GlslStage that uses it.
} GlslSampler;

// The first of every program's uniform words are gl_DepthRange's near, far and diff. A program that
// reads it lists them among its uniforms, as "gl_DepthRange.near" and so on; the API gives those no location.
enum {
    GLSL_DEPTH_RANGE_WORDS = 3
};

typedef struct GlslShader GlslShader;
typedef struct GlslLinkage GlslLinkage; // glsl/tree.h: where each stage's variables were placed.

typedef struct GlslProgram {
    const GlslShader *shaders[GLSL_STAGE_COUNT];
    const GlslLinkage *linkage;

    const GlslAttribute *attributes; // The active ones.
    uint32_t attribute_count;
    uint32_t attribute_locations; // A bit for each location that they take.
    const GlslUniform *uniforms;
    uint32_t uniform_count;
    uint32_t uniform_words;
    const GlslSampler *samplers;
    uint32_t sampler_count;
    uint32_t varying_words; // The components that the fragment shader reads, packed without padding.
    uint32_t color_outputs; // A bit for each draw buffer written; all of them if gl_FragColor is broadcast.
} GlslProgram;

// A location that bindAttribLocation chose.
typedef struct GlslBinding {
    const char *name;
    uint32_t location;
} GlslBinding;

// Both steps give NULL on failure, and always set *log: to errors and warnings in the form
// "ERROR: 0:12: ...", or to "". The log and all temporary memory come from `scratch`, which the caller
// resets.
GlslShader *glsl_compile(Arena *scratch, GlslStage stage, Bytes source, const GlslOptions *options,
                         const char **log);
GlslProgram *glsl_link(Arena *scratch, GlslShader *vertex, GlslShader *fragment, const GlslBinding *bindings,
                       size_t binding_count, const char **log);

// Releasing NULL does nothing.
void glsl_shader_release(GlslShader *shader);
void glsl_program_release(GlslProgram *program);
