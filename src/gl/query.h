// Query objects (query.c) and fences (sync.c). WebGL lets neither give its result in the task that made it,
// so each remembers that task's number.
#pragma once

#include "gl/object.h"

typedef enum GlQueryPoint {
    GL_POINT_OCCLUSION, // Shared by both of its targets.
    GL_POINT_PRIMITIVES,
    GL_QUERY_POINTS,
} GlQueryPoint;

typedef struct GlQuery {
    GlObject object;
    GLenum target;       // Fixed when it is first begun.
    DeviceQuery *device; // An occlusion query's.
    uint32_t primitives;
    uint64_t task; // In which it ended.
} GlQuery;

// Asks the owner to say when the task ends, as the last act of a call.
void gl_await_end_of_task(GlContext *gl);
