// What is attached to framebuffers, programs, vertex arrays and transform feedback objects. A binding with a
// garbage collector needs to know that, to keep an attached object alive just as long as its container.
#include "gl/context.h"

typedef struct Attached {
    GlObject *objects[GL_MAX_ATTACHED];
    size_t count;
} Attached;

static void add(Attached *attached, void *object) {
    assert(attached->count < GL_MAX_ATTACHED);
    if (object)
        attached->objects[attached->count++] = object;
}

static void list_attached(const GlObject *object, Attached *attached) {
    attached->count = 0;
    if (object->kind == &gl_framebuffer_kind) {
        for (int i = 0; i < GL_ATTACHMENT_POINTS; i++)
            add(attached, ((const GlFramebuffer *)object)->attachments[i].object);
    } else if (object->kind == &gl_program_kind) {
        for (int i = 0; i < GLSL_STAGE_COUNT; i++)
            add(attached, ((const GlProgram *)object)->shaders[i]);
    } else if (object->kind == &gl_vertex_array_kind) {
        add(attached, ((const GlVertexArray *)object)->indices);
        for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
            add(attached, ((const GlVertexArray *)object)->attributes[i].buffer);
    } else if (object->kind == &gl_feedback_kind) {
        add(attached, ((const GlTransformFeedback *)object)->program);
        for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS; i++)
            add(attached, ((const GlTransformFeedback *)object)->ranges[i].buffer);
    }
}

size_t gl_list_attached(const GlContext *gl, GlName container, GlName names[GL_MAX_ATTACHED]) {
    const GlObject *object = gl_find_object(gl, container);
    if (!object)
        return 0;
    Attached attached;
    list_attached(object, &attached);
    for (size_t i = 0; i < attached.count; i++)
        names[i] = attached.objects[i]->name;
    return attached.count;
}

void gl_count_bindings(GlContext *gl) {
    const GlNameEntry *entries = gl->shared->names.entries.items;
    size_t count = gl->shared->names.entries.count;
    for (size_t i = 0; i < count; i++)
        if (entries[i].object)
            entries[i].object->bindings = entries[i].object->holds;
    for (size_t i = 0; i < count; i++) {
        if (!entries[i].object)
            continue;
        Attached attached;
        list_attached(entries[i].object, &attached);
        for (size_t k = 0; k < attached.count; k++)
            attached.objects[k]->bindings--;
    }
}

bool gl_object_is_bound(const GlContext *gl, GlName name) {
    const GlObject *object = gl_find_object(gl, name);
    return object && object->bindings;
}
