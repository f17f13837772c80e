// The calls favour small numbers and objects that exist, so that many get past validation.
#include "gl/random_calls.h"

#include <stdio.h>

static GlName any_name(Run *run, int kind) {
    return below(run, 5) ? run->names[kind][below(run, OF_EACH)] : 0;
}

static int32_t any_number(Run *run) {
    return (int32_t)(below(run, 10) ? ANY(0, 1, 2, 2, 4, 4)
                                    : ANY(3, -1, INT32_MAX, INT32_MIN, DEVICE_MAX_SIZE));
}

// It has something of everything that a draw can depend on.
static GlName make_es3_program(Run *run) {
    static const char *const lookups[][2] = {
        {"sampler2D", "vec2"}, {"sampler3D", "vec3"}, {"usampler2DArray", "vec3"}};
    const char *const *lookup = lookups[below(run, COUNT_OF(lookups))];
    char fragment[256];
    snprintf(fragment, sizeof fragment,
             "uniform highp %s s; %s out vec4 c; void main() { c = vec4(texture(s, %s(0))); }", lookup[0],
             below(run, 3) ? "" : "uniform Block { vec4 member; };", lookup[1]);
    GlName program =
        use_es3_program(run->gl, "in float position; out float v; void main() { v = position; }", fragment);
    gl_transform_feedback_varyings(run->gl, program, (Bytes[]){text("v")}, 1, GL_SEPARATE_ATTRIBS);
    gl_link_program(run->gl, program);
    return program;
}

static void replace_object(Run *run) {
    static GlName (*const creators[])(GlContext *) = {
        gl_create_buffer,      gl_create_texture,      gl_create_renderbuffer,
        gl_create_framebuffer, gl_create_vertex_array, use_sampling_program,
        gl_create_sampler,     gl_create_query,        gl_create_transform_feedback};
    static void (*const deleters[])(GlContext *, GlName) = {
        gl_delete_buffer,      gl_delete_texture,      gl_delete_renderbuffer,
        gl_delete_framebuffer, gl_delete_vertex_array, gl_delete_program,
        gl_delete_sampler,     gl_delete_query,        gl_delete_transform_feedback};
    uint32_t kind = below(run, run->is_es3 ? KINDS : WEBGL_1_KINDS);
    GlName *name = &run->names[kind][below(run, OF_EACH)];
    if (below(run, 2))
        deleters[kind](run->gl, *name);
    if (below(run, 2))
        gl_forget_object(run->gl, *name);
    *name = run->is_es3 && kind == PROGRAM ? make_es3_program(run) : creators[kind](run->gl);
}

static void call_on_textures(Run *run, GlView data) {
    GlContext *gl = run->gl;
    GLenum target = ANY(GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y);
    GLenum format = ANY(GL_RGBA, GL_RGBA, GL_RGBA, GL_RGB, GL_ALPHA, GL_DEPTH_COMPONENT);
    GLenum type = ANY(GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE, GL_FLOAT, GL_UNSIGNED_SHORT);
    int32_t level = (int32_t)ANY(0, 0, 0, 1, 2, 14, 15), x = any_number(run), y = any_number(run);
    int32_t width = any_number(run), height = any_number(run);
    switch (below(run, 8)) {
    case 0:
        gl_bind_texture(gl, target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP, any_name(run, TEXTURE));
        break;
    case 1:
        gl_tex_image_2d(gl, target, level, (int32_t)format, width, height, 0, format, type,
                        x ? data : NO_PIXELS);
        break;
    case 2:
        gl_tex_sub_image_2d(gl, target, level, x, y, width, height, format, type, data);
        break;
    case 3:
        gl_copy_tex_image_2d(gl, target, level, format, x, y, width, height, 0);
        break;
    case 4:
        gl_copy_tex_sub_image_2d(gl, target, level, 0, 1, x, y, width, height);
        break;
    case 5:
        gl_generate_mipmap(gl, target);
        break;
    case 6:
        gl_read_pixels(gl, x, y, width, height, format, type, data);
        break;
    default:
        gl_tex_parameteri(gl, target, GL_TEXTURE_MIN_FILTER,
                          (int32_t)ANY(GL_NEAREST, GL_LINEAR_MIPMAP_LINEAR));
    }
}

