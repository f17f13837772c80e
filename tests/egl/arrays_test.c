// Where a draw's data may be in OpenGL ES: in the program's memory, and in buffers that it maps.
#include "base/check.h"
#include "egl/fixture.h"

#include <stdlib.h>

enum {
    VERTICES = 200
};

typedef struct Vertex {
    float position[2];
    GLfixed fixed[2]; // The same.
    uint32_t tint;
} Vertex;

typedef struct Scene {
    Vertex vertices[VERTICES];
    uint16_t indices[30];
    GLenum mode;
    GLint first; // Or -1 to use the indices.
} Scene;

static void roll_scene(Scene *scene, Dice *dice) {
    for (size_t i = 0; i < VERTICES; i++) {
        GLfixed x = dice_int(dice, -0x10000, 0x10000), y = dice_int(dice, -0x10000, 0x10000);
        scene->vertices[i] =
            (Vertex){{(float)x / 0x10000, (float)y / 0x10000}, {x, y}, (uint32_t)dice_int(dice, 0, 0xffffff)};
    }
    int low = dice_int(dice, 0, VERTICES - 20);
    for (size_t i = 0; i < COUNT_OF(scene->indices); i++)
        scene->indices[i] = dice_int(dice, 0, 9) ? (uint16_t)(low + dice_int(dice, 0, 19)) : UINT16_MAX;
    scene->mode = (GLenum)dice_int(dice, GL_LINES, GL_TRIANGLE_FAN);
    scene->first = dice_int(dice, 0, 1) ? low : -1;
}

static const void *place(GLenum target, GLuint buffer, bool is_own, const void *start, size_t offset) {
    glBindBuffer(target, is_own ? 0 : buffer);
    return (const void *)((is_own ? (uintptr_t)start : 0) + offset); // NOLINT(performance-no-int-to-ptr)
}

// `way` has a bit each for: own positions, own tints, own indices, fixed-point positions.
static void draw_scene(const Scene *scene, int way, uint32_t picture[FIXTURE_SIZE * FIXTURE_SIZE]) {
    glVertexAttribPointer(
        0, 2, way & 8 ? GL_FIXED : GL_FLOAT, GL_FALSE, sizeof(Vertex),
        place(GL_ARRAY_BUFFER, 1, way & 1, scene->vertices, way & 8 ? offsetof(Vertex, fixed) : 0));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          place(GL_ARRAY_BUFFER, 1, way & 2, scene->vertices, offsetof(Vertex, tint)));
    clear_to(0);
    if (scene->first >= 0)
        glDrawArrays(scene->mode, scene->first, 20);
    else
        glDrawElements(scene->mode, 29, GL_UNSIGNED_SHORT,
                       place(GL_ELEMENT_ARRAY_BUFFER, 2, way & 4, scene->indices, 2));
    glReadPixels(0, 0, FIXTURE_SIZE, FIXTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

ES_TEST(any_mix_of_client_arrays_and_buffers_draws_the_same) {
    GLuint programs[] = {
        use_color("tint"),
        use_program(
            "#version 300 es\nin vec4 position, tint; out vec4 shade; void main() {"
            "shade = vec4(tint.rgb, float(gl_VertexID) / 255.0); gl_Position = position; }",
            "#version 300 es\nin lowp vec4 shade; out lowp vec4 color; void main() { color = shade; }"),
    };
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    Scene *scene = malloc(sizeof *scene);
    int drawn = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        roll_scene(scene, &(Dice){seed});
        glUseProgram(programs[seed % 2]);
        glBindBuffer(GL_ARRAY_BUFFER, 1);
        glBufferData(GL_ARRAY_BUFFER, sizeof scene->vertices, scene->vertices, GL_STREAM_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof scene->indices, scene->indices, GL_STREAM_DRAW);
        uint32_t expected[FIXTURE_SIZE * FIXTURE_SIZE], picture[FIXTURE_SIZE * FIXTURE_SIZE];
        draw_scene(scene, 0, expected);
        drawn += expected[FIXTURE_SIZE * FIXTURE_SIZE / 2 + FIXTURE_SIZE / 2] != 0;
        for (int way = 1; way < 16; way++) {
            draw_scene(scene, way, picture);
            assert_memory_equal(picture, expected, sizeof picture);
        }
    }
    free(scene);
    assert_true(drawn > 30);
}

