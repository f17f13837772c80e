// Between a tile's planes and rows of pixels. Both work on whole blocks.
#pragma once

#include "cpu/kernel/kernel.h"

// `sources` has, for each block in the box, its first plane. Pixel (0, 0) of the tile goes to rows.data.
void swizzle_to_rows(Pixels rows, const uint8_t *const sources[GRID_CELLS], Box blocks, uint32_t words)
    KERNEL_NAME(swizzle_to_rows);
void swizzle_from_rows(uint8_t *planes, Pixels rows, uint32_t words) KERNEL_NAME(swizzle_from_rows);
