// The built-in functions of GLSL ES 3.00, chapter 8, but for the texture lookups.
#include "cpu/shader/builtin.h"

#include <math.h>

// Functions of one component at a time. `x` has that component of each argument.

static IrValue radians(Lowering *l, const IrValue *x) {
    return ir_fmul(l->b, x[0], ir_float(l->b, (float)(M_PI / 180)));
}

static IrValue degrees(Lowering *l, const IrValue *x) {
    return ir_fmul(l->b, x[0], ir_float(l->b, (float)(180 / M_PI)));
}

static IrValue arctangent(Lowering *l, const IrValue *x) {
    return ir_atan2(l->b, x[0], x[1]);
}

static IrValue power(Lowering *l, const IrValue *x) {
    return ir_pow(l->b, x[0], x[1]);
}

static IrValue sign(Lowering *l, const IrValue *x) {
    IrBuilder *b = l->b;
    IrValue positive = shader_convert(l, ir_flt(b, l->zero, x[0]), GLSL_BOOL, GLSL_FLOAT);
    IrValue is_negative = ir_flt(b, x[0], l->zero);
    return ir_select(b, is_negative, ir_float(b, -1), positive);
}

static IrValue ceiling(Lowering *l, const IrValue *x) {
    return ir_unary(l->b, IR_FCEIL, x[0]);
}

static IrValue truncated(IrBuilder *b, IrValue x) {
    return ir_unary(b, IR_FTRUNC, x);
}

static IrValue rounded(IrBuilder *b, IrValue x) {
    return ir_unary(b, IR_FROUND, x);
}

static IrValue is_nan(IrBuilder *b, IrValue x) {
    return ir_fne(b, x, x);
}

static IrValue is_infinite(IrBuilder *b, IrValue x) {
    IrValue magnitude = ir_fabs(b, x);
    return ir_feq(b, magnitude, ir_float(b, INFINITY));
}

static IrValue same_bits(IrBuilder *b, IrValue x) {
    (void)b;
    return x;
}

// Unless the product is exact, rounding it undoes the quotient's rounding: mod(1., .1) is 0, not below it.
static IrValue modulo(Lowering *l, const IrValue *x) {
    IrBuilder *b = l->b;
    IrValue times = ir_floor(b, shader_divide(l, x[0], x[1]));
    uint32_t bits;
    if (ir_is_constant(b, x[1], &bits) && float_from_bits(bits) == floorf(float_from_bits(bits)))
        return shader_fuse(l, IR_FNMA, times, x[1], x[0]);
    return ir_fsub(b, x[0], ir_fmul(b, times, x[1]));
}

// A GPU gives the operand that is not NaN, and the IR the second. So a constant goes second.
static IrValue extreme(Lowering *l, IrOp op, const IrValue *x) {
    uint32_t bits;
    size_t second = ir_is_constant(l->b, x[0], &bits) && !ir_is_constant(l->b, x[1], &bits) ? 0 : 1;
    return ir_binary(l->b, op, x[1 - second], x[second]);
}

static IrValue minimum(Lowering *l, const IrValue *x) {
    return extreme(l, IR_FMIN, x);
}

static IrValue maximum(Lowering *l, const IrValue *x) {
    return extreme(l, IR_FMAX, x);
}

static IrValue clamp(Lowering *l, const IrValue *x) {
    return ir_fclamp(l->b, x[0], x[1], x[2]);
}

// Exact at both ends.
static IrValue mix(Lowering *l, const IrValue *x) {
    return shader_fuse(l, IR_FMA, x[1], x[2], shader_fuse(l, IR_FNMA, x[0], x[2], x[0]));
}

static IrValue choose(Lowering *l, const IrValue *x) {
    return ir_select(l->b, x[2], x[1], x[0]);
}

static IrValue step(Lowering *l, const IrValue *x) {
    return shader_convert(l, ir_fle(l->b, x[0], x[1]), GLSL_BOOL, GLSL_FLOAT);
}

