// Transform feedback (OpenGL ES 3.0, 2.15; WebGL 2.0, "Preventing undefined behavior with Transform
// Feedback").
#include "device/modes.h"
#include "gl/context.h"

#include <inttypes.h>

static const GlChoice mode_rows[] = {
    {GL_POINTS, 0, GL_CORE},
    {GL_LINES, 0, GL_CORE},
    {GL_TRIANGLES, 0, GL_CORE},
};
static const GlChoices modes = GL_CHOICES("POINTS, LINES or TRIANGLES", mode_rows);
static const char *const mode_names[] = {"POINTS",    "LINES",          "LINE_LOOP",   "LINE_STRIP",
                                         "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN"};

// ---- The objects ----

// Tells the program and the buffers that one more, or one fewer, has begun with them.
static void count_activity(GlTransformFeedback *feedback, int change) {
    feedback->program->active_feedbacks += change;
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        if (feedback->ranges[i].buffer)
            feedback->ranges[i].buffer->active_feedbacks += change;
}

static void stop(GlContext *gl, GlTransformFeedback *feedback) {
    if (feedback->program && !gl->is_lost) // A lost context may have freed them.
        count_activity(feedback, -1);
    GL_REBIND(gl, feedback->program, NULL);
    feedback->is_paused = false;
}

void gl_release_feedback(GlContext *gl, void *object) {
    GlTransformFeedback *feedback = object;
    stop(gl, feedback);
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        gl_drop(gl, feedback->ranges[i].buffer);
}

static void bind(GlContext *gl, GlTransformFeedback *feedback) {
    GL_REBIND(gl, gl->bound.feedback, feedback);
    gl_touch(gl, GL_BUFFER_USES);
}

static void unbind(GlContext *gl, void *object) {
    if (gl->bound.feedback == object)
        bind(gl, &gl->default_feedback);
}

const GlKind gl_feedback_kind = {"transform feedback object", sizeof(GlTransformFeedback),
                                 gl_release_feedback, unbind};

GlName gl_create_transform_feedback(GlContext *gl) {
    return gl_create_object(gl, "createTransformFeedback", &gl_feedback_kind);
}

void gl_delete_transform_feedback(GlContext *gl, GlName feedback) {
    const char *call = "deleteTransformFeedback";
    if (gl_is_transform_feedback(gl, feedback) &&
        ((const GlTransformFeedback *)gl_enter_object(gl, call, &gl_feedback_kind, feedback))->program)
        gl_error(gl, GL_INVALID_OPERATION, "it is active; call endTransformFeedback first");
    else
        gl_delete_object(gl, call, &gl_feedback_kind, feedback);
}

bool gl_is_transform_feedback(GlContext *gl, GlName feedback) {
    return gl_is_object(gl, &gl_feedback_kind, feedback);
}

bool gl_check_not_capturing(GlContext *gl) {
    return !gl->draw.is_capturing ||
           gl_error(gl, GL_INVALID_OPERATION, "transform feedback is active; pause or end it first");
}

void gl_bind_transform_feedback(GlContext *gl, GLenum target, GlName feedback) {
    GlObject *object;
    if (!gl_enter_es3(gl, "bindTransformFeedback") ||
        !gl_check_bindable(gl, &gl_feedback_kind, feedback, &object))
        return;
    if (target != GL_TRANSFORM_FEEDBACK) {
        gl_enum_error(gl, target, "TRANSFORM_FEEDBACK");
    } else if (gl_check_not_capturing(gl)) {
        if (object)
            object->was_bound = true;
        bind(gl, object ? (GlTransformFeedback *)object : &gl->default_feedback);
    }
}

bool gl_is_feedback_buffer(const GlContext *gl, const GlBuffer *buffer) {
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        if (gl->bound.feedback->ranges[i].buffer == buffer)
            return gl->options.webgl;
    return false;
}

// ---- Beginning and ending ----

static bool check_buffers_bound(GlContext *gl, const GlTransformFeedback *feedback, const GlslProgram *glsl) {
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        if (glsl->captured_words[i] && !feedback->ranges[i].buffer)
            return gl_error(
                gl, GL_INVALID_OPERATION,
                "no buffer is bound to index %d of TRANSFORM_FEEDBACK_BUFFER; call bindBufferBase", i);
    return true;
}

