// A current context on a small pbuffer for each test. These tests see only Khronos's headers, as a program
// does.
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

enum {
    FIXTURE_SIZE = 8
};

// As read_pixel gives them.
#define RED 0xff0000ffU
#define GREEN 0xff00ff00U
#define BLUE 0xffff0000U
#define BLACK 0xff000000U

typedef struct Fixture {
    EGLDisplay display;
    EGLConfig config; // RGBA, with depth and stencil.
    EGLSurface surface;
    EGLContext context;
} Fixture;

int fixture_set_up(void **state);
// Fails if a GL error is pending.
int fixture_tear_down(void **state);

// Defines a test whose body has `f`.
#define ES_TEST(name)                                                                                        \
    static void name##_body(Fixture *f);                                                                     \
    static void name(void **state) {                                                                         \
        name##_body(*state);                                                                                 \
    }                                                                                                        \
    static void name##_body(__attribute__((unused)) Fixture *f)
#define ES_CASE(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

#define LIST(...) ((const EGLint[]){__VA_ARGS__, EGL_NONE})
#define EXTENSION(Type, name) ((PFN##Type##PROC)eglGetProcAddress(#name))
#define assert_gl_error(error) assert_int_equal(glGetError(), error)
#define assert_egl_fails(call, error)                                                                        \
    do {                                                                                                     \
        assert_false(call);                                                                                  \
        assert_int_equal(eglGetError(), error);                                                              \
    } while (0)

EGLContext make_context(const Fixture *f, EGLContext shared);
EGLSurface make_pbuffer(const Fixture *f);

// Links and uses a program, with the attributes `position` and `tint` at 0 and 1.
GLuint use_program(const char *vertex, const char *fragment);
// One of GLSL ES 1.00 whose colour is `expression`, which may use `tint`, the sampler `map` and the uniform
// `value`.
GLuint use_color(const char *expression);
// Covers the viewport at this depth, from a client array.
void draw_quad(float z);
GLuint make_texture(uint32_t color);
void clear_to(uint32_t color);
uint32_t read_pixel(int x, int y);
GLint get_integer(GLenum pname);
