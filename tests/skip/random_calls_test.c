// Makes the same random calls on a plain device and on one that skips. Every result must be the same. The
// calls favour whole pictures and plain state, so that many are dead and many more are only just not.
#include "base/map.h"
#include "cpu/canvas.h"
#include "skip/skip.h"

#include <stdio.h>

enum {
    SEEDS = 300,
    STEPS = 500,
    WIDTH = 24,
    HEIGHT = 16,
    LEVELS = 3,
    VERTICES = 6,
    BUFFER_SIZE = VERTICES * 4 * sizeof(float),
};

typedef enum ImageName {
    TEXTURE_A,
    TEXTURE_B,
    LAYERED,
    TILED,
    MULTISAMPLED,
    DEPTH,
    MULTISAMPLED_DEPTH,
    IMAGE_COUNT,
} ImageName;

static const ImageShape shapes[IMAGE_COUNT] = {
    {FORMAT_RGBA8, WIDTH, HEIGHT, 1, LEVELS, 1, true},
    {FORMAT_RGBA8, WIDTH, HEIGHT, 1, LEVELS, 1, true},
    {FORMAT_RGBA8, WIDTH, HEIGHT, 2, LEVELS, 1, true, GLSL_TEXTURE_2D_ARRAY},
    {FORMAT_RGBA8, WIDTH, HEIGHT, 1, 1, 1},
    {FORMAT_RGBA8, WIDTH, HEIGHT, 1, 1, DEVICE_SAMPLES},
    {FORMAT_DEPTH24_STENCIL8, WIDTH, HEIGHT, 1, 1, 1, true},
    {FORMAT_DEPTH24_STENCIL8, WIDTH, HEIGHT, 1, 1, DEVICE_SAMPLES},
};

// Each has the uniform `u`, samplers of one kind, and perhaps a block.
static const struct {
    const char *position, *fragment;
    bool captures;
} programs[] = {
    {"a0", "c = u;"},
    {"a0", "c = u; d = u.wzyx;"},
    {"a0", "c = fract(texture(picture, at * 3.) + u);"},
    {"a0", "c = fract(textureLod(layers, vec3(at, u.x), u.y * 3.) + u);"},
    {"a0", "if (texture(picture, at).x > u.x) discard; c = u;"},
    {"a0", "gl_SampleMask[0] = ~int(texture(picture, at).x * 15.); c = u;"},
    {"a0", "gl_FragDepth = u.z; c = u;"},
    {"a0 + vec4(shift.xy + 1., 0, 0)", "c = u;"},
    {"a0 + vec4(step(.5, texture(picture, u.xy).xy), 0, 0)", "c = u;"},
    {"a0", "c = fract(texture(picture, at) + u);", true},
};

typedef enum BufferName {
    VERTICES_A,
    VERTICES_B,
    BLOCK,
    INDICES,
    BUFFER_COUNT,
} BufferName;

typedef struct Run {
    Canvas *canvas;
    Device *device;
    Dice dice;
    bool skips;
    uint32_t oddness; // One choice in this many is not the plain one.
    DeviceState *state;
    uint32_t changes;
    DeviceImage *images[IMAGE_COUNT];
    DeviceBuffer *buffers[BUFFER_COUNT];
    DeviceProgram *programs[COUNT_OF(programs)];
    DeviceQuery *query;
    uint64_t results[STEPS + 1]; // A hash of what each step read.
    uint32_t step;
} Run;

#define CALL(run, function, ...) (run)->device->functions->function((run)->device, __VA_ARGS__)

static uint32_t below(Run *run, uint32_t count) {
    return dice_below(&run->dice, count);
}

static bool is_odd(Run *run) {
    return dice_one_in(&run->dice, run->oddness);
}

static void note(Run *run, const void *data, size_t size) {
    run->results[run->step] = run->results[run->step] * 31 + hash_bytes((Bytes){data, size});
}

static Rect whole(DeviceSurface surface) {
    return (Rect){0, 0, WIDTH >> surface.level, HEIGHT >> surface.level};
}

static Rect random_area(Run *run, Rect area) {
    if (!is_odd(run))
        return area;
    int32_t half = area.width / 2;
    const Rect parts[] = {{0, 0, half, area.height},
                          {half, 0, half, area.height},
                          {0, 0, area.width - 1, area.height},
                          {0, 1, area.width, area.height - 1}};
    return parts[below(run, COUNT_OF(parts))];
}

