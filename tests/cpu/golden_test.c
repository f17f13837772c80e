// One picture has one hash, on every instruction set and number of threads. The scene goes through every
// part of the pipeline and is read as floats, so a single bit anywhere shows. A change that is meant to move
// pixels changes the hashes here.
#include "base/map.h"
#include "cpu/canvas.h"

#include <inttypes.h>

enum {
    WIDTH = 200,
    HEIGHT = 150,
    VERTICES = 9000,
};

static const char *const VERTEX_SHADER =
    "attribute vec4 a0, a1; varying vec4 v; uniform float size;"
    "void main() {"
    "  vec3 p = a0.xyz * 3. + a1.xyz * size;"
    "  p.xz = mat2(cos(.4), sin(.4), -sin(.4), cos(.4)) * p.xz;"
    "  gl_Position = vec4(p.xy, 1. - p.z * 1.1, 2. - p.z); gl_PointSize = 9. * a0.w; v = a1 + a0; }";

static const char *const FRAGMENT_SHADERS[] = {
    "varying vec4 v; uniform sampler2D t;"
    "void main() { gl_FragColor = texture2D(t, v.xy * 3.) * pow(abs(normalize(v)), vec4(.7)); }",
    "varying vec4 v;"
    "void main() {"
    "  vec2 z = v.xy * .5; float n = 0.;"
    "  for (int i = 0; i < 40; i++) { z = vec2(z.x * z.x - z.y * z.y, 2. * z.x * z.y) + v.zw * .4; if "
    "(length(z) > 2.) break; n++; }"
    "  if (fract(v.x * 9.) < .2) discard;"
    "  gl_FragColor = vec4(log(n + 1.) / 4., atan(z.y, z.x), exp(-fwidth(v.x)), .5 + .5 * sin(gl_FragCoord.z "
    "* 99.)); }",
};

// Attribute 0 is the same for six vertices in a row, and attribute 1 scatters them.
static void bind_vertices(Canvas *canvas, Dice *dice) {
    static float vertices[2][VERTICES][4];
    for (int i = 0; i < VERTICES; i++) {
        for (int c = 0; c < 4; c++) {
            vertices[0][i][c] = i % 6 ? vertices[0][i - 1][c] : dice_float(dice, -1, 1);
            vertices[1][i][c] = dice_float(dice, -1, 1);
        }
    }
    for (uint32_t i = 0; i < 2; i++)
        canvas_attribute(canvas, i, vertices[i], 4, VERTICES);
}

static uint64_t hash_scene(CanvasOptions options) {
    Dice dice = {7};
    Canvas *canvas = canvas_open(options);
    canvas_bind_noise(canvas, &dice, 5);
    canvas->state.textures[0].wrap[1] = WRAP_MIRROR;
    bind_vertices(canvas, &dice);
    canvas_clear(canvas, 0.1F, 0.2F, 0.3F, 1);
    canvas->state.tests =
        (DeviceTests){.depth_test = true, .depth_write = true, .depth_compare = COMPARE_LESS_EQUAL};
    BlendFunction over = {BLEND_ADD, BLEND_SOURCE_ALPHA, BLEND_ONE_MINUS_SOURCE_ALPHA};
    for (size_t i = 0; i < COUNT_OF(FRAGMENT_SHADERS); i++) {
        canvas_program(canvas, VERTEX_SHADER, FRAGMENT_SHADERS[i]);
        *canvas_uniform(canvas, "size") = 0.15F;
        canvas->state.blends[0] = (DeviceBlend){i == 1, over, over, 0xf};
        canvas_draw(canvas, DRAW_TRIANGLES, VERTICES);
        canvas_draw(canvas, DRAW_LINES, VERTICES / 4);
        canvas_draw(canvas, DRAW_POINTS, VERTICES / 8);
        canvas_draw(canvas, DRAW_TRIANGLE_STRIP, 9);
    }
    uint64_t hash = hash_bytes((Bytes){canvas_read_floats(canvas), sizeof(float[WIDTH * HEIGHT][4])});
    canvas_close(canvas);
    return hash;
}

static void expect_hash(CanvasOptions options, uint64_t expected) {
    static const uint32_t threads[] = {1, 2, 7};
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        for (size_t i = 0; isa_is_present(isa) && i < COUNT_OF(threads); i++) {
            options.cpu = &(CpuOptions){isa, threads[i], CPU_DEFAULT_DRAW_TIMEOUT};
            uint64_t hash = hash_scene(options);
            if (hash != expected)
                fail_msg("%s on %u threads gives %#" PRIx64, isa_name(isa), threads[i], hash);
        }
    }
}

static void bytes_are_the_same_everywhere(void **state) {
    (void)state;
    expect_hash((CanvasOptions){WIDTH, HEIGHT}, 0x2612ce47f9f600b);
}

static void multisampled_bytes_are_the_same_everywhere(void **state) {
    (void)state;
    expect_hash((CanvasOptions){WIDTH, HEIGHT, .multisample = true}, 0x777968297f6fd3fd);
}

static void floats_are_the_same_everywhere(void **state) {
    (void)state;
    expect_hash((CanvasOptions){WIDTH, HEIGHT, FORMAT_RGBA32F, .is_texture = true}, 0xb235e65f19fb6cbc);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_the_same_everywhere),
        cmocka_unit_test(multisampled_bytes_are_the_same_everywhere),
        cmocka_unit_test(floats_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
