// Each mode of each compressed format, against values worked out from the Khronos Data Format Specification.
// Blocks are written as lists of fields, and colours as 0xRRGGBBAA.
#include "base/check.h"
#include "base/half.h"
#include "format/compressed.h"

#define MAGENTA 0xff00ffff

// `value` from bit `lowest` up. A list ends with a value of 0, so it leaves out fields that are 0.
typedef struct Field {
    unsigned lowest;
    uint64_t value;
} Field;

#define FIELDS(...) ((const Field[]){__VA_ARGS__, {0, 0}})

typedef union Texels {
    uint32_t words[12][12];
    uint16_t halves[12][12][2];
    uint16_t wide_halves[12][6][4];
} Texels;

static const FormatCompression *named(const char *name) {
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++)
        if (strcmp(format_compressions[i].name + strlen("COMPRESSED_"), name) == 0)
            return &format_compressions[i];
    fail_msg("no format is named %s", name);
    return format_compressions;
}

static Texels decode(const char *name, const Field *fields) {
    const FormatCompression *compression = named(name);
    unsigned __int128 bits = 0;
    for (; fields->value; fields++)
        bits |= (unsigned __int128)fields->value << fields->lowest;
    uint64_t words[2] = {(uint64_t)bits, (uint64_t)(bits >> 64)};
    if (compression->family == FORMAT_FAMILY_ETC1 || compression->family == FORMAT_FAMILY_ETC2)
        for (int i = 0; i < 2; i++)
            words[i] = __builtin_bswap64(words[i]);

    Texels texels = {0};
    assert_true(format_decompress((Pixels){&texels, sizeof texels.words[0], compression->decoded},
                                  compression, (Bytes){words, compression->block_size},
                                  compression->block_width, compression->block_height));
    return texels;
}

#define ASSERT_TEXEL(texels, x, y, color) assert_int_equal(__builtin_bswap32((texels).words[y][x]), color)

// The row begins with these colours.
#define ASSERT_ROW(texels, y, ...)                                                                           \
    do {                                                                                                     \
        Texels actual = texels;                                                                              \
        const uint32_t expected[] = {__VA_ARGS__};                                                           \
        for (size_t column = 0; column < COUNT_OF(expected); column++)                                       \
            ASSERT_TEXEL(actual, column, y, expected[column]);                                               \
    } while (0)

static void s3tc_has_four_colors_or_three_by_their_order(void **state) {
    (void)state;
    const Field *falling = FIELDS({0, 0xf800}, {16, 0x001f}, {32, 0xe4});
    const Field *rising = FIELDS({0, 0x001f}, {16, 0x07e0}, {56, 0xe4});
    ASSERT_ROW(decode("RGB_S3TC_DXT1_EXT", falling), 0, 0xff0000ff, 0x0000ffff, 0xaa0055ff, 0x5500aaff);
    ASSERT_ROW(decode("RGB_S3TC_DXT1_EXT", rising), 3, 0x0000ffff, 0x00ff00ff, 0x008080ff, 0x000000ff);
    ASSERT_ROW(decode("RGBA_S3TC_DXT1_EXT", rising), 3, 0x0000ffff, 0x00ff00ff, 0x008080ff, 0);

    // With separate alpha there are always four.
    ASSERT_ROW(decode("RGBA_S3TC_DXT3_EXT", FIELDS({0, 0xf810}, {64, 0x001f}, {80, 0x07e0}, {96, 0xe4})), 0,
               0x0000ff00, 0x00ff0011, 0x0055aa88, 0x00aa55ff);
    ASSERT_ROW(decode("RGBA_S3TC_DXT5_EXT", FIELDS({0, 0x70}, {16, 07210}, {80, 0x07e0}, {96, 0xe4})), 0,
               0x00000070, 0x00ff0000, 0x00550060, 0x00aa0010);
}

