// Scans indices for their maximum, and remembers the answers.
#include "gl/index_ranges.h"

enum {
    BLOCK = 64 // A loop of fixed length is one that compilers vectorise.
};

// Each index has `bias` added, and wraps around.
#define DEFINE_SCAN(name, Index)                                                                             \
    static inline Index name##_run(const uint8_t *bytes, size_t count, Index bias) {                         \
        Index largest = 0;                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                                 \
            Index index;                                                                                     \
            memcpy(&index, bytes + i * sizeof index, sizeof index);                                          \
            largest = MAX(largest, (Index)(index + bias));                                                   \
        }                                                                                                    \
        return largest;                                                                                      \
    }                                                                                                        \
                                                                                                             \
    static uint32_t name(const uint8_t *bytes, size_t count, Index bias) {                                   \
        size_t done = count % BLOCK;                                                                         \
        Index largest = name##_run(bytes, done, bias);                                                       \
        for (; done < count; done += BLOCK) {                                                                \
            Index in_block = name##_run(bytes + done * sizeof(Index), BLOCK, bias);                          \
            largest = MAX(largest, in_block);                                                                \
        }                                                                                                    \
        return largest;                                                                                      \
    }

DEFINE_SCAN(scan_8, uint8_t)
DEFINE_SCAN(scan_16, uint16_t)
DEFINE_SCAN(scan_32, uint32_t)

static uint32_t largest_of(const uint8_t *first, uint32_t index_size, size_t count, uint8_t bias) {
    if (index_size == 1)
        return scan_8(first, count, bias);
    return index_size == 2 ? scan_16(first, count, bias) : scan_32(first, count, bias);
}

static GlIndexNeeds scan(const GlIndexRanges *ranges, Bytes contents, uint32_t index_size, size_t offset,
                         size_t count) {
    const uint8_t *first = (const uint8_t *)contents.data + offset;
    uint32_t largest = largest_of(first, index_size, count, 0);
    if (!ranges->may_restart || largest != UINT32_MAX >> (32 - 8 * index_size))
        return (GlIndexNeeds){largest + 1ULL, false};
    return (GlIndexNeeds){largest_of(first, index_size, count, 1), true}; // A restart wraps to 0.
}

static uint64_t bound_of(GlIndexNeeds needs) {
    return needs.restarts ? UINT64_MAX : needs.vertices - 1;
}

GlIndexNeeds gl_index_ranges_needs(GlIndexRanges *ranges, Bytes contents, uint32_t index_size,
                                   bool may_restart, uint32_t offset, uint32_t count) {
    if (!ranges->index_size || ranges->may_restart != may_restart) {
        *ranges = (GlIndexRanges){index_size, may_restart};
        GlIndexNeeds whole = scan(ranges, contents, index_size, 0, contents.size / index_size);
        ranges->bound = bound_of(whole);
        if ((size_t)count * index_size == contents.size)
            return whole;
    }
    // The first size stays, or a buffer that held two would be scanned whole at every change between them.
    if (ranges->index_size != index_size)
        return scan(ranges, contents, index_size, offset, count);

    GlIndexRange *range = &ranges->recent[(offset + count) * 0x9e3779b1U >> (32 - GL_INDEX_RANGE_BITS)];
    if (range->offset != offset || range->count != count)
        *range = (GlIndexRange){offset, count, scan(ranges, contents, index_size, offset, count)};
    return range->needs;
}

void gl_index_ranges_update(GlIndexRanges *ranges, Bytes contents, uint32_t offset, uint32_t size) {
    uint32_t index_size = ranges->index_size;
    assert(index_size);
    // Every index that the write touched, wholly or in part.
    size_t first = offset / index_size;
    size_t end = MIN(divide_up((size_t)offset + size, index_size), contents.size / index_size);
    uint64_t bound = bound_of(scan(ranges, contents, index_size, first * index_size, end - first));
    *ranges = (GlIndexRanges){index_size, ranges->may_restart, MAX(ranges->bound, bound)};
}
