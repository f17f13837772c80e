// Mapping buffers (OpenGL ES 3.0, 2.10.3; OES_mapbuffer). The program is given the device's own memory, which
// stays where it is because nothing else may use a mapped buffer.
#include "gl/context.h"

#include <inttypes.h>

enum {
    // Promises that only a writer can make.
    WRITING_BITS = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT,
    ACCESS_BITS = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT | WRITING_BITS,
};

bool gl_refuse_mapped(GlContext *gl) {
    return gl_error(gl, GL_INVALID_OPERATION, "a buffer that this needs is mapped; call glUnmapBuffer first");
}

static bool check_part(GlContext *gl, int64_t offset, int64_t length, uint32_t size, const char *whole) {
    return (length >= 0 && range_fits(offset, (uint64_t)length, size)) ||
           gl_error(gl, GL_INVALID_VALUE,
                    "%" PRId64 " bytes at offset %" PRId64 " do not fit a %s of %u bytes", length, offset,
                    whole, size);
}

static bool check_access(GlContext *gl, uint32_t access) {
    if (access & ~(uint32_t)ACCESS_BITS)
        return gl_error(gl, GL_INVALID_VALUE, "the access 0x%X has bits other than the MAP_ ones", access);
    if (!(access & (GL_MAP_READ_BIT | GL_MAP_WRITE_BIT)))
        return gl_error(gl, GL_INVALID_OPERATION, "the access has neither MAP_READ_BIT nor MAP_WRITE_BIT");
    if (access & GL_MAP_READ_BIT && access & WRITING_BITS)
        return gl_error(gl, GL_INVALID_OPERATION, "what is read cannot be invalidated or unsynchronised");
    return access & GL_MAP_WRITE_BIT || !(access & GL_MAP_FLUSH_EXPLICIT_BIT) ||
           gl_error(gl, GL_INVALID_OPERATION, "MAP_FLUSH_EXPLICIT_BIT needs MAP_WRITE_BIT");
}

static void *map(GlContext *gl, GlBuffer *buffer, int64_t offset, int64_t length, uint32_t access) {
    if (!check_part(gl, offset, length, buffer->size, "buffer") || !check_access(gl, access) ||
        !gl_check_unmapped(gl, buffer))
        return NULL;
    if (!length) {
        gl_error(gl, GL_INVALID_OPERATION, "there are no bytes to map");
        return NULL;
    }
    char *bytes =
        access & GL_MAP_WRITE_BIT ? gl_edit_buffer(gl, buffer) : (void *)gl_buffer_contents(gl, buffer).data;
    buffer->mapping = (GlMapping){bytes + offset, (uint32_t)offset, (uint32_t)length, access};
    gl_touch(gl, GL_BUFFER_USES);
    gl_leave(gl);
    return bytes + offset;
}

static GlBuffer *enter(GlContext *gl, const char *call, GLenum target) {
    return gl_enter(gl, call) ? gl_bound_buffer_or_error(gl, target) : NULL;
}

void *gl_map_buffer_range(GlContext *gl, GLenum target, int64_t offset, int64_t length, uint32_t access) {
    GlBuffer *buffer = enter(gl, "mapBufferRange", target);
    return buffer ? map(gl, buffer, offset, length, access) : NULL;
}

void *gl_map_buffer(GlContext *gl, GLenum target, GLenum access) {
    GlBuffer *buffer = enter(gl, "mapBuffer", target);
    bool is_valid = buffer && (access == GL_WRITE_ONLY_OES || gl_enum_error(gl, access, "WRITE_ONLY_OES"));
    return is_valid ? map(gl, buffer, 0, buffer->size, GL_MAP_WRITE_BIT) : NULL;
}

// Unmapping passes on all that was written, flushed or not.
void gl_flush_mapped_buffer_range(GlContext *gl, GLenum target, int64_t offset, int64_t length) {
    const GlBuffer *buffer = enter(gl, "flushMappedBufferRange", target);
    if (buffer && buffer->mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT)
        check_part(gl, offset, length, buffer->mapping.length, "mapping");
    else if (buffer)
        gl_error(gl, GL_INVALID_OPERATION, "the buffer is not mapped with MAP_FLUSH_EXPLICIT_BIT");
}

bool gl_unmap_buffer(GlContext *gl, GLenum target) {
    GlBuffer *buffer = enter(gl, "unmapBuffer", target);
    if (!buffer)
        return false;
    if (!buffer->mapping.memory)
        return gl_error(gl, GL_INVALID_OPERATION, "the buffer is not mapped");
    if (buffer->mapping.access & GL_MAP_WRITE_BIT) // A draw since it was mapped has ended that edit.
        gl_edit_buffer(gl, buffer);
    buffer->mapping = (GlMapping){0};
    return true;
}

void gl_get_buffer_pointerv(GlContext *gl, GLenum target, GLenum pname, void **pointer) {
    const GlBuffer *buffer = enter(gl, "getBufferPointerv", target);
    if (buffer && (pname == GL_BUFFER_MAP_POINTER || gl_enum_error(gl, pname, "BUFFER_MAP_POINTER")) &&
        pointer)
        *pointer = buffer->mapping.memory;
}

GlValue gl_mapping_parameter(const GlMapping *mapping, GLenum pname) {
    switch (pname) {
    case GL_BUFFER_MAPPED:
        return gl_bool_value(mapping->memory != NULL);
    case GL_BUFFER_MAP_OFFSET:
        return gl_int_value(mapping->offset);
    case GL_BUFFER_MAP_LENGTH:
        return gl_int_value(mapping->length);
    case GL_BUFFER_ACCESS_FLAGS:
        return gl_int_value(mapping->access);
    case GL_BUFFER_ACCESS_OES:
        return gl_int_value(GL_WRITE_ONLY_OES);
    default:
        return GL_NULL_VALUE;
    }
}
