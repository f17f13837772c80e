// A context's life: creation, loss, restoration and destruction. In WebGL, losing it frees every object and
// the device, so restoring it is the same as starting it.
#include "gl/context.h"

#include "base/os.h"

#include <stdio.h>
#include <stdlib.h>

static void stop(GlContext *gl) {
    if (gl->is_lost)
        return;
    gl->is_lost = true;
    gl->bound = (GlBindings){0};
    gl_release_default_textures(gl);
    gl_release_objects(gl);
    gl_stop_inspector(gl);
    gl_release_drawing_buffer(gl);
    arena_free(&gl->scratch);
    gl->device->functions->destroy(gl->device);
    gl->device = NULL;
}

// Lets go of every object, where other contexts keep them and the device.
static void withdraw(GlContext *gl) {
    GlBindings *bound = &gl->bound;
    gl_drop(gl, bound->program);
    gl_drop(gl, bound->vertex_array);
    gl_drop(gl, bound->feedback);
    gl_drop(gl, bound->renderbuffer);
    for (int point = 0; point < GL_FRAMEBUFFER_POINTS; point++)
        gl_drop(gl, bound->framebuffers[point]);
    for (int point = 0; point < GL_BUFFER_POINTS; point++)
        gl_drop(gl, bound->buffers[point]);
    for (int point = 0; point < GL_QUERY_POINTS; point++)
        gl_drop(gl, bound->queries[point]);
    for (int index = 0; index < GL_UNIFORM_BINDINGS; index++)
        gl_drop(gl, bound->uniform_ranges[index].buffer);
    for (int unit = 0; unit < GL_TEXTURE_UNITS; unit++) {
        gl_drop(gl, bound->samplers[unit]);
        for (int point = 0; point < GL_TEXTURE_POINTS; point++)
            gl_drop(gl, bound->textures[unit][point]);
    }
    gl_release_vertex_array(gl, &gl->default_vertex_array);
    gl_release_feedback(gl, &gl->default_feedback);
    gl_release_default_textures(gl);
    arena_free(&gl->scratch);
}

// On failure the context is still to be stopped.
static bool start(GlContext *gl, Device *device) {
    bool is_webgl = gl->options.webgl;
    gl->is_lost = false;
    gl->device = device;
    gl->draw = (GlDrawCache){.stale = CHANGED_EVERYTHING};
    gl->default_vertex_array = (GlVertexArray){0};
    gl->default_feedback = (GlTransformFeedback){0};
    gl_init_extensions(gl);
    gl_init_vertex_array(&gl->default_vertex_array);
    if (!is_webgl)
        gl->drawing_buffer.framebuffer.draw_buffers = 1;
    if (!(is_webgl ? gl_create_drawing_buffer(gl) : gl_create_default_textures(gl)) ||
        (gl->options.inspect && !gl_start_inspector(gl)))
        return false;
    GL_REBIND(gl, gl->bound.vertex_array, &gl->default_vertex_array);
    GL_REBIND(gl, gl->bound.feedback, &gl->default_feedback);
    for (GlFramebufferPoint point = 0; point < GL_FRAMEBUFFER_POINTS; point++)
        GL_REBIND(gl, gl->bound.framebuffers[point], gl_default_framebuffer(gl, point));
    gl_init_state(&gl->state, gl_drawing_buffer_width(gl), gl_drawing_buffer_height(gl));
    gl->state.enabled[GL_CAN_RESTART] = is_webgl && gl_is_es3(gl);
    gl->errors.count = 0;
    memset(gl->failures, 0, sizeof gl->failures);
    return true;
}

static GlContext *create(GlContext *gl, GlShared *shared, Device *device, const GlOptions *options) {
    shared->context_count++;
    gl->shared = shared;
    gl->options = *options;
    if (!options->memory_limit)
        gl->options.memory_limit = options->webgl ? GL_DEFAULT_MEMORY_LIMIT : SIZE_MAX;
    gl->call = "getContext";
    gl->clock_origin = os_nanoseconds();
    if (!start(gl, device)) {
        gl_destroy(gl);
        return NULL;
    }
    gl_report_shrinking(gl);
    return gl;
}

GlContext *gl_create(Device *device, const GlOptions *options) {
    GlContext *gl = calloc(1, sizeof *gl);
    GlShared *shared = calloc(1, sizeof *shared);
    if (gl && shared)
        return create(gl, shared, device, options);
    free(gl);
    free(shared);
    device->functions->destroy(device);
    return NULL;
}

GlContext *gl_create_shared(GlContext *other, GlCallbacks callbacks) {
    GlOptions options = other->options;
    options.callbacks = callbacks;
    GlContext *gl = calloc(1, sizeof *gl);
    return gl ? create(gl, other->shared, other->device, &options) : NULL;
}

