// Builds and searches the tables of a linked program.
#include "base/text.h"
#include "gl/context.h"

enum {
    CODE_SIZE = 64 << 10 // A rough figure for a program's machine code, for gl_memory_size.
};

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
    {{GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_2D}, GL_SAMPLER_2D, "sampler2D"},
    {{GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_CUBE}, GL_SAMPLER_CUBE, "samplerCube"},
};

const GlType *gl_type_of(GlslShape shape) {
    const GlType *type = types;
    while (memcmp(&type->shape, &shape, sizeof shape) != 0) {
        type++;
        assert(type < types + COUNT_OF(types));
    }
    return type;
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
        executable->slot_count += glsl->uniforms[i].length;
    executable->words = ARENA_ARRAY(arena, uint32_t, glsl->uniform_words);
    executable->units = ARENA_ARRAY(arena, uint32_t, glsl->sampler_count);
    executable->slots = ARENA_ARRAY(arena, GlUniformSlot, executable->slot_count);
    executable->active_names = ARENA_ARRAY(arena, const char *, glsl->uniform_count);

    GlUniformSlot *slot = executable->slots;
    for (uint32_t i = 0; i < glsl->uniform_count; i++) {
        const GlslUniform *uniform = &glsl->uniforms[i];
        executable->active_names[i] = active_name(arena, uniform);
        if (strncmp(uniform->name, "gl_", 3) != 0) // Built-in uniforms are active, but have no location.
            *map_slot(arena, &executable->first_slots, (Bytes){uniform->name, strlen(uniform->name)}) = slot;
        uint32_t size = (uint32_t)uniform->shape.rows * uniform->shape.columns;
        for (uint32_t element = 0; element < uniform->length; element++)
            *slot++ = (GlUniformSlot){uniform->shape, uniform->offset + element * size,
                                      uniform->length - element, uniform};
    }
}

bool gl_init_executable(GlContext *gl, GlExecutable *executable, GlslProgram *glsl) {
    *executable = (GlExecutable){.first_location = gl->next_location, .glsl = glsl};
    if (arena_try(&executable->arena, build_tables, executable))
        executable->device = gl->device->functions->create_program(gl->device, glsl);
    if (!executable->device) {
        gl_release_executable(gl, executable);
        return false;
    }
    gl->memory_size += CODE_SIZE;
    gl->next_location += executable->slot_count;
    return true;
}

void gl_release_executable(GlContext *gl, GlExecutable *executable) {
    if (executable->device) {
        gl->memory_size -= CODE_SIZE;
        gl->device->functions->release_program(gl->device, executable->device);
    }
    glsl_program_release(executable->glsl);
    arena_free(&executable->arena);
    *executable = (GlExecutable){0};
}

// Takes a final "[index]" off the name. False if it has none.
static bool split_index(Bytes *name, uint32_t *index) {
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

GlLocation gl_find_uniform(const GlExecutable *executable, Bytes name) {
    uint32_t index = 0;
    bool has_index = split_index(&name, &index);
    const GlUniformSlot *first = name.size ? map_get(&executable->first_slots, name) : NULL;
    if (!first || (has_index && (!first->uniform->is_array || index >= first->remaining)))
        return GL_NULL_LOCATION;
    return executable->first_location + (first - executable->slots) + (has_index ? index : 0);
}

int32_t gl_find_shared_unit(const GlExecutable *executable) {
    static_assert(GL_TEXTURE_UNITS <= 64, "a bit for each unit");
    uint64_t used = 0, used_by_kind[GL_TEXTURE_POINTS] = {0};
    for (uint32_t i = 0; i < executable->glsl->sampler_count; i++) {
        uint64_t unit = 1ULL << executable->units[i],
                 *same_kind = &used_by_kind[executable->glsl->samplers[i].texture];
        if (used & unit & ~*same_kind)
            return (int32_t)executable->units[i];
        used |= unit;
        *same_kind |= unit;
    }
    return -1;
}
