// Finds, sets and reads uniforms. These calls come between draws by the thousand, so one value of exactly
// the uniform's type is a few comparisons and a copy; everything else takes the general path.
#include "gl/context.h"

#include <stdio.h>

#define VECTOR(base, rows) ((GlslShape){base, rows, 1, 0, 0, false})
#define MATRIX(columns, rows) ((GlslShape){GLSL_FLOAT, rows, columns, 0, 0, false})

static size_t components_of(GlslShape shape) {
    return (size_t)shape.rows * shape.columns;
}

GlLocation gl_get_uniform_location(GlContext *gl, GlName program, Bytes name) {
    const GlProgram *object = gl_enter_program(gl, "getUniformLocation", program);
    if (!object || !gl_check_variable_name(gl, name) || !gl_check_linked(gl, object))
        return GL_NULL_LOCATION;
    GlLocation location = gl_find_uniform(&object->executable, name);
    if (gl->inspector)
        gl_inspect_uniform_lookup(gl, object, name, location);
    return location;
}

static const GlUniformSlot *slot_or_error(GlContext *gl, const GlProgram *program, GlLocation location) {
    const GlUniformSlot *slot = program ? gl_uniform_slot(&program->executable, location) : NULL;
    if (slot)
        return slot;
    gl_follows_from(gl, GL_TOPIC_PROGRAM);
    if (program && location != GL_FOREIGN_LOCATION)
        gl->clue.fix =
            "call useProgram with the location's own program first, and ask for locations after linking";
    if (!program)
        gl_error(gl, GL_INVALID_OPERATION, "no program is in use; call useProgram first");
    else if (location == GL_FOREIGN_LOCATION)
        gl_error(gl, GL_INVALID_OPERATION, "the location belongs to another context");
    else
        gl_error(gl, GL_INVALID_OPERATION,
                 "the location is from another program, or from before this one was last linked");
    return NULL;
}

GlValue gl_get_uniform(GlContext *gl, GlName program, GlLocation location) {
    const GlProgram *object = gl_enter_program(gl, "getUniform", program);
    const GlUniformSlot *slot =
        object && gl_check_linked(gl, object) ? slot_or_error(gl, object, location) : NULL;
    if (!slot)
        return GL_NULL_VALUE;
    if (slot->shape.base == GLSL_SAMPLER)
        return gl_int_value(object->executable.units[slot->offset]);
    const uint32_t *words = object->executable.words + slot->offset;
    uint32_t count = (uint32_t)components_of(slot->shape);
    switch (slot->shape.base) {
    case GLSL_BOOL:
        return count == 1 ? gl_bool_value(*words) : gl_array_value(GL_VALUE_BOOLS, words, count);
    case GLSL_INT:
        return count == 1 ? gl_int_value((int32_t)*words) : gl_array_value(GL_VALUE_INTS, words, count);
    case GLSL_UINT:
        return count == 1 ? gl_int_value(*words) : gl_array_value(GL_VALUE_UINTS, words, count);
    default:
        return count == 1 ? gl_float_value(float_from_bits(*words))
                          : gl_array_value(GL_VALUE_FLOATS, words, count);
    }
}

// Whether a call for `given` may set a uniform of this shape (OpenGL ES 2.0, 2.10.4).
static bool accepts(GlslShape shape, GlslShape given) {
    if (shape.rows != given.rows || shape.columns != given.columns)
        return false;
    return shape.base == given.base || shape.base == GLSL_BOOL ||
           (shape.base == GLSL_SAMPLER && given.base == GLSL_INT);
}

GlSetterName gl_setter_name(GlslShape shape) {
    static const char *const suffixes[] = {
        [GLSL_BOOL] = "i", [GLSL_INT] = "i", [GLSL_UINT] = "ui", [GLSL_FLOAT] = "f", [GLSL_SAMPLER] = "i"};
    GlSetterName name;
    if (shape.columns > 1)
        (void)snprintf(name.advice, sizeof name.advice, "set it with uniformMatrix%sfv",
                       gl_type_of(shape)->glsl_name + strlen("mat"));
    else
        (void)snprintf(name.advice, sizeof name.advice, "set it with uniform%u%s", shape.rows,
                       suffixes[shape.base]);
    return name;
}

