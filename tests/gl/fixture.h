// A context on the recording device for each test, and short ways to set it up and to question it.
#pragma once

#include "gl/gl.h"
#include "gl/null_device.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    FIXTURE_SIZE = 4 // Of the drawing buffer.
};

typedef struct Fixture {
    GlContext *gl;
    uint32_t version; // This and the next two last through a restart.
    bool stackgl, inspect;
    Recording device;
    int findings, draw_notices, losses, restore_requests, waits;
    char message[1024]; // The last finding, or the last reason for a loss.
    bool loses_on_finding;
} Fixture;

int fixture_set_up(void **state);
int fixture_set_up_webgl2(void **state);
int fixture_tear_down(void **state);
// Replaces the context, which by default has alpha, depth and stencil.
GlContext *fixture_restart(Fixture *fixture, GlAttributes attributes);

// Defines a test whose body has `f` and `gl`.
#define GL_TEST(name)                                                                                        \
    static void name##_body(Fixture *f, GlContext *gl);                                                      \
    static void name(void **state) {                                                                         \
        name##_body(*state, ((Fixture *)*state)->gl);                                                        \
    }                                                                                                        \
    static void name##_body(__attribute__((unused)) Fixture *f, __attribute__((unused)) GlContext *gl)

#define GL_CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)
#define GL2_CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up_webgl2, fixture_tear_down)

#define assert_no_error(f) assert_error(f, GL_NO_ERROR, "")
// Exactly this error is pending, and the last message has these words.
#define assert_error(f, error, words) fixture_assert_error(f, error, words, __FILE__, __LINE__)
void fixture_assert_error(Fixture *fixture, GLenum error, const char *words, const char *file, int line);

#define NO_PIXELS ((GlView){0})
#define VIEW(kind, array) ((GlView){array, sizeof(array), kind})

static inline Bytes text(const char *string) {
    return (Bytes){string, strlen(string)};
}

void enable_extension(GlContext *gl, const char *name);
GlName make_shader(GlContext *gl, GLenum type, const char *source);
// Links and uses a program whose vertex shader reads the attribute `position` from location 0.
GlName use_fragment_shader(GlContext *gl, const char *source);
GlName use_plain_program(GlContext *gl);
GlName use_sampling_program(GlContext *gl);
// Links and uses a program of GLSL ES 3.00. The sources lack the lines for the version and precision.
GlName use_es3_program(GlContext *gl, const char *vertex, const char *fragment);
// A fragment shader whose output `color` is `expression`, after these declarations.
GlName use_es3_color(GlContext *gl, const char *declarations, const char *expression);
// Both are left bound.
GlName make_buffer(GlContext *gl, GLenum target, const void *data, size_t size);
GlName make_texture(GlContext *gl, GLenum target);
// Defines an RGBA8 level of one colour.
void fill_level(GlContext *gl, GLenum target, int32_t level, int32_t width, int32_t height, uint32_t color);
// Binds a new framebuffer, with a 2D texture as its colour.
GlName render_to(GlContext *gl, GlName texture);
GlName attach_renderbuffer(GlContext *gl, GLenum attachment, GLenum format, int32_t size);
void draw_point(GlContext *gl);
uint32_t read_pixel(GlContext *gl, int32_t x, int32_t y);
