// What buffers hold: filling, copying and reading them.
#include "gl/context.h"

#include <inttypes.h>
#include <stdio.h>

static const GlChoice usage_rows[] = {
    {GL_STATIC_DRAW, 0, GL_CORE}, {GL_DYNAMIC_DRAW, 0, GL_CORE}, {GL_STREAM_DRAW, 0, GL_CORE},
    {GL_STATIC_READ, 0, GL_ES3},  {GL_DYNAMIC_READ, 0, GL_ES3},  {GL_STREAM_READ, 0, GL_ES3},
    {GL_STATIC_COPY, 0, GL_ES3},  {GL_DYNAMIC_COPY, 0, GL_ES3},  {GL_STREAM_COPY, 0, GL_ES3},
};
static const GlChoices usages = GL_CHOICES("a usage, such as STATIC_DRAW", usage_rows);

Bytes gl_buffer_contents(GlContext *gl, const GlBuffer *buffer) {
    return (Bytes){gl->device->functions->read_buffer(gl->device, buffer->storage), buffer->size};
}

void *gl_edit_buffer(GlContext *gl, GlBuffer *buffer) {
    buffer->index_ranges = (GlIndexRanges){0};
    return gl->device->functions->edit_buffer(gl->device, buffer->storage);
}

static bool renew_storage_or_error(GlContext *gl, GlBuffer *buffer, uint64_t size) {
    if (size > INT32_MAX)
        return gl_error(gl, GL_OUT_OF_MEMORY, "%" PRIu64 " bytes are more than a buffer's limit of %d", size,
                        INT32_MAX);
    DeviceBuffer *storage = size ? gl_create_device_buffer(gl, (uint32_t)size) : NULL;
    if (size && !storage) {
        char what[48];
        (void)snprintf(what, sizeof what, "a buffer of %" PRIu64 " bytes", size);
        return gl_memory_error(gl, what);
    }
    gl_release_device_buffer(gl, buffer->storage);
    buffer->storage = storage;
    buffer->size = (uint32_t)size;
    return true;
}

// Without `data`, the contents are zeros.
static void define(GlContext *gl, GLenum target, const void *data, uint64_t size, GlViewKind kind,
                   GLenum usage) {
    GlBuffer *buffer = (gl->options.webgl ? gl_usable_buffer_or_error : gl_bound_buffer_or_error)(gl, target);
    if (!buffer || !gl_choice_or_error(gl, &usages, usage))
        return;
    if (buffer->active_feedbacks && gl->options.webgl) {
        gl_error(gl, GL_INVALID_OPERATION, "transform feedback is active with this buffer; end it first");
        return;
    }
    bool overwrites_all = data && size == buffer->size;
    if (!overwrites_all && !renew_storage_or_error(gl, buffer, size))
        return;
    buffer->usage = usage;
    buffer->mapping = (GlMapping){0};
    buffer->filled_from = kind;
    gl_note(gl, GL_SET_DATA, buffer, 0);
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
        define(gl, target, data.data, data.size, data.kind, usage);
}

static bool check_size(GlContext *gl, int64_t size) {
    return size >= 0 || gl_error(gl, GL_INVALID_VALUE, "the size %" PRId64 " is negative", size);
}

void gl_buffer_data_size(GlContext *gl, GLenum target, int64_t size, GLenum usage) {
    if (gl_enter(gl, "bufferData") && check_size(gl, size))
        define(gl, target, NULL, (uint64_t)size, GL_VIEW_NULL, usage);
}

void gl_buffer_data_range(GlContext *gl, GLenum target, GlView data, GLenum usage, uint64_t start,
                          uint32_t length) {
    if (gl_enter_es3(gl, "bufferData") && gl_check_view_range(gl, &data, start, length))
        gl_buffer_data(gl, target, data, usage);
}

// The buffer that is bound to `target`, if it has these bytes.
static GlBuffer *buffer_around_or_error(GlContext *gl, GLenum target, int64_t offset, size_t size) {
    GlBuffer *buffer = gl_usable_buffer_or_error(gl, target);
    if (!buffer || range_fits(offset, size, buffer->size))
        return buffer;
    gl_error(gl, GL_INVALID_VALUE, "%zu bytes at offset %" PRId64 " do not fit a buffer of %u bytes", size,
             offset, buffer->size);
    return NULL;
}

