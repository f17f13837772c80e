// Expressions that name a variable or pick a part of a value, and the rules for writing to them
// (GLSL ES 3.00, sections 5.5 to 5.8, and GLSL ES 1.00, appendix A.5).
#include "glsl/check.h"

GlslExpression *glsl_variable_node(Compiler *c, uint32_t line, GlslVariable *variable) {
    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_VARIABLE, line, variable->type, NULL, 0);
    const VariableFacts *facts = &c->facts.items[variable->id];
    node->variable = variable;
    if (!facts->initializer)
        node->flags = facts->loop ? GLSL_IS_CONSTANT_INDEX : 0;
    variable->is_named = true;
    return node;
}

// WebGL 1.0, "GLSL ES Global Variable Initialization". Outside a function, only an initialiser can get by
// without being constant.
static bool may_initialize_global(const GlslVariable *variable) {
    return !variable->builtin &&
           (variable->storage == GLSL_STORAGE_GLOBAL || variable->storage == GLSL_STORAGE_UNIFORM);
}

static const GlslVariable *either_named(const Compiler *c, GlslBuiltinVariable first,
                                        GlslBuiltinVariable second) {
    GlslVariable *const *builtins = c->shader->builtins;
    if (builtins[first] && builtins[first]->is_named)
        return builtins[first];
    return builtins[second] && builtins[second]->is_named ? builtins[second] : NULL;
}

static void check_one_color_output(Compiler *c, const Token *name) {
    const GlslVariable *color = either_named(c, GLSL_VAR_FRAG_COLOR, GLSL_VAR_SECONDARY_FRAG_COLOR);
    const GlslVariable *data = either_named(c, GLSL_VAR_FRAG_DATA, GLSL_VAR_SECONDARY_FRAG_DATA);
    if (color && data)
        glsl_fatal(c, name->line, name->name->text, "a shader cannot use both %s and %s", color->name,
                   data->name);
}

static GlslExpression *field_node(Compiler *c, uint32_t line, GlslExpression *whole, const GlslField *field) {
    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_FIELD, line, field->type, &whole, 1);
    node->field = field;
    return node;
}

GlslExpression *glsl_reference(Compiler *c, const Token *name) {
    static const char *const kinds[] = {[SYMBOL_STRUCT] = "type",
                                        [SYMBOL_FUNCTION] = "function",
                                        [SYMBOL_BLOCK] = "uniform block's own name"};
    const Symbol *symbol = name->name->symbol;
    const char *text = name->name->text;
    if (symbol && symbol->kind != SYMBOL_VARIABLE)
        glsl_error(c, name->line, text, "expected a variable, but this is a %s", kinds[symbol->kind]);

    GlslVariable *variable = symbol ? symbol->variable : glsl_builtin_variable(c, name);
    if (!variable) {
        GlslExpression *constant = glsl_builtin_constant(c, name);
        if (!constant)
            glsl_undeclared(c, name, "undeclared identifier");
        return constant;
    }
    if (!c->function && c->dialect == DIALECT_100 && !may_initialize_global(variable))
        glsl_error(c, name->line, text,
                   "outside a function, only constants, uniforms and globals can be used");

    GlslExpression *node = glsl_variable_node(c, name->line, variable);
    if (variable->builtin)
        check_one_color_output(c, name);
    if (variable->builtin && name[1].kind != TOKEN_OPEN_BRACKET)
        glsl_imply_length(c, name->line, variable, NULL);
    return symbol && symbol->member ? field_node(c, name->line, node, symbol->member) : node;
}

// What is left of `part` without its fields, indices and swizzles.
static const GlslExpression *root_of(const GlslExpression *part) {
    while (part->kind == GLSL_EXPRESSION_FIELD || part->kind == GLSL_EXPRESSION_INDEX ||
           part->kind == GLSL_EXPRESSION_SWIZZLE)
        part = part->operands[0];
    return part;
}

// The name of the first variable or function that keeps an index from being constant.
static const char *find_culprit(const GlslExpression *index) {
    if (index->kind == GLSL_EXPRESSION_CALL)
        return index->function->name;
    if (index->kind == GLSL_EXPRESSION_VARIABLE)
        return index->variable->name;
    for (uint32_t i = 0; i < index->operand_count; i++)
        if (!(index->operands[i]->flags & GLSL_IS_CONSTANT_INDEX))
            return find_culprit(index->operands[i]);
    return "this index";
}

void glsl_check_sampler_index(Compiler *c, uint32_t line, const GlslExpression *whole,
                              const GlslExpression *index) {
    if (c->dialect == DIALECT_100 && whole->type->samplers && !(index->flags & GLSL_IS_CONSTANT_INDEX))
        glsl_error(c, line, "[]", "samplers can be indexed only by constants and the indices of for loops");
}

