// Points are captured by transform feedback, drawn with many triangles into a multisampled buffer, resolved
// into a texture, and drawn from its mipmaps.
#include "gl/scene.h"

#include "gl/fixture.h"

enum {
    TRIANGLES = 9000, // Enough jobs for other threads to start on while they are recorded.
    CORNERS = 4,
};

static const char VERTEX_SOURCE[] =
    "#version 300 es\n"
    "layout(location = 0) in vec2 corner; uniform Block { vec4 tint; }; uniform float size; out vec2 place;"
    "void main() {"
    "    place = corner; vec2 shift = vec2(gl_InstanceID % 95, gl_InstanceID / 95) / 48.0 - 1.0;"
    "    gl_Position = vec4(corner * size + shift, corner.x * tint.x, 1);"
    "}";

static const char FRAGMENT_SOURCE[] =
    "#version 300 es\n"
    "precision highp float; uniform sampler2D image; in vec2 place; out vec4 color;"
    "const float blues[5] = float[](0.1, 0.3, 0.5, 0.7, 0.9);"
    "void main() {"
    "    float sums[200]; sums[int(gl_FragCoord.x)] = place.x;"
    "    color = 0.5 * texture(image, place * 2.0) +"
    "            0.5 * vec4(sums[int(gl_FragCoord.y)], place.y, blues[int(gl_FragCoord.x) % 5], 1);"
    "}";

GlContext *scene_create_context(Isa isa, uint32_t threads, GlCallbacks callbacks) {
    Device *device = cpu_create_device(&(CpuOptions){isa, threads, CPU_DEFAULT_DRAW_TIMEOUT});
    GlOptions options = {SCENE_SIDE,   SCENE_SIDE,    {.alpha = true, .depth = true, .antialias = true},
                         .version = 2, .webgl = true, .callbacks = callbacks};
    return device ? gl_create(device, &options) : NULL;
}

static GlName use_program(GlContext *gl) {
    GlName program = gl_create_program(gl);
    GlName shaders[] = {make_shader(gl, GL_VERTEX_SHADER, VERTEX_SOURCE),
                        make_shader(gl, GL_FRAGMENT_SHADER, FRAGMENT_SOURCE)};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        gl_attach_shader(gl, program, shaders[i]);
        gl_delete_shader(gl, shaders[i]);
    }
    gl_transform_feedback_varyings(gl, program, (Bytes[]){text("place")}, 1, GL_INTERLEAVED_ATTRIBS);
    gl_link_program(gl, program);
    gl_use_program(gl, program);
    return program;
}

// Gives a buffer of corners that the vertex shader has written, bound as its input.
static GlName capture_corners(GlContext *gl) {
    static const float corners[CORNERS][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    GlName given = make_buffer(gl, GL_ARRAY_BUFFER, corners, sizeof corners);
    gl_enable_vertex_attrib_array(gl, 0);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 0, 0);
    GlName captured = gl_create_buffer(gl);
    gl_bind_buffer_base(gl, GL_TRANSFORM_FEEDBACK_BUFFER, 0, captured);
    gl_buffer_data_size(gl, GL_TRANSFORM_FEEDBACK_BUFFER, sizeof corners, GL_STATIC_DRAW);
    gl_enable(gl, GL_RASTERIZER_DISCARD);
    gl_begin_transform_feedback(gl, GL_POINTS);
    gl_draw_arrays(gl, GL_POINTS, 0, CORNERS);
    gl_end_transform_feedback(gl);
    gl_disable(gl, GL_RASTERIZER_DISCARD);
    gl_bind_buffer_base(gl, GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    gl_delete_buffer(gl, given);
    gl_bind_buffer(gl, GL_ARRAY_BUFFER, captured);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 0, 0);
    return captured;
}

