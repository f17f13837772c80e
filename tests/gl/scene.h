// A WebGL 2 scene for the CPU device that makes every kind of object and of queued work. It asserts nothing,
// so it can run on any thread, and go on after any failure.
#pragma once

#include "cpu/cpu.h"
#include "gl/gl.h"

enum {
    SCENE_SIDE = 96 // Four tiles.
};

typedef struct ScenePicture {
    uint32_t pixels[SCENE_SIDE * SCENE_SIDE];
} ScenePicture;

// NULL if there is no memory.
GlContext *scene_create_context(Isa isa, uint32_t threads, GlCallbacks callbacks);
// Deletes all that it makes.
void scene_draw(GlContext *gl, ScenePicture *picture);
