// Mipmaps, memory that is used again, and writes to what queued draws still need.
#include "cpu/canvas.h"

#include <stdlib.h>

typedef float Color[4];

static Color *read_level(Canvas *canvas, DeviceImage *image, uint32_t level, const uint32_t size[3]) {
    Color *colors = malloc(sizeof(Color) * size[0] * size[1] * size[2]);
    assert_non_null(colors);
    for (uint32_t z = 0; z < size[2]; z++)
        canvas->call->read_image(canvas->device, (DeviceSurface){image, level, z},
                                 (Rect){0, 0, (int32_t)size[0], (int32_t)size[1]},
                                 (Pixels){colors + (size_t)z * size[0] * size[1],
                                          (ptrdiff_t)(sizeof(Color) * size[0]), FORMAT_RGBA32F});
    return colors;
}

static void fill_at_random(Canvas *canvas, DeviceImage *image, Dice *dice) {
    const ImageShape *shape = &image->shape;
    size_t count = (size_t)4 * shape->width * shape->height;
    float *values = malloc(sizeof(float) * count);
    assert_non_null(values);
    for (uint32_t z = 0; z < shape->layers; z++) {
        for (size_t i = 0; i < count; i++)
            values[i] = (float)dice_int(dice, 1, 1000) / 1000;
        canvas->call->write_image(canvas->device, (DeviceSurface){image, 0, z},
                                  (Rect){0, 0, (int32_t)shape->width, (int32_t)shape->height},
                                  (Pixels){values, (ptrdiff_t)(sizeof(Color) * shape->width), FORMAT_RGBA32F},
                                  ALPHA_KEEP);
    }
    free(values);
}

static double mean_of_box(Color *colors, const uint32_t size[3], const uint32_t half[3], uint32_t texel,
                          int channel) {
    uint32_t at[3] = {texel % half[0], texel / half[0] % half[1], texel / half[0] / half[1]};
    double sum = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        size_t index = 0;
        for (int axis = 2; axis >= 0; axis--)
            index = index * size[axis] +
                    (half[axis] < size[axis] ? 2 * at[axis] + (corner >> axis & 1) : at[axis]);
        sum += colors[index][channel];
    }
    return sum / 8;
}

static void each_mipmap_is_the_mean_of_the_level_before(void **state) {
    (void)state;
    static const struct {
        Format format;
        float error;
    } cases[] = {{FORMAT_RGBA8, 0.51F / 255}, {FORMAT_RG8, 0.51F / 255},  {FORMAT_RGBA16, 0.51F / 65535},
                 {FORMAT_R16F, 0x1p-12F},     {FORMAT_RGBA16F, 0x1p-12F}, {FORMAT_RGB32F, 1e-6F},
                 {FORMAT_RG11F_B10F, 0.009F}, {FORMAT_RGB10_A2, 0.17F}};
    static const uint32_t sizes[][3] = {{301, 7, 1}, {1, 9, 2}, {16, 1, 3}, {6, 5, 4}};
    Dice dice = {1};
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    for (size_t i = 0; i < 2 * COUNT_OF(sizes) * COUNT_OF(cases); i++) {
        const uint32_t *size = sizes[i / 2 % COUNT_OF(sizes)];
        size_t which = i / 2 / COUNT_OF(sizes);
        GlslTextureKind kind = i % 2 ? GLSL_TEXTURE_3D : GLSL_TEXTURE_2D_ARRAY;
        DeviceImage *image = canvas_image(
            canvas, (ImageShape){cases[which].format, size[0], size[1], size[2], 2, 1, true, kind});
        fill_at_random(canvas, image, &dice);
        canvas->call->generate_mipmaps(canvas->device, image, 0, 1);

        uint32_t half[3] = {MAX(size[0] / 2, 1), MAX(size[1] / 2, 1), MAX(size[2] >> i % 2, 1)};
        Color *base = read_level(canvas, image, 0, size), *mipmap = read_level(canvas, image, 1, half);
        for (uint32_t texel = 0; texel < half[0] * half[1] * half[2]; texel++)
            for (int c = 0; c < 4; c++)
                assert_float_equal(mipmap[texel][c], mean_of_box(base, size, half, texel, c),
                                   cases[which].error + 1e-7F);
        free(base);
        free(mipmap);
    }
    canvas_close(canvas);
}

