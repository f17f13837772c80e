// The one table of pixel formats: how each lies in memory, and what a device keeps it as.
#pragma once

#include "base/basics.h"

// X(name, bytes, kind, storage, channels...). A channel is {bits, lowest bit}; a shared exponent and
// stencil are not listed. A name with X is padded to whole words, as devices keep it.
// clang-format off
#define FORMAT_R(n)    {n, 0}
#define FORMAT_RG(n)   {n, 0}, {n, n}
#define FORMAT_RGB(n)  {n, 0}, {n, n}, {n, 2 * (n)}
#define FORMAT_RGBA(n) {n, 0}, {n, n}, {n, 2 * (n)}, {n, 3 * (n)}
#define FORMAT_L(n)    {n, 0}, {n, 0}, {n, 0}
#define FORMAT_A(n)    {0, 0}, {0, 0}, {0, 0}, {n, 0}
#define FORMAT_LA(n)   {n, 0}, {n, 0}, {n, 0}, {n, n}

#define FORMAT_FAMILY_8(X, suffix, kind)                                                                     \
    X(R8##suffix,    1, kind, RX8##suffix,   FORMAT_R(8))                                                    \
    X(RX8##suffix,   4, kind, RX8##suffix,   FORMAT_R(8))                                                    \
    X(RG8##suffix,   2, kind, RGX8##suffix,  FORMAT_RG(8))                                                   \
    X(RGX8##suffix,  4, kind, RGX8##suffix,  FORMAT_RG(8))                                                   \
    X(RGB8##suffix,  3, kind, RGBX8##suffix, FORMAT_RGB(8))                                                  \
    X(RGBX8##suffix, 4, kind, RGBX8##suffix, FORMAT_RGB(8))                                                  \
    X(RGBA8##suffix, 4, kind, RGBA8##suffix, FORMAT_RGBA(8))
#define FORMAT_FAMILY_16(X, suffix, kind)                                                                    \
    X(R16##suffix,    2, kind, RX16##suffix,   FORMAT_R(16))                                                 \
    X(RX16##suffix,   4, kind, RX16##suffix,   FORMAT_R(16))                                                 \
    X(RG16##suffix,   4, kind, RG16##suffix,   FORMAT_RG(16))                                                \
    X(RGB16##suffix,  6, kind, RGBX16##suffix, FORMAT_RGB(16))                                               \
    X(RGBX16##suffix, 8, kind, RGBX16##suffix, FORMAT_RGB(16))                                               \
    X(RGBA16##suffix, 8, kind, RGBA16##suffix, FORMAT_RGBA(16))
#define FORMAT_FAMILY_32(X, suffix, kind)                                                                    \
    X(R32##suffix,     4, kind, R32##suffix,    FORMAT_R(32))                                                \
    X(RG32##suffix,    8, kind, RG32##suffix,   FORMAT_RG(32))                                               \
    X(RGB32##suffix,  12, kind, RGBX32##suffix, FORMAT_RGB(32))                                              \
    X(RGBX32##suffix, 16, kind, RGBX32##suffix, FORMAT_RGB(32))                                              \
    X(RGBA32##suffix, 16, kind, RGBA32##suffix, FORMAT_RGBA(32))
#define FORMAT_GREYS(X, suffix, n, kind)                                                                     \
    X(L##suffix,  (n) / 8, kind, RGBX##suffix, FORMAT_L(n))                                                  \
    X(A##suffix,  (n) / 8, kind, RGBA##suffix, FORMAT_A(n))                                                  \
    X(LA##suffix, (n) / 4, kind, RGBA##suffix, FORMAT_LA(n))

#define FORMAT_COLORS(X)                                                                                     \
    FORMAT_FAMILY_8(X, , UNORM)                                                                              \
    FORMAT_FAMILY_8(X, _SNORM, SNORM)                                                                        \
    FORMAT_FAMILY_8(X, I, INT)                                                                               \
    FORMAT_FAMILY_8(X, UI, UINT)                                                                             \
    FORMAT_FAMILY_16(X, F, FLOAT)                                                                            \
    FORMAT_FAMILY_16(X, I, INT)                                                                              \
    FORMAT_FAMILY_16(X, UI, UINT)                                                                            \
    FORMAT_FAMILY_32(X, F, FLOAT)                                                                            \
    FORMAT_FAMILY_32(X, I, INT)                                                                              \
    FORMAT_FAMILY_32(X, UI, UINT)                                                                            \
    FORMAT_GREYS(X, 8, 8, UNORM)                                                                             \
    FORMAT_GREYS(X, 16F, 16, FLOAT)                                                                          \
    FORMAT_GREYS(X, 32F, 32, FLOAT)                                                                          \
    X(RGBA16,     8, UNORM, RGBA16,     FORMAT_RGBA(16))                                                     \
    X(BGRA8,      4, UNORM, RGBA8,      {8, 16}, {8, 8}, {8, 0}, {8, 24})                                    \
    X(RGB565,     2, UNORM, RGBX8,      {5, 11}, {6, 5}, {5, 0})                                             \
    X(RGBA4,      2, UNORM, RGBA8,      {4, 12}, {4, 8}, {4, 4}, {4, 0})                                     \
    X(RGB5_A1,    2, UNORM, RGBA8,      {5, 11}, {5, 6}, {5, 1}, {1, 0})                                     \
    X(RGB10_A2,   4, UNORM, RGB10_A2,   {10, 0}, {10, 10}, {10, 20}, {2, 30})                                \
    X(RGB10_A2UI, 4, UINT,  RGB10_A2UI, {10, 0}, {10, 10}, {10, 20}, {2, 30})                                \
    X(RG11F_B10F, 4, FLOAT, RG11F_B10F, {11, 0}, {11, 11}, {10, 22})                                         \
    X(RGB9_E5,    4, FLOAT, RGBX16F,    {9, 0}, {9, 9}, {9, 18})                                             \
    X(SRGB8,      3, UNORM, SRGBX16,    FORMAT_RGB(8))                                                       \
    X(SRGBA8,     4, UNORM, SRGBA16,    FORMAT_RGBA(8))                                                      \
    X(SRGBX16,    8, UNORM, SRGBX16,    FORMAT_RGB(16))                                                      \
    X(SRGBA16,    8, UNORM, SRGBA16,    FORMAT_RGBA(16))

// X(name, bytes, kind, depth channel's bits and lowest bit, stencil's bits and lowest bit). Depth converts as
// red, and is kept as DEPTH32F.
#define FORMAT_DEPTHS(X)                                                                                     \
    X(DEPTH16,           2, UNORM, 16, 0, 0, 0)                                                              \
    X(DEPTH24,           4, UNORM, 24, 8, 0, 0)                                                              \
    X(DEPTH32F,          4, FLOAT, 32, 0, 0, 0)                                                              \
    X(DEPTH24_STENCIL8,  4, UNORM, 24, 8, 8, 0)                                                              \
    X(DEPTH32F_STENCIL8, 8, FLOAT, 32, 0, 8, 32)                                                             \
    X(STENCIL8,          1, UINT,   0, 0, 8, 0)
// clang-format on

// sRGB is kept in SRGBX16 and SRGBA16, whose bits are linear, so that it is filtered and blended like any
// other colour. Only conversion applies the curve, and so never shows anything but sRGB's own values.
typedef enum Format {
    FORMAT_NONE,
#define X(name, ...) FORMAT_##name,
    FORMAT_COLORS(X)
    FORMAT_DEPTHS(X)
#undef X
        FORMAT_COUNT,
} Format;

typedef enum FormatKind {
    FORMAT_UNORM,
    FORMAT_SNORM,
    FORMAT_FLOAT, // Of 32 or 16 bits; or of 11 or 10, which are a half float without its sign and lowest
                  // bits.
    FORMAT_INT,
    FORMAT_UINT,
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
    uint8_t depth_bits, stencil_bits, stencil_shift;
    // A format of one, two or four whole words that holds this one's channels without loss.
    Format storage;
} FormatInfo;

const FormatInfo *format_info(Format format);

// Of red, or else of alpha.
static inline uint32_t format_channel_bits(const FormatInfo *info) {
    return info->channels[0].bits ? info->channels[0].bits : info->channels[3].bits;
}

static inline bool format_is_color(Format format) {
    const FormatInfo *info = format_info(format);
    return !info->depth_bits && !info->stencil_bits;
}

static inline bool format_is_integer(Format format) {
    return format_info(format)->kind >= FORMAT_INT;
}

static inline bool format_is_srgb(Format format) {
    Format storage = format_info(format)->storage;
    return storage == FORMAT_SRGBX16 || storage == FORMAT_SRGBA16;
}
