// Moves pixels into, out of and between images, in order with the queue's work. See device/device.h.
#pragma once

#include "cpu/queue.h"

void transfer_write(Queue *queue, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha);
void transfer_read(Queue *queue, DeviceSurface from, Rect area, Pixels to);
void transfer_copy(Queue *queue, DeviceSurface to, Point at, DeviceSurface from, Rect area);

// As a TileCopy's `storage` and its rows' format, this names a surface's stencil.
#define STENCIL_ROWS FORMAT_STENCIL8

// Does the copy whether its surface is in tiles or a texture, and finds its routine. The area is not empty.
// False, with nothing copied, if there is no memory.
bool transfer_run(Queue *queue, TileCopy copy);

// Call before reading an image. It finishes the pass if that draws to it.
void transfer_await(Queue *queue, const Image *image);
// Call before writing about `size` bytes of an image, and before finding them: a small texture that the pass
// samples moves to new memory, so that the pass need not be finished.
void transfer_claim(Queue *queue, Image *image, size_t size);

typedef void RowTask(void *context, uint32_t first, uint32_t count);
// Runs the task over all rows, sharing a large picture among the threads. `width` is the pixels that a row
// works on.
void transfer_in_bands(const Queue *queue, uint32_t width, uint32_t height, RowTask *task, void *context);
