// Makes the nodes of expressions, and gives operators their types (GLSL ES 3.00, sections 5.7 to 5.11).
#include "glsl/check.h"
#include "glsl/operator.h"

enum {
    CONSTANT_FLAGS = GLSL_IS_CONSTANT | GLSL_IS_CONSTANT_INDEX, // They hold if they do of all operands.
    CONTAGIOUS_FLAGS = GLSL_HAS_EFFECTS | GLSL_SAMPLES,         // They hold if they do of any.
};

GlslExpression *glsl_node(Compiler *c, GlslExpressionKind kind, uint32_t line, const GlslType *type,
                          GlslExpression *const *operands, size_t count) {
    GlslExpression *node = arena_allocate(c->tree, sizeof *node + count * sizeof(void *));
    unsigned all = CONSTANT_FLAGS;
    unsigned any = 0;
    unsigned height = 0;
    for (size_t i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        all &= operands[i]->flags;
        any |= operands[i]->flags;
        height = MAX(height, operands[i]->height);
    }
    node->kind = kind;
    node->flags = all | (any & CONTAGIOUS_FLAGS);
    node->height = height + 1;
    node->line = line;
    node->operand_count = (uint32_t)count;
    node->type = type;

    if (node->height > GLSL_MAX_NESTING)
        glsl_too_deep(c, line);
    c->nodes += glsl_node_weight(node);
    if (c->nodes > GLSL_MAX_NODES)
        glsl_fatal(c, line, "", "the shader is too large: the limit is %d operations", GLSL_MAX_NODES);
    return node;
}

GlslExpression *glsl_literal(Compiler *c, uint32_t line, GlslBase base, GlslScalar value) {
    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_LITERAL, line, glsl_vector_type(base, 1), NULL, 0);
    node->literal = value;
    return node;
}

const char *glsl_conversion_advice(Compiler *c, const GlslExpression *value, GlslBase wanted) {
    const GlslType *type = value->type;
    if (!glsl_is_plain(type) || glsl_is_matrix(type) || type->shape.base == wanted || wanted < GLSL_BOOL ||
        wanted > GLSL_FLOAT)
        return "";
    Text advice = {.arena = c->scratch};
    text_print(&advice, "; GLSL ES converts nothing implicitly, so write ");
    if (value->kind == GLSL_EXPRESSION_LITERAL && type->shape.base == GLSL_INT && wanted == GLSL_FLOAT)
        text_print(&advice, "the float %d.0 for the int %d", value->literal.i, value->literal.i);
    else if (value->kind == GLSL_EXPRESSION_LITERAL && type->shape.base == GLSL_INT && wanted == GLSL_UINT)
        text_print(&advice, "the uint %uu for the int %d", value->literal.u, value->literal.i);
    else
        text_print(&advice, "%s(%s)", glsl_vector_type(wanted, type->shape.rows)->name,
                   value->kind == GLSL_EXPRESSION_VARIABLE ? value->variable->name : "...");
    return text_string(&advice);
}

static bool is_numeric(const GlslType *type) {
    return glsl_is_plain(type) && type->shape.base != GLSL_BOOL;
}

static bool is_integral(const GlslType *type) {
    return is_numeric(type) && type->shape.base != GLSL_FLOAT;
}

static const GlslType *bool_type(void) {
    return glsl_vector_type(GLSL_BOOL, 1);
}

void glsl_check_condition(Compiler *c, const GlslExpression *condition, const char *subject) {
    if (condition->type != bool_type())
        glsl_error(c, condition->line, subject, "the condition must be a bool, not '%s'%s",
                   condition->type->name,
                   condition->kind == GLSL_EXPRESSION_ASSIGN ? "; did you mean == for =?" : "");
}

// Whether whole values of the type can be copied and compared.
static void check_is_value(Compiler *c, uint32_t line, const char *subject, const GlslType *type) {
    if (type->shape.base == GLSL_VOID)
        glsl_error(c, line, subject, "a void function gives no value");
    if (type->samplers)
        glsl_error(c, line, subject,
                   "a sampler, or a structure that holds one, can only be passed to a function");
    glsl_check_not_block(c, line, type);
    if (type->holds_array && c->dialect == DIALECT_100)
        glsl_error(c, line, subject,
                   "in GLSL ES 1.00 an array, or a structure that holds one, is used an element at a time");
}

