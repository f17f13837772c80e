// Stores the results of queries in a program's memory, in the type that it asked for.
#include "gles/calls.h"

#include <math.h>

// An item of a value. Every integer that a query gives fits the one, and every float the other.
typedef struct Number {
    bool is_real;
    int64_t integer;
    float real;
} Number;

static bool is_list(const GlValue *value) {
    return value->kind >= GL_VALUE_BOOLS;
}

// A null that is the answer, and no error, has a count of 1.
static uint32_t count_items(const GlValue *value) {
    return is_list(value) || value->kind == GL_VALUE_NULL ? value->count : 1;
}

static Number item_of(const GlesContext *es, const GlValue *value, uint32_t index) {
    uint32_t word = is_list(value) ? ((const uint32_t *)gl_value_items(value))[index] : 0;
    switch (value->kind) {
    case GL_VALUE_BOOL:
        return (Number){.integer = value->boolean};
    case GL_VALUE_INT:
        return (Number){.integer = value->integer};
    case GL_VALUE_FLOAT:
        return (Number){true, .real = value->real};
    case GL_VALUE_FLOATS:
        return (Number){true, .real = float_from_bits(word)};
    case GL_VALUE_OBJECT:
        return (Number){.integer = (int32_t)es->group->objects.items[value->name].name};
    case GL_VALUE_UINTS:
    case GL_VALUE_UINT_SEQUENCE:
        return (Number){.integer = word};
    default:
        return (Number){.integer = (int32_t)word};
    }
}

// The nearest integer in the range.
static int64_t nearest(Number number, int64_t low, int64_t high) {
    if (!number.is_real)
        return CLAMP(number.integer, low, high);
    if (!(fabsf(number.real) < 0x1p62F))
        return number.real > 0 ? high : low;
    int64_t rounded = llroundf(number.real);
    return CLAMP(rounded, low, high);
}

static void store_item(Number number, GlesType type, void *to, uint32_t index) {
    switch (type) {
    case GLES_BOOLEAN:
        ((uint8_t *)to)[index] = number.is_real ? number.real != 0 : number.integer != 0;
        break;
    case GLES_INT:
        ((int32_t *)to)[index] = (int32_t)nearest(number, INT32_MIN, INT32_MAX);
        break;
    case GLES_UINT:
        ((uint32_t *)to)[index] = (uint32_t)nearest(number, INT32_MIN, UINT32_MAX);
        break;
    case GLES_INT64:
    case GLES_UINT64:
        ((int64_t *)to)[index] = nearest(number, INT64_MIN, INT64_MAX);
        break;
    case GLES_FLOAT:
        ((float *)to)[index] = number.is_real ? number.real : (float)number.integer;
        break;
    }
}

void gles_store_some(GlesContext *es, GlValue value, int32_t limit, int32_t *count, GlesType type, void *to) {
    uint32_t stored = to ? MIN(count_items(&value), (uint32_t)limit) : 0;
    for (uint32_t i = 0; i < stored; i++)
        store_item(item_of(es, &value, i), type, to, i);
    if (count && value.kind != GL_VALUE_NULL)
        *count = (int32_t)stored;
}

void gles_store(GlesContext *es, GlValue value, GlesType type, void *to) {
    gles_store_some(es, value, INT32_MAX, NULL, type, to);
}

void gles_store_whole(GlesContext *es, GlValue value, int32_t size, GlesType type, void *to) {
    size_t needed = count_items(&value) * sizeof(uint32_t);
    if (needed <= (size_t)size)
        gles_store(es, value, type, to);
    else
        gl_error(es->gl, GL_INVALID_OPERATION, "the result takes %zu bytes, and there is room for %d", needed,
                 size);
}

void gles_store_string(GlValue value, int32_t size, int32_t *length, char *to) {
    if (value.kind != GL_VALUE_STRING)
        return;
    size_t kept = 0;
    if (to && size) {
        kept = MIN(value.string.size, (size_t)size - 1);
        memcpy(to, value.string.data, kept);
        to[kept] = '\0';
    }
    if (length)
        *length = (int32_t)kept;
}

void gles_store_active(GlActiveInfo info, int32_t name_size, int32_t *length, int32_t *size, GLenum *type,
                       char *name) {
    if (!info.name)
        return;
    gles_store_string((GlValue){GL_VALUE_STRING, .string = gles_text(info.name)}, name_size, length, name);
    if (size)
        *size = info.size;
    if (type)
        *type = info.type;
}
