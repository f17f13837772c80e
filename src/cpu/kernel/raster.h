// From the tile's new shapes to its fragments. Real primitives are small, so each step runs over many of
// them at once: set-up with one in each lane, and the rest as flat loops that have no branch to mispredict.
#pragma once

#include "cpu/kernel/attachment.h"

// A point of each lane's shape, in subpixels from the tile's corner.
typedef struct Points {
    Ints x, y;
} Points;

// Finds the new shapes' pixels, tests them, and queues what passes in the tile's fragments.
void raster_shapes(Worker *worker) KERNEL_NAME(raster_shapes);

// Gives the new shapes their planes and figures.
void setup_shapes(Tile *tile) KERNEL_NAME(setup_shapes);

// Each of these writes a vector of the tile's figures from `first` on. Those that are `absent` cover nothing.
void figure_triangles(Tile *tile, uint32_t first, const Points at[3], Ints clockwise, Ints absent)
    KERNEL_NAME(figure_triangles);
void figure_lines(Tile *tile, uint32_t first, const Points ends[2], Ints absent) KERNEL_NAME(figure_lines);
void figure_squares(Tile *tile, uint32_t first, const Points *low, const Points *high)
    KERNEL_NAME(figure_squares);
