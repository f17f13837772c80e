// Matches the two shaders' uniforms, gives the active ones their words and samplers, and lists them for
// reflection with their structures flattened.
#include "glsl/link.h"

typedef struct UniformLinker {
    Linker *linker;
    GlslSampler *samplers;
    Text name; // Of the part being listed.
} UniformLinker;

static const char *precision_name(GlslPrecision precision) {
    static const char *const names[] = {"", "lowp", "mediump", "highp"};
    return names[precision];
}

static void check_match(Linker *linker, const GlslVariable *vertex, const GlslVariable *fragment) {
    if (strcmp(vertex->type->name, fragment->type->name) != 0)
        glsl_link_error(linker, fragment,
                        "the fragment shader declares this uniform as '%s', but the vertex shader as '%s'",
                        fragment->type->name, vertex->type->name);
    if (!glsl_same_type(linker, vertex->type, fragment->type, false))
        glsl_link_error(
            linker, fragment,
            "the fragment shader gives this uniform's structure other fields than the vertex shader does");
    const GlslShader *shader = linker->program->shaders[GLSL_FRAGMENT];
    bool counts_unused = shader->version == 300 && !shader->options.webgl;
    if (!counts_unused && (!vertex->is_named || !fragment->is_named))
        return;
    if (!glsl_same_precision(vertex->type, vertex->precision, fragment->precision))
        glsl_link_error(linker, fragment,
                        "the fragment shader gives this uniform the precision %s, but the vertex shader %s",
                        precision_name(fragment->precision), precision_name(vertex->precision));
    if (!glsl_same_type(linker, vertex->type, fragment->type, true))
        glsl_link_error(
            linker, fragment,
            "the fragment shader gives this uniform's fields other precisions than the vertex shader does");
}

static void check_limits(Linker *linker, GlslStage stage) {
    const GlslShader *shader = linker->program->shaders[stage];
    Packing packing = {.linker = linker,
                       .stage = stage,
                       .what = "uniforms",
                       .rows = glsl_link_limits(linker)->uniform_vectors};
    uint32_t samplers = 0;
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (!glsl_is_declared_as(variable, GLSL_STORAGE_UNIFORM) || !variable->is_used)
            continue;
        samplers += variable->type->samplers;
        if (samplers > glsl_link_limits(linker)->stage_samplers)
            glsl_link_error(linker, variable, "the %s shader has too many samplers: the limit is %u",
                            glsl_stage_name(stage), glsl_link_limits(linker)->stage_samplers);
        glsl_pack(&packing, variable);
    }
    glsl_check_packing(&packing);
}

static void list_leaf(Linker *linker, const Text *name, UniformPart part) {
    const GlslType *type = part.spot.type;
    GlslUniform uniform = {
        .name = arena_string(linker->arena, name->characters, name->length),
        .shape = type->shape,
        .is_array = type->element != NULL,
        .length = MAX(type->length, 1),
        .offset = type->samplers ? part.place.sampler : part.place.offset,
        .block = part.block,
    };
    if (part.block != GLSL_NOWHERE) {
        bool is_matrix = type->shape.columns > 1;
        uniform.offset = part.spot.offset;
        uniform.array_stride = type->element ? glsl_spot_stride(part.spot) : 0;
        uniform.matrix_stride = is_matrix ? GLSL_STD140_MATRIX_STRIDE : 0;
        uniform.is_row_major = is_matrix && part.spot.is_row_major;
    }
    ARRAY_PUSH(linker->arena, &linker->uniforms, uniform);
}

void glsl_list_uniform(Linker *linker, Text *name, UniformPart part) {
    const GlslType *type = part.spot.type;
    if (type->shape.base != GLSL_STRUCT) {
        list_leaf(linker, name, part);
        return;
    }
    size_t stem = name->length;
    for (uint32_t i = 0; i < type->length; i++) {
        GlslPlace place = {part.place.offset + i * type->element->components,
                           part.place.sampler + i * type->element->samplers};
        text_print(name, "[%u]", i);
        glsl_list_uniform(linker, name, (UniformPart){glsl_spot_part(part.spot, i), place, part.block});
        name->length = stem;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const GlslField *field = &type->fields[i];
        GlslPlace place = {part.place.offset + field->offset, part.place.sampler + field->sampler_offset};
        text_print(name, "%s%s", stem ? "." : "", field->name);
        glsl_list_uniform(linker, name, (UniformPart){glsl_spot_field(part.spot, field), place, part.block});
        name->length = stem;
    }
}

