// Clips a line or triangle to the near and far planes, the guard band and the shader's own distances (OpenGL
// ES 3.0, section 2.17). This is rare, so it is done one primitive at a time and in doubles.
#include "cpu/kernel/geometry.h"

#include <float.h>
#include <math.h>

enum {
    NO_SLOT = -1
};

typedef struct ClipVertex {
    double at[4];
    double distances[GLSL_MAX_DISTANCES];
    double weights[3]; // Of the primitive's own corners.
    int32_t slot;      // If it is one of them, and was projected.
} ClipVertex;

typedef struct Outline {
    uint32_t count;
    ClipVertex vertices[CLIP_MAX_VERTICES];
} Outline;

// One side of the guard band: where x / w or y / w reaches `limit`.
typedef struct GuardSide {
    uint32_t axis;
    bool is_high;
    double limit;
} GuardSide;

static GuardSide guard_side(const Pipeline *pipeline, ClipPlane plane) {
    uint32_t axis = (plane - CLIP_LEFT) / 2;
    bool is_high = (plane - CLIP_LEFT) % 2;
    return (GuardSide){axis, is_high, pipeline->guard_band[axis][is_high]};
}

// Not negative on the side that is kept.
static double distance_to(const Pipeline *pipeline, ClipPlane plane, const ClipVertex *vertex) {
    const double *at = vertex->at;
    if (plane >= CLIP_DISTANCE)
        return vertex->distances[plane - CLIP_DISTANCE];
    if (plane == CLIP_W)
        return at[3] - CLIP_LEAST_W;
    if (plane == CLIP_NEAR || plane == CLIP_FAR)
        return plane == CLIP_NEAR ? at[2] - pipeline->near * at[3] : at[3] - at[2];
    GuardSide side = guard_side(pipeline, plane);
    double beyond = at[side.axis] - side.limit * at[3];
    return side.is_high ? -beyond : beyond;
}

// Always from the inside out, so that two triangles cut their shared edge at the same point.
static ClipVertex cut(const ClipVertex *in, const ClipVertex *out, double in_distance, double out_distance) {
    double t = in_distance / (in_distance - out_distance);
    ClipVertex vertex = {.slot = NO_SLOT};
    for (int i = 0; i < 4; i++)
        vertex.at[i] = in->at[i] + t * (out->at[i] - in->at[i]);
    for (int i = 0; i < GLSL_MAX_DISTANCES; i++)
        vertex.distances[i] = in->distances[i] + t * (out->distances[i] - in->distances[i]);
    for (int i = 0; i < 3; i++)
        vertex.weights[i] = in->weights[i] + t * (out->weights[i] - in->weights[i]);
    return vertex;
}

// Rounding can make a sliver cross a plane more than twice. What does not fit is too thin to see.
static void append(Outline *outline, ClipVertex vertex) {
    if (outline->count < CLIP_MAX_VERTICES)
        outline->vertices[outline->count++] = vertex;
}

static void clip_to_plane(const Pipeline *pipeline, ClipPlane plane, bool closed, const Outline *from,
                          Outline *to) {
    double distances[CLIP_MAX_VERTICES];
    for (uint32_t i = 0; i < from->count; i++)
        distances[i] = distance_to(pipeline, plane, &from->vertices[i]);
    to->count = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        uint32_t next = i + 1 < from->count ? i + 1 : 0;
        bool is_in = distances[i] >= 0;
        if (is_in)
            append(to, from->vertices[i]);
        if (is_in != (distances[next] >= 0) && (next || closed)) {
            uint32_t in = is_in ? i : next;
            uint32_t out = is_in ? next : i;
            ClipVertex vertex = cut(&from->vertices[in], &from->vertices[out], distances[in], distances[out]);
            // Between huge coordinates, rounding can miss the plane by more than the picture is wide.
            if (plane >= CLIP_LEFT && plane <= CLIP_TOP) {
                GuardSide side = guard_side(pipeline, plane);
                vertex.at[side.axis] = side.limit * vertex.at[3];
            }
            append(to, vertex);
        }
    }
}

static int32_t to_subpixels(const Pipeline *pipeline, int axis, double normalized) {
    double window = normalized * pipeline->scale[axis] + pipeline->center[axis];
    window = CLAMP(window, GUARD_BAND_LOW * SUBPIXELS, GUARD_BAND_HIGH * SUBPIXELS);
    return (int32_t)(window + copysign(0.5, window));
}

