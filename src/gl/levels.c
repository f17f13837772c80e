// Keeps a texture's mutable levels in a device's fixed images.
#include "gl/context.h"

#include <stdlib.h>

#define ALL_LEVELS ((GlLevelRun){0, DEVICE_MAX_LEVELS})
// Each level of each face.
#define FOR_EACH_PLACE(place, levels, run)                                                                   \
    for (GlPlace place = {0, 0}; place.layer < (levels)->face_count; place.layer++)                          \
        for (place.level = (run).base; place.level < (run).base + (run).count; place.level++)

static GlLevelShape shrink(const GlLevels *levels, GlLevelShape shape, uint32_t steps) {
    shape.width = (uint16_t)MAX(shape.width >> steps, 1);
    shape.height = (uint16_t)MAX(shape.height >> steps, 1);
    if (levels->kind == GLSL_TEXTURE_3D)
        shape.depth = (uint16_t)MAX(shape.depth >> steps, 1);
    return shape;
}

// A level's limit keeps this within level 0's.
static GlLevelShape grow(const GlLevels *levels, GlLevelShape shape, uint32_t steps) {
    shape.width <<= steps;
    shape.height <<= steps;
    if (levels->kind == GLSL_TEXTURE_3D)
        shape.depth <<= steps;
    return shape;
}

