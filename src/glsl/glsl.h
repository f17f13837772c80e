// The shader front end: source text to a checked, typed tree (glsl/tree.h), and two such trees to a
// linked program with its reflection. Shaders and programs never change once made, so any thread may
// read them. A program keeps its shaders alive until it is released.
#pragma once

#include "base/arena.h"
#include "glsl/device_limits.h"

typedef enum GlslStage {
    GLSL_VERTEX,
    GLSL_FRAGMENT,
    GLSL_STAGE_COUNT,
} GlslStage;

static inline const char *glsl_stage_name(GlslStage stage) {
    return stage == GLSL_VERTEX ? "vertex" : "fragment";
}

// The limits that shaders see as gl_Max... and that linking enforces, unless a GlslLimits is lower.
enum {
    GLSL_MAX_ATTRIBUTES = 16,
    GLSL_MAX_UNIFORM_VECTORS = 4096, // For each stage.
    GLSL_MAX_VARYING_VECTORS = 32,
    GLSL_MAX_STAGE_SAMPLERS = 32,
    GLSL_MAX_SAMPLERS = 64,
    GLSL_MAX_DRAW_BUFFERS = 8, // Without GLSL_EXT_DRAW_BUFFERS, GLSL ES 1.00 has one.
    GLSL_MAX_STAGE_BLOCKS = 16,
    GLSL_MAX_BLOCKS = 32,
    GLSL_MAX_BLOCK_SIZE = 65536,
    GLSL_MAX_CAPTURE_BUFFERS = 4,
    GLSL_MAX_CAPTURED_WORDS = 128, // Interleaved. A separate varying may have 4.
    GLSL_MAX_DISTANCES = 8,        // For clipping, and as many again for culling.
    GLSL_MAX_COMBINED_DISTANCES = 2 * GLSL_MAX_DISTANCES,
    GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS = 1,
    GLSL_MAX_SAMPLES = 4,
    GLSL_MAX_VIEWS = 4,
    GLSL_MIN_TEXEL_OFFSET = -8,
    GLSL_MAX_TEXEL_OFFSET = 7,
};

typedef enum GlslExtension {
    // Of GLSL ES 1.00.
    GLSL_OES_STANDARD_DERIVATIVES = 1 << 0,
    GLSL_EXT_FRAG_DEPTH = 1 << 1,
    GLSL_EXT_SHADER_TEXTURE_LOD = 1 << 2,
    GLSL_EXT_DRAW_BUFFERS = 1 << 3,
    // Of both versions.
    GLSL_EXT_BLEND_FUNC_EXTENDED = 1 << 4,
    GLSL_ANGLE_MULTI_DRAW = 1 << 5,
    // Of GLSL ES 3.00.
    GLSL_ANGLE_CLIP_CULL_DISTANCE = 1 << 6,
    GLSL_EXT_CONSERVATIVE_DEPTH = 1 << 7,
    GLSL_NV_SHADER_NOPERSPECTIVE_INTERPOLATION = 1 << 8,
    GLSL_OES_SAMPLE_VARIABLES = 1 << 9,
    GLSL_OES_SHADER_MULTISAMPLE_INTERPOLATION = 1 << 10,
    GLSL_OVR_MULTIVIEW2 = 1 << 11,
} GlslExtension;

typedef struct GlslOptions {
    bool es3;            // An ES 3.0 or WebGL 2 context, which also takes `#version 300 es`.
    bool webgl;          // WebGL's restrictions: reserved names, lengths, layouts, GLSL ES 1.00's loops.
    uint32_t extensions; // The GlslExtensions that #extension may enable.
    GlslLimits limits;   // Left as zeros, they are GLSL_FULL_LIMITS.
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
    uint8_t texture; // A sampler's GlslTextureKind,
    uint8_t texel;   // the GlslBase of what it gives,
    bool is_shadow;  // and whether it compares.
} GlslShape;

#define GLSL_NOWHERE UINT32_MAX

enum {
    GLSL_SECOND_COLOR = GLSL_MAX_DRAW_BUFFERS // The location of the output that is blending's second source.
};

typedef struct GlslAttribute {
    const char *name;
    GlslShape shape;
    // A matrix takes one for each column. gl_VertexID and gl_InstanceID are listed too, at GLSL_NOWHERE.
    uint32_t location;
} GlslAttribute;

// An active uniform. Structures are flattened: "lights[1].colour".
typedef struct GlslUniform {
    const char *name; // An array's has no "[0]".
    GlslShape shape;
    bool is_array;
    uint32_t length; // Elements; 1 unless it is an array.
    // A value's first word in the program's uniform words. Elements, columns and rows follow without
    // padding, and a bool is 0 or 1. For a sampler, its first index in the program's samplers.
    // For a member of a block, its first byte there; a bool is then true unless it is 0.
    uint32_t offset;

    // GLSL_NOWHERE outside blocks, and the rest is then 0. In an array of blocks, the first of them.
    uint32_t block;
    uint32_t array_stride, matrix_stride; // Bytes; 0 for what is no array, or no matrix.
    bool is_row_major;                    // Only a matrix is.
} GlslUniform;

typedef struct GlslSampler {
    uint8_t texture; // GlslTextureKind
    uint8_t texel;   // GlslBase: GLSL_FLOAT, GLSL_INT or GLSL_UINT.
    bool is_shadow;
    uint8_t stages; // A bit for each GlslStage that uses it.
} GlslSampler;

