// BC6H: RGB half floats in fourteen modes. The endpoints' bits are scattered over the block, differently in
// each mode. They are interpolated as integers, and the result is scaled to the bits of a half.
#include "format/compressed/bptc.h"

// The channels of the four endpoints, as the specification names them.
// clang-format off
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, VALUE_COUNT };
// clang-format on

typedef struct Field {
    uint8_t value, lowest, count;
} Field;

typedef struct Mode {
    uint8_t subsets; // 0 if the mode is reserved.
    uint8_t endpoint_bits;
    uint8_t delta_bits[3]; // Of the endpoints after the first, if they are offsets from it.
    Field fields[25];      // All between the mode's number and the partition's, and then zeros.
} Mode;

// clang-format off
#define BITS(value, high, low) {value, low, (high) - (low) + 1}
#define BIT(value, number) {value, number, 1}

static const Mode modes[32] = {
    [0] = {2, 10, {5, 5, 5}, {
        BIT(G2, 4), BIT(B2, 4), BIT(B3, 4), BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 4, 0),
        BIT(G3, 4), BITS(G2, 3, 0), BITS(G1, 4, 0), BIT(B3, 0), BITS(G3, 3, 0), BITS(B1, 4, 0), BIT(B3, 1),
        BITS(B2, 3, 0), BITS(R2, 4, 0), BIT(B3, 2), BITS(R3, 4, 0), BIT(B3, 3)}},
    [1] = {2, 7, {6, 6, 6}, {
        BIT(G2, 5), BIT(G3, 4), BIT(G3, 5), BITS(R0, 6, 0), BIT(B3, 0), BIT(B3, 1), BIT(B2, 4),
        BITS(G0, 6, 0), BIT(B2, 5), BIT(B3, 2), BIT(G2, 4), BITS(B0, 6, 0), BIT(B3, 3), BIT(B3, 5),
        BIT(B3, 4), BITS(R1, 5, 0), BITS(G2, 3, 0), BITS(G1, 5, 0), BITS(G3, 3, 0), BITS(B1, 5, 0),
        BITS(B2, 3, 0), BITS(R2, 5, 0), BITS(R3, 5, 0)}},
    [2] = {2, 11, {5, 4, 4}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 4, 0), BIT(R0, 10), BITS(G2, 3, 0),
        BITS(G1, 3, 0), BIT(G0, 10), BIT(B3, 0), BITS(G3, 3, 0), BITS(B1, 3, 0), BIT(B0, 10), BIT(B3, 1),
        BITS(B2, 3, 0), BITS(R2, 4, 0), BIT(B3, 2), BITS(R3, 4, 0), BIT(B3, 3)}},
    [6] = {2, 11, {4, 5, 4}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 3, 0), BIT(R0, 10), BIT(G3, 4),
        BITS(G2, 3, 0), BITS(G1, 4, 0), BIT(G0, 10), BITS(G3, 3, 0), BITS(B1, 3, 0), BIT(B0, 10), BIT(B3, 1),
        BITS(B2, 3, 0), BITS(R2, 3, 0), BIT(B3, 0), BIT(B3, 2), BITS(R3, 3, 0), BIT(G2, 4), BIT(B3, 3)}},
    [10] = {2, 11, {4, 4, 5}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 3, 0), BIT(R0, 10), BIT(B2, 4),
        BITS(G2, 3, 0), BITS(G1, 3, 0), BIT(G0, 10), BIT(B3, 0), BITS(G3, 3, 0), BITS(B1, 4, 0), BIT(B0, 10),
        BITS(B2, 3, 0), BITS(R2, 3, 0), BIT(B3, 1), BIT(B3, 2), BITS(R3, 3, 0), BIT(B3, 4), BIT(B3, 3)}},
    [14] = {2, 9, {5, 5, 5}, {
        BITS(R0, 8, 0), BIT(B2, 4), BITS(G0, 8, 0), BIT(G2, 4), BITS(B0, 8, 0), BIT(B3, 4), BITS(R1, 4, 0),
        BIT(G3, 4), BITS(G2, 3, 0), BITS(G1, 4, 0), BIT(B3, 0), BITS(G3, 3, 0), BITS(B1, 4, 0), BIT(B3, 1),
        BITS(B2, 3, 0), BITS(R2, 4, 0), BIT(B3, 2), BITS(R3, 4, 0), BIT(B3, 3)}},
    [18] = {2, 8, {6, 5, 5}, {
        BITS(R0, 7, 0), BIT(G3, 4), BIT(B2, 4), BITS(G0, 7, 0), BIT(B3, 2), BIT(G2, 4), BITS(B0, 7, 0),
        BIT(B3, 3), BIT(B3, 4), BITS(R1, 5, 0), BITS(G2, 3, 0), BITS(G1, 4, 0), BIT(B3, 0), BITS(G3, 3, 0),
        BITS(B1, 4, 0), BIT(B3, 1), BITS(B2, 3, 0), BITS(R2, 5, 0), BITS(R3, 5, 0)}},
    [22] = {2, 8, {5, 6, 5}, {
        BITS(R0, 7, 0), BIT(B3, 0), BIT(B2, 4), BITS(G0, 7, 0), BIT(G2, 5), BIT(G2, 4), BITS(B0, 7, 0),
        BIT(G3, 5), BIT(B3, 4), BITS(R1, 4, 0), BIT(G3, 4), BITS(G2, 3, 0), BITS(G1, 5, 0), BITS(G3, 3, 0),
        BITS(B1, 4, 0), BIT(B3, 1), BITS(B2, 3, 0), BITS(R2, 4, 0), BIT(B3, 2), BITS(R3, 4, 0), BIT(B3, 3)}},
    [26] = {2, 8, {5, 5, 6}, {
        BITS(R0, 7, 0), BIT(B3, 1), BIT(B2, 4), BITS(G0, 7, 0), BIT(B2, 5), BIT(G2, 4), BITS(B0, 7, 0),
        BIT(B3, 5), BIT(B3, 4), BITS(R1, 4, 0), BIT(G3, 4), BITS(G2, 3, 0), BITS(G1, 4, 0), BIT(B3, 0),
        BITS(G3, 3, 0), BITS(B1, 5, 0), BITS(B2, 3, 0), BITS(R2, 4, 0), BIT(B3, 2), BITS(R3, 4, 0),
        BIT(B3, 3)}},
    [30] = {2, 6, {0}, {
        BITS(R0, 5, 0), BIT(G3, 4), BIT(B3, 0), BIT(B3, 1), BIT(B2, 4), BITS(G0, 5, 0), BIT(G2, 5),
        BIT(B2, 5), BIT(B3, 2), BIT(G2, 4), BITS(B0, 5, 0), BIT(G3, 5), BIT(B3, 3), BIT(B3, 5), BIT(B3, 4),
        BITS(R1, 5, 0), BITS(G2, 3, 0), BITS(G1, 5, 0), BITS(G3, 3, 0), BITS(B1, 5, 0), BITS(B2, 3, 0),
        BITS(R2, 5, 0), BITS(R3, 5, 0)}},
    [3] = {1, 10, {0}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 9, 0), BITS(G1, 9, 0), BITS(B1, 9, 0)}},
    [7] = {1, 11, {9, 9, 9}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 8, 0), BIT(R0, 10), BITS(G1, 8, 0),
        BIT(G0, 10), BITS(B1, 8, 0), BIT(B0, 10)}},
    [11] = {1, 12, {8, 8, 8}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 7, 0), BIT(R0, 11), BIT(R0, 10),
        BITS(G1, 7, 0), BIT(G0, 11), BIT(G0, 10), BITS(B1, 7, 0), BIT(B0, 11), BIT(B0, 10)}},
    [15] = {1, 16, {4, 4, 4}, {
        BITS(R0, 9, 0), BITS(G0, 9, 0), BITS(B0, 9, 0), BITS(R1, 3, 0), BIT(R0, 15), BIT(R0, 14), BIT(R0, 13),
        BIT(R0, 12), BIT(R0, 11), BIT(R0, 10), BITS(G1, 3, 0), BIT(G0, 15), BIT(G0, 14), BIT(G0, 13),
        BIT(G0, 12), BIT(G0, 11), BIT(G0, 10), BITS(B1, 3, 0), BIT(B0, 15), BIT(B0, 14), BIT(B0, 13),
        BIT(B0, 12), BIT(B0, 11), BIT(B0, 10)}},
};
// clang-format on

