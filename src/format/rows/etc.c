// ETC2's colours, and ETC1's, which are those of ETC2's first two modes. A block is a big-endian 64-bit word.
// The differential mode adds an offset to each channel of a base colour, and a sum that overflows selects
// another mode: T for red, H for green and planar for blue. All but the last give each half of the block a
// palette of four colours.
#include "format/rows/strip.h"

enum {
    FLIP_BIT = 32,
    DIFFERENTIAL_BIT = 33, // With punch-through alpha it says instead that the block is opaque.
    TRANSPARENT_INDEX = 2,
};

// Tables of eight bytes, from the right.
static const uint32_t small_modifiers[2] = {0x0d090502, 0x2f211812};
static const uint32_t large_modifiers[2] = {0x2a1d1108, 0xb76a503c};
static const uint32_t distances[2] = {0x100b0603, 0x40292017};

// Many uses of `choose` on one condition would be compiled as a branch.
static ALWAYS_INLINE uint32_t blend(uint32_t mask, uint32_t if_set, uint32_t if_clear) {
    return if_clear ^ ((if_set ^ if_clear) & mask);
}

static ALWAYS_INLINE uint32_t mask_of_bit(uint32_t word, unsigned bit) {
    return -field(word, bit, 1);
}

static ALWAYS_INLINE uint32_t look_up(const uint32_t table[2], uint32_t index) {
    return field(blend(mask_of_bit(index, 2), table[1], table[0]), index % 4 * 8, 8);
}

typedef struct Bits {
    uint32_t high, low;
} Bits;

static ALWAYS_INLINE Bits bits_of(const Halves *halves, size_t block) {
    return (Bits){__builtin_bswap32(halves->words[0][block]), __builtin_bswap32(halves->words[1][block])};
}

// Bits `high` to `low`, as the specification numbers them. They are in one word.
static ALWAYS_INLINE uint32_t span(Bits bits, unsigned high, unsigned low) {
    return field(low < 32 ? bits.low : bits.high, low % 32, high - low + 1);
}

// Here a colour has red in its third byte and blue in its first, as it has in a block.
static ALWAYS_INLINE uint32_t widen_444(uint32_t red, uint32_t green, uint32_t blue) {
    return (red << 16 | green << 8 | blue) * 17;
}

static ALWAYS_INLINE uint32_t widen_555(uint32_t color) {
    return color << 3 | (color >> 2 & 0x070707);
}

static ALWAYS_INLINE uint32_t brighten(uint32_t color, uint32_t amount) {
    uint32_t texel = OPAQUE;
    UNROLLED for (unsigned c = 0; c < 3; c++) texel |=
        (uint32_t)clamp((int32_t)(field(color, 16 - 8 * c, 8) + amount), 0, 255) << 8 * c;
    return texel;
}

// Colour i of a palette is base i plus amount i.
typedef struct Recipe {
    uint32_t bases[4], amounts[4];
} Recipe;

static ALWAYS_INLINE Recipe t_recipe(Bits bits) {
    uint32_t first =
        widen_444(span(bits, 60, 59) << 2 | span(bits, 57, 56), span(bits, 55, 52), span(bits, 51, 48));
    uint32_t second = widen_444(span(bits, 47, 44), span(bits, 43, 40), span(bits, 39, 36));
    uint32_t distance = look_up(distances, span(bits, 35, 34) << 1 | span(bits, 32, 32));
    return (Recipe){{first, second, second, second}, {0, distance, 0, -distance}};
}

// The order of the two colours carries the distance's lowest bit.
static ALWAYS_INLINE Recipe h_recipe(Bits bits) {
    uint32_t first = widen_444(span(bits, 62, 59), span(bits, 58, 56) << 1 | span(bits, 52, 52),
                               span(bits, 51, 51) << 3 | span(bits, 49, 47));
    uint32_t second = widen_444(span(bits, 46, 43), span(bits, 42, 39), span(bits, 38, 35));
    uint32_t distance =
        look_up(distances, span(bits, 34, 34) << 2 | span(bits, 32, 32) << 1 | (first >= second));
    return (Recipe){{first, first, second, second}, {distance, -distance, distance, -distance}};
}

// The individual and differential modes.
static ALWAYS_INLINE Recipe half_recipe(Bits bits, unsigned half, uint32_t base, uint32_t opaque) {
    uint32_t table = span(bits, 39 - 3 * half, 37 - 3 * half);
    uint32_t small = look_up(small_modifiers, table) & opaque;
    uint32_t large = look_up(large_modifiers, table);
    return (Recipe){{base, base, base, base}, {small, large, -small, -large}};
}

typedef struct Palettes {
    _Alignas(CACHE_LINE) uint32_t colors[2][4][FORMAT_STRIP_BLOCKS];
    uint32_t is_planar[FORMAT_STRIP_BLOCKS];
} Palettes;

