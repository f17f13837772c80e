// The target is made in strips narrow enough for the first-level cache. To filter, each row of the source is
// first stretched into a line, and each row of the target is a mix of two lines, which its neighbours share.
#include "cpu/scale.h"

#include "cpu/transfer.h"

#include <math.h>

enum {
    STRIP = FORMAT_SPAN
};

static double source_of(const ScaleAxis *axis, int32_t pixel) {
    return axis->from_start + (pixel + 0.5 - axis->to_start) * axis->from_length / axis->to_length;
}

static bool is_within(double value, int32_t size) {
    return value >= 0 && value < size;
}

ScaleAxis scale_map_axis(const DeviceBlit *blit, int i, int32_t first, int32_t end, int32_t from_size) {
    int32_t to[2] = {blit->to_corners[0][i], blit->to_corners[1][i]};
    int32_t from[2] = {blit->from_corners[0][i], blit->from_corners[1][i]};
    ScaleAxis axis = {to[0],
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
    int32_t margin = blit->filter == FILTER_LINEAR && fabs(axis.from_length) != fabs(axis.to_length);
    axis.from_first = MAX(MIN(ends[0], ends[1]) - margin, 0);
    axis.from_end = MIN(MAX(ends[0], ends[1]) + 1 + margin, from_size);
    return axis;
}

// For each pixel of the target along an axis: the two of the source that it lies between, and where.
typedef struct Taps {
    int32_t *at[2];
    float *weights;
    uint32_t count;
} Taps;

enum {
    TAP_WORDS = 3
};

static Taps make_taps(const ScaleAxis *axis, Filter filter, int32_t *words) {
    size_t count = (size_t)(axis->end - axis->first);
    Taps taps = {{words, words + count}, (float *)(words + 2 * count), (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        double source = source_of(axis, axis->first + (int32_t)i) - (filter == FILTER_LINEAR ? 0.5 : 0);
        int32_t low = (int32_t)(source + 1) - 1;
        taps.weights[i] = (float)(source - low);
        for (int side = 0; side < 2; side++)
            taps.at[side][i] = CLAMP(low + side, axis->from_first, axis->from_end - 1) - axis->from_first;
    }
    return taps;
}

typedef struct Scaling {
    Pixels to, from;
    Taps columns, rows;
    FormatMixer *mix; // NULL to take the nearest.
    FormatPlan decode,
        encode; // To and from the pixels that it takes. Without it, `decode` gives the target's.
} Scaling;

typedef struct Line {
    _Alignas(CACHE_LINE) uint8_t pixels[STRIP * FORMAT_LARGEST_PIXEL];
} Line;

// Picks pixels from a row of the source, and decodes them.
static void pick(const Scaling *s, void *to, int32_t row, const int32_t *indices, uint32_t length) {
    Line picked;
    s->decode.rows->pick(s->decode.count ? picked.pixels : to, (uint8_t *)s->from.data + row * s->from.stride,
                         indices, s->decode.from_size, length);
    if (s->decode.count)
        format_run_row(&s->decode, to, picked.pixels, length);
}

static void pick_strip(const Scaling *s, uint32_t x, uint32_t length, uint32_t first, uint32_t end) {
    uint8_t *to = pixels_from(s->to, x, first).data;
    for (uint32_t y = first; y < end; y++, to += s->to.stride) {
        if (y > first && s->rows.at[0][y] == s->rows.at[0][y - 1])
            memcpy(to, to - s->to.stride, (size_t)length * s->decode.to_size);
        else
            pick(s, to, s->rows.at[0][y], s->columns.at[0] + x, length);
    }
}

static void filter_strip(const Scaling *s, uint32_t x, uint32_t length, uint32_t first, uint32_t end) {
    Line lines[2], sides[2]; // There is a line for the even rows, and one for the odd.
    int32_t rows_held[2] = {-1, -1};
    uint8_t *to = pixels_from(s->to, x, first).data;
    for (uint32_t y = first; y < end; y++, to += s->to.stride) {
        int32_t rows[2] = {s->rows.at[0][y], s->rows.at[1][y]};
        for (int i = 0; i < 2; i++) {
            if (rows_held[rows[i] % 2] == rows[i])
                continue;
            rows_held[rows[i] % 2] = rows[i];
            for (int side = 0; side < 2; side++)
                pick(s, &sides[side], rows[i], s->columns.at[side] + x, length);
            s->mix(&lines[rows[i] % 2], &sides[0], &sides[1], s->columns.weights + x, true, length);
        }
        s->mix(s->encode.count ? sides[0].pixels : to, &lines[rows[0] % 2], &lines[rows[1] % 2],
               s->rows.weights + y, false, length);
        if (s->encode.count)
            format_run_row(&s->encode, to, &sides[0], length);
    }
}

static void scale_band(void *context, uint32_t first, uint32_t count) {
    const Scaling *s = context;
    for (uint32_t x = 0; x < s->columns.count; x += STRIP)
        (s->mix ? filter_strip : pick_strip)(s, x, MIN(s->columns.count - x, STRIP), first, first + count);
}

static bool has_bytes(Format format) {
    return format_info(format)->kind == FORMAT_UNORM && format_channel_bits(format_info(format)) == 8;
}

bool scale_rows(Queue *queue, Pixels to, Pixels from, const ScaleAxis axes[2], Filter filter) {
    size_t width = (size_t)(axes[0].end - axes[0].first), height = (size_t)(axes[1].end - axes[1].first);
    Memory *memory = memory_create(&queue->heap, sizeof(int32_t) * TAP_WORDS * (width + height), false);
    if (!memory)
        return false;
    int32_t *words = (int32_t *)memory->data;
    Scaling s = {to, from, make_taps(&axes[0], filter, words),
                 make_taps(&axes[1], filter, words + TAP_WORDS * width)};
    Isa isa = queue->routines.isa;
    Format working = to.format;
    if (filter == FILTER_LINEAR) {
        bool in_bytes = has_bytes(from.format) && has_bytes(to.format);
        working = in_bytes ? from.format : FORMAT_RGBA32F;
        s.mix = in_bytes ? format_rows(isa)->mix_bytes : format_rows(isa)->mix_floats;
    }
    format_plan(&s.decode, isa, working, working, from.format, ALPHA_KEEP);
    format_plan(&s.encode, isa, to.format, to.format, working, ALPHA_KEEP);
    transfer_in_bands(queue, (uint32_t)width, (uint32_t)height, scale_band, &s);
    memory_release(memory);
    return true;
}
