// Work that is put off must look as if it had been done at once, and must not go on for ever.
#include "cpu/canvas.h"

#include <time.h>

static const char *const SHOW_VARYING = "varying vec4 v; void main() { gl_FragColor = v; }";
static const char *const SHOW_TEXTURE =
    "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0)); }";
static const float CORNERS[] = {-1, -1, 1, -1, -1, 1, 1, 1};

static void aim_at_column(Canvas *canvas, int32_t x) {
    canvas->state.raster.scissor = (Rect){x, 0, 1, 1};
}

static void expect_ramp(Canvas *canvas) {
    canvas_read(canvas);
    for (int32_t x = 0; x < (int32_t)canvas->state.targets.width; x++)
        assert_int_equal(canvas_pixel(canvas, x, 0)[0], x % 256);
}

static void redraw(Canvas *canvas, uint32_t changes) {
    assert_true(canvas->call->draw(canvas->device, &canvas->state, changes,
                                   &(DeviceDraw){DRAW_TRIANGLE_STRIP, .count = 4, .instances = 1}));
}

// There are more draws than a pass has jobs, and the large buffer is not copied.
static void draws_keep_the_buffer_contents_they_were_given(void **state) {
    (void)state;
    static uint8_t bytes[1 << 20];
    for (size_t size = 4; size <= sizeof bytes; size <<= 18) {
        Canvas *canvas = canvas_open((CanvasOptions){1500, 1});
        canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_VARYING);
        canvas_attribute(canvas, 0, CORNERS, 2, 4);
        DeviceBuffer *buffer = canvas_buffer(canvas, bytes, size);
        canvas->state.attributes[1] =
            (DeviceAttribute){buffer, .type = ATTRIBUTE_UINT8, .size = 1, .normalized = true};
        for (int32_t x = 0; x < 1500; x++) {
            canvas->call->write_buffer(canvas->device, buffer, 0, (Bytes){&(uint8_t){(uint8_t)x}, 1});
            aim_at_column(canvas, x);
            redraw(canvas, x ? CHANGED_RASTER : CHANGED_EVERYTHING);
        }
        expect_ramp(canvas);
        canvas_close(canvas);
    }
}

static void draws_keep_their_uniforms(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){1500, 1});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "uniform float u; void main() { gl_FragColor = vec4(mod(u, 256.) / 255.); }");
    canvas_attribute(canvas, 0, CORNERS, 2, 4);
    for (int32_t x = 0; x < 1500; x++) {
        *canvas_uniform(canvas, "u") = (float)x;
        aim_at_column(canvas, x);
        redraw(canvas, x ? CHANGED_RASTER | CHANGED_UNIFORMS : CHANGED_EVERYTHING);
    }
    expect_ramp(canvas);
    canvas_close(canvas);
}

// Linear filtering of a corner reads the border, which must follow every way of changing the texel.
static void draws_keep_the_texture_contents_they_were_given(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){60, 1});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_TEXTURE);
    ImageShape shape = {FORMAT_RGBA8, 1, 1, 1, 1, 1, true};
    DeviceSurface texture = {canvas_image(canvas, shape), 0, 0};
    shape.is_texture = false;
    DeviceSurface other = {canvas_image(canvas, shape), 0, 0};
    canvas->state.textures[0] =
        (DeviceTexture){texture.image, .mag_filter = FILTER_LINEAR, .min_filter = FILTER_LINEAR};
    Rect texel = {0, 0, 1, 1};
    for (uint8_t x = 0; x < 60; x++) {
        DeviceClear clear = {texel, {0xf}, .color = {(float)x / 255}};
        if (x % 3 == 0)
            canvas->call->write_image(canvas->device, texture, texel, (Pixels){&x, 0, FORMAT_L8}, ALPHA_KEEP);
        else
            canvas->call->clear(canvas->device,
                                &(DeviceTargets){{x % 3 == 1 ? texture : other}, .width = 1, .height = 1},
                                &clear);
        if (x % 3 == 2)
            canvas->call->copy_image(canvas->device, texture, 0, 0, other, texel);
        aim_at_column(canvas, x);
        if (x)
            redraw(canvas, CHANGED_RASTER);
        else
            canvas_cover(canvas);
    }
    expect_ramp(canvas);
    canvas_close(canvas);
}

