// Macro expansion, by C's rules less # and ##: arguments are expanded first, the replacement is read again,
// and a macro's name within its own replacement is left alone for good. Replacements wait on a stack of
// frames, so only arguments within arguments recurse.
#include "glsl/macro.h"

#include <stdio.h>

void glsl_predefine(Compiler *c, const char *name, MacroKind kind, const char *value) {
    Token *body = ARENA_NEW(c->scratch, Token);
    *body = (Token){.kind = TOKEN_NUMBER, .name = glsl_intern(c, value, strlen(value))};
    Macro *macro = ARENA_NEW(c->scratch, Macro);
    *macro = (Macro){.kind = kind, .is_predefined = true, .body = body, .body_length = 1};
    glsl_intern(c, name, strlen(name))->macro = macro;
}

static void check_macro_name(Compiler *c, const Token *token) {
    if (token->kind != TOKEN_IDENTIFIER)
        glsl_fatal(c, token->line, glsl_spelling(token), "expected the name of a macro");
    const Name *name = token->name;
    if (name->macro && name->macro->is_predefined)
        glsl_fatal(c, token->line, name->text, "a predefined macro cannot be defined or undefined");
}

// parameters: '(' (identifier (',' identifier)*)? ')'
static const Token *read_parameters(Compiler *c, const Token *at, Macro *macro) {
    Tokens parameters = {0};
    bool has_more = at[1].kind != TOKEN_CLOSE_PARENTHESIS;
    for (at++; has_more; at += has_more) {
        if (at->kind != TOKEN_IDENTIFIER)
            glsl_fatal(c, at->line, glsl_spelling(at), "expected the name of a macro parameter");
        if (at->name->parameter)
            glsl_fatal(c, at->line, at->name->text, "the macro has two parameters of this name");
        ARRAY_PUSH(c->scratch, &parameters, *at);
        at->name->parameter = (uint32_t)parameters.count;
        at++;
        has_more = at->kind == TOKEN_COMMA;
    }
    if (at->kind != TOKEN_CLOSE_PARENTHESIS)
        glsl_fatal(c, at->line, glsl_spelling(at), "expected ',' or ')' after a macro parameter");
    macro->kind = MACRO_FUNCTION;
    macro->parameters = parameters.items;
    macro->parameter_count = (uint32_t)parameters.count;
    return at + 1;
}

static void read_body(Compiler *c, const Token *at, Macro *macro) {
    while (at[macro->body_length].kind != TOKEN_END)
        macro->body_length++;
    Token *body = arena_copy(c->scratch, at, macro->body_length * sizeof *at);
    for (uint32_t i = 0; i < macro->body_length; i++) {
        if (body[i].kind == TOKEN_IDENTIFIER && body[i].name->parameter) {
            body[i].kind = TOKEN_PARAMETER;
            body[i].line = body[i].name->parameter - 1;
        }
    }
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        macro->parameters[i].name->parameter = 0;
    macro->body = body;
}

static bool same_definition(const Macro *a, const Macro *b) {
    if (a->kind != b->kind || a->parameter_count != b->parameter_count || a->body_length != b->body_length)
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++)
        if (a->parameters[i].name != b->parameters[i].name)
            return false;
    for (uint32_t i = 0; i < a->body_length; i++)
        if (a->body[i].kind != b->body[i].kind || a->body[i].name != b->body[i].name ||
            (i > 0 && a->body[i].follows_space != b->body[i].follows_space))
            return false;
    return true;
}

void glsl_define(Compiler *c, const Token *tokens) {
    check_macro_name(c, tokens);
    Name *name = tokens->name;
    if (strncmp(name->text, "GL_", 3) == 0)
        glsl_fatal(c, tokens->line, name->text, "macro names that start with GL_ are reserved");
    if (strcmp(name->text, "defined") == 0)
        glsl_fatal(c, tokens->line, name->text, "this operator cannot be the name of a macro");

    Macro *macro = ARENA_NEW(c->scratch, Macro);
    macro->line = tokens->line;
    const Token *at = tokens + 1;
    if (at->kind == TOKEN_OPEN_PARENTHESIS && !at->follows_space)
        at = read_parameters(c, at, macro);
    read_body(c, at, macro);

    if (!name->macro)
        name->macro = macro;
    else if (!same_definition(name->macro, macro))
        glsl_fatal(c, macro->line, name->text,
                   "macro redefined: line %u defines it differently; #undef it first", name->macro->line);
}

void glsl_undefine(Compiler *c, const Token *name) {
    check_macro_name(c, name);
    name->name->macro = NULL;
}

Token glsl_number_token(Compiler *c, const Token *place, uint32_t value) {
    char digits[16];
    size_t length = (size_t)snprintf(digits, sizeof digits, "%u", value);
    Token token = *place;
    token.kind = TOKEN_NUMBER;
    token.name = glsl_intern(c, arena_string(c->scratch, digits, length), length);
    return token;
}

static void count_tokens(Expander *expander, const Token *call, size_t count) {
    expander->tokens_made += count;
    if (expander->tokens_made > GLSL_MAX_MACRO_TOKENS)
        glsl_fatal(expander->c, call->line, call->name->text,
                   "macro expansion is too large: the limit is %d tokens in all", GLSL_MAX_MACRO_TOKENS);
}

static Token read_frame(Frame *frame) {
    Token token = *frame->at++;
    if (frame->macro && frame->macro->kind == MACRO_OBJECT) {
        token.source = frame->stands_at.source;
        token.line = frame->stands_at.line;
    }
    if (token.kind == TOKEN_IDENTIFIER && token.name->macro && token.name->macro->is_expanding)
        token.is_painted = true;
    return token;
}

