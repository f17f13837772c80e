// Loops that only move bytes. Any rearrangement of a pixel's bytes is one table look-up for as many pixels as
// fit in 16 bytes, so no pair of layouts needs code of its own.
#include "format/rows/set.h"

typedef uint8_t Chunk __attribute__((vector_size(16))) ROWS_LOOSE;

// An index from 0x80 up gives 0.
static ALWAYS_INLINE Chunk look_up(Chunk bytes, Chunk indices) {
#if defined(__AVX2__)
    return (Chunk)_mm_shuffle_epi8((__m128i)bytes, (__m128i)indices);
#elif defined(__aarch64__)
    return (Chunk)vqtbl1q_u8((uint8x16_t)bytes, (uint8x16_t)indices);
#else
    Chunk found = {0};
    for (size_t i = 0; i < sizeof found; i++)
        found[i] = bytes[indices[i] % sizeof bytes];
    return found & (Chunk)(indices < FORMAT_BYTE_FILLED);
#endif
}

// Reads and writes a whole chunk for each group of pixels that starts before `count`. Returns where it ended.
static ALWAYS_INLINE size_t move_groups(uint8_t *restrict to, const uint8_t *restrict from,
                                        const FormatMove *move, size_t count) {
    Chunk sources = *(const Chunk *)move->sources, fills = *(const Chunk *)move->fills;
    size_t to_size = move->to_size, from_size = move->from_size, group = move->group, i = 0;
#pragma GCC unroll 4
    for (; i < count; i += group)
        *(Chunk *)(to + i * to_size) = look_up(*(const Chunk *)(from + i * from_size), sources) | fills;
    return i;
}

// The last pixels of a run, whose chunks would reach past its ends.
static void move_through_buffers(uint8_t *to, const uint8_t *from, const FormatMove *move, size_t count) {
    uint8_t last_from[sizeof(Chunk) * FORMAT_LARGEST_PIXEL], last_to[sizeof last_from];
    memcpy(last_from, from, count * move->from_size);
    move_groups(last_to, last_from, move, count);
    memcpy(to, last_to, count * move->to_size);
}

// The same more quickly, if groups fill the chunks that they write and the source has a whole one. Groups are
// counted back from the end, and all come from the source's last chunk.
static ALWAYS_INLINE void move_from_last_chunk(uint8_t *to_end, const uint8_t *from_end,
                                               const FormatMove *move, size_t count) {
    Chunk last = ((const Chunk *)from_end)[-1];
    for (size_t back = 0; back < count;) {
        back = MIN(back + move->group, MAX(count, move->group));
        Chunk sources = *(const Chunk *)move->sources + (uint8_t)(sizeof(Chunk) - back * move->from_size);
        *(Chunk *)(to_end - back * move->to_size) = look_up(last, sources) | *(const Chunk *)move->fills;
    }
}

void rows_move(void *restrict to, const void *restrict from, size_t count, const FormatStep *step) {
    const FormatMove *move = &step->move;
    size_t done = move_groups(to, from, move, count - MIN(count, move->reach));
    if (done == count)
        return;
    if (move->group * move->to_size == sizeof(Chunk) && count * move->from_size >= sizeof(Chunk))
        move_from_last_chunk((uint8_t *)to + count * move->to_size,
                             (const uint8_t *)from + count * move->from_size, move, count - done);
    else
        move_through_buffers((uint8_t *)to + done * move->to_size,
                             (const uint8_t *)from + done * move->from_size, move, count - done);
}

static ALWAYS_INLINE void pick(uint8_t *restrict to, const uint8_t *restrict from, const int32_t *indices,
                               const size_t size, size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + (size_t)indices[i] * size, size);
}

void rows_pick(void *restrict to, const void *restrict from, const int32_t *indices, size_t size,
               size_t count) {
    if (size == 1)
        pick(to, from, indices, 1, count);
    else if (size == 4)
        pick(to, from, indices, 4, count);
    else if (size == 8)
        pick(to, from, indices, 8, count);
    else
        pick(to, from, indices, 16, count);
}
