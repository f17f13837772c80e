// Textures are converted in bands of rows. Tiles go through the queue, with whatever it has to draw on them.
#include "cpu/transfer.h"

#include "base/pool.h"
#include "cpu/routine/resolve.h"
#include "cpu/stencil.h"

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

// ---- Order ----

static bool is_target(const Queue *queue, const Image *image) {
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++)
        if (image_of(targets_attachment(&queue->pass.targets, i)) == image)
            return true;
    return false;
}

void transfer_await(Queue *queue, const Image *image) {
    if (is_target(queue, image))
        queue_finish(queue, NULL);
}

void transfer_claim(Queue *queue, Image *image, size_t size) {
    if (!queue_pass_uses(queue, &image->resource))
        return;
    bool may_move = !is_target(queue, image) && queue_prefers_copy(queue, image->resource.size, size);
    Memory *old = may_move ? image_move(image) : NULL;
    if (!old) {
        queue_finish(queue, NULL);
        return;
    }
    image->resource.last_use = 0;
    queue->textures_moved = true;
    queue_use(queue, &old->resource);
    queue_retire(queue, &old->resource);
}

// ---- Rows ----

typedef struct Conversion {
    FormatPlan plan;
    Pixels to, from;
    uint32_t width;
} Conversion;

static void convert_rows(void *context, uint32_t first, uint32_t count) {
    const Conversion *c = context;
    format_run(&c->plan, pixels_from(c->to, 0, first), pixels_from(c->from, 0, first), c->width, count);
}

static void convert(const Queue *queue, Pixels to, Format through, Pixels from, AlphaChange alpha, Box area) {
    Conversion c; // Its plan is large, and mostly unused.
    c.to = to;
    c.from = from;
    c.width = (uint32_t)(area.x1 - area.x0);
    format_plan(&c.plan, queue->routines.isa, to.format, through, from.format, alpha);
    transfer_in_bands(queue, c.width, (uint32_t)(area.y1 - area.y0), convert_rows, &c);
}

// ---- Stencil ----

static void move_stencil_rows(void *context, uint32_t first, uint32_t count) {
    const TileCopy *copy = context;
    int32_t width = copy->area.x1 - copy->area.x0;
    for (uint32_t y = first; y < first + count; y++) {
        Point at = {copy->area.x0, copy->area.y0 + (int32_t)y};
        if (copy->is_write)
            stencil_write(copy->surface, at, pixels_from(copy->rows, 0, y).data, width);
        else
            stencil_read(copy->surface, at, pixels_from(copy->rows, 0, y).data, width);
    }
}

// These rows are of tiles.
static void copy_stencil_tiles(void *context, uint32_t first, uint32_t count) {
    const TileCopy *copy = context;
    Box area = copy->area;
    area.y0 += (int32_t)first * TILE_SIDE;
    area.y1 = area.y0 + (int32_t)count * TILE_SIDE;
    stencil_copy_tiles(copy->twin, copy->surface, area);
}

static void run_on_stencil(const Queue *queue, TileCopy copy) {
    uint32_t width = (uint32_t)(copy.area.x1 - copy.area.x0),
             height = (uint32_t)(copy.area.y1 - copy.area.y0);
    if (copy.is_write)
        stencil_open(copy.surface, copy.area);
    if (copy.twin.image) // Four bytes cost what a pixel of colour does.
        transfer_in_bands(queue, width * TILE_SIDE / 4, (uint32_t)divide_up(height, TILE_SIDE),
                          copy_stencil_tiles, &copy);
    else
        transfer_in_bands(queue, width, height, move_stencil_rows, &copy);
}

// ---- The device's calls ----

typedef struct DepthWrite {
    DeviceSurface to;
    Box area;
    Pixels from;
} DepthWrite;

