// The built-in functions of GLSL ES 1.00, chapter 8, and of the extensions. The table is static, and a name
// is looked up in it the first time that a shader calls it.
#include "glsl/check.h"

// A parameter's or result's type. All the generic ones of an overload have the same size.
typedef enum Pattern {
    NONE,
    GEN,
    VEC,
    IVEC,
    BVEC,
    MAT,
    BOOL,
    FLOAT,
    VEC2,
    VEC3,
    VEC4,
    SAMPLER_2D,
    SAMPLER_CUBE,
} Pattern;

static const struct {
    const char *generic_name; // NULL if `shape` is all of it.
    GlslShape shape;          // A generic one's has its least size.
} patterns[] = {
    [GEN] = {"genType", {GLSL_FLOAT, 1, 1, 0, 0, false}},
    [VEC] = {"vec", {GLSL_FLOAT, 2, 1, 0, 0, false}},
    [IVEC] = {"ivec", {GLSL_INT, 2, 1, 0, 0, false}},
    [BVEC] = {"bvec", {GLSL_BOOL, 2, 1, 0, 0, false}},
    [MAT] = {"mat", {GLSL_FLOAT, 2, 2, 0, 0, false}},
    [BOOL] = {NULL, {GLSL_BOOL, 1, 1, 0, 0, false}},
    [FLOAT] = {NULL, {GLSL_FLOAT, 1, 1, 0, 0, false}},
    [VEC2] = {NULL, {GLSL_FLOAT, 2, 1, 0, 0, false}},
    [VEC3] = {NULL, {GLSL_FLOAT, 3, 1, 0, 0, false}},
    [VEC4] = {NULL, {GLSL_FLOAT, 4, 1, 0, 0, false}},
    [SAMPLER_2D] = {NULL, {GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_2D, GLSL_FLOAT, false}},
    [SAMPLER_CUBE] = {NULL, {GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_CUBE, GLSL_FLOAT, false}},
};

typedef enum Where {
    ANYWHERE,
    ES100,
    ES100_VERTEX,
    ES100_FRAGMENT,
    DERIVATIVES,
    TEXTURE_LOD,
    TEXTURE_GRAD,
} Where;

static const Availability availabilities[] = {
    [ANYWHERE] = {{IN_BOTH, IN_BOTH}, 0},
    [ES100] = {{IN_BOTH, 0}, 0},
    [ES100_VERTEX] = {{IN_VERTEX, 0}, 0},
    [ES100_FRAGMENT] = {{IN_FRAGMENT, 0}, 0},
    [DERIVATIVES] = {{IN_FRAGMENT, IN_FRAGMENT}, GLSL_OES_STANDARD_DERIVATIVES},
    [TEXTURE_LOD] = {{IN_FRAGMENT, 0}, GLSL_EXT_SHADER_TEXTURE_LOD},
    [TEXTURE_GRAD] = {{IN_BOTH, 0}, GLSL_EXT_SHADER_TEXTURE_LOD},
};

struct Builtin {
    const char *name;
    uint8_t function;                           // GlslBuiltinFunction
    uint8_t result;                             // Pattern
    uint8_t parameters[BUILTIN_MAX_PARAMETERS]; // Pattern
    uint8_t where;                              // Where
};

