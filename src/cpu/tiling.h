// How the picture is divided, and how a tile lies in memory.
//
// A tile is 8x8 blocks, and a block is 8x8 pixels. Both grids number their 64 cells in the same way: by
// 2x2 quads, four quads to a band and four bands to the grid. So a quad of pixels is 16 adjacent bytes, and
// any set of a block's pixels, or of a tile's blocks, is one 64-bit mask.
//
//     y=3   18 19 22 23 26 27 30 31
//     y=2   16 17 20 21 24 25 28 29
//     y=1    2  3  6  7 10 11 14 15
//     y=0    0  1  4  5  8  9 12 13
//
// A tile has a plane for each 32-bit word of each sample. Stencil has a plane of bytes for each sample.
// Depth of every format is a float from 0 to 1, whose bits compare as integers do.
#pragma once

#include "device/state.h"

enum {
    GRID_SIDE = 8,
    GRID_CELLS = GRID_SIDE * GRID_SIDE,
    BAND_CELLS = 2 * GRID_SIDE,
    BLOCK_SHIFT = 3,
    BLOCK_BYTES = 4 * GRID_CELLS,
    QUAD_BYTES = 16,
    TILE_SHIFT = 6,
    TILE_SIDE = 1 << TILE_SHIFT,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    // The padding keeps one pixel's planes out of each other's cache sets.
    PLANE_BYTES = 4 * TILE_PIXELS + 5 * CACHE_LINE,
    STENCIL_PLANE_BYTES = TILE_PIXELS,
    PIXEL_MAX_WORDS = 4,

    SUBPIXELS = 1 << DEVICE_SUBPIXEL_BITS,
};

typedef uint64_t Cells;
#define ALL_CELLS (~(Cells)0)

static inline uint32_t cell_at(uint32_t x, uint32_t y) {
    return (y & 6) << 3 | (x & 6) << 1 | (y & 1) << 1 | (x & 1);
}

static inline int32_t cell_x(uint32_t cell) {
    return (int32_t)((cell >> 1 & 6) | (cell & 1));
}

static inline int32_t cell_y(uint32_t cell) {
    return (int32_t)((cell >> 3 & 6) | (cell >> 1 & 1));
}

// A pixel's place in a plane of its tile.
static inline uint32_t pixel_at(uint32_t x, uint32_t y) {
    return cell_at(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT) * GRID_CELLS + cell_at(x, y);
}

static inline uint32_t first_cell(Cells cells) {
    return (uint32_t)__builtin_ctzll(cells);
}

typedef struct Point {
    int32_t x, y;
} Point;

// A block's first pixel.
static inline Point block_corner(uint32_t block) {
    return (Point){GRID_SIDE * cell_x(block), GRID_SIDE * cell_y(block)};
}

// The cells before a column or row, which may be as far outside the grid as a tile is wide.
#define CELLS_BEFORE(...)                                                                                    \
    { [TILE_SIDE + 1] = __VA_ARGS__, [TILE_SIDE + GRID_SIDE... 2 * TILE_SIDE] = ALL_CELLS }

// The cells in columns `first` to `end` - 1.
static inline Cells cells_in_columns(ptrdiff_t first, ptrdiff_t end) {
#define BANDS(pattern) ((Cells)(pattern)*0x0001000100010001U)
    static const Cells before[] = CELLS_BEFORE(BANDS(0x0005), BANDS(0x000f), BANDS(0x005f), BANDS(0x00ff),
                                               BANDS(0x05ff), BANDS(0x0fff), BANDS(0x5fff));
#undef BANDS
    return before[TILE_SIDE + end] & ~before[TILE_SIDE + first];
}

static inline Cells cells_in_rows(ptrdiff_t first, ptrdiff_t end) {
    static const Cells before[] = CELLS_BEFORE(0x3333, 0xffff, 0x3333ffff, 0xffffffff, 0x3333ffffffff,
                                               0xffffffffffff, 0x3333ffffffffffff);
    return before[TILE_SIDE + end] & ~before[TILE_SIDE + first];
}

// From (x0, y0) up to, but without, (x1, y1).
typedef struct Box {
    int32_t x0, y0, x1, y1;
} Box;

static inline bool box_is_empty(Box box) {
    return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline bool box_equals(Box a, Box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline Box box_intersect(Box a, Box b) {
    return (Box){MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1)};
}

static inline Box box_unite(Box a, Box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}

static inline Box box_move(Box box, int32_t x, int32_t y) {
    return (Box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

// The squares of side 1 << shift that a box touches.
static inline Box box_coarsen(Box box, int shift) {
    return (Box){box.x0 >> shift, box.y0 >> shift, ((box.x1 - 1) >> shift) + 1, ((box.y1 - 1) >> shift) + 1};
}

// The part of a rectangle that an image could have.
static inline Box box_from_rect(Rect rect) {
    return (Box){CLAMP(rect.x, 0, DEVICE_MAX_SIZE), CLAMP(rect.y, 0, DEVICE_MAX_SIZE),
                 (int32_t)CLAMP((int64_t)rect.x + rect.width, 0, DEVICE_MAX_SIZE),
                 (int32_t)CLAMP((int64_t)rect.y + rect.height, 0, DEVICE_MAX_SIZE)};
}

// The blocks that a box within a tile touches. If it is empty, it is all zeros.
static inline Cells blocks_in_box(Box box) {
    Box blocks = box_coarsen(box, BLOCK_SHIFT);
    return cells_in_columns(blocks.x0, blocks.x1) & cells_in_rows(blocks.y0, blocks.y1);
}

// The pixels of a block that are in a box within its tile.
static inline Cells pixels_in_box(Box box, uint32_t block) {
    Point corner = block_corner(block);
    return cells_in_columns((ptrdiff_t)box.x0 - corner.x, (ptrdiff_t)box.x1 - corner.x) &
           cells_in_rows((ptrdiff_t)box.y0 - corner.y, (ptrdiff_t)box.y1 - corner.y);
}

// Where a sample lies in its pixel, in subpixels: the centre, or the standard pattern of four.
static inline Point sample_position(uint32_t samples, uint32_t sample) {
    static const Point eighths[DEVICE_SAMPLES] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    Point at = samples == 1 ? (Point){4, 4} : eighths[sample];
    return (Point){at.x * (SUBPIXELS / 8), at.y * (SUBPIXELS / 8)};
}

// How far a sample can be from its pixel's centre, along either axis.
static inline int32_t sample_reach(uint32_t samples) {
    return samples == 1 ? 0 : 3 * SUBPIXELS / 8;
}
