// A primitive as one tile sees it. Rasterising and shading both start from here, so they agree to the bit.
#pragma once

#include "cpu/kernel/tests.h"

#include <math.h>

typedef struct Shape {
    const Vertex *vertices[3]; // A line or point repeats its first.
    Point at[3];  // From the tile's corner. For a point: its top left, top right and bottom left.
    int64_t area; // Twice a triangle's, and positive if it is counterclockwise.
    Face face;
    // The slopes along x and y of the weights of the second and third vertex, in the window.
    float weights[2][2];
    DepthPlane depth;
} Shape;

static ALWAYS_INLINE void shape_place(Shape *shape, const Tile *tile, const Pipeline *pipeline,
                                      const Job *job, const Primitive *primitive, const uint32_t corners) {
    for (uint32_t i = 0; i < 3; i++) {
        const Vertex *vertex =
            (const Vertex *)(job->vertices.items +
                             (primitive->vertices[i < corners ? i : 0] & ~(uint32_t)INNER_EDGE));
        shape->vertices[i] = vertex;
        shape->at[i] =
            (Point){vertex->at.x - tile->corner.x * SUBPIXELS, vertex->at.y - tile->corner.y * SUBPIXELS};
    }
    Point *at = shape->at;
    if (corners == 1) {
        int32_t half = (int32_t)primitive->vertices[1];
        Point center = at[0];
        at[0] = (Point){center.x - half, center.y + half};
        at[1] = (Point){center.x + half, center.y + half};
        at[2] = (Point){center.x - half, center.y - half};
    }
    shape->area = (int64_t)(at[1].x - at[0].x) * (at[2].y - at[0].y) -
                  (int64_t)(at[2].x - at[0].x) * (at[1].y - at[0].y);
    shape->face = corners == 3 && (shape->area < 0) != pipeline->front_is_clockwise ? FACE_BACK : FACE_FRONT;
}

// The shape has an area, or if it is a line, a length.
static ALWAYS_INLINE void shape_find_planes(Shape *shape, const Pipeline *pipeline, const uint32_t corners) {
    const Point *at = shape->at;
    float x1 = (float)(at[1].x - at[0].x);
    float y1 = (float)(at[1].y - at[0].y);
    float(*weights)[2] = shape->weights;
    if (corners == 2) {
        float scale = SUBPIXELS / (x1 * x1 + y1 * y1);
        weights[0][0] = x1 * scale;
        weights[0][1] = y1 * scale;
        weights[1][0] = weights[1][1] = 0;
    } else {
        float scale = SUBPIXELS / (float)shape->area;
        weights[0][0] = (float)(at[2].y - at[0].y) * scale;
        weights[0][1] = (float)(at[0].x - at[2].x) * scale;
        weights[1][0] = -y1 * scale;
        weights[1][1] = x1 * scale;
    }

    DepthPlane *depth = &shape->depth;
    float z = shape->vertices[0]->z;
    *depth = (DepthPlane){{(float)at[0].x / SUBPIXELS, (float)at[0].y / SUBPIXELS}, z, {0, 0}};
    for (int axis = 0; corners > 1 && axis < 2; axis++)
        depth->slope[axis] =
            (shape->vertices[1]->z - z) * weights[0][axis] + (shape->vertices[2]->z - z) * weights[1][axis];
    if (corners == 3 && pipeline->has_offset) {
        float offset = MAX(fabsf(depth->slope[0]), fabsf(depth->slope[1])) * pipeline->offset_factor +
                       pipeline->offset_units;
        depth->z += CLAMP(offset, pipeline->offset_range[0], pipeline->offset_range[1]);
    }
}
