// From the tile's fragments to its colour: fragments.c packs them into quads, and shade.c runs those in
// waves.
#pragma once

#include "cpu/kernel/kernel.h"

// Shades and writes all of the tile's fragments that can be seen, in order, and empties them.
void fragments_drain(Worker *worker) KERNEL_NAME(fragments_drain);
// Shades and writes the quads in Worker.shading, and empties it.
void shade_quads(Worker *worker) KERNEL_NAME(shade_quads);