// A uniform block, or one element of an array of them. Every block is active, and so is every member.
typedef struct GlslBlock {
    const char *name; // An element's has its index: "Lights[1]".
    uint32_t size;    // Bytes, by the rules of std140.
    uint8_t stages;   // A bit for each GlslStage that uses it.
    // Its members are a run of the program's uniforms, which the elements of an array share.
    uint32_t first_uniform, uniform_count;
} GlslBlock;

// A fragment output that the shader declares, or a varying that transform feedback captures.
typedef struct GlslOutput {
    const char *name; // An array's has no "[0]". A captured varying's is as it was asked for.
    GlslShape shape;
    bool is_array;
    uint32_t length;   // Elements; 1 unless it is an array.
    uint32_t location; // A fragment output's first draw buffer, or a captured varying's buffer.
} GlslOutput;

typedef enum GlslInterpolation {
    GLSL_SMOOTH,
    GLSL_CENTROID,
    GLSL_FLAT,
    GLSL_AT_SAMPLE,
    GLSL_NOPERSPECTIVE = 4, // A flag, for any of those but GLSL_FLAT.
} GlslInterpolation;

// The first of every program's uniform words are gl_DepthRange's near, far and diff. A program that
// reads it lists them among its uniforms, as "gl_DepthRange.near" and so on; the API gives those no location.
// The API sets the next two as well, which are never listed.
enum {
    GLSL_DEPTH_RANGE_WORDS = 3,
    GLSL_DRAW_ID_WORD = GLSL_DEPTH_RANGE_WORDS, // gl_DrawID, an int.
    GLSL_VIEW_ID_WORD,                          // gl_ViewID_OVR, a uint.
    GLSL_BUILTIN_WORDS,
};

typedef struct GlslShader GlslShader;
typedef struct GlslLinkage GlslLinkage; // glsl/tree.h: where each stage's variables were placed.

typedef struct GlslProgram {
    const GlslShader *shaders[GLSL_STAGE_COUNT];
    const GlslLinkage *linkage;

    const GlslAttribute *attributes; // The active ones.
    uint32_t attribute_count;
    uint32_t attribute_locations; // A bit for each location that they take.
    const GlslUniform *uniforms;  // The members of blocks come last.
    uint32_t uniform_count;
    uint32_t uniform_words;
    const GlslSampler *samplers;
    uint32_t sampler_count;
    uint32_t varying_words; // The components that the fragment shader reads, packed without padding.
    uint32_t color_outputs; // A bit for each draw buffer written; all of them if gl_FragColor is broadcast.
    uint8_t color_bases[GLSL_MAX_DRAW_BUFFERS]; // The GlslBase that each of those is written in.
    const GlslOutput *outputs;                  // None in GLSL ES 1.00.
    uint32_t output_count;
    uint8_t interpolations[4 * GLSL_MAX_VARYING_VECTORS]; // A GlslInterpolation for each varying word.
    // gl_ClipDistance and then gl_CullDistance are varying words, whether or not the fragment shader reads
    // them.
    uint32_t first_distance_word, clip_distance_count, cull_distance_count;
    bool runs_per_sample;  // The fragment shader uses gl_SampleID, gl_SamplePosition or a `sample` input.
    bool has_second_color; // Of floats, for blending with two sources. It has no bit in color_outputs.
    bool uses_draw_id;
    uint32_t view_count; // The vertex shader's num_views, or 0 if it declares none.
    const GlslBlock *blocks;
    uint32_t block_count;
    // Transform feedback: the words that a vertex gives to each buffer, which has none if it is unused.
    uint32_t captured_words[GLSL_MAX_CAPTURE_BUFFERS];
    const GlslOutput *captures; // In the order that they were asked for.
    uint32_t capture_count;
    bool captures_separately;
} GlslProgram;

// A location that bindAttribLocation or glBindFragDataLocationEXT chose.
typedef struct GlslBinding {
    const char *name;
    uint32_t location;
} GlslBinding;

// What the API was told before the link. The program keeps no pointer into it.
typedef struct GlslLinkOptions {
    const GlslBinding *bindings;
    size_t binding_count;
    const GlslBinding *outputs;
    size_t output_count;
    const char *const *captures; // The names given to transformFeedbackVaryings.
    size_t capture_count;
    bool captures_separately; // SEPARATE_ATTRIBS
} GlslLinkOptions;

// Both steps give NULL on failure, and always set *log: to errors and warnings in the form
// "ERROR: 0:12: ...", or to "". The log and all temporary memory come from `scratch`, which the caller
// resets.
GlslShader *glsl_compile(Arena *scratch, GlslStage stage, Bytes source, const GlslOptions *options,
                         const char **log);
GlslProgram *glsl_link(Arena *scratch, GlslShader *vertex, GlslShader *fragment,
                       const GlslLinkOptions *options, const char **log);

// Whether it can be part of a name. Unlike isalnum, this does not depend on the host program's locale.
static inline bool glsl_is_word_character(char character) {
    char lower = (char)(character | ' ');
    return (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9') || character == '_';
}

// What the shader was translated to, for people to read. It lies in `scratch`; NULL if there is no memory.
const char *glsl_translated_source(Arena *scratch, const GlslShader *shader);

// Releasing NULL does nothing.
void glsl_shader_release(GlslShader *shader);
void glsl_program_release(GlslProgram *program);
