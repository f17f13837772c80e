// The one table of pixel formats: how each lies in memory, and what a device keeps it as.
#pragma once

#include "base/basics.h"

// X is padding. Packed formats (565, 4444, 5551) are 16-bit words with red in the top bits.
typedef enum Format {
    FORMAT_NONE,
    FORMAT_RGBA8,
    FORMAT_RGBX8,
    FORMAT_RGB8,
    FORMAT_RGB565,
    FORMAT_RGBA4,
    FORMAT_RGB5_A1,
    FORMAT_L8,
    FORMAT_A8,
    FORMAT_LA8,
    FORMAT_RGBA16F,
    FORMAT_RGBX16F,
    FORMAT_RGB16F,
    FORMAT_L16F,
    FORMAT_A16F,
    FORMAT_LA16F,
    FORMAT_RGBA32F,
    FORMAT_RGBX32F,
    FORMAT_RGB32F,
    FORMAT_L32F,
    FORMAT_A32F,
    FORMAT_LA32F,
    FORMAT_DEPTH16,
    FORMAT_DEPTH24,
    FORMAT_DEPTH24_STENCIL8,
    FORMAT_STENCIL8,
    FORMAT_COUNT,
} Format;

typedef enum FormatKind {
    FORMAT_UNORM,
    FORMAT_FLOAT,
} FormatKind;

typedef struct FormatChannel {
    uint8_t bits;  // 0 if the format lacks it: colour then reads as 0, and alpha as 1.
    uint8_t shift; // Its lowest bit within the little-endian pixel.
} FormatChannel;

typedef struct FormatInfo {
    const char *name;
    uint8_t size; // Bytes a pixel.
    FormatKind kind;
    FormatChannel channels[4]; // Luminance is the same channel three times, and is written from red.
    uint8_t depth_bits, stencil_bits;
    // The RGBA or RGBX format of 8-bit, half or float channels that holds this one's colour without loss.
    Format storage;
} FormatInfo;

const FormatInfo *format_info(Format format);
