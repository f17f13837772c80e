// Constructors and calls (GLSL ES 3.00, sections 5.4 and 6.1). Nothing is converted implicitly, so a call
// matches an overload exactly or not at all.
#include "glsl/check.h"

enum {
    OVERLOADS_SHOWN = 4
};

static void check_struct_arguments(Compiler *c, uint32_t line, const GlslType *type,
                                   GlslExpression *const *arguments, size_t count) {
    if (count != type->field_count)
        glsl_error(c, line, type->name,
                   "the constructor takes one argument for each of %u fields, but has %zu", type->field_count,
                   count);
    for (size_t i = 0; i < count; i++) {
        const GlslField *field = &type->fields[i];
        if (arguments[i]->type != field->type)
            glsl_error(c, line, type->name, "the field '%s' is of type '%s', but its argument is '%s'%s",
                       field->name, field->type->name, arguments[i]->type->name,
                       glsl_conversion_advice(c, arguments[i], field->type->shape.base));
    }
    if (type->samplers)
        glsl_error(c, line, type->name, "a structure that holds a sampler cannot be constructed");
}

// Gives the array's type, which may take its length from the arguments.
static const GlslType *check_array_arguments(Compiler *c, uint32_t line, const GlslType *type,
                                             GlslExpression *const *arguments, size_t count) {
    const GlslType *element = type->element;
    if (element->samplers)
        glsl_error(c, line, type->name, "an array that holds samplers cannot be constructed");
    if (!count || (type->length && count != type->length))
        glsl_error(c, line, type->name, "the constructor takes one argument for each element, but has %zu",
                   count);
    for (size_t i = 0; i < count; i++)
        if (arguments[i]->type != element)
            glsl_error(c, arguments[i]->line, type->name,
                       "the elements are of type '%s', but argument %zu is '%s'%s", element->name, i + 1,
                       arguments[i]->type->name,
                       glsl_conversion_advice(c, arguments[i], element->shape.base));
    return glsl_array_type(c, line, element, (uint32_t)count);
}

static GlslExpressionKind plain_constructor(Compiler *c, uint32_t line, const GlslType *type,
                                            GlslExpression *const *arguments, size_t count) {
    uint32_t given = 0;
    for (size_t i = 0; i < count; i++) {
        const GlslType *argument = arguments[i]->type;
        if (!glsl_is_plain(argument))
            glsl_error(c, line, type->name, "the constructor takes scalars, vectors and matrices, not '%s'",
                       argument->name);
        if (glsl_is_matrix(type) && glsl_is_matrix(argument)) {
            if (count > 1)
                glsl_error(c, line, type->name, "a matrix made from a matrix takes no other argument");
            return GLSL_EXPRESSION_RESIZE;
        }
        if (given >= type->components)
            glsl_error(c, line, type->name,
                       "too many arguments: the constructor is full after %zu of its %zu", i, count);
        given += argument->components;
    }
    if (given == 1 && type->components > 1)
        return glsl_is_matrix(type) ? GLSL_EXPRESSION_DIAGONAL : GLSL_EXPRESSION_SPLAT;
    if (given < type->components)
        glsl_error(c, line, type->name, "not enough data: the constructor needs %u component%s, but has %u",
                   type->components, type->components == 1 ? "" : "s", given);
    return GLSL_EXPRESSION_CONSTRUCT;
}

GlslExpression *glsl_construct(Compiler *c, uint32_t line, const GlslType *type,
                               GlslExpression *const *arguments, size_t count) {
    GlslExpressionKind kind = GLSL_EXPRESSION_CONSTRUCT;
    if (type->element)
        type = check_array_arguments(c, line, type, arguments, count);
    else if (type->fields)
        check_struct_arguments(c, line, type, arguments, count);
    else if (glsl_is_plain(type))
        kind = plain_constructor(c, line, type, arguments, count);
    else
        glsl_error(c, line, type->name, "this type has no constructor");
    return glsl_node(c, kind, line, type, arguments, count);
}

static GlslExpression *call_function(Compiler *c, uint32_t line, GlslFunction *function,
                                     GlslExpression *const *arguments) {
    if (!c->function)
        glsl_error(c, line, function->name, "the shader's own functions can be called only from a function");
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i]->storage != GLSL_STORAGE_IN_PARAMETER)
            glsl_check_write(c, arguments[i], function->name);

    GlslExpression *node =
        glsl_node(c, GLSL_EXPRESSION_CALL, line, function->result, arguments, function->parameter_count);
    node->function = function;
    node->flags = (node->flags & GLSL_SAMPLES) | GLSL_HAS_EFFECTS;
    return node;
}

