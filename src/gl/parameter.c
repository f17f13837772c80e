// getParameter. A parameter that is a constant or a field of the context is a row of the table; the few
// that have to be worked out follow it.
#include "gl/context.h"

#define MAKER " (Rastra " RASTRA_VERSION ")"

typedef enum Source {
    CONSTANT,
    REAL_CONSTANT,
    // Fields of the device's abilities:
    DEVICE_LIMIT,
    DEVICE_COMPONENTS, // Of that many vectors.
    // Fields of the context:
    BOOLEAN,
    SIGNED,
    UNSIGNED,
    REAL,
    TWO_REALS,
    FOUR_REALS,
    RECTANGLE,
    CHOICE,
    OBJECT,
    // See compute.
    COMPUTED,
} Source;

typedef struct Parameter {
    GLenum name;
    Source source;
    int64_t datum; // The constant, or the field's offset.
    GlExtension extension;
} Parameter;

#define FIELD(name, source, field)                                                                           \
    { name, source, offsetof(GlContext, state.field), GL_CORE }
#define LIMIT(name, value)                                                                                   \
    { name, CONSTANT, value, GL_CORE }

#define LIMIT_2(name, value)                                                                                 \
    { name, CONSTANT, value, GL_ES3 }
#define ABILITY(name, source, field, extension)                                                              \
    { name, source, offsetof(DeviceAbilities, field), extension }
#define BINDING(name, field, extension)                                                                      \
    { name, OBJECT, offsetof(GlContext, bound.field), extension }

enum {
    INTERPOLATION_OFFSET_BITS = 4,
};

