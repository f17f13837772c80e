// sRGB's curve, between bytes and the linear 16 bits that devices keep. Every byte survives the round trip.
#pragma once

#include "base/basics.h"

#include <math.h>

extern const uint16_t format_srgb_to_linear[256];

// The encoding formula of OpenGL ES 3.0, section 4.1.8, to within 1/50 before it is rounded. The power is a
// polynomial in the square root, which vectorises where a table would not.
static inline uint32_t format_srgb_from_linear(uint32_t linear) {
    static const float terms[] = {470.00801F, -1926.5353F, 3274.3619F, -3011.8008F,
                                  1664.6232F, -618.57803F, 414.10401F, -11.1649F + 0.5F};
    float value = (float)(int32_t)linear * (1.0F / 65535), root = sqrtf(value), curved = terms[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < COUNT_OF(terms); i++)
        curved = fmaf(curved, root, terms[i]);
    return (uint32_t)(int32_t)(value < 0.0031308F ? fmaf(255 * 12.92F, value, 0.5F) : curved);
}
