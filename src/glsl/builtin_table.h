// The overloads of the built-in functions, as data. Private to builtin_function.c, which reads them.
#pragma once

#include "glsl/check.h"

// A parameter's or result's type. The generic ones of an overload take after its first generic argument.
typedef enum Pattern {
    NONE,

    // Of that argument's size.
    GEN,
    GEN_I,
    GEN_U,
    GEN_B,
    VEC,
    IVEC,
    UVEC,
    BVEC,
    MAT,
    SQUARE,
    TRANSPOSED,

    OTHER_VEC, // outerProduct's second argument, of any size,
    OUTER,     // and its result.

    // A sampler of floats, ints or uints, and four of those.
    G_2D,
    G_3D,
    G_CUBE,
    G_ARRAY,
    GVEC4,

    // Not generic.
    BOOL,
    INT,
    UINT,
    FLOAT,
    VEC2,
    VEC3,
    VEC4,
    IVEC2,
    IVEC3,
    SAMPLER_2D,
    SAMPLER_CUBE,
    SHADOW_2D,
    SHADOW_CUBE,
    SHADOW_ARRAY,
} Pattern;

typedef enum Where {
    ANYWHERE,
    ES100,
    ES100_VERTEX,
    ES100_FRAGMENT,
    ES300,
    ES300_FRAGMENT,
    DERIVATIVES,
    TEXTURE_LOD,
    TEXTURE_GRAD,
    INTERPOLATION,
} Where;

struct Builtin {
    const char *name;
    uint8_t function;                           // GlslBuiltinFunction
    uint8_t result;                             // Pattern
    uint8_t parameters[BUILTIN_MAX_PARAMETERS]; // Pattern
    uint8_t where;                              // Where
};

// In strcmp's order.
extern const Builtin glsl_builtins[];
extern const Builtin *const glsl_builtins_end;
