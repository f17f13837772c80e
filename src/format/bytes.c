// Rows of 8-bit and packed pixels. Each loop is plain integer arithmetic on whole pixels, which the
// compiler turns into vector code.
#include "format/rows.h"
#include "format/srgb.h"

#define OPAQUE 0xff000000U
#define GREY 0x010101U

static inline uint32_t load(const uint8_t *pixels, size_t index) {
    uint32_t word;
    memcpy(&word, pixels + 4 * index, sizeof word);
    return word;
}

static inline void store(uint8_t *pixels, size_t index, uint32_t word) {
    memcpy(pixels + 4 * index, &word, sizeof word);
}

// Rounds x / 255 to the nearest, for x up to 255 * 255.
static inline uint32_t divide_by_255(uint32_t x) {
    return (x + 128 + ((x + 128) >> 8)) >> 8;
}

static void make_opaque(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++)
        store(to, i, load(from, i) | OPAQUE);
}

// Whole words overlap the next pixel by a byte, so the last pixel is moved apart.
static void decode_rgb(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    size_t last = count - 1;
    for (size_t i = 0; i < last; i++)
        store(to, i, load(from + 3 * i, 0) | OPAQUE);
    store(to, last, OPAQUE);
    memcpy(to + 4 * last, from + 3 * last, 3);
}

static void encode_rgb(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    size_t last = count - 1;
    for (size_t i = 0; i < last; i++)
        store(to + 3 * i, 0, load(from, i));
    memcpy(to + 3 * last, from + 4 * last, 3);
}

static void decode_packed(uint8_t *restrict to, const uint8_t *restrict from, const FormatInfo *info,
                          size_t count) {
    uint32_t shifts[4], masks[4], scales[4];
    for (int c = 0; c < 4; c++) {
        shifts[c] = info->channels[c].shift;
        masks[c] = (1U << info->channels[c].bits) - 1;
        scales[c] = masks[c] ? (255U << 16) / masks[c] : 0; // 16 bits of fraction round every value rightly.
    }
    uint32_t missing_alpha = masks[3] ? 0 : OPAQUE;
    for (size_t i = 0; i < count; i++) {
        uint16_t packed;
        memcpy(&packed, from + 2 * i, sizeof packed);
        uint32_t word = missing_alpha;
        for (int c = 0; c < 4; c++)
            word |= ((packed >> shifts[c] & masks[c]) * scales[c] + 0x8000) >> 16 << 8 * c;
        store(to, i, word);
    }
}

static void encode_packed(uint8_t *restrict to, const FormatInfo *info, const uint8_t *restrict from,
                          size_t count) {
    FormatChannel channels[4];
    memcpy(channels, info->channels, sizeof channels);
    for (size_t i = 0; i < count; i++) {
        uint32_t word = load(from, i);
        uint16_t packed = 0;
        for (int c = 0; c < 4; c++)
            packed |= divide_by_255((word >> 8 * c & 0xff) * ((1U << channels[c].bits) - 1))
                      << channels[c].shift;
        memcpy(to + 2 * i, &packed, sizeof packed);
    }
}

static void decode_linear(uint8_t *restrict to, const uint8_t *restrict from, bool has_alpha, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint16_t linear[4];
        memcpy(linear, from + i * sizeof linear, sizeof linear);
        for (int c = 0; c < 3; c++)
            to[4 * i + c] = format_srgb_from_linear(linear[c]);
        to[4 * i + 3] = has_alpha ? (uint8_t)((linear[3] + 128) / 257) : 0xff;
    }
}

static void encode_linear(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = from + 4 * i;
        uint16_t linear[4] = {format_srgb_to_linear[bytes[0]], format_srgb_to_linear[bytes[1]],
                              format_srgb_to_linear[bytes[2]], (uint16_t)(bytes[3] * 257)};
        memcpy(to + i * sizeof linear, linear, sizeof linear);
    }
}

// Red, or red and green, with or without padding.
static ALWAYS_INLINE void decode_narrow(uint8_t *restrict to, const uint8_t *restrict from,
                                        const size_t channels, const size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        store(to, i, from[i * size] | (channels > 1 ? from[i * size + 1] << 8 : 0) | OPAQUE);
}

