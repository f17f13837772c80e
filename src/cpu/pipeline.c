// Works out, once for each change of state, what the kernels would otherwise ask for each primitive.
#include "cpu/pipeline.h"

#include "cpu/image.h"

#include <math.h>

uint32_t targets_attached(const DeviceTargets *targets) {
    uint32_t attached = 0;
    for (uint32_t i = 0; i < ATTACHMENT_COUNT; i++)
        attached |= (uint32_t)(targets_attachment(targets, i).image != NULL) << i;
    return attached;
}

bool targets_equal(const DeviceTargets *a, const DeviceTargets *b) {
    return memcmp(a, b, offsetof(DeviceTargets, is_multisampled) + sizeof a->is_multisampled) == 0;
}

static void set_axis(Pipeline *pipeline, int axis, int32_t start, int32_t size, bool flips) {
    double center = start + size / 2.0;
    double half = size / (flips ? -2.0 : 2.0);
    pipeline->scale[axis] = (float)(half * SUBPIXELS);
    pipeline->center[axis] = (float)(center * SUBPIXELS);
    pipeline->guard_band[axis][flips] = (float)((GUARD_BAND_LOW - center) / half);
    pipeline->guard_band[axis][!flips] = (float)((GUARD_BAND_HIGH - center) / half);
}

static void set_depth_and_planes(Pipeline *pipeline, const DeviceRaster *raster) {
    double near = raster->depth_near;
    double far = raster->depth_far;
    pipeline->near = raster->depth_from_zero ? 0 : -1;
    pipeline->scale[2] = (float)(raster->depth_from_zero ? far - near : (far - near) / 2);
    pipeline->center[2] = (float)(raster->depth_from_zero ? near : (far + near) / 2);
    pipeline->depth.range[0] = raster->clamps_depth ? float_saturate((float)MIN(near, far)) : 0;
    pipeline->depth.range[1] = raster->clamps_depth ? float_saturate((float)MAX(near, far)) : 1;

    const Program *program = pipeline->program;
    uint32_t unused = ((1U << program->clip_distance_count) - 1) & ~(uint32_t)raster->clip_distances;
    pipeline->planes =
        ~(unused << CLIP_DISTANCE | (raster->clamps_depth ? 1U << CLIP_NEAR | 1U << CLIP_FAR : 0));
}

static void set_geometry(Pipeline *pipeline, const DeviceRaster *raster) {
    set_axis(pipeline, 0, raster->viewport.x, raster->viewport.width, false);
    set_axis(pipeline, 1, raster->viewport.y, raster->viewport.height, raster->flips_y);
    set_depth_and_planes(pipeline, raster);

    pipeline->draws_outlines = raster->draws_outlines;
    pipeline->front_is_clockwise = raster->front_is_clockwise != raster->flips_y;
    Face clockwise = pipeline->front_is_clockwise ? FACE_FRONT : FACE_BACK;
    pipeline->cull_clockwise = raster->culled_faces >> clockwise & 1;
    pipeline->cull_counterclockwise = raster->culled_faces >> !clockwise & 1;
    pipeline->has_offset = raster->offset_factor != 0 || raster->offset_units != 0;
    pipeline->offset_range[0] = raster->offset_limit < 0 ? raster->offset_limit : -INFINITY;
    pipeline->offset_range[1] = raster->offset_limit > 0 ? raster->offset_limit : INFINITY;
    // A unit must tell two primitives in one plane apart. Rounding can swallow one step of a float near 1,
    // and snapping the vertices moves each plane by up to half a subpixel along both axes.
    pipeline->offset_units = 0x1p-23F * raster->offset_units;
    pipeline->offset_factor = raster->offset_factor + CLAMP(raster->offset_units, -1, 1) * (2.0F / SUBPIXELS);
}

static StencilWrite describe_write(const DeviceStencil *face, StencilOp op) {
    static const struct {
        uint8_t keep, flip, add, saturates, limit;
    } operations[] = {
        [STENCIL_KEEP] = {0xff},
        [STENCIL_ZERO] = {0},
        [STENCIL_REPLACE] = {0},
        [STENCIL_INCREMENT] = {0xff, 0, 1, 0xff, 0xff},
        [STENCIL_DECREMENT] = {0xff, 0, 0xff, 0xff, 0},
        [STENCIL_INVERT] = {0xff, 0xff},
        [STENCIL_INCREMENT_WRAP] = {0xff, 0, 1},
        [STENCIL_DECREMENT_WRAP] = {0xff, 0, 0xff},
    };
    return (StencilWrite){
        .mask = four_bytes(op == STENCIL_KEEP ? 0 : face->write_mask),
        .keep = four_bytes(operations[op].keep),
        .flip = four_bytes(op == STENCIL_REPLACE ? face->reference : operations[op].flip),
        .add = four_bytes(operations[op].add),
        .saturates = four_bytes(operations[op].saturates),
        .limit = four_bytes(operations[op].limit),
    };
}

static void set_stencil(Pipeline *pipeline, Face which) {
    const DeviceStencil *given = &pipeline->tests.stencil[which];
    StencilFace *face = &pipeline->stencil[which];
    face->compare = given->compare;
    face->reference = four_bytes(given->reference & given->read_mask);
    face->read_mask = four_bytes(given->read_mask);
    const StencilOp operations[] = {given->compare == COMPARE_ALWAYS ? STENCIL_KEEP : given->on_fail,
                                    pipeline->tests.depth_test ? given->on_depth_fail : STENCIL_KEEP,
                                    given->on_pass};
    for (int outcome = 0; outcome < STENCIL_OUTCOME_COUNT; outcome++) {
        face->writes[outcome] = describe_write(given, operations[outcome]);
        pipeline->stencil_outcomes |= (face->writes[outcome].mask != 0) << outcome;
    }
}