static void released_objects_last_until_their_draws_are_done(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){200, 1});
    for (uint8_t x = 0; x < 200; x++) {
        DeviceProgram *program = canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_TEXTURE);
        GlslProgram *source = (GlslProgram *)program->source;
        DeviceSurface texture = {canvas_image(canvas, (ImageShape){FORMAT_L8, 1, 1, 1, 1, 1, true}), 0, 0};
        canvas->call->write_image(canvas->device, texture, (Rect){0, 0, 1, 1}, (Pixels){&x, 0, FORMAT_L8},
                                  ALPHA_KEEP);
        canvas->state.textures[0] =
            (DeviceTexture){texture.image, .mag_filter = FILTER_NEAREST, .min_filter = FILTER_NEAREST};
        aim_at_column(canvas, x);
        canvas_cover(canvas);
        canvas->call->release_image(canvas->device, canvas->images.items[--canvas->images.count]);
        canvas->call->release_buffer(canvas->device, canvas->buffers.items[--canvas->buffers.count]);
        canvas->call->release_program(canvas->device, canvas->programs.items[--canvas->programs.count]);
        glsl_program_release(source);
    }
    expect_ramp(canvas);
    canvas_close(canvas);
}

static void any_area_reads_back_either_way_up(void **state) {
    (void)state;
    static uint8_t rows[150][150][3];
    Dice dice = {1};
    Canvas *canvas = canvas_open((CanvasOptions){150, 150});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy) / 255., 0, 1); }");
    canvas_cover(canvas);
    for (int round = 0; round < 50; round++) {
        Rect area = {dice_int(&dice, 0, 100), dice_int(&dice, 0, 100), dice_int(&dice, 1, 49),
                     dice_int(&dice, 1, 49)};
        memset(rows, 0xff, sizeof rows);
        canvas->call->read_image(canvas->device, canvas->state.targets.colors[0], area,
                                 (Pixels){rows[149], -(ptrdiff_t)sizeof rows[0], FORMAT_RGB8});
        for (int32_t i = 0; i < 150 * 150; i++) {
            bool inside = i % 150 < area.width && i / 150 < area.height;
            assert_int_equal(rows[149 - i / 150][i % 150][0], inside ? area.x + i % 150 : 0xff);
            assert_int_equal(rows[149 - i / 150][i % 150][1], inside ? area.y + i / 150 : 0xff);
        }
    }
    canvas_close(canvas);
}

static void a_query_counts_samples_that_pass_even_if_they_are_cleared_away(void **state) {
    (void)state;
    static const struct {
        const char *source;
        Compare compare;
        uint64_t samples;
    } cases[] = {
        {"void main() {}", COMPARE_LESS, 210},
        {"void main() {}", COMPARE_GREATER, 0},
        {"void main() { if (gl_FragCoord.x < 69.) discard; }", COMPARE_LESS, 3},
        {"void main() { if (gl_FragCoord.x < 70.) discard; }", COMPARE_LESS, 0},
    };
    Canvas *canvas = canvas_open((CanvasOptions){70, 3});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DeviceQuery *query = canvas->call->create_query(canvas->device);
        canvas->state.tests =
            (DeviceTests){.depth_test = true, .depth_compare = cases[i].compare, .query = query};
        canvas_program(canvas, PLAIN_VERTEX_SHADER, cases[i].source);
        canvas_cover(canvas);
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas->call->finish_query(canvas->device, query);
        assert_int_equal(query->samples, cases[i].samples);
        canvas->call->release_query(canvas->device, query);
    }
    canvas_close(canvas);
}

// Other threads start on the geometry at once, which one thread alone would never have run.
static void an_endless_loop_that_is_cleared_away_loses_nothing(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        CpuOptions options = {.isa = isa_best(), .threads = threads, .draw_timeout = 1};
        Canvas *canvas = canvas_open((CanvasOptions){8, 8, .cpu = &options});
        canvas_program_300(canvas, "void main() { while (gl_VertexID >= 0) gl_Position.x += 1.; }",
                           "out vec4 c; void main() { c = vec4(1); }");
        canvas_draw(canvas, DRAW_POINTS, 50000);
        nanosleep(&(struct timespec){.tv_nsec = 20L * 1000 * 1000}, NULL);
        canvas_clear(canvas, 0, 1, 0, 1);
        assert_int_equal(canvas->device->loss, DEVICE_NOT_LOST);
        canvas_read(canvas);
        assert_int_equal(canvas->device->loss, DEVICE_NOT_LOST);
        assert_int_equal(canvas_pixel(canvas, 4, 4)[1], 255);
        canvas_close(canvas);
    }
}

