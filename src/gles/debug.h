// KHR_debug's messages: the state tracker's findings and the program's own, with the filters that they pass
// on their way to a callback or to the log.
#pragma once

#include "base/array.h"
#include "gl/gl.h"

enum {
    GLES_MAX_MESSAGE_LENGTH = 16384, // With its terminator. A compiler's log is one message.
    GLES_MAX_LOGGED_MESSAGES = 256,
    GLES_MAX_GROUP_DEPTH = 64,
    GLES_MAX_LABEL_LENGTH = 1024,
    GLES_SOURCES = 6,
    GLES_MESSAGE_TYPES = 9,
};

typedef void GlesDebugCallback(GLenum source, GLenum type, uint32_t id, GLenum severity, int32_t length,
                               const char *text, const void *user);

typedef struct GlesMessage {
    GLenum source, type;
    uint32_t id;
    GLenum severity;
    char *text;
} GlesMessage;

typedef ARRAY(GlesMessage) GlesMessages;

// What has been said of one id. A set of severities has a bit for each.
typedef struct GlesIdFilter {
    uint32_t id;
    uint8_t source, type, severities;
} GlesIdFilter;

typedef struct GlesDebugGroup {
    GlesMessage opening;
    uint8_t severities[GLES_SOURCES][GLES_MESSAGE_TYPES]; // That pass, for the ids that have no filter.
    ARRAY(GlesIdFilter) filters;
} GlesDebugGroup;

typedef struct GlesDebug {
    GlesMessages pending; // For the callback.
    GlesMessages log;
    GlesDebugCallback *callback;
    const void *user;
    bool is_on, is_synchronous;
    uint32_t depth; // The current group.
    GlesDebugGroup groups[GLES_MAX_GROUP_DEPTH];
} GlesDebug;

// Takes one that is zeroed.
void gles_init_debug(GlesDebug *debug);
void gles_free_debug(GlesDebug *debug);
__attribute__((cold)) void gles_deliver_messages(GlesDebug *debug);

// The state tracker's callbacks, whose user is a GlesContext.
void gles_report_finding(void *context, const GlFinding *finding);
void gles_report_loss(void *context, bool requested, const char *reason);

// Text of a given length, or terminated if that is negative. INVALID_VALUE unless it is shorter than `limit`.
bool gles_check_debug_text(GlContext *gl, int32_t length, const char *characters, size_t limit, Bytes *text);
