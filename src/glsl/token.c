// The words of the language, and how each token is spelt.
#include "glsl/token.h"

#include <stdlib.h>

#define PLAIN(base, columns, rows)                                                                           \
    { GLSL_##base, rows, columns, 0, 0, false }
#define SAMPLER(texel, texture)                                                                              \
    { GLSL_SAMPLER, 1, 1, GLSL_TEXTURE_##texture, GLSL_##texel, false }

// In strcmp's order. The columns are GLSL ES 1.00 and 3.00.
static const Keyword keywords[] = {
    {"asm", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"attribute", {TOKEN_ATTRIBUTE, TOKEN_RESERVED}, {0}},
    {"bool", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(BOOL, 1, 1)},
    {"break", {TOKEN_BREAK, TOKEN_BREAK}, {0}},
    {"bvec2", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(BOOL, 1, 2)},
    {"bvec3", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(BOOL, 1, 3)},
    {"bvec4", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(BOOL, 1, 4)},
    {"case", {TOKEN_IDENTIFIER, TOKEN_CASE}, {0}},
    {"cast", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"centroid", {TOKEN_IDENTIFIER, TOKEN_CENTROID}, {0}},
    {"class", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"const", {TOKEN_CONST, TOKEN_CONST}, {0}},
    {"continue", {TOKEN_CONTINUE, TOKEN_CONTINUE}, {0}},
    {"default", {TOKEN_RESERVED, TOKEN_DEFAULT}, {0}},
    {"discard", {TOKEN_DISCARD, TOKEN_DISCARD}, {0}},
    {"do", {TOKEN_DO, TOKEN_DO}, {0}},
    {"double", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"dvec2", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"dvec3", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"dvec4", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"else", {TOKEN_ELSE, TOKEN_ELSE}, {0}},
    {"enum", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"extern", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"external", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"false", {TOKEN_FALSE, TOKEN_FALSE}, {0}},
    {"fixed", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"flat", {TOKEN_RESERVED, TOKEN_FLAT}, {0}},
    {"float", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 1, 1)},
    {"for", {TOKEN_FOR, TOKEN_FOR}, {0}},
    {"fvec2", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"fvec3", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"fvec4", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"goto", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"half", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"highp", {TOKEN_HIGHP, TOKEN_HIGHP}, {0}},
    {"hvec2", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"hvec3", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"hvec4", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"if", {TOKEN_IF, TOKEN_IF}, {0}},
    {"in", {TOKEN_IN, TOKEN_IN}, {0}},
    {"inline", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"inout", {TOKEN_INOUT, TOKEN_INOUT}, {0}},
    {"input", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"int", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(INT, 1, 1)},
    {"interface", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"invariant", {TOKEN_INVARIANT, TOKEN_INVARIANT}, {0}},
    {"ivec2", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(INT, 1, 2)},
    {"ivec3", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(INT, 1, 3)},
    {"ivec4", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(INT, 1, 4)},
    {"layout", {TOKEN_IDENTIFIER, TOKEN_LAYOUT}, {0}},
    {"long", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"lowp", {TOKEN_LOWP, TOKEN_LOWP}, {0}},
    {"mat2", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 2, 2)},
    {"mat2x2", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 2, 2)},
    {"mat2x3", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 2, 3)},
    {"mat2x4", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 2, 4)},
    {"mat3", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 3, 3)},
    {"mat3x2", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 3, 2)},
    {"mat3x3", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 3, 3)},
    {"mat3x4", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 3, 4)},
    {"mat4", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 4, 4)},
    {"mat4x2", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 4, 2)},
    {"mat4x3", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 4, 3)},
    {"mat4x4", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(FLOAT, 4, 4)},
    {"mediump", {TOKEN_MEDIUMP, TOKEN_MEDIUMP}, {0}},
    {"namespace", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"noinline", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"out", {TOKEN_OUT, TOKEN_OUT}, {0}},
    {"output", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"packed", {TOKEN_RESERVED, TOKEN_IDENTIFIER}, {0}},
    {"precision", {TOKEN_PRECISION, TOKEN_PRECISION}, {0}},
    {"public", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"return", {TOKEN_RETURN, TOKEN_RETURN}, {0}},
    {"sampler1D", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sampler1DShadow", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sampler2D", {TOKEN_TYPE, TOKEN_TYPE}, SAMPLER(FLOAT, 2D)},
    {"sampler2DArray", {TOKEN_IDENTIFIER, TOKEN_TYPE}, SAMPLER(FLOAT, 2D_ARRAY)},
    {"sampler2DRect", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sampler2DRectShadow", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sampler2DShadow", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sampler3D", {TOKEN_RESERVED, TOKEN_TYPE}, SAMPLER(FLOAT, 3D)},
    {"sampler3DRect", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"samplerCube", {TOKEN_TYPE, TOKEN_TYPE}, SAMPLER(FLOAT, CUBE)},
    {"short", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"sizeof", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"smooth", {TOKEN_IDENTIFIER, TOKEN_SMOOTH}, {0}},
    {"static", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"struct", {TOKEN_STRUCT, TOKEN_STRUCT}, {0}},
    {"superp", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"switch", {TOKEN_RESERVED, TOKEN_SWITCH}, {0}},
    {"template", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"this", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"true", {TOKEN_TRUE, TOKEN_TRUE}, {0}},
    {"typedef", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"uint", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(UINT, 1, 1)},
    {"uniform", {TOKEN_UNIFORM, TOKEN_UNIFORM}, {0}},
    {"union", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"unsigned", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"using", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"uvec2", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(UINT, 1, 2)},
    {"uvec3", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(UINT, 1, 3)},
    {"uvec4", {TOKEN_IDENTIFIER, TOKEN_TYPE}, PLAIN(UINT, 1, 4)},
    {"varying", {TOKEN_VARYING, TOKEN_RESERVED}, {0}},
    {"vec2", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 1, 2)},
    {"vec3", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 1, 3)},
    {"vec4", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(FLOAT, 1, 4)},
    {"void", {TOKEN_TYPE, TOKEN_TYPE}, PLAIN(VOID, 1, 1)},
    {"volatile", {TOKEN_RESERVED, TOKEN_RESERVED}, {0}},
    {"while", {TOKEN_WHILE, TOKEN_WHILE}, {0}},
};

static int compare_keyword(const void *word, const void *keyword) {
    return strcmp(word, ((const Keyword *)keyword)->text);
}

const Keyword *glsl_find_keyword(const char *word) {
    if (word[0] < 'a' || !word[1])
        return NULL;
    return bsearch(word, keywords, COUNT_OF(keywords), sizeof *keywords, compare_keyword);
}

const char *glsl_spelling(const Token *token) {
    static const char *const spellings[TOKEN_KIND_COUNT] = {
#define X(name, spelling) [TOKEN_##name] = (spelling),
        PUNCTUATORS(X)
#undef X
    };
    if (token->name)
        return token->name->text;
    return spellings[token->kind] ? spellings[token->kind] : "";
}

void glsl_suggest_keyword(Suggestion *suggestion, Dialect dialect) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->kinds[dialect] != TOKEN_IDENTIFIER && keyword->kinds[dialect] != TOKEN_RESERVED)
            glsl_suggest(suggestion, keyword->text);
}
