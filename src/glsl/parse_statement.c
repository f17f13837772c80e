// Parses statements. Each is appended to the list at the compiler's `tail`.
#include "glsl/parse.h"

static void parse_statement(Compiler *c);

// Runs `parse`, and gives the statements that it made as a list of their own.
static GlslStatement *collect(Compiler *c, void (*parse)(Compiler *c)) {
    GlslStatement **outer = c->tail;
    GlslStatement *list = NULL;
    c->tail = &list;
    parse(c);
    c->tail = outer;
    return list;
}

// Moves past the '}' that closes `open`, if it is next.
static bool accept_close(Compiler *c, const Token *open) {
    if (glsl_at(c, TOKEN_END))
        glsl_fatal(c, open->line, "{", "syntax error: the source ends before the '}' that closes this");
    return glsl_accept(c, TOKEN_CLOSE_BRACE);
}

// block: '{' statement* '}'
static void parse_block(Compiler *c) {
    const Token *open = glsl_expect(c, TOKEN_OPEN_BRACE);
    while (!accept_close(c, open))
        parse_statement(c);
}

GlslStatement *glsl_parse_body(Compiler *c) {
    return collect(c, parse_block);
}

// A block or a single statement, in the scope that is open.
static GlslStatement *parse_substatement(Compiler *c) {
    return collect(c, glsl_at(c, TOKEN_OPEN_BRACE) ? parse_block : parse_statement);
}

static GlslStatement *parse_scoped_substatement(Compiler *c) {
    DefaultPrecisions outer = glsl_open_scope(c);
    GlslStatement *body = parse_substatement(c);
    glsl_close_scope(c, outer);
    return body;
}

// test: '(' expression ')'
static GlslExpression *parse_test(Compiler *c, const char *subject) {
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    GlslExpression *condition = glsl_parse_expression(c);
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
    glsl_check_condition(c, condition, subject);
    return condition;
}

// if: 'if' test statement ('else' 'if' test statement)* ('else' statement)?
static void parse_if(Compiler *c) {
    GlslArm **link = &glsl_emit(c, GLSL_STATEMENT_IF, c->token->line)->arms;
    GlslArm *arm;
    do {
        arm = *link = ARENA_NEW(c->tree, GlslArm);
        link = &arm->next;
        if (glsl_accept(c, TOKEN_IF))
            arm->condition = parse_test(c, "if");
        arm->body = parse_scoped_substatement(c);
    } while (arm->condition && glsl_accept(c, TOKEN_ELSE));
}

// An expression whose value is not wanted.
static GlslExpression *parse_effect(Compiler *c) {
    GlslExpression *expression = glsl_parse_expression(c);
    glsl_check_not_block(c, expression->line, expression->type);
    return expression;
}

// simple: declaration | expression? ';'
static void parse_simple(Compiler *c) {
    if (glsl_at_declaration(c)) {
        glsl_parse_declaration(c);
    } else if (!glsl_accept(c, TOKEN_SEMICOLON)) {
        uint32_t line = c->token->line;
        GlslExpression *expression = parse_effect(c);
        glsl_expect(c, TOKEN_SEMICOLON);
        glsl_emit(c, GLSL_STATEMENT_EXPRESSION, line)->expression = expression;
    }
}

// condition: condition_declaration | expression
static GlslExpression *parse_condition(Compiler *c, const char *subject) {
    GlslExpression *condition =
        glsl_at_declaration(c) ? glsl_parse_condition_declaration(c) : glsl_parse_expression(c);
    glsl_check_condition(c, condition, subject);
    return condition;
}

// for_head: '(' simple condition? ';' expression? ')'
static void parse_for_head(Compiler *c, GlslLoop *loop) {
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    parse_simple(c);
    if (!glsl_at(c, TOKEN_SEMICOLON))
        loop->condition = parse_condition(c, "for");
    glsl_expect(c, TOKEN_SEMICOLON);
    if (!glsl_at(c, TOKEN_CLOSE_PARENTHESIS))
        loop->step = parse_effect(c);
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
}

