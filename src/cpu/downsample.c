// Bytes are averaged as they are; wider channels as floats, a short run at a time.
#include "cpu/downsample.h"

#include "format/convert.h"

enum {
    RUN = 64
};

// `next` is 1, or 0 where a row has only one texel.
static void halve_bytes(uint32_t *restrict to, const uint32_t *low, const uint32_t *high, size_t count,
                        size_t next) {
    for (size_t x = 0; x < count; x++)
        to[x] = MEAN_OF_BYTES(low[2 * x], low[2 * x + next], high[2 * x], high[2 * x + next]);
}

static void halve_floats(Format storage, uint8_t *to, const void *const rows[2], uint32_t count,
                         uint32_t next) {
    size_t size = format_info(storage)->size;
    for (uint32_t first = 0; first < count; first += RUN) {
        uint32_t length = MIN(count - first, RUN);
        float wide[2][2 * RUN][4];
        float mean[RUN][4];
        for (int i = 0; i < 2; i++) {
            Pixels from = {(uint8_t *)rows[i] + 2 * size * first, 0, storage};
            format_convert((Pixels){wide[i], 0, FORMAT_RGBA32F}, FORMAT_RGBA32F, from, ALPHA_KEEP,
                           length << next, 1);
        }
        for (size_t x = 0; x < length; x++)
            for (int c = 0; c < 4; c++)
                mean[x][c] = (wide[0][2 * x][c] + wide[0][2 * x + next][c] + wide[1][2 * x][c] +
                              wide[1][2 * x + next][c]) /
                             4;
        format_convert((Pixels){to + size * first, 0, storage}, storage, (Pixels){mean, 0, FORMAT_RGBA32F},
                       ALPHA_KEEP, length, 1);
    }
}

void downsample_row(Format storage, void *to, const void *const rows[2], uint32_t width) {
    uint32_t count = MAX(width / 2, 1);
    if (format_info(storage)->kind == FORMAT_FLOAT)
        halve_floats(storage, to, rows, count, width > 1);
    else if (width > 1)
        halve_bytes(to, rows[0], rows[1], count, 1);
    else
        halve_bytes(to, rows[0], rows[1], count, 0);
}
