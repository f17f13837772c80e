// Random rectangles under random state, against a model that does one fragment at a time, in order. This
// is what shows that batching, hidden-surface removal and lazy clears change nothing.
#include "cpu/canvas.h"

#include <math.h>

enum {
    WIDTH = 128,
    HEIGHT = 76,
    MOST_RECTANGLES = 6,
};

typedef struct Sample {
    uint8_t color[4];
    int depth; // In eighths.
    uint8_t stencil;
} Sample;

typedef struct Patch {
    Rect area;
    float color[4];
    int depth;
    Face face;
} Patch;

typedef enum Shader {
    PLAIN,
    DISCARDING,
    WRITING_DEPTH,
    SHADER_COUNT,
} Shader;

typedef struct Trial {
    Dice dice;
    Canvas *canvas;
    DeviceProgram *programs[SHADER_COUNT];
    Shader shader;
    uint32_t samples;
    Sample model[HEIGHT][WIDTH][DEVICE_SAMPLES];
} Trial;

static bool compares(Compare compare, int incoming, int stored) {
    return compare & (incoming < stored) * COMPARE_LESS || compare & (incoming == stored) * COMPARE_EQUAL ||
           compare & (incoming > stored) * COMPARE_GREATER;
}

static void update_stencil(const DeviceStencil *face, StencilOp op, uint8_t *stored) {
    const int results[] = {*stored,  0,           face->reference, MIN(*stored + 1, 255), MAX(*stored - 1, 0),
                           ~*stored, *stored + 1, *stored - 1};
    *stored = (uint8_t)((results[op] & face->write_mask) | (*stored & ~face->write_mask));
}

static bool passes_tests(const DeviceTests *tests, const Patch *patch, int depth, Sample *sample) {
    const DeviceStencil *face = &tests->stencil[patch->face];
    if (tests->stencil_test &&
        !compares(face->compare, face->reference & face->read_mask, sample->stencil & face->read_mask)) {
        update_stencil(face, face->on_fail, &sample->stencil);
        return false;
    }
    bool passes = !tests->depth_test || compares(tests->depth_compare, depth, sample->depth);
    if (tests->stencil_test)
        update_stencil(face, passes ? face->on_pass : face->on_depth_fail, &sample->stencil);
    if (passes && tests->depth_test && tests->depth_write)
        sample->depth = depth;
    return passes;
}

static double factor(const float constant[4], BlendFactor which, const float source[4],
                     const uint8_t target[4], int c) {
    if (which == BLEND_SOURCE_ALPHA_SATURATE)
        return c == 3 ? 1 : fmin(source[3], 1 - target[3] / 255.0);
    const double values[] = {
        0, source[c], source[3], target[c] / 255.0, target[3] / 255.0, constant[c], constant[3], 0, 0};
    return which % 2 ? 1 - values[which / 2] : values[which / 2];
}

static void write_color(const DeviceBlend *blend, const float constant[4], const float source[4],
                        uint8_t target[4]) {
    uint8_t result[4];
    for (int c = 0; c < 4; c++) {
        BlendFunction function = c < 3 ? blend->color : blend->alpha;
        double s = source[c] * factor(constant, function.source, source, target, c);
        double t = target[c] / 255.0 * factor(constant, function.target, source, target, c);
        const double values[] = {s + t, s - t, t - s, fmin(source[c], target[c] / 255.0),
                                 fmax(source[c], target[c] / 255.0)};
        double value = blend->enabled ? values[function.equation] : source[c];
        result[c] = blend->write_mask >> c & 1 ? (uint8_t)lrint(255 * CLAMP(value, 0, 1)) : target[c];
    }
    memcpy(target, result, 4);
}

static bool rect_has(Rect rect, int32_t x, int32_t y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static void model_patch(Trial *trial, const Patch *patch) {
    const DeviceState *state = &trial->canvas->state;
    if (state->raster.culled_faces >> patch->face & 1)
        return;
    uint32_t mask = trial->samples > 1 ? state->raster.sample_mask : 1;
    if (trial->samples > 1 && state->raster.alpha_to_coverage)
        mask &= (1U << (int)(patch->color[3] * 4 + 0.5F)) - 1;
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            if (!rect_has(patch->area, x, y) || !rect_has(state->raster.scissor, x, y) ||
                (trial->shader == DISCARDING && (x + y) % 4 == 0))
                continue;
            int depth = trial->shader == WRITING_DEPTH ? x % 8 : patch->depth;
            for (uint32_t s = 0; s < trial->samples; s++)
                if (mask >> s & 1 && passes_tests(&state->tests, patch, depth, &trial->model[y][x][s]))
                    write_color(&state->blends[0], state->blend_color, patch->color,
                                trial->model[y][x][s].color);
        }
    }
}

