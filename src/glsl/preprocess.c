// The preprocessor (GLSL ES 1.00 and 3.00, section 3.4). It obeys the directives, feeds the other lines to
// the macro expander, and hands the parser the whole shader as one array of tokens.
#include "glsl/macro.h"

// An #if whose #endif is still to come.
typedef struct Group {
    uint32_t line;
    bool was_taken; // One of its branches has been.
    bool has_else;
} Group;

typedef struct Preprocessor {
    Expander expander; // First, so that read_source can find the rest.
    Lexer lexer;
    Compiler *c;
    ARRAY(Group) groups;
    Tokens line;                 // The current directive's, after its word.
    uint32_t context_extensions; // The shader's options keep those of its own version.
    bool is_mid_line;
    bool has_code;      // A token outside any directive has been read.
    bool has_directive; // A directive has been.
} Preprocessor;

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && strcmp(token->name->text, word) == 0;
}

static bool ends_line(const Token *token) {
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END;
}

// The rest of the line, ending in a TOKEN_END.
static const Token *read_line(Preprocessor *p) {
    p->line.count = 0;
    do {
        Token token = glsl_lex(&p->lexer);
        ARRAY_PUSH(p->c->scratch, &p->line, token);
    } while (!ends_line(&ARRAY_LAST(&p->line)));
    ARRAY_LAST(&p->line).kind = TOKEN_END;
    return p->line.items;
}

static void expect_end(Preprocessor *p, const Token *token, const Token *directive) {
    if (token->kind != TOKEN_END)
        glsl_fatal(p->c, token->line, glsl_spelling(token), "unexpected text at the end of #%s",
                   directive->name->text);
}

// Turns `defined X` and `defined(X)` in the line into 0 or 1.
static void replace_defined(Preprocessor *p) {
    Token *out = p->line.items;
    const Token *end = out + p->line.count;
    for (const Token *at = out; at < end; at++) {
        if (!is_word(at, "defined")) {
            *out++ = *at;
            continue;
        }
        bool has_parentheses = at[1].kind == TOKEN_OPEN_PARENTHESIS;
        const Token *name = at + 1 + has_parentheses;
        if (name->kind != TOKEN_IDENTIFIER || (has_parentheses && name[1].kind != TOKEN_CLOSE_PARENTHESIS))
            glsl_fatal(p->c, at->line, "defined", "expected a macro's name, by itself or in parentheses");
        *out++ = glsl_number_token(p->c, name, name->name->macro != NULL);
        at = name + has_parentheses;
    }
    p->line.count = (size_t)(out - p->line.items);
}

// The line with its macros expanded. It is good until the expander is next used.
static const Token *expand_line(Preprocessor *p) {
    Tokens *stack = &p->expander.stack;
    size_t start = stack->count;
    glsl_expand_list(&p->expander, p->line.items, p->line.count - 1);
    ARRAY_PUSH(p->c->scratch, stack, ARRAY_LAST(&p->line));
    stack->count = start;
    return stack->items + start;
}

static bool read_condition(Preprocessor *p, const Token *directive) {
    read_line(p);
    replace_defined(p);
    const Token *at = expand_line(p);
    int32_t value = glsl_evaluate_condition(p->c, &at);
    expect_end(p, at, directive);
    return value != 0;
}

static bool read_is_defined(Preprocessor *p, const Token *directive) {
    const Token *name = read_line(p);
    if (name->kind != TOKEN_IDENTIFIER)
        glsl_fatal(p->c, name->line, glsl_spelling(name), "#%s needs the name of a macro",
                   directive->name->text);
    expect_end(p, name + 1, directive);
    return name->name->macro != NULL;
}

static Group *open_group_of(Preprocessor *p, const Token *directive) {
    if (!p->groups.count)
        glsl_fatal(p->c, directive->line, directive->name->text, "there is no #if for this #%s",
                   directive->name->text);
    return &ARRAY_LAST(&p->groups);
}