// The offset is the last argument, unless a bias follows it.
static void check_texel_offset(Compiler *c, const Token *name, const GlslExpression *call) {
    const GlslExpression *offset = call->operands[call->operand_count - 1];
    if (offset->type->shape.base == GLSL_FLOAT)
        offset = call->operands[call->operand_count - 2];
    if (!(offset->flags & GLSL_IS_CONSTANT))
        glsl_error(c, name->line, name->name->text, "the offset must be a constant expression");
    const GlslScalar *values = glsl_evaluate(c, offset).components;
    for (uint32_t i = 0; i < offset->type->components; i++)
        if (values[i].i < GLSL_MIN_TEXEL_OFFSET || values[i].i > GLSL_MAX_TEXEL_OFFSET)
            glsl_error(c, name->line, name->name->text,
                       "the offset %d is out of range: the limits are %d and %d", values[i].i,
                       GLSL_MIN_TEXEL_OFFSET, GLSL_MAX_TEXEL_OFFSET);
}

// NULL if no built-in function matches.
static GlslExpression *call_builtin(Compiler *c, const Token *name, GlslExpression *const *arguments,
                                    size_t count) {
    const GlslType *types[BUILTIN_MAX_PARAMETERS];
    if (count > COUNT_OF(types))
        return NULL;
    for (size_t i = 0; i < count; i++)
        types[i] = arguments[i]->type;
    const GlslType *result;
    const Builtin *builtin = glsl_match_builtin(c, name->name, types, count, &result);
    if (!builtin)
        return NULL;

    GlslExpression *node = glsl_node(c, GLSL_EXPRESSION_BUILTIN, name->line, result, arguments, count);
    node->builtin = glsl_use_builtin(c, name->line, builtin);
    if (node->builtin >= GLSL_FN_DFDX)
        node->flags = (node->flags & GLSL_HAS_EFFECTS) | GLSL_SAMPLES;
    if (node->builtin >= GLSL_FN_TEXTURE && !c->function)
        glsl_error(c, name->line, name->name->text, "a texture can be read only in a function");
    if (node->builtin >= GLSL_FN_TEXTURE_OFFSET)
        check_texel_offset(c, name, node);
    if (node->builtin >= GLSL_FN_INTERPOLATE_AT_CENTROID && node->builtin <= GLSL_FN_INTERPOLATE_AT_OFFSET)
        glsl_check_interpolant(c, name, arguments[0]);
    if (node->builtin == GLSL_FN_MODF) {
        glsl_check_write(c, arguments[1], name->name->text);
        node->flags = (node->flags & GLSL_SAMPLES) | GLSL_HAS_EFFECTS;
    }
    return node;
}

static void describe_overloads(const Overload *overload, Text *text) {
    for (unsigned shown = 0; overload && shown < OVERLOADS_SHOWN; overload = overload->next, shown++) {
        const GlslFunction *function = overload->function;
        text_print(text, "%s(", text->length ? " or " : "");
        for (uint32_t i = 0; i < function->parameter_count; i++)
            text_print(text, "%s%s", i ? ", " : "", function->parameters[i]->type->name);
        text_print(text, ")");
    }
}

static _Noreturn void no_overload(Compiler *c, const Token *name, GlslExpression *const *arguments,
                                  size_t count) {
    Text forms = {.arena = c->scratch};
    if (name->name->symbol)
        describe_overloads(name->name->symbol->overloads, &forms);
    glsl_describe_builtins(c, name->name, &forms);
    if (!forms.length)
        glsl_undeclared(c, name, "no function of this name is declared above");

    Text given = {.arena = c->scratch};
    const char *advice = "";
    for (size_t i = 0; i < MIN(count, GLSL_MAX_PARAMETERS); i++) {
        text_print(&given, "%s%s", i ? ", " : "", arguments[i]->type->name);
        if (!*advice && arguments[i]->type->shape.base == GLSL_INT && !strstr(text_string(&forms), "int"))
            advice = glsl_conversion_advice(c, arguments[i], GLSL_FLOAT);
    }
    glsl_error(c, name->line, name->name->text,
               "no matching overloaded function found for (%s): it takes %s%s", text_string(&given),
               text_string(&forms), advice);
}

GlslExpression *glsl_call(Compiler *c, const Token *name, GlslExpression *const *arguments, size_t count) {
    const Symbol *symbol = name->name->symbol;
    if (symbol && symbol->kind != SYMBOL_FUNCTION)
        glsl_error(c, name->line, name->name->text, "expected a function, but line %u declares it as a %s",
                   symbol->line, symbol->kind == SYMBOL_BLOCK ? "uniform block" : "variable");

    GlslFunction *function = symbol ? glsl_find_function(c, name->name, arguments, count) : NULL;
    if (function)
        return call_function(c, name->line, function, arguments);
    GlslExpression *call = call_builtin(c, name, arguments, count);
    if (!call)
        no_overload(c, name, arguments, count);
    return call;
}
