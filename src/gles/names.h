// The names that programs know objects by. In OpenGL ES each kind has names of its own, and any number is one
// as soon as it is bound; so a table leads from those to the state tracker's, which are called handles here.
// Shaders, programs and fences cannot be given a name, and theirs is their handle.
#pragma once

#include "gl/gl.h"

typedef enum GlesKind {
    GLES_BUFFER,
    GLES_TEXTURE,
    GLES_RENDERBUFFER,
    GLES_SAMPLER,
    GLES_SHARED_KINDS, // Each context has its own objects of the rest.
    GLES_FRAMEBUFFER = GLES_SHARED_KINDS,
    GLES_VERTEX_ARRAY,
    GLES_QUERY,
    GLES_TRANSFORM_FEEDBACK,
    GLES_KINDS,
} GlesKind;

typedef struct GlesNameSlot {
    uint32_t name; // 0 if it is free.
    GlName handle;
} GlesNameSlot;

// A hash table with linear probing, at most half full. Zeroed, it is empty.
typedef struct GlesNames {
    GlesNameSlot *slots;
    uint32_t capacity, count;
    uint32_t last_given;
} GlesNames;

static inline uint32_t gles_home_slot(const GlesNames *names, uint32_t name) {
    return (uint32_t)((uint64_t)(name * 0x9e3779b1U) * names->capacity >> 32);
}

// The name's slot, or the free one where it would go. The table is not empty.
static inline GlesNameSlot *gles_find_slot(const GlesNames *names, uint32_t name) {
    uint32_t at = gles_home_slot(names, name);
    while (names->slots[at].name != name && names->slots[at].name)
        at = (at + 1) & (names->capacity - 1);
    return &names->slots[at];
}

// 0 if the name is not in use.
static inline GlName gles_find_name(const GlesNames *names, uint32_t name) {
    return names->count ? gles_find_slot(names, name)->handle : 0;
}

uint32_t gles_unused_name(GlesNames *names);
// Takes a name that is not in use. False if there is no memory.
bool gles_add_name(GlesNames *names, uint32_t name, GlName handle);
// Takes a name that is in use.
void gles_remove_name(GlesNames *names, uint32_t name);
