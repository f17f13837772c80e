// What the generated entry points are made of.
//
// tools/gles/generate.js joins each entry point to the function that has its name in snake case: the one here
// if there is one, and else the state tracker's. It converts the arguments, and checks that counts are not
// negative.
#pragma once

#include "gles/context.h"

// ---- Arguments ----

// GL_FOREIGN_NAME for a name that is not in use.
static inline GlName gles_handle(GlesContext *es, GlesKind kind, uint32_t name) {
    GlName handle = gles_find_name(gles_names(es, kind), name);
    return handle || !name ? handle : GL_FOREIGN_NAME;
}

GlName gles_create_object(GlesContext *es, GlesKind kind, uint32_t name);

// For the calls that make an object of a name that is not in use.
static inline GlName gles_bindable(GlesContext *es, GlesKind kind, uint32_t name) {
    GlName handle = gles_find_name(gles_names(es, kind), name);
    return LIKELY(handle || !name) ? handle : gles_create_object(es, kind, name);
}

static inline GlName gles_sync(const void *sync) {
    return (GlName)MIN((uintptr_t)sync, GL_FOREIGN_NAME);
}

static inline Bytes gles_text(const char *text) {
    return bytes_of_string(text ? text : "");
}

static inline GlView gles_view(const void *data, int64_t size) {
    return (GlView){(void *)data, (size_t)size, data ? GL_VIEW_UNTYPED : GL_VIEW_NULL};
}

// C does not say how many there are.
static inline GlView gles_pixels(const void *data) {
    return gles_view(data, INT64_MAX);
}

// ---- Results (value.c). Nothing is stored of the null value that an error gives. ----

typedef enum GlesType {
    GLES_BOOLEAN,
    GLES_INT,
    GLES_UINT,
    GLES_INT64,
    GLES_UINT64,
    GLES_FLOAT,
} GlesType;

// Converts it as OpenGL ES 3.0, 6.1.2, says.
void gles_store(GlesContext *es, GlValue value, GlesType type, void *to);
// Stores its first `limit` items, and tells how many those are unless `count` is NULL.
void gles_store_some(GlesContext *es, GlValue value, int32_t limit, int32_t *count, GlesType type, void *to);
// INVALID_OPERATION unless it fits in `size` bytes.
void gles_store_whole(GlesContext *es, GlValue value, int32_t size, GlesType type, void *to);
void gles_store_string(GlValue value, int32_t size, int32_t *length, char *to);
void gles_store_active(GlActiveInfo info, int32_t name_size, int32_t *length, int32_t *size, GLenum *type,
                       char *name);

// ---- Objects (object.c) ----

void gles_generate(GlesContext *es, GlesKind kind, int32_t count, uint32_t *names);
void gles_delete(GlesContext *es, GlesKind kind, int32_t count, const uint32_t *names);
uint32_t gles_create_program(GlesContext *es);
uint32_t gles_create_shader(GlesContext *es, GLenum type);
void *gles_fence_sync(GlesContext *es, GLenum condition, uint32_t flags);
void gles_delete_program(GlesContext *es, GlName program);
void gles_delete_shader(GlesContext *es, GlName shader);
void gles_delete_sync(GlesContext *es, GlName sync);

// ---- The context's state (state.c) ----

GLenum gles_get_error(GlesContext *es);
GLenum gles_get_graphics_reset_status(GlesContext *es);
const char *gles_get_string(GlesContext *es, GLenum name);
const char *gles_get_stringi(GlesContext *es, GLenum name, uint32_t index);
void gles_get(GlesContext *es, GLenum pname, GlesType type, void *to);
void gles_enable(GlesContext *es, GLenum capability);
void gles_disable(GlesContext *es, GLenum capability);
bool gles_is_enabled(GlesContext *es, GLenum capability);
void gles_viewport(GlesContext *es, int32_t x, int32_t y, int32_t width, int32_t height);
GlValue gles_get_internalformat(GlesContext *es, GLenum target, GLenum format, GLenum pname);
void gles_get_vertex_attrib_pointerv(GlesContext *es, uint32_t index, GLenum pname, void **pointer);

// ---- Buffers and draws (draw.c) ----

void gles_buffer_data(GlesContext *es, GLenum target, int64_t size, const void *data, GLenum usage);
void gles_buffer_sub_data(GlesContext *es, GLenum target, int64_t offset, int64_t size, const void *data);

typedef struct GlesDraws {
    GLenum mode;
    int32_t count;
    const int32_t *counts;
    const int32_t *firsts;      // Either these,
    const void *const *indices; // or these and their type.
    GLenum index_type;
    const int32_t *instances; // NULL for one of each.
} GlesDraws;

void gles_draw_each(GlesContext *es, GlesDraws draws);

// ---- Shaders and programs (program.c) ----

void gles_shader_source(GlesContext *es, GlName shader, int32_t count, const char *const *strings,
                        const int32_t *lengths);
void gles_get_shader_precision_format(GlesContext *es, GLenum shader_type, GLenum precision_type,
                                      int32_t *range, int32_t *precision);
GlValue gles_get_shader(GlesContext *es, GlName shader, GLenum pname);
GlValue gles_get_program(GlesContext *es, GlName program, GLenum pname);
GlValue gles_get_active_uniform_block(GlesContext *es, GlName program, uint32_t index, GLenum pname);
void gles_get_active_uniformsiv(GlesContext *es, GlName program, int32_t count, const uint32_t *indices,
                                GLenum pname, int32_t *results);
void gles_get_uniform_indices(GlesContext *es, GlName program, int32_t count, const char *const *names,
                              uint32_t *indices);
void gles_transform_feedback_varyings(GlesContext *es, GlName program, int32_t count,
                                      const char *const *names, GLenum mode);
// There are no formats of binary shaders or programs.
void gles_refuse_binary(GlesContext *es, GLenum format);
void gles_get_program_binary(GlesContext *es, GlName program, int32_t *length);

// ---- KHR_debug (debug.c) ----

void gles_debug_message_callback(GlesContext *es, GlesDebugCallback *callback, const void *user);
void gles_debug_message_control(GlesContext *es, GLenum source, GLenum type, GLenum severity, int32_t count,
                                const uint32_t *ids, bool enabled);
void gles_debug_message_insert(GlesContext *es, GLenum source, GLenum type, uint32_t id, GLenum severity,
                               int32_t length, const char *text);
uint32_t gles_get_debug_message_log(GlesContext *es, uint32_t count, int32_t size, GLenum *sources_of,
                                    GLenum *types_of, uint32_t *ids, GLenum *severities_of, int32_t *lengths,
                                    char *texts);
void gles_push_debug_group(GlesContext *es, GLenum source, uint32_t id, int32_t length, const char *text);
void gles_pop_debug_group(GlesContext *es);
void gles_get_pointerv(GlesContext *es, GLenum pname, void **pointer);

// ---- KHR_debug's labels (label.c) ----

void gles_object_label(GlesContext *es, GLenum identifier, uint32_t name, int32_t length, const char *label);
void gles_object_ptr_label(GlesContext *es, const void *sync, int32_t length, const char *label);
void gles_get_object_label(GlesContext *es, GLenum identifier, uint32_t name, int32_t size, int32_t *length,
                           char *label);
void gles_get_object_ptr_label(GlesContext *es, const void *sync, int32_t size, int32_t *length, char *label);