// The texture and a buffer are rewritten while draws wait for them, and the last draw has to be clipped.
static void draw_triangles(GlContext *gl, GlLocation size) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D), query = gl_create_query(gl);
    fill_level(gl, GL_TEXTURE_2D, 1, 1, 1, 0xff00ff00);
    fill_level(gl, GL_TEXTURE_2D, 0, 3, 3, 0xff0000ff);
    gl_clear(gl, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl_begin_query(gl, GL_ANY_SAMPLES_PASSED, query);
    gl_uniform_1f(gl, size, 0.01F);
    gl_draw_arrays_instanced(gl, GL_TRIANGLES, 0, 3, TRIANGLES);
    gl_end_query(gl, GL_ANY_SAMPLES_PASSED);
    fill_level(gl, GL_TEXTURE_2D, 0, 3, 3, 0xffff0000);
    gl_buffer_sub_data(gl, GL_UNIFORM_BUFFER, 0, (Bytes){&(float){-3}, sizeof(float)});
    gl_uniform_1f(gl, size, 1.5F);
    gl_draw_elements(gl, GL_TRIANGLE_STRIP, 7, GL_UNSIGNED_BYTE, 0);
    gl_delete_query(gl, query);
    gl_delete_texture(gl, texture);
}

// Gives a bound texture of the picture so far, with mipmaps. It goes by way of a blit that resolves, and one
// that scales.
static GlName take_picture(GlContext *gl) {
    GlName framebuffers[] = {gl_create_framebuffer(gl), gl_create_framebuffer(gl)};
    gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffers[0]);
    GlName renderbuffer = gl_create_renderbuffer(gl);
    gl_bind_renderbuffer(gl, GL_RENDERBUFFER, renderbuffer);
    gl_renderbuffer_storage(gl, GL_RENDERBUFFER, GL_RGBA8, SCENE_SIDE, SCENE_SIDE);
    gl_framebuffer_renderbuffer(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    gl_blit_framebuffer(gl, 1, 1, 90, 90, 1, 1, 90, 90, GL_COLOR_BUFFER_BIT, GL_NEAREST);

    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    gl_tex_storage_2d(gl, GL_TEXTURE_2D, 3, GL_RGBA8, 64, 64);
    gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, framebuffers[0]);
    gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    gl_framebuffer_texture_2d(gl, GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl_blit_framebuffer(gl, 0, 0, SCENE_SIDE, SCENE_SIDE, 0, 0, 60, 60, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    gl_delete_framebuffer(gl, framebuffers[0]);
    gl_delete_framebuffer(gl, framebuffers[1]);
    gl_delete_renderbuffer(gl, renderbuffer);
    return texture;
}

void scene_draw(GlContext *gl, ScenePicture *picture) {
    static const uint8_t indices[] = {0, 1, 2, 0xff, 1, 2, 3};
    GlName program = use_program(gl), array = gl_create_vertex_array(gl);
    GlLocation size = gl_get_uniform_location(gl, program, text("size"));
    gl_viewport(gl, 0, 0, SCENE_SIDE, SCENE_SIDE);
    gl_bind_vertex_array(gl, array);
    GlName block = make_buffer(gl, GL_UNIFORM_BUFFER, (float[4]){0}, sizeof(float[4]));
    gl_bind_buffer_base(gl, GL_UNIFORM_BUFFER, 0, block);
    GlName buffers[] = {block, capture_corners(gl),
                        make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices)};

    draw_triangles(gl, size);
    GlName texture = take_picture(gl);
    gl_enable(gl, GL_BLEND);
    gl_blend_func(gl, GL_SRC_ALPHA, GL_SRC_COLOR);
    gl_draw_arrays(gl, GL_TRIANGLE_STRIP, 0, CORNERS);
    gl_disable(gl, GL_BLEND);
    gl_delete_sync(gl, gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    *picture = (ScenePicture){0};
    gl_read_pixels(gl, 0, 0, SCENE_SIDE, SCENE_SIDE, GL_RGBA, GL_UNSIGNED_BYTE,
                   VIEW(GL_VIEW_UINT8, picture->pixels));

    gl_delete_texture(gl, texture);
    gl_delete_vertex_array(gl, array);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        gl_delete_buffer(gl, buffers[i]);
    gl_use_program(gl, 0);
    gl_delete_program(gl, program);
}
