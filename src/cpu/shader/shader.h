// Lowers one stage of a linked program to IR. Where inputs come from, where outputs go and how textures
// are read is the caller's business, told through ShaderPorts.
#pragma once

#include "glsl/glsl.h"
#include "ir/builder.h"

typedef enum SampleMethod {
    SAMPLE_IMPLICIT, // The level of detail comes from the neighbours in the quad.
    SAMPLE_BIAS,     // The same, plus `lod`.
    SAMPLE_LOD,
    SAMPLE_GRADIENT,
    SAMPLE_FETCH, // texelFetch: the coordinates and `lod` are integers.
    SAMPLE_SIZE,  // textureSize: `lod` and the result are integers.
    SAMPLE_METHOD_COUNT,
} SampleMethod;

// One texture lookup, already projected. What its method and texture do not use is 0.
typedef struct SampleRequest {
    uint32_t sampler; // An index into the program's samplers.
    SampleMethod method;
    bool is_integer;        // Of the sampler's type.
    IrValue coordinates[3]; // An array's layer is the third.
    IrValue reference;      // What a shadow sampler compares with. Its result is the first component.
    IrValue offset[3];      // Integers.
    IrValue lod;
    IrValue gradients[2][3]; // Along x, then y.
} SampleRequest;

// Where the interpolateAt functions take a varying.
typedef enum InterpolateAt {
    INTERPOLATE_AT_CENTROID,
    INTERPOLATE_AT_SAMPLE, // The first operand is its number.
    INTERPOLATE_AT_OFFSET, // The operands are pixels from the centre.
} InterpolateAt;

// A quad's lanes are the pixels (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1), with y upwards.
typedef struct ShaderPorts ShaderPorts;
struct ShaderPorts {
    // Set by the caller.
    IrAddress uniforms;              // The program's uniform words.
    IrValue blocks[GLSL_MAX_BLOCKS]; // A pointer to each of the program's blocks.
    IrValue running; // The lanes to run, a quad's helper lanes included. The others hold no loop open.
    void (*sample)(ShaderPorts *ports, const SampleRequest *request, IrValue color[4]);
    // Copies the words to where the shader can read them, whenever it runs.
    IrAddress (*keep_table)(ShaderPorts *ports, const uint32_t *words, uint32_t count);

    // Into a vertex shader.
    IrValue attributes[GLSL_MAX_ATTRIBUTES][4]; // Floats or integers, as the shader declares them.
    IrValue vertex_id, instance_id;

    // Out of a vertex shader. point_size is 0 if the shader never writes it.
    IrValue position[4];
    IrValue point_size;
    IrValue captured[GLSL_MAX_CAPTURED_WORDS]; // For transform feedback, one buffer's after another's.

    // Out of a vertex shader and into a fragment shader.
    IrValue varyings[4 * GLSL_MAX_VARYING_VECTORS];

    // Into a fragment shader.
    IrValue frag_coord[4];
    IrValue front_facing; // A mask.
    IrValue point_coord[2];
    IrValue helpers; // A mask of the lanes that run only for their quad's derivatives; 0 if none do.
    IrValue sample_id, sample_position[2], sample_mask_in;
    IrValue sample_count; // gl_NumSamples
    IrValue (*interpolate)(ShaderPorts *ports, uint32_t word, InterpolateAt where, const IrValue operands[2]);

    // Out of a fragment shader; each is 0 if the shader has no such output. A broadcast gl_FragColor gives
    // the same values for every draw buffer.
    IrValue colors[GLSL_MAX_DRAW_BUFFERS][4];
    IrValue second_color[4]; // For blending with two sources.
    IrValue depth;
    IrValue sample_mask;
    IrValue discarded; // A mask.
};

// Lowering abandons the arena when a shader, with its calls inlined, passes either of these.
enum {
    SHADER_MAX_INSTRUCTIONS = 1 << 20,
    SHADER_MAX_COMPONENTS = 1 << 24, // Scalars computed, copied or stored, in all.
};

// Call inside arena_try on the builder's arena. A loop's tag is its line.
void shader_lower(Arena *arena, IrBuilder *b, const GlslProgram *program, GlslStage stage,
                  ShaderPorts *ports);