static void rgtc_has_eight_steps_or_six_and_the_extremes(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int first, second, expected[8];
    } cases[] = {
        {"RED_RGTC1_EXT", 255, 1, {255, 1, 219, 182, 146, 110, 74, 37}},
        {"RED_RGTC1_EXT", 10, 60, {10, 60, 20, 30, 40, 50, 0, 255}},
        {"SIGNED_RED_RGTC1_EXT", 30, -40, {30, -40, 20, 10, 0, -10, -20, -30}},
        {"SIGNED_RED_RGTC1_EXT", -128, 123, {-127, 123, -77, -27, 23, 73, -127, 127}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Texels texels = decode(cases[i].name, FIELDS({0, (uint8_t)cases[i].first},
                                                     {8, (uint8_t)cases[i].second}, {16, 076543210}));
        for (int at = 0; at < 8; at++)
            assert_int_equal(texels.words[at / 4][at % 4], (uint8_t)cases[i].expected[at]);
    }
    ASSERT_ROW(decode("RED_GREEN_RGTC2_EXT", FIELDS({0, 0x12}, {64, 0x80})), 0, 0x12800000);
    ASSERT_ROW(decode("SIGNED_RED_GREEN_RGTC2_EXT", FIELDS({0, 0x12}, {64, 0x80})), 0, 0x12810000);
}

