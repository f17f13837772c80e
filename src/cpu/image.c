// Lays an image out in one allocation.
#include "cpu/image.h"

#include "cpu/stencil.h"
#include "ir/wave.h"

#include <stdlib.h>

static void destroy(Resource *resource) {
    Image *image = RESOURCE_OWNER(Image, resource);
    if (image->stencil_texels)
        destroy(&image->stencil_texels->resource);
    memory_release(image->memory);
    free(image);
}

static uint32_t tiles_along(uint32_t extent, uint32_t level) {
    return (uint32_t)divide_up(level_extent(extent, level), TILE_SIDE);
}

// Returns the bytes that all layers take, with what a sampler may read past the last texel.
static size_t lay_out_texels(Image *image) {
    const ImageShape *shape = &image->base.shape;
    size_t columns = shape->width + 2 + LEVEL_GAP * (shape->levels - 1);
    size_t rows = shape->height + 2 + (shape->levels > 1 ? level_extent(shape->height, 1) + 2 : 0);
    // An odd number of cache lines spreads a column of texels over all of the cache's sets.
    size_t pitch = align_up(columns * 4 * image->words, CACHE_LINE) | CACHE_LINE;
    image->pitch = pitch;
    image->layer_size = pitch * rows;
    return pitch * rows * shape->layers + IR_GATHER_REACH;
}

// Returns the number of tiles in all layers.
static size_t lay_out_tiles(Image *image) {
    const ImageShape *shape = &image->base.shape;
    for (uint32_t level = 0; level < shape->levels; level++)
        image->first_tile[level + 1] =
            image->first_tile[level] + tiles_along(shape->width, level) * tiles_along(shape->height, level);
    if (!shape->is_texture)
        image->tiles.tile_size = (size_t)PLANE_BYTES * image->words * shape->samples;
    if (format_info(shape->format)->stencil_bits)
        image->stencil.tile_size = (size_t)STENCIL_PLANE_BYTES * shape->samples;
    return (size_t)image->first_tile[shape->levels] * shape->layers;
}

static size_t states_size(const Tiles *tiles, size_t count) {
    return tiles->tile_size ? align_up(count * sizeof(TileState), CACHE_LINE) : 0;
}

// Only texels and the tiles' states are set: planes mean nothing until they are drawn.
static void start_contents(Image *image, size_t texels_size, size_t tile_count) {
    uint32_t word = format_info(image->base.shape.format)->depth_bits ? float_to_bits(1) : 0;
    memory_fill(image->memory, texels_size, word);
    for (size_t i = 0; image->tiles.tile_size && i < tile_count; i++)
        image->tiles.states[i] = (TileState){TILE_CLEARED, {word}};
    for (size_t i = 0; image->stencil.tile_size && i < tile_count; i++)
        image->stencil.states[i] = (TileState){TILE_CLEARED};
}

Image *image_create(Heap *heap, const ImageShape *shape) {
    Image *image = calloc(1, sizeof *image);
    if (!image)
        return NULL;
    const FormatInfo *info = format_info(shape->format);
    image->base.shape = *shape;
    image->storage = info->storage;
    image->words = shape->format == FORMAT_STENCIL8 ? 0 : format_info(image->storage)->size / 4U;

    size_t texels_size = shape->is_texture ? lay_out_texels(image) : 0;
    size_t count = lay_out_tiles(image);
    size_t size = texels_size + states_size(&image->tiles, count) + states_size(&image->stencil, count) +
                  count * (image->tiles.tile_size + image->stencil.tile_size);
    image->resource = (Resource){.size = size, .destroy = destroy};
    // Tiles are touched only when drawn on, and colour's other samples only where an edge crosses them.
    bool is_sparse = !shape->is_texture;
    image->memory = texels_size / 4 <= UINT32_MAX ? memory_create(heap, size, is_sparse) : NULL;
    if (!image->memory) {
        free(image);
        return NULL;
    }

    image->texels = shape->is_texture ? image->memory->data : NULL;
    uint8_t *next = image->memory->data + texels_size;
    image->tiles.states = (TileState *)next;
    next += states_size(&image->tiles, count);
    image->stencil.states = (TileState *)next;
    next += states_size(&image->stencil, count);
    image->tiles.planes = next;
    image->stencil.planes = next + count * image->tiles.tile_size;
    start_contents(image, texels_size, count);
    return image;
}

Memory *image_move(Image *image) {
    Memory *old = image->memory;
    bool has_tiles = image->tiles.tile_size || image->stencil.tile_size;
    Memory *copy = has_tiles ? NULL : memory_create(old->heap, image->resource.size, false);
    if (!copy)
        return NULL;
    memcpy(copy->data, old->data, image->resource.size);
    image->memory = copy;
    image->texels = copy->data;
    return old;
}

Pixels surface_texels(DeviceSurface surface, int32_t x, int32_t y) {
    const Image *image = image_of(surface);
    const ImageShape *shape = &image->base.shape;
    size_t column = (uint32_t)(x + 1);
    size_t row = (uint32_t)(y + 1);
    if (surface.level > 0) {
        column += shape->width - (shape->width >> (surface.level - 1)) + LEVEL_GAP * (surface.level - 1);
        row += shape->height + 2;
    }
    uint8_t *layer = image->texels + (size_t)surface.layer * image->layer_size;
    return (Pixels){layer + row * image->pitch + column * 4 * image->words, (ptrdiff_t)image->pitch,
                    image->storage};
}

size_t surface_tile(DeviceSurface surface, int32_t x, int32_t y) {
    const Image *image = image_of(surface);
    const ImageShape *shape = &image->base.shape;
    return (size_t)surface.layer * image->first_tile[shape->levels] + image->first_tile[surface.level] +
           (size_t)(y >> TILE_SHIFT) * tiles_along(shape->width, surface.level) + (size_t)(x >> TILE_SHIFT);
}

static void copy_stencil(DeviceSurface from, Image *texels) {
    Box box = surface_box(from);
    FormatPlan plan;
    format_plan(&plan, isa_best(), texels->storage, texels->storage, FORMAT_R8UI, ALPHA_KEEP);
    for (int32_t y = 0; y < box.y1; y++) {
        uint8_t bytes[DEVICE_MAX_SIZE];
        stencil_read(from, (Point){0, y}, bytes, box.x1);
        format_run_row(&plan,
                       surface_texels((DeviceSurface){&texels->base, from.level, from.layer}, 0, y).data,
                       bytes, (size_t)box.x1);
    }
}

Image *image_stencil_texels(Image *image) {
    ImageShape shape = image->base.shape;
    shape.format = FORMAT_R8UI;
    if (!image->stencil_texels)
        image->stencil_texels = image_create(image->memory->heap, &shape);
    for (; image->stencil_texels && image->stale_stencil; image->stale_stencil &= image->stale_stencil - 1) {
        uint32_t level = (uint32_t)__builtin_ctz(image->stale_stencil);
        for (uint32_t layer = 0; layer < shape.layers; layer++)
            copy_stencil((DeviceSurface){&image->base, level, layer}, image->stencil_texels);
    }
    return image->stencil_texels;
}

void storage_mask_bits(Format storage, uint32_t channels, uint32_t bits[PIXEL_MAX_WORDS]) {
    memset(bits, 0xff, PIXEL_MAX_WORDS * sizeof *bits);
    for (uint32_t i = 0; i < 4; i++) {
        FormatChannel channel = format_info(storage)->channels[i];
        if (channel.bits && !(channels >> i & 1))
            bits[channel.shift / 32] &= ~(UINT32_MAX >> (32 - channel.bits) << channel.shift % 32);
    }
}
