// Keeps a texture's mutable levels in a device's fixed images.
#include "gl/context.h"

#include <stdlib.h>

#define FOR_EACH_PLACE(place, levels, level_count)                                                           \
    for (GlPlace place = {0, 0}; place.face < (levels)->face_count; place.face++)                            \
        for (place.level = 0; place.level < (level_count); place.level++)

static uint32_t shrink(uint32_t size, uint32_t level) {
    return MAX(size >> level, 1);
}

static bool is_in_chain(const GlLevel *level) {
    return level->width && level->height && !level->own;
}

static bool fits_chain(const GlLevels *levels, GlPlace place, const GlLevel *level) {
    if (!levels->chain || !level->format)
        return false;
    const ImageShape *shape = &levels->chain->shape;
    return place.level < shape->levels && level->format->pixel == shape->format &&
           level->width == shrink(shape->width, place.level) &&
           level->height == shrink(shape->height, place.level);
}

DeviceSurface gl_level_surface(const GlLevels *levels, GlPlace place) {
    DeviceImage *own = gl_level(levels, place)->own;
    return own ? (DeviceSurface){own, 0, 0} : (DeviceSurface){levels->chain, place.level, place.face};
}

bool gl_init_levels(GlLevels *levels, uint32_t face_count) {
    levels->faces = calloc(face_count, sizeof *levels->faces);
    levels->face_count = levels->faces ? face_count : 0;
    return levels->faces != NULL;
}

void gl_release_levels(GlContext *gl, GlLevels *levels) {
    FOR_EACH_PLACE(place, levels, DEVICE_MAX_LEVELS)
    gl_release_image(gl, gl_level(levels, place)->own);
    gl_release_image(gl, levels->chain);
    free(levels->faces);
}

static DeviceImage *create_own_image(GlContext *gl, const GlLevel *level) {
    return gl_create_image(gl, (ImageShape){level->format->pixel, level->width, level->height, .layers = 1,
                                            .levels = 1, .samples = 1, .is_texture = true});
}

// Replaces the chain, which no level needs any more, with a blank one in which `level` fits at `index`.
static bool renew_chain(GlContext *gl, GlLevels *levels, const GlLevel *level, uint32_t index) {
    uint32_t width = (uint32_t)level->width << index, height = (uint32_t)level->height << index;
    bool has_mipmaps = gl_format_is_color(level->format) && gl_is_power_of_two(width, height);
    DeviceImage *chain = gl_create_image(
        gl, (ImageShape){level->format->pixel, width, height, levels->face_count,
                         .levels = has_mipmaps ? gl_full_level_count(width, height) : 1, .samples = 1,
                         .is_texture = true,
                         .kind = levels->face_count > 1 ? GLSL_TEXTURE_CUBE : GLSL_TEXTURE_2D});
    if (!chain)
        return false;
    gl_release_image(gl, levels->chain);
    levels->chain = chain;
    FOR_EACH_PLACE(place, levels, DEVICE_MAX_LEVELS)
    gl_level(levels, place)->place_is_used = false;
    return true;
}

static bool chain_holds_others(const GlLevels *levels, const GlLevel *level) {
    FOR_EACH_PLACE(place, levels, DEVICE_MAX_LEVELS)
    if (gl_level(levels, place) != level && is_in_chain(gl_level(levels, place)))
        return true;
    return false;
}

// Finds `wanted` room: in the chain if it can, and else in an image of its own.
static bool find_room(GlContext *gl, GlLevels *levels, GlPlace place, GlLevel *wanted, bool will_fill) {
    const GlLevel *old = gl_level(levels, place);
    if (fits_chain(levels, place, wanted) && (will_fill || !old->place_is_used))
        return true;
    if (!chain_holds_others(levels, old) && renew_chain(gl, levels, wanted, place.level))
        return true;
    wanted->own = create_own_image(gl, wanted);
    return wanted->own != NULL;
}

bool gl_define_level(GlContext *gl, GlLevels *levels, GlPlace place, const GlFormat *format, uint32_t width,
                     uint32_t height, bool will_fill) {
    GlLevel *level = gl_level(levels, place);
    if (will_fill && level->format == format && level->width == width && level->height == height)
        return true;
    GlLevel wanted = {.format = format, .width = (uint16_t)width, .height = (uint16_t)height};
    if (width && height && !find_room(gl, levels, place, &wanted, will_fill))
        return false;
    wanted.place_is_used = level->place_is_used || is_in_chain(&wanted);
    gl_release_image(gl, level->own);
    *level = wanted;
    if (levels->chain && !chain_holds_others(levels, NULL)) {
        gl_release_image(gl, levels->chain);
        levels->chain = NULL;
    }
    return true;
}

bool gl_levels_agree(const GlLevels *levels, uint32_t count) {
    const GlLevel *base = &levels->faces[0][0];
    FOR_EACH_PLACE(place, levels, count) {
        const GlLevel *level = gl_level(levels, place);
        if (level->format != base->format || level->width != shrink(base->width, place.level) ||
            level->height != shrink(base->height, place.level))
            return false;
    }
    return true;
}

static void copy_level(GlContext *gl, DeviceSurface to, const GlLevels *levels, GlPlace place) {
    const GlLevel *level = gl_level(levels, place);
    gl->device->functions->copy_image(gl->device, to, 0, 0, gl_level_surface(levels, place),
                                      (Rect){0, 0, level->width, level->height});
}

// Each level that moves is whole before and after, so this can stop at any of them.
static bool empty_chain(GlContext *gl, GlLevels *levels) {
    gl_touch(gl, CHANGED_TEXTURES | CHANGED_TARGETS);
    FOR_EACH_PLACE(place, levels, DEVICE_MAX_LEVELS) {
        GlLevel *level = gl_level(levels, place);
        if (!is_in_chain(level))
            continue;
        DeviceImage *own = create_own_image(gl, level);
        if (!own)
            return false;
        copy_level(gl, (DeviceSurface){own, 0, 0}, levels, place);
        level->own = own;
    }
    return true;
}

static void settle_in_chain(GlContext *gl, GlLevel *level) {
    gl_release_image(gl, level->own);
    level->own = NULL;
    level->place_is_used = true;
}

bool gl_gather_levels(GlContext *gl, GlLevels *levels, uint32_t count) {
    const GlLevel *base = &levels->faces[0][0];
    if (!fits_chain(levels, (GlPlace){0, 0}, base) &&
        !(empty_chain(gl, levels) && renew_chain(gl, levels, base, 0)))
        return false;
    FOR_EACH_PLACE(place, levels, count) {
        GlLevel *level = gl_level(levels, place);
        if (!level->own)
            continue;
        copy_level(gl, (DeviceSurface){levels->chain, place.level, place.face}, levels, place);
        settle_in_chain(gl, level);
    }
    return true;
}

bool gl_generate_levels(GlContext *gl, GlLevels *levels) {
    if (!gl_gather_levels(gl, levels, 1))
        return false;
    GlLevel base = levels->faces[0][0];
    uint32_t count = levels->chain->shape.levels;
    FOR_EACH_PLACE(place, levels, count) {
        GlLevel *level = gl_level(levels, place);
        level->format = base.format;
        level->width = (uint16_t)shrink(base.width, place.level);
        level->height = (uint16_t)shrink(base.height, place.level);
        settle_in_chain(gl, level);
    }
    if (count > 1)
        gl->device->functions->generate_mipmaps(gl->device, levels->chain, 0, count - 1);
    return true;
}
