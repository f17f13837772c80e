// A band of one-word pixels is two rows, interleaved two pixels at a time. Of wider pixels, each two planes
// are woven into two rows of pairs of words, and pixels of four words zip two such rows together.
#include "cpu/kernel/swizzle.h"

typedef uint64_t Pairs SIMD_VECTOR(32);

// Each shuffle of two vectors is given by the four indices that it has at lane `i`.
#if SIMD_LANES == 16
#define SHUFFLE(a, b, four, n) SIMD_SHUFFLE(Words, a, b, four(0, n), four(4, n), four(8, n), four(12, n))
#elif SIMD_LANES == 8
#define SHUFFLE(a, b, four, n) SIMD_SHUFFLE(Words, a, b, four(0, n), four(4, n))
#else
#define SHUFFLE(a, b, four, n) SIMD_SHUFFLE(Words, a, b, four(0, n))
#endif
#define FOUR(first, second, third) first, (first) + (second), (first) + (third), (first) + (second) + (third)
#define WEAVE(i, row) FOUR((i) + 2 * (row), SIMD_LANES, 1)
#define UNWEAVE(i, plane) FOUR((i) + (plane), 2, SIMD_LANES)
#define ZIP(i, half) FOUR(((i) + (half)*SIMD_LANES) / 2, 1, SIMD_LANES)
#define UNZIP(i, side) FOUR(2 * (i) + 2 * (side), 1, 4)

enum {
    BAND_VECTORS = BAND_CELLS / SIMD_LANES
};

static uint8_t *row_at(Pixels rows, int32_t y) {
    return (uint8_t *)rows.data + y * rows.stride;
}

static ALWAYS_INLINE void weave(Words *lower, Words *upper, const uint8_t *planes, const size_t words) {
    Words pairs[2][2];
    for (size_t i = 0; i < words / 2; i++) {
        Words even = SIMD_AT(const Words, planes + 2 * i * PLANE_BYTES);
        Words odd = SIMD_AT(const Words, planes + (2 * i + 1) * PLANE_BYTES);
        pairs[0][i] = SHUFFLE(even, odd, WEAVE, 0);
        pairs[1][i] = SHUFFLE(even, odd, WEAVE, 1);
    }
    for (int row = 0; row < 2; row++) {
        Words *to = row ? upper : lower;
        to[0] = words == 2 ? pairs[row][0] : SHUFFLE(pairs[row][0], pairs[row][1], ZIP, 0);
        if (words == 4)
            to[1] = SHUFFLE(pairs[row][0], pairs[row][1], ZIP, 1);
    }
}

static ALWAYS_INLINE void wide_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks,
                                       const size_t words) {
    for (int32_t y = blocks.y0 * GRID_SIDE; y < blocks.y1 * GRID_SIDE; y += 2) {
        for (int32_t x = blocks.x0; x < blocks.x1; x++) {
            const uint8_t *band = sources[cell_at((uint32_t)x, (uint32_t)y >> BLOCK_SHIFT)] +
                                  sizeof(uint32_t) * cell_at(0, (uint32_t)y);
            for (size_t i = 0; i < BAND_VECTORS; i++) {
                size_t at = ((size_t)x * BAND_VECTORS + i) * (words / 2);
                weave((Words *)row_at(rows, y) + at, (Words *)row_at(rows, y + 1) + at,
                      band + i * sizeof(Words), words);
            }
        }
    }
}

static void narrow_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks) {
    for (int32_t y = blocks.y0 * GRID_SIDE; y < blocks.y1 * GRID_SIDE; y += 2) {
        Pairs *lower = (Pairs *)row_at(rows, y);
        Pairs *upper = (Pairs *)row_at(rows, y + 1);
        for (int32_t x = blocks.x0; x < blocks.x1; x++) {
            const Pairs *band =
                (const Pairs *)sources[cell_at((uint32_t)x, (uint32_t)y >> BLOCK_SHIFT)] + y % GRID_SIDE;
            Pairs left = band[0];
            Pairs right = band[1];
            lower[x] = SIMD_SHUFFLE(Pairs, left, right, 0, 2, 4, 6);
            upper[x] = SIMD_SHUFFLE(Pairs, left, right, 1, 3, 5, 7);
        }
    }
}

void swizzle_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks, uint32_t words) {
    if (words == 1)
        narrow_to_rows(rows, sources, blocks);
    else if (words == 2)
        wide_to_rows(rows, sources, blocks, 2);
    else
        wide_to_rows(rows, sources, blocks, 4);
}

static ALWAYS_INLINE void unweave(uint8_t *planes, const Words *lower, const Words *upper,
                                  const size_t words) {
    Words pairs[2][2];
    for (int row = 0; row < 2; row++) {
        const Words *from = row ? upper : lower;
        pairs[row][0] = words == 2 ? from[0] : SHUFFLE(from[0], from[1], UNZIP, 0);
        if (words == 4)
            pairs[row][1] = SHUFFLE(from[0], from[1], UNZIP, 1);
    }
    for (size_t i = 0; i < words / 2; i++) {
        SIMD_AT(Words, planes + 2 * i * PLANE_BYTES) = SHUFFLE(pairs[0][i], pairs[1][i], UNWEAVE, 0);
        SIMD_AT(Words, planes + (2 * i + 1) * PLANE_BYTES) = SHUFFLE(pairs[0][i], pairs[1][i], UNWEAVE, 1);
    }
}

static ALWAYS_INLINE void wide_from_rows(uint8_t *planes, Pixels rows, const size_t words) {
    for (int32_t y = 0; y < TILE_SIDE; y += 2) {
        for (uint32_t x = 0; x < GRID_SIDE; x++) {
            uint8_t *band = planes + sizeof(uint32_t) * pixel_at(x * GRID_SIDE, (uint32_t)y);
            for (size_t i = 0; i < BAND_VECTORS; i++) {
                size_t at = ((size_t)x * BAND_VECTORS + i) * (words / 2);
                unweave(band + i * sizeof(Words), (const Words *)row_at(rows, y) + at,
                        (const Words *)row_at(rows, y + 1) + at, words);
            }
        }
    }
}

static void narrow_from_rows(uint8_t *planes, Pixels rows) {
    for (uint32_t y = 0; y < TILE_SIDE; y += 2) {
        for (uint32_t x = 0; x < GRID_SIDE; x++) {
            Pairs lower = ((const Pairs *)row_at(rows, (int32_t)y))[x];
            Pairs upper = ((const Pairs *)row_at(rows, (int32_t)y + 1))[x];
            Pairs *band = (Pairs *)(planes + (size_t)4 * pixel_at(x * GRID_SIDE, y));
            band[0] = SIMD_SHUFFLE(Pairs, lower, upper, 0, 4, 1, 5);
            band[1] = SIMD_SHUFFLE(Pairs, lower, upper, 2, 6, 3, 7);
        }
    }
}

void swizzle_from_rows(uint8_t *planes, Pixels rows, uint32_t words) {
    if (words == 1)
        narrow_from_rows(planes, rows);
    else if (words == 2)
        wide_from_rows(planes, rows, 2);
    else
        wide_from_rows(planes, rows, 4);
}
