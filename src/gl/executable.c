// Builds and searches the tables of a linked program.
#include "base/text.h"
#include "gl/context.h"

enum {
    LEAST_CODE_SIZE = 16 << 10 // Each of a program's routines has pages of its own.
};

#define SAMPLER(kind, texel, is_shadow)                                                                      \
    { GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_##kind, GLSL_##texel, is_shadow }

static const GlType types[] = {
    {{GLSL_FLOAT, 1, 1, 0}, GL_FLOAT, "float"},
    {{GLSL_FLOAT, 2, 1, 0}, GL_FLOAT_VEC2, "vec2"},
    {{GLSL_FLOAT, 3, 1, 0}, GL_FLOAT_VEC3, "vec3"},
    {{GLSL_FLOAT, 4, 1, 0}, GL_FLOAT_VEC4, "vec4"},
    {{GLSL_FLOAT, 2, 2, 0}, GL_FLOAT_MAT2, "mat2"},
    {{GLSL_FLOAT, 3, 3, 0}, GL_FLOAT_MAT3, "mat3"},
    {{GLSL_FLOAT, 4, 4, 0}, GL_FLOAT_MAT4, "mat4"},
    {{GLSL_INT, 1, 1, 0}, GL_INT, "int"},
    {{GLSL_INT, 2, 1, 0}, GL_INT_VEC2, "ivec2"},
    {{GLSL_INT, 3, 1, 0}, GL_INT_VEC3, "ivec3"},
    {{GLSL_INT, 4, 1, 0}, GL_INT_VEC4, "ivec4"},
    {{GLSL_BOOL, 1, 1, 0}, GL_BOOL, "bool"},
    {{GLSL_BOOL, 2, 1, 0}, GL_BOOL_VEC2, "bvec2"},
    {{GLSL_BOOL, 3, 1, 0}, GL_BOOL_VEC3, "bvec3"},
    {{GLSL_BOOL, 4, 1, 0}, GL_BOOL_VEC4, "bvec4"},
    {{GLSL_FLOAT, 3, 2, 0}, GL_FLOAT_MAT2x3, "mat2x3"},
    {{GLSL_FLOAT, 4, 2, 0}, GL_FLOAT_MAT2x4, "mat2x4"},
    {{GLSL_FLOAT, 2, 3, 0}, GL_FLOAT_MAT3x2, "mat3x2"},
    {{GLSL_FLOAT, 4, 3, 0}, GL_FLOAT_MAT3x4, "mat3x4"},
    {{GLSL_FLOAT, 2, 4, 0}, GL_FLOAT_MAT4x2, "mat4x2"},
    {{GLSL_FLOAT, 3, 4, 0}, GL_FLOAT_MAT4x3, "mat4x3"},
    {{GLSL_UINT, 1, 1, 0}, GL_UNSIGNED_INT, "uint"},
    {{GLSL_UINT, 2, 1, 0}, GL_UNSIGNED_INT_VEC2, "uvec2"},
    {{GLSL_UINT, 3, 1, 0}, GL_UNSIGNED_INT_VEC3, "uvec3"},
    {{GLSL_UINT, 4, 1, 0}, GL_UNSIGNED_INT_VEC4, "uvec4"},
    {SAMPLER(2D, FLOAT, false), GL_SAMPLER_2D, "sampler2D"},
    {SAMPLER(CUBE, FLOAT, false), GL_SAMPLER_CUBE, "samplerCube"},
    {SAMPLER(3D, FLOAT, false), GL_SAMPLER_3D, "sampler3D"},
    {SAMPLER(2D_ARRAY, FLOAT, false), GL_SAMPLER_2D_ARRAY, "sampler2DArray"},
    {SAMPLER(2D, INT, false), GL_INT_SAMPLER_2D, "isampler2D"},
    {SAMPLER(CUBE, INT, false), GL_INT_SAMPLER_CUBE, "isamplerCube"},
    {SAMPLER(3D, INT, false), GL_INT_SAMPLER_3D, "isampler3D"},
    {SAMPLER(2D_ARRAY, INT, false), GL_INT_SAMPLER_2D_ARRAY, "isampler2DArray"},
    {SAMPLER(2D, UINT, false), GL_UNSIGNED_INT_SAMPLER_2D, "usampler2D"},
    {SAMPLER(CUBE, UINT, false), GL_UNSIGNED_INT_SAMPLER_CUBE, "usamplerCube"},
    {SAMPLER(3D, UINT, false), GL_UNSIGNED_INT_SAMPLER_3D, "usampler3D"},
    {SAMPLER(2D_ARRAY, UINT, false), GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, "usampler2DArray"},
    {SAMPLER(2D, FLOAT, true), GL_SAMPLER_2D_SHADOW, "sampler2DShadow"},
    {SAMPLER(CUBE, FLOAT, true), GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow"},
    {SAMPLER(2D_ARRAY, FLOAT, true), GL_SAMPLER_2D_ARRAY_SHADOW, "sampler2DArrayShadow"},
};

const GlType *gl_type_of(GlslShape shape) {
    const GlType *type = types;
    while (memcmp(&type->shape, &shape, sizeof shape) != 0) {
        type++;
        assert(type < types + COUNT_OF(types));
    }
    return type;
}

const GlType *gl_sampler_type(const GlslSampler *sampler) {
    return gl_type_of((GlslShape){GLSL_SAMPLER, 1, 1, sampler->texture, sampler->texel, sampler->is_shadow});
}

// Built-in uniforms and the members of blocks are active, but have no location.
static bool has_location(const GlslUniform *uniform) {
    return uniform->block == GLSL_NOWHERE && strncmp(uniform->name, "gl_", 3) != 0;
}

static void find_attribute_bases(GlExecutable *executable) {
    const GlslProgram *glsl = executable->glsl;
    for (uint32_t i = 0; i < glsl->attribute_count; i++) {
        const GlslAttribute *attribute = &glsl->attributes[i];
        if (attribute->location != GLSL_NOWHERE)
            memset(executable->attribute_bases + attribute->location, attribute->shape.base,
                   attribute->shape.columns);
    }
}

static const char *active_name(Arena *arena, const GlslUniform *uniform) {
    if (!uniform->is_array)
        return uniform->name;
    Text name = {.arena = arena};
    text_print(&name, "%s[0]", uniform->name);
    return text_string(&name);
}

static void build_tables(void *context) {
    GlExecutable *executable = context;
    const GlslProgram *glsl = executable->glsl;
    Arena *arena = &executable->arena;
    for (uint32_t i = 0; i < glsl->uniform_count; i++)
        executable->slot_count += has_location(&glsl->uniforms[i]) ? glsl->uniforms[i].length : 0;
    executable->words = ARENA_ARRAY(arena, uint32_t, glsl->uniform_words);
    executable->units = ARENA_ARRAY(arena, uint32_t, glsl->sampler_count);
    executable->slots = ARENA_ARRAY(arena, GlUniformSlot, executable->slot_count);
    executable->active_names = ARENA_ARRAY(arena, const char *, glsl->uniform_count);
    executable->first_slots = ARENA_ARRAY(arena, uint32_t, glsl->uniform_count);
    find_attribute_bases(executable);

    GlUniformSlot *slot = executable->slots;
    for (uint32_t i = 0; i < glsl->uniform_count; i++) {
        const GlslUniform *uniform = &glsl->uniforms[i];
        executable->active_names[i] = active_name(arena, uniform);
        *map_slot(arena, &executable->uniforms, bytes_of_string(uniform->name)) = (void *)uniform;
        executable->first_slots[i] =
            has_location(uniform) ? (uint32_t)(slot - executable->slots) : GLSL_NOWHERE;
        if (!has_location(uniform))
            continue;
        uint32_t size = (uint32_t)uniform->shape.rows * uniform->shape.columns;
        for (uint32_t element = 0; element < uniform->length; element++)
            *slot++ = (GlUniformSlot){uniform->shape, uniform->offset + element * size,
                                      uniform->length - element, uniform};
    }
}

// It keeps its shaders' trees, even when the shaders are deleted.
static size_t size_of(const GlExecutable *executable) {
    const GlslShader *const *shaders = executable->glsl->shaders;
    return LEAST_CODE_SIZE + executable->device->size + executable->arena.size +
           gl_tree_size(shaders[GLSL_VERTEX]) + gl_tree_size(shaders[GLSL_FRAGMENT]);
}

bool gl_init_executable(GlContext *gl, GlExecutable *executable, GlslProgram *glsl) {
    *executable = (GlExecutable){.first_location = gl->next_location, .glsl = glsl};
    if (arena_try(&executable->arena, build_tables, executable))
        executable->device = gl->device->functions->create_program(gl->device, glsl);
    size_t size = executable->device ? size_of(executable) : 0;
    if (!size || !gl_has_room(gl, size)) {
        gl_release_executable(gl, executable);
        return false;
    }
    executable->size = size;
    gl->shared->memory_size += size;
    if (gl->options.webgl)
        gl->next_location += executable->slot_count;
    return true;
}

void gl_release_executable(GlContext *gl, GlExecutable *executable) {
    if (executable->notes)
        gl_inspect_unlink(gl, executable->notes);
    gl->shared->memory_size -= executable->size;
    if (executable->device)
        gl->device->functions->release_program(gl->device, executable->device);
    glsl_program_release(executable->glsl);
    arena_free(&executable->arena);
    *executable = (GlExecutable){0};
}

bool gl_split_index(Bytes *name, uint32_t *index) {
    const char *text = name->data, *open = name->size ? memrchr(text, '[', name->size) : NULL;
    if (!open)
        return false;
    const char *close = text + name->size - 1;
    if (*close != ']' || close == open + 1)
        return false;
    *index = 0;
    for (const char *digit = open + 1; digit < close; digit++) {
        if (*digit < '0' || *digit > '9' || *index >= INT32_MAX / 10)
            return false;
        *index = *index * 10 + (uint32_t)(*digit - '0');
    }
    name->size = (size_t)(open - text);
    return true;
}

// The uniform's index, or GL_INVALID_INDEX if it or its element does not exist.
static uint32_t find_element(const GlExecutable *executable, Bytes name, uint32_t *element) {
    bool has_index = gl_split_index(&name, element);
    const GlslUniform *uniform = name.size ? map_get(&executable->uniforms, name) : NULL;
    if (!uniform || (has_index && (!uniform->is_array || *element >= uniform->length)))
        return GL_INVALID_INDEX;
    if (!has_index)
        *element = 0;
    return (uint32_t)(uniform - executable->glsl->uniforms);
}

GlLocation gl_find_uniform(const GlExecutable *executable, Bytes name) {
    uint32_t element = 0, index = find_element(executable, name, &element);
    if (index == GL_INVALID_INDEX || executable->first_slots[index] == GLSL_NOWHERE)
        return GL_NULL_LOCATION;
    return executable->first_location + executable->first_slots[index] + element;
}

uint32_t gl_find_uniform_index(const GlExecutable *executable, Bytes name) {
    uint32_t element = 0, index = find_element(executable, name, &element);
    return element ? GL_INVALID_INDEX : index;
}

bool gl_find_unit_clash(const GlExecutable *executable, GlUnitClash *clash) {
    static_assert(GL_TEXTURE_UNITS <= 64, "a bit for each unit");
    const GlslSampler *samplers = executable->glsl->samplers;
    uint64_t used = 0;
    for (uint32_t i = 0; i < executable->glsl->sampler_count; i++) {
        uint32_t unit = executable->units[i];
        for (uint32_t earlier = 0; used >> unit & 1 && earlier < i; earlier++) {
            const GlslSampler *a = &samplers[earlier], *b = &samplers[i];
            if (executable->units[earlier] != unit)
                continue;
            if (a->texture == b->texture && a->texel == b->texel && a->is_shadow == b->is_shadow)
                break;
            *clash = (GlUnitClash){unit, {gl_sampler_type(a), gl_sampler_type(b)}};
            return true;
        }
        used |= 1ULL << unit;
    }
    return false;
}
