// State that leaves a picture wrong rather than blank, because it was made for something that is gone, as
// a viewport for another size or the depths of an erased picture, or because it was only half set up.
#include "gl/inspection/inspector.h"

enum {
    MAX_UNTESTED_DRAWS = 64 // Of a run.
};

static bool has_size(Rect rect, uint32_t width, uint32_t height) {
    return !rect.x && !rect.y && (uint32_t)rect.width == width && (uint32_t)rect.height == height;
}

// A viewport that is set after the target was chosen and sized is meant, unless it is larger than the canvas.
static void examine_viewport(GlCase *c) {
    const DeviceTargets *targets = &c->subject.state.targets;
    const GlContext *gl = c->gl;
    Rect viewport = gl->state.viewport;
    if (viewport.x || viewport.y || has_size(viewport, targets->width, targets->height) ||
        gl->state.enabled[GL_CAN_SCISSOR])
        return;
    GlCall setter = gl_case_setter(c, GL_SET_VIEWPORT, 0), resize = gl_case_setter(c, GL_SET_SIZE, 0);
    GlCall binding = gl_case_setter(c, GL_SET_FRAMEBUFFER, 0);
    const uint32_t *other = gl->inspector->other_size;
    bool is_for_other = has_size(viewport, other[0], other[1]) ||
                        has_size(viewport, gl->drawing_buffer.color.width, gl->drawing_buffer.color.height);
    GlFinding finding = {
        .kind = "stale-viewport",
        .fix = c->is_on_canvas
                   ? "call gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight) before drawing"
                   : gl_phrase(c, "call gl.viewport(0, 0, %u, %u) after binding the framebuffer",
                               targets->width, targets->height),
        .related = {{setter, "the viewport was last set here"}}};
    const char *reason = "which was the size of another target";
    if (c->is_on_canvas && resize > setter) {
        finding.blamed = resize;
        reason = "since it does not follow a change of size";
    } else if (binding < setter || !is_for_other) {
        if (!c->is_on_canvas || c->link->is_reflected ||
            ((uint32_t)viewport.width <= targets->width + 1 &&
             (uint32_t)viewport.height <= targets->height + 1))
            return;
        finding = (GlFinding){.kind = finding.kind, .fix = finding.fix, .blamed = setter};
        reason = "so only its bottom left part is seen; a canvas's CSS size is not its width and height";
    }
    finding.message = gl_phrase(c, "the %s is %u by %u, but the viewport is %d by %d, %s",
                                c->is_on_canvas ? "canvas" : "framebuffer", targets->width, targets->height,
                                viewport.width, viewport.height, reason);
    gl_suspect(c, 0, finding.blamed ? GL_SURE : gl_certainty_by_hand(c), finding);
}

static void examine_orphaned_depth(GlCase *c) {
    const DeviceTests *tests = &c->subject.state.tests;
    GlCall clear = gl_setter_of(c->gl, GL_SET_DEPTH_ORPHANED, c->framebuffer, 0);
    if (!tests->depth_write || clear <= gl_setter_of(c->gl, GL_SET_DEPTH_CLEARED, c->framebuffer, 0) ||
        !gl_needs_trial(c, "stale-depth", 0))
        return;
    InspectDraw trial = c->subject;
    trial.state.tests.depth_test = false;
    uint64_t untested = inspect_count(c->lab, &trial);
    if (untested == c->passed)
        return;
    bool was_masked = c->gl->inspector->depth_clear_was_masked;
    gl_suspect(
        c, 0, gl_certainty_by_hand(c),
        (GlFinding){.kind = "stale-depth",
                    .message = gl_phrase(c,
                                         "this clear erases the colours but not the depth buffer%s, so the "
                                         "depth test hides %.0f%% of a later draw behind what is gone",
                                         was_masked ? " (depthMask is false)" : "",
                                         100.0 * (double)(untested - c->passed) / (double)untested),
                    .fix = was_masked ? "call gl.depthMask(true) before the clear"
                                      : "clear both: gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)",
                    .blamed = clear,
                    .related = {{was_masked ? gl_case_setter(c, GL_SET_DEPTH_MASK, 0) : 0,
                                 "depthMask was set here"}}});
}

// ---- Drawing order ----

// A few flat triangles are often drawn in the order that is wanted. A solid has back faces.
static bool hides_own_front(GlCase *c) {
    InspectDraw fronts = c->subject;
    fronts.state.raster.culled_faces |= 1 << FACE_BACK;
    uint64_t front_samples = inspect_count(c->lab, &fronts);
    return front_samples && front_samples != c->passed &&
           inspect_swatch(c->lab, &c->subject, true).hash != gl_case_swatch(c)->hash;
}

static DeviceTargets untested_targets(GlCase *c) {
    GlInspector *inspector = c->gl->inspector;
    uint32_t width = c->subject.state.targets.width, height = c->subject.state.targets.height;
    if (inspector->untested_epoch != inspector->epoch) {
        gl_release_image(c->gl, inspector->untested_depth);
        inspector->untested_depth =
            gl_create_image(c->gl, (ImageShape){FORMAT_DEPTH32F, width, height, 1, 1, 1});
        inspector->untested_epoch = inspector->epoch;
    }
    inspect_require(c->lab, inspector->untested_depth != NULL);
    return (DeviceTargets){.depth.image = inspector->untested_depth, .width = width, .height = height};
}