// Reads an #elif or #else, and tells whether its branch is the one to take.
static bool enter_branch(Preprocessor *p, const Token *directive) {
    Group *group = open_group_of(p, directive);
    if (group->has_else)
        glsl_fatal(p->c, directive->line, directive->name->text,
                   "the #if of line %u has had its #else already", group->line);
    group->has_else = is_word(directive, "else");
    if (group->has_else)
        expect_end(p, read_line(p), directive);
    else if (group->was_taken)
        glsl_skip_line(&p->lexer);

    if (group->was_taken)
        return false;
    group->was_taken = group->has_else || read_condition(p, directive);
    return group->was_taken;
}

static void do_endif(Preprocessor *p, const Token *directive) {
    open_group_of(p, directive);
    expect_end(p, read_line(p), directive);
    p->groups.count--;
}

// Skips lines until a branch of the innermost group is taken, the group ends, or the source does.
static void skip_branches(Preprocessor *p) {
    size_t depth = 0;
    while (glsl_skip_to_directive(&p->lexer)) {
        Token word = glsl_lex(&p->lexer);
        if (is_word(&word, "if") || is_word(&word, "ifdef") || is_word(&word, "ifndef")) {
            depth++;
        } else if (is_word(&word, "endif")) {
            if (depth == 0) {
                do_endif(p, &word);
                return;
            }
            depth--;
        } else if (depth == 0 && (is_word(&word, "elif") || is_word(&word, "else"))) {
            if (enter_branch(p, &word))
                return;
            continue;
        }
        if (!ends_line(&word))
            glsl_skip_line(&p->lexer);
    }
}

static void open_group(Preprocessor *p, const Token *directive, bool is_taken) {
    ARRAY_PUSH(p->c->scratch, &p->groups, (Group){.line = directive->line, .was_taken = is_taken});
    if (!is_taken)
        skip_branches(p);
}

static void do_if(Preprocessor *p, const Token *directive) {
    open_group(p, directive, read_condition(p, directive));
}

static void do_ifdef(Preprocessor *p, const Token *directive) {
    open_group(p, directive, read_is_defined(p, directive));
}

static void do_ifndef(Preprocessor *p, const Token *directive) {
    open_group(p, directive, !read_is_defined(p, directive));
}

// Met at the end of a branch that was taken.
static void do_else(Preprocessor *p, const Token *directive) {
    enter_branch(p, directive);
    skip_branches(p);
}

static void do_define(Preprocessor *p, const Token *directive) {
    (void)directive;
    glsl_define(p->c, read_line(p));
}

static void do_undef(Preprocessor *p, const Token *directive) {
    const Token *name = read_line(p);
    glsl_undefine(p->c, name);
    expect_end(p, name + 1, directive);
}

static void do_error(Preprocessor *p, const Token *directive) {
    Bytes text = glsl_skip_line(&p->lexer);
    char *message = arena_string(p->c->scratch, text.data, text.size);
    for (char *at = message; *at; at++) // It stays one line of the log, even with a comment inside.
        if (*at == '\n' || *at == '\r')
            *at = ' ';
    glsl_fatal(p->c, directive->line, "#error", "%s", message);
}

// Of the pragmas, only `STDGL invariant(all)` means anything here.
static void do_pragma(Preprocessor *p, const Token *directive) {
    Compiler *c = p->c;
    const Token *at = read_line(p);
    if (is_word(at, "STDGL") && is_word(at + 1, "invariant") && at[2].kind == TOKEN_OPEN_PARENTHESIS &&
        is_word(at + 3, "all") && at[4].kind == TOKEN_CLOSE_PARENTHESIS)
        c->all_invariant = true;
    if (c->all_invariant && c->dialect == DIALECT_300 && c->shader->stage == GLSL_FRAGMENT)
        glsl_fatal(c, directive->line, "invariant",
                   "in GLSL ES 3.00 only a vertex shader can use this pragma");
}

