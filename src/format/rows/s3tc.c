// S3TC and RGTC (BC1 to BC5). A block is one or two halves of 64 bits: colours on a line between two RGB565
// endpoints, or a ramp of one channel between two bytes. The specification interpolates real numbers; here
// each result is rounded to the nearest byte.
#include "format/rows/strip.h"

// What a block of colours means when its first endpoint is not the greater.
typedef enum LowOrder {
    LOW_ORDER_IGNORED,
    LOW_ORDER_BLACK,       // Three colours, and black.
    LOW_ORDER_TRANSPARENT, // Three colours, and transparent black.
} LowOrder;

static void paint_colors(uint32_t *restrict texels, const Halves *restrict halves, LowOrder low_order,
                         size_t count) {
    static const FormatChannel channels[3] = {{5, 11}, {6, 5}, {5, 0}};
    uint32_t black = low_order == LOW_ORDER_BLACK ? OPAQUE : 0;
    FOR_EACH_BLOCK(block, count) {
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
            *texel_of(texels, block, i) = one_of_four(palette, indices & 1U << 2 * i, indices & 2U << 2 * i);
        }
    }
}

// Paints byte `channel` of each texel and keeps those below it.
static void paint_ramp(uint32_t *restrict texels, const Halves *restrict halves, unsigned channel,
                       bool is_signed, size_t count) {
    // Signed bytes are biased by 128, which keeps their order. Both -128 and -127 stand for -1.
    uint32_t bias = is_signed ? 128 : 0, lowest = is_signed ? 1 : 0;
    FOR_EACH_BLOCK(block, count) {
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
    FOR_EACH_BLOCK(block, count) {
        FOR_EACH_TEXEL(i) {
            uint32_t *texel = texel_of(texels, block, i);
            *texel = (*texel & ~OPAQUE) | format_widen(field(halves->words[i / 8][block], 4 * (i % 8), 4), 4)
                                              << 24;
        }
    }
}

void rows_decode_s3tc(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                      size_t count) {
    Halves halves[2] = {0};
    switch (coding) {
    case FORMAT_DXT1:
    case FORMAT_DXT1_ALPHA:
        split(halves, blocks, 2, count);
        paint_colors(texels, &halves[0], coding == FORMAT_DXT1 ? LOW_ORDER_BLACK : LOW_ORDER_TRANSPARENT,
                     count);
        break;
    case FORMAT_DXT3:
    case FORMAT_DXT5:
        split(halves, blocks, 4, count);
        paint_colors(texels, &halves[1], LOW_ORDER_IGNORED, count);
        if (coding == FORMAT_DXT3)
            paint_plain_alpha(texels, &halves[0], count);
        else
            paint_ramp(texels, &halves[0], 3, false, count);
        break;
    case FORMAT_RGTC1:
    case FORMAT_RGTC1_SIGNED:
        split(halves, blocks, 2, count);
        paint_ramp(texels, &halves[0], 0, coding == FORMAT_RGTC1_SIGNED, count);
        break;
    default:
        split(halves, blocks, 4, count);
        for (unsigned channel = 0; channel < 2; channel++)
            paint_ramp(texels, &halves[channel], channel, coding == FORMAT_RGTC2_SIGNED, count);
        break;
    }
}
