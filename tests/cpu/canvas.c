#include "cpu/canvas.h"

#include <stdio.h>
#include <stdlib.h>

const char *const PLAIN_VERTEX_SHADER = "attribute vec4 a0, a1; varying vec4 v;"
                                        "void main() { gl_Position = a0; gl_PointSize = a1.x; v = a1; }";

#define KEEP(array, item)                                                                                    \
    do {                                                                                                     \
        assert_non_null(item);                                                                               \
        assert_true(ARRAY_RESERVE(array, 1));                                                                \
        (array)->items[(array)->count++] = item;                                                             \
    } while (0)

DeviceBuffer *canvas_buffer(Canvas *canvas, const void *data, size_t size) {
    DeviceBuffer *buffer = canvas->call->create_buffer(canvas->device, (uint32_t)size);
    KEEP(&canvas->buffers, buffer);
    canvas->call->write_buffer(canvas->device, buffer, 0, (Bytes){data, size});
    return buffer;
}

DeviceImage *canvas_image(Canvas *canvas, ImageShape shape) {
    DeviceImage *image = canvas->call->create_image(canvas->device, &shape);
    KEEP(&canvas->images, image);
    return image;
}

Canvas *canvas_open(CanvasOptions options) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    assert_non_null(canvas);
    canvas->device =
        cpu_create_device(options.cpu ? options.cpu : &(CpuOptions){isa_best(), 3, CPU_DEFAULT_DRAW_TIMEOUT});
    assert_non_null(canvas->device);
    canvas->call = canvas->device->functions;
    canvas->is_driver = strstr(canvas->device->renderer, "GPU") != NULL;
    canvas->pixels = arena_allocate_array(&canvas->arena, (size_t)options.width * options.height, 4);

    ImageShape shape = {
        options.format ? options.format : FORMAT_RGBA8, options.width,     options.height, 1, 1,
        options.multisample ? DEVICE_SAMPLES : 1,       options.is_texture};
    DeviceSurface color = {canvas_image(canvas, shape), 0, 0};
    shape.format = FORMAT_DEPTH24_STENCIL8;
    DeviceSurface depth = {canvas_image(canvas, shape), 0, 0};
    Rect whole = {0, 0, (int32_t)options.width, (int32_t)options.height};
    canvas->state = (DeviceState){
        .uniforms = canvas->uniforms,
        .targets = {{color}, depth, depth, options.width, options.height, options.multisample},
        .raster = {.viewport = whole, .depth_far = 1, .scissor = whole, .sample_mask = 0xf},
    };
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        canvas->state.blends[i].write_mask = 0xf;
    return canvas;
}

void canvas_close(Canvas *canvas) {
    for (size_t i = 0; i < canvas->buffers.count; i++)
        canvas->call->release_buffer(canvas->device, canvas->buffers.items[i]);
    for (size_t i = 0; i < canvas->images.count; i++)
        canvas->call->release_image(canvas->device, canvas->images.items[i]);
    for (size_t i = 0; i < canvas->programs.count; i++) {
        GlslProgram *source = (GlslProgram *)canvas->programs.items[i]->source;
        canvas->call->release_program(canvas->device, canvas->programs.items[i]);
        glsl_program_release(source);
    }
    canvas->call->destroy(canvas->device);
    free(canvas->buffers.items);
    free(canvas->images.items);
    free(canvas->programs.items);
    arena_free(&canvas->arena);
    free(canvas);
}

static const char *const PREAMBLES_100[] = {
    [GLSL_VERTEX] = "#extension all : warn\n",
    [GLSL_FRAGMENT] = "#extension all : warn\n",
};

static const char *const PREAMBLES_300[] = {
    [GLSL_VERTEX] = "#version 300 es\n#extension all : warn\n",
    [GLSL_FRAGMENT] = "#version 300 es\n#extension all : warn\nprecision highp int;",
};

static GlslShader *compile(Canvas *canvas, GlslStage stage, const char *preamble, const char *body) {
    char source[4096];
    int length = snprintf(source, sizeof source, "%sprecision highp float;\n#line 1\n%s", preamble, body);
    const char *log;
    GlslShader *shader = glsl_compile(&canvas->arena, stage, (Bytes){source, (size_t)length},
                                      &(GlslOptions){.es3 = true, .extensions = ~0U}, &log);
    if (!shader)
        fail_msg("%s", log);
    return shader;
}

static DeviceProgram *use_program(Canvas *canvas, const char *const preambles[], const char *vertex,
                                  const char *fragment, GlslLinkOptions options) {
    static const GlslBinding bindings[] = {{"a0", 0}, {"a1", 1}, {"a2", 2}};
    options.bindings = bindings;
    options.binding_count = COUNT_OF(bindings);
    GlslShader *shaders[] = {compile(canvas, GLSL_VERTEX, preambles[GLSL_VERTEX], vertex),
                             compile(canvas, GLSL_FRAGMENT, preambles[GLSL_FRAGMENT], fragment)};
    const char *log;
    GlslProgram *source = glsl_link(&canvas->arena, shaders[0], shaders[1], &options, &log);
    if (!source)
        fail_msg("%s", log);
    glsl_shader_release(shaders[0]);
    glsl_shader_release(shaders[1]);
    canvas->state.program = canvas->call->create_program(canvas->device, source);
    KEEP(&canvas->programs, canvas->state.program);
    return canvas->state.program;
}

