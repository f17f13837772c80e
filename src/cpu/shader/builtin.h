// The built-in functions that builtin.c's table names and other files hold.
#pragma once

#include "cpu/shader/lowering.h"

enum {
    BUILTIN_MAX_ARGUMENTS = 3
};

// A call of a function of whole vectors or matrices.
typedef struct Vectors {
    const GlslExpression *call;
    Components arguments[BUILTIN_MAX_ARGUMENTS];
    uint32_t size; // The components of the first.
    IrValue *result;
} Vectors;

// matrix.c
void shader_outer_product(Lowering *l, const Vectors *v);
void shader_transpose(Lowering *l, const Vectors *v);
void shader_determinant(Lowering *l, const Vectors *v);
void shader_inverse(Lowering *l, const Vectors *v);

// packing.c: each serves all three formats.
void shader_pack(Lowering *l, const Vectors *v);
void shader_unpack(Lowering *l, const Vectors *v);
