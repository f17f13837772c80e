// The operators of GLSL ES, with the precedence of its section 5.1, and what they make of constants.
#include "glsl/operator.h"

const BinaryOperator glsl_binary_operators[TOKEN_KIND_COUNT] = {
    [TOKEN_STAR] = {GLSL_OP_MULTIPLY, 11, false, DIALECT_100},
    [TOKEN_SLASH] = {GLSL_OP_DIVIDE, 11, false, DIALECT_100},
    [TOKEN_PERCENT] = {GLSL_OP_REMAINDER, 11, false, DIALECT_300},
    [TOKEN_PLUS] = {GLSL_OP_ADD, 10, false, DIALECT_100},
    [TOKEN_MINUS] = {GLSL_OP_SUBTRACT, 10, false, DIALECT_100},
    [TOKEN_SHIFT_LEFT] = {GLSL_OP_SHIFT_LEFT, 9, false, DIALECT_300},
    [TOKEN_SHIFT_RIGHT] = {GLSL_OP_SHIFT_RIGHT, 9, false, DIALECT_300},
    [TOKEN_LESS] = {GLSL_OP_LESS, 8, false, DIALECT_100},
    [TOKEN_GREATER] = {GLSL_OP_GREATER, 8, false, DIALECT_100},
    [TOKEN_LESS_EQUAL] = {GLSL_OP_LESS_EQUAL, 8, false, DIALECT_100},
    [TOKEN_GREATER_EQUAL] = {GLSL_OP_GREATER_EQUAL, 8, false, DIALECT_100},
    [TOKEN_EQUAL] = {GLSL_OP_EQUAL, 7, false, DIALECT_100},
    [TOKEN_NOT_EQUAL] = {GLSL_OP_NOT_EQUAL, 7, false, DIALECT_100},
    [TOKEN_AMPERSAND] = {GLSL_OP_BIT_AND, 6, false, DIALECT_300},
    [TOKEN_CARET] = {GLSL_OP_BIT_XOR, 5, false, DIALECT_300},
    [TOKEN_BAR] = {GLSL_OP_BIT_OR, 4, false, DIALECT_300},
    [TOKEN_AND] = {GLSL_OP_AND, 3, false, DIALECT_100},
    [TOKEN_XOR] = {GLSL_OP_XOR, 2, false, DIALECT_100},
    [TOKEN_OR] = {GLSL_OP_OR, 1, false, DIALECT_100},

    [TOKEN_ASSIGN] = {GLSL_OP_NONE, 0, true, DIALECT_100},
    [TOKEN_STAR_ASSIGN] = {GLSL_OP_MULTIPLY, 0, true, DIALECT_100},
    [TOKEN_SLASH_ASSIGN] = {GLSL_OP_DIVIDE, 0, true, DIALECT_100},
    [TOKEN_PERCENT_ASSIGN] = {GLSL_OP_REMAINDER, 0, true, DIALECT_300},
    [TOKEN_PLUS_ASSIGN] = {GLSL_OP_ADD, 0, true, DIALECT_100},
    [TOKEN_MINUS_ASSIGN] = {GLSL_OP_SUBTRACT, 0, true, DIALECT_100},
    [TOKEN_SHIFT_LEFT_ASSIGN] = {GLSL_OP_SHIFT_LEFT, 0, true, DIALECT_300},
    [TOKEN_SHIFT_RIGHT_ASSIGN] = {GLSL_OP_SHIFT_RIGHT, 0, true, DIALECT_300},
    [TOKEN_AMPERSAND_ASSIGN] = {GLSL_OP_BIT_AND, 0, true, DIALECT_300},
    [TOKEN_CARET_ASSIGN] = {GLSL_OP_BIT_XOR, 0, true, DIALECT_300},
    [TOKEN_BAR_ASSIGN] = {GLSL_OP_BIT_OR, 0, true, DIALECT_300},
};

const char *glsl_operator_spelling(GlslOperator op) {
    static const uint8_t others[GLSL_OP_COUNT] = {
        [GLSL_OP_NEGATE] = TOKEN_MINUS,
        [GLSL_OP_NOT] = TOKEN_BANG,
        [GLSL_OP_BIT_NOT] = TOKEN_TILDE,
        [GLSL_OP_MATRIX_MULTIPLY] = TOKEN_STAR,
    };
    Token token = {.kind = others[op]};
    for (unsigned kind = 0; kind < TOKEN_KIND_COUNT; kind++)
        if (glsl_binary_operators[kind].precedence && glsl_binary_operators[kind].op == op)
            token.kind = (uint8_t)kind;
    return glsl_spelling(&token);
}

bool glsl_compare(GlslOperator op, double left, double right) {
    switch (op) {
    case GLSL_OP_LESS:
        return left < right;
    case GLSL_OP_GREATER:
        return left > right;
    case GLSL_OP_LESS_EQUAL:
        return left <= right;
    case GLSL_OP_GREATER_EQUAL:
        return left >= right;
    case GLSL_OP_EQUAL:
        return left == right;
    default:
        return left != right;
    }
}

// In 64 bits, where nothing overflows.
static int64_t apply_wide(GlslOperator op, int64_t left, int64_t right) {
    switch (op) {
    case GLSL_OP_MULTIPLY:
        return (uint32_t)((uint64_t)left * (uint64_t)right);
    case GLSL_OP_DIVIDE:
        return left / right;
    case GLSL_OP_REMAINDER:
        return left % right;
    case GLSL_OP_ADD:
        return left + right;
    case GLSL_OP_SUBTRACT:
        return left - right;
    case GLSL_OP_SHIFT_LEFT:
        return (uint32_t)left << right;
    case GLSL_OP_SHIFT_RIGHT:
        return left >> right;
    case GLSL_OP_BIT_AND:
        return left & right;
    case GLSL_OP_BIT_XOR:
    case GLSL_OP_XOR:
        return left ^ right;
    case GLSL_OP_BIT_OR:
        return left | right;
    case GLSL_OP_AND:
        return left && right;
    case GLSL_OP_OR:
        return left || right;
    default:
        return glsl_compare(op, (double)left, (double)right);
    }
}

int32_t glsl_apply_to_ints(GlslOperator op, int64_t left, int64_t right) {
    return (int32_t)(uint32_t)apply_wide(op, left, right);
}
