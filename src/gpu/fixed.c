// The fixed functions: rasterising, the tests and blending. Each setting is compared with what the driver was
// last told, so a part of the state that is marked as changed costs no call unless it has.
#include "gpu/device.h"

typedef enum GpuCapability {
    CAN_CULL,
    CAN_SCISSOR,
    CAN_OFFSET,
    CAN_OFFSET_OUTLINES,
    CAN_DISCARD,
    CAN_ALPHA_TO_COVERAGE,
    CAN_MASK_SAMPLES,
    CAN_CLAMP_DEPTH,
    CAN_TEST_DEPTH,
    CAN_TEST_STENCIL,
    CAN_RESTART,
    CAN_CLIP, // And one more for each further distance.
} GpuCapability;

static const uint32_t capabilities[CAN_CLIP] = {
    [CAN_CULL] = GL_CULL_FACE,
    [CAN_SCISSOR] = GL_SCISSOR_TEST,
    [CAN_OFFSET] = GL_POLYGON_OFFSET_FILL,
    [CAN_OFFSET_OUTLINES] = GL_POLYGON_OFFSET_LINE_NV,
    [CAN_DISCARD] = GL_RASTERIZER_DISCARD,
    [CAN_ALPHA_TO_COVERAGE] = GL_SAMPLE_ALPHA_TO_COVERAGE,
    [CAN_MASK_SAMPLES] = GL_SAMPLE_MASK,
    [CAN_CLAMP_DEPTH] = GL_DEPTH_CLAMP_EXT,
    [CAN_TEST_DEPTH] = GL_DEPTH_TEST,
    [CAN_TEST_STENCIL] = GL_STENCIL_TEST,
    [CAN_RESTART] = GL_PRIMITIVE_RESTART_FIXED_INDEX,
};

static const uint32_t faces[] = {[FACE_FRONT] = GL_FRONT, [FACE_BACK] = GL_BACK};

// These three are in the order of device/state.h.
static const uint32_t stencil_operations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                              GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
static const uint32_t blend_equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                           GL_MAX};
// clang-format off
static const uint32_t blend_factors[] = {
    GL_ZERO,           GL_ONE,
    GL_SRC_COLOR,      GL_ONE_MINUS_SRC_COLOR,
    GL_SRC_ALPHA,      GL_ONE_MINUS_SRC_ALPHA,
    GL_DST_COLOR,      GL_ONE_MINUS_DST_COLOR,
    GL_DST_ALPHA,      GL_ONE_MINUS_DST_ALPHA,
    GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
    GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA,
    GL_SRC1_COLOR_EXT, GL_ONE_MINUS_SRC1_COLOR_EXT,
    GL_SRC1_ALPHA_EXT, GL_ONE_MINUS_SRC1_ALPHA_EXT,
    GL_SRC_ALPHA_SATURATE,
};
// clang-format on

static bool update_byte(uint8_t *mirror, uint8_t value) {
    return gpu_update(mirror, &value, 1);
}

// Gives `is_on` back.
static bool set_capability(GpuDevice *gpu, uint32_t capability, bool is_on) {
    const GpuGl *gl = &gpu->driver.gl;
    if ((gpu->fixed.capabilities >> capability & 1) == is_on)
        return is_on;
    gpu->fixed.capabilities ^= 1U << capability;
    uint32_t name =
        capability < CAN_CLIP ? capabilities[capability] : GL_CLIP_DISTANCE0_EXT + (capability - CAN_CLIP);
    (is_on ? gl->Enable : gl->Disable)(name);
    return is_on;
}

// Most settings start as a value that none can have, so that the first is sent. Those that need an extension
// start as the driver has them, so that nothing is sent unless the extension is used.
void gpu_start_fixed_state(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuFixedState *fixed = &gpu->fixed;
    memset(fixed, 0xff, sizeof *fixed);
    fixed->capabilities = fixed->clip_control = fixed->draws_outlines = 0;
    fixed->stencil_masks[FACE_FRONT] = fixed->stencil_masks[FACE_BACK] = UINT8_MAX;
    gl->Disable(GL_DITHER);
}

void gpu_set_restart(GpuDevice *gpu, bool restarts) {
    set_capability(gpu, CAN_RESTART, restarts);
}

// ---- Rasterising ----

Rect gpu_intersect(Rect a, Rect b) {
    int32_t x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int64_t width = MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return width > 0 && height > 0 ? (Rect){x, y, (int32_t)width, (int32_t)height} : (Rect){0};
}

