// The state that belongs to no object, as it was set. draw_state.c turns it into the device's.
#pragma once

#include "gl/choice.h"

typedef enum GlCapability {
    GL_CAN_CULL,
    GL_CAN_DEPTH_CLAMP,
    GL_CAN_DEPTH_TEST,
    GL_CAN_DISCARD,
    GL_CAN_DITHER, // Dithering may be the identity, and is.
    GL_CAN_OFFSET,
    GL_CAN_OFFSET_OUTLINES,
    GL_CAN_RESTART, // WebGL 2 always does.
    GL_CAN_ALPHA_TO_COVERAGE,
    GL_CAN_SAMPLE_COVERAGE,
    GL_CAN_SCISSOR,
    GL_CAN_STENCIL_TEST,
    GL_CAN_CLIP, // The first of one for each clip distance.
    GL_CAPABILITY_COUNT = GL_CAN_CLIP + GLSL_MAX_DISTANCES,
    GL_CAN_BLEND = GL_CAPABILITY_COUNT, // Each draw buffer has its own.
} GlCapability;

extern const GlChoices gl_capabilities, gl_comparisons;

typedef struct GlStencil {
    const GlChoice *compare, *on_fail, *on_depth_fail, *on_pass;
    int32_t reference;
    uint32_t read_mask, write_mask;
} GlStencil;

// How pixels lie in the caller's memory.
typedef struct GlPixelStore {
    uint32_t alignment;
    int32_t row_length, image_height; // 0 for the call's own width and height.
    int32_t skip_pixels, skip_rows, skip_images;
    bool flip, premultiply;
} GlPixelStore;

// What a disabled array's attribute reads.
typedef struct GlAttributeConstant {
    uint32_t words[4];
    GlslBase base;
} GlAttributeConstant;

typedef struct GlState {
    bool enabled[GL_CAPABILITY_COUNT];
    uint32_t active_unit;
    GlAttributeConstant attribute_constants[GLSL_MAX_ATTRIBUTES];

    Rect viewport, scissor;
    float depth_range[2];
    const GlChoice *culled_faces, *front_face, *polygon_mode;
    const GlChoice *clip_origin, *clip_depth;
    float line_width, offset_factor, offset_units, offset_limit;
    float coverage;
    bool invert_coverage;

    const GlChoice *depth_compare;
    bool depth_write;
    GlStencil stencil[2]; // By Face.

    DeviceBlend blends[GLSL_MAX_DRAW_BUFFERS];
    float blend_constant[4];

    float clear_color[4], clear_depth;
    int32_t clear_stencil;

    GlPixelStore pack, unpack;
    GLenum colorspace_conversion;
    const GlChoice *mipmap_hint, *derivative_hint;
} GlState;

void gl_init_state(GlState *state, int32_t width, int32_t height);
// The number that a pixel storage parameter of WebGL 2's stands for, or NULL if it is none.
int32_t *gl_pixel_store_count(GlState *state, GLenum pname);

static inline bool gl_capability_is_on(const GlState *state, GlCapability capability) {
    return capability == GL_CAN_BLEND ? state->blends[0].enabled : state->enabled[capability];
}
