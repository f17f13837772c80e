// A blit (OpenGL ES 3.0, section 4.3.3) reads its source into rows, scales them, and writes rows to its
// target. A texture is rows already, and the usual blit does not scale, so a resolve is a single step.
#include "cpu/blit.h"

#include "cpu/transfer.h"

#include <stdlib.h>

enum {
    RUN = 64
};

// How one axis of the target lies over the source.
typedef struct Axis {
    double to_start, from_start, from_length, to_length;
    int32_t first, end;           // The target's pixels to write.
    int32_t from_first, from_end; // The source's pixels that they need.
} Axis;

// The two pixels of the source that one of the target lies between, counted from Axis.from_first.
typedef struct Tap {
    int32_t at[2];
    float weight;
} Tap;

typedef struct Scaling {
    Axis axes[2];
    Filter filter;
    Pixels from, to;
} Scaling;

static double source_of(const Axis *axis, int32_t pixel) {
    return axis->from_start + (pixel + 0.5 - axis->to_start) * axis->from_length / axis->to_length;
}

static bool is_within(double value, int32_t size) {
    return value >= 0 && value < size;
}

static Axis map_axis(const DeviceBlit *blit, int i, int32_t first, int32_t end, int32_t from_size) {
    int32_t to[2] = {blit->to_corners[0][i], blit->to_corners[1][i]};
    int32_t from[2] = {blit->from_corners[0][i], blit->from_corners[1][i]};
    Axis axis = {to[0],
                 from[0],
                 (double)from[1] - from[0],
                 (double)to[1] - to[0],
                 MAX(first, MIN(to[0], to[1])),
                 MIN(end, MAX(to[0], to[1]))};
    if (from[0] == from[1])
        axis.end = axis.first;
    while (axis.first < axis.end && !is_within(source_of(&axis, axis.first), from_size))
        axis.first++;
    while (axis.first < axis.end && !is_within(source_of(&axis, axis.end - 1), from_size))
        axis.end--;
    if (axis.first >= axis.end)
        return axis;

    int32_t ends[2] = {(int32_t)source_of(&axis, axis.first), (int32_t)source_of(&axis, axis.end - 1)};
    int32_t margin = blit->filter == FILTER_LINEAR && axis.from_length != axis.to_length;
    axis.from_first = MAX(MIN(ends[0], ends[1]) - margin, 0);
    axis.from_end = MIN(MAX(ends[0], ends[1]) + 1 + margin, from_size);
    return axis;
}

// `index` counts from Axis.first.
static Tap tap_at(const Axis *axis, uint32_t index, Filter filter) {
    double source = source_of(axis, axis->first + (int32_t)index) - (filter == FILTER_LINEAR ? 0.5 : 0);
    int32_t low = (int32_t)(source + 1) - 1;
    Tap tap = {.weight = (float)(source - low)};
    for (int i = 0; i < 2; i++)
        tap.at[i] = CLAMP(low + i, axis->from_first, axis->from_end - 1) - axis->from_first;
    return tap;
}

// Converts one side's pixel of each tap, from a row of the source.
static void pick(Pixels to, Pixels row, const Tap *taps, int side, uint32_t length) {
    uint32_t picked[RUN * PIXEL_MAX_WORDS];
    size_t words = format_info(row.format)->size / 4U;
    for (size_t x = 0; x < length; x++)
        for (size_t i = 0; i < words; i++)
            picked[x * words + i] = ((const uint32_t *)row.data)[(size_t)taps[x].at[side] * words + i];
    format_convert(to, to.format, (Pixels){picked, 0, row.format}, ALPHA_KEEP, length, 1);
}

static void filter_run(Pixels to, Pixels from, const Tap *taps, Tap row, uint32_t length) {
    float corners[4][RUN][4];
    for (int i = 0; i < 4; i++)
        pick((Pixels){corners[i], 0, FORMAT_RGBA32F}, pixels_from(from, 0, row.at[i / 2]), taps, i % 2,
             length);
    for (size_t x = 0; x < length; x++) {
        for (int c = 0; c < 4; c++) {
            float lower = corners[0][x][c] + taps[x].weight * (corners[1][x][c] - corners[0][x][c]);
            float upper = corners[2][x][c] + taps[x].weight * (corners[3][x][c] - corners[2][x][c]);
            corners[0][x][c] = lower + row.weight * (upper - lower);
        }
    }
    format_convert(to, to.format, (Pixels){corners[0], 0, FORMAT_RGBA32F}, ALPHA_KEEP, length, 1);
}

