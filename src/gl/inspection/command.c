// Follows each draw and clear. Every draw is counted and has its inputs checked, which is cheap. Only a draw
// that leaves nothing is narrowed down, and only the first few of a frame have their pictures compared.
#include "base/os.h"
#include "gl/inspection/inspector.h"

#include <stdlib.h>

enum {
    MAX_NARROWED = 48, // Draws of a frame.
    MAX_COMPARED = 12,
};

// ---- A case's facts ----

const InspectGeometry *gl_case_geometry(GlCase *c) {
    if (!c->has_geometry && c->subject.draw.count && c->subject.draw.instances)
        c->geometry = inspect_geometry(c->lab, &c->subject, &c->link->capturer);
    c->has_geometry = true;
    return &c->geometry;
}

const InspectFunnel *gl_case_funnel(GlCase *c) {
    if (!c->has_funnel)
        c->funnel = inspect_funnel(c->lab, &c->subject, gl_case_geometry(c));
    c->has_funnel = true;
    return &c->funnel;
}

const InspectSwatch *gl_case_swatch(GlCase *c) {
    if (!c->has_swatch)
        c->swatch = inspect_swatch(c->lab, &c->subject, false);
    c->has_swatch = true;
    return &c->swatch;
}

const char *gl_phrase(GlCase *c, const char *format, ...) {
    Text text = {.arena = &c->lab->arena};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

GlShaderPlace gl_case_place(const GlCase *c, GlslStage stage, uint32_t line) {
    const char *source = c->link->sources[stage];
    return (GlShaderPlace){stage, bytes_of_string(source), line};
}

// ---- Draws ----

static bool is_on_canvas(const GlContext *gl) {
    return gl->bound.framebuffers[GL_POINT_DRAW] == &gl->drawing_buffer.framebuffer;
}

static void open_case(GlContext *gl, const DeviceDraw *draw, void (*work)(void *context)) {
    InspectLab *lab = &gl->inspector->lab;
    const GlExecutable *executable = &gl->bound.program->executable;
    GlCase c = {gl,
                lab,
                {gl->draw.device, *draw},
                executable,
                executable->notes,
                gl->bound.framebuffers[GL_POINT_DRAW],
                is_on_canvas(gl),
                .inputs.arena = &lab->arena};
    if (c.link)
        inspect_try(lab, work, &c);
    gl->draw.changes = CHANGED_EVERYTHING;
}

static void examine(GlCase *c) {
    GlInspector *inspector = c->gl->inspector;
    const DeviceState *state = &c->subject.state;
    if (c->subject.draw.count && c->subject.draw.instances && !state->raster.discard) {
        c->passed = inspect_count(c->lab, &c->subject);
        gl_examine_outputs(c);
        gl_examine_attributes(c);
        gl_examine_layout(c);
        gl_examine_uniforms(c);
        gl_examine_textures(c);
        gl_examine_fixed_state(c);
    }
    bool is_masked = state->targets.colors[0].image && !inspect_writes_color(state);
    if (c->passed && !is_masked) {
        gl_examine_losses(c);
        gl_examine_colors(c);
    } else if (!c->subject.draw.captures && inspector->narrowed++ < MAX_NARROWED) {
        gl_examine_vanishing(c);
    }
}

static void follow_targets(GlCase *c) {
    GlContext *gl = c->gl;
    GlInspector *inspector = gl->inspector;
    const DeviceState *state = &c->subject.state;
    bool leaves_color = c->passed && inspect_writes_color(state);
    if (leaves_color && state->tests.depth_write)
        gl_inspect_setting(gl, GL_SET_DEPTH_WRITTEN, c->framebuffer, 0);
    if (!c->is_on_canvas)
        return;
    inspector->shown_epoch = inspector->epoch;
    if (inspector->wiping)
        inspector->wiping->certainty = GL_DISMISSED;
    inspector->wiping = NULL;
    if (leaves_color)
        inspector->last_mark = gl->call_number;
}

static void before_draw(void *context) {
    GlCase *c = context;
    GlInspector *inspector = c->gl->inspector;
    GlPendingDraw *pending = &inspector->pending;
    c->link->last_epoch = inspector->epoch;
    inspector->has_reflected_draw |= c->link->is_reflected;
    examine(c);
    follow_targets(c);
    pending->passed = c->passed;
    pending->culprit = c->culprit;
    if (inspector->is_recording)
        gl_record_before_draw(c);

    bool is_detailed = inspector->is_recording && inspector->recording.picture_size;
    if (!c->passed || !inspect_writes_color(&c->subject.state) ||
        !(is_detailed || (c->is_on_canvas && inspector->compared++ < MAX_COMPARED)))
        return;
    InspectPicture picture = inspect_picture(c->lab, c->subject.state.targets.colors[0], UINT32_MAX);
    pending->before = picture;
    pending->before.pixels =
        gl_copy_to_heap((Bytes){picture.pixels, (size_t)picture.width * picture.height * sizeof(uint32_t)});
}

static void after_draw(void *context) {
    GlCase *c = context;
    const GlPendingDraw *pending = &c->gl->inspector->pending;
    c->passed = pending->passed;
    c->culprit = pending->culprit;
    c->lab->device->functions->finish(c->lab->device);
    uint64_t nanoseconds = os_nanoseconds() - pending->start_time;
    int64_t changed = -1;
    if (pending->before.pixels)
        changed = (int64_t)inspect_count_changes(
            pending->before, inspect_picture(c->lab, c->subject.state.targets.colors[0], UINT32_MAX));
    if (!changed && c->is_on_canvas)
        gl_examine_unchanged(c);
    if (pending->inputs)
        gl_record_after_draw(c, nanoseconds, changed);
}

void *gl_copy_to_heap(Bytes bytes) {
    void *copy = bytes.size ? malloc(bytes.size) : NULL;
    return copy ? memcpy(copy, bytes.data, bytes.size) : NULL;
}

static void begin_command(GlContext *gl) {
    GlInspector *inspector = gl->inspector;
    uint32_t size[2] = {gl->draw.device.targets.width, gl->draw.device.targets.height};
    inspector->frame_has_commands = true;
    if (memcmp(size, inspector->size, sizeof size) != 0) {
        memcpy(inspector->other_size, inspector->size, sizeof size);
        memcpy(inspector->size, size, sizeof size);
    }
}

void gl_inspect_before_draw(GlContext *gl, const DeviceDraw *draw) {
    GlInspector *inspector = gl->inspector;
    begin_command(gl);
    inspector->totals.draws++;
    inspector->last_drawn_frame = inspector->frame;
    open_case(gl, draw, before_draw);
    inspector->pending.start_time = os_nanoseconds();
}

void gl_inspect_after_draw(GlContext *gl, const DeviceDraw *draw) {
    GlPendingDraw *pending = &gl->inspector->pending;
    if (pending->before.pixels || pending->inputs)
        open_case(gl, draw, after_draw);
    gl_release_pending(pending);
}

void gl_release_pending(GlPendingDraw *pending) {
    free(pending->before.pixels);
    free(pending->details);
    free(pending->fragments);
    free(pending->inputs);
    for (size_t i = 0; i < pending->blob_count; i++)
        free((void *)pending->blobs[i].data);
    *pending = (GlPendingDraw){0};
}

// ---- Clears ----

static void wipe_canvas(GlContext *gl, GlFinding finding) {
    GlInspector *inspector = gl->inspector;
    inspector->epoch++;
    if (!inspector->last_mark)
        return;
    finding.call = gl->call;
    finding.blamed = gl->call_number;
    gl_relate(&finding, inspector->last_mark, "the last draw");
    inspector->wiping = gl_raise(gl, NULL, 0, GL_IF_BLANK, finding);
    inspector->last_mark = 0;
}

void gl_inspect_resize(GlContext *gl) {
    gl_inspect_setting(gl, GL_SET_SIZE, NULL, 0);
    gl_inspect_setting(gl, GL_SET_DEPTH_CLEARED, &gl->drawing_buffer.framebuffer, 0);
    wipe_canvas(gl,
                (GlFinding){.kind = "resized-away",
                            .message = "setting the canvas's size erases it, and nothing is drawn afterwards",
                            .fix = "set the width and height before drawing, or draw again"});
}

static bool covers(Rect area, const DeviceTargets *targets) {
    return area.x <= 0 && area.y <= 0 && (int64_t)area.x + area.width >= targets->width &&
           (int64_t)area.y + area.height >= targets->height;
}

void gl_inspect_clear(GlContext *gl, const DeviceClear *clear, uint32_t buffers) {
    GlInspector *inspector = gl->inspector;
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_DRAW];
    bool wipes = (clear->color_masks[0] & 7) == 7 && covers(clear->area, &gl->draw.device.targets);
    begin_command(gl);
    inspector->has_cleared = true;
    if (clear->depth_mask) {
        gl_inspect_setting(gl, GL_SET_DEPTH_CLEARED, framebuffer, 0);
    } else if (wipes && gl_setter_of(gl, GL_SET_DEPTH_WRITTEN, framebuffer, 0) >
                            gl_setter_of(gl, GL_SET_DEPTH_CLEARED, framebuffer, 0)) {
        gl_inspect_setting(gl, GL_SET_DEPTH_ORPHANED, framebuffer, 0);
        inspector->depth_clear_was_masked = buffers & GL_DEPTH_BUFFER_BIT;
    }
    if (clear->color_masks[0]) {
        inspector->last_clear = gl->call_number;
        inspector->has_cleared_to_color |= gl_setter_of(gl, GL_SET_CLEAR_COLOR, NULL, 0) != 0;
    }
    if (clear->color_masks[0] && is_on_canvas(gl))
        gl_examine_clear_color(gl);
    if (wipes && is_on_canvas(gl))
        wipe_canvas(gl, (GlFinding){.kind = "cleared-away",
                                    .message = "this clear erases all that was drawn, and no draw follows it",
                                    .fix = "clear first, and then draw"});
    if (inspector->is_recording)
        gl_record_clear(gl, clear);
}