static IrValue smoothstep(Lowering *l, const IrValue *x) {
    IrBuilder *b = l->b;
    IrValue width = shader_subtract(l, x[1], x[0]);
    IrValue t = ir_saturate(b, shader_divide(l, shader_subtract(l, x[2], x[0]), width));
    IrValue square = ir_fmul(b, t, t);
    IrValue two = ir_float(b, 2);
    return ir_fmul(b, square, ir_fnma(b, t, two, ir_float(b, 3)));
}

static IrValue product(Lowering *l, const IrValue *x) {
    return shader_multiply(l, x[0], x[1]);
}

// abs, sign, min, max and clamp. The first two take no uint.
static IrValue of_integers(Lowering *l, GlslBuiltinFunction function, GlslBase base, const IrValue *x) {
    IrBuilder *b = l->b;
    IrOp lesser = base == GLSL_INT ? IR_IMIN : IR_UMIN;
    IrOp greater = base == GLSL_INT ? IR_IMAX : IR_UMAX;
    if (function == GLSL_FN_ABS)
        return ir_imax(b, x[0], ir_isub(b, l->zero, x[0]));
    if (function == GLSL_FN_SIGN) {
        IrValue raised = ir_imax(b, x[0], ir_word(b, UINT32_MAX));
        return ir_imin(b, raised, ir_word(b, 1));
    }
    if (function == GLSL_FN_CLAMP)
        return ir_binary(b, lesser, ir_binary(b, greater, x[0], x[1]), x[2]);
    return ir_binary(b, function == GLSL_FN_MIN ? lesser : greater, x[0], x[1]);
}

// Each lane of a quad gets the difference between two of its lanes.
static IrValue quad_difference(IrBuilder *b, IrValue x, uint32_t from, uint32_t to) {
    IrValue start = ir_immediate(b, IR_QUAD_SHUFFLE, x, from);
    return ir_fsub(b, ir_immediate(b, IR_QUAD_SHUFFLE, x, to), start);
}

static IrValue derivative_along_x(IrBuilder *b, IrValue x) {
    return quad_difference(b, x, QUAD_LANES(0, 0, 2, 2), QUAD_LANES(1, 1, 3, 3));
}

static IrValue derivative_along_y(IrBuilder *b, IrValue x) {
    return quad_difference(b, x, QUAD_LANES(0, 1, 0, 1), QUAD_LANES(2, 3, 2, 3));
}

static IrValue filter_width(IrBuilder *b, IrValue x) {
    IrValue along_x = ir_fabs(b, derivative_along_x(b, x));
    return ir_fadd(b, along_x, ir_fabs(b, derivative_along_y(b, x)));
}

// Functions of whole vectors

static IrValue dot_of(Lowering *l, const Vectors *v, int first, int second) {
    return shader_dot(l, v->arguments[first], 1, v->arguments[second], v->size);
}

static IrValue length_of(Lowering *l, Components x, uint32_t size) {
    return size == 1 ? ir_fabs(l->b, x[0]) : ir_sqrt(l->b, shader_dot(l, x, 1, x, size));
}

static void length(Lowering *l, const Vectors *v) {
    v->result[0] = length_of(l, v->arguments[0], v->size);
}

static void distance(Lowering *l, const Vectors *v) {
    IrValue difference[4] = {0};
    for (uint32_t i = 0; i < v->size; i++)
        difference[i] = shader_subtract(l, v->arguments[0][i], v->arguments[1][i]);
    v->result[0] = length_of(l, difference, v->size);
}

static void dot(Lowering *l, const Vectors *v) {
    v->result[0] = dot_of(l, v, 0, 1);
}

static void cross(Lowering *l, const Vectors *v) {
    Components x = v->arguments[0];
    Components y = v->arguments[1];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3;
        uint32_t last = (i + 2) % 3;
        v->result[i] = shader_fuse(l, IR_FMS, x[next], y[last], shader_multiply(l, y[next], x[last]));
    }
}

static void normalize(Lowering *l, const Vectors *v) {
    if (v->size == 1) {
        v->result[0] = sign(l, v->arguments[0]);
        return;
    }
    IrValue scale = ir_inversesqrt(l->b, dot_of(l, v, 0, 0));
    for (uint32_t i = 0; i < v->size; i++)
        v->result[i] = shader_multiply(l, v->arguments[0][i], scale);
}

