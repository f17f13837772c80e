// One pixel's fragments. Each primitive that comes near the pixel is drawn by itself, on copies of the
// targets, so the device decides coverage, tests and colour. Only depth and varyings are worked out here.
#include "glsl/tree.h"
#include "inspect/funnel.h"
#include "inspect/picture.h"

#include <math.h>

enum {
    MAX_FRAGMENTS = 256,
    MAX_TRIALS = 8192, // Primitives that come near.
};

typedef struct Probe {
    InspectLab *lab;
    const InspectDraw *subject;
    const InspectGeometry *geometry;
    Rect pixel;
    InspectDraw plain;     // Covers the pixel whatever the shader does.
    DeviceTargets copies;  // Of the pixel, in targets of one sample.
    DeviceSurface floats;  // For the shader's own colour.
    DeviceBuffer *indices; // Of one primitive.
} Probe;

static DeviceSurface copy_pixel(const Probe *probe, DeviceSurface from, Aspect aspect) {
    if (!from.image)
        return from;
    const DeviceTargets *targets = &probe->subject->state.targets;
    int32_t width = (int32_t)targets->width, height = (int32_t)targets->height;
    DeviceBlit blit = {
        from,
        inspect_scratch_surface(probe->lab, from.image->shape.format, targets->width, targets->height),
        {{0, 0}, {width, height}},
        {{0, 0}, {width, height}},
        probe->pixel,
        aspect,
        FILTER_NEAREST};
    inspect_require(probe->lab, probe->lab->device->functions->blit(probe->lab->device, &blit));
    return blit.to;
}

static void prepare(Probe *probe) {
    const DeviceTargets *targets = &probe->subject->state.targets;
    probe->copies = (DeviceTargets){.colors[0] = copy_pixel(probe, targets->colors[0], ASPECT_COLOR),
                                    .depth = copy_pixel(probe, targets->depth, ASPECT_DEPTH),
                                    .stencil = copy_pixel(probe, targets->stencil, ASPECT_STENCIL),
                                    .width = targets->width,
                                    .height = targets->height};
    probe->floats = inspect_scratch_surface(probe->lab, FORMAT_RGBA32F, targets->width, targets->height);
    probe->indices = inspect_scratch_buffer(probe->lab, (Bytes){NULL, sizeof(InspectPrimitive)});
    probe->plain = inspect_plain_draw(probe->lab, probe->subject, probe->geometry);
    inspect_isolate(&probe->plain, probe->floats);
    probe->plain.state.raster.scissor = probe->pixel;
    probe->plain.state.raster.culled_faces = 0;
}

static bool comes_near(const Probe *probe, const float *const corners[3]) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        if (corners[i][3] <= 0)
            return true;
        double window[2];
        inspect_project(&probe->subject->state.raster, corners[i], window);
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = MIN(low[axis], window[axis]);
            high[axis] = MAX(high[axis], window[axis]);
        }
    }
    double reach =
        1.5 + (probe->geometry->corners == 1 ? MAX(corners[0][INSPECT_POINT_SIZE_WORD], 1) / 2 : 0);
    return probe->pixel.x >= low[0] - reach && probe->pixel.x <= high[0] + reach &&
           probe->pixel.y >= low[1] - reach && probe->pixel.y <= high[1] + reach;
}

// Each corner's share at the pixel's centre, corrected for perspective.
static void find_weights(const Probe *probe, const float *const corners[3], double weights[3]) {
    const DeviceRaster *raster = &probe->subject->state.raster;
    double x = (probe->pixel.x + 0.5 - raster->viewport.x) * 2 / raster->viewport.width - 1;
    double y = (probe->pixel.y + 0.5 - raster->viewport.y) * 2 / raster->viewport.height - 1;
    double away[3][2]; // From the ray through the pixel, in clip space.
    for (int i = 0; i < 3; i++) {
        away[i][0] = corners[i][0] - x * corners[i][3];
        away[i][1] = corners[i][1] - (raster->flips_y ? -y : y) * corners[i][3];
    }
    for (int i = 0; i < 3; i++) {
        const double *next = away[(i + 1) % 3], *last = away[(i + 2) % 3];
        weights[i] = probe->geometry->corners == 3 ? next[0] * last[1] - next[1] * last[0] : i == 0;
    }
    if (probe->geometry->corners == 2) {
        int axis = fabs(away[1][1] - away[0][1]) > fabs(away[1][0] - away[0][0]);
        weights[0] = away[1][axis];
        weights[1] = -away[0][axis];
    }
    double sum = weights[0] + weights[1] + weights[2];
    for (int i = 0; i < 3; i++)
        weights[i] /= sum;
}

static void interpolate(const Probe *probe, const float *const corners[3], InspectFragment *fragment) {
    const GlslProgram *glsl = probe->geometry->capturer;
    double weights[3];
    find_weights(probe, corners, weights);
    double w = weights[0] * corners[0][3] + weights[1] * corners[1][3] + weights[2] * corners[2][3];
    float *words = arena_copy(&probe->lab->arena, corners[2], glsl->captured_words[0] * sizeof(float));
    for (uint32_t i = 0, word = 0; i < glsl->capture_count; i++) {
        const GlslCapture *capture = &glsl->linkage->captures[i];
        uint8_t how = capture->variable ? capture->variable->interpolation : GLSL_SMOOTH;
        for (uint32_t end = word + capture->count; word < end; word++) {
            double sum = 0;
            for (int c = 0; c < 3; c++)
                sum += weights[c] * corners[c][word] * (how & GLSL_NOPERSPECTIVE ? corners[c][3] / w : 1);
            if (how != GLSL_FLAT) // Which keeps the last vertex's.
                words[word] = (float)sum;
        }
    }
    const DeviceRaster *raster = &probe->subject->state.raster;
    float z = raster->depth_from_zero ? words[2] / words[3] : (words[2] / words[3] + 1) / 2;
    fragment->depth = raster->depth_near + z * (raster->depth_far - raster->depth_near);
    fragment->words = words;
}

