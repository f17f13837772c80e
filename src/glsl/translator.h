// The state of one translation, which translate.c and translate_code.c share. Private to this folder.
//
// The names that it makes up: S3 is a structure and m1 a member, z3() gives zeros, f7 is a function and p7 a
// private variable. a, v, u, b, o and c start attributes, varyings, uniforms, blocks, outputs and captures.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "glsl/tree.h"

typedef struct Translator {
    Arena *arena;
    const GlslProgram *program;

    // Structures with the same members become one, so that the two stages agree on their names.
    Map type_names, structures;
    Text types; // Their definitions, for both stages.

    // Of the stage at hand.
    const GlslShader *shader;
    const char **names; // By variable id.
    bool *is_constant;  // By variable id: it is declared const in the translation.
    Map zero_names;
    Text zeros; // The functions that give zeros.
    Text *out;  // Where code is being printed.
} Translator;

const char *glsl_format_name(Translator *t, const char *format, ...) PRINTF_LIKE(2, 3);
const char *glsl_translate_type(Translator *t, const GlslType *type);
// An expression for a value of zeros.
const char *glsl_translate_zero(Translator *t, const GlslType *type);

// Declares the globals in `declarations`, and sets those that are no constants in `start`.
void glsl_translate_globals(Translator *t, Text *declarations, Text *start);
void glsl_translate_functions(Translator *t, Text *out);
