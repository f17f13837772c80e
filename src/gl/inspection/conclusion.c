// Looks at the picture that a run has ended with, and announces the suspicions that stand.
#include "gl/inspection/inspector.h"

enum {
    MAX_BLANK_FINDINGS = 4, // A blank picture seldom has more reasons, but may have thousands of draws.
};

typedef struct Verdict {
    GlContext *gl;
    bool is_blank;
    bool has_bare_pixel; // One that is as a new canvas has it.
} Verdict;

// A script without a canvas has for its picture whatever it reads.
static void look_at_picture(void *context) {
    Verdict *verdict = context;
    GlContext *gl = verdict->gl;
    InspectLab *lab = &gl->inspector->lab;
    const GlFramebuffer *read = gl->bound.framebuffers[GL_POINT_READ];
    InspectPicture picture = {NULL, gl->drawing_buffer.color.width, gl->drawing_buffer.color.height};
    if (gl->options.stackgl && read->object.name) {
        picture = inspect_picture(lab, gl_attachment_picture(gl_read_attachment(read)).surface, UINT32_MAX);
    } else {
        picture.pixels = ARENA_ARRAY(&lab->arena, uint32_t, (size_t)picture.width * picture.height);
        gl_copy_picture(gl, gl->drawing_buffer.presented != GL_PRESENTED_NOTHING, false, picture.pixels);
    }
    verdict->is_blank = inspect_is_blank(picture);
    for (size_t i = 0; picture.pixels && i < (size_t)picture.width * picture.height; i++)
        verdict->has_bare_pixel |= !picture.pixels[i];
}

// Whatever else is wrong with draws that never reach the canvas matters less.
static void examine_destination(GlContext *gl) {
    const GlInspector *inspector = gl->inspector;
    if (!inspector->totals.draws || inspector->shown_epoch || gl->options.stackgl ||
        !gl->bound.framebuffers[GL_POINT_DRAW]->object.name)
        return;
    GlSuspicion *root = gl_raise(
        gl, NULL, 0, GL_IF_BLANK,
        (GlFinding){.kind = "never-shown",
                    .message = "every draw went to a framebuffer, and none to the canvas",
                    .fix = "call bindFramebuffer(gl.FRAMEBUFFER, null) before the draws that are to be seen",
                    .blamed = gl_setter_of(gl, GL_SET_FRAMEBUFFER, NULL, 0)});
    for (GlSuspicion *other = inspector->first; other; other = other->next)
        if (other->link && !other->cause)
            other->cause = root;
}

// A page that has linked a program and drawn nothing has a worse fault, and a library sets the colour by
// rule.
static void examine_background(GlContext *gl, const Verdict *verdict) {
    const GlInspector *inspector = gl->inspector;
    const GlTotals *totals = &inspector->totals;
    GlCall setter = gl_setter_of(gl, GL_SET_CLEAR_COLOR, NULL, 0);
    const float *color = gl->state.clear_color;
    bool is_missed = totals->draws ? verdict->has_bare_pixel && !verdict->is_blank && !gl->options.stackgl &&
                                         !inspector->has_reflected_draw
                                   : verdict->is_blank && !totals->links;
    if (is_missed && setter > inspector->last_clear && !inspector->has_cleared_to_color &&
        (color[0] > 0 || color[1] > 0 || color[2] > 0 || color[3] > 0))
        gl_raise(gl, NULL, 0, GL_SURE,
                 (GlFinding){.kind = "never-cleared",
                             .message = "clearColor only chooses a colour, and no clear has used it, so the "
                                        "background stays transparent",
                             .fix = "call gl.clear(gl.COLOR_BUFFER_BIT) after it, and before drawing",
                             .blamed = setter,
                             .related = {{inspector->last_clear, "this clear comes before it"}}});
}

static bool stands(const GlInspector *inspector, const GlSuspicion *suspicion, bool is_blank) {
    if (suspicion->finding.id)
        return false;
    switch (suspicion->certainty) {
    case GL_SURE:
        return !suspicion->link || suspicion->epoch == suspicion->link->last_epoch;
    case GL_IF_SHOWN:
        return suspicion->epoch == inspector->shown_epoch;
    case GL_IF_BLANK:
        return is_blank && (!suspicion->link || (suspicion->epoch == suspicion->link->last_epoch &&
                                                 suspicion->frame == inspector->last_drawn_frame));
    case GL_IF_IDLE:
        return !inspector->totals.draws && !inspector->has_cleared;
    default:
        return false;
    }
}

// A cause comes before what follows from it. False if the owner lost the context on hearing of it.
static bool announce(GlContext *gl, GlSuspicion *suspicion) {
    const GlInspector *inspector = gl->inspector;
    GlSuspicion *cause = suspicion->cause;
    GlFinding *finding = &suspicion->finding;
    finding->id = ++gl->last_finding;
    if (cause && !cause->finding.id && cause->certainty != GL_DISMISSED && !announce(gl, cause))
        return false;
    if (cause && cause->finding.id)
        finding->cause = cause->finding.cause ? cause->finding.cause : cause->finding.id;
    const GlCallbacks *callbacks = &gl->options.callbacks;
    if (callbacks->on_finding)
        callbacks->on_finding(callbacks->user, finding);
    return gl->inspector == inspector;
}

GlTotals gl_conclude(GlContext *gl) {
    GlInspector *inspector = gl->inspector;
    if (!inspector)
        return (GlTotals){0};
    Verdict verdict = {gl};
    inspect_try(&inspector->lab, look_at_picture, &verdict);
    if (verdict.is_blank)
        examine_destination(gl);
    examine_background(gl, &verdict);
    GlTotals totals = inspector->totals;
    totals.draws += gl->failures[GL_TOPIC_DRAW] != 0;

    uint32_t blank_findings = 0;
    for (GlCertainty certainty = GL_SURE; certainty < GL_DISMISSED; certainty++) {
        for (GlSuspicion *suspicion = inspector->first; suspicion; suspicion = suspicion->next) {
            if (suspicion->certainty != certainty || !stands(inspector, suspicion, verdict.is_blank) ||
                (certainty == GL_IF_BLANK && blank_findings++ >= MAX_BLANK_FINDINGS))
                continue;
            if (!announce(gl, suspicion))
                return totals;
        }
    }
    return totals;
}
