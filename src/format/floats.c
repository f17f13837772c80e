// Rows of any colour format as floats, a channel at a time, driven by the table of formats.
#include "format/half.h"
#include "format/rows.h"

enum {
    PIXEL_SIZE = 4 * sizeof(float)
};

static inline float load(const uint8_t *pixels, size_t index, int channel) {
    float value;
    memcpy(&value, pixels + index * PIXEL_SIZE + channel * sizeof value, sizeof value);
    return value;
}

static inline void store(uint8_t *pixels, size_t index, int channel, float value) {
    memcpy(pixels + index * PIXEL_SIZE + channel * sizeof value, &value, sizeof value);
}

static inline uint16_t load_16(const uint8_t *bytes) {
    uint16_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void store_16(uint8_t *bytes, uint16_t word) {
    memcpy(bytes, &word, sizeof word);
}

// NaN becomes 0.
static inline uint32_t quantise(float value, uint32_t largest) {
    float clamped = value > 0 ? MIN(value, 1) : 0;
    return (uint32_t)(int32_t)(clamped * (float)largest + 0.5F);
}

static void decode_channel(uint8_t *restrict to, const uint8_t *restrict from, const FormatInfo *info, int c,
                           size_t count) {
    FormatChannel channel = info->channels[c];
    const uint8_t *first = from + channel.shift / 8;
    size_t size = info->size;
    switch (channel.bits) {
    case 0:
        for (size_t i = 0; i < count; i++)
            store(to, i, c, c == 3 ? 1 : 0);
        break;
    case 8:
        for (size_t i = 0; i < count; i++)
            store(to, i, c, (float)first[i * size] / 255);
        break;
    case 16:
        for (size_t i = 0; i < count; i++)
            store(to, i, c, format_half_to_float(load_16(first + i * size)));
        break;
    case 32:
        for (size_t i = 0; i < count; i++)
            store(to, i, c, load(first + i * size, 0, 0));
        break;
    default: {
        uint32_t largest = (1U << channel.bits) - 1;
        for (size_t i = 0; i < count; i++)
            store(to, i, c, (float)(load_16(from + 2 * i) >> channel.shift & largest) / (float)largest);
    }
    }
}

// A packed channel is added to what `to` holds.
static void encode_channel(uint8_t *restrict to, FormatChannel channel, size_t size,
                           const uint8_t *restrict from, int c, size_t count) {
    uint8_t *first = to + channel.shift / 8;
    switch (channel.bits) {
    case 8:
        for (size_t i = 0; i < count; i++)
            first[i * size] = (uint8_t)quantise(load(from, i, c), 255);
        break;
    case 16:
        for (size_t i = 0; i < count; i++)
            store_16(first + i * size, format_float_to_half(load(from, i, c)));
        break;
    case 32:
        for (size_t i = 0; i < count; i++)
            store(first + i * size, 0, 0, load(from, i, c));
        break;
    default:
        for (size_t i = 0; i < count; i++) {
            uint32_t value = quantise(load(from, i, c), (1U << channel.bits) - 1);
            store_16(to + 2 * i, (uint16_t)(load_16(to + 2 * i) | value << channel.shift));
        }
    }
}

static void decode(uint8_t *to, const uint8_t *from, Format format, size_t count) {
    for (int c = 0; c < 4; c++)
        decode_channel(to, from, format_info(format), c, count);
}

static void encode_padding(uint8_t *to, const FormatInfo *info, size_t count) {
    uint8_t bits = info->channels[0].bits;
    const float one = 1;
    uint8_t encoded[sizeof one];
    encode_channel(encoded, (FormatChannel){bits, 0}, 0, (const uint8_t *)&one, 0, 1);
    for (size_t i = 0; i < count; i++)
        for (int byte = 0; byte < bits / 8; byte++)
            to[i * info->size + 3 * bits / 8 + byte] = encoded[byte];
}

static void encode(uint8_t *to, Format format, const uint8_t *from, size_t count) {
    const FormatInfo *info = format_info(format);
    if (info->channels[0].bits % 8)
        memset(to, 0, count * info->size);
    for (int c = 0; c < 4; c++)
        if (format_stores_channel(info, c))
            encode_channel(to, info->channels[c], info->size, from, c, count);
    if (info->storage == format && !info->channels[3].bits)
        encode_padding(to, info, count);
}

static void premultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float alpha = load(from, i, 3);
        for (int c = 0; c < 3; c++)
            store(to, i, c, load(from, i, c) * alpha);
        store(to, i, 3, alpha);
    }
}

static void unpremultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float alpha = load(from, i, 3);
        for (int c = 0; c < 3; c++)
            store(to, i, c, alpha == 0 ? 0 : load(from, i, c) / alpha);
        store(to, i, 3, alpha);
    }
}

const FormatRows format_float_rows = {FORMAT_RGBA32F, FORMAT_RGBX32F, decode,
                                      encode,         premultiply,    unpremultiply};
