// A compiled shader: a tree in which every name is resolved, every expression has its type, and every rule
// of the language has been checked. Nothing is converted implicitly and nothing is folded.
//
// To run a shader, run `globals` and then the body of `main`. There is no recursion, and glsl/limits.h
// bounds the tree's depth and size even with every call inlined, so a walker may simply recurse. Long
// source is kept shallow: statements, else-if chains and comma sequences are lists, and a very long
// a + b + c + ... is cut into a sequence that passes its running value through a temporary.
//
// Operands and arguments are evaluated once, from left to right. A value that was never written is zero.
#pragma once

#include "glsl/builtin.h"
#include "glsl/limits.h"
#include "glsl/type.h"

#include <stdatomic.h>

typedef struct GlslExpression GlslExpression;
typedef struct GlslStatement GlslStatement;
typedef struct GlslFunction GlslFunction;

typedef union GlslScalar {
    float f;
    int32_t i;
    uint32_t u; // A bool is 0 or 1.
} GlslScalar;

typedef enum GlslStorage {
    // Private to one invocation. A global or local comes to be at its GLSL_STATEMENT_DECLARE.
    GLSL_STORAGE_GLOBAL,
    GLSL_STORAGE_LOCAL,
    GLSL_STORAGE_TEMPORARY, // Made by the compiler: never declared, and always assigned whole before a read.
    GLSL_STORAGE_IN_PARAMETER,
    GLSL_STORAGE_OUT_PARAMETER,
    GLSL_STORAGE_INOUT_PARAMETER,

    // The shader's interface, built-in variables included. No statement declares these.
    GLSL_STORAGE_UNIFORM,
    // A uniform block: a structure with the block's name and members, or an array of one, whose index is
    // always a LITERAL within bounds. A member is a FIELD of it even if the block has no instance name.
    // glsl/std140.h finds its bytes.
    GLSL_STORAGE_BLOCK,
    GLSL_STORAGE_INPUT,  // An attribute, or a varying in a fragment shader.
    GLSL_STORAGE_OUTPUT, // A varying in a vertex shader, or a result. It may be read back.
} GlslStorage;

typedef struct GlslVariable {
    const char *name;
    const GlslType *type;
    uint32_t id; // Its index in the shader's variables.
    uint32_t line;
    uint32_t write_line;   // Of the last write that the source has to it, or 0.
    uint32_t location;     // From its layout qualifier, or GLSL_NOWHERE.
    uint8_t storage;       // GlslStorage
    uint8_t builtin;       // GlslBuiltinVariable
    uint8_t precision;     // GlslPrecision
    uint8_t interpolation; // GlslInterpolation
    bool is_const;
    bool is_invariant;
    bool is_per_sample;   // It is qualified `sample`, which `interpolation` does not tell if it is flat.
    bool is_second_color; // A fragment output that is the second source of blending.

    bool is_named;   // Some expression names it: the specification's "static use".
    bool is_used;    // Code that can run names it: `globals`, main, or a function that they reach.
    bool is_written; // Something besides its initialiser, or its argument, writes to it.
    bool is_indexed; // Somewhere it, or a part of it, has an index that is no constant expression.
} GlslVariable;

typedef enum GlslOperator {
    GLSL_OP_NONE,

    // Unary, by component.
    GLSL_OP_NEGATE,
    GLSL_OP_NOT,
    GLSL_OP_BIT_NOT,

    // Binary, by component. Either operand may be a scalar beside a vector or matrix.
    GLSL_OP_ADD,
    GLSL_OP_SUBTRACT,
    GLSL_OP_MULTIPLY,
    GLSL_OP_DIVIDE,
    GLSL_OP_REMAINDER,
    GLSL_OP_SHIFT_LEFT, // The operands of a shift may differ in base; the left one's is the result's.
    GLSL_OP_SHIFT_RIGHT,
    GLSL_OP_BIT_AND,
    GLSL_OP_BIT_XOR,
    GLSL_OP_BIT_OR,

    GLSL_OP_MATRIX_MULTIPLY, // matrix * matrix, matrix * vector or vector * matrix.

    // Two scalars give a bool.
    GLSL_OP_LESS,
    GLSL_OP_GREATER,
    GLSL_OP_LESS_EQUAL,
    GLSL_OP_GREATER_EQUAL,
    // Two values of any one type give a bool. A structure's components may be of several bases.
    GLSL_OP_EQUAL,
    GLSL_OP_NOT_EQUAL,

    // Two bools. AND and OR evaluate the second only if the first does not decide.
    GLSL_OP_AND,
    GLSL_OP_XOR,
    GLSL_OP_OR,

    GLSL_OP_COUNT,
} GlslOperator;

