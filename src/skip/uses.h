// What a call reads and writes. This is all that the log knows of a call's meaning.
#pragma once

#include "skip/call.h"
#include "skip/objects.h"

typedef enum SkipAccess {
    SKIP_HOLDS, // The call names the object, which must so stay alive, but does not depend on its contents.
    SKIP_READS,
    // It may change any of the region. What an element becomes may depend on what that same element was, as
    // in blending: that is no read, because if the new value is never needed, then neither is the old.
    SKIP_WRITES,
    SKIP_COVERS, // It replaces all of the region, whatever was there.
} SkipAccess;

typedef struct SkipUse {
    union {
        void *handle;       // As listed.
        SkipObject *object; // In the log.
    };
    SkipRegion region;
    uint8_t kind;         // SkipKind
    uint8_t access;       // SkipAccess
    bool is_of_fragments; // A draw would not need it for transform feedback alone.
} SkipUse;

enum {
    // The last number is for the program, indices, query, and reading and writing depth and stencil.
    SKIP_MOST_USES = GLSL_MAX_ATTRIBUTES + GLSL_MAX_SAMPLERS + GLSL_MAX_BLOCKS + GLSL_MAX_CAPTURE_BUFFERS +
                     GLSL_MAX_DRAW_BUFFERS + 7
};

typedef struct SkipUses {
    uint32_t count;
    SkipUse items[SKIP_MOST_USES];
} SkipUses;

// The call has not been saved.
void skip_list_uses(const SkipCall *call, SkipUses *uses);

// What a draw would do to a draw buffer or to depth, if it reached every sample.
SkipAccess skip_color_access(const DeviceState *state, uint32_t draw_buffer);
SkipAccess skip_depth_access(const DeviceState *state);
