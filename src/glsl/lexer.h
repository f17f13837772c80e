// Cuts source text into the preprocessor's tokens, one at a time.
#pragma once

#include "glsl/compiler.h"

typedef struct Lexer {
    Compiler *c;
    const char *at, *end;       // In a terminated copy of the source, less its line continuations.
    const char *const *splices; // Where those still ahead were; then a place beyond the end.
    uint32_t line;
} Lexer;

Lexer glsl_lexer(Compiler *c);
// Comments are space. Each line ends in a TOKEN_NEWLINE, but for the last.
Token glsl_lex(Lexer *lexer);
// Moves to the line's end, and gives the text passed over. It may hold any characters.
Bytes glsl_skip_line(Lexer *lexer);
// Moves past the next # that starts a line, from the start or end of one. False if the source ends first.
bool glsl_skip_to_directive(Lexer *lexer);

Name *glsl_intern(Compiler *c, const char *text, size_t length);
_Noreturn void glsl_stray_error(Compiler *c, const Token *token);

typedef struct Number {
    GlslBase base; // GLSL_INT, GLSL_UINT or GLSL_FLOAT
    GlslScalar value;
    bool overflows; // An integer has more than 32 bits.
} Number;

// The value of a TOKEN_NUMBER, which is an error if it is malformed.
Number glsl_read_number(Compiler *c, const Token *token);
