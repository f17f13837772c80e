// Normalised formats blend in their own units. Each must agree with the same blend in floats.
#include "cpu/canvas.h"

#include <math.h>

// Zero, one and what lies between are all common.
static float random_level(Dice *dice, int32_t largest) {
    int32_t level = dice_int(dice, -largest / 4 - 1, largest + largest / 4 + 1);
    return (float)CLAMP(level, 0, largest) / (float)largest;
}

static BlendFunction random_function(Dice *dice) {
    return (BlendFunction){
        .equation = (uint8_t)(dice_one_in(dice, 2) ? BLEND_ADD : dice_int(dice, BLEND_ADD, BLEND_MAX)),
        .source = (uint8_t)dice_int(dice, BLEND_ZERO, BLEND_ONE_MINUS_CONSTANT_ALPHA),
        .target = (uint8_t)dice_int(dice, BLEND_ZERO, BLEND_ONE_MINUS_CONSTANT_ALPHA),
    };
}

static void draw_color(Canvas *canvas, const float color[4], DeviceBlend blend) {
    memcpy(canvas_uniform(canvas, "u"), color, sizeof(float[4]));
    canvas->state.blends[0] = blend;
    canvas_cover(canvas);
}

static void check_format(Dice *dice, Format format) {
    const FormatChannel *channels = format_info(format)->channels;
    Canvas *canvases[] = {canvas_open((CanvasOptions){2, 2, format}),
                          canvas_open((CanvasOptions){2, 2, FORMAT_RGBA32F})};
    for (int i = 0; i < 2; i++)
        canvas_program(canvases[i], PLAIN_VERTEX_SHADER, "uniform vec4 u; void main() { gl_FragColor = u; }");

    for (int round = 0; round < 500; round++) {
        float target[4];
        float source[4];
        float constant[4];
        for (int c = 0; c < 4; c++) {
            target[c] = channels[c].bits ? random_level(dice, (1 << channels[c].bits) - 1) : 1;
            source[c] = random_level(dice, 1000);
            constant[c] = random_level(dice, 1000);
        }
        DeviceBlend blend = {.enabled = true, .write_mask = 0xf};
        blend.color = random_function(dice);
        blend.alpha = random_function(dice);

        const float *results[2];
        for (int i = 0; i < 2; i++) {
            memcpy(canvases[i]->state.blend_color, constant, sizeof constant);
            draw_color(canvases[i], target, (DeviceBlend){.write_mask = 0xf});
            draw_color(canvases[i], source, blend);
            results[i] = canvas_read_floats(canvases[i])[0];
        }
        for (int c = 0; c < 4 && channels[c].bits; c++) {
            float error = fabsf(results[0][c] - CLAMP(results[1][c], 0, 1));
            assert_true(error * (float)((1 << channels[c].bits) - 1) <= 0.53F);
        }
    }
    for (int i = 0; i < 2; i++)
        canvas_close(canvases[i]);
}

static void every_width_of_channel_blends_to_the_nearest_level(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_RG8, FORMAT_RGB10_A2, FORMAT_RGBA16};
    Dice dice = {1};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        check_format(&dice, formats[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_of_channel_blends_to_the_nearest_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