static Rect random_rect(Dice *dice) {
    if (dice_one_in(dice, 6))
        return (Rect){0, 0, WIDTH, HEIGHT};
    int32_t most = 2 << dice_int(dice, 1, 6);
    return (Rect){dice_int(dice, -8, WIDTH), dice_int(dice, -8, HEIGHT), dice_int(dice, 0, most),
                  dice_int(dice, 0, most)};
}

static void random_color(Dice *dice, float color[4]) {
    for (int c = 0; c < 4; c++)
        color[c] = (float)dice_int(dice, 0, 255) / 255;
}

static uint8_t random_mask(Dice *dice, uint8_t all) {
    return dice_one_in(dice, 4) ? (uint8_t)dice_int(dice, 0, all) : all;
}

static uint8_t up_to(Dice *dice, int32_t last) {
    return (uint8_t)dice_int(dice, 0, last);
}

static BlendFunction random_function(Dice *dice) {
    BlendFunction function = {.equation = dice_one_in(dice, 2) ? BLEND_ADD : up_to(dice, BLEND_MAX)};
    function.source = up_to(dice, BLEND_SOURCE_ALPHA_SATURATE);
    function.target = up_to(dice, BLEND_ONE_MINUS_CONSTANT_ALPHA);
    return function;
}

static void change_state(Trial *trial) {
    Dice *dice = &trial->dice;
    DeviceState *state = &trial->canvas->state;
    trial->shader = dice_one_in(dice, 2) ? PLAIN : up_to(dice, SHADER_COUNT - 1);
    state->program = trial->programs[trial->shader];
    state->raster.scissor = dice_one_in(dice, 4) ? random_rect(dice) : state->raster.viewport;
    state->raster.culled_faces = dice_one_in(dice, 4) ? up_to(dice, 3) : 0;
    state->raster.sample_mask = random_mask(dice, 0xf);
    state->raster.alpha_to_coverage = dice_one_in(dice, 8);
    state->tests =
        (DeviceTests){dice_one_in(dice, 2), !dice_one_in(dice, 3), dice_one_in(dice, 3), up_to(dice, 7)};
    for (int face = 0; face < 2; face++)
        state->tests.stencil[face] =
            (DeviceStencil){up_to(dice, 7), up_to(dice, 3), random_mask(dice, 0xff), random_mask(dice, 0xff),
                            up_to(dice, 7), up_to(dice, 7), up_to(dice, 7)};
    state->blends[0] = (DeviceBlend){dice_one_in(dice, 3), random_function(dice), random_function(dice),
                                     random_mask(dice, 0xf)};
    random_color(dice, state->blend_color);
}

static void draw_patches(Trial *trial) {
    static const int corners[2][6] = {{0, 1, 2, 2, 1, 3}, {1, 0, 2, 1, 2, 3}};
    float positions[MOST_RECTANGLES][6][3];
    float colors[MOST_RECTANGLES][6][4];
    uint32_t count = (uint32_t)dice_int(&trial->dice, 1, MOST_RECTANGLES);
    for (uint32_t i = 0; i < count; i++) {
        Patch patch = {
            random_rect(&trial->dice), {0}, dice_int(&trial->dice, 0, 8), dice_one_in(&trial->dice, 2)};
        random_color(&trial->dice, patch.color);
        model_patch(trial, &patch);
        for (int k = 0; k < 6; k++) {
            int corner = corners[patch.face][k];
            positions[i][k][0] = (float)(patch.area.x + (corner & 1 ? patch.area.width : 0)) * 2 / WIDTH - 1;
            positions[i][k][1] =
                (float)(patch.area.y + (corner & 2 ? patch.area.height : 0)) * 2 / HEIGHT - 1;
            positions[i][k][2] = (float)patch.depth / 4 - 1;
            memcpy(colors[i][k], patch.color, sizeof patch.color);
        }
    }
    canvas_attribute(trial->canvas, 0, positions, 3, (size_t)6 * count);
    canvas_attribute(trial->canvas, 1, colors, 4, (size_t)6 * count);
    canvas_draw(trial->canvas, DRAW_TRIANGLES, 6 * count);
}

static void clear_patch(Trial *trial) {
    Dice *dice = &trial->dice;
    int depth = dice_int(dice, 0, 8);
    DeviceClear clear = {dice_one_in(dice, 2) ? random_rect(dice) : (Rect){0, 0, WIDTH, HEIGHT},
                         {random_mask(dice, 0xf)},
                         !dice_one_in(dice, 3),
                         random_mask(dice, 0xff),
                         {0},
                         (float)depth / 8,
                         up_to(dice, 3)};
    random_color(dice, clear.color);
    assert_true(trial->canvas->call->clear(trial->canvas->device, &trial->canvas->state.targets, &clear));
    for (int32_t i = 0; i < WIDTH * HEIGHT * DEVICE_SAMPLES; i++) {
        int32_t x = i / DEVICE_SAMPLES % WIDTH;
        int32_t y = i / DEVICE_SAMPLES / WIDTH;
        Sample *sample = &trial->model[y][x][i % DEVICE_SAMPLES];
        if (!rect_has(clear.area, x, y))
            continue;
        write_color(&(DeviceBlend){.write_mask = clear.color_masks[0]}, clear.color, clear.color,
                    sample->color);
        sample->depth = clear.depth_mask ? depth : sample->depth;
        update_stencil(&(DeviceStencil){.reference = clear.stencil, .write_mask = clear.stencil_mask},
                       STENCIL_REPLACE, &sample->stencil);
    }
}