static bool is_float_vector(const GlslType *type, unsigned rows) {
    return type == glsl_vector_type(GLSL_FLOAT, rows);
}

// How to make a float or a vector of floats from one of another size, or NULL.
static const char *resizing_advice(const GlslType *given, const GlslType *wanted) {
    static const char *const narrowings[] = {"; choose a component, as in value.x",
                                             "; choose components, as in value.xy",
                                             "; choose components, as in value.xyz"};
    unsigned from = given->shape.rows, to = wanted->shape.rows;
    if (!is_float_vector(given, from) || !is_float_vector(wanted, to))
        return NULL;
    if (to < from)
        return narrowings[to - 1];
    if (to == 4 && from > 1)
        return from == 3 ? "; write vec4(value, 1.0)" : "; write vec4(value, 0.0, 1.0)";
    return "; make the vector with its constructor";
}

void glsl_check_store(Compiler *c, uint32_t line, const char *subject, const GlslType *wanted,
                      const GlslExpression *value) {
    if (value->type != wanted) {
        const char *advice = resizing_advice(value->type, wanted);
        glsl_error(c, line, subject, "cannot convert from '%s' to '%s'%s", value->type->name, wanted->name,
                   advice ? advice : glsl_conversion_advice(c, value, wanted->shape.base));
    }
    check_is_value(c, line, subject, wanted);
}

static _Noreturn void reserved_operator(Compiler *c, const Token *token) {
    bool is_remainder = glsl_binary_operators[token->kind].op == GLSL_OP_REMAINDER;
    glsl_error(c, token->line, glsl_spelling(token), "this operator needs GLSL ES 3.00%s",
               is_remainder ? "; for floats there is mod(x, y)" : "");
}

static _Noreturn void wrong_operand(Compiler *c, const Token *token, const GlslType *type) {
    glsl_error(c, token->line, glsl_spelling(token), "wrong operand type: the operator does not take '%s'",
               type->name);
}

GlslExpression *glsl_unary(Compiler *c, const Token *token, GlslExpression *operand) {
    GlslOperator op = GLSL_OP_NEGATE;
    bool fits = is_numeric(operand->type);
    if (token->kind == TOKEN_BANG) {
        op = GLSL_OP_NOT;
        fits = operand->type == bool_type();
    } else if (token->kind == TOKEN_TILDE) {
        if (c->dialect == DIALECT_100)
            reserved_operator(c, token);
        op = GLSL_OP_BIT_NOT;
        fits = is_integral(operand->type);
    }
    if (!fits)
        wrong_operand(c, token, operand->type);
    if (token->kind == TOKEN_PLUS) // It changes nothing, but is no l-value.
        return glsl_sequence(c, token->line, &operand, 1);

    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_UNARY, token->line, operand->type, &operand, 1);
    node->op = op;
    return node;
}

static GlslExpression *write_node(Compiler *c, GlslExpressionKind kind, uint32_t line, GlslOperator op,
                                  GlslExpression *target, GlslExpression *value) {
    GlslExpression *node = glsl_node(c, kind, line, target->type, (GlslExpression *[]){target, value}, 2);
    node->op = op;
    node->flags = (node->flags & CONTAGIOUS_FLAGS) | GLSL_HAS_EFFECTS;
    return node;
}

GlslExpression *glsl_increment(Compiler *c, const Token *token, GlslExpression *operand, bool is_postfix) {
    if (!is_numeric(operand->type))
        wrong_operand(c, token, operand->type);
    glsl_check_write(c, operand, glsl_spelling(token));
    GlslBase base = operand->type->shape.base;
    GlslScalar one = base == GLSL_FLOAT ? (GlslScalar){.f = 1} : (GlslScalar){.i = 1};
    return write_node(c, is_postfix ? GLSL_EXPRESSION_POSTFIX : GLSL_EXPRESSION_ASSIGN, token->line,
                      token->kind == TOKEN_INCREMENT ? GLSL_OP_ADD : GLSL_OP_SUBTRACT, operand,
                      glsl_literal(c, token->line, base, one));
}

