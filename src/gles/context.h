// Inside a context: what the files of src/gles share.
#pragma once

#include "base/array.h"
#include "gl/finding.h"
#include "gles/debug.h"
#include "gles/gles.h"
#include "gles/lock.h"
#include "gles/names.h"

// What is kept here about an object. It lasts until its handle is given out again.
typedef struct GlesObject {
    uint32_t name;
    char *label; // NULL for none.
} GlesObject;

struct GlesGroup {
    GlesLock lock;
    const GlContext *last; // To have run.
    GlContext *gl;
    uint32_t holds, current_count;
    GlesNames names[GLES_SHARED_KINDS];
    ARRAY(GlesObject) objects; // By handle.
    char *extensions;          // GL_EXTENSIONS
};

struct GlesContext {
    GlContext *gl;
    GlesGroup *group;
    const char *call; // The entry point that is running.
    bool has_mutex;   // In that call.
    GlesDebug debug;
    GlesNames own_names[GLES_KINDS - GLES_SHARED_KINDS];
    GlesOptions options;
    bool has_told_of_reset;
};

// A thread finds it at a fixed distance from its own pointer, without a call.
extern _Thread_local GlesContext *gles_current
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

static inline void gles_take_turn(GlesGroup *group, GlContext *gl) {
    if (UNLIKELY(group->last != gl)) {
        group->last = gl;
        gl_take_turn(gl);
    }
}

static inline void gles_begin_call(GlesContext *es, const char *call) {
    es->has_mutex = gles_lock(&es->group->lock);
    es->call = call;
    gles_take_turn(es->group, es->gl);
}

// Starts an entry point. NULL if no context is current.
static inline GlesContext *gles_enter(const char *call) {
    GlesContext *es = gles_current;
    if (LIKELY(es))
        gles_begin_call(es, call);
    return es;
}

// The program's callback runs once the lock is free, so that it may make calls of its own.
static inline void gles_leave(GlesContext *es) {
    gles_unlock(&es->group->lock, es->has_mutex);
    if (UNLIKELY(es->debug.pending.count))
        gles_deliver_messages(&es->debug);
}

static inline GlesNames *gles_names(GlesContext *es, GlesKind kind) {
    return kind < GLES_SHARED_KINDS ? &es->group->names[kind] : &es->own_names[kind - GLES_SHARED_KINDS];
}

// INVALID_VALUE if the argument called `what` is negative.
static inline bool gles_check_count(GlesContext *es, int64_t count, const char *what) {
    return LIKELY(count >= 0) ||
           gl_error(es->gl, GL_INVALID_VALUE, "%s is %lld, and cannot be negative", what, (long long)count);
}

// For free(). NULL if there is no memory.
char *gles_join_extensions(const GlContext *gl);
void gles_delete_own_objects(GlesContext *es);
// Where the label is kept of the object that an identifier of KHR_debug and a name stand for.
char **gles_label_or_error(GlesContext *es, GLenum identifier, uint32_t name);
