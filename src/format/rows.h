// Inside format_convert: runs of pixels, decoded to and encoded from three working forms. Formats with
// normalised channels of up to 8 bits, and sRGB, work as RGBA8, and halves among themselves as RGBA16F. Every
// format can work as RGBA32F, which then holds the bits of integers for a format of integers.
//
// A missing colour decodes as 0 and a missing alpha as 1.
#pragma once

#include "format/convert.h"

enum {
    FORMAT_SPAN = 256 // The most pixels in a run.
};

typedef struct FormatRows {
    Format working, padded; // The working form, and the same with padding for alpha.
    // `to` and `from` do not overlap.
    void (*decode)(uint8_t *to, const uint8_t *from, Format format, size_t count);
    void (*encode)(uint8_t *to, Format format, const uint8_t *from, size_t count);
    // Both in the working form. Halves have neither.
    void (*premultiply)(uint8_t *to, const uint8_t *from, size_t count);
    void (*unpremultiply)(uint8_t *to, const uint8_t *from, size_t count);
} FormatRows;

extern const FormatRows format_byte_rows, format_half_rows, format_float_rows;

static inline bool format_is_luminance(const FormatInfo *info) {
    return info->channels[1].bits && info->channels[1].shift == info->channels[0].shift;
}

// Whether encoding writes the channel. Luminance is written from red alone.
static inline bool format_stores_channel(const FormatInfo *info, int channel) {
    return info->channels[channel].bits && (channel == 0 || channel == 3 || !format_is_luminance(info));
}
