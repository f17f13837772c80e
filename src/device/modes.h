// How the seven draw modes make primitives out of vertices (OpenGL ES 3.0, section 2.7.1).
#pragma once

#include "device/state.h"

static inline uint8_t mode_corners(DrawMode mode) {
    return mode == DRAW_POINTS ? 1 : mode < DRAW_TRIANGLES ? 2 : 3;
}

// The mode that lists each primitive's corners in turn.
static inline DrawMode mode_as_list(DrawMode mode) {
    return mode == DRAW_POINTS ? DRAW_POINTS : mode < DRAW_TRIANGLES ? DRAW_LINES : DRAW_TRIANGLES;
}

static inline uint32_t mode_primitives(DrawMode mode, uint32_t vertices) {
    uint32_t corners = mode_corners(mode);
    if (vertices < corners)
        return 0;
    if (mode == mode_as_list(mode))
        return vertices / corners;
    return mode == DRAW_LINE_LOOP ? vertices : vertices - (corners - 1);
}

// Which of the vertices is a corner of a primitive. Every triangle keeps the winding of the first, and the
// last corner is the one that gives flat varyings.
static ALWAYS_INLINE uint32_t mode_vertex(DrawMode mode, uint32_t vertices, uint32_t primitive,
                                          uint32_t corner) {
    switch (mode) {
    case DRAW_LINE_LOOP:
        return primitive + corner < vertices ? primitive + corner : 0;
    case DRAW_LINE_STRIP:
        return primitive + corner;
    case DRAW_TRIANGLE_STRIP:
        return primitive + (corner == 2 ? 2 : corner ^ (primitive & 1));
    case DRAW_TRIANGLE_FAN:
        return corner ? primitive + corner : 0;
    default:
        return primitive * mode_corners(mode) + corner;
    }
}

static ALWAYS_INLINE uint32_t index_at(const void *indices, uint32_t size, size_t i) {
    if (size == 1)
        return ((const uint8_t *)indices)[i];
    return size == 2 ? ((const uint16_t *)indices)[i] : ((const uint32_t *)indices)[i];
}
