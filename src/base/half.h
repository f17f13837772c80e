// IEEE 754 half-precision numbers, converted with integers so that no floating-point state matters.
#pragma once

#include "base/basics.h"

enum {
    HALF_ONE = 0x3c00
};

static inline float half_to_float(uint16_t half) {
    uint32_t sign = (uint32_t)(half & 0x8000) << 16;
    uint32_t magnitude = half & 0x7fff;
    if (magnitude >= 0x7c00) // Infinity, and NaN, which becomes quiet as it does in hardware.
        return float_from_bits(sign | (magnitude > 0x7c00 ? 0x7fc00000 : 0x7f800000) | magnitude << 13);
    if (magnitude < 0x0400) // A denormal half is a normal float, and this product is exact.
        return float_from_bits(sign | float_to_bits((float)magnitude * 0x1p-24F));
    return float_from_bits(sign | ((magnitude << 13) + ((127 - 15) << 23)));
}

// Rounds to the nearest, and ties to even.
static inline uint16_t half_from_float(float value) {
    uint32_t sign = float_to_bits(value) >> 16 & 0x8000;
    uint32_t magnitude = float_to_bits(value) & 0x7fffffff;
    if (magnitude > 0x7f800000)
        return (uint16_t)(sign | 0x7e00 | (magnitude >> 13 & 0x3ff));

    int exponent = (int)(magnitude >> 23) - (127 - 15);
    if (exponent < -10)
        return (uint16_t)sign;
    uint32_t wide = exponent > 0 ? magnitude - ((127 - 15) << 23) : (magnitude & 0x7fffff) | 0x800000;
    int dropped = exponent > 0 ? 13 : 14 - exponent;
    uint32_t rounded = (wide + (1U << (dropped - 1)) - 1 + (wide >> dropped & 1)) >> dropped;
    return (uint16_t)(sign | MIN(rounded, 0x7c00));
}