static void pixels_of_every_size_come_back_from_tiles(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_RGBA16F, FORMAT_RGBA32F};
    static const uint32_t size[3] = {100, 70, 1};
    Dice dice = {3};
    for (size_t i = 0; i < ISA_COUNT * COUNT_OF(formats); i++) {
        CpuOptions options = {
            .isa = (Isa)(i % ISA_COUNT), .threads = 2, .draw_timeout = CPU_DEFAULT_DRAW_TIMEOUT};
        if (!isa_is_present(options.isa))
            continue;
        Canvas *canvas =
            canvas_open((CanvasOptions){size[0], size[1], formats[i / ISA_COUNT], .cpu = &options});
        DeviceImage *texture =
            canvas_image(canvas, (ImageShape){formats[i / ISA_COUNT], size[0], size[1], 1, 1, 1, true});
        fill_at_random(canvas, texture, &dice);
        DeviceBlit blit = {{texture},
                           canvas->state.targets.colors[0],
                           {{0, 0}, {100, 70}},
                           {{0, 0}, {100, 70}},
                           {0, 0, 100, 70}};
        blit.aspect = ASPECT_COLOR;
        assert_true(canvas->call->blit(canvas->device, &blit));
        Color *given = read_level(canvas, texture, 0, size);
        assert_memory_equal(canvas_read_floats(canvas), given, sizeof(Color) * size[0] * size[1]);
        free(given);
        canvas_close(canvas);
    }
}

static void new_objects_show_nothing_of_released_ones(void **state) {
    (void)state;
    Dice dice = {2};
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    const DeviceFunctions *call = canvas->call;
    for (uint32_t round = 0; round < 12; round++) {
        uint32_t size[3] = {round < 6 ? 20 : 400, 200, 1}, bytes = 4 * size[0] * size[1];
        DeviceImage *image = call->create_image(
            canvas->device, &(ImageShape){FORMAT_RGBA8, size[0], size[1], 1, 1, 1, round % 3 < 2});
        Color *colors = read_level(canvas, image, 0, size);
        for (uint32_t i = 0; i < bytes; i++)
            assert_true(colors[i / 4][i % 4] == 0);
        free(colors);
        if (image->shape.is_texture)
            fill_at_random(canvas, image, &dice);
        call->release_image(canvas->device, image);

        DeviceBuffer *buffer = call->create_buffer(canvas->device, bytes);
        uint8_t *contents = call->edit_buffer(canvas->device, buffer);
        for (uint32_t i = 0; i < bytes; i++)
            assert_int_equal(contents[i], 0);
        memset(contents, 0xff, bytes);
        call->release_buffer(canvas->device, buffer);
    }
    canvas_close(canvas);
}

// The small texture moves to a copy at each write, and the large one finishes the pass.
static void a_texture_written_between_draws_keeps_its_other_texels(void **state) {
    (void)state;
    for (uint32_t side = 2; side <= 512; side *= 256) {
        Canvas *canvas = canvas_open((CanvasOptions){1, 1});
        canvas_program(canvas, PLAIN_VERTEX_SHADER,
                       "uniform sampler2D t; uniform float step;"
                       "void main() { gl_FragColor = vec4(texture2D(t, vec2(.5 * step)).r,"
                       "                                  texture2D(t, vec2(1.5 * step)).r, 0, 0); }");
        *canvas_uniform(canvas, "step") = 1 / (float)side;
        DeviceSurface texture = {canvas_image(canvas, (ImageShape){FORMAT_R8, side, side, 1, 1, 1, true})};
        canvas->state.textures[0] =
            (DeviceTexture){texture.image, .mag_filter = FILTER_NEAREST, .min_filter = FILTER_NEAREST};
        canvas_add_colors(canvas);
        for (uint8_t value = 1; value <= 6; value++) {
            canvas->call->write_image(canvas->device, texture, (Rect){value % 2, value % 2, 1, 1},
                                      (Pixels){&value, 0, FORMAT_R8}, ALPHA_KEEP);
            if (value == 1)
                canvas_cover(canvas);
            else // A write changes no state.
                assert_true(
                    canvas->call->draw(canvas->device, &canvas->state, 0,
                                       &(DeviceDraw){DRAW_TRIANGLE_STRIP, .count = 4, .instances = 1}));
        }
        canvas_read(canvas);
        assert_int_equal(canvas->pixels[0][0], 0 + 2 + 2 + 4 + 4 + 6);
        assert_int_equal(canvas->pixels[0][1], 1 + 1 + 3 + 3 + 5 + 5);
        canvas_close(canvas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mipmap_is_the_mean_of_the_level_before),
        cmocka_unit_test(pixels_of_every_size_come_back_from_tiles),
        cmocka_unit_test(new_objects_show_nothing_of_released_ones),
        cmocka_unit_test(a_texture_written_between_draws_keeps_its_other_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
