// Links two shaders into a program, and owns the result's lifetime. The trees stay as they are, since one
// shader may be in many programs; what linking decides goes into a GlslLinkage beside them.
#include "glsl/link.h"

#include <stdlib.h>

typedef struct OwnedProgram {
    GlslProgram program; // First, so that releasing it finds the rest.
    GlslLinkage linkage;
    GlslShader *shaders[GLSL_STAGE_COUNT];
    Arena arena;
} OwnedProgram;

void glsl_link_error(Linker *linker, const GlslVariable *variable, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    glsl_log_error(&linker->log, (LogPlace){0, variable ? variable->line : 0},
                   variable ? glsl_link_name(variable) : "", format, arguments);
    va_end(arguments);
    arena_abandon(linker->scratch);
}

Map glsl_variables_by_name(Linker *linker, GlslStage stage, GlslStorage storage) {
    const GlslShader *shader = linker->program->shaders[stage];
    Map map = {0};
    for (uint32_t id = 0; id < shader->variable_count; id++)
        if (glsl_is_declared_as(shader->variables[id], storage))
            *map_slot(linker->scratch, &map, bytes_of_string(glsl_link_name(shader->variables[id]))) =
                shader->variables[id];
    return map;
}

static bool same_field(Linker *linker, const GlslField *a, const GlslField *b, bool with_precisions) {
    return strcmp(a->name, b->name) == 0 &&
           (!with_precisions || glsl_same_precision(a->type, a->precision, b->precision)) &&
           glsl_same_type(linker, a->type, b->type, with_precisions);
}

bool glsl_same_type(Linker *linker, const GlslType *vertex, const GlslType *fragment, bool with_precisions) {
    if (vertex->element && fragment->element)
        return vertex->length == fragment->length &&
               glsl_same_type(linker, vertex->element, fragment->element, with_precisions);
    if (!vertex->fields || !fragment->fields)
        return vertex == fragment;

    // Structures can nest to thousands of fields, so each pair is compared once.
    Map *known = &linker->same_types[with_precisions];
    Bytes key = {vertex,
                 sizeof *vertex}; // No other type has these bytes: they hold the address of its fields.
    if (map_get(known, key) == fragment)
        return true;
    if (strcmp(vertex->name, fragment->name) != 0 || vertex->field_count != fragment->field_count)
        return false;
    for (uint32_t i = 0; i < vertex->field_count; i++)
        if (!same_field(linker, &vertex->fields[i], &fragment->fields[i], with_precisions))
            return false;
    *map_slot(linker->scratch, known, key) = (void *)fragment;
    return true;
}

static void link_program(void *context) {
    Linker *linker = context;
    GlslProgram *program = linker->program;
    uint32_t vertex_version = program->shaders[GLSL_VERTEX]->version;
    uint32_t fragment_version = program->shaders[GLSL_FRAGMENT]->version;
    if (vertex_version != fragment_version)
        glsl_link_error(
            linker, NULL,
            "the shaders' versions must be the same, but the vertex shader has %u and the fragment shader %u",
            vertex_version, fragment_version);
    for (unsigned stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        if (!program->shaders[stage]->main)
            glsl_link_error(linker, NULL, "missing main(): the %s shader needs the function void main()",
                            glsl_stage_name(stage));
        uint32_t count = program->shaders[stage]->variable_count;
        linker->places[stage] = ARENA_ARRAY(linker->arena, GlslPlace, count);
        for (uint32_t id = 0; id < count; id++)
            linker->places[stage][id] = (GlslPlace){GLSL_NOWHERE, GLSL_NOWHERE};
    }
    glsl_link_attributes(linker);
    glsl_link_varyings(linker);
    glsl_link_captures(linker);
    glsl_link_outputs(linker);
    glsl_link_uniforms(linker);
    glsl_link_blocks(linker);
    program->uniforms = linker->uniforms.items;
    program->uniform_count = (uint32_t)linker->uniforms.count;
}

GlslProgram *glsl_link(Arena *scratch, GlslShader *vertex, GlslShader *fragment,
                       const GlslLinkOptions *options, const char **log) {
    assert(vertex->stage == GLSL_VERTEX && fragment->stage == GLSL_FRAGMENT);
    OwnedProgram *owned = malloc(sizeof *owned);
    if (!owned) {
        *log = LOG_OUT_OF_MEMORY;
        return NULL;
    }
    *owned = (OwnedProgram){
        .program = {.shaders = {vertex, fragment},
                    .linkage = &owned->linkage,
                    .color_outputs = fragment->color_outputs,
                    .view_count = vertex->view_count},
        .shaders = {vertex, fragment},
    };
    atomic_fetch_add(&vertex->references, 1);
    atomic_fetch_add(&fragment->references, 1);

    Linker linker = {
        .scratch = scratch,
        .arena = &owned->arena,
        .log.text.arena = scratch,
        .program = &owned->program,
        .options = options,
    };
    if (!glsl_log_run(&linker.log, linker.arena, link_program, &linker, log)) {
        glsl_program_release(&owned->program);
        return NULL;
    }
    owned->linkage = (GlslLinkage){.captures = linker.captures,
                                   .places = {linker.places[GLSL_VERTEX], linker.places[GLSL_FRAGMENT]}};
    return &owned->program;
}

void glsl_program_release(GlslProgram *program) {
    OwnedProgram *owned = (OwnedProgram *)program;
    if (!owned)
        return;
    for (unsigned stage = 0; stage < GLSL_STAGE_COUNT; stage++)
        glsl_shader_release(owned->shaders[stage]);
    arena_free(&owned->arena);
    free(owned);
}
