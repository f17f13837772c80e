// The built-in variables and constants of GLSL ES 1.00 and 3.00, chapter 7, and of the extensions. A
// variable joins the shader the first time that the source mentions it.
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

enum {
    DISTANCES = GLSL_ANGLE_CLIP_CULL_DISTANCE,
    SAMPLES = GLSL_OES_SAMPLE_VARIABLES,
    TWO_SOURCES = GLSL_EXT_BLEND_FUNC_EXTENDED,
};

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

    VARIABLE("gl_DrawID", DRAW_ID, UNIFORM, INT, 1, HIGHP, {{IN_VERTEX, IN_VERTEX}, GLSL_ANGLE_MULTI_DRAW}),
    VARIABLE("gl_ViewID_OVR", VIEW_ID, UNIFORM, UINT, 1, HIGHP, {{0, IN_BOTH}, GLSL_OVR_MULTIVIEW2}),
    VARIABLE("gl_ClipDistance", CLIP_DISTANCE, OUTPUT, FLOAT, 1, HIGHP, {{0, IN_BOTH}, DISTANCES}),
    VARIABLE("gl_CullDistance", CULL_DISTANCE, OUTPUT, FLOAT, 1, HIGHP, {{0, IN_BOTH}, DISTANCES}),
    VARIABLE("gl_SampleID", SAMPLE_ID, INPUT, INT, 1, LOWP, {{0, IN_FRAGMENT}, SAMPLES}),
    VARIABLE("gl_SamplePosition", SAMPLE_POSITION, INPUT, FLOAT, 2, MEDIUMP, {{0, IN_FRAGMENT}, SAMPLES}),
    VARIABLE("gl_SampleMaskIn", SAMPLE_MASK_IN, INPUT, INT, 1, HIGHP, {{0, IN_FRAGMENT}, SAMPLES}),
    VARIABLE("gl_NumSamples", NUM_SAMPLES, INPUT, INT, 1, LOWP, {{0, IN_FRAGMENT}, SAMPLES}),
    VARIABLE("gl_SampleMask", SAMPLE_MASK, OUTPUT, INT, 1, HIGHP, {{0, IN_FRAGMENT}, SAMPLES}),
    VARIABLE("gl_SecondaryFragColorEXT", SECONDARY_FRAG_COLOR, OUTPUT, FLOAT, 4, MEDIUMP,
             {{IN_FRAGMENT, 0}, TWO_SOURCES}),
    VARIABLE("gl_SecondaryFragDataEXT", SECONDARY_FRAG_DATA, OUTPUT, FLOAT, 4, MEDIUMP,
             {{IN_FRAGMENT, 0}, TWO_SOURCES}),
};

#define LIMIT(field) offsetof(GlslLimits, field)

static const struct {
    const char *name;
    int32_t value; // 0 for one that depends on the device,
    Availability availability;
    size_t limit; // and is at this offset of its GlslLimits.
} constants[] = {
    {"gl_MaxVertexAttribs", GLSL_MAX_ATTRIBUTES, {{IN_BOTH, IN_BOTH}, 0}},
    {"gl_MaxVertexUniformVectors", 0, {{IN_BOTH, IN_BOTH}, 0}, LIMIT(uniform_vectors)},
    {"gl_MaxFragmentUniformVectors", 0, {{IN_BOTH, IN_BOTH}, 0}, LIMIT(uniform_vectors)},
    {"gl_MaxVaryingVectors", 0, {{IN_BOTH, 0}, 0}, LIMIT(varying_vectors)},
    {"gl_MaxVertexOutputVectors", 0, {{0, IN_BOTH}, 0}, LIMIT(varying_vectors)},
    {"gl_MaxFragmentInputVectors", 0, {{0, IN_BOTH}, 0}, LIMIT(varying_vectors)},
    {"gl_MaxVertexTextureImageUnits", 0, {{IN_BOTH, IN_BOTH}, 0}, LIMIT(stage_samplers)},
    {"gl_MaxTextureImageUnits", 0, {{IN_BOTH, IN_BOTH}, 0}, LIMIT(stage_samplers)},
    {"gl_MaxCombinedTextureImageUnits", GLSL_MAX_SAMPLERS, {{IN_BOTH, IN_BOTH}, 0}},
    {"gl_MaxDrawBuffers", GLSL_MAX_DRAW_BUFFERS, {{IN_BOTH, IN_BOTH}, 0}},
    {"gl_MinProgramTexelOffset", GLSL_MIN_TEXEL_OFFSET, {{0, IN_BOTH}, 0}},
    {"gl_MaxProgramTexelOffset", GLSL_MAX_TEXEL_OFFSET, {{0, IN_BOTH}, 0}},
    {"gl_MaxClipDistances", GLSL_MAX_DISTANCES, {{0, IN_BOTH}, DISTANCES}},
    {"gl_MaxCullDistances", GLSL_MAX_DISTANCES, {{0, IN_BOTH}, DISTANCES}},
    {"gl_MaxCombinedClipAndCullDistances", 0, {{0, IN_BOTH}, DISTANCES}, LIMIT(combined_distances)},
    {"gl_MaxSamples", GLSL_MAX_SAMPLES, {{0, IN_BOTH}, SAMPLES}},
    {"gl_MaxDualSourceDrawBuffersEXT", GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS, {{IN_BOTH, IN_BOTH}, TWO_SOURCES}},
};

