// Lowers expressions: operators, assignments and constructors.
//
// A sum is fused with a product exactly when the source writes one as an operand of the other. Nothing else
// in the shader has a say, so equal expressions give equal bits in different shaders, as `invariant` needs.
#include "cpu/shader/lowering.h"

static Components scalar(Lowering *l, IrValue value) {
    IrValue *values = shader_new_components(l, 1);
    values[0] = value;
    return values;
}

static Components literal(Lowering *l, const GlslExpression *e) {
    bool is_bool = e->type->shape.base == GLSL_BOOL;
    return scalar(l, is_bool ? ir_bool(l->b, e->literal.u != 0) : ir_word(l->b, e->literal.u));
}

// Evaluates all but the last, and gives that.
static const GlslExpression *last_of_sequence(Lowering *l, const GlslExpression *e) {
    for (uint32_t i = 0; i + 1 < e->operand_count; i++)
        shader_evaluate(l, e->operands[i]);
    return e->operands[e->operand_count - 1];
}

Place shader_locate(Lowering *l, const GlslExpression *expression) {
    Place place;
    switch (expression->kind) {
    case GLSL_EXPRESSION_VARIABLE:
        return l->bindings[expression->variable->id].place;
    case GLSL_EXPRESSION_FIELD:
        place = shader_locate(l, expression->operands[0]);
        shader_narrow_to_field(&place, expression);
        return place;
    case GLSL_EXPRESSION_INDEX:
        place = shader_locate(l, expression->operands[0]);
        shader_narrow_to_element(l, &place, expression, shader_evaluate(l, expression->operands[1])[0]);
        return place;
    case GLSL_EXPRESSION_SWIZZLE:
        place = shader_locate(l, expression->operands[0]);
        shader_narrow_to_swizzle(l, &place, expression);
        return place;
    case GLSL_EXPRESSION_SEQUENCE:
        return shader_locate(l, last_of_sequence(l, expression));
    default:
        return shader_place_of_values(l, expression->type, shader_evaluate(l, expression));
    }
}

static Components read_place(Lowering *l, const GlslExpression *e) {
    Place place = shader_locate(l, e);
    return shader_load(l, &place);
}

static Components unary(Lowering *l, const GlslExpression *e) {
    Components operand = shader_evaluate(l, e->operands[0]);
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++) {
        if (e->op == GLSL_OP_NOT)
            values[i] = ir_mask_not(l->b, operand[i]);
        else if (e->op == GLSL_OP_BIT_NOT)
            values[i] = ir_xor(l->b, operand[i], ir_word(l->b, UINT32_MAX));
        else if (e->type->shape.base == GLSL_FLOAT)
            values[i] = ir_fneg(l->b, operand[i]);
        else
            values[i] = ir_isub(l->b, l->zero, operand[i]);
    }
    return values;
}

// Arithmetic

// An operand of a sum. If it is a product, the multiplication has not been done yet.
typedef struct Term {
    Operand value;
    Operand factor; // Without values, unless it is a product.
} Term;

static bool is_sum(const GlslExpression *e) {
    return (e->op == GLSL_OP_ADD || e->op == GLSL_OP_SUBTRACT) && e->type->shape.base == GLSL_FLOAT;
}

// A constant product is better folded, and a scalar one beside a vector is better done once.
static bool fuses_into(const GlslExpression *operand, const GlslExpression *e) {
    return operand->kind == GLSL_EXPRESSION_BINARY && operand->op == GLSL_OP_MULTIPLY &&
           !(operand->flags & GLSL_IS_CONSTANT) && operand->type == e->type && is_sum(e);
}

static Term term_of(Lowering *l, const GlslExpression *operand, bool fuses) {
    Term term = {.value = shader_operand(l, fuses ? operand->operands[0] : operand)};
    if (fuses)
        term.factor = shader_operand(l, operand->operands[1]);
    return term;
}

static IrValue fuse(Lowering *l, IrOp op, const Term *product, const Term *other, uint32_t i) {
    return shader_fuse(l, op, shader_component(product->value, i), shader_component(product->factor, i),
                       shader_component(other->value, i));
}

