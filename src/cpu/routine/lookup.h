// The first half of sampling: from what the shader gave to a place in a picture and a level of detail.
#pragma once

#include "cpu/routine/address.h"
#include "cpu/routine/sampler.h"

#define SAMPLER_SOURCE(b, field) ir_load_word(b, FIELD(ir_constants(b), SamplerSource, field))

typedef struct Lookup {
    IrValue position[2];  // Wrapped: from 0 to 1, or NaN. On an axis that clamps it may be anything.
    IrValue layer_offset; // Bytes.
    IrValue lod;          // An integer, in 256ths of a level from the base. Never below 0 or past the last.
    IrValue minified;     // A mask.
} Lookup;

Lookup lookup_build(IrBuilder *b, const SamplerKey *key);
