// Which pixels a primitive covers, and what it interpolates there, against plain models of the rules.
#include "cpu/canvas.h"
#include "cpu/tiling.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 128, // A power of two, so that subpixel positions survive the trip through clip space.
    CENTER = SUBPIXELS / 2,
};

static const char *const FOUR_LEVELS = "void main() { gl_FragColor = vec4(4. / 255.); }";

static Canvas *open_counting(bool multisample) {
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = multisample});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, FOUR_LEVELS);
    canvas_add_colors(canvas);
    return canvas;
}

// Often on a pixel's centre or corner, where the rules for ties matter.
static Point random_point(Dice *dice, Point near, int32_t spread) {
    Point at = {near.x + dice_int(dice, -spread, spread), near.y + dice_int(dice, -spread, spread)};
    int32_t coarse = dice_one_in(dice, 2) ? ~(CENTER - 1) : ~0;
    return (Point){at.x & coarse, at.y & coarse};
}

static void draw_random(Canvas *canvas, Dice *dice, DrawMode mode, Point *at, uint32_t count) {
    Point middle = random_point(dice, (Point){SIDE * CENTER, SIDE * CENTER}, SIDE * CENTER);
    int32_t spread = SUBPIXELS << dice_int(dice, 0, 12);
    float positions[3][2];
    for (uint32_t i = 0; i < count; i++) {
        at[i] = random_point(dice, middle, count == 1 ? 0 : spread);
        positions[i][0] = (float)at[i].x / (SIDE * CENTER) - 1;
        positions[i][1] = (float)at[i].y / (SIDE * CENTER) - 1;
    }
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_attribute(canvas, 0, positions, 2, count);
    canvas_draw(canvas, mode, count);
    canvas_read(canvas);
}

// The sample is moved a hair to the right, and far less upwards.
static bool triangle_has(const Point at[3], Point sample) {
    int sides = 0;
    for (int i = 0; i < 3; i++) {
        Point from = at[i];
        int64_t dx = at[(i + 1) % 3].x - from.x;
        int64_t dy = at[(i + 1) % 3].y - from.y;
        int64_t side = dx * (sample.y - from.y) - dy * (sample.x - from.x);
        side = side ? side : -dy;
        side = side ? side : dx;
        sides += (side > 0) - (side < 0);
    }
    return abs(sides) == 3;
}

static bool square_has(const Point at[2], Point sample) {
    return sample.x >= at[0].x && sample.x < at[1].x && sample.y >= at[0].y && sample.y < at[1].y;
}

static void expect_samples(const Canvas *canvas, uint32_t samples, bool (*has)(const Point *, Point),
                           const Point *at) {
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            uint32_t count = 0;
            for (uint32_t s = 0; s < samples; s++)
                count += has(at, (Point){x * SUBPIXELS + sample_position(samples, s).x,
                                         y * SUBPIXELS + sample_position(samples, s).y});
            assert_int_equal(canvas_pixel(canvas, x, y)[0], 4 * count / samples);
        }
    }
}

static void triangles_and_points_cover_the_samples_inside_them(void **state) {
    (void)state;
    Dice dice = {1};
    for (uint32_t samples = 1; samples <= DEVICE_SAMPLES; samples *= DEVICE_SAMPLES) {
        Canvas *canvas = open_counting(samples > 1);
        for (int round = 0; round < 100; round++) {
            Point at[3];
            draw_random(canvas, &dice, DRAW_TRIANGLES, at, 3);
            expect_samples(canvas, samples, triangle_has, at);

            int32_t half = dice_int(&dice, 4, 400) * 32;
            canvas->state.attributes[1].constant[0] = (float)half / CENTER;
            draw_random(canvas, &dice, DRAW_POINTS, at, 1);
            expect_samples(canvas, samples, square_has,
                           (Point[]){{at[0].x - half, at[0].y - half}, {at[0].x + half, at[0].y + half}});
        }
        canvas_close(canvas);
    }
}