DeviceProgram *canvas_program(Canvas *canvas, const char *vertex, const char *fragment) {
    return use_program(canvas, PREAMBLES_100, vertex, fragment, (GlslLinkOptions){0});
}

DeviceProgram *canvas_program_300(Canvas *canvas, const char *vertex, const char *fragment) {
    return canvas_capturing_program(canvas, vertex, fragment, (GlslLinkOptions){0});
}

DeviceProgram *canvas_capturing_program(Canvas *canvas, const char *vertex, const char *fragment,
                                        GlslLinkOptions captures) {
    return use_program(canvas, PREAMBLES_300, vertex, fragment, captures);
}

float *canvas_uniform(Canvas *canvas, const char *name) {
    const GlslProgram *source = canvas->state.program->source;
    uint32_t i = 0;
    while (i < source->uniform_count && strcmp(source->uniforms[i].name, name) != 0)
        i++;
    assert_true(i < source->uniform_count);
    return (float *)&canvas->uniforms[source->uniforms[i].offset];
}

void canvas_attribute(Canvas *canvas, uint32_t location, const void *floats, uint8_t size, size_t count) {
    canvas->state.attributes[location] =
        (DeviceAttribute){.buffer = canvas_buffer(canvas, floats, count * size * sizeof(float)),
                          .stride = 4U * size,
                          .type = ATTRIBUTE_FLOAT,
                          .size = size};
}

void canvas_bind_noise(Canvas *canvas, Dice *dice, uint32_t last_level) {
    int32_t side = 1 << last_level;
    uint32_t *texels = ARENA_ARRAY(&canvas->arena, uint32_t, side * side);
    for (int32_t i = 0; i < side * side; i++)
        texels[i] = dice_word(dice);
    DeviceImage *image =
        canvas_image(canvas, (ImageShape){FORMAT_RGBA8, side, side, 1, last_level + 1, 1, true});
    canvas->call->write_image(canvas->device, (DeviceSurface){image}, (Rect){0, 0, side, side},
                              (Pixels){texels, 4 * side, FORMAT_RGBA8}, ALPHA_PREMULTIPLY);
    canvas->call->generate_mipmaps(canvas->device, image, 0, last_level);
    canvas->state.textures[0] =
        (DeviceTexture){image, 0, last_level, FILTER_LINEAR, FILTER_LINEAR, FILTER_LINEAR, .max_lod = 1000};
}

void canvas_clear(Canvas *canvas, float red, float green, float blue, float alpha) {
    DeviceClear clear = {
        canvas->state.raster.scissor, {0xf, 0xf, 0xf, 0xf}, true, 0xff, {red, green, blue, alpha}, 1, 0};
    assert_true(canvas->call->clear(canvas->device, &canvas->state.targets, &clear));
}

void canvas_submit(Canvas *canvas, DeviceDraw draw) {
    assert_true(canvas->call->draw(canvas->device, &canvas->state, CHANGED_EVERYTHING, &draw));
}

void canvas_draw(Canvas *canvas, DrawMode mode, uint32_t count) {
    canvas_submit(canvas, (DeviceDraw){.mode = mode, .count = count, .instances = 1});
}

void canvas_cover(Canvas *canvas) {
    canvas_attribute(canvas, 0, (float[]){-1, -1, 1, -1, -1, 1, 1, 1}, 2, 4);
    canvas_draw(canvas, DRAW_TRIANGLE_STRIP, 4);
}

void canvas_add_colors(Canvas *canvas) {
    BlendFunction add = {BLEND_ADD, BLEND_ONE, BLEND_ONE};
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        canvas->state.blends[i] =
            (DeviceBlend){.enabled = true, .color = add, .alpha = add, .write_mask = 0xf};
}

static void read_as(Canvas *canvas, void *data, Format format) {
    const DeviceTargets *targets = &canvas->state.targets;
    Pixels to = {data, (ptrdiff_t)targets->width * format_info(format)->size, format};
    canvas->call->read_image(canvas->device, targets->colors[0], device_whole_area(targets), to);
}

void canvas_read(Canvas *canvas) {
    read_as(canvas, canvas->pixels, FORMAT_RGBA8);
}

const uint8_t *canvas_pixel(const Canvas *canvas, int32_t x, int32_t y) {
    return canvas->pixels[(size_t)y * canvas->state.targets.width + (size_t)x];
}

float (*canvas_read_floats(Canvas *canvas))[4] {
    void *floats = arena_allocate_array(
        &canvas->arena, (size_t)canvas->state.targets.width * canvas->state.targets.height, 16);
    read_as(canvas, floats, FORMAT_RGBA32F);
    return floats;
}