static void call_on_framebuffers(Run *run) {
    GlContext *gl = run->gl;
    GLenum point = ANY(GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT);
    int32_t size = any_number(run);
    switch (below(run, 7)) {
    case 0:
        gl_bind_framebuffer(gl, GL_FRAMEBUFFER, below(run, 2) ? any_name(run, FRAMEBUFFER) : 0);
        break;
    case 1:
        gl_bind_renderbuffer(gl, GL_RENDERBUFFER, any_name(run, RENDERBUFFER));
        gl_renderbuffer_storage(gl, GL_RENDERBUFFER, ANY(GL_RGBA4, GL_DEPTH_COMPONENT16), size, size);
        break;
    case 2:
        gl_framebuffer_renderbuffer(gl, GL_FRAMEBUFFER, point, GL_RENDERBUFFER, any_name(run, RENDERBUFFER));
        break;
    case 3:
        gl_framebuffer_texture_2d(gl, GL_FRAMEBUFFER, point, GL_TEXTURE_2D, any_name(run, TEXTURE), 0);
        break;
    case 4:
        gl_draw_buffers(gl, &point, 1);
        break;
    case 5:
        gl_present(gl);
        break;
    default:
        gl_resize(gl, below(run, 5), FIXTURE_SIZE);
    }
}

static void call_on_vertices(Run *run, GlView data) {
    GlContext *gl = run->gl;
    GLenum target = ANY(GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER);
    int32_t first = any_number(run), second = any_number(run);
    switch (below(run, 7)) {
    case 0:
        gl_bind_buffer(gl, target, any_name(run, BUFFER));
        break;
    case 1:
        gl_buffer_data_size(gl, target, first * 16LL, GL_STREAM_DRAW);
        break;
    case 2:
        gl_buffer_sub_data(gl, target, first, (Bytes){data.data, below(run, 9)});
        break;
    case 3:
        gl_vertex_attrib_pointer(gl, 0, 2, GL_BYTE, false, first, second);
        break;
    case 4:
        (first ? gl_enable_vertex_attrib_array : gl_disable_vertex_attrib_array)(gl, 0);
        break;
    case 5:
        gl_vertex_attrib_divisor(gl, 0, (uint32_t)first);
        break;
    default:
        gl_bind_vertex_array(gl, any_name(run, VERTEX_ARRAY));
    }
}

static void call_on_state(Run *run) {
    GlContext *gl = run->gl;
    GlName program = any_name(run, PROGRAM);
    switch (below(run, 6)) {
    case 0:
        gl_use_program(gl, program);
        break;
    case 1:
        gl_link_program(gl, program);
        break;
    case 2:
        gl_uniform_1i(gl, gl_get_uniform_location(gl, program, text("s")), any_number(run));
        break;
    case 3:
        gl_depth_range(gl, 0, (float)below(run, 4) / 4);
        break;
    case 4:
        gl_get_parameter(gl, below(run, 2) ? 0xb00 + below(run, 0x300) : 0x8800 + below(run, 0x600));
        break;
    default:
        gl_enable(gl, ANY(GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE));
    }
}

