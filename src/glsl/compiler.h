// The state of one compile, which all its phases share, and how they report errors. Private to this folder.
//
//     lexer.c -> preprocess.c, macro.c, condition.c -> tokens -> parse_*.c with check_*.c -> tree -> survey.c
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "glsl/log.h"
#include "glsl/token.h"

typedef ARRAY(Token) Tokens;

// The precision that a declaration gets if it names none.
typedef struct DefaultPrecisions {
    uint8_t of_float, of_int;
    uint8_t of_sampler[GLSL_FLOAT + 1][GLSL_TEXTURE_2D_ARRAY + 1]; // By texel and kind of texture.
    uint8_t of_shadow_sampler[GLSL_TEXTURE_2D_ARRAY + 1];
} DefaultPrecisions;

// A constant's components. It is exact unless the machine code might round it differently.
typedef struct Constant {
    const GlslScalar *components;
    bool is_exact;
} Constant;

// What the checker knows of a variable, beyond what the tree keeps.
typedef struct VariableFacts {
    const GlslExpression *initializer; // A const variable's.
    Constant value;                    // Its value, once that has been needed.
    GlslLoop *loop;                    // The counted loop that it is the index of, while in its body.
    bool is_false_index;     // It passed for such an index, or was made of one, until the body wrote to it.
    uint32_t implied_length; // For an array that was given no size, what its indices so far need; or 0.
} VariableFacts;

typedef struct Compiler {
    Arena *scratch;
    Arena *tree;
    GlslShader *shader;
    Bytes source;
    Dialect dialect;
    Map names;

    Log log;
    uint32_t source_number; // For messages, until there is a current token.
    bool may_resume;        // An error here spoils one statement only.
    bool is_resuming;       // The jump under way is to the end of that statement.

    // Found by the preprocessor. They hold for the whole shader.
    uint32_t warned_extensions;
    bool all_invariant;

    const Token *token; // The parser's place.
    unsigned nesting;
    ARRAY(GlslExpression *) operands; // The lists being parsed, innermost last.
    uint64_t nodes;

    struct Symbol *symbols; // All that are in scope, newest first.
    unsigned scope_depth;   // 0 is the global scope.
    DefaultPrecisions precisions;
    bool is_row_major; // The default for uniform blocks.
    Map array_types, fields, signatures;
    ARRAY(GlslVariable *) variables;
    ARRAY(VariableFacts) facts; // By variable id.
    uint32_t evaluated;         // Every const variable below this id has its value.
    uint32_t private_components;
    ARRAY(GlslFunction *) functions;

    GlslStatement **tail;   // Where the next statement goes.
    GlslFunction *function; // The one whose body this is; NULL among the globals.
    bool has_return;
    unsigned loop_depth, switch_depth;
} Compiler;

static inline bool glsl_is_webgl1(const Compiler *c) {
    return c->shader->options.webgl && !c->shader->options.es3;
}

// Whether loops and indices must keep to GLSL ES 1.00, appendix A. Browsers demand it in WebGL 2 too.
static inline bool glsl_is_minimal(const Compiler *c) {
    return c->shader->options.webgl && c->dialect == DIALECT_100;
}

// What to blame for those limits.
static inline const char *glsl_minimal_name(const Compiler *c) {
    return c->shader->options.es3 ? "a shader without #version 300 es" : "WebGL 1";
}

// "GLSL ES 1.00"
static inline const char *glsl_dialect_name(const Compiler *c) {
    return c->dialect == DIALECT_100 ? "GLSL ES 1.00" : "GLSL ES 3.00";
}

// After this error the parser goes on from the next statement, where it can.
_Noreturn void glsl_error(Compiler *c, uint32_t line, const char *subject, const char *format, ...)
    PRINTF_LIKE(4, 5);
// This one ends the compile.
_Noreturn void glsl_fatal(Compiler *c, uint32_t line, const char *subject, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Gives up on a statement that fails only because of an error that the log already has.
_Noreturn void glsl_give_up(Compiler *c);
void glsl_warn(Compiler *c, uint32_t line, const char *subject, const char *format, ...) PRINTF_LIKE(4, 5);

// One level of recursion, counted against GLSL_MAX_NESTING.
_Noreturn void glsl_too_deep(Compiler *c, uint32_t line);

static inline void glsl_descend(Compiler *c, uint32_t line) {
    if (++c->nesting > GLSL_MAX_NESTING)
        glsl_too_deep(c, line);
}

static inline void glsl_ascend(Compiler *c) {
    c->nesting--;
}

// "GL_EXT_frag_depth", for one GlslExtension.
const char *glsl_extension_name(uint32_t extension);
// The same, unless the shader's API has another name for it too.
const char *glsl_extension_alias(const Compiler *c, uint32_t extension);
// 0 if no extension has this name.
uint32_t glsl_find_extension(const Compiler *c, const char *name);
uint32_t glsl_extensions_of(Dialect dialect);

// The phases, in order. The tokens end in a TOKEN_END.
const Token *glsl_preprocess(Compiler *c);
void glsl_parse(Compiler *c, const Token *tokens);
void glsl_survey(Compiler *c);

// What a node counts for against GLSL_MAX_NODES and GLSL_MAX_INLINED_NODES, without its operands.
static inline uint32_t glsl_node_weight(const GlslExpression *node) {
    uint32_t components = 0;
    if (node->kind > GLSL_EXPRESSION_SWIZZLE) // The kinds before it pick a part, and copy nothing.
        for (uint32_t i = 0; i < node->operand_count; i++)
            components = MIN(components + node->operands[i]->type->components, 16U * GLSL_MAX_NODES);
    return 1 + components / 16;
}
