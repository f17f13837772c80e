// Parses the declarations of variables, uniform blocks and functions.
#include "glsl/parse.h"

// specifier: qualifiers precise_type, of which the qualifiers have been read.
static void finish_specifier(Compiler *c, Specifier *specifier) {
    specifier->type = glsl_parse_precise_type(c, true, &specifier->precision);
    glsl_check_specifier(c, specifier);
}

// block: qualifiers identifier '{' (qualifiers fields)+ '}' (identifier size)? ';'
static void parse_block(Compiler *c, const Specifier *specifier) {
    const Token *name = c->token++;
    bool is_row_major = glsl_check_block_qualifiers(c, specifier);
    StructBuilder builder = glsl_begin_struct(c, glsl_keep_name(c, name->name));
    builder.type->is_block = true;
    glsl_expect(c, TOKEN_OPEN_BRACE);
    do {
        Specifier member = glsl_parse_qualifiers(c);
        glsl_check_member_qualifiers(c, &member);
        builder.is_row_major = member.layout.has_order ? member.layout.is_row_major : is_row_major;
        glsl_parse_fields(c, &builder);
    } while (!glsl_accept(c, TOKEN_CLOSE_BRACE));

    const GlslType *type = glsl_end_struct(&builder);
    const Token *instance = glsl_accept(c, TOKEN_IDENTIFIER);
    glsl_declare_block(c, name, instance, instance ? glsl_parse_size(c, type) : type, builder.names.items);
    glsl_expect(c, TOKEN_SEMICOLON);
}

// parameter: 'const'? ('in' | 'out' | 'inout')? precise_type (identifier size)?
static Parameter parse_parameter(Compiler *c) {
    GlslVariable variable = {
        .line = c->token->line, .location = GLSL_NOWHERE, .is_const = glsl_accept(c, TOKEN_CONST)};
    variable.storage = GLSL_STORAGE_IN_PARAMETER;
    if (glsl_accept(c, TOKEN_OUT))
        variable.storage = GLSL_STORAGE_OUT_PARAMETER;
    else if (glsl_accept(c, TOKEN_INOUT))
        variable.storage = GLSL_STORAGE_INOUT_PARAMETER;
    else
        glsl_accept(c, TOKEN_IN);

    GlslPrecision precision;
    const GlslType *type = glsl_parse_precise_type(c, false, &precision);
    const Token *name = glsl_accept(c, TOKEN_IDENTIFIER);
    if (!name && c->token->kind >= TOKEN_TYPE)
        glsl_syntax_error(c, "a name");
    variable.name = name ? glsl_keep_name(c, name->name) : "";
    variable.type = glsl_parse_size(c, type);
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
    const GlslType *type = glsl_parse_size(c, specifier->type);
    GlslExpression *initializer = NULL;
    if (glsl_accept(c, TOKEN_ASSIGN)) {
        if (type->element && c->dialect == DIALECT_100)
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
    GlslPrecision precision = glsl_parse_precision(c);
    if (!precision)
        glsl_syntax_error(c, "lowp, mediump or highp");
    glsl_set_default_precision(c, line, glsl_parse_type(c, false), precision);
    glsl_expect(c, TOKEN_SEMICOLON);
}

// invariance: 'invariant' identifier (',' identifier)* ';'
static void parse_invariance(Compiler *c) {
    do
        glsl_declare_invariant(c, glsl_expect(c, TOKEN_IDENTIFIER));
    while (glsl_accept(c, TOKEN_COMMA));
    glsl_expect(c, TOKEN_SEMICOLON);
}

// The token after the brackets that start here, if any do.
static const Token *past_size(const Token *token) {
    if (token->kind != TOKEN_OPEN_BRACKET)
        return token;
    for (int depth = 0; token->kind != TOKEN_END && token->kind != TOKEN_SEMICOLON; token++) {
        depth += (token->kind == TOKEN_OPEN_BRACKET) - (token->kind == TOKEN_CLOSE_BRACKET);
        if (depth == 0)
            return token + 1;
    }
    return token;
}

bool glsl_at_declaration(const Compiler *c) {
    const Token *token = c->token;
    if (token->kind == TOKEN_TYPE || glsl_names_struct(token))
        return past_size(token + 1)->kind != TOKEN_OPEN_PARENTHESIS;
    if (token->kind == TOKEN_IDENTIFIER) // Two names in a row: the first is meant as a type.
        return token[1].kind == TOKEN_IDENTIFIER && !token->name->symbol;
    return token->kind == TOKEN_STRUCT || (token->kind >= TOKEN_LOWP && token->kind <= TOKEN_LAYOUT);
}

// variables: specifier declarator? (',' declarator)* ';'
static void parse_variables(Compiler *c, const Specifier *specifier) {
    const GlslType *type = specifier->type;
    if (type->element && c->dialect == DIALECT_100 && c->shader->options.webgl)
        glsl_error(c, specifier->line, type->name,
                   "in GLSL ES 1.00 an array's size follows its name, as in float values[4]");
    bool lacks_semicolon =
        type->fields && c->token->line != c->token[-1].line && c->token->kind >= TOKEN_TYPE;
    if (glsl_at(c, TOKEN_SEMICOLON) || glsl_at(c, TOKEN_COMMA) || lacks_semicolon)
        glsl_check_sized(c, specifier->line, type);
    else
        parse_declarator(c, specifier);
    while (glsl_accept(c, TOKEN_COMMA)) {
        if (specifier->layout.location != GLSL_NOWHERE)
            glsl_error(c, specifier->line, "location", "it can be given to only one variable at a time");
        parse_declarator(c, specifier);
    }
    glsl_expect(c, TOKEN_SEMICOLON);
}

// declaration: default_precision | invariance | qualifiers ';' | block | function | variables
void glsl_parse_declaration(Compiler *c) {
    if (glsl_accept(c, TOKEN_PRECISION)) {
        parse_default_precision(c);
        return;
    }
    if (glsl_at(c, TOKEN_INVARIANT) && c->token[1].kind == TOKEN_IDENTIFIER &&
        !glsl_names_struct(c->token + 1)) {
        c->token++;
        parse_invariance(c);
        return;
    }

    Specifier specifier = glsl_parse_qualifiers(c);
    if (glsl_has_layout(&specifier.layout) && glsl_accept(c, TOKEN_SEMICOLON)) {
        if (specifier.layout.view_count)
            glsl_declare_views(c, &specifier);
        else
            c->is_row_major = glsl_check_block_qualifiers(c, &specifier);
        return;
    }
    if (specifier.qualifier && glsl_at(c, TOKEN_IDENTIFIER) && c->token[1].kind == TOKEN_OPEN_BRACE) {
        parse_block(c, &specifier);
        return;
    }

    finish_specifier(c, &specifier);
    if (glsl_at(c, TOKEN_IDENTIFIER) && c->token[1].kind == TOKEN_OPEN_PARENTHESIS)
        parse_function(c, &specifier);
    else
        parse_variables(c, &specifier);
}

// condition_declaration: specifier identifier '=' assignment
GlslExpression *glsl_parse_condition_declaration(Compiler *c) {
    Specifier specifier = glsl_parse_qualifiers(c);
    finish_specifier(c, &specifier);
    const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
    glsl_expect(c, TOKEN_ASSIGN);
    GlslExpression *value = glsl_parse_assignment(c);
    GlslVariable *variable = glsl_declare_variable(c, &specifier, name, specifier.type, value);
    glsl_emit(c, GLSL_STATEMENT_DECLARE, name->line)->variable = variable;
    return glsl_store(c, name->line, variable, value);
}
