// Channels of 8 and 16 normalised bits are averaged as they are; all else as floats, a short run at a time.
#include "cpu/mipmap.h"

#include "cpu/transfer.h"

enum {
    RUN = FORMAT_SPAN / 2
};

typedef struct Halving {
    FormatHalver *halve;
    FormatPlan decode, encode; // To and from the pixels that it takes.

    Pixels from, to; // Layer 0 of the two levels.
    size_t layer_size;
    uint32_t width, height; // Of `to`.
    // The texels that make one, along each axis: 2, or 1 where the level is only one across.
    uint32_t columns, rows, slices;
} Halving;

static void halve_run(const Halving *h, uint8_t *to, const uint8_t *const from[4], uint32_t length) {
    _Alignas(CACHE_LINE) uint8_t decoded[4][2 * RUN * FORMAT_LARGEST_PIXEL], mean[RUN * FORMAT_LARGEST_PIXEL];
    const void *rows[4];
    for (uint32_t i = 0; i < 2 * h->slices; i++) {
        format_run_row(&h->decode, decoded[i], from[i], (size_t)length * h->columns);
        if (h->columns == 1)
            memcpy(decoded[i] + h->decode.to_size, decoded[i], h->decode.to_size);
        rows[i] = decoded[i];
    }
    h->halve(mean, rows, (size_t)2 * h->slices, length);
    format_run_row(&h->encode, to, mean, length);
}

// Rows are counted through all layers.
static void halve_rows(void *context, uint32_t first, uint32_t count) {
    const Halving *h = context;
    size_t size = h->decode.from_size;
    for (uint32_t row = first; row < first + count; row++) {
        size_t layer = row / h->height, y = row % h->height;
        uint8_t *to = (uint8_t *)h->to.data + layer * h->layer_size + y * (size_t)h->to.stride;
        const uint8_t *from[4];
        for (size_t i = 0; i < 4; i++)
            from[i] = (uint8_t *)h->from.data + (layer * h->slices + i / 2 % h->slices) * h->layer_size +
                      (y * h->rows + i % h->rows) * (size_t)h->from.stride;
        if (!h->decode.count && h->columns == 2) {
            h->halve(to, (const void *[]){from[0], from[1], from[2], from[3]}, (size_t)2 * h->slices,
                     h->width);
            continue;
        }
        for (uint32_t x = 0; x < h->width; x += RUN) {
            size_t skipped = 2 * size * x;
            halve_run(h, to + size * x,
                      (const uint8_t *[]){from[0] + skipped, from[1] + skipped, from[2] + skipped,
                                          from[3] + skipped},
                      MIN(h->width - x, RUN));
        }
    }
}

static void choose_arithmetic(Halving *h, Isa isa, Format stored) {
    const FormatRows *rows = format_rows(isa);
    uint32_t bits = format_channel_bits(format_info(stored));
    bool is_direct = format_info(stored)->kind == FORMAT_UNORM && bits % 8 == 0;
    Format working = is_direct || stored == FORMAT_RGBX32F ? stored : FORMAT_RGBA32F;
    h->halve = !is_direct ? rows->halve_floats : bits == 8 ? rows->halve_bytes : rows->halve_shorts;
    format_plan(&h->decode, isa, working, working, stored, ALPHA_KEEP);
    format_plan(&h->encode, isa, stored, stored, working, ALPHA_KEEP);
}

void mipmap_generate(Queue *queue, Image *image, uint32_t base_level, uint32_t last_level) {
    transfer_claim(queue, image, 0);
    const ImageShape *shape = &image->base.shape;
    Halving h = {.layer_size = image->layer_size};
    choose_arithmetic(&h, queue->routines.isa, storage_as_linear(image->storage));
    for (uint32_t level = base_level; level < last_level; level++) {
        DeviceSurface to = {&image->base, level + 1, 0};
        uint32_t layers = level_layers(shape, to.level);
        h.from = surface_texels((DeviceSurface){&image->base, level, 0}, 0, 0);
        h.to = surface_texels(to, 0, 0);
        h.width = level_extent(shape->width, to.level);
        h.height = level_extent(shape->height, to.level);
        h.columns = MIN(level_extent(shape->width, level), 2);
        h.rows = MIN(level_extent(shape->height, level), 2);
        h.slices = layers < level_layers(shape, level) ? 2 : 1;
        transfer_in_bands(queue, 4 * h.slices * h.width, h.height * layers, halve_rows, &h);
        surface_mark_written(to, surface_box(to));
    }
}