// Only draws in perspective count: a backdrop or an overlay has a depth that means nothing.
static bool hides_nearer_draw(GlCase *c) {
    if (!c->is_on_canvas || c->link->is_reflected || c->gl->inspector->untested_draws++ >= MAX_UNTESTED_DRAWS)
        return false;
    InspectSurvey survey = inspect_survey(gl_case_geometry(c), &c->subject.state.raster);
    if (survey.low[3] == 1 && survey.high[3] == 1)
        return false;
    InspectDraw trial = c->subject;
    trial.state.targets = untested_targets(c);
    trial.state.tests = (DeviceTests){.depth_compare = COMPARE_LESS_EQUAL};
    // What lies in the same plane as an earlier draw is not behind it.
    trial.state.raster.offset_factor = -1;
    trial.state.raster.offset_units = -64;
    uint64_t all = inspect_count(c->lab, &trial);
    trial.state.tests.depth_test = true;
    uint64_t in_front = inspect_count(c->lab, &trial);
    trial.state.raster.offset_factor = trial.state.raster.offset_units = 0;
    trial.state.tests.depth_write = true;
    inspect_run(c->lab, &trial);
    return all - in_front > all / 50;
}

static void examine_order(GlCase *c) {
    const DeviceState *state = &c->subject.state;
    GlCall choice = gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_DEPTH_TEST);
    bool lacks_buffer = state->tests.depth_test && !state->targets.depth.image;
    if ((choice && !lacks_buffer) || !c->passed || c->subject.draw.mode < DRAW_TRIANGLES ||
        state->blends[0].enabled || !inspect_has_color(&c->subject) ||
        (lacks_buffer && c->link->is_reflected))
        return;
    if (!(gl_needs_trial(c, "no-depth-test", 0) && hides_own_front(c)) && !hides_nearer_draw(c))
        return;
    const char *fix = "call gl.enable(gl.DEPTH_TEST), and clear with DEPTH_BUFFER_BIT too";
    if (lacks_buffer)
        fix = c->is_on_canvas
                  ? "leave out depth: false from getContext's attributes"
                  : "attach a DEPTH_COMPONENT16 renderbuffer to the framebuffer's DEPTH_ATTACHMENT";
    gl_suspect(
        c, 0, GL_SURE,
        (GlFinding){.kind = "no-depth-test",
                    .message = gl_phrase(c, "farther triangles are painted over nearer ones, because %s",
                                         lacks_buffer ? "the target has no depth buffer for DEPTH_TEST to use"
                                                      : "the depth test is never enabled"),
                    .fix = fix});
}

// ---- Steps that are half set up ----

static void examine_stencil(GlCase *c) {
    const DeviceState *state = &c->subject.state;
    if (state->tests.stencil_test && !state->targets.stencil.image &&
        state->tests.stencil[FACE_FRONT].compare != COMPARE_ALWAYS)
        gl_suspect(
            c, 0, gl_certainty_by_hand(c),
            (GlFinding){.kind = "no-stencil-buffer",
                        .message = "STENCIL_TEST is on, but the target has no stencil buffer, so every "
                                   "fragment passes",
                        .fix = c->is_on_canvas ? "pass { stencil: true } to getContext"
                                               : "attach a DEPTH_STENCIL renderbuffer to the framebuffer"});
}

static void examine_scissor(GlCase *c) {
    const DeviceTargets *targets = &c->subject.state.targets;
    GlCall box = gl_case_setter(c, GL_SET_SCISSOR, 0);
    if (!box || c->link->is_reflected || gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_SCISSOR) ||
        has_size(c->gl->state.scissor, targets->width, targets->height) ||
        !gl_needs_trial(c, "scissor-off", 0))
        return;
    InspectDraw trial = c->subject;
    trial.state.raster.scissor = c->gl->state.scissor;
    if (inspect_count(c->lab, &trial) < c->passed)
        gl_suspect(
            c, 0, GL_SURE,
            (GlFinding){
                .kind = "scissor-off",
                .message =
                    "a scissor box is set, but SCISSOR_TEST is never enabled, so the draw spills over it",
                .fix = "call gl.enable(gl.SCISSOR_TEST)",
                .blamed = box});
}

// Blending takes both its switch and its function.
static void examine_blending(GlCase *c) {
    GlCall choice = gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_BLEND);
    GlCall function = gl_case_setter(c, GL_SET_BLEND_FUNCTION, 0);
    bool is_half_set = function ? !choice
                                : c->subject.state.blends[0].enabled &&
                                      c->subject.state.blends[0].color.equation == BLEND_ADD;
    if (!is_half_set || !c->is_on_canvas || c->link->is_reflected || !inspect_has_color(&c->subject) ||
        !gl_needs_retrial(c, "not-blended"))
        return;
    float alpha = gl_case_swatch(c)->low[3];
    if (alpha < 0.99F)
        gl_suspect(
            c, 0, GL_SURE,
            (GlFinding){
                .kind = "not-blended",
                .message = gl_phrase(
                    c, "the draw's alpha goes down to %.3g, but it replaces what is behind it, because %s",
                    alpha,
                    function ? "blendFunc is set and BLEND is never enabled"
                             : "BLEND is enabled and blendFunc is never called"),
                .fix = function ? "call gl.enable(gl.BLEND)"
                                : "call gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)",
                .blamed = function ? function : choice});
}

void gl_examine_fixed_state(GlCase *c) {
    examine_viewport(c);
    examine_orphaned_depth(c);
    examine_order(c);
    examine_stencil(c);
    examine_scissor(c);
    examine_blending(c);
}
