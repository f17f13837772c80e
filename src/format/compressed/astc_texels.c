// Paints an unpacked ASTC block: stretches its weights over the texels, finds each texel's partition, and
// interpolates that partition's endpoints. All of it fits 16 bits, so eight texels of a row are done at once.
// The result is the highest 8 bits of the specification's 16, which it calls decode_unorm8.
#include "format/compressed/astc.h"

enum {
    LANES = 8,
    SMALL_BLOCK_TEXELS = 31, // A block with fewer has its partitions' pattern at twice the scale.
};

typedef int16_t Lanes __attribute__((vector_size(2 * LANES)));
typedef uint16_t UnsignedLanes __attribute__((vector_size(2 * LANES)));

// A partition's score is x_step * x + y_step * y + start, in six bits, and a texel goes to the highest.
typedef struct Score {
    int16_t x_step, y_step, start;
} Score;

static Lanes splat(uint32_t value) {
    return (Lanes){0} + (int16_t)value;
}

static Lanes choose(Lanes mask, Lanes if_set, Lanes if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

// The section "Weight Infill": the distance between texels on the grid, in 1024ths of a cell.
static unsigned grid_step(unsigned texels, unsigned grid_size) {
    return (1024 + texels / 2) / (texels - 1) * (grid_size - 1);
}

// Gives the weights of one plane for the columns `x` of every row.
static void infill(Lanes *weights, const uint8_t *grid, const AstcBlock *block, Lanes x,
                   const FormatCompression *compression) {
    Lanes s = (x * splat(grid_step(compression->block_width, block->grid_width)) + 32) >> 6;
    Lanes columns = s >> 4, right = s & 15;

    // In each row of the grid, the weight to a texel's left and, a byte higher, the one to its right.
    Lanes pairs[FORMAT_LARGEST_BLOCK + 1];
    for (unsigned row = 0; row < block->grid_height; row++, grid += block->grid_width) {
        Lanes gathered = {0};
        for (unsigned lane = 0; lane < LANES; lane++) {
            int16_t pair;
            memcpy(&pair, grid + columns[lane], sizeof pair);
            gathered[lane] = pair;
        }
        pairs[row] = gathered;
    }
    pairs[block->grid_height] = splat(0);

    unsigned step = grid_step(compression->block_height, block->grid_height);
    for (unsigned y = 0; y < compression->block_height; y++) {
        unsigned t = (y * step + 32) >> 6;
        Lanes above = pairs[t >> 4], below = pairs[(t >> 4) + 1];
        Lanes down = splat(t & 15), both = (right * down + 8) >> 4;
        Lanes sum = (above & 255) * (16 - right - down + both) + (above >> 8) * (right - both) +
                    (below & 255) * (down - both) + (below >> 8) * both;
        weights[y] = (sum + 8) >> 4;
    }
}

// The specification's hash52.
static uint32_t hash_seed(uint32_t seed) {
    seed ^= seed >> 15;
    seed *= (1 - (1U << 17)) * (1 + (1U << 7)) * (1 + (1U << 4));
    seed ^= seed >> 5;
    seed *= 1 + (1U << 16);
    seed ^= seed >> 7;
    seed ^= seed >> 3;
    seed ^= seed << 6;
    return seed ^ seed >> 17;
}

// The section "Partition Pattern Generation".
static void make_scores(Score *scores, const AstcBlock *block, const FormatCompression *compression) {
    unsigned seed = block->partition_seed, count = block->partition_count;
    uint32_t hash = hash_seed(seed + 1024 * (count - 1));
    unsigned shifts[2] = {count == 3 ? 6 : 5, seed & 2 ? 4 : 5};
    unsigned scale = compression->block_width * compression->block_height < SMALL_BLOCK_TEXELS ? 2 : 1;
    for (unsigned i = 0; i < count; i++) {
        unsigned x = format_field(hash, 8 * i, 4), y = format_field(hash, 8 * i + 4, 4);
        scores[i] = (Score){scale * (x * x >> shifts[seed & 1]), scale * (y * y >> shifts[~seed & 1]),
                            format_field(hash, 14 - 4 * i, 6)};
    }
}

// The section "Weight Application". It widens bytes by repeating them, or for sRGB by appending 0x80.
static Lanes interpolate(Lanes first, Lanes second, Lanes weight, bool is_srgb) {
    Lanes sum = first * 64 + (second - first) * weight;
    return (sum + (is_srgb ? splat(32) : (sum + 32) >> 8)) >> 6;
}

static void store(uint32_t *texels, const Lanes channels[4]) {
    UnsignedLanes low = (UnsignedLanes)channels[0] | (UnsignedLanes)channels[1] << 8;
    UnsignedLanes high = (UnsignedLanes)channels[2] | (UnsignedLanes)channels[3] << 8;
    uint16_t halves[2 * LANES];
    for (unsigned lane = 0; lane < LANES; lane++) {
        halves[2 * lane] = low[lane];
        halves[2 * lane + 1] = high[lane];
    }
    memcpy(texels, halves, sizeof halves);
}

static void paint_columns(uint32_t *texels, const AstcBlock *block, Lanes x,
                          const FormatCompression *compression) {
    unsigned height = compression->block_height, count = block->partition_count;
    bool is_srgb = compression->decoded == FORMAT_SRGBA8;
    Lanes weights[2][FORMAT_LARGEST_BLOCK];
    infill(weights[0], block->weights[0], block, x, compression);
    if (block->second_plane_channel != ASTC_NO_CHANNEL)
        infill(weights[1], block->weights[1], block, x, compression);

    Score scores[ASTC_MOST_PARTITIONS] = {0};
    if (count > 1)
        make_scores(scores, block, compression);

    // For each partition and channel, the first endpoint and, a byte higher, the second.
    Lanes pairs[ASTC_MOST_PARTITIONS][4];
    for (unsigned i = 0; i < count; i++)
        for (unsigned c = 0; c < 4; c++)
            pairs[i][c] = splat(format_field(block->endpoints[i][0], 8 * c, 8) |
                                format_field(block->endpoints[i][1], 8 * c, 8) << 8);

    for (unsigned y = 0; y < height; y++) {
        Lanes chosen[4] = {0}, best = splat(-1);
        for (unsigned i = 0; i < count; i++) {
            Lanes score = (x * scores[i].x_step + splat(y * scores[i].y_step + scores[i].start)) & 63;
            Lanes wins = score > best;
            best = choose(wins, score, best);
            for (unsigned c = 0; c < 4; c++)
                chosen[c] = choose(wins, pairs[i][c], chosen[c]);
        }
        Lanes channels[4];
        for (unsigned c = 0; c < 4; c++)
            channels[c] = interpolate(chosen[c] & 255, chosen[c] >> 8 & 255,
                                      weights[c == block->second_plane_channel][y], is_srgb);
        store(texels + y * FORMAT_PITCH, channels);
    }
}

void format_astc_paint(uint32_t *texels, const AstcBlock *block, const FormatCompression *compression) {
    Lanes last = splat(compression->block_width - 1);
    for (unsigned left = 0; left < compression->block_width; left += LANES) {
        // Lanes past the block repeat its last column, and so stay on the grid.
        Lanes x = (Lanes){0, 1, 2, 3, 4, 5, 6, 7} + splat(left);
        paint_columns(texels + left, block, choose(x > last, last, x), compression);
    }
}
