// Stencil as rows of bytes. It always lies in tiles; these give its first sample, and write only surfaces
// that have no others. The queue must have no work for the images.
#pragma once

#include "cpu/image.h"

// `count` bytes from pixel `at`.
void stencil_read(DeviceSurface surface, Point at, uint8_t *bytes, int32_t count);
// Makes an area ready for stencil_write, which any number of threads may then do.
void stencil_open(DeviceSurface surface, Box area);
void stencil_write(DeviceSurface surface, Point at, const uint8_t *bytes, int32_t count);
// Copies the tiles that an area touches to the same places in another surface.
void stencil_copy_tiles(DeviceSurface to, DeviceSurface from, Box area);
