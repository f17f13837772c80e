// S3TC and RGTC (BC1 to BC5). A block is one or two halves of 64 bits: colours on a line between two RGB565
// endpoints, or a ramp of one channel between two bytes. The specification interpolates real numbers; here
// each result is rounded to the nearest byte.
//
// There are no tables or branches within a block, so that each lane of a vector can take one.
#include "format/compressed/block.h"
#include "format/rows/set.h"

#define OPAQUE 0xff000000U
#define FOR_EACH_TEXEL(i) _Pragma("GCC unroll 16") for (unsigned i = 0; (i) < 16; (i)++)

// What a block of colours means when its first endpoint is not the greater.
typedef enum LowOrder {
    LOW_ORDER_IGNORED,
    LOW_ORDER_BLACK,       // Three colours, and black.
    LOW_ORDER_TRANSPARENT, // Three colours, and transparent black.
} LowOrder;

static ALWAYS_INLINE uint32_t field(uint32_t word, unsigned lowest, unsigned count) {
    return word >> lowest & ((1U << count) - 1);
}

static ALWAYS_INLINE uint32_t choose(bool condition, uint32_t if_true, uint32_t if_false) {
    return condition ? if_true : if_false;
}

static ALWAYS_INLINE uint32_t *texel_of(uint32_t *texels, size_t block, unsigned index) {
    return &texels[4 * block + index / 4 * FORMAT_PITCH + index % 4];
}

// One half of each block of a strip.
typedef struct Halves {
    uint32_t words[2][FORMAT_STRIP_WORDS / 4];
} Halves;

static ALWAYS_INLINE void split(Halves *restrict halves, const Word *restrict words, const size_t step,
                                size_t count) {
    for (size_t block = 0; block < count; block++)
        for (size_t i = 0; i < step; i++)
            halves[i / 2].words[i % 2][block] = words[block * step + i];
}

static void paint_colors(uint32_t *restrict texels, const Halves *restrict halves, LowOrder low_order,
                         size_t count) {
    static const FormatChannel channels[3] = {{5, 11}, {6, 5}, {5, 0}};
    uint32_t black = low_order == LOW_ORDER_BLACK ? OPAQUE : 0;
    for (size_t block = 0; block < count; block++) {
        uint32_t ends = halves->words[0][block], indices = halves->words[1][block];
        bool has_four = (low_order == LOW_ORDER_IGNORED) | ((ends & 0xffff) > ends >> 16);
        uint32_t palette[4] = {OPAQUE, OPAQUE, OPAQUE, OPAQUE}, middle = OPAQUE;
        for (unsigned c = 0; c < 3; c++) {
            FormatChannel channel = channels[c];
            uint32_t first = format_widen(field(ends, channel.shift, channel.bits), channel.bits);
            uint32_t second = format_widen(field(ends, 16 + channel.shift, channel.bits), channel.bits);
            palette[0] |= first << 8 * c;
            palette[1] |= second << 8 * c;
            // 683 / 2048 is near enough to a third for sums of three bytes.
            palette[2] |= (2 * first + second + 1) * 683 >> 11 << 8 * c;
            palette[3] |= (first + 2 * second + 1) * 683 >> 11 << 8 * c;
            middle |= (first + second + 1) / 2 << 8 * c;
        }
        palette[2] = choose(has_four, palette[2], middle);
        palette[3] = choose(has_four, palette[3], black);
        FOR_EACH_TEXEL(i) {
            bool is_odd = indices & 1U << 2 * i;
            *texel_of(texels, block, i) =
                choose(indices & 2U << 2 * i, choose(is_odd, palette[3], palette[2]),
                       choose(is_odd, palette[1], palette[0]));
        }
    }
}

// Paints byte `channel` of each texel and keeps those below it.
static void paint_ramp(uint32_t *restrict texels, const Halves *restrict halves, unsigned channel,
                       bool is_signed, size_t count) {
    // Signed bytes are biased by 128, which keeps their order. Both -128 and -127 stand for -1.
    uint32_t bias = is_signed ? 128 : 0, lowest = is_signed ? 1 : 0;
    for (size_t block = 0; block < count; block++) {
        uint32_t low = halves->words[0][block], high = halves->words[1][block];
        uint32_t indices[2] = {low >> 16 | high << 16, high >> 8};
        uint32_t first = field(low, 0, 8) ^ bias, second = field(low, 8, 8) ^ bias;
        uint32_t last = choose(first > second, 7, 5);
        first = MAX(first, lowest);
        second = MAX(second, lowest);
        // In 65536ths, whose error is too small to reach the next byte.
        uint32_t start = (first << 16) + 0x8000;
        uint32_t slope = (second - first) * choose(last == 7, 65536 / 7, 65536 / 5);
        FOR_EACH_TEXEL(i) {
            uint32_t index = field(indices[i / 8], 3 * (i % 8), 3);
            uint32_t value = (start + slope * choose(index > 1, index - 1, -index & last)) >> 16;
            value = choose(index > last, choose(index == 7, 255, lowest), value);
            uint32_t *texel = texel_of(texels, block, i);
            *texel = (*texel & ((1U << 8 * channel) - 1)) | (value ^ bias) << 8 * channel;
        }
    }
}

static void paint_plain_alpha(uint32_t *restrict texels, const Halves *restrict halves, size_t count) {
    for (size_t block = 0; block < count; block++) {
        FOR_EACH_TEXEL(i) {
            uint32_t *texel = texel_of(texels, block, i);
            *texel = (*texel & ~OPAQUE) | format_widen(field(halves->words[i / 8][block], 4 * (i % 8), 4), 4)
                                              << 24;
        }
    }
}

void rows_decode_s3tc(uint32_t *restrict texels, const void *restrict blocks, FormatS3tc kind, size_t count) {
    _Alignas(CACHE_LINE) Halves halves[2] = {0};
    switch (kind) {
    case FORMAT_DXT1:
    case FORMAT_DXT1_ALPHA:
        split(halves, blocks, 2, count);
        paint_colors(texels, &halves[0], kind == FORMAT_DXT1 ? LOW_ORDER_BLACK : LOW_ORDER_TRANSPARENT,
                     count);
        break;
    case FORMAT_DXT3:
    case FORMAT_DXT5:
        split(halves, blocks, 4, count);
        paint_colors(texels, &halves[1], LOW_ORDER_IGNORED, count);
        if (kind == FORMAT_DXT3)
            paint_plain_alpha(texels, &halves[0], count);
        else
            paint_ramp(texels, &halves[0], 3, false, count);
        break;
    case FORMAT_RGTC1:
    case FORMAT_RGTC1_SIGNED:
        split(halves, blocks, 2, count);
        paint_ramp(texels, &halves[0], 0, kind == FORMAT_RGTC1_SIGNED, count);
        break;
    case FORMAT_RGTC2:
    case FORMAT_RGTC2_SIGNED:
        split(halves, blocks, 4, count);
        for (unsigned channel = 0; channel < 2; channel++)
            paint_ramp(texels, &halves[channel], channel, kind == FORMAT_RGTC2_SIGNED, count);
        break;
    }
}