static IrValue arithmetic_at(Lowering *l, const GlslExpression *e, const Term terms[2], uint32_t i) {
    if (terms[1].factor.values)
        return fuse(l, e->op == GLSL_OP_ADD ? IR_FMA : IR_FNMA, &terms[1], &terms[0], i);
    if (terms[0].factor.values)
        return fuse(l, e->op == GLSL_OP_ADD ? IR_FMA : IR_FMS, &terms[0], &terms[1], i);

    IrValue x = shader_component(terms[0].value, i);
    IrValue y = shader_component(terms[1].value, i);
    if (e->type->shape.base != GLSL_FLOAT)
        return shader_integer_operation(l, e->op, e->type->shape.base, x, y);
    if (e->op == GLSL_OP_MULTIPLY)
        return shader_multiply(l, x, y);
    return e->op == GLSL_OP_ADD ? shader_add(l, x, y) : shader_subtract(l, x, y);
}

// A vector is a row on the left, and a column on the right.
static Components matrix_product(Lowering *l, const GlslExpression *e, Operand left, Operand right) {
    uint32_t inner = e->operands[1]->type->shape.rows;
    uint32_t rows = left.count / inner;
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++)
        values[i] =
            shader_dot(l, &left.values[i % rows], rows, &right.values[(size_t)(i / rows) * inner], inner);
    return values;
}

// `e` is a binary operation or a compound assignment.
static Components arithmetic(Lowering *l, const GlslExpression *e, const Term terms[2]) {
    if (e->op == GLSL_OP_MATRIX_MULTIPLY)
        return matrix_product(l, e, terms[0].value, terms[1].value);
    if (e->op == GLSL_OP_DIVIDE && e->type->shape.base == GLSL_FLOAT)
        return shader_divide_all(l, terms[0].value, terms[1].value);
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++)
        values[i] = arithmetic_at(l, e, terms, i);
    return values;
}

static Components binary_arithmetic(Lowering *l, const GlslExpression *e) {
    // Preferring the right makes a whole chain a * b + c * d + ... fuse.
    bool fuses_right = fuses_into(e->operands[1], e);
    Term terms[2];
    terms[0] = term_of(l, e->operands[0], !fuses_right && fuses_into(e->operands[0], e));
    terms[1] = term_of(l, e->operands[1], fuses_right);
    return arithmetic(l, e, terms);
}

static Components assignment(Lowering *l, const GlslExpression *e) {
    const GlslExpression *target = e->operands[0];
    if (target->kind == GLSL_EXPRESSION_VARIABLE && target->variable->storage == GLSL_STORAGE_TEMPORARY) {
        Components values = shader_evaluate(l, e->operands[1]);
        l->bindings[target->variable->id].place = shader_place_of_values(l, e->type, values);
        return values;
    }

    Place place = shader_locate(l, target);
    Term terms[2] = {[1] = term_of(l, e->operands[1], fuses_into(e->operands[1], e))};
    Components values = terms[1].value.values;
    if (e->op != GLSL_OP_NONE) {
        terms[0].value = (Operand){shader_load(l, &place), e->type->components};
        values = arithmetic(l, e, terms);
    }
    shader_store(l, &place, values);
    return e->kind == GLSL_EXPRESSION_POSTFIX ? terms[0].value.values : values;
}

// Comparisons and choices

static Components comparison(Lowering *l, const GlslExpression *e) {
    const GlslType *type = e->operands[0]->type;
    Components x = shader_evaluate(l, e->operands[0]);
    Components y = shader_evaluate(l, e->operands[1]);
    GlslOperator op = e->op == GLSL_OP_XOR ? GLSL_OP_NOT_EQUAL : e->op;
    bool needs_any = op == GLSL_OP_NOT_EQUAL;
    IrValue result = needs_any ? l->no : l->yes;
    shader_spend(l, type->components);
    for (uint32_t i = 0; i < type->components; i++) {
        IrValue holds = shader_compare(l, op, shader_component_base(type, i), x[i], y[i]);
        result = ir_binary(l->b, needs_any ? IR_MASK_OR : IR_MASK_AND, result, holds);
    }
    return scalar(l, result);
}

Components shader_evaluate_if(Lowering *l, IrValue condition, const GlslExpression *expression) {
    if (shader_is_true(l, condition))
        return shader_evaluate(l, expression);
    if (shader_is_false(l, condition))
        return shader_place_of_values(l, expression->type, NULL).values;
    if (!shader_is_costly(expression)) {
        shader_open_branch(l, condition, false);
        Components values = shader_evaluate(l, expression);
        shader_close_region(l);
        return values;
    }
    Place result = shader_new_place(l, expression->type, NULL);
    shader_open_branch(l, condition, true);
    shader_store(l, &result, shader_evaluate(l, expression));
    shader_close_region(l);
    return shader_load(l, &result);
}

