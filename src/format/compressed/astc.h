// ASTC's LDR profile, in two dimensions. A block divides its texels among up to four partitions, each with
// two endpoint colours, and holds a grid of weights that is stretched over the texels. astc.c reads the
// block's layout, astc_sequence.c its numbers and astc_endpoints.c its colours; astc_texels.c paints the
// result.
#pragma once

#include "format/compressed/block.h"

enum {
    ASTC_MOST_PARTITIONS = 4,
    ASTC_MOST_WEIGHTS = 64,
    ASTC_MOST_COLOR_VALUES = 18,
    ASTC_SEQUENCE_OVERRUN = 4, // Sequences are decoded in whole groups.
    ASTC_NO_CHANNEL = 4,
};

#define ASTC_ERROR_COLOR format_rgba(255, 0, 255, 255)

// The number of levels that a sequence's values have: an index, in rising order, into 2, 3, 4, 5, 6, 8, 10,
// 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192 and 256. Weights have up to 32, and colours 6 or
// more.
typedef enum AstcRange {
    ASTC_RANGE_6 = 4,
    ASTC_RANGE_32 = 11,
    ASTC_RANGE_256 = 20,
} AstcRange;

// A legal block, unpacked.
typedef struct AstcBlock {
    unsigned grid_width, grid_height;
    unsigned second_plane_channel; // The one that has weights of its own, or ASTC_NO_CHANNEL.
    unsigned partition_count, partition_seed;
    uint32_t endpoints[ASTC_MOST_PARTITIONS][2]; // RGBA8.
    // For each plane, rows of weights from 0 to 64. The one after the last is read, and counts for nothing.
    uint8_t weights[2][ASTC_MOST_WEIGHTS + ASTC_SEQUENCE_OVERRUN];
} AstcBlock;

unsigned format_astc_sequence_bits(AstcRange range, unsigned count);
// The range with the most levels in which `count` values fit `bits` bits, as they must with 6 levels.
AstcRange format_astc_finest_range(unsigned count, unsigned bits);

// These decode the sequence at the bottom of `bits`, to weights from 0 to 64 and to bytes.
void format_astc_read_weights(uint8_t *weights, FormatBits bits, AstcRange range, unsigned count);
void format_astc_read_colors(uint8_t *values, FormatBits bits, AstcRange range, unsigned count);

static inline unsigned format_astc_value_count(unsigned endpoint_mode) {
    return 2 * (endpoint_mode / 4 + 1);
}

// Both endpoints of an HDR mode are the error colour.
void format_astc_make_endpoints(uint32_t endpoints[2], unsigned endpoint_mode, const uint8_t *values);

void format_astc_paint(uint32_t *texels, const AstcBlock *block, const FormatCompression *compression);
