// The table of names, and the lives of objects.
#include "gl/context.h"

#include <stdlib.h>

static GlNameEntry *find_entry(const GlContext *gl, GlName name) {
    return name - 1 < gl->shared->names.entries.count ? &gl->shared->names.entries.items[name - 1] : NULL;
}

GlObject *gl_find_object(const GlContext *gl, GlName name) {
    const GlNameEntry *entry = find_entry(gl, name);
    return entry ? entry->object : NULL;
}

// 0 if there is no memory.
static GlName take_name(GlContext *gl) {
    GlNames *names = &gl->shared->names;
    GlName name = names->first_free;
    if (name) {
        names->first_free = names->entries.items[name - 1].next_free;
        return name;
    }
    if (names->entries.count >= INT32_MAX || !ARRAY_RESERVE(&names->entries, 1))
        return 0;
    return (GlName)++names->entries.count;
}

static void free_name(GlContext *gl, GlName name) {
    gl->shared->names.entries.items[name - 1] =
        (GlNameEntry){NULL, GL_NAME_FREE, gl->shared->names.first_free};
    gl->shared->names.first_free = name;
}

static void destroy(GlContext *gl, GlObject *object, GlNameState epitaph) {
    if (object->is_forgotten)
        free_name(gl, object->name);
    else
        gl->shared->names.entries.items[object->name - 1] = (GlNameEntry){.state = epitaph};
    if (object->kind->release)
        object->kind->release(gl, object);
    gl->shared->memory_size -= object->kind->size;
    free(object);
}

static void destroy_if_unused(GlContext *gl, GlObject *object) {
    if (!object->holds && (object->is_deleted || object->is_forgotten))
        destroy(gl, object, GL_NAME_DELETED);
}

void gl_hold(void *object) {
    if (object)
        ((GlObject *)object)->holds++;
}

void gl_drop(GlContext *gl, void *object) {
    // A lost context frees its objects in any order, so this one may be gone.
    if (!object || gl->is_lost)
        return;
    ((GlObject *)object)->holds--;
    destroy_if_unused(gl, object);
}

void gl_release_objects(GlContext *gl) {
    assert(gl->is_lost);
    for (size_t i = 0; i < gl->shared->names.entries.count; i++)
        if (gl->shared->names.entries.items[i].object)
            destroy(gl, gl->shared->names.entries.items[i].object, GL_NAME_LOST);
}

void *gl_new_object_or_error(GlContext *gl, const GlKind *kind) {
    GlObject *object = gl_has_room(gl, kind->size) ? calloc(1, kind->size) : NULL;
    GlName name = object ? take_name(gl) : 0;
    if (!name) {
        free(object);
        gl_memory_error(gl, "another object");
        return NULL;
    }
    gl->shared->memory_size += kind->size;
    *object = (GlObject){.kind = kind, .name = name, .serial = ++gl->shared->last_serial};
    gl->shared->names.entries.items[name - 1] = (GlNameEntry){.object = object, .state = GL_NAME_LIVE};
    return object;
}

GlName gl_create_object(GlContext *gl, const char *call, const GlKind *kind) {
    const GlObject *object = gl_enter(gl, call) ? gl_new_object_or_error(gl, kind) : NULL;
    return object ? object->name : GL_FOREIGN_NAME;
}

static bool was_deleted(const GlContext *gl, GlName name) {
    const GlNameEntry *entry = find_entry(gl, name);
    return entry && (entry->state == GL_NAME_DELETED || (entry->object && entry->object->is_deleted));
}

// OpenGL ES has one set of names for shaders and programs, and no memory of those that were deleted.
static bool refuse_natively(GlContext *gl, const GlKind *kind, const GlObject *found) {
    bool is_misplaced =
        found && kind != &gl_sync_kind && (found->kind == &gl_shader_kind || found->kind == &gl_program_kind);
    if (is_misplaced)
        return gl_error(gl, GL_INVALID_OPERATION, "the object is a %s, not a %s", found->kind->name,
                        kind->name);
    return gl_error(gl, kind->unbind ? GL_INVALID_OPERATION : GL_INVALID_VALUE,
                    "no %s has this name: it was never made, or has been deleted", kind->name);
}

// Says why a name gives no object of the kind. Always false.
static bool refuse(GlContext *gl, const GlKind *kind, GlName name, GLenum error_if_deleted) {
    const GlNameEntry *entry = find_entry(gl, name);
    if (!gl->options.webgl)
        return refuse_natively(gl, kind, gl_find_object(gl, name));
    if (!name)
        return gl_error(gl, GL_INVALID_VALUE, "the %s is null", kind->name);
    if (was_deleted(gl, name))
        return gl_error(gl, error_if_deleted, "the %s has been deleted", kind->name);
    if (entry && entry->object)
        return gl_error(gl, GL_INVALID_OPERATION, "the object is a %s, not a %s", entry->object->kind->name,
                        kind->name);
    if (entry && entry->state == GL_NAME_LOST)
        return gl_error(gl, GL_INVALID_OPERATION, "the %s is from before the context was lost", kind->name);
    return gl_error(gl, GL_INVALID_OPERATION,
                    "the %s belongs to another context, or was created while this one was lost", kind->name);
}

void *gl_object_or_error(GlContext *gl, const GlKind *kind, GlName name) {
    GlObject *object = gl_find_object(gl, name);
    if (object && object->kind == kind)
        return object;
    refuse(gl, kind, name, GL_INVALID_VALUE);
    return NULL;
}

void *gl_enter_object(GlContext *gl, const char *call, const GlKind *kind, GlName name) {
    return gl_enter_es3(gl, call) ? gl_live_object_or_error(gl, kind, name) : NULL;
}

void *gl_live_object_or_error(GlContext *gl, const GlKind *kind, GlName name) {
    GlObject *object;
    if (!gl_check_bindable(gl, kind, name, &object))
        return NULL;
    if (!object)
        refuse(gl, kind, name, GL_INVALID_OPERATION);
    return object;
}

bool gl_check_bindable(GlContext *gl, const GlKind *kind, GlName name, GlObject **object) {
    *object = gl_find_object(gl, name);
    // In OpenGL ES the only deleted object that keeps its name is a program in use, which may be used again.
    if (!name || (*object && (*object)->kind == kind && (!(*object)->is_deleted || !gl->options.webgl)))
        return true;
    return refuse(gl, kind, name, GL_INVALID_OPERATION);
}

void gl_delete_object(GlContext *gl, const char *call, const GlKind *kind, GlName name) {
    if (!gl_enter(gl, call) || !name || (gl->options.webgl && was_deleted(gl, name)))
        return;
    GlObject *object = gl_object_or_error(gl, kind, name);
    if (!object)
        return;
    if (object->holds && kind->unbind)
        kind->unbind(gl, object);
    object->is_deleted = true;
    destroy_if_unused(gl, object);
}

bool gl_is_object(const GlContext *gl, const GlKind *kind, GlName name) {
    const GlObject *object = gl_find_object(gl, name);
    if (!object || object->kind != kind)
        return false;
    // Shaders, programs and fences, which deleting does not unbind, exist from their creation to their last
    // hold.
    return !kind->unbind || (object->was_bound && !object->is_deleted);
}

void gl_forget_object(GlContext *gl, GlName name) {
    const GlNameEntry *entry = find_entry(gl, name);
    if (!entry || entry->state == GL_NAME_FREE)
        return;
    if (!entry->object) {
        free_name(gl, name);
        return;
    }
    entry->object->is_forgotten = true;
    destroy_if_unused(gl, entry->object);
}
