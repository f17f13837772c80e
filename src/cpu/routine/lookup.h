// The first half of sampling: from what the shader gave to a place in a picture and a level of detail.
#pragma once

#include "cpu/routine/address.h"
#include "cpu/routine/sampler.h"

#define SAMPLER_SOURCE(b, field) ir_load_word(b, FIELD(ir_constants(b), SamplerSource, field))

// An element of one of its arrays.
#define SAMPLER_SOURCE_AT(b, field, index)                                                                   \
    ir_load_word(b, address_plus(FIELD(ir_constants(b), SamplerSource, field), sizeof(uint32_t) * (index)))

typedef struct Lookup {
    IrValue position[3];  // From 0 to 1 within the picture, but not wrapped yet.
    IrValue layer_offset; // Texels to a cube's face or an array's layer.
    IrValue lod;          // From the base level to the last, in SAMPLER_FIXED_POINT.
    IrValue minified;     // A mask.
    // If it is anisotropic: how many samples to spread over which span, around the position.
    IrValue taps, span[2];
} Lookup;

// Wave.sample.lod, or the zero that the key says it is.
static inline IrValue lookup_given_lod(IrBuilder *b, const SamplerKey *key) {
    return key->has_lod ? ir_load_lanes(b, IN_WAVE(b, sample.lod)) : ir_word(b, 0);
}

Lookup lookup_build(IrBuilder *b, const SamplerKey *key);
