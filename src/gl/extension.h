// The one table of extensions.
#pragma once

#include "gl/gl.h"

// X(constant, name, the GlslExtension that it allows in WebGL 1, where it is offered). They are listed to
// users in this order. One that is CORE_IN_2 is offered in WebGL 1, and counts as enabled in WebGL 2.
#define GL_EXTENSION_TABLE(X)                                                                                \
    X(INSTANCED_ARRAYS, ANGLE_instanced_arrays, 0, CORE_IN_2)                                                \
    X(BLEND_MINMAX, EXT_blend_minmax, 0, CORE_IN_2)                                                          \
    X(COLOR_BUFFER_FLOAT_2, EXT_color_buffer_float, 0, ONLY_IN_2)                                            \
    X(COLOR_BUFFER_HALF_FLOAT, EXT_color_buffer_half_float, 0, IN_BOTH)                                      \
    X(FLOAT_BLEND, EXT_float_blend, 0, IN_BOTH)                                                              \
    X(FRAG_DEPTH, EXT_frag_depth, GLSL_EXT_FRAG_DEPTH, ONLY_IN_1)                                            \
    X(SHADER_TEXTURE_LOD, EXT_shader_texture_lod, GLSL_EXT_SHADER_TEXTURE_LOD, ONLY_IN_1)                    \
    X(FILTER_ANISOTROPIC, EXT_texture_filter_anisotropic, 0, IN_BOTH)                                        \
    X(SRGB, EXT_sRGB, 0, ONLY_IN_1)                                                                          \
    X(ELEMENT_INDEX_UINT, OES_element_index_uint, 0, CORE_IN_2)                                              \
    X(RENDER_MIPMAP, OES_fbo_render_mipmap, 0, CORE_IN_2)                                                    \
    X(STANDARD_DERIVATIVES, OES_standard_derivatives, GLSL_OES_STANDARD_DERIVATIVES, CORE_IN_2)              \
    X(TEXTURE_FLOAT, OES_texture_float, 0, CORE_IN_2)                                                        \
    X(TEXTURE_FLOAT_LINEAR, OES_texture_float_linear, 0, IN_BOTH)                                            \
    X(TEXTURE_HALF_FLOAT, OES_texture_half_float, 0, ONLY_IN_1)                                              \
    X(TEXTURE_HALF_FLOAT_LINEAR, OES_texture_half_float_linear, 0, ONLY_IN_1)                                \
    X(VERTEX_ARRAY_OBJECT, OES_vertex_array_object, 0, CORE_IN_2)                                            \
    X(DESTROY_CONTEXT, STACKGL_destroy_context, 0, IN_STACKGL)                                               \
    X(RESIZE_DRAWING_BUFFER, STACKGL_resize_drawingbuffer, 0, IN_STACKGL)                                    \
    X(COLOR_BUFFER_FLOAT, WEBGL_color_buffer_float, 0, ONLY_IN_1)                                            \
    X(DEBUG_RENDERER_INFO, WEBGL_debug_renderer_info, 0, IN_BOTH)                                            \
    X(DEPTH_TEXTURE, WEBGL_depth_texture, 0, CORE_IN_2)                                                      \
    X(DRAW_BUFFERS, WEBGL_draw_buffers, GLSL_EXT_DRAW_BUFFERS, CORE_IN_2)                                    \
    X(LOSE_CONTEXT, WEBGL_lose_context, 0, IN_BOTH)

typedef enum GlExtension {
    GL_CORE, // What needs no extension. It is always enabled.
    GL_ES3,  // What WebGL 2 has and no extension brings to WebGL 1.
#define X(constant, name, glsl, offer) GL_EXT_##constant,
    GL_EXTENSION_TABLE(X)
#undef X
    GL_EXTENSION_COUNT,
    GL_UNAVAILABLE = GL_EXTENSION_COUNT, // What no extension allows. It is never enabled.
} GlExtension;

// The bits that a new context of this version has enabled.
uint64_t gl_core_extensions(uint32_t version);
bool gl_offers(const GlContext *gl, GlExtension extension);
const char *gl_extension_name(GlExtension extension);
// The GlslExtensions that shaders may now ask for.
uint32_t gl_glsl_extensions(const GlContext *gl);
