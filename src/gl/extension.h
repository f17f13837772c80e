// The one table of extensions.
#pragma once

#include "gl/gl.h"

// X(constant, name, the GlslExtension that it allows). They are listed to users in this order.
#define GL_EXTENSION_TABLE(X)                                                                                \
    X(INSTANCED_ARRAYS, ANGLE_instanced_arrays, 0)                                                           \
    X(BLEND_MINMAX, EXT_blend_minmax, 0)                                                                     \
    X(COLOR_BUFFER_HALF_FLOAT, EXT_color_buffer_half_float, 0)                                               \
    X(FLOAT_BLEND, EXT_float_blend, 0)                                                                       \
    X(FRAG_DEPTH, EXT_frag_depth, GLSL_EXT_FRAG_DEPTH)                                                       \
    X(SHADER_TEXTURE_LOD, EXT_shader_texture_lod, GLSL_EXT_SHADER_TEXTURE_LOD)                               \
    X(ELEMENT_INDEX_UINT, OES_element_index_uint, 0)                                                         \
    X(STANDARD_DERIVATIVES, OES_standard_derivatives, GLSL_OES_STANDARD_DERIVATIVES)                         \
    X(TEXTURE_FLOAT, OES_texture_float, 0)                                                                   \
    X(TEXTURE_FLOAT_LINEAR, OES_texture_float_linear, 0)                                                     \
    X(TEXTURE_HALF_FLOAT, OES_texture_half_float, 0)                                                         \
    X(TEXTURE_HALF_FLOAT_LINEAR, OES_texture_half_float_linear, 0)                                           \
    X(VERTEX_ARRAY_OBJECT, OES_vertex_array_object, 0)                                                       \
    X(DESTROY_CONTEXT, STACKGL_destroy_context, 0)                                                           \
    X(RESIZE_DRAWING_BUFFER, STACKGL_resize_drawingbuffer, 0)                                                \
    X(COLOR_BUFFER_FLOAT, WEBGL_color_buffer_float, 0)                                                       \
    X(DEBUG_RENDERER_INFO, WEBGL_debug_renderer_info, 0)                                                     \
    X(DEPTH_TEXTURE, WEBGL_depth_texture, 0)                                                                 \
    X(DRAW_BUFFERS, WEBGL_draw_buffers, GLSL_EXT_DRAW_BUFFERS)                                               \
    X(LOSE_CONTEXT, WEBGL_lose_context, 0)

typedef enum GlExtension {
    GL_CORE, // What needs no extension. It is always enabled.
#define X(constant, name, glsl) GL_EXT_##constant,
    GL_EXTENSION_TABLE(X)
#undef X
    GL_EXTENSION_COUNT,
    GL_UNAVAILABLE = GL_EXTENSION_COUNT, // What no extension allows. It is never enabled.
} GlExtension;

const char *gl_extension_name(GlExtension extension);
// The GlslExtensions that shaders may now ask for.
uint32_t gl_glsl_extensions(const GlContext *gl);
