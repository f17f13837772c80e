// The functions and variables that the language provides, as the tree names them.
#pragma once

// Arguments are the specification's. Where it lets a float stand beside vectors (min, max, clamp, mix, mod,
// step, smoothstep) the argument stays a scalar, and counts for each component.
typedef enum GlslBuiltinFunction {
    GLSL_FN_RADIANS,
    GLSL_FN_DEGREES,
    GLSL_FN_SIN,
    GLSL_FN_COS,
    GLSL_FN_TAN,
    GLSL_FN_ASIN,
    GLSL_FN_ACOS,
    GLSL_FN_ATAN,  // atan(y_over_x)
    GLSL_FN_ATAN2, // atan(y, x)

    GLSL_FN_POW,
    GLSL_FN_EXP,
    GLSL_FN_LOG,
    GLSL_FN_EXP2,
    GLSL_FN_LOG2,
    GLSL_FN_SQRT,
    GLSL_FN_INVERSESQRT,

    GLSL_FN_ABS,
    GLSL_FN_SIGN,
    GLSL_FN_FLOOR,
    GLSL_FN_CEIL,
    GLSL_FN_FRACT,
    GLSL_FN_MOD,
    GLSL_FN_MIN,
    GLSL_FN_MAX,
    GLSL_FN_CLAMP,
    GLSL_FN_MIX,
    GLSL_FN_STEP,
    GLSL_FN_SMOOTHSTEP,

    GLSL_FN_LENGTH,
    GLSL_FN_DISTANCE,
    GLSL_FN_DOT,
    GLSL_FN_CROSS,
    GLSL_FN_NORMALIZE,
    GLSL_FN_FACEFORWARD,
    GLSL_FN_REFLECT,
    GLSL_FN_REFRACT,
    GLSL_FN_MATRIX_COMP_MULT,

    GLSL_FN_LESS_THAN,
    GLSL_FN_LESS_THAN_EQUAL,
    GLSL_FN_GREATER_THAN,
    GLSL_FN_GREATER_THAN_EQUAL,
    GLSL_FN_EQUAL,
    GLSL_FN_NOT_EQUAL,
    GLSL_FN_ANY,
    GLSL_FN_ALL,
    GLSL_FN_NOT,

    // From here on, a call is never a constant expression.
    GLSL_FN_DFDX,
    GLSL_FN_DFDY,
    GLSL_FN_FWIDTH,

    // The sampler's type tells 2D from cube. A projective form divides by the last component of its
    // coordinate, a vec3 or a vec4. In a vertex shader the first two read level 0.
    GLSL_FN_TEXTURE,           // (sampler, coordinate [, bias])
    GLSL_FN_TEXTURE_PROJ,      // (sampler, coordinate [, bias])
    GLSL_FN_TEXTURE_LOD,       // (sampler, coordinate, level)
    GLSL_FN_TEXTURE_PROJ_LOD,  // (sampler, coordinate, level)
    GLSL_FN_TEXTURE_GRAD,      // (sampler, coordinate, d/dx, d/dy)
    GLSL_FN_TEXTURE_PROJ_GRAD, // (sampler, coordinate, d/dx, d/dy)

    GLSL_FN_COUNT,
} GlslBuiltinFunction;

// The constants gl_Max... are not here: they reach the tree as literals.
typedef enum GlslBuiltinVariable {
    GLSL_NOT_BUILTIN,
    GLSL_VAR_POSITION,     // vertex output, vec4
    GLSL_VAR_POINT_SIZE,   // vertex output, float
    GLSL_VAR_FRAG_COORD,   // fragment input, vec4
    GLSL_VAR_FRONT_FACING, // fragment input, bool
    GLSL_VAR_POINT_COORD,  // fragment input, vec2
    GLSL_VAR_FRAG_COLOR,   // fragment output, vec4, for each of the program's color_outputs
    GLSL_VAR_FRAG_DATA,    // fragment output, vec4[1] or vec4[GLSL_MAX_DRAW_BUFFERS]
    GLSL_VAR_FRAG_DEPTH,   // fragment output, float
    GLSL_VAR_DEPTH_RANGE,  // uniform structure, placed like any other, at word 0
    GLSL_VAR_COUNT,
} GlslBuiltinVariable;
