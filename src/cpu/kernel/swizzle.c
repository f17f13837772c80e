// A band of one-word pixels is two rows, interleaved two pixels at a time. Wider pixels go one by one.
#include "cpu/kernel/swizzle.h"

typedef uint64_t Pairs SIMD_VECTOR(32);

static uint8_t *row_at(Pixels rows, int32_t y) {
    return (uint8_t *)rows.data + y * rows.stride;
}

static void wide_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks, size_t words) {
    for (int32_t y = blocks.y0 * GRID_SIDE; y < blocks.y1 * GRID_SIDE; y++) {
        for (uint32_t x = (uint32_t)blocks.x0 * GRID_SIDE; x < (uint32_t)blocks.x1 * GRID_SIDE; x++) {
            uint32_t pixel = pixel_at(x, (uint32_t)y);
            const uint8_t *from = sources[pixel / GRID_CELLS] + (size_t)4 * (pixel % GRID_CELLS);
            for (size_t word = 0; word < words; word++)
                memcpy(row_at(rows, y) + 4 * (x * words + word), from + word * PLANE_BYTES, 4);
        }
    }
}

void swizzle_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks, uint32_t words) {
    if (words > 1) {
        wide_to_rows(rows, sources, blocks, words);
        return;
    }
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

static void wide_from_rows(uint8_t *planes, Pixels rows, size_t words) {
    for (uint32_t y = 0; y < TILE_SIDE; y++)
        for (uint32_t x = 0; x < TILE_SIDE; x++)
            for (size_t word = 0; word < words; word++)
                memcpy(planes + word * PLANE_BYTES + (size_t)4 * pixel_at(x, y),
                       row_at(rows, (int32_t)y) + 4 * (x * words + word), 4);
}

void swizzle_from_rows(uint8_t *planes, Pixels rows, uint32_t words) {
    if (words > 1) {
        wide_from_rows(planes, rows, words);
        return;
    }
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
