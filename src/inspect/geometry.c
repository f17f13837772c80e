// Captures a draw's vertices, assembles its primitives, and sorts them by their fates.
#include "inspect/geometry.h"

#include "glsl/tree.h"

#include <math.h>

enum {
    MAX_VERTICES = 1 << 20,
    MAX_WORDS = 1 << 25, // Captured for one draw.
    MAX_EDGES = 20000,
};

// ---- Capturing ----

static bool is_passed_on(const GlslProgram *glsl, const GlslVariable *variable) {
    return variable->storage == GLSL_STORAGE_OUTPUT && !variable->builtin && !variable->type->fields &&
           glsl->linkage->places[GLSL_VERTEX][variable->id].offset != GLSL_NOWHERE;
}

// The same shaders with the same attribute locations take the same uniforms, samplers and blocks.
static void link_capturer(InspectLab *lab, const GlslProgram *glsl, InspectProgram *capturer) {
    const GlslShader *vertex = glsl->shaders[GLSL_VERTEX];
    GlslBinding *bindings = ARENA_ARRAY(&lab->arena, GlslBinding, glsl->attribute_count + 1);
    const char **names = ARENA_ARRAY(&lab->arena, const char *, vertex->variable_count + 2);
    GlslLinkOptions options = {.bindings = bindings, .captures = names};
    for (uint32_t i = 0; i < glsl->attribute_count; i++)
        if (glsl->attributes[i].location != GLSL_NOWHERE)
            bindings[options.binding_count++] =
                (GlslBinding){glsl->attributes[i].name, glsl->attributes[i].location};
    names[options.capture_count++] = "gl_Position";
    names[options.capture_count++] = "gl_PointSize";
    uint32_t words = INSPECT_POINT_SIZE_WORD + 1;
    for (uint32_t id = 0; id < vertex->variable_count; id++) {
        const GlslVariable *variable = vertex->variables[id];
        if (!is_passed_on(glsl, variable) || words + variable->type->components > GLSL_MAX_CAPTURED_WORDS)
            continue;
        names[options.capture_count++] = variable->name;
        words += variable->type->components;
    }
    inspect_link(lab, capturer, (GlslShader *)vertex, (GlslShader *)glsl->shaders[GLSL_FRAGMENT], &options);
}

static const float *capture(InspectLab *lab, const InspectDraw *subject, const InspectProgram *capturer,
                            const InspectGeometry *geometry) {
    size_t size = sizeof(float) * capturer->glsl->captured_words[0] * geometry->vertex_count;
    DeviceRange ranges[GLSL_MAX_CAPTURE_BUFFERS] = {
        {inspect_scratch_buffer(lab, (Bytes){NULL, size * geometry->instances})}};
    DeviceState state = subject->state;
    state.program = capturer->device;
    state.raster.discard = true;
    state.tests.query = NULL;
    DeviceDraw draw = {DRAW_POINTS, .first = geometry->first_vertex, .count = geometry->vertex_count,
                       .instances = geometry->instances, .captures = ranges};
    inspect_require(lab, lab->device->functions->draw(lab->device, &state, CHANGED_EVERYTHING, &draw));
    return lab->device->functions->read_buffer(lab->device, ranges[0].buffer);
}

// ---- Assembly ----

// Adds the primitives of a run of indices that has no restart (OpenGL ES 3.0, 2.6.1).
static void assemble(Arena *arena, InspectGeometry *geometry, DrawMode mode, const uint32_t *run,
                     uint32_t count) {
    uint32_t corners = geometry->corners;
    uint32_t step = mode == DRAW_LINES || mode == DRAW_TRIANGLES ? corners : 1;
    for (uint32_t at = 0; at + corners <= count; at += step) {
        InspectPrimitive primitive = {{run[at], run[at + (corners > 1)], run[at + corners - 1]}};
        if (mode == DRAW_TRIANGLE_FAN)
            primitive.indices[0] = run[0];
        else if (mode == DRAW_TRIANGLE_STRIP && at % 2)
            primitive = (InspectPrimitive){{run[at + 1], run[at], run[at + 2]}};
        ARRAY_PUSH(arena, &geometry->primitives, primitive);
    }
    if (mode == DRAW_LINE_LOOP && count > 1)
        ARRAY_PUSH(arena, &geometry->primitives, (InspectPrimitive){{run[count - 1], run[0], run[0]}});
}

