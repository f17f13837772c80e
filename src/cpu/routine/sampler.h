// The routine that looks up a texture, from and to Wave.sample. Its constants are a SamplerSource.
#pragma once

#include "cpu/routine/cache.h"
#include "cpu/shader/shader.h"
#include "device/state.h"

typedef struct SamplerKey {
    uint8_t storage; // Format; FORMAT_NONE for an incomplete texture.
    bool is_cube;
    uint8_t method;                             // SampleMethod
    uint8_t mag_filter, min_filter, mip_filter; // Filter
    uint8_t wrap[2];                            // Wrap
} SamplerKey;

// See cpu/image.h for the layout.
typedef struct SamplerSource {
    const uint8_t *texels;
    uint32_t pitch, layer_size;
    uint32_t size[2];    // Of level 0.
    uint32_t second_row; // Bytes to the levels after level 0.
    uint32_t base_level;
    uint32_t base_offset; // Bytes to the base level.
    float base_size[2];
    float last_lod; // The levels after the base level, in 256ths.
} SamplerSource;

extern const RoutineKind SAMPLER_ROUTINE;
