// The routine that looks up a texture, from and to Wave.sample. Its constants are a SamplerSource.
#pragma once

#include "cpu/routine/cache.h"
#include "cpu/shader/shader.h"
#include "device/state.h"

typedef struct SamplerKey {
    bool is_complete; // If not, only the storage's kind and the channels matter.
    uint8_t storage;  // Format
    uint8_t channels; // A bit for each that is read. The others are left unwritten.
    uint8_t kind;     // GlslTextureKind
    uint8_t method;   // SampleMethod
    bool has_lod;     // Otherwise Wave.sample.lod counts as 0.
    // Filters. Only the base level is reached if `mip_filter` is FILTER_NONE, even by a fetch.
    uint8_t mag_filter, min_filter, mip_filter;
    uint8_t wrap[3]; // Wrap
    bool is_shadow, clamps_reference;
    uint8_t compare; // Compare
    bool has_offset, is_anisotropic, is_luminance;
    uint8_t swizzles[4]; // Swizzle. What they take from is among the channels.
    // A hint that changes no result: lookups may well fall on the centres of texels, or of their rows. Only
    // for the base level of a 2D texture, with both filters linear.
    bool may_be_centered;
} SamplerKey;

// Added to a float from 0 to just under itself, this rounds it to 256ths and leaves their number in the low
// 23 bits. So byte 0 is a weight, and the next two are the index of a texel or a level.
#define SAMPLER_FIXED_POINT 0x1p15F

// See cpu/image.h for the layout. Distances in memory are counted in texels.
typedef struct SamplerSource {
    // The first two rows from the border's corner: level 0's with a mip filter, or else the base level's.
    const uint8_t *rows[2];
    uint32_t pitch, layer_size;
    uint32_t size[3]; // Of level 0.
    // Level l > 0 is at mip_origin + LEVEL_GAP * l - (twice_width >> l).
    uint32_t mip_origin, twice_width;

    uint32_t base_level, further_levels;
    uint32_t base_last[3]; // The base level's last column, row and layer.
    float base_size[3], base_inverse_size[3];
    float fixed_base_size[3], fixed_base_level; // Plus SAMPLER_FIXED_POINT.
    float last_layer;
    float min_lod, max_lod; // Not negative. With a mip filter, `max_lod` is within the further levels.
    float anisotropy;
} SamplerSource;

extern const RoutineKind SAMPLER_ROUTINE;
