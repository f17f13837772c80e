// The loops over runs of pixels that all conversion and filtering are made of. rows/ has them once, and is
// compiled for each instruction set; every set gives the same bits. Runs may lie at any alignment, are not
// empty, and do not overlap what is written.
#pragma once

#include "base/isa.h"
#include "format/format.h"

enum {
    FORMAT_SPAN = 256, // Pixels in a run that should stay in the first-level cache.
    FORMAT_LARGEST_PIXEL = 16,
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

typedef enum FormatS3tc {
    FORMAT_DXT1,
    FORMAT_DXT1_ALPHA,
    FORMAT_DXT3,
    FORMAT_DXT5,
    FORMAT_RGTC1,
    FORMAT_RGTC1_SIGNED,
    FORMAT_RGTC2,
    FORMAT_RGTC2_SIGNED,
} FormatS3tc;

// Decodes a strip of `count` blocks, as compressed/block.h lays it out.
typedef void FormatS3tcDecoder(uint32_t *restrict texels, const void *restrict blocks, FormatS3tc kind,
                               size_t count);

typedef struct FormatRows {
#define X(name) FormatStepFunction *name;
    FORMAT_STEPS(X)
#undef X
    // For pixels of four channels, which are normalised unless they are floats.
    FormatHalver *halve_bytes, *halve_shorts, *halve_floats;
    FormatMixer *mix_bytes, *mix_floats;
    FormatPicker *pick;
    FormatS3tcDecoder *decode_s3tc;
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
