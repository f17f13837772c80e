// NEON's forms of the operations that each instruction set has for itself. Only simd.h includes this.
#pragma once

#include <arm_neon.h>

// NEON has no instruction for this. The product lines the four bits up, and leaves the vector units free.
static ALWAYS_INLINE uint32_t simd_signs(Ints x) {
    uint64_t high_halves = vget_lane_u64((uint64x1_t)vshrn_n_u32((uint32x4_t)x, 16), 0);
    return (uint32_t)((high_halves & 0x8000800080008000) * 0x0000200040008001 >> 60);
}

static ALWAYS_INLINE uint64_t simd_octet_signs(Octets x) {
    uint8x16_t bits = vcltzq_s8((int8x16_t)x) & (uint8x16_t)vdupq_n_u64(0x8040201008040201);
    for (int i = 0; i < 3; i++)
        bits = vpaddq_u8(bits, bits);
    return vgetq_lane_u16((uint16x8_t)bits, 0);
}

static ALWAYS_INLINE Octets simd_spread_bytes(uint64_t bits) {
    return (Octets)vqtbl1q_u8((uint8x16_t)vdupq_n_u64(bits), vcombine_u8(vdup_n_u8(0), vdup_n_u8(1)));
}

static ALWAYS_INLINE Ints simd_min(Ints a, Ints b) {
    return vminq_s32(a, b);
}

static ALWAYS_INLINE Ints simd_max(Ints a, Ints b) {
    return vmaxq_s32(a, b);
}

// NEON's own maximum would pass a NaN on, or at best a signalling one.
static ALWAYS_INLINE Floats simd_clamp(Floats x, float low, float high) {
    return vminq_f32((float32x4_t)simd_select(x > low, (Ints)x, (Ints)simd_floats(low)), simd_floats(high));
}

// NEON's alone: the top byte of each lane of four vectors, whose signs can then be taken at once.
static ALWAYS_INLINE Octets simd_high_bytes(const Ints x[4]) {
    return (Octets)vuzp2q_u8((uint8x16_t)vuzp2q_u16((uint16x8_t)x[0], (uint16x8_t)x[1]),
                             (uint8x16_t)vuzp2q_u16((uint16x8_t)x[2], (uint16x8_t)x[3]));
}
