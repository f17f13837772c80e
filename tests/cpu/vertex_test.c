// Attributes, draw modes, indices and instances.
#include "cpu/canvas.h"

#include <math.h>

enum {
    SIDE = 96,
    VERTICES = 9000, // Several jobs.
};

static const char *const SHOW_VARYING = "varying vec4 v; void main() { gl_FragColor = v; }";

static void attributes_convert_as_their_type_says(void **state) {
    (void)state;
    static const uint8_t bytes[] = {0xff, 0xff, 0x00, 0x80, 0xff, 0x7f, 0x33, 0x00, 0x00, 0x00, 0x20, 0x40};
    static const struct {
        DeviceAttribute layout;
        float expected[4];
    } cases[] = {
        {{.type = ATTRIBUTE_INT8, .size = 4}, {-1, -1, 0, -128}},
        {{.type = ATTRIBUTE_INT8, .size = 3, .offset = 3, .normalized = true}, {-1, -1.0F / 127, 1, 1}},
        {{.type = ATTRIBUTE_UINT8, .size = 3, .offset = 4, .normalized = true}, {1, 127.0F / 255, 0.2F, 1}},
        {{.type = ATTRIBUTE_INT16, .size = 4}, {-1, -32768, 32767, 51}},
        {{.type = ATTRIBUTE_INT16, .size = 2, .offset = 2, .normalized = true}, {-1, 1, 0, 1}},
        {{.type = ATTRIBUTE_UINT16, .size = 1, .normalized = true}, {1, 0, 0, 1}},
        {{.type = ATTRIBUTE_INT32, .size = 1}, {-2147418113.0F, 0, 0, 1}},
        {{.type = ATTRIBUTE_UINT32, .size = 1}, {2147549183.0F, 0, 0, 1}},
        {{.type = ATTRIBUTE_INT_2_10_10_10, .size = 4}, {-1, 63, 0, -2}},
        {{.type = ATTRIBUTE_UINT_2_10_10_10, .size = 4, .normalized = true}, {1, 63.0F / 1023, 0, 2.0F / 3}},
        {{.type = ATTRIBUTE_HALF, .size = 2, .offset = 8}, {0, 2.0625F, 0, 1}},
        {{.type = ATTRIBUTE_FLOAT, .size = 1, .offset = 8}, {2.5F, 0, 0, 1}},
        {{.type = ATTRIBUTE_FLOAT, .size = 2, .offset = 8}, {0, 0, 0, 1}}, // It does not fit in the buffer.
    };
    Canvas *canvas = canvas_open((CanvasOptions){1, 1, FORMAT_RGBA32F});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, SHOW_VARYING);
    for (size_t i = 0; i < COUNT_OF(cases) - canvas->is_driver; i++) {
        DeviceAttribute *attribute = &canvas->state.attributes[1];
        *attribute = cases[i].layout;
        attribute->buffer = canvas_buffer(canvas, bytes, sizeof bytes);
        // Only the first vertex is in the buffer. The CPU clamps the others to it, and a driver need not.
        attribute->stride = canvas->is_driver ? 0 : 252;
        canvas_cover(canvas);
        const float *seen = canvas_read_floats(canvas)[0];
        for (int c = 0; c < 4; c++)
            assert_true(fabsf(seen[c] - cases[i].expected[c]) <= (canvas->is_driver ? 1e-6F : 0));
    }
    canvas_close(canvas);
}

// The corners of primitive i, by section 2.7.1 of OpenGL ES 3.0. Returns their number, or 0 past the end.
static uint32_t corners_of(DrawMode mode, uint32_t i, uint32_t count, uint32_t corners[3]) {
    const uint32_t all[][4] = {
        [DRAW_POINTS] = {1, i},
        [DRAW_LINES] = {2, 2 * i, 2 * i + 1},
        [DRAW_LINE_LOOP] = {2, i, i + 1 == count ? 0 : i + 1},
        [DRAW_LINE_STRIP] = {2, i, i + 1},
        [DRAW_TRIANGLES] = {3, 3 * i, 3 * i + 1, 3 * i + 2},
        [DRAW_TRIANGLE_STRIP] = {3, i + i % 2, i + 1 - i % 2, i + 2},
        [DRAW_TRIANGLE_FAN] = {3, 0, i + 1, i + 2},
    };
    memcpy(corners, &all[mode][1], sizeof(uint32_t[3]));
    return corners[all[mode][0] - 1] < count ? all[mode][0] : 0;
}

// Each instance is drawn by itself, as a plain list, with its attribute as a constant.
static void draw_as_lists(Canvas *canvas, DeviceDraw draw, const uint32_t *ids, float (*vertices)[4],
                          float (*per_instance)[4]) {
    static float list[3 * VERTICES][4];
    uint32_t count = 0;
    uint32_t corners[3];
    uint32_t size = corners_of(draw.mode, 0, draw.count, corners);
    for (uint32_t i = 0; corners_of(draw.mode, i, draw.count, corners); i++)
        for (uint32_t k = 0; k < size; k++)
            memcpy(list[count++], vertices[ids[corners[k]]], sizeof list[0]);
    canvas_attribute(canvas, 0, list, 4, count);
    for (uint32_t i = 0; i < draw.instances; i++) {
        canvas->state.attributes[1] = (DeviceAttribute){0};
        memcpy(canvas->state.attributes[1].constant, per_instance[i / 3], sizeof per_instance[0]);
        canvas_draw(canvas, (const DrawMode[]){0, DRAW_POINTS, DRAW_LINES, DRAW_TRIANGLES}[size], count);
    }
}