static EarlyTests choose_early_tests(const Pipeline *pipeline) {
    const DeviceTests *tests = &pipeline->tests;
    if (pipeline->tests_late) {
        // Writes that are still to come must not be able to turn a failure into a pass.
        bool can_reject = tests->depth_test && tests->depth_compare != COMPARE_NOT_EQUAL &&
                          !pipeline->program->writes_depth && !(pipeline->written >> ATTACHMENT_STENCIL & 1);
        return can_reject ? EARLY_DEPTH : EARLY_NONE;
    }
    if (tests->stencil_test)
        return EARLY_BOTH;
    if (tests->depth_write)
        return EARLY_DEPTH_WRITE;
    return tests->depth_test ? EARLY_DEPTH : EARLY_NONE;
}

static void set_tests(Pipeline *pipeline, const DeviceState *state) {
    static const struct {
        uint32_t least, span;
    } ranges[] = {
        [COMPARE_NEVER] = {1U << 31, 0},
        [COMPARE_LESS] = {1, INT32_MAX - 1},
        [COMPARE_EQUAL] = {0, 0},
        [COMPARE_LESS_EQUAL] = {0, INT32_MAX},
        [COMPARE_GREATER] = {1U << 31, INT32_MAX},
        [COMPARE_NOT_EQUAL] = {1, UINT32_MAX - 1},
        [COMPARE_GREATER_EQUAL] = {1U << 31, 1U << 31},
        [COMPARE_ALWAYS] = {0, UINT32_MAX},
    };
    DeviceTests *tests = &pipeline->tests;
    *tests = state->tests;
    tests->depth_test &= state->targets.depth.image != NULL;
    tests->depth_write &= tests->depth_test;
    tests->stencil_test &= state->targets.stencil.image != NULL;
    pipeline->depth.least = ranges[tests->depth_compare].least;
    pipeline->depth.span = ranges[tests->depth_compare].span;

    for (Face face = 0; tests->stencil_test && face < 2; face++)
        set_stencil(pipeline, face);
    pipeline->written = (uint32_t)tests->depth_write << ATTACHMENT_DEPTH |
                        (uint32_t)(pipeline->stencil_outcomes != 0) << ATTACHMENT_STENCIL |
                        (uint32_t)(tests->query != NULL) << ATTACHMENT_QUERY;

    const Program *program = pipeline->program;
    pipeline->tests_late = (program->discards && pipeline->written) ||
                           (program->writes_depth && tests->depth_test) || pipeline->alpha_to_coverage ||
                           pipeline->masks_samples;
    pipeline->early_tests = choose_early_tests(pipeline);
}

static bool add_output(Pipeline *pipeline, RoutineCache *cache, const DeviceBlend *blend, const Image *image,
                       uint32_t draw_buffer) {
    BlendKey key = {.storage = (uint8_t)image->storage, .write_mask = blend->write_mask};
    if (blend->enabled && !format_is_integer(image->storage)) {
        key.enabled = pipeline->blends = true;
        key.has_second = pipeline->program->has_second_color;
        key.color = blend->color;
        key.alpha = blend->alpha;
    }
    Output *output = &pipeline->outputs[pipeline->output_count++];
    output->draw_buffer = (uint8_t)draw_buffer;
    pipeline->written |= 1U << draw_buffer;
    for (key.layout = 0; key.layout < BLEND_SPLIT_QUADS + (pipeline->samples > 1); key.layout++) {
        output->blend[key.layout] = routine_cache_get(cache, &BLEND_ROUTINE, &key);
        if (!output->blend[key.layout])
            return false;
    }
    return true;
}

static bool set_outputs(Pipeline *pipeline, RoutineCache *cache, const DeviceState *state) {
    pipeline->hides = !pipeline->program->discards && !pipeline->tests_late;
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const Image *image = image_of(state->targets.colors[i]);
        const DeviceBlend *blend = &state->blends[i];
        if (!image)
            continue;
        bool is_written = blend->write_mask && pipeline->program->color_outputs >> i & 1;
        if (is_written && !add_output(pipeline, cache, blend, image, i))
            return false;
        pipeline->hides &= is_written && blend->write_mask == 0xf && !blend->enabled;
    }
    memcpy(pipeline->blend_color, state->blend_color, sizeof state->blend_color);
    pipeline->shades = pipeline->output_count || pipeline->tests_late;
    return true;
}

bool pipeline_init(Pipeline *pipeline, RoutineCache *cache, const DeviceState *state) {
    const DeviceRaster *raster = &state->raster;
    *pipeline = (Pipeline){.program = (const Program *)state->program};
    pipeline->area =
        box_intersect(box_intersect(box_from_rect(raster->viewport), box_from_rect(raster->scissor)),
                      targets_box(&state->targets));
    if (box_is_empty(pipeline->area) || raster->discard)
        return true; // It writes nothing.

    pipeline->samples = state->targets.is_multisampled ? DEVICE_SAMPLES : 1;
    pipeline->sample_mask = pipeline->samples > 1 ? raster->sample_mask : 1;
    pipeline->alpha_to_coverage = pipeline->samples > 1 && raster->alpha_to_coverage;
    pipeline->masks_samples = pipeline->samples > 1 && pipeline->program->writes_sample_mask;
    pipeline->runs_per_sample = pipeline->samples > 1 && pipeline->program->runs_per_sample;
    set_geometry(pipeline, raster);
    set_tests(pipeline, state);
    return set_outputs(pipeline, cache, state);
}
