// What all kinds of GL object share: a name, and a life that ends when the object has been deleted or
// forgotten and nothing holds it any more. Each kind's structure starts with a GlObject.
//
// A name outlives its object, so that a late use of it gets the right error.
#pragma once

#include "base/array.h"
#include "gl/gl.h"

typedef struct GlKind {
    const char *name;
    size_t size;
    // Frees what an object owns and drops what it holds. NULL if there is nothing.
    void (*release)(GlContext *gl, void *object);
    // Empties the binding points that deleting an object empties. NULL if there are none.
    void (*unbind)(GlContext *gl, void *object);
} GlKind;

typedef struct GlObject {
    const GlKind *kind;
    GlName name;       // 0 for the default objects, which are part of the context.
    uint32_t serial;   // Unlike a name, it is never given out again. 0 for the default objects.
    uint32_t holds;    // Bindings and attachments.
    uint32_t bindings; // The holds that are the context's own, as of gl_count_bindings.
    bool is_deleted, is_forgotten;
    bool was_bound; // Until then it is only a name to GL.
} GlObject;

typedef enum GlNameState {
    GL_NAME_FREE,
    GL_NAME_LIVE,
    GL_NAME_DELETED,
    GL_NAME_LOST,
} GlNameState;

typedef struct GlNameEntry {
    GlObject *object; // While it is live.
    GlNameState state;
    GlName next_free;
} GlNameEntry;

typedef struct GlNames {
    ARRAY(GlNameEntry) entries; // Name n is entry n - 1.
    GlName first_free;
} GlNames;

// NULL if the name has none.
GlObject *gl_find_object(const GlContext *gl, GlName name);

// A zeroed object of the kind.
void *gl_new_object_or_error(GlContext *gl, const GlKind *kind);

// The three calls that every kind has, for kinds that start as zeros.
GlName gl_create_object(GlContext *gl, const char *call, const GlKind *kind);
void gl_delete_object(GlContext *gl, const char *call, const GlKind *kind, GlName name);
bool gl_is_object(const GlContext *gl, const GlKind *kind, GlName name);

// A shader or program, which can be used until its last hold goes even if it has been deleted.
void *gl_object_or_error(GlContext *gl, const GlKind *kind, GlName name);
// An object that is neither null nor deleted.
void *gl_live_object_or_error(GlContext *gl, const GlKind *kind, GlName name);
// Starts a call of WebGL 2 whose argument is such an object. NULL if the call is to do no more.
void *gl_enter_object(GlContext *gl, const char *call, const GlKind *kind, GlName name);
// What is about to be bound or attached: NULL for name 0, and never a deleted object.
bool gl_check_bindable(GlContext *gl, const GlKind *kind, GlName name, GlObject **object);

// Each takes any kind of object, or NULL. Dropping may free it.
void gl_hold(void *object);
void gl_drop(GlContext *gl, void *object);

// Puts an object, or NULL, in a binding point or attachment.
#define GL_REBIND(gl, point, object)                                                                         \
    do {                                                                                                     \
        void *replaced = (point);                                                                            \
        (point) = (object);                                                                                  \
        gl_hold(point);                                                                                      \
        gl_drop(gl, replaced);                                                                               \
    } while (0)

// Frees every object of a context that has been marked as lost.
void gl_release_objects(GlContext *gl);
