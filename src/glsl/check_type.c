// Makes array and structure types, and applies the rules of precision (GLSL ES 3.00, section 4.5).
#include "glsl/check.h"
#include "glsl/std140.h"

// A map's key for something that belongs to a type: an array's length, or a field's name.
typedef struct TypeKey {
    const GlslType *type;
    uintptr_t member;
} TypeKey;

static void **slot_for(Compiler *c, Map *map, TypeKey key) {
    return map_slot(c->scratch, map, (Bytes){arena_copy(c->scratch, &key, sizeof key), sizeof key});
}

static void check_size(Compiler *c, uint32_t line, const char *subject, uint64_t size) {
    if (size > GLSL_MAX_TYPE_COMPONENTS)
        glsl_error(c, line, subject, "the type is too large: the limit is %d components in one value",
                   GLSL_MAX_TYPE_COMPONENTS);
}

const GlslType *glsl_array_type(Compiler *c, uint32_t line, const GlslType *element, uint32_t length) {
    void **slot = slot_for(c, &c->array_types, (TypeKey){element, length});
    if (*slot)
        return *slot;

    Text name = {.arena = c->tree};
    text_print(&name, "%s[%.0u]", element->name, length); // A length of 0 prints as nothing.
    if (element->element)
        glsl_error(c, line, "[", "GLSL has no arrays of arrays");
    if (element->shape.base == GLSL_VOID)
        glsl_error(c, line, "void", "there can be no array of this type");
    if (element->is_block && length > GLSL_MAX_STAGE_BLOCKS)
        glsl_error(c, line, text_string(&name), "too many uniform blocks: the limit is %d in a shader",
                   GLSL_MAX_STAGE_BLOCKS);
    if (!element->is_block)
        check_size(c, line, text_string(&name), (uint64_t)(element->components + element->samplers) * length);

    GlslType *type = ARENA_NEW(c->tree, GlslType);
    *type = (GlslType){
        .shape = element->shape,
        .components = element->components * length,
        .samplers = element->samplers * length,
        .name = text_string(&name),
        .element = element,
        .length = length,
        .nesting = element->nesting,
        .holds_array = true,
        .bases = element->bases,
        .is_block = element->is_block,
    };
    *slot = type;
    return type;
}

const GlslType *glsl_sized_array_type(Compiler *c, const GlslType *element, const GlslExpression *size) {
    if (!glsl_is_integer(size->type))
        glsl_error(c, size->line, "[", "an array's size must be an int, not '%s'", size->type->name);
    if (!(size->flags & GLSL_IS_CONSTANT))
        glsl_error(c, size->line, "[", "an array's size must be a constant expression");
    double length = glsl_scalar_value(*glsl_evaluate(c, size).components, size->type->shape.base);
    if (length <= 0)
        glsl_error(c, size->line, "[", "an array's size must be greater than zero, not %.0f", length);
    return glsl_array_type(c, size->line, element, (uint32_t)length);
}

void glsl_check_sized(Compiler *c, uint32_t line, const GlslType *type) {
    if (type->element && !type->length)
        glsl_error(c, line, type->name, "an array needs a size, unless it takes one from its initialiser");
}

StructBuilder glsl_begin_struct(Compiler *c, const char *name) {
    GlslType *type = ARENA_NEW(c->tree, GlslType);
    *type = (GlslType){.shape = {.base = GLSL_STRUCT, .rows = 1, .columns = 1}, .name = name};
    return (StructBuilder){.type = type};
}

void glsl_add_field(Compiler *c, StructBuilder *builder, const Token *name, const GlslType *type,
                    GlslPrecision precision) {
    const char *text = name->name->text;
    GlslType *whole = builder->type;
    glsl_check_not_reserved(c, name);
    if (type->shape.base == GLSL_VOID)
        glsl_error(c, name->line, text, "a field cannot have the type void");
    glsl_check_sized(c, name->line, type);
    int deepest = c->shader->options.webgl ? GLSL_WEBGL_STRUCT_NESTING : GLSL_MAX_STRUCT_NESTING;
    if (type->nesting >= deepest && !whole->is_block)
        glsl_error(c, name->line, text, "structures are nested too deeply: the limit is %d levels", deepest);

    void **slot = slot_for(c, &c->fields, (TypeKey){whole, (uintptr_t)name->name});
    if (*slot)
        glsl_error(c, name->line, text, "the structure has two fields of this name");
    uint32_t index = (uint32_t)builder->fields.count;
    *slot = arena_copy(c->scratch, &index, sizeof index);

    GlslField field = {
        .name = glsl_keep_name(c, name->name),
        .type = type,
        .precision = precision,
        .offset = whole->components,
        .sampler_offset = whole->samplers,
        .is_row_major = builder->is_row_major,
    };
    ARRAY_PUSH(c->tree, &builder->fields, field);
    ARRAY_PUSH(c->scratch, &builder->names, name);
    whole->bases |= glsl_bases_of(type);
    whole->components += type->components;
    whole->samplers += type->samplers;
    whole->nesting = MAX(whole->nesting, type->nesting + 1);
    whole->holds_array |= type->holds_array;
    check_size(c, name->line, text, whole->components + whole->samplers);
}

const GlslType *glsl_end_struct(StructBuilder *builder) {
    builder->type->fields = builder->fields.items;
    builder->type->field_count = (uint32_t)builder->fields.count;
    glsl_std140_arrange(builder->type, builder->fields.items);
    return builder->type;
}

const GlslField *glsl_find_field(Compiler *c, const GlslType *type, const Name *name) {
    TypeKey key = {type, (uintptr_t)name};
    const uint32_t *index = map_get(&c->fields, (Bytes){&key, sizeof key});
    return index ? &type->fields[*index] : NULL;
}

// NULL for a type that has no precision.
static uint8_t *default_precision(Compiler *c, GlslShape shape) {
    switch (shape.base) {
    case GLSL_FLOAT:
        return &c->precisions.of_float;
    case GLSL_INT:
    case GLSL_UINT:
        return &c->precisions.of_int;
    case GLSL_SAMPLER:
        return shape.is_shadow ? &c->precisions.of_shadow_sampler[shape.texture]
                               : &c->precisions.of_sampler[shape.texel][shape.texture];
    default:
        return NULL;
    }
}

GlslPrecision glsl_check_precision(Compiler *c, uint32_t line, const GlslType *type, GlslPrecision written) {
    uint8_t *by_default = default_precision(c, type->shape);
    if (!by_default && written)
        glsl_error(c, line, type->name, "only float, int and sampler types take a precision qualifier");
    if (!by_default || written)
        return written;
    if (!*by_default) {
        *by_default = GLSL_HIGHP; // To say it once.
        if (type->samplers)
            glsl_error(c, line, type->name,
                       "no precision specified for this sampler type, which has no default: "
                       "put 'precision highp %s;' before this line",
                       glsl_shape_type(type->shape)->name);
        glsl_error(c, line, type->name,
                   "no precision specified for float, which has no default in a fragment shader: "
                   "put 'precision mediump float;' before this line");
    }
    return *by_default;
}

void glsl_set_default_precision(Compiler *c, uint32_t line, const GlslType *type, GlslPrecision precision) {
    uint8_t *by_default = default_precision(c, type->shape);
    if (!by_default || type->element || type->components > 1 || type->shape.base == GLSL_UINT)
        glsl_error(c, line, type->name, "a default precision is for float, int or a sampler type");
    *by_default = precision;
}