static DeviceDraw random_draw(Canvas *canvas, Dice *dice, DrawMode mode, uint32_t index_size, uint32_t *ids) {
    static uint8_t bytes[4 * VERTICES];
    bool large = dice_one_in(dice, 2);
    DeviceDraw draw = {mode,
                       NULL,
                       index_size,
                       4 * (uint32_t)dice_int(dice, 0, 9),
                       (uint32_t)dice_int(dice, 3, large ? VERTICES - 40 : 30),
                       (uint32_t)dice_int(dice, 1, large ? 2 : 300)};
    int32_t last = index_size == 1 || dice_one_in(dice, 2) ? 255 : VERTICES - 1;
    for (uint32_t i = 0; i < draw.count; i++) {
        ids[i] = index_size ? (uint32_t)dice_int(dice, 0, last) : draw.first + i;
        memcpy(&bytes[draw.first + i * index_size], &ids[i], index_size);
    }
    if (index_size)
        draw.indices = canvas_buffer(canvas, bytes, draw.first + draw.count * index_size);
    return draw;
}

static void every_mode_and_index_type_draws_what_its_list_would(void **state) {
    (void)state;
    static float vertices[VERTICES][4];
    static uint32_t ids[VERTICES];
    static uint8_t direct[SIDE * SIDE][4];
    Dice dice = {1};
    for (int i = 0; i < 4 * VERTICES; i++)
        vertices[i / 4][i % 4] = dice_float(&dice, -1, 1);
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE});
    canvas_program(canvas,
                   "attribute vec4 a0, a1; varying vec4 v;"
                   "void main() { gl_Position = vec4(a0.xy * .4 + a1.xy * .6, 0, 1); v = abs(a0 * a1); }",
                   "varying vec4 v; void main() { gl_FragColor = vec4(v.xyz, gl_FrontFacing); }");
    for (uint32_t round = 0; round < 7 * 4 * 2; round++) {
        DeviceDraw draw = random_draw(canvas, &dice, round % 7, (1 << round / 7 % 4) / 2, ids);
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_attribute(canvas, 0, vertices, 4, VERTICES);
        canvas_attribute(canvas, 1, vertices, 4, 100);
        canvas->state.attributes[1].divisor = 3;
        canvas_submit(canvas, draw);
        canvas_read(canvas);
        memcpy(direct, canvas->pixels, sizeof direct);

        canvas_clear(canvas, 0, 0, 0, 0);
        draw_as_lists(canvas, draw, ids, vertices, vertices);
        canvas_read(canvas);
        assert_memory_equal(direct, canvas->pixels, sizeof direct);
        assert_memory_not_equal(direct, direct + 1, sizeof direct - sizeof direct[0]);
    }
    canvas_close(canvas);
}

static void a_restart_index_ends_the_primitive(void **state) {
    (void)state;
    static const uint16_t indices[] = {0xffff, 0, 1, 2, 3, 0xffff, 0xffff, 4, 5, 0xffff, 6, 7, 8, 9, 1};
    static const uint32_t runs[][2] = {{1, 4}, {7, 2}, {10, 5}};
    static uint8_t restarted[SIDE * SIDE][4];
    Dice dice = {2};
    float vertices[10][2];
    for (int i = 0; i < 20; i++)
        vertices[i / 2][i % 2] = dice_float(&dice, -1, 1);
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "void main() { gl_FragColor = vec4(gl_FrontFacing, 1, 0, 0) / 9.; }");
    canvas_add_colors(canvas);
    canvas_attribute(canvas, 0, vertices, 2, 10);
    DeviceBuffer *buffer = canvas_buffer(canvas, indices, sizeof indices);
    for (DrawMode mode = DRAW_POINTS; mode <= DRAW_TRIANGLE_FAN; mode++) {
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_submit(canvas, (DeviceDraw){mode, buffer, 2, 0, COUNT_OF(indices), 2, .restarts = true});
        canvas_read(canvas);
        memcpy(restarted, canvas->pixels, sizeof restarted);
        canvas_clear(canvas, 0, 0, 0, 0);
        for (size_t i = 0; i < COUNT_OF(runs); i++)
            canvas_submit(canvas, (DeviceDraw){mode, buffer, 2, 2 * runs[i][0], runs[i][1], 2});
        canvas_read(canvas);
        assert_memory_equal(restarted, canvas->pixels, sizeof restarted);
    }
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_convert_as_their_type_says),
        cmocka_unit_test(every_mode_and_index_type_draws_what_its_list_would),
        cmocka_unit_test(a_restart_index_ends_the_primitive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