// A vector is a row on the left and a column on the right.
static const GlslType *product_type(GlslShape left, GlslShape right) {
    if (left.columns == 1)
        return left.rows == right.rows ? glsl_vector_type(GLSL_FLOAT, right.columns) : NULL;
    if (left.columns != right.rows)
        return NULL;
    return glsl_shape_type((GlslShape){.base = GLSL_FLOAT, .rows = left.rows, .columns = right.columns});
}

static bool takes_only_integers(GlslOperator op) {
    return op >= GLSL_OP_REMAINDER && op <= GLSL_OP_BIT_OR;
}

static bool is_shift(GlslOperator op) {
    return op == GLSL_OP_SHIFT_LEFT || op == GLSL_OP_SHIFT_RIGHT;
}

// NULL if the operator does not take these types. A multiplication may turn into GLSL_OP_MATRIX_MULTIPLY.
static const GlslType *binary_type(GlslOperator *op, const GlslType *left, const GlslType *right) {
    if (*op >= GLSL_OP_AND)
        return left == bool_type() && right == left ? bool_type() : NULL;
    if (*op >= GLSL_OP_EQUAL)
        return left == right ? bool_type() : NULL;
    if (takes_only_integers(*op) && (!is_integral(left) || !is_integral(right)))
        return NULL;
    if (is_shift(*op))
        return right->components == 1 || right->components == left->components ? left : NULL;
    if (!is_numeric(left) || !is_numeric(right) || left->shape.base != right->shape.base)
        return NULL;
    if (*op >= GLSL_OP_LESS)
        return glsl_is_scalar(left) && right == left ? bool_type() : NULL;

    if (left->components == 1)
        return right;
    if (right->components == 1)
        return left;
    if (*op == GLSL_OP_MULTIPLY && (glsl_is_matrix(left) || glsl_is_matrix(right))) {
        *op = GLSL_OP_MATRIX_MULTIPLY;
        return product_type(left->shape, right->shape);
    }
    return left == right ? left : NULL;
}

static _Noreturn void wrong_operands(Compiler *c, const Token *token, const GlslExpression *left,
                                     const GlslExpression *right) {
    BinaryOperator binary = glsl_binary_operators[token->kind];
    const char *advice = "";
    if (is_numeric(left->type) && is_numeric(right->type) && binary.op < GLSL_OP_AND) {
        if (takes_only_integers(binary.op) && (!is_integral(left->type) || !is_integral(right->type)))
            advice = binary.op == GLSL_OP_REMAINDER ? "; for floats there is mod(x, y)"
                                                    : "; it takes only integers";
        else if (left->type == glsl_matrix_type(4, 4) && is_float_vector(right->type, 3))
            advice = "; their sizes do not agree: write vec4(value, 1.0) for a position";
        else if (left->type->shape.base == right->type->shape.base || is_shift(binary.op))
            advice = binary.op >= GLSL_OP_LESS && binary.op <= GLSL_OP_GREATER_EQUAL
                         ? "; vectors are compared by lessThan, greaterThan and their kin"
                         : "; their sizes do not agree";
        else if (binary.assigns || left->type->shape.base == GLSL_FLOAT ||
                 right->type->shape.base == GLSL_INT)
            advice = glsl_conversion_advice(c, right, left->type->shape.base);
        else
            advice = glsl_conversion_advice(c, left, right->type->shape.base);
    }
    glsl_error(c, token->line, glsl_spelling(token),
               "wrong operand types: '%s' on the left and '%s' on the right%s", left->type->name,
               right->type->name, advice);
}

static GlslOperator operator_of(Compiler *c, const Token *token) {
    if (glsl_binary_operators[token->kind].since > c->dialect)
        reserved_operator(c, token);
    return glsl_binary_operators[token->kind].op;
}

