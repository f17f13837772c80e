// Lays an image out in one allocation.
#include "cpu/image.h"

#include "base/os.h"

#include <stdlib.h>

// From this size on, memory comes straight from the system, which zeroes only the pages that get used.
enum {
    MAPPED_SIZE = 256 << 10
};

static uint8_t *allocate(size_t size) {
    if (size < MAPPED_SIZE) {
        void *memory = aligned_alloc(CACHE_LINE, size);
        return memory ? memset(memory, 0, size) : NULL;
    }
    void *pages = os_map_pages(size);
    if (pages)
        os_prefer_large_pages(pages, size);
    return pages;
}

static void destroy(Resource *resource) {
    Image *image = RESOURCE_OWNER(Image, resource);
    if (image->stencil_texels)
        destroy(&image->stencil_texels->resource);
    if (resource->size < MAPPED_SIZE)
        free(image->memory);
    else
        os_unmap_pages(image->memory, resource->size);
    free(image);
}

static uint32_t tiles_along(uint32_t extent, uint32_t level) {
    return (uint32_t)divide_up(level_extent(extent, level), TILE_SIDE);
}

// Returns the bytes that all layers take.
static size_t lay_out_texels(Image *image) {
    const ImageShape *shape = &image->base.shape;
    size_t columns = shape->width + 2 + LEVEL_GAP * (shape->levels - 1);
    size_t rows = shape->height + 2 + (shape->levels > 1 ? level_extent(shape->height, 1) + 2 : 0);
    // An odd number of cache lines spreads a column of texels over all of the cache's sets.
    size_t pitch = align_up(columns * 4 * image->words, CACHE_LINE) | CACHE_LINE;
    image->pitch = pitch;
    image->layer_size = pitch * rows;
    return pitch * rows * shape->layers;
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

static void start_depth_at_one(Image *image, size_t texels_size, size_t tile_count) {
    uint32_t *texels = (uint32_t *)image->texels;
    for (size_t i = 0; i < texels_size / sizeof *texels; i++)
        texels[i] = float_to_bits(1);
    for (size_t i = 0; image->tiles.tile_size && i < tile_count; i++)
        image->tiles.states[i].value[0] = float_to_bits(1);
}

Image *image_create(const ImageShape *shape) {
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
    image->memory = texels_size / 4 <= UINT32_MAX ? allocate(size) : NULL;
    if (!image->memory) {
        free(image);
        return NULL;
    }

    image->texels = shape->is_texture ? image->memory : NULL;
    uint8_t *next = image->memory + texels_size;
    image->tiles.states = (TileState *)next;
    next += states_size(&image->tiles, count);
    image->stencil.states = (TileState *)next;
    next += states_size(&image->stencil, count);
    image->tiles.planes = next;
    image->stencil.planes = next + count * image->tiles.tile_size;
    if (info->depth_bits)
        start_depth_at_one(image, texels_size, count);
    return image;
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

uint8_t *surface_stencil(DeviceSurface surface, int32_t x, int32_t y) {
    const Tiles *tiles = &image_of(surface)->stencil;
    size_t index = surface_tile(surface, x, y);
    uint8_t *planes = tiles->planes + index * tiles->tile_size;
    TileState *state = &tiles->states[index];
    if (state->contents == TILE_CLEARED)
        memset(planes, (int)state->value[0], tiles->tile_size);
    state->contents = TILE_DRAWN;
    return &planes[pixel_at((uint32_t)x, (uint32_t)y)];
}

static void copy_stencil(DeviceSurface from, Image *texels) {
    Box box = surface_box(from);
    for (int32_t y = 0; y < box.y1; y++) {
        uint32_t *row = surface_texels((DeviceSurface){&texels->base, from.level, from.layer}, 0, y).data;
        for (int32_t x = 0; x < box.x1; x++)
            row[x] = *surface_stencil(from, x, y);
    }
}

Image *image_stencil_texels(Image *image) {
    ImageShape shape = image->base.shape;
    shape.format = FORMAT_R8UI;
    if (!image->stencil_texels)
        image->stencil_texels = image_create(&shape);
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
