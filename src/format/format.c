// The table of pixel formats.
#include "format/format.h"

// Channels of one width, side by side.
#define RGBA(bits)                                                                                           \
    {                                                                                                        \
        {bits, 0}, {bits, bits}, {bits, 2 * (bits)}, {                                                       \
            bits, 3 * (bits)                                                                                 \
        }                                                                                                    \
    }
#define RGB(bits)                                                                                            \
    {                                                                                                        \
        {bits, 0}, {bits, bits}, {                                                                           \
            bits, 2 * (bits)                                                                                 \
        }                                                                                                    \
    }
#define LA(bits)                                                                                             \
    {                                                                                                        \
        {bits, 0}, {bits, 0}, {bits, 0}, {                                                                   \
            bits, bits                                                                                       \
        }                                                                                                    \
    }
#define L(bits)                                                                                              \
    {                                                                                                        \
        {bits, 0}, {bits, 0}, {                                                                              \
            bits, 0                                                                                          \
        }                                                                                                    \
    }
#define A(bits)                                                                                              \
    {                                                                                                        \
        [3] = { bits, 0 }                                                                                    \
    }

#define COLOR(format, size, kind, storage, ...)                                                              \
    [FORMAT_##format] = {#format, size, FORMAT_##kind, __VA_ARGS__, 0, 0, FORMAT_##storage}
#define DEPTH(format, size, depth_bits, stencil_bits)                                                        \
    [FORMAT_##format] = {#format, size, FORMAT_UNORM, {{0}}, depth_bits, stencil_bits, FORMAT_##format}

static const FormatInfo formats[FORMAT_COUNT] = {
    [FORMAT_NONE] = {.name = "NONE"},
    COLOR(RGBA8, 4, UNORM, RGBA8, RGBA(8)),
    COLOR(RGBX8, 4, UNORM, RGBX8, RGB(8)),
    COLOR(RGB8, 3, UNORM, RGBX8, RGB(8)),
    COLOR(RGB565, 2, UNORM, RGBX8, {{5, 11}, {6, 5}, {5, 0}}),
    COLOR(RGBA4, 2, UNORM, RGBA8, {{4, 12}, {4, 8}, {4, 4}, {4, 0}}),
    COLOR(RGB5_A1, 2, UNORM, RGBA8, {{5, 11}, {5, 6}, {5, 1}, {1, 0}}),
    COLOR(L8, 1, UNORM, RGBX8, L(8)),
    COLOR(A8, 1, UNORM, RGBA8, A(8)),
    COLOR(LA8, 2, UNORM, RGBA8, LA(8)),
    COLOR(RGBA16F, 8, FLOAT, RGBA16F, RGBA(16)),
    COLOR(RGBX16F, 8, FLOAT, RGBX16F, RGB(16)),
    COLOR(RGB16F, 6, FLOAT, RGBX16F, RGB(16)),
    COLOR(L16F, 2, FLOAT, RGBX16F, L(16)),
    COLOR(A16F, 2, FLOAT, RGBA16F, A(16)),
    COLOR(LA16F, 4, FLOAT, RGBA16F, LA(16)),
    COLOR(RGBA32F, 16, FLOAT, RGBA32F, RGBA(32)),
    COLOR(RGBX32F, 16, FLOAT, RGBX32F, RGB(32)),
    COLOR(RGB32F, 12, FLOAT, RGBX32F, RGB(32)),
    COLOR(L32F, 4, FLOAT, RGBX32F, L(32)),
    COLOR(A32F, 4, FLOAT, RGBA32F, A(32)),
    COLOR(LA32F, 8, FLOAT, RGBA32F, LA(32)),
    DEPTH(DEPTH16, 2, 16, 0),
    DEPTH(DEPTH24, 4, 24, 0),
    DEPTH(DEPTH24_STENCIL8, 4, 24, 8),
    DEPTH(STENCIL8, 1, 0, 8),
};

const FormatInfo *format_info(Format format) {
    assert(format < FORMAT_COUNT);
    return &formats[format];
}
