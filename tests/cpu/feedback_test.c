// Transform feedback: what is written, where, and who sees it when.
#include "cpu/canvas.h"

enum {
    MANY = 5000, // Vertices: enough for several jobs.
};

static const char NO_COLOR[] = "void main() {}";

static DeviceBuffer *blank_buffer(Canvas *canvas, size_t words) {
    return canvas_buffer(canvas, arena_allocate_array(&canvas->arena, words, 4), 4 * words);
}

// The vertices left over from whole primitives are not captured.
static void interleaved_words_follow_vertices_then_instances(void **state) {
    (void)state;
    static const char *const names[] = {"ids", "list[1]", "gl_PointSize", "unset", "gl_Position"};
    static const DrawMode modes[] = {DRAW_POINTS, DRAW_LINES, DRAW_TRIANGLES};
    Canvas *canvas = canvas_open((CanvasOptions){4, 4});
    canvas_capturing_program(canvas,
                             "flat out ivec2 ids; out float list[3], unset;"
                             "void main() { ids = ivec2(gl_VertexID, gl_InstanceID); list = float[](1., 2., "
                             "3.); gl_PointSize = 4.; }",
                             NO_COLOR,
                             (GlslLinkOptions){.captures = names, .capture_count = COUNT_OF(names)});
    for (uint32_t corners = 1; corners <= 3; corners++) {
        uint32_t count = corners == 2 ? 7 : MANY;
        uint32_t kept = count - count % corners;
        DeviceRange range = {blank_buffer(canvas, 2 + 9 * (3 * (size_t)count + 1)), 8};
        canvas->state.raster.discard = corners != 3;
        canvas_submit(canvas, (DeviceDraw){modes[corners - 1], .first = 10, .count = count, .instances = 3,
                                           .captures = &range});
        const uint32_t *words = canvas->call->read_buffer(canvas->device, range.buffer);
        assert_int_equal(words[0] | words[1], 0);
        words += 2;
        for (uint32_t i = 0; i < 3 * kept; i++, words += 9)
            assert_memory_equal(
                words, ((uint32_t[9]){10 + i % kept, i / kept, float_to_bits(2), float_to_bits(4)}), 36);
        assert_int_equal(words[0], 0);
    }
    canvas_close(canvas);
}

static void separate_varyings_have_a_buffer_each_and_are_drawn_too(void **state) {
    (void)state;
    static const char *const names[] = {"gl_Position", "shade"};
    Canvas *canvas = canvas_open((CanvasOptions){4, 4});
    canvas_capturing_program(
        canvas, "in vec4 a0; out float shade; void main() { gl_Position = a0; shade = 1.; }",
        "in float shade; out vec4 color; void main() { color = vec4(shade); }",
        (GlslLinkOptions){.captures = names, .capture_count = COUNT_OF(names), .captures_separately = true});
    const float corners[3][4] = {{-1, -1, 0, 1}, {9, -1, 0, 1}, {-1, 9, -3, 1}};
    canvas_attribute(canvas, 0, corners, 4, 3);
    DeviceRange ranges[] = {{blank_buffer(canvas, 12)}, {blank_buffer(canvas, 4), 4}};
    canvas_submit(canvas, (DeviceDraw){DRAW_TRIANGLES, .count = 3, .instances = 1, .captures = ranges});
    assert_memory_equal(canvas->call->read_buffer(canvas->device, ranges[0].buffer), corners, sizeof corners);
    assert_memory_equal(canvas->call->read_buffer(canvas->device, ranges[1].buffer), ((float[]){0, 1, 1, 1}),
                        16);
    canvas_read(canvas);
    assert_int_equal(canvas_pixel(canvas, 1, 1)[0], 255);
    canvas_close(canvas);
}

// As a particle system does. Each step also reads the first result of the step before through a block.
static void draws_read_what_earlier_ones_captured(void **state) {
    (void)state;
    static const char *const names[] = {"next"};
    Canvas *canvas = canvas_open((CanvasOptions){4, 4});
    canvas_capturing_program(canvas,
                             "uniform Before { float first; }; in float a0; out float next;"
                             "void main() { next = a0 + first + float(gl_VertexID + 1); }",
                             NO_COLOR,
                             (GlslLinkOptions){.captures = names, .capture_count = COUNT_OF(names)});
    DeviceBuffer *buffers[] = {blank_buffer(canvas, MANY), blank_buffer(canvas, MANY)};
    canvas->state.raster.discard = true;
    for (int step = 0; step < 4; step++) {
        canvas->state.attributes[0] =
            (DeviceAttribute){buffers[step % 2], .stride = 4, .type = ATTRIBUTE_FLOAT, .size = 1};
        canvas->state.blocks[0] = (DeviceRange){buffers[step % 2]};
        DeviceRange range = {buffers[(step + 1) % 2]};
        canvas_submit(canvas, (DeviceDraw){DRAW_POINTS, .count = MANY, .instances = 1, .captures = &range});
    }
    const float *values = canvas->call->read_buffer(canvas->device, buffers[0]);
    for (int i = 0; i < MANY; i++)
        assert_int_equal(values[i], 4 * (i + 1) + 1 + 3 + 7);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_words_follow_vertices_then_instances),
        cmocka_unit_test(separate_varyings_have_a_buffer_each_and_are_drawn_too),
        cmocka_unit_test(draws_read_what_earlier_ones_captured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