ES_TEST(a_client_array_is_read_during_the_call_and_no_further_than_it_needs) {
    uint32_t *tints = malloc(2 * sizeof *tints);
    tints[0] = RED;
    tints[1] = GREEN;
    use_color("tint");
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, tints);
    glVertexAttribDivisor(1, 2);
    glEnableVertexAttribArray(1);
    glEnableVertexAttribArray(7); // The program has none there.
    glDrawArraysInstanced(GL_POINTS, 1000, 1, 4);
    free(tints);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(the_highest_index_restarts_only_when_asked) {
    uint32_t tints[256] = {[255] = BLUE};
    use_color("tint");
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glBufferData(GL_ARRAY_BUFFER, sizeof tints, tints, GL_STATIC_DRAW);
    glEnableVertexAttribArray(1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 1, (uint8_t[]){255}, GL_STATIC_DRAW);
    for (int restarts = 0; restarts < 4; restarts++) {
        (restarts & 1 ? glEnable : glDisable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
        clear_to(RED);
        glDrawElements(GL_POINTS, 1, GL_UNSIGNED_BYTE, NULL);
        assert_int_equal(read_pixel(0, 0), restarts & 1 ? RED : BLUE);
    }
}

ES_TEST(writing_to_a_mapping_leaves_earlier_draws_alone) {
    use_color("tint");
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, 8, (uint32_t[]){BLUE, RED}, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glEnableVertexAttribArray(1);
    glDrawArrays(GL_POINTS, 1, 1);
    uint32_t *tint = glMapBufferRange(GL_ARRAY_BUFFER, 4, 4, GL_MAP_WRITE_BIT);
    *tint = GREEN;
    glDrawArrays(GL_POINTS, 1, 1);
    assert_gl_error(GL_INVALID_OPERATION);
    glBufferSubData(GL_ARRAY_BUFFER, 0, 4, &(uint32_t){0});
    assert_gl_error(GL_INVALID_OPERATION);
    assert_true(glUnmapBuffer(GL_ARRAY_BUFFER));
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glDrawArrays(GL_POINTS, 1, 1);
    assert_int_equal(read_pixel(0, 0), GREEN);
    assert_int_equal(read_pixel(1, 0), RED);
    assert_memory_equal(glMapBufferRange(GL_ARRAY_BUFFER, 0, 8, GL_MAP_READ_BIT), ((uint32_t[]){BLUE, GREEN}),
                        8);
    assert_null(glMapBufferRange(GL_ARRAY_BUFFER, 0, 9, GL_MAP_READ_BIT));
    assert_gl_error(GL_INVALID_VALUE);
}

ES_TEST(a_block_whose_buffer_is_short_reads_zeros_for_the_rest) {
    use_program("#version 300 es\nin vec4 position; void main() { gl_Position = position; }",
                "#version 300 es\nprecision highp float; uniform Block { vec4 value; }; out vec4 color;"
                "void main() { color = vec4(value.rgb, 1); }");
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, 1);
    glBufferData(GL_UNIFORM_BUFFER, 8, (float[]){0, 1}, GL_STATIC_DRAW);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(a_strip_is_captured_as_triangles) {
    GLuint program =
        use_program("#version 300 es\nin vec4 position; flat out int id;"
                    "void main() { id = gl_VertexID; gl_Position = position; }",
                    "#version 300 es\nout lowp vec4 color; void main() { color = vec4(0, 1, 0, 1); }");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"id"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 1);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 24, NULL, GL_STATIC_READ);
    glBeginTransformFeedback(GL_TRIANGLES);
    draw_quad(0);
    glEndTransformFeedback();
    assert_memory_equal(glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 24, GL_MAP_READ_BIT),
                        ((int32_t[]){0, 1, 2, 2, 1, 3}), 24);
    assert_int_equal(read_pixel(7, 7), GREEN);
}

ES_TEST(each_of_several_draws_has_its_number) {
    use_program("#extension GL_ANGLE_multi_draw : require\nvarying vec4 shade; void main() {"
                "shade = vec4(0, gl_DrawID, 0, 1); gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 64.0; }",
                "varying lowp vec4 shade; void main() { gl_FragColor = shade; }");
    EXTENSION(GLMULTIDRAWARRAYSEXT, glMultiDrawArraysANGLE)(GL_POINTS, (GLint[]){0, 0}, (GLsizei[]){1, 1}, 2);
    assert_int_equal(read_pixel(0, 0), GREEN);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_int_equal(read_pixel(0, 0), BLACK);
}

ES_TEST(a_long_stride_draws_on_the_cpu_and_is_refused_on_the_gpu) {
    static const float corners[3][1000] = {{-1, -1}, {3, -1}, {-1, 3}};
    use_color("vec4(0, 1, 0, 1)");
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof *corners, corners);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_int_equal(read_pixel(0, 0), GREEN);

    setenv("RASTRA_DEVICE", "gpu", true);
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    assert_true(eglInitialize(display, NULL, NULL));
    unsetenv("RASTRA_DEVICE");
    EGLContext context = eglCreateContext(display, NULL, NULL, LIST(EGL_CONTEXT_MAJOR_VERSION, 3));
    assert_true(eglMakeCurrent(display, NULL, NULL, context));
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 1 << 20, corners);
    assert_gl_error(GL_INVALID_VALUE);
    eglMakeCurrent(f->display, f->surface, f->surface, f->context);
    eglTerminate(display);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ES_CASE(any_mix_of_client_arrays_and_buffers_draws_the_same),
        ES_CASE(a_client_array_is_read_during_the_call_and_no_further_than_it_needs),
        ES_CASE(the_highest_index_restarts_only_when_asked),
        ES_CASE(writing_to_a_mapping_leaves_earlier_draws_alone),
        ES_CASE(a_block_whose_buffer_is_short_reads_zeros_for_the_rest),
        ES_CASE(a_strip_is_captured_as_triangles),
        ES_CASE(each_of_several_draws_has_its_number),
        ES_CASE(a_long_stride_draws_on_the_cpu_and_is_refused_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
