// A row of a block is four pairs of bytes, one in each quad of a band.
#include "cpu/stencil.h"

typedef struct StencilTile {
    TileState *state;
    uint8_t *plane;
} StencilTile;

static StencilTile tile_at(DeviceSurface surface, int32_t x, int32_t y) {
    const Tiles *tiles = &image_of(surface)->stencil;
    size_t index = surface_tile(surface, x, y);
    return (StencilTile){&tiles->states[index], tiles->planes + index * tiles->tile_size};
}

static ALWAYS_INLINE void move(uint8_t *stored, uint8_t *bytes, const size_t size, const bool is_write) {
    memcpy(is_write ? stored : bytes, is_write ? bytes : stored, size);
}

// A run within one tile.
static ALWAYS_INLINE void move_run(uint8_t *plane, Point at, uint8_t *bytes, int32_t count,
                                   const bool is_write) {
    uint8_t *row = plane + pixel_at(0, (uint32_t)at.y);
    if (count == TILE_SIDE) {
#pragma GCC unroll 32
        for (uint32_t x = 0; x < TILE_SIDE; x += 2)
            move(row + pixel_at(x, 0), bytes + x, 2, is_write);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        move(row + pixel_at((uint32_t)(at.x + i), 0), bytes + i, 1, is_write);
}

static ALWAYS_INLINE void move_row(DeviceSurface surface, Point at, uint8_t *bytes, int32_t count,
                                   const bool is_write) {
    StencilTile tile = tile_at(surface, at.x, at.y);
    for (; count; tile.state++, tile.plane += image_of(surface)->stencil.tile_size) {
        int32_t run = MIN(count, TILE_SIDE - at.x % TILE_SIDE);
        if (tile.state->contents == TILE_DRAWN)
            move_run(tile.plane, at, bytes, run, is_write);
        else if (!is_write)
            memset(bytes, (int)tile.state->value[0], (size_t)run);
        at.x += run;
        bytes += run;
        count -= run;
    }
}

void stencil_read(DeviceSurface surface, Point at, uint8_t *bytes, int32_t count) {
    move_row(surface, at, bytes, count, false);
}

void stencil_write(DeviceSurface surface, Point at, const uint8_t *bytes, int32_t count) {
    move_row(surface, at, (uint8_t *)bytes, count, true);
}

// The corner of each tile that a box touches.
#define FOR_EACH_TILE(x, y, box)                                                                             \
    for (int32_t y = (box).y0 & -TILE_SIDE; (y) < (box).y1; (y) += TILE_SIDE)                                \
        for (int32_t x = (box).x0 & -TILE_SIDE; (x) < (box).x1; (x) += TILE_SIDE)

void stencil_open(DeviceSurface surface, Box area) {
    FOR_EACH_TILE(x, y, area) {
        StencilTile tile = tile_at(surface, x, y);
        if (tile.state->contents == TILE_CLEARED)
            memset(tile.plane, (int)tile.state->value[0], STENCIL_PLANE_BYTES);
        tile.state->contents = TILE_DRAWN;
    }
}

void stencil_copy_tiles(DeviceSurface to, DeviceSurface from, Box area) {
    FOR_EACH_TILE(x, y, area) {
        StencilTile source = tile_at(from, x, y), target = tile_at(to, x, y);
        *target.state = *source.state;
        if (source.state->contents == TILE_DRAWN)
            memcpy(target.plane, source.plane, STENCIL_PLANE_BYTES);
    }
}
