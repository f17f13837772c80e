// Query objects (query.c) and fences (sync.c). WebGL lets neither give its result in the task that made it,
// so each remembers that task's number.
#pragma once

#include "gl/object.h"

typedef enum GlQueryPoint {
    GL_POINT_OCCLUSION, // Shared by both of its targets.
    GL_POINT_PRIMITIVES,
    GL_POINT_TIMER,
    GL_QUERY_POINTS,
} GlQueryPoint;

typedef struct GlQuery {
    GlObject object;
    GLenum target;       // Fixed when it is first begun.
    DeviceQuery *device; // An occlusion query's.
    uint64_t
        result;    // Any other's: primitives or nanoseconds. An active timer has the time at which it began.
    uint64_t task; // In which it ended.
} GlQuery;

extern const GlKind gl_sync_kind;

// Asks the owner to say when the task ends, as the last act of a call.
void gl_await_end_of_task(GlContext *gl);
// getParameter, for TIMESTAMP_EXT and GPU_DISJOINT_EXT.
GlValue gl_timer_parameter(GlContext *gl, GLenum pname);