static void faceforward(Lowering *l, const Vectors *v) {
    IrBuilder *b = l->b;
    IrValue faces = ir_flt(b, dot_of(l, v, 2, 1), l->zero);
    IrValue flip = ir_select(b, faces, l->zero, ir_word(b, IR_SIGN_BIT));
    for (uint32_t i = 0; i < v->size; i++)
        v->result[i] = ir_xor(b, v->arguments[0][i], flip);
}

static void reflect(Lowering *l, const Vectors *v) {
    IrValue along = dot_of(l, v, 1, 0);
    IrValue twice = ir_fadd(l->b, along, along);
    for (uint32_t i = 0; i < v->size; i++)
        v->result[i] = shader_fuse(l, IR_FNMA, twice, v->arguments[1][i], v->arguments[0][i]);
}

static void refract(Lowering *l, const Vectors *v) {
    IrBuilder *b = l->b;
    IrValue one = ir_float(b, 1);
    IrValue eta = v->arguments[2][0];
    IrValue cosine = dot_of(l, v, 1, 0);
    IrValue sine_squared = ir_fnma(b, cosine, cosine, one);
    IrValue k = ir_fnma(b, ir_fmul(b, eta, eta), sine_squared, one);
    IrValue bend = ir_fma(b, eta, cosine, ir_sqrt(b, k));
    IrValue is_reflected = ir_flt(b, k, l->zero);
    for (uint32_t i = 0; i < v->size; i++) {
        IrValue straight = shader_multiply(l, eta, v->arguments[0][i]);
        IrValue bent = shader_fuse(l, IR_FNMA, bend, v->arguments[1][i], straight);
        v->result[i] = ir_select(b, is_reflected, l->zero, bent);
    }
}

static void reduce(Lowering *l, const Vectors *v, IrOp op) {
    v->result[0] = v->arguments[0][0];
    for (uint32_t i = 1; i < v->size; i++)
        v->result[0] = ir_binary(l->b, op, v->result[0], v->arguments[0][i]);
}

static void any(Lowering *l, const Vectors *v) {
    reduce(l, v, IR_MASK_OR);
}

static void all(Lowering *l, const Vectors *v) {
    reduce(l, v, IR_MASK_AND);
}

// modf. Its second argument is not read.
static void split(Lowering *l, const Vectors *v) {
    Place place = shader_locate(l, v->call->operands[1]);
    IrValue *wholes = shader_new_components(l, v->size);
    for (uint32_t i = 0; i < v->size; i++) {
        wholes[i] = truncated(l->b, v->arguments[0][i]);
        v->result[i] = ir_fsub(l->b, v->arguments[0][i], wholes[i]);
    }
    shader_store(l, &place, wholes);
}

// The table

// A function has one of the four ways to lower it, unless it is a lookup.
typedef struct Builtin {
    uint8_t operations; // About how many it takes for each component of its largest operand.
    IrValue (*unary)(IrBuilder *b, IrValue x);
    IrValue (*by_component)(Lowering *l, const IrValue *x);
    void (*by_vector)(Lowering *l, const Vectors *v);
    GlslOperator comparison;
    bool cuts;           // It parts its argument at an integer.
    bool takes_integers; // Besides floats, which the way given is for.
} Builtin;

