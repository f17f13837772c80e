// A texture's pictures. GL lets each level of each face change its size and format at any time, but a
// device's image has one shape.
//
// So a texture has one image, its chain, shaped by a guess from the first level defined. A level that does
// not fit has an image of its own. When levels are needed together they are gathered into a chain shaped
// by level 0, and those that no longer fit move out. Well-behaved textures are never copied, and no level
// ever loses its pixels.
#pragma once

#include "gl/formats.h"

typedef struct GlLevel {
    const GlFormat *format; // NULL until it is defined.
    DeviceImage *own;       // NULL if it is empty or lies in the chain.
    uint16_t width, height;
    bool place_is_used; // Its place in the chain may hold something other than zeros.
} GlLevel;

typedef struct GlLevels {
    GlLevel (*faces)[DEVICE_MAX_LEVELS];
    uint32_t face_count;
    DeviceImage *chain;
} GlLevels;

// Which picture of a texture.
typedef struct GlPlace {
    uint32_t face, level;
} GlPlace;

static inline GlLevel *gl_level(const GlLevels *levels, GlPlace place) {
    return &levels->faces[place.face][place.level];
}

static inline bool gl_is_power_of_two(uint32_t width, uint32_t height) {
    return !(width & (width - 1)) && !(height & (height - 1));
}

// Levels down to 1 by 1, from a size that is not empty.
static inline uint32_t gl_full_level_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height);
}

// Functions here that return false have run out of memory, and leave every level as it was.
bool gl_init_levels(GlLevels *levels, uint32_t face_count);
void gl_release_levels(GlContext *gl, GlLevels *levels);

// Gives a level a format and size. It holds zeros, unless the caller `will_fill` all of it.
bool gl_define_level(GlContext *gl, GlLevels *levels, GlPlace place, const GlFormat *format, uint32_t width,
                     uint32_t height, bool will_fill);
// Where a level that is not empty lies, until the texture next changes.
DeviceSurface gl_level_surface(const GlLevels *levels, GlPlace place);

// Whether the first `count` levels of every face are defined, not empty, and agree with level 0 of face 0.
bool gl_levels_agree(const GlLevels *levels, uint32_t count);
// Moves the first `count` levels, which agree, into the chain.
bool gl_gather_levels(GlContext *gl, GlLevels *levels, uint32_t count);
// Defines and fills every later level from level 0, whose faces agree.
bool gl_generate_levels(GlContext *gl, GlLevels *levels);
