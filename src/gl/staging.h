// What a draw of OpenGL ES may read that a device cannot: arrays and indices in the program's own memory,
// arrays of fixed-point numbers, and uniform blocks whose buffer is too short. The part that one draw needs
// is copied to a buffer that lasts for that draw.
#pragma once

#include "gl/context.h"

// Points the draw, and the context's state, which is up to date, at a new buffer. Releasing it makes that
// state stale again. `own_indices` are NULL unless they are in the program's memory.
DeviceBuffer *gl_stage_draw_or_error(GlContext *gl, DeviceDraw *draw, const void *own_indices);
