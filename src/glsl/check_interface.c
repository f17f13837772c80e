// The rules for what passes into and out of a shader: storage, interpolation and layout qualifiers, uniform
// blocks and invariance (GLSL ES 3.00, sections 4.3 and 4.6).
#include "glsl/check.h"

const char *glsl_qualifier_name(TokenKind qualifier) {
    static const char *const names[] = {
        [TOKEN_CONST] = "const",     [TOKEN_ATTRIBUTE] = "attribute",
        [TOKEN_UNIFORM] = "uniform", [TOKEN_VARYING] = "varying",
        [TOKEN_IN] = "in",           [TOKEN_OUT] = "out",
    };
    return qualifier ? names[qualifier] : "";
}

GlslStorage glsl_storage_of(const Compiler *c, TokenKind qualifier) {
    switch (qualifier) {
    case TOKEN_ATTRIBUTE:
    case TOKEN_IN:
        return GLSL_STORAGE_INPUT;
    case TOKEN_OUT:
        return GLSL_STORAGE_OUTPUT;
    case TOKEN_UNIFORM:
        return GLSL_STORAGE_UNIFORM;
    case TOKEN_VARYING:
        return c->shader->stage == GLSL_VERTEX ? GLSL_STORAGE_OUTPUT : GLSL_STORAGE_INPUT;
    default:
        return c->function ? GLSL_STORAGE_LOCAL : GLSL_STORAGE_GLOBAL;
    }
}

typedef enum Role {
    NO_ROLE,
    ATTRIBUTE,
    VARYING,
    COLOR, // A fragment output.
} Role;

static Role role_of(const Compiler *c, GlslStorage storage) {
    bool is_vertex = c->shader->stage == GLSL_VERTEX;
    if (storage == GLSL_STORAGE_INPUT)
        return is_vertex ? ATTRIBUTE : VARYING;
    if (storage == GLSL_STORAGE_OUTPUT)
        return is_vertex ? VARYING : COLOR;
    return NO_ROLE;
}

static void check_is_global(Compiler *c, uint32_t line, const char *word) {
    if (c->function)
        glsl_error(c, line, word, "only allowed at global scope, outside any function");
}

// All but the layouts that belong to blocks.
static void check_qualifiers(Compiler *c, const Specifier *specifier) {
    GlslStorage storage = glsl_storage_of(c, specifier->qualifier);
    Role role = role_of(c, storage);
    uint32_t line = specifier->line;
    if (storage >= GLSL_STORAGE_UNIFORM)
        check_is_global(c, line, glsl_qualifier_name(specifier->qualifier));
    if (specifier->is_invariant && c->dialect == DIALECT_100 && role != VARYING)
        glsl_error(c, line, "invariant", "only a varying can be declared invariant");
    if (specifier->is_invariant && c->dialect == DIALECT_300 && storage != GLSL_STORAGE_OUTPUT)
        glsl_error(c, line, "invariant", "only an output can be declared invariant");
    if (specifier->interpolation_word && role != VARYING)
        glsl_error(c, line, specifier->interpolation_word->name->text,
                   "only a vertex shader's outputs and a fragment shader's inputs take this qualifier");
    if (specifier->layout.location != GLSL_NOWHERE && role != ATTRIBUTE && role != COLOR)
        glsl_error(c, line, "location",
                   "only a vertex shader's inputs and a fragment shader's outputs take one");
    if (specifier->layout.has_index && (role != COLOR || specifier->layout.location == GLSL_NOWHERE))
        glsl_error(c, line, "index", "only a fragment shader's output that has a location takes one");
    if (specifier->layout.has_depth && role != COLOR)
        glsl_error(c, line, "layout", "only gl_FragDepth takes a depth layout");
    if (specifier->layout.view_count)
        glsl_error(c, line, "num_views", "it must stand alone, as in 'layout(num_views = 2) in;'");
}

void glsl_check_specifier(Compiler *c, const Specifier *specifier) {
    TokenKind qualifier = specifier->qualifier;
    const char *word = glsl_qualifier_name(qualifier);
    if (qualifier == TOKEN_ATTRIBUTE && c->shader->stage != GLSL_VERTEX)
        glsl_error(c, specifier->line, word,
                   "only vertex shaders have attributes; pass the value on in a varying");
    check_qualifiers(c, specifier);
    if (specifier->layout.has_packing || specifier->layout.has_order)
        glsl_error(c, specifier->line, "layout", "only a uniform block takes this layout");
    if ((qualifier == TOKEN_ATTRIBUTE || qualifier == TOKEN_VARYING) &&
        specifier->type->shape.base != GLSL_FLOAT)
        glsl_error(c, specifier->line, word,
                   "its type must be float, or a vector or matrix of floats, not '%s'",
                   specifier->type->name);
}

// Why a variable of this role cannot have the type, or NULL.
static const char *find_fault(Role role, const GlslType *type, GlslInterpolation interpolation) {
    unsigned bases = glsl_bases_of(type);
    bool has_structure = type->shape.base == GLSL_STRUCT;
    if (bases & 1U << GLSL_BOOL)
        return "an input or output cannot be or hold a bool";
    if (role == ATTRIBUTE && type->element)
        return "an attribute cannot be an array";
    if (role == ATTRIBUTE && has_structure)
        return "an attribute cannot be a structure";
    if (role == COLOR && (has_structure || type->shape.columns > 1))
        return "a fragment shader's output must be a scalar, a vector or an array of them";
    if (has_structure && (type->holds_array || type->nesting > 1))
        return "a structure that passes between shaders cannot hold arrays or structures, nor be in an array";
    if (role == VARYING && bases & (1U << GLSL_INT | 1U << GLSL_UINT) && interpolation != GLSL_FLAT)
        return "integers cannot be interpolated: declare it flat in both shaders";
    return NULL;
}

