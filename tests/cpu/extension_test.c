// The extensions that reach into shaders, from source to pixels.
#include "cpu/canvas.h"

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE,
};

// Its varyings are the place in the window.
static const char WINDOW_PLACE[] = "in vec4 a0; out vec2 v, more[10];"
                                   "void main() { gl_Position = a0; v = (a0.xy + 1.) * 8.;"
                                   "  for (int i = 0; i < 10; i++) more[i] = v + float(i); }";

static Canvas *open_floats(bool multisample) {
    return canvas_open((CanvasOptions){SIDE, SIDE, FORMAT_RGBA32F, multisample});
}

static void assert_color(const float color[4], float red, float green, float blue, float alpha) {
    const float wanted[] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++)
        assert_float_equal(color[i], wanted[i], 1e-3);
}

// Covers a cleared canvas, and wants one colour everywhere.
static void assert_covers_with(Canvas *canvas, float red, float green, float blue, float alpha) {
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_cover(canvas);
    float(*pixels)[4] = canvas_read_floats(canvas);
    for (int k = 0; k < PIXELS; k++)
        assert_color(pixels[k], red, green, blue, alpha);
}

static void a_varying_without_perspective_is_linear_in_the_window_even_when_clipped(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    canvas_program_300(
        canvas,
        "in vec4 a0; noperspective out vec2 linear; out vec2 bent;"
        "void main() { gl_Position = vec4(a0.xyz, 1) * a0.w; bent = linear = (a0.xy + 1.) * 8.; }",
        "noperspective in vec2 linear; in vec2 bent; out vec4 color;"
        "void main() { color = vec4(linear, interpolateAtOffset(linear, vec2(.25)).x, bent.x); }");
    for (int far = 0; far <= 3; far += 3) {
        canvas_attribute(canvas, 0, (float[]){-1, -1, 0, 1, 5, -1, (float)far, 4, -1, 3, 0, 2}, 4, 3);
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_draw(canvas, DRAW_TRIANGLES, 3);
        const float *pixel = canvas_read_floats(canvas)[5 * SIDE + 9];
        assert_color(pixel, 9.5F, 5.5F, 9.75F, pixel[3]);
        assert_true(pixel[3] < 5);
    }
    canvas_close(canvas);
}

