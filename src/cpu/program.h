// A linked program as routines. Its code depends on no other state: it calls a sampler routine for each
// lookup, and leaves fetching and blending to routines of their own.
#pragma once

#include "base/array.h"
#include "cpu/resource.h"
#include "cpu/routine/sampler.h"
#include "device/device.h"

// A sampler as one kind of lookup uses it.
typedef struct SamplerUse {
    uint8_t sampler;
    uint8_t method; // SampleMethod
    bool has_offset, has_lod;
    bool is_shadow, is_integer;
    uint8_t channels; // A bit for each that any of these lookups reads.
} SamplerUse;

// What a draw gives for each SamplerUse.
typedef struct SamplerBinding {
    const IrRoutine *routine;
    const SamplerSource *constants; // Points to `source`.
    SamplerSource source;
} SamplerBinding;

// The constants of both stages. What `prepare` works out follows the uniforms.
typedef struct ShaderConstants {
    const SamplerBinding *samplers;
    const void *const *blocks;
    const uint32_t *tables; // The program's.
    uint32_t uniforms[];
} ShaderConstants;

typedef struct Stage {
    IrRoutine *prepare; // Runs once for each set of constants. May be NULL.
    IrRoutine *main;
    IrRoutine *main_for_one_record; // Quicker, for a wave of one primitive, at Wave.records. May be NULL.
    uint32_t cost;                  // Its size, in the units of the loop budget.
} Stage;

typedef struct Program {
    DeviceProgram base; // Its source may be gone once the program is released.
    Resource resource;
    Stage stages[GLSL_STAGE_COUNT];
    ARRAY(uint32_t) tables; // The constant arrays that its shaders index, end to end.
    uint32_t constants_size;
    size_t scratch_size;
    uint32_t varying_groups; // Of four words.
    bool has_flats;
    uint32_t flat_masks[GLSL_MAX_VARYING_VECTORS][4]; // All ones for each varying word that is flat.
    uint32_t captured_words[GLSL_MAX_CAPTURE_BUFFERS];
    uint32_t first_distance_word, clip_distance_count, cull_distance_count;
    bool has_second_color; // In Wave.colors[1].
    bool discards, writes_depth, writes_sample_mask, runs_per_sample;
    uint8_t color_outputs;                      // A bit for each draw buffer.
    uint8_t color_slots[GLSL_MAX_DRAW_BUFFERS]; // Where each one's colour is in Wave.colors.
    uint32_t use_count;
    SamplerUse uses[GLSL_MAX_SAMPLERS * SAMPLE_METHOD_COUNT * 4];
} Program;

// NULL if there is no memory, or if the program is too large.
Program *program_create(RoutineCache *cache, const GlslProgram *source);

// Replaces those of a group's four varyings that are flat.
static inline void program_take_flats(const Program *program, uint32_t group, float to[4],
                                      const float from[4]) {
    for (int i = 0; i < 4; i++) {
        uint32_t mask = program->flat_masks[group][i];
        to[i] = float_from_bits((float_to_bits(from[i]) & mask) | (float_to_bits(to[i]) & ~mask));
    }
}