void glsl_check_interface_type(Compiler *c, const Specifier *specifier, const Token *name,
                               const GlslType *type) {
    Role role = role_of(c, glsl_storage_of(c, specifier->qualifier));
    const char *fault = role ? find_fault(role, type, specifier->interpolation) : NULL;
    if (fault)
        glsl_error(c, name->line, name->name->text, "%s", fault);
}

void glsl_declare_invariant(Compiler *c, const Token *name) {
    const char *text = name->name->text;
    check_is_global(c, name->line, "invariant");
    const Symbol *symbol = name->name->symbol;
    GlslVariable *variable = symbol && symbol->kind == SYMBOL_VARIABLE ? symbol->variable : NULL;
    if (!symbol)
        variable = glsl_builtin_variable(c, name);
    if (!symbol && !variable)
        glsl_undeclared(c, name, "undeclared identifier");

    if (!variable || variable->storage != GLSL_STORAGE_OUTPUT) {
        if (c->dialect == DIALECT_300)
            glsl_error(c, name->line, text, "only an output can be declared invariant");
        if (!variable || role_of(c, variable->storage) != VARYING ||
            variable->builtin == GLSL_VAR_FRONT_FACING)
            glsl_error(c, name->line, text,
                       "only varyings, outputs, gl_FragCoord and gl_PointCoord can be invariant");
    }
    variable->is_invariant = true;
}

bool glsl_check_block_qualifiers(Compiler *c, const Specifier *specifier) {
    const char *word = glsl_qualifier_name(specifier->qualifier);
    if (c->dialect == DIALECT_100)
        glsl_error(c, specifier->line, word, "uniform blocks need GLSL ES 3.00");
    if (specifier->qualifier != TOKEN_UNIFORM)
        glsl_error(c, specifier->line, word, "only uniforms can form a block, or have a default layout");
    check_qualifiers(c, specifier);
    return specifier->layout.has_order ? specifier->layout.is_row_major : c->is_row_major;
}

void glsl_check_member_qualifiers(Compiler *c, const Specifier *specifier) {
    if (specifier->qualifier && specifier->qualifier != TOKEN_UNIFORM)
        glsl_error(c, specifier->line, glsl_qualifier_name(specifier->qualifier),
                   "a member of a uniform block cannot have this qualifier");
    check_qualifiers(c, specifier);
    if (specifier->layout.has_packing)
        glsl_error(c, specifier->line, "layout", "a block's member takes only row_major or column_major");
}

void glsl_declare_block(Compiler *c, const Token *name, const Token *instance, const GlslType *type,
                        const Token *const *members) {
    if (type->samplers)
        glsl_error(c, name->line, name->name->text, "a uniform block cannot hold a sampler");
    glsl_check_sized(c, name->line, type);
    glsl_declare_symbol(c, name, SYMBOL_BLOCK);
    GlslVariable *variable =
        glsl_add_variable(c, (GlslVariable){
                                 .name = instance ? glsl_keep_name(c, instance->name) : "",
                                 .type = type,
                                 .line = name->line,
                                 .storage = GLSL_STORAGE_BLOCK,
                             });
    if (instance) {
        glsl_declare_symbol(c, instance, SYMBOL_VARIABLE)->variable = variable;
        return;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        Symbol *symbol = glsl_declare_symbol(c, members[i], SYMBOL_VARIABLE);
        symbol->variable = variable;
        symbol->member = &type->fields[i];
    }
}

void glsl_check_not_block(Compiler *c, uint32_t line, const GlslType *type) {
    if (type->is_block)
        glsl_error(c, line, type->name, "a uniform block is no value; use one of its members");
}

void glsl_check_fragment_outputs(Compiler *c) {
    const GlslVariable *owners[2][GLSL_MAX_DRAW_BUFFERS] = {0}; // By index, then location.
    const GlslVariable *previous = NULL;
    // EXT_blend_func_extended lets the API choose locations, and so moves these rules to linking.
    if (!c->shader->options.webgl && c->shader->options.extensions & GLSL_EXT_BLEND_FUNC_EXTENDED)
        return;
    for (size_t id = 0; id < c->variables.count; id++) {
        const GlslVariable *output = c->variables.items[id];
        if (output->storage != GLSL_STORAGE_OUTPUT || output->builtin)
            continue;

        if (previous && (previous->location == GLSL_NOWHERE || output->location == GLSL_NOWHERE))
            glsl_fatal(c, output->line, output->name,
                       "when there are several outputs, each needs a layout(location = ...)");
        previous = output;

        uint32_t first = output->location == GLSL_NOWHERE ? 0 : output->location;
        const GlslVariable **owner = owners[output->is_second_color];
        for (uint32_t location = first; location < first + MAX(output->type->length, 1); location++) {
            if (location >= GLSL_MAX_DRAW_BUFFERS)
                glsl_fatal(c, output->line, output->name,
                           "location %u is out of range: there are %d draw buffers", location,
                           GLSL_MAX_DRAW_BUFFERS);
            if (output->is_second_color && location >= GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS)
                glsl_fatal(c, output->line, output->name, "only location 0 can have an output of index 1");
            if (owner[location])
                glsl_fatal(c, output->line, output->name, "location %u is taken by '%s'", location,
                           owner[location]->name);
            owner[location] = output;
        }
    }
}