static void describe_samplers(UniformLinker *u) {
    for (size_t i = 0; i < u->linker->uniforms.count; i++) {
        const GlslUniform *uniform = &u->linker->uniforms.items[i];
        for (uint32_t k = 0; uniform->shape.base == GLSL_SAMPLER && k < uniform->length; k++) {
            GlslSampler *sampler = &u->samplers[uniform->offset + k];
            sampler->texture = uniform->shape.texture;
            sampler->texel = uniform->shape.texel;
            sampler->is_shadow = uniform->shape.is_shadow;
        }
    }
}

static GlslPlace add_uniform(UniformLinker *u, const GlslVariable *variable) {
    GlslProgram *program = u->linker->program;
    if (variable->builtin == GLSL_VAR_DRAW_ID) {
        program->uses_draw_id = true;
        return (GlslPlace){GLSL_DRAW_ID_WORD, 0};
    }
    if (variable->builtin == GLSL_VAR_VIEW_ID)
        return (GlslPlace){GLSL_VIEW_ID_WORD, 0};

    GlslPlace place = {0, 0};
    if (variable->builtin != GLSL_VAR_DEPTH_RANGE) { // Every program has words for that one.
        place = (GlslPlace){program->uniform_words, program->sampler_count};
        program->uniform_words += variable->type->components;
        program->sampler_count += variable->type->samplers;
    }
    u->name.length = 0;
    text_append(&u->name, variable->name, strlen(variable->name));
    glsl_list_uniform(u->linker, &u->name, (UniformPart){{.type = variable->type}, place, GLSL_NOWHERE});
    return place;
}

// `earlier` has the uniforms of the stage that was placed before this one.
static void place_stage(UniformLinker *u, GlslStage stage, const Map *earlier) {
    Linker *linker = u->linker;
    const GlslShader *shader = linker->program->shaders[stage];
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (variable->storage != GLSL_STORAGE_UNIFORM)
            continue;
        const GlslVariable *twin = map_get(earlier, bytes_of_string(variable->name));
        if (twin)
            check_match(linker, twin, variable);
        if (!variable->is_used)
            continue;

        GlslPlace *place = &linker->places[stage][id];
        *place = twin && twin->is_used ? linker->places[GLSL_VERTEX][twin->id] : add_uniform(u, variable);
        for (uint32_t i = 0; i < variable->type->samplers; i++)
            u->samplers[place->sampler + i].stages |= 1U << stage;
    }
}

void glsl_link_uniforms(Linker *linker) {
    static_assert(GLSL_MAX_SAMPLERS >= GLSL_STAGE_COUNT * GLSL_MAX_STAGE_SAMPLERS,
                  "no limit but each stage's");
    check_limits(linker, GLSL_VERTEX);
    check_limits(linker, GLSL_FRAGMENT);

    GlslProgram *program = linker->program;
    UniformLinker u = {
        .linker = linker,
        .samplers = ARENA_ARRAY(linker->arena, GlslSampler, GLSL_MAX_SAMPLERS),
        .name.arena = linker->scratch,
    };
    program->uniform_words = GLSL_BUILTIN_WORDS;
    Map vertex_uniforms = glsl_variables_by_name(linker, GLSL_VERTEX, GLSL_STORAGE_UNIFORM);
    GlslVariable *depth_range = program->shaders[GLSL_VERTEX]->builtins[GLSL_VAR_DEPTH_RANGE];
    if (depth_range)
        *map_slot(linker->scratch, &vertex_uniforms, bytes_of_string(depth_range->name)) = depth_range;
    place_stage(&u, GLSL_VERTEX, &(Map){0});
    place_stage(&u, GLSL_FRAGMENT, &vertex_uniforms);

    describe_samplers(&u);
    program->samplers = u.samplers;
}
