// The extensions of the language: their names, and the versions that they extend.
#include "glsl/compiler.h"

// In the order of GlslExtension's bits.
static const struct {
    const char *name;
    bool is_in[DIALECT_COUNT];
    const char *native_name; // Another that it has outside WebGL.
} extensions[] = {
    {"GL_OES_standard_derivatives", {true, false}},
    {"GL_EXT_frag_depth", {true, false}},
    {"GL_EXT_shader_texture_lod", {true, false}},
    {"GL_EXT_draw_buffers", {true, false}},
    {"GL_EXT_blend_func_extended", {true, true}},
    {"GL_ANGLE_multi_draw", {true, true}},
    {"GL_ANGLE_clip_cull_distance", {false, true}, "GL_EXT_clip_cull_distance"},
    {"GL_EXT_conservative_depth", {false, true}},
    {"GL_NV_shader_noperspective_interpolation", {false, true}},
    {"GL_OES_sample_variables", {false, true}},
    {"GL_OES_shader_multisample_interpolation", {false, true}},
    {"GL_OVR_multiview2", {false, true}, "GL_OVR_multiview"},
};

const char *glsl_extension_name(uint32_t extension) {
    return extensions[__builtin_ctz(extension)].name;
}

const char *glsl_extension_alias(const Compiler *c, uint32_t extension) {
    const char *native = extensions[__builtin_ctz(extension)].native_name;
    return native && !c->shader->options.webgl ? native : glsl_extension_name(extension);
}

uint32_t glsl_find_extension(const Compiler *c, const char *name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(name, extensions[i].name) == 0 || strcmp(name, glsl_extension_alias(c, 1U << i)) == 0)
            return 1U << i;
    return 0;
}

uint32_t glsl_extensions_of(Dialect dialect) {
    uint32_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        bits |= (uint32_t)extensions[i].is_in[dialect] << i;
    return bits;
}
