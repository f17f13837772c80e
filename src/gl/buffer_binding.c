// Buffer objects' lives, and the points that they are bound to, plain and indexed.
#include "gl/context.h"

#include <inttypes.h>

static const GlChoice target_rows[] = {
    {GL_ARRAY_BUFFER, GL_POINT_ARRAY, GL_CORE},
    {GL_UNIFORM_BUFFER, GL_POINT_UNIFORM, GL_ES3},
    {GL_COPY_READ_BUFFER, GL_POINT_COPY_READ, GL_ES3},
    {GL_COPY_WRITE_BUFFER, GL_POINT_COPY_WRITE, GL_ES3},
    {GL_PIXEL_PACK_BUFFER, GL_POINT_PACK, GL_ES3},
    {GL_PIXEL_UNPACK_BUFFER, GL_POINT_UNPACK, GL_ES3},
    {GL_TRANSFORM_FEEDBACK_BUFFER, GL_POINT_FEEDBACK, GL_ES3},
};
static const GlChoices targets =
    GL_CHOICES("ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER or another buffer target", target_rows);

// ---- The objects ----

static void release(GlContext *gl, void *object) {
    gl_release_device_buffer(gl, ((GlBuffer *)object)->storage);
}

static void set_range(GlContext *gl, GlBufferRange *range, GlBufferRange wanted, uint32_t changes) {
    if (range->buffer == wanted.buffer && range->offset == wanted.offset && range->size == wanted.size)
        return;
    GL_REBIND(gl, range->buffer, wanted.buffer);
    *range = wanted;
    gl_touch(gl, changes);
}

static void unbind_ranges(GlContext *gl, GlBufferRange *ranges, size_t count, const GlBuffer *buffer) {
    for (size_t i = 0; i < count; i++)
        if (ranges[i].buffer == buffer)
            set_range(gl, &ranges[i], (GlBufferRange){0}, GL_BUFFER_USES);
}

static void unbind(GlContext *gl, void *object) {
    ((GlBuffer *)object)->mapping = (GlMapping){0};
    for (int point = 0; point < GL_BUFFER_POINTS; point++)
        if (gl->bound.buffers[point] == object)
            GL_REBIND(gl, gl->bound.buffers[point], NULL);
    unbind_ranges(gl, gl->bound.uniform_ranges, GL_UNIFORM_BINDINGS, object);
    unbind_ranges(gl, gl->bound.feedback->ranges, GLSL_MAX_CAPTURE_BUFFERS, object);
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

// ---- Plain bindings ----

static GlBuffer **point_or_error(GlContext *gl, GLenum target) {
    if (target == GL_ARRAY_BUFFER)
        return &gl->bound.buffers[GL_POINT_ARRAY];
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        return &gl->bound.vertex_array->indices;
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    return choice ? &gl->bound.buffers[choice->value] : NULL;
}

GlBuffer *gl_bound_buffer_or_error(GlContext *gl, GLenum target) {
    GlBuffer **point = point_or_error(gl, target);
    if (!point)
        return NULL;
    GlBuffer *buffer = *point;
    if (!buffer) {
        gl->clue.fix = "call bindBuffer with that target and a buffer from createBuffer first";
        gl_follows_from(gl, GL_TOPIC_BUFFER);
        gl_error(gl, GL_INVALID_OPERATION, "no buffer is bound to %s", GL_NAME_OF(target));
    }
    return buffer;
}

// A target other than transform feedback's that the buffer is bound to, or GL_NONE.
static GLenum find_other_use(const GlBindings *bound, const GlBuffer *buffer) {
    for (const GlChoice *target = target_rows; target < target_rows + COUNT_OF(target_rows); target++)
        if (target->value != GL_POINT_FEEDBACK && bound->buffers[target->value] == buffer)
            return target->name;
    for (int i = 0; i < GL_UNIFORM_BINDINGS; i++)
        if (bound->uniform_ranges[i].buffer == buffer)
            return GL_UNIFORM_BUFFER;
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        if (bound->vertex_array->attributes[i].buffer == buffer)
            return GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING;
    return GL_NONE;
}

bool gl_check_single_use(GlContext *gl, const GlBuffer *buffer) {
    if (!gl_check_unmapped(gl, buffer))
        return false;
    GLenum other = gl_is_feedback_buffer(gl, buffer) ? find_other_use(&gl->bound, buffer) : GL_NONE;
    return !other ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "a buffer is bound both for transform feedback and to %s; unbind it from one of them",
                    GL_NAME_OF(other));
}

GlBuffer *gl_usable_buffer_or_error(GlContext *gl, GLenum target) {
    GlBuffer *buffer = gl_bound_buffer_or_error(gl, target);
    return buffer && gl_check_single_use(gl, buffer) ? buffer : NULL;
}

// The first binding fixes whether a buffer holds indices. Either kind can be copied.
static bool check_kind(GlContext *gl, GlBuffer *buffer, GLenum target) {
    if (!buffer->object.was_bound) {
        buffer->object.was_bound = true;
        buffer->first_target = target;
        buffer->usage = GL_STATIC_DRAW;
    }
    return gl_holds_indices(buffer) == (target == GL_ELEMENT_ARRAY_BUFFER) || target == GL_COPY_READ_BUFFER ||
           target == GL_COPY_WRITE_BUFFER || !gl->options.webgl ||
           gl_error(gl, GL_INVALID_OPERATION, "a buffer that was once bound to %s cannot be bound to %s",
                    GL_NAME_OF(buffer->first_target), GL_NAME_OF(target));
}

