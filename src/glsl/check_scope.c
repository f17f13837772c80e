// Scopes. A Name points at its innermost Symbol, so looking one up costs nothing, and closing a scope
// uncovers the symbols that it hid.
#include "glsl/check.h"

DefaultPrecisions glsl_open_scope(Compiler *c) {
    c->scope_depth++;
    return c->precisions;
}

void glsl_close_scope(Compiler *c, DefaultPrecisions outer) {
    for (; c->symbols && c->symbols->depth == c->scope_depth; c->symbols = c->symbols->older)
        c->symbols->name->symbol = c->symbols->hidden;
    c->scope_depth--;
    c->precisions = outer;
}

static bool starts_with(const Name *name, const char *prefix) {
    return name->text[0] == prefix[0] && strncmp(name->text, prefix, strlen(prefix)) == 0;
}

void glsl_check_not_reserved(Compiler *c, const Token *name) {
    const char *text = name->name->text;
    if (starts_with(name->name, "gl_"))
        glsl_error(c, name->line, text, "names that start with gl_ are reserved");
    if (!c->shader->options.webgl)
        return;
    if (starts_with(name->name, "webgl_") || starts_with(name->name, "_webgl_"))
        glsl_error(c, name->line, text, "names that start with webgl_ or _webgl_ are reserved");
    if (strstr(text, "__"))
        glsl_error(c, name->line, text, "names with two underscores in a row are reserved");
}

Symbol *glsl_declare_symbol(Compiler *c, const Token *name, SymbolKind kind) {
    glsl_check_not_reserved(c, name);
    Symbol *hidden = name->name->symbol;
    if (hidden && hidden->depth == c->scope_depth)
        glsl_error(c, name->line, name->name->text, "redefinition: line %u declares it in the same scope",
                   hidden->line);

    Symbol *symbol = ARENA_NEW(c->scratch, Symbol);
    *symbol = (Symbol){
        .kind = kind,
        .depth = c->scope_depth,
        .line = name->line,
        .name = name->name,
        .hidden = hidden,
        .older = c->symbols,
    };
    c->symbols = name->name->symbol = symbol;
    return symbol;
}

const char *glsl_keep_name(Compiler *c, const Name *name) {
    return arena_string(c->tree, name->text, name->length);
}

GlslVariable *glsl_add_variable(Compiler *c, GlslVariable variable) {
    if (variable.storage < GLSL_STORAGE_UNIFORM) {
        c->private_components += variable.type->components;
        if (c->private_components > GLSL_MAX_PRIVATE_COMPONENTS)
            glsl_fatal(c, variable.line, variable.name,
                       "the shader's variables are too large: the limit is %d components in all",
                       GLSL_MAX_PRIVATE_COMPONENTS);
    }
    variable.location = GLSL_NOWHERE;
    variable.id = (uint32_t)c->variables.count;
    GlslVariable *added = arena_copy(c->tree, &variable, sizeof variable);
    ARRAY_PUSH(c->scratch, &c->variables, added);
    ARRAY_PUSH(c->scratch, &c->facts, (VariableFacts){0});
    return added;
}

// Names from the other version and from other shading languages, and what to do without them. Those that
// the shader's own version has never get here.
static const struct {
    const char *names; // Each between spaces.
    const char *advice;
} foreign_names[] = {
    {" texture textureLod textureProj textureGrad ", "it needs GLSL ES 3.00; use texture2D or textureCube"},
    {" gl_VertexID gl_InstanceID ", "it needs GLSL ES 3.00"},
    {" gl_FragDepth ", "GLSL ES 1.00 has gl_FragDepthEXT, with the extension GL_EXT_frag_depth"},
    {" texture2D textureCube ", "GLSL ES 3.00 calls it texture"},
    {" texture2DProj ", "GLSL ES 3.00 calls it textureProj"},
    {" texture2DLod textureCubeLod texture2DLodEXT textureCubeLodEXT ", "GLSL ES 3.00 calls it textureLod"},
    {" texture2DGradEXT textureCubeGradEXT ", "GLSL ES 3.00 calls it textureGrad"},
    {" gl_FragDepthEXT ", "GLSL ES 3.00 calls it gl_FragDepth"},
    {" gl_FragColor gl_FragData ", "in GLSL ES 3.00, declare an output of your own, as in 'out vec4 color;'"},
    {" gl_Vertex gl_Normal gl_Color gl_TexCoord gl_MultiTexCoord0 gl_ModelViewMatrix gl_ProjectionMatrix"
     " gl_ModelViewProjectionMatrix gl_NormalMatrix ftransform ",
     "it belongs to desktop OpenGL; declare an attribute, varying or uniform of your own"},
    {" float2 float3 float4 ", "GLSL's vectors are vec2, vec3 and vec4"},
    {" lerp ", "GLSL calls it mix"},
    {" frac ", "GLSL calls it fract"},
    {" fmod ", "GLSL has mod"},
    {" atan2 ", "GLSL calls it atan(y, x)"},
    {" saturate ", "write clamp(x, 0.0, 1.0)"},
};

static const char *advice_on(Compiler *c, Name *name) {
    Text spaced = {.arena = c->scratch};
    text_print(&spaced, " %s ", name->text);
    for (size_t i = 0; i < COUNT_OF(foreign_names); i++)
        if (strstr(foreign_names[i].names, text_string(&spaced)))
            return foreign_names[i].advice;
    bool is_later = glsl_names_builtin_function(name, DIALECT_300, c->shader->stage) ||
                    (name->keyword && name->keyword->kinds[DIALECT_300] != TOKEN_RESERVED);
    return is_later && c->dialect == DIALECT_100 ? "it needs GLSL ES 3.00" : NULL;
}

void glsl_undeclared(Compiler *c, const Token *name, const char *what) {
    const char *text = name->name->text;
    if (name->name->is_suspect)
        glsl_give_up(c);
    const char *advice = advice_on(c, name->name);
    if (advice)
        glsl_error(c, name->line, text, "%s: %s", what, advice);

    Suggestion suggestion = {.word = text};
    for (const Symbol *symbol = c->symbols; symbol; symbol = symbol->older)
        glsl_suggest(&suggestion, symbol->name->text);
    glsl_suggest_builtin_function(&suggestion, c->dialect);
    glsl_suggest_builtin_variable(&suggestion, c->dialect);
    glsl_suggest_keyword(&suggestion, c->dialect);
    glsl_error(c, name->line, text, "%s%s", what, glsl_suggestion_text(&c->log, &suggestion));
}
