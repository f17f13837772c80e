// The built-in functions in constant expressions, by the formulas of GLSL ES 3.00, chapter 8. They serve
// rules such as an array's size only, so the C library's mathematics will do.
#include "base/half.h"
#include "glsl/check.h"
#include "glsl/operator.h"

#include <math.h>

// An argument, with a scalar repeated in every component.
typedef struct Argument {
    double at[16];
    unsigned count, rows;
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

static double round_even(double x) {
    return isinf(x) ? x : x - remainder(x, 1);
}

// What is left of a square matrix without one column and one row.
static Argument minor_of(const Argument *matrix, unsigned column, unsigned row) {
    Argument minor = {.rows = matrix->rows - 1};
    for (unsigned i = 0; i < matrix->count; i++)
        if (i / matrix->rows != column && i % matrix->rows != row)
            minor.at[minor.count++] = matrix->at[i];
    return minor;
}

static double determinant(const Argument *matrix);

static double cofactor(const Argument *matrix, unsigned column, unsigned row) {
    Argument minor = minor_of(matrix, column, row);
    return (column + row) % 2 ? -determinant(&minor) : determinant(&minor);
}

static double determinant(const Argument *matrix) {
    double sum = matrix->rows ? 0 : 1;
    for (unsigned row = 0; row < matrix->rows; row++)
        sum += matrix->at[row] * cofactor(matrix, 0, row);
    return sum;
}

static uint32_t pack(GlslBuiltinFunction function, double x) {
    if (function == GLSL_FN_PACK_HALF)
        return half_from_float((float)x);
    bool is_signed = function == GLSL_FN_PACK_SNORM;
    return (uint16_t)(int32_t)round_even(fmin(fmax(x, -is_signed), 1) * (is_signed ? INT16_MAX : UINT16_MAX));
}

static double unpack(GlslBuiltinFunction function, uint16_t bits) {
    if (function == GLSL_FN_UNPACK_HALF)
        return half_to_float(bits);
    return function == GLSL_FN_UNPACK_SNORM ? fmax((double)(int16_t)bits / INT16_MAX, -1)
                                            : (double)bits / UINT16_MAX;
}

static double (*const library_functions[GLSL_FN_COUNT])(double) = {
    [GLSL_FN_SIN] = sin,
    [GLSL_FN_COS] = cos,
    [GLSL_FN_TAN] = tan,
    [GLSL_FN_ASIN] = asin,
    [GLSL_FN_ACOS] = acos,
    [GLSL_FN_ATAN] = atan,
    [GLSL_FN_EXP] = exp,
    [GLSL_FN_LOG] = log,
    [GLSL_FN_EXP2] = exp2,
    [GLSL_FN_LOG2] = log2,
    [GLSL_FN_SQRT] = sqrt,
    [GLSL_FN_ABS] = fabs,
    [GLSL_FN_FLOOR] = floor,
    [GLSL_FN_CEIL] = ceil,
    [GLSL_FN_TRUNC] = trunc,
    [GLSL_FN_ROUND] = round_even,
    [GLSL_FN_ROUND_EVEN] = round_even,
    [GLSL_FN_SINH] = sinh,
    [GLSL_FN_COSH] = cosh,
    [GLSL_FN_TANH] = tanh,
    [GLSL_FN_ASINH] = asinh,
    [GLSL_FN_ACOSH] = acosh,
    [GLSL_FN_ATANH] = atanh,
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
    case GLSL_FN_OUTER_PRODUCT:
        return a->at[i % a->count] * b->at[i / a->count];
    case GLSL_FN_TRANSPOSE:
        return a->at[i % (a->count / a->rows) * a->rows + i / (a->count / a->rows)];
    case GLSL_FN_DETERMINANT:
        return determinant(a);
    case GLSL_FN_INVERSE:
        return cofactor(a, i % a->rows, i / a->rows) / determinant(a);
    case GLSL_FN_PACK_SNORM:
    case GLSL_FN_PACK_UNORM:
    case GLSL_FN_PACK_HALF:
        return pack(function, a->at[0]) | pack(function, a->at[1]) << 16;
    case GLSL_FN_UNPACK_SNORM:
    case GLSL_FN_UNPACK_UNORM:
    case GLSL_FN_UNPACK_HALF:
        return unpack(function, (uint16_t)((uint32_t)a->at[0] >> 16 * i));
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
    case GLSL_FN_MIX_BOOL:
        return z != 0 ? y : x;
    case GLSL_FN_ISNAN:
        return isnan(x) != 0;
    case GLSL_FN_ISINF:
        return isinf(x) != 0;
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
    if (call->builtin >= GLSL_FN_FLOAT_BITS_TO_INT && call->builtin <= GLSL_FN_UINT_BITS_TO_FLOAT) {
        memcpy(result, arguments->components, call->type->components * sizeof *result);
        return;
    }
    Argument widened[BUILTIN_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const GlslType *type = call->operands[i]->type;
        widened[i].count = type->components;
        widened[i].rows = type->shape.rows;
        for (unsigned k = 0; k < COUNT_OF(widened[i].at); k++)
            widened[i].at[k] =
                glsl_scalar_value(arguments[i].components[k % type->components], type->shape.base);
    }
    for (unsigned i = 0; i < call->type->components; i++) {
        double value = component(call->builtin, widened, i);
        if (call->type->shape.base == GLSL_FLOAT)
            result[i].f = (float)value;
        else
            result[i].u = (uint32_t)(int64_t)value;
    }
}
