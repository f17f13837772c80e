// Calls any one entry point, with random arguments.
#pragma once

#include "base/check.h"

typedef struct Arguments Arguments;

// WebGL's, on the context that the arguments have (webgl_calls.c).
void call_any_of_webgl(Arguments *a, bool is_webgl_2);
// Binds an object of each kind, for those calls to work on.
void furnish_webgl(Arguments *a, bool is_webgl_2);
void use_rich_program(Arguments *a, bool is_es3);

// OpenGL ES's, on the current context (es_calls.c). The first forgets the objects of earlier inputs.
void start_es_calls(void);
void call_any_of_es(Dice *dice);

// A run of EGL's, with some of OpenGL ES's between them, until the script ends (egl_calls.c).
void make_egl_calls(Dice *dice);
