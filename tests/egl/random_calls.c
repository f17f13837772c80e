// The calls use a few names and small numbers, so that many get past validation.
#include "egl/random_calls.h"

enum {
    NAMES = 4,
    MEMORY_SIZE = 1 << 16, // More than any call here reads or writes.
};

typedef struct Run {
    const Fixture *f;
    Dice dice;
    EGLContext contexts[2];
    EGLSurface surfaces[2];
    GLuint programs[3];
    uint8_t memory[MEMORY_SIZE];
} Run;

#define ONE_OF(run, ...)                                                                                     \
    ((const GLenum[]){__VA_ARGS__})[below(run, sizeof((const GLenum[]){__VA_ARGS__}) / sizeof(GLenum))]

static GLuint below(Run *run, size_t limit) {
    return dice_word(&run->dice) % (GLuint)limit;
}

static GLint small(Run *run) {
    return dice_int(&run->dice, -1, 9);
}

// Into the buffer that is bound there, or else into memory.
static void *pointer(Run *run, GLenum binding) {
    uintptr_t start = get_integer(binding) ? 0 : (uintptr_t)run->memory;
    return (void *)(start + 4 * (uintptr_t)below(run, 6)); // NOLINT(performance-no-int-to-ptr)
}

static void call_on_buffers(Run *run) {
    GLenum target =
        ONE_OF(run, GL_ARRAY_BUFFER, GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
               GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER);
    GLuint name = below(run, NAMES);
    uint8_t *mapped;
    switch (below(run, 8)) {
    case 0:
        glBufferData(target, 4 * (GLsizeiptr)below(run, 100), below(run, 2) ? run->memory : NULL,
                     GL_STREAM_DRAW);
        break;
    case 1:
        glBindBufferBase(target, 0, name);
        break;
    case 2:
        mapped = glMapBufferRange(target, small(run), 4, below(run, 8) | GL_MAP_WRITE_BIT);
        if (mapped)
            memset(mapped, 0, 4);
        break;
    case 3:
        glDeleteBuffers(below(run, 4) == 0, &name);
        break;
    case 4:
    case 5:
        glUnmapBuffer(target);
        break;
    default:
        glBindBuffer(target, name);
    }
}

static void call_on_pictures(Run *run) {
    GLenum format = ONE_OF(run, GL_RGBA, GL_BGRA_EXT, GL_RED, GL_DEPTH_COMPONENT);
    GLenum type = format == GL_DEPTH_COMPONENT ? GL_UNSIGNED_INT : ONE_OF(run, GL_UNSIGNED_BYTE, GL_FLOAT);
    GLuint name = below(run, NAMES);
    switch (below(run, 10)) {
    case 0:
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)ONE_OF(run, format, format, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT),
                     small(run), small(run), 0, format, type, pointer(run, GL_PIXEL_UNPACK_BUFFER_BINDING));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        break;
    case 1:
        glPixelStorei(ONE_OF(run, GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS),
                      small(run));
        break;
    case 2:
        glFramebufferTexture2D(GL_FRAMEBUFFER, ONE_OF(run, GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT),
                               GL_TEXTURE_2D, name, 0);
        break;
    case 3:
        glBindFramebuffer(ONE_OF(run, GL_FRAMEBUFFER, GL_READ_FRAMEBUFFER), name / 2);
        break;
    case 4:
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, small(run), 0, small(run), small(run), 2, 2);
        glBlitFramebuffer(0, 0, 4, 4, small(run), 0, 9, 9, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                          GL_NEAREST);
        break;
    case 5:
        glDeleteTextures(below(run, 3) == 0, &name);
        glDeleteFramebuffers(below(run, 3) == 0, &name);
        break;
    case 6:
        glReadPixels(small(run), 0, small(run), 3, GL_RGBA, GL_UNSIGNED_BYTE,
                     get_integer(GL_PIXEL_PACK_BUFFER_BINDING) ? NULL : run->memory + MEMORY_SIZE / 2);
        break;
    case 7:
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R + below(run, 4),
                        (GLint)ONE_OF(run, GL_ONE, GL_ALPHA));
        break;
    default:
        glBindTexture(GL_TEXTURE_2D, name);
    }
}

