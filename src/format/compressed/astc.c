// The layout of an ASTC block. Its mode, partitions and colour values grow up from the lowest bit and its
// weights down from the highest, and the colours take the finest range that fits between. Every case in the
// section "Illegal Encodings" is refused here, which is what keeps the later steps within their arrays.
#include "format/compressed/astc.h"

enum {
    VOID_EXTENT_MODE = 0x1fc,
    FEWEST_WEIGHT_BITS = 24,
    MOST_WEIGHT_BITS = 96,
};

typedef struct Grid {
    unsigned width, height, planes;
    AstcRange range;
} Grid;

// The table "ASTC 2D block mode layout". False if the mode is reserved.
static bool read_grid(Grid *grid, uint32_t mode) {
    unsigned a = format_field(mode, 5, 2), b = format_field(mode, 7, 2);
    unsigned low = format_field(mode, 0, 2), next = format_field(mode, 2, 2);
    unsigned range = 2 * (low ? low : next) + format_field(mode, 4, 1) - 2;
    unsigned planes = 1 + format_field(mode, 10, 1), full_range = range + 6 * format_field(mode, 9, 1);

    if (low && next == 0)
        *grid = (Grid){b + 4, a + 2, planes, full_range};
    else if (low && next == 1)
        *grid = (Grid){b + 8, a + 2, planes, full_range};
    else if (low && next == 2)
        *grid = (Grid){a + 2, b + 8, planes, full_range};
    else if (low && b < 2)
        *grid = (Grid){a + 2, b + 6, planes, full_range};
    else if (low)
        *grid = (Grid){b, a + 2, planes, full_range};
    else if (next == 0 || (b == 3 && a >= 2))
        return false;
    else if (b == 0)
        *grid = (Grid){12, a + 2, planes, full_range};
    else if (b == 1)
        *grid = (Grid){a + 2, 12, planes, full_range};
    else if (b == 2)
        *grid = (Grid){a + 6, format_field(mode, 9, 2) + 6, 1, range};
    else
        *grid = (Grid){a ? 10 : 6, a ? 6 : 10, planes, full_range};
    return true;
}

// Takes bits from just below `*top`, which is at least 16, and lowers it.
static uint32_t take_below(FormatBits bits, unsigned *top, unsigned count) {
    *top -= count;
    return format_field((uint64_t)(bits >> *top), 0, count);
}

// The section "Color Endpoint Mode". Partitions that differ keep the rest of their modes below the weights.
static void read_endpoint_modes(unsigned modes[], unsigned count, FormatBits bits, unsigned *top) {
    if (count == 1) {
        modes[0] = format_field(bits, 13, 4);
        return;
    }
    uint32_t field = format_field(bits, 23, 6);
    unsigned selector = field & 3;
    if (selector)
        field |= take_below(bits, top, 3 * count - 4) << 6;
    for (unsigned i = 0; i < count; i++) {
        unsigned class = selector - 1 + format_field(field, 2 + i, 1);
        modes[i] = selector ? 4 * class + format_field(field, 2 + count + 2 * i, 2) : field >> 2;
    }
}

// Reads all that lies below bit `top`, where the weights end.
static bool read_colors(AstcBlock *block, FormatBits bits, unsigned top, unsigned planes) {
    unsigned modes[ASTC_MOST_PARTITIONS] = {0}, count = 0;
    read_endpoint_modes(modes, block->partition_count, bits, &top);
    block->second_plane_channel = planes == 2 ? take_below(bits, &top, 2) : ASTC_NO_CHANNEL;
    for (unsigned i = 0; i < block->partition_count; i++)
        count += format_astc_value_count(modes[i]);

    unsigned bottom = block->partition_count == 1 ? 17 : 29;
    if (count > ASTC_MOST_COLOR_VALUES || bottom + format_astc_sequence_bits(ASTC_RANGE_6, count) > top)
        return false;
    AstcRange range = format_astc_finest_range(count, top - bottom);

    uint8_t values[ASTC_MOST_COLOR_VALUES + ASTC_SEQUENCE_OVERRUN];
    format_astc_read_colors(values, bits >> bottom, range, count);
    for (unsigned i = 0, at = 0; i < block->partition_count; at += format_astc_value_count(modes[i++]))
        format_astc_make_endpoints(block->endpoints[i], modes[i], &values[at]);
    return true;
}