// Stretches an endpoint to 16 bits, or to 15 and a sign.
static int32_t unquantize(int32_t value, unsigned bits, bool is_signed) {
    if (bits == 16 || value == 0)
        return value;
    int32_t magnitude = value < 0 ? -value : value;
    bool is_largest = magnitude >= (1 << (bits - is_signed)) - 1;
    int32_t wide = is_largest ? 0xffff >> is_signed : ((magnitude << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -wide : wide;
}

static ALWAYS_INLINE void take_endpoints(int32_t endpoints[VALUE_COUNT], FormatBits *bits, const Mode *mode,
                                         bool is_signed) {
    uint32_t values[VALUE_COUNT] = {0};
    for (const Field *field = mode->fields; field->count; field++)
        values[field->value] |= format_take(bits, field->count) << field->lowest;

    unsigned width = mode->endpoint_bits;
    for (unsigned first = 0; first < 6U * mode->subsets; first += 3)
        for (unsigned c = 0; c < 3; c++) {
            uint32_t value = values[first + c];
            if (first != R0 && mode->delta_bits[c])
                value = format_field(values[c] + format_sign_extend(value, mode->delta_bits[c]), 0, width);
            endpoints[first + c] =
                unquantize(is_signed ? format_sign_extend(value, width) : (int32_t)value, width, is_signed);
        }
}

static ALWAYS_INLINE uint32_t interpolate(int32_t first, int32_t second, int32_t weight, bool is_signed) {
    int32_t value = (64 * first + (second - first) * weight + 32) >> 6;
    if (!is_signed)
        return value * 31 >> 6;
    return (MAX(value, -value) * 31 >> 5) | (value >> 31 & 0x8000);
}

static ALWAYS_INLINE void decode(uint32_t *texels, const uint8_t *block, bool is_signed) {
    FormatBits bits = format_load_bits(block);
    const Mode *mode = &modes[format_take(&bits, block[0] & 2 ? 5 : 2)];

    // A reserved mode has no fields, and its endpoints stay black.
    int32_t endpoints[VALUE_COUNT] = {0};
    take_endpoints(endpoints, &bits, mode, is_signed);
    bool is_split = mode->subsets == 2;
    BptcPartition partition = format_bptc_partition(is_split ? 2 : 1, format_take(&bits, is_split ? 5 : 0));
    uint8_t weights[16];
    format_bptc_take_weights(weights, &bits, is_split ? 3 : 4, partition);

    for (unsigned i = 0; i < 16; i++) {
        const int32_t *pair = &endpoints[R2 * format_field(partition.subsets, 2 * i, 2)];
        uint32_t *texel = &texels[i / 4 * FORMAT_PITCH + i % 4 * 2];
        texel[0] = interpolate(pair[R0], pair[R1], weights[i], is_signed) |
                   interpolate(pair[G0], pair[G1], weights[i], is_signed) << 16;
        texel[1] = interpolate(pair[B0], pair[B1], weights[i], is_signed);
    }
}

void format_decode_bc6h(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    decode(texels, block, false);
}

void format_decode_bc6h_signed(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    decode(texels, block, true);
}
