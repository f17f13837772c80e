// Translated shaders, as a driver runs them: they compute what the CPU device does, whatever they leave unset
// or index out of range.
#include "cpu/canvas.h"
#include "cpu/shader/generator.h"
#include "gpu/stand_in.h"

#include <stdlib.h>

enum {
    SIDE = 4,
    RANDOM_SHADERS = 24,
};

static const char VERTEX_300[] = "in vec4 a0; void main() { gl_Position = a0; }";

static void assert_color(Canvas *canvas, float red, float green, float blue, float alpha) {
    canvas_cover(canvas);
    const float *color = canvas_read_floats(canvas)[0];
    if (color[0] != red || color[1] != green || color[2] != blue || color[3] != alpha)
        fail_msg("it is (%g, %g, %g, %g)", color[0], color[1], color[2], color[3]);
    assert_int_equal(canvas->device->loss, DEVICE_NOT_LOST);
}

static Canvas *open_floats(void) {
    return canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
}

static void an_index_is_clamped_to_read_and_to_write(void **state) {
    (void)state;
    Canvas *canvas = open_floats();
    canvas_program_300(canvas, VERTEX_300,
                       "uniform float far; uniform float list[3]; out vec4 color;"
                       "void main() { int i = int(far); vec2 v = vec2(1, 2); mat2x3 m; float a[2];"
                       "  v[i] = 5.0; m[uint(i)][-i] = 6.0; a[-i] = 7.0;"
                       "  color = vec4(list[i], v.y, m[1].x, a[0]); }");
    *canvas_uniform(canvas, "far") = 1e6F;
    canvas_uniform(canvas, "list")[2] = 4;
    assert_color(canvas, 4, 5, 6, 7);
    canvas_close(canvas);
}

static void what_was_never_written_is_zero(void **state) {
    (void)state;
    Canvas *canvas = open_floats();
    canvas_program_300(canvas, "in vec4 a0; out float unset; void main() { gl_Position = a0; }",
                       "in float unset; uniform int one; out vec4 color;"
                       "struct S { float list[40]; bool b; } global[2];"
                       "void give(out float x) {} float fall() { if (one > 5) return 9.0; }"
                       "void main() { float x = 3.0; give(x); color.x = 1.0 + x + unset + fall();"
                       "  for (int i = 0; i < 2; i++) { float y; color.y += y + 1.0; y = 8.0; }"
                       "  switch (one) { case 0: float z = 5.0; case 1: color.z = z + 3.0; }"
                       "  color.w += global[one].list[39] + 4.0; }");
    memcpy(canvas_uniform(canvas, "one"), &(int32_t){1}, sizeof(int32_t));
    assert_color(canvas, 1, 2, 3, 4);
    canvas_close(canvas);
}

static void what_only_the_older_language_allows_still_runs(void **state) {
    (void)state;
    Canvas *canvas = open_floats();
    canvas_program(canvas, "attribute vec4 a0; void main() { gl_Position = a0; }",
                   "uniform float sample; uniform sampler2D texture[2]; float buffer;"
                   "const int patch = (1, 2); float round(float precise) { return precise * 10.0; }"
                   "void main() { buffer = sample + 1.0;"
                   "  vec4 shared; for (int i = 0; i < 2; i++) shared += texture2D(texture[i], vec2(0));"
                   "  gl_FragColor = vec4(buffer, patch, round(0.5), shared.a); }");
    *canvas_uniform(canvas, "sample") = 2;
    assert_color(canvas, 3, 2, 5, 2);
    canvas_close(canvas);
}

// What a random shader writes, or -1 if it discards.
static void run_random(Canvas *canvas, uint64_t seed, float color[4]) {
    char *source = generate_shader((Dice){seed}, 100, GENERATE_EXACT, "uniform vec4 a, b;");
    const char *log;
    const char vertex_source[] = "attribute vec4 a0; void main() { gl_Position = a0; }";
    GlslOptions options = {.es3 = true};
    GlslShader *vertex =
        glsl_compile(&canvas->arena, GLSL_VERTEX, bytes_of_string(vertex_source), &options, &log);
    GlslShader *fragment =
        glsl_compile(&canvas->arena, GLSL_FRAGMENT, bytes_of_string(source), &options, &log);
    GlslProgram *program = glsl_link(&canvas->arena, vertex, fragment, &(GlslLinkOptions){0}, &log);
    canvas->state.program = canvas->call->create_program(canvas->device, program);
    if (!canvas->state.program)
        fail_msg("seed %d: %s", (int)seed, canvas->device->refusal);

    Dice dice = {seed};
    for (uint32_t word = GLSL_BUILTIN_WORDS; word < program->uniform_words; word++)
        canvas->uniforms[word] = float_to_bits((float)dice_int(&dice, -8, 8));
    canvas_clear(canvas, -1, -1, -1, -1);
    canvas_cover(canvas);
    memcpy(color, canvas_read_floats(canvas)[0], 4 * sizeof *color);

    canvas->call->release_program(canvas->device, canvas->state.program);
    glsl_program_release(program);
    glsl_shader_release(vertex);
    glsl_shader_release(fragment);
    free(source);
}

static void random_shaders_give_what_they_do_on_the_cpu(void **state) {
    (void)state;
    Canvas *gpu = open_floats();
    Canvas *cpu = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F, .cpu = &REALLY_THE_CPU});
    for (uint64_t seed = 1; seed <= RANDOM_SHADERS; seed++) {
        float expected[4], found[4];
        run_random(cpu, seed, expected);
        run_random(gpu, seed, found);
        for (int i = 0; i < 4; i++)
            if (found[i] != expected[i])
                fail_msg("seed %d: %g is not %g", (int)seed, found[i], expected[i]);
    }
    canvas_close(cpu);
    canvas_close(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_is_clamped_to_read_and_to_write),
        cmocka_unit_test(what_was_never_written_is_zero),
        cmocka_unit_test(what_only_the_older_language_allows_still_runs),
        cmocka_unit_test(random_shaders_give_what_they_do_on_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