static void call_on_drawing(Run *run) {
    GLuint location = below(run, 2);
    GLenum mode = below(run, GL_TRIANGLE_FAN + 1);
    switch (below(run, 10)) {
    case 0:
    case 1:
        glVertexAttribPointer(location, small(run), ONE_OF(run, GL_FLOAT, GL_FIXED, GL_BYTE), GL_FALSE,
                              small(run), pointer(run, GL_ARRAY_BUFFER_BINDING));
        glEnableVertexAttribArray(location);
        break;
    case 2:
        glVertexAttribDivisor(location, below(run, 3));
        (location ? glEnable : glDisable)(ONE_OF(run, GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_DEPTH_TEST));
        break;
    case 3:
        glUseProgram(run->programs[below(run, COUNT_OF(run->programs))]);
        break;
    case 4:
        location ? glBeginTransformFeedback(ONE_OF(run, GL_LINES, GL_TRIANGLES)) : glEndTransformFeedback();
        break;
    case 5:
    case 6: // A byte cannot lead out of the memory, whatever a buffer holds.
        glDrawElementsInstanced(mode, small(run), GL_UNSIGNED_BYTE,
                                pointer(run, GL_ELEMENT_ARRAY_BUFFER_BINDING), 2);
        break;
    default:
        glDrawArraysInstanced(mode, small(run), small(run), small(run));
    }
}

static void change_context(Run *run) {
    GLuint which = below(run, 2);
    if (!below(run, 4)) {
        eglDestroyContext(run->f->display, run->contexts[which]);
        run->contexts[which] = make_context(run->f, run->contexts[!which]);
    }
    assert_true(eglMakeCurrent(run->f->display, run->surfaces[below(run, 2)], run->surfaces[which],
                               run->contexts[which]));
}

static void start(Run *run) {
    run->contexts[0] = make_context(run->f, NULL);
    run->contexts[1] = make_context(run->f, run->contexts[0]);
    change_context(run);
    run->programs[0] = use_color("tint * texture2D(map, tint.xy)");
    run->programs[1] =
        use_program("#version 300 es\nin vec4 position, tint; uniform Block { mat4 turn; }; out vec4 shade;"
                    "void main() { shade = tint; gl_Position = turn * position; }",
                    "#version 300 es\nuniform lowp isampler2D map; out lowp ivec4 color; void main() { color "
                    "= texture(map, vec2(0)); }");
    glTransformFeedbackVaryings(run->programs[1], 1, (const char *[]){"shade"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(run->programs[1]);
    Dice contents = {dice_word(&run->dice)};
    for (size_t i = 0; i < MEMORY_SIZE; i += sizeof(uint32_t))
        memcpy(&run->memory[i], &(uint32_t){dice_word(&contents)}, sizeof(uint32_t));
}

void make_random_calls(const Fixture *f, EGLSurface second, Dice dice, size_t steps, void (*other)(Dice *)) {
    static Run run;
    run = (Run){f, dice, .surfaces = {f->surface, second}};
    start(&run);
    for (size_t step = 0; step < steps; step++) {
        void (*const calls[])(Run *) = {call_on_buffers, call_on_pictures, call_on_drawing};
        if (other && below(&run, 2))
            other(&run.dice);
        else
            (below(&run, 60) ? calls[below(&run, COUNT_OF(calls))] : change_context)(&run);
    }
    EGLContext fresh = make_context(f, run.contexts[0]);
    assert_true(eglMakeCurrent(f->display, second, second, fresh));
    eglDestroyContext(f->display, run.contexts[0]);
    eglDestroyContext(f->display, run.contexts[1]);
    eglDestroyContext(f->display, fresh);
    use_color("vec4(0, 1, 0, 1)");
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), GREEN);
}
