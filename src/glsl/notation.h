// Writes an expression in GLSL's notation, with each operation in parentheses. The printer and the translator
// share the punctuation, and each brings its own words. Private to this folder.
#pragma once

#include "base/text.h"
#include "glsl/tree.h"

typedef struct Notation {
    Text *text;
    // Writes a literal, or the name of the variable, field, constructed type or function of the node.
    void (*write_word)(void *context, const GlslExpression *node);
    // Whether the index is to be clamped to its range. NULL if none is.
    bool (*clamps)(void *context, const GlslExpression *index);
    void *context;
} Notation;

// Call it inside arena_try on the text's arena.
void glsl_write_expression(const Notation *notation, const GlslExpression *node);
