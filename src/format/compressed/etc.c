// ETC2's colours, and ETC1's, which are those of ETC2's first two modes. A block is a big-endian 64-bit word.
// The differential mode adds an offset to each channel of a base colour, and a sum that overflows selects
// another mode: T for red, H for green and planar for blue.
#include "format/compressed/block.h"

enum {
    FLIP_BIT = 32,
    DIFFERENTIAL_BIT = 33, // With punch-through alpha it says instead that the block is opaque.
    TRANSPARENT_INDEX = 2,
};

typedef struct Color {
    int32_t red, green, blue;
} Color;

static const uint8_t modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                        {18, 60}, {24, 80}, {33, 106}, {47, 183}};
static const uint8_t distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

// Bits `high` to `low`, as the specification numbers them.
static uint32_t span(uint64_t bits, unsigned high, unsigned low) {
    return format_field(bits, low, high - low + 1);
}

static Color widen(uint32_t red, uint32_t green, uint32_t blue, unsigned bits) {
    return (Color){format_widen(red, bits), format_widen(green, bits), format_widen(blue, bits)};
}

static Color widen_676(uint32_t red, uint32_t green, uint32_t blue) {
    return (Color){format_widen(red, 6), format_widen(green, 7), format_widen(blue, 6)};
}

static uint32_t brighten(Color color, int32_t amount) {
    return format_rgba(format_clamp_byte(color.red + amount), format_clamp_byte(color.green + amount),
                       format_clamp_byte(color.blue + amount), 255);
}

// Each half of the block has four colours. An index has a bit in each of two planes, which run down columns.
static void paint(uint32_t *texels, uint64_t bits, const uint32_t first[4], const uint32_t second[4]) {
    bool is_flipped = bits >> FLIP_BIT & 1;
    const uint32_t *quarters[2][2] = {{first, is_flipped ? first : second},
                                      {is_flipped ? second : first, second}};
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 4; x++) {
            unsigned at = 4 * x + y;
            texels[y * FORMAT_PITCH + x] = quarters[y / 2][x / 2][(bits >> (15 + at) & 2) | (bits >> at & 1)];
        }
}

// The individual and differential modes.
static void paint_halves(uint32_t *texels, uint64_t bits, const Color bases[2], bool is_opaque) {
    uint32_t palettes[2][4];
    for (unsigned half = 0; half < 2; half++) {
        const uint8_t *modifier = modifiers[format_field(bits, 37 - 3 * half, 3)];
        palettes[half][0] = brighten(bases[half], is_opaque ? modifier[0] : 0);
        palettes[half][1] = brighten(bases[half], modifier[1]);
        palettes[half][TRANSPARENT_INDEX] = is_opaque ? brighten(bases[half], -modifier[0]) : 0;
        palettes[half][3] = brighten(bases[half], -modifier[1]);
    }
    paint(texels, bits, palettes[0], palettes[1]);
}

static void decode_t(uint32_t *texels, uint64_t bits, bool is_opaque) {
    Color first =
        widen(span(bits, 60, 59) << 2 | span(bits, 57, 56), span(bits, 55, 52), span(bits, 51, 48), 4);
    Color second = widen(span(bits, 47, 44), span(bits, 43, 40), span(bits, 39, 36), 4);
    int32_t distance = distances[span(bits, 35, 34) << 1 | span(bits, 32, 32)];
    uint32_t palette[4] = {brighten(first, 0), brighten(second, distance),
                           is_opaque ? brighten(second, 0) : 0, brighten(second, -distance)};
    paint(texels, bits, palette, palette);
}

static void decode_h(uint32_t *texels, uint64_t bits, bool is_opaque) {
    Color first = widen(span(bits, 62, 59), span(bits, 58, 56) << 1 | span(bits, 52, 52),
                        span(bits, 51, 51) << 3 | span(bits, 49, 47), 4);
    Color second = widen(span(bits, 46, 43), span(bits, 42, 39), span(bits, 38, 35), 4);
    // The order of the two colours carries the distance's lowest bit.
    bool is_descending = (first.red << 16 | first.green << 8 | first.blue) >=
                         (second.red << 16 | second.green << 8 | second.blue);
    int32_t distance = distances[span(bits, 34, 34) << 2 | span(bits, 32, 32) << 1 | is_descending];
    uint32_t palette[4] = {brighten(first, distance), brighten(first, -distance),
                           is_opaque ? brighten(second, distance) : 0, brighten(second, -distance)};
    paint(texels, bits, palette, palette);
}

static uint32_t on_plane(int32_t origin, int32_t right, int32_t below, int32_t x, int32_t y) {
    return format_clamp_byte((x * (right - origin) + y * (below - origin) + 4 * origin + 2) >> 2);
}

static void decode_planar(uint32_t *texels, uint64_t bits) {
    Color origin = widen_676(span(bits, 62, 57), span(bits, 56, 56) << 6 | span(bits, 54, 49),
                             span(bits, 48, 48) << 5 | span(bits, 44, 43) << 3 | span(bits, 41, 39));
    Color right =
        widen_676(span(bits, 38, 34) << 1 | span(bits, 32, 32), span(bits, 31, 25), span(bits, 24, 19));
    Color below = widen_676(span(bits, 18, 13), span(bits, 12, 6), span(bits, 5, 0));
    for (int32_t y = 0; y < 4; y++)
        for (int32_t x = 0; x < 4; x++)
            texels[y * FORMAT_PITCH + x] =
                format_rgba(on_plane(origin.red, right.red, below.red, x, y),
                            on_plane(origin.green, right.green, below.green, x, y),
                            on_plane(origin.blue, right.blue, below.blue, x, y), 255);
}

static void decode_individual(uint32_t *texels, uint64_t bits) {
    Color bases[2] = {widen(span(bits, 63, 60), span(bits, 55, 52), span(bits, 47, 44), 4),
                      widen(span(bits, 59, 56), span(bits, 51, 48), span(bits, 43, 40), 4)};
    paint_halves(texels, bits, bases, true);
}

static void decode_differential(uint32_t *texels, uint64_t bits, bool is_opaque) {
    uint32_t first[3], second[3]; // A negative sum wraps, and so is above 31 too.
    for (unsigned c = 0; c < 3; c++) {
        first[c] = format_field(bits, 59 - 8 * c, 5);
        second[c] = first[c] + format_sign_extend(format_field(bits, 56 - 8 * c, 3), 3);
    }
    if (second[0] > 31) {
        decode_t(texels, bits, is_opaque);
    } else if (second[1] > 31) {
        decode_h(texels, bits, is_opaque);
    } else if (second[2] > 31) {
        decode_planar(texels, bits);
    } else {
        Color bases[2] = {widen(first[0], first[1], first[2], 5), widen(second[0], second[1], second[2], 5)};
        paint_halves(texels, bits, bases, is_opaque);
    }
}

void format_decode_etc(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    uint64_t bits = format_load_big(block);
    if (bits >> DIFFERENTIAL_BIT & 1)
        decode_differential(texels, bits, true);
    else
        decode_individual(texels, bits);
}

void format_decode_etc_punchthrough(uint32_t *texels, const uint8_t *block,
                                    const FormatCompression *compression) {
    (void)compression;
    uint64_t bits = format_load_big(block);
    decode_differential(texels, bits, bits >> DIFFERENTIAL_BIT & 1);
}