GlslExpression *glsl_binary(Compiler *c, const Token *token, GlslExpression *left, GlslExpression *right) {
    GlslOperator op = operator_of(c, token);
    const GlslType *type = binary_type(&op, left->type, right->type);
    if (!type)
        wrong_operands(c, token, left, right);
    if (op == GLSL_OP_EQUAL || op == GLSL_OP_NOT_EQUAL)
        check_is_value(c, token->line, glsl_spelling(token), left->type);
    GlslExpression *node =
        glsl_node(c, GLSL_EXPRESSION_BINARY, token->line, type, (GlslExpression *[]){left, right}, 2);
    node->op = op;
    return node;
}

GlslExpression *glsl_assign(Compiler *c, const Token *token, GlslExpression *left, GlslExpression *right) {
    GlslOperator op = operator_of(c, token);
    glsl_check_write(c, left, glsl_spelling(token));
    if (op == GLSL_OP_NONE) {
        glsl_check_store(c, token->line, "=", left->type, right);
    } else {
        const GlslType *type = binary_type(&op, left->type, right->type);
        if (!type || type != left->type)
            wrong_operands(c, token, left, right);
    }
    return write_node(c, GLSL_EXPRESSION_ASSIGN, token->line, op, left, right);
}

// WebGL 2.0, "Disallowed variants of GLSL ES 3.00 operators".
static void check_portable(Compiler *c, uint32_t line, const char *subject, const GlslType *type) {
    if (c->shader->options.webgl && c->shader->options.es3 &&
        (type->holds_array || type->shape.base == GLSL_VOID))
        glsl_error(c, line, subject,
                   "WebGL 2 does not allow this operator on void, arrays, or structures that hold arrays");
}

GlslExpression *glsl_select(Compiler *c, const Token *token, GlslExpression *const operands[3]) {
    const GlslType *type = operands[1]->type;
    glsl_check_condition(c, operands[0], "?:");
    if (operands[2]->type != type)
        glsl_error(c, token->line, "?:", "the two choices must have one type, not '%s' and '%s'", type->name,
                   operands[2]->type->name);
    if (type->shape.base != GLSL_VOID)
        check_is_value(c, token->line, "?:", type);
    check_portable(c, token->line, "?:", type);
    if (type->fields && glsl_is_minimal(c))
        glsl_error(c, token->line, "?:", "WebGL does not allow this operator on structures; use if and else");
    return glsl_node(c, GLSL_EXPRESSION_SELECT, token->line, type, operands, 3);
}

GlslExpression *glsl_sequence(Compiler *c, uint32_t line, GlslExpression *const *operands, size_t count) {
    return glsl_node(c, GLSL_EXPRESSION_SEQUENCE, line, operands[count - 1]->type, operands, count);
}

void glsl_check_commas(Compiler *c, GlslExpression *sequence) {
    for (uint32_t i = 0; i < sequence->operand_count; i++) {
        const GlslExpression *operand = sequence->operands[i];
        glsl_check_not_block(c, operand->line, operand->type);
        check_portable(c, operand->line, ",", operand->type);
    }
    if (c->dialect == DIALECT_300)
        sequence->flags &= ~CONSTANT_FLAGS;
}

GlslExpression *glsl_store(Compiler *c, uint32_t line, GlslVariable *variable, GlslExpression *value) {
    variable->is_written = true;
    return write_node(c, GLSL_EXPRESSION_ASSIGN, line, GLSL_OP_NONE, glsl_variable_node(c, line, variable),
                      value);
}

GlslExpression *glsl_spill(Compiler *c, GlslExpression **value) {
    GlslExpression *spilled = *value;
    uint32_t line = spilled->line;
    GlslVariable temporary = {
        .name = "temporary",
        .type = spilled->type,
        .line = line,
        .storage = GLSL_STORAGE_TEMPORARY,
    };
    GlslVariable *variable = glsl_add_variable(c, temporary);
    GlslExpression *store = glsl_store(c, line, variable, spilled);
    *value = glsl_variable_node(c, line, variable);

    // A constant expression stays one.
    store->flags |= spilled->flags & CONSTANT_FLAGS;
    (*value)->flags |= spilled->flags & CONSTANT_FLAGS;
    return store;
}
