// A texture's pictures. GL lets each level of each face change its size and format at any time, but a
// device's image has one shape.
//
// So a texture has one image, its chain, shaped by a guess from the first level defined. A level that does
// not fit has an image of its own. When levels are needed together they are gathered into a chain shaped
// by the base level, and those that no longer fit move out. Well-behaved textures are never copied, and no
// level ever loses its pixels.
#pragma once

#include "gl/formats.h"

enum {
    GL_CUBE_FACES = 6
};

// What a level is, apart from its pixels.
typedef struct GlLevelShape {
    const GlFormat *format;        // NULL until it is defined.
    uint16_t width, height, depth; // The depth is an array's layers, and 1 for a flat picture.
} GlLevelShape;

typedef struct GlLevel {
    GlLevelShape shape;
    DeviceImage *own;   // NULL if it is empty or lies in the chain.
    bool place_is_used; // Its place in the chain may hold something other than zeros.
} GlLevel;

typedef struct GlLevels {
    GlLevel (*faces)[DEVICE_MAX_LEVELS];
    uint32_t face_count;
    GlslTextureKind kind;
    DeviceImage *chain;
    uint32_t chain_start; // The level that is the chain's first.
} GlLevels;

// Which picture of a texture. The layer is a cube's face, an array's layer or a 3D texture's slice.
typedef struct GlPlace {
    uint32_t layer, level;
} GlPlace;

// Levels that are needed together.
typedef struct GlLevelRun {
    uint32_t base, count;
} GlLevelRun;

static inline GlLevel *gl_level(const GlLevels *levels, GlPlace place) {
    return &levels->faces[levels->kind == GLSL_TEXTURE_CUBE ? place.layer : 0][place.level];
}

static inline bool gl_has_pixels(const GlLevelShape *shape) {
    return shape->width && shape->height && shape->depth;
}

static inline bool gl_is_power_of_two(uint32_t width, uint32_t height) {
    return !(width & (width - 1)) && !(height & (height - 1));
}

// Levels down to one texel, from a shape that has pixels.
static inline uint32_t gl_full_level_count(GlslTextureKind kind, const GlLevelShape *shape) {
    uint32_t depth = kind == GLSL_TEXTURE_3D ? shape->depth : 1;
    return 32 - (uint32_t)__builtin_clz(shape->width | shape->height | depth);
}

// Functions here that return false have run out of memory, and leave every level as it was.
bool gl_init_levels(GlLevels *levels, GlslTextureKind kind);
void gl_release_levels(GlContext *gl, GlLevels *levels);

// Gives a level a format and size. It holds zeros, unless the caller `will_fill` all of it.
bool gl_define_level(GlContext *gl, GlLevels *levels, GlPlace place, GlLevelShape shape, bool will_fill);
// Replaces all levels with `count` blank ones, from `base` down, and makes room for no others.
bool gl_define_all_levels(GlContext *gl, GlLevels *levels, GlLevelShape base, uint32_t count);
// Where a picture of a level that has pixels lies, until the texture next changes.
DeviceSurface gl_level_surface(const GlLevels *levels, GlPlace place);

// Whether the run's levels of every face agree with its base in face 0, which has pixels.
bool gl_levels_agree(const GlLevels *levels, GlLevelRun run);
// Moves a run that agrees into the chain.
bool gl_gather_levels(GlContext *gl, GlLevels *levels, GlLevelRun run);
// Defines and fills the rest of a run from its base, whose faces agree.
bool gl_generate_levels(GlContext *gl, GlLevels *levels, GlLevelRun run);
