// The functions and variables that the language provides, as the tree names them.
#pragma once

// Arguments are the specification's. Where it lets a float stand beside vectors (min, max, clamp, mix, mod,
// step, smoothstep) the argument stays a scalar, and counts for each component. abs, sign, min, max, clamp
// and the comparisons also take integers: the arguments' base tells.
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
    GLSL_FN_SINH,
    GLSL_FN_COSH,
    GLSL_FN_TANH,
    GLSL_FN_ASINH,
    GLSL_FN_ACOSH,
    GLSL_FN_ATANH,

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
    GLSL_FN_TRUNC,
    GLSL_FN_ROUND, // Halves go to the even neighbour here too.
    GLSL_FN_ROUND_EVEN,
    GLSL_FN_CEIL,
    GLSL_FN_FRACT,
    GLSL_FN_MOD,
    GLSL_FN_MIN,
    GLSL_FN_MAX,
    GLSL_FN_CLAMP,
    GLSL_FN_MIX,
    GLSL_FN_MIX_BOOL, // mix(x, y, bools): chooses, and computes nothing.
    GLSL_FN_STEP,
    GLSL_FN_SMOOTHSTEP,
    GLSL_FN_MODF, // The second argument is an l-value, as for an out parameter. The call has effects.
    GLSL_FN_ISNAN,
    GLSL_FN_ISINF,
    GLSL_FN_FLOAT_BITS_TO_INT,
    GLSL_FN_FLOAT_BITS_TO_UINT,
    GLSL_FN_INT_BITS_TO_FLOAT,
    GLSL_FN_UINT_BITS_TO_FLOAT,

    GLSL_FN_PACK_SNORM,
    GLSL_FN_UNPACK_SNORM,
    GLSL_FN_PACK_UNORM,
    GLSL_FN_UNPACK_UNORM,
    GLSL_FN_PACK_HALF,
    GLSL_FN_UNPACK_HALF,

    GLSL_FN_LENGTH,
    GLSL_FN_DISTANCE,
    GLSL_FN_DOT,
    GLSL_FN_CROSS,
    GLSL_FN_NORMALIZE,
    GLSL_FN_FACEFORWARD,
    GLSL_FN_REFLECT,
    GLSL_FN_REFRACT,

    GLSL_FN_MATRIX_COMP_MULT,
    GLSL_FN_OUTER_PRODUCT,
    GLSL_FN_TRANSPOSE,
    GLSL_FN_DETERMINANT,
    GLSL_FN_INVERSE,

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

    // The interpolant is one of the shader's own inputs, under any chain of indices.
    GLSL_FN_INTERPOLATE_AT_CENTROID, // (interpolant)
    GLSL_FN_INTERPOLATE_AT_SAMPLE,   // (interpolant, sample)
    GLSL_FN_INTERPOLATE_AT_OFFSET,   // (interpolant, offset)

    // The sampler's shape tells the kind of texture and of result. A shadow sampler's reference follows the
    // coordinates and layer. A projective form divides by the last component of its coordinate, a vec3 or a
    // vec4. In a vertex shader the forms without a level read level 0. An offset is a constant expression
    // within the limits.
    GLSL_FN_TEXTURE,                  // (sampler, coordinate [, bias])
    GLSL_FN_TEXTURE_PROJ,             // (sampler, coordinate [, bias])
    GLSL_FN_TEXTURE_LOD,              // (sampler, coordinate, level)
    GLSL_FN_TEXTURE_PROJ_LOD,         // (sampler, coordinate, level)
    GLSL_FN_TEXTURE_GRAD,             // (sampler, coordinate, d/dx, d/dy)
    GLSL_FN_TEXTURE_PROJ_GRAD,        // (sampler, coordinate, d/dx, d/dy)
    GLSL_FN_TEXEL_FETCH,              // (sampler, coordinate, level)
    GLSL_FN_TEXTURE_SIZE,             // (sampler, level)
    GLSL_FN_TEXTURE_OFFSET,           // (sampler, coordinate, offset [, bias])
    GLSL_FN_TEXTURE_PROJ_OFFSET,      // (sampler, coordinate, offset [, bias])
    GLSL_FN_TEXTURE_LOD_OFFSET,       // (sampler, coordinate, level, offset)
    GLSL_FN_TEXTURE_PROJ_LOD_OFFSET,  // (sampler, coordinate, level, offset)
    GLSL_FN_TEXTURE_GRAD_OFFSET,      // (sampler, coordinate, d/dx, d/dy, offset)
    GLSL_FN_TEXTURE_PROJ_GRAD_OFFSET, // (sampler, coordinate, d/dx, d/dy, offset)
    GLSL_FN_TEXEL_FETCH_OFFSET,       // (sampler, coordinate, level, offset)

    GLSL_FN_COUNT,
} GlslBuiltinFunction;

// The constants gl_Max... are not here: they reach the tree as literals.
typedef enum GlslBuiltinVariable {
    GLSL_NOT_BUILTIN,
    GLSL_VAR_VERTEX_ID,    // vertex input, int
    GLSL_VAR_INSTANCE_ID,  // vertex input, int
    GLSL_VAR_POSITION,     // vertex output, vec4
    GLSL_VAR_POINT_SIZE,   // vertex output, float
    GLSL_VAR_FRAG_COORD,   // fragment input, vec4
    GLSL_VAR_FRONT_FACING, // fragment input, bool
    GLSL_VAR_POINT_COORD,  // fragment input, vec2
    GLSL_VAR_FRAG_COLOR,   // fragment output, vec4, for each of the program's color_outputs
    GLSL_VAR_FRAG_DATA,    // fragment output, vec4[1] or vec4[GLSL_MAX_DRAW_BUFFERS]
    GLSL_VAR_FRAG_DEPTH,   // fragment output, float
    GLSL_VAR_DEPTH_RANGE,  // uniform structure, placed like any other, at word 0

    GLSL_VAR_DRAW_ID,              // uniform int, at its fixed word
    GLSL_VAR_VIEW_ID,              // uniform uint, at its fixed word
    GLSL_VAR_CLIP_DISTANCE,        // vertex output and fragment input, float[], placed like any varying
    GLSL_VAR_CULL_DISTANCE,        // the same
    GLSL_VAR_SAMPLE_ID,            // fragment input, int
    GLSL_VAR_SAMPLE_POSITION,      // fragment input, vec2
    GLSL_VAR_SAMPLE_MASK_IN,       // fragment input, int[1]
    GLSL_VAR_NUM_SAMPLES,          // fragment input, int
    GLSL_VAR_SAMPLE_MASK,          // fragment output, int[1]
    GLSL_VAR_SECONDARY_FRAG_COLOR, // fragment output, vec4
    GLSL_VAR_SECONDARY_FRAG_DATA,  // fragment output, vec4[1]
    GLSL_VAR_COUNT,
} GlslBuiltinVariable;
