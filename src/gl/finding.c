// The error flags, and the wording that all findings share.
#include "gl/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct NamedValue {
    GLenum value;
    const char *name;
} NamedValue;

// Sorted by value.
static const NamedValue names[] = {
#include "gl/generated/enum_names.inc"
};

static int compare_values(const void *key, const void *entry) {
    GLenum wanted = *(const GLenum *)key, found = ((const NamedValue *)entry)->value;
    return (wanted > found) - (wanted < found);
}

GlEnumName gl_enum_name(GLenum value) {
    GlEnumName result;
    const NamedValue *entry = bsearch(&value, names, COUNT_OF(names), sizeof *names, compare_values);
    if (entry)
        (void)snprintf(result.text, sizeof result.text, "%s", entry->name);
    else
        (void)snprintf(result.text, sizeof result.text, value < 10 ? "%u" : "0x%04X", value);
    return result;
}

void gl_record_error(GlContext *gl, GLenum error) {
    GlErrors *errors = &gl->errors;
    for (uint32_t i = 0; i < errors->count; i++)
        if (errors->pending[i] == error)
            return;
    assert(errors->count < GL_ERROR_KINDS);
    errors->pending[errors->count++] = error;
}

GLenum gl_get_error(GlContext *gl) {
    if (!gl->is_lost && gl->device->has_dropped_work && gl_enter(gl, "getError"))
        gl_leave(gl);
    GlErrors *errors = &gl->errors;
    if (!errors->count)
        return GL_NO_ERROR;
    GLenum oldest = errors->pending[0];
    memmove(errors->pending, errors->pending + 1, --errors->count * sizeof oldest);
    return oldest;
}

static GlTally *find_tally(GlContext *gl, const char *format) {
    for (uint32_t i = 0; i < MIN(gl->tally_count, GL_TALLIES); i++)
        if (gl->tallies[i].call == gl->call && gl->tallies[i].format == format)
            return &gl->tallies[i];
    GlTally *tally = &gl->tallies[gl->tally_count++ % GL_TALLIES];
    *tally = (GlTally){gl->call, format, 0};
    return tally;
}

// On the heap, since a compiler's log has no fixed length. NULL if there is no memory.
PRINTF_LIKE(4, 0)
static char *compose(const char *call, GLenum error, const char *ending, const char *format,
                     va_list arguments) {
    char *cause, *message;
    if (vasprintf(&cause, format, arguments) < 0)
        return NULL;
    // A quoted log ends with a line break.
    size_t end = strlen(cause);
    if (end && cause[end - 1] == '\n')
        cause[end - 1] = '\0';
    int length = error ? asprintf(&message, "%s: %s: %s%s", call, GL_NAME_OF(error), cause, ending)
                       : asprintf(&message, "%s: %s%s", call, cause, ending);
    free(cause);
    return length < 0 ? NULL : message;
}

static const char *kind_of(GLenum error) {
    switch (error) {
    case GL_INVALID_ENUM:
        return "invalid-enum";
    case GL_INVALID_VALUE:
        return "invalid-value";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "incomplete-framebuffer";
    case GL_OUT_OF_MEMORY:
        return "out-of-memory";
    default:
        return "invalid-operation";
    }
}

PRINTF_LIKE(4, 0)
static void report(GlContext *gl, GlSeverity severity, GLenum error, const char *format, va_list arguments) {
    const GlCallbacks *callbacks = &gl->options.callbacks;
    GlFinding finding = gl->clue;
    gl->clue = (GlFinding){0};
    if (!callbacks->on_finding)
        return;
    const char *ending = "";
    bool quotes_a_log = severity == GL_FINDING_ERROR && !error && finding.kind; // Each of those is news.
    if (!quotes_a_log) {
        GlTally *tally = find_tally(gl, format);
        if (tally->count == GL_MAX_REPEATS)
            return;
        if (++tally->count == GL_MAX_REPEATS)
            ending = "; more of this kind will not be reported";
    }
    char *message = compose(gl->call, error, ending, format, arguments);
    finding.severity = severity;
    finding.error = error;
    finding.call = gl->call;
    finding.message = message ? message : "a call went wrong, and there is no memory to say why";
    finding.kind = finding.kind ? finding.kind : kind_of(error);
    finding.id = ++gl->last_finding;
    finding.blamed = finding.blamed ? finding.blamed : gl->call_number;
    gl_note_failure(gl, finding.cause ? finding.cause : finding.id);
    callbacks->on_finding(callbacks->user, &finding);
    free(message);
}

uint32_t gl_next_root(const GlContext *gl) {
    return gl->clue.cause ? gl->clue.cause : gl->last_finding + 1;
}

bool gl_error(GlContext *gl, GLenum error, const char *format, ...) {
    if (error)
        gl_record_error(gl, error);
    va_list arguments;
    va_start(arguments, format);
    report(gl, GL_FINDING_ERROR, error, format, arguments);
    va_end(arguments);
    return false;
}

void gl_warn(GlContext *gl, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(gl, GL_FINDING_WARNING, GL_NO_ERROR, format, arguments);
    va_end(arguments);
}

const char *gl_enum_hint(const GlContext *gl, GLenum value) {
    return value || !gl->options.webgl ? "" : " (a misspelt constant is undefined, which counts as 0)";
}

bool gl_enum_error(GlContext *gl, GLenum value, const char *what) {
    return gl_error(gl, GL_INVALID_ENUM, "%s is not %s%s", GL_NAME_OF(value), what, gl_enum_hint(gl, value));
}

bool gl_memory_error(GlContext *gl, const char *what) {
    if (!gl->is_at_memory_limit)
        return gl_error(gl, GL_OUT_OF_MEMORY, "there is no memory for %s", what);
    gl->is_at_memory_limit = false;
    gl->clue.fix = "delete the objects that are no longer needed, or raise memoryLimit";
    return gl_error(gl, GL_OUT_OF_MEMORY,
                    "%s would take the context past its memoryLimit of %zu bytes, of which %zu are in use",
                    what, gl->options.memory_limit, gl->shared->memory_size);
}

bool gl_check_enabled(GlContext *gl, GlExtension extension, GLenum value) {
    if (gl_has(gl, extension))
        return true;
    if (extension == GL_NATIVE || !gl->options.webgl)
        return gl_error(gl, GL_INVALID_ENUM, "%s is not part of %s%s", GL_NAME_OF(value), gl_api_name(gl),
                        gl->options.webgl ? "" : " on this device");
    if (!gl_offers(gl, extension))
        return gl_error(gl, GL_INVALID_ENUM, "%s is for WebGL %d, and this context is WebGL %u",
                        GL_NAME_OF(value), gl_is_es3(gl) ? 1 : 2, gl_version(gl));
    return gl_error(gl, GL_INVALID_ENUM, "%s needs getExtension('%s') first", GL_NAME_OF(value),
                    gl_extension_name(extension));
}

bool gl_check_size(GlContext *gl, int32_t width, int32_t height) {
    return (width >= 0 && height >= 0) ||
           gl_error(gl, GL_INVALID_VALUE, "the size %d by %d is negative", width, height);
}
