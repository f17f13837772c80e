// Moves pixels into, out of and between images, in order with the queue's work. See device/device.h.
#pragma once

#include "cpu/queue.h"

void transfer_write(Queue *queue, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha);
void transfer_read(Queue *queue, DeviceSurface from, Rect area, Pixels to);
void transfer_copy(Queue *queue, DeviceSurface to, Point at, DeviceSurface from, Rect area);
void transfer_mipmaps(Queue *queue, Image *image, uint32_t base_level, uint32_t last_level);
