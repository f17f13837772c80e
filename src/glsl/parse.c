// The parser's entry point, its syntax errors, and its way of going on after other errors.
#include "glsl/parse.h"

void glsl_syntax_error(Compiler *c, const char *expected) {
    const Token *token = c->token;
    if (token->kind == TOKEN_END)
        glsl_fatal(c, token->line, "", "syntax error: expected %s, but the source ends", expected);
    if (token->kind == TOKEN_RESERVED) {
        TokenKind before = token->name->keyword->kinds[DIALECT_100];
        glsl_fatal(c, token->line, token->name->text, "illegal use of a word that %s reserves%s",
                   glsl_dialect_name(c),
                   before == TOKEN_ATTRIBUTE || before == TOKEN_VARYING ? "; write in or out" : "");
    }
    glsl_fatal(c, token->line, glsl_spelling(token), "syntax error: expected %s%s", expected,
               token->kind >= TOKEN_TYPE ? ", but this is a keyword" : "");
}

void glsl_missing_token(Compiler *c, TokenKind kind) {
    if (kind == TOKEN_IDENTIFIER)
        glsl_syntax_error(c, "a name");
    const Token *previous = c->token - 1;
    const char *spelling = kind == TOKEN_WHILE ? "while" : glsl_spelling(&(Token){.kind = kind});
    // The mistake is where the token belongs, which may be lines before the one that shows it.
    if (previous->line != c->token->line)
        glsl_fatal(c, previous->line, glsl_spelling(previous), "syntax error: expected '%s' after this",
                   spelling);
    glsl_fatal(c, c->token->line, glsl_spelling(c->token), "syntax error: expected '%s' %s", spelling,
               glsl_at(c, TOKEN_END) ? "before the source ends" : "before this");
}

static void skip_statement(Compiler *c) {
    for (int depth = 0; !glsl_at(c, TOKEN_SEMICOLON) || depth > 0; c->token++) {
        depth += glsl_at(c, TOKEN_OPEN_BRACE) - glsl_at(c, TOKEN_CLOSE_BRACE);
        if (glsl_at(c, TOKEN_END) || depth < 0)
            glsl_give_up(c);
        if (glsl_at(c, TOKEN_IDENTIFIER))
            c->token->name->is_suspect = true;
    }
    c->token++;
}

void glsl_attempt(Compiler *c, void (*parse)(void *compiler)) {
    const Token *start = c->token;
    unsigned nesting = c->nesting;
    c->may_resume = true;
    bool succeeded = arena_try(c->scratch, parse, c);
    c->may_resume = false;
    if (succeeded)
        return;
    if (!c->is_resuming)
        arena_abandon(c->scratch);

    c->is_resuming = false;
    c->token = start;
    c->nesting = nesting;
    c->operands.count = 0;
    skip_statement(c);
}

GlslStatement *glsl_emit(Compiler *c, GlslStatementKind kind, uint32_t line) {
    GlslStatement *statement = ARENA_NEW(c->tree, GlslStatement);
    statement->kind = kind;
    statement->line = line;
    *c->tail = statement;
    c->tail = &statement->next;
    return statement;
}

static void parse_global(void *compiler) {
    glsl_parse_declaration(compiler);
}

// shader: declaration*
void glsl_parse(Compiler *c, const Token *tokens) {
    bool is_vertex = c->shader->stage == GLSL_VERTEX;
    c->precisions = (DefaultPrecisions){
        .of_float = is_vertex ? GLSL_HIGHP : GLSL_NO_PRECISION,
        .of_int = is_vertex ? GLSL_HIGHP : GLSL_MEDIUMP,
        .of_sampler[GLSL_FLOAT] = {[GLSL_TEXTURE_2D] = GLSL_LOWP, [GLSL_TEXTURE_CUBE] = GLSL_LOWP},
    };
    c->token = tokens;
    c->tail = &c->shader->globals;
    while (!glsl_at(c, TOKEN_END))
        glsl_attempt(c, parse_global);
    if (!c->shader->main && !c->log.errors && c->shader->options.webgl) // Otherwise linking fails.
        glsl_fatal(c, c->token->line, "main", "missing main(): a shader needs the function void main()");
    if (!c->log.errors && !is_vertex)
        glsl_check_fragment_outputs(c);
    if (!c->log.errors)
        glsl_size_distances(c);
}
