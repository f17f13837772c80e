// Matches the two shaders' uniform blocks (GLSL ES 3.00, section 4.3.7), and lists them and their members.
// Since every block is laid out as std140, all are active, used or not (OpenGL ES 3.0, section 2.12.6).
#include "glsl/link.h"

static bool has_instance_name(const GlslVariable *block) {
    return *block->name;
}

static void check_match(Linker *linker, const GlslVariable *vertex, const GlslVariable *fragment) {
    if (!glsl_same_type(linker, vertex->type, fragment->type, false))
        glsl_link_error(linker, fragment,
                        "the fragment shader gives this uniform block other members, or another array size, "
                        "than the vertex shader does");
    if (has_instance_name(vertex) != has_instance_name(fragment))
        glsl_link_error(linker, fragment,
                        "the fragment shader and the vertex shader must both give this uniform block an "
                        "instance name, or neither");

    bool with_precisions = linker->program->shaders[GLSL_FRAGMENT]->options.webgl;
    const GlslType *type = glsl_element_type(fragment->type);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const GlslField *a = &glsl_element_type(vertex->type)->fields[i];
        const GlslField *b = &type->fields[i];
        if (a->is_row_major != b->is_row_major)
            glsl_link_error(linker, fragment,
                            "the fragment shader and the vertex shader must both make the member '%s' "
                            "row_major, or neither",
                            a->name);
        if (with_precisions &&
            (a->precision != b->precision || !glsl_same_type(linker, a->type, b->type, true)))
            glsl_link_error(
                linker, fragment,
                "the fragment shader gives the member '%s' another precision than the vertex shader does",
                a->name);
    }
}

// Members without an instance name are global names, which the two shaders share with their plain uniforms.
static void check_member_names(Linker *linker) {
    Map owners = {0};
    for (unsigned stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        const GlslShader *shader = linker->program->shaders[stage];
        for (uint32_t id = 0; id < shader->variable_count; id++) {
            GlslVariable *variable = shader->variables[id];
            bool is_block = variable->storage == GLSL_STORAGE_BLOCK;
            if (is_block ? has_instance_name(variable) : variable->storage != GLSL_STORAGE_UNIFORM)
                continue;
            for (uint32_t i = 0; i < (is_block ? variable->type->field_count : 1); i++) {
                const char *name = is_block ? variable->type->fields[i].name : variable->name;
                void **slot = map_slot(linker->scratch, &owners, bytes_of_string(name));
                const GlslVariable *owner = *slot;
                if (owner && (owner->storage != variable->storage ||
                              strcmp(glsl_link_name(owner), glsl_link_name(variable)) != 0))
                    glsl_link_error(linker, variable,
                                    "the fragment shader and the vertex shader both have a uniform '%s', but "
                                    "not in the same block",
                                    name);
                *slot = variable;
            }
        }
    }
}

// Gives the first of the program's blocks that it became.
static uint32_t add_block(Linker *linker, GlslStage stage, const GlslVariable *variable, GlslBlock *blocks) {
    const GlslType *type = glsl_element_type(variable->type);
    uint32_t first = linker->program->block_count;
    GlslBlock block = {.size = type->std140_sizes[false], .first_uniform = (uint32_t)linker->uniforms.count};
    if (block.size > glsl_link_limits(linker)->block_size)
        glsl_link_error(linker, variable,
                        "the %s shader's uniform block is too large: it has %u bytes, and the limit is %u",
                        glsl_stage_name(stage), block.size, glsl_link_limits(linker)->block_size);

    Text prefix = {.arena = linker->scratch};
    text_print(&prefix, "%s", has_instance_name(variable) ? type->name : "");
    glsl_list_uniform(linker, &prefix, (UniformPart){.spot.type = type, .block = first});
    block.uniform_count = (uint32_t)linker->uniforms.count - block.first_uniform;

    for (uint32_t i = 0; i < MAX(variable->type->length, 1); i++) {
        Text name = {.arena = linker->arena};
        text_print(&name, "%s", type->name);
        if (variable->type->element)
            text_print(&name, "[%u]", i);
        block.name = text_string(&name);
        blocks[linker->program->block_count++] = block;
    }
    return first;
}

// `earlier` has the blocks of the stage that was placed before this one.
static void place_stage(Linker *linker, GlslStage stage, const Map *earlier, GlslBlock *blocks) {
    const GlslShader *shader = linker->program->shaders[stage];
    uint32_t count = 0;
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (variable->storage != GLSL_STORAGE_BLOCK)
            continue;
        uint32_t length = MAX(variable->type->length, 1);
        count += length;
        if (count > glsl_link_limits(linker)->stage_blocks)
            glsl_link_error(linker, variable, "the %s shader has too many uniform blocks: the limit is %u",
                            glsl_stage_name(stage), glsl_link_limits(linker)->stage_blocks);

        const GlslVariable *twin = map_get(earlier, bytes_of_string(glsl_link_name(variable)));
        if (twin)
            check_match(linker, twin, variable);
        uint32_t first =
            twin ? linker->places[GLSL_VERTEX][twin->id].offset : add_block(linker, stage, variable, blocks);
        linker->places[stage][id].offset = first;
        for (uint32_t i = 0; i < length; i++)
            blocks[first + i].stages |= variable->is_used << stage;
    }
}

void glsl_link_blocks(Linker *linker) {
    static_assert(GLSL_MAX_BLOCKS >= GLSL_STAGE_COUNT * GLSL_MAX_STAGE_BLOCKS, "no limit but each stage's");
    if (linker->program->shaders[GLSL_VERTEX]->version < 300)
        return;
    GlslBlock *blocks = ARENA_ARRAY(linker->arena, GlslBlock, GLSL_MAX_BLOCKS);
    Map vertex_blocks = glsl_variables_by_name(linker, GLSL_VERTEX, GLSL_STORAGE_BLOCK);
    place_stage(linker, GLSL_VERTEX, &(Map){0}, blocks);
    place_stage(linker, GLSL_FRAGMENT, &vertex_blocks, blocks);
    check_member_names(linker);
    linker->program->blocks = blocks;
}
