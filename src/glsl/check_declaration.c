// The rules for declaring variables and functions (GLSL ES 3.00, sections 4.3 and 6.1).
#include "glsl/check.h"

static void check_initializer(Compiler *c, TokenKind qualifier, const Token *name, const GlslType *type,
                              const GlslExpression *initializer) {
    const char *text = name->name->text;
    if (qualifier == TOKEN_CONST && type->holds_array && c->dialect == DIALECT_100)
        glsl_error(c, name->line, text,
                   "GLSL ES 1.00 has no const arrays, since it cannot initialise an array");
    if (qualifier == TOKEN_CONST && !initializer)
        glsl_error(c, name->line, text, "a const variable must be initialised");
    if (!initializer)
        return;

    if (glsl_storage_of(c, qualifier) >= GLSL_STORAGE_UNIFORM)
        glsl_error(c, name->line, text, "a variable declared %s cannot have an initialiser",
                   glsl_qualifier_name(qualifier));
    glsl_check_store(c, name->line, "=", type, initializer);
    if (initializer->flags & GLSL_IS_CONSTANT)
        return;
    if (qualifier == TOKEN_CONST)
        glsl_error(c, name->line, text, "a const variable's initialiser must be a constant expression");
    if (!c->function && (c->dialect == DIALECT_300 || !c->shader->options.webgl))
        glsl_error(c, name->line, text,
                   "a global variable's initialiser must be a constant expression; assign it in main");
    if (!c->function)
        glsl_warn(c, name->line, text, "a global variable's initialiser should be a constant expression");
}

GlslVariable *glsl_declare_variable(Compiler *c, const Specifier *specifier, const Token *name,
                                    const GlslType *type, const GlslExpression *initializer) {
    const char *text = name->name->text;
    TokenKind qualifier = specifier->qualifier;
    if (type->shape.base == GLSL_VOID)
        glsl_error(c, name->line, text, "a variable cannot have the type void");
    if (type->samplers && qualifier != TOKEN_UNIFORM)
        glsl_error(c, name->line, text, "a sampler, or a structure that holds one, must be a uniform");
    if (type->element && !type->length && initializer && initializer->type->element == type->element)
        type = initializer->type;
    if (!initializer)
        glsl_check_sized(c, name->line, type);
    glsl_check_interface_type(c, specifier, name, type);
    check_initializer(c, qualifier, name, type, initializer);
    GlslVariable *builtin = glsl_redeclare_builtin(c, specifier, name, type);
    if (builtin)
        return builtin;

    GlslStorage storage = glsl_storage_of(c, qualifier);
    GlslVariable variable = {
        .name = glsl_keep_name(c, name->name),
        .type = type,
        .line = name->line,
        .storage = storage,
        .precision = specifier->precision,
        .interpolation = specifier->interpolation,
        .is_const = qualifier == TOKEN_CONST,
        .is_invariant = specifier->is_invariant || (c->all_invariant && storage == GLSL_STORAGE_OUTPUT),
        .is_per_sample = specifier->is_per_sample,
        .is_second_color = specifier->layout.index == 1,
    };
    Symbol *symbol = glsl_declare_symbol(c, name, SYMBOL_VARIABLE);
    symbol->variable = glsl_add_variable(c, variable);
    symbol->variable->location = specifier->layout.location;
    if (variable.is_const)
        ARRAY_LAST(&c->facts).initializer = initializer;
    return symbol->variable;
}

// A function's name and its parameters' types: the key to the shader's overloads.
typedef struct Signature {
    const Name *name;
    const GlslType *types[GLSL_MAX_PARAMETERS];
} Signature;

static Bytes signature_key(const Signature *signature, size_t count) {
    return (Bytes){signature, offsetof(Signature, types) + count * sizeof(void *)};
}

GlslFunction *glsl_find_function(Compiler *c, const Name *name, GlslExpression *const *arguments,
                                 size_t count) {
    if (count > GLSL_MAX_PARAMETERS)
        return NULL;
    Signature signature;
    signature.name = name;
    for (size_t i = 0; i < count; i++)
        signature.types[i] = arguments[i]->type;
    const Overload *overload = map_get(&c->signatures, signature_key(&signature, count));
    return overload ? overload->function : NULL;
}

static void check_function_head(Compiler *c, const Specifier *result, const Token *name,
                                const Parameter *parameters, size_t count) {
    const char *text = name->name->text;
    if (c->function)
        glsl_error(c, name->line, text,
                   "a function cannot be declared inside another; is a '}' missing above?");
    if (result->qualifier)
        glsl_error(c, name->line, glsl_qualifier_name(result->qualifier),
                   "a function's result takes no qualifier");
    if (result->type->samplers || (result->type->holds_array && c->dialect == DIALECT_100))
        glsl_error(c, name->line, text, "a function's result cannot be or hold %s",
                   result->type->samplers ? "a sampler" : "an array in GLSL ES 1.00");
    glsl_check_sized(c, name->line, result->type);
    if (c->dialect == DIALECT_300 && glsl_has_builtin_function(c, name->name))
        glsl_error(c, name->line, text,
                   "a built-in function cannot be redefined or overloaded in GLSL ES 3.00");
    if (count > GLSL_MAX_PARAMETERS)
        glsl_error(c, name->line, text, "too many parameters: the limit is %d", GLSL_MAX_PARAMETERS);
    if (strcmp(text, "main") == 0 && (count || result->type->shape.base != GLSL_VOID))
        glsl_error(c, name->line, text, "it must be declared as void main()");

    for (size_t i = 0; i < count; i++) {
        const Parameter *parameter = &parameters[i];
        const GlslVariable *variable = &parameter->variable;
        bool is_written_back = variable->storage != GLSL_STORAGE_IN_PARAMETER;
        if (parameter->name)
            glsl_check_not_reserved(c, parameter->name);
        glsl_check_sized(c, variable->line, variable->type);
        if (variable->type->shape.base == GLSL_VOID)
            glsl_error(c, variable->line, "void", "a parameter cannot have this type");
        if (is_written_back && variable->is_const)
            glsl_error(c, variable->line, variable->name, "an out or inout parameter cannot be const");
        if (is_written_back && variable->type->samplers)
            glsl_error(c, variable->line, variable->name, "a sampler cannot be an out or inout parameter");
    }
}

