// Finds the overload of a built-in function that a call means. A name is looked up in builtin_table.c the
// first time that a shader calls it.
#include "glsl/builtin_table.h"

static const struct {
    const char *generic_name; // NULL if `shape` is all of it.
    GlslShape shape;          // A generic one's has its least size.
} patterns[] = {
    [GEN] = {"genType", GLSL_PLAIN_SHAPE(FLOAT, 1, 1)},
    [GEN_I] = {"genIType", GLSL_PLAIN_SHAPE(INT, 1, 1)},
    [GEN_U] = {"genUType", GLSL_PLAIN_SHAPE(UINT, 1, 1)},
    [GEN_B] = {"genBType", GLSL_PLAIN_SHAPE(BOOL, 1, 1)},
    [VEC] = {"vec", GLSL_PLAIN_SHAPE(FLOAT, 1, 2)},
    [IVEC] = {"ivec", GLSL_PLAIN_SHAPE(INT, 1, 2)},
    [UVEC] = {"uvec", GLSL_PLAIN_SHAPE(UINT, 1, 2)},
    [BVEC] = {"bvec", GLSL_PLAIN_SHAPE(BOOL, 1, 2)},
    [MAT] = {"mat", GLSL_PLAIN_SHAPE(FLOAT, 2, 2)},
    [SQUARE] = {"square mat", GLSL_PLAIN_SHAPE(FLOAT, 2, 2)},
    [OTHER_VEC] = {"vec", GLSL_PLAIN_SHAPE(FLOAT, 1, 2)},
    [G_2D] = {"gsampler2D", GLSL_SAMPLER_SHAPE(FLOAT, 2D)},
    [G_3D] = {"gsampler3D", GLSL_SAMPLER_SHAPE(FLOAT, 3D)},
    [G_CUBE] = {"gsamplerCube", GLSL_SAMPLER_SHAPE(FLOAT, CUBE)},
    [G_ARRAY] = {"gsampler2DArray", GLSL_SAMPLER_SHAPE(FLOAT, 2D_ARRAY)},
    [BOOL] = {NULL, GLSL_PLAIN_SHAPE(BOOL, 1, 1)},
    [INT] = {NULL, GLSL_PLAIN_SHAPE(INT, 1, 1)},
    [UINT] = {NULL, GLSL_PLAIN_SHAPE(UINT, 1, 1)},
    [FLOAT] = {NULL, GLSL_PLAIN_SHAPE(FLOAT, 1, 1)},
    [VEC2] = {NULL, GLSL_PLAIN_SHAPE(FLOAT, 1, 2)},
    [VEC3] = {NULL, GLSL_PLAIN_SHAPE(FLOAT, 1, 3)},
    [VEC4] = {NULL, GLSL_PLAIN_SHAPE(FLOAT, 1, 4)},
    [IVEC2] = {NULL, GLSL_PLAIN_SHAPE(INT, 1, 2)},
    [IVEC3] = {NULL, GLSL_PLAIN_SHAPE(INT, 1, 3)},
    [SAMPLER_2D] = {NULL, GLSL_SAMPLER_SHAPE(FLOAT, 2D)},
    [SAMPLER_CUBE] = {NULL, GLSL_SAMPLER_SHAPE(FLOAT, CUBE)},
    [SHADOW_2D] = {NULL, GLSL_SHADOW_SHAPE(2D)},
    [SHADOW_CUBE] = {NULL, GLSL_SHADOW_SHAPE(CUBE)},
    [SHADOW_ARRAY] = {NULL, GLSL_SHADOW_SHAPE(2D_ARRAY)},
};

static const Availability availabilities[] = {
    [ANYWHERE] = {{IN_BOTH, IN_BOTH}, 0},
    [ES100] = {{IN_BOTH, 0}, 0},
    [ES100_VERTEX] = {{IN_VERTEX, 0}, 0},
    [ES100_FRAGMENT] = {{IN_FRAGMENT, 0}, 0},
    [ES300] = {{0, IN_BOTH}, 0},
    [ES300_FRAGMENT] = {{0, IN_FRAGMENT}, 0},
    [DERIVATIVES] = {{IN_FRAGMENT, IN_FRAGMENT}, GLSL_OES_STANDARD_DERIVATIVES},
    [TEXTURE_LOD] = {{IN_FRAGMENT, 0}, GLSL_EXT_SHADER_TEXTURE_LOD},
    [TEXTURE_GRAD] = {{IN_BOTH, 0}, GLSL_EXT_SHADER_TEXTURE_LOD},
    [INTERPOLATION] = {{0, IN_FRAGMENT}, GLSL_OES_SHADER_MULTISAMPLE_INTERPOLATION},
};

