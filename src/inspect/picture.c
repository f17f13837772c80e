// Reads surfaces back, and sums up what a draw leaves on a scratch target.
#include "inspect/picture.h"

#include "base/map.h"

#include <math.h>

enum {
    SWATCH_LIMIT = 640, // Pixels a side.
    CUBE_FACES = 6,
};

// What a scratch target is cleared to. No shader that is worth a finding gives it.
static const float untouched = -12345.678F;

static uint32_t scale_down(uint32_t size, uint32_t longest, uint32_t limit) {
    return longest <= limit ? size : MAX((uint32_t)((uint64_t)size * limit / longest), 1);
}

static void *read_flipped(InspectLab *lab, DeviceSurface surface, uint32_t width, uint32_t height,
                          Format format, size_t pixel_size) {
    size_t stride = width * pixel_size;
    char *pixels = arena_allocate_raw(&lab->arena, stride * height);
    lab->device->functions->read_image(lab->device, surface, (Rect){0, 0, (int32_t)width, (int32_t)height},
                                       (Pixels){pixels + (height - 1) * stride, -(ptrdiff_t)stride, format});
    inspect_require(lab, true);
    return pixels;
}

static DeviceTexture nearest_texture(DeviceSurface surface) {
    return (DeviceTexture){surface.image,          (uint8_t)surface.level,
                           (uint8_t)surface.level, FILTER_NEAREST,
                           FILTER_NEAREST,         .wrap = {WRAP_CLAMP, WRAP_CLAMP, WRAP_CLAMP}};
}

// A device reads back colour alone, so depth is sampled. Gives a pixel's four floats, top row first.
static const float *sample_depths(InspectLab *lab, DeviceSurface surface, uint32_t width, uint32_t height) {
    static const float corners[] = {-1, 1, 3, 1, -1, -3};
    DeviceSurface floats = inspect_scratch_surface(lab, FORMAT_RGBA32F, width, height);
    InspectDraw view = {.draw = {DRAW_TRIANGLES, .count = 3, .instances = 1}};
    DeviceState *state = &view.state;
    inspect_use_tool(lab, INSPECT_VIEWER, state);
    inspect_isolate(&view, floats);
    state->raster.viewport = state->raster.scissor;
    state->attributes[0] = (DeviceAttribute){inspect_scratch_buffer(lab, (Bytes){corners, sizeof corners}), 0,
                                             2 * sizeof *corners, .type = ATTRIBUTE_FLOAT, .size = 2};
    state->textures[0] = nearest_texture(surface);
    inspect_run(lab, &view);
    return read_flipped(lab, floats, width, height, FORMAT_RGBA32F, 4 * sizeof(float));
}

static InspectPicture picture_depths(InspectLab *lab, DeviceSurface surface, uint32_t width,
                                     uint32_t height) {
    size_t count = (size_t)width * height;
    const float *texels = sample_depths(lab, surface, width, height);
    float low = 1, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = fminf(low, texels[4 * i]);
        if (texels[4 * i] < 1) // What was only cleared would leave the rest no contrast.
            high = fmaxf(high, texels[4 * i]);
    }
    InspectPicture picture = {ARENA_ARRAY(&lab->arena, uint32_t, count), width, height};
    for (size_t i = 0; i < count; i++) {
        float share = high > low ? (texels[4 * i] - low) / (high - low) : texels[4 * i];
        uint8_t grey = (uint8_t)(fminf(fmaxf(share, 0), 1) * UINT8_MAX);
        memcpy(&picture.pixels[i], (uint8_t[]){grey, grey, grey, UINT8_MAX}, sizeof *picture.pixels);
    }
    return picture;
}

InspectPicture inspect_picture(InspectLab *lab, DeviceSurface surface, uint32_t limit) {
    const ImageShape *shape = surface.image ? &surface.image->shape : NULL;
    bool is_depth = shape && format_info(shape->format)->depth_bits;
    if (!shape ||
        (is_depth ? !shape->is_texture || shape->kind != GLSL_TEXTURE_2D : format_is_integer(shape->format)))
        return (InspectPicture){0};
    uint32_t width = MAX(shape->width >> surface.level, 1), height = MAX(shape->height >> surface.level, 1);
    uint32_t longest = MAX(width, height);
    InspectPicture picture = {NULL, scale_down(width, longest, limit), scale_down(height, longest, limit)};
    if (is_depth)
        return picture_depths(lab, surface, picture.width, picture.height);

    // Each pixel comes from at or after its new place, so the picture shrinks where it lies.
    uint32_t *whole = picture.pixels = read_flipped(lab, surface, width, height, FORMAT_RGBA8, sizeof *whole);
    for (size_t y = 0; y < picture.height && longest > limit; y++)
        for (size_t x = 0; x < picture.width; x++)
            whole[y * picture.width + x] =
                whole[y * height / picture.height * width + x * width / picture.width];
    return picture;
}

uint64_t inspect_count_changes(InspectPicture before, InspectPicture after) {
    uint64_t count = 0;
    for (size_t i = 0; i < (size_t)before.width * before.height; i++)
        count += before.pixels[i] != after.pixels[i];
    return count;
}

