// What OpenGL ES has and WebGL lacks: the rest of the state tracker's public face, for contexts that were
// made without `webgl`. Such a context is of ES 3.0, has every extension enabled that its device can back,
// and draws to surfaces in place of a drawing buffer of its own. gl.h's calls then differ so:
//
// - An offset or a view is a pointer to the caller's memory while no buffer is bound, and an offset
// otherwise.
// - Uniform locations count from 0 in each program.
// - Queries and fences have their results at once.
// - What WebGL makes an error and ES leaves undefined sets no error flag, but is still a finding.
// - A lost context keeps its objects, and what it has mapped, until it is destroyed.
#pragma once

#include "gl/gl.h"

// ---- Sharing ----

// A context that has the device and the objects of `other`. Of all that share, one runs at a time.
// NULL if there is no memory.
GlContext *gl_create_shared(GlContext *other, GlCallbacks callbacks);
// Comes before a context's calls whenever another that shares with it may have run since its last.
void gl_take_turn(GlContext *gl);

// ---- Surfaces. Any context that shares with the maker of one may use it. ----

typedef struct GlSurface GlSurface;

typedef struct GlSurfaceShape {
    GLenum color, depth_stencil; // Sized formats. The second may be GL_NONE.
    bool is_multisampled;
    uint32_t width, height; // Each is clamped to between 1 and the device's limit.
} GlSurfaceShape;

// Those that can fail do so for lack of memory, and change nothing.
GlSurface *gl_create_surface(GlContext *gl, GlSurfaceShape shape);
void gl_destroy_surface(GlContext *gl, GlSurface *surface);
// It is blank afterwards.
bool gl_resize_surface(GlContext *gl, GlSurface *surface, uint32_t width, uint32_t height);
// Hands it to a context that does not share with `from`. Between devices that cannot adopt each other's
// images, only colour of one sample goes with it.
bool gl_move_surface(GlContext *to, GlContext *from, GlSurface *surface);
// Makes them the default framebuffer. Both may be NULL.
void gl_use_surfaces(GlContext *gl, GlSurface *draw, GlSurface *read);
// Ends a frame, and writes the surface's colour to `rows`, top row first.
void gl_present_surface(GlContext *gl, GlSurface *surface, Pixels rows);
// Whether the default framebuffer has changed since the frame began.
bool gl_frame_is_started(const GlContext *gl);

// ---- Calls ----

// NULL after an error. The memory lasts until the buffer is unmapped, given new storage or deleted.
void *gl_map_buffer_range(GlContext *gl, GLenum target, int64_t offset, int64_t length, uint32_t access);
void *gl_map_buffer(GlContext *gl, GLenum target, GLenum access);
void gl_flush_mapped_buffer_range(GlContext *gl, GLenum target, int64_t offset, int64_t length);
bool gl_unmap_buffer(GlContext *gl, GLenum target);
void gl_get_buffer_pointerv(GlContext *gl, GLenum target, GLenum pname, void **pointer);

void gl_program_parameteri(GlContext *gl, GlName program, GLenum pname, int32_t value);

// OES_draw_buffers_indexed
bool gl_is_enabledi(GlContext *gl, GLenum capability, uint32_t buffer);
// EXT_blend_func_extended
void gl_bind_frag_data_location_indexed(GlContext *gl, GlName program, uint32_t location, uint32_t index,
                                        Bytes name);
int32_t gl_get_frag_data_index(GlContext *gl, GlName program, Bytes name);
// Sets gl_DrawID for the draws that follow. It must be 0 again before any other call.
void gl_number_draw(GlContext *gl, uint32_t number);

static inline void *gl_offset_as_pointer(int64_t offset) {
    return (void *)(intptr_t)offset; // NOLINT(performance-no-int-to-ptr): OpenGL ES passes the two alike.
}
