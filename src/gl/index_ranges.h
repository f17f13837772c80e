// Finds whether a draw's indices stay within its vertex arrays, at no more cost than the draw or the write
// before it, and usually at none.
//
// It keeps a bound on all of a buffer's indices, which settles most draws with one comparison. A buffer
// that mixes meshes of different sizes falls back on the exact maxima of the ranges last drawn. So does
// one that holds the index for primitive restart, which only those ranges that have it should pay for.
#pragma once

#include "base/basics.h"

enum {
    GL_INDEX_RANGE_BITS = 4
};

// What some indices ask of a draw.
typedef struct GlIndexNeeds {
    uint64_t vertices; // One more than the largest index that is no restart.
    bool restarts;
} GlIndexNeeds;

typedef struct GlIndexRange {
    uint32_t offset, count; // Bytes, and indices. A count of 0 is no range.
    GlIndexNeeds needs;
} GlIndexRange;

// Zeroed, it knows nothing.
typedef struct GlIndexRanges {
    uint32_t index_size; // What the rest assumes, or 0.
    bool may_restart;    // The index that is all ones names no vertex.
    uint64_t bound;      // No index in the buffer is greater. UINT64_MAX if one may be a restart.
    GlIndexRange recent[1 << GL_INDEX_RANGE_BITS];
} GlIndexRanges;

// Whether every index in the buffer is known to be a vertex below `limit`.
static inline bool gl_index_ranges_all_below(const GlIndexRanges *ranges, uint32_t index_size,
                                             bool may_restart, uint64_t limit) {
    return ranges->index_size == index_size && ranges->may_restart == may_restart && ranges->bound < limit;
}

// Of `count` indices, which lie within `contents` at `offset`.
GlIndexNeeds gl_index_ranges_needs(GlIndexRanges *ranges, Bytes contents, uint32_t index_size,
                                   bool may_restart, uint32_t offset, uint32_t count);
// `size` bytes at `offset` have been written, and `contents` is the buffer as it is now.
void gl_index_ranges_update(GlIndexRanges *ranges, Bytes contents, uint32_t offset, uint32_t size);
