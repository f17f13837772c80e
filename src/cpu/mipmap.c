// Bytes in one slice are averaged as they are; all else as floats, a short run at a time.
#include "cpu/mipmap.h"

#include "cpu/transfer.h"

enum {
    RUN = 64
};

typedef struct Halving {
    Pixels to;
    Pixels from[2]; // Two slices of a 3D texture, or else one.
    uint32_t slices;
    uint32_t width;       // Of `to`.
    uint32_t right, down; // From a texel to its neighbour: 1, or 0 where the level is only one across.
} Halving;

static ALWAYS_INLINE uint32_t mean_of_even_bytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t even = 0x00ff00ff;
    return ((a & even) + (b & even) + (c & even) + (d & even) + 0x00020002) >> 2 & even;
}

static void halve_bytes(uint32_t *restrict to, const uint32_t *low, const uint32_t *high, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t a = low[2 * x];
        uint32_t b = low[2 * x + 1];
        uint32_t c = high[2 * x];
        uint32_t d = high[2 * x + 1];
        to[x] = mean_of_even_bytes(a, b, c, d) | mean_of_even_bytes(a >> 8, b >> 8, c >> 8, d >> 8) << 8;
    }
}

static void halve_floats(const Halving *h, uint32_t x, uint32_t y, uint32_t length) {
    float sums[RUN][4] = {{0}};
    float share = 0.25F / (float)h->slices;
    for (uint32_t i = 0; i < 2 * h->slices; i++) {
        float wide[2 * RUN][4];
        Pixels row = pixels_from(h->from[i / 2], 2 * x, 2 * y + i % 2 * h->down);
        format_convert((Pixels){wide, 0, FORMAT_RGBA32F}, FORMAT_RGBA32F, row, ALPHA_KEEP, length << h->right,
                       1);
        for (size_t k = 0; k < length; k++)
            for (int c = 0; c < 4; c++)
                sums[k][c] += (wide[2 * k][c] + wide[2 * k + h->right][c]) * share;
    }
    format_convert(pixels_from(h->to, x, y), h->to.format, (Pixels){sums, 0, FORMAT_RGBA32F}, ALPHA_KEEP,
                   length, 1);
}

static void halve_rows(void *context, uint32_t first, uint32_t count) {
    const Halving *h = context;
    bool in_bytes = format_info(h->to.format)->channels[0].bits == 8 && h->slices == 1 && h->right;
    for (uint32_t y = first; y < first + count; y++) {
        if (in_bytes)
            halve_bytes(pixels_from(h->to, 0, y).data, pixels_from(h->from[0], 0, 2 * y).data,
                        pixels_from(h->from[0], 0, 2 * y + h->down).data, h->width);
        for (uint32_t x = 0; !in_bytes && x < h->width; x += RUN)
            halve_floats(h, x, y, MIN(h->width - x, RUN));
    }
}

static Pixels linear_texels(Image *image, uint32_t level, uint32_t layer) {
    Pixels texels = surface_texels((DeviceSurface){&image->base, level, layer}, 0, 0);
    texels.format = storage_as_linear(texels.format);
    return texels;
}

void mipmap_generate(Queue *queue, Image *image, uint32_t base_level, uint32_t last_level) {
    queue_wait_for(queue, &image->resource);
    const ImageShape *shape = &image->base.shape;
    for (uint32_t level = base_level; level < last_level; level++) {
        Halving halving = {
            .slices = level_layers(shape, level + 1) < level_layers(shape, level) ? 2 : 1,
            .width = level_extent(shape->width, level + 1),
            .right = level_extent(shape->width, level) > 1,
            .down = level_extent(shape->height, level) > 1,
        };
        for (uint32_t layer = 0; layer < level_layers(shape, level + 1); layer++) {
            halving.to = linear_texels(image, level + 1, layer);
            for (uint32_t i = 0; i < halving.slices; i++)
                halving.from[i] = linear_texels(image, level, halving.slices * layer + i);
            transfer_in_bands(queue, halving.width, level_extent(shape->height, level + 1), halve_rows,
                              &halving);
        }
        DeviceSurface written = {&image->base, level + 1, 0};
        surface_mark_written(written, surface_box(written));
    }
}
