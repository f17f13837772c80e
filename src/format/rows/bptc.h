// Reads the fields of BC6H and BC7, whose places differ from block to block.
#pragma once

#include "format/compressed/bptc.h"
#include "format/rows/strip.h"

// The 32 bits of a block from `position` on. Any past its end mean nothing.
static ALWAYS_INLINE uint32_t bits_at(const Halves halves[2], size_t block, uint32_t position) {
    const uint32_t words[5] = {halves[0].words[0][block], halves[0].words[1][block],
                               halves[1].words[0][block], halves[1].words[1][block]};
    bool is_odd = position & 32, is_upper = position & 64;
    return one_of_four(words, is_odd, is_upper) >> position % 32 | one_of_four(words + 1, is_odd, is_upper)
                                                                       << 1 << (31 - position % 32);
}

// One index for each texel of each block.
typedef struct Indices {
    Halves halves; // Eight texels in a word.
    uint32_t bits[FORMAT_STRIP_BLOCKS];
    uint32_t scales[FORMAT_STRIP_BLOCKS]; // From an index to 256 times its weight.
} Indices;

// An anchor's highest bit is zero and is not stored. This puts it back, by doubling all that is above it.
static ALWAYS_INLINE uint32_t restore_anchor(uint32_t word, uint32_t anchor, uint32_t bits) {
    return word + (word & UINT32_MAX << ((anchor % 8 + 1) * bits - 1));
}

// Reads 16 indices of 2 to 4 bits. `anchors` is a BptcPartition's.
static ALWAYS_INLINE void read_indices(Indices *indices, const Halves halves[2], size_t block,
                                       uint32_t position, uint32_t bits, uint32_t anchors) {
    UNROLLED for (uint32_t half = 0; half < 2; half++) {
        uint32_t word = bits_at(halves, block, position);
        word = half ? word : restore_anchor(word, 0, bits);
        position += 8 * bits - 1;
        UNROLLED for (uint32_t i = 0; i < 2; i++) {
            uint32_t anchor = field(anchors, 4 * i, 4);
            bool is_here = half ? anchor >= 8 : anchor - 1 < 7;
            word = choose(is_here, restore_anchor(word, anchor, bits), word);
            position -= is_here;
        }
        indices->halves.words[half][block] = word;
    }
    indices->bits[block] = bits;
    indices->scales[block] = choose(bits == 2, 16384 / 3, choose(bits == 3, 16384 / 7 + 1, 16384 / 15));
}

// From 0 to 64. The specification's tables are the nearest to even steps.
static ALWAYS_INLINE uint32_t weight_of(const Indices *indices, size_t block, unsigned texel) {
    uint32_t bits = indices->bits[block];
    uint32_t index = field(indices->halves.words[texel / 8][block], texel % 8 * bits, bits);
    return (index * indices->scales[block] + 128) >> 8;
}