// Clips the line to the diamond's four sides, and sees whether it leaves before it ends.
static bool exits_diamond(const Point at[2], int32_t x, int32_t y) {
    double start[2] = {at[0].x - 1e-3 - (x * SUBPIXELS + CENTER), at[0].y - 1e-8 - (y * SUBPIXELS + CENTER)};
    double enter = 0;
    double leave = INFINITY;
    for (int side = 0; side < 4; side++) {
        double normal[2] = {side & 1 ? 1 : -1, side & 2 ? 1 : -1};
        double room = CENTER - (normal[0] * start[0] + normal[1] * start[1]);
        double speed = normal[0] * (at[1].x - at[0].x) + normal[1] * (at[1].y - at[0].y);
        if (speed > 0)
            leave = fmin(leave, room / speed);
        else if (speed < 0)
            enter = fmax(enter, room / speed);
        else if (room <= 0)
            return false;
    }
    return enter < leave && leave < 1;
}

static void lines_cover_the_diamonds_that_they_exit(void **state) {
    (void)state;
    Dice dice = {2};
    Canvas *canvas = open_counting(false);
    for (int round = 0; round < 400; round++) {
        Point at[2];
        draw_random(canvas, &dice, DRAW_LINES, at, 2);
        for (int32_t y = 0; y < SIDE; y++)
            for (int32_t x = 0; x < SIDE; x++)
                if (canvas_pixel(canvas, x, y)[0] != 4 * exits_diamond(at, x, y))
                    fail_msg("pixel %d, %d of the line from %d, %d to %d, %d", x, y, at[0].x, at[0].y,
                             at[1].x, at[1].y);
    }
    canvas_close(canvas);
}

static void a_multisampled_line_is_one_pixel_wide(void **state) {
    (void)state;
    Canvas *canvas = open_counting(true);
    canvas_attribute(canvas, 0, (float[]){-0.75F, -0.5F, 0.25F, 0.25F}, 2, 2); // 80 pixels long
    canvas_draw(canvas, DRAW_LINES, 2);
    canvas_read(canvas);
    int samples = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        samples += canvas->pixels[i][0];
    assert_in_range(samples, 4 * 78, 4 * 82);
    canvas_close(canvas);
}

// The camera is inside a lumpy sphere, so faces cross the near plane, the guard band and w = 0.
static void a_closed_mesh_around_the_eye_covers_every_sample_once(void **state) {
    (void)state;
    enum {
        RINGS = 5,
        STEPS = 7
    };
    Dice dice = {3};
    for (int round = 0; round < 60; round++) {
        float positions[RINGS + 1][STEPS][4];
        uint8_t indices[RINGS][STEPS][6];
        float turn = dice_float(&dice, 0, 6);
        float zoom = dice_float(&dice, 0.2F, 2) * (round % 3 ? 1.0F : 500);
        for (int ring = 0; ring <= RINGS; ring++) {
            for (int step = 0; step < STEPS; step++) {
                float across = ring % RINGS ? sinf((float)(ring * M_PI / RINGS)) : 0;
                float angle = turn + (float)(step * 2 * M_PI / STEPS);
                float radius = ring % RINGS ? dice_float(&dice, 1, 3) : 2;
                float w = radius * across * cosf(angle);
                memcpy(positions[ring][step],
                       (float[]){zoom * radius * across * sinf(angle),
                                 zoom * radius * cosf((float)(ring * M_PI / RINGS)), w - 0.001F, w},
                       16);
                uint8_t a = (uint8_t)(ring * STEPS + step);
                uint8_t b = (uint8_t)(ring * STEPS + (step + 1) % STEPS);
                if (ring < RINGS)
                    memcpy(indices[ring][step], (uint8_t[]){a, b, a + STEPS, b, b + STEPS, a + STEPS}, 6);
            }
        }
        Canvas *canvas = open_counting(round % 2);
        canvas_attribute(canvas, 0, positions, 4, (size_t)(RINGS + 1) * STEPS);
        canvas_submit(canvas, (DeviceDraw){DRAW_TRIANGLES, canvas_buffer(canvas, indices, sizeof indices), 1,
                                           0, sizeof indices, 1});
        canvas_read(canvas);
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(canvas->pixels[i][0], 4);
        canvas_close(canvas);
    }
}

