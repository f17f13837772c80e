// Translates a program's types and interface, and puts each stage together. The source's main becomes an
// ordinary function, so that the new one can set variables before it and pass results on after it.
#include "glsl/translate.h"

#include "glsl/translator.h"

// One stage, as it is being put together.
typedef struct Stage {
    Text declarations;
    Text start, end; // Of main.
} Stage;

typedef struct Job {
    Translator translator;
    GlslTranslation *translation;
    ARRAY(GlslUniform) uniforms;
    Map listed_uniforms; // By name.
} Job;

const char *glsl_format_name(Translator *t, const char *format, ...) {
    Text text = {.arena = t->arena};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

static void **slot_of_name(Translator *t, Map *map, const char *name) {
    return map_slot(t->arena, map, bytes_of_string(name));
}

// ---- Types ----

static const char *list_members(Translator *t, const GlslType *type) {
    Text members = {.arena = t->arena};
    for (uint32_t i = 0; i < type->field_count; i++) {
        const GlslField *field = &type->fields[i];
        text_print(&members, "%s%s m%u; ", field->is_row_major ? "layout(row_major) " : "",
                   glsl_translate_type(t, field->type), i);
    }
    return text_string(&members);
}

static const char *name_structure(Translator *t, const GlslType *type) {
    const char *members = list_members(t, type);
    void **slot = slot_of_name(t, &t->structures, members);
    if (!*slot) {
        *slot = (void *)glsl_format_name(t, "S%zu", t->structures.count);
        text_print(&t->types, "struct %s { %s};\n", (const char *)*slot, members);
    }
    return *slot;
}

const char *glsl_translate_type(Translator *t, const GlslType *type) {
    if (type->shape.base != GLSL_STRUCT)
        return type->name;
    Bytes key = {type, sizeof *type}; // No other type has these bytes: they hold the address of its parts.
    const char *name = map_get(&t->type_names, key);
    if (!name) {
        name = type->element
                   ? glsl_format_name(t, "%s[%u]", glsl_translate_type(t, type->element), type->length)
                   : name_structure(t, type);
        *map_slot(t->arena, &t->type_names, key) = (void *)name;
    }
    return name;
}

// A function, since a constructor would be as long as the value is large.
const char *glsl_translate_zero(Translator *t, const GlslType *type) {
    const char *name = glsl_translate_type(t, type);
    if (glsl_is_plain(type))
        return glsl_format_name(t, "%s(0)", name);
    const char *call = *slot_of_name(t, &t->zero_names, name);
    if (call)
        return call;
    Text body = {.arena = t->arena};
    if (type->element)
        text_print(&body, "for (int i = 0; i < %u; i++) z[i] = %s; ", type->length,
                   glsl_translate_zero(t, type->element));
    for (uint32_t i = 0; i < type->field_count; i++)
        text_print(&body, "z.m%u = %s; ", i, glsl_translate_zero(t, type->fields[i].type));
    call = glsl_format_name(t, "z%zu()", t->zeros.length);
    text_print(&t->zeros, "%s %s { %s z; %sreturn z; }\n", name, call, name, text_string(&body));
    *slot_of_name(t, &t->zero_names, name) = (void *)call;
    return call;
}

// ---- Uniforms ----

static void list_uniform(Job *job, const char *name, const GlslType *type, GlslPlace place) {
    Translator *t = &job->translator;
    if (type->shape.base != GLSL_STRUCT) {
        ARRAY_PUSH(t->arena, &job->uniforms,
                   (GlslUniform){name, type->shape, type->element != NULL, MAX(type->length, 1),
                                 type->samplers ? place.sampler : place.offset, GLSL_NOWHERE});
        return;
    }
    for (uint32_t i = 0; i < type->length; i++)
        list_uniform(job, glsl_format_name(t, "%s[%u]", name, i), type->element,
                     (GlslPlace){place.offset + i * type->element->components,
                                 place.sampler + i * type->element->samplers});
    for (uint32_t i = 0; i < type->field_count; i++) {
        const GlslField *field = &type->fields[i];
        list_uniform(job, glsl_format_name(t, "%s.m%u", name, i), field->type,
                     (GlslPlace){place.offset + field->offset, place.sampler + field->sampler_offset});
    }
}

static const char *declare_uniform(Job *job, Stage *stage, const GlslType *type, GlslPlace place) {
    Translator *t = &job->translator;
    const char *name = glsl_format_name(t, "u%us%u", place.offset, place.sampler);
    text_print(&stage->declarations, "uniform %s %s;\n", glsl_translate_type(t, type), name);
    void **listed = slot_of_name(t, &job->listed_uniforms, name);
    if (!*listed) {
        *listed = (void *)name;
        list_uniform(job, name, type, place);
    }
    return name;
}

static const char *declare_block(Translator *t, Stage *stage, const GlslType *type, uint32_t first) {
    const char *name = glsl_format_name(t, "b%u", first);
    text_print(&stage->declarations, "layout(std140, binding = %u) uniform B%u { %s} %s%s;\n", first, first,
               list_members(t, type->element ? type->element : type), name,
               type->element ? glsl_format_name(t, "[%u]", type->length) : "");
    return name;
}

// ---- Inputs and outputs ----

static void start_as_zero(Translator *t, Stage *stage, const char *name, const GlslType *type) {
    text_print(&stage->start, "%s = %s;\n", name, glsl_translate_zero(t, type));
}

// Both stages take the fragment shader's interpolation, since some drivers want them to agree.
static const char *declare_varying(Translator *t, Stage *stage, const GlslVariable *variable, uint32_t word) {
    static const char *const interpolations[] = {[GLSL_SMOOTH] = "",
                                                 [GLSL_CENTROID] = "centroid ",
                                                 [GLSL_FLAT] = "flat ",
                                                 [GLSL_AT_SAMPLE] = "sample "};
    uint8_t interpolation = t->program->interpolations[word];
    bool is_output = variable->storage == GLSL_STORAGE_OUTPUT;
    const char *name = glsl_format_name(t, "v%u", word);
    text_print(&stage->declarations, "%s%s%s%s%s %s %s;\n",
               is_output && variable->is_invariant ? "invariant " : "",
               interpolation & GLSL_NOPERSPECTIVE ? "noperspective " : "",
               interpolations[interpolation & ~GLSL_NOPERSPECTIVE],
               interpolation == GLSL_FLAT && variable->is_per_sample ? "sample " : "",
               is_output ? "out" : "in", glsl_translate_type(t, variable->type), name);
    if (is_output)
        start_as_zero(t, stage, name, variable->type);
    return name;
}

static const char *declare_private(Translator *t, Stage *stage, const GlslVariable *variable) {
    const char *name = glsl_format_name(t, "p%u", variable->id);
    text_print(&stage->declarations, "%s %s;\n", glsl_translate_type(t, variable->type), name);
    if (variable->storage != GLSL_STORAGE_TEMPORARY)
        start_as_zero(t, stage, name, variable->type);
    return name;
}

// A colour is private until main ends, so that it can be broadcast, and indexed in any way.
static const char *declare_color(Translator *t, Stage *stage, const GlslVariable *variable, uint32_t first) {
    const char *name = declare_private(t, stage, variable);
    const GlslType *type = variable->type;
    uint32_t buffers = ((1U << MAX(type->length, 1)) - 1) << (variable->builtin ? 0 : first);
    bool is_second = variable->builtin ? variable->is_second_color : first == GLSL_SECOND_COLOR;
    if (is_second)
        buffers = t->program->has_second_color && (!variable->builtin || variable->is_written);
    else if (variable->builtin)
        buffers = variable->is_written ? t->program->color_outputs : 0;

    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        if (!(buffers >> i & 1))
            continue;
        const char *output = glsl_format_name(t, "o%u%s", i, is_second ? "second" : "");
        text_print(&stage->declarations, "layout(location = %u%s) out %s %s;\n", i,
                   is_second ? ", index = 1" : "", (type->element ? type->element : type)->name, output);
        text_print(&stage->end, "%s = %s%s;\n", output, name,
                   type->element ? glsl_format_name(t, "[%u]", variable->builtin || is_second ? i : i - first)
                                 : "");
    }
    return name;
}

