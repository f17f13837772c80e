// The built-in variables and constants of GLSL ES 1.00 and 3.00, chapter 7. A variable joins the shader the
// first time that the source mentions it.
#include "glsl/check.h"
#include "glsl/lexer.h"

typedef struct BuiltinVariable {
    const char *name;
    uint8_t builtin; // GlslBuiltinVariable
    uint8_t storage; // GlslStorage
    uint8_t base;    // GlslBase
    uint8_t rows;
    uint8_t precision; // GlslPrecision
    Availability availability;
} BuiltinVariable;

#define VARIABLE(name, builtin, storage, base, rows, precision, ...)                                         \
    { name, GLSL_VAR_##builtin, GLSL_STORAGE_##storage, GLSL_##base, rows, GLSL_##precision, __VA_ARGS__ }

static const BuiltinVariable variables[] = {
    VARIABLE("gl_VertexID", VERTEX_ID, INPUT, INT, 1, HIGHP, {{0, IN_VERTEX}, 0}),
    VARIABLE("gl_InstanceID", INSTANCE_ID, INPUT, INT, 1, HIGHP, {{0, IN_VERTEX}, 0}),
    VARIABLE("gl_Position", POSITION, OUTPUT, FLOAT, 4, HIGHP, {{IN_VERTEX, IN_VERTEX}, 0}),
    VARIABLE("gl_PointSize", POINT_SIZE, OUTPUT, FLOAT, 1, MEDIUMP, {{IN_VERTEX, IN_VERTEX}, 0}),
    VARIABLE("gl_FragCoord", FRAG_COORD, INPUT, FLOAT, 4, MEDIUMP, {{IN_FRAGMENT, IN_FRAGMENT}, 0}),
    VARIABLE("gl_FrontFacing", FRONT_FACING, INPUT, BOOL, 1, NO_PRECISION, {{IN_FRAGMENT, IN_FRAGMENT}, 0}),
    VARIABLE("gl_PointCoord", POINT_COORD, INPUT, FLOAT, 2, MEDIUMP, {{IN_FRAGMENT, IN_FRAGMENT}, 0}),
    VARIABLE("gl_FragColor", FRAG_COLOR, OUTPUT, FLOAT, 4, MEDIUMP, {{IN_FRAGMENT, 0}, 0}),
    VARIABLE("gl_FragData", FRAG_DATA, OUTPUT, FLOAT, 4, MEDIUMP, {{IN_FRAGMENT, 0}, 0}),
    VARIABLE("gl_FragDepthEXT", FRAG_DEPTH, OUTPUT, FLOAT, 1, HIGHP, {{IN_FRAGMENT, 0}, GLSL_EXT_FRAG_DEPTH}),
    VARIABLE("gl_FragDepth", FRAG_DEPTH, OUTPUT, FLOAT, 1, HIGHP, {{0, IN_FRAGMENT}, 0}),
    VARIABLE("gl_DepthRange", DEPTH_RANGE, UNIFORM, FLOAT, 1, NO_PRECISION, {{IN_BOTH, IN_BOTH}, 0}),
};

static const struct {
    const char *name;
    int32_t value;
    bool is_in[DIALECT_COUNT];
    uint32_t extension; // Where an ES 2.0 context lacks it, the value is 1.
} constants[] = {
    {"gl_MaxVertexAttribs", GLSL_MAX_ATTRIBUTES, {true, true}, 0},
    {"gl_MaxVertexUniformVectors", GLSL_MAX_UNIFORM_VECTORS, {true, true}, 0},
    {"gl_MaxFragmentUniformVectors", GLSL_MAX_UNIFORM_VECTORS, {true, true}, 0},
    {"gl_MaxVaryingVectors", GLSL_MAX_VARYING_VECTORS, {true, false}, 0},
    {"gl_MaxVertexOutputVectors", GLSL_MAX_VARYING_VECTORS, {false, true}, 0},
    {"gl_MaxFragmentInputVectors", GLSL_MAX_VARYING_VECTORS, {false, true}, 0},
    {"gl_MaxVertexTextureImageUnits", GLSL_MAX_STAGE_SAMPLERS, {true, true}, 0},
    {"gl_MaxTextureImageUnits", GLSL_MAX_STAGE_SAMPLERS, {true, true}, 0},
    {"gl_MaxCombinedTextureImageUnits", GLSL_MAX_SAMPLERS, {true, true}, 0},
    {"gl_MaxDrawBuffers", GLSL_MAX_DRAW_BUFFERS, {true, true}, GLSL_EXT_DRAW_BUFFERS},
    {"gl_MinProgramTexelOffset", GLSL_MIN_TEXEL_OFFSET, {false, true}, 0},
    {"gl_MaxProgramTexelOffset", GLSL_MAX_TEXEL_OFFSET, {false, true}, 0},
};

static bool is_in_stage(const Compiler *c, Availability availability) {
    return availability.stages[c->dialect] >> c->shader->stage & 1;
}

bool glsl_is_available(const Compiler *c, Availability availability) {
    uint32_t needed = c->dialect == DIALECT_100 ? availability.extension : 0;
    return is_in_stage(c, availability) && !(needed & ~c->shader->enabled_extensions);
}

void glsl_check_available(Compiler *c, uint32_t line, const char *name, Availability availability) {
    const GlslShader *shader = c->shader;
    uint32_t extension = availability.extension;
    if (!is_in_stage(c, availability))
        glsl_error(c, line, name, "not available in a %s shader, in this form",
                   glsl_stage_name(shader->stage));
    if (!glsl_is_available(c, availability) && shader->options.es3 &&
        !(shader->options.extensions & extension))
        glsl_error(c, line, name,
                   "in this context it needs GLSL ES 3.00: start the shader with #version 300 es");
    if (!glsl_is_available(c, availability))
        glsl_error(
            c, line, name, "it needs the line '#extension %s : enable'%s", glsl_extension_name(extension),
            shader->options.extensions & extension ? "" : ", and that extension enabled in the context");
    if (extension & c->warned_extensions)
        glsl_warn(c, line, name, "the extension %s is being used", glsl_extension_name(extension));
}

static const GlslType *depth_range_type(Compiler *c) {
    static const char *const fields[GLSL_DEPTH_RANGE_WORDS] = {"near", "far", "diff"};
    StructBuilder builder = glsl_begin_struct(c, "gl_DepthRangeParameters");
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        Token name = {.name = glsl_intern(c, fields[i], strlen(fields[i]))};
        glsl_add_field(c, &builder, &name, glsl_vector_type(GLSL_FLOAT, 1), GLSL_HIGHP);
    }
    return glsl_end_struct(&builder);
}