static bool have_same_size(GlLevelShape a, GlLevelShape b) {
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

static bool is_in_chain(const GlLevel *level) {
    return gl_has_pixels(&level->shape) && !level->own;
}

static bool fits_chain(const GlLevels *levels, uint32_t index, GlLevelShape shape) {
    if (!levels->chain)
        return false;
    const ImageShape *chain = &levels->chain->shape;
    GlLevelShape first = {NULL, (uint16_t)chain->width, (uint16_t)chain->height,
                          (uint16_t)(chain->layers / levels->face_count)};
    uint32_t steps = index - levels->chain_start;
    return steps < chain->levels && shape.format->pixel == chain->format &&
           have_same_size(shape, shrink(levels, first, steps));
}

// An image of a level's own holds one face.
static DeviceSurface own_surface(const GlLevels *levels, DeviceImage *own, GlPlace place) {
    return (DeviceSurface){own, 0, levels->kind == GLSL_TEXTURE_CUBE ? 0 : place.layer};
}

static DeviceSurface chain_surface(const GlLevels *levels, GlPlace place) {
    return (DeviceSurface){levels->chain, place.level - levels->chain_start, place.layer};
}

DeviceSurface gl_level_surface(const GlLevels *levels, GlPlace place) {
    DeviceImage *own = gl_level(levels, place)->own;
    return own ? own_surface(levels, own, place) : chain_surface(levels, place);
}

bool gl_init_levels(GlLevels *levels, GlslTextureKind kind) {
    uint32_t face_count = kind == GLSL_TEXTURE_CUBE ? GL_CUBE_FACES : 1;
    levels->faces = calloc(face_count, sizeof *levels->faces);
    levels->face_count = levels->faces ? face_count : 0;
    levels->kind = kind;
    return levels->faces != NULL;
}

void gl_release_levels(GlContext *gl, GlLevels *levels) {
    FOR_EACH_PLACE(place, levels, ALL_LEVELS) {
        gl_release_image(gl, gl_level(levels, place)->own);
    }
    gl_release_image(gl, levels->chain);
    free(levels->faces);
}

static DeviceImage *create_own_image(GlContext *gl, const GlLevels *levels, GlLevelShape shape) {
    GlslTextureKind kind = levels->kind == GLSL_TEXTURE_CUBE ? GLSL_TEXTURE_2D : levels->kind;
    return gl_create_image(gl, (ImageShape){shape.format->pixel, shape.width, shape.height, shape.depth,
                                            .levels = 1, .samples = 1, .is_texture = true, .kind = kind});
}

// Replaces the chain, which no level needs any more, with a blank one for a run whose base has this shape.
static bool replace_chain(GlContext *gl, GlLevels *levels, GlLevelShape base, GlLevelRun run) {
    DeviceImage *chain = gl_create_image(
        gl, (ImageShape){base.format->pixel, base.width, base.height, base.depth * levels->face_count,
                         run.count, .samples = 1, .is_texture = true, .kind = levels->kind});
    if (!chain)
        return false;
    gl_release_image(gl, levels->chain);
    levels->chain = chain;
    levels->chain_start = run.base;
    FOR_EACH_PLACE(place, levels, ALL_LEVELS) {
        gl_level(levels, place)->place_is_used = false;
    }
    return true;
}

// The new chain has room for all the mipmaps that the base is likely to have. Depth seldom has any, and takes
// memory for them at once.
static bool renew_chain(GlContext *gl, GlLevels *levels, GlLevelShape base, uint32_t index,
                        bool needs_mipmaps) {
    bool has_mipmaps = needs_mipmaps || (gl_format_is_color(base.format) &&
                                         (gl_is_es3(gl) || gl_is_power_of_two(base.width, base.height)));
    return replace_chain(gl, levels, base,
                         (GlLevelRun){index, has_mipmaps ? gl_full_level_count(levels->kind, &base) : 1});
}

static bool chain_holds_others(const GlLevels *levels, const GlLevel *level) {
    FOR_EACH_PLACE(place, levels, ALL_LEVELS) {
        if (gl_level(levels, place) != level && is_in_chain(gl_level(levels, place)))
            return true;
    }
    return false;
}

// Finds `wanted` room: in the chain if it can, and else in an image of its own.
static bool find_room(GlContext *gl, GlLevels *levels, GlPlace place, GlLevel *wanted, bool will_fill) {
    const GlLevel *old = gl_level(levels, place);
    if (fits_chain(levels, place.level, wanted->shape) && (will_fill || !old->place_is_used))
        return true;
    if (!chain_holds_others(levels, old) &&
        renew_chain(gl, levels, grow(levels, wanted->shape, place.level), 0, place.level > 0))
        return true;
    wanted->own = create_own_image(gl, levels, wanted->shape);
    return wanted->own != NULL;
}

bool gl_define_level(GlContext *gl, GlLevels *levels, GlPlace place, GlLevelShape shape, bool will_fill) {
    GlLevel *level = gl_level(levels, place);
    if (will_fill && level->shape.format == shape.format && have_same_size(level->shape, shape))
        return true;
    GlLevel wanted = {.shape = shape};
    if (gl_has_pixels(&shape) && !find_room(gl, levels, place, &wanted, will_fill))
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

static void settle_in_chain(GlContext *gl, GlLevel *level, GlLevelShape shape) {
    gl_release_image(gl, level->own);
    *level = (GlLevel){shape, NULL, .place_is_used = true};
}

bool gl_define_all_levels(GlContext *gl, GlLevels *levels, GlLevelShape base, uint32_t count) {
    if (!replace_chain(gl, levels, base, (GlLevelRun){0, count}))
        return false;
    FOR_EACH_PLACE(place, levels, ALL_LEVELS) {
        settle_in_chain(gl, gl_level(levels, place),
                        place.level < count ? shrink(levels, base, place.level) : (GlLevelShape){0});
    }
    return true;
}

// A sized format agrees with the unsized one that it stands for.
bool gl_levels_agree(const GlLevels *levels, GlLevelRun run) {
    GlLevelShape base = levels->faces[0][run.base].shape;
    FOR_EACH_PLACE(place, levels, run) {
        GlLevelShape shape = gl_level(levels, place)->shape;
        if (!have_same_size(shape, shrink(levels, base, place.level - run.base)) ||
            shape.format->pixel != base.format->pixel ||
            shape.format->compression != base.format->compression)
            return false;
    }
    return true;
}

// Between the chain and an image of the level's own.
static void move_level(GlContext *gl, const GlLevels *levels, GlPlace place, DeviceImage *own,
                       bool into_chain) {
    GlLevelShape shape = gl_level(levels, place)->shape;
    for (uint32_t i = 0; i < shape.depth; i++, place.layer++) {
        DeviceSurface ends[2] = {own_surface(levels, own, place), chain_surface(levels, place)};
        gl->device->functions->copy_image(gl->device, ends[into_chain], 0, 0, ends[!into_chain],
                                          (Rect){0, 0, shape.width, shape.height});
    }
}

// Each level that moves is whole before and after, so this can stop at any of them.
static bool empty_chain(GlContext *gl, GlLevels *levels) {
    gl_touch(gl, CHANGED_TEXTURES | CHANGED_TARGETS);
    FOR_EACH_PLACE(place, levels, ALL_LEVELS) {
        GlLevel *level = gl_level(levels, place);
        if (!is_in_chain(level))
            continue;
        level->own = create_own_image(gl, levels, level->shape);
        if (!level->own)
            return false;
        move_level(gl, levels, place, level->own, false);
    }
    return true;
}

bool gl_gather_levels(GlContext *gl, GlLevels *levels, GlLevelRun run) {
    GlLevelShape base = levels->faces[0][run.base].shape;
    uint32_t steps = run.count - 1;
    if (!(fits_chain(levels, run.base, base) &&
          fits_chain(levels, run.base + steps, shrink(levels, base, steps))) &&
        !(empty_chain(gl, levels) && renew_chain(gl, levels, base, run.base, steps > 0)))
        return false;
    FOR_EACH_PLACE(place, levels, run) {
        GlLevel *level = gl_level(levels, place);
        if (!level->own)
            continue;
        move_level(gl, levels, place, level->own, true);
        settle_in_chain(gl, level, level->shape);
    }
    return true;
}

bool gl_generate_levels(GlContext *gl, GlLevels *levels, GlLevelRun run) {
    if (!gl_gather_levels(gl, levels, (GlLevelRun){run.base, 1}))
        return false;
    GlLevelShape base = levels->faces[0][run.base].shape;
    FOR_EACH_PLACE(place, levels, run) {
        settle_in_chain(gl, gl_level(levels, place), shrink(levels, base, place.level - run.base));
    }
    uint32_t first = run.base - levels->chain_start;
    if (run.count > 1)
        gl->device->functions->generate_mipmaps(gl->device, levels->chain, first, first + run.count - 1);
    return true;
}
