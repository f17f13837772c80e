// Vectors of the widest kind that the compiler was told to use, and the few operations that C's vector
// extension lacks. Results never depend on the width.
#pragma once

#include "base/basics.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define SIMD_LANES 16
#elif defined(__AVX2__)
#include <immintrin.h>
#define SIMD_LANES 8
#else
#define SIMD_LANES 4
#endif

// They may lie anywhere, over data of any type. A comparison gives Ints of all ones or zeros.
#define SIMD_VECTOR(bytes) __attribute__((vector_size(bytes), aligned(1), may_alias))
typedef float Floats SIMD_VECTOR(4 * SIMD_LANES);
typedef int32_t Ints SIMD_VECTOR(4 * SIMD_LANES);
typedef uint32_t Words SIMD_VECTOR(4 * SIMD_LANES);
typedef uint8_t Octets SIMD_VECTOR(4 * SIMD_LANES);
typedef float Float4 SIMD_VECTOR(16);
typedef uint32_t Word4 SIMD_VECTOR(16);
typedef uint32_t Word8 SIMD_VECTOR(32);

#define SIMD_AT(Type, pointer) (*(Type *)(pointer))

#if defined(__clang__)
#define SIMD_SHUFFLE(Indices, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SIMD_SHUFFLE(Indices, a, b, ...) __builtin_shuffle(a, b, (Indices){__VA_ARGS__})
#endif

static ALWAYS_INLINE Ints simd_ints(int32_t value) {
    return (Ints){0} + value;
}

static ALWAYS_INLINE Floats simd_floats(float value) {
    return (Floats)simd_ints((int32_t)float_to_bits(value));
}

static ALWAYS_INLINE Ints simd_lane_indices(void) {
    static const int32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return SIMD_AT(const Ints, indices);
}

static ALWAYS_INLINE Floats simd_to_floats(Ints x) {
    return __builtin_convertvector(x, Floats);
}

static ALWAYS_INLINE Ints simd_truncate(Floats x) {
    return __builtin_convertvector(x, Ints);
}

static ALWAYS_INLINE Ints simd_select(Ints mask, Ints if_set, Ints if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

// Each instruction set has its own:
//   simd_signs, simd_octet_signs  a bit for each negative lane or byte
//   simd_spread_bytes             byte i is byte i / 8 of the bits
//   simd_min, simd_max
//   simd_clamp                    NaN gives `low`
#if defined(__AVX512F__)

static ALWAYS_INLINE uint32_t simd_signs(Ints x) {
    return _mm512_movepi32_mask((__m512i)x);
}

static ALWAYS_INLINE uint64_t simd_octet_signs(Octets x) {
    return _mm512_movepi8_mask((__m512i)x);
}

static ALWAYS_INLINE Octets simd_spread_bytes(uint64_t bits) {
    Words order = (Words)(simd_lane_indices() >> 1) * 0x01010101;
    return (Octets)_mm512_shuffle_epi8(_mm512_set1_epi64((long long)bits), (__m512i)order);
}

static ALWAYS_INLINE Ints simd_min(Ints a, Ints b) {
    return (Ints)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

static ALWAYS_INLINE Ints simd_max(Ints a, Ints b) {
    return (Ints)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

static ALWAYS_INLINE Floats simd_clamp(Floats x, float low, float high) {
    return _mm512_min_ps(_mm512_max_ps(x, simd_floats(low)), simd_floats(high));
}

#elif defined(__AVX2__)

static ALWAYS_INLINE uint32_t simd_signs(Ints x) {
    return (uint32_t)_mm256_movemask_ps((__m256)x);
}

static ALWAYS_INLINE uint64_t simd_octet_signs(Octets x) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)x);
}

static ALWAYS_INLINE Octets simd_spread_bytes(uint64_t bits) {
    const __m256i order = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    return (Octets)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), order);
}

static ALWAYS_INLINE Ints simd_min(Ints a, Ints b) {
    return (Ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

static ALWAYS_INLINE Ints simd_max(Ints a, Ints b) {
    return (Ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

static ALWAYS_INLINE Floats simd_clamp(Floats x, float low, float high) {
    return _mm256_min_ps(_mm256_max_ps(x, simd_floats(low)), simd_floats(high));
}

#elif defined(__aarch64__)

#include "cpu/kernel/simd_neon.h"

#else

static ALWAYS_INLINE uint32_t simd_signs(Ints x) {
    Ints bits = (x >> 31) & (Ints){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static ALWAYS_INLINE uint64_t simd_octet_signs(Octets x) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < sizeof x; i++)
        bits |= (uint32_t)(x[i] >> 7) << i;
    return bits;
}

static ALWAYS_INLINE Octets simd_spread_bytes(uint64_t bits) {
    uint32_t low = (bits & 0xff) * 0x01010101;
    uint32_t high = (bits >> 8 & 0xff) * 0x01010101;
    return (Octets)(Words){low, low, high, high};
}

static ALWAYS_INLINE Ints simd_min(Ints a, Ints b) {
    return simd_select(a < b, a, b);
}

static ALWAYS_INLINE Ints simd_max(Ints a, Ints b) {
    return simd_select(a > b, a, b);
}

static ALWAYS_INLINE Floats simd_clamp(Floats x, float low, float high) {
    x = (Floats)simd_select(x > low, (Ints)x, (Ints)simd_floats(low));
    return (Floats)simd_select(x < high, (Ints)x, (Ints)simd_floats(high));
}

#endif

// The signs of the vectors that hold sixteen lanes.
static ALWAYS_INLINE uint32_t simd_sixteen_signs(const Ints x[16 / SIMD_LANES]) {
#if defined(__aarch64__)
    return (uint32_t)simd_octet_signs(simd_high_bytes(x));
#else
    uint32_t signs = 0;
    for (uint32_t i = 0; i < 16; i += SIMD_LANES)
        signs |= simd_signs(x[i / SIMD_LANES]) << i;
    return signs;
#endif
}

// Set in the lanes whose bit is.
static ALWAYS_INLINE Ints simd_mask(uint32_t bits) {
    Ints lane_bits = simd_ints(1) << simd_lane_indices();
    return (simd_ints((int32_t)bits) & lane_bits) == lane_bits;
}

// Among the lanes whose bit is set, finds those where x <= limit and, if `to` is not NULL, stores theirs.
static ALWAYS_INLINE uint32_t simd_store_if_at_most(uint32_t bits, Words x, Words limit, Ints *to,
                                                    Ints value) {
#if defined(__AVX512F__)
    __mmask16 found = _mm512_mask_cmple_epu32_mask((__mmask16)bits, (__m512i)x, (__m512i)limit);
    if (to)
        *to = (Ints)_mm512_mask_mov_epi32((__m512i)*to, found, (__m512i)value);
    return found;
#else
    Ints found = (x <= limit) & simd_mask(bits);
    if (to)
        *to = simd_select(found, value, *to);
    return simd_signs(found);
#endif
}

// Set in the bytes whose bit is.
static ALWAYS_INLINE Octets simd_octet_mask(uint64_t bits) {
    Octets byte_bits = (Octets)(((Words){0} + 0x08040201) << (Words)(4 * (simd_lane_indices() & 1)));
    return (Octets)((simd_spread_bytes(bits) & byte_bits) == byte_bits);
}

// To nearest, halves away from zero.
static ALWAYS_INLINE Ints simd_round(Floats x) {
    return simd_truncate(x + (Floats)(((Ints)x & INT32_MIN) | (Ints)simd_floats(0.5F)));
}