static const Builtin builtins[GLSL_FN_COUNT] = {
    [GLSL_FN_RADIANS] = {1, .by_component = radians},
    [GLSL_FN_DEGREES] = {1, .by_component = degrees},
    [GLSL_FN_SIN] = {14, .unary = ir_sin},
    [GLSL_FN_COS] = {13, .unary = ir_cos},
    [GLSL_FN_TAN] = {18, .unary = ir_tan},
    [GLSL_FN_ASIN] = {16, .unary = ir_asin},
    [GLSL_FN_ACOS] = {16, .unary = ir_acos},
    [GLSL_FN_ATAN] = {19, .unary = ir_atan},
    [GLSL_FN_ATAN2] = {24, .by_component = arctangent},
    [GLSL_FN_SINH] = {23, .unary = ir_sinh},
    [GLSL_FN_COSH] = {19, .unary = ir_cosh},
    [GLSL_FN_TANH] = {23, .unary = ir_tanh},
    [GLSL_FN_ASINH] = {34, .unary = ir_asinh},
    [GLSL_FN_ACOSH] = {28, .unary = ir_acosh},
    [GLSL_FN_ATANH] = {32, .unary = ir_atanh},
    [GLSL_FN_POW] = {20, .by_component = power},
    [GLSL_FN_EXP] = {13, .unary = ir_exp},
    [GLSL_FN_LOG] = {21, .unary = ir_log},
    [GLSL_FN_EXP2] = {12, .unary = ir_exp2},
    [GLSL_FN_LOG2] = {20, .unary = ir_log2},
    [GLSL_FN_SQRT] = {4, .unary = ir_sqrt},
    [GLSL_FN_INVERSESQRT] = {8, .unary = ir_inversesqrt},
    [GLSL_FN_ABS] = {1, .unary = ir_fabs, .takes_integers = true},
    [GLSL_FN_SIGN] = {4, .by_component = sign, .takes_integers = true},
    [GLSL_FN_FLOOR] = {1, .unary = ir_floor, .cuts = true},
    [GLSL_FN_TRUNC] = {1, .unary = truncated, .cuts = true},
    [GLSL_FN_ROUND] = {1, .unary = rounded},
    [GLSL_FN_ROUND_EVEN] = {1, .unary = rounded},
    [GLSL_FN_CEIL] = {1, .by_component = ceiling, .cuts = true},
    [GLSL_FN_FRACT] = {2, .unary = ir_fract, .cuts = true},
    [GLSL_FN_MOD] = {4, .by_component = modulo},
    [GLSL_FN_MIN] = {1, .by_component = minimum, .takes_integers = true},
    [GLSL_FN_MAX] = {1, .by_component = maximum, .takes_integers = true},
    [GLSL_FN_CLAMP] = {2, .by_component = clamp, .takes_integers = true},
    [GLSL_FN_MIX] = {2, .by_component = mix},
    [GLSL_FN_MIX_BOOL] = {1, .by_component = choose},
    [GLSL_FN_STEP] = {2, .by_component = step},
    [GLSL_FN_SMOOTHSTEP] = {8, .by_component = smoothstep},
    [GLSL_FN_MODF] = {2, .by_vector = split, .cuts = true},
    [GLSL_FN_ISNAN] = {1, .unary = is_nan},
    [GLSL_FN_ISINF] = {2, .unary = is_infinite},
    [GLSL_FN_FLOAT_BITS_TO_INT] = {2, .unary = ir_float_bits},
    [GLSL_FN_FLOAT_BITS_TO_UINT] = {2, .unary = ir_float_bits},
    [GLSL_FN_INT_BITS_TO_FLOAT] = {0, .unary = same_bits},
    [GLSL_FN_UINT_BITS_TO_FLOAT] = {0, .unary = same_bits},
    [GLSL_FN_PACK_SNORM] = {6, .by_vector = shader_pack},
    [GLSL_FN_UNPACK_SNORM] = {5, .by_vector = shader_unpack},
    [GLSL_FN_PACK_UNORM] = {6, .by_vector = shader_pack},
    [GLSL_FN_UNPACK_UNORM] = {4, .by_vector = shader_unpack},
    [GLSL_FN_PACK_HALF] = {3, .by_vector = shader_pack},
    [GLSL_FN_UNPACK_HALF] = {3, .by_vector = shader_unpack},
    [GLSL_FN_LENGTH] = {2, .by_vector = length},
    [GLSL_FN_DISTANCE] = {3, .by_vector = distance},
    [GLSL_FN_DOT] = {1, .by_vector = dot},
    [GLSL_FN_CROSS] = {2, .by_vector = cross},
    [GLSL_FN_NORMALIZE] = {5, .by_vector = normalize},
    [GLSL_FN_FACEFORWARD] = {3, .by_vector = faceforward},
    [GLSL_FN_REFLECT] = {2, .by_vector = reflect},
    [GLSL_FN_REFRACT] = {7, .by_vector = refract},
    [GLSL_FN_MATRIX_COMP_MULT] = {1, .by_component = product},
    [GLSL_FN_OUTER_PRODUCT] = {1, .by_vector = shader_outer_product},
    [GLSL_FN_TRANSPOSE] = {0, .by_vector = shader_transpose},
    [GLSL_FN_DETERMINANT] = {2, .by_vector = shader_determinant},
    [GLSL_FN_INVERSE] = {6, .by_vector = shader_inverse},
    [GLSL_FN_LESS_THAN] = {1, .comparison = GLSL_OP_LESS},
    [GLSL_FN_LESS_THAN_EQUAL] = {1, .comparison = GLSL_OP_LESS_EQUAL},
    [GLSL_FN_GREATER_THAN] = {1, .comparison = GLSL_OP_GREATER},
    [GLSL_FN_GREATER_THAN_EQUAL] = {1, .comparison = GLSL_OP_GREATER_EQUAL},
    [GLSL_FN_EQUAL] = {1, .comparison = GLSL_OP_EQUAL},
    [GLSL_FN_NOT_EQUAL] = {1, .comparison = GLSL_OP_NOT_EQUAL},
    [GLSL_FN_ANY] = {1, .by_vector = any},
    [GLSL_FN_ALL] = {1, .by_vector = all},
    [GLSL_FN_NOT] = {1, .unary = ir_mask_not},
    [GLSL_FN_DFDX] = {3, .unary = derivative_along_x},
    [GLSL_FN_DFDY] = {3, .unary = derivative_along_y},
    [GLSL_FN_FWIDTH] = {9, .unary = filter_width},
    [GLSL_FN_INTERPOLATE_AT_CENTROID] = {12},
    [GLSL_FN_INTERPOLATE_AT_SAMPLE] = {12},
    [GLSL_FN_INTERPOLATE_AT_OFFSET] = {8},
};

