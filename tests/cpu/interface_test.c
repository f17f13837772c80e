// What GLSL ES 3.00 exchanges with the renderer: kinds of varyings, integers, tables and uniform blocks.
#include "cpu/canvas.h"

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE,
};

static const char POSITION_ONLY[] = "in vec4 a0; void main() { gl_Position = a0; }";

static uint32_t (*read_words(Canvas *canvas, uint32_t draw_buffer, Format format))[4] {
    void *words = arena_allocate_array(&canvas->arena, PIXELS, sizeof(uint32_t[4]));
    canvas->call->read_image(canvas->device, canvas->state.targets.colors[draw_buffer],
                             (Rect){0, 0, SIDE, SIDE}, (Pixels){words, sizeof(uint32_t[SIDE][4]), format});
    return words;
}

static void a_flat_varying_is_the_last_vertexs_even_if_that_is_clipped_away(void **state) {
    (void)state;
    static const struct {
        DrawMode mode;
        uint32_t vertices; // A bit for each whose value should show.
    } cases[] = {{DRAW_LINES, 0xa},     {DRAW_LINE_STRIP, 0xe},     {DRAW_LINE_LOOP, 0xf},
                 {DRAW_TRIANGLES, 0x4}, {DRAW_TRIANGLE_STRIP, 0xc}, {DRAW_TRIANGLE_FAN, 0xc}};
    static const float depths[][4] = {{0, 0, 0, 0}, {0, -2, 0, 2}, {2, 0, -2, 0}};
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32UI});
    // As floats these would be a denormal, a signalling NaN and an infinity. A smooth one lies between them.
    canvas_program_300(canvas,
                       "in vec4 a0; flat out uint id; out float one; flat out uvec2 odd; void main() { "
                       "gl_Position = a0; one = 1.;"
                       "  id = 1u << gl_VertexID; odd = uvec2(0x7f800000u + id, 0xff800000u); }",
                       "flat in uint id; in float one; flat in uvec2 odd; out uvec4 color;"
                       "void main() { color = uvec4(id, odd, round(one)); }");
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(depths); i++) {
        const float *z = depths[i % COUNT_OF(depths)];
        canvas_attribute(canvas, 0,
                         (float[]){-.9F, -.9F, z[0], .9F, -.8F, z[1], .2F, .3F, z[2], -.8F, .9F, z[3]}, 3, 4);
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_draw(canvas, cases[i / COUNT_OF(depths)].mode, 4);
        uint32_t(*pixels)[4] = read_words(canvas, 0, FORMAT_RGBA32UI);
        uint32_t seen = 0;
        for (int k = 0; k < PIXELS; k++) {
            uint32_t id = pixels[k][0];
            if (id)
                assert_memory_equal(pixels[k], ((uint32_t[]){id, 0x7f800000 + id, 0xff800000, 1}),
                                    sizeof pixels[k]);
            seen |= id;
        }
        assert_int_equal(seen, cases[i / COUNT_OF(depths)].vertices);
    }
    canvas_close(canvas);
}

// The varying is 0 along a slanting edge. Red shows a centroid value outside the triangle, green a plain one,
// and blue a whole pixel in which they differ.
static void a_centroid_varying_stays_inside_its_triangle(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = true});
    canvas_program_300(
        canvas,
        "in vec3 a0; centroid out float inside; out float plain;"
        "void main() { gl_Position = vec4(a0.xy, 0, 1); inside = plain = a0.z; }",
        "centroid in float inside; in float plain; out vec4 color;"
        "void main() { color = vec4(inside < -1e-3, plain < -1e-3, plain > .1 && plain != inside, 1); }");
    // Inside the viewport, since clipping may cut a triangle into several, each with centroids of its own.
    canvas_attribute(canvas, 0, (float[]){-1, -.7F, 0, 1, .2F, 0, 0, 1, 1}, 3, 3);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    canvas_read(canvas);
    int outside = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(canvas->pixels[i][0], 0);
        outside += canvas->pixels[i][1] > 0;
        if (canvas->pixels[i][3] == 255)
            assert_int_equal(canvas->pixels[i][2], 0);
    }
    assert_in_range(outside, 1, SIDE);
    canvas_close(canvas);
}

