// The recording device. It also checks that `changes` covers all that differs from the previous draw.
#include "gl/null_device.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    DEFAULT_PIXEL_LIMIT = 1 << 22
};

typedef struct NullDevice {
    Device device;
    Recording *recording;
    uint32_t *uniforms; // Of the last draw.
} NullDevice;

typedef struct NullBuffer {
    DeviceBuffer buffer;
    uint8_t bytes[];
} NullBuffer;

typedef struct NullImage {
    DeviceImage image;
    uint8_t pixels[]; // Every level has level 0's stride and size.
} NullImage;

static Recording *recording_of(Device *device) {
    return ((NullDevice *)device)->recording;
}

static bool may_allocate(Device *device) {
    Recording *recording = recording_of(device);
    return !recording->failing_allocation || --recording->failing_allocation;
}

static void destroy(Device *device) {
    Recording *recording = recording_of(device);
    assert_int_equal(recording->buffers + recording->images + recording->programs + recording->queries, 0);
    recording->device = NULL;
    free(((NullDevice *)device)->uniforms);
    free(device);
}

static DeviceBuffer *create_buffer(Device *device, uint32_t size) {
    assert_in_range(size, 1, INT32_MAX);
    if (size > DEFAULT_PIXEL_LIMIT || !may_allocate(device))
        return NULL;
    NullBuffer *buffer = calloc(1, sizeof *buffer + size);
    buffer->buffer.size = size;
    recording_of(device)->buffers++;
    return &buffer->buffer;
}

static void write_buffer(Device *device, DeviceBuffer *buffer, uint32_t offset, Bytes data) {
    (void)device;
    assert_true(range_fits(offset, data.size, buffer->size));
    memcpy(((NullBuffer *)buffer)->bytes + offset, data.data, data.size);
}

static const void *read_buffer(Device *device, DeviceBuffer *buffer) {
    recording_of(device)->buffer_reads++;
    return ((NullBuffer *)buffer)->bytes;
}

static void *edit_buffer(Device *device, DeviceBuffer *buffer) {
    (void)device;
    return ((NullBuffer *)buffer)->bytes;
}

static void release_buffer(Device *device, DeviceBuffer *buffer) {
    recording_of(device)->buffers--;
    free(buffer);
}

static DeviceImage *create_image(Device *device, const ImageShape *shape) {
    Recording *recording = recording_of(device);
    assert_in_range(shape->width, 1, DEVICE_MAX_SIZE);
    assert_in_range(shape->height, 1, DEVICE_MAX_SIZE);
    assert_in_range(shape->layers, 1, DEVICE_MAX_LAYERS);
    assert_true((shape->width | shape->height | (shape->kind == GLSL_TEXTURE_3D ? shape->layers : 1)) >>
                (shape->levels - 1));
    assert_true(shape->samples == 1 || shape->format == FORMAT_STENCIL8 || !format_is_integer(shape->format));
    size_t count = (size_t)shape->width * shape->height;
    if (count * shape->layers > (recording->pixel_limit ? recording->pixel_limit : DEFAULT_PIXEL_LIMIT) ||
        !may_allocate(device))
        return NULL;
    NullImage *image =
        calloc(1, sizeof *image + count * shape->layers * shape->levels * format_info(shape->format)->size);
    image->image.shape = *shape;
    recording->images++;
    recording->images_made++;
    return &image->image;
}

static uint32_t layers_at(const ImageShape *shape, uint32_t level) {
    return shape->kind == GLSL_TEXTURE_3D ? MAX(shape->layers >> level, 1) : shape->layers;
}

static Rect whole_surface(DeviceSurface surface) {
    const ImageShape *shape = &surface.image->shape;
    assert_true(surface.level < shape->levels && surface.layer < layers_at(shape, surface.level));
    return (Rect){0, 0, (int32_t)MAX(shape->width >> surface.level, 1),
                  (int32_t)MAX(shape->height >> surface.level, 1)};
}

static Pixels pixels_of(DeviceSurface surface, Rect area) {
    const ImageShape *shape = &surface.image->shape;
    Rect whole = whole_surface(surface);
    assert_true(area.width > 0 && range_fits(area.x, area.width, whole.width));
    assert_true(area.height > 0 && range_fits(area.y, area.height, whole.height));
    size_t size = format_info(shape->format)->size;
    size_t row = ((size_t)surface.layer * shape->levels + surface.level) * shape->height + area.y;
    uint8_t *first = ((NullImage *)surface.image)->pixels + (row * shape->width + area.x) * size;
    return (Pixels){first, (ptrdiff_t)(shape->width * size), shape->format};
}

