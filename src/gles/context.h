// Inside a context: what the files of src/gles share.
#pragma once

#include "base/array.h"
#include "gl/finding.h"
#include "gles/debug.h"
#include "gles/gles.h"
#include "gles/names.h"

#include <pthread.h>
#include <stdatomic.h>

// What is kept here about an object. It lasts until its handle is given out again.
typedef struct GlesObject {
    uint32_t name;
    char *label; // NULL for none.
} GlesObject;

struct GlesGroup {
    pthread_mutex_t lock;
    const GlContext *last; // To have run.
    GlContext *gl;
    atomic_uint holds;
    GlesNames names[GLES_SHARED_KINDS];
    ARRAY(GlesObject) objects; // By handle.
    char *extensions;          // GL_EXTENSIONS
};

struct GlesContext {
    GlContext *gl;
    GlesGroup *group;
    const char *call; // The entry point that is running.
    GlesDebug debug;
    GlesNames own_names[GLES_KINDS - GLES_SHARED_KINDS];
    GlesOptions options;
    bool has_told_of_reset;
};

// A thread finds it at a fixed distance from its own pointer, without a call.
extern _Thread_local GlesContext *gles_current
    __attribute__((tls_model("initial-exec"), visibility("hidden")));

static inline void gles_take_turn(GlesGroup *group, GlContext *gl) {
    pthread_mutex_lock(&group->lock);
    if (UNLIKELY(group->last != gl)) {
        group->last = gl;
        gl_take_turn(gl);
    }
}

// Starts an entry point. NULL if no context is current.
static inline GlesContext *gles_enter(const char *call) {
    GlesContext *es = gles_current;
    if (LIKELY(es)) {
        es->call = call;
        gles_take_turn(es->group, es->gl);
    }
    return es;
}

// The program's callback runs once the lock is free, so that it may make calls of its own.
static inline void gles_leave(GlesContext *es) {
    pthread_mutex_unlock(&es->group->lock);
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
