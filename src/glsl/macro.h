// Macros: their definitions, and their expansion in a stream of tokens.
#pragma once

#include "glsl/lexer.h"

typedef enum MacroKind {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_LINE, // __LINE__
    MACRO_FILE, // __FILE__
} MacroKind;

typedef struct Macro {
    MacroKind kind;
    bool is_predefined;
    bool is_expanding;
    const Token *parameters, *body;
    uint32_t parameter_count, body_length;
    uint32_t line;
} Macro;

// Tokens that wait to be read: a macro's replacement, or an argument or a directive that is being expanded.
typedef struct Frame {
    const Token *at, *end;
    Macro *macro;    // NULL unless it is a replacement. Reading does not go past the end of any other frame.
    Token stands_at; // An object-like macro's tokens take this one's place in the source.
} Frame;

typedef struct Expander {
    Compiler *c;
    Token (*read_source)(struct Expander *expander); // Gives the tokens that lie under all frames.
    ARRAY(Frame) frames;
    Token unread; // Read to see whether it is a parenthesis.
    bool has_unread;
    Tokens stack; // Lists being gathered, innermost last. Growing it leaves the old items readable.
    size_t tokens_made;
    unsigned nesting;
} Expander;

void glsl_predefine(Compiler *c, const char *name, MacroKind kind, const char *value);
// `tokens` are those after the directive's word, and end in a TOKEN_END.
void glsl_define(Compiler *c, const Token *tokens);
void glsl_undefine(Compiler *c, const Token *name);

// The next token that is not a macro.
Token glsl_expand_next(Expander *expander);
// Expands `count` tokens on their own, and pushes the result on the expander's stack.
void glsl_expand_list(Expander *expander, const Token *tokens, size_t count);
Token glsl_number_token(Compiler *c, const Token *place, uint32_t value);

// Evaluates the expression of an #if or #line at *tokens, and moves past it (condition.c).
int32_t glsl_evaluate_condition(Compiler *c, const Token **tokens);
