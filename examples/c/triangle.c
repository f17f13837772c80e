// Draws a triangle with no window and writes it to standard output as a PPM picture. It is plain EGL and
// OpenGL ES: nothing here knows of Rastra.
//
//     cc triangle.c $(pkg-config --libs rastra) -o triangle && ./triangle > triangle.ppm
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIZE = 256
};

static const char vertex_source[] = "#version 300 es\n"
                                    "layout(location = 0) in vec2 position;\n"
                                    "layout(location = 1) in vec3 color;\n"
                                    "out vec3 shade;\n"
                                    "void main() { shade = color; gl_Position = vec4(position, 0, 1); }\n";

static const char fragment_source[] = "#version 300 es\n"
                                      "precision mediump float;\n"
                                      "in vec3 shade;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = vec4(shade, 1); }\n";

static void require(int condition, const char *step) {
    if (condition)
        return;
    fprintf(stderr, "%s failed with EGL's error 0x%X\n", step, eglGetError());
    exit(EXIT_FAILURE);
}

// Every GL error and failed compile arrives here, with its cause.
static void print_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                          const GLchar *message, const void *user) {
    fprintf(stderr, "%s\n", message);
}

static EGLDisplay start_context(void) {
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SAMPLES, 4, EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE};

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL), "eglInitialize");
    EGLConfig config;
    EGLint count;
    require(eglChooseConfig(display, wanted, &config, 1, &count) && count, "eglChooseConfig");
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    require(surface && context && eglMakeCurrent(display, surface, surface, context), "making a context");
    ((PFNGLDEBUGMESSAGECALLBACKKHRPROC)eglGetProcAddress("glDebugMessageCallbackKHR"))(print_message, NULL);
    return display;
}

static void add_shader(GLuint program, GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void draw(void) {
    static const float positions[] = {-0.8F, -0.8F, 0.8F, -0.8F, 0, 0.8F};
    static const float colors[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex_source);
    add_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, positions);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, colors);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void write_picture(void) {
    static unsigned char pixels[SIZE][SIZE][4];
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    printf("P6 %d %d 255\n", SIZE, SIZE);
    for (int y = SIZE - 1; y >= 0; y--) // GL's first row is the bottom one.
        for (int x = 0; x < SIZE; x++)
            fwrite(pixels[y][x], 1, 3, stdout);
}

int main(void) {
    EGLDisplay display = start_context();
    fprintf(stderr, "%s\n", glGetString(GL_RENDERER));
    draw();
    write_picture();
    eglReleaseThread();
    eglTerminate(display);
    return EXIT_SUCCESS;
}