// Finds the primitives and the range of vertices that they need, which is at most `room` long.
static void assemble_all(InspectLab *lab, const DeviceDraw *draw, uint32_t room, InspectGeometry *geometry) {
    const uint8_t *bytes =
        draw->indices ? lab->device->functions->read_buffer(lab->device, draw->indices) : NULL;
    uint32_t count = MIN(draw->count, MAX_VERTICES), length = 0, low = UINT32_MAX, high = 0;
    uint32_t *run = ARENA_ARRAY(&lab->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = bytes ? 0 : draw->first + i;
        if (bytes)
            memcpy(&index, bytes + draw->first + (size_t)i * draw->index_size, draw->index_size);
        if (bytes && draw->restarts && index == UINT32_MAX >> (32 - 8 * draw->index_size)) {
            assemble(&lab->arena, geometry, draw->mode, run, length);
            length = 0;
            continue;
        }
        if (MAX(high, index) - MIN(low, index) >= room)
            break;
        low = MIN(low, index);
        high = MAX(high, index);
        run[length++] = index;
    }
    assemble(&lab->arena, geometry, draw->mode, run, length);
    geometry->first_vertex = low;
    geometry->vertex_count = high - low + 1;
}

InspectGeometry inspect_geometry(InspectLab *lab, const InspectDraw *subject, InspectProgram *capturer) {
    if (!capturer->device)
        link_capturer(lab, subject->state.program->source, capturer);
    InspectGeometry geometry = {capturer->glsl, inspect_corners(subject->draw.mode)};
    uint32_t room = MIN(MAX_VERTICES, MAX_WORDS / capturer->glsl->captured_words[0]);
    assemble_all(lab, &subject->draw, room, &geometry);
    if (!geometry.primitives.count)
        return geometry;
    uint32_t each = MAX(geometry.vertex_count, (uint32_t)geometry.primitives.count);
    geometry.instances = CLAMP(room / each, 1, subject->draw.instances);
    geometry.words = capture(lab, subject, capturer, &geometry);
    return geometry;
}

// ---- Fates ----

static bool is_finite(const float *position) {
    return isfinite(position[0]) && isfinite(position[1]) && isfinite(position[2]) && isfinite(position[3]);
}

static uint32_t sides_of(const DeviceRaster *raster, const float *position) {
    float x = position[0], y = position[1], z = position[2], w = position[3];
    uint32_t sides = (x < -w) * INSPECT_LEFT | (x > w) * INSPECT_RIGHT | (y < -w) * INSPECT_BELOW |
                     (y > w) * INSPECT_ABOVE | (w <= 0) * INSPECT_BEHIND;
    if (!raster->clamps_depth)
        sides |= (z < (raster->depth_from_zero ? 0 : -w)) * INSPECT_NEAR | (z > w) * INSPECT_FAR;
    return sides;
}

// The determinant of x, y and w: above 0 if the corners run counter-clockwise, whatever the signs of w.
static double winding_of(const float *a, const float *b, const float *c) {
    return a[0] * ((double)b[1] * c[3] - (double)c[1] * b[3]) -
           b[0] * ((double)a[1] * c[3] - (double)c[1] * a[3]) +
           c[0] * ((double)a[1] * b[3] - (double)b[1] * a[3]);
}

InspectFate inspect_fate(const InspectGeometry *geometry, const DeviceRaster *raster, uint32_t instance,
                         InspectPrimitive primitive) {
    const float *a = inspect_vertex(geometry, instance, primitive.indices[0]);
    const float *b = inspect_vertex(geometry, instance, primitive.indices[1]);
    const float *c = inspect_vertex(geometry, instance, primitive.indices[2]);
    if (!is_finite(a) || !is_finite(b) || !is_finite(c))
        return INSPECT_NOT_FINITE;
    if (sides_of(raster, a) & sides_of(raster, b) & sides_of(raster, c))
        return INSPECT_CLIPPED;
    if (geometry->corners == 1)
        return INSPECT_KEPT;
    if (geometry->corners == 2)
        return a[0] * b[3] == b[0] * a[3] && a[1] * b[3] == b[1] * a[3] ? INSPECT_DEGENERATE : INSPECT_KEPT;
    double winding = winding_of(a, b, c);
    if (winding == 0)
        return INSPECT_DEGENERATE;
    Face face = (winding < 0) == raster->front_is_clockwise ? FACE_FRONT : FACE_BACK;
    return raster->culled_faces >> face & 1 ? INSPECT_CULLED : INSPECT_KEPT;
}