// What conversion leaves undone of a write to a depth texture.
static void finish_depth_rows(void *context, uint32_t first, uint32_t count) {
    const DepthWrite *write = context;
    const FormatInfo *given = format_info(write->from.format);
    int32_t width = write->area.x1 - write->area.x0;
    for (uint32_t y = first; y < first + count; y++) {
        Point at = {write->area.x0, write->area.y0 + (int32_t)y};
        float *depths = surface_texels(write->to, at.x, at.y).data;
        for (int32_t x = 0; given->kind == FORMAT_FLOAT && x < width; x++)
            depths[x] = float_saturate(depths[x]);
        if (!given->stencil_bits || !image_of(write->to)->stencil.tile_size)
            continue;
        const uint8_t *pixels = pixels_from(write->from, 0, y).data;
        uint8_t stencils[DEVICE_MAX_SIZE];
        for (int32_t x = 0; x < width; x++)
            stencils[x] = pixels[x * given->size + given->stencil_shift / 8];
        stencil_write(write->to, at, stencils, width);
    }
}

void transfer_write(Queue *queue, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    Image *image = image_of(to);
    Box box = box_from_rect(area);
    transfer_claim(queue, image, sizeof(uint32_t) * image->words * (size_t)area.width * (size_t)area.height);
    bool is_depth = image->storage == FORMAT_DEPTH32F;
    convert(queue, surface_texels(to, area.x, area.y), is_depth ? image->storage : image->base.shape.format,
            from, alpha, box);
    if (image->stencil.tile_size)
        stencil_open(to, box);
    if (is_depth)
        transfer_in_bands(queue, (uint32_t)area.width, (uint32_t)area.height, finish_depth_rows,
                          &(DepthWrite){to, box, from});
    surface_mark_written(to, box);
}

static bool run_on_tiles(Queue *queue, TileCopy copy) {
    const Image *image = image_of(copy.surface);
    if (image->base.shape.samples > 1 && image->storage != FORMAT_DEPTH32F) {
        copy.resolve =
            routine_cache_get(&queue->routines, &RESOLVE_ROUTINE, &(uint8_t){(uint8_t)image->storage});
        if (!copy.resolve)
            return false;
    }
    if (!queue->loss)
        queue_finish(queue, &copy);
    return true;
}

bool transfer_run(Queue *queue, TileCopy copy) {
    Image *image = image_of(copy.surface);
    if (!image->texels && copy.storage != STENCIL_ROWS)
        return run_on_tiles(queue, copy);
    if (copy.is_write)
        queue_wait_for(queue, &image->resource);
    else
        transfer_await(queue, image);
    if (copy.storage == STENCIL_ROWS) {
        run_on_stencil(queue, copy);
        return true;
    }
    Pixels texels = surface_texels(copy.surface, copy.area.x0, copy.area.y0);
    texels.format = copy.storage;
    convert(queue, copy.is_write ? texels : copy.rows, copy.through, copy.is_write ? copy.rows : texels,
            ALPHA_KEEP, copy.area);
    return true;
}

static void read_through(Queue *queue, DeviceSurface from, Rect area, Pixels to, Format through) {
    TileCopy copy = {from, image_of(from)->storage, box_from_rect(area), to, through};
    if (area.width && area.height && !transfer_run(queue, copy))
        queue->has_dropped_work = true;
}

void transfer_read(Queue *queue, DeviceSurface from, Rect area, Pixels to) {
    read_through(queue, from, area, to, to.format);
}

void transfer_copy(Queue *queue, DeviceSurface to, Point at, DeviceSurface from, Rect area) {
    queue_wait_for(queue, &image_of(to)->resource);
    Pixels texels = surface_texels(to, at.x, at.y);
    Format format = to.image->shape.format;
    Box written = box_from_rect((Rect){at.x, at.y, area.width, area.height});
    read_through(queue, from, area, texels, format == from.image->shape.format ? texels.format : format);
    surface_mark_written(to, written);
    if (!image_of(to)->stencil.tile_size || !image_of(from)->stencil.tile_size)
        return;
    stencil_open(to, written);
    for (int32_t y = 0; y < area.height; y++) {
        uint8_t stencils[DEVICE_MAX_SIZE];
        stencil_read(from, (Point){area.x, area.y + y}, stencils, area.width);
        stencil_write(to, (Point){at.x, at.y + y}, stencils, area.width);
    }
}
