// The checker. The parser calls it for each construct that it has read, and gets a typed piece of the tree
// back; whatever breaks a rule of the language is reported through glsl_error, which does not return.
#pragma once

#include "glsl/compiler.h"

// Scopes and names (check_scope.c)

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_STRUCT,
    SYMBOL_FUNCTION,
    SYMBOL_BLOCK, // A uniform block's own name, which is good for nothing in the shader.
} SymbolKind;

typedef struct Overload {
    GlslFunction *function;
    struct Overload *next;
    bool has_prototype;
} Overload;

typedef struct Symbol {
    SymbolKind kind;
    unsigned depth; // Its scope's.
    uint32_t line;
    Name *name;
    struct Symbol *hidden; // What the name means outside that scope.
    struct Symbol *older;
    union {
        GlslVariable *variable;
        const GlslType *type;
        Overload *overloads;
    };
    const GlslField *member; // What the name picks of `variable`, a block that has no instance name; or NULL.
} Symbol;

// Opening gives what closing needs to put back.
DefaultPrecisions glsl_open_scope(Compiler *c);
void glsl_close_scope(Compiler *c, DefaultPrecisions outer);
void glsl_check_not_reserved(Compiler *c, const Token *name);
Symbol *glsl_declare_symbol(Compiler *c, const Token *name, SymbolKind kind);
// The name's text, in the tree's memory.
const char *glsl_keep_name(Compiler *c, const Name *name);
// Gives a copy of `variable` its id.
GlslVariable *glsl_add_variable(Compiler *c, GlslVariable variable);
_Noreturn void glsl_undeclared(Compiler *c, const Token *name, const char *what);

// Types (check_type.c)

const GlslType *glsl_array_type(Compiler *c, uint32_t line, const GlslType *element, uint32_t length);
const GlslType *glsl_sized_array_type(Compiler *c, const GlslType *element, const GlslExpression *size);
// Refuses an array whose size was left out.
void glsl_check_sized(Compiler *c, uint32_t line, const GlslType *type);

typedef struct StructBuilder {
    GlslType *type;
    ARRAY(GlslField) fields;
    ARRAY(const Token *) names; // Theirs.
    bool is_row_major;          // For the next members of a block.
} StructBuilder;

StructBuilder glsl_begin_struct(Compiler *c, const char *name);
void glsl_add_field(Compiler *c, StructBuilder *builder, const Token *name, const GlslType *type,
                    GlslPrecision precision);
const GlslType *glsl_end_struct(StructBuilder *builder);
const GlslField *glsl_find_field(Compiler *c, const GlslType *type, const Name *name);

// The precision of a declaration that was written with `written`.
GlslPrecision glsl_check_precision(Compiler *c, uint32_t line, const GlslType *type, GlslPrecision written);
void glsl_set_default_precision(Compiler *c, uint32_t line, const GlslType *type, GlslPrecision precision);

// Declarations (check_declaration.c)

typedef struct Layout {
    uint32_t location; // GLSL_NOWHERE if it has none.
    bool has_packing;  // std140, shared or packed
    bool has_order;    // row_major or column_major
    bool is_row_major;
    bool has_depth; // depth_any and its kin.
    bool has_index;
    uint32_t index;
    uint32_t view_count; // 0 if it has none.
} Layout;

static inline bool glsl_has_layout(const Layout *layout) {
    return layout->location != GLSL_NOWHERE || layout->has_packing || layout->has_order ||
           layout->has_depth || layout->has_index || layout->view_count;
}

// All that stands before the first name of a declaration.
typedef struct Specifier {
    TokenKind qualifier; // From TOKEN_CONST to TOKEN_OUT; TOKEN_END for none.
    Layout layout;
    GlslInterpolation interpolation;
    const Token *interpolation_word; // NULL if there is none.
    bool is_invariant, is_per_sample;
    GlslPrecision precision;
    const GlslType *type;
    uint32_t line;
} Specifier;

typedef struct Parameter {
    const Token *name; // NULL if it has none.
    GlslVariable variable;
} Parameter;

GlslVariable *glsl_declare_variable(Compiler *c, const Specifier *specifier, const Token *name,
                                    const GlslType *type, const GlslExpression *initializer);
