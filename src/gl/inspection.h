// What the rest of src/gl tells the inspector (inspection/), which only a context made with `inspect` has.
// Without one, all that a call pays is a test of that pointer. None of them makes a finding or calls back.
#pragma once

#include "gl/object.h"
#include "gl/state.h"

typedef struct GlInspector GlInspector;
typedef struct GlLinkNotes GlLinkNotes;
typedef struct GlProgram GlProgram;

// A piece of state whose last setting is remembered, or an event whose last time is. Some belong to an
// object, and some have an index.
typedef enum GlSetting {
    GL_SET_CAPABILITY, // By GlCapability.
    GL_SET_VIEWPORT,
    GL_SET_SCISSOR,
    GL_SET_FACES, // cullFace or frontFace.
    GL_SET_DEPTH_FUNCTION,
    GL_SET_DEPTH_MASK,
    GL_SET_STENCIL_FUNCTION,
    GL_SET_BLEND_FUNCTION,
    GL_SET_COLOR_MASK,
    GL_SET_CLEAR_COLOR,
    GL_SET_CLEAR_DEPTH,
    GL_SET_FRAMEBUFFER,
    GL_SET_SIZE,     // Of the drawing buffer.
    GL_SET_CONSTANT, // By location.
    // Of a vertex array, by location.
    GL_SET_POINTER,
    GL_SET_ARRAY_ENABLED,
    GL_SET_DATA,       // Of a buffer.
    GL_SET_POINTED_AT, // Of a buffer.
    GL_SET_IMAGE,      // Of a texture.
    // Of a link, by uniform.
    GL_SET_UNIFORM,
    GL_SET_LOCATION,
    // Of a framebuffer.
    GL_SET_DEPTH_CLEARED,
    GL_SET_DEPTH_WRITTEN,  // Together with colour.
    GL_SET_DEPTH_ORPHANED, // That colour has been cleared, and the depth has not.
} GlSetting;

// False if there is no memory.
bool gl_start_inspector(GlContext *gl);
void gl_stop_inspector(GlContext *gl);

// `object` is any kind of GlObject, or NULL.
__attribute__((cold)) void gl_inspect_setting(GlContext *gl, GlSetting setting, const void *object,
                                              uint32_t index);
// 0 if it was never set, or there is no inspector.
GlCall gl_setter_of(const GlContext *gl, GlSetting setting, const void *object, uint32_t index);

// The names of its variables have been listed, so those that it is asked for are not the author's choice.
void gl_inspect_reflection(const GlProgram *program);

// The rest need an inspector.

void gl_inspect_link(GlContext *gl, GlProgram *program);
void gl_inspect_unlink(GlContext *gl, GlLinkNotes *link);
void gl_inspect_uniform_lookup(GlContext *gl, const GlProgram *program, Bytes name, GlLocation found);
void gl_inspect_missing_attribute(GlContext *gl, const GlProgram *program, Bytes name);
void gl_inspect_missing_extension(GlContext *gl, Bytes name);
// As it was given, before any clamping.
void gl_inspect_clear_color(GlContext *gl, const float color[4]);
// Of the current program.
void gl_inspect_uniform(GlContext *gl, const GlslUniform *uniform);

// Before the device draws with the context's state, which is up to date. The draw may be of nothing.
void gl_inspect_before_draw(GlContext *gl, const DeviceDraw *draw);
void gl_inspect_after_draw(GlContext *gl, const DeviceDraw *draw);
// `buffers` is the mask that was asked for.
void gl_inspect_clear(GlContext *gl, const DeviceClear *clear, uint32_t buffers);
void gl_inspect_resize(GlContext *gl);
void gl_inspect_present(GlContext *gl);