// The others may have changed any object that is bound here, and the device last saw their state.
void gl_take_turn(GlContext *gl) {
    gl_touch(gl, CHANGED_EVERYTHING);
    if (!gl->is_lost)
        gl_leave(gl);
}

void gl_destroy(GlContext *gl) {
    if (!gl)
        return;
    gl->is_lost = !gl->device; // In OpenGL ES a loss has freed nothing.
    if (--gl->shared->context_count) {
        withdraw(gl);
    } else {
        stop(gl);
        free(gl->shared->names.entries.items);
        free(gl->shared);
    }
    free(gl->long_result.items);
    free(gl);
}

static void lose_silently(GlContext *gl, bool requested) {
    if (gl->options.webgl)
        stop(gl);
    gl->is_lost = true;
    gl->loss_was_requested = requested;
    gl->may_restore = false;
    gl->errors.count = 0;
    gl_record_error(gl, GL_CONTEXT_LOST_WEBGL);
}

void gl_lose(GlContext *gl, bool requested, const char *reason) {
    lose_silently(gl, requested);
    const GlCallbacks *callbacks = &gl->options.callbacks;
    if (callbacks->on_lost)
        callbacks->on_lost(callbacks->user, requested, reason);
}

void gl_leave(GlContext *gl) {
    Device *device = gl->device;
    char reason[128];
    switch (device->loss) {
    case DEVICE_NOT_LOST:
        if (device->has_dropped_work) {
            device->has_dropped_work = false;
            gl_memory_error(gl, "some of the work up to this call, which is left out");
        }
        break;
    case DEVICE_LOST_TO_LOOP:
        (void)snprintf(reason, sizeof reason,
                       "the loop at line %u of a %s shader ran too long, and may be endless",
                       device->loop_line, glsl_stage_name(device->loop_stage));
        gl_lose(gl, false, reason);
        break;
    case DEVICE_LOST_TO_TIMEOUT:
        gl_lose(gl, false,
                gl->options.webgl ? "one draw took longer than its timeout (drawTimeout) allows"
                                  : "one draw took longer than a minute");
        break;
    case DEVICE_LOST_TO_MEMORY:
        gl_lose(gl, false, "there was no memory to finish drawing");
        break;
    case DEVICE_LOST_TO_DRIVER:
        gl_lose(gl, false, "the GPU was reset, as after an endless loop, or its driver refused to draw");
        break;
    }
}

void gl_lose_context(GlContext *gl) {
    if (gl_enter(gl, "loseContext"))
        gl_lose(gl, true, "loseContext was called");
    else
        gl_error(gl, GL_INVALID_OPERATION, "the context is already lost");
}

void gl_destroy_context(GlContext *gl) {
    if (!gl->is_lost)
        lose_silently(gl, true);
    gl->is_destroyed = true;
}

void gl_allow_restore(GlContext *gl) {
    gl->may_restore = true;
}

void gl_restore_context(GlContext *gl) {
    const GlCallbacks *callbacks = &gl->options.callbacks;
    if (gl_enter(gl, "restoreContext"))
        gl_error(gl, GL_INVALID_OPERATION, "the context is not lost");
    else if (gl->is_destroyed)
        gl_error(gl, GL_INVALID_OPERATION, "the context has been destroyed");
    else if (!gl->loss_was_requested)
        gl_error(gl, GL_INVALID_OPERATION, "it was not loseContext that lost the context");
    else if (!gl->may_restore)
        gl_error(gl, GL_INVALID_OPERATION,
                 "no webglcontextlost event has been cancelled with preventDefault");
    else if (callbacks->on_restore_request)
        callbacks->on_restore_request(callbacks->user);
}

bool gl_restore(GlContext *gl, Device *device) {
    if (!gl->is_lost || gl->is_destroyed)
        device->functions->destroy(device);
    else if (!start(gl, device))
        stop(gl);
    return !gl->is_lost;
}

bool gl_is_context_lost(const GlContext *gl) {
    return gl->is_lost;
}

const GlAttributes *gl_get_context_attributes(const GlContext *gl) {
    return gl->is_lost ? NULL : &gl->options.attributes;
}

size_t gl_memory_size(const GlContext *gl) {
    return gl->shared->memory_size + gl->scratch.kept_size + (gl->device ? gl->device->working_size : 0);
}

void gl_finish(GlContext *gl) {
    if (!gl_enter(gl, "finish"))
        return;
    gl->device->functions->finish(gl->device);
    if (gl->options.stackgl)
        gl->task++;
    gl_leave(gl);
}

// Whatever could observe the device's work waits for it, so there is nothing to hurry.
void gl_flush(GlContext *gl) {
    if (gl_enter(gl, "flush"))
        gl_leave(gl);
}
