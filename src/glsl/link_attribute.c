// Gives each active attribute its locations: those that were bound come first, and the others take the lowest
// that are free.
#include "glsl/link.h"

static bool is_active(const GlslVariable *variable) {
    return glsl_is_declared_as(variable, GLSL_STORAGE_INPUT) && variable->is_used;
}

// The last binding of the name counts. GLSL_NOWHERE if it has none.
static uint32_t bound_location(const Linker *linker, const char *name) {
    for (size_t i = linker->options->binding_count; i-- > 0;)
        if (strcmp(linker->options->bindings[i].name, name) == 0)
            return linker->options->bindings[i].location;
    return GLSL_NOWHERE;
}

// A bit for each location that it takes from `first` on.
static uint32_t locations_of(GlslShape shape, uint32_t first) {
    return ((1U << shape.columns) - 1) << first;
}

static void place_bound(Linker *linker, const GlslVariable *variable, GlslAttribute *attributes,
                        size_t index) {
    const GlslAttribute *attribute = &attributes[index];
    uint32_t columns = attribute->shape.columns;
    if (attribute->location > GLSL_MAX_ATTRIBUTES - columns)
        glsl_link_error(
            linker, variable,
            "the vertex shader's attribute is bound to location %u and takes %u, but there are only %d",
            attribute->location, columns, GLSL_MAX_ATTRIBUTES);
    uint32_t locations = locations_of(attribute->shape, attribute->location);
    for (const GlslAttribute *other = attributes; other < attribute; other++)
        if (other->location != GLSL_NOWHERE && locations & locations_of(other->shape, other->location))
            glsl_link_error(linker, variable,
                            "the vertex shader's attribute is bound to location %u, where it overlaps '%s'",
                            attribute->location, other->name);
    linker->program->attribute_locations |= locations;
}

static _Noreturn void too_many(Linker *linker, const GlslVariable *variable) {
    glsl_link_error(
        linker, variable,
        "the vertex shader has too many attributes: there are %d locations, and a matrix takes one "
        "for each column, in a row",
        GLSL_MAX_ATTRIBUTES);
}

static void place_unbound(Linker *linker, const GlslVariable *variable, GlslAttribute *attribute) {
    uint32_t *taken = &linker->program->attribute_locations;
    uint32_t location = 0;
    while (*taken & locations_of(attribute->shape, location))
        location++;
    if (location + attribute->shape.columns > GLSL_MAX_ATTRIBUTES)
        too_many(linker, variable);
    attribute->location = location;
    *taken |= locations_of(attribute->shape, location);
}

void glsl_link_attributes(Linker *linker) {
    const GlslShader *shader = linker->program->shaders[GLSL_VERTEX];
    GlslAttribute *attributes = ARENA_ARRAY(linker->arena, GlslAttribute, GLSL_MAX_ATTRIBUTES);
    const GlslVariable *variables[GLSL_MAX_ATTRIBUTES];
    uint32_t count = 0;
    for (uint32_t id = 0; id < shader->variable_count; id++) {
        const GlslVariable *variable = shader->variables[id];
        if (!is_active(variable))
            continue;
        if (count == GLSL_MAX_ATTRIBUTES)
            too_many(linker, variable);
        variables[count] = variable;
        attributes[count] =
            (GlslAttribute){variable->name, variable->type->shape, bound_location(linker, variable->name)};
        if (attributes[count].location != GLSL_NOWHERE)
            place_bound(linker, variable, attributes, count);
        count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (attributes[i].location == GLSL_NOWHERE)
            place_unbound(linker, variables[i], &attributes[i]);
        linker->places[GLSL_VERTEX][variables[i]->id].offset = attributes[i].location;
    }
    linker->program->attributes = attributes;
    linker->program->attribute_count = count;
}
