// The table of pixel formats.
#include "format/format.h"

#define COLOR(name, size, kind, storage, ...)                                                                \
    [FORMAT_##name] = {#name, size, FORMAT_##kind, {__VA_ARGS__}, 0, 0, 0, FORMAT_##storage},
#define DEPTH(name, size, kind, depth_bits, depth_shift, stencil_bits, stencil_shift)                        \
    [FORMAT_##name] = {#name,      size,         FORMAT_##kind, {{depth_bits, depth_shift}},                 \
                       depth_bits, stencil_bits, stencil_shift, FORMAT_DEPTH32F},

static const FormatInfo formats[FORMAT_COUNT] = {[FORMAT_NONE] = {.name = "NONE"},
                                                 FORMAT_COLORS(COLOR) FORMAT_DEPTHS(DEPTH)};

const FormatInfo *format_info(Format format) {
    assert(format < FORMAT_COUNT);
    return &formats[format];
}