// Only the pages that are touched take memory.
static void the_far_end_of_the_largest_cube_can_be_sampled(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    ImageShape shape = {FORMAT_RGBA8, DEVICE_MAX_SIZE, DEVICE_MAX_SIZE, 6, 1, 1, true, GLSL_TEXTURE_CUBE};
    DeviceImage *cube = canvas->call->create_image(canvas->device, &shape);
    if (cube) {
        Rect middle = {DEVICE_MAX_SIZE / 2, DEVICE_MAX_SIZE / 2, 1, 1};
        canvas->call->write_image(canvas->device, (DeviceSurface){cube, 0, 5}, middle,
                                  (Pixels){&(uint8_t){77}, 0, FORMAT_L8}, ALPHA_KEEP);
        canvas->state.textures[0] =
            (DeviceTexture){cube, .mag_filter = FILTER_NEAREST, .min_filter = FILTER_NEAREST};
        canvas_program(
            canvas, PLAIN_VERTEX_SHADER,
            "uniform samplerCube t; void main() { gl_FragColor = textureCube(t, vec3(0, 0, -1)); }");
        canvas_cover(canvas);
        canvas_read(canvas);
        assert_int_equal(canvas->pixels[0][0], 77);
        canvas->call->release_image(canvas->device, cube);
    }
    canvas_close(canvas);
    if (!cube)
        skip(); // The system will not promise 6 GiB.
}

static void memory_for_a_heavy_pass_is_given_back_after_light_ones(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_VARYING);
    canvas_attribute(canvas, 0, CORNERS, 2, 4);
    size_t before = canvas->device->working_size;
    canvas_submit(canvas, (DeviceDraw){DRAW_TRIANGLE_STRIP, .count = 4, .instances = 60000});
    canvas_read(canvas);
    assert_true(canvas->device->working_size > before + (6 << 20));
    for (int pass = 0; pass < 400; pass++) {
        canvas_draw(canvas, DRAW_TRIANGLE_STRIP, 4);
        canvas_read(canvas);
    }
    assert_true(canvas->device->working_size < before + (2 << 20));
    canvas_close(canvas);
}

static void a_draw_that_outlasts_the_timeout_loses_the_device(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){256, 256, .cpu = &(CpuOptions){isa_best(), 2, 20}});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_VARYING);
    canvas_add_colors(canvas);
    canvas_attribute(canvas, 0, CORNERS, 2, 4);
    canvas_submit(canvas, (DeviceDraw){DRAW_TRIANGLE_STRIP, .count = 4, .instances = INT32_MAX});
    canvas_read(canvas);
    assert_int_equal(canvas->device->loss, DEVICE_LOST_TO_TIMEOUT);
    canvas_close(canvas);
}

static void an_endless_loop_loses_the_device_and_is_named(void **state) {
    (void)state;
    if (isa_best() == ISA_INTERPRETER)
        skip(); // It would take a minute to spend the budget.
    Canvas *canvas = canvas_open((CanvasOptions){1, 1});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "void main() { float x = gl_FragCoord.x;\n\n"
                   "  while (x > -5.) x = x * .5 + gl_FragCoord.y;\n"
                   "  gl_FragColor = vec4(x); }");
    canvas_cover(canvas);
    canvas_read(canvas);
    assert_int_equal(canvas->device->loss, DEVICE_LOST_TO_LOOP);
    assert_int_equal(canvas->device->loop_stage, GLSL_FRAGMENT);
    assert_int_equal(canvas->device->loop_line, 3);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_keep_the_buffer_contents_they_were_given),
        cmocka_unit_test(draws_keep_their_uniforms),
        cmocka_unit_test(draws_keep_the_texture_contents_they_were_given),
        cmocka_unit_test(released_objects_last_until_their_draws_are_done),
        cmocka_unit_test(any_area_reads_back_either_way_up),
        cmocka_unit_test(a_query_counts_samples_that_pass_even_if_they_are_cleared_away),
        cmocka_unit_test(an_endless_loop_that_is_cleared_away_loses_nothing),
        cmocka_unit_test(the_far_end_of_the_largest_cube_can_be_sampled),
        cmocka_unit_test(memory_for_a_heavy_pass_is_given_back_after_light_ones),
        cmocka_unit_test(a_draw_that_outlasts_the_timeout_loses_the_device),
        cmocka_unit_test(an_endless_loop_loses_the_device_and_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
