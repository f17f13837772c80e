// Images in memory. There are two layouts.
//
// A texture is rows of texels, since sampling loads neighbours in pairs. Each level has a border of the
// texels from its opposite sides, or from the neighbouring faces of a cube, so that no wrap mode needs a
// second address. All levels share one pitch, with the smaller ones side by side after level 0, so a sampler
// finds any of them without a table:
//
//     +-------+ +---+ +-+
//     |   1   | | 2 | ...
//     +-------+---------+
//     |        0        |
//
// Everything else, and all stencil, lies in tiles (cpu/tiling.h) and is drawn to in place.
#pragma once

#include "cpu/memory.h"
#include "cpu/tiling.h"
#include "device/device.h"

enum {
    // Level l > 0 starts at column width - (width >> (l - 1)) + LEVEL_GAP * (l - 1): there is room for two
    // borders, and for the one texel of a level that has been halved to nothing.
    LEVEL_GAP = 3,
};

typedef enum TileContents {
    TILE_CLEARED, // Every pixel is `value`, and the planes mean nothing.
    TILE_DRAWN,
    TILE_IN_TEXTURE, // The planes are a worker's, and have not been loaded.
} TileContents;

typedef struct TileState {
    TileContents contents;
    uint32_t value[PIXEL_MAX_WORDS];
    Cells split; // The blocks of colour whose samples differ. Of the others, only sample 0 is kept.
} TileState;

typedef struct Tiles {
    uint8_t *planes;
    TileState *states;
    size_t tile_size;
} Tiles;

typedef struct Image {
    DeviceImage base;
    Resource resource;

    Format storage;
    uint32_t words; // In a pixel of colour or depth.
    Memory *memory;

    uint8_t *texels; // The corner of level 0's border. NULL unless this is a texture.
    size_t pitch, layer_size;
    uint32_t stale_borders; // A bit for each level.

    Tiles tiles, stencil;
    struct Image *stencil_texels;               // The stencil again, as a texture, once it has been sampled.
    uint32_t stale_stencil;                     // A bit for each level.
    uint32_t first_tile[DEVICE_MAX_LEVELS + 1]; // Of each level within a layer, and then their number.
} Image;

// NULL if there is no memory, or if a texture would take 16 GiB, which samplers cannot address.
Image *image_create(Heap *heap, const ImageShape *shape);
// Moves a texture to a copy of its memory, and returns the old. NULL if it has tiles, or there is no memory.
Memory *image_move(Image *image);

static inline Image *image_of(DeviceSurface surface) {
    return (Image *)surface.image;
}

static inline uint32_t level_extent(uint32_t extent, uint32_t level) {
    return MAX(extent >> level, 1);
}

static inline uint32_t level_layers(const ImageShape *shape, uint32_t level) {
    return shape->kind == GLSL_TEXTURE_3D ? level_extent(shape->layers, level) : shape->layers;
}

static inline Box surface_box(DeviceSurface surface) {
    const ImageShape *shape = &surface.image->shape;
    return (Box){0, 0, (int32_t)level_extent(shape->width, surface.level),
                 (int32_t)level_extent(shape->height, surface.level)};
}

// The same rows, from pixel (x, y).
static inline Pixels pixels_from(Pixels pixels, ptrdiff_t x, ptrdiff_t y) {
    pixels.data = (uint8_t *)pixels.data + y * pixels.stride + x * format_info(pixels.format)->size;
    return pixels;
}

// A texture's rows, from texel (x, y). The border is at -1.
Pixels surface_texels(DeviceSurface surface, int32_t x, int32_t y);
// The index in `tiles` and `stencil` of the tile that has pixel (x, y).
size_t surface_tile(DeviceSurface surface, int32_t x, int32_t y);

// An up-to-date copy of a texture's stencil that can be sampled, or NULL if there is no memory.
Image *image_stencil_texels(Image *image);

// Call after changing a texture's texels or stencil.
static inline void surface_mark_written(DeviceSurface surface, Box area) {
    Box whole = surface_box(surface);
    if (area.x0 == 0 || area.y0 == 0 || area.x1 == whole.x1 || area.y1 == whole.y1)
        image_of(surface)->stale_borders |= 1U << surface.level;
    image_of(surface)->stale_stencil |= 1U << surface.level;
}

// The format to convert with when sRGB's linear values are wanted.
static inline Format storage_as_linear(Format storage) {
    return format_is_srgb(storage) ? FORMAT_RGBA16 : storage;
}

// The bits of each word of a stored pixel that hold the channels in a write mask. Padding counts as written.
void storage_mask_bits(Format storage, uint32_t channels, uint32_t bits[PIXEL_MAX_WORDS]);
