// Parses types, and the qualifiers that stand before them.
#include "glsl/lexer.h"
#include "glsl/parse.h"

// precision: ('lowp' | 'mediump' | 'highp')?
GlslPrecision glsl_parse_precision(Compiler *c) {
    if (c->token->kind < TOKEN_LOWP || c->token->kind > TOKEN_HIGHP)
        return GLSL_NO_PRECISION;
    return GLSL_LOWP + (c->token++->kind - TOKEN_LOWP);
}

// size: ('[' conditional? ']')?
const GlslType *glsl_parse_size(Compiler *c, const GlslType *type) {
    while (glsl_accept(c, TOKEN_OPEN_BRACKET)) {
        if (c->dialect == DIALECT_300 && glsl_accept(c, TOKEN_CLOSE_BRACKET)) {
            type = glsl_array_type(c, c->token[-1].line, type, 0);
            continue;
        }
        if (glsl_at(c, TOKEN_CLOSE_BRACKET))
            glsl_error(c, c->token->line, "[]", "in GLSL ES 1.00 an array must be declared with its size");
        const GlslExpression *size = glsl_parse_conditional(c);
        glsl_expect(c, TOKEN_CLOSE_BRACKET);
        type = glsl_sized_array_type(c, type, size);
    }
    return type;
}

// precise_type: precision type
const GlslType *glsl_parse_precise_type(Compiler *c, bool may_define, GlslPrecision *precision) {
    GlslPrecision written = glsl_parse_precision(c);
    uint32_t line = c->token->line;
    const GlslType *type = glsl_parse_type(c, may_define);
    *precision = glsl_check_precision(c, line, type, written);
    return type;
}

