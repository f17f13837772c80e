// Vertex array objects, their attributes, and the constants that stand in for disabled arrays.
#include "gl/context.h"

#include <inttypes.h>

enum {
    WEBGL_MAX_STRIDE = 255
};

static const GlChoice type_rows[] = {
    {GL_FLOAT, ATTRIBUTE_FLOAT, GL_CORE},
    {GL_BYTE, ATTRIBUTE_INT8, GL_CORE},
    {GL_UNSIGNED_BYTE, ATTRIBUTE_UINT8, GL_CORE},
    {GL_SHORT, ATTRIBUTE_INT16, GL_CORE},
    {GL_UNSIGNED_SHORT, ATTRIBUTE_UINT16, GL_CORE},
    {GL_HALF_FLOAT, ATTRIBUTE_HALF, GL_ES3},
    {GL_INT, ATTRIBUTE_INT32, GL_ES3},
    {GL_UNSIGNED_INT, ATTRIBUTE_UINT32, GL_ES3},
    {GL_INT_2_10_10_10_REV, ATTRIBUTE_INT_2_10_10_10, GL_ES3},
    {GL_UNSIGNED_INT_2_10_10_10_REV, ATTRIBUTE_UINT_2_10_10_10, GL_ES3},
    {GL_HALF_FLOAT_OES, ATTRIBUTE_HALF, GL_NATIVE},
    {GL_FIXED, GL_ATTRIBUTE_FIXED, GL_NATIVE},
};
static const GlChoices types = GL_CHOICES("a type of vertex attribute", type_rows);

static const struct {
    uint8_t size;     // Bytes.
    uint8_t integers; // The GlslBase that vertexAttribIPointer gives; GLSL_VOID if that does not take it.
    bool is_packed;   // All four components are in that size.
} type_facts[] = {
    [ATTRIBUTE_INT8] = {1, GLSL_INT},
    [ATTRIBUTE_UINT8] = {1, GLSL_UINT},
    [ATTRIBUTE_INT16] = {2, GLSL_INT},
    [ATTRIBUTE_UINT16] = {2, GLSL_UINT},
    [ATTRIBUTE_INT32] = {4, GLSL_INT},
    [ATTRIBUTE_UINT32] = {4, GLSL_UINT},
    [ATTRIBUTE_INT_2_10_10_10] = {4, .is_packed = true},
    [ATTRIBUTE_UINT_2_10_10_10] = {4, .is_packed = true},
    [ATTRIBUTE_HALF] = {2},
    [ATTRIBUTE_FLOAT] = {4},
    [GL_ATTRIBUTE_FIXED] = {4},
};

void gl_init_vertex_array(GlVertexArray *array) {
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        array->attributes[i] = (GlVertexAttribute){.type = gl_find_choice(&types, GL_FLOAT),
                                                   .size = 4,
                                                   .element_size = 4 * sizeof(float),
                                                   .base = GLSL_FLOAT};
}

static void set_buffer(GlContext *gl, GlVertexArray *array, uint32_t index, GlBuffer *buffer) {
    GL_REBIND(gl, array->attributes[index].buffer, buffer);
    array->buffered = (array->buffered & ~(1U << index)) | (uint32_t)(buffer != NULL) << index;
    array->clients &= ~(1U << index);
    gl_touch(gl, CHANGED_ATTRIBUTES);
}