// What the array is, if only constant expressions may index it; or NULL.
static const char *needs_constant_index(const Compiler *c, const GlslExpression *whole) {
    bool is_color = c->shader->stage == GLSL_FRAGMENT && whole->type->element &&
                    whole->kind == GLSL_EXPRESSION_VARIABLE &&
                    whole->variable->storage == GLSL_STORAGE_OUTPUT &&
                    whole->variable->builtin != GLSL_VAR_SAMPLE_MASK;
    if (is_color && (c->dialect == DIALECT_300 || (c->shader->options.es3 && c->shader->options.webgl)))
        return "fragment outputs";
    if (whole->type->is_block)
        return "uniform blocks";
    // Browsers let an array of structures take any index, even if they hold samplers.
    return whole->type->shape.base == GLSL_SAMPLER && c->dialect == DIALECT_300 ? "samplers" : NULL;
}

static void check_variable_index(Compiler *c, uint32_t line, const GlslExpression *whole,
                                 const GlslExpression *index) {
    const char *what = needs_constant_index(c, whole);
    if (what)
        glsl_error(c, line, "[]", "an array of %s can be indexed only by a constant expression", what);
    const GlslExpression *root = root_of(whole);
    while (root->kind == GLSL_EXPRESSION_SEQUENCE)
        root = root_of(root->operands[root->operand_count - 1]);
    GlslVariable *variable = root->kind == GLSL_EXPRESSION_VARIABLE ? root->variable : NULL;
    if (variable)
        variable->is_indexed = true;
    if (index->flags & GLSL_IS_CONSTANT_INDEX)
        return;

    glsl_check_sampler_index(c, line, whole, index);
    bool is_vertex_uniform =
        c->shader->stage == GLSL_VERTEX && variable && variable->storage == GLSL_STORAGE_UNIFORM;
    if (glsl_is_minimal(c) && !is_vertex_uniform)
        glsl_error(c, line, "[]",
                   "index expression must be constant: %s allows only constants and the indices of for "
                   "loops here, and '%s' is neither",
                   glsl_minimal_name(c), find_culprit(index));
}

static bool is_frag_data(const GlslExpression *expression) {
    return expression->kind == GLSL_EXPRESSION_VARIABLE &&
           expression->variable->builtin == GLSL_VAR_FRAG_DATA;
}

GlslExpression *glsl_index(Compiler *c, uint32_t line, GlslExpression *whole, GlslExpression *index) {
    const GlslType *type = whole->type;
    const GlslType *part = type->element;
    uint32_t length = type->length;
    if (glsl_is_matrix(type)) {
        part = glsl_vector_type(GLSL_FLOAT, type->shape.rows);
        length = type->shape.columns;
    } else if (glsl_is_vector(type)) {
        part = glsl_vector_type(type->shape.base, 1);
        length = type->shape.rows;
    } else if (!part) {
        glsl_error(c, line, "[]", "only an array, a matrix or a vector can be indexed, not '%s'", type->name);
    }
    if (!glsl_is_integer(index->type))
        glsl_error(c, line, "[]", "an index must be an int, not '%s'%s", index->type->name,
                   glsl_conversion_advice(c, index, GLSL_INT));

    if (index->flags & GLSL_IS_CONSTANT) {
        GlslScalar value = *glsl_evaluate(c, index).components;
        if (value.u >= length)
            glsl_error(c, line, "[]", "index %d is out of range for '%s', whose indices are 0 to %u%s",
                       value.i, type->name, length - 1,
                       is_frag_data(whole) && length == 1 && !c->shader->options.es3
                           ? "; more need #extension GL_EXT_draw_buffers"
                           : "");
        if (type->is_block)
            index = glsl_literal(c, line, GLSL_INT, value);
    } else {
        check_variable_index(c, line, whole, index);
    }
    if (whole->kind == GLSL_EXPRESSION_VARIABLE)
        glsl_imply_length(c, line, whole->variable, index);
    return glsl_node(c, GLSL_EXPRESSION_INDEX, line, part, (GlslExpression *[]){whole, index}, 2);
}

static GlslExpression *swizzle(Compiler *c, GlslExpression *whole, const Token *token) {
    static const char letters[] = "xyzwrgbastpq"; // Three sets of four.
    const Name *name = token->name;
    uint8_t components[4] = {0};
    size_t first_set = 0;
    for (uint32_t i = 0; i < name->length; i++) {
        const char *letter = strchr(letters, name->text[i]);
        if (!letter || i >= 4)
            glsl_error(c, token->line, name->text,
                       "illegal vector field selection: use one to four letters of xyzw, rgba or stpq");
        size_t place = (size_t)(letter - letters);
        if (i == 0)
            first_set = place / 4;
        if (place / 4 != first_set)
            glsl_error(c, token->line, name->text, "a swizzle cannot mix the letters of xyzw, rgba and stpq");
        components[i] = place % 4;
        if (components[i] >= whole->type->shape.rows)
            glsl_error(c, token->line, name->text,
                       "vector field selection out of range: '%s' has no component %c", whole->type->name,
                       *letter);
    }
    const GlslType *type = glsl_vector_type(whole->type->shape.base, name->length);
    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_SWIZZLE, token->line, type, &whole, 1);
    memcpy(node->swizzle, components, sizeof components);
    return node;
}

