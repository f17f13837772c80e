// The table of compressed formats, and the walk over a picture's blocks. A strip of blocks is decoded into a
// buffer that stays in the first-level cache, and a conversion takes the part that the picture wants. So no
// decoder knows of edges, alignment or the target's format.
#include "format/compressed/block.h"

// clang-format off
#define ROW(name, gl_enum, family, size, decoded, coding)                                                    \
    {"COMPRESSED_" #name, gl_enum, FORMAT_FAMILY_##family, 4, 4, size, FORMAT_##decoded, FORMAT_##coding}
#define ASTC_ROW(name, gl_enum, width, height, decoded)                                                      \
    {"COMPRESSED_" #name "_ASTC_" #width "x" #height "_KHR", gl_enum, FORMAT_FAMILY_ASTC, width, height, 16, \
     FORMAT_##decoded}
#define ASTC_ROWS(number, width, height)                                                                     \
    ASTC_ROW(RGBA, 0x93B0 + (number), width, height, RGBA8),                                                 \
    ASTC_ROW(SRGB8_ALPHA8, 0x93D0 + (number), width, height, SRGBA8)

const FormatCompression format_compressions[] = {
    ROW(RGB_S3TC_DXT1_EXT,              0x83F0, S3TC,       8, RGBX8,      DXT1),
    ROW(RGBA_S3TC_DXT1_EXT,             0x83F1, S3TC,       8, RGBA8,      DXT1_ALPHA),
    ROW(RGBA_S3TC_DXT3_EXT,             0x83F2, S3TC,      16, RGBA8,      DXT3),
    ROW(RGBA_S3TC_DXT5_EXT,             0x83F3, S3TC,      16, RGBA8,      DXT5),
    ROW(SRGB_S3TC_DXT1_EXT,             0x8C4C, S3TC_SRGB,  8, SRGBA8,     DXT1),
    ROW(SRGB_ALPHA_S3TC_DXT1_EXT,       0x8C4D, S3TC_SRGB,  8, SRGBA8,     DXT1_ALPHA),
    ROW(SRGB_ALPHA_S3TC_DXT3_EXT,       0x8C4E, S3TC_SRGB, 16, SRGBA8,     DXT3),
    ROW(SRGB_ALPHA_S3TC_DXT5_EXT,       0x8C4F, S3TC_SRGB, 16, SRGBA8,     DXT5),
    ROW(RED_RGTC1_EXT,                  0x8DBB, RGTC,       8, RX8,        RGTC1),
    ROW(SIGNED_RED_RGTC1_EXT,           0x8DBC, RGTC,       8, RX8_SNORM,  RGTC1_SIGNED),
    ROW(RED_GREEN_RGTC2_EXT,            0x8DBD, RGTC,      16, RGX8,       RGTC2),
    ROW(SIGNED_RED_GREEN_RGTC2_EXT,     0x8DBE, RGTC,      16, RGX8_SNORM, RGTC2_SIGNED),
    ROW(RGBA_BPTC_UNORM_EXT,            0x8E8C, BPTC,      16, RGBA8,      BC7),
    ROW(SRGB_ALPHA_BPTC_UNORM_EXT,      0x8E8D, BPTC,      16, SRGBA8,     BC7),
    ROW(RGB_BPTC_SIGNED_FLOAT_EXT,      0x8E8E, BPTC,      16, RGBX16F,    BC6H_SIGNED),
    ROW(RGB_BPTC_UNSIGNED_FLOAT_EXT,    0x8E8F, BPTC,      16, RGBX16F,    BC6H),
    ROW(RGB_ETC1_WEBGL,                 0x8D64, ETC1,       8, RGBX8,      ETC),
    ROW(R11_EAC,                        0x9270, ETC2,       8, RX16F,      EAC_R),
    ROW(SIGNED_R11_EAC,                 0x9271, ETC2,       8, RX16F,      EAC_R_SIGNED),
    ROW(RG11_EAC,                       0x9272, ETC2,      16, RG16F,      EAC_RG),
    ROW(SIGNED_RG11_EAC,                0x9273, ETC2,      16, RG16F,      EAC_RG_SIGNED),
    ROW(RGB8_ETC2,                      0x9274, ETC2,       8, RGBX8,      ETC),
    ROW(SRGB8_ETC2,                     0x9275, ETC2,       8, SRGBA8,     ETC),
    ROW(RGB8_PUNCHTHROUGH_ALPHA1_ETC2,  0x9276, ETC2,       8, RGBA8,      ETC_PUNCHTHROUGH),
    ROW(SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, 0x9277, ETC2,       8, SRGBA8,     ETC_PUNCHTHROUGH),
    ROW(RGBA8_ETC2_EAC,                 0x9278, ETC2,      16, RGBA8,      ETC_EAC),
    ROW(SRGB8_ALPHA8_ETC2_EAC,          0x9279, ETC2,      16, SRGBA8,     ETC_EAC),
    ASTC_ROWS(0, 4, 4),   ASTC_ROWS(1, 5, 4),    ASTC_ROWS(2, 5, 5),    ASTC_ROWS(3, 6, 5),
    ASTC_ROWS(4, 6, 6),   ASTC_ROWS(5, 8, 5),    ASTC_ROWS(6, 8, 6),    ASTC_ROWS(7, 8, 8),
    ASTC_ROWS(8, 10, 5),  ASTC_ROWS(9, 10, 6),   ASTC_ROWS(10, 10, 8),  ASTC_ROWS(11, 10, 10),
    ASTC_ROWS(12, 12, 10), ASTC_ROWS(13, 12, 12),
};
// clang-format on

const FormatCompression *format_compression(uint32_t gl_enum) {
    for (size_t i = 0; i < FORMAT_COMPRESSION_COUNT; i++)
        if (format_compressions[i].gl_enum == gl_enum)
            return &format_compressions[i];
    return NULL;
}

uint64_t format_compressed_size(const FormatCompression *compression, uint32_t width, uint32_t height) {
    uint64_t blocks =
        divide_up(width, compression->block_width) * divide_up(height, compression->block_height);
    uint64_t size;
    return __builtin_mul_overflow(blocks, compression->block_size, &size) ? UINT64_MAX : size;
}

static void decode_strip(const FormatRows *rows, uint32_t *texels, const FormatCompression *compression,
                         const uint8_t *blocks, size_t count) {
    size_t size = compression->block_size;
    if (compression->family == FORMAT_FAMILY_ASTC) {
        for (size_t i = 0; i < count; i++)
            format_decode_astc(texels + i * compression->block_width, blocks + i * size, compression);
        return;
    }
    FormatBits padded[FORMAT_STRIP_BLOCKS];
    size_t whole = align_up(count, FORMAT_BLOCK_GROUP);
    if (whole > count)
        blocks = memcpy(memset(padded, 0, whole * size), blocks, count * size);
    rows->decoders[compression->coding](texels, blocks, compression->coding, whole);
}

bool format_decompress(Pixels to, const FormatCompression *compression, Bytes blocks, uint32_t width,
                       uint32_t height) {
    if (blocks.size < format_compressed_size(compression, width, height))
        return false;

    _Alignas(CACHE_LINE) uint32_t strip[FORMAT_LARGEST_BLOCK * FORMAT_PITCH];
    Pixels from = {strip, FORMAT_PITCH * sizeof *strip, compression->decoded};
    size_t texel_words = format_info(from.format)->size / sizeof *strip;
    size_t strip_width =
        FORMAT_STRIP_WORDS / texel_words / compression->block_width * compression->block_width;
    FormatPlan plan;
    format_plan(&plan, isa_best(), to.format, from.format, from.format, ALPHA_KEEP);
    const uint8_t *block = blocks.data;

    for (size_t top = 0; top < height; top += compression->block_height) {
        for (size_t left = 0; left < width; left += strip_width) {
            uint32_t columns = MIN(strip_width, width - left);
            uint32_t rows = MIN(compression->block_height, height - top);
            size_t count = divide_up(columns, compression->block_width);
            decode_strip(plan.rows, strip, compression, block, count);
            block += count * compression->block_size;

            uint8_t *row = (uint8_t *)to.data + (ptrdiff_t)top * to.stride;
            Pixels part = {row + left * format_info(to.format)->size, to.stride, to.format};
            format_run(&plan, part, from, columns, rows);
        }
    }
    return true;
}