// With the clip position as a varying, each pixel can tell what it should have been given.
static void varyings_and_frag_coord_are_perspective_correct(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "varying vec4 v; void main() {"
                   "  vec4 expected = vec4((v.xyz / v.w * .5 + .5) * vec3(128, 128, 1), 1. / v.w);"
                   "  gl_FragColor = (gl_FragCoord - expected) * vec4(1, 1, 100, 10) + 1.; }");
    float corners[] = {-9, -3, 2, 4, 7, -2, 0.5F, 2, 0, 6, -2, 1}; // The last is before the near plane.
    canvas_attribute(canvas, 0, corners, 4, 3);
    canvas_attribute(canvas, 1, corners, 4, 3);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    float(*pixels)[4] = canvas_read_floats(canvas);
    int drawn = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        drawn += pixels[i][0] != 0;
        for (int c = 0; pixels[i][0] != 0 && c < 4; c++)
            assert_float_equal(pixels[i][c], 1, 0.01);
    }
    assert_true(drawn > SIDE * SIDE / 2);
    canvas_close(canvas);
}

static void point_coord_starts_at_the_top_left(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){4, 4});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "void main() { gl_FragColor = vec4(gl_PointCoord * 8. / 255., gl_FrontFacing, 1); }");
    canvas->state.attributes[1].constant[0] = 4;
    canvas_attribute(canvas, 0, (float[]){0, 0, 0, 7}, 4, 1);
    canvas_draw(canvas, DRAW_POINTS, 1);
    canvas_read(canvas);
    assert_memory_equal(canvas_pixel(canvas, 0, 3), ((uint8_t[]){1, 1, 255, 255}), 4);
    assert_memory_equal(canvas_pixel(canvas, 2, 0), ((uint8_t[]){5, 7, 255, 255}), 4);
    canvas_close(canvas);
}

static void vertices_that_are_not_finite_draw_nothing(void **state) {
    (void)state;
    Canvas *canvas = open_counting(false);
    for (int i = 0; i < 8; i++) {
        float corners[] = {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1};
        corners[i / 2] = i % 2 ? NAN : INFINITY;
        canvas_attribute(canvas, 0, corners, 4, 3);
        canvas_draw(canvas, DRAW_TRIANGLES, 3);
        canvas_draw(canvas, DRAW_LINES, 2);
        canvas_draw(canvas, DRAW_POINTS, 1);
    }
    canvas_read(canvas);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(canvas->pixels[i][0], 0);
    canvas_close(canvas);
}

static void polygon_offset_moves_depth_by_the_slope_and_by_units(void **state) {
    (void)state;
    static const struct {
        float slope, factor, units;
        bool wins;
    } cases[] = {
        {0, 0, -1, true}, {0, -9, 0, false}, {0.5F, -1, 0, true}, {0.5F, 1, -50, false}, {0.5F, 0, 0, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Canvas *canvas = open_counting(false);
        canvas_program(canvas,
                       "attribute vec2 a0; uniform float slope; void main() { gl_Position = vec4(a0, .4 + "
                       "a0.x * slope, 1); }",
                       FOUR_LEVELS);
        *canvas_uniform(canvas, "slope") = cases[i].slope;
        canvas->state.tests =
            (DeviceTests){.depth_test = true, .depth_write = true, .depth_compare = COMPARE_LESS};
        canvas_cover(canvas);
        canvas->state.raster.offset_factor = cases[i].factor;
        canvas->state.raster.offset_units = cases[i].units;
        canvas_cover(canvas);
        canvas_read(canvas);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            assert_int_equal(canvas->pixels[pixel][0], cases[i].wins ? 8 : 4);
        canvas_close(canvas);
    }
}

// A small decal lies on a floor that runs from behind the eye to the horizon.
static void one_unit_of_offset_lifts_a_decal_off_a_slope(void **state) {
    (void)state;
    for (int height = 1; height <= 8; height++) {
        Canvas *canvas = open_counting(false);
        canvas_program(canvas,
                       "attribute vec2 a0; uniform vec3 u;"
                       "void main() { vec2 p = a0 * u.x + vec2(0, u.y); gl_Position = vec4(p.x, -u.z, p.y * "
                       "1.0002 - .2, p.y); }",
                       FOUR_LEVELS);
        canvas->state.tests =
            (DeviceTests){.depth_test = true, .depth_write = true, .depth_compare = COMPARE_LESS};
        memcpy(canvas_uniform(canvas, "u"), (float[]){300, 0, 0.37F * (float)height}, sizeof(float[3]));
        canvas_cover(canvas);
        memcpy(canvas_uniform(canvas, "u"), (float[]){2, 6}, sizeof(float[2]));
        canvas->state.raster.offset_units = -1;
        canvas_cover(canvas);
        canvas->state.tests.depth_test = false;
        canvas_cover(canvas);
        canvas_read(canvas);
        int decal = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            assert_int_not_equal(canvas->pixels[pixel][0], 8);
            decal += canvas->pixels[pixel][0] == 12;
        }
        assert_true(decal > 50);
        canvas_close(canvas);
    }
}