// One that GLSL ES 3.20 has too. A fragment's result that is never written is left to the driver.
static const char *declare_builtin(Translator *t, Stage *stage, const GlslVariable *variable) {
    const char *name = variable->builtin == GLSL_VAR_FRAG_DEPTH ? "gl_FragDepth" : variable->name;
    bool is_output = variable->storage == GLSL_STORAGE_OUTPUT;
    if (variable->builtin == GLSL_VAR_CLIP_DISTANCE || variable->builtin == GLSL_VAR_CULL_DISTANCE)
        text_print(&stage->declarations, "%s highp float %s[%u];\n", is_output ? "out" : "in", name,
                   variable->type->length);
    if (!is_output || (t->shader->stage == GLSL_FRAGMENT && !variable->is_written))
        return name;
    if (variable->is_invariant && t->shader->stage == GLSL_VERTEX)
        text_print(&stage->declarations, "invariant %s;\n", name);
    for (uint32_t i = 0; i < variable->type->length; i++)
        text_print(&stage->start, "%s[%u] = %s;\n", name, i, glsl_translate_zero(t, variable->type->element));
    if (!variable->type->element)
        start_as_zero(t, stage, name, variable->type);
    return name;
}

static bool is_color(const GlslShader *shader, const GlslVariable *variable) {
    return shader->stage == GLSL_FRAGMENT && variable->storage == GLSL_STORAGE_OUTPUT &&
           variable->builtin != GLSL_VAR_FRAG_DEPTH && variable->builtin != GLSL_VAR_SAMPLE_MASK;
}

