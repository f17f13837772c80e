// The labels that KHR_debug lets a program give to objects.
#include "gles/calls.h"

#include <stdlib.h>

static char **sync_label_or_error(GlesContext *es, const void *sync) {
    if (gl_is_sync(es->gl, gles_sync(sync)))
        return &es->group->objects.items[gles_sync(sync)].label;
    gl_error(es->gl, GL_INVALID_VALUE, "%p is no sync object", sync);
    return NULL;
}

// These two take NULL for the place, after an error.
static void set_label(GlesContext *es, char **place, int32_t length, const char *label) {
    Bytes text;
    if (!place || (label && !gles_check_debug_text(es->gl, length, label, GLES_MAX_LABEL_LENGTH, &text)))
        return;
    char *copy = label ? strndup(text.data, text.size) : NULL;
    if (label && !copy) {
        gl_memory_error(es->gl, "a label");
        return;
    }
    free(*place);
    *place = copy;
}

static void get_label(char *const *place, int32_t size, int32_t *length, char *label) {
    if (!place)
        return;
    Bytes text = gles_text(*place);
    gles_store_string((GlValue){GL_VALUE_STRING, .string = text}, size, length, label);
    if (!label && length)
        *length = (int32_t)text.size;
}

void gles_object_label(GlesContext *es, GLenum identifier, uint32_t name, int32_t length, const char *label) {
    set_label(es, gles_label_or_error(es, identifier, name), length, label);
}

void gles_object_ptr_label(GlesContext *es, const void *sync, int32_t length, const char *label) {
    set_label(es, sync_label_or_error(es, sync), length, label);
}

void gles_get_object_label(GlesContext *es, GLenum identifier, uint32_t name, int32_t size, int32_t *length,
                           char *label) {
    get_label(gles_label_or_error(es, identifier, name), size, length, label);
}

void gles_get_object_ptr_label(GlesContext *es, const void *sync, int32_t size, int32_t *length,
                               char *label) {
    get_label(sync_label_or_error(es, sync), size, length, label);
}
