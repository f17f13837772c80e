// Buffer objects: binding them, and filling them.
#include "gl/context.h"

#include <inttypes.h>

static const GlChoice usage_rows[] = {
    {GL_STATIC_DRAW, 0, GL_CORE},
    {GL_DYNAMIC_DRAW, 0, GL_CORE},
    {GL_STREAM_DRAW, 0, GL_CORE},
};
static const GlChoices usages = GL_CHOICES("STATIC_DRAW, DYNAMIC_DRAW or STREAM_DRAW", usage_rows);

static void release(GlContext *gl, void *object) {
    gl_release_device_buffer(gl, ((GlBuffer *)object)->storage);
}

static void unbind(GlContext *gl, void *object) {
    for (int point = 0; point < GL_BUFFER_POINTS; point++)
        if (gl->bound.buffers[point] == object)
            GL_REBIND(gl, gl->bound.buffers[point], NULL);
    gl_detach_buffer(gl, gl->bound.vertex_array, object);
}

static const GlKind buffer_kind = {"buffer", sizeof(GlBuffer), release, unbind};

GlName gl_create_buffer(GlContext *gl) {
    return gl_create_object(gl, "createBuffer", &buffer_kind);
}

void gl_delete_buffer(GlContext *gl, GlName buffer) {
    gl_delete_object(gl, "deleteBuffer", &buffer_kind, buffer);
}

bool gl_is_buffer(GlContext *gl, GlName buffer) {
    return gl_is_object(gl, &buffer_kind, buffer);
}

static GlBuffer **point_or_error(GlContext *gl, GLenum target) {
    switch (target) {
    case GL_ARRAY_BUFFER:
        return &gl->bound.buffers[GL_POINT_ARRAY];
    case GL_ELEMENT_ARRAY_BUFFER:
        return &gl->bound.vertex_array->indices;
    default:
        gl_enum_error(gl, target, "ARRAY_BUFFER or ELEMENT_ARRAY_BUFFER");
        return NULL;
    }
}

static GlBuffer *bound_buffer_or_error(GlContext *gl, GLenum target) {
    GlBuffer **point = point_or_error(gl, target);
    if (!point)
        return NULL;
    GlBuffer *buffer = *point;
    if (!buffer)
        gl_error(gl, GL_INVALID_OPERATION, "no buffer is bound to %s", GL_NAME_OF(target));
    return buffer;
}

void gl_bind_buffer(GlContext *gl, GLenum target, GlName buffer) {
    GlObject *object;
    if (!gl_enter(gl, "bindBuffer") || !gl_check_bindable(gl, &buffer_kind, buffer, &object))
        return;
    GlBuffer **point = point_or_error(gl, target), *chosen = (GlBuffer *)object;
    if (!point)
        return;
    if (chosen && !object->was_bound) {
        object->was_bound = true;
        chosen->first_target = target;
        chosen->usage = GL_STATIC_DRAW;
    }
    if (chosen && chosen->first_target != target && gl->options.webgl) {
        gl_error(gl, GL_INVALID_OPERATION, "a buffer that was once bound to %s cannot be bound to %s",
                 GL_NAME_OF(chosen->first_target), GL_NAME_OF(target));
        return;
    }
    GL_REBIND(gl, *point, chosen);
}

Bytes gl_buffer_contents(GlContext *gl, const GlBuffer *buffer) {
    return (Bytes){gl->device->functions->read_buffer(gl->device, buffer->storage), buffer->size};
}

static bool renew_storage_or_error(GlContext *gl, GlBuffer *buffer, uint64_t size) {
    if (size > INT32_MAX)
        return gl_error(gl, GL_OUT_OF_MEMORY, "%" PRIu64 " bytes are more than a buffer's limit of %d", size,
                        INT32_MAX);
    DeviceBuffer *storage = size ? gl_create_device_buffer(gl, (uint32_t)size) : NULL;
    if (size && !storage)
        return gl_error(gl, GL_OUT_OF_MEMORY, "there is no memory for a buffer of %" PRIu64 " bytes", size);
    gl_release_device_buffer(gl, buffer->storage);
    buffer->storage = storage;
    buffer->size = (uint32_t)size;
    return true;
}

// Without `data`, the contents are zeros.
static void define(GlContext *gl, GLenum target, const void *data, uint64_t size, GLenum usage) {
    GlBuffer *buffer = bound_buffer_or_error(gl, target);
    if (!buffer || !gl_choice_or_error(gl, &usages, usage))
        return;
    bool overwrites_all = data && size == buffer->size;
    if (!overwrites_all && !renew_storage_or_error(gl, buffer, size))
        return;
    buffer->usage = usage;
    buffer->index_ranges = (GlIndexRanges){0};
    if (data && size)
        gl->device->functions->write_buffer(gl->device, buffer->storage, 0, (Bytes){data, size});
    gl_leave(gl);
}

void gl_buffer_data(GlContext *gl, GLenum target, GlView data, GLenum usage) {
    if (!gl_enter(gl, "bufferData"))
        return;
    if (data.kind == GL_VIEW_NULL)
        gl_error(gl, GL_INVALID_VALUE, "the data is null");
    else
        define(gl, target, data.data, data.size, usage);
}

void gl_buffer_data_size(GlContext *gl, GLenum target, int64_t size, GLenum usage) {
    if (!gl_enter(gl, "bufferData"))
        return;
    if (size < 0)
        gl_error(gl, GL_INVALID_VALUE, "the size %" PRId64 " is negative", size);
    else
        define(gl, target, NULL, (uint64_t)size, usage);
}

void gl_buffer_sub_data(GlContext *gl, GLenum target, int64_t offset, Bytes data) {
    GlBuffer *buffer = gl_enter(gl, "bufferSubData") ? bound_buffer_or_error(gl, target) : NULL;
    if (!buffer)
        return;
    if (!range_fits(offset, data.size, buffer->size)) {
        gl_error(gl, GL_INVALID_VALUE, "%zu bytes at offset %" PRId64 " do not fit a buffer of %u bytes",
                 data.size, offset, buffer->size);
        return;
    }
    if (!data.size)
        return;
    gl->device->functions->write_buffer(gl->device, buffer->storage, (uint32_t)offset, data);
    if (buffer->index_ranges.index_size)
        gl_index_ranges_update(&buffer->index_ranges, gl_buffer_contents(gl, buffer), (uint32_t)offset,
                               (uint32_t)data.size);
    gl_leave(gl);
}

GlValue gl_get_buffer_parameter(GlContext *gl, GLenum target, GLenum pname) {
    if (!gl_enter(gl, "getBufferParameter"))
        return GL_NULL_VALUE;
    if (pname != GL_BUFFER_SIZE && pname != GL_BUFFER_USAGE) {
        gl_enum_error(gl, pname, "BUFFER_SIZE or BUFFER_USAGE");
        return GL_NULL_VALUE;
    }
    const GlBuffer *buffer = bound_buffer_or_error(gl, target);
    return buffer ? gl_int_value(pname == GL_BUFFER_SIZE ? buffer->size : buffer->usage) : GL_NULL_VALUE;
}
