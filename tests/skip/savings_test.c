// Counts the draws that reach the device behind the skipping, for the shapes that frames commonly have.
#include "cpu/canvas.h"
#include "skip/skip.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 32,
    FRAMES = 50,
};

typedef struct Scene {
    Canvas *canvas;
    DeviceSurface screen, textures[2];
    DeviceProgram *flat, *brighten;
    DeviceBuffer *square;
} Scene;

static const float square[] = {-1, -1, 1, -1, -1, 1, 1, 1};

// The device's own functions, the same with counting, and the counts.
static DeviceFunctions plain, counting;
static uint32_t painted, captured, living_images;

static bool count_draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw) {
    painted += state->targets.colors[0].image && !state->raster.discard;
    captured += draw->captures != NULL;
    return plain.draw(device, state, changes, draw);
}

static DeviceImage *count_creation(Device *device, const ImageShape *shape) {
    living_images++;
    return plain.create_image(device, shape);
}

static void count_release(Device *device, DeviceImage *image) {
    living_images--;
    plain.release_image(device, image);
}

static void end_frame(Scene *scene) {
    skip_frame(scene->canvas->device);
    scene->canvas->call = scene->canvas->device->functions;
}

static int open_scene(void **state) {
    Scene *scene = *state = calloc(1, sizeof *scene);
    Canvas *canvas = scene->canvas = canvas_open((CanvasOptions){SIDE, SIDE, .multisample = true});
    scene->screen = canvas->state.targets.colors[0];
    for (int i = 0; i < 2; i++)
        scene->textures[i].image =
            canvas_image(canvas, (ImageShape){FORMAT_RGBA8, SIDE, SIDE, 1, 1, 1, true});
    scene->flat = canvas_program(canvas, PLAIN_VERTEX_SHADER, "void main() { gl_FragColor = vec4(.2); }");
    scene->brighten =
        canvas_program(canvas, PLAIN_VERTEX_SHADER,
                       "uniform sampler2D picture;"
                       "void main() { gl_FragColor = texture2D(picture, vec2(0)) + 1. / 255.; }");
    canvas_attribute(canvas, 0, square, 2, 4);
    scene->square = canvas->state.attributes[0].buffer;

    plain = counting = *canvas->device->functions;
    counting.draw = count_draw;
    counting.create_image = count_creation;
    counting.release_image = count_release;
    canvas->device->functions = &counting;
    painted = captured = living_images = 0;
    end_frame(scene);
    return 0;
}

static int close_scene(void **state) {
    Scene *scene = *state;
    canvas_close(scene->canvas);
    free(scene);
    return 0;
}

static void aim(Scene *scene, DeviceSurface to) {
    scene->canvas->state.targets =
        (DeviceTargets){{to}, .width = SIDE, .height = SIDE, .is_multisampled = to.image->shape.samples > 1};
}

// Covers `to` with a flat colour, or with `from` made one level brighter.
static void pass(Scene *scene, DeviceSurface to, const DeviceSurface *from) {
    DeviceState *state = &scene->canvas->state;
    aim(scene, to);
    state->program = from ? scene->brighten : scene->flat;
    state->textures[0] = (DeviceTexture){from ? from->image : NULL, 0, 0, FILTER_NEAREST, FILTER_NEAREST};
    canvas_draw(scene->canvas, DRAW_TRIANGLE_STRIP, 4);
}

static uint8_t red_of(Scene *scene, DeviceSurface surface) {
    aim(scene, surface);
    canvas_read(scene->canvas);
    return canvas_pixel(scene->canvas, 0, 0)[0];
}

static void passes_that_are_never_cleared_are_drawn_for_the_last_frame_only(void **state) {
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    for (int frame = 0; frame < FRAMES; frame++) {
        canvas->call->write_buffer(canvas->device, scene->square, 0, (Bytes){square, sizeof square});
        pass(scene, scene->textures[0], NULL);
        pass(scene, scene->textures[1], &scene->textures[0]);
        pass(scene, scene->screen, &scene->textures[1]);
        canvas->call->finish(canvas->device);
        end_frame(scene);
    }
    assert_int_equal(red_of(scene, scene->screen), 53);
    assert_int_equal(painted, 3);
}

static void feedback_is_drawn_in_full_and_never_far_behind(void **state) {
    Scene *scene = *state;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        pass(scene, scene->textures[frame % 2], &scene->textures[(frame + 1) % 2]);
        pass(scene, scene->screen, &scene->textures[frame % 2]);
        end_frame(scene);
        assert_int_equal(painted, frame - MIN(frame, SKIP_FRAMES));
    }
    assert_int_equal(red_of(scene, scene->screen), FRAMES + 1);
    assert_int_equal(painted, FRAMES + 1);
}

// A trial would see the texture as it was, and find that these cover every sample.
static void a_pass_whose_fragments_choose_their_samples_covers_nothing(void **state) {
    static const struct {
        const char *body;
        bool alpha_to_coverage;
    } passes[] = {
        {"", true},
        {"gl_SampleMask[0] = -int(color.a);"},
        {"if (color.a < .5) discard;"},
    };
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        aim(scene, scene->textures[0]);
        canvas_clear(canvas, 1, 1, 1, 1);
        assert_int_equal(red_of(scene, scene->textures[0]), 255);
        canvas_clear(canvas, 0, 0, 0, 0);
        aim(scene, scene->screen);
        canvas_clear(canvas, 0, 0, 0, 0);
        assert_int_equal(red_of(scene, scene->screen), 0);
        pass(scene, scene->screen, NULL);
        end_frame(scene);

        char fragment[256];
        (void)snprintf(fragment, sizeof fragment,
                       "uniform sampler2D picture; out vec4 color;"
                       "void main() { color = texture(picture, vec2(0)); %s }",
                       passes[i].body);
        canvas->state.textures[0].image = scene->textures[0].image;
        canvas_program_300(canvas, "in vec4 a0; void main() { gl_Position = a0; }", fragment);
        canvas->state.raster.alpha_to_coverage = passes[i].alpha_to_coverage;
        canvas_draw(canvas, DRAW_TRIANGLE_STRIP, 4);
        canvas->state.raster.alpha_to_coverage = false;
        assert_int_equal(red_of(scene, scene->screen), 51);
    }
}

