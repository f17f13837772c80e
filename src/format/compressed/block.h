// Inside format_decompress: the decoders of single blocks, and the pieces that they share. Their chapters are
// in the Khronos Data Format Specification 1.4.
//
// A decoder writes its texels in the compression's `decoded` format, in rows FORMAT_PITCH words apart. Blocks
// are decoded from left to right, so it may also write up to FORMAT_OVERRUN words past the end of each row.
#pragma once

#include "format/compressed.h"

enum {
    FORMAT_STRIP_WORDS = 256,
    FORMAT_OVERRUN = 16,
    FORMAT_PITCH = FORMAT_STRIP_WORDS + FORMAT_OVERRUN,
    FORMAT_LARGEST_BLOCK = 12, // Texels a side.
};

FormatBlockDecoder format_decode_bc6h, format_decode_bc6h_signed, format_decode_bc7;
FormatBlockDecoder format_decode_etc, format_decode_etc_punchthrough, format_decode_etc_eac;
FormatBlockDecoder format_decode_eac, format_decode_eac_signed, format_decode_astc;

// A whole block, with the lowest bit of its first byte lowest.
typedef unsigned __int128 FormatBits;

static inline FormatBits format_load_bits(const uint8_t *bytes) {
    FormatBits bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

static inline uint64_t format_load_little(const uint8_t *bytes) {
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return bits;
}

static inline uint64_t format_load_big(const uint8_t *bytes) {
    return __builtin_bswap64(format_load_little(bytes));
}

// `count` is below 32.
static inline uint32_t format_field(uint64_t bits, unsigned lowest, unsigned count) {
    return (uint32_t)(bits >> lowest) & ((1U << count) - 1);
}

// Removes the lowest bits, fewer than 32, and returns them. Past the end there are zeros.
static inline uint32_t format_take(FormatBits *bits, unsigned count) {
    uint32_t field = format_field((uint64_t)*bits, 0, count);
    *bits >>= count & 31; // The mask spares the compiler the case of a shift across both words.
    return field;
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

// The texel of a 4x4 block that is `index`th in reading order.
static inline uint32_t *format_texel(uint32_t *texels, unsigned index) {
    return &texels[index / 4 * FORMAT_PITCH + index % 4];
}

// Gives a channel of a 4x4 block the palette's entries, which are already shifted to it, and keeps the bits
// in `kept`. The indices are `index_bits` wide and in reading order, from the lowest.
static ALWAYS_INLINE void format_paint(uint32_t *texels, uint32_t kept, const uint32_t *palette,
                                       uint64_t indices, unsigned index_bits) {
    for (unsigned i = 0; i < 16; i++) {
        uint32_t *texel = format_texel(texels, i);
        *texel = (kept ? *texel & kept : 0) | palette[format_field(indices, i * index_bits, index_bits)];
    }
}