static GlslVariable *add_variable(Compiler *c, const BuiltinVariable *row, uint32_t line) {
    const GlslType *type = glsl_vector_type(row->base, row->rows);
    bool has_draw_buffers = c->shader->enabled_extensions & GLSL_EXT_DRAW_BUFFERS;
    if (row->builtin == GLSL_VAR_FRAG_DATA)
        type = glsl_array_type(c, line, type, has_draw_buffers ? GLSL_MAX_DRAW_BUFFERS : 1);
    if (row->builtin == GLSL_VAR_DEPTH_RANGE)
        type = depth_range_type(c);

    GlslVariable variable = {
        .name = row->name,
        .type = type,
        .line = line,
        .storage = row->storage,
        .builtin = row->builtin,
        .precision = row->precision,
        .is_invariant = c->all_invariant && row->storage == GLSL_STORAGE_OUTPUT,
    };
    return glsl_add_variable(c, variable);
}

GlslVariable *glsl_builtin_variable(Compiler *c, const Token *name) {
    for (const BuiltinVariable *row = variables; row < variables + COUNT_OF(variables); row++) {
        if (!row->availability.stages[c->dialect] || strcmp(row->name, name->name->text) != 0)
            continue;
        glsl_check_available(c, name->line, row->name, row->availability);
        if (!c->shader->builtins[row->builtin])
            c->shader->builtins[row->builtin] = add_variable(c, row, name->line);
        return c->shader->builtins[row->builtin];
    }
    return NULL;
}

GlslExpression *glsl_builtin_constant(Compiler *c, const Token *name) {
    const GlslOptions *options = &c->shader->options;
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (!constants[i].is_in[c->dialect] || strcmp(constants[i].name, name->name->text) != 0)
            continue;
        bool is_lacking = !options->es3 && constants[i].extension & ~options->extensions;
        return glsl_literal(c, name->line, GLSL_INT, (GlslScalar){.i = is_lacking ? 1 : constants[i].value});
    }
    return NULL;
}

void glsl_suggest_builtin_variable(Suggestion *suggestion, Dialect dialect) {
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (variables[i].availability.stages[dialect])
            glsl_suggest(suggestion, variables[i].name);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].is_in[dialect])
            glsl_suggest(suggestion, constants[i].name);
}
