// Between a vector for each of four quantities, and the four quantities side by side for each lane.
#pragma once

#include "cpu/kernel/simd.h"

// SIMD_ZIP lists the indices that interleave lanes `i` and `i` + 1 of each four in two vectors.
#define SIMD_ZIP_FOUR(i) (i), (i) + SIMD_LANES, (i) + 1, (i) + 1 + SIMD_LANES
#if SIMD_LANES == 16
#define SIMD_ZIP(i) SIMD_ZIP_FOUR(i), SIMD_ZIP_FOUR((i) + 4), SIMD_ZIP_FOUR((i) + 8), SIMD_ZIP_FOUR((i) + 12)
#elif SIMD_LANES == 8
#define SIMD_ZIP(i) SIMD_ZIP_FOUR(i), SIMD_ZIP_FOUR((i) + 4)
#else
#define SIMD_ZIP(i) SIMD_ZIP_FOUR(i)
#endif

// Transposes each four lanes of the vectors.
static ALWAYS_INLINE void transpose_fours(const Floats from[4], Floats to[4]) {
    Floats even_low = SIMD_SHUFFLE(Words, from[0], from[2], SIMD_ZIP(0));
    Floats even_high = SIMD_SHUFFLE(Words, from[0], from[2], SIMD_ZIP(2));
    Floats odd_low = SIMD_SHUFFLE(Words, from[1], from[3], SIMD_ZIP(0));
    Floats odd_high = SIMD_SHUFFLE(Words, from[1], from[3], SIMD_ZIP(2));
    to[0] = SIMD_SHUFFLE(Words, even_low, odd_low, SIMD_ZIP(0));
    to[1] = SIMD_SHUFFLE(Words, even_low, odd_low, SIMD_ZIP(2));
    to[2] = SIMD_SHUFFLE(Words, even_high, odd_high, SIMD_ZIP(0));
    to[3] = SIMD_SHUFFLE(Words, even_high, odd_high, SIMD_ZIP(2));
}

// A vector of the 16 bytes at every fourth address.
static ALWAYS_INLINE Floats load_fours(const void *const *at) {
#if SIMD_LANES == 16
    __m512 all = _mm512_castps128_ps512(_mm_loadu_ps(at[0]));
    all = _mm512_insertf32x4(all, _mm_loadu_ps(at[4]), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps(at[8]), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps(at[12]), 3);
#elif SIMD_LANES == 8
    return _mm256_loadu2_m128(at[4], at[0]);
#else
    return SIMD_AT(const Floats, at[0]);
#endif
}

static ALWAYS_INLINE void store_fours(uint8_t *to, size_t stride, Floats x) {
#if SIMD_LANES == 16
    SIMD_AT(Float4, to) = _mm512_castps512_ps128(x);
    SIMD_AT(Float4, to + stride) = _mm512_extractf32x4_ps(x, 1);
    SIMD_AT(Float4, to + 2 * stride) = _mm512_extractf32x4_ps(x, 2);
    SIMD_AT(Float4, to + 3 * stride) = _mm512_extractf32x4_ps(x, 3);
#elif SIMD_LANES == 8
    SIMD_AT(Float4, to) = _mm256_castps256_ps128(x);
    SIMD_AT(Float4, to + stride) = _mm256_extractf128_ps(x, 1);
#else
    (void)stride;
    SIMD_AT(Floats, to) = x;
#endif
}

// Loads four words from each lane's address.
static ALWAYS_INLINE void transpose_load(const void *const at[SIMD_LANES], Floats words[4]) {
    const Floats rows[4] = {load_fours(at), load_fours(at + 1), load_fours(at + 2), load_fours(at + 3)};
    transpose_fours(rows, words);
}

// Stores four words for each lane, `stride` bytes apart.
static ALWAYS_INLINE void transpose_store(void *to, size_t stride, const Floats words[4]) {
    Floats rows[4];
    transpose_fours(words, rows);
    for (size_t i = 0; i < 4; i++)
        store_fours((uint8_t *)to + i * stride, 4 * stride, rows[i]);
}
