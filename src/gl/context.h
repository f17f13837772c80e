// Inside a context: what the files of src/gl share.
//
// An entry point starts with gl_enter, checks its arguments in the specification's order, and only then
// acts. A change of state marks the parts of the device's state that it affects, and the next draw works
// those out again (draw_state.c).
#pragma once

#include "gl/blend.h"
#include "gl/buffer.h"
#include "gl/drawing_buffer.h"
#include "gl/es.h"
#include "gl/finding.h"
#include "gl/program.h"
#include "gl/query.h"
#include "gl/state.h"
#include "gl/storage.h"
#include "gl/texture.h"
#include "gl/texture_compressed.h"
#include "gl/transform_feedback.h"
#include "gl/value.h"
#include "gl/vertex_array.h"

enum {
    GL_TEXTURE_UNITS = GLSL_MAX_SAMPLERS,
    // Beside the DeviceChanges in `stale`: the rules between several parts of the state.
    GL_STALE_RULES = CHANGED_EVERYTHING + 1,
};

// Each of these holds its object. All are NULL while the context is lost.
typedef struct GlBindings {
    GlProgram *program;
    GlVertexArray *vertex_array;                        // Never NULL.
    GlFramebuffer *framebuffers[GL_FRAMEBUFFER_POINTS]; // Never NULL.
    GlTransformFeedback *feedback;                      // Never NULL.
    GlRenderbuffer *renderbuffer;
    GlBuffer *buffers[GL_BUFFER_POINTS];
    GlTexture *textures[GL_TEXTURE_UNITS][GL_TEXTURE_POINTS];
    GlSampler *samplers[GL_TEXTURE_UNITS];
    GlBufferRange uniform_ranges[GL_UNIFORM_BINDINGS];
    GlQuery *queries[GL_QUERY_POINTS]; // The active ones.
} GlBindings;

// What a draw needs, valid but for the parts that are marked stale.
typedef struct GlDrawCache {
    uint32_t stale;   // To be worked out and checked again.
    uint32_t changes; // For the device's next draw.
    // How many vertices and instances every active array can feed.
    uint64_t vertex_limit, instance_limit;
    bool has_vertex_attribute; // An active one with a divisor of 0.
    bool is_capturing;         // Transform feedback is active and not paused. This is never stale.
    uint32_t view_count;       // Of the targets, which are the first view's.
    // What makes each draw of OpenGL ES go through staging.c, and whether there is any of it.
    uint32_t staged_arrays, short_blocks; // A bit for each location, and for each of the program's blocks.
    bool samples_target, is_staged;
    DeviceState device;
} GlDrawCache;

// What belongs to all the contexts that share objects, as the device does. In WebGL that is one context.
typedef struct GlShared {
    uint32_t context_count;
    GlNames names;
    uint32_t last_serial; // Of a GlObject.
    uint64_t last_stamp;  // Of a GlSampling.
    size_t memory_size;   // Of the objects and the drawing buffer, which is what the limit counts.
    GlFormat compressed_formats[FORMAT_COMPRESSION_COUNT]; // Each is made when its extension is enabled.
} GlShared;

struct GlContext {
    bool is_lost;
    const char *call;       // The entry point that is running.
    uint64_t extensions;    // A bit for each GlExtension that is enabled.
    Device *device;         // NULL while lost.
    GlInspector *inspector; // NULL unless the options ask for one, and while lost.
    GlDrawCache draw;
    GlBindings bound;
    GlState state;
    GlVertexArray default_vertex_array;
    GlTransformFeedback default_feedback;
    GlTexture *default_textures[GL_TEXTURE_POINTS]; // OpenGL ES's, which stand in where none is bound.
    GlDrawingBuffer drawing_buffer;