// An l-value is a VARIABLE under any chain of FIELD, INDEX and SWIZZLE. A sampler is such a chain too,
// without swizzles, from a uniform or from an `in` parameter; it may also be the last of a SEQUENCE.
typedef enum GlslExpressionKind {
    GLSL_EXPRESSION_LITERAL,  // `literal`, always a scalar.
    GLSL_EXPRESSION_VARIABLE, // `variable`
    GLSL_EXPRESSION_FIELD,    // operands[0].`field`
    // operands[0][operands[1]], of an array, matrix or vector. The part lies at index * type->components,
    // and its samplers at index * type->samplers. The index must be clamped.
    GLSL_EXPRESSION_INDEX,
    GLSL_EXPRESSION_SWIZZLE, // The components `swizzle[0 .. type->components)` of the vector operands[0].

    GLSL_EXPRESSION_UNARY,  // `op` operands[0]
    GLSL_EXPRESSION_BINARY, // operands[0] `op` operands[1]
    // operands[0] = operands[1], or `op`= unless that is GLSL_OP_NONE. It gives the new value. ++x is x += 1.
    GLSL_EXPRESSION_ASSIGN,
    GLSL_EXPRESSION_POSTFIX,  // x++ or x--: an ASSIGN of operands[1], a literal 1, that gives the old value.
    GLSL_EXPRESSION_SELECT,   // operands[0] ? operands[1] : operands[2]. Only the chosen one is evaluated.
    GLSL_EXPRESSION_SEQUENCE, // The operands in turn. It gives the last.

    // The constructors. Each converts components to its type's base, unless it makes a structure or array.
    GLSL_EXPRESSION_CONSTRUCT, // All the operands' components in order, less any that are left over.
    GLSL_EXPRESSION_SPLAT,     // A vector that has the scalar operands[0] in each component.
    GLSL_EXPRESSION_DIAGONAL,  // A matrix that has the scalar operands[0] on its diagonal, and 0 elsewhere.
    GLSL_EXPRESSION_RESIZE,    // A matrix from the matrix operands[0], and from the identity beyond it.

    // `function`(operands). An argument for an out or inout parameter is an l-value: its indices are
    // evaluated before the call, and it is written after it.
    GLSL_EXPRESSION_CALL,
    GLSL_EXPRESSION_BUILTIN, // `builtin`(operands)
} GlslExpressionKind;

typedef enum GlslExpressionFlag {
    GLSL_IS_CONSTANT = 1 << 0,       // A constant expression, as the specification defines it.
    GLSL_IS_CONSTANT_INDEX = 1 << 1, // Made of constant expressions and the indices of counted loops.
    GLSL_HAS_EFFECTS = 1 << 2,       // It holds an assignment, or a call of one of the shader's functions.
    GLSL_SAMPLES = 1 << 3,           // It holds a texture look-up or a derivative.
} GlslExpressionFlag;

struct GlslExpression {
    uint8_t kind;  // GlslExpressionKind
    uint8_t op;    // GlslOperator
    uint8_t flags; // GlslExpressionFlags
    uint16_t height;
    uint32_t line;
    uint32_t operand_count;
    const GlslType *type;
    union {
        GlslScalar literal;
        GlslVariable *variable;
        const GlslField *field;
        uint8_t swizzle[4];
        GlslFunction *function;
        GlslBuiltinFunction builtin;
    };
    GlslExpression *operands[];
};

static inline bool glsl_names(const GlslExpression *expression, const GlslVariable *variable) {
    return expression->kind == GLSL_EXPRESSION_VARIABLE && expression->variable == variable;
}

// A body is a list of statements joined by `next`. NULL is the empty list.
typedef enum GlslStatementKind {
    GLSL_STATEMENT_EXPRESSION, // `expression`
    GLSL_STATEMENT_DECLARE,    // Sets `variable` to `expression`, or to zeros if that is NULL.
    GLSL_STATEMENT_BLOCK,      // `body`
    GLSL_STATEMENT_IF,         // `arms`
    GLSL_STATEMENT_LOOP,       // `loop`
    GLSL_STATEMENT_SWITCH, // `expression` chooses a CASE. All lie directly in `body`, which starts with one.
    GLSL_STATEMENT_CASE,   // A label: `expression` is a LITERAL, or NULL for `default`.
    GLSL_STATEMENT_BREAK,  // Leaves the innermost loop or switch.
    GLSL_STATEMENT_CONTINUE,
    GLSL_STATEMENT_RETURN, // `expression`, or NULL.
    GLSL_STATEMENT_DISCARD,
} GlslStatementKind;