bool inspect_is_blank(InspectPicture picture) {
    size_t others = (size_t)picture.width * picture.height - 1;
    return picture.pixels && memcmp(picture.pixels, picture.pixels + 1, others * sizeof *picture.pixels) == 0;
}

void inspect_read_pixel(InspectLab *lab, DeviceSurface surface, int32_t x, int32_t y, float color[4]) {
    lab->device->functions->read_image(lab->device, surface, (Rect){x, y, 1, 1},
                                       (Pixels){color, 0, FORMAT_RGBA32F});
}

bool inspect_has_color(const InspectDraw *subject) {
    const GlslProgram *glsl = subject->state.program->source;
    const DeviceImage *target = subject->state.targets.colors[0].image;
    return target && !format_is_integer(target->shape.format) && glsl->color_outputs & 1;
}

void inspect_isolate(InspectDraw *subject, DeviceSurface target) {
    DeviceState *state = &subject->state;
    const ImageShape *shape = &target.image->shape;
    state->targets = (DeviceTargets){.colors[0] = target, .width = shape->width, .height = shape->height};
    state->blends[0].enabled = false;
    state->blends[0].write_mask = 0xf;
    state->raster.alpha_to_coverage = false;
    state->raster.sample_mask = (1 << DEVICE_SAMPLES) - 1;
    inspect_open_tests(subject);
}

static void add_pixel(InspectSwatch *swatch, float color[4], uint8_t write_mask, uint32_t index) {
    uint32_t words[2] = {index, 0};
    bool is_finite = true;
    for (int c = 0; c < 4; c++) {
        color[c] = write_mask >> c & 1 ? color[c] : 1;
        is_finite &= isfinite(color[c]) != 0;
        swatch->low[c] = color[c] < swatch->low[c] ? color[c] : swatch->low[c];
        swatch->high[c] = color[c] > swatch->high[c] ? color[c] : swatch->high[c];
        words[1] = words[1] << 8 | (color[c] > 0 ? (uint32_t)(MIN(color[c], 1) * UINT8_MAX) : 0);
    }
    swatch->pixels++;
    swatch->glaring += MAX(color[0], MAX(color[1], color[2])) >= INSPECT_GLARE;
    swatch->not_finite += !is_finite;
    swatch->hash += hash_bytes((Bytes){words, sizeof words});
}

static Rect scale_rect(Rect rect, double scale) {
    return (Rect){(int32_t)(rect.x * scale), (int32_t)(rect.y * scale), (int32_t)(rect.width * scale),
                  (int32_t)(rect.height * scale)};
}

InspectSwatch inspect_swatch(InspectLab *lab, const InspectDraw *subject, bool sorts) {
    InspectDraw alone = *subject;
    DeviceState *state = &alone.state;
    uint32_t longest = MAX(state->targets.width, state->targets.height);
    uint32_t width = scale_down(state->targets.width, longest, SWATCH_LIMIT);
    uint32_t height = scale_down(state->targets.height, longest, SWATCH_LIMIT);
    state->raster.viewport = scale_rect(state->raster.viewport, (double)MAX(width, height) / longest);
    inspect_isolate(&alone, inspect_scratch_surface(lab, FORMAT_RGBA32F, width, height));
    if (sorts) {
        state->targets.depth = inspect_scratch_surface(lab, FORMAT_DEPTH32F, width, height);
        state->tests = (DeviceTests){true, true, .depth_compare = COMPARE_LESS_EQUAL};
    }
    Rect area = device_whole_area(&state->targets);
    DeviceClear clear = {area, .color_masks[0] = 0xf, .color = {untouched, untouched, untouched, untouched}};
    inspect_require(lab, lab->device->functions->clear(lab->device, &state->targets, &clear));

    InspectSwatch swatch = {.low = {INFINITY, INFINITY, INFINITY, INFINITY},
                            .high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    if (!inspect_run(lab, &alone))
        return swatch;
    float(*row)[4] = arena_allocate_raw(&lab->arena, width * sizeof *row);
    for (uint32_t y = 0; y < height; y++) {
        lab->device->functions->read_image(lab->device, state->targets.colors[0],
                                           (Rect){0, (int32_t)y, area.width, 1},
                                           (Pixels){row, 0, FORMAT_RGBA32F});
        for (uint32_t x = 0; x < width; x++)
            if (row[x][3] != untouched)
                add_pixel(&swatch, row[x], subject->state.blends[0].write_mask, y * width + x);
    }
    return swatch;
}

DeviceTexture inspect_stand_in(InspectLab *lab, GlslTextureKind kind) {
    uint8_t texel[4] = {200, 180, 160, 240};
    ImageShape shape = {FORMAT_RGBA8, 1, 1, kind == GLSL_TEXTURE_CUBE ? CUBE_FACES : 1, 1, 1, true, kind};
    DeviceImage *image = inspect_scratch_image(lab, shape);
    for (uint32_t layer = 0; layer < shape.layers; layer++)
        lab->device->functions->write_image(lab->device, (DeviceSurface){image, 0, layer}, (Rect){0, 0, 1, 1},
                                            (Pixels){texel, 0, FORMAT_RGBA8}, ALPHA_KEEP);
    return nearest_texture((DeviceSurface){image});
}