static bool check_values(GlContext *gl, const GlUniformSlot *slot, GlslShape given, size_t count) {
    const GlslUniform *uniform = slot->uniform;
    size_t size = components_of(given);
    if ((!count && gl->options.webgl) || count % size)
        return gl_error(gl, GL_INVALID_VALUE,
                        "the list for '%s' has %zu values, which is not a positive multiple of %zu",
                        uniform->name, count, size);
    if (!accepts(slot->shape, given)) {
        GlSetterName setter = gl_setter_name(slot->shape);
        gl->clue.fix = setter.advice;
        return gl_error(gl, GL_INVALID_OPERATION, "the uniform '%s' has the type %s, and this call sets %s",
                        uniform->name, gl_type_of(slot->shape)->glsl_name, gl_type_of(given)->glsl_name);
    }
    if (count > size && !uniform->is_array)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the list has %zu values, but the uniform '%s' is no array and takes %zu", count,
                        uniform->name, size);
    return true;
}

static void set_units(GlContext *gl, const GlUniformSlot *slot, const int32_t *given, size_t count) {
    uint32_t *units = gl->bound.program->executable.units + slot->offset;
    int32_t values[GLSL_MAX_SAMPLERS]; // Another thread could change shared memory once it was checked.
    memcpy(values, given, count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        if (values[i] < 0 || values[i] >= GL_TEXTURE_UNITS) {
            if (values[i] >= GL_TEXTURE0 && values[i] < GL_TEXTURE0 + GL_TEXTURE_UNITS)
                gl->clue.fix = "pass the unit's number, as 0 for gl.TEXTURE0 and 1 for gl.TEXTURE1";
            gl_error(gl, GL_INVALID_VALUE,
                     "a sampler takes the number of a texture unit, from 0 to %d, not %d",
                     GL_TEXTURE_UNITS - 1, values[i]);
            return;
        }
    }
    if (UNLIKELY(gl->inspector))
        gl_inspect_uniform(gl, slot->uniform);
    if (memcmp(units, values, count * sizeof *units) == 0)
        return;
    memcpy(units, values, count * sizeof *units);
    gl_touch(gl, CHANGED_TEXTURES);
}

// The values of a call: all of a list, or `length` of them from `start`.
typedef struct List {
    const void *values;
    size_t count;
    uint64_t start;
    size_t length; // 0 for all the rest.
    bool is_transposed;
} List;

static void copy_transposed(uint32_t *to, const float *from, GlslShape shape, size_t count) {
    for (size_t first = 0; first < count; first += components_of(shape))
        for (size_t column = 0; column < shape.columns; column++)
            for (size_t row = 0; row < shape.rows; row++)
                *to++ = float_to_bits(from[first + row * shape.columns + column]);
}

static void set_any(GlContext *gl, const char *call, GlLocation location, GlslShape given, List list) {
    if (!gl_enter(gl, call) || (location == GL_NULL_LOCATION && (gl->options.webgl || gl->bound.program)))
        return;
    if (list.is_transposed && !gl_is_es3(gl)) {
        gl_error(gl, GL_INVALID_VALUE, "transpose must be false in WebGL 1");
        return;
    }
    const GlUniformSlot *slot = slot_or_error(gl, gl->bound.program, location);
    if (!slot || !gl_check_list_range(gl, list.count, list.start, &list.length) ||
        !check_values(gl, slot, given, list.length) || !list.length)
        return;
    // Elements past the array's end are ignored.
    size_t count = MIN(list.length, slot->remaining * components_of(given));
    const void *values = (const uint32_t *)list.values + list.start;
    const GlExecutable *executable = &gl->bound.program->executable;
    if (slot->shape.base == GLSL_SAMPLER) {
        set_units(gl, slot, values, count);
        return;
    }
    if (UNLIKELY(gl->inspector))
        gl_inspect_uniform(gl, slot->uniform);
    uint32_t *words = executable->words + slot->offset;
    if (list.is_transposed)
        copy_transposed(words, values, given, count);
    else
        memcpy(words, values, count * sizeof *words);
    if (slot->shape.base == GLSL_BOOL)
        for (size_t i = 0; i < count; i++)
            words[i] = given.base == GLSL_FLOAT ? float_from_bits(words[i]) != 0 : words[i] != 0;
    gl->draw.changes |= CHANGED_UNIFORMS;
}