// Gives the variable's new name. One that no code can reach may have none.
static const char *declare(Job *job, Stage *stage, const GlslVariable *variable) {
    Translator *t = &job->translator;
    bool is_vertex = t->shader->stage == GLSL_VERTEX, is_output = variable->storage == GLSL_STORAGE_OUTPUT;
    GlslPlace place = t->program->linkage->places[t->shader->stage][variable->id];
    if (variable->storage < GLSL_STORAGE_UNIFORM && variable->storage != GLSL_STORAGE_TEMPORARY)
        return glsl_format_name(t, "p%u", variable->id);
    if (variable->storage == GLSL_STORAGE_TEMPORARY)
        return declare_private(t, stage, variable);
    if (is_color(t->shader, variable))
        return declare_color(t, stage, variable, place.offset);
    if (!variable->is_used && !(is_vertex && is_output))
        return NULL;
    if (variable->storage == GLSL_STORAGE_UNIFORM)
        return declare_uniform(job, stage, variable->type, place);
    if (variable->storage == GLSL_STORAGE_BLOCK)
        return declare_block(t, stage, variable->type, place.offset);
    if (variable->builtin)
        return declare_builtin(t, stage, variable);
    if (place.offset == GLSL_NOWHERE)
        return declare_private(t, stage, variable);
    if (is_output || !is_vertex)
        return declare_varying(t, stage, variable, place.offset);
    text_print(&stage->declarations, "layout(location = %u) in %s a%u;\n", place.offset, variable->type->name,
               place.offset);
    return glsl_format_name(t, "a%u", place.offset);
}

// The part of an output that a capture takes.
static const char *captured_value(Translator *t, GlslCapture capture, const GlslType *type) {
    if (!capture.variable)
        return glsl_translate_zero(t, type);
    const GlslType *whole = capture.variable->type;
    const char *name = t->names[capture.variable->id];
    for (uint32_t i = 0; i < whole->field_count; i++)
        if (whole->fields[i].offset == capture.first)
            return glsl_format_name(t, "%s.m%u", name, i);
    return name;
}

// Each has an output of its own, so that drivers need not capture elements, fields or built-in variables.
static const char *const *declare_captures(Translator *t, Stage *stage) {
    const char **names = ARENA_ARRAY(t->arena, const char *, t->program->capture_count);
    for (uint32_t i = 0; i < t->program->capture_count; i++) {
        const GlslOutput *output = &t->program->captures[i];
        GlslCapture capture = t->program->linkage->captures[i];
        const GlslType *type = glsl_shape_type(output->shape);
        const char *value = captured_value(t, capture, type);
        names[i] = glsl_format_name(t, "c%u", i);
        if (!output->is_array && capture.variable && capture.variable->type->element)
            value = glsl_format_name(t, "%s[%u]", value, capture.first / capture.count);
        text_print(&stage->declarations, "flat out %s %s%s;\n", type->name, names[i],
                   output->is_array ? glsl_format_name(t, "[%u]", output->length) : "");
        text_print(&stage->end, "%s = %s;\n", names[i], value);
    }
    return names;
}

