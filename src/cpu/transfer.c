// Textures are converted in bands of rows. Tiles go through the queue, with whatever it has to draw on them.
#include "cpu/transfer.h"

#include "base/pool.h"
#include "cpu/routine/resolve.h"

enum {
    BAND_PIXELS = 32 << 10
};

typedef struct Bands {
    RowTask *task;
    void *context;
    uint32_t rows, height;
} Bands;

static void run_band(void *context, uint32_t band, uint32_t seat) {
    (void)seat;
    const Bands *bands = context;
    uint32_t first = band * bands->rows;
    bands->task(bands->context, first, MIN(bands->rows, bands->height - first));
}

void transfer_in_bands(const Queue *queue, uint32_t width, uint32_t height, RowTask *task, void *context) {
    Bands bands = {task, context, (uint32_t)divide_up(BAND_PIXELS, MAX(width, 1)), height};
    pool_for(queue->threads, (uint32_t)divide_up(height, bands.rows), run_band, &bands);
}

typedef struct Conversion {
    Pixels to;
    Format through;
    Pixels from;
    AlphaChange alpha;
    uint32_t width;
} Conversion;

static void convert_rows(void *context, uint32_t first, uint32_t count) {
    const Conversion *c = context;
    format_convert(pixels_from(c->to, 0, first), c->through, pixels_from(c->from, 0, first), c->alpha,
                   c->width, count);
}

// What conversion leaves undone of a write to a depth texture.
static void finish_depth_and_stencil(DeviceSurface to, Rect area, Pixels from) {
    const FormatInfo *given = format_info(from.format);
    for (int32_t y = 0; y < area.height; y++) {
        float *depths = surface_texels(to, area.x, area.y + y).data;
        for (int32_t x = 0; x < area.width; x++)
            depths[x] = clamp_depth(depths[x]);
        const uint8_t *stencils = (const uint8_t *)pixels_from(from, 0, y).data + given->stencil_shift / 8;
        for (int32_t x = 0; given->stencil_bits && image_of(to)->stencil.tile_size && x < area.width; x++)
            *surface_stencil(to, area.x + x, area.y + y) = stencils[(size_t)x * given->size];
    }
}

void transfer_write(Queue *queue, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    queue_wait_for(queue, &image_of(to)->resource);
    Format format = to.image->shape.format;
    bool is_depth = format_info(format)->depth_bits;
    Conversion conversion = {surface_texels(to, area.x, area.y), is_depth ? FORMAT_DEPTH32F : format, from,
                             alpha, (uint32_t)area.width};
    transfer_in_bands(queue, conversion.width, (uint32_t)area.height, convert_rows, &conversion);
    if (is_depth)
        finish_depth_and_stencil(to, area, from);
    surface_mark_written(to, box_from_rect(area));
}

void transfer_run(Queue *queue, TileCopy copy) {
    Image *image = image_of(copy.surface);
    if (!image->texels) {
        if (image->base.shape.samples > 1 && image->storage != FORMAT_DEPTH32F) {
            copy.resolve =
                routine_cache_get(&queue->routines, &RESOLVE_ROUTINE, &(uint8_t){(uint8_t)image->storage});
            if (!copy.resolve)
                pass_lose(&queue->pass, DEVICE_LOST_TO_MEMORY);
        }
        if (!pass_is_lost(&queue->pass))
            queue_finish(queue, &copy);
        return;
    }
    queue_wait_for(queue, &image->resource);
    Pixels texels = surface_texels(copy.surface, copy.area.x0, copy.area.y0);
    texels.format = copy.storage;
    Conversion conversion = {copy.is_write ? texels : copy.rows, copy.through,
                             copy.is_write ? copy.rows : texels, ALPHA_KEEP,
                             (uint32_t)(copy.area.x1 - copy.area.x0)};
    transfer_in_bands(queue, conversion.width, (uint32_t)(copy.area.y1 - copy.area.y0), convert_rows,
                      &conversion);
}

static void read_through(Queue *queue, DeviceSurface from, Rect area, Pixels to, Format through) {
    if (area.width && area.height)
        transfer_run(queue, (TileCopy){from, image_of(from)->storage, box_from_rect(area), to, through});
}

void transfer_read(Queue *queue, DeviceSurface from, Rect area, Pixels to) {
    read_through(queue, from, area, to, to.format);
}

void transfer_copy(Queue *queue, DeviceSurface to, Point at, DeviceSurface from, Rect area) {
    queue_wait_for(queue, &image_of(to)->resource);
    Pixels texels = surface_texels(to, at.x, at.y);
    Format format = to.image->shape.format;
    read_through(queue, from, area, texels, format == from.image->shape.format ? texels.format : format);
    surface_mark_written(to, box_from_rect((Rect){at.x, at.y, area.width, area.height}));

    if (image_of(to)->stencil.tile_size && image_of(from)->stencil.tile_size)
        for (int32_t y = 0; y < area.height; y++)
            for (int32_t x = 0; x < area.width; x++)
                *surface_stencil(to, at.x + x, at.y + y) = *surface_stencil(from, area.x + x, area.y + y);
}
