// Fences, and the count of the event loop's tasks. A device behaves as if each call had finished, so a fence
// waits for nothing but the end of its task.
#include "gl/context.h"

#include <inttypes.h>

enum {
    TIMEOUT_IGNORED = -1
};

typedef struct Sync {
    GlObject object;
    uint64_t task;
} Sync;

void gl_end_task(GlContext *gl) {
    gl->task++;
    gl->awaits_end_of_task = false;
}

void gl_await_end_of_task(GlContext *gl) {
    const GlCallbacks *callbacks = &gl->options.callbacks;
    if (gl->awaits_end_of_task)
        return;
    gl->awaits_end_of_task = true;
    if (callbacks->on_wait)
        callbacks->on_wait(callbacks->user);
}

// Nothing holds a fence, so it goes as soon as it is deleted.
const GlKind gl_sync_kind = {"sync object", sizeof(Sync), NULL, NULL};

GlName gl_fence_sync(GlContext *gl, GLenum condition, uint32_t flags) {
    if (!gl_enter_es3(gl, "fenceSync"))
        return GL_FOREIGN_NAME;
    Sync *sync = NULL;
    if (condition != GL_SYNC_GPU_COMMANDS_COMPLETE)
        gl_enum_error(gl, condition, "SYNC_GPU_COMMANDS_COMPLETE");
    else if (flags)
        gl_error(gl, GL_INVALID_VALUE, "the flags are 0x%X, and must be 0", flags);
    else
        sync = gl_new_object_or_error(gl, &gl_sync_kind);
    if (!sync)
        return 0;
    sync->task = gl->task;
    GlName name = sync->object.name;
    gl_await_end_of_task(gl);
    return name;
}

void gl_delete_sync(GlContext *gl, GlName sync) {
    gl_delete_object(gl, "deleteSync", &gl_sync_kind, sync);
}

bool gl_is_sync(GlContext *gl, GlName sync) {
    return gl_is_object(gl, &gl_sync_kind, sync);
}

GLenum gl_client_wait_sync(GlContext *gl, GlName sync, uint32_t flags, uint64_t timeout) {
    const Sync *object = gl_enter_object(gl, "clientWaitSync", &gl_sync_kind, sync);
    if (!object)
        return GL_WAIT_FAILED;
    if (flags & ~(uint32_t)GL_SYNC_FLUSH_COMMANDS_BIT) {
        gl_error(gl, GL_INVALID_VALUE, "the flags 0x%X have bits other than SYNC_FLUSH_COMMANDS_BIT", flags);
        return GL_WAIT_FAILED;
    }
    if (timeout > gl_longest_wait(gl)) {
        gl_error(gl, GL_INVALID_OPERATION,
                 "the timeout %" PRIu64 " is more than MAX_CLIENT_WAIT_TIMEOUT_WEBGL (%" PRIu64 ")", timeout,
                 gl_longest_wait(gl));
        return GL_WAIT_FAILED;
    }
    if (gl_task_is_over(gl, object->task))
        return GL_ALREADY_SIGNALED;
    if (!timeout)
        return GL_TIMEOUT_EXPIRED;
    gl_finish(gl);
    return gl->is_lost ? GL_WAIT_FAILED : GL_CONDITION_SATISFIED;
}

void gl_wait_sync(GlContext *gl, GlName sync, uint32_t flags, int64_t timeout) {
    if (gl_enter_object(gl, "waitSync", &gl_sync_kind, sync) && (flags || timeout != TIMEOUT_IGNORED))
        gl_error(gl, GL_INVALID_VALUE, "the flags must be 0 and the timeout TIMEOUT_IGNORED");
}

GlValue gl_get_sync_parameter(GlContext *gl, GlName sync, GLenum pname) {
    const Sync *object = gl_enter_object(gl, "getSyncParameter", &gl_sync_kind, sync);
    if (!object)
        return GL_NULL_VALUE;
    switch (pname) {
    case GL_OBJECT_TYPE:
        return gl_int_value(GL_SYNC_FENCE);
    case GL_SYNC_CONDITION:
        return gl_int_value(GL_SYNC_GPU_COMMANDS_COMPLETE);
    case GL_SYNC_FLAGS:
        return gl_int_value(0);
    case GL_SYNC_STATUS:
        return gl_int_value(gl_task_is_over(gl, object->task) ? GL_SIGNALED : GL_UNSIGNALED);
    default:
        gl_enum_error(gl, pname, "a parameter of a sync object");
        return GL_NULL_VALUE;
    }
}
