// State that leaves a picture wrong rather than blank, because it was made for something that is gone: a
// viewport for another size, depths of an erased picture, or no depth test for a solid.
#include "gl/inspection/inspector.h"

static bool has_size(Rect rect, uint32_t width, uint32_t height) {
    return !rect.x && !rect.y && (uint32_t)rect.width == width && (uint32_t)rect.height == height;
}

// A viewport that is set after the target was chosen and sized is meant, whatever it is.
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
        return;
    }
    finding.message = gl_phrase(c, "the %s is %u by %u, but the viewport is still %d by %d, %s",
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

// Opaque triangles in perspective or not, of which farther ones are painted over nearer ones.
static void examine_unsorted(GlCase *c) {
    const DeviceState *state = &c->subject.state;
    GlCall choice = gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_DEPTH_TEST);
    bool lacks_buffer = state->tests.depth_test && !state->targets.depth.image;
    if ((choice && !lacks_buffer) || !c->passed || c->subject.draw.mode < DRAW_TRIANGLES ||
        c->subject.draw.count < 6 || state->blends[0].enabled || !inspect_has_color(&c->subject) ||
        (lacks_buffer && c->link->is_reflected) || !gl_needs_trial(c, "no-depth-test", 0))
        return;
    // A few flat triangles are often drawn in the order that is wanted. A solid has back faces.
    InspectDraw fronts = c->subject;
    fronts.state.raster.culled_faces |= 1 << FACE_BACK;
    uint64_t front_samples = inspect_count(c->lab, &fronts);
    if (!front_samples || front_samples == c->passed ||
        inspect_swatch(c->lab, &c->subject, true).hash == gl_case_swatch(c)->hash)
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

void gl_examine_fixed_state(GlCase *c) {
    examine_viewport(c);
    examine_orphaned_depth(c);
    examine_unsorted(c);
}