static void decode(uint8_t *restrict to, const uint8_t *restrict from, Format format, size_t count) {
    switch (format) {
    case FORMAT_RGBA8:
    case FORMAT_SRGBA8:
        memcpy(to, from, 4 * count);
        break;
    case FORMAT_RGBX8:
        make_opaque(to, from, count);
        break;
    case FORMAT_RGB8:
    case FORMAT_SRGB8:
        decode_rgb(to, from, count);
        break;
    case FORMAT_SRGBX16:
    case FORMAT_SRGBA16:
        decode_linear(to, from, format == FORMAT_SRGBA16, count);
        break;
    case FORMAT_R8:
        decode_narrow(to, from, 1, 1, count);
        break;
    case FORMAT_RX8:
        decode_narrow(to, from, 1, 4, count);
        break;
    case FORMAT_RG8:
        decode_narrow(to, from, 2, 2, count);
        break;
    case FORMAT_RGX8:
        decode_narrow(to, from, 2, 4, count);
        break;
    case FORMAT_L8:
        for (size_t i = 0; i < count; i++)
            store(to, i, from[i] * GREY | OPAQUE);
        break;
    case FORMAT_A8:
        for (size_t i = 0; i < count; i++)
            store(to, i, (uint32_t)from[i] << 24);
        break;
    case FORMAT_LA8:
        for (size_t i = 0; i < count; i++)
            store(to, i, from[2 * i] * GREY | (uint32_t)from[2 * i + 1] << 24);
        break;
    default:
        decode_packed(to, from, format_info(format), count);
    }
}

static void encode(uint8_t *restrict to, Format format, const uint8_t *restrict from, size_t count) {
    switch (format) {
    case FORMAT_RGBA8:
    case FORMAT_SRGBA8:
    case FORMAT_RGBX8:
    case FORMAT_RX8:
    case FORMAT_RGX8:
        decode(to, from, format, count);
        break;
    case FORMAT_RGB8:
    case FORMAT_SRGB8:
        encode_rgb(to, from, count);
        break;
    case FORMAT_SRGBX16:
    case FORMAT_SRGBA16:
        encode_linear(to, from, count);
        break;
    case FORMAT_RG8:
        for (size_t i = 0; i < count; i++)
            memcpy(to + 2 * i, from + 4 * i, 2);
        break;
    case FORMAT_R8:
    case FORMAT_L8:
        for (size_t i = 0; i < count; i++)
            to[i] = (uint8_t)load(from, i);
        break;
    case FORMAT_A8:
        for (size_t i = 0; i < count; i++)
            to[i] = (uint8_t)(load(from, i) >> 24);
        break;
    case FORMAT_LA8:
        for (size_t i = 0; i < count; i++) {
            to[2 * i] = (uint8_t)load(from, i);
            to[2 * i + 1] = (uint8_t)(load(from, i) >> 24);
        }
        break;
    default:
        encode_packed(to, format_info(format), from, count);
    }
}

static void premultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = load(from, i), alpha = word >> 24;
        // Red and blue lie 16 bits apart, so one multiplication and one divide_by_255 serve both.
        uint32_t pair = (word & 0xff00ff) * alpha + 0x800080;
        pair = (pair + (pair >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
        store(to, i, pair | divide_by_255((word >> 8 & 0xff) * alpha) << 8 | alpha << 24);
    }
}

static void unpremultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = load(from, i), result = word & OPAQUE;
        int32_t alpha = (int32_t)(word >> 24), half = alpha / 2;
        for (int c = 0; c < 3; c++) {
            // The operands are so small that the float quotient truncates as the exact one does.
            int32_t color = MIN((int32_t)(word >> 8 * c & 0xff), alpha);
            result |= (uint32_t)(int32_t)((float)(color * 255 + half) / (float)(alpha + (alpha == 0)))
                      << 8 * c;
        }
        store(to, i, result);
    }
}

const FormatRows format_byte_rows = {FORMAT_RGBA8, FORMAT_RGBX8, decode, encode, premultiply, unpremultiply};
