// The proof is a trial. The device draws the same triangles to a stencil image that lets each sample pass
// once, and counts them. No fragment is shaded, and the rasteriser that will make the real draw is the judge.
#include "skip/cover.h"

#include "glsl/tree.h"

enum {
    MOST_VERTICES = 6, // Those of a pass over the whole picture.
    MOST_TRIALS = 64,  // In a frame.
};

// Whether a sample within the triangles could be left as it was.
static bool may_reject(const DeviceState *state) {
    const GlslShader *fragment = state->program->source->shaders[GLSL_FRAGMENT];
    const DeviceTests *tests = &state->tests;
    return fragment->main->discards || fragment->builtins[GLSL_VAR_SAMPLE_MASK] || state->raster.discard ||
           state->raster.alpha_to_coverage || (tests->stencil_test && state->targets.stencil.image) ||
           (tests->depth_test && tests->depth_compare != COMPARE_ALWAYS && state->targets.depth.image);
}

// Nothing is gained by covering again what this frame has covered.
static bool would_gain(const SkipLog *log, DeviceSurface surface, SkipAccess access) {
    if (access != SKIP_COVERS)
        return false;
    const ImageShape *shape = &surface.image->shape;
    const SkipObject *object = skip_find_object(&log->objects, surface.image);
    return !object || object->covered_in != log->frame || shape->layers > 1 || surface.level > 0;
}

static bool is_worth_proving(const SkipLog *log, const DeviceState *state) {
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (would_gain(log, state->targets.colors[i], skip_color_access(state, i)))
            return true;
    return would_gain(log, state->targets.depth, skip_depth_access(state));
}

// Whether the device has, already, all that decides where the triangles lie.
static bool has_geometry(const SkipLog *log, const DeviceState *state, const DeviceDraw *draw) {
    SkipCall call = {SKIP_DRAW, .draw = {state, .source = state->program->source, .draw = *draw}};
    SkipUses uses;
    skip_list_uses(&call, &uses);
    for (const SkipUse *use = uses.items; use < uses.items + uses.count; use++) {
        const SkipObject *object = use->is_of_fragments ? NULL : skip_find_object(&log->objects, use->handle);
        if (object && object->writes)
            return false;
    }
    return true;
}

// NULL if there is no memory.
static DeviceImage *find_stencil(SkipProver *prover, const SkipDevice *inner, const DeviceTargets *targets) {
    DeviceImage **image = &prover->stencils[targets->is_multisampled];
    ImageShape shape = {FORMAT_STENCIL8, targets->width,
                        targets->height, .layers = 1,
                        .levels = 1,     .samples = targets->is_multisampled ? DEVICE_SAMPLES : 1};
    if (*image) {
        const ImageShape *old = &(*image)->shape;
        if (old->width >= shape.width && old->height >= shape.height)
            return *image;
        shape.width = MAX(shape.width, old->width);
        shape.height = MAX(shape.height, old->height);
        inner->functions->release_image(inner->device, *image);
    }
    *image = inner->functions->create_image(inner->device, &shape);
    return *image;
}

// 0 if there is no memory.
static uint64_t count_samples(SkipDevice *inner, DeviceImage *stencil, DeviceState state,
                              const DeviceDraw *draw) {
    const DeviceFunctions *functions = inner->functions;
    DeviceQuery *query = functions->create_query(inner->device);
    if (!query)
        return 0;
    const DeviceStencil once = {COMPARE_EQUAL, 0, UINT8_MAX, UINT8_MAX, .on_pass = STENCIL_INVERT};
    state.tests = (DeviceTests){.stencil_test = true, .stencil = {once, once}, .query = query};
    state.targets = (DeviceTargets){.stencil.image = stencil,
                                    .width = state.targets.width,
                                    .height = state.targets.height,
                                    .is_multisampled = state.targets.is_multisampled};
    DeviceClear clear = {.area = {0, 0, DEVICE_MAX_SIZE, DEVICE_MAX_SIZE}, .stencil_mask = UINT8_MAX};
    uint64_t samples = 0;
    inner->last_draw = 0;
    if (functions->clear(inner->device, &state.targets, &clear) &&
        functions->draw(inner->device, &state, CHANGED_EVERYTHING, draw)) {
        functions->finish_query(inner->device, query);
        samples = query->samples;
    }
    functions->release_query(inner->device, query);
    return samples;
}

static bool passes_trial(SkipProver *prover, SkipDevice *inner, const DeviceState *state,
                         const DeviceDraw *draw) {
    SkipRegion area = skip_draw_region(state);
    if (skip_is_empty(&area))
        return false;
    DeviceImage *stencil = find_stencil(prover, inner, &state->targets);
    uint64_t pixels =
        (uint64_t)(area.high[SKIP_X] - area.low[SKIP_X]) * (area.high[SKIP_Y] - area.low[SKIP_Y]);
    return stencil && count_samples(inner, stencil, *state, draw) == pixels * stencil->shape.samples;
}

bool skip_prove_cover(SkipProver *prover, SkipLog *log, const DeviceState *state, const DeviceDraw *draw) {
    if (draw->mode < DRAW_TRIANGLES || (uint64_t)draw->count * draw->instances > MOST_VERTICES ||
        draw->captures || prover->trials == MOST_TRIALS || state->program == prover->last_to_fail)
        return false;
    if (may_reject(state) || !is_worth_proving(log, state) || !has_geometry(log, state, draw))
        return false;
    prover->trials++;
    bool covers = passes_trial(prover, &log->inner, state, draw);
    prover->last_to_fail = covers ? NULL : state->program;
    return covers;
}

void skip_prover_end_frame(SkipProver *prover) {
    prover->trials = 0;
    prover->last_to_fail = NULL;
}

void skip_release_prover(SkipProver *prover, const SkipDevice *inner) {
    for (size_t i = 0; i < COUNT_OF(prover->stencils); i++)
        if (prover->stencils[i])
            inner->functions->release_image(inner->device, prover->stencils[i]);
    *prover = (SkipProver){0};
}
