// Makes the results of queries that are lists of any length.
#include "gl/context.h"

uint32_t *gl_start_list_or_error(GlContext *gl, GlValue *value, GlValueKind kind, size_t count) {
    *value = (GlValue){.kind = kind, .count = (uint32_t)count};
    if (count <= COUNT_OF(value->uints))
        return value->uints;
    if (count > UINT32_MAX || !ARRAY_RESERVE(&gl->long_result, count)) {
        gl_memory_error(gl, "the result");
        return NULL;
    }
    value->long_array = gl->long_result.items;
    return gl->long_result.items;
}
