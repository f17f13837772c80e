// ASTC's integer sequences. Each value is some low bits under a trit, a quint or nothing. Five trits are
// packed in eight bits and three quints in seven, and those bits lie in pieces between the values' own.
#include "format/compressed/astc.h"

typedef struct Range {
    uint8_t base; // 3 for trits, 5 for quints, or 1.
    uint8_t bits;
    // The table "ASTC color unquantization parameters": C, and what spreads the bits above the lowest into
    // B's pattern, in sixteenths. Plain bits have only a spread, which repeats them, in 256ths.
    uint8_t scale;
    uint16_t spread;
} Range;

// clang-format off
static const Range ranges[ASTC_RANGE_256 + 1] = {
                                              {1, 1},
                         {3, 0},              {1, 2},
    {5, 0},              {3, 1, 204, 0},      {1, 3, 0, 0x2490},
    {5, 1, 113, 0},      {3, 2, 93, 0x1160},  {1, 4, 0, 0x1100},
    {5, 2, 54, 0x10c0},  {3, 3, 44, 0x850},   {1, 5, 0, 0x840},
    {5, 3, 26, 0x828},   {3, 4, 22, 0x410},   {1, 6, 0, 0x410},
    {5, 4, 13, 0x408},   {3, 5, 11, 0x204},   {1, 7, 0, 0x204},
    {5, 5, 6, 0x202},    {3, 6, 5, 0x101},    {1, 8, 0, 0x100},
};

// What the specification's procedures make of each packed group, as octal digits with the first lowest.
static const uint16_t trit_groups[256] = {
    000000, 000001, 000002, 000200, 000010, 000011, 000012, 000201, 000020, 000021, 000022, 000202, 000220,
    000221, 000222, 000202, 000100, 000101, 000102, 000210, 000110, 000111, 000112, 000211, 000120, 000121,
    000122, 000212, 022000, 022001, 022002, 022200, 001000, 001001, 001002, 001200, 001010, 001011, 001012,
    001201, 001020, 001021, 001022, 001202, 001220, 001221, 001222, 001202, 001100, 001101, 001102, 001210,
    001110, 001111, 001112, 001211, 001120, 001121, 001122, 001212, 022010, 022011, 022012, 022201, 002000,
    002001, 002002, 002200, 002010, 002011, 002012, 002201, 002020, 002021, 002022, 002202, 002220, 002221,
    002222, 002202, 002100, 002101, 002102, 002210, 002110, 002111, 002112, 002211, 002120, 002121, 002122,
    002212, 022020, 022021, 022022, 022202, 020000, 020001, 020002, 020200, 020010, 020011, 020012, 020201,
    020020, 020021, 020022, 020202, 020220, 020221, 020222, 020202, 020100, 020101, 020102, 020210, 020110,
    020111, 020112, 020211, 020120, 020121, 020122, 020212, 022220, 022221, 022222, 022202, 010000, 010001,
    010002, 010200, 010010, 010011, 010012, 010201, 010020, 010021, 010022, 010202, 010220, 010221, 010222,
    010202, 010100, 010101, 010102, 010210, 010110, 010111, 010112, 010211, 010120, 010121, 010122, 010212,
    022100, 022101, 022102, 022210, 011000, 011001, 011002, 011200, 011010, 011011, 011012, 011201, 011020,
    011021, 011022, 011202, 011220, 011221, 011222, 011202, 011100, 011101, 011102, 011210, 011110, 011111,
    011112, 011211, 011120, 011121, 011122, 011212, 022110, 022111, 022112, 022211, 012000, 012001, 012002,
    012200, 012010, 012011, 012012, 012201, 012020, 012021, 012022, 012202, 012220, 012221, 012222, 012202,
    012100, 012101, 012102, 012210, 012110, 012111, 012112, 012211, 012120, 012121, 012122, 012212, 022120,
    022121, 022122, 022212, 021000, 021001, 021002, 021200, 021010, 021011, 021012, 021201, 021020, 021021,
    021022, 021202, 021220, 021221, 021222, 021202, 021100, 021101, 021102, 021210, 021110, 021111, 021112,
    021211, 021120, 021121, 021122, 021212, 022220, 022221, 022222, 022212,
};

static const uint16_t quint_groups[128] = {
    0000, 0001, 0002, 0003, 0004, 0040, 0044, 0444, 0010, 0011, 0012, 0013, 0014, 0041, 0144, 0444,
    0020, 0021, 0022, 0023, 0024, 0042, 0244, 0444, 0030, 0031, 0032, 0033, 0034, 0043, 0344, 0444,
    0100, 0101, 0102, 0103, 0104, 0140, 0404, 0440, 0110, 0111, 0112, 0113, 0114, 0141, 0414, 0441,
    0120, 0121, 0122, 0123, 0124, 0142, 0424, 0442, 0130, 0131, 0132, 0133, 0134, 0143, 0434, 0443,
    0200, 0201, 0202, 0203, 0204, 0240, 0402, 0403, 0210, 0211, 0212, 0213, 0214, 0241, 0412, 0413,
    0220, 0221, 0222, 0223, 0224, 0242, 0422, 0423, 0230, 0231, 0232, 0233, 0234, 0243, 0432, 0433,
    0300, 0301, 0302, 0303, 0304, 0340, 0400, 0401, 0310, 0311, 0312, 0313, 0314, 0341, 0410, 0411,
    0320, 0321, 0322, 0323, 0324, 0342, 0420, 0421, 0330, 0331, 0332, 0333, 0334, 0343, 0430, 0431,
};

