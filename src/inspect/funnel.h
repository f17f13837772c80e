// How much of a draw each step of the pipeline loses, and which fragments it has at one pixel. Both are to be
// asked before the draw is made, while the targets still hold what it is tested against.
#pragma once

#include "inspect/geometry.h"

// Where a draw or a fragment can be lost, in the pipeline's order.
typedef enum InspectStep {
    INSPECT_STEP_NONE,
    INSPECT_STEP_EMPTY,
    INSPECT_STEP_NOT_FINITE,
    INSPECT_STEP_CLIPPED,
    INSPECT_STEP_DEGENERATE,
    INSPECT_STEP_CULLED,
    INSPECT_STEP_RASTERIZER_DISCARD,
    INSPECT_STEP_VIEWPORT,
    INSPECT_STEP_NO_COVERAGE,
    INSPECT_STEP_SCISSORED,
    INSPECT_STEP_DISCARDED,
    INSPECT_STEP_STENCIL,
    INSPECT_STEP_DEPTH,
    INSPECT_STEP_MASKED,
    INSPECT_STEP_UNCHANGED,
} InspectStep;

// Such as "not-finite".
const char *inspect_step_name(InspectStep step);

typedef struct InspectFunnel {
    InspectSurvey survey;
    // The samples that are left after each step. The draw's own fragments do not hide each other.
    uint64_t rasterised, after_scissor, after_discard, after_stencil, after_depth;
    InspectStep vanished; // Never for want of a change, which only the pictures tell.
} InspectFunnel;

InspectFunnel inspect_funnel(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry);
// Whether a sample that passes is written to any colour target.
bool inspect_writes_color(const DeviceState *state);
// The draw's primitives, from captured vertices, with a program that does nothing else.
InspectDraw inspect_plain_draw(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry);

typedef struct InspectFragment {
    uint32_t primitive, instance;
    float depth;
    const float *words; // Interpolated, and laid out as a vertex's.
    InspectStep rejected;
    bool has_color;
    float color[4], result[4];
} InspectFragment;

typedef struct InspectHistory {
    ARRAY(InspectFragment) fragments;
} InspectHistory;

// The pixel lies within the targets, and the draw has a colour (inspect_has_color).
InspectHistory inspect_pixel(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry,
                             int32_t x, int32_t y);
