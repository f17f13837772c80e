// The built-in variables and constants of GLSL ES 1.00, chapter 7. A variable joins the shader the first time
// that the source mentions it.
#include "glsl/check.h"
#include "glsl/lexer.h"

static const struct {
    const char *name;
    uint8_t storage; // GlslStorage
    uint8_t base;    // GlslBase
    uint8_t rows;
    uint8_t precision; // GlslPrecision
    Availability availability;
} variables[GLSL_VAR_COUNT] = {
    [GLSL_VAR_VERTEX_ID] = {"gl_VertexID", GLSL_STORAGE_INPUT, GLSL_INT, 1, GLSL_HIGHP, {{0, IN_VERTEX}, 0}},
    [GLSL_VAR_INSTANCE_ID] =
        {"gl_InstanceID", GLSL_STORAGE_INPUT, GLSL_INT, 1, GLSL_HIGHP, {{0, IN_VERTEX}, 0}},
    [GLSL_VAR_POSITION] =
        {"gl_Position", GLSL_STORAGE_OUTPUT, GLSL_FLOAT, 4, GLSL_HIGHP, {{IN_VERTEX, IN_VERTEX}, 0}},
    [GLSL_VAR_POINT_SIZE] =
        {"gl_PointSize", GLSL_STORAGE_OUTPUT, GLSL_FLOAT, 1, GLSL_MEDIUMP, {{IN_VERTEX, IN_VERTEX}, 0}},
    [GLSL_VAR_FRAG_COORD] =
        {"gl_FragCoord", GLSL_STORAGE_INPUT, GLSL_FLOAT, 4, GLSL_MEDIUMP, {{IN_FRAGMENT, IN_FRAGMENT}, 0}},
    [GLSL_VAR_FRONT_FACING] = {"gl_FrontFacing",
                               GLSL_STORAGE_INPUT,
                               GLSL_BOOL,
                               1,
                               GLSL_NO_PRECISION,
                               {{IN_FRAGMENT, IN_FRAGMENT}, 0}},
    [GLSL_VAR_POINT_COORD] =
        {"gl_PointCoord", GLSL_STORAGE_INPUT, GLSL_FLOAT, 2, GLSL_MEDIUMP, {{IN_FRAGMENT, IN_FRAGMENT}, 0}},
    [GLSL_VAR_FRAG_COLOR] =
        {"gl_FragColor", GLSL_STORAGE_OUTPUT, GLSL_FLOAT, 4, GLSL_MEDIUMP, {{IN_FRAGMENT, 0}, 0}},
    [GLSL_VAR_FRAG_DATA] =
        {"gl_FragData", GLSL_STORAGE_OUTPUT, GLSL_FLOAT, 4, GLSL_MEDIUMP, {{IN_FRAGMENT, 0}, 0}},
    [GLSL_VAR_FRAG_DEPTH] = {"gl_FragDepthEXT",
                             GLSL_STORAGE_OUTPUT,
                             GLSL_FLOAT,
                             1,
                             GLSL_HIGHP,
                             {{IN_FRAGMENT, 0}, GLSL_EXT_FRAG_DEPTH}},
    [GLSL_VAR_DEPTH_RANGE] =
        {"gl_DepthRange", GLSL_STORAGE_UNIFORM, GLSL_FLOAT, 1, GLSL_NO_PRECISION, {{IN_BOTH, IN_BOTH}, 0}},
};

static const struct {
    const char *name;
    int32_t value;
    uint32_t extension; // Where the context lacks it, the value is 1.
} constants[] = {
    {"gl_MaxVertexAttribs", GLSL_MAX_ATTRIBUTES, 0},
    {"gl_MaxVertexUniformVectors", GLSL_MAX_UNIFORM_VECTORS, 0},
    {"gl_MaxFragmentUniformVectors", GLSL_MAX_UNIFORM_VECTORS, 0},
    {"gl_MaxVaryingVectors", GLSL_MAX_VARYING_VECTORS, 0},
    {"gl_MaxVertexTextureImageUnits", GLSL_MAX_STAGE_SAMPLERS, 0},
    {"gl_MaxTextureImageUnits", GLSL_MAX_STAGE_SAMPLERS, 0},
    {"gl_MaxCombinedTextureImageUnits", GLSL_MAX_SAMPLERS, 0},
    {"gl_MaxDrawBuffers", GLSL_MAX_DRAW_BUFFERS, GLSL_EXT_DRAW_BUFFERS},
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

static GlslVariable *add_variable(Compiler *c, GlslBuiltinVariable builtin, uint32_t line) {
    const GlslType *type = glsl_vector_type(variables[builtin].base, variables[builtin].rows);
    bool has_draw_buffers = c->shader->enabled_extensions & GLSL_EXT_DRAW_BUFFERS;
    if (builtin == GLSL_VAR_FRAG_DATA)
        type = glsl_array_type(c, line, type, has_draw_buffers ? GLSL_MAX_DRAW_BUFFERS : 1);
    if (builtin == GLSL_VAR_DEPTH_RANGE)
        type = depth_range_type(c);

    GlslVariable variable = {
        .name = variables[builtin].name,
        .type = type,
        .line = line,
        .storage = variables[builtin].storage,
        .builtin = builtin,
        .precision = variables[builtin].precision,
        .is_invariant = c->all_invariant && variables[builtin].storage == GLSL_STORAGE_OUTPUT,
    };
    return glsl_add_variable(c, variable);
}

GlslVariable *glsl_builtin_variable(Compiler *c, const Token *name) {
    for (unsigned builtin = GLSL_NOT_BUILTIN + 1; builtin < GLSL_VAR_COUNT; builtin++) {
        if (strcmp(variables[builtin].name, name->name->text) != 0 ||
            !variables[builtin].availability.stages[c->dialect])
            continue;
        glsl_check_available(c, name->line, name->name->text, variables[builtin].availability);
        if (!c->shader->builtins[builtin])
            c->shader->builtins[builtin] = add_variable(c, builtin, name->line);
        return c->shader->builtins[builtin];
    }
    return NULL;
}

GlslExpression *glsl_builtin_constant(Compiler *c, const Token *name) {
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (strcmp(constants[i].name, name->name->text) != 0)
            continue;
        bool is_lacking = constants[i].extension & ~c->shader->options.extensions;
        return glsl_literal(c, name->line, GLSL_INT, (GlslScalar){.i = is_lacking ? 1 : constants[i].value});
    }
    return NULL;
}

void glsl_suggest_builtin_variable(Suggestion *suggestion) {
    for (unsigned builtin = GLSL_NOT_BUILTIN + 1; builtin < GLSL_VAR_COUNT; builtin++)
        glsl_suggest(suggestion, variables[builtin].name);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        glsl_suggest(suggestion, constants[i].name);
}
