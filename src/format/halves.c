// Rows of half floats whose channels only change places, which needs no arithmetic.
#include "format/rows.h"

enum {
    HALF_ONE = 0x3c00,
    CHANNEL_SIZE = 2,
    PIXEL_SIZE = 4 * CHANNEL_SIZE,
};

// Copies one channel of each pixel. A step of 0 repeats one value.
static void move_channel(uint8_t *restrict to, size_t to_step, const uint8_t *restrict from, size_t from_step,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, CHANNEL_SIZE);
}

static const uint16_t defaults[4] = {0, 0, 0, HALF_ONE};

static void decode(uint8_t *to, const uint8_t *from, Format format, size_t count) {
    const FormatInfo *info = format_info(format);
    for (int c = 0; c < 4; c++) {
        FormatChannel channel = info->channels[c];
        if (channel.bits)
            move_channel(to + c * CHANNEL_SIZE, PIXEL_SIZE, from + channel.shift / 8, info->size, count);
        else
            move_channel(to + c * CHANNEL_SIZE, PIXEL_SIZE, (const uint8_t *)&defaults[c], 0, count);
    }
}

static void encode(uint8_t *to, Format format, const uint8_t *from, size_t count) {
    const FormatInfo *info = format_info(format);
    for (int c = 0; c < 4; c++)
        if (format_stores_channel(info, c))
            move_channel(to + info->channels[c].shift / 8, info->size, from + c * CHANNEL_SIZE, PIXEL_SIZE,
                         count);
}

const FormatRows format_half_rows = {FORMAT_RGBA16F, FORMAT_RGBX16F, decode, encode, NULL, NULL};
