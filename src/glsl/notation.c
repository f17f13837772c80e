// The punctuation of expressions: brackets, commas, swizzles and operators.
#include "glsl/notation.h"

#include "glsl/operator.h"

static void put(const Notation *n, const char *characters) {
    text_append(n->text, characters, strlen(characters));
}

// (operands)
static void write_list(const Notation *n, const GlslExpression *node) {
    put(n, "(");
    for (uint32_t i = 0; i < node->operand_count; i++) {
        put(n, i ? ", " : "");
        glsl_write_expression(n, node->operands[i]);
    }
    put(n, ")");
}

static void write_index(const Notation *n, const GlslType *whole, const GlslExpression *index) {
    bool is_clamped = n->clamps && n->clamps(n->context, index);
    put(n, is_clamped ? "[clamp(" : "[");
    glsl_write_expression(n, index);
    if (is_clamped) {
        uint32_t length = glsl_is_matrix(whole) ? whole->shape.columns : whole->shape.rows;
        const char *suffix = index->type->shape.base == GLSL_UINT ? "u" : "";
        text_print(n->text, ", 0%s, %u%s)", suffix, (whole->element ? whole->length : length) - 1, suffix);
    }
    put(n, "]");
}

// FIELD, INDEX and SWIZZLE.
static void write_part(const Notation *n, const GlslExpression *node) {
    const GlslExpression *whole = node->operands[0];
    glsl_write_expression(n, whole);
    if (node->kind == GLSL_EXPRESSION_INDEX) {
        write_index(n, whole->type, node->operands[1]);
    } else if (node->kind == GLSL_EXPRESSION_FIELD) {
        put(n, ".");
        n->write_word(n->context, node);
    } else {
        put(n, ".");
        for (uint32_t i = 0; i < node->type->components; i++)
            text_append(n->text, &"xyzw"[node->swizzle[i]], 1);
    }
}

// UNARY, BINARY, ASSIGN, POSTFIX and SELECT.
static void write_operation(const Notation *n, const GlslExpression *node) {
    const char *op = glsl_operator_spelling(node->op);
    put(n, "(");
    put(n, node->kind == GLSL_EXPRESSION_UNARY ? op : "");
    glsl_write_expression(n, node->operands[0]);
    if (node->kind == GLSL_EXPRESSION_POSTFIX) {
        text_print(n->text, "%s%s", op, op);
    } else if (node->kind == GLSL_EXPRESSION_SELECT) {
        put(n, " ? ");
        glsl_write_expression(n, node->operands[1]);
        put(n, " : ");
        glsl_write_expression(n, node->operands[2]);
    } else if (node->kind != GLSL_EXPRESSION_UNARY) {
        text_print(n->text, " %s%s ", op, node->kind == GLSL_EXPRESSION_ASSIGN ? "=" : "");
        glsl_write_expression(n, node->operands[1]);
    }
    put(n, ")");
}

void glsl_write_expression(const Notation *notation, const GlslExpression *node) {
    switch ((GlslExpressionKind)node->kind) {
    case GLSL_EXPRESSION_LITERAL:
    case GLSL_EXPRESSION_VARIABLE:
        notation->write_word(notation->context, node);
        break;
    case GLSL_EXPRESSION_FIELD:
    case GLSL_EXPRESSION_INDEX:
    case GLSL_EXPRESSION_SWIZZLE:
        write_part(notation, node);
        break;
    case GLSL_EXPRESSION_UNARY:
    case GLSL_EXPRESSION_BINARY:
    case GLSL_EXPRESSION_ASSIGN:
    case GLSL_EXPRESSION_POSTFIX:
    case GLSL_EXPRESSION_SELECT:
        write_operation(notation, node);
        break;
    case GLSL_EXPRESSION_SEQUENCE:
        write_list(notation, node);
        break;
    case GLSL_EXPRESSION_CONSTRUCT:
    case GLSL_EXPRESSION_SPLAT:
    case GLSL_EXPRESSION_DIAGONAL:
    case GLSL_EXPRESSION_RESIZE:
    case GLSL_EXPRESSION_CALL:
    case GLSL_EXPRESSION_BUILTIN:
        notation->write_word(notation->context, node);
        write_list(notation, node);
        break;
    }
}