static void mix_palettes(Palettes *restrict palettes, const Halves *restrict halves, uint32_t punches_through,
                         size_t count) {
    FOR_EACH_BLOCK(block, count) {
        Bits bits = bits_of(halves, block);
        uint32_t flag = -span(bits, DIFFERENTIAL_BIT, DIFFERENTIAL_BIT);
        uint32_t is_differential = flag | -punches_through, opaque = flag | (punches_through - 1);
        // Each byte of the sum has 64 more, so that none borrows, and bit 5 shows an overflow either way.
        uint32_t first = bits.high >> 11 & 0x1f1f1f;
        uint32_t sum = first + ((bits.high >> 8 & 0x070707) ^ 0x040404) + 0x3c3c3c;
        uint32_t overflows = sum & 0x202020 & is_differential;
        const uint32_t differential[2] = {widen_555(first), widen_555(sum & 0x1f1f1f)};
        palettes->is_planar[block] = overflows == 0x20;

        Recipe t = t_recipe(bits), h = h_recipe(bits);
        uint32_t is_t = mask_of_bit(overflows, 21), is_t_or_h = is_t | mask_of_bit(overflows, 13);
        UNROLLED for (unsigned half = 0; half < 2; half++) {
            uint32_t individual = (bits.high >> (12 - 4 * half) & 0x0f0f0f) * 17;
            Recipe own =
                half_recipe(bits, half, blend(is_differential, differential[half], individual), opaque);
            UNROLLED for (unsigned i = 0; i < 4; i++) {
                uint32_t color =
                    brighten(blend(is_t_or_h, blend(is_t, t.bases[i], h.bases[i]), own.bases[i]),
                             blend(is_t_or_h, blend(is_t, t.amounts[i], h.amounts[i]), own.amounts[i]));
                palettes->colors[half][i][block] = i == TRANSPARENT_INDEX ? color & opaque : color;
            }
        }
    }
}

// An index has a bit in each of two planes, which run down columns.
static void paint(uint32_t *restrict texels, const Halves *restrict halves, const Palettes *restrict palettes,
                  size_t count) {
    FOR_EACH_BLOCK(block, count) {
        Bits bits = bits_of(halves, block);
        uint32_t flipped = -span(bits, FLIP_BIT, FLIP_BIT);
        FOR_EACH_TEXEL(i) {
            unsigned x = i % 4, y = i / 4;
            uint32_t palette[4];
            UNROLLED for (unsigned k = 0; k < 4; k++) palette[k] =
                blend(flipped, palettes->colors[y / 2][k][block], palettes->colors[x / 2][k][block]);
            *texel_of(texels, block, i) =
                one_of_four(palette, bits.low & 1U << (4 * x + y), bits.low & 0x10000U << (4 * x + y));
        }
    }
}

// Planar blocks are few, so they are painted afterwards, one at a time.
static void paint_plane(uint32_t *texels, size_t block, Bits bits) {
    const uint32_t corners[3][3] = {
        {span(bits, 62, 57), span(bits, 38, 34) << 1 | span(bits, 32, 32), span(bits, 18, 13)},
        {span(bits, 56, 56) << 6 | span(bits, 54, 49), span(bits, 31, 25), span(bits, 12, 6)},
        {span(bits, 48, 48) << 5 | span(bits, 44, 43) << 3 | span(bits, 41, 39), span(bits, 24, 19),
         span(bits, 5, 0)},
    };
    uint32_t plane[16] = {0};
    UNROLLED for (unsigned c = 0; c < 3; c++) {
        unsigned width = c == 1 ? 7 : 6;
        int32_t origin = (int32_t)format_widen(corners[c][0], width);
        int32_t across = (int32_t)format_widen(corners[c][1], width) - origin;
        int32_t down = (int32_t)format_widen(corners[c][2], width) - origin;
#pragma GCC unroll 1
        for (int32_t i = 0; i < 16; i++)
            plane[i] |= (uint32_t)clamp(origin + (((i & 3) * across + (i >> 2) * down + 2) >> 2), 0, 255)
                        << 8 * c;
    }
    FOR_EACH_TEXEL(i) {
        *texel_of(texels, block, i) = plane[i] | OPAQUE;
    }
}

void rows_decode_etc(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                     size_t count) {
    Halves halves[2];
    const Halves *colors = &halves[coding == FORMAT_ETC_EAC];
    if (coding == FORMAT_ETC_EAC)
        split(halves, blocks, 4, count);
    else
        split(halves, blocks, 2, count);
    Palettes palettes;
    mix_palettes(&palettes, colors, coding == FORMAT_ETC_PUNCHTHROUGH, count);
    paint(texels, colors, &palettes, count);
    FOR_EACH_BLOCK(block, count)
    if (palettes.is_planar[block])
        paint_plane(texels, block, bits_of(colors, block));
}
