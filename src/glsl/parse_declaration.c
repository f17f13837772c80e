// Parses types, and the declarations of variables, structures and functions.
#include "glsl/parse.h"

static const GlslType *parse_type(Compiler *c, bool may_define);

// precision: ('lowp' | 'mediump' | 'highp')?
static GlslPrecision parse_precision(Compiler *c) {
    if (c->token->kind < TOKEN_LOWP || c->token->kind > TOKEN_HIGHP)
        return GLSL_NO_PRECISION;
    return GLSL_LOWP + (c->token++->kind - TOKEN_LOWP);
}

// size: ('[' conditional ']')?
static const GlslType *parse_size(Compiler *c, const GlslType *type) {
    while (glsl_accept(c, TOKEN_OPEN_BRACKET)) {
        if (glsl_at(c, TOKEN_CLOSE_BRACKET))
            glsl_error(c, c->token->line, "[]", "in GLSL ES 1.00 an array must be declared with its size");
        const GlslExpression *size = glsl_parse_conditional(c);
        glsl_expect(c, TOKEN_CLOSE_BRACKET);
        type = glsl_sized_array_type(c, type, size);
    }
    return type;
}

// precise_type: precision type
static const GlslType *parse_precise_type(Compiler *c, bool may_define, GlslPrecision *precision) {
    GlslPrecision written = parse_precision(c);
    uint32_t line = c->token->line;
    const GlslType *type = parse_type(c, may_define);
    *precision = glsl_check_precision(c, line, type, written);
    return type;
}

// fields: precise_type identifier size (',' identifier size)* ';'
static void parse_fields(Compiler *c, StructBuilder *builder) {
    GlslPrecision precision;
    const GlslType *type = parse_precise_type(c, false, &precision);
    do {
        const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
        glsl_add_field(c, builder, name, parse_size(c, type), precision);
    } while (glsl_accept(c, TOKEN_COMMA));
    glsl_expect(c, TOKEN_SEMICOLON);
}

// struct: 'struct' identifier? '{' fields+ '}'
static const GlslType *parse_struct(Compiler *c) {
    const Token *name = glsl_accept(c, TOKEN_IDENTIFIER);
    if (!name && !glsl_at(c, TOKEN_OPEN_BRACE))
        glsl_syntax_error(c, "the structure's name");
    StructBuilder builder = glsl_begin_struct(c, name ? glsl_keep_name(c, name->name) : "");
    glsl_expect(c, TOKEN_OPEN_BRACE);
    do
        parse_fields(c, &builder);
    while (!glsl_accept(c, TOKEN_CLOSE_BRACE));

    const GlslType *type = glsl_end_struct(&builder);
    if (name)
        glsl_declare_symbol(c, name, SYMBOL_STRUCT)->type = type;
    return type;
}

static bool names_struct(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && token->name->symbol &&
           token->name->symbol->kind == SYMBOL_STRUCT;
}

static _Noreturn void not_a_type(Compiler *c) {
    const Token *token = c->token;
    if (token->kind == TOKEN_IDENTIFIER && !token->name->symbol && token[1].kind != TOKEN_ASSIGN)
        glsl_undeclared(c, token, "unknown type");
    if ((token->kind == TOKEN_IN || token->kind == TOKEN_OUT) && !c->function && c->may_resume)
        glsl_error(
            c, token->line, token->name->text,
            "global in and out need GLSL ES 3.00; GLSL ES 1.00 has attribute, varying and gl_FragColor");
    if (token->kind >= TOKEN_LOWP && token->kind <= TOKEN_INOUT)
        glsl_error(c, token->line, token->name->text,
                   "this qualifier cannot stand here; the order is invariant, storage, direction, precision");
    glsl_syntax_error(c, "a type");
}

// type: (type_keyword | struct_name | struct) size
static const GlslType *parse_type(Compiler *c, bool may_define) {
    const Token *token = c->token;
    if (glsl_accept(c, TOKEN_TYPE))
        return parse_size(c, glsl_shape_type(token->name->keyword->shape));
    if (names_struct(token))
        return parse_size(c, c->token++->name->symbol->type);
    if (!glsl_accept(c, TOKEN_STRUCT))
        not_a_type(c);
    if (!may_define)
        glsl_error(c, token->line, "struct",
                   "a structure cannot be defined here; define it first, by itself");
    return parse_size(c, parse_struct(c));
}

// specifier: 'invariant'? ('const' | 'attribute' | 'uniform' | 'varying')? precise_type
static Specifier parse_specifier(Compiler *c) {
    Specifier specifier = {.line = c->token->line, .is_invariant = glsl_accept(c, TOKEN_INVARIANT)};
    if (c->token->kind >= TOKEN_CONST && c->token->kind <= TOKEN_VARYING)
        specifier.qualifier = c->token++->kind;
    specifier.type = parse_precise_type(c, true, &specifier.precision);
    glsl_check_specifier(c, &specifier);
    return specifier;
}

// parameter: 'const'? ('in' | 'out' | 'inout')? precise_type (identifier size)?
static Parameter parse_parameter(Compiler *c) {
    GlslVariable variable = {.line = c->token->line, .is_const = glsl_accept(c, TOKEN_CONST)};
    variable.storage = GLSL_STORAGE_IN_PARAMETER;
    if (glsl_accept(c, TOKEN_OUT))
        variable.storage = GLSL_STORAGE_OUT_PARAMETER;
    else if (glsl_accept(c, TOKEN_INOUT))
        variable.storage = GLSL_STORAGE_INOUT_PARAMETER;
    else
        glsl_accept(c, TOKEN_IN);

    GlslPrecision precision;
    const GlslType *type = parse_precise_type(c, false, &precision);
    const Token *name = glsl_accept(c, TOKEN_IDENTIFIER);
    if (!name && c->token->kind >= TOKEN_TYPE)
        glsl_syntax_error(c, "a name");
    variable.name = name ? glsl_keep_name(c, name->name) : "";
    variable.type = parse_size(c, type);
    variable.precision = precision;
    return (Parameter){name, variable};
}

