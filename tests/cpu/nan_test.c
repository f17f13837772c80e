// Processors differ in the bits of a NaN that they compute, so no picture may depend on those. Here a NaN and
// its negation are fed to whatever might read them, on every instruction set.
#include "base/map.h"
#include "cpu/canvas.h"

#include <stdio.h>

enum {
    SIDE = 16
};

// `n` is NaN in the picture's right half, with the given sign, and `y` is an ordinary number.
static Canvas *draw(const char *color, char sign, Isa isa) {
    char fragment[512];
    (void)snprintf(fragment, sizeof fragment,
                   "uniform sampler2D t; out vec4 color; void main() {"
                   "  float root = sqrt(1. - gl_FragCoord.x / 8.), y = gl_FragCoord.y / 16.;"
                   "  float n = isnan(root) ? %croot : root; color = %s; }",
                   sign, color);
    Canvas *canvas =
        canvas_open((CanvasOptions){SIDE, SIDE, .cpu = &(CpuOptions){isa, 1, CPU_DEFAULT_DRAW_TIMEOUT}});
    canvas_bind_noise(canvas, &(Dice){3}, 4);
    canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }", fragment);
    canvas_cover(canvas);
    canvas_read(canvas);
    return canvas;
}

static uint64_t hash_picture(const char *color, char sign, Isa isa) {
    Canvas *canvas = draw(color, sign, isa);
    uint64_t hash = hash_bytes((Bytes){canvas->pixels, sizeof(uint32_t[SIDE][SIDE])});
    canvas_close(canvas);
    return hash;
}

static void the_sign_of_a_computed_nan_never_shows(void **state) {
    (void)state;
    static const char *const colors[] = {
        "texture(t, vec2(n, y))",
        "texture(t, vec2(y, n))",
        "texture(t, vec2(y), n)",
        "textureLod(t, vec2(y), n)",
        "textureGrad(t, vec2(y), vec2(n, 0), vec2(0, n))",
        "vec4(sign(n), step(n, y), int(n) >> 30, uint(n) >> 30)",
        "vec4(pow(n, y), pow(n, .45), log2(n), exp2(n))",
        "vec4(atan(n, y), atan(y, n), tanh(n), sin(n))",
        "vec4(floatBitsToUint(n) >> 31, floatBitsToInt(n * y) < 0, packHalf2x16(vec2(n, 0)) >> 15, 1)",
    };
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        uint64_t expected = hash_picture(colors[i], '+', ISA_INTERPRETER);
        for (Isa isa = 0; isa < ISA_COUNT; isa++)
            for (const char *sign = "+-"; *sign && isa_is_present(isa); sign++)
                if (hash_picture(colors[i], *sign, isa) != expected)
                    fail_msg("%s differs for %cNaN on %s", colors[i], *sign, isa_name(isa));
    }
}

static void bits_that_were_not_computed_are_kept(void **state) {
    (void)state;
    Canvas *canvas =
        draw("vec4(floatBitsToUint(y < .5 ? n : uintBitsToFloat(~uint(y * 16.))) == ~15u)", '+', isa_best());
    assert_int_equal(canvas_pixel(canvas, SIDE - 1, SIDE - 1)[0], 255);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sign_of_a_computed_nan_never_shows),
        cmocka_unit_test(bits_that_were_not_computed_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