// The first endpoint is all red, the second all green and opaque, and the second texel has the index 1.
static void bc7_finds_the_fields_of_every_mode(void **state) {
    (void)state;
    static const struct {
        Field fields[7];
        uint32_t expected;
    } cases[] = {
        {{{0, 1}, {5, 15}, {33, 15}, {85, 1}}, 0xd42300ff},
        {{{1, 1}, {8, 63}, {38, 63}, {84, 1}}, 0xd92400ff},
        {{{2, 1}, {9, 31}, {44, 31}, {100, 1}}, 0xab5400ff},
        {{{3, 1}, {10, 127}, {45, 127}, {99, 1}}, 0xab5300ff},
        {{{4, 1}, {8, 31}, {23, 31}, {44, 63}, {51, 1}, {83, 1}}, 0xab540024},
        {{{4, 9}, {8, 31}, {23, 31}, {44, 63}, {51, 1}, {83, 1}}, 0xdb240054}, // With the indices swapped.
        {{{5, 1}, {8, 127}, {29, 127}, {58, 255}, {67, 1}, {98, 1}}, 0xab540054},
        {{{5, 3}, {8, 127}, {29, 127}, {58, 255}, {67, 1}, {98, 1}}, 0x545400ab}, // Rotated with red.
        {{{6, 1}, {7, 127}, {28, 127}, {56, 127}, {68, 1}}, 0xee100010},
        {{{7, 1}, {14, 31}, {39, 31}, {79, 31}, {99, 1}}, 0xa9520052},
        {{{8, UINT64_MAX}}, 0}, // Reserved.
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_TEXEL(decode("RGBA_BPTC_UNORM_EXT", cases[i].fields), 1, 0, cases[i].expected);

    // The specification's example: in mode 2's partition 6, texel (1, 2) is in the second subset.
    Texels texels = decode("RGBA_BPTC_UNORM_EXT", FIELDS({2, 1}, {3, 6}, {24, 31}, {115, 3}));
    ASSERT_ROW(texels, 2, 0x000000ff, 0xff0000ff, 0x000000ff);
}

// The first endpoint's red is 16 and the second's field is 3, which most modes add to it.
static void bc6h_finds_the_endpoints_of_every_mode(void **state) {
    (void)state;
    static const struct {
        unsigned mode, first, second;
    } cases[] = {
        {0, 511, 604},    {1, 4092, 4836},  {2, 255, 302},    {6, 255, 302},    {10, 255, 302},
        {14, 1023, 1209}, {18, 2046, 2418}, {22, 2046, 2418}, {26, 2046, 2418}, {30, 8184, 1736},
        {3, 511, 108},    {7, 255, 302},    {11, 127, 151},   {15, 7, 9},       {19, 0, 0},
        {23, 0, 0},       {27, 0, 0},       {31, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Field last_index = cases[i].mode % 4 == 3 ? (Field){68, 15} : (Field){84, 7};
        Texels texels =
            decode("RGB_BPTC_UNSIGNED_FLOAT_EXT", FIELDS({0, 16 << 5 | cases[i].mode}, {35, 3}, last_index));
        assert_int_equal(texels.wide_halves[0][0][0], cases[i].first);
        assert_int_equal(texels.wide_halves[0][1][0], cases[i].second);
    }
}

static void bc6h_reaches_the_ends_of_its_range(void **state) {
    (void)state;
    const Field *extremes = FIELDS({0, 3}, {5, 0x200}, {15, 0x1ff}, {25, 0x3ff});
    Texels texels = decode("RGB_BPTC_SIGNED_FLOAT_EXT", extremes);
    assert_memory_equal(texels.wide_halves[0][0], ((uint16_t[]){0xfbff, 0x7bff, 0x805d}), 6);
    texels = decode("RGB_BPTC_UNSIGNED_FLOAT_EXT", extremes);
    assert_int_equal(texels.wide_halves[0][0][2], 0x7bff);
    texels = decode("RGB_BPTC_SIGNED_FLOAT_EXT", FIELDS({0, 15}, {39, 1}));
    assert_int_equal(texels.wide_halves[0][0][0], 0xfc00);
}

// The specification's examples. In the first four modes each texel's index is its column.
#define ETC_INDICES                                                                                          \
    { 0, 0xff00f0f0 }
#define ETC_DIFFERENTIAL {56, 29 << 3 | 4}, {48, 26 << 3 | 5}, {40, 8 << 3 | 3}, {37, 2}, {34, 3}, ETC_INDICES
#define ETC_T {56, 0xf9}, {36, 0x184cd}, {34, 2}, {32, 1}, ETC_INDICES
#define ETC_H {59, 13}, {52, 1}, {51, 1}, {50, 1}, {35, 0x4cd}, {34, 1}, ETC_INDICES
#define ETC_PLANAR                                                                                           \
    {57, 12}, {56, 1}, {48, 1}, {45, 7}, {43, 3}, {39, 6}, {34, 25}, {25, 5}, {19, 37}, {13, 40}, {6, 112},  \
    {                                                                                                        \
        0, 45                                                                                                \
    }

static void etc_gives_the_examples_of_every_mode(void **state) {
    (void)state;
    Texels texels = decode("RGB_ETC1_WEBGL", FIELDS({40, 0x4eb398}, {37, 4}, {32, 1}, ETC_INDICES));
    ASSERT_ROW(texels, 1, 0x56cdabff, 0x80f7d5ff, 0x32a987ff, 0x087f5dff);
    ASSERT_ROW(texels, 2, 0xf0358aff, 0xf63b90ff, 0xec3186ff, 0xe62b80ff);
    texels = decode("RGB_ETC1_WEBGL", FIELDS({33, 1}, ETC_DIFFERENTIAL));
    ASSERT_ROW(texels, 3, 0xf8df4bff, 0xfff35fff, 0xc1b04dff, 0xa49330ff);

    ASSERT_ROW(decode("RGB8_ETC2", FIELDS({33, 1}, ETC_T)), 0, 0xdd1188ff, 0x64ecfdff, 0x44ccddff,
               0x24acbdff);
    ASSERT_ROW(decode("RGB8_ETC2", FIELDS({33, 1}, ETC_H)), 0, 0xfd31a8ff, 0xbd0068ff, 0x64ecfdff,
               0x24acbdff);
    texels = decode("RGB8_ETC2", FIELDS({33, 1}, ETC_PLANAR));
    ASSERT_ROW(texels, 0, 0x3081fbff, 0x5763e2ff, 0x7e46c9ff, 0xa428afff);
    ASSERT_ROW(texels, 3, 0x86c9c7ff, 0xacabaeff, 0xd38e95ff, 0xfa707cff);
}

static void punchthrough_makes_one_index_transparent(void **state) {
    (void)state;
    const char *name = "RGB8_PUNCHTHROUGH_ALPHA1_ETC2";
    ASSERT_ROW(decode(name, FIELDS({33, 1}, ETC_DIFFERENTIAL)), 0, 0xf8df4bff, 0xfff35fff, 0xc1b04dff);
    ASSERT_ROW(decode(name, FIELDS(ETC_DIFFERENTIAL)), 0, 0xefd642ff, 0xfff35fff, 0, 0xa49330ff);
    ASSERT_ROW(decode(name, FIELDS(ETC_T)), 0, 0xdd1188ff, 0x64ecfdff, 0, 0x24acbdff);
    ASSERT_ROW(decode(name, FIELDS(ETC_H)), 0, 0xfd31a8ff, 0xbd0068ff, 0, 0x24acbdff);
    ASSERT_ROW(decode(name, FIELDS(ETC_PLANAR)), 0, 0x3081fbff, 0x5763e2ff, 0x7e46c9ff, 0xa428afff);
}

// Texel (0, 1) has the modifier -10, as in the specification's examples.
static uint64_t eac(uint8_t base, uint64_t multiplier) {
    return (uint64_t)base << 56 | multiplier << 52 | UINT64_C(13) << 48 | UINT64_C(3) << 42;
}

static void eac_keeps_eleven_bits(void **state) {
    (void)state;
    ASSERT_TEXEL(decode("RGBA8_ETC2_EAC", FIELDS({0, eac(103, 2)})), 0, 1, 0x02020200 | 83);
    ASSERT_TEXEL(decode("RGBA8_ETC2_EAC", FIELDS({0, eac(103, 0)})), 0, 1, 0x02020200 | 103);

    Texels texels = decode("RG11_EAC", FIELDS({0, eac(103, 2)}, {64, eac(103, 0)}));
    assert_int_equal(texels.halves[1][0][0], half_from_float(668.0F / 2047));
    assert_int_equal(texels.halves[1][0][1], half_from_float(818.0F / 2047));
    texels = decode("SIGNED_RG11_EAC", FIELDS({0, eac(60, 0)}, {64, eac(0x80, 0)}));
    assert_int_equal(texels.halves[1][0][0], half_from_float(470.0F / 1023));
    assert_int_equal(texels.halves[1][0][1], half_from_float(-1));
    assert_int_equal(texels.halves[0][0][1], half_from_float(-1017.0F / 1023)); // -128 counts as -127.

    for (int value = 0; value < 2047; value++)
        assert_true(half_from_float((float)value / 2047) < half_from_float((float)(value + 1) / 2047));
}

// Block modes with a 4x4 grid.
enum {
    ASTC_TWO_BITS = 0x42,
    ASTC_TRITS = 0x51,
    ASTC_QUINTS = 0x52,
    ASTC_THREE_BITS = 0x53,
    ASTC_TWO_PLANES = 0x400,
};

#define ASTC_BLACK_TO_WHITE                                                                                  \
    { 25, 255 }

static void astc_has_ten_ldr_endpoint_modes(void **state) {
    (void)state;
    static const struct {
        unsigned mode;
        uint8_t values[8];
        uint32_t first, second;
    } cases[] = {
        {0, {0x10, 0x20}, 0x101010ff, 0x202020ff},
        {1, {0x40, 0xff}, 0xd0d0d0ff, 0xffffffff},
        {4, {1, 2, 3, 4}, 0x01010103, 0x02020204},
        {5, {0x20, 0x84, 0x02, 0x7c}, 0x90909001, 0x92929200},
        {6, {0x20, 0x40, 0x60, 0x80}, 0x102030ff, 0x204060ff},
        {8, {1, 2, 3, 4, 5, 6}, 0x010305ff, 0x020406ff},
        {9, {0x20, 2, 0x40, 4, 0x60, 6}, 0x102030ff, 0x112233ff},
        {10, {0x20, 0x40, 0x60, 0x80, 5, 6}, 0x10203005, 0x20406006},
        {12, {1, 2, 3, 4, 5, 6, 7, 8}, 0x01030507, 0x02040608},
        {13, {0x20, 2, 0x40, 4, 0x60, 6, 0x80, 8}, 0x10203040, 0x11223344},
        // With blue contraction.
        {12, {0x40, 0x10, 0x60, 0x20, 0x80, 0x30, 7, 8}, 0x20283008, 0x60708007},
        {9, {0x20, 0x7c, 0x40, 0, 0x60, 0}, 0x1f2830ff, 0x202830ff},
        // HDR.
        {2, {1}, MAGENTA, MAGENTA},
        {3, {1}, MAGENTA, MAGENTA},
        {7, {1}, MAGENTA, MAGENTA},
        {11, {1}, MAGENTA, MAGENTA},
        {14, {1}, MAGENTA, MAGENTA},
        {15, {1}, MAGENTA, MAGENTA},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t values;
        memcpy(&values, cases[i].values, sizeof values);
        const Field *fields = FIELDS({0, cases[i].mode << 13 | ASTC_TWO_BITS}, {17, values}, {124, 3});
        ASSERT_ROW(decode("RGBA_ASTC_4x4_KHR", fields), 0, cases[i].first, cases[i].second);
    }
}

static void astc_reads_trits_and_quints(void **state) {
    (void)state;
    const char *name = "RGBA_ASTC_4x4_KHR";
    // Weights are stored backwards: these are T = 110 and Q = 1011.
    ASSERT_ROW(decode(name, FIELDS({0, ASTC_TRITS}, ASTC_BLACK_TO_WHITE, {125, 3})), 0, 0xffffffff,
               0x808080ff);
    ASSERT_ROW(decode(name, FIELDS({0, ASTC_QUINTS}, ASTC_BLACK_TO_WHITE, {124, 13})), 0, 0xbfbfbfff,
               0x404040ff);
    // 96 bits of weights leave the colours 80 levels. The first has the quint 1 and the bits 0010.
    ASSERT_ROW(decode(name, FIELDS({0, ASTC_THREE_BITS | ASTC_TWO_PLANES}, {17, 2}, {21, 1})), 0, 0x131313ff);
}

static void astc_stretches_its_weights_and_keeps_two_planes(void **state) {
    (void)state;
    // The weights 0, 64, 0, 0 become 0, 40, 52, 12.
    ASSERT_ROW(decode("RGBA_ASTC_6x6_KHR", FIELDS({0, ASTC_TWO_BITS}, ASTC_BLACK_TO_WHITE, {124, 3})), 0,
               0x000000ff, 0x9f9f9fff, 0xcfcfcfff, 0x303030ff);
    const Field *green_apart =
        FIELDS({0, ASTC_TWO_BITS | ASTC_TWO_PLANES}, ASTC_BLACK_TO_WHITE, {62, 1}, {122, 15});
    ASSERT_ROW(decode("RGBA_ASTC_4x4_KHR", green_apart), 0, 0x00ff00ff, 0xff00ffff, 0x000000ff);

    // 43/64 of the way from 0 to 1 is 0x00ad in 16 bits, but 0x012c with sRGB's widening.
    const Field *dark = FIELDS({0, ASTC_TWO_BITS}, {25, 1}, {126, 1});
    ASSERT_ROW(decode("RGBA_ASTC_4x4_KHR", dark), 0, 0x000000ff);
    ASSERT_ROW(decode("SRGB8_ALPHA8_ASTC_4x4_KHR", dark), 0, 0x010101ff);
}

static void astc_divides_texels_among_partitions(void **state) {
    (void)state;
    static const struct {
        unsigned count, seed;
        const char *pattern; // In reading order.
    } cases[] = {{2, 1, "0110111011001100"}, {3, 3, "1111111211021002"}, {4, 14, "3222300032213211"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Texels texels = decode("RGBA_ASTC_4x4_KHR", FIELDS({0, ASTC_TWO_BITS}, {11, cases[i].count - 1},
                                                           {13, cases[i].seed}, {45, 0x000300020001}));
        for (int at = 0; at < 16; at++)
            assert_int_equal(texels.words[at / 4][at % 4] & 255, cases[i].pattern[at] - '0');
    }

    // Only the texels of an HDR partition are in error. The second's mode, 2, lies below the weights.
    Texels texels = decode("RGBA_ASTC_4x4_KHR",
                           FIELDS({0, ASTC_TWO_BITS}, {11, 1}, {13, cases[0].seed}, {23, 1}, {94, 2}));
    for (int at = 0; at < 16; at++)
        ASSERT_TEXEL(texels, at % 4, at / 4, cases[0].pattern[at] == '1' ? MAGENTA : 0x000000ff);
}

static void astc_void_extents_have_one_color(void **state) {
    (void)state;
    Field color = {64, 0x78ff560034ff1200};
    ASSERT_TEXEL(decode("RGBA_ASTC_12x12_KHR", FIELDS({0, 0xfffffffffffffdfc}, color)), 11, 11, 0x12345678);
    ASSERT_TEXEL(decode("RGBA_ASTC_5x4_KHR", FIELDS({0, 0xdfc}, {25, 1}, {51, 1}, color)), 4, 3, 0x12345678);
}

static void illegal_astc_blocks_are_magenta(void **state) {
    (void)state;
    static const Field blocks[][4] = {
        {{0, 0}},                                          // A reserved mode,
        {{0, 0x1c4}},                                      // and another.
        {{0, 0x011}},                                      // 13 bits of weights.
        {{0, 0x653}},                                      // 160 bits of weights.
        {{0, 0x764}},                                      // 81 weights.
        {{0, 0x044}},                                      // A grid 12 wide.
        {{0, ASTC_TWO_BITS | ASTC_TWO_PLANES}, {11, 3}},   // Two planes in four partitions.
        {{0, ASTC_TWO_BITS}, {11, 2}, {25, 12}},           // 24 colour values.
        {{0, ASTC_THREE_BITS | ASTC_TWO_PLANES}, {13, 8}}, // 6 colour values in 13 bits.
        {{0, UINT64_MAX - 3}},                             // A void extent that is HDR,
        {{0, 0xfffffffffffff9fc}},                         // that lacks a reserved bit,
        {{0, 0xdfc}, {25, 1}},                             // or that is empty.
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        Texels texels = decode("RGBA_ASTC_10x10_KHR", blocks[i]);
        for (int at = 0; at < 100; at++)
            ASSERT_TEXEL(texels, at % 10, at / 10, MAGENTA);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(s3tc_has_four_colors_or_three_by_their_order),
        cmocka_unit_test(rgtc_has_eight_steps_or_six_and_the_extremes),
        cmocka_unit_test(bc7_finds_the_fields_of_every_mode),
        cmocka_unit_test(bc6h_finds_the_endpoints_of_every_mode),
        cmocka_unit_test(bc6h_reaches_the_ends_of_its_range),
        cmocka_unit_test(etc_gives_the_examples_of_every_mode),
        cmocka_unit_test(punchthrough_makes_one_index_transparent),
        cmocka_unit_test(eac_keeps_eleven_bits),
        cmocka_unit_test(astc_has_ten_ldr_endpoint_modes),
        cmocka_unit_test(astc_reads_trits_and_quints),
        cmocka_unit_test(astc_stretches_its_weights_and_keeps_two_planes),
        cmocka_unit_test(astc_divides_texels_among_partitions),
        cmocka_unit_test(astc_void_extents_have_one_color),
        cmocka_unit_test(illegal_astc_blocks_are_magenta),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
