// What one shader may ask of the compiler. Each limit is far above what real shaders need, and passing
// it gives an error that names it. The limits that shaders can see are in glsl/glsl.h.
#pragma once

enum {
    GLSL_MAX_SOURCE_BYTES = 16 << 20,
    GLSL_MAX_MEMORY_BYTES = 256 << 20, // For the tree, and again for temporary memory.
    GLSL_MAX_MACRO_TOKENS = 1 << 20,   // Tokens copied or made by all macro expansions together.
    GLSL_MAX_MACRO_NESTING = 128,      // Macro calls within the arguments of macro calls.

    // Levels of statements or expressions in the source, and of both on any path through calls.
    // A walker that inlines every call and spends 1.5 KB on a level fits a stack of 1 MB.
    GLSL_MAX_NESTING = 256,
    GLSL_MAX_INLINED_NESTING = 512,
    // Statements and expressions in the source, and under main once every call is replaced by its
    // function's body. One that copies or compares a large value counts once more for each 16 components.
    GLSL_MAX_NODES = 4 << 20,
    GLSL_MAX_INLINED_NODES = 1 << 20,

    GLSL_MAX_TYPE_COMPONENTS = 1 << 16,    // Scalars and samplers in one value.
    GLSL_MAX_PRIVATE_COMPONENTS = 1 << 20, // In all of a shader's globals, locals and parameters.
    GLSL_MAX_STRUCT_NESTING = 32,
    GLSL_MAX_PARAMETERS = 255,
    GLSL_MAX_TOKEN_LENGTH = 1024,

    // WebGL sets these lower.
    GLSL_WEBGL_TOKEN_LENGTH = 256, // WebGL 1 only.
    GLSL_WEBGL_STRUCT_NESTING = 4,
};
