// Query objects: whether any sample passed, and how many primitives transform feedback wrote.
#include "gl/context.h"

static const GlChoice target_rows[] = {
    {GL_ANY_SAMPLES_PASSED, GL_POINT_OCCLUSION, GL_CORE},
    {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, GL_POINT_OCCLUSION, GL_CORE},
    {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, GL_POINT_PRIMITIVES, GL_CORE},
};
static const GlChoices targets = GL_CHOICES("a query target", target_rows);

static void release(GlContext *gl, void *object) {
    GlQuery *query = object;
    if (query->device)
        gl->device->functions->release_query(gl->device, query->device);
}

static void set_active(GlContext *gl, GlQuery **point, GlQuery *query) {
    GL_REBIND(gl, *point, query);
    gl_touch(gl, CHANGED_TESTS);
}

static void unbind(GlContext *gl, void *object) {
    for (int point = 0; point < GL_QUERY_POINTS; point++)
        if (gl->bound.queries[point] == object)
            set_active(gl, &gl->bound.queries[point], NULL);
}

static const GlKind query_kind = {"query", sizeof(GlQuery), release, unbind};

GlName gl_create_query(GlContext *gl) {
    return gl_create_object(gl, "createQuery", &query_kind);
}

void gl_delete_query(GlContext *gl, GlName query) {
    gl_delete_object(gl, "deleteQuery", &query_kind, query);
}

bool gl_is_query(GlContext *gl, GlName query) {
    return gl_is_object(gl, &query_kind, query);
}

static GlQuery **point_or_error(GlContext *gl, GLenum target) {
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    return choice ? &gl->bound.queries[choice->value] : NULL;
}

// Forgets the last result.
static bool restart_or_error(GlContext *gl, GlQuery *query, GLenum target) {
    DeviceQuery *fresh = NULL;
    if (target != GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN) {
        fresh = gl->device->functions->create_query(gl->device);
        if (!fresh)
            return gl_memory_error(gl, "a query");
    }
    release(gl, query);
    *query = (GlQuery){query->object, target, fresh};
    query->object.was_bound = true;
    return true;
}

void gl_begin_query(GlContext *gl, GLenum target, GlName query) {
    GlQuery *object = gl_enter_object(gl, "beginQuery", &query_kind, query);
    GlQuery **point = object ? point_or_error(gl, target) : NULL;
    if (!point)
        return;
    if (*point)
        gl_error(gl, GL_INVALID_OPERATION, "a query of %s is already active", GL_NAME_OF((*point)->target));
    else if (object->object.was_bound && object->target != target)
        gl_error(gl, GL_INVALID_OPERATION, "a query that was once of %s cannot be of %s",
                 GL_NAME_OF(object->target), GL_NAME_OF(target));
    else if (restart_or_error(gl, object, target))
        set_active(gl, point, object);
}

void gl_end_query(GlContext *gl, GLenum target) {
    GlQuery **point = gl_enter_es3(gl, "endQuery") ? point_or_error(gl, target) : NULL;
    if (!point)
        return;
    if (!*point || (*point)->target != target) {
        gl_error(gl, GL_INVALID_OPERATION, "no query of %s is active", GL_NAME_OF(target));
        return;
    }
    (*point)->task = gl->task;
    set_active(gl, point, NULL);
    gl_await_end_of_task(gl);
}

GlValue gl_get_query(GlContext *gl, GLenum target, GLenum pname) {
    GlQuery **point = gl_enter_es3(gl, "getQuery") ? point_or_error(gl, target) : NULL;
    if (!point)
        return GL_NULL_VALUE;
    if (pname != GL_CURRENT_QUERY) {
        gl_enum_error(gl, pname, "CURRENT_QUERY");
        return GL_NULL_VALUE;
    }
    return gl_object_value(*point && (*point)->target == target ? *point : NULL);
}

static GlValue result_of(GlContext *gl, const GlQuery *query) {
    if (!query->device)
        return gl_int_value(query->primitives);
    gl->device->functions->finish_query(gl->device, query->device);
    GlValue result = gl_int_value(query->device->any_passed);
    gl_leave(gl);
    return result;
}

GlValue gl_get_query_parameter(GlContext *gl, GlName query, GLenum pname) {
    const GlQuery *object = gl_enter_object(gl, "getQueryParameter", &query_kind, query);
    if (!object)
        return GL_NULL_VALUE;
    bool is_available = object->task < gl->task;
    if (!object->object.was_bound)
        gl_error(gl, GL_INVALID_OPERATION, "the query has never been begun");
    else if (object->object.holds)
        gl_error(gl, GL_INVALID_OPERATION, "the query is still active; call endQuery first");
    else if (pname == GL_QUERY_RESULT_AVAILABLE)
        return gl_bool_value(is_available);
    else if (pname == GL_QUERY_RESULT) // A script that never yields waits for it, as in OpenGL ES.
        return is_available || gl->options.stackgl ? result_of(gl, object) : gl_int_value(0);
    else
        gl_enum_error(gl, pname, "QUERY_RESULT or QUERY_RESULT_AVAILABLE");
    return GL_NULL_VALUE;
}