static bool is_in(const Builtin *row, Dialect dialect) {
    return availabilities[row->where].stages[dialect];
}

// The name's first row, or glsl_builtins_end.
static const Builtin *first_overload(Name *name) {
    if (!name->overloads) {
        const Builtin *low = glsl_builtins;
        for (const Builtin *high = glsl_builtins_end; low < high;) {
            const Builtin *middle = low + (high - low) / 2;
            if (strcmp(middle->name, name->text) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        name->overloads =
            low < glsl_builtins_end && strcmp(low->name, name->text) == 0 ? low : glsl_builtins_end;
    }
    return name->overloads;
}

static const Builtin *next_overload(const Builtin *row) {
    return row + 1 < glsl_builtins_end && strcmp(row[1].name, row->name) == 0 ? row + 1 : glsl_builtins_end;
}

// The pattern's type when the first generic argument is like `model`, and the last argument like `last`.
// NULL if it has none then.
static const GlslType *instantiate(Pattern pattern, GlslShape model, GlslShape last) {
    GlslShape shape = patterns[pattern].shape;
    switch (pattern) {
    case TRANSPOSED:
        return glsl_matrix_type(model.rows, model.columns);
    case OUTER:
        return glsl_matrix_type(last.rows, model.rows);
    case GVEC4:
        return glsl_vector_type(model.texel, 4);
    case OTHER_VEC:
        model = last;
        break;
    case SQUARE:
        model.columns = model.rows;
        break;
    default:
        break;
    }
    if (!patterns[pattern].generic_name)
        return glsl_shape_type(shape);
    if (shape.base == GLSL_SAMPLER) {
        shape.texel = model.texel;
        return model.base == GLSL_SAMPLER ? glsl_shape_type(shape) : NULL;
    }
    if (model.rows < shape.rows || (model.columns > 1) != (shape.columns > 1))
        return NULL;
    shape.rows = model.rows;
    shape.columns = model.columns;
    return glsl_shape_type(shape);
}

// The result's type, or NULL if the overload does not take these.
static const GlslType *match(const Builtin *builtin, const GlslType *const *types, size_t count) {
    if (!count || (count < BUILTIN_MAX_PARAMETERS && builtin->parameters[count]))
        return NULL;
    GlslShape last = types[count - 1]->shape;
    GlslShape model = {0};
    for (size_t i = 0; i < count; i++) {
        Pattern pattern = builtin->parameters[i];
        if (!model.rows && patterns[pattern].generic_name)
            model = types[i]->shape;
        if (pattern == NONE || instantiate(pattern, model, last) != types[i])
            return NULL;
    }
    return instantiate(builtin->result, model, last);
}

const Builtin *glsl_match_builtin(Compiler *c, Name *name, const GlslType *const *types, size_t count,
                                  const GlslType **result) {
    if (count > BUILTIN_MAX_PARAMETERS)
        return NULL;
    for (const Builtin *row = first_overload(name); row < glsl_builtins_end; row = next_overload(row)) {
        *result = is_in(row, c->dialect) ? match(row, types, count) : NULL;
        if (*result)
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

void glsl_describe_builtins(const Compiler *c, Name *name, Text *text) {
    bool has_gen_type = false;
    for (const Builtin *row = first_overload(name); row < glsl_builtins_end; row = next_overload(row)) {
        if (!is_in(row, c->dialect))
            continue;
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

bool glsl_names_builtin_function(Name *name, Dialect dialect, GlslStage stage) {
    for (const Builtin *row = first_overload(name); row < glsl_builtins_end; row = next_overload(row))
        if (availabilities[row->where].stages[dialect] >> stage & 1)
            return true;
    return false;
}

bool glsl_has_builtin_function(const Compiler *c, Name *name) {
    for (const Builtin *row = first_overload(name); row < glsl_builtins_end; row = next_overload(row))
        if (glsl_builtin_is_available(c, row))
            return true;
    return false;
}

void glsl_suggest_builtin_function(Suggestion *suggestion, Dialect dialect) {
    for (const Builtin *row = glsl_builtins; row < glsl_builtins_end; row++)
        if (is_in(row, dialect))
            glsl_suggest(suggestion, row->name);
}

const char *glsl_builtin_function_name(const GlslExpression *call) {
    for (const Builtin *row = glsl_builtins; row < glsl_builtins_end; row++)
        if (row->function == call->builtin && is_in(row, DIALECT_300))
            return row->name;
    return "";
}
