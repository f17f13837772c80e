// The extensions of the language: their names, and the versions that they extend.
#include "glsl/compiler.h"

// In the order of GlslExtension's bits.
static const struct {
    const char *name;
    bool is_in[DIALECT_COUNT];
} extensions[] = {
    {"GL_OES_standard_derivatives", {true, false}},
    {"GL_EXT_frag_depth", {true, false}},
    {"GL_EXT_shader_texture_lod", {true, false}},
    {"GL_EXT_draw_buffers", {true, false}},
    {"GL_EXT_blend_func_extended", {true, true}},
    {"GL_ANGLE_multi_draw", {true, true}},
    {"GL_ANGLE_clip_cull_distance", {false, true}},
    {"GL_EXT_conservative_depth", {false, true}},
    {"GL_NV_shader_noperspective_interpolation", {false, true}},
    {"GL_OES_sample_variables", {false, true}},
    {"GL_OES_shader_multisample_interpolation", {false, true}},
    {"GL_OVR_multiview2", {false, true}},
};

const char *glsl_extension_name(uint32_t extension) {
    return extensions[__builtin_ctz(extension)].name;
}

uint32_t glsl_find_extension(const char *name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(name, extensions[i].name) == 0)
            return 1U << i;
    return 0;
}

uint32_t glsl_extensions_of(Dialect dialect) {
    uint32_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        bits |= (uint32_t)extensions[i].is_in[dialect] << i;
    return bits;
}
