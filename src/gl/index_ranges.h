// Finds whether a draw's indices stay within its vertex arrays, at no more cost than the draw or the write
// before it, and usually at none.
//
// It keeps a bound on all of a buffer's indices, which settles most draws with one comparison. A buffer
// that mixes meshes of different sizes falls back on the exact maxima of the ranges last drawn.
#pragma once

#include "base/basics.h"

enum {
    GL_INDEX_RANGE_BITS = 4
};

typedef struct GlIndexRange {
    uint32_t offset, count; // Bytes, and indices. A count of 0 is no range.
    uint32_t largest;
} GlIndexRange;

// Zeroed, it knows nothing.
typedef struct GlIndexRanges {
    uint32_t index_size; // What the rest assumes, or 0.
    uint32_t bound;      // No index in the buffer is greater.
    GlIndexRange recent[1 << GL_INDEX_RANGE_BITS];
} GlIndexRanges;

// Whether every index in the buffer is known to be below `limit`.
static inline bool gl_index_ranges_all_below(const GlIndexRanges *ranges, uint32_t index_size,
                                             uint64_t limit) {
    return ranges->index_size == index_size && ranges->bound < limit;
}

// The largest of `count` indices, which lie within `contents` at `offset`.
uint32_t gl_index_ranges_largest(GlIndexRanges *ranges, Bytes contents, uint32_t index_size, uint32_t offset,
                                 uint32_t count);
// `size` bytes at `offset` have been written, and `contents` is the buffer as it is now.
void gl_index_ranges_update(GlIndexRanges *ranges, Bytes contents, uint32_t offset, uint32_t size);