// In strcmp's order.
static const Builtin builtins[] = {
    {"abs", GLSL_FN_ABS, GEN, {GEN}, ANYWHERE},
    {"acos", GLSL_FN_ACOS, GEN, {GEN}, ANYWHERE},
    {"all", GLSL_FN_ALL, BOOL, {BVEC}, ANYWHERE},
    {"any", GLSL_FN_ANY, BOOL, {BVEC}, ANYWHERE},
    {"asin", GLSL_FN_ASIN, GEN, {GEN}, ANYWHERE},
    {"atan", GLSL_FN_ATAN, GEN, {GEN}, ANYWHERE},
    {"atan", GLSL_FN_ATAN2, GEN, {GEN, GEN}, ANYWHERE},
    {"ceil", GLSL_FN_CEIL, GEN, {GEN}, ANYWHERE},
    {"clamp", GLSL_FN_CLAMP, GEN, {GEN, GEN, GEN}, ANYWHERE},
    {"clamp", GLSL_FN_CLAMP, GEN, {GEN, FLOAT, FLOAT}, ANYWHERE},
    {"cos", GLSL_FN_COS, GEN, {GEN}, ANYWHERE},
    {"cross", GLSL_FN_CROSS, VEC3, {VEC3, VEC3}, ANYWHERE},
    {"dFdx", GLSL_FN_DFDX, GEN, {GEN}, DERIVATIVES},
    {"dFdy", GLSL_FN_DFDY, GEN, {GEN}, DERIVATIVES},
    {"degrees", GLSL_FN_DEGREES, GEN, {GEN}, ANYWHERE},
    {"distance", GLSL_FN_DISTANCE, FLOAT, {GEN, GEN}, ANYWHERE},
    {"dot", GLSL_FN_DOT, FLOAT, {GEN, GEN}, ANYWHERE},
    {"equal", GLSL_FN_EQUAL, BVEC, {VEC, VEC}, ANYWHERE},
    {"equal", GLSL_FN_EQUAL, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"equal", GLSL_FN_EQUAL, BVEC, {BVEC, BVEC}, ANYWHERE},
    {"exp", GLSL_FN_EXP, GEN, {GEN}, ANYWHERE},
    {"exp2", GLSL_FN_EXP2, GEN, {GEN}, ANYWHERE},
    {"faceforward", GLSL_FN_FACEFORWARD, GEN, {GEN, GEN, GEN}, ANYWHERE},
    {"floor", GLSL_FN_FLOOR, GEN, {GEN}, ANYWHERE},
    {"fract", GLSL_FN_FRACT, GEN, {GEN}, ANYWHERE},
    {"fwidth", GLSL_FN_FWIDTH, GEN, {GEN}, DERIVATIVES},
    {"greaterThan", GLSL_FN_GREATER_THAN, BVEC, {VEC, VEC}, ANYWHERE},
    {"greaterThan", GLSL_FN_GREATER_THAN, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"greaterThanEqual", GLSL_FN_GREATER_THAN_EQUAL, BVEC, {VEC, VEC}, ANYWHERE},
    {"greaterThanEqual", GLSL_FN_GREATER_THAN_EQUAL, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"inversesqrt", GLSL_FN_INVERSESQRT, GEN, {GEN}, ANYWHERE},
    {"length", GLSL_FN_LENGTH, FLOAT, {GEN}, ANYWHERE},
    {"lessThan", GLSL_FN_LESS_THAN, BVEC, {VEC, VEC}, ANYWHERE},
    {"lessThan", GLSL_FN_LESS_THAN, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"lessThanEqual", GLSL_FN_LESS_THAN_EQUAL, BVEC, {VEC, VEC}, ANYWHERE},
    {"lessThanEqual", GLSL_FN_LESS_THAN_EQUAL, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"log", GLSL_FN_LOG, GEN, {GEN}, ANYWHERE},
    {"log2", GLSL_FN_LOG2, GEN, {GEN}, ANYWHERE},
    {"matrixCompMult", GLSL_FN_MATRIX_COMP_MULT, MAT, {MAT, MAT}, ANYWHERE},
    {"max", GLSL_FN_MAX, GEN, {GEN, GEN}, ANYWHERE},
    {"max", GLSL_FN_MAX, GEN, {GEN, FLOAT}, ANYWHERE},
    {"min", GLSL_FN_MIN, GEN, {GEN, GEN}, ANYWHERE},
    {"min", GLSL_FN_MIN, GEN, {GEN, FLOAT}, ANYWHERE},
    {"mix", GLSL_FN_MIX, GEN, {GEN, GEN, GEN}, ANYWHERE},
    {"mix", GLSL_FN_MIX, GEN, {GEN, GEN, FLOAT}, ANYWHERE},
    {"mod", GLSL_FN_MOD, GEN, {GEN, GEN}, ANYWHERE},
    {"mod", GLSL_FN_MOD, GEN, {GEN, FLOAT}, ANYWHERE},
    {"normalize", GLSL_FN_NORMALIZE, GEN, {GEN}, ANYWHERE},
    {"not", GLSL_FN_NOT, BVEC, {BVEC}, ANYWHERE},
    {"notEqual", GLSL_FN_NOT_EQUAL, BVEC, {VEC, VEC}, ANYWHERE},
    {"notEqual", GLSL_FN_NOT_EQUAL, BVEC, {IVEC, IVEC}, ANYWHERE},
    {"notEqual", GLSL_FN_NOT_EQUAL, BVEC, {BVEC, BVEC}, ANYWHERE},
    {"pow", GLSL_FN_POW, GEN, {GEN, GEN}, ANYWHERE},
    {"radians", GLSL_FN_RADIANS, GEN, {GEN}, ANYWHERE},
    {"reflect", GLSL_FN_REFLECT, GEN, {GEN, GEN}, ANYWHERE},
    {"refract", GLSL_FN_REFRACT, GEN, {GEN, GEN, FLOAT}, ANYWHERE},
    {"sign", GLSL_FN_SIGN, GEN, {GEN}, ANYWHERE},
    {"sin", GLSL_FN_SIN, GEN, {GEN}, ANYWHERE},
    {"smoothstep", GLSL_FN_SMOOTHSTEP, GEN, {GEN, GEN, GEN}, ANYWHERE},
    {"smoothstep", GLSL_FN_SMOOTHSTEP, GEN, {FLOAT, FLOAT, GEN}, ANYWHERE},
    {"sqrt", GLSL_FN_SQRT, GEN, {GEN}, ANYWHERE},
    {"step", GLSL_FN_STEP, GEN, {GEN, GEN}, ANYWHERE},
    {"step", GLSL_FN_STEP, GEN, {FLOAT, GEN}, ANYWHERE},
    {"tan", GLSL_FN_TAN, GEN, {GEN}, ANYWHERE},
    {"texture2D", GLSL_FN_TEXTURE, VEC4, {SAMPLER_2D, VEC2}, ES100},
    {"texture2D", GLSL_FN_TEXTURE, VEC4, {SAMPLER_2D, VEC2, FLOAT}, ES100_FRAGMENT},
    {"texture2DGradEXT", GLSL_FN_TEXTURE_GRAD, VEC4, {SAMPLER_2D, VEC2, VEC2, VEC2}, TEXTURE_GRAD},
    {"texture2DLod", GLSL_FN_TEXTURE_LOD, VEC4, {SAMPLER_2D, VEC2, FLOAT}, ES100_VERTEX},
    {"texture2DLodEXT", GLSL_FN_TEXTURE_LOD, VEC4, {SAMPLER_2D, VEC2, FLOAT}, TEXTURE_LOD},
    {"texture2DProj", GLSL_FN_TEXTURE_PROJ, VEC4, {SAMPLER_2D, VEC3}, ES100},
    {"texture2DProj", GLSL_FN_TEXTURE_PROJ, VEC4, {SAMPLER_2D, VEC3, FLOAT}, ES100_FRAGMENT},
    {"texture2DProj", GLSL_FN_TEXTURE_PROJ, VEC4, {SAMPLER_2D, VEC4}, ES100},
    {"texture2DProj", GLSL_FN_TEXTURE_PROJ, VEC4, {SAMPLER_2D, VEC4, FLOAT}, ES100_FRAGMENT},
    {"texture2DProjGradEXT", GLSL_FN_TEXTURE_PROJ_GRAD, VEC4, {SAMPLER_2D, VEC3, VEC2, VEC2}, TEXTURE_GRAD},
    {"texture2DProjGradEXT", GLSL_FN_TEXTURE_PROJ_GRAD, VEC4, {SAMPLER_2D, VEC4, VEC2, VEC2}, TEXTURE_GRAD},
    {"texture2DProjLod", GLSL_FN_TEXTURE_PROJ_LOD, VEC4, {SAMPLER_2D, VEC3, FLOAT}, ES100_VERTEX},
    {"texture2DProjLod", GLSL_FN_TEXTURE_PROJ_LOD, VEC4, {SAMPLER_2D, VEC4, FLOAT}, ES100_VERTEX},
    {"texture2DProjLodEXT", GLSL_FN_TEXTURE_PROJ_LOD, VEC4, {SAMPLER_2D, VEC3, FLOAT}, TEXTURE_LOD},
    {"texture2DProjLodEXT", GLSL_FN_TEXTURE_PROJ_LOD, VEC4, {SAMPLER_2D, VEC4, FLOAT}, TEXTURE_LOD},
    {"textureCube", GLSL_FN_TEXTURE, VEC4, {SAMPLER_CUBE, VEC3}, ES100},
    {"textureCube", GLSL_FN_TEXTURE, VEC4, {SAMPLER_CUBE, VEC3, FLOAT}, ES100_FRAGMENT},
    {"textureCubeGradEXT", GLSL_FN_TEXTURE_GRAD, VEC4, {SAMPLER_CUBE, VEC3, VEC3, VEC3}, TEXTURE_GRAD},
    {"textureCubeLod", GLSL_FN_TEXTURE_LOD, VEC4, {SAMPLER_CUBE, VEC3, FLOAT}, ES100_VERTEX},
    {"textureCubeLodEXT", GLSL_FN_TEXTURE_LOD, VEC4, {SAMPLER_CUBE, VEC3, FLOAT}, TEXTURE_LOD},
};

