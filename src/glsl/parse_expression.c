// Parses expressions. Binary operators are read by precedence climbing over operator.c's table.
#include "glsl/lexer.h"
#include "glsl/operator.h"
#include "glsl/parse.h"

enum {
    LONGEST_CHAIN = 32 // Operators in a row before the running value is put in a temporary.
};

static void push_operand(Compiler *c, GlslExpression *operand) {
    ARRAY_PUSH(c->scratch, &c->operands, operand);
}

// Ends the list that began at `first`, with `last`.
static GlslExpression *pop_sequence(Compiler *c, size_t first, GlslExpression *last) {
    if (c->operands.count == first)
        return last;
    push_operand(c, last);
    GlslExpression *sequence =
        glsl_sequence(c, last->line, c->operands.items + first, c->operands.count - first);
    c->operands.count = first;
    return sequence;
}

// call: (type size | identifier) '(' ('void' | assignment (',' assignment)*)? ')'
static GlslExpression *parse_call(Compiler *c) {
    const Token *name = c->token;
    if (c->dialect == DIALECT_100 && c->token[1].kind == TOKEN_OPEN_BRACKET)
        glsl_error(c, name->line, name->name->text, "array constructors need GLSL ES 3.00");
    const GlslType *type = NULL;
    if (name->kind == TOKEN_TYPE || glsl_names_struct(name))
        type = glsl_parse_type(c, false);
    else
        c->token++;
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    glsl_accept_void(c);

    size_t first = c->operands.count;
    if (!glsl_at(c, TOKEN_CLOSE_PARENTHESIS)) {
        do
            push_operand(c, glsl_parse_assignment(c));
        while (glsl_accept(c, TOKEN_COMMA));
    }
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);

    size_t count = c->operands.count - first;
    GlslExpression *const *arguments = count ? c->operands.items + first : NULL;
    c->operands.count = first;
    return type ? glsl_construct(c, name->line, type, arguments, count)
                : glsl_call(c, name, arguments, count);
}

static GlslExpression *parse_number(Compiler *c) {
    const Token *token = c->token++;
    Number number = glsl_read_number(c, token);
    if (number.overflows && c->dialect == DIALECT_300)
        glsl_error(c, token->line, token->name->text, "integer overflow: it does not fit in 32 bits");
    if (number.overflows)
        glsl_warn(c, token->line, token->name->text, "integer overflow: it does not fit in 32 bits");
    return glsl_literal(c, token->line, number.base, number.value);
}

// primary: number | 'true' | 'false' | identifier | call | '(' expression ')'
static GlslExpression *parse_primary(Compiler *c) {
    const Token *token = c->token;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return parse_number(c);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        c->token++;
        return glsl_literal(c, token->line, GLSL_BOOL, (GlslScalar){.u = token->kind == TOKEN_TRUE});
    case TOKEN_IDENTIFIER:
        if (token[1].kind == TOKEN_OPEN_PARENTHESIS ||
            (token[1].kind == TOKEN_OPEN_BRACKET && glsl_names_struct(token)))
            return parse_call(c);
        return glsl_reference(c, c->token++);
    case TOKEN_TYPE:
        return parse_call(c);
    case TOKEN_OPEN_PARENTHESIS: {
        c->token++;
        GlslExpression *inner = glsl_parse_expression(c);
        glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
        return inner;
    }
    default:
        glsl_syntax_error(c, "an expression");
    }
}

// member: identifier ('(' ')')?
static GlslExpression *parse_member(Compiler *c, GlslExpression *whole) {
    const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
    if (!glsl_accept(c, TOKEN_OPEN_PARENTHESIS))
        return glsl_member(c, whole, name);
    GlslExpression *result = glsl_method(c, whole, name);
    glsl_accept_void(c);
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
    return result;
}

