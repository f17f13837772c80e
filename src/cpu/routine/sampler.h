// The routine that looks up a texture, from and to Wave.sample. Its constants are a SamplerSource.
#pragma once

#include "cpu/routine/cache.h"
#include "cpu/shader/shader.h"
#include "device/state.h"

typedef struct SamplerKey {
    bool is_complete;                           // If not, only the storage's kind matters.
    uint8_t storage;                            // Format
    uint8_t kind;                               // GlslTextureKind
    uint8_t method;                             // SampleMethod
    uint8_t mag_filter, min_filter, mip_filter; // Filter
    uint8_t wrap[3];                            // Wrap
    bool is_shadow, clamps_reference;
    uint8_t compare; // Compare
    bool has_offset, is_anisotropic, is_luminance;
} SamplerKey;

// See cpu/image.h for the layout. Distances in memory are counted in words.
typedef struct SamplerSource {
    const uint8_t *texels;
    uint32_t pitch, layer_size;
    uint32_t size[3];    // Of level 0.
    uint32_t second_row; // To the levels after level 0.
    uint32_t base_level;
    uint32_t base_offset; // To the base level.
    float base_size[3];
    float last_layer;
    uint32_t further_levels;          // After the base level.
    float min_lod, max_lod, last_lod; // In 256ths of a level, and not negative.
    float anisotropy;
} SamplerSource;

extern const RoutineKind SAMPLER_ROUTINE;