static void parse_loop_body(Compiler *c, GlslLoop *loop) {
    const GlslVariable *index = loop->index;
    if (index)
        c->facts.items[index->id].loop = loop;
    c->loop_depth++;
    loop->body = loop->tests_last ? parse_scoped_substatement(c) : parse_substatement(c);
    c->loop_depth--;
    if (index)
        c->facts.items[index->id].loop = NULL;
}

// loop: 'for' for_head statement | 'while' '(' condition ')' statement | 'do' statement 'while' test ';'
static void parse_loop(Compiler *c) {
    const Token *word = c->token++;
    if (word->kind != TOKEN_FOR && glsl_is_minimal(c))
        glsl_error(c, word->line, word->name->text,
                   "%s allows only for loops; loop to a constant, and leave early with break",
                   glsl_minimal_name(c));
    GlslLoop *loop = ARENA_NEW(c->tree, GlslLoop);
    loop->trips = GLSL_UNKNOWN_TRIPS;
    loop->tests_last = word->kind == TOKEN_DO;
    GlslStatement *statement = glsl_emit(c, GLSL_STATEMENT_LOOP, word->line);
    statement->loop = loop;

    DefaultPrecisions outer = glsl_open_scope(c);
    c->tail = &loop->start;
    if (word->kind == TOKEN_FOR) {
        parse_for_head(c, loop);
        glsl_check_loop_head(c, word->line, loop);
    } else if (word->kind == TOKEN_WHILE) {
        glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
        loop->condition = parse_condition(c, "while");
        glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
    }
    parse_loop_body(c, loop);
    if (loop->tests_last) {
        glsl_expect(c, TOKEN_WHILE);
        loop->condition = parse_test(c, "while");
        glsl_expect(c, TOKEN_SEMICOLON);
    }
    c->tail = &statement->next;
    glsl_close_scope(c, outer);
}

// label: ('case' expression | 'default') ':'
static void parse_label(Compiler *c, Switch *choice) {
    const Token *word = c->token++;
    GlslExpression *value = word->kind == TOKEN_CASE ? glsl_parse_expression(c) : NULL;
    glsl_expect(c, TOKEN_COLON);
    value = glsl_check_label(c, choice, word, value);
    glsl_emit(c, GLSL_STATEMENT_CASE, word->line)->expression = value;
}

static bool at_label(const Compiler *c) {
    return glsl_at(c, TOKEN_CASE) || glsl_at(c, TOKEN_DEFAULT);
}

// cases: '{' (label+ statement+)* '}'
static void parse_cases(Compiler *c, Switch *choice) {
    const Token *open = glsl_expect(c, TOKEN_OPEN_BRACE);
    if (!at_label(c) && !glsl_at(c, TOKEN_CLOSE_BRACE))
        glsl_syntax_error(c, "case or default, before the first statement of a switch");
    while (!accept_close(c, open)) {
        while (at_label(c))
            parse_label(c, choice);
        if (glsl_at(c, TOKEN_CLOSE_BRACE))
            glsl_syntax_error(c, "a statement, such as break, after the last label of a switch");
        parse_statement(c);
    }
}

// A jump to a later label passes a declaration by, and still finds its variable in scope. So the
// declarations move ahead of the switch, and leave their initialisers behind as assignments.
static void hoist_declarations(Compiler *c, GlslStatement **link) {
    while (*link) {
        GlslStatement *statement = *link;
        if (statement->kind == GLSL_STATEMENT_DECLARE) {
            GlslVariable *variable = statement->variable;
            GlslStatement *hoisted = glsl_emit(c, GLSL_STATEMENT_DECLARE, statement->line);
            hoisted->variable = variable;
            if (variable->is_const || !statement->expression) {
                hoisted->expression = statement->expression;
                *link = statement->next;
                continue;
            }
            statement->kind = GLSL_STATEMENT_EXPRESSION;
            statement->expression = glsl_store(c, statement->line, variable, statement->expression);
            statement->variable = NULL;
        }
        link = &statement->next;
    }
}

