// Makes the results of queries.
#pragma once

#include "gl/object.h"

#define GL_NULL_VALUE ((GlValue){.kind = GL_VALUE_NULL})

static inline GlValue gl_bool_value(bool boolean) {
    return (GlValue){.kind = GL_VALUE_BOOL, .boolean = boolean};
}

static inline GlValue gl_int_value(int64_t integer) {
    return (GlValue){.kind = GL_VALUE_INT, .integer = integer};
}

static inline GlValue gl_float_value(float real) {
    return (GlValue){.kind = GL_VALUE_FLOAT, .real = real};
}

// NULL is the empty string.
static inline GlValue gl_string_value(const char *string) {
    return (GlValue){.kind = GL_VALUE_STRING, .string = bytes_of_string(string ? string : "")};
}

// Takes any kind of object. NULL and the default objects, which have no name, are null.
static inline GlValue gl_object_value(const void *object) {
    GlName name = object ? ((const GlObject *)object)->name : 0;
    return name ? (GlValue){.kind = GL_VALUE_OBJECT, .name = name} : (GlValue){GL_VALUE_NULL, 1};
}

// `words` are 32 bits each.
static inline GlValue gl_array_value(GlValueKind kind, const void *words, uint32_t count) {
    GlValue value = {.kind = kind, .count = count};
    assert(count <= COUNT_OF(value.uints));
    memcpy(value.uints, words, count * sizeof *value.uints);
    return value;
}

// Room for the items of a list that `value` is to hold.
uint32_t *gl_start_list_or_error(GlContext *gl, GlValue *value, GlValueKind kind, size_t count);