    // The rest lasts through a loss.
    GlOptions options; // Its size is the one last asked for.
    GlShared *shared;
    GlErrors errors;
    GlCall call_number;
    GlFinding clue;
    uint32_t last_finding;        // An id.
    uint32_t failures[GL_TOPICS]; // The id at the root of each one's last failure, or 0.
    GlMissedAttribute missed_attribute;
    GlTally tallies[GL_TALLIES];
    uint32_t tally_count;     // Ever started. Beyond GL_TALLIES, each replaces the oldest.
    GlLocation next_location; // Each link takes new ones, so that a location tells its link.
    uint64_t task;            // How often the event loop is known to have turned.
    uint64_t virtual_time;    // Nanoseconds.
    uint64_t clock_origin;    // What the real clock said when the context was made.
    bool awaits_end_of_task;
    bool is_at_memory_limit;     // gl_has_room has refused, and no error has said so yet.
    ARRAY(uint32_t) long_result; // Room for a GlValue's long_array.
    Arena scratch;               // For one compile, link or translated source.
    bool loss_was_requested, may_restore, is_destroyed;
};

// False if the context is lost, when the call does nothing.
static inline bool gl_enter(GlContext *gl, const char *call) {
    gl->call = call;
    return LIKELY(!gl->is_lost);
}

static inline bool gl_has(const GlContext *gl, GlExtension extension) {
    return gl->extensions >> extension & 1;
}

// Not while the context is lost.
static inline const DeviceAbilities *gl_abilities(const GlContext *gl) {
    return &gl->device->abilities;
}

static inline bool gl_is_es3(const GlContext *gl) {
    return gl_has(gl, GL_ES3);
}

// For gl_error, of what WebGL forbids and OpenGL ES leaves undefined.
static inline GLenum gl_undefined(const GlContext *gl) {
    return gl->options.webgl ? GL_INVALID_OPERATION : GL_NO_ERROR;
}

// "WebGL 2"
static inline const char *gl_api_name(const GlContext *gl) {
    if (!gl->options.webgl)
        return "OpenGL ES 3.0";
    return gl_is_es3(gl) ? "WebGL 2" : "WebGL 1";
}

static inline GlTexture *gl_texture_on_unit(const GlContext *gl, uint32_t unit, GlslTextureKind kind) {
    GlTexture *texture = gl->bound.textures[unit][kind];
    return texture ? texture : gl->default_textures[kind];
}

static inline GlFramebuffer *gl_default_framebuffer(GlContext *gl, GlFramebufferPoint point) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    return point == GL_POINT_READ && !gl->options.webgl ? &buffer->for_reading : &buffer->framebuffer;
}

static inline uint32_t gl_version(const GlContext *gl) {
    return gl_is_es3(gl) ? 2 : 1;
}

// The name of a call that WebGL 1 has from an extension.
#define GL_PROMOTED(gl, call, suffix) (gl_is_es3(gl) ? (call) : call suffix)

// Nanoseconds that clientWaitSync may be given. A browser's page never waits.
static inline uint64_t gl_longest_wait(const GlContext *gl) {
    if (!gl->options.webgl)
        return UINT64_MAX;
    return gl->options.stackgl ? (1ULL << 53) - 1 : 0;
}

// Whether a query or fence that ended in this task may give its result.
static inline bool gl_task_is_over(const GlContext *gl, uint64_t task) {
    return task < gl->task || !gl->options.webgl;
}

// As gl_enter, for a call that an extension adds.
static inline bool gl_enter_extension(GlContext *gl, const char *call, GlExtension extension) {
    return gl_enter(gl, call) &&
           (gl_has(gl, extension) ||
            gl_error(gl, GL_INVALID_OPERATION, "%s is not enabled", gl_extension_name(extension)));
}

static inline bool gl_enter_es3(GlContext *gl, const char *call) {
    return gl_enter_extension(gl, call, GL_ES3);
}

// `changes` are DeviceChanges.
static inline void gl_touch(GlContext *gl, uint32_t changes) {
    gl->draw.stale |= changes;
}

// The current call has set this. `object` is any kind of GlObject, or NULL.
static inline void gl_note(GlContext *gl, GlSetting setting, const void *object, uint32_t index) {
    if (UNLIKELY(gl->inspector))
        gl_inspect_setting(gl, setting, object, index);
}

// Ends a call that may have made the device work, and loses the context if that lost the device.
void gl_leave(GlContext *gl);
// Loses the context and tells its owner, as the last act of a call.
void gl_lose(GlContext *gl, bool requested, const char *reason);
