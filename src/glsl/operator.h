// The operators' table, which the preprocessor, the parser and the printer share.
#pragma once

#include "glsl/token.h"

typedef struct BinaryOperator {
    uint8_t op;         // GlslOperator
    uint8_t precedence; // Higher binds tighter. 0 for an assignment, and for a token that is no operator.
    bool assigns;
    uint8_t since; // The first Dialect that has it outside the preprocessor.
} BinaryOperator;

extern const BinaryOperator glsl_binary_operators[TOKEN_KIND_COUNT];

// "+", "&&", ...; "" for GLSL_OP_NONE.
const char *glsl_operator_spelling(GlslOperator op);

// `op` is one of the six comparisons.
bool glsl_compare(GlslOperator op, double left, double right);
// Any binary operator on the values of ints, uints or bools. It wraps to 32 bits. A divisor is not 0, and a
// shift is by 0 to 31 bits.
int32_t glsl_apply_to_ints(GlslOperator op, int64_t left, int64_t right);