static void integer_attributes_reach_integer_targets_unchanged(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32I});
    canvas->state.targets.colors[2].image =
        canvas_image(canvas, (ImageShape){FORMAT_RG16UI, SIDE, SIDE, 1, 1, 1, true});
    canvas->state.targets.colors[3].image =
        canvas_image(canvas, (ImageShape){FORMAT_RGBA8I, SIDE, SIDE, 1, 1, 1});
    canvas_program_300(
        canvas,
        "in vec4 a0; in ivec4 a1; in uvec4 a2; flat out ivec4 i; flat out uvec4 u;"
        "void main() { gl_Position = a0; i = a1; u = a2; }",
        "flat in ivec4 i; flat in uvec4 u; layout(location = 0) out ivec4 wide; layout(location = 2) out "
        "uvec2 pair;"
        "layout(location = 3) out ivec4 narrow;"
        "void main() { wide = ivec4(i.xw, u.xw); pair = u.yz; narrow = ivec4(i.y, -128, 127, i.z); }");
    canvas->state.attributes[1] = (DeviceAttribute){canvas_buffer(canvas, (int16_t[]){-32768, -5}, 4),
                                                    .divisor = 1,
                                                    .stride = 4,
                                                    .type = ATTRIBUTE_INT16,
                                                    .size = 2,
                                                    .is_integer = true};
    canvas->state.attributes[2] = (DeviceAttribute){.is_integer = true};
    memcpy(canvas->state.attributes[2].constant, (uint32_t[]){0x7f800001, 65535, 3, 0xffffffff},
           sizeof(uint32_t[4]));
    canvas_add_colors(canvas); // Integers are never blended.
    canvas_cover(canvas);
    canvas_cover(canvas);
    assert_memory_equal(read_words(canvas, 0, FORMAT_RGBA32I)[7], ((int32_t[]){-32768, 1, 0x7f800001, -1}),
                        16);
    assert_memory_equal(read_words(canvas, 2, FORMAT_RGBA32UI)[7], ((uint32_t[]){65535, 3, 0, 1}), 16);
    assert_memory_equal(read_words(canvas, 3, FORMAT_RGBA32I)[7], ((int32_t[]){-5, -128, 127, 0}), 16);
    canvas_close(canvas);
}

// Each instance is a row of points, placed by a table and coloured by another.
static void vertices_know_their_index_and_instance_without_attributes(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32UI});
    canvas_program_300(
        canvas,
        "const int columns[] = int[](9, 8, 7, 6, 5, 4, 3, 2, 1, 0); flat out ivec2 ids;"
        "void main() { ids = ivec2(gl_VertexID, gl_InstanceID);"
        "  gl_Position = vec4((vec2(columns[ids.x], ids.y) + .5) / 8. - 1., 0, 1); }",
        "const int squares[] = int[](0, 1, 4, 9, 16, 25, 36, 49, 64, 81); flat in ivec2 ids; out uvec4 color;"
        "void main() { color = uvec4(ids, squares[ids.x], 1); }");
    canvas_submit(canvas, (DeviceDraw){DRAW_POINTS, .first = 6, .count = 4, .instances = SIDE});
    canvas_submit(canvas,
                  (DeviceDraw){DRAW_POINTS, canvas_buffer(canvas, (uint8_t[]){9, 5, 0, 3, 1, 4, 2}, 7), 1,
                               .first = 1, .count = 6, .instances = SIDE});
    uint32_t(*pixels)[4] = read_words(canvas, 0, FORMAT_RGBA32UI);
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t id = 0; id < 10; id++)
            assert_memory_equal(pixels[y * SIDE + 9 - id], ((uint32_t[]){id, y, id * id, 1}),
                                sizeof pixels[0]);
    canvas_close(canvas);
}