static bool check_can_begin(GlContext *gl, const GlTransformFeedback *feedback) {
    if (feedback->program)
        return gl_error(gl, GL_INVALID_OPERATION, "transform feedback is already active");
    if (!gl->bound.program)
        return gl_error(gl, GL_INVALID_OPERATION, "no program is in use; call useProgram first");
    const GlExecutable *executable = gl_current_executable_or_error(gl);
    if (!executable)
        return false;
    if (!executable->glsl->capture_count)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the program captures nothing; call transformFeedbackVaryings before linking it");
    const GlBufferRange *ranges = feedback->ranges;
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
        for (int earlier = 0; earlier < i; earlier++)
            if (gl->options.webgl && ranges[i].buffer && ranges[i].buffer == ranges[earlier].buffer)
                return gl_error(
                    gl, GL_INVALID_OPERATION,
                    "one buffer is bound to both index %d and index %d of TRANSFORM_FEEDBACK_BUFFER", earlier,
                    i);
    return check_buffers_bound(gl, feedback, executable->glsl);
}

void gl_begin_transform_feedback(GlContext *gl, GLenum mode) {
    GlTransformFeedback *feedback = gl->bound.feedback;
    if (!gl_enter_es3(gl, "beginTransformFeedback") || !gl_choice_or_error(gl, &modes, mode) ||
        !check_can_begin(gl, feedback))
        return;
    GL_REBIND(gl, feedback->program, gl->bound.program);
    count_activity(feedback, 1);
    feedback->mode = mode;
    feedback->vertices = 0;
    gl->draw.is_capturing = true;
}

static GlTransformFeedback *enter_active(GlContext *gl, const char *call) {
    if (!gl_enter_es3(gl, call))
        return NULL;
    if (gl->bound.feedback->program)
        return gl->bound.feedback;
    gl_error(gl, GL_INVALID_OPERATION, "transform feedback is not active");
    return NULL;
}

void gl_end_transform_feedback(GlContext *gl) {
    GlTransformFeedback *feedback = enter_active(gl, "endTransformFeedback");
    if (!feedback)
        return;
    stop(gl, feedback);
    gl->draw.is_capturing = false;
}

static void set_paused(GlContext *gl, const char *call, bool paused) {
    GlTransformFeedback *feedback = enter_active(gl, call);
    if (!feedback)
        return;
    if (feedback->is_paused == paused) {
        gl_error(gl, GL_INVALID_OPERATION, "transform feedback is %s paused", paused ? "already" : "not");
    } else if (feedback->program != gl->bound.program) {
        gl_error(gl, GL_INVALID_OPERATION,
                 "the program in use is not the one that transform feedback began with");
    } else {
        feedback->is_paused = paused;
        gl->draw.is_capturing = !paused;
    }
}

void gl_pause_transform_feedback(GlContext *gl) {
    set_paused(gl, "pauseTransformFeedback", true);
}

void gl_resume_transform_feedback(GlContext *gl) {
    set_paused(gl, "resumeTransformFeedback", false);
}

// ---- Draws ----

static uint64_t count_corners(const DeviceDraw *draw) {
    return (uint64_t)mode_primitives(draw->mode, draw->count) * mode_corners(draw->mode) * draw->instances;
}