// The section "Weight Unquantization", worked out for each range and value.
static const uint8_t weight_levels[ASTC_RANGE_32 + 1][32] = {
    {0, 64},
    {0, 32, 64},
    {0, 21, 43, 64},
    {0, 16, 32, 48, 64},
    {0, 64, 12, 52, 25, 39},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 64, 7, 57, 14, 50, 21, 43, 28, 36},
    {0, 64, 17, 47, 5, 59, 23, 41, 11, 53, 28, 36},
    {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
    {0, 64, 16, 48, 3, 61, 19, 45, 6, 58, 23, 41, 9, 55, 26, 38, 13, 51, 29, 35},
    {0, 64, 8, 56, 16, 48, 24, 40, 2, 62, 11, 53, 19, 45, 27, 37, 5, 59, 13, 51, 22, 42, 30, 34},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52,
     54, 56, 58, 60, 62, 64},
};
// clang-format on

unsigned format_astc_sequence_bits(AstcRange range, unsigned count) {
    static const uint8_t digit_fifteenths[] = {[3] = 15 * 8 / 5, [5] = 15 * 7 / 3};
    return count * ranges[range].bits + divide_up(count * digit_fifteenths[ranges[range].base], 15);
}

AstcRange format_astc_finest_range(unsigned count, unsigned bits) {
    // Every third range is of plain bits, so the answer is at most two past the finest of those that fits.
    AstcRange range = MIN(3 * (bits / count) - 2, ASTC_RANGE_256);
    while (format_astc_sequence_bits(range, count) > bits)
        range--;
    return range;
}

// A group has `size` values, and after each one's low bits comes a piece of the packed digits.
static ALWAYS_INLINE void read_groups(uint8_t *values, FormatBits bits, unsigned count, unsigned low_bits,
                                      const uint16_t *groups, const uint8_t *pieces, unsigned size) {
    for (unsigned first = 0; first < count; first += size) {
        uint64_t group = (uint64_t)bits;
        uint32_t lows[5], packed = 0;
        unsigned packed_bits = 0;
        for (unsigned i = 0; i < size; packed_bits += pieces[i++]) {
            lows[i] = format_field(group, 0, low_bits);
            group >>= low_bits;
            packed |= format_field(group, 0, pieces[i]) << packed_bits;
            group >>= pieces[i];
        }
        for (unsigned i = 0; i < size; i++)
            values[first + i] = format_field(groups[packed], 3 * i, 3) << low_bits | lows[i];
        bits >>= (size * low_bits + packed_bits) & 63;
    }
}

static void read_sequence(uint8_t *values, FormatBits bits, AstcRange range, unsigned count) {
    // What a last, partial group lacks is zeros.
    bits &= ((FormatBits)1 << format_astc_sequence_bits(range, count)) - 1;
    unsigned low_bits = ranges[range].bits;
    if (ranges[range].base == 3)
        read_groups(values, bits, count, low_bits, trit_groups, (const uint8_t[]){2, 2, 1, 2, 1}, 5);
    else if (ranges[range].base == 5)
        read_groups(values, bits, count, low_bits, quint_groups, (const uint8_t[]){3, 2, 2}, 3);
    else
        read_groups(values, bits, count, low_bits, (const uint16_t[]){0}, (const uint8_t[]){0, 0, 0, 0}, 4);
}

void format_astc_read_weights(uint8_t *weights, FormatBits bits, AstcRange range, unsigned count) {
    read_sequence(weights, bits, range, count);
    for (unsigned i = 0; i < count; i++)
        weights[i] = weight_levels[range][weights[i]];
}

// The section "Endpoint Unquantization".
static uint8_t unquantize_color(uint32_t value, Range range) {
    if (range.base == 1)
        return value * range.spread >> 8;
    uint32_t a = (value & 1) * 0x1ff;
    uint32_t b = (format_field(value, 0, range.bits) >> 1) * range.spread >> 4;
    return (a & 0x80) | (((value >> range.bits) * range.scale + b) ^ a) >> 2;
}

void format_astc_read_colors(uint8_t *values, FormatBits bits, AstcRange range, unsigned count) {
    read_sequence(values, bits, range, count);
    for (unsigned i = 0; i < count; i++)
        values[i] = unquantize_color(values[i], ranges[range]);
}