uint32_t shader_builtin_operations(GlslBuiltinFunction function) {
    return builtins[function].operations;
}

// A quotient that is about to be cut to an integer must not be a hair too small.
static Components evaluate_argument(Lowering *l, const GlslExpression *call, uint32_t index) {
    const GlslExpression *argument = call->operands[index];
    if (!builtins[call->builtin].cuts || argument->kind != GLSL_EXPRESSION_BINARY ||
        argument->op != GLSL_OP_DIVIDE)
        return shader_evaluate(l, argument);

    Operand x = shader_operand(l, argument->operands[0]);
    Operand y = shader_operand(l, argument->operands[1]);
    IrValue *quotients = shader_new_components(l, argument->type->components);
    for (uint32_t i = 0; i < argument->type->components; i++)
        quotients[i] = shader_divide(l, shader_component(x, i), shader_component(y, i));
    return quotients;
}

static IrValue lower_component(Lowering *l, const GlslExpression *call, const Vectors *v, uint32_t index) {
    const Builtin *builtin = &builtins[call->builtin];
    GlslBase base = call->operands[0]->type->shape.base;
    IrValue x[BUILTIN_MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < call->operand_count; i++)
        x[i] = shader_component((Operand){v->arguments[i], call->operands[i]->type->components}, index);
    if (builtin->takes_integers && base != GLSL_FLOAT)
        return of_integers(l, call->builtin, base, x);
    if (builtin->unary)
        return builtin->unary(l->b, x[0]);
    if (builtin->by_component)
        return builtin->by_component(l, x);
    return shader_compare(l, builtin->comparison, base, x[0], x[1]);
}

Components shader_builtin(Lowering *l, const GlslExpression *call) {
    if (shader_is_lookup(call))
        return shader_lookup(l, call);
    if (call->builtin >= GLSL_FN_INTERPOLATE_AT_CENTROID)
        return shader_interpolate(l, call);

    Vectors v = {.call = call, .size = call->operands[0]->type->components};
    uint32_t inputs = call->builtin == GLSL_FN_MODF ? 1 : call->operand_count;
    for (uint32_t i = 0; i < inputs; i++)
        v.arguments[i] = evaluate_argument(l, call, i);
    v.result = shader_new_components(l, call->type->components);
    if (builtins[call->builtin].by_vector) {
        builtins[call->builtin].by_vector(l, &v);
    } else {
        for (uint32_t i = 0; i < call->type->components; i++)
            v.result[i] = lower_component(l, call, &v, i);
    }
    return v.result;
}