static ALWAYS_INLINE void set(GlContext *gl, const char *call, GlLocation location, GlslShape given,
                              const void *values, size_t count) {
    const GlProgram *program = gl->bound.program; // NULL, too, while the context is lost.
    const GlUniformSlot *slot = program ? gl_uniform_slot(&program->executable, location) : NULL;
    size_t size = components_of(given);
    if (UNLIKELY(!slot || count != size || memcmp(&slot->shape, &given, sizeof given) != 0 ||
                 gl->inspector)) {
        set_any(gl, call, location, given, (List){values, count});
        return;
    }
    memcpy(program->executable.words + slot->offset, values, size * sizeof(uint32_t));
    gl->draw.changes |= CHANGED_UNIFORMS;
}

static ALWAYS_INLINE void set_list(GlContext *gl, const char *call, GlLocation location, GlslShape given,
                                   List list) {
    if (LIKELY(!list.start && !list.length && !list.is_transposed))
        set(gl, call, location, given, list.values, list.count);
    else
        set_any(gl, call, location, given, list);
}

void gl_uniform_1f(GlContext *gl, GlLocation location, float x) {
    set(gl, "uniform1f", location, VECTOR(GLSL_FLOAT, 1), &x, 1);
}

void gl_uniform_2f(GlContext *gl, GlLocation location, float x, float y) {
    set(gl, "uniform2f", location, VECTOR(GLSL_FLOAT, 2), (float[]){x, y}, 2);
}

void gl_uniform_3f(GlContext *gl, GlLocation location, float x, float y, float z) {
    set(gl, "uniform3f", location, VECTOR(GLSL_FLOAT, 3), (float[]){x, y, z}, 3);
}

void gl_uniform_4f(GlContext *gl, GlLocation location, float x, float y, float z, float w) {
    set(gl, "uniform4f", location, VECTOR(GLSL_FLOAT, 4), (float[]){x, y, z, w}, 4);
}

void gl_uniform_1i(GlContext *gl, GlLocation location, int32_t x) {
    set(gl, "uniform1i", location, VECTOR(GLSL_INT, 1), &x, 1);
}

void gl_uniform_2i(GlContext *gl, GlLocation location, int32_t x, int32_t y) {
    set(gl, "uniform2i", location, VECTOR(GLSL_INT, 2), (int32_t[]){x, y}, 2);
}

void gl_uniform_3i(GlContext *gl, GlLocation location, int32_t x, int32_t y, int32_t z) {
    set(gl, "uniform3i", location, VECTOR(GLSL_INT, 3), (int32_t[]){x, y, z}, 3);
}

void gl_uniform_4i(GlContext *gl, GlLocation location, int32_t x, int32_t y, int32_t z, int32_t w) {
    set(gl, "uniform4i", location, VECTOR(GLSL_INT, 4), (int32_t[]){x, y, z, w}, 4);
}

void gl_uniform_1fv(GlContext *gl, GlLocation location, const float *values, size_t count) {
    set(gl, "uniform1fv", location, VECTOR(GLSL_FLOAT, 1), values, count);
}

void gl_uniform_2fv(GlContext *gl, GlLocation location, const float *values, size_t count) {
    set(gl, "uniform2fv", location, VECTOR(GLSL_FLOAT, 2), values, count);
}

void gl_uniform_3fv(GlContext *gl, GlLocation location, const float *values, size_t count) {
    set(gl, "uniform3fv", location, VECTOR(GLSL_FLOAT, 3), values, count);
}

void gl_uniform_4fv(GlContext *gl, GlLocation location, const float *values, size_t count) {
    set(gl, "uniform4fv", location, VECTOR(GLSL_FLOAT, 4), values, count);
}

void gl_uniform_1iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count) {
    set(gl, "uniform1iv", location, VECTOR(GLSL_INT, 1), values, count);
}

void gl_uniform_2iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count) {
    set(gl, "uniform2iv", location, VECTOR(GLSL_INT, 2), values, count);
}

void gl_uniform_3iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count) {
    set(gl, "uniform3iv", location, VECTOR(GLSL_INT, 3), values, count);
}