static void report_missing_extension(Compiler *c, const Token *name, bool is_required) {
    uint32_t extension = glsl_find_extension(c, name->name->text);
    bool is_in_core_300 = extension & ~glsl_extensions_of(DIALECT_300);
    const char *cause = "extension is not supported";
    if (is_in_core_300 && c->dialect == DIALECT_300)
        cause = "extension is not supported: GLSL ES 3.00 has its features built in";
    else if (extension & ~glsl_extensions_of(c->dialect))
        cause = "extension is not supported: it needs #version 300 es";
    else if (is_in_core_300 && c->shader->options.webgl && c->shader->options.es3)
        cause = "extension is not supported: in WebGL 2 its features need #version 300 es";
    else if (extension && c->shader->options.webgl)
        cause = "extension is not enabled: call getExtension() for it before compiling";
    if (is_required)
        glsl_fatal(c, name->line, name->name->text, "%s", cause);
    glsl_warn(c, name->line, name->name->text, "%s", cause);
}

// #extension (name | 'all') ':' ('require' | 'enable' | 'warn' | 'disable')
static void do_extension(Preprocessor *p, const Token *directive) {
    Compiler *c = p->c;
    const Token *name = read_line(p);
    if (name[0].kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_COLON)
        glsl_fatal(c, directive->line, "#extension", "expected the form #extension NAME : enable");
    const Token *behaviour = name + 2;
    bool is_required = is_word(behaviour, "require");
    bool is_warned = is_word(behaviour, "warn");
    bool is_disabled = is_word(behaviour, "disable");
    if (!is_required && !is_warned && !is_disabled && !is_word(behaviour, "enable"))
        glsl_fatal(c, behaviour->line, glsl_spelling(behaviour), "expected require, enable, warn or disable");
    expect_end(p, behaviour + 1, directive);

    if (p->has_code && c->dialect == DIALECT_300)
        glsl_fatal(c, directive->line, name->name->text, "#extension must come before any code");
    // WebGL 1.0, "GLSL ES #extension directive location".
    if (p->has_code && is_disabled)
        glsl_fatal(c, directive->line, name->name->text, "an extension can be disabled only before any code");

    uint32_t extensions = c->shader->options.extensions;
    if (!is_word(name, "all")) {
        extensions &= glsl_find_extension(c, name->name->text);
        if (!extensions)
            report_missing_extension(c, name, is_required);
    } else if (!is_warned && !is_disabled) {
        glsl_fatal(c, behaviour->line, behaviour->name->text, "#extension all takes only warn or disable");
    }
    c->shader->enabled_extensions &= ~extensions;
    c->shader->enabled_extensions |= is_disabled ? 0 : extensions;
    c->warned_extensions &= ~extensions;
    c->warned_extensions |= is_warned ? extensions : 0;
}

// Leaves the shader those of the context's extensions that its version has, each with its macro.
static void offer_extensions(Preprocessor *p) {
    Compiler *c = p->c;
    uint32_t before = c->shader->options.extensions;
    uint32_t offered = c->shader->options.extensions = p->context_extensions & glsl_extensions_of(c->dialect);
    for (uint32_t rest = before & ~offered; rest; rest &= rest - 1) {
        const char *name = glsl_extension_name(rest);
        glsl_intern(c, name, strlen(name))->macro = NULL;
    }
    for (uint32_t rest = offered; rest; rest &= rest - 1) {
        glsl_predefine(c, glsl_extension_name(rest), MACRO_OBJECT, "1");
        glsl_predefine(c, glsl_extension_alias(c, rest), MACRO_OBJECT, "1");
    }
}

static void switch_to_300(Preprocessor *p, const Token *directive) {
    Compiler *c = p->c;
    if (!c->shader->options.es3)
        glsl_fatal(
            c, directive->line, "300",
            "unsupported shader version: GLSL ES 3.00 needs WebGL 2, and this context takes GLSL ES 1.00");
    if (directive->line != 1 && c->shader->options.webgl) // Drivers let comments and empty lines come first.
        glsl_fatal(c, directive->line, "#version",
                   "#version 300 es must be on the very first line, with no newline or comment above it");
    c->dialect = DIALECT_300;
    c->shader->version = 300;
    glsl_predefine(c, "__VERSION__", MACRO_OBJECT, "300");
    offer_extensions(p);
}