static void a_shader_runs_for_each_sample_at_its_place(void **state) {
    (void)state;
    static const float eighths[][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    Canvas *canvas = open_floats(true);
    canvas_program_300(
        canvas, WINDOW_PLACE,
        "uniform int id; sample in vec2 v; out vec4 color; void main() {"
        "  bool agree = distance(v, gl_FragCoord.xy) < .001 && fract(gl_FragCoord.xy) == gl_SamplePosition;"
        "  color = vec4(gl_SamplePosition, agree, gl_SampleMaskIn[0]) * float(gl_SampleID == id ? "
        "gl_NumSamples : 0); }");
    for (int32_t id = 0; id < DEVICE_SAMPLES; id++) {
        memcpy(canvas_uniform(canvas, "id"), &id, sizeof id);
        assert_covers_with(canvas, eighths[id][0] / 8, eighths[id][1] / 8, 1, (float)(1 << id));
    }
    canvas_close(canvas);
}

static void a_target_with_one_sample_has_it_at_the_centre_and_ignores_the_mask(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    canvas_program_300(canvas, WINDOW_PLACE,
                       "in vec2 v; out vec4 color; void main() { gl_SampleMask[0] = 0;"
                       "  color = vec4(gl_SamplePosition + interpolateAtSample(v, 0) - v, gl_SampleID + "
                       "gl_NumSamples, gl_SampleMaskIn[0]); }");
    assert_covers_with(canvas, .5F, .5F, 1, 1);
    canvas_close(canvas);
}

static void the_sample_mask_drops_colour_and_depth(void **state) {
    (void)state;
    Canvas *canvas = open_floats(true);
    canvas->state.tests =
        (DeviceTests){.depth_test = true, .depth_write = true, .depth_compare = COMPARE_LESS};
    canvas_program_300(canvas, WINDOW_PLACE,
                       "out vec4 color; void main() { gl_SampleMask[0] = 0x7b; color = vec4(1, 0, 0, 0); }");
    assert_covers_with(canvas, .75F, 0, 0, 0);
    canvas_program_300(canvas, WINDOW_PLACE, "out vec4 color; void main() { color = vec4(0, 1, 0, 0); }");
    canvas_cover(canvas);
    assert_color(canvas_read_floats(canvas)[20], .75F, .25F, 0, 0);

    // What sampleCoverage drops does not reach the shader. This pixel is far from the diagonal.
    canvas->state.raster.sample_mask = 0x6;
    canvas_program_300(canvas, WINDOW_PLACE,
                       "out vec4 color; void main() { color = vec4(gl_SampleMaskIn[0]); }");
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_cover(canvas);
    assert_color(canvas_read_floats(canvas)[0], 3, 3, 3, 3);
    canvas_close(canvas);
}

static void a_varying_is_taken_again_anywhere_in_the_pixel(void **state) {
    (void)state;
    Canvas *canvas = open_floats(true);
    canvas_program_300(
        canvas, WINDOW_PLACE,
        "in vec2 v, more[10]; out vec4 color; void main() { int i = int(v.x) % 10;"
        "  color.xy = interpolateAtOffset(more[i], vec2(.25, -.5)) - more[i];"
        "  for (int k = 0; k < 4 + i; k++) if (k == 1) color.zw = interpolateAtSample(v, k) - v; }");
    assert_covers_with(canvas, .25F, -.5F, .375F, -.125F);

    // The edge at x = 4.25 leaves one sample of the pixel whose centre is beyond it.
    canvas_program_300(
        canvas, WINDOW_PLACE,
        "in vec2 v; out vec4 color; void main() { color = 4. * vec4(interpolateAtCentroid(v), v); }");
    canvas_attribute(canvas, 0, (float[]){-9, 0, -.46875F, -9, -.46875F, 9}, 2, 3);
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_draw(canvas, DRAW_TRIANGLES, 3);
    float(*pixels)[4] = canvas_read_floats(canvas);
    assert_color(pixels[3], 14, 2, 14, 2);
    assert_color(pixels[4], 4.125F, .625F, 4.5F, .5F);
    canvas_close(canvas);
}

static void enabled_distances_clip_and_all_reach_the_fragment_shader(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    canvas_program_300(
        canvas,
        "in vec4 a0; out float one; out float gl_ClipDistance[3]; void main() { gl_Position = a0; one = 1.;"
        "  for (int i = 0; i < 3; i++) gl_ClipDistance[i] = vec3(a0.xy, .5 - a0.x)[i]; gl_CullDistance[0] = "
        "7.; }",
        "in float one; out vec4 color; void main() {"
        "  color = vec4(gl_ClipDistance[0], gl_ClipDistance[2], gl_CullDistance[0], one); }");
    for (uint32_t enabled = 0; enabled < 16; enabled++) { // The fourth is not written, and so cuts nothing.
        if (!(enabled & 7) && !(canvas->device->abilities.features & DEVICE_DISTANCES))
            continue; // Which is why llvmpipe's are not offered.
        canvas->state.raster.clip_distances = (uint8_t)enabled;
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_cover(canvas);
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (int k = 0; k < PIXELS; k++) {
            int column = k % SIDE;
            float x = ((float)column - 7.5F) / 8;
            uint32_t outside = (x < 0) | (k < PIXELS / 2) << 1 | (x > .5F) << 2;
            float kept = outside & enabled ? 0 : 1;
            assert_color(pixels[k], kept * x, kept * (.5F - x), kept * 7, kept);
        }
    }
    canvas_close(canvas);
}

static void a_primitive_is_culled_only_if_one_distance_is_negative_at_every_vertex(void **state) {
    (void)state;
    static const struct {
        DrawMode mode;
        float distances[3][3]; // At each vertex: two for culling, one for clipping.
        bool is_drawn;
    } cases[] = {
        {DRAW_TRIANGLES, {{-1, 1}, {-1, -1}, {1, -1}}, true},
        {DRAW_TRIANGLES, {{1, -1}, {1, -2}, {1, -1}}, false},
        {DRAW_LINES, {{-1, 0}, {1, -1}}, true},
        {DRAW_LINES, {{-1}, {-1}}, false},
        {DRAW_LINES, {{0, 0, -1}, {0, 0, 1}}, true},
        {DRAW_LINES, {{0, 0, -1}, {0, 0, -1}}, false},
        {DRAW_POINTS, {{-1}, {0}, {0, 0, -1}}, true},
        {DRAW_POINTS, {{-1}, {0, -1}, {0, 0, -1}}, false},
    };
    Canvas *canvas = open_floats(false);
    canvas->state.raster.clip_distances = 0xff;
    canvas_program_300(canvas,
                       "in vec4 a0, a1; void main() { gl_Position = a0; gl_PointSize = 2.;"
                       "  gl_CullDistance[0] = a1.x; gl_CullDistance[1] = a1.y; gl_ClipDistance[0] = a1.z; }",
                       "out vec4 color; void main() { color = vec4(1); }");
    canvas_attribute(canvas, 0, (float[]){-.9F, -.8F, .9F, -.7F, 0, .9F}, 2, 3);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        canvas_attribute(canvas, 1, cases[i].distances, 3, 3);
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas_draw(canvas, cases[i].mode, 3);
        float(*pixels)[4] = canvas_read_floats(canvas);
        bool is_drawn = false;
        for (int k = 0; k < PIXELS; k++)
            is_drawn |= pixels[k][0] > 0;
        assert_int_equal(is_drawn, cases[i].is_drawn);
    }
    canvas_close(canvas);
}

