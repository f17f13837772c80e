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
    glsl_log_error(&linker->log, (LogPlace){0, variable->line}, variable->name, format, arguments);
    va_end(arguments);
    arena_abandon(linker->scratch);
}

Map glsl_variables_by_name(Linker *linker, GlslStage stage, GlslStorage storage) {
    const GlslShader *shader = linker->program->shaders[stage];
    Map map = {0};
    for (uint32_t id = 0; id < shader->variable_count; id++)
        if (glsl_is_declared_as(shader->variables[id], storage))
            *map_slot(linker->scratch, &map, glsl_name_key(shader->variables[id]->name)) =
                shader->variables[id];
    return map;
}

static void link_program(void *context) {
    Linker *linker = context;
    for (unsigned stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        uint32_t count = linker->program->shaders[stage]->variable_count;
        linker->places[stage] = ARENA_ARRAY(linker->arena, GlslPlace, count);
        for (uint32_t id = 0; id < count; id++)
            linker->places[stage][id] = (GlslPlace){GLSL_NOWHERE, GLSL_NOWHERE};
    }
    memset(linker->program->color_bases, GLSL_FLOAT, sizeof linker->program->color_bases);
    glsl_link_attributes(linker);
    glsl_link_varyings(linker);
    glsl_link_uniforms(linker);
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
                    .color_outputs = fragment->color_outputs},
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
    owned->linkage = (GlslLinkage){.places = {linker.places[GLSL_VERTEX], linker.places[GLSL_FRAGMENT]}};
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