// Of one of the images up to `last`.
static DeviceSurface random_surface(Run *run, ImageName last) {
    DeviceSurface surface = {run->images[below(run, last + 1)], 0, 0};
    surface.layer = below(run, surface.image->shape.layers);
    surface.level = is_odd(run) ? below(run, surface.image->shape.levels) : 0;
    return surface;
}

static void fill(Run *run, float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = dice_float(&run->dice, 0, 1);
}

// ---- State ----

static void change_targets(Run *run) {
    DeviceSurface color = random_surface(run, MULTISAMPLED), second = random_surface(run, TILED);
    bool is_multisampled = color.image->shape.samples > 1;
    Rect area = whole(color);
    DeviceTargets *targets = &run->state->targets;
    *targets = (DeviceTargets){{color},
                               .width = (uint32_t)area.width,
                               .height = (uint32_t)area.height,
                               .is_multisampled = is_multisampled};
    if (below(run, 2))
        targets->depth.image = targets->stencil.image =
            run->images[is_multisampled ? MULTISAMPLED_DEPTH : DEPTH];
    if (is_odd(run) && !is_multisampled && second.image != color.image && second.level == color.level)
        targets->colors[1] = second;
    run->changes |= CHANGED_TARGETS;
}

static void change_raster(Run *run) {
    DeviceRaster *raster = &run->state->raster;
    raster->viewport = random_area(run, (Rect){0, 0, WIDTH, HEIGHT});
    raster->scissor = random_area(run, (Rect){0, 0, WIDTH, HEIGHT});
    uint32_t oddity = is_odd(run) ? below(run, 5) : UINT32_MAX;
    raster->culled_faces = oddity == 0 ? 1 << FACE_FRONT : 0;
    raster->discard = oddity == 1;
    raster->alpha_to_coverage = oddity == 2;
    raster->sample_mask = oddity == 3 ? 0x7 : 0xf;
    raster->draws_outlines = oddity == 4;
    run->changes |= CHANGED_RASTER;
}

static void change_tests(Run *run) {
    DeviceTests *tests = &run->state->tests;
    tests->depth_test = is_odd(run);
    tests->depth_write = below(run, 4);
    tests->depth_compare = below(run, 3) ? COMPARE_LESS : COMPARE_ALWAYS;
    tests->stencil_test = is_odd(run);
    DeviceStencil stencil = {COMPARE_EQUAL, .read_mask = 1, .write_mask = UINT8_MAX,
                             .on_fail = STENCIL_INCREMENT};
    stencil.on_pass = (uint8_t)below(run, STENCIL_INVERT + 1);
    tests->stencil[FACE_FRONT] = tests->stencil[FACE_BACK] = stencil;
    tests->query = is_odd(run) ? run->query : NULL;
    run->changes |= CHANGED_TESTS;
}

static void change_blend(Run *run) {
    BlendFunction over = {BLEND_ADD, BLEND_SOURCE_ALPHA, BLEND_ONE_MINUS_SOURCE_ALPHA};
    for (int i = 0; i < 2; i++) {
        run->state->blends[i] = (DeviceBlend){is_odd(run), over, over};
        run->state->blends[i].write_mask = is_odd(run) ? (uint8_t)below(run, 16) : 0xf;
    }
    run->changes |= CHANGED_BLEND;
}

static void change_program(Run *run) {
    run->state->program = run->programs[below(run, COUNT_OF(programs))];
    run->state->attributes[0] =
        (DeviceAttribute){run->buffers[below(run, VERTICES_B + 1)], .stride = 4 * sizeof(float),
                          .type = ATTRIBUTE_FLOAT, .size = 4};
    run->state->blocks[0].buffer = run->buffers[BLOCK];
    run->changes = CHANGED_EVERYTHING;
}

static void change_uniforms(Run *run) {
    fill(run, canvas_uniform(run->canvas, "u"), 4);
    run->changes |= CHANGED_UNIFORMS;
}

// The texture never has a level that is being drawn to.
static void change_texture(Run *run) {
    const DeviceTargets *targets = &run->state->targets;
    const GlslProgram *source = run->state->program->source;
    if (!source->sampler_count)
        return;
    static const ImageName plain[] = {TEXTURE_A, TEXTURE_B, DEPTH};
    DeviceImage *image =
        run->images[source->samplers[0].texture == GLSL_TEXTURE_2D ? plain[below(run, 3)] : LAYERED];
    DeviceTexture texture = {image, .mag_filter = FILTER_NEAREST, .min_filter = FILTER_NEAREST,
                             .mip_filter = FILTER_NEAREST, .max_lod = LEVELS};
    texture.last_level = (uint8_t)below(run, image->shape.levels);
    texture.base_level = is_odd(run) ? texture.last_level : 0;
    const DeviceSurface drawn[] = {targets->colors[0], targets->colors[1], targets->depth};
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        if (drawn[i].image == image && drawn[i].level >= texture.base_level &&
            drawn[i].level <= texture.last_level)
            texture.image = NULL;
    run->state->textures[0] = texture;
    run->changes |= CHANGED_TEXTURES;
}