void gl_detach_buffer(GlContext *gl, GlVertexArray *array, const GlBuffer *buffer) {
    if (array->indices == buffer)
        GL_REBIND(gl, array->indices, NULL);
    for (uint32_t i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        if (array->attributes[i].buffer == buffer)
            set_buffer(gl, array, i, NULL);
}

// ---- The objects ----

void gl_release_vertex_array(GlContext *gl, void *object) {
    GlVertexArray *array = object;
    gl_drop(gl, array->indices);
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        gl_drop(gl, array->attributes[i].buffer);
}

static void bind(GlContext *gl, GlVertexArray *array) {
    if (gl->bound.vertex_array == array)
        return;
    GL_REBIND(gl, gl->bound.vertex_array, array);
    gl_touch(gl, CHANGED_ATTRIBUTES);
}

static void unbind(GlContext *gl, void *object) {
    if (gl->bound.vertex_array == object)
        bind(gl, &gl->default_vertex_array);
}

const GlKind gl_vertex_array_kind = {"vertex array", sizeof(GlVertexArray), gl_release_vertex_array, unbind};

GlName gl_create_vertex_array(GlContext *gl) {
    if (!gl_has(gl, GL_EXT_VERTEX_ARRAY_OBJECT))
        return GL_FOREIGN_NAME;
    return gl_create_object(gl, GL_PROMOTED(gl, "createVertexArray", "OES"), &gl_vertex_array_kind);
}

void gl_delete_vertex_array(GlContext *gl, GlName array) {
    gl_delete_object(gl, GL_PROMOTED(gl, "deleteVertexArray", "OES"), &gl_vertex_array_kind, array);
}

bool gl_is_vertex_array(GlContext *gl, GlName array) {
    return gl_is_object(gl, &gl_vertex_array_kind, array);
}

void gl_bind_vertex_array(GlContext *gl, GlName array) {
    GlObject *object;
    if (!gl_enter_extension(gl, GL_PROMOTED(gl, "bindVertexArray", "OES"), GL_EXT_VERTEX_ARRAY_OBJECT) ||
        !gl_check_bindable(gl, &gl_vertex_array_kind, array, &object))
        return;
    if (object && !object->was_bound) {
        object->was_bound = true;
        gl_init_vertex_array((GlVertexArray *)object);
    }
    bind(gl, object ? (GlVertexArray *)object : &gl->default_vertex_array);
}

// ---- Arrays ----

static void report_missed_attribute(GlContext *gl) {
    GlMissedAttribute *missed = &gl->missed_attribute;
    gl->clue.cause = missed->failure;
    if (!*missed->reason) {
        gl_error(gl, GL_INVALID_VALUE,
                 "the attribute index is -1, which getAttribLocation gives for a name that the "
                 "program lacks or does not use");
        return;
    }
    gl_blame(gl, missed->call, "the location is used here");
    missed->failure = gl_next_root(gl);
    gl_error(gl, GL_INVALID_VALUE, "the attribute index is -1, which getAttribLocation last gave because %s",
             missed->reason);
}

bool gl_check_attribute_index(GlContext *gl, uint32_t index) {
    if (index < GLSL_MAX_ATTRIBUTES)
        return true;
    if (index == UINT32_MAX)
        report_missed_attribute(gl);
    else
        gl_error(gl, GL_INVALID_VALUE, "the attribute index %u is not below MAX_VERTEX_ATTRIBS (%d)", index,
                 GLSL_MAX_ATTRIBUTES);
    return false;
}

static void set_enabled(GlContext *gl, uint32_t index, bool enabled) {
    GlVertexArray *array = gl->bound.vertex_array;
    if (!gl_check_attribute_index(gl, index) || (array->enabled >> index & 1) == enabled)
        return;
    gl_note(gl, GL_SET_ARRAY_ENABLED, array, index);
    array->enabled ^= 1U << index;
    gl_touch(gl, CHANGED_ATTRIBUTES);
}

void gl_enable_vertex_attrib_array(GlContext *gl, uint32_t index) {
    if (gl_enter(gl, "enableVertexAttribArray"))
        set_enabled(gl, index, true);
}

void gl_disable_vertex_attrib_array(GlContext *gl, uint32_t index) {
    if (gl_enter(gl, "disableVertexAttribArray"))
        set_enabled(gl, index, false);
}

static bool check_layout(GlContext *gl, int32_t size, const GlChoice *type, int32_t stride, int64_t offset) {
    int type_size = type_facts[type->value].size;
    if (size < 1 || size > 4)
        return gl_error(gl, GL_INVALID_VALUE, "the size %d is not 1, 2, 3 or 4", size);
    if (type_facts[type->value].is_packed && size != 4)
        return gl_error(gl, GL_INVALID_OPERATION, "%s has the size 4, not %d", GL_NAME_OF(type->name), size);
    if (stride < 0 || offset < 0)
        return gl_error(gl, GL_INVALID_VALUE, "the stride %d or the offset %" PRId64 " is negative", stride,
                        offset);
    int32_t longest = gl->options.webgl ? WEBGL_MAX_STRIDE : (int32_t)gl_abilities(gl)->stride;
    if (stride > longest)
        return gl_error(gl, GL_INVALID_VALUE, "the stride of %d bytes is more than the limit of %d", stride,
                        longest);
    if (offset && !gl->bound.buffers[GL_POINT_ARRAY] &&
        (gl->options.webgl || gl->bound.vertex_array->object.name))
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the offset is %" PRId64 ", but no buffer is bound to ARRAY_BUFFER", offset);
    if (gl->options.webgl && ((stride | offset) & (type_size - 1))) {
        gl->clue.fix = "multiply a count of values by the array's BYTES_PER_ELEMENT";
        bool stride_is_wrong = stride % type_size != 0;
        return gl_error(gl, GL_INVALID_OPERATION,
                        "the %s %" PRId64 " counts bytes, and is not a multiple of %d, the size of %s",
                        stride_is_wrong ? "stride" : "offset", stride_is_wrong ? stride : offset, type_size,
                        GL_NAME_OF(type->name));
    }
    return true;
}

typedef enum Conversion {
    TO_FLOATS,
    TO_NORMALIZED,
    TO_INTEGERS,
} Conversion;

static void set_pointer(GlContext *gl, uint32_t index, int32_t size, GLenum type, Conversion conversion,
                        int32_t stride, int64_t offset) {
    const GlChoice *choice =
        gl_check_attribute_index(gl, index) ? gl_choice_or_error(gl, &types, type) : NULL;
    if (!choice)
        return;
    GlslBase base = conversion == TO_INTEGERS ? type_facts[choice->value].integers : GLSL_FLOAT;
    if (base == GLSL_VOID) {
        gl_enum_error(gl, type, "a type of whole integers");
        return;
    }
    if (!check_layout(gl, size, choice, stride, offset))
        return;
    GlVertexAttribute *attribute = &gl->bound.vertex_array->attributes[index];
    attribute->type = choice;
    attribute->offset = offset;
    attribute->stride = (uint32_t)stride;
    attribute->size = (uint8_t)size;
    attribute->element_size =
        (uint8_t)((type_facts[choice->value].is_packed ? 1 : size) * type_facts[choice->value].size);
    attribute->base = base;
    attribute->normalized = conversion == TO_NORMALIZED;
    gl_note(gl, GL_SET_POINTED_AT, gl->bound.buffers[GL_POINT_ARRAY], 0);
    gl_note(gl, GL_SET_POINTER, gl->bound.vertex_array, index);
    set_buffer(gl, gl->bound.vertex_array, index, gl->bound.buffers[GL_POINT_ARRAY]);
    gl->bound.vertex_array->clients |= (uint32_t)(offset && !attribute->buffer) << index;
}

void gl_vertex_attrib_pointer(GlContext *gl, uint32_t index, int32_t size, GLenum type, bool normalized,
                              int32_t stride, int64_t offset) {
    if (gl_enter(gl, "vertexAttribPointer"))
        set_pointer(gl, index, size, type, normalized ? TO_NORMALIZED : TO_FLOATS, stride, offset);
}

void gl_vertex_attrib_i_pointer(GlContext *gl, uint32_t index, int32_t size, GLenum type, int32_t stride,
                                int64_t offset) {
    if (gl_enter_es3(gl, "vertexAttribIPointer"))
        set_pointer(gl, index, size, type, TO_INTEGERS, stride, offset);
}

void gl_vertex_attrib_divisor(GlContext *gl, uint32_t index, uint32_t divisor) {
    if (!gl_enter_extension(gl, GL_PROMOTED(gl, "vertexAttribDivisor", "ANGLE"), GL_EXT_INSTANCED_ARRAYS) ||
        !gl_check_attribute_index(gl, index))
        return;
    gl->bound.vertex_array->attributes[index].divisor = divisor;
    gl_touch(gl, CHANGED_ATTRIBUTES);
}

// ---- Constants ----

static void set_constant(GlContext *gl, const char *call, uint32_t index, GlslBase base, size_t size,
                         const void *values, size_t count) {
    if (!gl_enter(gl, call) || !gl_check_attribute_index(gl, index))
        return;
    if (count < size) {
        gl_error(gl, GL_INVALID_VALUE, "the list has %zu values, and %zu are needed", count, size);
        return;
    }
    GlAttributeConstant *constant = &gl->state.attribute_constants[index];
    *constant = (GlAttributeConstant){{0, 0, 0, float_to_bits(1)}, base}; // Integers come four at a time.
    gl_note(gl, GL_SET_CONSTANT, NULL, index);
    memcpy(constant->words, values, size * sizeof *constant->words);
    gl_touch(gl, CHANGED_ATTRIBUTES);
}

void gl_vertex_attrib_1f(GlContext *gl, uint32_t index, float x) {
    set_constant(gl, "vertexAttrib1f", index, GLSL_FLOAT, 1, &x, 1);
}

void gl_vertex_attrib_2f(GlContext *gl, uint32_t index, float x, float y) {
    set_constant(gl, "vertexAttrib2f", index, GLSL_FLOAT, 2, (float[]){x, y}, 2);
}

void gl_vertex_attrib_3f(GlContext *gl, uint32_t index, float x, float y, float z) {
    set_constant(gl, "vertexAttrib3f", index, GLSL_FLOAT, 3, (float[]){x, y, z}, 3);
}

void gl_vertex_attrib_4f(GlContext *gl, uint32_t index, float x, float y, float z, float w) {
    set_constant(gl, "vertexAttrib4f", index, GLSL_FLOAT, 4, (float[]){x, y, z, w}, 4);
}

void gl_vertex_attrib_1fv(GlContext *gl, uint32_t index, const float *values, size_t count) {
    set_constant(gl, "vertexAttrib1fv", index, GLSL_FLOAT, 1, values, count);
}

void gl_vertex_attrib_2fv(GlContext *gl, uint32_t index, const float *values, size_t count) {
    set_constant(gl, "vertexAttrib2fv", index, GLSL_FLOAT, 2, values, count);
}

void gl_vertex_attrib_3fv(GlContext *gl, uint32_t index, const float *values, size_t count) {
    set_constant(gl, "vertexAttrib3fv", index, GLSL_FLOAT, 3, values, count);
}

void gl_vertex_attrib_4fv(GlContext *gl, uint32_t index, const float *values, size_t count) {
    set_constant(gl, "vertexAttrib4fv", index, GLSL_FLOAT, 4, values, count);
}

void gl_vertex_attrib_i_4i(GlContext *gl, uint32_t index, int32_t x, int32_t y, int32_t z, int32_t w) {
    set_constant(gl, "vertexAttribI4i", index, GLSL_INT, 4, (int32_t[]){x, y, z, w}, 4);
}

void gl_vertex_attrib_i_4iv(GlContext *gl, uint32_t index, const int32_t *values, size_t count) {
    set_constant(gl, "vertexAttribI4iv", index, GLSL_INT, 4, values, count);
}

void gl_vertex_attrib_i_4ui(GlContext *gl, uint32_t index, uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
    set_constant(gl, "vertexAttribI4ui", index, GLSL_UINT, 4, (uint32_t[]){x, y, z, w}, 4);
}

void gl_vertex_attrib_i_4uiv(GlContext *gl, uint32_t index, const uint32_t *values, size_t count) {
    set_constant(gl, "vertexAttribI4uiv", index, GLSL_UINT, 4, values, count);
}

// ---- Queries ----

static GlValue constant_value(const GlAttributeConstant *constant) {
    static const GlValueKind kinds[] = {
        [GLSL_INT] = GL_VALUE_INTS, [GLSL_UINT] = GL_VALUE_UINTS, [GLSL_FLOAT] = GL_VALUE_FLOATS};
    return gl_array_value(kinds[constant->base], constant->words, 4);
}

GlValue gl_get_vertex_attrib(GlContext *gl, uint32_t index, GLenum pname) {
    if (!gl_enter(gl, "getVertexAttrib") || !gl_check_attribute_index(gl, index))
        return GL_NULL_VALUE;
    const GlVertexAttribute *attribute = &gl->bound.vertex_array->attributes[index];
    switch (pname) {
    case GL_CURRENT_VERTEX_ATTRIB:
        return constant_value(&gl->state.attribute_constants[index]);
    case GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING:
        return gl_object_value(attribute->buffer);
    case GL_VERTEX_ATTRIB_ARRAY_DIVISOR:
        return gl_check_enabled(gl, GL_EXT_INSTANCED_ARRAYS, pname) ? gl_int_value(attribute->divisor)
                                                                    : GL_NULL_VALUE;
    case GL_VERTEX_ATTRIB_ARRAY_ENABLED:
        return gl_bool_value(gl->bound.vertex_array->enabled >> index & 1);
    case GL_VERTEX_ATTRIB_ARRAY_INTEGER:
        return gl_check_enabled(gl, GL_ES3, pname) ? gl_bool_value(attribute->base != GLSL_FLOAT)
                                                   : GL_NULL_VALUE;
    case GL_VERTEX_ATTRIB_ARRAY_NORMALIZED:
        return gl_bool_value(attribute->normalized);
    case GL_VERTEX_ATTRIB_ARRAY_SIZE:
        return gl_int_value(attribute->size);
    case GL_VERTEX_ATTRIB_ARRAY_STRIDE:
        return gl_int_value(attribute->stride);
    case GL_VERTEX_ATTRIB_ARRAY_TYPE:
        return gl_int_value(attribute->type->name);
    default:
        gl_enum_error(gl, pname, "a parameter of a vertex attribute");
        return GL_NULL_VALUE;
    }
}

int64_t gl_get_vertex_attrib_offset(GlContext *gl, uint32_t index, GLenum pname) {
    if (!gl_enter(gl, "getVertexAttribOffset") || !gl_check_attribute_index(gl, index))
        return 0;
    if (pname != GL_VERTEX_ATTRIB_ARRAY_POINTER) {
        gl_enum_error(gl, pname, "VERTEX_ATTRIB_ARRAY_POINTER");
        return 0;
    }
    return gl->bound.vertex_array->attributes[index].offset;
}