static void set_scissor(GpuDevice *gpu, Rect area, Rect whole) {
    const GpuGl *gl = &gpu->driver.gl;
    area = gpu_intersect(area, whole);
    if (set_capability(gpu, CAN_SCISSOR, area.width != whole.width || area.height != whole.height) &&
        GPU_UPDATE(gpu->fixed.scissor, &area))
        gl->Scissor(area.x, area.y, area.width, area.height);
}

void gpu_confine_writes(GpuDevice *gpu, Rect area, Rect whole) {
    set_scissor(gpu, area, whole);
    set_capability(gpu, CAN_DISCARD, false);
    gpu->stale |= CHANGED_RASTER;
}

static void send_polygons(GpuDevice *gpu, const DeviceRaster *raster) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuFixedState *fixed = &gpu->fixed;
    uint8_t culled = raster->culled_faces;
    if (set_capability(gpu, CAN_CULL, culled) && update_byte(&fixed->culled_faces, culled))
        gl->CullFace(culled & (culled - 1) ? GL_FRONT_AND_BACK : faces[__builtin_ctz(culled)]);
    if (update_byte(&fixed->front_is_clockwise, raster->front_is_clockwise))
        gl->FrontFace(raster->front_is_clockwise ? GL_CW : GL_CCW);
    if (update_byte(&fixed->draws_outlines, raster->draws_outlines))
        gl->PolygonModeNV(GL_FRONT_AND_BACK, raster->draws_outlines ? GL_LINE_NV : GL_FILL_NV);

    float offset[] = {raster->offset_factor, raster->offset_units, raster->offset_limit};
    bool is_offset = offset[0] != 0 || offset[1] != 0;
    set_capability(gpu, CAN_OFFSET, is_offset);
    set_capability(gpu, CAN_OFFSET_OUTLINES, is_offset && raster->draws_outlines);
    if (!is_offset || !GPU_UPDATE(fixed->offset, offset))
        return;
    if (offset[2] != 0)
        gl->PolygonOffsetClampEXT(offset[0], offset[1], offset[2]);
    else
        gl->PolygonOffset(offset[0], offset[1]);
}

void gpu_send_raster(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const DeviceRaster *raster = &gpu->state.raster;
    const DeviceTargets *targets = &gpu->state.targets;
    GpuFixedState *fixed = &gpu->fixed;
    Rect viewport = raster->viewport;
    if (GPU_UPDATE(fixed->viewport, &viewport))
        gl->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    float depths[] = {raster->depth_near, raster->depth_far};
    if (GPU_UPDATE(fixed->depth_range, depths))
        gl->DepthRangef(depths[0], depths[1]);
    set_scissor(gpu, raster->scissor, device_whole_area(targets));
    send_polygons(gpu, raster);

    if (update_byte(&fixed->clip_control, raster->flips_y | raster->depth_from_zero << 1))
        gl->ClipControlEXT(raster->flips_y ? GL_UPPER_LEFT_EXT : GL_LOWER_LEFT_EXT,
                           raster->depth_from_zero ? GL_ZERO_TO_ONE_EXT : GL_NEGATIVE_ONE_TO_ONE_EXT);
    set_capability(gpu, CAN_CLAMP_DEPTH, raster->clamps_depth);
    // A distance that the shader does not write would be undefined, and is 0 on the CPU.
    uint32_t distances = raster->clip_distances & ((1U << gpu->bound.program->clip_distance_count) - 1);
    for (uint32_t i = 0; i < GLSL_MAX_DISTANCES; i++)
        set_capability(gpu, CAN_CLIP + i, distances >> i & 1);

    set_capability(gpu, CAN_DISCARD, raster->discard);
    set_capability(gpu, CAN_ALPHA_TO_COVERAGE, raster->alpha_to_coverage);
    if (set_capability(gpu, CAN_MASK_SAMPLES, raster->sample_mask != (1 << DEVICE_SAMPLES) - 1) &&
        update_byte(&fixed->sample_mask, raster->sample_mask))
        gl->SampleMaski(0, raster->sample_mask);
}

// ---- Tests ----

static void set_depth_mask(GpuDevice *gpu, bool mask) {
    const GpuGl *gl = &gpu->driver.gl;
    if (update_byte(&gpu->fixed.depth_write, mask))
        gl->DepthMask(mask);
}

static void set_stencil_mask(GpuDevice *gpu, Face face, uint8_t mask) {
    const GpuGl *gl = &gpu->driver.gl;
    if (update_byte(&gpu->fixed.stencil_masks[face], mask))
        gl->StencilMaskSeparate(faces[face], mask);
}

void gpu_set_depth_stencil_masks(GpuDevice *gpu, bool depth, uint8_t stencil) {
    set_depth_mask(gpu, depth);
    set_stencil_mask(gpu, FACE_FRONT, stencil);
    gpu->stale |= CHANGED_TESTS;
}

