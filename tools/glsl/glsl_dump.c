// Shows what the front end makes of shaders: each one's log and tree, and for a pair, the linked program.
//
//     glsl_dump [--es] [--webgl1] [FILE.vert] [FILE.frag]
//
// Every extension is on offer, and WebGL 2's restrictions apply; --es lifts them, and --webgl1 takes the
// older version's.
#include "glsl/print.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Dump {
    char **arguments;
    Arena arena;
    GlslShader *shaders[GLSL_STAGE_COUNT];
    GlslProgram *program;
    bool has_failed;
} Dump;

static Bytes read_file(Dump *dump, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        arena_abandon(&dump->arena);
    }
    Text text = {.arena = &dump->arena};
    char block[4096];
    while (!feof(file) && !ferror(file))
        text_append(&text, block, fread(block, 1, sizeof block, file));
    (void)fclose(file);
    return (Bytes){text_string(&text), text.length};
}

static void dump_shader(Dump *dump, const char *path, const GlslOptions *options) {
    const char *suffix = strrchr(path, '.');
    GlslStage stage = suffix && strcmp(suffix, ".vert") == 0 ? GLSL_VERTEX : GLSL_FRAGMENT;
    const char *log;
    glsl_shader_release(dump->shaders[stage]);
    dump->shaders[stage] = NULL;
    GlslShader *shader = glsl_compile(&dump->arena, stage, read_file(dump, path), options, &log);
    dump->shaders[stage] = shader;
    dump->has_failed |= !shader;

    Text tree = {.arena = &dump->arena};
    if (shader)
        glsl_print_shader(&tree, shader);
    printf("// %s\n%s%s", path, log, text_string(&tree));
}

static void dump_all(void *context) {
    Dump *dump = context;
    GlslOptions options = {.es3 = true, .webgl = true, .extensions = UINT32_MAX};
    for (char **argument = dump->arguments; *argument; argument++) {
        if (strcmp(*argument, "--es") == 0)
            options.webgl = false;
        else if (strcmp(*argument, "--webgl1") == 0)
            options.es3 = false;
        else
            dump_shader(dump, *argument, &options);
    }
    if (!dump->shaders[GLSL_VERTEX] || !dump->shaders[GLSL_FRAGMENT])
        return;

    const char *log;
    dump->program = glsl_link(&dump->arena, dump->shaders[GLSL_VERTEX], dump->shaders[GLSL_FRAGMENT],
                              &(GlslLinkOptions){0}, &log);
    dump->has_failed |= !dump->program;
    Text places = {.arena = &dump->arena};
    if (dump->program)
        glsl_print_program(&places, dump->program);
    printf("// program\n%s%s", log, text_string(&places));
}

int main(int count, char **arguments) {
    if (count < 2) {
        (void)fputs("usage: glsl_dump [--es] [--webgl1] [FILE.vert] [FILE.frag]\n", stderr);
        return 2;
    }
    Dump dump = {.arguments = arguments + 1};
    bool succeeded = arena_try(&dump.arena, dump_all, &dump) && !dump.has_failed;
    glsl_program_release(dump.program);
    for (unsigned stage = 0; stage < GLSL_STAGE_COUNT; stage++)
        glsl_shader_release(dump.shaders[stage]);
    arena_free(&dump.arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
