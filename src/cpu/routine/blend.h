// The routine that blends a wave's colours (Wave.operand) into a tile (Wave.planes). Its constants are the
// four floats of the blend colour. When it blends, no two quads of a wave may cover the same sample.
#pragma once

#include "cpu/routine/cache.h"
#include "device/state.h"

// Where a wave's pixels are.
typedef enum BlendLayout {
    BLEND_SOLID,       // End to end from Wave.planes, and all covered.
    BLEND_QUADS,       // As the quads' tables say, in blocks whose samples are equal.
    BLEND_SPLIT_QUADS, // The same, in blocks that have a copy for each sample.
    BLEND_LAYOUT_COUNT,
} BlendLayout;

typedef struct BlendKey {
    uint8_t storage; // Format
    uint8_t layout;  // BlendLayout
    uint8_t write_mask;
    bool enabled;
    bool has_second; // A second colour follows the first. Otherwise it is 0.
    BlendFunction color, alpha;
} BlendKey;

extern const RoutineKind BLEND_ROUTINE;
