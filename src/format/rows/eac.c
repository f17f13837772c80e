// EAC: one channel in a big-endian 64-bit word, as a base value plus a multiple of one of eight modifiers. It
// is ETC2's alpha, of 8 bits, and the red and green of the formats of 11 bits. Those decode to half floats,
// whose 11 significant bits keep every value apart.
#include "format/rows/strip.h"

typedef enum Channel {
    CHANNEL_ALPHA,
    CHANNEL_UNSIGNED,
    CHANNEL_SIGNED,
} Channel;

// A hexadecimal digit for each of the four negative modifiers. The other four are their complements.
static const uint16_t modifiers[16] = {0x369f, 0x37ad, 0x258d, 0x246d, 0x368c, 0x379b, 0x478b, 0x358b,
                                       0x268a, 0x258a, 0x248a, 0x257a, 0x347a, 0x123a, 0x4689, 0x3579};

// For 0 and the normal halves only, which needs no branch. Rounds to the nearest, and ties to even.
static ALWAYS_INLINE uint32_t to_half(float value) {
    int32_t wide = (int32_t)(float_to_bits(value) & INT32_MAX) - ((127 - 15) << 23);
    return (uint32_t)MAX(wide + 0xfff + (wide >> 13 & 1), 0) >> 13 | (float_to_bits(value) >> 16 & 0x8000);
}

static ALWAYS_INLINE uint32_t evaluate(Channel channel, uint32_t base, int32_t multiplier, int32_t modifier) {
    if (channel == CHANNEL_ALPHA)
        return clamp((int32_t)base + multiplier * modifier, 0, 255);

    int32_t offset = MAX(8 * multiplier, 1) * modifier;
    if (channel == CHANNEL_UNSIGNED)
        return to_half((float)clamp(8 * (int32_t)base + 4 + offset, 0, 2047) / 2047);
    int32_t value = 8 * MAX(format_sign_extend(base, 8), -127) + offset;
    return to_half((float)clamp(value, -1023, 1023) / 1023);
}

// Paints the bits of each texel from `shift` up, and keeps those below.
static ALWAYS_INLINE void paint(uint32_t *restrict texels, unsigned shift, const Halves *restrict halves,
                                const Channel channel, size_t count) {
    uint32_t rows[FORMAT_STRIP_BLOCKS];
    FOR_EACH_BLOCK(block, count)
    rows[block] = modifiers[field(halves->words[0][block], 8, 4)];
    FOR_EACH_BLOCK(block, count) {
        uint32_t high = __builtin_bswap32(halves->words[0][block]);
        uint32_t low = __builtin_bswap32(halves->words[1][block]);
        const uint32_t indices[2] = {high << 8 | low >> 24, low};
        FOR_EACH_TEXEL(i) {
            unsigned at = i % 4 * 4 + i / 4; // Indices run down columns, from the highest.
            uint32_t index = field(indices[at / 8], 21 - 3 * (at % 8), 3);
            uint32_t size = field(rows[block], 12 - 4 * (index % 4), 4);
            uint32_t value = evaluate(channel, high >> 24, (int32_t)field(high, 20, 4),
                                      (int32_t)choose(index < 4, -size, size - 1));
            uint32_t *texel = texel_of(texels, block, i);
            *texel = field(*texel, 0, shift) | value << shift;
        }
    }
}

void rows_decode_etc_eac(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                         size_t count) {
    Halves halves[2];
    rows_decode_etc(texels, blocks, coding, count);
    split(halves, blocks, 4, count);
    paint(texels, 24, &halves[0], CHANNEL_ALPHA, count);
}

void rows_decode_eac(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                     size_t count) {
    Halves halves[2];
    bool has_green = coding == FORMAT_EAC_RG || coding == FORMAT_EAC_RG_SIGNED;
    if (has_green)
        split(halves, blocks, 4, count);
    else
        split(halves, blocks, 2, count);
    for (unsigned i = 0; i <= has_green; i++) {
        if (coding == FORMAT_EAC_R_SIGNED || coding == FORMAT_EAC_RG_SIGNED)
            paint(texels, 16 * i, &halves[i], CHANNEL_SIGNED, count);
        else
            paint(texels, 16 * i, &halves[i], CHANNEL_UNSIGNED, count);
    }
}
