// Large transfers are shared among the threads, in bands of rows.
#include "cpu/transfer.h"

#include "base/pool.h"
#include "cpu/downsample.h"

enum {
    BAND_PIXELS = 32 << 10
};

typedef struct Transfer {
    Pixels to, from;
    uint32_t width, height; // Of `to`.
    Format through;
    AlphaChange alpha;
    Box from_box; // When halving.
} Transfer;

static uint32_t band_rows(const Transfer *transfer) {
    return (uint32_t)divide_up(BAND_PIXELS, transfer->width);
}

static void convert_band(void *context, uint32_t band, uint32_t seat) {
    (void)seat;
    const Transfer *t = context;
    uint32_t first = band * band_rows(t);
    format_convert(pixels_from(t->to, 0, first), t->through, pixels_from(t->from, 0, first), t->alpha,
                   t->width, MIN(band_rows(t), t->height - first));
}

static void halve_band(void *context, uint32_t band, uint32_t seat) {
    (void)seat;
    const Transfer *t = context;
    uint32_t first = band * band_rows(t);
    for (uint32_t y = first; y < MIN(first + band_rows(t), t->height); y++) {
        const void *rows[2] = {pixels_from(t->from, 0, 2 * y).data,
                               pixels_from(t->from, 0, MIN(2 * y + 1, (uint32_t)t->from_box.y1 - 1)).data};
        downsample_row(t->to.format, pixels_from(t->to, 0, y).data, rows, (uint32_t)t->from_box.x1);
    }
}

static void run_in_bands(const Queue *queue, PoolTask *task, Transfer *transfer) {
    if (transfer->width)
        pool_for(queue->threads, (uint32_t)divide_up(transfer->height, band_rows(transfer)), task, transfer);
}

static void wait_for(Queue *queue, const Image *image) {
    if (queue_pass_uses(queue, &image->resource))
        queue_finish(queue, NULL);
}

void transfer_write(Queue *queue, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    wait_for(queue, image_of(to));
    Transfer transfer = {surface_texels(to, area.x, area.y),
                         from,
                         (uint32_t)area.width,
                         (uint32_t)area.height,
                         to.image->shape.format,
                         .alpha = alpha};
    run_in_bands(queue, convert_band, &transfer);
    surface_mark_written(to);
}

static void read_through(Queue *queue, DeviceSurface from, Rect area, Pixels to, Format through) {
    if (!area.width || !area.height)
        return;
    if (!from.image->shape.is_texture) {
        queue_finish(queue, &(Readback){from, box_from_rect(area), to, through});
        return;
    }
    wait_for(queue, image_of(from));
    Transfer transfer = {to, surface_texels(from, area.x, area.y), (uint32_t)area.width,
                         (uint32_t)area.height, .through = through};
    run_in_bands(queue, convert_band, &transfer);
}

void transfer_read(Queue *queue, DeviceSurface from, Rect area, Pixels to) {
    read_through(queue, from, area, to, to.format);
}

static uint8_t *stencil_at(DeviceSurface surface, int32_t x, int32_t y) {
    const Tiles *tiles = &image_of(surface)->stencil;
    size_t index = surface_tile(surface, x, y);
    uint8_t *plane = tiles->planes + index * tiles->tile_size;
    TileState *state = &tiles->states[index];
    if (state->contents == TILE_CLEARED)
        memset(plane, (int)state->value[0], tiles->tile_size);
    state->contents = TILE_DRAWN;
    return &plane[pixel_at((uint32_t)x, (uint32_t)y)];
}

void transfer_copy(Queue *queue, DeviceSurface to, Point at, DeviceSurface from, Rect area) {
    wait_for(queue, image_of(to));
    Pixels texels = surface_texels(to, at.x, at.y);
    read_through(queue, from, area, texels, image_of(to)->is_color ? to.image->shape.format : texels.format);
    surface_mark_written(to);

    if (image_of(to)->stencil.tile_size && image_of(from)->stencil.tile_size)
        for (int32_t y = 0; y < area.height; y++)
            for (int32_t x = 0; x < area.width; x++)
                *stencil_at(to, at.x + x, at.y + y) = *stencil_at(from, area.x + x, area.y + y);
}

void transfer_mipmaps(Queue *queue, Image *image, uint32_t base_level, uint32_t last_level) {
    wait_for(queue, image);
    for (uint32_t layer = 0; layer < image->base.shape.layers; layer++) {
        for (uint32_t level = base_level; level < last_level; level++) {
            DeviceSurface from = {&image->base, level, layer};
            DeviceSurface to = {&image->base, level + 1, layer};
            Box box = surface_box(to);
            Transfer transfer = {surface_texels(to, 0, 0), surface_texels(from, 0, 0), (uint32_t)box.x1,
                                 (uint32_t)box.y1, .from_box = surface_box(from)};
            run_in_bands(queue, halve_band, &transfer);
            surface_mark_written(to);
        }
    }
}