void gl_bind_buffer(GlContext *gl, GLenum target, GlName buffer) {
    GlObject *object;
    if (!gl_enter(gl, "bindBuffer") || !gl_check_bindable(gl, &buffer_kind, buffer, &object))
        return;
    GlBuffer **point = point_or_error(gl, target), *chosen = (GlBuffer *)object;
    if (point && (!chosen || check_kind(gl, chosen, target)))
        GL_REBIND(gl, *point, chosen);
}

// ---- Indexed bindings ----

static GlBufferRange *range_or_error(GlContext *gl, bool is_uniform, uint32_t index) {
    uint32_t count = is_uniform ? GL_UNIFORM_BINDINGS : GLSL_MAX_CAPTURE_BUFFERS;
    if (index < count)
        return is_uniform ? &gl->bound.uniform_ranges[index] : &gl->bound.feedback->ranges[index];
    gl_error(gl, GL_INVALID_VALUE, "the index %u is not below %s (%u)", index,
             is_uniform ? "MAX_UNIFORM_BUFFER_BINDINGS" : "MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", count);
    return NULL;
}

static bool check_part(GlContext *gl, bool is_uniform, GlBufferRange part) {
    if (part.offset < 0 || part.size <= 0)
        return gl_error(gl, GL_INVALID_VALUE,
                        "the offset %" PRId64 " is negative or the size %" PRId64 " is not positive",
                        part.offset, part.size);
    if (is_uniform)
        return part.offset % gl_abilities(gl)->block_alignment == 0 ||
               gl_error(gl, GL_INVALID_VALUE,
                        "the offset %" PRId64 " is not a multiple of UNIFORM_BUFFER_OFFSET_ALIGNMENT (%u)",
                        part.offset, gl_abilities(gl)->block_alignment);
    return (part.offset | part.size) % 4 == 0 ||
           gl_error(gl, GL_INVALID_VALUE,
                    "the offset %" PRId64 " and the size %" PRId64 " must be multiples of 4", part.offset,
                    part.size);
}

// `part` is NULL for the whole buffer.
static void bind_indexed(GlContext *gl, GLenum target, uint32_t index, GlName buffer,
                         const GlBufferRange *part) {
    GlObject *object;
    bool is_uniform = target == GL_UNIFORM_BUFFER;
    if (!gl_check_bindable(gl, &buffer_kind, buffer, &object))
        return;
    if (!is_uniform && target != GL_TRANSFORM_FEEDBACK_BUFFER) {
        gl_enum_error(gl, target, "UNIFORM_BUFFER or TRANSFORM_FEEDBACK_BUFFER");
        return;
    }
    GlBufferRange *range = range_or_error(gl, is_uniform, index);
    if (!range || (object && part && !check_part(gl, is_uniform, *part)))
        return;
    if (!is_uniform && gl->bound.feedback->program) {
        gl_error(gl, GL_INVALID_OPERATION,
                 "transform feedback is active; end it before changing its buffers");
        return;
    }
    GlBufferRange wanted = object && part ? *part : (GlBufferRange){0};
    wanted.buffer = (GlBuffer *)object;
    if (object && !check_kind(gl, wanted.buffer, target))
        return;
    set_range(gl, range, wanted, is_uniform ? CHANGED_BLOCKS : GL_BUFFER_USES);
    GL_REBIND(gl, gl->bound.buffers[is_uniform ? GL_POINT_UNIFORM : GL_POINT_FEEDBACK], wanted.buffer);
}

void gl_bind_buffer_base(GlContext *gl, GLenum target, uint32_t index, GlName buffer) {
    if (gl_enter_es3(gl, "bindBufferBase"))
        bind_indexed(gl, target, index, buffer, NULL);
}

void gl_bind_buffer_range(GlContext *gl, GLenum target, uint32_t index, GlName buffer, int64_t offset,
                          int64_t size) {
    if (gl_enter_es3(gl, "bindBufferRange"))
        bind_indexed(gl, target, index, buffer, &(GlBufferRange){NULL, offset, size});
}

GlValue gl_get_indexed_parameter(GlContext *gl, GLenum target, uint32_t index) {
    if (!gl_enter_es3(gl, "getIndexedParameter"))
        return GL_NULL_VALUE;
    GlValue blending = gl_blend_parameter(&gl->state.blends[MIN(index, GLSL_MAX_DRAW_BUFFERS - 1)], target);
    if (blending.kind != GL_VALUE_NULL)
        return gl_check_enabled(gl, GL_EXT_DRAW_BUFFERS_INDEXED, target) &&
                       gl_check_draw_buffer_index(gl, index)
                   ? blending
                   : GL_NULL_VALUE;
    bool is_uniform = target == GL_UNIFORM_BUFFER_BINDING || target == GL_UNIFORM_BUFFER_START ||
                      target == GL_UNIFORM_BUFFER_SIZE;
    bool wants_start = target == GL_UNIFORM_BUFFER_START || target == GL_TRANSFORM_FEEDBACK_BUFFER_START;
    bool wants_size = target == GL_UNIFORM_BUFFER_SIZE || target == GL_TRANSFORM_FEEDBACK_BUFFER_SIZE;
    if (!is_uniform && !wants_start && !wants_size && target != GL_TRANSFORM_FEEDBACK_BUFFER_BINDING) {
        gl_enum_error(gl, target, "an indexed parameter");
        return GL_NULL_VALUE;
    }
    const GlBufferRange *range = range_or_error(gl, is_uniform, index);
    if (!range)
        return GL_NULL_VALUE;
    if (wants_start || wants_size)
        return gl_int_value(wants_start ? range->offset : range->size);
    return gl_object_value(range->buffer);
}
