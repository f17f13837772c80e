// A part of an object, as a box in five dimensions. A buffer, program or query is only ever taken whole.
#pragma once

#include "device/device.h"

typedef enum SkipAxis {
    SKIP_X,
    SKIP_Y,
    SKIP_LAYER,
    SKIP_LEVEL,
    SKIP_ASPECT,
    SKIP_AXIS_COUNT,
} SkipAxis;

enum {
    SKIP_END = DEVICE_MAX_SIZE // Of every axis.
};

// From `low` up to, but without, `high`.
typedef struct SkipRegion {
    uint16_t low[SKIP_AXIS_COUNT], high[SKIP_AXIS_COUNT];
} SkipRegion;

#define SKIP_WHOLE ((SkipRegion){.high = {SKIP_END, SKIP_END, SKIP_END, SKIP_END, SKIP_END}})

static inline SkipRegion skip_narrow(SkipRegion region, SkipAxis axis, int64_t low, int64_t high) {
    region.low[axis] = (uint16_t)CLAMP(low, region.low[axis], SKIP_END);
    region.high[axis] = (uint16_t)CLAMP(high, 0, region.high[axis]);
    return region;
}

static inline SkipRegion skip_narrow_to_rect(SkipRegion region, Rect rect) {
    region = skip_narrow(region, SKIP_X, rect.x, (int64_t)rect.x + rect.width);
    return skip_narrow(region, SKIP_Y, rect.y, (int64_t)rect.y + rect.height);
}

static inline SkipRegion skip_narrow_to_aspect(SkipRegion region, Aspect aspect) {
    return skip_narrow(region, SKIP_ASPECT, aspect, aspect + 1);
}

static inline SkipRegion skip_targets_region(const DeviceTargets *targets) {
    return skip_narrow_to_rect(SKIP_WHOLE, device_whole_area(targets));
}

// The pixels that a draw can reach.
static inline SkipRegion skip_draw_region(const DeviceState *state) {
    SkipRegion region = skip_narrow_to_rect(skip_targets_region(&state->targets), state->raster.viewport);
    return skip_narrow_to_rect(region, state->raster.scissor);
}

static inline bool skip_is_empty(const SkipRegion *region) {
    for (int axis = 0; axis < SKIP_AXIS_COUNT; axis++)
        if (region->low[axis] >= region->high[axis])
            return true;
    return false;
}

static inline bool skip_contains(const SkipRegion *outer, const SkipRegion *inner) {
    for (int axis = 0; axis < SKIP_AXIS_COUNT; axis++)
        if (inner->low[axis] < outer->low[axis] || inner->high[axis] > outer->high[axis])
            return false;
    return true;
}

static inline bool skip_overlaps(const SkipRegion *a, const SkipRegion *b) {
    for (int axis = 0; axis < SKIP_AXIS_COUNT; axis++)
        if (a->low[axis] >= b->high[axis] || b->low[axis] >= a->high[axis])
            return false;
    return true;
}
