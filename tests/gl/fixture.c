// The tests' context, and their common set-ups.
#include "gl/fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void on_finding(void *user, const GlFinding *finding) {
    Fixture *fixture = user;
    fixture->findings++;
    if (finding->severity == GL_FINDING_ERROR)
        assert_memory_equal(finding->message, finding->call, strlen(finding->call));
    snprintf(fixture->message, sizeof fixture->message, "%s", finding->message);
    if (fixture->loses_on_finding && !gl_is_context_lost(fixture->gl))
        gl_lose_context(fixture->gl);
}

static void on_command(void *user, Bytes json, const Bytes *blobs, size_t blob_count) {
    (void)user, (void)blobs, (void)blob_count;
    assert_int_equal(((const char *)json.data)[json.size - 1], '}');
}

static void on_draw(void *user) {
    ((Fixture *)user)->draw_notices++;
}

static void on_lost(void *user, bool requested, const char *reason) {
    Fixture *fixture = user;
    fixture->losses++;
    snprintf(fixture->message, sizeof fixture->message, "%s%s", requested ? "requested: " : "", reason);
}

static void on_restore_request(void *user) {
    ((Fixture *)user)->restore_requests++;
}

static void on_wait(void *user) {
    ((Fixture *)user)->waits++;
}

GlContext *fixture_restart(Fixture *fixture, GlAttributes attributes) {
    gl_destroy(fixture->gl);
    *fixture =
        (Fixture){.version = fixture->version, .stackgl = fixture->stackgl, .inspect = fixture->inspect};
    GlOptions options = {
        .width = FIXTURE_SIZE,
        .height = FIXTURE_SIZE,
        .attributes = attributes,
        .version = fixture->version,
        .webgl = true,
        .stackgl = fixture->stackgl,
        .inspect = fixture->inspect,
        .callbacks = {fixture, on_finding, on_draw, on_lost, on_restore_request, on_wait, on_command},
    };
    fixture->gl = gl_create(null_device_create(&fixture->device), &options);
    assert_non_null(fixture->gl);
    return fixture->gl;
}

static int set_up(void **state, uint32_t version) {
    Fixture *fixture = calloc(1, sizeof *fixture);
    fixture->version = version;
    fixture_restart(
        fixture, (GlAttributes){.alpha = true, .depth = true, .stencil = true, .premultiplied_alpha = true});
    *state = fixture;
    return 0;
}

int fixture_set_up(void **state) {
    return set_up(state, 1);
}

int fixture_set_up_webgl2(void **state) {
    return set_up(state, 2);
}

// Fails a test that leaves an error it did not expect.
int fixture_tear_down(void **state) {
    Fixture *fixture = *state;
    assert_no_error(fixture);
    gl_destroy(fixture->gl);
    assert_null(fixture->device.device);
    free(fixture);
    return 0;
}

void fixture_assert_error(Fixture *fixture, GLenum error, const char *words, const char *file, int line) {
    GLenum first = gl_get_error(fixture->gl), second = gl_get_error(fixture->gl);
    if (first == error && !second && strstr(fixture->message, words))
        return;
    print_error("wanted 0x%X with '%s'; found 0x%X and 0x%X with '%s'\n", error, words, first, second,
                fixture->message);
    _fail(file, line);
}

void enable_extension(GlContext *gl, const char *name) {
    assert_non_null(gl_get_extension(gl, text(name)));
}

GlName make_shader(GlContext *gl, GLenum type, const char *source) {
    GlName shader = gl_create_shader(gl, type);
    gl_shader_source(gl, shader, text(source));
    gl_compile_shader(gl, shader);
    return shader;
}

static GlName use_shaders(GlContext *gl, const char *vertex, const char *fragment) {
    GlName program = gl_create_program(gl);
    gl_attach_shader(gl, program, make_shader(gl, GL_VERTEX_SHADER, vertex));
    gl_attach_shader(gl, program, make_shader(gl, GL_FRAGMENT_SHADER, fragment));
    gl_bind_attrib_location(gl, program, 0, text("position"));
    gl_link_program(gl, program);
    gl_use_program(gl, program);
    return program;
}

GlName use_fragment_shader(GlContext *gl, const char *source) {
    return use_shaders(gl, "attribute vec4 position; void main() { gl_Position = position; }", source);
}

GlName use_es3_program(GlContext *gl, const char *vertex, const char *fragment) {
    char sources[2][1024];
    snprintf(sources[0], sizeof sources[0], "#version 300 es\n%s", vertex);
    snprintf(sources[1], sizeof sources[1], "#version 300 es\nprecision highp float;\n%s", fragment);
    return use_shaders(gl, sources[0], sources[1]);
}

GlName use_es3_color(GlContext *gl, const char *declarations, const char *expression) {
    char fragment[512];
    snprintf(fragment, sizeof fragment, "%s out vec4 color; void main() { color = vec4(%s); }", declarations,
             expression);
    return use_es3_program(gl, "in vec4 position; void main() { gl_Position = position; }", fragment);
}

GlName use_plain_program(GlContext *gl) {
    return use_fragment_shader(gl, "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }");
}

GlName use_sampling_program(GlContext *gl) {
    return use_fragment_shader(gl,
                               "uniform sampler2D s; void main() { gl_FragColor = texture2D(s, vec2(0)); }");
}

GlName make_buffer(GlContext *gl, GLenum target, const void *data, size_t size) {
    GlName buffer = gl_create_buffer(gl);
    gl_bind_buffer(gl, target, buffer);
    gl_buffer_data(gl, target, (GlView){(void *)data, size, GL_VIEW_UNTYPED}, GL_STATIC_DRAW);
    return buffer;
}

GlName make_texture(GlContext *gl, GLenum target) {
    GlName texture = gl_create_texture(gl);
    gl_bind_texture(gl, target, texture);
    return texture;
}

void fill_level(GlContext *gl, GLenum target, int32_t level, int32_t width, int32_t height, uint32_t color) {
    uint32_t pixels[256];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = color;
    gl_tex_image_2d(gl, target, level, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                    VIEW(GL_VIEW_UINT8, pixels));
}

GlName render_to(GlContext *gl, GlName texture) {
    GlName framebuffer = gl_create_framebuffer(gl);
    gl_bind_framebuffer(gl, GL_FRAMEBUFFER, framebuffer);
    gl_framebuffer_texture_2d(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return framebuffer;
}

GlName attach_renderbuffer(GlContext *gl, GLenum attachment, GLenum format, int32_t size) {
    GlName renderbuffer = gl_create_renderbuffer(gl);
    gl_bind_renderbuffer(gl, GL_RENDERBUFFER, renderbuffer);
    gl_renderbuffer_storage(gl, GL_RENDERBUFFER, format, size, size);
    gl_framebuffer_renderbuffer(gl, GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

void draw_point(GlContext *gl) {
    gl_draw_arrays(gl, GL_POINTS, 0, 1);
}

uint32_t read_pixel(GlContext *gl, int32_t x, int32_t y) {
    uint32_t color = 0;
    gl_read_pixels(gl, x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GlView){&color, sizeof color, GL_VIEW_UINT8});
    return color;
}