// ---- Stages ----

static void print_header(Translator *t, Text *text) {
    static const char *const types[] = {
        "float",
        "int",
        "sampler2D",
        "samplerCube",
        "sampler3D",
        "sampler2DArray",
        "isampler2D",
        "isamplerCube",
        "isampler3D",
        "isampler2DArray",
        "usampler2D",
        "usamplerCube",
        "usampler3D",
        "usampler2DArray",
        "sampler2DShadow",
        "samplerCubeShadow",
        "sampler2DArrayShadow",
    };
    const GlslProgram *program = t->program;
    text_print(text, "#version 320 es\n");
    if (t->shader->builtins[GLSL_VAR_CLIP_DISTANCE] || t->shader->builtins[GLSL_VAR_CULL_DISTANCE])
        text_print(text, "#extension GL_EXT_clip_cull_distance : require\n");
    if (program->has_second_color && t->shader->stage == GLSL_FRAGMENT)
        text_print(text, "#extension GL_EXT_blend_func_extended : require\n");
    uint8_t interpolations = 0;
    for (uint32_t word = 0; word < program->first_distance_word; word++)
        interpolations |= program->interpolations[word];
    if (interpolations & GLSL_NOPERSPECTIVE)
        text_print(text, "#extension GL_NV_shader_noperspective_interpolation : require\n");
    for (size_t i = 0; i < COUNT_OF(types); i++)
        text_print(text, "precision highp %s;\n", types[i]);
}

static void finish_vertex(Job *job, Stage *stage) {
    Translator *t = &job->translator;
    job->translation->captures = declare_captures(t, stage);
    if (!t->shader->builtins[GLSL_VAR_POSITION])
        text_print(&stage->end, "gl_Position = vec4(0);\n");
    if (t->shader->builtins[GLSL_VAR_POINT_SIZE]) // A size that is not positive is undefined.
        text_print(&stage->end, "gl_PointSize = max(gl_PointSize, 1.0);\n");
}

static const char *translate_stage(Job *job, const GlslShader *shader) {
    Translator *t = &job->translator;
    const Text empty = {.arena = t->arena};
    t->shader = shader;
    t->names = ARENA_ARRAY(t->arena, const char *, shader->variable_count);
    t->is_constant = ARENA_ARRAY(t->arena, bool, shader->variable_count);
    t->zero_names = (Map){0};
    t->zeros = empty;

    Stage stage = {empty, empty, empty};
    Text functions = empty, source = empty;
    for (uint32_t id = 0; id < shader->variable_count; id++)
        t->names[id] = declare(job, &stage, shader->variables[id]);
    glsl_translate_globals(t, &stage.declarations, &stage.start);
    glsl_translate_functions(t, &functions);
    if (shader->stage == GLSL_VERTEX)
        finish_vertex(job, &stage);

    print_header(t, &source);
    text_print(&source, "%s%s%s%svoid main() {\n%sf%u();\n%s}\n", text_string(&t->types),
               text_string(&t->zeros), text_string(&stage.declarations), text_string(&functions),
               text_string(&stage.start), shader->main->id, text_string(&stage.end));
    return text_string(&source);
}

static void translate(void *context) {
    Job *job = context;
    for (size_t stage = 0; stage < GLSL_STAGE_COUNT; stage++)
        job->translation->sources[stage] = translate_stage(job, job->translator.program->shaders[stage]);
    job->translation->uniforms = job->uniforms.items;
    job->translation->uniform_count = job->uniforms.count;
}

bool glsl_translate(Arena *arena, const GlslProgram *program, GlslTranslation *translation) {
    Job job = {.translator = {.arena = arena, .program = program, .types.arena = arena},
               .translation = translation};
    return arena_try(arena, translate, &job);
}
