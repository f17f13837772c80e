// The integer expressions of #if, #elif and #line, after their macros are expanded. Unlike in C, a name that
// is left over is an error, unless && or || passes it by.
#include "glsl/macro.h"
#include "glsl/operator.h"

typedef struct Condition {
    Compiler *c;
    const Token *at;
} Condition;

static int32_t read_binary(Condition *condition, unsigned precedence, bool counts);

static int32_t read_integer(Compiler *c, const Token *token) {
    Number number = glsl_read_number(c, token);
    if (number.base == GLSL_FLOAT || number.overflows)
        glsl_fatal(c, token->line, token->name->text, "the preprocessor takes only integers of 32 bits");
    return number.value.i;
}

// unary: integer | '(' binary ')' | ('+' | '-' | '~' | '!') unary
static int32_t read_unary(Condition *condition, bool counts) {
    enum {
        TIGHTEST = UINT8_MAX
    };
    Compiler *c = condition->c;
    const Token *token = condition->at++;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return read_integer(c, token);
    case TOKEN_PLUS:
        return read_binary(condition, TIGHTEST, counts);
    case TOKEN_MINUS:
        return (int32_t)(0U - (uint32_t)read_binary(condition, TIGHTEST, counts));
    case TOKEN_TILDE:
        return ~read_binary(condition, TIGHTEST, counts);
    case TOKEN_BANG:
        return !read_binary(condition, TIGHTEST, counts);
    case TOKEN_OPEN_PARENTHESIS: {
        int32_t value = read_binary(condition, 1, counts);
        if (condition->at->kind != TOKEN_CLOSE_PARENTHESIS)
            glsl_fatal(c, token->line, glsl_spelling(condition->at), "expected ')' in the directive");
        condition->at++;
        return value;
    }
    case TOKEN_IDENTIFIER:
        if (strcmp(token->name->text, "defined") == 0)
            glsl_fatal(c, token->line, "defined", "this operator cannot come from a macro");
        if (counts)
            glsl_fatal(c, token->line, token->name->text,
                       "undefined macro: GLSL does not take it for 0; test it with #ifdef or defined()");
        return 0;
    default:
        glsl_fatal(c, token->line, glsl_spelling(token), "expected an integer expression in the directive");
    }
}

static int32_t apply(Compiler *c, const Token *token, int32_t left, int32_t right) {
    GlslOperator op = glsl_binary_operators[token->kind].op;
    if ((op == GLSL_OP_DIVIDE || op == GLSL_OP_REMAINDER) && right == 0)
        glsl_fatal(c, token->line, glsl_spelling(token), "division by zero in the directive");
    if ((op == GLSL_OP_SHIFT_LEFT || op == GLSL_OP_SHIFT_RIGHT) && (right < 0 || right > 31))
        glsl_fatal(c, token->line, glsl_spelling(token), "a shift must be by 0 to 31 bits");
    return glsl_apply_to_ints(op, left, right);
}

// binary: unary (operator unary)*, taking operators that bind at least as tightly as `precedence`.
// `counts` is false in an operand that && or || has no need of.
static int32_t read_binary(Condition *condition, unsigned precedence, bool counts) {
    glsl_descend(condition->c, condition->at->line);
    int32_t left = read_unary(condition, counts);
    for (;;) {
        const Token *token = condition->at;
        BinaryOperator binary = glsl_binary_operators[token->kind];
        if (binary.precedence < precedence || binary.op == GLSL_OP_XOR)
            break;
        condition->at++;
        bool is_decided = (binary.op == GLSL_OP_AND && !left) || (binary.op == GLSL_OP_OR && left);
        int32_t right = read_binary(condition, binary.precedence + 1U, counts && !is_decided);
        if (counts)
            left = apply(condition->c, token, left, right);
    }
    glsl_ascend(condition->c);
    return left;
}

int32_t glsl_evaluate_condition(Compiler *c, const Token **tokens) {
    Condition condition = {c, *tokens};
    int32_t value = read_binary(&condition, 1, true);
    *tokens = condition.at;
    return value;
}
