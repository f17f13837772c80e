// Finds a texture's levels, loads their texels and mixes them, in whatever form is fastest for the format.
#pragma once

#include "cpu/routine/lookup.h"

typedef enum ColorForm {
    COLOR_BYTES,    // Two channels to a word, in 8.8 fixed point.
    COLOR_SHORTS,   // Red with green, and blue with alpha, as they are stored.
    COLOR_UNPACKED, // A float or an integer for each channel.
    COLOR_COMPARED, // One float: the share of texels that pass.
} ColorForm;

typedef struct Color {
    IrValue parts[4];
} Color;

typedef struct Texels {
    IrBuilder *b;
    const SamplerKey *key;
    uint32_t words; // In a texel.
    ColorForm form;
    int parts;        // Of a Color.
    uint8_t order[4]; // The channel in each half of the parts of COLOR_BYTES.
    Filter min_filter, mag_filter;
} Texels;

typedef struct Level {
    IrValue offset;  // Texels from SamplerSource.rows to its border's corner, in layer 0.
    IrValue last[3]; // Its last column, row and layer.
    IrValue size[3], inverse_size[3], fixed_size[3]; // Floats; the last plus SAMPLER_FIXED_POINT.
} Level;

Texels texels_for(IrBuilder *b, const SamplerKey *key);

// For a key without a mip filter.
Level texels_base_level(const Texels *t);
// For a key with one. `index` counts from level 0.
Level texels_level(const Texels *t, IrValue index);
// `x` and `y` count the border. `start` is a level's offset plus a layer's.
IrValue texels_offset(const Texels *t, IrValue start, IrValue x, IrValue y);

Color texels_load(const Texels *t, IrValue offsets);
// A weight has the second colour's share in its low byte. With 0, the second does not matter, even if it is
// NaN.
Color texels_mix(const Texels *t, Color first, Color second, IrValue weight);

// The texels that have a share in a linear lookup, from the one at its offsets on.
typedef enum Footprint {
    FOOTPRINT_TEXEL = 1,
    FOOTPRINT_PAIR = 2,   // And the next in its row.
    FOOTPRINT_SQUARE = 4, // And the two in the next row.
} Footprint;

// A smaller footprint gives the same bits, provided that the weights which it ignores are 0.
Color texels_load_and_mix(const Texels *t, IrValue offsets, const IrValue weights[2], Footprint footprint);
// To COLOR_UNPACKED.
Color texels_unpack(const Texels *t, Color color);