static void change_all(Run *run) {
    change_targets(run);
    change_raster(run);
    change_tests(run);
    change_blend(run);
    change_program(run);
    change_uniforms(run);
    change_texture(run);
}

// ---- Changes ----

static void draw(Run *run) {
    static void (*const parts[])(Run *) = {change_raster, change_tests, change_blend, change_uniforms,
                                           change_texture};
    if (below(run, 2))
        change_all(run);
    else
        parts[below(run, COUNT_OF(parts))](run);

    DeviceDraw request = {DRAW_TRIANGLES, .count = is_odd(run) ? 3 : VERTICES, .instances = 1};
    bool reads_a = run->state->attributes[0].buffer == run->buffers[VERTICES_A];
    DeviceRange captures[GLSL_MAX_CAPTURE_BUFFERS] = {{run->buffers[reads_a ? VERTICES_B : VERTICES_A], 0}};
    if (run->state->program->source->capture_count) {
        request.captures = captures;
    } else if (is_odd(run)) {
        request.indices = run->buffers[INDICES];
        request.index_size = 1;
    }
    assert_true(CALL(run, draw, run->state, run->changes, &request));
    run->changes = 0;
}

static void clear(Run *run) {
    change_targets(run);
    change_texture(run);
    DeviceClear request = {random_area(run, (Rect){0, 0, WIDTH, HEIGHT})};
    for (int i = 0; i < 2; i++)
        request.color_masks[i] = is_odd(run) ? (uint8_t)below(run, 16) : 0xf;
    request.depth_mask = !is_odd(run);
    request.stencil_mask = is_odd(run) ? (uint8_t)below(run, 3) : UINT8_MAX;
    request.stencil = (uint8_t)below(run, 2);
    fill(run, request.color, 4);
    fill(run, &request.depth, 1);
    assert_true(CALL(run, clear, &run->state->targets, &request));
}

static void fill_buffer(Run *run, BufferName name, float contents[VERTICES][4]) {
    static const float square[VERTICES][2] = {{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}};
    float depth = is_odd(run) ? dice_float(&run->dice, -1.1F, 1) : 0;
    for (int i = 0; i < VERTICES; i++)
        memcpy(contents[i], (float[]){square[i][0], square[i][1], depth, 1}, sizeof contents[i]);
    if (is_odd(run)) { // Two triangles with the area of the square, on half of it.
        memcpy(contents[3], contents[0], 3 * sizeof contents[0]);
    } else if (is_odd(run)) {
        contents[0][0] = -0.9F;
    }
    for (int i = 0; name == INDICES && i < VERTICES; i++)
        ((uint8_t *)contents)[i] = (uint8_t)(is_odd(run) ? 0 : i);
}

static void write_buffer(Run *run) {
    BufferName name = below(run, BUFFER_COUNT);
    float contents[VERTICES][4];
    fill_buffer(run, name, contents);
    if (dice_one_in(&run->dice, 12))
        memcpy(CALL(run, edit_buffer, run->buffers[name]), contents, BUFFER_SIZE);
    else if (is_odd(run))
        CALL(run, write_buffer, run->buffers[name], BUFFER_SIZE / 2, (Bytes){contents[3], BUFFER_SIZE / 2});
    else
        CALL(run, write_buffer, run->buffers[name], 0, (Bytes){contents, BUFFER_SIZE});
}