static uint32_t length_of(const Axis *axis) {
    return (uint32_t)(axis->end - axis->first);
}

static void scale_rows(void *context, uint32_t first, uint32_t count) {
    const Scaling *s = context;
    for (uint32_t x = 0; x < length_of(&s->axes[0]); x += RUN) {
        uint32_t length = MIN(length_of(&s->axes[0]) - x, RUN);
        Tap taps[RUN];
        for (uint32_t i = 0; i < length; i++)
            taps[i] = tap_at(&s->axes[0], x + i, s->filter);
        for (uint32_t y = first; y < first + count; y++) {
            Tap row = tap_at(&s->axes[1], y, s->filter);
            if (s->filter == FILTER_LINEAR)
                filter_run(pixels_from(s->to, x, y), s->from, taps, row, length);
            else
                pick(pixels_from(s->to, x, y), pixels_from(s->from, 0, row.at[0]), taps, 0, length);
        }
    }
}

static void blit_stencil(const DeviceBlit *blit, const Axis axes[2]) {
    for (int32_t y = axes[1].first; y < axes[1].end; y++) {
        int32_t from_y = (int32_t)source_of(&axes[1], y);
        for (int32_t x = axes[0].first; x < axes[0].end; x++)
            *surface_stencil(blit->to, x, y) =
                *surface_stencil(blit->from, (int32_t)source_of(&axes[0], x), from_y);
    }
}

// One end of the blit, as a copy to or from rows: a texture's own, or new ones that `memory` owns.
static bool describe_end(TileCopy *copy, DeviceSurface surface, Box area, void **memory) {
    Format format = storage_as_linear(image_of(surface)->storage);
    *copy = (TileCopy){surface, format, area, .through = format};
    if (surface.image->shape.is_texture) {
        copy->rows = surface_texels(surface, area.x0, area.y0);
    } else {
        copy->rows.stride = (ptrdiff_t)(area.x1 - area.x0) * format_info(format)->size;
        copy->rows.data = *memory = malloc((size_t)copy->rows.stride * (size_t)(area.y1 - area.y0));
    }
    copy->rows.format = format;
    return copy->rows.data != NULL;
}

static void move_pixels(Queue *queue, TileCopy from, TileCopy to, Scaling *scaling) {
    const Axis *axes = scaling->axes;
    bool scales = axes[0].from_length != axes[0].to_length || axes[1].from_length != axes[1].to_length;
    if (!scales) {
        from.rows = to.rows;
        from.through = to.through;
    }
    if (!scales || !from.surface.image->shape.is_texture)
        transfer_run(queue, from);
    if (scales) {
        scaling->from = from.rows;
        scaling->to = to.rows;
        transfer_in_bands(queue, length_of(&axes[0]), length_of(&axes[1]), scale_rows, scaling);
    }
    to.is_write = true;
    if (!to.surface.image->shape.is_texture)
        transfer_run(queue, to);
    surface_mark_written(to.surface, to.area);
}

bool blit_run(Queue *queue, const DeviceBlit *blit) {
    Box area = box_intersect(box_from_rect(blit->area), surface_box(blit->to));
    Box source = surface_box(blit->from);
    Scaling scaling = {
        {map_axis(blit, 0, area.x0, area.x1, source.x1), map_axis(blit, 1, area.y0, area.y1, source.y1)},
        blit->filter};
    const Axis *axes = scaling.axes;
    area = (Box){axes[0].first, axes[1].first, axes[0].end, axes[1].end};
    source = (Box){axes[0].from_first, axes[1].from_first, axes[0].from_end, axes[1].from_end};
    if (box_is_empty(area))
        return true;

    queue_wait_for(queue, &image_of(blit->to)->resource);
    if (blit->aspect == ASPECT_STENCIL || blit->from.image->shape.is_texture)
        queue_wait_for(queue, &image_of(blit->from)->resource);
    if (blit->aspect == ASPECT_STENCIL) {
        blit_stencil(blit, axes);
        surface_mark_written(blit->to, area);
        return true;
    }
    void *memory[2] = {NULL, NULL};
    TileCopy from;
    TileCopy to;
    bool fits =
        describe_end(&from, blit->from, source, &memory[0]) && describe_end(&to, blit->to, area, &memory[1]);
    if (fits)
        move_pixels(queue, from, to, &scaling);
    free(memory[0]);
    free(memory[1]);
    return fits;
}
