// A texture of random texels, and what the specification's formulas make of a lookup in it.
#pragma once

#include "cpu/canvas.h"

enum {
    LARGEST = 16,
    LEVELS = 5,
};

typedef struct Texture {
    DeviceTexture state;
    float texels[LARGEST][LEVELS][LARGEST * LARGEST][4]; // As a shader should see them.
} Texture;

// One channel of a lookup.
typedef struct Probe {
    double at[3];
    int32_t layer; // Or face.
    int32_t offset[3];
    double reference; // For a depth texture.
    int channel;
} Probe;

// Along the third axis, the layers.
int32_t texture_extent(const Texture *texture, int axis, uint32_t level);
// Gives it a new image of the canvas's.
void texture_fill(Canvas *canvas, Dice *dice, Texture *texture, ImageShape shape);
// NaN for a lookup that crosses an edge of a cube.
double texture_sample(const Texture *texture, double lod, const Probe *probe);
