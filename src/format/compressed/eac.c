// EAC: one channel in a big-endian 64-bit word, as a base value plus a multiple of one of eight modifiers. It
// is ETC2's alpha, of 8 bits, and the red and green of the formats of 11 bits. Those decode to half floats,
// whose 11 significant bits keep every value apart.
#include "format/compressed/block.h"

typedef enum Channel {
    CHANNEL_ALPHA,
    CHANNEL_UNSIGNED,
    CHANNEL_SIGNED,
} Channel;

static const int8_t modifiers[16][8] = {
    {-3, -6, -9, -15, 2, 5, 8, 14}, {-3, -7, -10, -13, 2, 6, 9, 12}, {-2, -5, -8, -13, 1, 4, 7, 12},
    {-2, -4, -6, -13, 1, 3, 5, 12}, {-3, -6, -8, -12, 2, 5, 7, 11},  {-3, -7, -9, -11, 2, 6, 8, 10},
    {-4, -7, -8, -11, 3, 6, 7, 10}, {-3, -5, -8, -11, 2, 4, 7, 10},  {-2, -6, -8, -10, 1, 5, 7, 9},
    {-2, -5, -8, -10, 1, 4, 7, 9},  {-2, -4, -8, -10, 1, 3, 7, 9},   {-2, -5, -7, -10, 1, 4, 6, 9},
    {-3, -4, -7, -10, 2, 3, 6, 9},  {-1, -2, -3, -10, 0, 1, 2, 9},   {-4, -6, -8, -9, 3, 5, 7, 8},
    {-3, -5, -7, -9, 2, 4, 6, 8},
};

// For 0 and the normal halves only, which needs no branch. Rounds to the nearest, and ties to even.
static inline uint32_t to_half(float value) {
    int32_t wide = (int32_t)(float_to_bits(value) & INT32_MAX) - ((127 - 15) << 23);
    return (uint32_t)MAX(wide + 0xfff + (wide >> 13 & 1), 0) >> 13 | (float_to_bits(value) >> 16 & 0x8000);
}

static ALWAYS_INLINE uint32_t evaluate(Channel channel, uint32_t base, int32_t multiplier, int32_t modifier) {
    if (channel == CHANNEL_ALPHA)
        return format_clamp_byte((int32_t)base + multiplier * modifier);

    int32_t offset = MAX(8 * multiplier, 1) * modifier;
    if (channel == CHANNEL_UNSIGNED)
        return to_half((float)CLAMP(8 * (int32_t)base + 4 + offset, 0, 2047) / 2047);
    int32_t value = 8 * MAX(format_sign_extend(base, 8), -127) + offset;
    return to_half((float)CLAMP(value, -1023, 1023) / 1023);
}

// Paints the bits of each texel from `shift` up, and keeps those below.
static ALWAYS_INLINE void paint(uint32_t *texels, unsigned shift, const uint8_t *half, Channel channel) {
    uint64_t bits = format_load_big(half);
    const int8_t *row = modifiers[format_field(bits, 48, 4)];
    uint32_t palette[8];
    for (unsigned i = 0; i < 8; i++)
        palette[i] = evaluate(channel, format_field(bits, 56, 8), format_field(bits, 52, 4), row[i]) << shift;

    uint64_t indices = 0; // The block's own run down columns, from the highest.
    for (unsigned i = 0; i < 16; i++)
        indices |= (uint64_t)format_field(bits, 45 - 3 * (i % 4 * 4 + i / 4), 3) << 3 * i;
    format_paint(texels, (1U << shift) - 1, palette, indices, 3);
}

void format_decode_etc_eac(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    format_decode_etc(texels, block + 8, compression);
    paint(texels, 24, block, CHANNEL_ALPHA);
}

static ALWAYS_INLINE void decode_eac(uint32_t *texels, const uint8_t *block, size_t size, Channel channel) {
    paint(texels, 0, block, channel);
    if (size == 16)
        paint(texels, 16, block + 8, channel);
}

void format_decode_eac(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    decode_eac(texels, block, compression->block_size, CHANNEL_UNSIGNED);
}

void format_decode_eac_signed(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    decode_eac(texels, block, compression->block_size, CHANNEL_SIGNED);
}