static void assert_blends_with_second_color(Canvas *canvas) {
    canvas->state.blends[0] = (DeviceBlend){
        .enabled = true,
        .color = {BLEND_ADD, BLEND_SECOND_COLOR, BLEND_ONE_MINUS_SECOND_ALPHA},
        .alpha = {BLEND_ADD, BLEND_SECOND_ALPHA, BLEND_ONE_MINUS_SECOND_COLOR},
        .write_mask = 0xf,
    };
    canvas_clear(canvas, .2F, .2F, .2F, 1);
    canvas_cover(canvas);
    canvas_read(canvas);
    static const uint8_t wanted[] = {61, 112, 10, 153};
    for (int i = 0; i < 4; i++)
        assert_in_range(canvas_pixel(canvas, 3, 5)[i], wanted[i] - 1, wanted[i] + 1);
}

static void the_second_color_is_a_factor_of_blending(void **state) {
    (void)state;
    for (int multisample = 0; multisample < 2; multisample++) {
        Canvas *canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = multisample});
        canvas_program(canvas, PLAIN_VERTEX_SHADER,
                       "void main() { gl_FragColor = vec4(1, 1, 1, .5); gl_SecondaryFragColorEXT = vec4(.2, "
                       ".4, -1, .8); }");
        assert_blends_with_second_color(canvas);
        canvas_program(canvas, PLAIN_VERTEX_SHADER,
                       "void main() { gl_FragData[0] = vec4(1, 1, 1, .5); gl_SecondaryFragDataEXT[0] = "
                       "vec4(.2, .4, 0, .8); }");
        assert_blends_with_second_color(canvas);
        canvas_program_300(
            canvas, WINDOW_PLACE,
            "layout(location = 0, index = 1) out vec4 second; layout(location = 0) out vec4 first;"
            "void main() { first = vec4(1, 1, 1, .5); second = vec4(.2, .4, 0, .8); }");
        assert_blends_with_second_color(canvas);
        canvas_close(canvas);
    }
}

static void the_draw_and_the_view_come_from_their_words(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    canvas_program_300(canvas,
                       "layout(num_views = 4) in; in vec4 a0; uniform float table[4]; out vec2 v;"
                       "void main() { gl_Position = a0; v = vec2(gl_DrawID, table[gl_ViewID_OVR]); }",
                       "in vec2 v; out vec4 color; void main() { color = vec4(v, gl_ViewID_OVR, 1); }");
    memcpy(canvas_uniform(canvas, "table"), (float[]){10, 11, 12, 13}, sizeof(float[4]));
    for (uint32_t view = 0; view < 4; view++) {
        canvas->uniforms[GLSL_DRAW_ID_WORD] = 7 * view;
        canvas->uniforms[GLSL_VIEW_ID_WORD] = view;
        assert_covers_with(canvas, (float)(7 * view), (float)(10 + view), (float)view, 1);
    }
    canvas_close(canvas);
}

static void redeclared_depth_is_tested(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    canvas->state.tests = (DeviceTests){.depth_test = true, .depth_compare = COMPARE_LESS};
    canvas_program_300(canvas, WINDOW_PLACE,
                       "layout(depth_greater) out float gl_FragDepth; uniform float depth; out vec4 color;"
                       "void main() { gl_FragDepth = depth; color = vec4(1); }");
    *canvas_uniform(canvas, "depth") = .75F;
    assert_covers_with(canvas, 1, 1, 1, 1);
    *canvas_uniform(canvas, "depth") = 1;
    assert_covers_with(canvas, 0, 0, 0, 0);
    canvas_close(canvas);
}