static bool is_in_stage(const Compiler *c, Availability availability) {
    return availability.stages[c->dialect] >> c->shader->stage & 1;
}

// One that the shader's version does not have is never lacking.
static bool lacks_extension(const Compiler *c, uint32_t extension) {
    uint32_t missing = extension & ~c->shader->enabled_extensions;
    return missing && missing & glsl_extensions_of(c->dialect);
}

bool glsl_is_available(const Compiler *c, Availability availability) {
    return is_in_stage(c, availability) && !lacks_extension(c, availability.extension);
}

void glsl_check_available(Compiler *c, uint32_t line, const char *name, Availability availability) {
    const GlslShader *shader = c->shader;
    uint32_t extension = availability.extension;
    if (!is_in_stage(c, availability))
        glsl_error(
            c, line, name,
            "not available in a %s shader, in this form; was this source meant for the other kind of shader?",
            glsl_stage_name(shader->stage));
    if (!glsl_is_available(c, availability) && shader->options.es3 &&
        extension & ~shader->options.extensions & ~glsl_extensions_of(DIALECT_300))
        glsl_error(c, line, name,
                   "in this context it needs GLSL ES 3.00: start the shader with #version 300 es");
    if (!glsl_is_available(c, availability))
        glsl_error(
            c, line, name, "it needs the line '#extension %s : enable'%s", glsl_extension_alias(c, extension),
            shader->options.extensions & extension ? "" : ", and that extension enabled in the context");
    if (extension & c->warned_extensions)
        glsl_warn(c, line, name, "the extension %s is being used", glsl_extension_alias(c, extension));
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

// 0 for what is no array.
static uint32_t length_of(const Compiler *c, GlslBuiltinVariable builtin) {
    switch (builtin) {
    case GLSL_VAR_FRAG_DATA:
        return c->shader->enabled_extensions & GLSL_EXT_DRAW_BUFFERS ? GLSL_MAX_DRAW_BUFFERS : 1;
    case GLSL_VAR_SECONDARY_FRAG_DATA:
        return GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS;
    case GLSL_VAR_CLIP_DISTANCE:
    case GLSL_VAR_CULL_DISTANCE:
        return GLSL_MAX_DISTANCES; // Until its size is known.
    case GLSL_VAR_SAMPLE_MASK_IN:
    case GLSL_VAR_SAMPLE_MASK:
        return (GLSL_MAX_SAMPLES + 31) / 32;
    default:
        return 0;
    }
}

static GlslVariable *add_variable(Compiler *c, const BuiltinVariable *row, uint32_t line) {
    const GlslType *type = glsl_vector_type(row->base, row->rows);
    uint32_t length = length_of(c, row->builtin);
    if (length)
        type = glsl_array_type(c, line, type, length);
    if (row->builtin == GLSL_VAR_DEPTH_RANGE)
        type = depth_range_type(c);

    bool is_distances = row->availability.extension == DISTANCES;
    GlslStorage storage =
        is_distances && c->shader->stage == GLSL_FRAGMENT ? GLSL_STORAGE_INPUT : row->storage;
    GlslVariable variable = {
        .name = row->name,
        .type = type,
        .line = line,
        .storage = storage,
        .builtin = row->builtin,
        .precision = row->precision,
        .is_invariant = c->all_invariant && storage == GLSL_STORAGE_OUTPUT,
        .is_second_color = row->availability.extension == TWO_SOURCES,
    };
    GlslVariable *added = glsl_add_variable(c, variable);
    c->facts.items[added->id].implied_length = is_distances;
    return added;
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
        if (!constants[i].availability.stages[c->dialect] || strcmp(constants[i].name, name->name->text) != 0)
            continue;
        glsl_check_available(c, name->line, constants[i].name, constants[i].availability);
        bool is_lacking = !options->es3 && !(options->extensions & GLSL_EXT_DRAW_BUFFERS) &&
                          strcmp(constants[i].name, "gl_MaxDrawBuffers") == 0;
        int32_t value = constants[i].value;
        if (!value)
            memcpy(&value, (const char *)&options->limits + constants[i].limit, sizeof value);
        return glsl_literal(c, name->line, GLSL_INT, (GlslScalar){.i = is_lacking ? 1 : value});
    }
    return NULL;
}

void glsl_suggest_builtin_variable(Suggestion *suggestion, Dialect dialect) {
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (variables[i].availability.stages[dialect])
            glsl_suggest(suggestion, variables[i].name);
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (constants[i].availability.stages[dialect])
            glsl_suggest(suggestion, constants[i].name);
}
