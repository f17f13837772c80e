// The parser: recursive descent over the preprocessor's tokens, by the grammar of GLSL ES 3.00, chapter 9.
// Each function has its rule above it.
#pragma once

#include "glsl/check.h"

static inline bool glsl_at(const Compiler *c, TokenKind kind) {
    return c->token->kind == kind;
}

// Moves past the next token if it is of this kind, and gives it.
static inline const Token *glsl_accept(Compiler *c, TokenKind kind) {
    return glsl_at(c, kind) ? c->token++ : NULL;
}

// Moves past the word in `(void)`.
static inline void glsl_accept_void(Compiler *c) {
    if (glsl_at(c, TOKEN_TYPE) && c->token->name->keyword->shape.base == GLSL_VOID &&
        c->token[1].kind == TOKEN_CLOSE_PARENTHESIS)
        c->token++;
}

// The next token is not `expected`, which reads like "a name".
_Noreturn void glsl_syntax_error(Compiler *c, const char *expected);
_Noreturn void glsl_missing_token(Compiler *c, TokenKind kind);

static inline const Token *glsl_expect(Compiler *c, TokenKind kind) {
    if (!glsl_at(c, kind))
        glsl_missing_token(c, kind);
    return c->token++;
}

// Runs parse(c) on one statement or declaration. After an error that spoils only that, it skips past the
// closing semicolon, so that one compile reports several mistakes.
void glsl_attempt(Compiler *c, void (*parse)(void *compiler));

// Appends a statement to the list being built.
GlslStatement *glsl_emit(Compiler *c, GlslStatementKind kind, uint32_t line);

GlslExpression *glsl_parse_expression(Compiler *c);
GlslExpression *glsl_parse_assignment(Compiler *c);
GlslExpression *glsl_parse_conditional(Compiler *c);

// Types and qualifiers (parse_type.c)

bool glsl_names_struct(const Token *token);
GlslPrecision glsl_parse_precision(Compiler *c);
// An array whose size is left out has the length 0.
const GlslType *glsl_parse_size(Compiler *c, const GlslType *type);
const GlslType *glsl_parse_type(Compiler *c, bool may_define);
const GlslType *glsl_parse_precise_type(Compiler *c, bool may_define, GlslPrecision *precision);
// A Specifier that has no type yet.
Specifier glsl_parse_qualifiers(Compiler *c);
void glsl_parse_fields(Compiler *c, StructBuilder *builder);

bool glsl_at_declaration(const Compiler *c);
void glsl_parse_declaration(Compiler *c);
// The declaration that may stand for a loop's condition. It gives the condition's value.
GlslExpression *glsl_parse_condition_declaration(Compiler *c);

// A block, without a scope of its own.
GlslStatement *glsl_parse_body(Compiler *c);
