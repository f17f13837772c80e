// How the driver keeps each format. OpenGL ES draws to few formats of three channels and none of luminance,
// so those are widened; and depth of 24 bits and stencil always come together, so that any two can be
// blitted.
#include "format/gl_names.h"
#include "gpu/device.h"

#define NAMED(layout, internal_format, format, type, ...) [layout] = {layout, internal_format, format, type}
#define ROW(layout) FORMAT_GL_ROW(NAMED, FORMAT_##layout, FORMAT_GL_##layout, )
#define FAMILY(suffix) ROW(R##suffix), ROW(RG##suffix), ROW(RGBA##suffix)

// The formats that the driver has.
// clang-format off
static const GpuFormat formats[FORMAT_COUNT] = {
    FAMILY(8), FAMILY(8_SNORM), FAMILY(16F), FAMILY(32F),
    FAMILY(8I), FAMILY(8UI), FAMILY(16I), FAMILY(16UI), FAMILY(32I), FAMILY(32UI),
    ROW(RGB8), ROW(RGB8_SNORM), ROW(RGB10_A2), ROW(RGB10_A2UI), ROW(RG11F_B10F), ROW(SRGBA8),
    ROW(DEPTH16), ROW(DEPTH32F), ROW(DEPTH24_STENCIL8), ROW(DEPTH32F_STENCIL8),
};
// clang-format on

const GpuFormat *gpu_format(Format format) {
    if (formats[format].layout)
        return &formats[format];
    if (!format_is_color(format))
        return &formats[FORMAT_DEPTH24_STENCIL8];
    if (format_is_srgb(format))
        return &formats[FORMAT_SRGBA8];

    // The narrowest that holds it, with four channels of one size.
    const FormatInfo *info = format_info(format);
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