static Components short_circuit(Lowering *l, const GlslExpression *e) {
    bool is_and = e->op == GLSL_OP_AND;
    IrValue left = shader_evaluate(l, e->operands[0])[0];
    IrValue right = shader_evaluate_if(l, is_and ? left : ir_mask_not(l->b, left), e->operands[1])[0];
    return scalar(l, ir_binary(l->b, is_and ? IR_MASK_AND : IR_MASK_OR, left, right));
}

static Components selection(Lowering *l, const GlslExpression *e) {
    IrValue condition = shader_evaluate(l, e->operands[0])[0];
    Components if_set = shader_evaluate_if(l, condition, e->operands[1]);
    Components if_clear = shader_evaluate_if(l, ir_mask_not(l->b, condition), e->operands[2]);
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++) {
        bool is_mask = shader_component_base(e->type, i) == GLSL_BOOL;
        values[i] = shader_choose(l, is_mask, condition, if_set[i], if_clear[i]);
    }
    return values;
}

static Components binary(Lowering *l, const GlslExpression *e) {
    if (e->op == GLSL_OP_AND || e->op == GLSL_OP_OR)
        return short_circuit(l, e);
    return e->type->shape.base == GLSL_BOOL ? comparison(l, e) : binary_arithmetic(l, e);
}

// Constructors

static Components construct(Lowering *l, const GlslExpression *e) {
    IrValue *values = shader_new_components(l, e->type->components);
    uint32_t count = 0;
    for (uint32_t i = 0; i < e->operand_count; i++) {
        Operand operand = shader_operand(l, e->operands[i]);
        GlslBase from = e->operands[i]->type->shape.base;
        GlslBase to = e->type->shape.base == GLSL_STRUCT ? from : e->type->shape.base;
        for (uint32_t k = 0; k < operand.count && count < e->type->components; k++)
            values[count++] = shader_convert(l, operand.values[k], from, to);
    }
    return values;
}

static Components spread(Lowering *l, const GlslExpression *e) {
    GlslShape shape = e->type->shape;
    IrValue value = shader_evaluate(l, e->operands[0])[0];
    value = shader_convert(l, value, e->operands[0]->type->shape.base, shape.base);
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++)
        values[i] = e->kind == GLSL_EXPRESSION_SPLAT || i / shape.rows == i % shape.rows ? value : l->zero;
    return values;
}

static Components resize(Lowering *l, const GlslExpression *e) {
    GlslShape from = e->operands[0]->type->shape;
    Components source = shader_evaluate(l, e->operands[0]);
    IrValue *values = shader_new_components(l, e->type->components);
    for (uint32_t i = 0; i < e->type->components; i++) {
        uint32_t column = i / e->type->shape.rows;
        uint32_t row = i % e->type->shape.rows;
        bool is_inside = column < from.columns && row < from.rows;
        values[i] = is_inside ? source[column * from.rows + row] : ir_float(l->b, column == row ? 1 : 0);
    }
    return values;
}

static Components sequence(Lowering *l, const GlslExpression *e) {
    return shader_evaluate(l, last_of_sequence(l, e));
}

static Components call(Lowering *l, const GlslExpression *e) {
    return shader_call(l, e->function, e->operands);
}

Components shader_evaluate(Lowering *l, const GlslExpression *expression) {
    static Components (*const lowerers[])(Lowering *, const GlslExpression *) = {
        [GLSL_EXPRESSION_LITERAL] = literal,        [GLSL_EXPRESSION_VARIABLE] = read_place,
        [GLSL_EXPRESSION_FIELD] = read_place,       [GLSL_EXPRESSION_INDEX] = read_place,
        [GLSL_EXPRESSION_SWIZZLE] = read_place,     [GLSL_EXPRESSION_UNARY] = unary,
        [GLSL_EXPRESSION_BINARY] = binary,          [GLSL_EXPRESSION_ASSIGN] = assignment,
        [GLSL_EXPRESSION_POSTFIX] = assignment,     [GLSL_EXPRESSION_SELECT] = selection,
        [GLSL_EXPRESSION_SEQUENCE] = sequence,      [GLSL_EXPRESSION_CONSTRUCT] = construct,
        [GLSL_EXPRESSION_SPLAT] = spread,           [GLSL_EXPRESSION_DIAGONAL] = spread,
        [GLSL_EXPRESSION_RESIZE] = resize,          [GLSL_EXPRESSION_CALL] = call,
        [GLSL_EXPRESSION_BUILTIN] = shader_builtin,
    };
    return lowerers[expression->kind](l, expression);
}
