// Blits between every kind of surface, against the specification's mapping of pixel centres.
#include "cpu/canvas.h"

#include <math.h>

enum {
    SIDE = 100
};

static const Rect WHOLE = {0, 0, SIDE, SIDE};

static DeviceSurface new_surface(Canvas *canvas, Format format, bool is_texture) {
    return (DeviceSurface){canvas_image(canvas, (ImageShape){format, SIDE, SIDE, 1, 1, 1, is_texture})};
}

// Where a pixel of the target reads along one axis, or NaN if it is not written.
static double source_of(const DeviceBlit *blit, int axis, int32_t pixel) {
    double along = (pixel + 0.5 - blit->to_corners[0][axis]) *
                   (blit->from_corners[1][axis] - blit->from_corners[0][axis]);
    double source =
        blit->from_corners[0][axis] + along / (blit->to_corners[1][axis] - blit->to_corners[0][axis]);
    bool in_target = (pixel < blit->to_corners[0][axis]) != (pixel < blit->to_corners[1][axis]);
    if (!in_target || along == 0 || source < 0 || source >= SIDE)
        return NAN;
    return blit->filter == FILTER_LINEAR ? CLAMP(source - 0.5, 0, SIDE - 1) : floor(source);
}

static DeviceBlit random_blit(Dice *dice) {
    DeviceBlit blit = {.area = {dice_int(dice, 0, 9), 0, SIDE, SIDE},
                       .filter = dice_int(dice, FILTER_NEAREST, FILTER_LINEAR)};
    bool scales = dice_one_in(dice, 2);
    if (dice_one_in(dice, 4)) { // Whole tiles, in place or flipped.
        blit.area.x = 64 * dice_int(dice, 0, 1);
        for (int axis = 0; axis < 2; axis++)
            blit.from_corners[1][axis] = blit.to_corners[!dice_one_in(dice, 4)][axis] = SIDE;
        return blit;
    }
    for (int axis = 0; axis < 2; axis++) {
        int32_t shift = dice_int(dice, -20, 20);
        for (int corner = 0; corner < 2; corner++) {
            blit.from_corners[corner][axis] = dice_int(dice, -20, SIDE + 20);
            blit.to_corners[corner][axis] =
                scales ? dice_int(dice, -20, SIDE + 20) : blit.from_corners[corner][axis] + shift;
        }
    }
    return blit;
}

// The source holds each pixel's own coordinates.
static void colour_is_scaled_flipped_clipped_and_converted(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA8, FORMAT_RG16F, FORMAT_RGBA16F, FORMAT_RGBA32F,
                                     FORMAT_RGB10_A2};
    Dice dice = {1};
    for (int round = 0, rounds = 250; round < rounds; round++) {
        bool multisample = dice_one_in(&dice, 3);
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, formats[round % 5], multisample,
                                                     !multisample && dice_one_in(&dice, 2)});
        if (canvas->is_driver) // It is slow to start.
            rounds = 25;
        canvas_program(canvas, PLAIN_VERTEX_SHADER,
                       "void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy) / 255., 0, 1); }");
        DeviceTargets source = canvas->state.targets;
        DeviceTargets target = {{new_surface(canvas, formats[round / 5 % 5], dice_one_in(&dice, 2))},
                                .width = SIDE,
                                .height = SIDE};
        assert_true(canvas->call->clear(canvas->device, &target,
                                        &(DeviceClear){WHOLE, {0xf}, .color = {1, 1, 1, 1}}));
        canvas_cover(canvas);

        DeviceBlit blit = random_blit(&dice);
        blit.from = source.colors[0];
        blit.to = target.colors[0];
        assert_true(canvas->call->blit(canvas->device, &blit));
        canvas->state.targets = target;
        canvas_read(canvas);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            double at[2] = {source_of(&blit, 0, i % SIDE), source_of(&blit, 1, i / SIDE)};
            bool written = i % SIDE >= blit.area.x && !isnan(at[0] + at[1]);
            for (int axis = 0; axis < 2; axis++)
                assert_float_equal(canvas->pixels[i][axis], written ? at[axis] : 255,
                                   canvas->is_driver ? 1.01 : 0.8);
        }
        canvas_close(canvas);
    }
}

// A slanting edge splits some blocks and leaves their neighbours whole.
static void resolving_by_blit_gives_what_reading_does(void **state) {
    (void)state;
    static uint8_t expected[SIDE * SIDE][4];
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = true});
    canvas_clear(canvas, 0.2F, 0.4F, 0.6F, 0.8F);
    canvas_program(canvas, PLAIN_VERTEX_SHADER, "void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
    canvas_attribute(canvas, 0, (float[]){-0.9F, -0.8F, 0.9F, -0.3F, 0.1F, 0.9F}, 2, 3);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    canvas_read(canvas);
    memcpy(expected, canvas->pixels, sizeof expected);

    DeviceBlit blit = {.from = canvas->state.targets.colors[0],
                       .to = new_surface(canvas, FORMAT_RGBA8, false),
                       .from_corners = {{0, 0}, {SIDE, SIDE}},
                       .to_corners = {{0, 0}, {SIDE, SIDE}},
                       .area = WHOLE,
                       .filter = FILTER_NEAREST};
    assert_true(canvas->call->blit(canvas->device, &blit));
    canvas->state.targets = (DeviceTargets){{blit.to}, .width = SIDE, .height = SIDE};
    canvas_read(canvas);
    assert_memory_equal(canvas->pixels, expected, sizeof expected);
    canvas_close(canvas);
}

