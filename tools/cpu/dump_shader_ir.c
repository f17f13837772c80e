// Prints the IR of a shader pair: dump_shader_ir VERTEX_FILE FRAGMENT_FILE
//
// The shaders stand alone, as in the tests: inputs and outputs are plain loads and stores, and a texture
// lookup is a few operations on its coordinates.
#include "cpu/shader/rig.h"
#include "ir/function.h"

#include <stdio.h>
#include <stdlib.h>

// For free(); NULL if the file is empty or cannot be read.
static char *read_text(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        fprintf(stderr, "%s: nothing could be read\n", path);
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

static void print_function(Rig *rig, const char *when, const IrFunction *function) {
    Text text = {.arena = &rig->arena};
    ir_print(&text, function);
    printf("# %s shader, %s: %u instructions\n%s\n", rig->stage == GLSL_VERTEX ? "Vertex" : "Fragment", when,
           function->count - IR_FIRST_VALUE, text_string(&text));
}

static void print_stage(void *context) {
    Rig *rig = context;
    if (rig->setup)
        print_function(rig, "once a draw", rig->setup);
    print_function(rig, "once a wave", rig->function);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s VERTEX_FILE FRAGMENT_FILE\n", argv[0]);
        return 2;
    }
    char *vertex = read_text(argv[1]);
    char *fragment = read_text(argv[2]);
    bool succeeded = vertex && fragment;
    for (GlslStage stage = GLSL_VERTEX; stage < GLSL_STAGE_COUNT && succeeded; stage++) {
        Rig rig;
        succeeded = rig_open(&rig, stage, vertex, fragment) && arena_try(&rig.arena, print_stage, &rig);
        if (!succeeded)
            fputs(*rig.log ? rig.log : "The shader is too large.\n", stderr);
        rig_close(&rig);
    }
    free(vertex);
    free(fragment);
    return succeeded ? 0 : 1;
}