// One link of if, else if, ..., else. The first arm whose condition holds is run.
typedef struct GlslArm {
    GlslExpression *condition; // NULL for a closing else.
    GlslStatement *body;
    struct GlslArm *next;
} GlslArm;

#define GLSL_UNKNOWN_TRIPS UINT32_MAX

// for, while and do. `start` runs once; each trip is then condition, body, step.
typedef struct GlslLoop {
    GlslStatement *start;
    GlslExpression *condition; // NULL for none.
    GlslStatement *body;
    GlslExpression *step;         // NULL for none. `continue` goes here.
    bool tests_last;              // A do loop: the first trip skips the condition.
    bool has_break, has_continue; // Of its own: a break that leaves a switch does not count.
    bool has_exit;                // Its body holds a return or a discard.

    // A counted loop has the form of GLSL ES 1.00, appendix A, which WebGL demands in that version: `start`
    // declares the index, which only `step` changes, and its first value, bound and stride are constant.
    GlslVariable *index; // NULL if the loop is not counted.
    uint32_t trips;      // Exactly how often the body runs unless it leaves early, or GLSL_UNKNOWN_TRIPS.
    uint32_t nodes;      // The statements and expressions of one trip, calls not inlined.
} GlslLoop;

struct GlslStatement {
    uint8_t kind; // GlslStatementKind
    uint32_t line;
    GlslStatement *next;
    GlslExpression *expression;
    union {
        GlslVariable *variable;
        GlslStatement *body;
        GlslArm *arms;
        GlslLoop *loop;
    };
};

struct GlslFunction {
    const char *name;
    const GlslType *result; // A body that ends without a return gives zeros.
    GlslVariable **parameters;
    uint32_t parameter_count;
    GlslStatement *body;
    uint32_t id; // Its index in the shader's functions.
    uint32_t line;
    uint8_t precision;      // The result's GlslPrecision.
    bool is_defined;        // True of every function that is called.
    bool is_used;           // main reaches it.
    bool returns_early;     // It has a return that is not the last statement of `body` itself.
    bool discards;          // It, or a function that it calls, has a discard.
    uint32_t inlined_nodes; // Its statements and expressions, with every call inlined.
};

struct GlslShader {
    GlslStage stage;
    uint32_t version; // 100 or 300
    GlslOptions options;
    uint32_t enabled_extensions; // The GlslExtensions that #extension turned on.

    GlslVariable **variables; // All of them, of every scope and function.
    uint32_t variable_count;
    GlslFunction **functions;
    uint32_t function_count;
    GlslStatement *globals; // A DECLARE for each GLSL_STORAGE_GLOBAL variable, const or not, in order.
    GlslFunction *main;

    GlslVariable *builtins[GLSL_VAR_COUNT]; // NULL for one that the source never mentions.
    uint32_t color_outputs; // The draw buffers that gl_FragColor or gl_FragData writes, a bit for each.
    uint32_t view_count;    // From layout(num_views = ...), or 0.

    Arena arena; // Holds all of this.
    atomic_uint references;
};

// Where the linker put a variable of the interface. A variable is placed whole, as glsl/type.h lays it out.
typedef struct GlslPlace {
    // A uniform's first word, a block's first index in the program's blocks, an attribute's first location,
    // a varying's first word, or a fragment output's first draw buffer. GLSL_NOWHERE for any other variable,
    // for one that is not used, for a vertex output that the fragment shader does not read, and for every
    // built-in variable but the uniforms and the distances. A varying that the fragment shader reads has its
    // place in both stages, even if the vertex shader never names it: it is then zero. Blocks, fragment
    // outputs and distances have theirs even if they are not used.
    uint32_t offset;
    uint32_t sampler; // A uniform's first index in the program's samplers.
} GlslPlace;

// The components of a vertex output that transform feedback captures. It may be built in, or never used.
// `variable` is NULL for a built-in one that the shader never mentions: the components are then zero.
typedef struct GlslCapture {
    const GlslVariable *variable;
    uint32_t first, count;
} GlslCapture;

struct GlslLinkage {
    const GlslCapture *captures; // One for each of the program's. End to end, they are the captured words.
    const GlslPlace *places[GLSL_STAGE_COUNT]; // By variable id.
};