// switch: 'switch' '(' expression ')' cases
static void parse_switch(Compiler *c) {
    uint32_t line = c->token++->line;
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    GlslExpression *selector = glsl_parse_expression(c);
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
    Switch choice = glsl_begin_switch(c, selector);

    GlslStatement **outer_tail = c->tail;
    GlslStatement *body = NULL;
    DefaultPrecisions outer = glsl_open_scope(c);
    c->tail = &body;
    c->switch_depth++;
    parse_cases(c, &choice);
    c->switch_depth--;
    c->tail = outer_tail;
    glsl_close_scope(c, outer);

    hoist_declarations(c, &body);
    GlslStatement *statement = glsl_emit(c, GLSL_STATEMENT_SWITCH, line);
    statement->expression = selector;
    statement->body = body;
}

// return: 'return' expression? ';'
static void parse_return(Compiler *c) {
    uint32_t line = c->token++->line;
    const GlslFunction *function = c->function;
    bool gives_value = function->result->shape.base != GLSL_VOID;
    c->has_return = true;
    GlslExpression *value = glsl_at(c, TOKEN_SEMICOLON) ? NULL : glsl_parse_expression(c);
    glsl_expect(c, TOKEN_SEMICOLON);
    if (value && !gives_value)
        glsl_error(c, line, "return", "the void function '%s' cannot return a value", function->name);
    if (!value && gives_value)
        glsl_error(c, line, "return", "the function '%s' must return a value of type '%s'", function->name,
                   function->result->name);
    if (value)
        glsl_check_store(c, line, "return", function->result, value);
    glsl_emit(c, GLSL_STATEMENT_RETURN, line)->expression = value;
}

// jump: ('break' | 'continue' | 'discard') ';'
static void parse_jump(Compiler *c, GlslStatementKind kind) {
    const Token *word = c->token++;
    glsl_expect(c, TOKEN_SEMICOLON);
    if (kind == GLSL_STATEMENT_DISCARD && c->shader->stage != GLSL_FRAGMENT)
        glsl_error(c, word->line, word->name->text, "only a fragment shader can discard");
    if (kind == GLSL_STATEMENT_CONTINUE && !c->loop_depth)
        glsl_error(c, word->line, word->name->text, "only allowed in a loop");
    if (kind == GLSL_STATEMENT_BREAK && !c->loop_depth && !c->switch_depth)
        glsl_error(c, word->line, word->name->text, "only allowed in a loop%s",
                   c->dialect == DIALECT_300 ? " or a switch" : "");
    glsl_emit(c, kind, word->line);
}

// leaf: return | jump | simple
static void parse_leaf(void *compiler) {
    Compiler *c = compiler;
    switch (c->token->kind) {
    case TOKEN_RETURN:
        parse_return(c);
        break;
    case TOKEN_BREAK:
        parse_jump(c, GLSL_STATEMENT_BREAK);
        break;
    case TOKEN_CONTINUE:
        parse_jump(c, GLSL_STATEMENT_CONTINUE);
        break;
    case TOKEN_DISCARD:
        parse_jump(c, GLSL_STATEMENT_DISCARD);
        break;
    default:
        parse_simple(c);
    }
}

// statement: block | if | switch | loop | leaf
static void parse_statement(Compiler *c) {
    glsl_descend(c, c->token->line);
    switch (c->token->kind) {
    case TOKEN_OPEN_BRACE: {
        GlslStatement *block = glsl_emit(c, GLSL_STATEMENT_BLOCK, c->token->line);
        block->body = parse_scoped_substatement(c);
        break;
    }
    case TOKEN_IF:
        parse_if(c);
        break;
    case TOKEN_SWITCH:
        parse_switch(c);
        break;
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        glsl_error(c, c->token->line, c->token->name->text,
                   "a label must stand directly within the braces of a switch");
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_DO:
        parse_loop(c);
        break;
    default:
        glsl_attempt(c, parse_leaf);
    }
    glsl_ascend(c);
}
