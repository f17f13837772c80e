// Lines by the diamond-exit rule (OpenGL ES 3.0, section 3.5.1).
//
// Here x is the axis along which the line is longer. Wherever the line crosses the middle of a column of
// pixels it is inside exactly one diamond, so each column has one pixel and only the ends need thought.
#include "cpu/kernel/raster.h"

#include <stdlib.h>

// The first column whose diamond a line would leave, going from this point along x in `direction`. The
// specification settles ties by moving the point a little to the left, and far less downwards.
static int32_t first_column(Point at, int32_t direction, bool steep) {
    int32_t along = 4 * at.x - (steep ? 1 : 2);
    int32_t across = 4 * at.y - (steep ? 2 : 1);
    int32_t past_middle = (along & (4 * SUBPIXELS - 1)) - 2 * SUBPIXELS;
    int32_t off_middle = (across & (4 * SUBPIXELS - 1)) - 2 * SUBPIXELS;
    bool has_left = past_middle * direction > 0 && abs(past_middle) + abs(off_middle) > 2 * SUBPIXELS;
    return (along >> (DEVICE_SUBPIXEL_BITS + 2)) + (has_left ? direction : 0);
}

static ALWAYS_INLINE void walk(Tile *tile, const Shape *shape, Point from, Point to, const bool steep) {
    int32_t direction = to.x > from.x ? 1 : -1;
    int32_t start = first_column(from, direction, steep);
    int32_t stop = first_column(to, direction, steep);
    int32_t first = MAX(direction > 0 ? start : stop + 1, 0);
    int32_t end = MIN(direction > 0 ? stop : start + 1, TILE_SIDE);
    if (first >= end)
        return;

    // The line's y in each column is row + rest / unit, exactly. Moving left settles ties here too.
    int64_t run = (int64_t)(to.x - from.x) * direction;
    int64_t rise = (int64_t)(to.y - from.y) * direction;
    int64_t unit = run * SUBPIXELS;
    int64_t rest = from.y * run + rise * (first * SUBPIXELS + SUBPIXELS / 2 - from.x) - (steep || rise <= 0);
    int64_t last = rest + rise * SUBPIXELS * (end - 1 - first);
    if (MAX(rest, last) < 0 || MIN(rest, last) >= unit * TILE_SIDE) // Only its bounding box is here.
        return;
    int32_t row = (int32_t)(rest / unit);
    rest %= unit;
    uint32_t block = 0;
    Cells pixels = 0;
    for (int32_t x = first; x < end; x++, rest += rise * SUBPIXELS) {
        int32_t carry = (rest >= unit) - (rest < 0);
        row += carry;
        rest -= carry * unit;
        if (row < 0 || row >= TILE_SIDE)
            continue;
        uint32_t pixel = steep ? pixel_at((uint32_t)row, (uint32_t)x) : pixel_at((uint32_t)x, (uint32_t)row);
        if (pixel / GRID_CELLS != block && pixels) {
            raster_emit(tile, shape, block, 1, &pixels);
            pixels = 0;
        }
        block = pixel / GRID_CELLS;
        pixels |= (Cells)1 << pixel % GRID_CELLS;
    }
    if (pixels)
        raster_emit(tile, shape, block, 1, &pixels);
}

void raster_segment(Tile *tile, const Shape *shape, Point from, Point to) {
    if (tile->pipeline->samples > 1)
        raster_line_rectangle(tile, shape, from, to);
    else if (abs(to.y - from.y) > abs(to.x - from.x))
        walk(tile, shape, (Point){from.y, from.x}, (Point){to.y, to.x}, true);
    else
        walk(tile, shape, from, to, false);
}

void raster_line(Tile *tile, const Job *job) {
    Shape shape;
    shape_place(&shape, tile, tile->pipeline, job, tile->next.primitive, 2);
    if (shape.at[0].x == shape.at[1].x && shape.at[0].y == shape.at[1].y)
        return;
    shape_find_planes(&shape, tile->pipeline, 2);
    raster_segment(tile, &shape, shape.at[0], shape.at[1]);
}
