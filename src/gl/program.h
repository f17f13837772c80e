// Program objects.
#pragma once

#include "gl/executable.h"
#include "gl/shader.h"

// What bindAttribLocation, or glBindFragDataLocationEXT, has asked of the next link.
typedef struct GlAttributeBindings {
    ARRAY(GlslBinding) list;
    Map indices; // A name's index in the list, as a size_t.
    Arena arena;
} GlAttributeBindings;

// What transformFeedbackVaryings has asked of it.
typedef struct GlCaptures {
    const char **names;
    size_t count;
    bool are_separate;
    Arena arena;
} GlCaptures;

struct GlProgram {
    GlObject object;
    GlExecutable executable; // Of the last link.
    GlShader *shaders[GLSL_STAGE_COUNT];
    GlAttributeBindings bindings, output_bindings;
    GlCaptures captures;
    uint32_t active_feedbacks; // It cannot be linked while any transform feedback has begun with it.
    char *log;                 // NULL for none.
    uint32_t failure;          // The id at the root of its last link's failure, or 0.
    bool is_validated;
    bool is_relinked_in_vain; // In OpenGL ES, a program in use then goes on with the executable that it had.
    bool wants_binary;
};

extern const GlKind gl_program_kind;

// Starts a call whose argument is a program, as gl_enter does. NULL if the call is to do no more.
GlProgram *gl_enter_program(GlContext *gl, const char *call, GlName name);
// The same, for a call that needs it linked.
GlExecutable *gl_enter_executable(GlContext *gl, const char *call, GlName name);
const GlExecutable *gl_current_executable_or_error(GlContext *gl);
// INVALID_VALUE unless the index is of one of the program's `count` active `what` ("uniforms").
bool gl_check_active_index(GlContext *gl, uint32_t index, uint32_t count, const char *what);
bool gl_check_linked(GlContext *gl, const GlProgram *program);
// WebGL's limits on the length and characters of an attribute's or uniform's name.
bool gl_check_variable_name(GlContext *gl, Bytes name);
