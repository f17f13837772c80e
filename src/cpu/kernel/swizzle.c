// A band of one-word pixels is two rows, interleaved two pixels at a time. Wider pixels go a quad at a time,
// whose planes are transposed.
#include "cpu/kernel/swizzle.h"

typedef uint64_t Pairs SIMD_VECTOR(32);

static uint8_t *row_at(Pixels rows, int32_t y) {
    return (uint8_t *)rows.data + y * rows.stride;
}

static ALWAYS_INLINE void wide_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks,
                                       const size_t words) {
    for (int32_t y = blocks.y0 * GRID_SIDE; y < blocks.y1 * GRID_SIDE; y += 2) {
        for (uint32_t x = (uint32_t)blocks.x0 * GRID_SIDE; x < (uint32_t)blocks.x1 * GRID_SIDE; x += 2) {
            uint32_t pixel = pixel_at(x, (uint32_t)y);
            const uint8_t *from = sources[pixel / GRID_CELLS] + (size_t)4 * (pixel % GRID_CELLS);
            Float4 quad[4];
            for (size_t word = 0; word < words; word++)
                quad[word] = SIMD_AT(const Float4, from + word * PLANE_BYTES);
            Float4 *lower = (Float4 *)(row_at(rows, y) + 4 * words * x);
            Float4 *upper = (Float4 *)(row_at(rows, y + 1) + 4 * words * x);
            if (words == 2) {
                *lower = SIMD_SHUFFLE(Word4, quad[0], quad[1], 0, 4, 1, 5);
                *upper = SIMD_SHUFFLE(Word4, quad[0], quad[1], 2, 6, 3, 7);
                continue;
            }
            simd_transpose(quad);
            for (int i = 0; i < 2; i++) {
                lower[i] = quad[i];
                upper[i] = quad[2 + i];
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

static ALWAYS_INLINE void wide_from_rows(uint8_t *planes, Pixels rows, const size_t words) {
    for (int32_t y = 0; y < TILE_SIDE; y += 2) {
        for (uint32_t x = 0; x < TILE_SIDE; x += 2) {
            const Float4 *lower = (const Float4 *)(row_at(rows, y) + 4 * words * x);
            const Float4 *upper = (const Float4 *)(row_at(rows, y + 1) + 4 * words * x);
            Float4 quad[4];
            if (words == 2) {
                quad[0] = SIMD_SHUFFLE(Word4, *lower, *upper, 0, 2, 4, 6);
                quad[1] = SIMD_SHUFFLE(Word4, *lower, *upper, 1, 3, 5, 7);
            } else {
                for (int i = 0; i < 2; i++) {
                    quad[i] = lower[i];
                    quad[2 + i] = upper[i];
                }
                simd_transpose(quad);
            }
            for (size_t word = 0; word < words; word++)
                SIMD_AT(Float4, planes + word * PLANE_BYTES + (size_t)4 * pixel_at(x, (uint32_t)y)) =
                    quad[word];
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
