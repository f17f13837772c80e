// sRGB's curve, between bytes and the linear 16 bits that devices keep. Every byte survives the round trip.
#pragma once

#include "base/basics.h"

extern const uint16_t format_srgb_to_linear[256];

// The byte whose linear value is nearest.
static inline uint8_t format_srgb_from_linear(uint32_t linear) {
    uint32_t byte = 0;
    for (uint32_t step = 128; step; step /= 2)
        byte +=
            2 * linear > (uint32_t)format_srgb_to_linear[byte + step - 1] + format_srgb_to_linear[byte + step]
                ? step
                : 0;
    return (uint8_t)byte;
}
