// Stretches and flips rows of pixels, as a blit does (OpenGL ES 3.0, section 4.3.3).
#pragma once

#include "cpu/queue.h"

// How one axis of the target lies over the source.
typedef struct ScaleAxis {
    double to_start, from_start, from_length, to_length;
    int32_t first, end;           // The target's pixels to write.
    int32_t from_first, from_end; // The source's pixels that they need.
} ScaleAxis;

// Axis `i` of a blit, within the target's pixels from `first` to `end`. It may come out empty.
ScaleAxis scale_map_axis(const DeviceBlit *blit, int i, int32_t first, int32_t end, int32_t from_size);

// `to` and `from` start at the axes' first pixels. False if there is no memory.
bool scale_rows(Queue *queue, Pixels to, Pixels from, const ScaleAxis axes[2], Filter filter);
