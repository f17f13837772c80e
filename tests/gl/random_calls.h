// Random calls, right and wrong, on a WebGL context and a few objects of each kind.
#pragma once

#include "base/check.h"
#include "gl/fixture.h"

enum {
    BUFFER,
    TEXTURE,
    RENDERBUFFER,
    FRAMEBUFFER,
    VERTEX_ARRAY,
    PROGRAM,
    WEBGL_1_KINDS,
    SAMPLER = WEBGL_1_KINDS,
    QUERY,
    FEEDBACK,
    KINDS,
    OF_EACH = 3,
};

typedef struct Run {
    GlContext *gl;
    bool is_es3;
    Dice dice;
    GlName names[KINDS][OF_EACH];
} Run;

static inline uint32_t below(Run *run, size_t limit) {
    return dice_word(&run->dice) % (uint32_t)limit;
}

#define ANY(...) ((const uint32_t[]){__VA_ARGS__})[below(run, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))]

// Enables every extension, and makes this many objects, each in the place of an earlier one or of none.
void populate(Run *run, int count);
void call_anything(Run *run);
