// Prints a linked program as GLSL ES 3.20 that is safe to hand to another compiler. Nothing of the source's
// text reaches it: every name is made up, every index is clamped, every variable starts as zeros, and every
// number is highp. Attributes and outputs have their locations, and block number n has binding n.
#pragma once

#include "glsl/glsl.h"

enum {
    GLSL_MAX_TRANSLATION_BYTES = 256 << 20
};

typedef struct GlslTranslation {
    const char *sources[GLSL_STAGE_COUNT];
    // The uniforms outside blocks, under their new names. GL's own, such as gl_DepthRange, are among them.
    const GlslUniform *uniforms;
    size_t uniform_count;
    const char *const *captures; // The name of an output for each of the program's captures.
} GlslTranslation;

// The result lies in `arena`. False if that runs out.
bool glsl_translate(Arena *arena, const GlslProgram *program, GlslTranslation *translation);
