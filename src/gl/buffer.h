// Buffer objects.
#pragma once

#include "gl/index_ranges.h"
#include "gl/object.h"

// The context's binding points. ELEMENT_ARRAY_BUFFER's is in the vertex array.
typedef enum GlBufferPoint {
    GL_POINT_ARRAY,
    GL_BUFFER_POINTS,
} GlBufferPoint;

typedef struct GlBuffer {
    GlObject object;
    DeviceBuffer *storage; // NULL while it is empty.
    uint32_t size;
    GLenum usage;
    GLenum first_target; // WebGL keeps indices and vertices apart.
    GlIndexRanges index_ranges;
} GlBuffer;

// Until the next write.
Bytes gl_buffer_contents(GlContext *gl, const GlBuffer *buffer);