// A definition's parameters are declared in a new scope, which the caller closes with *outer. For a
// prototype, `outer` is NULL.
GlslFunction *glsl_declare_function(Compiler *c, const Specifier *result, const Token *name,
                                    const Parameter *parameters, size_t count, DefaultPrecisions *outer);
GlslFunction *glsl_find_function(Compiler *c, const Name *name, GlslExpression *const *arguments,
                                 size_t count);

// The shader's interface (check_interface.c)

const char *glsl_qualifier_name(TokenKind qualifier);
GlslStorage glsl_storage_of(const Compiler *c, TokenKind qualifier);
void glsl_check_specifier(Compiler *c, const Specifier *specifier);
// That an input or output may have this type.
void glsl_check_interface_type(Compiler *c, const Specifier *specifier, const Token *name,
                               const GlslType *type);
void glsl_declare_invariant(Compiler *c, const Token *name);
// The qualifiers of a block, or those that are the default from now on. Gives whether they mean row-major.
bool glsl_check_block_qualifiers(Compiler *c, const Specifier *specifier);
void glsl_check_member_qualifiers(Compiler *c, const Specifier *specifier);
// `instance` may be NULL. `members` has the name of each field.
void glsl_declare_block(Compiler *c, const Token *name, const Token *instance, const GlslType *type,
                        const Token *const *members);
void glsl_check_not_block(Compiler *c, uint32_t line, const GlslType *type);
// Once all are declared.
void glsl_check_fragment_outputs(Compiler *c);

// Extensions (check_extension.c)

// NULL unless the declaration is of a built-in variable that may be redeclared.
GlslVariable *glsl_redeclare_builtin(Compiler *c, const Specifier *specifier, const Token *name,
                                     const GlslType *type);
// Notes the use of an element, in case the variable is an array without a size. NULL means all of it.
void glsl_imply_length(Compiler *c, uint32_t line, const GlslVariable *variable, const GlslExpression *index);
// Once the whole shader has been read.
void glsl_size_distances(Compiler *c);
// layout(num_views = ...) in;
void glsl_declare_views(Compiler *c, const Specifier *specifier);
void glsl_check_interpolant(Compiler *c, const Token *function, const GlslExpression *interpolant);

// Operators (check_operator.c)

// A node with a copy of its operands, and the flags and height that follow from them.
GlslExpression *glsl_node(Compiler *c, GlslExpressionKind kind, uint32_t line, const GlslType *type,
                          GlslExpression *const *operands, size_t count);
GlslExpression *glsl_literal(Compiler *c, uint32_t line, GlslBase base, GlslScalar value);
GlslExpression *glsl_unary(Compiler *c, const Token *token, GlslExpression *operand);
GlslExpression *glsl_increment(Compiler *c, const Token *token, GlslExpression *operand, bool is_postfix);
GlslExpression *glsl_binary(Compiler *c, const Token *token, GlslExpression *left, GlslExpression *right);
GlslExpression *glsl_assign(Compiler *c, const Token *token, GlslExpression *left, GlslExpression *right);
GlslExpression *glsl_select(Compiler *c, const Token *token, GlslExpression *const operands[3]);
GlslExpression *glsl_sequence(Compiler *c, uint32_t line, GlslExpression *const *operands, size_t count);
// The further rules for a sequence that the source wrote with commas.
void glsl_check_commas(Compiler *c, GlslExpression *sequence);
// An assignment that the source does not spell out, and that needs no check.
GlslExpression *glsl_store(Compiler *c, uint32_t line, GlslVariable *variable, GlslExpression *value);
// Gives `temporary = *value`, and makes *value a read of that temporary.
GlslExpression *glsl_spill(Compiler *c, GlslExpression **value);
void glsl_check_condition(Compiler *c, const GlslExpression *condition, const char *subject);
// That `value` may be stored in something of the type `wanted`.
void glsl_check_store(Compiler *c, uint32_t line, const char *subject, const GlslType *wanted,
                      const GlslExpression *value);
// Advice to end a message with, for a `value` that should have had the base `wanted`; or "".
const char *glsl_conversion_advice(Compiler *c, const GlslExpression *value, GlslBase wanted);

// Variables and their parts (check_access.c)

