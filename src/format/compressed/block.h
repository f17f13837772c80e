// Inside format_decompress: what the decoders share. Their chapters are in the Khronos Data Format
// Specification 1.4.
//
// A decoder writes its texels in the compression's `decoded` format, in rows FORMAT_PITCH words apart. Blocks
// are decoded from left to right, so it may also write up to FORMAT_OVERRUN words past the end of each row.
#pragma once

#include "format/compressed.h"

enum {
    FORMAT_STRIP_WORDS = 256,
    FORMAT_STRIP_BLOCKS = FORMAT_STRIP_WORDS / 4, // At most.
    FORMAT_OVERRUN = 16,
    FORMAT_PITCH = FORMAT_STRIP_WORDS + FORMAT_OVERRUN,
    FORMAT_LARGEST_BLOCK = 12, // Texels a side.
};

// With the sanitizers' checks in it, unrolled code takes minutes to compile.
#if defined(__SANITIZE_ADDRESS__)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

// ASTC alone is decoded a block at a time. rows/ has the others.
void format_decode_astc(uint32_t *texels, const uint8_t *block, const FormatCompression *compression);

// A whole block, with the lowest bit of its first byte lowest.
typedef unsigned __int128 FormatBits;

static inline FormatBits format_load_bits(const uint8_t *bytes) {
    FormatBits bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

// `count` is below 32.
static inline uint32_t format_field(uint64_t bits, unsigned lowest, unsigned count) {
    return (uint32_t)(bits >> lowest) & ((1U << count) - 1);
}

// Reads the lowest `bits` bits as two's complement.
static inline int32_t format_sign_extend(uint32_t value, unsigned bits) {
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

// Widens 4 to 8 bits to a byte by repeating the highest.
static inline uint32_t format_widen(uint32_t value, unsigned bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static inline uint32_t format_clamp_byte(int32_t value) {
    return (uint32_t)CLAMP(value, 0, 255);
}

static inline uint32_t format_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
}