// function: specifier identifier '(' ('void' | parameter (',' parameter)*)? ')' (';' | body)
static void parse_function(Compiler *c, const Specifier *result) {
    c->may_resume = false;
    const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    glsl_accept_void(c);
    ARRAY(Parameter) parameters = {0};
    if (!glsl_at(c, TOKEN_CLOSE_PARENTHESIS)) {
        do {
            Parameter parameter = parse_parameter(c);
            ARRAY_PUSH(c->scratch, &parameters, parameter);
        } while (glsl_accept(c, TOKEN_COMMA));
    }
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
    if (glsl_accept(c, TOKEN_SEMICOLON)) {
        glsl_declare_function(c, result, name, parameters.items, parameters.count, NULL);
        return;
    }

    DefaultPrecisions outer;
    GlslFunction *function =
        glsl_declare_function(c, result, name, parameters.items, parameters.count, &outer);
    c->function = function;
    c->has_return = false;
    function->body = glsl_parse_body(c);
    if (!c->has_return && function->result->shape.base != GLSL_VOID)
        glsl_error(c, name->line, function->name,
                   "the function must return a value of type '%s', but has no return",
                   function->result->name);
    c->function = NULL;
    glsl_close_scope(c, outer);
}

// declarator: identifier size ('=' assignment)?
static void parse_declarator(Compiler *c, const Specifier *specifier) {
    const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
    const GlslType *type = parse_size(c, specifier->type);
    GlslExpression *initializer = NULL;
    if (glsl_accept(c, TOKEN_ASSIGN)) {
        if (type->element)
            glsl_error(c, name->line, name->name->text,
                       "GLSL ES 1.00 cannot initialise an array; assign its elements one by one");
        initializer = glsl_parse_assignment(c);
    }
    GlslVariable *variable = glsl_declare_variable(c, specifier, name, type, initializer);
    if (variable->storage == GLSL_STORAGE_GLOBAL || variable->storage == GLSL_STORAGE_LOCAL) {
        GlslStatement *statement = glsl_emit(c, GLSL_STATEMENT_DECLARE, name->line);
        statement->variable = variable;
        statement->expression = initializer;
    }
}

// default_precision: 'precision' precision type ';'
static void parse_default_precision(Compiler *c) {
    uint32_t line = c->token->line;
    GlslPrecision precision = parse_precision(c);
    if (!precision)
        glsl_syntax_error(c, "lowp, mediump or highp");
    glsl_set_default_precision(c, line, parse_type(c, false), precision);
    glsl_expect(c, TOKEN_SEMICOLON);
}

// invariance: 'invariant' identifier (',' identifier)* ';'
static void parse_invariance(Compiler *c) {
    do
        glsl_declare_invariant(c, glsl_expect(c, TOKEN_IDENTIFIER));
    while (glsl_accept(c, TOKEN_COMMA));
    glsl_expect(c, TOKEN_SEMICOLON);
}

bool glsl_at_declaration(const Compiler *c) {
    const Token *token = c->token;
    if (token->kind == TOKEN_TYPE || names_struct(token))
        return token[1].kind != TOKEN_OPEN_PARENTHESIS;
    if (token->kind == TOKEN_IDENTIFIER) // Two names in a row: the first is meant as a type.
        return token[1].kind == TOKEN_IDENTIFIER && !token->name->symbol;
    return token->kind == TOKEN_STRUCT || (token->kind >= TOKEN_LOWP && token->kind <= TOKEN_INOUT);
}

// declaration: default_precision | invariance | function | specifier declarator? (',' declarator)* ';'
void glsl_parse_declaration(Compiler *c) {
    if (glsl_accept(c, TOKEN_PRECISION)) {
        parse_default_precision(c);
        return;
    }
    if (glsl_at(c, TOKEN_INVARIANT) && c->token[1].kind == TOKEN_IDENTIFIER) {
        c->token++;
        parse_invariance(c);
        return;
    }

    Specifier specifier = parse_specifier(c);
    if (glsl_at(c, TOKEN_IDENTIFIER) && c->token[1].kind == TOKEN_OPEN_PARENTHESIS) {
        parse_function(c, &specifier);
        return;
    }
    if (specifier.type->element)
        glsl_error(c, specifier.line, specifier.type->name,
                   "in GLSL ES 1.00 an array's size follows its name, as in float values[4]");
    bool lacks_semicolon =
        specifier.type->fields && c->token->line != c->token[-1].line && c->token->kind >= TOKEN_TYPE;
    if (!glsl_at(c, TOKEN_SEMICOLON) && !glsl_at(c, TOKEN_COMMA) && !lacks_semicolon)
        parse_declarator(c, &specifier);
    while (glsl_accept(c, TOKEN_COMMA))
        parse_declarator(c, &specifier);
    glsl_expect(c, TOKEN_SEMICOLON);
}

// condition_declaration: specifier identifier '=' assignment
GlslExpression *glsl_parse_condition_declaration(Compiler *c) {
    Specifier specifier = parse_specifier(c);
    const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
    glsl_expect(c, TOKEN_ASSIGN);
    GlslExpression *value = glsl_parse_assignment(c);
    GlslVariable *variable = glsl_declare_variable(c, &specifier, name, specifier.type, value);
    glsl_emit(c, GLSL_STATEMENT_DECLARE, name->line)->variable = variable;
    return glsl_store(c, name->line, variable, value);
}
