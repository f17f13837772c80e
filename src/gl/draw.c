// Draws. When no state has changed, a draw checks its own arguments against two cached limits
// and calls the device; the wording of its errors is kept out of that path.
#include "gl/context.h"
#include "gl/draw_state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_OVERRUN = 1 << 20 // Vertices past the end of an array.
};

static const GlChoice index_type_rows[] = {
    {GL_UNSIGNED_SHORT, 2, GL_CORE},
    {GL_UNSIGNED_INT, 4, GL_EXT_ELEMENT_INDEX_UINT},
    {GL_UNSIGNED_BYTE, 1, GL_CORE},
};
static const GlChoices index_types =
    GL_CHOICES("UNSIGNED_BYTE, UNSIGNED_SHORT or UNSIGNED_INT", index_type_rows);

static inline bool check_counts(GlContext *gl, GLenum mode, int32_t count, int32_t instances) {
    if (UNLIKELY(mode > GL_TRIANGLE_FAN))
        return gl_enum_error(gl, mode, "a drawing mode");
    if (UNLIKELY(count < 0))
        return gl_error(gl, GL_INVALID_VALUE, "the count %d is negative", count);
    return LIKELY(instances >= 0) ||
           gl_error(gl, GL_INVALID_VALUE, "the number of instances, %d, is negative", instances);
}

static inline bool check_state(GlContext *gl) {
    return LIKELY(!gl->draw.stale) || gl_update_draw_state_or_error(gl);
}

// Starts an instanced draw. Only ANGLE_instanced_arrays' have this rule.
static bool enter_instanced(GlContext *gl, const char *call) {
    if (gl_is_es3(gl))
        return gl_enter(gl, call);
    if (!gl_enter_extension(gl, call, GL_EXT_INSTANCED_ARRAYS) || !check_state(gl))
        return false;
    return gl->draw.has_vertex_attribute ||
           gl_error(gl, GL_INVALID_OPERATION, "none of the program's attributes has a divisor of 0");
}

static inline void submit(GlContext *gl, const DeviceDraw *draw) {
    bool is_taken = gl->device->functions->draw(gl->device, &gl->draw.device, gl->draw.changes, draw);
    if (LIKELY(is_taken)) {
        gl->draw.changes = 0;
        if (UNLIKELY(draw->captures))
            gl_count_capture(gl, draw);
    }
    gl_leave_drawing(gl, is_taken);
}

// Names an array that is too short for the draw.
static void describe_overrun(const GlContext *gl, uint64_t vertices, uint64_t instances, char *text,
                             size_t size) {
    const GlVertexArray *array = gl->bound.vertex_array;
    uint32_t active = array->enabled & gl->bound.program->executable.glsl->attribute_locations;
    for (; active; active &= active - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(active);
        const GlVertexAttribute *attribute = &array->attributes[location];
        uint64_t needed = attribute->divisor ? instances : vertices;
        uint64_t available = gl_count_elements(gl, location) * MAX(attribute->divisor, 1);
        if (available < needed)
            (void)snprintf(text, size,
                           "the draw needs %" PRIu64 " %s, but the attribute '%s' has data for %" PRIu64
                           ": its buffer has %u bytes, read %u at a time from offset %" PRId64
                           " with stride %u",
                           needed, attribute->divisor ? "instances" : "vertices",
                           gl_attribute_name(gl, location), available, attribute->buffer->size,
                           attribute->element_size, attribute->offset, attribute->stride);
    }
}

// WebGL lets a draw with too many vertices either fail or read other parts of its arrays. Chromium draws,
// and pages have come to rely on that. It fails here where npm gl's users expect it to, when there is
// nothing to read, and when the count is absurd. Too many instances always fail.
__attribute__((cold, noinline)) static void submit_overrun(GlContext *gl, const DeviceDraw *draw,
                                                           uint64_t vertices) {
    char cause[512] = "";
    if (draw->indices && vertices > gl->draw.vertex_limit)
        (void)snprintf(cause, sizeof cause, "the largest index is %" PRIu64 ", so ", vertices - 1);
    size_t length = strlen(cause);
    describe_overrun(gl, vertices, draw->instances, cause + length, sizeof cause - length);
    uint64_t limit = gl->draw.vertex_limit;
    if (gl->options.stackgl || draw->instances > gl->draw.instance_limit || !limit ||
        vertices - limit > MAX_OVERRUN) {
        gl_error(gl, GL_INVALID_OPERATION, "%s", cause);
        return;
    }
    submit(gl, draw);
    gl_warn(gl, "%s; some browsers draw nothing then", cause);
}

// Takes a draw that is not empty, and how many vertices it needs, or any number more that its arrays have.
static inline void submit_checked(GlContext *gl, const DeviceDraw *draw, uint64_t vertices) {
    if (LIKELY(vertices <= gl->draw.vertex_limit && draw->instances <= gl->draw.instance_limit))
        submit(gl, draw);
    else
        submit_overrun(gl, draw, vertices);
}

__attribute__((noinline)) static void submit_captured(GlContext *gl, DeviceDraw draw) {
    DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS];
    if (gl_check_capture(gl, &draw, captures) && draw.count && draw.instances)
        submit_checked(gl, &draw, (uint64_t)draw.first + draw.count);
}