// fields: precise_type identifier size (',' identifier size)* ';'
void glsl_parse_fields(Compiler *c, StructBuilder *builder) {
    GlslPrecision precision;
    const GlslType *type = glsl_parse_precise_type(c, false, &precision);
    do {
        const Token *name = glsl_expect(c, TOKEN_IDENTIFIER);
        glsl_add_field(c, builder, name, glsl_parse_size(c, type), precision);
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
        glsl_parse_fields(c, &builder);
    while (!glsl_accept(c, TOKEN_CLOSE_BRACE));

    const GlslType *type = glsl_end_struct(&builder);
    if (name)
        glsl_declare_symbol(c, name, SYMBOL_STRUCT)->type = type;
    return type;
}

bool glsl_names_struct(const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && token->name->symbol &&
           token->name->symbol->kind == SYMBOL_STRUCT;
}

static _Noreturn void not_a_type(Compiler *c) {
    const Token *token = c->token;
    if (token->kind == TOKEN_IDENTIFIER && !token->name->symbol && token[1].kind != TOKEN_ASSIGN)
        glsl_undeclared(c, token, "unknown type");
    if ((token->kind == TOKEN_IN || token->kind == TOKEN_OUT) && c->dialect == DIALECT_100 && !c->function &&
        c->may_resume)
        glsl_error(c, token->line, token->name->text,
                   "global in and out need GLSL ES 3.00, which starts with #version 300 es; GLSL ES 1.00 has "
                   "attribute, varying and gl_FragColor");
    if (token->kind >= TOKEN_LOWP && token->kind <= TOKEN_LAYOUT)
        glsl_error(c, token->line, token->name->text,
                   "this qualifier cannot stand here; the order is invariant, %s, precision",
                   c->dialect == DIALECT_100 ? "storage, direction" : "interpolation, layout, storage");
    glsl_syntax_error(c, "a type");
}

// type: (type_keyword | struct_name | struct) size
const GlslType *glsl_parse_type(Compiler *c, bool may_define) {
    const Token *token = c->token;
    if (glsl_accept(c, TOKEN_TYPE))
        return glsl_parse_size(c, glsl_shape_type(token->name->keyword->shape));
    if (glsl_names_struct(token))
        return glsl_parse_size(c, c->token++->name->symbol->type);
    if (!glsl_accept(c, TOKEN_STRUCT))
        not_a_type(c);
    if (!may_define)
        glsl_error(c, token->line, "struct",
                   "a structure cannot be defined here; define it first, by itself");
    return glsl_parse_size(c, parse_struct(c));
}

// value: '=' number
static uint32_t parse_layout_value(Compiler *c, const char *expected) {
    glsl_expect(c, TOKEN_ASSIGN);
    Number number = glsl_at(c, TOKEN_NUMBER) ? glsl_read_number(c, c->token) : (Number){0};
    if ((number.base != GLSL_INT && number.base != GLSL_UINT) || number.value.i < 0)
        glsl_syntax_error(c, expected);
    c->token++;
    return number.value.u;
}

static void check_extension(Compiler *c, const Token *word, uint8_t stages, GlslExtension extension) {
    glsl_check_available(c, word->line, word->name->text, (Availability){{0, stages}, extension});
}

// extension_item: ('index' | 'num_views') value | 'depth_any' | 'depth_greater' | 'depth_less'
//               | 'depth_unchanged'
// False if `token`, which has been read, starts none.
static bool parse_extension_item(Compiler *c, const Token *token, Layout *layout) {
    const char *word = token->name->text;
    if (strcmp(word, "index") == 0) {
        check_extension(c, token, IN_FRAGMENT, GLSL_EXT_BLEND_FUNC_EXTENDED);
        layout->has_index = true;
        layout->index = parse_layout_value(c, "an index: 0 or 1");
        if (layout->index > 1)
            glsl_error(c, token->line, word, "it must be 0 or 1");
    } else if (strcmp(word, "num_views") == 0) {
        check_extension(c, token, IN_VERTEX, GLSL_OVR_MULTIVIEW2);
        layout->view_count = parse_layout_value(c, "the number of views, written as a number");
        if (layout->view_count < 1 || layout->view_count > GLSL_MAX_VIEWS)
            glsl_error(c, token->line, word, "it must be from 1 to %d", GLSL_MAX_VIEWS);
    } else if (strcmp(word, "depth_any") == 0 || strcmp(word, "depth_greater") == 0 ||
               strcmp(word, "depth_less") == 0 ||
               (strcmp(word, "depth_unchanged") == 0 && !c->shader->options.webgl)) {
        check_extension(c, token, IN_FRAGMENT, GLSL_EXT_CONSERVATIVE_DEPTH);
        layout->has_depth = true;
    } else {
        return false;
    }
    return true;
}

// layout_item: 'location' value | 'std140' | 'shared' | 'packed' | 'row_major' | 'column_major'
//            | extension_item
static void parse_layout_item(Compiler *c, Layout *layout) {
    const Token *token = glsl_expect(c, TOKEN_IDENTIFIER);
    const char *word = token->name->text;
    if (strcmp(word, "location") == 0) {
        layout->location = parse_layout_value(c, "a location: an integer, 0 or more, written as a number");
    } else if (strcmp(word, "row_major") == 0 || strcmp(word, "column_major") == 0) {
        layout->has_order = true;
        layout->is_row_major = word[0] == 'r';
    } else if (strcmp(word, "std140") == 0) {
        layout->has_packing = true;
    } else if (strcmp(word, "shared") == 0 || strcmp(word, "packed") == 0) {
        if (c->shader->options.webgl)
            glsl_error(c, token->line, word, "WebGL allows only the layout std140");
        layout->has_packing = true; // They leave the layout to us, and std140 will do.
    } else if (!parse_extension_item(c, token, layout)) {
        glsl_error(c, token->line, word, "invalid layout qualifier%s",
                   strcmp(word, "binding") == 0 ? ": choose bindings with uniformBlockBinding or uniform1i"
                                                : "");
    }
}

// layout: ('layout' '(' layout_item (',' layout_item)* ')')?, once in a declaration.
static void parse_layout(Compiler *c, Layout *layout) {
    if (glsl_has_layout(layout) || !glsl_accept(c, TOKEN_LAYOUT))
        return;
    glsl_expect(c, TOKEN_OPEN_PARENTHESIS);
    do
        parse_layout_item(c, layout);
    while (glsl_accept(c, TOKEN_COMMA));
    glsl_expect(c, TOKEN_CLOSE_PARENTHESIS);
}

// Whether the next token is this reserved word, which the extension makes a qualifier.
static bool at_extension_word(Compiler *c, const char *word, GlslExtension extension) {
    if (!glsl_at(c, TOKEN_RESERVED) || strcmp(c->token->name->text, word) != 0)
        return false;
    check_extension(c, c->token, IN_BOTH, extension);
    return true;
}

// interpolation: ('smooth' | 'flat' | 'noperspective')?
static void parse_interpolation(Compiler *c, Specifier *specifier) {
    if (glsl_at(c, TOKEN_FLAT))
        specifier->interpolation = GLSL_FLAT;
    else if (at_extension_word(c, "noperspective", GLSL_NV_SHADER_NOPERSPECTIVE_INTERPOLATION))
        specifier->interpolation = GLSL_NOPERSPECTIVE;
    else if (!glsl_at(c, TOKEN_SMOOTH))
        return;
    specifier->interpolation_word = c->token++;
}

// sampling: ('centroid' | 'sample')?
static void parse_sampling(Compiler *c, Specifier *specifier) {
    bool is_centroid = glsl_at(c, TOKEN_CENTROID);
    if (!is_centroid && !at_extension_word(c, "sample", GLSL_OES_SHADER_MULTISAMPLE_INTERPOLATION))
        return;
    if (specifier->interpolation != GLSL_FLAT)
        specifier->interpolation |= is_centroid ? GLSL_CENTROID : GLSL_AT_SAMPLE;
    specifier->is_per_sample = !is_centroid;
    specifier->interpolation_word = c->token++;
}

// qualifiers: layout 'invariant'? layout interpolation layout sampling storage?
// storage: 'const' | 'attribute' | 'uniform' | 'varying' | 'in' | 'out'
Specifier glsl_parse_qualifiers(Compiler *c) {
    Specifier specifier = {.line = c->token->line, .layout.location = GLSL_NOWHERE};
    parse_layout(c, &specifier.layout);
    specifier.is_invariant = glsl_accept(c, TOKEN_INVARIANT);
    parse_layout(c, &specifier.layout);
    parse_interpolation(c, &specifier);
    parse_layout(c, &specifier.layout);
    parse_sampling(c, &specifier);

    TokenKind last = c->dialect == DIALECT_100 ? TOKEN_VARYING : TOKEN_OUT;
    if (c->token->kind >= TOKEN_CONST && c->token->kind <= last)
        specifier.qualifier = c->token++->kind;
    return specifier;
}