// No draw is told that anything changed but its scissor: writing to a buffer changes no state.
static void each_draw_sees_its_blocks_as_they_were(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F});
    canvas_program_300(
        canvas,
        "uniform Small { float scale; }; in vec4 a0; flat out float v; void main() { gl_Position = a0; v = "
        "scale * 2.; }",
        "uniform Small { float scale; }; uniform Large { vec4 rows[4000]; }; flat in float v; out vec4 color;"
        "void main() { color = vec4(v, sqrt(scale), rows[3999].x + 1., rows[int(gl_FragCoord.y) * 3999].x); "
        "}");
    static float zeros[4001][4];
    DeviceBuffer *buffers[] = {canvas_buffer(canvas, zeros, 512), canvas_buffer(canvas, zeros, sizeof zeros)};
    for (int i = 0; i < 2; i++) {
        bool is_large = canvas->state.program->source->blocks[i].size > 16;
        canvas->state.blocks[i] = (DeviceRange){buffers[is_large], is_large ? 16 : 256};
    }
    canvas_cover(canvas);
    for (int32_t x = 0; x < SIDE; x++) {
        canvas->call->write_buffer(canvas->device, buffers[0], 256, (Bytes){&(float){(float)(x * x)}, 4});
        if (x % 4 == 0)
            memcpy((float(*)[4])canvas->call->edit_buffer(canvas->device, buffers[1]) + 4000,
                   &(float){(float)x}, 4);
        canvas->state.raster.scissor = (Rect){x, 0, 1, SIDE};
        DeviceDraw draw = {DRAW_TRIANGLE_STRIP, .count = 4, .instances = 1};
        assert_true(canvas->call->draw(canvas->device, &canvas->state, CHANGED_RASTER, &draw));
    }
    float(*pixels)[4] = canvas_read_floats(canvas);
    for (int x = 0; x < SIDE; x++) {
        float edited = (float)(x & ~3);
        assert_memory_equal(pixels[5 * SIDE + x],
                            ((float[]){(float)(2 * x * x), (float)x, edited + 1, edited}), 16);
    }
    canvas_close(canvas);
}

// The stride is below zero in the pixels just outside the triangle, which share quads with those inside.
static void pixels_outside_a_triangle_hang_no_loop(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE});
    canvas_program_300(
        canvas, POSITION_ONLY,
        "out vec4 color; void main() { float stride = 16.25 - gl_FragCoord.x - gl_FragCoord.y, way = 0.;"
        "  while (way < 30.) way += stride; color = vec4(way / 30.); }");
    canvas_attribute(canvas, 0, (float[]){-1, -1, 1.02F, -1, -1, 1.02F}, 2, 3);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    canvas_read(canvas);
    assert_int_equal(canvas->device->loss, DEVICE_NOT_LOST);
    assert_int_equal(canvas_pixel(canvas, 7, 8)[0], 255);
    canvas_close(canvas);
}

static void no_fragment_is_taken_for_a_helper_in_a_long_loop(void **state) {
    (void)state;
    static const DrawMode modes[] = {DRAW_POINTS, DRAW_LINE_STRIP, DRAW_TRIANGLE_STRIP};
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = i % 2});
        canvas_program_300(
            canvas, "in vec4 a0; void main() { gl_Position = a0; gl_PointSize = 5.; }",
            "out vec4 color; void main() { float n = 0.; while (n < 2500. + gl_FragCoord.x) n++;"
            "  color = vec4(n < 2500., 1, 0, 1); }");
        canvas_attribute(canvas, 0, (float[]){-1, -1, 3, -1, -1, 1, .5F, .7F}, 2, 4);
        canvas_draw(canvas, modes[i / 2], 4);
        canvas_read(canvas);
        int drawn = 0;
        for (int k = 0; k < PIXELS; k++) {
            assert_int_equal(canvas->pixels[k][0], 0);
            drawn += canvas->pixels[k][1] > 0;
        }
        assert_in_range(drawn, SIDE, PIXELS);
        canvas_close(canvas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_varying_is_the_last_vertexs_even_if_that_is_clipped_away),
        cmocka_unit_test(a_centroid_varying_stays_inside_its_triangle),
        cmocka_unit_test(integer_attributes_reach_integer_targets_unchanged),
        cmocka_unit_test(vertices_know_their_index_and_instance_without_attributes),
        cmocka_unit_test(each_draw_sees_its_blocks_as_they_were),
        cmocka_unit_test(pixels_outside_a_triangle_hang_no_loop),
        cmocka_unit_test(no_fragment_is_taken_for_a_helper_in_a_long_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
