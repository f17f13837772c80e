// sRGB's curve, between bytes and the linear 16 bits that devices keep. Every byte survives the round trip.
#pragma once

#include "base/basics.h"

#include <math.h>

extern const uint16_t format_srgb_to_linear[256];

// The encoding formula of OpenGL ES 3.0, section 4.1.8, to within 1/50 before it is rounded. The power is a
// polynomial in the fourth root, which vectorises where a table would not.
static inline uint32_t format_srgb_from_linear(uint32_t linear) {
    float value = (float)(int32_t)linear * (1.0F / 65535), root = sqrtf(sqrtf(value));
    float curved =
        (((19.505587F * root - 82.475079F) * root + 283.58285F) * root + 50.988173F) * root - 16.595734F;
    return (uint32_t)(int32_t)((value < 0.0031308F ? 255 * 12.92F * value : curved) + 0.5F);
}
