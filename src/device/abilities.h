// What one device can do, of all that device/state.h can say. It is never asked for more.
#pragma once

#include "device/state.h"
#include "glsl/device_limits.h"

typedef enum DeviceFeature {
    DEVICE_CLIP_CONTROL = 1 << 0, // DeviceRaster's flips_y and depth_from_zero.
    DEVICE_DEPTH_CLAMP = 1 << 1,
    DEVICE_OFFSET_LIMIT = 1 << 2,
    DEVICE_OUTLINES = 1 << 3,
    DEVICE_DISTANCES = 1 << 4, // For clipping and culling.
    DEVICE_NOPERSPECTIVE = 1 << 5,
    DEVICE_SECOND_COLOR = 1 << 6,
    DEVICE_FLOAT_BLEND = 1 << 7,  // Of 32-bit floats,
    DEVICE_FLOAT_FILTER = 1 << 8, // and likewise.
    DEVICE_ANISOTROPY = 1 << 9,
    DEVICE_MIRROR_ONCE = 1 << 10,
    DEVICE_SAMPLE_COUNTS = 1 << 11, // A query tells how many samples passed, and not only whether any did.
    DEVICE_EVERY_FEATURE = (1 << 12) - 1,
} DeviceFeature;

// No limit is above its DEVICE_MAX_ constant.
typedef struct DeviceAbilities {
    uint32_t features;     // DeviceFeatures
    uint32_t size, layers; // Powers of two.
    uint32_t point_size, anisotropy;
    uint32_t subpixel_bits;
    uint32_t block_alignment; // Of the offset of a uniform block's range; at least 16.
    uint32_t stride;          // Of an attribute.
    GlslLimits shaders;
} DeviceAbilities;

#define DEVICE_FULL_ABILITIES                                                                                \
    (DeviceAbilities) {                                                                                      \
        DEVICE_EVERY_FEATURE, DEVICE_MAX_SIZE, DEVICE_MAX_LAYERS, DEVICE_MAX_POINT_SIZE,                     \
            DEVICE_MAX_ANISOTROPY, DEVICE_SUBPIXEL_BITS, 16, INT32_MAX, GLSL_FULL_LIMITS                     \
    }
