// What the decoders of whole strips share. They have no branches within a block, so that each lane of a
// vector can take one, and whatever needs a table is looked up by a plain loop beforehand.
#pragma once

#include "format/compressed/block.h"
#include "format/rows/set.h"

#define OPAQUE 0xff000000U
// The rounding changes nothing, but tells the compiler that no blocks are left over for scalar code.
#define FOR_EACH_BLOCK(i, count) for (size_t i = 0; (i) < ((count) & -(size_t)FORMAT_BLOCK_GROUP); (i)++)
#define FOR_EACH_TEXEL(i) UNROLLED for (unsigned i = 0; (i) < 16; (i)++)

// `count` is below 32.
static ALWAYS_INLINE uint32_t field(uint32_t word, unsigned lowest, unsigned count) {
    return word >> lowest & ((1U << count) - 1);
}

static ALWAYS_INLINE uint32_t choose(bool condition, uint32_t if_true, uint32_t if_false) {
    return condition ? if_true : if_false;
}

static ALWAYS_INLINE int32_t clamp(int32_t value, int32_t least, int32_t most) {
    value = MAX(value, least);
    return MIN(value, most);
}

static ALWAYS_INLINE uint32_t one_of_four(const uint32_t four[4], bool is_odd, bool is_upper) {
    return choose(is_upper, choose(is_odd, four[3], four[2]), choose(is_odd, four[1], four[0]));
}

// The texel of a block that is `index`th in reading order.
static ALWAYS_INLINE uint32_t *texel_of(uint32_t *texels, size_t block, unsigned index) {
    return &texels[4 * block + index / 4 * FORMAT_PITCH + index % 4];
}

// 64 bits of each block of a strip.
typedef struct Halves {
    _Alignas(CACHE_LINE) uint32_t words[2][FORMAT_STRIP_BLOCKS];
} Halves;

// Blocks of `step` words fill one Halves or two.
static ALWAYS_INLINE void split(Halves *restrict halves, const Word *restrict words, const size_t step,
                                size_t count) {
    FOR_EACH_BLOCK(block, count)
    for (size_t i = 0; i < step; i++)
        halves[i / 2].words[i % 2][block] = words[block * step + i];
}
