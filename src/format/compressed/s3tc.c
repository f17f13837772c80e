// S3TC and RGTC (BC1 to BC5). A block is one or two halves of 64 bits: colours on a line between two RGB565
// endpoints, or a ramp of one channel between two bytes. The specification interpolates real numbers; here
// each result is rounded to the nearest byte.
#include "format/compressed/block.h"

// What a block of colours means when its first endpoint is not the greater.
typedef enum LowOrder {
    LOW_ORDER_IGNORED,
    LOW_ORDER_BLACK,       // Three colours, and black.
    LOW_ORDER_TRANSPARENT, // Three colours, and transparent black.
} LowOrder;

static ALWAYS_INLINE void paint_colors(uint32_t *texels, const uint8_t *half, LowOrder low_order) {
    static const FormatChannel channels[3] = {{5, 11}, {6, 5}, {5, 0}};
    uint64_t bits = format_load_little(half);
    bool has_four = low_order == LOW_ORDER_IGNORED || format_field(bits, 0, 16) > format_field(bits, 16, 16);

    uint32_t opaque = format_rgba(0, 0, 0, 255);
    uint32_t palette[4] = {opaque, opaque, opaque, opaque}, middle = opaque;
    for (unsigned c = 0; c < 3; c++) {
        FormatChannel channel = channels[c];
        uint32_t first = format_widen(format_field(bits, channel.shift, channel.bits), channel.bits);
        uint32_t second = format_widen(format_field(bits, 16 + channel.shift, channel.bits), channel.bits);
        palette[0] |= first << 8 * c;
        palette[1] |= second << 8 * c;
        palette[2] |= (2 * first + second + 1) / 3 << 8 * c;
        palette[3] |= (first + 2 * second + 1) / 3 << 8 * c;
        middle |= (first + second + 1) / 2 << 8 * c;
    }
    if (!has_four) {
        palette[2] = middle;
        palette[3] = low_order == LOW_ORDER_BLACK ? opaque : 0;
    }
    format_paint(texels, 0, palette, bits >> 32, 2);
}

// Paints byte `channel` of each texel and keeps those below it.
static ALWAYS_INLINE void paint_ramp(uint32_t *texels, unsigned channel, const uint8_t *half,
                                     bool is_signed) {
    // Signed bytes are biased by 128, which keeps their order. Both -128 and -127 stand for -1.
    uint32_t bias = is_signed ? 128 : 0, lowest = is_signed ? 1 : 0;
    uint32_t first = half[0] ^ bias, second = half[1] ^ bias;
    bool has_eight = first > second;
    first = MAX(first, lowest);
    second = MAX(second, lowest);

    uint32_t palette[8] = {first, second, [6] = lowest, 255};
    if (has_eight)
        for (uint32_t i = 1; i < 7; i++)
            palette[i + 1] = ((7 - i) * first + i * second + 3) / 7;
    else
        for (uint32_t i = 1; i < 5; i++)
            palette[i + 1] = ((5 - i) * first + i * second + 2) / 5;
    for (unsigned i = 0; i < 8; i++)
        palette[i] = (palette[i] ^ bias) << 8 * channel;
    format_paint(texels, (1U << 8 * channel) - 1, palette, format_load_little(half) >> 16, 3);
}

void format_decode_dxt1(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    paint_colors(texels, block, LOW_ORDER_BLACK);
}

void format_decode_dxt1_alpha(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    paint_colors(texels, block, LOW_ORDER_TRANSPARENT);
}

void format_decode_dxt3(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    uint32_t alphas[16];
    for (uint32_t i = 0; i < 16; i++)
        alphas[i] = format_rgba(0, 0, 0, format_widen(i, 4));
    paint_colors(texels, block + 8, LOW_ORDER_IGNORED);
    format_paint(texels, format_rgba(255, 255, 255, 0), alphas, format_load_little(block), 4);
}

void format_decode_dxt5(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    paint_colors(texels, block + 8, LOW_ORDER_IGNORED);
    paint_ramp(texels, 3, block, false);
}

static ALWAYS_INLINE void decode_rgtc(uint32_t *texels, const uint8_t *block, size_t size, bool is_signed) {
    paint_ramp(texels, 0, block, is_signed);
    if (size == 16)
        paint_ramp(texels, 1, block + 8, is_signed);
}

void format_decode_rgtc(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    decode_rgtc(texels, block, compression->block_size, false);
}

void format_decode_rgtc_signed(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    decode_rgtc(texels, block, compression->block_size, true);
}