static bool reads_instance_id(const GlslProgram *glsl) {
    const GlslVariable *id = glsl->shaders[GLSL_VERTEX]->builtins[GLSL_VAR_INSTANCE_ID];
    return id && id->is_used;
}

// A device starts at instance 0. So arrays are moved on to the instance, but a shader that reads its number
// needs the same primitive of the earlier instances drawn too.
static InspectDraw single_out(const Probe *probe, const InspectFragment *fragment) {
    const InspectPrimitive *primitive = &probe->geometry->primitives.items[fragment->primitive];
    Device *device = probe->lab->device;
    device->functions->write_buffer(device, probe->indices, 0, (Bytes){primitive, sizeof *primitive});
    InspectDraw one = {
        probe->subject->state,
        {probe->plain.draw.mode, probe->indices, sizeof(uint32_t), 0, probe->geometry->corners, 1}};
    if (reads_instance_id(one.state.program->source))
        one.draw.instances += fragment->instance;
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES && one.draw.instances == 1; i++) {
        DeviceAttribute *attribute = &one.state.attributes[i];
        if (attribute->divisor)
            attribute->offset += fragment->instance / attribute->divisor * attribute->stride;
    }
    one.state.targets = probe->copies;
    one.state.raster.scissor = probe->pixel;
    one.state.raster.alpha_to_coverage = false;
    one.state.raster.sample_mask = probe->plain.state.raster.sample_mask;
    return one;
}

// Whether the last instance adds a sample to those before it.
static bool passes(InspectLab *lab, InspectDraw trial) {
    uint64_t samples = inspect_count(lab, &trial);
    return samples && (--trial.draw.instances == 0 || inspect_count(lab, &trial) < samples);
}

static InspectStep find_rejection(const Probe *probe, const InspectDraw *one, bool has_color) {
    Rect scissor = probe->subject->state.raster.scissor;
    int64_t x = (int64_t)probe->pixel.x - scissor.x, y = (int64_t)probe->pixel.y - scissor.y;
    if (x < 0 || y < 0 || x >= scissor.width || y >= scissor.height)
        return INSPECT_STEP_SCISSORED;
    if (!has_color)
        return INSPECT_STEP_DISCARDED;
    InspectDraw trial = *one;
    trial.state.tests.depth_test = false;
    if (!passes(probe->lab, trial))
        return INSPECT_STEP_STENCIL;
    if (!passes(probe->lab, *one))
        return INSPECT_STEP_DEPTH;
    return one->state.blends[0].write_mask ? INSPECT_STEP_NONE : INSPECT_STEP_MASKED;
}

static void shade(const Probe *probe, InspectFragment *fragment, bool is_culled) {
    InspectDraw one = single_out(probe, fragment), alone = one;
    inspect_isolate(&alone, probe->floats);
    alone.state.raster.scissor = probe->pixel;
    alone.state.raster.culled_faces = 0;
    fragment->has_color = passes(probe->lab, alone) && inspect_run(probe->lab, &alone);
    inspect_read_pixel(probe->lab, probe->floats, probe->pixel.x, probe->pixel.y, fragment->color);

    fragment->rejected = is_culled ? INSPECT_STEP_CULLED : find_rejection(probe, &one, fragment->has_color);
    if (fragment->rejected != INSPECT_STEP_SCISSORED) // One that fails a test may still change the stencil.
        inspect_run(probe->lab, &one);
    inspect_read_pixel(probe->lab, probe->copies.colors[0], probe->pixel.x, probe->pixel.y, fragment->result);
}

InspectHistory inspect_pixel(InspectLab *lab, const InspectDraw *subject, const InspectGeometry *geometry,
                             int32_t x, int32_t y) {
    Probe probe = {lab, subject, geometry, {x, y, 1, 1}};
    InspectHistory history = {0};
    size_t each = geometry->primitives.count, trials = 0;
    for (size_t i = 0; i < each * geometry->instances && history.fragments.count < MAX_FRAGMENTS; i++) {
        InspectFragment fragment = {(uint32_t)(i % each), (uint32_t)(i / each)};
        InspectPrimitive primitive = geometry->primitives.items[fragment.primitive];
        InspectFate fate = inspect_fate(geometry, &subject->state.raster, fragment.instance, primitive);
        const float *corners[3];
        for (int c = 0; c < 3; c++)
            corners[c] = inspect_vertex(geometry, fragment.instance, primitive.indices[c]);
        if (fate < INSPECT_CULLED || !comes_near(&probe, corners))
            continue;
        if (trials == MAX_TRIALS)
            break;
        if (!trials++)
            prepare(&probe);
        probe.plain.draw.first = (uint32_t)i * geometry->corners;
        probe.plain.draw.count = geometry->corners;
        if (!inspect_count(lab, &probe.plain))
            continue;
        interpolate(&probe, corners, &fragment);
        shade(&probe, &fragment, fate == INSPECT_CULLED);
        ARRAY_PUSH(&lab->arena, &history.fragments, fragment);
    }
    return history;
}