// A blend may round the other way now and then, and later blends can double the difference.
static void compare(Trial *trial) {
    canvas_read(trial->canvas);
    for (int32_t i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int32_t x = i / 4 % WIDTH;
        int32_t y = i / 4 / WIDTH;
        double sum = 0;
        for (uint32_t s = 0; s < trial->samples; s++)
            sum += trial->model[y][x][s].color[i % 4];
        if (fabs(sum / trial->samples - canvas_pixel(trial->canvas, x, y)[i % 4]) > 2)
            fail_msg("pixel %d, %d has %d, not %g", x, y, canvas_pixel(trial->canvas, x, y)[i % 4],
                     sum / trial->samples);
    }
}

static void run_trial(uint64_t seed, CanvasOptions options) {
    static const char *const sources[SHADER_COUNT] = {
        [PLAIN] = "varying vec4 v; void main() { gl_FragColor = v; }",
        [DISCARDING] = "varying vec4 v; void main() { if (mod(gl_FragCoord.x + gl_FragCoord.y - 1., 4.) == "
                       "0.) discard; gl_FragColor = v; }",
        [WRITING_DEPTH] = "varying vec4 v; void main() { gl_FragDepthEXT = mod(gl_FragCoord.x - .5, 8.) / "
                          "8.; gl_FragColor = v; }",
    };
    static Trial trial;
    options.width = WIDTH;
    options.height = HEIGHT;
    trial = (Trial){{seed}, canvas_open(options), .samples = options.multisample ? DEVICE_SAMPLES : 1};
    for (int i = 0; i < WIDTH * HEIGHT * DEVICE_SAMPLES; i++)
        ((Sample *)trial.model)[i].depth = 8;
    for (int i = 0; i < SHADER_COUNT; i++)
        trial.programs[i] = canvas_program(trial.canvas, PLAIN_VERTEX_SHADER, sources[i]);
    for (int step = 0; step < 400; step++) {
        if (step == 0 || !dice_one_in(&trial.dice, 3))
            change_state(&trial);
        if (dice_one_in(&trial.dice, 8))
            clear_patch(&trial);
        draw_patches(&trial);
        if (dice_one_in(&trial.dice, 8))
            compare(&trial);
    }
    compare(&trial);
    canvas_close(trial.canvas);
}

static void tiles_match_the_model(void **state) {
    (void)state;
    run_trial(1, (CanvasOptions){0});
}

static void textures_match_the_model(void **state) {
    (void)state;
    run_trial(2, (CanvasOptions){.is_texture = true});
}

static void multisampled_tiles_match_the_model(void **state) {
    (void)state;
    run_trial(3, (CanvasOptions){.multisample = true});
}

static void each_draw_buffer_gets_its_own_output_format_and_blend(void **state) {
    (void)state;
    static const Format formats[] = {FORMAT_RGBA32F, FORMAT_RGB8, FORMAT_RGBA16F};
    static const float expected[][4] = {{-4, 2, 0.5F, 6}, {1, 0, 1, 1}, {256, 0, 0.125F, 0}};
    Canvas *canvas = canvas_open((CanvasOptions){70, 9});
    DeviceSurface *colors = canvas->state.targets.colors;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        colors[i].image = canvas_image(canvas, (ImageShape){formats[i], 70, 9, 1, 1, 1, i > 0});
    canvas_program(canvas, PLAIN_VERTEX_SHADER,
                   "void main() { gl_FragData[0] = vec4(-2, 1, .25, 3); gl_FragData[1] = vec4(9, -9, .5, 0);"
                   "gl_FragData[2] = vec4(256, -.5, .125, 0); }");
    canvas_add_colors(canvas);
    canvas->state.blends[2] = (DeviceBlend){.write_mask = 0xd};
    for (int pass = 0; pass < 2; pass++) {
        canvas_cover(canvas);
        canvas->call->finish(canvas->device);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        colors[0] = colors[i];
        float(*pixels)[4] = canvas_read_floats(canvas);
        for (int pixel = 0; pixel < 70 * 9; pixel++)
            assert_memory_equal(pixels[pixel], expected[i], sizeof expected[i]);
    }
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_match_the_model),
        cmocka_unit_test(textures_match_the_model),
        cmocka_unit_test(multisampled_tiles_match_the_model),
        cmocka_unit_test(each_draw_buffer_gets_its_own_output_format_and_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
