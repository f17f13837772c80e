// Compiles a shader by running the phases in turn, and owns the result's lifetime.
#include "glsl/compiler.h"

#include <stdlib.h>

static LogPlace place_of(const Compiler *c, uint32_t line) {
    return (LogPlace){c->token ? c->token->source : c->source_number, line};
}

void glsl_give_up(Compiler *c) {
    assert(c->log.errors);
    c->is_resuming = c->may_resume && c->log.errors < LOG_MAX_ERRORS;
    arena_abandon(c->scratch);
}

void glsl_error(Compiler *c, uint32_t line, const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    glsl_log_error(&c->log, place_of(c, line), subject, format, arguments);
    va_end(arguments);
    glsl_give_up(c);
}

void glsl_fatal(Compiler *c, uint32_t line, const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    glsl_log_error(&c->log, place_of(c, line), subject, format, arguments);
    va_end(arguments);
    arena_abandon(c->scratch);
}

void glsl_warn(Compiler *c, uint32_t line, const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    glsl_log_warning(&c->log, place_of(c, line), subject, format, arguments);
    va_end(arguments);
}

void glsl_too_deep(Compiler *c, uint32_t line) {
    glsl_fatal(c, line, "", "statements or expressions are nested too deeply: the limit is %d levels",
               GLSL_MAX_NESTING);
}

static void compile(void *context) {
    Compiler *c = context;
    if (c->source.size > GLSL_MAX_SOURCE_BYTES)
        glsl_fatal(c, 0, "", "the source has %zu bytes; the limit is %d", c->source.size,
                   GLSL_MAX_SOURCE_BYTES);

    glsl_parse(c, glsl_preprocess(c));
    if (c->log.errors)
        return;

    GlslShader *shader = c->shader;
    shader->variables = arena_copy(c->tree, c->variables.items, c->variables.count * sizeof(void *));
    shader->variable_count = (uint32_t)c->variables.count;
    shader->functions = arena_copy(c->tree, c->functions.items, c->functions.count * sizeof(void *));
    shader->function_count = (uint32_t)c->functions.count;
    glsl_survey(c);
}

GlslShader *glsl_compile(Arena *scratch, GlslStage stage, Bytes source, const GlslOptions *options,
                         const char **log) {
    GlslShader *shader = malloc(sizeof *shader);
    if (!shader) {
        *log = LOG_OUT_OF_MEMORY;
        return NULL;
    }
    *shader = (GlslShader){.stage = stage, .version = 100, .options = *options, .references = 1};
    if (!options->limits.uniform_vectors)
        shader->options.limits = (GlslLimits)GLSL_FULL_LIMITS;

    Compiler c = {
        .scratch = scratch,
        .tree = &shader->arena,
        .shader = shader,
        .source = source,
        .dialect = DIALECT_100,
        .log.text.arena = scratch,
    };
    if (glsl_log_run(&c.log, c.tree, compile, &c, log))
        return shader;
    glsl_shader_release(shader);
    return NULL;
}

void glsl_shader_release(GlslShader *shader) {
    if (shader && atomic_fetch_sub(&shader->references, 1) == 1) {
        arena_free(&shader->arena);
        free(shader);
    }
}