static void project(const Pipeline *pipeline, const ClipVertex *from, Vertex *vertex) {
    double w = MAX(from->at[3], CLIP_LEAST_W);
    double z = from->at[2] / w;
    vertex->at =
        (Point){to_subpixels(pipeline, 0, from->at[0] / w), to_subpixels(pipeline, 1, from->at[1] / w)};
    z = pipeline->planes >> CLIP_NEAR & 1 ? CLAMP(z, pipeline->near, 1) : CLAMP(z, -0x1p20, 0x1p20);
    vertex->z = (float)z * pipeline->scale[2] + pipeline->center[2];
    vertex->inverse_w = (float)(1 / w);
}

// Even a corner that was kept gets a new vertex, since every piece needs the primitive's flat varyings.
static uint32_t add_vertex(Geometry *geometry, const uint32_t *corners, const ClipVertex *from) {
    const Pipeline *pipeline = geometry->batch->pipeline;
    uint32_t slot = geometry->slot_count++;
    geometry->job->vertices.count += geometry->vertex_size;
    Vertex *vertex = slot_vertex(geometry, slot);
    if (from->slot == NO_SLOT)
        project(pipeline, from, vertex);
    else
        *vertex = *slot_vertex(geometry, (uint32_t)from->slot); // Where its neighbours have it.

    for (uint32_t group = 0; group < pipeline->program->varying_groups; group++) {
        for (int i = 0; i < 4; i++) {
            // As differences, so that a varying that is the same at all corners stays exact.
            double first = slot_vertex(geometry, corners[0])->varyings[group][i];
            double value = first;
            for (uint32_t k = 1; k < geometry->batch->corners; k++)
                value += from->weights[k] * (slot_vertex(geometry, corners[k])->varyings[group][i] - first);
            vertex->varyings[group][i] = (float)value;
        }
        const Vertex *last = slot_vertex(geometry, corners[geometry->batch->corners - 1]);
        program_take_flats(pipeline->program, group, vertex->varyings[group], last->varyings[group]);
    }
    return slot;
}

static uint32_t list_pieces(Geometry *geometry, const uint32_t *corners, const Outline *outline,
                            uint32_t *pieces) {
    uint32_t per_piece = geometry->batch->corners;
    if (outline->count < per_piece)
        return 0;
    uint32_t slots[CLIP_MAX_VERTICES];
    for (uint32_t i = 0; i < outline->count; i++)
        slots[i] = add_vertex(geometry, corners, &outline->vertices[i]);
    uint32_t count = outline->count - per_piece + 1;
    for (uint32_t i = 0; i < count; i++) // A fan, or the one line.
        for (uint32_t k = 0; k < per_piece; k++)
            *pieces++ = slots[k ? i + k : 0];
    return count;
}

uint32_t clip_primitive(Geometry *geometry, const uint32_t *corners, uint32_t pieces[CLIP_MAX_CORNERS]) {
    uint32_t count = geometry->batch->corners;
    int32_t any = 0;
    int32_t all = -1;
    for (uint32_t i = 0; i < count; i++) {
        any |= geometry->outside[corners[i]];
        all &= geometry->outside[corners[i]];
    }
    if (all || any >> CLIP_NOT_FINITE & 1)
        return 0;

    const Program *program = geometry->batch->pipeline->program;
    Outline outlines[2];
    Outline *outline = &outlines[0];
    outline->count = count;
    for (uint32_t i = 0; i < count; i++) {
        ClipVertex *vertex = &outline->vertices[i];
        *vertex = (ClipVertex){.slot = geometry->outside[corners[i]] ? NO_SLOT : (int32_t)corners[i]};
        vertex->weights[i] = 1;
        for (int axis = 0; axis < 4; axis++)
            vertex->at[axis] = geometry->clip[axis][corners[i]];
        const float *varyings = (const float *)slot_vertex(geometry, corners[i])->varyings;
        for (uint32_t k = 0; k < program->clip_distance_count; k++) // An infinite one would make the cut NaN.
            vertex->distances[k] = CLAMP(varyings[program->first_distance_word + k], -FLT_MAX, FLT_MAX);
    }
    for (ClipPlane plane = 0; plane < CLIP_DISTANCE + program->clip_distance_count; plane++) {
        if (!(any >> plane & 1))
            continue;
        Outline *clipped = &outlines[outline == &outlines[0]];
        clip_to_plane(geometry->batch->pipeline, plane, count == 3, outline, clipped);
        outline = clipped;
    }
    return list_pieces(geometry, corners, outline, pieces);
}