static const Parameter parameters[] = {
    FIELD(GL_BLEND_COLOR, FOUR_REALS, blend_constant),
    FIELD(GL_COLOR_CLEAR_VALUE, FOUR_REALS, clear_color),
    FIELD(GL_CULL_FACE_MODE, CHOICE, culled_faces),
    FIELD(GL_DEPTH_CLEAR_VALUE, REAL, clear_depth),
    FIELD(GL_DEPTH_FUNC, CHOICE, depth_compare),
    FIELD(GL_DEPTH_RANGE, TWO_REALS, depth_range),
    FIELD(GL_DEPTH_WRITEMASK, BOOLEAN, depth_write),
    FIELD(GL_FRONT_FACE, CHOICE, front_face),
    FIELD(GL_GENERATE_MIPMAP_HINT, CHOICE, mipmap_hint),
    FIELD(GL_LINE_WIDTH, REAL, line_width),
    FIELD(GL_PACK_ALIGNMENT, UNSIGNED, pack.alignment),
    FIELD(GL_POLYGON_OFFSET_FACTOR, REAL, offset_factor),
    FIELD(GL_POLYGON_OFFSET_UNITS, REAL, offset_units),
    FIELD(GL_SAMPLE_COVERAGE_INVERT, BOOLEAN, invert_coverage),
    FIELD(GL_SAMPLE_COVERAGE_VALUE, REAL, coverage),
    FIELD(GL_SCISSOR_BOX, RECTANGLE, scissor),
    FIELD(GL_STENCIL_BACK_FAIL, CHOICE, stencil[FACE_BACK].on_fail),
    FIELD(GL_STENCIL_BACK_FUNC, CHOICE, stencil[FACE_BACK].compare),
    FIELD(GL_STENCIL_BACK_PASS_DEPTH_FAIL, CHOICE, stencil[FACE_BACK].on_depth_fail),
    FIELD(GL_STENCIL_BACK_PASS_DEPTH_PASS, CHOICE, stencil[FACE_BACK].on_pass),
    FIELD(GL_STENCIL_BACK_REF, SIGNED, stencil[FACE_BACK].reference),
    FIELD(GL_STENCIL_BACK_VALUE_MASK, UNSIGNED, stencil[FACE_BACK].read_mask),
    FIELD(GL_STENCIL_BACK_WRITEMASK, UNSIGNED, stencil[FACE_BACK].write_mask),
    FIELD(GL_STENCIL_CLEAR_VALUE, SIGNED, clear_stencil),
    FIELD(GL_STENCIL_FAIL, CHOICE, stencil[FACE_FRONT].on_fail),
    FIELD(GL_STENCIL_FUNC, CHOICE, stencil[FACE_FRONT].compare),
    FIELD(GL_STENCIL_PASS_DEPTH_FAIL, CHOICE, stencil[FACE_FRONT].on_depth_fail),
    FIELD(GL_STENCIL_PASS_DEPTH_PASS, CHOICE, stencil[FACE_FRONT].on_pass),
    FIELD(GL_STENCIL_REF, SIGNED, stencil[FACE_FRONT].reference),
    FIELD(GL_STENCIL_VALUE_MASK, UNSIGNED, stencil[FACE_FRONT].read_mask),
    FIELD(GL_STENCIL_WRITEMASK, UNSIGNED, stencil[FACE_FRONT].write_mask),
    FIELD(GL_UNPACK_ALIGNMENT, UNSIGNED, unpack.alignment),
    FIELD(GL_UNPACK_COLORSPACE_CONVERSION_WEBGL, UNSIGNED, colorspace_conversion),
    FIELD(GL_UNPACK_FLIP_Y_WEBGL, BOOLEAN, unpack.flip),
    FIELD(GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL, BOOLEAN, unpack.premultiply),
    FIELD(GL_VIEWPORT, RECTANGLE, viewport),

    LIMIT(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, GL_TEXTURE_UNITS),
    ABILITY(GL_MAX_CUBE_MAP_TEXTURE_SIZE, DEVICE_LIMIT, size, GL_CORE),
    ABILITY(GL_MAX_FRAGMENT_UNIFORM_VECTORS, DEVICE_LIMIT, shaders.uniform_vectors, GL_CORE),
    ABILITY(GL_MAX_RENDERBUFFER_SIZE, DEVICE_LIMIT, size, GL_CORE),
    ABILITY(GL_MAX_TEXTURE_IMAGE_UNITS, DEVICE_LIMIT, shaders.stage_samplers, GL_CORE),
    ABILITY(GL_MAX_TEXTURE_SIZE, DEVICE_LIMIT, size, GL_CORE),
    ABILITY(GL_MAX_VARYING_VECTORS, DEVICE_LIMIT, shaders.varying_vectors, GL_CORE),
    LIMIT(GL_MAX_VERTEX_ATTRIBS, GLSL_MAX_ATTRIBUTES),
    ABILITY(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, DEVICE_LIMIT, shaders.stage_samplers, GL_CORE),
    ABILITY(GL_MAX_VERTEX_UNIFORM_VECTORS, DEVICE_LIMIT, shaders.uniform_vectors, GL_CORE),
    ABILITY(GL_SUBPIXEL_BITS, DEVICE_LIMIT, subpixel_bits, GL_CORE),

    ABILITY(GL_MAX_3D_TEXTURE_SIZE, DEVICE_LIMIT, layers, GL_ES3),
    ABILITY(GL_MAX_ARRAY_TEXTURE_LAYERS, DEVICE_LIMIT, layers, GL_ES3),
    {GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS, COMPUTED, 0, GL_ES3},
    LIMIT_2(GL_MAX_COMBINED_UNIFORM_BLOCKS, GL_UNIFORM_BINDINGS), // The stages' own limits come first.
    {GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS, COMPUTED, 0, GL_ES3},
    LIMIT_2(GL_MAX_ELEMENT_INDEX, UINT32_MAX - 1),
    LIMIT_2(GL_MAX_ELEMENTS_INDICES, INT32_MAX),
    LIMIT_2(GL_MAX_ELEMENTS_VERTICES, INT32_MAX),
    ABILITY(GL_MAX_FRAGMENT_INPUT_COMPONENTS, DEVICE_COMPONENTS, shaders.varying_vectors, GL_ES3),
    ABILITY(GL_MAX_FRAGMENT_UNIFORM_BLOCKS, DEVICE_LIMIT, shaders.stage_blocks, GL_ES3),
    ABILITY(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, DEVICE_COMPONENTS, shaders.uniform_vectors, GL_ES3),
    LIMIT_2(GL_MAX_PROGRAM_TEXEL_OFFSET, GLSL_MAX_TEXEL_OFFSET),
    LIMIT_2(GL_MAX_SAMPLES, DEVICE_SAMPLES),
    LIMIT_2(GL_MAX_SERVER_WAIT_TIMEOUT, 0),
    ABILITY(GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, DEVICE_LIMIT, shaders.captured_words, GL_ES3),
    LIMIT_2(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, GLSL_MAX_CAPTURE_BUFFERS),
    LIMIT_2(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, 4),
    ABILITY(GL_MAX_UNIFORM_BLOCK_SIZE, DEVICE_LIMIT, shaders.block_size, GL_ES3),
    LIMIT_2(GL_MAX_UNIFORM_BUFFER_BINDINGS, GL_UNIFORM_BINDINGS),
    ABILITY(GL_MAX_VARYING_COMPONENTS, DEVICE_COMPONENTS, shaders.varying_vectors, GL_ES3),
    ABILITY(GL_MAX_VERTEX_OUTPUT_COMPONENTS, DEVICE_COMPONENTS, shaders.varying_vectors, GL_ES3),
    ABILITY(GL_MAX_VERTEX_UNIFORM_BLOCKS, DEVICE_LIMIT, shaders.stage_blocks, GL_ES3),
    ABILITY(GL_MAX_VERTEX_UNIFORM_COMPONENTS, DEVICE_COMPONENTS, shaders.uniform_vectors, GL_ES3),
    LIMIT_2(GL_MIN_PROGRAM_TEXEL_OFFSET, GLSL_MIN_TEXEL_OFFSET),
    ABILITY(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, DEVICE_LIMIT, block_alignment, GL_ES3),

    BINDING(GL_ARRAY_BUFFER_BINDING, buffers[GL_POINT_ARRAY], GL_CORE),
    BINDING(GL_COPY_READ_BUFFER_BINDING, buffers[GL_POINT_COPY_READ], GL_ES3),
    BINDING(GL_COPY_WRITE_BUFFER_BINDING, buffers[GL_POINT_COPY_WRITE], GL_ES3),
    BINDING(GL_CURRENT_PROGRAM, program, GL_CORE),
    BINDING(GL_FRAMEBUFFER_BINDING, framebuffers[GL_POINT_DRAW], GL_CORE),
    BINDING(GL_PIXEL_PACK_BUFFER_BINDING, buffers[GL_POINT_PACK], GL_ES3),
    BINDING(GL_PIXEL_UNPACK_BUFFER_BINDING, buffers[GL_POINT_UNPACK], GL_ES3),
    BINDING(GL_READ_FRAMEBUFFER_BINDING, framebuffers[GL_POINT_READ], GL_ES3),
    BINDING(GL_RENDERBUFFER_BINDING, renderbuffer, GL_CORE),
    BINDING(GL_TRANSFORM_FEEDBACK_BINDING, feedback, GL_ES3),
    BINDING(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, buffers[GL_POINT_FEEDBACK], GL_ES3),
    BINDING(GL_UNIFORM_BUFFER_BINDING, buffers[GL_POINT_UNIFORM], GL_ES3),
    BINDING(GL_VERTEX_ARRAY_BINDING, vertex_array, GL_EXT_VERTEX_ARRAY_OBJECT),

    {GL_FRAGMENT_SHADER_DERIVATIVE_HINT, CHOICE, offsetof(GlContext, state.derivative_hint),
     GL_EXT_STANDARD_DERIVATIVES},
    {GL_CLIP_DEPTH_MODE_EXT, CHOICE, offsetof(GlContext, state.clip_depth), GL_EXT_CLIP_CONTROL},
    {GL_CLIP_ORIGIN_EXT, CHOICE, offsetof(GlContext, state.clip_origin), GL_EXT_CLIP_CONTROL},
    {GL_POLYGON_MODE_WEBGL, CHOICE, offsetof(GlContext, state.polygon_mode), GL_EXT_POLYGON_MODE},
    {GL_POLYGON_OFFSET_CLAMP_EXT, REAL, offsetof(GlContext, state.offset_limit), GL_EXT_POLYGON_OFFSET_CLAMP},
    {GL_FRAGMENT_INTERPOLATION_OFFSET_BITS_OES, CONSTANT, INTERPOLATION_OFFSET_BITS,
     GL_EXT_SAMPLE_INTERPOLATION},
    {GL_MAX_FRAGMENT_INTERPOLATION_OFFSET_OES, COMPUTED, 0, GL_EXT_SAMPLE_INTERPOLATION},
    {GL_MIN_FRAGMENT_INTERPOLATION_OFFSET_OES, COMPUTED, 0, GL_EXT_SAMPLE_INTERPOLATION},
    {GL_MAX_CLIP_DISTANCES_WEBGL, CONSTANT, GLSL_MAX_DISTANCES, GL_EXT_CLIP_CULL_DISTANCE},
    ABILITY(GL_MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL, DEVICE_LIMIT, shaders.combined_distances,
            GL_EXT_CLIP_CULL_DISTANCE),
    {GL_MAX_CULL_DISTANCES_WEBGL, CONSTANT, GLSL_MAX_DISTANCES, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL, CONSTANT, GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS,
     GL_EXT_BLEND_FUNC_EXTENDED},
    {GL_MAX_VIEWS_OVR, CONSTANT, GLSL_MAX_VIEWS, GL_EXT_MULTIVIEW},
    {GL_MAX_COLOR_ATTACHMENTS, CONSTANT, GLSL_MAX_DRAW_BUFFERS, GL_EXT_DRAW_BUFFERS},
    {GL_MAX_DRAW_BUFFERS, CONSTANT, GLSL_MAX_DRAW_BUFFERS, GL_EXT_DRAW_BUFFERS},
    {GL_UNMASKED_RENDERER_WEBGL, COMPUTED, 0, GL_EXT_DEBUG_RENDERER_INFO},
    {GL_UNMASKED_VENDOR_WEBGL, COMPUTED, 0, GL_EXT_DEBUG_RENDERER_INFO},
    {GL_MAX_TEXTURE_LOD_BIAS, REAL_CONSTANT, DEVICE_MAX_LEVELS, GL_ES3},
    {GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, COMPUTED, 0, GL_EXT_FILTER_ANISOTROPIC},
    {GL_MAX_CLIENT_WAIT_TIMEOUT_WEBGL, COMPUTED, 0, GL_ES3},
    {GL_READ_BUFFER, COMPUTED, 0, GL_ES3},
    {GL_SAMPLER_BINDING, COMPUTED, 0, GL_ES3},
    {GL_TEXTURE_BINDING_2D_ARRAY, COMPUTED, 0, GL_ES3},
    {GL_TEXTURE_BINDING_3D, COMPUTED, 0, GL_ES3},
    {GL_TRANSFORM_FEEDBACK_ACTIVE, COMPUTED, 0, GL_ES3},
    {GL_TRANSFORM_FEEDBACK_PAUSED, COMPUTED, 0, GL_ES3},
};

