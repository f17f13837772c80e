// Scans indices for their maximum, and remembers the answers.
#include "gl/index_ranges.h"

enum {
    BLOCK = 64 // A loop of fixed length is one that compilers vectorise.
};

#define DEFINE_SCAN(name, Index)                                                                             \
    static inline Index name##_run(const uint8_t *bytes, size_t count) {                                     \
        Index largest = 0;                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                                 \
            Index index;                                                                                     \
            memcpy(&index, bytes + i * sizeof index, sizeof index);                                          \
            largest = MAX(largest, index);                                                                   \
        }                                                                                                    \
        return largest;                                                                                      \
    }                                                                                                        \
                                                                                                             \
    static uint32_t name(const uint8_t *bytes, size_t count) {                                               \
        size_t done = count % BLOCK;                                                                         \
        Index largest = name##_run(bytes, done);                                                             \
        for (; done < count; done += BLOCK) {                                                                \
            Index in_block = name##_run(bytes + done * sizeof(Index), BLOCK);                                \
            largest = MAX(largest, in_block);                                                                \
        }                                                                                                    \
        return largest;                                                                                      \
    }

DEFINE_SCAN(scan_8, uint8_t)
DEFINE_SCAN(scan_16, uint16_t)
DEFINE_SCAN(scan_32, uint32_t)

static uint32_t scan(Bytes contents, uint32_t index_size, size_t offset, size_t count) {
    const uint8_t *first = (const uint8_t *)contents.data + offset;
    if (index_size == 1)
        return scan_8(first, count);
    return index_size == 2 ? scan_16(first, count) : scan_32(first, count);
}

uint32_t gl_index_ranges_largest(GlIndexRanges *ranges, Bytes contents, uint32_t index_size, uint32_t offset,
                                 uint32_t count) {
    if (!ranges->index_size) {
        ranges->index_size = index_size;
        ranges->bound = scan(contents, index_size, 0, contents.size / index_size);
        if ((size_t)count * index_size == contents.size)
            return ranges->bound;
    }
    // The first size stays, or a buffer that held two would be scanned whole at every change between them.
    if (ranges->index_size != index_size)
        return scan(contents, index_size, offset, count);

    GlIndexRange *range = &ranges->recent[(offset + count) * 0x9e3779b1U >> (32 - GL_INDEX_RANGE_BITS)];
    if (range->offset != offset || range->count != count)
        *range = (GlIndexRange){offset, count, scan(contents, index_size, offset, count)};
    return range->largest;
}

void gl_index_ranges_update(GlIndexRanges *ranges, Bytes contents, uint32_t offset, uint32_t size) {
    uint32_t index_size = ranges->index_size;
    assert(index_size);
    // Every index that the write touched, wholly or in part.
    size_t first = offset / index_size;
    size_t end = MIN(divide_up((size_t)offset + size, index_size), contents.size / index_size);
    uint32_t largest = scan(contents, index_size, first * index_size, end - first);
    *ranges = (GlIndexRanges){.index_size = index_size, .bound = MAX(ranges->bound, largest)};
}
