#include "egl/fixture.h"

#include <stdio.h>
#include <stdlib.h>

EGLContext make_context(const Fixture *f, EGLContext shared) {
    return eglCreateContext(f->display, f->config, shared, LIST(EGL_CONTEXT_MAJOR_VERSION, 3));
}

EGLSurface make_pbuffer(const Fixture *f) {
    return eglCreatePbufferSurface(f->display, f->config,
                                   LIST(EGL_WIDTH, FIXTURE_SIZE, EGL_HEIGHT, FIXTURE_SIZE));
}

int fixture_set_up(void **state) {
    Fixture *f = *state = calloc(1, sizeof *f);
    EGLint count;
    f->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(f->display, NULL, NULL));
    eglChooseConfig(f->display,
                    LIST(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_STENCIL_SIZE, 8),
                    &f->config, 1, &count);
    f->surface = make_pbuffer(f);
    f->context = make_context(f, NULL);
    assert_true(eglMakeCurrent(f->display, f->surface, f->surface, f->context));
    return 0;
}

int fixture_tear_down(void **state) {
    Fixture *f = *state;
    GLenum error = glGetError();
    eglTerminate(f->display);
    eglReleaseThread();
    free(f);
    assert_int_equal(error, GL_NO_ERROR);
    return 0;
}

static void add_shader(GLuint program, GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint use_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex);
    add_shader(program, GL_FRAGMENT_SHADER, fragment);
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "tint");
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

GLuint use_color(const char *expression) {
    char fragment[512];
    (void)snprintf(fragment, sizeof fragment,
                   "precision highp float; varying vec4 shade; uniform sampler2D map; uniform vec4 value;\n"
                   "#define tint shade\nvoid main() { gl_FragColor = %s; }",
                   expression);
    return use_program("attribute vec4 position, tint; varying vec4 shade;"
                       "void main() { shade = tint; gl_Position = position; gl_PointSize = 64.0; }",
                       fragment);
}

void draw_quad(float z) {
    const float corners[] = {-1, -1, z, 1, -1, z, -1, 1, z, 1, 1, z};
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisableVertexAttribArray(0);
}

GLuint make_texture(uint32_t color) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &color);
    return texture;
}

void clear_to(uint32_t color) {
    uint8_t bytes[4];
    memcpy(bytes, &color, sizeof bytes);
    glClearColor((float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255, (float)bytes[3] / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

uint32_t read_pixel(int x, int y) {
    uint32_t pixel = 0;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

GLint get_integer(GLenum pname) {
    GLint value = -1;
    glGetIntegerv(pname, &value);
    return value;
}