GlslExpression *glsl_variable_node(Compiler *c, uint32_t line, GlslVariable *variable);
GlslExpression *glsl_reference(Compiler *c, const Token *name);
GlslExpression *glsl_index(Compiler *c, uint32_t line, GlslExpression *whole, GlslExpression *index);
void glsl_check_sampler_index(Compiler *c, uint32_t line, const GlslExpression *whole,
                              const GlslExpression *index);
GlslExpression *glsl_member(Compiler *c, GlslExpression *whole, const Token *name);
// whole.name()
GlslExpression *glsl_method(Compiler *c, GlslExpression *whole, const Token *name);
// Checks that `target` is an l-value, and notes that it is written.
void glsl_check_write(Compiler *c, const GlslExpression *target, const char *subject);

// Calls (check_call.c)

GlslExpression *glsl_construct(Compiler *c, uint32_t line, const GlslType *type,
                               GlslExpression *const *arguments, size_t count);
GlslExpression *glsl_call(Compiler *c, const Token *name, GlslExpression *const *arguments, size_t count);

// Loops (check_loop.c)

// Sets the index and trips of a `for` loop whose head has been read, if that has the counted form.
void glsl_check_loop_head(Compiler *c, uint32_t line, GlslLoop *loop);

// Switches (check_switch.c)

typedef struct Switch {
    const GlslType *type;
    Map labels; // The token of each, by its value's bytes. The key of `default` is empty.
} Switch;

Switch glsl_begin_switch(Compiler *c, const GlslExpression *selector);
// Gives the label's value as a literal. It is NULL for `default`.
GlslExpression *glsl_check_label(Compiler *c, Switch *choice, const Token *word, const GlslExpression *value);

// Constants (constant.c)

// The value of an expression that has GLSL_IS_CONSTANT.
Constant glsl_evaluate(Compiler *c, const GlslExpression *expression);
// Fills `result` for a call of a built-in function (constant_builtin.c).
void glsl_evaluate_builtin(const GlslExpression *call, const Constant *arguments, GlslScalar *result);

static inline double glsl_scalar_value(GlslScalar scalar, GlslBase base) {
    if (base == GLSL_FLOAT)
        return scalar.f;
    return base == GLSL_UINT ? (double)scalar.u : (double)scalar.i;
}

// What the language provides (builtin_function.c, builtin_variable.c)

enum {
    BUILTIN_MAX_PARAMETERS = 5
};

enum {
    IN_VERTEX = 1 << GLSL_VERTEX,
    IN_FRAGMENT = 1 << GLSL_FRAGMENT,
    IN_BOTH = IN_VERTEX | IN_FRAGMENT,
};

// Which shaders have a built-in function or variable.
typedef struct Availability {
    uint8_t stages[DIALECT_COUNT];
    uint16_t extension; // The GlslExtension that it needs in the versions that have that extension, or 0.
} Availability;

bool glsl_is_available(const Compiler *c, Availability availability);
void glsl_check_available(Compiler *c, uint32_t line, const char *name, Availability availability);

typedef struct Builtin Builtin;

// The overload of a built-in function that takes these types, or NULL. *result is then its result's type.
const Builtin *glsl_match_builtin(Compiler *c, Name *name, const GlslType *const *types, size_t count,
                                  const GlslType **result);
// False if the shader's stage or extensions lack it.
bool glsl_builtin_is_available(const Compiler *c, const Builtin *builtin);
// Checks that it is available, and gives its name in the tree.
GlslBuiltinFunction glsl_use_builtin(Compiler *c, uint32_t line, const Builtin *builtin);
// Appends the forms of the built-in functions of this name, joined by " or ".
void glsl_describe_builtins(const Compiler *c, Name *name, Text *text);
// Whether shaders of the dialect and stage have a built-in function of this name.
bool glsl_names_builtin_function(Name *name, Dialect dialect, GlslStage stage);
// The same for the shader's own, with the extensions that it has enabled.
bool glsl_has_builtin_function(const Compiler *c, Name *name);
void glsl_suggest_builtin_function(Suggestion *suggestion, Dialect dialect);
// As GLSL ES 3.00 spells it.
const char *glsl_builtin_function_name(const GlslExpression *call);

// NULL if no built-in variable or constant has this name.
GlslVariable *glsl_builtin_variable(Compiler *c, const Token *name);
GlslExpression *glsl_builtin_constant(Compiler *c, const Token *name);
void glsl_suggest_builtin_variable(Suggestion *suggestion, Dialect dialect);