static void call_on_es3_textures(Run *run, GlView data) {
    static const GLenum formats[][3] = {
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_R16F, GL_RED, GL_FLOAT},
        {GL_RG8UI, GL_RG_INTEGER, GL_UNSIGNED_BYTE},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    };
    GlContext *gl = run->gl;
    const GLenum *format = formats[below(run, COUNT_OF(formats))];
    GLenum target = ANY(GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY), any_target = ANY(target, GL_TEXTURE_2D);
    int32_t level = (int32_t)ANY(0, 0, 0, 1, 1, 2, 11, 14), z = any_number(run);
    int32_t width = any_number(run), height = any_number(run), depth = any_number(run);
    GlImageSource source = {{data.data, data.size}, 4, 16};
    GlName texture = any_name(run, TEXTURE), sampler = any_name(run, SAMPLER);
    GLenum store =
        ANY(GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
            GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_UNPACK_FLIP_Y_WEBGL);
    switch (below(run, 14)) {
    case 0:
        gl_bind_texture(gl, target, texture);
        break;
    case 1:
        gl_tex_image_3d(gl, target, level, (int32_t)format[0], width, height, depth, 0, format[1], format[2],
                        z ? data : NO_PIXELS);
        break;
    case 2:
        gl_tex_image_2d_buffer(gl, GL_TEXTURE_2D, level, (int32_t)format[0], width, height, 0, format[1],
                               format[2], z);
        break;
    case 3:
        gl_tex_sub_image_3d_range(gl, target, level, 0, 0, z, width, height, depth, format[1], format[2],
                                  data, (uint64_t)level);
        break;
    case 4:
        gl_tex_image_3d_region(gl, target, level, (int32_t)format[0], width, height, depth, 0, format[1],
                               format[2], source);
        break;
    case 5:
        if (z == 1)
            gl_tex_storage_3d(gl, target, level + 1, format[0], width, height, depth);
        break;
    case 6:
        gl_copy_tex_sub_image_3d(gl, target, level, 0, 0, z, 1, -1, width, height);
        break;
    case 7:
        gl_tex_parameteri(gl, any_target, z ? GL_TEXTURE_BASE_LEVEL : GL_TEXTURE_MAX_LEVEL, level);
        break;
    case 8:
        gl_generate_mipmap(gl, any_target);
        break;
    case 9:
        gl_pixel_storei(gl, store, level == 1 ? z : 0);
        break;
    case 10:
        gl_bind_sampler(gl, 0, sampler);
        gl_sampler_parameteri(gl, sampler, z ? GL_TEXTURE_MIN_FILTER : GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        break;
    case 11:
        gl_framebuffer_texture_layer(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, level, z);
        break;
    case 12:
        gl_renderbuffer_storage_multisample(gl, GL_RENDERBUFFER, z, format[0], width, width);
        break;
    default:
        gl_read_pixels_buffer(gl, -1, 0, width, height, format[1], format[2], z);
    }
}

static void call_on_es3_drawing(Run *run, GlView data) {
    static void (*const controls[])(GlContext *) = {gl_end_transform_feedback, gl_pause_transform_feedback,
                                                    gl_resume_transform_feedback, gl_end_task};
    GlContext *gl = run->gl;
    GLenum indexed = ANY(GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER);
    GLenum target = ANY(indexed, GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER);
    GLenum counted = ANY(GL_ANY_SAMPLES_PASSED, GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    GlName buffer = any_name(run, BUFFER), query = any_name(run, QUERY);
    int32_t first = any_number(run), second = any_number(run);
    switch (below(run, 12)) {
    case 0:
        gl_bind_buffer(gl, target, first == 4 ? buffer : 0);
        break;
    case 1:
        gl_bind_buffer_range(gl, indexed, 0, buffer, first == 1 ? 16 : 0, second * 16LL);
        gl_buffer_data_size(gl, indexed, first * 32LL, GL_STREAM_COPY);
        break;
    case 2:
        gl_copy_buffer_sub_data(gl, target, GL_ARRAY_BUFFER, first, second, 2);
        gl_get_buffer_sub_data(gl, target, first, data, (uint64_t)second, 4);
        break;
    case 3:
        gl_bind_transform_feedback(gl, GL_TRANSFORM_FEEDBACK, any_name(run, FEEDBACK));
        break;
    case 4:
        gl_begin_transform_feedback(gl, GL_LINES);
        gl_draw_arrays(gl, GL_LINES, 0, first);
        break;
    case 5:
    case 6:
        controls[below(run, COUNT_OF(controls))](gl);
        break;
    case 7:
        gl_begin_query(gl, counted, query);
        break;
    case 8:
        gl_end_query(gl, counted);
        gl_get_query_parameter(gl, query, GL_QUERY_RESULT);
        break;
    case 9:
        gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, any_name(run, FRAMEBUFFER));
        break;
    case 10:
        gl_blit_framebuffer(gl, 0, 0, first, 2, 0, 0, second, 2,
                            ANY(GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT), GL_NEAREST);
        break;
    default:
        gl_clear_bufferuiv(gl, GL_COLOR, first, (uint32_t[6]){0}, 6, (uint64_t)second);
    }
}