// #version ('100' | '300' 'es')
static void do_version(Preprocessor *p, const Token *directive) {
    if (p->has_code || p->has_directive)
        glsl_fatal(p->c, directive->line, "#version", "it must come before everything but comments");
    const Token *number = read_line(p);
    const char *version = glsl_spelling(number);
    bool is_300 = strcmp(version, "300") == 0 && is_word(number + 1, "es");
    if (is_300)
        switch_to_300(p, directive);
    else if (strcmp(version, "100") != 0)
        glsl_fatal(p->c, number->line, version,
                   "unsupported shader version: write %s#version 100, or leave it out",
                   p->c->shader->options.es3 ? "#version 300 es or " : "");
    expect_end(p, number + 1 + is_300, directive);
}

// #line expression expression?
static void do_line(Preprocessor *p, const Token *directive) {
    read_line(p);
    const Token *at = expand_line(p);
    p->lexer.line = (uint32_t)glsl_evaluate_condition(p->c, &at);
    if (at->kind != TOKEN_END)
        p->c->source_number = (uint32_t)glsl_evaluate_condition(p->c, &at);
    expect_end(p, at, directive);
}

static const struct {
    const char *word;
    void (*obey)(Preprocessor *p, const Token *directive); // Reads to the end of the line.
} directives[] = {
    {"define", do_define},       {"ifdef", do_ifdef},     {"if", do_if},         {"endif", do_endif},
    {"else", do_else},           {"elif", do_else},       {"ifndef", do_ifndef}, {"undef", do_undef},
    {"extension", do_extension}, {"version", do_version}, {"pragma", do_pragma}, {"line", do_line},
    {"error", do_error},
};

static void obey_directive(Preprocessor *p) {
    Token word = glsl_lex(&p->lexer);
    if (ends_line(&word))
        return;
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (is_word(&word, directives[i].word)) {
            directives[i].obey(p, &word);
            return;
        }
    }
    glsl_fatal(p->c, word.line, glsl_spelling(&word), "invalid directive%s",
               is_word(&word, "include") ? ": GLSL has no #include; join the sources before compiling" : "");
}

static Token read_source(Expander *expander) {
    Preprocessor *p = (Preprocessor *)expander;
    for (;;) {
        Token token = glsl_lex(&p->lexer);
        if (token.kind == TOKEN_NEWLINE) {
            p->is_mid_line = false;
        } else if (token.kind == TOKEN_HASH && !p->is_mid_line) {
            obey_directive(p);
            p->has_directive = true;
        } else {
            p->is_mid_line = p->has_code = true;
            return token;
        }
    }
}

static void predefine_macros(Compiler *c) {
    glsl_predefine(c, "__LINE__", MACRO_LINE, "1");
    glsl_predefine(c, "__FILE__", MACRO_FILE, "1");
    glsl_predefine(c, "__VERSION__", MACRO_OBJECT, "100");
    glsl_predefine(c, "GL_ES", MACRO_OBJECT, "1");
    glsl_predefine(c, "GL_FRAGMENT_PRECISION_HIGH", MACRO_OBJECT, "1");
}

const Token *glsl_preprocess(Compiler *c) {
    Preprocessor p = {.expander = {.c = c, .read_source = read_source}, .lexer = glsl_lexer(c), .c = c};
    p.context_extensions = c->shader->options.extensions;
    c->shader->options.extensions = 0;
    predefine_macros(c);
    offer_extensions(&p);

    Tokens tokens = {0};
    do {
        Token token = glsl_expand_next(&p.expander);
        if (token.kind == TOKEN_IDENTIFIER && token.name->keyword)
            token.kind = token.name->keyword->kinds[c->dialect];
        else if (token.kind == TOKEN_STRAY)
            glsl_stray_error(c, &token);
        ARRAY_PUSH(c->scratch, &tokens, token);
    } while (ARRAY_LAST(&tokens).kind != TOKEN_END);

    if (p.groups.count)
        glsl_fatal(c, ARRAY_LAST(&p.groups).line, "#if", "it has no #endif");
    return tokens.items;
}