static void depth_and_stencil_move_and_are_tested_in_their_new_place(void **state) {
    (void)state;
    for (int is_texture = 0; is_texture < 2; is_texture++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = true});
        const DeviceFunctions *call = canvas->call;
        assert_true(call->clear(canvas->device, &canvas->state.targets,
                                &(DeviceClear){{0, 0, 30, SIDE}, .depth_mask = true, .depth = 0.25F}));
        assert_true(call->clear(canvas->device, &canvas->state.targets,
                                &(DeviceClear){{0, 0, SIDE, 70}, .stencil_mask = 0xff, .stencil = 5}));
        DeviceSurface moved = new_surface(canvas, FORMAT_DEPTH32F_STENCIL8, is_texture);
        for (Aspect aspect = ASPECT_DEPTH; aspect <= ASPECT_STENCIL; aspect++)
            assert_true(call->blit(canvas->device, &(DeviceBlit){canvas->state.targets.depth,
                                                                 moved,
                                                                 {{0, 0}, {SIDE, SIDE}},
                                                                 {{0, 0}, {SIDE, SIDE}},
                                                                 WHOLE,
                                                                 aspect,
                                                                 FILTER_NEAREST}));

        canvas->state.targets =
            (DeviceTargets){{new_surface(canvas, FORMAT_RGBA8, false)}, moved, moved, SIDE, SIDE};
        canvas->state.tests = (DeviceTests){true, false, true, COMPARE_LESS, {{COMPARE_EQUAL, 5, 0xff}}};
        canvas_program(canvas, PLAIN_VERTEX_SHADER, "void main() { gl_FragColor = vec4(1); }");
        canvas_cover(canvas);
        canvas_read(canvas);
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(canvas->pixels[i][0], i % SIDE >= 30 && i / SIDE < 70 ? 255 : 0);
        canvas_close(canvas);
    }
}

// Whether a pixel's centre maps to the edge between two of the source's, of which a driver may take either.
static bool is_on_an_edge(DeviceBlit blit, int32_t pixel) {
    blit.filter = FILTER_LINEAR;
    double x = source_of(&blit, 0, pixel % SIDE), y = source_of(&blit, 1, pixel / SIDE);
    return fabs(x - floor(x) - 0.5) < 0.01 || fabs(y - floor(y) - 0.5) < 0.01;
}

// Stencil is seen by sampling it.
static void stencil_is_scaled_flipped_and_clipped(void **state) {
    (void)state;
    static uint32_t given[2][SIDE * SIDE];
    Dice dice = {2};
    for (int round = 0; round < 40; round++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE});
        DeviceSurface ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end] = new_surface(canvas, FORMAT_DEPTH24_STENCIL8, true);
            bool is_blank = dice_one_in(&dice, 4);
            for (int32_t i = 0; i < SIDE * SIDE; i++)
                given[end][i] = is_blank ? 0 : (uint32_t)dice_int(&dice, 0, 255);
            if (!is_blank)
                canvas->call->write_image(
                    canvas->device, ends[end], WHOLE,
                    (Pixels){given[end], sizeof(uint32_t[SIDE]), FORMAT_DEPTH24_STENCIL8}, ALPHA_KEEP);
        }
        DeviceBlit blit = random_blit(&dice);
        blit.from = ends[0];
        blit.to = ends[1];
        blit.aspect = ASPECT_STENCIL;
        blit.filter = FILTER_NEAREST;
        assert_true(canvas->call->blit(canvas->device, &blit));

        canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }",
                           "uniform highp usampler2D t; out vec4 color;"
                           "void main() { color = vec4(texelFetch(t, ivec2(gl_FragCoord.xy), 0)) / 255.; }");
        canvas->state.textures[0] = (DeviceTexture){ends[1].image, .reads_stencil = true};
        canvas_cover(canvas);
        canvas_read(canvas);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            double from = source_of(&blit, 0, i % SIDE) + SIDE * source_of(&blit, 1, i / SIDE);
            bool written = i % SIDE >= blit.area.x && !isnan(from);
            if (!canvas->is_driver || !is_on_an_edge(blit, i))
                assert_int_equal(canvas->pixels[i][0], written ? given[0][(int)from] : given[1][i]);
        }
        canvas_close(canvas);
    }
}

static void srgb_is_cleared_blended_and_blitted_as_linear_light(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_SRGBA8});
    canvas_clear(canvas, 0.25F, 0, 0, 0.25F);
    canvas_program(canvas, PLAIN_VERTEX_SHADER, "void main() { gl_FragColor = vec4(.35, 0, 0, .35); }");
    canvas_add_colors(canvas);
    canvas_cover(canvas);
    canvas_read(canvas);
    assert_memory_equal(canvas->pixels[0], ((uint8_t[]){203, 0, 0, 153}), 4);

    DeviceSurface plain = new_surface(canvas, FORMAT_RGBA8, false);
    assert_true(canvas->call->blit(canvas->device, &(DeviceBlit){canvas->state.targets.colors[0],
                                                                 plain,
                                                                 {{0, 0}, {1, 1}},
                                                                 {{0, 0}, {1, 1}},
                                                                 WHOLE,
                                                                 ASPECT_COLOR,
                                                                 FILTER_NEAREST}));
    canvas->state.targets.colors[0] = plain;
    canvas_read(canvas);
    assert_memory_equal(canvas->pixels[0], ((uint8_t[]){153, 0, 0, 153}), 4);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colour_is_scaled_flipped_clipped_and_converted),
        cmocka_unit_test(resolving_by_blit_gives_what_reading_does),
        cmocka_unit_test(depth_and_stencil_move_and_are_tested_in_their_new_place),
        cmocka_unit_test(stencil_is_scaled_flipped_and_clipped),
        cmocka_unit_test(srgb_is_cleared_blended_and_blitted_as_linear_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
