// BC6H's fourteen modes. The endpoints' bits are scattered over the block, differently in each.
#include "format/compressed/bptc.h"

// The channels of the four endpoints, as the specification names them.
// clang-format off
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };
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

// A reserved mode has no fields, and its endpoints stay black.
static ALWAYS_INLINE void read_head(Bc6hHeads *heads, size_t block, FormatBits bits, const Mode *mode) {
    uint32_t values[BC6H_VALUES] = {0};
    unsigned position = 0;
    UNROLLED for (size_t i = 0; i < COUNT_OF(mode->fields); i++) {
        Field field = mode->fields[i];
        values[field.value] |= format_field((uint64_t)(bits >> position), 0, field.count) << field.lowest;
        position += field.count;
    }
    UNROLLED for (unsigned i = 0; i < BC6H_VALUES; i++) {
        uint32_t value = values[i];
        if (i >= R1 && mode->delta_bits[i % 3])
            value = values[i % 3] + format_sign_extend(value, mode->delta_bits[i % 3]);
        heads->values[i][block] = format_field(value, 0, mode->endpoint_bits);
    }
    BptcPartition partition =
        format_bptc_partitions[mode->subsets == 2][format_field((uint64_t)(bits >> position), 0, 5)];
    heads->bits[block] = MAX(mode->endpoint_bits, 1);
    heads->subsets[block] = partition.subsets;
    heads->anchors[block] = partition.anchors;
}

void format_bc6h_read_heads(Bc6hHeads *restrict heads, const uint8_t *restrict blocks, size_t count) {
    for (size_t block = 0; block < count; block++) {
        FormatBits bits = format_load_bits(blocks + block * sizeof bits);
        // Each mode has its own code, in which every field's place is a constant.
        switch (bits & (bits & 2 ? 31 : 1)) {
#define CASE(number)                                                                                         \
    case number:                                                                                             \
        read_head(heads, block, bits >> ((number) < 2 ? 2 : 5), &modes[number]);                             \
        break;
            // clang-format off
            CASE(0) CASE(1) CASE(2) CASE(6) CASE(10) CASE(14) CASE(18) CASE(22) CASE(26) CASE(30)
            CASE(3) CASE(7) CASE(11) CASE(15)
            // clang-format on
#undef CASE
                    default : read_head(heads, block, 0, &modes[31]);
        }
    }
}
