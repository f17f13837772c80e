// The routine that blends a wave's colours (Wave.operand) into a tile (Wave.planes). Its constants are the
// four floats of the blend colour. When it blends, no two quads of a wave may cover the same sample.
#pragma once

#include "cpu/routine/cache.h"
#include "device/state.h"

typedef struct BlendKey {
    uint8_t storage; // Format
    uint8_t samples;
    uint8_t write_mask;
    bool enabled;
    bool has_second; // A second colour follows the first. Otherwise it is 0.
    BlendFunction color, alpha;
} BlendKey;

extern const RoutineKind BLEND_ROUTINE;