void gl_uniform_4iv(GlContext *gl, GlLocation location, const int32_t *values, size_t count) {
    set(gl, "uniform4iv", location, VECTOR(GLSL_INT, 4), values, count);
}

void gl_uniform_matrix_2fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count) {
    set_list(gl, "uniformMatrix2fv", location, MATRIX(2, 2), (List){values, count, 0, 0, transpose});
}

void gl_uniform_matrix_3fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count) {
    set_list(gl, "uniformMatrix3fv", location, MATRIX(3, 3), (List){values, count, 0, 0, transpose});
}

void gl_uniform_matrix_4fv(GlContext *gl, GlLocation location, bool transpose, const float *values,
                           size_t count) {
    set_list(gl, "uniformMatrix4fv", location, MATRIX(4, 4), (List){values, count, 0, 0, transpose});
}

// ---- WebGL 2 ----

void gl_uniform_1ui(GlContext *gl, GlLocation location, uint32_t x) {
    set(gl, "uniform1ui", location, VECTOR(GLSL_UINT, 1), &x, 1);
}

void gl_uniform_2ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y) {
    set(gl, "uniform2ui", location, VECTOR(GLSL_UINT, 2), (uint32_t[]){x, y}, 2);
}

void gl_uniform_3ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y, uint32_t z) {
    set(gl, "uniform3ui", location, VECTOR(GLSL_UINT, 3), (uint32_t[]){x, y, z}, 3);
}

void gl_uniform_4ui(GlContext *gl, GlLocation location, uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
    set(gl, "uniform4ui", location, VECTOR(GLSL_UINT, 4), (uint32_t[]){x, y, z, w}, 4);
}

#define DEFINE_VECTOR_RANGE(suffix, Item, base, rows)                                                        \
    void gl_uniform_##suffix##_range(GlContext *gl, GlLocation location, const Item *values, size_t count,   \
                                     uint64_t start, uint32_t length) {                                      \
        set_list(gl, "uniform" #suffix, location, VECTOR(base, rows), (List){values, count, start, length}); \
    }

#define DEFINE_MATRIX_RANGE(suffix, columns, rows)                                                           \
    void gl_uniform_matrix_##suffix##_range(GlContext *gl, GlLocation location, bool transpose,              \
                                            const float *values, size_t count, uint64_t start,               \
                                            uint32_t length) {                                               \
        set_list(gl, "uniformMatrix" #suffix, location, MATRIX(columns, rows),                               \
                 (List){values, count, start, length, transpose});                                           \
    }

DEFINE_VECTOR_RANGE(1fv, float, GLSL_FLOAT, 1)
DEFINE_VECTOR_RANGE(2fv, float, GLSL_FLOAT, 2)
DEFINE_VECTOR_RANGE(3fv, float, GLSL_FLOAT, 3)
DEFINE_VECTOR_RANGE(4fv, float, GLSL_FLOAT, 4)
DEFINE_VECTOR_RANGE(1iv, int32_t, GLSL_INT, 1)
DEFINE_VECTOR_RANGE(2iv, int32_t, GLSL_INT, 2)
DEFINE_VECTOR_RANGE(3iv, int32_t, GLSL_INT, 3)
DEFINE_VECTOR_RANGE(4iv, int32_t, GLSL_INT, 4)
DEFINE_VECTOR_RANGE(1uiv, uint32_t, GLSL_UINT, 1)
DEFINE_VECTOR_RANGE(2uiv, uint32_t, GLSL_UINT, 2)
DEFINE_VECTOR_RANGE(3uiv, uint32_t, GLSL_UINT, 3)
DEFINE_VECTOR_RANGE(4uiv, uint32_t, GLSL_UINT, 4)
DEFINE_MATRIX_RANGE(2fv, 2, 2)
DEFINE_MATRIX_RANGE(3fv, 3, 3)
DEFINE_MATRIX_RANGE(4fv, 4, 4)
DEFINE_MATRIX_RANGE(2x3fv, 2, 3)
DEFINE_MATRIX_RANGE(2x4fv, 2, 4)
DEFINE_MATRIX_RANGE(3x2fv, 3, 2)
DEFINE_MATRIX_RANGE(3x4fv, 3, 4)
DEFINE_MATRIX_RANGE(4x2fv, 4, 2)
DEFINE_MATRIX_RANGE(4x3fv, 4, 3)