static void write_image(Run *run) {
    uint32_t pixels[HEIGHT][WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        pixels[i / WIDTH][i % WIDTH] = dice_word(&run->dice);
    DeviceSurface to = random_surface(run, LAYERED);
    Pixels upside_down = {pixels[HEIGHT - 1], -(ptrdiff_t)sizeof pixels[0], FORMAT_RGBA8};
    CALL(run, write_image, to, random_area(run, whole(to)), upside_down, ALPHA_KEEP);
}

static void copy_image(Run *run) {
    DeviceSurface to = random_surface(run, LAYERED), from = random_surface(run, MULTISAMPLED);
    Rect area = random_area(run, whole(to.level > from.level ? to : from));
    if (to.image != from.image)
        CALL(run, copy_image, to, 0, 0, from, area);
}

static void blit(Run *run) {
    DeviceBlit request = {random_surface(run, MULTISAMPLED), .filter = FILTER_NEAREST};
    request.to = random_surface(run, TILED);
    if (is_odd(run)) {
        request.from = (DeviceSurface){run->images[MULTISAMPLED_DEPTH], 0, 0};
        request.to = (DeviceSurface){run->images[DEPTH], 0, 0};
        request.aspect = ASPECT_DEPTH + below(run, 2);
    }
    Rect from = whole(request.from), to = random_area(run, whole(request.to));
    if (is_odd(run))
        from.x -= 3;
    memcpy(request.from_corners, (int32_t[]){from.x, 0, from.x + from.width, from.height},
           sizeof request.from_corners);
    memcpy(request.to_corners, (int32_t[]){to.x, to.y + to.height, to.x + to.width, to.y},
           sizeof request.to_corners);
    request.area = random_area(run, whole(request.to));
    if (request.to.image != request.from.image)
        assert_true(CALL(run, blit, &request));
}

static void generate_mipmaps(Run *run) {
    DeviceImage *image = run->images[below(run, LAYERED + 1)];
    uint32_t base = is_odd(run);
    CALL(run, generate_mipmaps, image, base, base + 1 + below(run, LEVELS - 1 - base));
}

// ---- Objects ----

static DeviceProgram *make_program(Run *run, size_t index) {
    char vertex[512], fragment[512];
    bool has_block = strstr(programs[index].position, "shift");
    (void)snprintf(vertex, sizeof vertex,
                   "in vec4 a0; out vec2 at; out vec4 moved; uniform vec4 u; uniform sampler2D picture; %s"
                   "void main() { gl_Position = %s; at = a0.xy * .5 + .5; moved = vec4(a0.yx, u.z, 1); }",
                   has_block ? "uniform Block { vec4 shift; };" : "", programs[index].position);
    (void)snprintf(
        fragment, sizeof fragment,
        "in vec2 at; uniform vec4 u; uniform sampler2D picture; uniform highp sampler2DArray layers;"
        "layout(location = 0) out vec4 c; %s void main() { %s }",
        strstr(programs[index].fragment, "d =") ? "layout(location = 1) out vec4 d;" : "",
        programs[index].fragment);
    run->canvas->call = run->device->functions;
    GlslLinkOptions options = {.captures = (const char *[]){"moved"},
                               .capture_count = programs[index].captures};
    DeviceProgram *program = canvas_capturing_program(run->canvas, vertex, fragment, options);
    run->canvas->programs.count = 0; // It is the run's to release.
    return program;
}

static void release_program(Run *run, DeviceProgram *program) {
    GlslProgram *source = (GlslProgram *)program->source;
    CALL(run, release_program, program);
    glsl_program_release(source);
}

static DeviceBuffer *make_buffer(Run *run, BufferName name) {
    float contents[VERTICES][4];
    fill_buffer(run, name, contents);
    DeviceBuffer *buffer = CALL(run, create_buffer, BUFFER_SIZE);
    CALL(run, write_buffer, buffer, 0, (Bytes){contents, BUFFER_SIZE});
    return buffer;
}

static void renew_query(Run *run) {
    CALL(run, release_query, run->query);
    run->query = run->device->functions->create_query(run->device);
    change_tests(run);
}

static void renew_object(Run *run) {
    uint32_t kind = below(run, 8);
    if (kind == 0) {
        uint32_t index = below(run, COUNT_OF(programs));
        release_program(run, run->programs[index]);
        run->programs[index] = make_program(run, index);
    } else if (kind <= 3) {
        ImageName name = below(run, IMAGE_COUNT);
        CALL(run, release_image, run->images[name]);
        run->images[name] = CALL(run, create_image, &shapes[name]);
    } else if (kind <= 5) {
        BufferName name = below(run, BUFFER_COUNT);
        CALL(run, release_buffer, run->buffers[name]);
        run->buffers[name] = make_buffer(run, name);
    } else {
        renew_query(run);
    }
    change_all(run);
}

// ---- Results ----

static void read_surface(Run *run, DeviceSurface from) {
    uint32_t pixels[HEIGHT][WIDTH] = {0};
    CALL(run, read_image, from, whole(from), (Pixels){pixels, sizeof pixels[0], FORMAT_RGBA8});
    note(run, pixels, sizeof pixels);
}

static void read_buffer(Run *run, BufferName name) {
    note(run, CALL(run, read_buffer, run->buffers[name]), BUFFER_SIZE);
}

static void read_something(Run *run) {
    uint32_t kind = below(run, 4);
    if (kind == 0) {
        read_buffer(run, below(run, BUFFER_COUNT));
    } else if (kind == 1) {
        CALL(run, finish_query, run->query);
        note(run, &run->query->samples, sizeof run->query->samples);
        renew_query(run);
    } else {
        read_surface(run, random_surface(run, MULTISAMPLED));
    }
}

static void end_frame(Run *run) {
    bool stops = dice_one_in(&run->dice, 8);
    if (run->skips && stops)
        skip_stop(run->device);
    else if (run->skips)
        skip_frame(run->device);
}

// ---- Runs ----

// The device's own functions, the same with check_draw, and what it last saw.
static DeviceFunctions own_functions, checked_functions;
static DeviceState last_state;

// The CPU device often looks at all of the state anyway, which would hide a change that it was not told of.
static bool check_draw(Device *device, const DeviceState *state, uint32_t changes,
                       const DeviceDraw *request) {
    assert_true(changes & CHANGED_PROGRAM || state->program == last_state.program);
    assert_true(changes & CHANGED_TARGETS ||
                state->targets.colors[0].image == last_state.targets.colors[0].image);
    assert_true(changes & CHANGED_RASTER || state->raster.discard == last_state.raster.discard);
    assert_true(changes & CHANGED_TESTS || state->tests.depth_write == last_state.tests.depth_write);
    last_state = *state;
    return own_functions.draw(device, state, changes, request);
}

static void open_run(Run *run) {
    run->canvas =
        canvas_open((CanvasOptions){1, 1, .cpu = &(CpuOptions){isa_best(), 1, CPU_DEFAULT_DRAW_TIMEOUT}});
    run->device = run->canvas->device;
    own_functions = checked_functions = *run->device->functions;
    checked_functions.draw = check_draw;
    run->device->functions = &checked_functions;
    run->state = &run->canvas->state;
    run->oddness = 2 + below(run, 8);
    for (ImageName name = 0; name < IMAGE_COUNT; name++)
        run->images[name] = CALL(run, create_image, &shapes[name]);
    for (BufferName name = 0; name < BUFFER_COUNT; name++)
        run->buffers[name] = make_buffer(run, name);
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        run->programs[i] = make_program(run, i);
    run->query = run->device->functions->create_query(run->device);
    change_all(run);
}

static void close_run(Run *run) {
    for (ImageName name = 0; name < IMAGE_COUNT; name++) {
        for (uint32_t i = 0; name < DEPTH && i < shapes[name].levels * shapes[name].layers; i++)
            read_surface(
                run, (DeviceSurface){run->images[name], i % shapes[name].levels, i / shapes[name].levels});
        CALL(run, release_image, run->images[name]);
    }
    for (BufferName name = 0; name < BUFFER_COUNT; name++) {
        read_buffer(run, name);
        CALL(run, release_buffer, run->buffers[name]);
    }
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        release_program(run, run->programs[i]);
    CALL(run, release_query, run->query);
    assert_int_equal(run->device->loss, DEVICE_NOT_LOST);
    run->canvas->call = run->device->functions;
    canvas_close(run->canvas);
}

static void play(Run *run) {
    static const struct {
        void (*act)(Run *);
        uint32_t weight;
    } steps[] = {
        {draw, 45}, {clear, 12},           {write_buffer, 6}, {write_image, 3},     {copy_image, 4},
        {blit, 8},  {generate_mipmaps, 3}, {renew_object, 3}, {read_something, 10}, {end_frame, 6},
    };
    open_run(run);
    for (run->step = 0; run->step < STEPS; run->step++) {
        size_t i = 0;
        for (uint32_t percent = below(run, 100); percent >= steps[i].weight; i++)
            percent -= steps[i].weight;
        steps[i].act(run);
    }
    close_run(run);
}

static void skipping_changes_no_result(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        Run plain = {.dice = {seed}}, skipping = {.dice = {seed}, .skips = true};
        play(&plain);
        play(&skipping);
        for (uint32_t step = 0; step <= STEPS; step++)
            if (plain.results[step] != skipping.results[step])
                fail_msg("seed %u differs at step %u", seed, step);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(skipping_changes_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
