// Program objects.
#pragma once

#include "gl/executable.h"
#include "gl/shader.h"

// What bindAttribLocation has asked of the next link.
typedef struct GlAttributeBindings {
    ARRAY(GlslBinding) list;
    Map indices; // A name's index in the list, as a size_t.
    Arena arena;
} GlAttributeBindings;

typedef struct GlProgram {
    GlObject object;
    GlExecutable executable; // Of the last link.
    GlShader *shaders[GLSL_STAGE_COUNT];
    GlAttributeBindings bindings;
    char *log; // NULL for none.
    bool is_validated;
} GlProgram;

// Starts a call whose argument is a program, as gl_enter does. NULL if the call is to do no more.
GlProgram *gl_enter_program(GlContext *gl, const char *call, GlName name);
bool gl_check_linked(GlContext *gl, const GlProgram *program);
// WebGL's limits on the length and characters of an attribute's or uniform's name.
bool gl_check_variable_name(GlContext *gl, Bytes name);
