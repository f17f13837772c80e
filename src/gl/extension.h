// The one table of extensions.
#pragma once

#include "gl/gl.h"

// X(constant, name, the GlslExtension that it allows, where it is offered). They are listed to
// users in this order. One that is CORE_IN_2 is offered in WebGL 1, and counts as enabled in WebGL 2.
#define GL_EXTENSION_TABLE(X)                                                                                \
    X(INSTANCED_ARRAYS, ANGLE_instanced_arrays, 0, CORE_IN_2)                                                \
    X(BLEND_MINMAX, EXT_blend_minmax, 0, CORE_IN_2)                                                          \
    X(CLIP_CONTROL, EXT_clip_control, 0, IN_BOTH)                                                            \
    X(COLOR_BUFFER_FLOAT_2, EXT_color_buffer_float, 0, ONLY_IN_2)                                            \
    X(COLOR_BUFFER_HALF_FLOAT, EXT_color_buffer_half_float, 0, IN_BOTH)                                      \
    X(CONSERVATIVE_DEPTH, EXT_conservative_depth, GLSL_EXT_CONSERVATIVE_DEPTH, ONLY_IN_2)                    \
    X(DEPTH_CLAMP, EXT_depth_clamp, 0, IN_BOTH)                                                              \
    X(TIMER_QUERY, EXT_disjoint_timer_query, 0, ONLY_IN_1)                                                   \
    X(TIMER_QUERY_2, EXT_disjoint_timer_query_webgl2, 0, ONLY_IN_2)                                          \
    X(FLOAT_BLEND, EXT_float_blend, 0, IN_BOTH)                                                              \
    X(FRAG_DEPTH, EXT_frag_depth, GLSL_EXT_FRAG_DEPTH, ONLY_IN_1)                                            \
    X(POLYGON_OFFSET_CLAMP, EXT_polygon_offset_clamp, 0, IN_BOTH)                                            \
    X(SHADER_TEXTURE_LOD, EXT_shader_texture_lod, GLSL_EXT_SHADER_TEXTURE_LOD, ONLY_IN_1)                    \
    X(SRGB, EXT_sRGB, 0, ONLY_IN_1)                                                                          \
    X(BPTC, EXT_texture_compression_bptc, 0, IN_BOTH)                                                        \
    X(RGTC, EXT_texture_compression_rgtc, 0, IN_BOTH)                                                        \
    X(FILTER_ANISOTROPIC, EXT_texture_filter_anisotropic, 0, IN_BOTH)                                        \
    X(MIRROR_CLAMP, EXT_texture_mirror_clamp_to_edge, 0, IN_BOTH)                                            \
    X(NOPERSPECTIVE, NV_shader_noperspective_interpolation, GLSL_NV_SHADER_NOPERSPECTIVE_INTERPOLATION,      \
      ONLY_IN_2)                                                                                             \
    X(DRAW_BUFFERS_INDEXED, OES_draw_buffers_indexed, 0, ONLY_IN_2)                                          \
    X(ELEMENT_INDEX_UINT, OES_element_index_uint, 0, CORE_IN_2)                                              \
    X(RENDER_MIPMAP, OES_fbo_render_mipmap, 0, CORE_IN_2)                                                    \
    X(SAMPLE_VARIABLES, OES_sample_variables, GLSL_OES_SAMPLE_VARIABLES, ONLY_IN_2)                          \
    X(SAMPLE_INTERPOLATION, OES_shader_multisample_interpolation, GLSL_OES_SHADER_MULTISAMPLE_INTERPOLATION, \
      ONLY_IN_2)                                                                                             \
    X(STANDARD_DERIVATIVES, OES_standard_derivatives, GLSL_OES_STANDARD_DERIVATIVES, CORE_IN_2)              \
    X(TEXTURE_FLOAT, OES_texture_float, 0, CORE_IN_2)                                                        \
    X(TEXTURE_FLOAT_LINEAR, OES_texture_float_linear, 0, IN_BOTH)                                            \
    X(TEXTURE_HALF_FLOAT, OES_texture_half_float, 0, ONLY_IN_1)                                              \
    X(TEXTURE_HALF_FLOAT_LINEAR, OES_texture_half_float_linear, 0, ONLY_IN_1)                                \
    X(VERTEX_ARRAY_OBJECT, OES_vertex_array_object, 0, CORE_IN_2)                                            \
    X(MULTIVIEW, OVR_multiview2, GLSL_OVR_MULTIVIEW2, ONLY_IN_2)                                             \
    X(DESTROY_CONTEXT, STACKGL_destroy_context, 0, IN_STACKGL)                                               \
    X(RESIZE_DRAWING_BUFFER, STACKGL_resize_drawingbuffer, 0, IN_STACKGL)                                    \
    X(BLEND_FUNC_EXTENDED, WEBGL_blend_func_extended, GLSL_EXT_BLEND_FUNC_EXTENDED, IN_BOTH)                 \
    X(CLIP_CULL_DISTANCE, WEBGL_clip_cull_distance, GLSL_ANGLE_CLIP_CULL_DISTANCE, ONLY_IN_2)                \
    X(COLOR_BUFFER_FLOAT, WEBGL_color_buffer_float, 0, ONLY_IN_1)                                            \
    X(ASTC, WEBGL_compressed_texture_astc, 0, IN_BOTH)                                                       \
    X(ETC2, WEBGL_compressed_texture_etc, 0, IN_BOTH)                                                        \
    X(ETC1, WEBGL_compressed_texture_etc1, 0, IN_BOTH)                                                       \
    X(S3TC, WEBGL_compressed_texture_s3tc, 0, IN_BOTH)                                                       \
    X(S3TC_SRGB, WEBGL_compressed_texture_s3tc_srgb, 0, IN_BOTH)                                             \
    X(DEBUG_RENDERER_INFO, WEBGL_debug_renderer_info, 0, IN_BOTH)                                            \
    X(DEBUG_SHADERS, WEBGL_debug_shaders, 0, IN_BOTH)                                                        \
    X(DEPTH_TEXTURE, WEBGL_depth_texture, 0, CORE_IN_2)                                                      \
    X(DRAW_BUFFERS, WEBGL_draw_buffers, GLSL_EXT_DRAW_BUFFERS, CORE_IN_2)                                    \
    X(LOSE_CONTEXT, WEBGL_lose_context, 0, IN_BOTH)                                                          \
    X(MULTI_DRAW, WEBGL_multi_draw, GLSL_ANGLE_MULTI_DRAW, IN_BOTH)                                          \
    X(POLYGON_MODE, WEBGL_polygon_mode, 0, IN_BOTH)                                                          \
    X(STENCIL_TEXTURING, WEBGL_stencil_texturing, 0, ONLY_IN_2)

typedef enum GlExtension {
    GL_CORE,   // What needs no extension. It is always enabled.
    GL_ES3,    // What WebGL 2 has and no extension brings to WebGL 1.
    GL_NATIVE, // What OpenGL ES has and WebGL lacks.
#define X(constant, name, glsl, offer) GL_EXT_##constant,
    GL_EXTENSION_TABLE(X)
#undef X
    GL_EXTENSION_COUNT,
    GL_UNAVAILABLE = GL_EXTENSION_COUNT, // What no extension allows. It is never enabled.
} GlExtension;

static_assert(GL_UNAVAILABLE < 64, "a bit for each extension");

// Enables what a new context has: in OpenGL ES, everything.
void gl_init_extensions(GlContext *gl);
bool gl_offers(const GlContext *gl, GlExtension extension);
const char *gl_extension_name(GlExtension extension);
// The GlslExtensions that shaders may now ask for.
uint32_t gl_glsl_extensions(const GlContext *gl);
