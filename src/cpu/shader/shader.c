// Binds a shader's interface to the caller's ports, runs main, and hands over what it wrote.
#include "cpu/shader/lowering.h"

// A matrix takes a location for each column.
static Components attribute_values(Lowering *l, const GlslType *type, uint32_t location) {
    IrValue *values = shader_new_components(l, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        values[i] = l->ports->attributes[location + i / type->shape.rows][i % type->shape.rows];
    return values;
}

// NULL for zeros.
static Components initial_values(Lowering *l, const GlslVariable *variable, GlslPlace place) {
    const ShaderPorts *ports = l->ports;
    switch (variable->builtin) {
    case GLSL_VAR_VERTEX_ID:
        return &ports->vertex_id;
    case GLSL_VAR_INSTANCE_ID:
        return &ports->instance_id;
    case GLSL_VAR_FRAG_COORD:
        return ports->frag_coord;
    case GLSL_VAR_FRONT_FACING:
        return &ports->front_facing;
    case GLSL_VAR_POINT_COORD:
        return ports->point_coord;
    case GLSL_VAR_FRAG_DEPTH: // A path that does not write it keeps the fragment's own depth.
        return &ports->frag_coord[2];
    case GLSL_VAR_SAMPLE_ID:
        return &ports->sample_id;
    case GLSL_VAR_SAMPLE_POSITION:
        return ports->sample_position;
    case GLSL_VAR_SAMPLE_MASK_IN:
    case GLSL_VAR_SAMPLE_MASK: // A path that does not write it keeps the fragment's own samples.
        return &ports->sample_mask_in;
    case GLSL_VAR_NUM_SAMPLES:
        return &ports->sample_count;
    default:
        break;
    }
    if (variable->storage != GLSL_STORAGE_INPUT || place.offset == GLSL_NOWHERE)
        return NULL;
    if (l->shader->stage == GLSL_VERTEX)
        return attribute_values(l, variable->type, place.offset);
    return &ports->varyings[place.offset];
}

static void bind_interface(Lowering *l, const GlslVariable *variable, GlslPlace place) {
    if (variable->storage == GLSL_STORAGE_UNIFORM) {
        l->bindings[variable->id].place = (Place){
            .type = variable->type,
            .kind = PLACE_UNIFORM,
            .offset.base = place.offset,
            .sampler.base = place.sampler,
        };
    } else if (variable->storage == GLSL_STORAGE_BLOCK) {
        l->bindings[variable->id].place =
            (Place){.type = variable->type, .kind = PLACE_BLOCK, .block = place.offset};
    } else if (variable->storage == GLSL_STORAGE_INPUT || variable->storage == GLSL_STORAGE_OUTPUT) {
        shader_declare(l, variable, initial_values(l, variable, place));
    }
}

// An array takes a draw buffer for each element. One that lacks alpha is opaque.
static void hand_over_colors(Lowering *l, const GlslVariable *output, uint32_t location, Components values) {
    const GlslType *type = output->type;
    uint32_t rows = type->shape.rows;
    IrValue one = shader_convert(l, l->yes, GLSL_BOOL, type->shape.base);
    for (size_t i = 0; i < type->components / rows; i++) {
        IrValue color[4] = {l->zero, l->zero, l->zero, one};
        memcpy(color, &values[i * rows], rows * sizeof(IrValue));
        memcpy(location == GLSL_SECOND_COLOR ? l->ports->second_color : l->ports->colors[location + i], color,
               sizeof color);
    }
}

static void hand_over(Lowering *l, const GlslProgram *program, const GlslVariable *output, GlslPlace place) {
    ShaderPorts *ports = l->ports;
    Components values = shader_load(l, &l->bindings[output->id].place);
    switch (output->builtin) {
    case GLSL_VAR_POSITION:
        memcpy(ports->position, values, sizeof ports->position);
        break;
    case GLSL_VAR_POINT_SIZE:
        ports->point_size = output->is_written ? values[0] : 0;
        break;
    case GLSL_VAR_FRAG_DEPTH:
        ports->depth = output->is_written ? values[0] : 0;
        break;
    case GLSL_VAR_SAMPLE_MASK:
        ports->sample_mask = output->is_written ? values[0] : 0;
        break;
    case GLSL_VAR_SECONDARY_FRAG_COLOR:
    case GLSL_VAR_SECONDARY_FRAG_DATA:
        if (program->has_second_color)
            memcpy(ports->second_color, values, sizeof ports->second_color);
        break;
    case GLSL_VAR_FRAG_COLOR:
    case GLSL_VAR_FRAG_DATA:
        for (size_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
            if (program->color_outputs >> i & 1)
                memcpy(ports->colors[i], &values[4 * i % output->type->components], sizeof ports->colors[i]);
        break;
    default:
        if (l->shader->stage == GLSL_FRAGMENT)
            hand_over_colors(l, output, place.offset, values);
        else if (place.offset != GLSL_NOWHERE)
            memcpy(&ports->varyings[place.offset], values, output->type->components * sizeof(IrValue));
    }
}

static void hand_over_captures(Lowering *l, const GlslProgram *program) {
    IrValue *next = l->ports->captured;
    for (uint32_t i = 0; i < program->capture_count; i++) {
        const GlslCapture *capture = &program->linkage->captures[i];
        const GlslVariable *output = capture->variable;
        Components values = output && output->is_used ? shader_load(l, &l->bindings[output->id].place) : NULL;
        for (uint32_t k = 0; k < capture->count; k++)
            *next++ = values ? values[capture->first + k] : l->zero;
    }
}

// What the outputs are if the shader does not name them.
static void clear_outputs(Lowering *l, const GlslProgram *program) {
    ShaderPorts *ports = l->ports;
    if (l->shader->stage == GLSL_VERTEX) {
        for (uint32_t i = 0; i < 4; i++)
            ports->position[i] = l->zero;
        for (uint32_t i = 0; i < program->varying_words; i++)
            ports->varyings[i] = l->zero;
        ports->point_size = 0;
    } else {
        for (uint32_t i = 0; i < 4 * GLSL_MAX_DRAW_BUFFERS; i++)
            ports->colors[i / 4][i % 4] = program->color_outputs >> i / 4 & 1 ? l->zero : 0;
        memset(ports->second_color, 0, sizeof ports->second_color);
        ports->depth = ports->sample_mask = 0;
    }
}

void shader_lower(Arena *arena, IrBuilder *b, const GlslProgram *program, GlslStage stage,
                  ShaderPorts *ports) {
    const GlslShader *shader = program->shaders[stage];
    const GlslPlace *places = program->linkage->places[stage];
    IrValue yes = ir_bool(b, true);
    Region everything = {.condition = yes, .mask = yes, .lanes = yes};
    Frame outside = {0};
    Lowering l = {
        .arena = arena, .b = b, .shader = shader, .places = places, .ports = ports, .yes = yes, .copies = 1};
    l.no = ir_bool(b, false);
    l.zero = ir_word(b, 0);
    l.bindings = ARENA_ARRAY(arena, Binding, shader->variable_count);
    l.region = &everything;
    l.frame = &outside;
    l.discarded = ir_new_variable(b, l.no);

    shader_plan_arrays(&l);
    for (uint32_t id = 0; id < shader->variable_count; id++)
        if (shader->variables[id]->is_used)
            bind_interface(&l, shader->variables[id], places[id]);

    shader_statements(&l, shader->globals);
    shader_call(&l, shader->main, NULL);

    clear_outputs(&l, program);
    for (uint32_t id = 0; id < shader->variable_count; id++)
        if (shader->variables[id]->is_used && shader->variables[id]->storage == GLSL_STORAGE_OUTPUT)
            hand_over(&l, program, shader->variables[id], places[id]);
    if (stage == GLSL_VERTEX)
        hand_over_captures(&l, program);
    ports->discarded = l.discards ? ir_get(b, l.discarded) : 0;
}
