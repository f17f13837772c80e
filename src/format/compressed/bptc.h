// What BC6H and BC7 share. A partition divides a block's texels among up to three subsets, each with two
// endpoints, and a texel's index picks a weight between those.
#pragma once

#include "format/compressed/block.h"

typedef struct BptcPartition {
    uint32_t subsets;   // Two bits a texel, in reading order from the lowest.
    uint8_t anchors[2]; // In rising order, the anchor texels other than the first; then zeros.
} BptcPartition;

// `number` is below 64.
BptcPartition format_bptc_partition(unsigned subset_count, unsigned number);

// Removes 16 indices of 2 to 4 bits from the stream, and gives their weights, from 0 to 64.
void format_bptc_take_weights(uint8_t weights[16], FormatBits *bits, unsigned index_bits,
                              BptcPartition partition);