static GlValue compute(GlContext *gl, GLenum pname) {
    const GlBindings *bound = &gl->bound;
    const DeviceAbilities *device = gl_abilities(gl);
    const GlslLimits *shaders = &device->shaders;
    switch (pname) {
    case GL_ACTIVE_TEXTURE:
        return gl_int_value(GL_TEXTURE0 + gl->state.active_unit);
    case GL_GPU_DISJOINT_EXT:
    case GL_TIMESTAMP_EXT:
        return gl_timer_parameter(gl, pname);

    case GL_ELEMENT_ARRAY_BUFFER_BINDING:
        return gl_object_value(bound->vertex_array->indices);
    case GL_SAMPLER_BINDING:
        return gl_object_value(bound->samplers[gl->state.active_unit]);
    case GL_TEXTURE_BINDING_2D:
        return gl_object_value(bound->textures[gl->state.active_unit][GLSL_TEXTURE_2D]);
    case GL_TEXTURE_BINDING_2D_ARRAY:
        return gl_object_value(bound->textures[gl->state.active_unit][GLSL_TEXTURE_2D_ARRAY]);
    case GL_TEXTURE_BINDING_3D:
        return gl_object_value(bound->textures[gl->state.active_unit][GLSL_TEXTURE_3D]);
    case GL_TEXTURE_BINDING_CUBE_MAP:
        return gl_object_value(bound->textures[gl->state.active_unit][GLSL_TEXTURE_CUBE]);
    case GL_TRANSFORM_FEEDBACK_ACTIVE:
        return gl_bool_value(bound->feedback->program != NULL);
    case GL_TRANSFORM_FEEDBACK_PAUSED:
        return gl_bool_value(bound->feedback->is_paused);

    case GL_ALIASED_LINE_WIDTH_RANGE:
        return gl_array_value(GL_VALUE_FLOATS, (float[]){1, 1}, 2);
    case GL_ALIASED_POINT_SIZE_RANGE:
        return gl_array_value(GL_VALUE_FLOATS, (float[]){1, (float)device->point_size}, 2);
    case GL_COMPRESSED_TEXTURE_FORMATS:
        return gl_list_compressed_formats(gl);
    case GL_MAX_FRAGMENT_INTERPOLATION_OFFSET_OES:
        return gl_float_value(0.5F);
    case GL_MIN_FRAGMENT_INTERPOLATION_OFFSET_OES:
        return gl_float_value(-0.5F);
    case GL_MAX_CLIENT_WAIT_TIMEOUT_WEBGL:
        return gl_int_value((int64_t)gl_longest_wait(gl));
    case GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS:
    case GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS:
        return gl_int_value(4 * shaders->uniform_vectors + shaders->stage_blocks * (shaders->block_size / 4));
    case GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT:
        return gl_float_value((float)device->anisotropy);
    case GL_MAX_VIEWPORT_DIMS:
        return gl_array_value(GL_VALUE_INTS, (int32_t[]){(int32_t)device->size, (int32_t)device->size}, 2);

    case GL_RENDERER:
    case GL_UNMASKED_RENDERER_WEBGL:
        return gl_string_value(gl->device->renderer);
    case GL_SHADING_LANGUAGE_VERSION:
        return gl_string_value(gl_is_es3(gl) ? "WebGL GLSL ES 3.00" MAKER : "WebGL GLSL ES 1.0" MAKER);
    case GL_VENDOR:
    case GL_UNMASKED_VENDOR_WEBGL:
        return gl_string_value("Rastra");
    case GL_VERSION:
        return gl_string_value(gl_is_es3(gl) ? "WebGL 2.0" MAKER : "WebGL 1.0" MAKER);
    default:
        return gl_framebuffer_parameter(gl, pname);
    }
}