static void frames_without_calls_do_not_age_the_log(void **state) {
    Scene *scene = *state;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 10 == 0)
            pass(scene, scene->screen, NULL);
        end_frame(scene);
    }
    assert_int_equal(painted, 0);
}

static void reading_one_image_does_not_draw_the_others(void **state) {
    Scene *scene = *state;
    for (int frame = 0; frame < FRAMES; frame++) {
        pass(scene, scene->screen, NULL);
        pass(scene, scene->textures[0], NULL);
        assert_int_equal(red_of(scene, scene->textures[0]), 51);
        end_frame(scene);
    }
    assert_int_equal(painted, FRAMES);
}

static void reading_back_a_written_buffer_draws_nothing(void **state) {
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    for (int frame = 0; frame < FRAMES; frame++) {
        float x = (float)frame;
        canvas->call->write_buffer(canvas->device, scene->square, 0, (Bytes){&x, sizeof x});
        const float *contents = canvas->call->read_buffer(canvas->device, scene->square);
        assert_true(contents[0] == x && contents[1] == square[1]);
        aim(scene, scene->screen);
        canvas_clear(canvas, 0, 0, 0, 0);
        pass(scene, scene->screen, NULL);
        end_frame(scene);
    }
    assert_int_equal(painted, 0);
}

static void transform_feedback_goes_on_without_its_fragments(void **state) {
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    canvas_capturing_program(
        canvas,
        "in float a0; out float next;"
        "void main() { next = a0 + 1.; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 4.; }",
        "out vec4 color; void main() { color = vec4(1); }",
        (GlslLinkOptions){.captures = (const char *[]){"next"}, .capture_count = 1});
    DeviceBuffer *buffers[2];
    for (int i = 0; i < 2; i++)
        buffers[i] = canvas_buffer(canvas, &(float){0}, sizeof(float));
    canvas->state.attributes[0].size = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        canvas_clear(canvas, 0, 0, 0, 0);
        canvas->state.attributes[0].buffer = buffers[frame % 2];
        DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS] = {{buffers[(frame + 1) % 2], 0}};
        canvas_submit(canvas, (DeviceDraw){DRAW_POINTS, .count = 1, .instances = 1, .captures = captures});
        end_frame(scene);
    }
    assert_true(*(const float *)canvas->call->read_buffer(canvas->device, buffers[FRAMES % 2]) == FRAMES);
    assert_int_equal(captured, FRAMES);
    assert_int_equal(painted, 1);
}

static void a_frame_that_never_ends_keeps_a_bounded_log(void **state) {
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    const ImageShape large = {FORMAT_RGBA8, 1024, 1024, 1, 1, 1, true};
    const uint32_t most = SKIP_LOG_BYTES / (1024 * 1024 * 4);
    canvas_add_colors(canvas);
    for (uint32_t i = 0; i < 4 * most; i++) {
        DeviceSurface source = {canvas->call->create_image(canvas->device, &large), 0, 0};
        pass(scene, scene->textures[0], &source);
        canvas->call->release_image(canvas->device, source.image);
        assert_in_range(living_images, 0, most);
    }
    assert_int_equal(red_of(scene, scene->textures[0]), 4 * most);
}

static void thousands_of_calls_that_all_matter_are_not_worth_skipping(void **state) {
    Scene *scene = *state;
    canvas_add_colors(scene->canvas);
    for (int frame = 1; frame <= SKIP_FRAMES + 1; frame++) {
        for (int i = 0; i < 3000; i++)
            pass(scene, scene->textures[0], NULL);
        assert_int_equal(skip_frame(scene->canvas->device), frame <= SKIP_FRAMES);
    }
}

static void stopping_gives_the_device_its_own_functions_back(void **state) {
    Scene *scene = *state;
    Canvas *canvas = scene->canvas;
    pass(scene, scene->screen, NULL);
    skip_stop(canvas->device);
    assert_int_equal(painted, 1);
    pass(scene, scene->screen, NULL);
    assert_ptr_equal(canvas->call, canvas->device->functions);
    assert_true(canvas->call->draw == counting.draw && canvas->call->clear == counting.clear);
    assert_int_equal(painted, 2);
    assert_int_equal(living_images, 0);
}

#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, open_scene, close_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(passes_that_are_never_cleared_are_drawn_for_the_last_frame_only),
        SCENE_TEST(feedback_is_drawn_in_full_and_never_far_behind),
        SCENE_TEST(a_pass_whose_fragments_choose_their_samples_covers_nothing),
        SCENE_TEST(frames_without_calls_do_not_age_the_log),
        SCENE_TEST(reading_one_image_does_not_draw_the_others),
        SCENE_TEST(reading_back_a_written_buffer_draws_nothing),
        SCENE_TEST(transform_feedback_goes_on_without_its_fragments),
        SCENE_TEST(a_frame_that_never_ends_keeps_a_bounded_log),
        SCENE_TEST(thousands_of_calls_that_all_matter_are_not_worth_skipping),
        SCENE_TEST(stopping_gives_the_device_its_own_functions_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
