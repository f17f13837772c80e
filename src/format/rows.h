// The loops over runs of pixels that all conversion and filtering are made of. rows/ has them once, and is
// compiled for each instruction set; every set gives the same bits. Runs may lie at any alignment, are not
// empty, and do not overlap what is written.
#pragma once

#include "base/isa.h"
#include "format/format.h"

enum {
    FORMAT_SPAN = 256, // Pixels in a run that should stay in the first-level cache.
    FORMAT_LARGEST_PIXEL = 16,
    FORMAT_BLOCK_GROUP = 16, // Compressed blocks that are decoded together.
    // In a FormatMove, in place of an index.
    FORMAT_BYTE_FILLED = 0x80,
    FORMAT_BYTE_PADDING = 0x81,
};

// Makes each byte of a pixel from one of another pixel's, or from a constant.
typedef struct FormatMove {
    uint8_t to_size, from_size;
    uint8_t group; // How many pixels the tables cover.
    uint8_t reach; // How many pixels further a table's length can reach, on either side.
    uint8_t sources[FORMAT_LARGEST_PIXEL];
    uint8_t fills[FORMAT_LARGEST_PIXEL]; // 0 unless the byte is filled.
} FormatMove;

typedef struct FormatStep FormatStep;
typedef void FormatStepFunction(void *restrict to, const void *restrict from, size_t count,
                                const FormatStep *step);

// One stage of a conversion. Between stages a pixel is four channels of one size.
struct FormatStep {
    FormatStepFunction *run;
    union {
        FormatMove move;        // For `move`,
        const FormatInfo *info; // and for the rest, the format that is packed or has the narrow channels.
    };
};

// clang-format off
#define FORMAT_STEPS(X)                                                                                      \
    X(move)                                                                                                  \
    X(widen)               X(narrow)              /* Channels of 8 or 16 bits, and of 32. */                 \
    X(unpack_bytes)        X(pack_bytes)          /* Fields of 16 bits, and RGBA8. */                        \
    X(unpack_words)        X(pack_words)          /* Fields of 16 or 32 bits, and channels of 32. */         \
    X(unpack_small_floats) X(pack_small_floats)   /* RG11F_B10F and RGBA16F. */                              \
    X(unpack_exponent)     X(pack_exponent)       /* RGB9_E5 and RGBA32F. */                                 \
    X(from_linear)         X(to_linear)           /* SRGBA16 and SRGBA8. */                                  \
    X(premultiply_bytes)   X(unpremultiply_bytes)                                                            \
    X(premultiply_floats)  X(unpremultiply_floats)
// clang-format on

// Gives each pixel the mean of two neighbours in each of two or four rows.
typedef void FormatHalver(void *restrict to, const void *const rows[], size_t row_count, size_t count);
// Gives each pixel a value between two others: the first at a weight of 0, and the second at 1. Unless
// the weight `varies`, there is one for all pixels.
typedef void FormatMixer(void *restrict to, const void *first, const void *second, const float *weights,
                         bool varies, size_t count);
// Copies the pixels at some indices. `size` is 1, 4, 8 or 16.
typedef void FormatPicker(void *restrict to, const void *restrict from, const int32_t *indices, size_t size,
                          size_t count);

// X(coding, decoder): the kinds of 4x4 block.
// clang-format off
#define FORMAT_CODINGS(X)                                                                                    \
    X(DXT1, s3tc)  X(DXT1_ALPHA, s3tc)      X(DXT3, s3tc)  X(DXT5, s3tc)                                     \
    X(RGTC1, s3tc) X(RGTC1_SIGNED, s3tc)    X(RGTC2, s3tc) X(RGTC2_SIGNED, s3tc)                             \
    X(BC6H, bc6h)  X(BC6H_SIGNED, bc6h)     X(BC7, bc7)                                                      \
    X(ETC, etc)    X(ETC_PUNCHTHROUGH, etc) X(ETC_EAC, etc_eac)                                              \
    X(EAC_R, eac)  X(EAC_R_SIGNED, eac)     X(EAC_RG, eac) X(EAC_RG_SIGNED, eac)
// clang-format on

typedef enum FormatCoding {
#define X(coding, decoder) FORMAT_##coding,
    FORMAT_CODINGS(X)
#undef X
    FORMAT_CODING_COUNT
} FormatCoding;

// Decodes a strip of `count` blocks, a multiple of FORMAT_BLOCK_GROUP, as compressed/block.h lays it out.
typedef void FormatDecoder(uint32_t *restrict texels, const void *restrict blocks, FormatCoding coding,
                           size_t count);

typedef struct FormatRows {
#define X(name) FormatStepFunction *name;
    FORMAT_STEPS(X)
#undef X
    // For pixels of four channels, which are normalised unless they are floats.
    FormatHalver *halve_bytes, *halve_shorts, *halve_floats;
    FormatMixer *mix_bytes, *mix_floats;
    FormatPicker *pick;
    FormatDecoder *decoders[FORMAT_CODING_COUNT];
} FormatRows;

extern const FormatRows format_portable_rows, format_avx2_rows, format_avx512_rows;

static inline const FormatRows *format_rows(Isa isa) {
#if defined(__x86_64__)
    if (isa != ISA_INTERPRETER)
        return isa == ISA_AVX512 ? &format_avx512_rows : &format_avx2_rows;
#endif
    (void)isa;
    return &format_portable_rows;
}