// Ends a call that has written to a part of a buffer.
static void leave_written(GlContext *gl, GlBuffer *buffer, int64_t offset, size_t size) {
    if (buffer->index_ranges.index_size)
        gl_index_ranges_update(&buffer->index_ranges, gl_buffer_contents(gl, buffer), (uint32_t)offset,
                               (uint32_t)size);
    gl_leave(gl);
}

void gl_buffer_sub_data(GlContext *gl, GLenum target, int64_t offset, Bytes data) {
    GlBuffer *buffer =
        gl_enter(gl, "bufferSubData") ? buffer_around_or_error(gl, target, offset, data.size) : NULL;
    if (!buffer || !data.size)
        return;
    gl->device->functions->write_buffer(gl->device, buffer->storage, (uint32_t)offset, data);
    leave_written(gl, buffer, offset, data.size);
}

void gl_buffer_sub_data_range(GlContext *gl, GLenum target, int64_t offset, GlView data, uint64_t start,
                              uint32_t length) {
    if (gl_enter_es3(gl, "bufferSubData") && gl_check_view_range(gl, &data, start, length))
        gl_buffer_sub_data(gl, target, offset, (Bytes){data.data, data.size});
}

void gl_copy_buffer_sub_data(GlContext *gl, GLenum read_target, GLenum write_target, int64_t read_offset,
                             int64_t write_offset, int64_t size) {
    if (!gl_enter_es3(gl, "copyBufferSubData") || !check_size(gl, size))
        return;
    const GlBuffer *from = buffer_around_or_error(gl, read_target, read_offset, (size_t)size);
    GlBuffer *to = from ? buffer_around_or_error(gl, write_target, write_offset, (size_t)size) : NULL;
    if (!to)
        return;
    if (from == to && read_offset < write_offset + size && write_offset < read_offset + size) {
        gl_error(gl, GL_INVALID_VALUE,
                 "the %" PRId64 " bytes at offset %" PRId64 " overlap those at offset %" PRId64, size,
                 read_offset, write_offset);
    } else if (gl->options.webgl && gl_holds_indices(from) != gl_holds_indices(to)) {
        gl_error(gl, GL_INVALID_OPERATION, "only one of the two buffers is a buffer of indices");
    } else if (size) {
        // Editing may move the contents, so it comes before reading what may be the same buffer.
        char *bytes = gl->device->functions->edit_buffer(gl->device, to->storage);
        memcpy(bytes + write_offset, (const char *)gl_buffer_contents(gl, from).data + read_offset,
               (size_t)size);
        leave_written(gl, to, write_offset, (size_t)size);
    }
}

void gl_get_buffer_sub_data(GlContext *gl, GLenum target, int64_t offset, GlView data, uint64_t start,
                            uint32_t length) {
    if (!gl_enter_es3(gl, "getBufferSubData") || !gl_check_view_range(gl, &data, start, length))
        return;
    const GlBuffer *buffer = buffer_around_or_error(gl, target, offset, data.size);
    if (!buffer)
        return;
    if (target == GL_TRANSFORM_FEEDBACK_BUFFER && gl->bound.feedback->program) {
        gl_error(gl, GL_INVALID_OPERATION, "transform feedback is active; end it before reading its buffer");
    } else if (data.size) {
        memcpy(data.data, (const char *)gl_buffer_contents(gl, buffer).data + offset, data.size);
        gl_leave(gl);
    }
}

GlValue gl_get_buffer_parameter(GlContext *gl, GLenum target, GLenum pname) {
    if (!gl_enter(gl, "getBufferParameter"))
        return GL_NULL_VALUE;
    bool is_of_mapping =
        !gl->options.webgl && gl_mapping_parameter(&(GlMapping){0}, pname).kind != GL_VALUE_NULL;
    if (pname != GL_BUFFER_SIZE && pname != GL_BUFFER_USAGE && !is_of_mapping) {
        gl_enum_error(gl, pname, "BUFFER_SIZE or BUFFER_USAGE");
        return GL_NULL_VALUE;
    }
    const GlBuffer *buffer = gl_bound_buffer_or_error(gl, target);
    if (buffer && is_of_mapping)
        return gl_mapping_parameter(&buffer->mapping, pname);
    return buffer ? gl_int_value(pname == GL_BUFFER_SIZE ? buffer->size : buffer->usage) : GL_NULL_VALUE;
}