// postfix: primary ('[' expression ']' | '.' member | '++' | '--')*
static GlslExpression *parse_postfix(Compiler *c) {
    GlslExpression *expression = parse_primary(c);
    for (;;) {
        const Token *token = c->token;
        if (glsl_accept(c, TOKEN_DOT)) {
            expression = parse_member(c, expression);
        } else if (glsl_accept(c, TOKEN_OPEN_BRACKET)) {
            GlslExpression *index = glsl_parse_expression(c);
            glsl_expect(c, TOKEN_CLOSE_BRACKET);
            expression = glsl_index(c, token->line, expression, index);
        } else if (glsl_accept(c, TOKEN_INCREMENT) || glsl_accept(c, TOKEN_DECREMENT)) {
            expression = glsl_increment(c, token, expression, true);
        } else {
            return expression;
        }
    }
}

// unary: ('++' | '--' | '+' | '-' | '!' | '~') unary | postfix
static GlslExpression *parse_unary(Compiler *c) {
    const Token *token = c->token;
    bool increments = token->kind == TOKEN_INCREMENT || token->kind == TOKEN_DECREMENT;
    if (!increments && token->kind != TOKEN_PLUS && token->kind != TOKEN_MINUS && token->kind != TOKEN_BANG &&
        token->kind != TOKEN_TILDE)
        return parse_postfix(c);

    c->token++;
    glsl_descend(c, token->line);
    GlslExpression *operand = parse_unary(c);
    glsl_ascend(c);
    return increments ? glsl_increment(c, token, operand, false) : glsl_unary(c, token, operand);
}

// binary: unary (operator unary)*, taking operators that bind at least as tightly as `precedence`.
static GlslExpression *parse_binary(Compiler *c, unsigned precedence) {
    glsl_descend(c, c->token->line);
    size_t first = c->operands.count;
    GlslExpression *left = parse_unary(c);
    for (unsigned chain = 1; glsl_binary_operators[c->token->kind].precedence >= precedence; chain++) {
        const Token *token = c->token++;
        if (chain % LONGEST_CHAIN == 0)
            push_operand(c, glsl_spill(c, &left));
        GlslExpression *right = parse_binary(c, glsl_binary_operators[token->kind].precedence + 1U);
        left = glsl_binary(c, token, left, right);
    }
    glsl_ascend(c);
    return pop_sequence(c, first, left);
}

// conditional: binary ('?' expression ':' assignment)?
GlslExpression *glsl_parse_conditional(Compiler *c) {
    GlslExpression *condition = parse_binary(c, 1);
    const Token *token = glsl_accept(c, TOKEN_QUESTION);
    if (!token)
        return condition;

    glsl_descend(c, token->line);
    GlslExpression *chosen = glsl_parse_expression(c);
    glsl_expect(c, TOKEN_COLON);
    GlslExpression *otherwise = glsl_parse_assignment(c);
    glsl_ascend(c);
    return glsl_select(c, token, (GlslExpression *[]){condition, chosen, otherwise});
}

// assignment: conditional (('=' | '+=' | ...) assignment)?
GlslExpression *glsl_parse_assignment(Compiler *c) {
    GlslExpression *left = glsl_parse_conditional(c);
    if (!glsl_binary_operators[c->token->kind].assigns)
        return left;

    const Token *token = c->token++;
    glsl_descend(c, token->line);
    GlslExpression *right = glsl_parse_assignment(c);
    glsl_ascend(c);
    return glsl_assign(c, token, left, right);
}

// expression: assignment (',' assignment)*
GlslExpression *glsl_parse_expression(Compiler *c) {
    size_t first = c->operands.count;
    GlslExpression *last = glsl_parse_assignment(c);
    while (glsl_accept(c, TOKEN_COMMA)) {
        push_operand(c, last);
        last = glsl_parse_assignment(c);
    }
    if (c->operands.count == first)
        return last;
    GlslExpression *sequence = pop_sequence(c, first, last);
    glsl_check_commas(c, sequence);
    return sequence;
}