bool gl_check_capture(GlContext *gl, DeviceDraw *draw, uint64_t pending,
                      DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS]) {
    const GlTransformFeedback *feedback = gl->bound.feedback;
    const GlslProgram *glsl = feedback->program->executable.glsl;
    // Drivers take connected primitives, as OpenGL ES 3.2 does, and programs for 3.0 have come to rely on
    // that.
    if ((gl->options.webgl ? draw->mode : mode_as_list(draw->mode)) != feedback->mode)
        return gl_error(gl, GL_INVALID_OPERATION, "transform feedback began with %s, and the draw is of %s",
                        mode_names[feedback->mode], mode_names[draw->mode]);
    if (gl->draw.view_count > 1)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the framebuffer has %u views, and transform feedback is active",
                        gl->draw.view_count);
    if (!check_buffers_bound(gl, feedback, glsl)) // One may have been deleted.
        return false;
    if (draw->mode == feedback->mode)
        draw->count -= draw->count % mode_corners(draw->mode);
    uint64_t needed = feedback->vertices + pending + count_corners(draw);
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++) {
        const GlBufferRange *range = &feedback->ranges[i];
        size_t vertex_size = glsl->captured_words[i] * sizeof(uint32_t);
        captures[i] = (DeviceRange){0};
        if (range->buffer && !gl_check_single_use(gl, range->buffer))
            return false;
        if (!range->buffer || !vertex_size)
            continue;
        uint64_t room = gl_range_size(range) / vertex_size;
        if (needed > room)
            return gl_error(gl, GL_INVALID_OPERATION,
                            "the draw would bring transform feedback to %" PRIu64
                            " vertices of %zu bytes, and buffer %d has room for %" PRIu64,
                            needed, vertex_size, i, room);
        captures[i] = (DeviceRange){range->buffer->storage,
                                    (uint32_t)((uint64_t)range->offset + feedback->vertices * vertex_size)};
    }
    draw->captures = captures;
    return true;
}

static void list_corners(char *to, const char *vertices, size_t vertex_size, const DeviceDraw *draw) {
    for (uint32_t instance = 0; instance < draw->instances; instance++, vertices += draw->count * vertex_size)
        for (uint32_t primitive = 0; primitive < mode_primitives(draw->mode, draw->count); primitive++)
            for (uint32_t corner = 0; corner < mode_corners(draw->mode); corner++)
                to = mempcpy(to,
                             vertices + mode_vertex(draw->mode, draw->count, primitive, corner) * vertex_size,
                             vertex_size);
}

// Each vertex is captured once, as a point that is discarded.
static bool capture_vertices(GlContext *gl, DeviceDraw draw, const DeviceRange *captures) {
    DeviceRaster *raster = &gl->draw.device.raster;
    bool discards = raster->discard;
    draw.mode = DRAW_POINTS;
    draw.captures = captures;
    raster->discard = true;
    bool is_taken =
        gl->device->functions->draw(gl->device, &gl->draw.device, gl->draw.changes | CHANGED_RASTER, &draw);
    raster->discard = discards;
    gl->draw.changes |= CHANGED_RASTER;
    return is_taken;
}

bool gl_capture_connected(GlContext *gl, const DeviceDraw *draw) {
    const DeviceFunctions *device = gl->device->functions;
    const uint32_t *words = gl->bound.program->executable.glsl->captured_words;
    if (!count_corners(draw))
        return true;
    DeviceRange vertices[GLSL_MAX_CAPTURE_BUFFERS] = {0};
    bool is_taken = true;
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS && words[i] && is_taken;
         i++) { // No larger than the corners' buffer.
        vertices[i].buffer =
            gl_create_device_buffer(gl, draw->count * draw->instances * words[i] * sizeof(uint32_t));
        is_taken = vertices[i].buffer != NULL;
    }
    is_taken = is_taken && capture_vertices(gl, *draw, vertices);
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS && vertices[i].buffer; i++) {
        if (is_taken)
            list_corners(
                (char *)device->edit_buffer(gl->device, draw->captures[i].buffer) + draw->captures[i].offset,
                device->read_buffer(gl->device, vertices[i].buffer), words[i] * sizeof(uint32_t), draw);
        gl_release_device_buffer(gl, vertices[i].buffer);
    }
    return is_taken;
}

void gl_count_capture(GlContext *gl, const DeviceDraw *draw) {
    uint64_t vertices = count_corners(draw);
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++) // OpenGL ES may go on to use one for indices.
        if (draw->captures[i].buffer)
            gl->bound.feedback->ranges[i].buffer->index_ranges.index_size = 0;
    GlQuery *query = gl->bound.queries[GL_POINT_PRIMITIVES];
    gl->bound.feedback->vertices += vertices;
    if (query)
        query->result += vertices / mode_corners(draw->mode);
}
