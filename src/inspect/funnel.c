// Counts a draw's samples with the steps switched on one after another.
#include "inspect/funnel.h"

#include "glsl/tree.h"

const char *inspect_step_name(InspectStep step) {
    static const char *const names[] = {
        "",         "empty",       "not-finite", "clipped",   "degenerate", "culled", "rasterizer-discard",
        "viewport", "no-coverage", "scissored",  "discarded", "stencil",    "depth",  "masked",
        "unchanged"};
    static_assert(COUNT_OF(names) == INSPECT_STEP_UNCHANGED + 1, "a name for each step");
    return names[step];
}

InspectDraw inspect_plain_draw(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry) {
    static const DrawMode modes[] = {DRAW_POINTS, DRAW_LINES, DRAW_TRIANGLES};
    size_t count = geometry->primitives.count * geometry->instances * geometry->corners, done = 0;
    float(*vertices)[INSPECT_POINT_SIZE_WORD + 1] =
        arena_allocate_array(&lab->arena, count, sizeof *vertices);
    for (uint32_t instance = 0; instance < geometry->instances; instance++)
        for (size_t i = 0; i < geometry->primitives.count; i++)
            for (uint32_t corner = 0; corner < geometry->corners; corner++)
                memcpy(vertices[done++],
                       inspect_vertex(geometry, instance, geometry->primitives.items[i].indices[corner]),
                       sizeof *vertices);

    InspectDraw plain = {subject->state,
                         {modes[geometry->corners - 1], .count = (uint32_t)count, .instances = 1}};
    DeviceState *state = &plain.state;
    inspect_use_tool(lab, INSPECT_PLAIN, state);
    state->raster.clip_distances = 0;
    state->raster.alpha_to_coverage = false;
    memset(state->targets.colors, 0, sizeof state->targets.colors);
    DeviceBuffer *buffer = inspect_scratch_buffer(lab, (Bytes){vertices, count * sizeof *vertices});
    state->attributes[0] = (DeviceAttribute){buffer, 0, sizeof *vertices, .type = ATTRIBUTE_FLOAT, .size = 4};
    state->attributes[1] = (DeviceAttribute){buffer, INSPECT_POINT_SIZE_WORD * sizeof(float),
                                             sizeof *vertices, .type = ATTRIBUTE_FLOAT, .size = 1};
    return plain;
}

bool inspect_writes_color(const DeviceState *state) {
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (state->targets.colors[i].image && state->blends[i].write_mask)
            return true;
    return false;
}

static bool misses(Rect rect, const DeviceTargets *targets) {
    return !rect.width || !rect.height || rect.x >= (int64_t)targets->width ||
           rect.y >= (int64_t)targets->height || rect.x <= -rect.width || rect.y <= -rect.height;
}

// A step that is off is not counted again.
static void count_samples(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry,
                          InspectFunnel *funnel) {
    const DeviceState *state = &subject->state;
    Rect whole = device_whole_area(&state->targets);
    bool discards = state->program->source->shaders[GLSL_FRAGMENT]->main->discards;
    InspectDraw trial = discards ? inspect_plain_draw(lab, subject, geometry) : *subject;
    inspect_open_tests(&trial);
    uint64_t left = funnel->rasterised = inspect_count(lab, &trial);

    trial.state.raster.scissor = state->raster.scissor;
    if (left && memcmp(&state->raster.scissor, &whole, sizeof whole) != 0)
        left = inspect_count(lab, &trial);
    funnel->after_scissor = left;

    trial = *subject;
    trial.state.tests.depth_test = trial.state.tests.stencil_test = false;
    if (left && discards)
        left = inspect_count(lab, &trial);
    funnel->after_discard = left = MIN(left, funnel->after_scissor);

    trial.state.tests.stencil_test = state->tests.stencil_test;
    if (left && state->tests.stencil_test)
        left = inspect_count(lab, &trial);
    funnel->after_stencil = left = MIN(left, funnel->after_discard);

    if (left && state->tests.depth_test)
        left = inspect_count(lab, subject);
    funnel->after_depth = MIN(left, funnel->after_stencil);
}

// Slivers are common in good meshes, so they take the blame only where most primitives are such.
static InspectStep step_of_primitives(const InspectSurvey *survey) {
    const uint64_t *fates = survey->fates;
    if (fates[INSPECT_CULLED])
        return INSPECT_STEP_CULLED;
    if (fates[INSPECT_NOT_FINITE] >= MAX(fates[INSPECT_CLIPPED], fates[INSPECT_DEGENERATE]))
        return INSPECT_STEP_NOT_FINITE;
    return fates[INSPECT_DEGENERATE] > fates[INSPECT_CLIPPED] ? INSPECT_STEP_DEGENERATE
                                                              : INSPECT_STEP_CLIPPED;
}

static bool leaves_view(const InspectSurvey *survey) {
    for (int c = 0; c < 3; c++)
        if (survey->low[c] < -1 || survey->high[c] > 1)
            return true;
    return survey->low[3] <= 0;
}

static InspectStep find_step(const InspectFunnel *funnel, const DeviceState *state) {
    if (!funnel->survey.primitives)
        return INSPECT_STEP_EMPTY;
    if (state->raster.discard)
        return INSPECT_STEP_RASTERIZER_DISCARD;
    if (!funnel->rasterised) {
        if (misses(state->raster.viewport, &state->targets))
            return INSPECT_STEP_VIEWPORT;
        if (!funnel->survey.fates[INSPECT_KEPT])
            return step_of_primitives(&funnel->survey);
        return leaves_view(&funnel->survey) ? INSPECT_STEP_CLIPPED : INSPECT_STEP_NO_COVERAGE;
    }
    if (!funnel->after_scissor)
        return INSPECT_STEP_SCISSORED;
    if (!funnel->after_discard)
        return INSPECT_STEP_DISCARDED;
    if (!funnel->after_stencil)
        return INSPECT_STEP_STENCIL;
    if (!funnel->after_depth)
        return INSPECT_STEP_DEPTH;
    return state->targets.colors[0].image && !inspect_writes_color(state) ? INSPECT_STEP_MASKED
                                                                          : INSPECT_STEP_NONE;
}

InspectFunnel inspect_funnel(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry) {
    InspectFunnel funnel = {inspect_survey(geometry, &subject->state.raster)};
    if (funnel.survey.primitives && !subject->state.raster.discard)
        count_samples(lab, subject, geometry, &funnel);
    funnel.vanished = find_step(&funnel, &subject->state);
    return funnel;
}
