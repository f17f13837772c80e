// BPTC's tables of partitions and weights, and the reading of indices.
#include "format/compressed/bptc.h"

// clang-format off
static const BptcPartition partitions[2][64] = {
    {
        {0x50505050, {15}}, {0x40404040, {15}}, {0x54545454, {15}}, {0x54505040, {15}},
        {0x50404000, {15}}, {0x55545450, {15}}, {0x55545040, {15}}, {0x54504000, {15}},
        {0x50400000, {15}}, {0x55555450, {15}}, {0x55544000, {15}}, {0x54400000, {15}},
        {0x55555440, {15}}, {0x55550000, {15}}, {0x55555500, {15}}, {0x55000000, {15}},
        {0x55150100, {15}}, {0x00004054, { 2}}, {0x15010000, { 8}}, {0x00405054, { 2}},
        {0x00004050, { 2}}, {0x15050100, { 8}}, {0x05010000, { 8}}, {0x40505054, {15}},
        {0x00404050, { 2}}, {0x05010100, { 8}}, {0x14141414, { 2}}, {0x05141450, { 2}},
        {0x01155440, { 8}}, {0x00555500, { 8}}, {0x15014054, { 2}}, {0x05414150, { 2}},
        {0x44444444, {15}}, {0x55005500, {15}}, {0x11441144, { 6}}, {0x05055050, { 8}},
        {0x05500550, { 2}}, {0x11114444, { 8}}, {0x41144114, {15}}, {0x44111144, {15}},
        {0x15055054, { 2}}, {0x01055040, { 8}}, {0x05041050, { 2}}, {0x05455150, { 2}},
        {0x14414114, { 2}}, {0x50050550, {15}}, {0x41411414, {15}}, {0x00141400, { 6}},
        {0x00041504, { 6}}, {0x00105410, { 2}}, {0x10541000, { 6}}, {0x04150400, { 8}},
        {0x50410514, {15}}, {0x41051450, {15}}, {0x05415014, { 2}}, {0x14054150, { 2}},
        {0x41050514, {15}}, {0x41505014, {15}}, {0x40011554, {15}}, {0x54150140, {15}},
        {0x50505500, {15}}, {0x00555050, { 2}}, {0x15151010, { 2}}, {0x54540404, {15}},
    },
    {
        {0xaa685050, { 3, 15}}, {0x6a5a5040, { 3,  8}}, {0x5a5a4200, { 8, 15}}, {0x5450a0a8, { 3, 15}},
        {0xa5a50000, { 8, 15}}, {0xa0a05050, { 3, 15}}, {0x5555a0a0, { 3, 15}}, {0x5a5a5050, { 8, 15}},
        {0xaa550000, { 8, 15}}, {0xaa555500, { 8, 15}}, {0xaaaa5500, { 6, 15}}, {0x90909090, { 6, 15}},
        {0x94949494, { 6, 15}}, {0xa4a4a4a4, { 5, 15}}, {0xa9a59450, { 3, 15}}, {0x2a0a4250, { 3,  8}},
        {0xa5945040, { 3, 15}}, {0x0a425054, { 3,  8}}, {0xa5a5a500, { 8, 15}}, {0x55a0a0a0, { 3, 15}},
        {0xa8a85454, { 3, 15}}, {0x6a6a4040, { 3,  8}}, {0xa4a45000, { 6, 15}}, {0x1a1a0500, { 8, 10}},
        {0x0050a4a4, { 3,  5}}, {0xaaa59090, { 8, 15}}, {0x14696914, { 6,  8}}, {0x69691400, { 6, 10}},
        {0xa08585a0, { 8, 15}}, {0xaa821414, { 5, 15}}, {0x50a4a450, {10, 15}}, {0x6a5a0200, { 8, 15}},
        {0xa9a58000, { 8, 15}}, {0x5090a0a8, { 3, 15}}, {0xa8a09050, { 3, 15}}, {0x24242424, { 5, 10}},
        {0x00aa5500, { 6, 10}}, {0x24924924, { 8, 10}}, {0x24499224, { 8,  9}}, {0x50a50a50, {10, 15}},
        {0x500aa550, { 6, 15}}, {0xaaaa4444, { 3, 15}}, {0x66660000, { 8, 15}}, {0xa5a0a5a0, { 5, 15}},
        {0x50a050a0, { 3, 15}}, {0x69286928, { 6, 15}}, {0x44aaaa44, { 6, 15}}, {0x66666600, { 8, 15}},
        {0xaa444444, { 3, 15}}, {0x54a854a8, { 3, 15}}, {0x95809580, { 5, 15}}, {0x96969600, { 5, 15}},
        {0xa85454a8, { 5, 15}}, {0x80959580, { 8, 15}}, {0xaa141414, { 5, 15}}, {0x96960000, {10, 15}},
        {0xaaaa1414, { 5, 15}}, {0xa05050a0, {10, 15}}, {0xa0a5a5a0, { 8, 15}}, {0x96000000, {13, 15}},
        {0x40804080, { 3, 15}}, {0xa9a8a9a8, {12, 15}}, {0xaaaaaa44, { 3, 15}}, {0x2a4a5254, { 3,  8}},
    },
};
// clang-format on

// By the bits of an index, from 2.
static const uint8_t index_weights[3][16] = {
    {0, 21, 43, 64},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
};

BptcPartition format_bptc_partition(unsigned subset_count, unsigned number) {
    return subset_count == 1 ? (BptcPartition){0} : partitions[subset_count - 2][number];
}

// An anchor's highest bit is zero and is not stored. This puts it back, by doubling all that is above it.
static uint64_t restore_anchor(uint64_t indices, unsigned anchor, unsigned index_bits) {
    return indices + (indices & UINT64_MAX << ((anchor + 1) * index_bits - 1));
}

void format_bptc_take_weights(uint8_t weights[16], FormatBits *bits, unsigned index_bits,
                              BptcPartition partition) {
    uint64_t indices = restore_anchor((uint64_t)*bits, 0, index_bits);
    unsigned stored = 16 * index_bits - 1;
    for (unsigned i = 0; i < 2 && partition.anchors[i]; i++, stored--)
        indices = restore_anchor(indices, partition.anchors[i], index_bits);
    *bits >>= stored;

    for (unsigned i = 0; i < 16; i++, indices >>= index_bits)
        weights[i] = index_weights[index_bits - 2][format_field(indices, 0, index_bits)];
}
