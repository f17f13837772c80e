// Uniform blocks: their bindings, and the queries that tell how their members lie in a buffer.
#include "gl/context.h"

GlValue gl_get_uniform_indices(GlContext *gl, GlName program, const Bytes *names, size_t count) {
    const GlExecutable *executable = gl_enter_executable(gl, "getUniformIndices", program);
    GlValue list;
    uint32_t *items = executable ? gl_start_list_or_error(gl, &list, GL_VALUE_UINT_SEQUENCE, count) : NULL;
    if (!items)
        return GL_NULL_VALUE;
    for (size_t i = 0; i < count; i++)
        items[i] = gl_find_uniform_index(executable, names[i]);
    return list;
}

// The value is the GlValueKind of the result.
static const GlChoice property_rows[] = {
    {GL_UNIFORM_TYPE, GL_VALUE_UINT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_SIZE, GL_VALUE_UINT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_BLOCK_INDEX, GL_VALUE_INT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_OFFSET, GL_VALUE_INT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_ARRAY_STRIDE, GL_VALUE_INT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_MATRIX_STRIDE, GL_VALUE_INT_SEQUENCE, GL_CORE},
    {GL_UNIFORM_IS_ROW_MAJOR, GL_VALUE_BOOLS, GL_CORE},
};
static const GlChoices properties = GL_CHOICES("a property of a uniform", property_rows);

// Outside blocks, what describes a place in one is -1.
static uint32_t property_of(const GlslUniform *uniform, GLenum pname) {
    uint32_t unplaced = uniform->block == GLSL_NOWHERE ? UINT32_MAX : 0;
    switch (pname) {
    case GL_UNIFORM_TYPE:
        return gl_type_of(uniform->shape)->name;
    case GL_UNIFORM_SIZE:
        return uniform->length;
    case GL_UNIFORM_BLOCK_INDEX:
        return uniform->block;
    case GL_UNIFORM_OFFSET:
        return uniform->offset | unplaced;
    case GL_UNIFORM_ARRAY_STRIDE:
        return uniform->array_stride | unplaced;
    case GL_UNIFORM_MATRIX_STRIDE:
        return uniform->matrix_stride | unplaced;
    default:
        return uniform->is_row_major;
    }
}

GlValue gl_get_active_uniforms(GlContext *gl, GlName program, const uint32_t *indices, size_t count,
                               GLenum pname) {
    const GlExecutable *executable = gl_enter_executable(gl, "getActiveUniforms", program);
    const GlChoice *property = executable ? gl_choice_or_error(gl, &properties, pname) : NULL;
    GlValue list;
    uint32_t *items = property ? gl_start_list_or_error(gl, &list, property->value, count) : NULL;
    if (!items)
        return GL_NULL_VALUE;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = indices[i];
        if (!gl_check_active_index(gl, index, executable->glsl->uniform_count, "uniforms"))
            return GL_NULL_VALUE;
        items[i] = property_of(&executable->glsl->uniforms[index], pname);
    }
    return list;
}

// An array's name alone stands for its first element.
static bool names_block(Bytes name, const char *block) {
    if (strlen(block) < name.size || memcmp(block, name.data, name.size) != 0)
        return false;
    return !block[name.size] || strcmp(block + name.size, "[0]") == 0;
}

uint32_t gl_get_uniform_block_index(GlContext *gl, GlName program, Bytes name) {
    if (gl->is_lost)
        return 0;
    const GlExecutable *executable = gl_enter_executable(gl, "getUniformBlockIndex", program);
    if (!executable || !gl_check_variable_name(gl, name) || !name.size)
        return GL_INVALID_INDEX;
    for (uint32_t i = 0; i < executable->glsl->block_count; i++)
        if (names_block(name, executable->glsl->blocks[i].name))
            return i;
    return GL_INVALID_INDEX;
}

static GlExecutable *enter_block(GlContext *gl, const char *call, GlName program, uint32_t index) {
    GlExecutable *executable = gl_enter_executable(gl, call, program);
    return executable && gl_check_active_index(gl, index, executable->glsl->block_count, "uniform blocks")
               ? executable
               : NULL;
}

GlValue gl_get_active_uniform_block_name(GlContext *gl, GlName program, uint32_t index) {
    const GlExecutable *executable = enter_block(gl, "getActiveUniformBlockName", program, index);
    return executable ? gl_string_value(executable->glsl->blocks[index].name) : GL_NULL_VALUE;
}

static GlValue list_members(GlContext *gl, const GlslBlock *block) {
    GlValue list;
    uint32_t *items = gl_start_list_or_error(gl, &list, GL_VALUE_UINTS, block->uniform_count);
    if (!items)
        return GL_NULL_VALUE;
    for (uint32_t i = 0; i < block->uniform_count; i++)
        items[i] = block->first_uniform + i;
    return list;
}

GlValue gl_get_active_uniform_block_parameter(GlContext *gl, GlName program, uint32_t index, GLenum pname) {
    const GlExecutable *executable = enter_block(gl, "getActiveUniformBlockParameter", program, index);
    if (!executable)
        return GL_NULL_VALUE;
    const GlslBlock *block = &executable->glsl->blocks[index];
    switch (pname) {
    case GL_UNIFORM_BLOCK_BINDING:
        return gl_int_value(executable->block_bindings[index]);
    case GL_UNIFORM_BLOCK_DATA_SIZE:
        return gl_int_value(block->size);
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS:
        return gl_int_value(block->uniform_count);
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES:
        return list_members(gl, block);
    case GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER:
        return gl_bool_value(block->stages >> GLSL_VERTEX & 1);
    case GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER:
        return gl_bool_value(block->stages >> GLSL_FRAGMENT & 1);
    default:
        gl_enum_error(gl, pname, "a parameter of a uniform block");
        return GL_NULL_VALUE;
    }
}

void gl_uniform_block_binding(GlContext *gl, GlName program, uint32_t index, uint32_t binding) {
    GlExecutable *executable = enter_block(gl, "uniformBlockBinding", program, index);
    if (!executable)
        return;
    if (binding >= GL_UNIFORM_BINDINGS) {
        gl_error(gl, GL_INVALID_VALUE, "the binding %u is not below MAX_UNIFORM_BUFFER_BINDINGS (%d)",
                 binding, GL_UNIFORM_BINDINGS);
    } else if (executable->block_bindings[index] != binding) {
        executable->block_bindings[index] = (uint8_t)binding;
        gl_touch(gl, CHANGED_BLOCKS);
    }
}