static void move(Pixels to, Pixels from, AlphaChange alpha, Rect area) {
    assert_true(format_is_integer(to.format) || !format_is_integer(from.format));
    format_convert(to, to.format, from, alpha, area.width, area.height);
}

uint32_t null_device_pixel(DeviceSurface surface, int32_t x, int32_t y) {
    uint32_t color;
    Rect area = {x, y, 1, 1};
    move((Pixels){&color, 0, FORMAT_RGBA8}, pixels_of(surface, area), ALPHA_KEEP, area);
    return color;
}

static void write_image(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    (void)device;
    assert_true(to.image->shape.is_texture);
    move(pixels_of(to, area), from, alpha, area);
}

static void read_image(Device *device, DeviceSurface from, Rect area, Pixels to) {
    (void)device;
    move(to, pixels_of(from, area), ALPHA_KEEP, area);
}

static void copy_image(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from,
                       Rect area) {
    recording_of(device)->copies++;
    assert_true(to.image->shape.is_texture);
    assert_false(to.image == from.image && to.level == from.level && to.layer == from.layer);
    move(pixels_of(to, (Rect){x, y, area.width, area.height}), pixels_of(from, area), ALPHA_KEEP, area);
}

static bool blit(Device *device, const DeviceBlit *request) {
    DeviceSurface from = request->from, to = request->to;
    whole_surface(from);
    whole_surface(to);
    assert_int_equal(to.image->shape.samples, 1);
    assert_false(to.image == from.image && to.level == from.level && to.layer == from.layer);
    if (request->aspect == ASPECT_COLOR)
        assert_int_equal(format_is_integer(from.image->shape.format),
                         format_is_integer(to.image->shape.format));
    if (!may_allocate(device))
        return false;
    recording_of(device)->blits++;
    recording_of(device)->blit = *request;
    return true;
}

// Each level is the bottom left corner of the base.
static void generate_mipmaps(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level) {
    (void)device;
    for (uint32_t layer = 0; layer < image->shape.layers; layer++) {
        for (uint32_t level = base_level + 1; level <= last_level && layer < layers_at(&image->shape, level);
             level++) {
            DeviceSurface to = {image, level, layer}, from = {image, base_level, layer};
            Rect area = whole_surface(to);
            move(pixels_of(to, area), pixels_of(from, area), ALPHA_KEEP, area);
        }
    }
}

static void release_image(Device *device, DeviceImage *image) {
    recording_of(device)->images--;
    free(image);
}

static DeviceProgram *create_program(Device *device, const GlslProgram *source) {
    if (!may_allocate(device))
        return NULL;
    DeviceProgram *program = malloc(sizeof *program);
    *program = (DeviceProgram){source};
    recording_of(device)->programs++;
    return program;
}

static void release_program(Device *device, DeviceProgram *program) {
    recording_of(device)->programs--;
    free(program);
}

static DeviceQuery *create_query(Device *device) {
    if (!may_allocate(device))
        return NULL;
    recording_of(device)->queries++;
    return calloc(1, sizeof(DeviceQuery));
}

// Every draw passes a sample, and says so at once.
static void finish_query(Device *device, DeviceQuery *query) {
    query->samples = recording_of(device)->passing_samples;
}

static void release_query(Device *device, DeviceQuery *query) {
    recording_of(device)->queries--;
    free(query);
}

static void check_target(DeviceSurface surface, const DeviceTargets *targets) {
    if (!surface.image)
        return;
    pixels_of(surface, device_whole_area(targets));
    assert_int_equal(surface.image->shape.samples > 1, targets->is_multisampled);
}

static void check_targets(const DeviceTargets *targets) {
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        check_target(targets->colors[i], targets);
    check_target(targets->depth, targets);
    check_target(targets->stencil, targets);
}

// Fills the whole of draw buffer 0, whatever the area and mask.
static bool clear(Device *device, const DeviceTargets *targets, const DeviceClear *request) {
    Recording *recording = recording_of(device);
    check_targets(targets);
    if (!may_allocate(device))
        return false;
    recording->clears++;
    recording->cleared_targets = *targets;
    recording->clear = *request;
    if (request->color_masks[0] && !format_is_integer(targets->colors[0].image->shape.format)) {
        Pixels color = {(void *)request->color, 0, FORMAT_RGBA32F};
        for (int32_t x = 0; x < (int32_t)targets->width; x++) {
            Rect column = {x, 0, 1, (int32_t)targets->height};
            move(pixels_of(targets->colors[0], column), color, ALPHA_KEEP, column);
        }
    }
    return true;
}