static GlValue read_parameter(GlContext *gl, const Parameter *parameter) {
    const void *owner = parameter->source <= DEVICE_COMPONENTS ? (const void *)gl_abilities(gl) : gl;
    const void *field = parameter->source <= REAL_CONSTANT ? NULL : (const char *)owner + parameter->datum;
    switch (parameter->source) {
    case CONSTANT:
        return gl_int_value(parameter->datum);
    case REAL_CONSTANT:
        return gl_float_value((float)parameter->datum);
    case BOOLEAN:
        return gl_bool_value(*(const bool *)field);
    case SIGNED:
        return gl_int_value(*(const int32_t *)field);
    case DEVICE_COMPONENTS:
        return gl_int_value(4 * *(const uint32_t *)field);
    case DEVICE_LIMIT:
    case UNSIGNED:
        return gl_int_value(*(const uint32_t *)field);
    case REAL:
        return gl_float_value(*(const float *)field);
    case TWO_REALS:
        return gl_array_value(GL_VALUE_FLOATS, field, 2);
    case FOUR_REALS:
        return gl_array_value(GL_VALUE_FLOATS, field, 4);
    case RECTANGLE:
        return gl_array_value(GL_VALUE_INTS, field, 4);
    case CHOICE:
        return gl_int_value((*(const GlChoice *const *)field)->name);
    case OBJECT:
        return gl_object_value(*(const GlObject *const *)field);
    case COMPUTED:
        break;
    }
    return compute(gl, parameter->name);
}

GlValue gl_get_parameter(GlContext *gl, GLenum pname) {
    if (!gl_enter(gl, "getParameter"))
        return GL_NULL_VALUE;
    const GlChoice *capability = gl_find_choice(&gl_capabilities, pname);
    if (capability)
        return gl_check_enabled(gl, capability->extension, pname)
                   ? gl_bool_value(gl_capability_is_on(&gl->state, capability->value))
                   : GL_NULL_VALUE;
    const int32_t *count = gl_pixel_store_count(&gl->state, pname);
    if (count)
        return gl_check_enabled(gl, GL_ES3, pname) ? gl_int_value(*count) : GL_NULL_VALUE;
    for (const Parameter *parameter = parameters; parameter < parameters + COUNT_OF(parameters); parameter++)
        if (parameter->name == pname)
            return gl_check_enabled(gl, parameter->extension, pname) ? read_parameter(gl, parameter)
                                                                     : GL_NULL_VALUE;
    GlValue blending = gl_blend_parameter(&gl->state.blends[0], pname);
    return blending.kind != GL_VALUE_NULL ? blending : compute(gl, pname);
}