static void stencil_is_sampled_as_it_was_at_each_draw(void **state) {
    (void)state;
    Canvas *canvas = open_floats(false);
    DeviceSurface surface = {
        canvas_image(canvas, (ImageShape){FORMAT_DEPTH24_STENCIL8, SIDE, SIDE, 1, 1, 1, true})};
    DeviceTargets plain = canvas->state.targets;
    DeviceTargets stencil_only = {.depth = surface, .stencil = surface, .width = SIDE, .height = SIDE};
    DeviceProgram *marker = canvas_program_300(canvas, WINDOW_PLACE, "void main() {}");
    DeviceProgram *reader =
        canvas_program_300(canvas, WINDOW_PLACE,
                           "uniform highp usampler2D t; in vec2 v; out vec4 color; void main() {"
                           "  color = vec4(texture(t, v / 16.).ra, texelFetch(t, ivec2(2, 9), 0).r, "
                           "texelFetch(t, ivec2(12, 9), 0).r); }");
    canvas->state.textures[0] = (DeviceTexture){surface.image, .mag_filter = FILTER_NEAREST,
                                                .min_filter = FILTER_NEAREST, .reads_stencil = true};
    DeviceClear clear = {{0, 0, SIDE, SIDE}, .stencil_mask = 0xff, .stencil = 200};
    assert_true(canvas->call->clear(canvas->device, &stencil_only, &clear));
    assert_covers_with(canvas, 200, 1, 200, 200);

    // Two rounds, with nothing read back in between, each add their own stencil to the colour.
    canvas_clear(canvas, 0, 0, 0, 0);
    canvas_add_colors(canvas);
    DeviceStencil count = {COMPARE_ALWAYS, .write_mask = 0xff, .on_pass = STENCIL_INCREMENT};
    for (int round = 0; round < 2; round++) {
        canvas->state.program = marker;
        canvas->state.targets = stencil_only;
        canvas->state.tests = (DeviceTests){.stencil_test = true, .stencil = {count, count}};
        canvas->state.raster.scissor.width = SIDE / 2;
        canvas_cover(canvas);
        canvas->state.program = reader;
        canvas->state.targets = plain;
        canvas->state.tests = (DeviceTests){0};
        canvas->state.raster.scissor.width = SIDE;
        canvas_cover(canvas);
    }
    float(*pixels)[4] = canvas_read_floats(canvas);
    assert_color(pixels[7], 403, 2, 403, 400);
    assert_color(pixels[8], 400, 2, 403, 400);
    canvas_close(canvas);
}

static void polygon_offset_stops_at_a_limit_of_its_own_sign(void **state) {
    (void)state;
    static const struct {
        float factor, limit, offset;
    } cases[] = {{8, 0, .25F},   {8, .1F, .1F},    {8, .3F, .25F},  {8, -.1F, .25F},
                 {-8, 0, -.25F}, {-8, -.1F, -.1F}, {-8, .1F, -.25F}};
    Canvas *canvas = open_floats(false);
    canvas_program_300(
        canvas,
        "in vec4 a0; out float z; void main() { gl_Position = vec4(a0.xy, a0.x / 2., 1); z = a0.x / 4. + .5; "
        "}",
        "in float z; out vec4 color; void main() { color = vec4(gl_FragCoord.z - z, 0, 0, 1); }");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        canvas->state.raster.offset_factor = cases[i].factor;
        canvas->state.raster.offset_limit = cases[i].limit;
        assert_covers_with(canvas, cases[i].offset, 0, 0, 1);
    }
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_varying_without_perspective_is_linear_in_the_window_even_when_clipped),
        cmocka_unit_test(a_shader_runs_for_each_sample_at_its_place),
        cmocka_unit_test(a_target_with_one_sample_has_it_at_the_centre_and_ignores_the_mask),
        cmocka_unit_test(the_sample_mask_drops_colour_and_depth),
        cmocka_unit_test(a_varying_is_taken_again_anywhere_in_the_pixel),
        cmocka_unit_test(enabled_distances_clip_and_all_reach_the_fragment_shader),
        cmocka_unit_test(a_primitive_is_culled_only_if_one_distance_is_negative_at_every_vertex),
        cmocka_unit_test(the_second_color_is_a_factor_of_blending),
        cmocka_unit_test(the_draw_and_the_view_come_from_their_words),
        cmocka_unit_test(redeclared_depth_is_tested),
        cmocka_unit_test(stencil_is_sampled_as_it_was_at_each_draw),
        cmocka_unit_test(polygon_offset_stops_at_a_limit_of_its_own_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