#define CHECK_PART(change, part)                                                                             \
    if (!(changes & (change)))                                                                               \
    assert_memory_equal(&state->part, &last->part, sizeof state->part)

static void check_changes(NullDevice *device, const DeviceState *state, uint32_t changes) {
    const DeviceState *last = &device->recording->state;
    CHECK_PART(CHANGED_PROGRAM, program);
    CHECK_PART(CHANGED_TARGETS, targets);
    CHECK_PART(CHANGED_ATTRIBUTES, attributes);
    CHECK_PART(CHANGED_TEXTURES, textures);
    CHECK_PART(CHANGED_BLOCKS, blocks);
    CHECK_PART(CHANGED_RASTER, raster);
    CHECK_PART(CHANGED_TESTS, tests);
    CHECK_PART(CHANGED_BLEND, blends);
    CHECK_PART(CHANGED_BLEND, blend_color);

    size_t size = state->program->source->uniform_words * sizeof *state->uniforms;
    if (!(changes & CHANGED_UNIFORMS))
        assert_memory_equal(state->uniforms, device->uniforms, size);
    free(device->uniforms);
    device->uniforms = memcpy(malloc(size), state->uniforms, size);
}

// Touches all the storage that a draw would, so that the sanitizers see any that has been released.
static void check_storage(const DeviceState *state, const DeviceDraw *request) {
    const GlslProgram *source = state->program->source;
    check_targets(&state->targets);
    for (uint32_t i = 0; i < source->sampler_count; i++) {
        const DeviceTexture *texture = &state->textures[i];
        uint32_t last_layer = source->samplers[i].texture == GLSL_TEXTURE_CUBE ? 5 : 0;
        if (!texture->image)
            continue;
        whole_surface((DeviceSurface){texture->image, texture->last_level, last_layer});
        assert_int_equal(texture->image->shape.kind, source->samplers[i].texture);
        assert_int_equal(format_is_integer(texture->image->shape.format),
                         source->samplers[i].texel != GLSL_FLOAT);
    }
    for (uint32_t i = 0; i < source->block_count; i++)
        assert_true(
            range_fits(state->blocks[i].offset, source->blocks[i].size, state->blocks[i].buffer->size));
    for (int i = 0; i < GLSL_MAX_CAPTURE_BUFFERS && request->captures; i++) {
        uint64_t size =
            (uint64_t)request->count * request->instances * source->captured_words[i] * sizeof(uint32_t);
        assert_true(!size ||
                    range_fits(request->captures[i].offset, size, request->captures[i].buffer->size));
    }
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        if (source->attribute_locations >> i & 1 && state->attributes[i].buffer)
            assert_true(state->attributes[i].offset < state->attributes[i].buffer->size);
    if (request->indices)
        assert_true(range_fits(request->first, (uint64_t)request->count * request->index_size,
                               request->indices->size));
}

static bool draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *request) {
    Recording *recording = recording_of(device);
    check_storage(state, request);
    if (!may_allocate(device))
        return false;
    check_changes((NullDevice *)device, state, changes);
    recording->draws++;
    memcpy(&recording->state, state, sizeof *state);
    recording->changes = changes;
    recording->draw = *request;
    if (request->captures)
        recording->draw.captures = memcpy(recording->captures, request->captures, sizeof recording->captures);
    if (state->tests.query)
        state->tests.query->samples = 1;
    return true;
}

static void finish(Device *device) {
    recording_of(device)->finishes++;
}

static const DeviceFunctions functions = {
    .destroy = destroy,
    .create_buffer = create_buffer,
    .write_buffer = write_buffer,
    .read_buffer = read_buffer,
    .edit_buffer = edit_buffer,
    .release_buffer = release_buffer,
    .create_image = create_image,
    .write_image = write_image,
    .read_image = read_image,
    .copy_image = copy_image,
    .blit = blit,
    .generate_mipmaps = generate_mipmaps,
    .release_image = release_image,
    .create_program = create_program,
    .release_program = release_program,
    .create_query = create_query,
    .finish_query = finish_query,
    .release_query = release_query,
    .clear = clear,
    .draw = draw,
    .finish = finish,
};

Device *null_device_create(Recording *recording) {
    NullDevice *device = malloc(sizeof *device);
    *device =
        (NullDevice){{.functions = &functions, .renderer = "null", DEVICE_FULL_ABILITIES}, recording, NULL};
    recording->device = &device->device;
    return recording->device;
}
