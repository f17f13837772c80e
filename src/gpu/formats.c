// How the driver keeps each format. OpenGL ES draws to few formats of three channels and none of luminance,
// so those are widened; and depth of 24 bits and stencil always come together, so that any two can be
// blitted.
#include "gpu/device.h"

#define ROW(layout, internal_format, format, type)                                                           \
    [FORMAT_##layout] = {FORMAT_##layout, internal_format, format, type}
#define FAMILY(suffix, r, rg, rgba, type)                                                                    \
    ROW(R##suffix, r, GL_RED, type), ROW(RG##suffix, rg, GL_RG, type), ROW(RGBA##suffix, rgba, GL_RGBA, type)
#define INTEGERS(suffix, r, rg, rgba, type)                                                                  \
    ROW(R##suffix, r, GL_RED_INTEGER, type), ROW(RG##suffix, rg, GL_RG_INTEGER, type),                       \
        ROW(RGBA##suffix, rgba, GL_RGBA_INTEGER, type)

// The formats that the driver has.
static const GpuFormat formats[FORMAT_COUNT] = {
    FAMILY(8, GL_R8, GL_RG8, GL_RGBA8, GL_UNSIGNED_BYTE),
    FAMILY(8_SNORM, GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM, GL_BYTE),
    FAMILY(16F, GL_R16F, GL_RG16F, GL_RGBA16F, GL_HALF_FLOAT),
    FAMILY(32F, GL_R32F, GL_RG32F, GL_RGBA32F, GL_FLOAT),
    INTEGERS(8I, GL_R8I, GL_RG8I, GL_RGBA8I, GL_BYTE),
    INTEGERS(8UI, GL_R8UI, GL_RG8UI, GL_RGBA8UI, GL_UNSIGNED_BYTE),
    INTEGERS(16I, GL_R16I, GL_RG16I, GL_RGBA16I, GL_SHORT),
    INTEGERS(16UI, GL_R16UI, GL_RG16UI, GL_RGBA16UI, GL_UNSIGNED_SHORT),
    INTEGERS(32I, GL_R32I, GL_RG32I, GL_RGBA32I, GL_INT),
    INTEGERS(32UI, GL_R32UI, GL_RG32UI, GL_RGBA32UI, GL_UNSIGNED_INT),
    ROW(RGB8, GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE),
    ROW(RGB8_SNORM, GL_RGB8_SNORM, GL_RGB, GL_BYTE),
    ROW(RGB10_A2, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV),
    ROW(RGB10_A2UI, GL_RGB10_A2UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT_2_10_10_10_REV),
    ROW(RG11F_B10F, GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV),
    ROW(SRGBA8, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE),
    ROW(DEPTH16, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT),
    ROW(DEPTH32F, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT),
    ROW(DEPTH24_STENCIL8, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8),
    ROW(DEPTH32F_STENCIL8, GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV),
};

const GpuFormat *gpu_format(Format format) {
    if (formats[format].layout)
        return &formats[format];
    const FormatInfo *info = format_info(format);
    if (info->depth_bits || info->stencil_bits)
        return &formats[FORMAT_DEPTH24_STENCIL8];
    if (format_is_srgb(format))
        return &formats[FORMAT_SRGBA8];

    // The narrowest that holds it, with four channels of one size.
    uint8_t bits = MAX(info->channels[0].bits, info->channels[3].bits);
    for (const GpuFormat *row = formats; row < formats + FORMAT_COUNT; row++) {
        const FormatInfo *wide = row->layout ? format_info(row->layout) : NULL;
        if (wide && wide->kind == info->kind && wide->channels[3].bits >= bits)
            return row;
    }
    return &formats[FORMAT_RGBA32F];
}

// OpenGL ES 3.2, section 16.1.2. sRGB is read as it is stored.
const GpuFormat *gpu_read_format(Format format) {
    static const Format by_kind[] = {
        [FORMAT_UNORM] = FORMAT_RGBA8, [FORMAT_SNORM] = FORMAT_RGBA8_SNORM, [FORMAT_FLOAT] = FORMAT_RGBA32F,
        [FORMAT_INT] = FORMAT_RGBA32I, [FORMAT_UINT] = FORMAT_RGBA32UI,
    };
    Format layout = gpu_format(format)->layout;
    return &formats[layout == FORMAT_RGB10_A2 ? layout : by_kind[format_info(layout)->kind]];
}