static Overload *add_overload(Compiler *c, const Specifier *result, const Token *name,
                              const Parameter *parameters, size_t count) {
    Symbol *symbol = name->name->symbol;
    if (!symbol || symbol->kind != SYMBOL_FUNCTION)
        symbol = glsl_declare_symbol(c, name, SYMBOL_FUNCTION);

    GlslFunction *function = ARENA_NEW(c->tree, GlslFunction);
    *function = (GlslFunction){
        .name = glsl_keep_name(c, name->name),
        .result = result->type,
        .parameters = ARENA_ARRAY(c->tree, GlslVariable *, count),
        .parameter_count = (uint32_t)count,
        .id = (uint32_t)c->functions.count,
        .line = name->line,
        .precision = result->precision,
    };
    for (size_t i = 0; i < count; i++)
        function->parameters[i] = glsl_add_variable(c, parameters[i].variable);
    ARRAY_PUSH(c->scratch, &c->functions, function);

    Overload *overload = ARENA_NEW(c->scratch, Overload);
    *overload = (Overload){.function = function, .next = symbol->overloads};
    symbol->overloads = overload;
    return overload;
}

static void check_same_function(Compiler *c, const GlslFunction *earlier, const Specifier *result,
                                const Token *name, const Parameter *parameters) {
    if (earlier->result != result->type)
        glsl_error(c, name->line, earlier->name,
                   "line %u declares it with the same parameters but the result '%s'", earlier->line,
                   earlier->result->name);
    if (!c->shader->options.webgl && earlier->precision != result->precision)
        glsl_error(c, name->line, earlier->name, "line %u gives its result another precision", earlier->line);
    for (uint32_t i = 0; i < earlier->parameter_count; i++) {
        const GlslVariable *parameter = &parameters[i].variable;
        if (parameter->storage != earlier->parameters[i]->storage ||
            parameter->is_const != earlier->parameters[i]->is_const)
            glsl_error(c, name->line, earlier->name, "line %u gives parameter %u other qualifiers",
                       earlier->line, i + 1);
    }
}

// The function with this signature, which is added if it is new.
static Overload *overload_for(Compiler *c, const Specifier *result, const Token *name,
                              const Parameter *parameters, size_t count) {
    Signature signature;
    signature.name = name->name;
    for (size_t i = 0; i < count; i++)
        signature.types[i] = parameters[i].variable.type;

    const GlslType *builtin_result;
    const Builtin *builtin = glsl_match_builtin(c, name->name, signature.types, count, &builtin_result);
    if (builtin && glsl_builtin_is_available(c, builtin))
        glsl_error(c, name->line, name->name->text, "a built-in function cannot be redefined");

    Bytes key = signature_key(&signature, count);
    key.data = arena_copy(c->scratch, key.data, key.size);
    void **slot = map_slot(c->scratch, &c->signatures, key);
    if (*slot)
        check_same_function(c, ((Overload *)*slot)->function, result, name, parameters);
    else
        *slot = add_overload(c, result, name, parameters, count);
    return *slot;
}

GlslFunction *glsl_declare_function(Compiler *c, const Specifier *result, const Token *name,
                                    const Parameter *parameters, size_t count, DefaultPrecisions *outer) {
    check_function_head(c, result, name, parameters, count);
    Overload *overload = overload_for(c, result, name, parameters, count);
    GlslFunction *function = overload->function;
    if (!outer) {
        if (overload->has_prototype && c->dialect == DIALECT_100)
            glsl_error(c, name->line, function->name, "GLSL ES 1.00 allows one prototype of a function");
        overload->has_prototype = true;
        return function;
    }

    if (function->is_defined)
        glsl_error(c, name->line, function->name, "the function already has a body, at line %u",
                   function->line);
    function->is_defined = true;
    function->line = name->line;
    if (strcmp(function->name, "main") == 0)
        c->shader->main = function;

    *outer = glsl_open_scope(c);
    for (size_t i = 0; i < count; i++) {
        GlslVariable *variable = function->parameters[i];
        uint32_t id = variable->id;
        *variable = parameters[i].variable; // A prototype may have named it differently.
        variable->id = id;
        if (parameters[i].name)
            glsl_declare_symbol(c, parameters[i].name, SYMBOL_VARIABLE)->variable = variable;
    }
    return function;
}
