// Keeps suspicions, and in the end judges which of them stand.
#include "gl/inspection/inspector.h"

#include <stdlib.h>

enum {
    MAX_TRIALS = 6,
    MAX_BLANK_FINDINGS = 4, // A blank picture seldom has more reasons, but may have thousands of draws.
};

typedef struct SuspicionKey {
    char kind[24];
    uint32_t link, index;
} SuspicionKey;

static SuspicionKey key_of(const char *kind, const GlLinkNotes *link, uint32_t index) {
    SuspicionKey key = {.link = link ? link->identity.serial : 0, .index = index};
    memcpy(key.kind, kind, MIN(strlen(kind), sizeof key.kind));
    return key;
}

GlSuspicion *gl_find_suspicion(const GlContext *gl, const char *kind, const GlLinkNotes *link,
                               uint32_t index) {
    SuspicionKey key = key_of(kind, link, index);
    return map_get(&gl->inspector->suspicions, (Bytes){&key, sizeof key});
}

// One that has not been raised has no message.
static GlSuspicion *find_or_add(GlContext *gl, const char *kind, const GlLinkNotes *link, uint32_t index) {
    GlSuspicion *found = gl_find_suspicion(gl, kind, link, index);
    SuspicionKey key = key_of(kind, link, index);
    return found
               ? found
               : gl_keep(gl->inspector, &gl->inspector->suspicions, (Bytes){&key, sizeof key}, sizeof *found);
}

static void release_texts(GlFinding *finding) {
    free((char *)finding->message);
    free((char *)finding->fix);
}

void gl_release_suspicions(GlInspector *inspector) {
    for (GlSuspicion *suspicion = inspector->first; suspicion; suspicion = suspicion->next)
        release_texts(&suspicion->finding);
}

static void renew(const GlInspector *inspector, GlSuspicion *suspicion) {
    suspicion->frame = inspector->frame;
    suspicion->epoch = inspector->epoch;
}

GlSuspicion *gl_raise(GlContext *gl, const GlLinkNotes *link, uint32_t index, GlCertainty certainty,
                      GlFinding finding) {
    GlInspector *inspector = gl->inspector;
    GlSuspicion *suspicion = find_or_add(gl, finding.kind, link, index);
    if (!suspicion)
        return NULL;
    bool is_new = !suspicion->finding.message;
    bool is_repeat = suspicion->epoch == inspector->epoch && suspicion->certainty <= certainty;
    if (!is_new && (is_repeat || suspicion->finding.id))
        return suspicion;
    finding.severity = GL_FINDING_WARNING;
    finding.message = strdup(finding.message);
    finding.fix = finding.fix ? strdup(finding.fix) : NULL;
    if (!finding.message) {
        release_texts(&finding);
        return NULL;
    }
    release_texts(&suspicion->finding);
    suspicion->finding = finding;
    suspicion->certainty = certainty;
    suspicion->link = link;
    suspicion->cause = NULL;
    renew(inspector, suspicion);
    if (is_new) {
        *inspector->end = suspicion;
        inspector->end = &suspicion->next;
    }
    return suspicion;
}

GlSuspicion *gl_suspect(GlCase *c, uint32_t index, GlCertainty certainty, GlFinding finding) {
    GlContext *gl = c->gl;
    finding.call = gl->call;
    if (finding.blamed)
        gl_relate(&finding, gl->call_number, "the draw");
    else
        finding.blamed = gl->call_number;
    GlSuspicion *suspicion = gl_raise(gl, c->link, index, certainty, finding);
    inspect_require(c->lab, suspicion != NULL);
    if (!c->culprit)
        c->culprit = suspicion;
    return suspicion;
}

bool gl_needs_trial(GlCase *c, const char *kind, uint32_t index) {
    GlSuspicion *suspicion = find_or_add(c->gl, kind, c->link, index);
    if (!suspicion)
        return false;
    if (!suspicion->finding.message)
        return suspicion->trials++ < MAX_TRIALS;
    renew(c->gl->inspector, suspicion);
    if (!c->culprit)
        c->culprit = suspicion;
    return false;
}

// ---- The conclusion ----

typedef struct Verdict {
    GlContext *gl;
    bool is_blank;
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
}

// What is wrong with the run as a whole.
static void examine_run(GlContext *gl) {
    const GlInspector *inspector = gl->inspector;
    GlCall color = gl_setter_of(gl, GL_SET_CLEAR_COLOR, NULL, 0);
    const float *set = gl->state.clear_color;
    if (inspector->totals.draws && !inspector->has_drawn_to_canvas && !gl->options.stackgl &&
        gl->bound.framebuffers[GL_POINT_DRAW]->object.name)
        gl_raise(gl, NULL, 0, GL_IF_BLANK,
                 (GlFinding){.kind = "never-shown",
                             .message = "every draw went to a framebuffer, and none to the canvas",
                             .fix = "call bindFramebuffer(gl.FRAMEBUFFER, null) before the draws that are to "
                                    "be seen",
                             .blamed = gl_setter_of(gl, GL_SET_FRAMEBUFFER, NULL, 0)});
    if (!inspector->totals.draws && !inspector->totals.links && color > inspector->last_clear &&
        (set[0] > 0 || set[1] > 0 || set[2] > 0 || set[3] > 0) && !inspector->has_cleared_to_color)
        gl_raise(gl, NULL, 0, GL_IF_BLANK,
                 (GlFinding){.kind = "never-cleared",
                             .message = "clearColor only chooses a colour, and no clear has used it",
                             .fix = "call gl.clear(gl.COLOR_BUFFER_BIT) after it",
                             .blamed = color});
}

static bool stands(const GlInspector *inspector, const GlSuspicion *suspicion, bool is_blank) {
    if (suspicion->finding.id)
        return false;
    switch (suspicion->certainty) {
    case GL_SURE:
        return !suspicion->link || suspicion->epoch == suspicion->link->last_epoch;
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
    examine_run(gl);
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