static const Builtin *const builtins_end = builtins + COUNT_OF(builtins);

// The name's first row, or builtins_end.
static const Builtin *first_overload(Name *name) {
    if (!name->overloads) {
        const Builtin *low = builtins;
        for (const Builtin *high = builtins_end; low < high;) {
            const Builtin *middle = low + (high - low) / 2;
            if (strcmp(middle->name, name->text) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        name->overloads = low < builtins_end && strcmp(low->name, name->text) == 0 ? low : builtins_end;
    }
    return name->overloads;
}

static const Builtin *next_overload(const Builtin *row) {
    return row + 1 < builtins_end && strcmp(row[1].name, row->name) == 0 ? row + 1 : builtins_end;
}

// The pattern's type when generic ones have the size of `model`; NULL if it has none of that size.
static const GlslType *instantiate(Pattern pattern, GlslShape model) {
    GlslShape shape = patterns[pattern].shape;
    if (patterns[pattern].generic_name) {
        if (model.rows < shape.rows || (model.columns > 1) != (shape.columns > 1))
            return NULL;
        shape.rows = model.rows;
        shape.columns = model.columns;
    }
    return glsl_shape_type(shape);
}

// The result's type, or NULL if the overload does not take these.
static const GlslType *match(const Builtin *builtin, const GlslType *const *types, size_t count) {
    if (count < BUILTIN_MAX_PARAMETERS && builtin->parameters[count])
        return NULL;
    GlslShape model = {0};
    for (size_t i = 0; i < count; i++) {
        Pattern pattern = builtin->parameters[i];
        if (!model.rows && patterns[pattern].generic_name)
            model = types[i]->shape;
        if (pattern == NONE || instantiate(pattern, model) != types[i])
            return NULL;
    }
    return instantiate(builtin->result, model);
}

const Builtin *glsl_match_builtin(Compiler *c, Name *name, const GlslType *const *types, size_t count,
                                  const GlslType **result) {
    if (count > BUILTIN_MAX_PARAMETERS)
        return NULL;
    for (const Builtin *row = first_overload(name); row < builtins_end; row = next_overload(row)) {
        *result = match(row, types, count);
        if (*result && availabilities[row->where].stages[c->dialect])
            return row;
    }
    return NULL;
}

bool glsl_builtin_is_available(const Compiler *c, const Builtin *builtin) {
    return glsl_is_available(c, availabilities[builtin->where]);
}

GlslBuiltinFunction glsl_use_builtin(Compiler *c, uint32_t line, const Builtin *builtin) {
    glsl_check_available(c, line, builtin->name, availabilities[builtin->where]);
    return builtin->function;
}

void glsl_describe_builtins(Name *name, Text *text) {
    bool has_gen_type = false;
    for (const Builtin *row = first_overload(name); row < builtins_end; row = next_overload(row)) {
        text_print(text, "%s(", text->length ? " or " : "");
        for (size_t i = 0; i < BUILTIN_MAX_PARAMETERS && row->parameters[i]; i++) {
            Pattern pattern = row->parameters[i];
            const char *generic_name = patterns[pattern].generic_name;
            text_print(text, "%s%s", i ? ", " : "",
                       generic_name ? generic_name : glsl_shape_type(patterns[pattern].shape)->name);
            has_gen_type |= pattern == GEN;
        }
        text_print(text, ")");
    }
    if (has_gen_type)
        text_print(text, ", where genType is one of float, vec2, vec3 and vec4");
}

void glsl_suggest_builtin_function(Suggestion *suggestion) {
    for (const Builtin *row = builtins; row < builtins_end; row++)
        glsl_suggest(suggestion, row->name);
}

const char *glsl_builtin_function_name(const GlslExpression *call) {
    GlslShape first = call->operands[0]->type->shape;
    for (const Builtin *row = builtins; row < builtins_end; row++)
        if (row->function == call->builtin && patterns[row->parameters[0]].shape.texture == first.texture)
            return row->name;
    return "";
}
