// The compressed texture formats of WebGL's extensions. A texture is decoded once, when it is uploaded, and
// devices only ever see the result. Any bytes are a valid input, and give the same pixels on every CPU.
#pragma once

#include "format/convert.h"

// One for each extension.
typedef enum FormatFamily {
    FORMAT_FAMILY_S3TC,
    FORMAT_FAMILY_S3TC_SRGB,
    FORMAT_FAMILY_RGTC,
    FORMAT_FAMILY_BPTC,
    FORMAT_FAMILY_ETC1,
    FORMAT_FAMILY_ETC2, // With EAC.
    FORMAT_FAMILY_ASTC, // The LDR profile: what is illegal or HDR decodes as magenta.
} FormatFamily;

typedef struct FormatCompression {
    const char *name; // As WebGL spells its constant.
    uint32_t gl_enum;
    FormatFamily family;
    uint8_t block_width, block_height; // Texels.
    uint8_t block_size;                // Bytes.
    Format decoded;                    // Holds the texels without a loss worth seeing.
    FormatCoding coding;               // Unless it is ASTC.
} FormatCompression;

enum {
    FORMAT_COMPRESSION_COUNT = 55
};

extern const FormatCompression format_compressions[FORMAT_COMPRESSION_COUNT];

// NULL if the value names no compressed format.
const FormatCompression *format_compression(uint32_t gl_enum);

// The bytes in the blocks that cover a picture. UINT64_MAX if they are more than that.
uint64_t format_compressed_size(const FormatCompression *compression, uint32_t width, uint32_t height);

// Decodes rows of blocks, at any alignment, into `width` by `height` pixels, and drops what the last blocks
// hold beyond those. `to` may have any format that `decoded` converts to; its storage format is the usual
// one. Allocates nothing. False, with nothing written, if there are too few bytes.
bool format_decompress(Pixels to, const FormatCompression *compression, Bytes blocks, uint32_t width,
                       uint32_t height);