static uint64_t reverse(uint64_t bits) {
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(bits);
}

static void read_weights(AstcBlock *block, FormatBits bits, Grid grid) {
    FormatBits reversed = (FormatBits)reverse((uint64_t)bits) << 64 | reverse((uint64_t)(bits >> 64));
    unsigned count = grid.width * grid.height;
    memset(block->weights, 0, sizeof block->weights);
    format_astc_read_weights(block->weights[0], reversed, grid.range, count * grid.planes);
    if (grid.planes == 2) // They alternate.
        for (unsigned i = 0; i < count; i++) {
            block->weights[1][i] = block->weights[0][2 * i + 1];
            block->weights[0][i] = block->weights[0][2 * i];
        }
}

// False if the block is illegal.
static bool read_block(AstcBlock *block, FormatBits bits, const FormatCompression *compression) {
    Grid grid;
    if (!read_grid(&grid, format_field(bits, 0, 11)))
        return false;
    if (grid.width > compression->block_width || grid.height > compression->block_height)
        return false;
    unsigned weight_count = grid.width * grid.height * grid.planes;
    unsigned weight_bits = format_astc_sequence_bits(grid.range, weight_count);
    if (weight_count > ASTC_MOST_WEIGHTS || weight_bits < FEWEST_WEIGHT_BITS ||
        weight_bits > MOST_WEIGHT_BITS)
        return false;

    block->grid_width = grid.width;
    block->grid_height = grid.height;
    block->partition_count = 1 + format_field(bits, 11, 2);
    block->partition_seed = format_field(bits, 13, 10);
    if (grid.planes == 2 && block->partition_count == ASTC_MOST_PARTITIONS)
        return false;
    read_weights(block, bits, grid);
    return read_colors(block, bits, 128 - weight_bits, grid.planes);
}

// A block of one colour. Its extent only tells how far that colour goes on, but has to be legal.
static uint32_t void_extent_color(const uint8_t *bytes) {
    uint64_t bits = (uint64_t)format_load_bits(bytes);
    bool is_hdr = format_field(bits, 9, 1), has_reserved_ones = format_field(bits, 10, 2) == 3;
    bool has_extent = bits >> 12 != UINT64_MAX >> 12;
    bool is_ordered = format_field(bits, 12, 13) < format_field(bits, 25, 13) &&
                      format_field(bits, 38, 13) < format_field(bits, 51, 13);
    if (is_hdr || !has_reserved_ones || (has_extent && !is_ordered))
        return ASTC_ERROR_COLOR;
    return format_rgba(bytes[9], bytes[11], bytes[13], bytes[15]);
}

static void fill(uint32_t *texels, uint32_t color, const FormatCompression *compression) {
    for (unsigned y = 0; y < compression->block_height; y++)
        for (unsigned x = 0; x < FORMAT_LARGEST_BLOCK; x++) // Within the overrun of the narrowest block.
            texels[y * FORMAT_PITCH + x] = color;
}

void format_decode_astc(uint32_t *texels, const uint8_t *block, const FormatCompression *compression) {
    FormatBits bits = format_load_bits(block);
    AstcBlock unpacked;
    if (format_field(bits, 0, 9) == VOID_EXTENT_MODE)
        fill(texels, void_extent_color(block), compression);
    else if (read_block(&unpacked, bits, compression))
        format_astc_paint(texels, &unpacked, compression);
    else
        fill(texels, ASTC_ERROR_COLOR, compression);
}
