// From the tile's fragments to its colour: fragments.c packs them into quads, and shade.c runs those in
// waves.
#pragma once

#include "cpu/kernel/kernel.h"

static inline uint32_t fragments_block(Fragments fragments) {
    return fragments % GRID_CELLS;
}

static inline uint32_t fragments_shape(Fragments fragments) {
    return fragments / FRAGMENTS_SHAPE;
}

// Puts fragments at a place in the tile's list, and says whether they have any pixel to keep it for.
static ALWAYS_INLINE bool fragments_keep(Tile *tile, size_t place, Fragments fragments, const Cells covered[],
                                         const uint32_t samples) {
    Cells any = 0;
    for (uint32_t s = 0; s < samples; s++)
        any |= tile->coverage[place * samples + s] = covered[s];
    tile->fragments[place] = fragments;
    return any != 0;
}

// Shades and writes all of the tile's fragments that can be seen, in order, and empties them.
void fragments_drain(Worker *worker) KERNEL_NAME(fragments_drain);
// Shades and writes the quads in Worker.shading, of which there is at least one, and empties it.
void shade_quads(Worker *worker) KERNEL_NAME(shade_quads);
