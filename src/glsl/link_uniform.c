// Matches the two shaders' uniforms, gives the active ones their words and samplers, and lists them for
// reflection with their structures flattened.
#include "glsl/link.h"

typedef struct UniformLinker {
    Linker *linker;
    Map same_types[2]; // Vertex structure to the fragment's that equals it; then also in precisions.
    ARRAY(GlslUniform) uniforms;
    GlslSampler *samplers;
    Text name; // Of the part being listed.
} UniformLinker;

static const char *precision_name(GlslPrecision precision) {
    static const char *const names[] = {"", "lowp", "mediump", "highp"};
    return names[precision];
}

// Browsers let the precisions of samplers differ.
static bool same_precision(const GlslType *type, GlslPrecision a, GlslPrecision b) {
    return a == b || type->shape.base == GLSL_SAMPLER;
}

static bool same_type(UniformLinker *u, const GlslType *a, const GlslType *b, bool with_precisions) {
    if (a->element && b->element)
        return a->length == b->length && same_type(u, a->element, b->element, with_precisions);
    if (!a->fields || !b->fields)
        return a == b;

    // Structures can nest to thousands of fields, so each pair is compared once.
    Map *known = &u->same_types[with_precisions];
    Bytes key = {a, sizeof *a}; // No other type has these bytes, since they hold the address of its fields.
    if (map_get(known, key) == b)
        return true;
    if (strcmp(a->name, b->name) != 0 || a->field_count != b->field_count)
        return false;
    for (uint32_t i = 0; i < a->field_count; i++)
        if (strcmp(a->fields[i].name, b->fields[i].name) != 0 ||
            (with_precisions &&
             !same_precision(a->fields[i].type, a->fields[i].precision, b->fields[i].precision)) ||
            !same_type(u, a->fields[i].type, b->fields[i].type, with_precisions))
            return false;
    *map_slot(u->linker->scratch, known, key) = (void *)b;
    return true;
}

static void check_match(UniformLinker *u, const GlslVariable *vertex, const GlslVariable *fragment) {
    Linker *linker = u->linker;
    if (strcmp(vertex->type->name, fragment->type->name) != 0)
        glsl_link_error(linker, fragment,
                        "the fragment shader declares this uniform as '%s', but the vertex shader as '%s'",
                        fragment->type->name, vertex->type->name);
    if (!same_type(u, vertex->type, fragment->type, false))
        glsl_link_error(
            linker, fragment,
            "the fragment shader gives this uniform's structure other fields than the vertex shader does");
    if (!vertex->is_named || !fragment->is_named)
        return;
    if (!same_precision(vertex->type, vertex->precision, fragment->precision))
        glsl_link_error(linker, fragment,
                        "the fragment shader gives this uniform the precision %s, but the vertex shader %s",
                        precision_name(fragment->precision), precision_name(vertex->precision));
    if (!same_type(u, vertex->type, fragment->type, true))
        glsl_link_error(
            linker, fragment,
            "the fragment shader gives this uniform's fields other precisions than the vertex shader does");
}

static void check_limits(Linker *linker, GlslStage stage) {
    const GlslShader *shader = linker->program->shaders[stage];
    Packing packing = {
        .linker = linker, .stage = stage, .what = "uniforms", .rows = GLSL_MAX_UNIFORM_VECTORS};
    uint32_t samplers = 0;
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (!glsl_is_declared_as(variable, GLSL_STORAGE_UNIFORM) || !variable->is_used)
            continue;
        samplers += variable->type->samplers;
        if (samplers > GLSL_MAX_STAGE_SAMPLERS)
            glsl_link_error(linker, variable, "the %s shader has too many samplers: the limit is %d",
                            glsl_stage_name(stage), GLSL_MAX_STAGE_SAMPLERS);
        glsl_pack(&packing, variable);
    }
    glsl_check_packing(&packing);
}

static void list_leaf(UniformLinker *u, const GlslType *type, GlslPlace place) {
    Arena *arena = u->linker->arena;
    GlslUniform uniform = {
        .name = arena_string(arena, u->name.characters, u->name.length),
        .shape = type->shape,
        .is_array = type->element != NULL,
        .length = MAX(type->length, 1),
        .offset = type->samplers ? place.sampler : place.offset,
        .block = GLSL_NOWHERE,
    };
    ARRAY_PUSH(arena, &u->uniforms, uniform);
    for (uint32_t i = 0; i < type->samplers; i++)
        u->samplers[place.sampler + i] =
            (GlslSampler){type->shape.texture, type->shape.texel, type->shape.is_shadow, 0};
}

static void list_parts(UniformLinker *u, const GlslType *type, GlslPlace place) {
    if (type->shape.base != GLSL_STRUCT) {
        list_leaf(u, type, place);
        return;
    }
    size_t stem = u->name.length;
    for (uint32_t i = 0; i < type->length; i++) {
        const GlslType *element = type->element;
        text_print(&u->name, "[%u]", i);
        list_parts(
            u, element,
            (GlslPlace){place.offset + i * element->components, place.sampler + i * element->samplers});
        u->name.length = stem;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const GlslField *field = &type->fields[i];
        text_print(&u->name, ".%s", field->name);
        list_parts(u, field->type,
                   (GlslPlace){place.offset + field->offset, place.sampler + field->sampler_offset});
        u->name.length = stem;
    }
}

static GlslPlace add_uniform(UniformLinker *u, const GlslVariable *variable) {
    GlslProgram *program = u->linker->program;
    GlslPlace place = {0, 0};
    if (variable->builtin != GLSL_VAR_DEPTH_RANGE) { // Every program has words for that one.
        place = (GlslPlace){program->uniform_words, program->sampler_count};
        program->uniform_words += variable->type->components;
        program->sampler_count += variable->type->samplers;
    }
    u->name.length = 0;
    text_append(&u->name, variable->name, strlen(variable->name));
    list_parts(u, variable->type, place);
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
        const GlslVariable *twin = map_get(earlier, glsl_name_key(variable->name));
        if (twin)
            check_match(u, twin, variable);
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
    program->uniform_words = GLSL_DEPTH_RANGE_WORDS;
    Map vertex_uniforms = glsl_variables_by_name(linker, GLSL_VERTEX, GLSL_STORAGE_UNIFORM);
    GlslVariable *depth_range = program->shaders[GLSL_VERTEX]->builtins[GLSL_VAR_DEPTH_RANGE];
    if (depth_range)
        *map_slot(linker->scratch, &vertex_uniforms, glsl_name_key(depth_range->name)) = depth_range;
    place_stage(&u, GLSL_VERTEX, &(Map){0});
    place_stage(&u, GLSL_FRAGMENT, &vertex_uniforms);

    program->uniforms = u.uniforms.items;
    program->uniform_count = (uint32_t)u.uniforms.count;
    program->samplers = u.samplers;
}
