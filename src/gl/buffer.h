// Buffer objects: where they are bound (buffer_binding.c), what they hold (buffer.c), and their mappings
// (buffer_mapping.c).
#pragma once

#include "gl/index_ranges.h"
#include "gl/object.h"

enum {
    GL_UNIFORM_BINDINGS = 72,
    // The parts of the state that point into buffers, and have rules about them.
    GL_BUFFER_USES = CHANGED_ATTRIBUTES | CHANGED_BLOCKS,
};

// The context's binding points. ELEMENT_ARRAY_BUFFER's is in the vertex array.
typedef enum GlBufferPoint {
    GL_POINT_ARRAY,
    GL_POINT_COPY_READ,
    GL_POINT_COPY_WRITE,
    GL_POINT_PACK,
    GL_POINT_UNPACK,
    GL_POINT_UNIFORM,
    GL_POINT_FEEDBACK,
    GL_BUFFER_POINTS,
} GlBufferPoint;

typedef struct GlMapping {
    void *memory; // NULL, like the rest, while the buffer is not mapped.
    uint32_t offset, length, access;
} GlMapping;

typedef struct GlBuffer {
    GlObject object;
    DeviceBuffer *storage; // NULL while it is empty.
    uint32_t size;
    GLenum usage;
    GlViewKind filled_from;    // By bufferData.
    GLenum first_target;       // WebGL keeps indices apart from all other data.
    uint32_t active_feedbacks; // It cannot be given new storage while any has begun with it.
    GlMapping mapping;
    GlIndexRanges index_ranges;
} GlBuffer;

// An indexed binding, as it was asked for. The buffer may be shorter.
typedef struct GlBufferRange {
    GlBuffer *buffer;
    int64_t offset, size; // A size of 0 is the whole buffer.
} GlBufferRange;

static inline bool gl_holds_indices(const GlBuffer *buffer) {
    return buffer->first_target == GL_ELEMENT_ARRAY_BUFFER;
}

// The bytes of a range that its buffer has.
static inline uint32_t gl_range_size(const GlBufferRange *range) {
    int64_t rest = MAX((int64_t)range->buffer->size - range->offset, 0);
    return (uint32_t)(range->size ? MIN(range->size, rest) : rest);
}

GlBuffer *gl_bound_buffer_or_error(GlContext *gl, GLenum target);
// The same, for reading or writing its contents.
GlBuffer *gl_usable_buffer_or_error(GlContext *gl, GLenum target);
// INVALID_OPERATION if it is mapped, or bound both for transform feedback and for anything else.
bool gl_check_single_use(GlContext *gl, const GlBuffer *buffer);

bool gl_refuse_mapped(GlContext *gl);
// getBufferParameter, for what has to do with mapping. Null if the parameter is none of those.
GlValue gl_mapping_parameter(const GlMapping *mapping, GLenum pname);

static inline bool gl_check_unmapped(GlContext *gl, const GlBuffer *buffer) {
    return LIKELY(!buffer->mapping.memory) || gl_refuse_mapped(gl);
}

// Of a buffer that is not empty, until the next write.
Bytes gl_buffer_contents(GlContext *gl, const GlBuffer *buffer);
// The contents, to change until the next draw.
void *gl_edit_buffer(GlContext *gl, GlBuffer *buffer);
