// GL errors and other findings, each with a sentence that names its cause.
//
// A finding runs the owner's callback, which may call back in and even lose the context. So whoever makes
// one touches nothing afterwards: functions named ..._or_error and check_... fail only after making one,
// and their callers return at once.
#pragma once

#include "gl/extension.h"
#include "gl/inspection.h"
#include "gl/shader.h"

enum {
    GL_ERROR_KINDS = 8,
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

// A part of the state, for telling which failure another follows from.
typedef enum GlTopic {
    GL_TOPIC_PROGRAM,
    GL_TOPIC_ATTRIBUTE,
    GL_TOPIC_BUFFER,
    GL_TOPIC_UNIFORM,
    GL_TOPIC_TEXTURE,
    GL_TOPIC_FRAMEBUFFER,
    GL_TOPIC_DRAW,
    GL_TOPICS,
} GlTopic;

// The last time that getAttribLocation gave -1.
typedef struct GlMissedAttribute {
    GlCall call;
    uint32_t failure; // The id of the finding at its root, once there is one.
    char reason[256]; // Empty if the program was not linked.
} GlMissedAttribute;

// Sets the error flag alone.
void gl_record_error(GlContext *gl, GLenum error);
// Sets the flag, unless it is GL_NO_ERROR, and reports the finding against the current call. Always false.
__attribute__((cold)) bool gl_error(GlContext *gl, GLenum error, const char *format, ...) PRINTF_LIKE(3, 4);
// Reports what is allowed but surely unmeant. It is safe on a context that the call has just lost.
__attribute__((cold)) void gl_warn(GlContext *gl, const char *format, ...) PRINTF_LIKE(2, 3);
// INVALID_ENUM: `value` is not `what` ("a buffer target"). Always false.
__attribute__((cold)) bool gl_enum_error(GlContext *gl, GLenum value, const char *what);
// What that adds to its sentence.
const char *gl_enum_hint(const GlContext *gl, GLenum value);
// OUT_OF_MEMORY for `what` ("the shader's source"), which names the limit if gl_has_room has just
// refused. Always false.
__attribute__((cold)) bool gl_memory_error(GlContext *gl, const char *what);

// INVALID_ENUM unless the extension that brings `value` is enabled.
bool gl_check_enabled(GlContext *gl, GlExtension extension, GLenum value);
// INVALID_VALUE if either is negative.
bool gl_check_size(GlContext *gl, int32_t width, int32_t height);

// ---- Clues (clue.c). What is put in the context's `clue` becomes part of its next finding. ----

// The next finding follows from the last failure of a call on this topic, if there has been one.
void gl_follows_from(GlContext *gl, GlTopic topic);
// It is the fault of an earlier call, if that is known. `note` then describes the current one.
void gl_blame(GlContext *gl, GlCall call, const char *note);
void gl_relate(GlFinding *finding, GlCall call, const char *note);
// The id that will stand for the next finding as a cause: its own cause's, or else its own.
uint32_t gl_next_root(const GlContext *gl);
// The current call has failed, for the finding `root` or because of it.
void gl_note_failure(GlContext *gl, uint32_t root);
void gl_note_missing_attribute(GlContext *gl, const GlProgram *program, Bytes name);
// For a source that does not compile because it is not the text that its author meant. Otherwise NULL.
const char *gl_advice_on_source(Bytes source);
// Where the first error of a log is, if it is about this shader. Takes NULL for either.
GlShaderPlace gl_place_in_shader(const GlShader *shader, const char *log);

typedef struct GlEnumName {
    char text[64];
} GlEnumName;

GlEnumName gl_enum_name(GLenum value);
// A constant's name, or else its number. It lasts to the end of the statement.
#define GL_NAME_OF(value) (gl_enum_name(value).text)
