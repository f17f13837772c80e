// The built-in functions in constant expressions, by the formulas of GLSL ES 1.00, chapter 8. They serve
// rules such as an array's size only, so the C library's mathematics will do.
#include "glsl/check.h"
#include "glsl/operator.h"

#include <math.h>

// An argument, with a scalar repeated in every component.
typedef struct Argument {
    double at[16];
    unsigned count;
} Argument;

static double dot(const Argument *a, const Argument *b) {
    double sum = 0;
    for (unsigned i = 0; i < a->count; i++)
        sum += a->at[i] * b->at[i];
    return sum;
}

static double distance(const Argument *a, const Argument *b) {
    double sum = 0;
    for (unsigned i = 0; i < a->count; i++)
        sum += (a->at[i] - b->at[i]) * (a->at[i] - b->at[i]);
    return sqrt(sum);
}

static double smoothstep(double low, double high, double x) {
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

static double refract(double incident, double normal, double cosine, double eta) {
    double k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * incident - (eta * cosine + sqrt(k)) * normal;
}

static double (*const library_functions[GLSL_FN_COUNT])(double) = {
    [GLSL_FN_SIN] = sin,     [GLSL_FN_COS] = cos,   [GLSL_FN_TAN] = tan,   [GLSL_FN_ASIN] = asin,
    [GLSL_FN_ACOS] = acos,   [GLSL_FN_ATAN] = atan, [GLSL_FN_EXP] = exp,   [GLSL_FN_LOG] = log,
    [GLSL_FN_EXP2] = exp2,   [GLSL_FN_LOG2] = log2, [GLSL_FN_SQRT] = sqrt, [GLSL_FN_ABS] = fabs,
    [GLSL_FN_FLOOR] = floor, [GLSL_FN_CEIL] = ceil,
};

static const uint8_t comparisons[GLSL_FN_COUNT] = {
    [GLSL_FN_LESS_THAN] = GLSL_OP_LESS,       [GLSL_FN_LESS_THAN_EQUAL] = GLSL_OP_LESS_EQUAL,
    [GLSL_FN_GREATER_THAN] = GLSL_OP_GREATER, [GLSL_FN_GREATER_THAN_EQUAL] = GLSL_OP_GREATER_EQUAL,
    [GLSL_FN_EQUAL] = GLSL_OP_EQUAL,          [GLSL_FN_NOT_EQUAL] = GLSL_OP_NOT_EQUAL,
};

// Component i of a function that looks at whole vectors.
static double across_components(GlslBuiltinFunction function, const Argument *arguments, unsigned i) {
    const Argument *a = &arguments[0];
    const Argument *b = &arguments[1];
    switch (function) {
    case GLSL_FN_LENGTH:
        return sqrt(dot(a, a));
    case GLSL_FN_DISTANCE:
        return distance(a, b);
    case GLSL_FN_DOT:
        return dot(a, b);
    case GLSL_FN_CROSS:
        return a->at[(i + 1) % 3] * b->at[(i + 2) % 3] - a->at[(i + 2) % 3] * b->at[(i + 1) % 3];
    case GLSL_FN_NORMALIZE:
        return a->at[i] / sqrt(dot(a, a));
    case GLSL_FN_FACEFORWARD:
        return dot(&arguments[2], b) < 0 ? a->at[i] : -a->at[i];
    case GLSL_FN_REFLECT:
        return a->at[i] - 2 * dot(a, b) * b->at[i];
    case GLSL_FN_REFRACT:
        return refract(a->at[i], b->at[i], dot(a, b), arguments[2].at[0]);
    case GLSL_FN_ANY:
        return dot(a, a) > 0;
    default:
        assert(function == GLSL_FN_ALL);
        return dot(a, a) == a->count;
    }
}

static double component(GlslBuiltinFunction function, const Argument *arguments, unsigned i) {
    double x = arguments[0].at[i];
    double y = arguments[1].at[i];
    double z = arguments[2].at[i];
    if (library_functions[function])
        return library_functions[function](x);
    if (comparisons[function])
        return glsl_compare(comparisons[function], x, y);

    switch (function) {
    case GLSL_FN_RADIANS:
        return x * M_PI / 180;
    case GLSL_FN_DEGREES:
        return x * 180 / M_PI;
    case GLSL_FN_ATAN2:
        return atan2(x, y);
    case GLSL_FN_POW:
        return pow(x, y);
    case GLSL_FN_INVERSESQRT:
        return 1 / sqrt(x);
    case GLSL_FN_SIGN:
        return (x > 0) - (x < 0);
    case GLSL_FN_FRACT:
        return x - floor(x);
    case GLSL_FN_MOD:
        return x - y * floor(x / y);
    case GLSL_FN_MIN:
        return fmin(x, y);
    case GLSL_FN_MAX:
        return fmax(x, y);
    case GLSL_FN_CLAMP:
        return fmin(fmax(x, y), z);
    case GLSL_FN_MIX:
        return x * (1 - z) + y * z;
    case GLSL_FN_STEP:
        return y >= x;
    case GLSL_FN_SMOOTHSTEP:
        return smoothstep(x, y, z);
    case GLSL_FN_MATRIX_COMP_MULT:
        return x * y;
    case GLSL_FN_NOT:
        return x == 0;
    default:
        return across_components(function, arguments, i);
    }
}

void glsl_evaluate_builtin(const GlslExpression *call, const Constant *arguments, GlslScalar *result) {
    Argument widened[BUILTIN_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const GlslType *type = call->operands[i]->type;
        widened[i].count = type->components;
        for (unsigned k = 0; k < COUNT_OF(widened[i].at); k++)
            widened[i].at[k] =
                glsl_scalar_value(arguments[i].components[k % type->components], type->shape.base);
    }
    for (unsigned i = 0; i < call->type->components; i++) {
        double value = component(call->builtin, widened, i);
        if (call->type->shape.base == GLSL_FLOAT)
            result[i].f = (float)value;
        else
            result[i].u = value != 0;
    }
}