// Depth runs from z = -3 at the bottom to 3 at the top, and each row reports its own.
static void clip_control_and_depth_clamp_move_the_planes(void **state) {
    (void)state;
    for (int options = 0; options < 8; options++) {
        Canvas *canvas = canvas_open((CanvasOptions){1, 12, FORMAT_RGBA32F});
        canvas_program(canvas, "attribute vec2 a0; void main() { gl_Position = vec4(a0, 3. * a0.y, 1); }",
                       "void main() { gl_FragColor = vec4(gl_FragCoord.z, gl_FrontFacing, 0, 0); }");
        DeviceRaster *raster = &canvas->state.raster;
        raster->flips_y = options & 1;
        raster->depth_from_zero = options & 2;
        raster->clamps_depth = options & 4;
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (int y = 0; y < 12; y++) {
            double z = (y - 5.5) / (raster->flips_y ? -2 : 2);
            double depth = raster->depth_from_zero ? z : (z + 1) / 2;
            bool drawn = raster->clamps_depth || (depth > 0 && depth < 1);
            float seen = canvas->is_driver ? CLAMP(pixels[y][0], 0, 1) : pixels[y][0]; // It may clamp later.
            assert_float_equal(seen, drawn ? CLAMP(depth, 0, 1) : 0, 1e-5);
            assert_true(pixels[y][1] == drawn);
        }
        canvas_close(canvas);
    }
}

static void a_triangle_of_any_finite_size_covers_the_picture(void **state) {
    (void)state;
    for (int exponent = 2; exponent < 127; exponent += 4) {
        float size = ldexpf(1.3F, exponent);
        Canvas *canvas = open_counting(false);
        canvas_attribute(canvas, 0, (float[]){-size, -size, size, -size, 0, size}, 2, 3);
        canvas_draw(canvas, DRAW_TRIANGLES, 3);
        canvas_read(canvas);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            assert_int_equal(canvas->pixels[pixel][0], 4);
        canvas_close(canvas);
    }
}

// The near plane cuts off the top, which leaves four sides and no diagonal.
static void an_outline_follows_the_clipped_triangle(void **state) {
    (void)state;
    static uint8_t outline[SIDE * SIDE][4];
    Canvas *canvas = open_counting(false);
    canvas->state.raster.draws_outlines = true;
    canvas_attribute(canvas, 0, (float[]){-0.75F, -0.5F, 0, 0.75F, -0.5F, 0, 0.25F, 1, -2}, 3, 3);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    canvas_read(canvas);
    memcpy(outline, canvas->pixels, sizeof outline);
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_attribute(canvas, 0, (float[]){-0.75F, -0.5F, 0.75F, -0.5F, 0.5F, 0.25F, -0.25F, 0.25F}, 2, 4);
    canvas_draw(canvas, DRAW_LINE_LOOP, 4);
    canvas_read(canvas);
    assert_memory_equal(outline, canvas->pixels, sizeof outline);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_and_points_cover_the_samples_inside_them),
        cmocka_unit_test(lines_cover_the_diamonds_that_they_exit),
        cmocka_unit_test(a_multisampled_line_is_one_pixel_wide),
        cmocka_unit_test(a_closed_mesh_around_the_eye_covers_every_sample_once),
        cmocka_unit_test(varyings_and_frag_coord_are_perspective_correct),
        cmocka_unit_test(point_coord_starts_at_the_top_left),
        cmocka_unit_test(one_unit_of_offset_lifts_a_decal_off_a_slope),
        cmocka_unit_test(a_triangle_of_any_finite_size_covers_the_picture),
        cmocka_unit_test(clip_control_and_depth_clamp_move_the_planes),
        cmocka_unit_test(an_outline_follows_the_clipped_triangle),
        cmocka_unit_test(vertices_that_are_not_finite_draw_nothing),
        cmocka_unit_test(polygon_offset_moves_depth_by_the_slope_and_by_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
