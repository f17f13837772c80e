// Makes and deletes objects, with their names. A deleted object's handle is forgotten at once, and the state
// tracker frees it when nothing holds the object any more.
#include "gles/calls.h"

#include <stdlib.h>

static const struct {
    GLenum identifier;
    GlName (*create)(GlContext *gl);
    void (*delete)(GlContext *gl, GlName handle);
    bool (*exists)(GlContext *gl, GlName handle);
} kinds[GLES_KINDS] = {
#define KIND(constant, identifier, name)                                                                     \
    [constant] = {identifier, gl_create_##name, gl_delete_##name, gl_is_##name}
    KIND(GLES_BUFFER, GL_BUFFER_KHR, buffer),
    KIND(GLES_TEXTURE, GL_TEXTURE, texture),
    KIND(GLES_RENDERBUFFER, GL_RENDERBUFFER, renderbuffer),
    KIND(GLES_SAMPLER, GL_SAMPLER_KHR, sampler),
    KIND(GLES_FRAMEBUFFER, GL_FRAMEBUFFER, framebuffer),
    KIND(GLES_VERTEX_ARRAY, GL_VERTEX_ARRAY_KHR, vertex_array),
    KIND(GLES_QUERY, GL_QUERY_KHR, query),
    KIND(GLES_TRANSFORM_FEEDBACK, GL_TRANSFORM_FEEDBACK, transform_feedback),
#undef KIND
};

static bool abandon(GlesContext *es, GlName handle) {
    gl_forget_object(es->gl, handle);
    return gl_memory_error(es->gl, "an object's name");
}

// Takes what creating an object gave. False if there is no object.
static bool register_object(GlesContext *es, GlName handle, uint32_t name) {
    GlesGroup *group = es->group;
    if (!handle || handle == GL_FOREIGN_NAME)
        return false;
    while (group->objects.count <= handle) {
        if (!ARRAY_RESERVE(&group->objects, 1))
            return abandon(es, handle);
        group->objects.items[group->objects.count++] = (GlesObject){0};
    }
    free(group->objects.items[handle].label);
    group->objects.items[handle] = (GlesObject){name};
    return true;
}

// ---- Those with names of their own ----

GlName gles_create_object(GlesContext *es, GlesKind kind, uint32_t name) {
    GlName handle = kinds[kind].create(es->gl);
    bool is_made = register_object(es, handle, name) &&
                   (gles_add_name(gles_names(es, kind), name, handle) || abandon(es, handle));
    return is_made ? handle : GL_FOREIGN_NAME;
}

void gles_generate(GlesContext *es, GlesKind kind, int32_t count, uint32_t *names) {
    for (int32_t i = 0; names && i < count; i++) {
        uint32_t name = gles_unused_name(gles_names(es, kind));
        names[i] = gles_create_object(es, kind, name) == GL_FOREIGN_NAME ? 0 : name;
    }
}

void gles_delete(GlesContext *es, GlesKind kind, int32_t count, const uint32_t *names) {
    for (int32_t i = 0; names && i < count; i++) {
        GlName handle = gles_find_name(gles_names(es, kind), names[i]);
        if (!handle)
            continue;
        kinds[kind].delete(es->gl, handle);
        if (kinds[kind].exists(es->gl, handle)) // It refused.
            return;
        gl_forget_object(es->gl, handle);
        gles_remove_name(gles_names(es, kind), names[i]);
    }
}

void gles_delete_own_objects(GlesContext *es) {
    for (size_t kind = 0; kind < COUNT_OF(es->own_names); kind++) {
        GlesNames *names = &es->own_names[kind];
        for (uint32_t i = 0; i < names->capacity; i++)
            gl_forget_object(es->gl, names->slots[i].handle);
        free(names->slots);
    }
}

// ---- Those that go by their handles ----

static uint32_t name_by_handle(GlesContext *es, GlName handle) {
    return register_object(es, handle, handle) ? handle : 0;
}

uint32_t gles_create_program(GlesContext *es) {
    return name_by_handle(es, gl_create_program(es->gl));
}

uint32_t gles_create_shader(GlesContext *es, GLenum type) {
    return name_by_handle(es, gl_create_shader(es->gl, type));
}

void *gles_fence_sync(GlesContext *es, GLenum condition, uint32_t flags) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a GLsync is a pointer only by its type.
    return (void *)(uintptr_t)name_by_handle(es, gl_fence_sync(es->gl, condition, flags));
}

static void delete_by_handle(GlesContext *es, GlName handle, bool exists,
                             void (*delete)(GlContext *, GlName)) {
    delete (es->gl, handle);
    if (exists)
        gl_forget_object(es->gl, handle);
}

void gles_delete_program(GlesContext *es, GlName program) {
    delete_by_handle(es, program, gl_is_program(es->gl, program), gl_delete_program);
}

void gles_delete_shader(GlesContext *es, GlName shader) {
    delete_by_handle(es, shader, gl_is_shader(es->gl, shader), gl_delete_shader);
}

void gles_delete_sync(GlesContext *es, GlName sync) {
    delete_by_handle(es, sync, gl_is_sync(es->gl, sync), gl_delete_sync);
}

// ---- Labels ----

// False if the identifier is of no kind. The handle is 0 if the name is of no object.
static bool identify(GlesContext *es, GLenum identifier, uint32_t name, GlName *handle) {
    if (identifier == GL_PROGRAM_KHR || identifier == GL_SHADER_KHR) {
        *handle = (identifier == GL_PROGRAM_KHR ? gl_is_program : gl_is_shader)(es->gl, name) ? name : 0;
        return true;
    }
    for (GlesKind kind = 0; kind < GLES_KINDS; kind++) {
        if (kinds[kind].identifier == identifier) {
            *handle = gles_find_name(gles_names(es, kind), name);
            return true;
        }
    }
    return false;
}

char **gles_label_or_error(GlesContext *es, GLenum identifier, uint32_t name) {
    GlName handle;
    if (!identify(es, identifier, name, &handle))
        gl_enum_error(es->gl, identifier, "a kind of object");
    else if (!handle)
        gl_error(es->gl, GL_INVALID_VALUE, "no %s has the name %u", GL_NAME_OF(identifier), name);
    else
        return &es->group->objects.items[handle].label;
    return NULL;
}