static void call_on_extensions(Run *run, GlView data) {
    GlContext *gl = run->gl;
    int32_t numbers[] = {any_number(run), any_number(run), any_number(run)};
    GLenum format =
        ANY(GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_R11_EAC, GL_COMPRESSED_RGBA_ASTC_5x4_KHR);
    data.size = ANY(0, 8, 16);
    switch (below(run, 7)) {
    case 0:
        gl_compressed_tex_image_2d(gl, GL_TEXTURE_2D, numbers[0], format, numbers[1], numbers[2], 0, data);
        break;
    case 1:
        gl_compressed_tex_sub_image_2d(gl, GL_TEXTURE_2D, 0, numbers[0], 0, numbers[1], numbers[2], format,
                                       data);
        break;
    case 2:
        gl_multi_draw_arrays(gl, GL_LINES, numbers, 3, below(run, 2), numbers, 3, 0, any_number(run));
        break;
    case 3:
        gl_multi_draw_elements(gl, GL_LINES, numbers, 3, 1, GL_UNSIGNED_BYTE, numbers, 3, 0, any_number(run));
        break;
    case 4:
        gl_framebuffer_texture_multiview(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, any_name(run, TEXTURE), 0,
                                         numbers[0], numbers[1]);
        break;
    case 5:
        gl_begin_query(gl, GL_TIME_ELAPSED_EXT, any_name(run, QUERY));
        break;
    default:
        gl_end_query(gl, GL_TIME_ELAPSED_EXT);
    }
}

void call_anything(Run *run) {
    uint8_t bytes[256] = {1, 2, 3, UINT8_MAX};
    GlView data = VIEW(GL_VIEW_UNTYPED, bytes);
    int32_t count = any_number(run), other = any_number(run);
    switch (below(run, run->is_es3 ? 17 : 11)) {
    case 0:
    case 1:
    case 2:
        call_on_textures(run, data);
        break;
    case 3:
        call_on_framebuffers(run);
        break;
    case 4:
    case 5:
        call_on_vertices(run, data);
        break;
    case 6:
        call_on_state(run);
        break;
    case 7:
        if (other == 1)
            gl_draw_arrays_instanced(run->gl, GL_LINES, 0, count, count);
        else
            gl_draw_arrays(run->gl, GL_LINES, other, count);
        break;
    case 8:
        gl_draw_elements(run->gl, GL_LINES, count, GL_UNSIGNED_BYTE, other);
        break;
    case 9:
        if (count)
            gl_clear(run->gl, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        else
            replace_object(run);
        break;
    case 10:
        call_on_extensions(run, data);
        break;
    default:
        (below(run, 2) ? call_on_es3_textures : call_on_es3_drawing)(run, data);
    }
}

void populate(Run *run, int count) {
    for (uint32_t i = 0; gl_supported_extension(run->gl, i); i++)
        enable_extension(run->gl, gl_supported_extension(run->gl, i));
    for (int i = 0; i < count; i++)
        replace_object(run);
}
