// Evaluates constant expressions where a rule needs their value: an array's size, an index's range, a loop's
// trips, a switch's labels. Elsewhere the tree keeps the expression itself.
//
// Const variables are evaluated once, in the order of their declarations, so a chain of them costs neither
// repeated work nor recursion.
#include "glsl/check.h"
#include "glsl/operator.h"

#include <math.h>

// Clears *is_exact if the language does not define the result.
static GlslScalar convert(GlslScalar value, GlslBase from, GlslBase to, bool *is_exact) {
    if (from == to || (from != GLSL_FLOAT && (to == GLSL_INT || to == GLSL_UINT)))
        return value;
    double number = glsl_scalar_value(value, from);
    if (to == GLSL_BOOL)
        return (GlslScalar){.u = number != 0};
    if (to == GLSL_FLOAT)
        return (GlslScalar){.f = (float)number};
    double lowest = to == GLSL_UINT ? 0 : INT32_MIN;
    double clamped = fmin(fmax(number, lowest), lowest + UINT32_MAX);
    *is_exact &= clamped == number;
    return (GlslScalar){.u = (uint32_t)(int64_t)clamped};
}

static float float_arithmetic(GlslOperator op, float left, float right) {
    switch (op) {
    case GLSL_OP_ADD:
        return left + right;
    case GLSL_OP_SUBTRACT:
        return left - right;
    case GLSL_OP_MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

static GlslScalar int_arithmetic(GlslOperator op, int64_t left, int64_t right, bool *is_exact) {
    bool is_undefined = false;
    if (op == GLSL_OP_DIVIDE || op == GLSL_OP_REMAINDER)
        is_undefined = right == 0 || (left == INT32_MIN && right == -1);
    if (op == GLSL_OP_SHIFT_LEFT || op == GLSL_OP_SHIFT_RIGHT)
        is_undefined = right < 0 || right > 31;
    *is_exact &= !is_undefined;
    return (GlslScalar){.i = is_undefined ? INT32_MAX : glsl_apply_to_ints(op, left, right)};
}

static bool are_equal(const GlslType *type, const GlslScalar *a, const GlslScalar *b) {
    bool equal = true;
    if (glsl_is_plain(type))
        for (uint32_t i = 0; i < type->components; i++)
            equal &= glsl_scalar_value(a[i], type->shape.base) == glsl_scalar_value(b[i], type->shape.base);
    for (size_t i = 0; i < type->length; i++)
        equal &=
            are_equal(type->element, a + i * type->element->components, b + i * type->element->components);
    for (const GlslField *field = type->fields; field && field < type->fields + type->field_count; field++)
        equal &= are_equal(field->type, a + field->offset, b + field->offset);
    return equal;
}

static void multiply_matrices(const GlslExpression *node, const GlslScalar *left, const GlslScalar *right,
                              GlslScalar *result) {
    unsigned inner = node->operands[1]->type->shape.rows;
    unsigned rows = node->operands[0]->type->components / inner;
    for (unsigned i = 0; i < node->type->components; i++)
        for (unsigned k = 0; k < inner; k++)
            result[i].f += left[k * rows + i % rows].f * right[i / rows * inner + k].f;
}

static void evaluate_binary(const GlslExpression *node, const GlslScalar *left, const GlslScalar *right,
                            GlslScalar *result, bool *is_exact) {
    const GlslType *left_type = node->operands[0]->type;
    GlslBase base = left_type->shape.base;
    GlslOperator op = node->op;
    if (op >= GLSL_OP_AND) {
        result->i = glsl_apply_to_ints(op, left->i, right->i);
    } else if (op >= GLSL_OP_EQUAL) {
        result->u = are_equal(left_type, left, right) == (op == GLSL_OP_EQUAL);
    } else if (op >= GLSL_OP_LESS) {
        result->u = glsl_compare(op, glsl_scalar_value(*left, base), glsl_scalar_value(*right, base));
    } else if (op == GLSL_OP_MATRIX_MULTIPLY) {
        multiply_matrices(node, left, right, result);
    } else {
        for (uint32_t i = 0; i < node->type->components; i++) {
            GlslScalar a = left[i % left_type->components];
            GlslScalar b = right[i % node->operands[1]->type->components];
            if (base == GLSL_FLOAT)
                result[i].f = float_arithmetic(op, a.f, b.f);
            else
                result[i] = int_arithmetic(op, (int64_t)glsl_scalar_value(a, base),
                                           (int64_t)glsl_scalar_value(b, base), is_exact);
        }
    }
    // The machine code may fuse a product with a sum, and takes denormals for zero.
    *is_exact &= base != GLSL_FLOAT && base != GLSL_STRUCT;
}

static void evaluate_unary(const GlslExpression *node, const GlslScalar *operand, GlslScalar *result) {
    for (uint32_t i = 0; i < node->type->components; i++) {
        if (node->type->shape.base == GLSL_FLOAT)
            result[i].f = -operand[i].f;
        else if (node->op == GLSL_OP_BIT_NOT)
            result[i].u = ~operand[i].u;
        else
            result[i].u = node->op == GLSL_OP_NOT ? !operand[i].u : 0U - operand[i].u;
    }
}

static void evaluate_construct(const GlslExpression *node, const Constant *operands, GlslScalar *result,
                               bool *is_exact) {
    uint32_t filled = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const GlslType *from = node->operands[i]->type;
        GlslBase to = node->type->fields ? from->shape.base : node->type->shape.base;
        for (uint32_t k = 0; k < from->components && filled < node->type->components; k++)
            result[filled++] = convert(operands[i].components[k], from->shape.base, to, is_exact);
    }
}

// SPLAT, DIAGONAL and RESIZE.
static void evaluate_spread(const GlslExpression *node, const GlslScalar *operand, GlslScalar *result,
                            bool *is_exact) {
    GlslShape from = node->operands[0]->type->shape;
    GlslShape to = node->type->shape;
    GlslScalar first = convert(*operand, from.base, to.base, is_exact);
    for (unsigned i = 0; i < node->type->components; i++) {
        unsigned column = i / to.rows;
        unsigned row = i % to.rows;
        if (node->kind != GLSL_EXPRESSION_RESIZE)
            result[i] = node->kind == GLSL_EXPRESSION_SPLAT || row == column ? first : (GlslScalar){0};
        else if (column < from.columns && row < from.rows)
            result[i] = operand[column * from.rows + row];
        else
            result[i].f = row == column ? 1 : 0;
    }
}

// The kinds that make a new value.
static GlslScalar *compute(Compiler *c, const GlslExpression *node, const Constant *operands,
                           bool *is_exact) {
    GlslScalar *result = ARENA_ARRAY(c->scratch, GlslScalar, node->type->components);
    const GlslScalar *first = operands[0].components;
    switch (node->kind) {
    case GLSL_EXPRESSION_SWIZZLE:
        for (uint32_t i = 0; i < node->type->components; i++)
            result[i] = first[node->swizzle[i]];
        break;
    case GLSL_EXPRESSION_UNARY:
        evaluate_unary(node, first, result);
        break;
    case GLSL_EXPRESSION_BINARY:
        evaluate_binary(node, first, operands[1].components, result, is_exact);
        break;
    case GLSL_EXPRESSION_CONSTRUCT:
        evaluate_construct(node, operands, result, is_exact);
        break;
    case GLSL_EXPRESSION_BUILTIN:
        glsl_evaluate_builtin(node, operands, result);
        *is_exact = false;
        break;
    default:
        evaluate_spread(node, first, result, is_exact);
    }
    return result;
}

static Constant evaluate(Compiler *c, const GlslExpression *node) {
    if (node->kind == GLSL_EXPRESSION_LITERAL)
        return (Constant){&node->literal, true};
    if (node->kind == GLSL_EXPRESSION_VARIABLE)
        return c->facts.items[node->variable->id].value;
    if (node->kind == GLSL_EXPRESSION_ASSIGN) // To a temporary.
        return c->facts.items[node->operands[0]->variable->id].value = evaluate(c, node->operands[1]);

    Constant *operands = ARENA_ARRAY(c->scratch, Constant, node->operand_count);
    bool is_exact = true;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        operands[i] = evaluate(c, node->operands[i]);
        is_exact &= operands[i].is_exact;
    }
    const GlslScalar *first = operands[0].components;
    switch (node->kind) {
    case GLSL_EXPRESSION_FIELD:
        return (Constant){first + node->field->offset, is_exact};
    case GLSL_EXPRESSION_INDEX:
        return (Constant){first + (size_t)operands[1].components->u * node->type->components, is_exact};
    case GLSL_EXPRESSION_SELECT:
        return (Constant){operands[first->u ? 1 : 2].components, is_exact};
    case GLSL_EXPRESSION_SEQUENCE:
        return operands[node->operand_count - 1];
    default: {
        const GlslScalar *result = compute(c, node, operands, &is_exact);
        return (Constant){result, is_exact};
    }
    }
}

Constant glsl_evaluate(Compiler *c, const GlslExpression *expression) {
    assert(expression->flags & GLSL_IS_CONSTANT);
    for (; expression->kind != GLSL_EXPRESSION_LITERAL && c->evaluated < c->facts.count; c->evaluated++) {
        VariableFacts *facts = &c->facts.items[c->evaluated];
        if (facts->initializer)
            facts->value = evaluate(c, facts->initializer);
    }
    return evaluate(c, expression);
}