static void add_vertex(InspectSurvey *survey, const DeviceRaster *raster, const float *vertex) {
    if (!is_finite(vertex))
        return;
    for (int c = 0; c < 4; c++) {
        float value = c < 3 && vertex[3] > 0 ? vertex[c] / vertex[3] : vertex[c];
        survey->low[c] = MIN(survey->low[c], value);
        survey->high[c] = MAX(survey->high[c], value);
    }
    survey->sides &= sides_of(raster, vertex);
    survey->largest_point = MAX(vertex[INSPECT_POINT_SIZE_WORD], survey->largest_point);
}

InspectSurvey inspect_survey(const InspectGeometry *geometry, const DeviceRaster *raster) {
    InspectSurvey survey = {geometry->primitives.count * geometry->instances, .sides = UINT32_MAX,
                            .low = {INFINITY, INFINITY, INFINITY, INFINITY},
                            .high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t instance = 0; instance < geometry->instances; instance++) {
        for (size_t i = 0; i < geometry->primitives.count; i++) {
            InspectPrimitive primitive = geometry->primitives.items[i];
            survey.fates[inspect_fate(geometry, raster, instance, primitive)]++;
            for (uint32_t corner = 0; corner < geometry->corners; corner++)
                add_vertex(&survey, raster, inspect_vertex(geometry, instance, primitive.indices[corner]));
        }
    }
    return survey;
}

// ---- On the target ----

void inspect_project(const DeviceRaster *raster, const float position[4], double window[2]) {
    double y = raster->flips_y ? -position[1] : position[1];
    window[0] = raster->viewport.x + ((double)position[0] / position[3] + 1) * raster->viewport.width / 2;
    window[1] = raster->viewport.y + (y / position[3] + 1) * raster->viewport.height / 2;
}

// An end that is behind the eye is moved along the edge to just before it. False if both are.
static bool project_edge(const DeviceState *state, const float *ends[2], float edge[4]) {
    if (ends[0][3] <= 0 && ends[1][3] <= 0)
        return false;
    for (size_t end = 0; end < 2; end++) {
        const float *here = ends[end], *there = ends[!end];
        float share = here[3] > 0 ? 0 : (there[3] / 1024 - here[3]) / (there[3] - here[3]), position[4];
        for (int c = 0; c < 4; c++)
            position[c] = here[c] + (there[c] - here[c]) * share;
        double window[2];
        inspect_project(&state->raster, position, window);
        edge[2 * end] = (float)window[0];
        edge[2 * end + 1] = (float)(state->targets.height - window[1]);
    }
    return true;
}

Bytes inspect_wireframe(InspectLab *lab, const InspectGeometry *geometry, const DeviceState *state) {
    size_t each = geometry->primitives.count, sides = geometry->corners == 3 ? 3 : 1, count = 0;
    size_t room = MIN(each * geometry->instances * sides, MAX_EDGES);
    bool keeps_any = inspect_survey(geometry, &state->raster).fates[INSPECT_KEPT];
    float(*edges)[4] = arena_allocate_array(&lab->arena, room + 1, sizeof *edges);
    for (size_t i = 0; i < each * geometry->instances && count + sides <= room; i++) {
        uint32_t instance = (uint32_t)(i / each);
        InspectPrimitive primitive = geometry->primitives.items[i % each];
        InspectFate fate = inspect_fate(geometry, &state->raster, instance, primitive);
        if (fate == INSPECT_NOT_FINITE || (keeps_any && fate != INSPECT_KEPT))
            continue;
        for (size_t side = 0; side < sides; side++) {
            const float *ends[2] = {inspect_vertex(geometry, instance, primitive.indices[side]),
                                    inspect_vertex(geometry, instance, primitive.indices[(side + 1) % 3])};
            count += project_edge(state, ends, edges[count]);
        }
    }
    return (Bytes){edges, count * sizeof *edges};
}