static Token read_token(Expander *expander) {
    if (expander->has_unread) {
        expander->has_unread = false;
        return expander->unread;
    }
    for (; expander->frames.count; expander->frames.count--) {
        Frame *frame = &ARRAY_LAST(&expander->frames);
        if (frame->at < frame->end)
            return read_frame(frame);
        if (!frame->macro)
            return (Token){.kind = TOKEN_END};
        frame->macro->is_expanding = false;
    }
    return expander->read_source(expander);
}

static void push_replacement(Expander *expander, Macro *macro, const Token *call, const Token *tokens,
                             size_t count) {
    macro->is_expanding = true;
    ARRAY_PUSH(expander->c->scratch, &expander->frames, (Frame){tokens, tokens + count, macro, *call});
}

// Pushes the arguments on the stack, and gives the closing parenthesis. Argument i then lies from
// bounds[i] to bounds[i + 1].
static Token read_arguments(Expander *expander, const Macro *macro, const Token *call, size_t *bounds) {
    Compiler *c = expander->c;
    size_t count = 0;
    size_t depth = 0;
    bounds[0] = expander->stack.count;
    for (;;) {
        Token token = read_token(expander);
        count_tokens(expander, call, 1);
        if (token.kind == TOKEN_END)
            glsl_fatal(c, call->line, call->name->text, "the macro's arguments have no closing ')'");
        if (depth > 0 || (token.kind != TOKEN_COMMA && token.kind != TOKEN_CLOSE_PARENTHESIS)) {
            depth += token.kind == TOKEN_OPEN_PARENTHESIS;
            depth -= token.kind == TOKEN_CLOSE_PARENTHESIS;
            ARRAY_PUSH(c->scratch, &expander->stack, token);
            continue;
        }
        if (++count <= macro->parameter_count)
            bounds[count] = expander->stack.count;
        if (token.kind == TOKEN_COMMA)
            continue;

        bool is_empty = count == 1 && expander->stack.count == bounds[0];
        if (count != macro->parameter_count && !(is_empty && macro->parameter_count == 0))
            glsl_fatal(c, call->line, call->name->text, "the macro takes %u argument%s, but is given %zu",
                       macro->parameter_count, macro->parameter_count == 1 ? "" : "s", is_empty ? 0 : count);
        return token;
    }
}

// Pushes each argument's expansion on the stack, and moves its bounds there.
static void expand_arguments(Expander *expander, const Macro *macro, const Token *call, size_t *bounds) {
    if (++expander->nesting > GLSL_MAX_MACRO_NESTING)
        glsl_fatal(expander->c, call->line, call->name->text,
                   "macro calls are nested too deeply: the limit is %d levels", GLSL_MAX_MACRO_NESTING);
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        size_t start = bounds[i];
        bounds[i] = expander->stack.count;
        if (bounds[i + 1] > start)
            glsl_expand_list(expander, expander->stack.items + start, bounds[i + 1] - start);
    }
    bounds[macro->parameter_count] = expander->stack.count;
    expander->nesting--;
}

static void expand_call(Expander *expander, Macro *macro, const Token *call) {
    Arena *scratch = expander->c->scratch;
    size_t stack_before = expander->stack.count;
    size_t *bounds = ARENA_ARRAY(scratch, size_t, macro->parameter_count + 1);
    Token close = read_arguments(expander, macro, call, bounds);
    expand_arguments(expander, macro, call, bounds);

    size_t length = 0;
    for (const Token *token = macro->body; token < macro->body + macro->body_length; token++)
        length += token->kind == TOKEN_PARAMETER ? bounds[token->line + 1] - bounds[token->line] : 1;
    count_tokens(expander, call, MAX(length, macro->body_length));

    Token *replacement = ARENA_ARRAY(scratch, Token, length);
    Token *out = replacement;
    for (const Token *token = macro->body; token < macro->body + macro->body_length; token++) {
        if (token->kind == TOKEN_PARAMETER) {
            for (size_t i = bounds[token->line]; i < bounds[token->line + 1]; i++)
                *out++ = expander->stack.items[i];
        } else {
            *out++ =
                (Token){.kind = token->kind, .source = close.source, .line = close.line, .name = token->name};
        }
    }
    expander->stack.count = stack_before;
    push_replacement(expander, macro, call, replacement, length);
}

Token glsl_expand_next(Expander *expander) {
    for (;;) {
        Token token = read_token(expander);
        Macro *macro = token.kind == TOKEN_IDENTIFIER && !token.is_painted ? token.name->macro : NULL;
        if (LIKELY(!macro))
            return token;

        switch (macro->kind) {
        case MACRO_LINE:
            return glsl_number_token(expander->c, &token, token.line);
        case MACRO_FILE:
            return glsl_number_token(expander->c, &token, expander->c->source_number);
        case MACRO_OBJECT:
            count_tokens(expander, &token, macro->body_length);
            push_replacement(expander, macro, &token, macro->body, macro->body_length);
            break;
        case MACRO_FUNCTION:
            expander->unread = read_token(expander);
            expander->has_unread = expander->unread.kind != TOKEN_OPEN_PARENTHESIS;
            if (expander->has_unread)
                return token;
            expand_call(expander, macro, &token);
            break;
        }
    }
}

void glsl_expand_list(Expander *expander, const Token *tokens, size_t count) {
    Arena *scratch = expander->c->scratch;
    ARRAY_PUSH(scratch, &expander->frames, (Frame){.at = tokens, .end = tokens + count});
    for (Token token = glsl_expand_next(expander); token.kind != TOKEN_END;
         token = glsl_expand_next(expander))
        ARRAY_PUSH(scratch, &expander->stack, token);
    expander->frames.count--;
}
