// Draws that reach past the end of a buffer: which of them go ahead, and what is said of them.
#include "gl/draw_state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_OVERRUN = 1 << 20 // Vertices past the end of an array.
};

// Names an array that is too short for the draw, and gives its location.
static uint32_t describe_overrun(const GlContext *gl, uint64_t vertices, uint64_t instances, char *text,
                                 size_t size) {
    const GlVertexArray *array = gl->bound.vertex_array;
    uint32_t named = 0;
    uint32_t active = array->enabled & gl->bound.program->executable.glsl->attribute_locations;
    for (; active; active &= active - 1) {
        uint32_t location = (uint32_t)__builtin_ctz(active);
        const GlVertexAttribute *attribute = &array->attributes[location];
        uint64_t needed = attribute->divisor ? instances : vertices;
        uint64_t available = gl_count_elements(gl, location) * MAX(attribute->divisor, 1);
        if (available >= needed)
            continue;
        named = location;
        (void)snprintf(text, size,
                       "the draw needs %" PRIu64 " %s, but the attribute '%s' has data for %" PRIu64
                       ": its buffer has %u bytes, read %u at a time from offset %" PRId64 " with stride %u",
                       needed, attribute->divisor ? "instances" : "vertices", gl_attribute_name(gl, location),
                       available, attribute->buffer->size, attribute->element_size, attribute->offset,
                       attribute->stride);
    }
    return named;
}

// If the buffer is empty, that is the fault of whoever filled it.
void gl_add_buffer_clues(GlContext *gl, const GlBuffer *buffer) {
    GlCall filling = gl_setter_of(gl, GL_SET_DATA, buffer, 0);
    gl_follows_from(gl, GL_TOPIC_BUFFER);
    if (buffer->size) {
        gl_relate(&gl->clue, filling, "the buffer was filled here");
        return;
    }
    gl_blame(gl, filling, "the draw");
    if (!gl->options.webgl)
        return;
    gl->clue.fix = gl_holds_indices(buffer)
                       ? "the buffer is empty: fill it with bufferData, from a typed array such as new "
                         "Uint16Array([...]) and not a plain array"
                       : "the buffer is empty: fill it with bufferData, from a typed array such as new "
                         "Float32Array([...]) and not a plain array";
}

// WebGL lets a draw with too many vertices either fail or read other parts of its arrays. Chromium draws,
// and pages have come to rely on that. It fails here where npm gl's users expect it to, when there is
// nothing to read, and when the count is absurd. Too many instances always fail.
bool gl_check_overrun(GlContext *gl, const DeviceDraw *draw, uint64_t vertices, char cause[GL_CAUSE_SIZE]) {
    uint64_t limit = gl->draw.vertex_limit;
    *cause = 0;
    if (draw->indices && vertices > limit)
        (void)snprintf(cause, GL_CAUSE_SIZE, "the largest index is %" PRIu64 ", so ", vertices - 1);
    size_t length = strlen(cause);
    uint32_t location =
        describe_overrun(gl, vertices, draw->instances, cause + length, GL_CAUSE_SIZE - length);
    bool lacks_instances =
        draw->instances > gl->draw.instance_limit && (gl->options.webgl || !gl->draw.instance_limit);
    if (gl->options.stackgl || lacks_instances || !limit ||
        (vertices > limit && vertices - limit > MAX_OVERRUN)) {
        gl_add_buffer_clues(gl, gl->bound.vertex_array->attributes[location].buffer);
        return gl_error(gl, gl_undefined(gl), "%s", cause);
    }
    return true;
}

void gl_warn_of_overrun(GlContext *gl, const char *cause) {
    gl->clue = (GlFinding){.kind = "overrun",
                           .fix = "the draw reads past the buffer's end, out of range: count vertices, not "
                                  "numbers, and check vertexAttribPointer's size and stride"};
    gl_warn(gl, "%s; some %s draw nothing then", cause, gl->options.webgl ? "browsers" : "drivers");
}