GlslExpression *glsl_member(Compiler *c, GlslExpression *whole, const Token *name) {
    const GlslType *type = whole->type;
    const char *text = name->name->text;
    if (glsl_is_vector(type))
        return swizzle(c, whole, name);
    if (!type->fields)
        glsl_error(c, name->line, text, "only a structure or a vector has fields, not '%s'", type->name);

    const GlslField *field = glsl_find_field(c, type, name->name);
    if (!field) {
        Suggestion suggestion = {.word = text};
        for (uint32_t i = 0; i < type->field_count; i++)
            glsl_suggest(&suggestion, type->fields[i].name);
        glsl_error(c, name->line, text, "no such field in the structure '%s'%s", type->name,
                   glsl_suggestion_text(&c->log, &suggestion));
    }
    return field_node(c, name->line, whole, field);
}

GlslExpression *glsl_method(Compiler *c, GlslExpression *whole, const Token *name) {
    const char *text = name->name->text;
    if (strcmp(text, "length") != 0)
        glsl_error(c, name->line, text, "no such method: there is only an array's length()");
    if (c->dialect == DIALECT_100)
        glsl_error(c, name->line, text, "this method needs GLSL ES 3.00");
    if (!whole->type->element)
        glsl_error(c, name->line, text, "only an array has this method, not '%s'", whole->type->name);

    GlslExpression *length = glsl_literal(c, name->line, GLSL_INT, (GlslScalar){.u = whole->type->length});
    if (!(whole->flags & GLSL_HAS_EFFECTS))
        return length;
    return glsl_sequence(c, name->line, (GlslExpression *[]){whole, length}, 2);
}

// NULL if it can be written.
static const char *why_read_only(const Compiler *c, const GlslVariable *variable) {
    if (variable->is_const)
        return "it is const";
    if (variable->storage == GLSL_STORAGE_UNIFORM || variable->storage == GLSL_STORAGE_BLOCK)
        return "it is a uniform";
    if (variable->storage == GLSL_STORAGE_INPUT && variable->builtin)
        return "it is an input";
    if (variable->storage == GLSL_STORAGE_INPUT)
        return c->shader->stage == GLSL_VERTEX ? "it is an attribute"
                                               : "a fragment shader only reads varyings";
    if (c->facts.items[variable->id].loop && glsl_is_minimal(c))
        return "in GLSL ES 1.00 under WebGL a loop's index cannot change within its body";
    if (!c->function)
        return "a global's initialiser cannot change other globals";
    return NULL;
}

static bool repeats_component(const GlslExpression *swizzle) {
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->type->components; i++)
        seen |= 1U << swizzle->swizzle[i];
    return (uint32_t)__builtin_popcount(seen) != swizzle->type->components;
}

// `outer` is the part of the variable that is written, or NULL for all of it.
static uint32_t color_outputs_of(Compiler *c, const GlslVariable *variable, const GlslExpression *outer) {
    bool has_many = c->shader->enabled_extensions & GLSL_EXT_DRAW_BUFFERS;
    uint32_t all = has_many ? (1U << GLSL_MAX_DRAW_BUFFERS) - 1 : 1;
    if (variable->builtin == GLSL_VAR_FRAG_DATA && outer && outer->operands[1]->flags & GLSL_IS_CONSTANT)
        return 1U << glsl_evaluate(c, outer->operands[1]).components->u;
    return variable->builtin == GLSL_VAR_FRAG_DATA || variable->builtin == GLSL_VAR_FRAG_COLOR ? all : 0;
}

void glsl_check_write(Compiler *c, const GlslExpression *target, const char *subject) {
    const GlslExpression *root = root_of(target);
    if (root->kind != GLSL_EXPRESSION_VARIABLE)
        glsl_error(c, target->line, subject,
                   "l-value required: only a variable, or a part of one, can be written");
    const GlslExpression *outer = NULL;
    for (const GlslExpression *part = target; part != root; part = part->operands[0]) {
        if (part->kind == GLSL_EXPRESSION_SWIZZLE && repeats_component(part))
            glsl_error(c, part->line, subject,
                       "l-value required: a swizzle that repeats a letter cannot be written");
        outer = part;
    }

    GlslVariable *variable = root->variable;
    const char *reason = why_read_only(c, variable);
    bool is_bare_member = !*variable->name && outer && outer->kind == GLSL_EXPRESSION_FIELD;
    if (reason)
        glsl_error(c, target->line, subject, "l-value required: cannot modify '%s', because %s",
                   is_bare_member ? outer->field->name : variable->name, reason);
    variable->is_written = true;
    variable->write_line = target->line;
    VariableFacts *facts = &c->facts.items[variable->id];
    if (facts->loop) { // Where this is allowed, it makes the loop an ordinary one.
        facts->loop->index = NULL;
        facts->loop->trips = GLSL_UNKNOWN_TRIPS;
        facts->loop = NULL;
        facts->is_false_index = true;
    }
    c->shader->color_outputs |= color_outputs_of(c, variable, outer);
}