static ALWAYS_INLINE void draw_arrays(GlContext *gl, GLenum mode, int32_t first, int32_t count,
                                      int32_t instances) {
    if (!check_counts(gl, mode, count, instances))
        return;
    if (UNLIKELY(first < 0)) {
        gl_error(gl, GL_INVALID_VALUE, "the first vertex, %d, is negative", first);
        return;
    }
    if (!check_state(gl))
        return;
    DeviceDraw draw = {
        .mode = mode, .first = (uint32_t)first, .count = (uint32_t)count, .instances = (uint32_t)instances};
    if (UNLIKELY(gl->draw.is_capturing))
        submit_captured(gl, draw);
    else if (count && instances)
        submit_checked(gl, &draw, (uint64_t)draw.first + draw.count);
}

void gl_draw_arrays(GlContext *gl, GLenum mode, int32_t first, int32_t count) {
    if (gl_enter(gl, "drawArrays"))
        draw_arrays(gl, mode, first, count, 1);
}

void gl_draw_arrays_instanced(GlContext *gl, GLenum mode, int32_t first, int32_t count, int32_t instances) {
    if (enter_instanced(gl, GL_PROMOTED(gl, "drawArraysInstanced", "ANGLE")))
        draw_arrays(gl, mode, first, count, instances);
}

static inline bool check_index_offset(GlContext *gl, const GlChoice *type, int64_t offset) {
    if (UNLIKELY(offset < 0))
        return gl_error(gl, GL_INVALID_VALUE, "the offset %" PRId64 " is negative", offset);
    return LIKELY(!(offset & (type->value - 1))) ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "the offset %" PRId64 " counts bytes, and is not a multiple of %u, the size of %s",
                    offset, type->value, GL_NAME_OF(type->name));
}

static inline bool check_indices_fit(GlContext *gl, const GlBuffer *buffer, const GlChoice *type,
                                     int64_t offset, uint32_t count) {
    return LIKELY(range_fits(offset, (uint64_t)count * type->value, buffer->size)) ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "%u indices of %s at offset %" PRId64 " do not fit an element buffer of %u bytes", count,
                    GL_NAME_OF(type->name), offset, buffer->size);
}

// Finds, too, whether the draw restarts.
static inline uint64_t count_vertices(GlContext *gl, GlBuffer *buffer, DeviceDraw *draw) {
    GlIndexRanges *ranges = &buffer->index_ranges;
    if (LIKELY(gl_index_ranges_all_below(ranges, draw->index_size, gl->draw.vertex_limit)))
        return ranges->bound + 1;
    GlIndexNeeds needs = gl_index_ranges_needs(ranges, gl_buffer_contents(gl, buffer), draw->index_size,
                                               gl_is_es3(gl), draw->first, draw->count);
    draw->restarts = needs.restarts;
    return needs.vertices;
}

static ALWAYS_INLINE void draw_elements(GlContext *gl, GLenum mode, int32_t count, GLenum type,
                                        int64_t offset, int32_t instances) {
    const GlChoice *index =
        check_counts(gl, mode, count, instances) ? gl_choice_or_error(gl, &index_types, type) : NULL;
    if (!index || !check_index_offset(gl, index, offset) || !check_state(gl))
        return;
    GlBuffer *buffer = gl->bound.vertex_array->indices;
    if (UNLIKELY(!buffer)) {
        gl_error(gl, GL_INVALID_OPERATION, "no buffer is bound to ELEMENT_ARRAY_BUFFER");
        return;
    }
    if (UNLIKELY(gl->draw.is_capturing)) {
        gl_error(gl, GL_INVALID_OPERATION, "transform feedback is active, and captures only drawArrays");
        return;
    }
    if (!count || !instances || !check_indices_fit(gl, buffer, index, offset, (uint32_t)count))
        return;
    DeviceDraw draw = {
        mode, buffer->storage, index->value, (uint32_t)offset, (uint32_t)count, (uint32_t)instances};
    uint64_t vertices = count_vertices(gl, buffer, &draw);
    if (LIKELY(vertices))
        submit_checked(gl, &draw, vertices);
}

void gl_draw_elements(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset) {
    if (gl_enter(gl, "drawElements"))
        draw_elements(gl, mode, count, type, offset, 1);
}

void gl_draw_elements_instanced(GlContext *gl, GLenum mode, int32_t count, GLenum type, int64_t offset,
                                int32_t instances) {
    if (enter_instanced(gl, GL_PROMOTED(gl, "drawElementsInstanced", "ANGLE")))
        draw_elements(gl, mode, count, type, offset, instances);
}

// The range is a hint, and indices outside it are drawn like any others.
void gl_draw_range_elements(GlContext *gl, GLenum mode, uint32_t start, uint32_t end, int32_t count,
                            GLenum type, int64_t offset) {
    if (!gl_enter_es3(gl, "drawRangeElements"))
        return;
    if (end < start)
        gl_error(gl, GL_INVALID_VALUE, "the range ends at %u, before it starts at %u", end, start);
    else
        draw_elements(gl, mode, count, type, offset, 1);
}
