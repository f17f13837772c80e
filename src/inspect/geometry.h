// Where a draw's vertices went. Its program is linked a second time, to capture what the vertex shader gives,
// and its primitives are put together here.
#pragma once

#include "inspect/lab.h"

// A vertex's words: gl_Position, gl_PointSize, and then the varyings among the capturing program's captures.
enum {
    INSPECT_POINT_SIZE_WORD = 4,
    INSPECT_FIRST_VARYING = 2, // Among the captures.
};

// The indices of its vertices. A point or line repeats its last.
typedef struct InspectPrimitive {
    uint32_t indices[3];
} InspectPrimitive;

typedef struct InspectGeometry {
    const GlslProgram *capturer;
    uint32_t corners;                   // 1, 2 or 3.
    ARRAY(InspectPrimitive) primitives; // Of one instance. This and the next stop at a million vertices.
    uint32_t instances;
    const float *words; // Of each instance's `vertex_count` vertices from `first_vertex`.
    uint32_t first_vertex, vertex_count;
} InspectGeometry;

// What becomes of a primitive before it is rasterised.
typedef enum InspectFate {
    INSPECT_NOT_FINITE,
    INSPECT_CLIPPED,
    INSPECT_DEGENERATE,
    INSPECT_CULLED,
    INSPECT_KEPT,
    INSPECT_FATES,
} InspectFate;

typedef enum InspectSide {
    INSPECT_LEFT = 1 << 0,
    INSPECT_RIGHT = 1 << 1,
    INSPECT_BELOW = 1 << 2,
    INSPECT_ABOVE = 1 << 3,
    INSPECT_NEAR = 1 << 4,
    INSPECT_FAR = 1 << 5,
    INSPECT_BEHIND = 1 << 6, // w is not above 0.
} InspectSide;

typedef struct InspectSurvey {
    uint64_t primitives, fates[INSPECT_FATES];
    // Of the finite vertices:
    float low[4], high[4]; // The range of x, y and z, over w where that is above 0, and of w.
    uint32_t sides;        // The InspectSides that all of them lie beyond.
    float largest_point;
} InspectSurvey;

static inline uint32_t inspect_corners(DrawMode mode) {
    if (mode == DRAW_POINTS)
        return 1;
    return mode < DRAW_TRIANGLES ? 2 : 3;
}

// `capturer` is the caller's to keep for other draws with the same program, and is made on first use.
InspectGeometry inspect_geometry(InspectLab *lab, const InspectDraw *subject, InspectProgram *capturer);

static inline const float *inspect_vertex(const InspectGeometry *geometry, uint32_t instance,
                                          uint32_t index) {
    size_t vertex = (size_t)instance * geometry->vertex_count + (index - geometry->first_vertex);
    return geometry->words + vertex * geometry->capturer->captured_words[0];
}

InspectFate inspect_fate(const InspectGeometry *geometry, const DeviceRaster *raster, uint32_t instance,
                         InspectPrimitive primitive);
InspectSurvey inspect_survey(const InspectGeometry *geometry, const DeviceRaster *raster);
// The window coordinates of a position whose w is above 0.
void inspect_project(const DeviceRaster *raster, const float position[4], double window[2]);
// Four floats, from the target's top left corner, for each edge of the primitives that are kept. If none is,
// then of those that were lost.
Bytes inspect_wireframe(InspectLab *lab, const InspectGeometry *geometry, const DeviceState *state);
