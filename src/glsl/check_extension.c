// The rules that extensions add to the language: redeclared built-in variables, arrays of distances whose
// size follows from their use, the number of views, and what can be interpolated anew.
#include "glsl/check.h"

static bool is_distances(const GlslVariable *variable) {
    return variable->builtin == GLSL_VAR_CLIP_DISTANCE || variable->builtin == GLSL_VAR_CULL_DISTANCE;
}

// EXT_conservative_depth. Its layouts are promises that we make no use of.
static void redeclare_depth(Compiler *c, const Token *name, const GlslType *type, GlslVariable *variable) {
    glsl_check_available(c, name->line, variable->name,
                         (Availability){{0, IN_FRAGMENT}, GLSL_EXT_CONSERVATIVE_DEPTH});
    if (type != variable->type)
        glsl_error(c, name->line, variable->name, "it must be redeclared as a float");
}

static void redeclare_distances(Compiler *c, const Token *name, const GlslType *type,
                                GlslVariable *variable) {
    if (type->element != variable->type->element || type->length > GLSL_MAX_DISTANCES)
        glsl_error(c, name->line, variable->name, "it must be redeclared as an array of 1 to %d floats",
                   GLSL_MAX_DISTANCES);
    variable->type = type;
    c->facts.items[variable->id].implied_length = 0;
}

GlslVariable *glsl_redeclare_builtin(Compiler *c, const Specifier *specifier, const Token *name,
                                     const GlslType *type) {
    const char *text = name->name->text;
    size_t earlier = c->variables.count;
    bool may_be_builtin = c->dialect == DIALECT_300 && strncmp(text, "gl_", 3) == 0;
    GlslVariable *variable = may_be_builtin ? glsl_builtin_variable(c, name) : NULL;
    bool is_depth = variable && variable->builtin == GLSL_VAR_FRAG_DEPTH;
    if (specifier->layout.has_depth && !is_depth)
        glsl_error(c, name->line, text, "only gl_FragDepth takes a depth layout");
    if (!variable || !(is_depth || is_distances(variable)))
        return NULL;

    if (is_depth)
        redeclare_depth(c, name, type, variable);
    else
        redeclare_distances(c, name, type, variable);
    if (variable->id < earlier)
        glsl_error(c, name->line, text, "it can be redeclared only once, and before any use: line %u has it",
                   variable->line);
    if (glsl_storage_of(c, specifier->qualifier) != variable->storage || specifier->interpolation_word ||
        specifier->layout.location != GLSL_NOWHERE)
        glsl_error(c, name->line, text, "it must be redeclared as a plain '%s'",
                   variable->storage == GLSL_STORAGE_INPUT ? "in" : "out");
    variable->is_invariant |= specifier->is_invariant;
    return variable;
}

void glsl_imply_length(Compiler *c, uint32_t line, const GlslVariable *variable,
                       const GlslExpression *index) {
    uint32_t *length = &c->facts.items[variable->id].implied_length;
    if (!*length)
        return;
    if (!index || !(index->flags & GLSL_IS_CONSTANT))
        glsl_error(c, line, variable->name,
                   "it has no size yet: redeclare it with one, or use only elements with constant indices");
    uint32_t needed = glsl_evaluate(c, index).components->u + 1;
    *length = MAX(*length, needed);
}

void glsl_size_distances(Compiler *c) {
    for (GlslBuiltinVariable which = GLSL_VAR_CLIP_DISTANCE; which <= GLSL_VAR_CULL_DISTANCE; which++) {
        GlslVariable *variable = c->shader->builtins[which];
        if (!variable)
            continue;
        uint32_t length = c->facts.items[variable->id].implied_length;
        if (length)
            variable->type = glsl_array_type(c, variable->line, variable->type->element, length);
    }
}

void glsl_declare_views(Compiler *c, const Specifier *specifier) {
    Layout others = specifier->layout;
    uint32_t count = others.view_count;
    others.view_count = 0;
    if (c->function || specifier->qualifier != TOKEN_IN || specifier->interpolation_word ||
        specifier->is_invariant || glsl_has_layout(&others))
        glsl_error(c, specifier->line, "num_views",
                   "it must stand alone at global scope, as in 'layout(num_views = 2) in;'");
    if (c->shader->view_count && c->shader->view_count != count)
        glsl_error(c, specifier->line, "num_views", "it was declared as %u before", c->shader->view_count);
    c->shader->view_count = count;
}

void glsl_check_interpolant(Compiler *c, const Token *function, const GlslExpression *interpolant) {
    while (interpolant->kind == GLSL_EXPRESSION_INDEX)
        interpolant = interpolant->operands[0];
    if (interpolant->kind != GLSL_EXPRESSION_VARIABLE ||
        interpolant->variable->storage != GLSL_STORAGE_INPUT || interpolant->variable->builtin)
        glsl_error(c, function->line, function->name->text,
                   "the first argument must be one of the shader's own inputs, or an element of one, "
                   "without a swizzle");
}
