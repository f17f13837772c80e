// Tokens, and the names that they carry. Each distinct word or number is one Name, on which the later
// phases hang what it means, so that nothing after the lexer compares or hashes text.
#pragma once

#include "glsl/log.h"
#include "glsl/tree.h"

#define PUNCTUATORS(X)                                                                                       \
    X(OPEN_PARENTHESIS, "(")                                                                                 \
    X(CLOSE_PARENTHESIS, ")")                                                                                \
    X(OPEN_BRACKET, "[")                                                                                     \
    X(CLOSE_BRACKET, "]")                                                                                    \
    X(OPEN_BRACE, "{")                                                                                       \
    X(CLOSE_BRACE, "}")                                                                                      \
    X(DOT, ".")                                                                                              \
    X(COMMA, ",")                                                                                            \
    X(COLON, ":")                                                                                            \
    X(SEMICOLON, ";")                                                                                        \
    X(QUESTION, "?")                                                                                         \
    X(HASH, "#")                                                                                             \
    X(TILDE, "~")                                                                                            \
    X(BANG, "!")                                                                                             \
    X(PLUS, "+")                                                                                             \
    X(MINUS, "-")                                                                                            \
    X(STAR, "*")                                                                                             \
    X(SLASH, "/")                                                                                            \
    X(PERCENT, "%")                                                                                          \
    X(AMPERSAND, "&")                                                                                        \
    X(BAR, "|")                                                                                              \
    X(CARET, "^")                                                                                            \
    X(LESS, "<")                                                                                             \
    X(GREATER, ">")                                                                                          \
    X(ASSIGN, "=")                                                                                           \
    X(INCREMENT, "++")                                                                                       \
    X(DECREMENT, "--")                                                                                       \
    X(SHIFT_LEFT, "<<")                                                                                      \
    X(SHIFT_RIGHT, ">>")                                                                                     \
    X(AND, "&&")                                                                                             \
    X(OR, "||")                                                                                              \
    X(XOR, "^^")                                                                                             \
    X(EQUAL, "==")                                                                                           \
    X(NOT_EQUAL, "!=")                                                                                       \
    X(LESS_EQUAL, "<=")                                                                                      \
    X(GREATER_EQUAL, ">=")                                                                                   \
    X(PLUS_ASSIGN, "+=")                                                                                     \
    X(MINUS_ASSIGN, "-=")                                                                                    \
    X(STAR_ASSIGN, "*=")                                                                                     \
    X(SLASH_ASSIGN, "/=")                                                                                    \
    X(PERCENT_ASSIGN, "%=")                                                                                  \
    X(AMPERSAND_ASSIGN, "&=")                                                                                \
    X(BAR_ASSIGN, "|=")                                                                                      \
    X(CARET_ASSIGN, "^=")                                                                                    \
    X(SHIFT_LEFT_ASSIGN, "<<=")                                                                              \
    X(SHIFT_RIGHT_ASSIGN, ">>=")

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NEWLINE,    // Only the preprocessor sees this and the next two.
    TOKEN_PARAMETER,  // In a macro's body. Its `line` is the parameter's index.
    TOKEN_STRAY,      // A character outside the language's set.
    TOKEN_IDENTIFIER, // To the preprocessor, keywords are identifiers too.
    TOKEN_NUMBER,

#define X(name, spelling) TOKEN_##name,
    PUNCTUATORS(X)
#undef X

    TOKEN_TYPE, // float, vec3, sampler2D, ...
    TOKEN_STRUCT,
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_LOWP, // These three are in GlslPrecision's order.
    TOKEN_MEDIUMP,
    TOKEN_HIGHP,
    TOKEN_PRECISION,
    TOKEN_INVARIANT,
    TOKEN_CONST,
    TOKEN_ATTRIBUTE,
    TOKEN_UNIFORM,
    TOKEN_VARYING,
    TOKEN_IN,
    TOKEN_OUT,
    TOKEN_INOUT,
    TOKEN_CENTROID,
    TOKEN_FLAT,
    TOKEN_SMOOTH,
    TOKEN_LAYOUT,
    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_FOR,
    TOKEN_WHILE,
    TOKEN_DO,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_BREAK,
    TOKEN_CONTINUE,
    TOKEN_RETURN,
    TOKEN_DISCARD,
    TOKEN_RESERVED,
    TOKEN_KIND_COUNT,
} TokenKind;

// The versions of the language, as the columns of tables.
typedef enum Dialect {
    DIALECT_100,
    DIALECT_300,
    DIALECT_COUNT,
} Dialect;

typedef struct Keyword {
    const char *text;
    uint8_t kinds[DIALECT_COUNT]; // TokenKind
    GlslShape shape;              // A TOKEN_TYPE's.
} Keyword;

typedef struct Name {
    const Keyword *keyword;
    struct Macro *macro;
    struct Symbol *symbol;           // The innermost declaration in scope.
    const struct Builtin *overloads; // The first built-in function of this name, once one has been called.
    uint32_t parameter;              // While a #define is read: 1 + its index among the parameters.
    uint32_t length;
    bool is_suspect; // It stood in a statement that had an error, so it may be undeclared for that reason.
    char text[];
} Name;

typedef struct Token {
    uint8_t kind;           // TokenKind
    bool follows_space : 1; // Macros are compared, and told from calls, by this.
    bool is_painted : 1;    // It names a macro from within that macro, and so is never expanded.
    uint16_t source;        // As #line numbers it.
    uint32_t line;
    Name *name; // NULL for a punctuator.
} Token;

// NULL for a word that is no keyword in any dialect.
const Keyword *glsl_find_keyword(const char *word);
void glsl_suggest_keyword(Suggestion *suggestion, Dialect dialect);
const char *glsl_spelling(const Token *token);
