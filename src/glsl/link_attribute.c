// Gives each active attribute its locations: those that the shader or the API chose come first, and the
// others take the lowest that are free.
#include "glsl/link.h"

typedef struct AttributeLinker {
    Linker *linker;
    const GlslVariable *owners[GLSL_MAX_ATTRIBUTES]; // Of each location.
} AttributeLinker;

uint32_t glsl_chosen_location(const GlslVariable *variable, const GlslBinding *bindings, size_t count) {
    if (variable->location != GLSL_NOWHERE)
        return variable->location;
    size_t length = strlen(variable->name);
    for (size_t i = count; i-- > 0;) {
        const char *name = bindings[i].name;
        if (strncmp(name, variable->name, length) == 0 &&
            (!name[length] || (variable->type->element && strcmp(name + length, "[0]") == 0)))
            return bindings[i].location;
    }
    return GLSL_NOWHERE;
}

static void place(AttributeLinker *a, const GlslVariable *variable, uint32_t first) {
    uint32_t columns = variable->type->shape.columns;
    const GlslShader *shader = a->linker->program->shaders[GLSL_VERTEX];
    bool may_alias = shader->version == 100 && !shader->options.webgl; // OpenGL ES 2.0, 2.10.4.
    if (first > GLSL_MAX_ATTRIBUTES - columns)
        glsl_link_error(
            a->linker, variable,
            "the vertex shader's attribute is bound to location %u and takes %u, but there are only %d",
            first, columns, GLSL_MAX_ATTRIBUTES);
    for (uint32_t location = first; location < first + columns; location++) {
        if (a->owners[location] && !may_alias)
            glsl_link_error(a->linker, variable,
                            "the vertex shader's attribute is bound to location %u, where it overlaps '%s'",
                            first, a->owners[location]->name);
        a->owners[location] = variable;
    }
    if (variable->is_used) {
        a->linker->places[GLSL_VERTEX][variable->id].offset = first;
        a->linker->program->attribute_locations |= ((1U << columns) - 1) << first;
    }
}

static uint32_t find_room(const AttributeLinker *a, const GlslVariable *variable) {
    uint32_t run = 0;
    for (uint32_t location = 0; location < GLSL_MAX_ATTRIBUTES; location++) {
        run = a->owners[location] ? 0 : run + 1;
        if (run == variable->type->shape.columns)
            return location + 1 - run;
    }
    glsl_link_error(
        a->linker, variable,
        "the vertex shader has too many attributes: there are %d locations, and a matrix takes one "
        "for each column, in a row",
        GLSL_MAX_ATTRIBUTES);
}

void glsl_link_attributes(Linker *linker) {
    const GlslShader *shader = linker->program->shaders[GLSL_VERTEX];
    AttributeLinker a = {.linker = linker};
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        // In GLSL ES 3.00 even those that are not used may not overlap (its section 12.46).
        if (!glsl_is_declared_as(variable, GLSL_STORAGE_INPUT) ||
            (!variable->is_used && shader->version == 100))
            continue;
        uint32_t location =
            glsl_chosen_location(variable, linker->options->bindings, linker->options->binding_count);
        if (location != GLSL_NOWHERE)
            place(&a, variable, location);
    }

    ARRAY(GlslAttribute) attributes = {0};
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (variable->storage != GLSL_STORAGE_INPUT || !variable->is_used)
            continue;
        const uint32_t *location = &linker->places[GLSL_VERTEX][id].offset;
        if (*location == GLSL_NOWHERE && !variable->builtin)
            place(&a, variable, find_room(&a, variable));
        ARRAY_PUSH(linker->arena, &attributes,
                   (GlslAttribute){variable->name, variable->type->shape, *location});
    }
    linker->program->attributes = attributes.items;
    linker->program->attribute_count = (uint32_t)attributes.count;
}
