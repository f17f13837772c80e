// Query objects: whether any sample passed, how many primitives transform feedback wrote, and the timers of
// EXT_disjoint_timer_query, which are the only kind in WebGL 1.
#include "base/os.h"
#include "gl/context.h"

enum {
    VIRTUAL_TICK = 1000, // Nanoseconds.
    TIMER_BITS = 64,
};

static const GlChoice target_rows[] = {
    {GL_ANY_SAMPLES_PASSED, GL_POINT_OCCLUSION, GL_ES3},
    {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, GL_POINT_OCCLUSION, GL_ES3},
    {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, GL_POINT_PRIMITIVES, GL_ES3},
    {GL_TIME_ELAPSED_EXT, GL_POINT_TIMER, GL_CORE}, // See timer_extension.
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
    return gl_create_object(gl, GL_PROMOTED(gl, "createQuery", "EXT"), &query_kind);
}

void gl_delete_query(GlContext *gl, GlName query) {
    gl_delete_object(gl, GL_PROMOTED(gl, "deleteQuery", "EXT"), &query_kind, query);
}

bool gl_is_query(GlContext *gl, GlName query) {
    return gl_is_object(gl, &query_kind, query);
}

// ---- Time ----

static GlExtension timer_extension(const GlContext *gl) {
    return gl_is_es3(gl) ? GL_EXT_TIMER_QUERY_2 : GL_EXT_TIMER_QUERY;
}

// Nanoseconds since the context was made, once all that it has been asked to draw is drawn.
static uint64_t read_clock(GlContext *gl) {
    if (gl->options.virtual_time)
        return gl->virtual_time += VIRTUAL_TICK;
    gl->device->functions->finish(gl->device);
    return os_nanoseconds() - gl->clock_origin;
}

GlValue gl_timer_parameter(GlContext *gl, GLenum pname) {
    if (!gl_check_enabled(gl, timer_extension(gl), pname))
        return GL_NULL_VALUE;
    if (pname == GL_GPU_DISJOINT_EXT)
        return gl_bool_value(false);
    GlValue time = gl_int_value((int64_t)read_clock(gl));
    gl_leave(gl);
    return time;
}

// ---- Beginning and ending ----

static bool enter(GlContext *gl, const char *call) {
    return gl_enter_extension(gl, call, gl_is_es3(gl) ? GL_ES3 : GL_EXT_TIMER_QUERY);
}

static GlQuery *enter_query(GlContext *gl, const char *call, GlName query) {
    return enter(gl, call) ? gl_live_object_or_error(gl, &query_kind, query) : NULL;
}

static GlQuery **point_or_error(GlContext *gl, GLenum target) {
    const GlChoice *choice = gl_choice_or_error(gl, &targets, target);
    if (!choice || (choice->value == GL_POINT_TIMER && !gl_check_enabled(gl, timer_extension(gl), target)))
        return NULL;
    return &gl->bound.queries[choice->value];
}

// Forgets the last result.
static bool restart_or_error(GlContext *gl, GlQuery *query, GLenum target) {
    if (query->object.was_bound && query->target != target)
        return gl_error(gl, GL_INVALID_OPERATION, "a query that was once of %s cannot be of %s",
                        GL_NAME_OF(query->target), GL_NAME_OF(target));
    DeviceQuery *fresh = NULL;
    if (target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE) {
        fresh = gl->device->functions->create_query(gl->device);
        if (!fresh)
            return gl_memory_error(gl, "a query");
    }
    release(gl, query);
    *query = (GlQuery){query->object, target, fresh};
    query->object.was_bound = true;
    return true;
}

// The last act of a call that may have read the clock, and so lost the device.
static void await_result(GlContext *gl) {
    if (gl->device->loss)
        gl_leave(gl);
    else
        gl_await_end_of_task(gl);
}

void gl_begin_query(GlContext *gl, GLenum target, GlName query) {
    GlQuery *object = enter_query(gl, GL_PROMOTED(gl, "beginQuery", "EXT"), query);
    GlQuery **point = object ? point_or_error(gl, target) : NULL;
    if (!point)
        return;
    if (*point) {
        gl_error(gl, GL_INVALID_OPERATION, "a query of %s is already active", GL_NAME_OF((*point)->target));
    } else if (restart_or_error(gl, object, target)) {
        set_active(gl, point, object);
        if (target == GL_TIME_ELAPSED_EXT)
            object->result = read_clock(gl);
        gl_leave(gl);
    }
}

void gl_end_query(GlContext *gl, GLenum target) {
    GlQuery **point = enter(gl, GL_PROMOTED(gl, "endQuery", "EXT")) ? point_or_error(gl, target) : NULL;
    if (!point)
        return;
    GlQuery *query = *point;
    if (!query || query->target != target) {
        gl_error(gl, GL_INVALID_OPERATION, "no query of %s is active", GL_NAME_OF(target));
        return;
    }
    if (target == GL_TIME_ELAPSED_EXT)
        query->result = read_clock(gl) - query->result;
    query->task = gl->task;
    set_active(gl, point, NULL);
    await_result(gl);
}

void gl_query_counter(GlContext *gl, GlName query, GLenum target) {
    GlQuery *object = gl_enter_extension(gl, "queryCounterEXT", timer_extension(gl))
                          ? gl_live_object_or_error(gl, &query_kind, query)
                          : NULL;
    if (!object)
        return;
    if (target != GL_TIMESTAMP_EXT) {
        gl_enum_error(gl, target, "TIMESTAMP_EXT");
    } else if (restart_or_error(gl, object, target)) {
        object->result = read_clock(gl);
        object->task = gl->task;
        await_result(gl);
    }
}

// ---- Asking ----

GlValue gl_get_query(GlContext *gl, GLenum target, GLenum pname) {
    bool is_stamp = target == GL_TIMESTAMP_EXT, is_timer = is_stamp || target == GL_TIME_ELAPSED_EXT;
    if (!enter(gl, GL_PROMOTED(gl, "getQuery", "EXT")) ||
        (is_timer && !gl_check_enabled(gl, timer_extension(gl), target)))
        return GL_NULL_VALUE;
    if (is_timer && pname == GL_QUERY_COUNTER_BITS_EXT)
        return gl_int_value(TIMER_BITS);
    if (pname != GL_CURRENT_QUERY) {
        gl_enum_error(gl, pname, is_timer ? "CURRENT_QUERY or QUERY_COUNTER_BITS_EXT" : "CURRENT_QUERY");
        return GL_NULL_VALUE;
    }
    GlQuery **point = is_stamp ? NULL : point_or_error(gl, target); // A timestamp is never active.
    return gl_object_value(point && *point && (*point)->target == target ? *point : NULL);
}

static GlValue result_of(GlContext *gl, const GlQuery *query) {
    if (!query->device)
        return gl_int_value((int64_t)query->result);
    gl->device->functions->finish_query(gl->device, query->device);
    GlValue result = gl_int_value(query->device->samples != 0);
    gl_leave(gl);
    return result;
}

static GlValue get_parameter(GlContext *gl, const char *call, GlName query, GLenum pname) {
    const GlQuery *object = enter_query(gl, call, query);
    if (!object)
        return GL_NULL_VALUE;
    bool is_available = gl_task_is_over(gl, object->task);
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

GlValue gl_get_query_parameter(GlContext *gl, GlName query, GLenum pname) {
    return get_parameter(gl, "getQueryParameter", query, pname);
}

GlValue gl_get_query_object(GlContext *gl, GlName query, GLenum pname) {
    return get_parameter(gl, "getQueryObjectEXT", query, pname);
}
