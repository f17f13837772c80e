// Lists the members of a set of eight without a branch. A loop over the bits would end at a place that the
// CPU cannot predict, and cost more than the work done for each.
#pragma once

#include "cpu/kernel/simd.h"

#define MEMBER(set, i) ((uint64_t)((set) >> (i)&1) * (i) << 8 * __builtin_popcount((set) & ((1 << (i)) - 1)))
#define MEMBERS_1(s)                                                                                         \
    (MEMBER(s, 1) | MEMBER(s, 2) | MEMBER(s, 3) | MEMBER(s, 4) | MEMBER(s, 5) | MEMBER(s, 6) | MEMBER(s, 7))
#define MEMBERS_4(s) MEMBERS_1(s), MEMBERS_1((s) + 1), MEMBERS_1((s) + 2), MEMBERS_1((s) + 3)
#define MEMBERS_16(s) MEMBERS_4(s), MEMBERS_4((s) + 4), MEMBERS_4((s) + 8), MEMBERS_4((s) + 12)
#define MEMBERS_64(s) MEMBERS_16(s), MEMBERS_16((s) + 16), MEMBERS_16((s) + 32), MEMBERS_16((s) + 48)

// The numbers of the bits that are set, in order, and then zeros.
static ALWAYS_INLINE void members_of(uint8_t set, Word8 *members) {
    static const uint64_t bytes[256] = {MEMBERS_64(0), MEMBERS_64(64), MEMBERS_64(128), MEMBERS_64(192)};
#if defined(__AVX2__)
    *members = (Word8)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&bytes[set]));
#else
    typedef uint8_t Octet8 SIMD_VECTOR(8);
    *members = __builtin_convertvector(SIMD_AT(const Octet8, &bytes[set]), Word8);
#endif
}
