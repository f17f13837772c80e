// BC7: RGBA8 in eight modes, which hold the same fields in the same order and differ only in their widths.
#include "format/compressed/bptc.h"

typedef struct Mode {
    uint8_t subsets;
    uint8_t partition_bits, rotation_bits, selection_bits;
    uint8_t color_bits, alpha_bits;
    uint8_t endpoint_p_bits, subset_p_bits; // A P-bit is one more low bit, the same for all channels.
    uint8_t index_bits, second_index_bits;
} Mode;

static const Mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

// Four channels of 16 bits, which one multiplication weighs together. Their order, RBGA, packs in one step.
typedef uint64_t Wide;

static const uint8_t wide_shifts[4] = {0, 32, 16, 48};
static const Wide wide_ones = 0x0001000100010001;

static uint32_t pack(Wide sixty_fourths) {
    Wide bytes = (sixty_fourths + 32 * wide_ones) >> 6 & 255 * wide_ones;
    return (uint32_t)(bytes | bytes >> 24);
}

// Rotation swaps alpha with another channel. Swapping the endpoints' channels spares doing it to each texel.
static ALWAYS_INLINE void take_endpoints(Wide endpoints[6], FormatBits *bits, const Mode *mode,
                                         unsigned alpha_channel) {
    unsigned count = 2 * mode->subsets;
    uint32_t fields[4][6];
    for (unsigned c = 0; c < 4; c++)
        for (unsigned i = 0; i < count; i++)
            fields[c][i] = format_take(bits, c < 3 ? mode->color_bits : mode->alpha_bits);

    unsigned p_bits = mode->endpoint_p_bits + mode->subset_p_bits;
    uint32_t p_field = format_take(bits, count * mode->endpoint_p_bits + mode->subsets * mode->subset_p_bits);
    for (unsigned i = 0; i < count; i++) {
        uint32_t p = format_field(p_field, mode->subset_p_bits ? i / 2 : i, p_bits);
        endpoints[i] = 0;
        for (unsigned c = 0; c < 4; c++) {
            unsigned width = c < 3 ? mode->color_bits : mode->alpha_bits;
            Wide byte = width ? format_widen(fields[c][i] << p_bits | p, width + p_bits) : 255;
            endpoints[i] |= byte << wide_shifts[c == 3 ? alpha_channel : c == alpha_channel ? 3 : c];
        }
    }
}

static ALWAYS_INLINE void decode_mode(uint32_t *texels, FormatBits bits, unsigned number) {
    const Mode *mode = &modes[number];
    bits >>= number + 1;
    BptcPartition partition = format_bptc_partition(mode->subsets, format_take(&bits, mode->partition_bits));
    unsigned alpha_channel = (format_take(&bits, mode->rotation_bits) + 3) % 4;
    bool swaps_indices = format_take(&bits, mode->selection_bits);
    Wide endpoints[6] = {0};
    take_endpoints(endpoints, &bits, mode, alpha_channel);

    uint8_t weights[2][16];
    format_bptc_take_weights(weights[0], &bits, mode->index_bits, partition);
    if (mode->second_index_bits)
        format_bptc_take_weights(weights[1], &bits, mode->second_index_bits, partition);
    Wide alpha_mask = (Wide)0xffff << wide_shifts[alpha_channel];
    Wide second_mask = swaps_indices ? ~alpha_mask : alpha_mask; // The channels of the second indices.

    for (unsigned i = 0; i < 16; i++) {
        const Wide *pair = &endpoints[mode->subsets > 1 ? 2 * format_field(partition.subsets, 2 * i, 2) : 0];
        // The difference may borrow across channels, but the sum is in range and so repays it.
        Wide start = 64 * pair[0], step = pair[1] - pair[0];
        Wide color = start + step * weights[0][i];
        if (mode->second_index_bits)
            color = (color & ~second_mask) | ((start + step * weights[1][i]) & second_mask);
        *format_texel(texels, i) = pack(color);
    }
}

void format_decode_bc7(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    (void)compression;
    FormatBits bits = format_load_bits(block);
    // Unrolled, each mode has its own code, in which every field's place is a constant.
#pragma GCC unroll 8
    for (unsigned number = 0; number < 8; number++)
        if (format_field(block[0], 0, number + 1) == 1U << number)
            decode_mode(texels, bits, number);

    if (block[0] == 0) // Reserved: transparent black.
        format_paint(texels, 0, &(uint32_t){0}, 0, 0);
}
