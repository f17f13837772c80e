// Keeps suspicions: one of a kind for each link, renewed while its draws go on raising it.
#include "gl/inspection/inspector.h"

#include <stdlib.h>

enum {
    MAX_TRIALS = 6,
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
    suspicion->trials = 0;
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

void gl_suspect_outcome(GlCase *c, GlCertainty certainty, GlFinding finding) {
    GlSuspicion *cause = c->culprit;
    GlSuspicion *suspicion = gl_suspect(c, 0, certainty, finding);
    if (cause && cause != suspicion && cause->cause != suspicion)
        suspicion->cause = cause;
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

bool gl_needs_retrial(GlCase *c, const char *kind) {
    GlSuspicion *suspicion = find_or_add(c->gl, kind, c->link, 0);
    return suspicion && suspicion->epoch != c->gl->inspector->epoch && suspicion->trials++ < MAX_TRIALS;
}

void gl_dismiss(GlContext *gl, const char *kind, uint32_t index) {
    GlSuspicion *suspicion = find_or_add(gl, kind, NULL, index);
    if (suspicion)
        suspicion->certainty = GL_DISMISSED;
}
