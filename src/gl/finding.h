// GL errors and other findings, each with a sentence that names its cause.
//
// A finding runs the owner's callback, which may call back in and even lose the context. So whoever makes
// one touches nothing afterwards: functions named ..._or_error and check_... fail only after making one,
// and their callers return at once.
#pragma once

#include "gl/extension.h"

enum {
    GL_ERROR_KINDS = 6,
    GL_TALLIES = 64,
};

// What getError has yet to report: each kind once, oldest first.
typedef struct GlErrors {
    GLenum pending[GL_ERROR_KINDS];
    uint32_t count;
} GlErrors;

// How often one check has failed for one call. Both strings are literals, and are told apart by address.
typedef struct GlTally {
    const char *call, *format;
    uint32_t count;
} GlTally;

// Sets the error flag alone.
void gl_record_error(GlContext *gl, GLenum error);
// Sets the flag, unless it is GL_NO_ERROR, and reports the finding against the current call. Always false.
__attribute__((cold)) bool gl_error(GlContext *gl, GLenum error, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports what is allowed but surely unmeant. It is safe on a context that the call has just lost.
__attribute__((cold)) void gl_warn(GlContext *gl, const char *format, ...) PRINTF_LIKE(2, 3);
// INVALID_ENUM: `value` is not `what` ("a buffer target"). Always false.
__attribute__((cold)) bool gl_enum_error(GlContext *gl, GLenum value, const char *what);
// OUT_OF_MEMORY for `what` ("the shader's source"). Always false.
__attribute__((cold)) bool gl_memory_error(GlContext *gl, const char *what);

// INVALID_ENUM unless the extension that brings `value` is enabled.
bool gl_check_enabled(GlContext *gl, GlExtension extension, GLenum value);
// INVALID_VALUE if either is negative.
bool gl_check_size(GlContext *gl, int32_t width, int32_t height);

typedef struct GlEnumName {
    char text[64];
} GlEnumName;

GlEnumName gl_enum_name(GLenum value);
// A constant's name, or else its number. It lasts to the end of the statement.
#define GL_NAME_OF(value) (gl_enum_name(value).text)