static void send_stencil(GpuDevice *gpu, Face face, const DeviceStencil *stencil) {
    const GpuGl *gl = &gpu->driver.gl;
    uint8_t test[] = {stencil->compare, stencil->reference, stencil->read_mask};
    if (GPU_UPDATE(gpu->fixed.stencil_tests[face], test))
        gl->StencilFuncSeparate(faces[face], GL_NEVER + stencil->compare, stencil->reference,
                                stencil->read_mask);
    uint8_t operations[] = {stencil->on_fail, stencil->on_depth_fail, stencil->on_pass};
    if (GPU_UPDATE(gpu->fixed.stencil_operations[face], operations))
        gl->StencilOpSeparate(faces[face], stencil_operations[operations[0]],
                              stencil_operations[operations[1]], stencil_operations[operations[2]]);
    set_stencil_mask(gpu, face, stencil->write_mask);
}

// The framebuffer may have a depth or a stencil that the targets lack.
void gpu_send_tests(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const DeviceTests *tests = &gpu->state.tests;
    const DeviceTargets *targets = &gpu->state.targets;
    if (set_capability(gpu, CAN_TEST_DEPTH, tests->depth_test && targets->depth.image)) {
        if (update_byte(&gpu->fixed.depth_compare, tests->depth_compare))
            gl->DepthFunc(GL_NEVER + tests->depth_compare);
        set_depth_mask(gpu, tests->depth_write);
    }
    if (set_capability(gpu, CAN_TEST_STENCIL, tests->stencil_test && targets->stencil.image)) {
        send_stencil(gpu, FACE_FRONT, &tests->stencil[FACE_FRONT]);
        send_stencil(gpu, FACE_BACK, &tests->stencil[FACE_BACK]);
    }
    gpu_activate_query(gpu, (GpuQuery *)tests->query);
}

// ---- Blending ----

void gpu_set_color_mask(GpuDevice *gpu, uint32_t buffer, uint8_t mask) {
    const GpuGl *gl = &gpu->driver.gl;
    if (!update_byte(&gpu->fixed.color_masks[buffer], mask))
        return;
    gl->ColorMaski(buffer, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    gpu->stale |= CHANGED_BLEND;
}

// A second colour that the shader does not write would be undefined, and is 0 on the CPU.
static uint8_t settle_factor(const GpuDevice *gpu, uint8_t factor) {
    bool is_second = factor >= BLEND_SECOND_COLOR && factor <= BLEND_ONE_MINUS_SECOND_ALPHA;
    return is_second && !gpu->bound.program->has_second_color ? factor % 2 : factor;
}

// Factors of the second colour would limit the draw buffers even while blending is off.
static BlendFunction settle(const GpuDevice *gpu, const DeviceBlend *blend, BlendFunction function) {
    if (!blend->enabled)
        return (BlendFunction){BLEND_ADD, BLEND_ONE, BLEND_ZERO};
    return (BlendFunction){function.equation, settle_factor(gpu, function.source),
                           settle_factor(gpu, function.target)};
}

static void send_blend(GpuDevice *gpu, uint32_t buffer, const DeviceBlend *blend) {
    const GpuGl *gl = &gpu->driver.gl;
    if (update_byte(&gpu->fixed.is_blended[buffer], blend->enabled))
        (blend->enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, buffer);
    BlendFunction color = settle(gpu, blend, blend->color), alpha = settle(gpu, blend, blend->alpha);
    BlendFunction functions[] = {color, alpha};
    if (!GPU_UPDATE(gpu->fixed.blends[buffer], functions))
        return;
    gl->BlendEquationSeparatei(buffer, blend_equations[color.equation], blend_equations[alpha.equation]);
    gl->BlendFuncSeparatei(buffer, blend_factors[color.source], blend_factors[color.target],
                           blend_factors[alpha.source], blend_factors[alpha.target]);
}

// A colour that the shader does not write is left as it is.
void gpu_send_blends(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    const DeviceState *state = &gpu->state;
    for (uint32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const GpuImage *image = gpu_image_of(state->targets.colors[i]);
        if (!image)
            continue;
        bool is_written = gpu->bound.program->color_outputs >> i & 1;
        gpu_set_color_mask(gpu, i, is_written ? state->blends[i].write_mask & image->channels : 0);
        send_blend(gpu, i, &state->blends[i]);
    }
    const float *color = state->blend_color;
    if (GPU_UPDATE(gpu->fixed.blend_color, color))
        gl->BlendColor(color[0], color[1], color[2], color[3]);
}
