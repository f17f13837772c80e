// The tables behind BC6H and BC7. A partition divides a block's texels among up to three subsets, each with
// two endpoints, and a texel's index picks a weight between those.
#pragma once

#include "format/compressed/block.h"

typedef struct BptcPartition {
    uint32_t subsets; // Two bits a texel, in reading order from the lowest.
    uint32_t anchors; // Four bits for each anchor texel other than the first, in rising order; then zeros.
} BptcPartition;

// By the number of subsets, from 1.
extern const BptcPartition format_bptc_partitions[3][64];

enum {
    BC6H_VALUES = 12 // The three channels of each of four endpoints.
};

// All that comes before the indices, for each block of a strip.
typedef struct Bc6hHeads {
    _Alignas(CACHE_LINE) uint32_t values[BC6H_VALUES][FORMAT_STRIP_BLOCKS];
    uint32_t bits[FORMAT_STRIP_BLOCKS]; // Of a value.
    uint32_t subsets[FORMAT_STRIP_BLOCKS], anchors[FORMAT_STRIP_BLOCKS];
} Bc6hHeads;

void format_bc6h_read_heads(Bc6hHeads *restrict heads, const uint8_t *restrict blocks, size_t count);
