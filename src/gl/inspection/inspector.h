// The inspector finds what is legal but surely unmeant.
//
// Each draw is a case, which the files here examine with src/inspect's experiments. What they find is only a
// suspicion. It lapses if its program later draws without it, as when an image has loaded, and many count
// only if the picture ends up blank, since a working scene has draws that are hidden or off screen.
// gl_conclude turns those that stand into findings.
#pragma once

#include "base/text.h"
#include "gl/context.h"
#include "glsl/tree.h"
#include "inspect/funnel.h"
#include "inspect/picture.h"

typedef enum GlCertainty {
    GL_SURE,
    GL_IF_SHOWN, // If the canvas has not been wiped and drawn again since, as after a pass for picking.
    GL_IF_BLANK, // And if it is from the last frame that had a draw.
    GL_IF_IDLE,  // If nothing was ever drawn or cleared: the program gave up.
    GL_DISMISSED,
} GlCertainty;

typedef struct GlSuspicion GlSuspicion;

// What is known of one link of a program. It outlives the link.
struct GlLinkNotes {
    GlObject identity; // For its serial alone.
    const char *sources[GLSL_STAGE_COUNT];
    // Its variables were listed through the API. Whoever does that sets them by rule, and may well leave some
    // at their defaults, whereas an author who names each one means each one.
    bool is_reflected;
    bool is_recorded; // Its sources have been sent.
    uint32_t last_epoch;
    GlSuspicion *missed_uniform, *missed_attribute; // The first name asked for that no shader declares.
    InspectProgram capturer;
};

struct GlSuspicion {
    GlFinding finding;
    GlCertainty certainty;
    GlSuspicion *cause;
    const GlLinkNotes *link; // Whose draw raised it, if one did.
    uint32_t frame, epoch;   // When it was last raised.
    uint32_t trials;         // Experiments that it has cost since.
    GlSuspicion *next;
};

// The draw that is being examined. The lab's results are worked out when first asked for, and those that
// point into the lab are good for one inspect_try.
typedef struct GlCase {
    GlContext *gl;
    InspectLab *lab;
    InspectDraw subject;
    const GlExecutable *executable;
    GlLinkNotes *link;
    const GlFramebuffer *framebuffer;
    bool is_on_canvas;
    uint64_t passed; // Samples.
    bool has_geometry, has_funnel, has_swatch;
    InspectGeometry geometry;
    InspectFunnel funnel;
    InspectSwatch swatch;
    GlSuspicion *culprit; // The first that this draw raised.
    Text inputs;          // For the record: JSON objects, each followed by a comma.
} GlCase;

// What gl_inspect_before_draw leaves for gl_inspect_after_draw.
typedef struct GlPendingDraw {
    InspectPicture before;              // On the heap. Without pixels if no comparison is wanted.
    char *details, *fragments, *inputs; // On the heap: parts of its record, which has all or no `inputs`.
    Bytes blobs[GLSL_MAX_SAMPLERS + 2]; // On the heap: the textures, the wireframe and the picture.
    size_t blob_count;
    uint64_t passed, start_time;
    InspectFunnel funnel;
    GlSuspicion *culprit;
} GlPendingDraw;

// The ARRAY_BUFFER that was bound during a draw.
typedef struct GlBinding {
    uint32_t serial; // 0 for none.
    uint32_t epoch;
    GlCall draw;
} GlBinding;

struct GlInspector {
    InspectLab lab;
    Arena arena; // For what lasts.
    Map settings, suspicions;
    GlSuspicion *first, **end; // In the order in which they were first raised.
    uint32_t frame;            // From 1.
    uint32_t epoch;            // A new one starts with each frame, and whenever the canvas is wiped.
    uint32_t last_drawn_frame;
    uint32_t shown_epoch; // The last that drew to the canvas, or 0.
    bool frame_has_commands, has_cleared, has_cleared_to_color;
    bool has_reflected_draw;
    bool depth_clear_was_masked;     // Of the last clear that left depths orphaned.
    uint32_t narrowed, compared;     // Draws of this frame, against their budgets.
    GlCall last_mark;                // The last draw that reached the canvas, unless it has been wiped since.
    GlCall last_clear;               // Of the canvas's colour.
    float clear_color[4];            // As it was given.
    GlBinding binding;               // At the last draw.
    GlSuspicion *wiping;             // That of the last wipe, until the next draw to the canvas.
    uint32_t other_size[2], size[2]; // Of the last two targets that differ in it.
    // The depths that the canvas would have in this epoch, of draws in perspective that never had a test.
    DeviceImage *untested_depth;
    uint32_t untested_epoch, untested_draws;
    GlTotals totals;
    bool is_recording;
    GlRecordOptions recording;
    GlPendingDraw pending;
};

// ---- Suspicions (suspicion.c). One is known by its kind, its link and an index. ----

// Without `link`, it does not lapse. The finding's texts are copied. NULL if there is no memory.
GlSuspicion *gl_raise(GlContext *gl, const GlLinkNotes *link, uint32_t index, GlCertainty certainty,
                      GlFinding finding);
GlSuspicion *gl_find_suspicion(const GlContext *gl, const char *kind, const GlLinkNotes *link,
                               uint32_t index);
// Raises one against the draw, which takes the blame unless the finding names another call.
GlSuspicion *gl_suspect(GlCase *c, uint32_t index, GlCertainty certainty, GlFinding finding);
// The same for what became of the draw. What is suspected of its inputs is then the cause.
void gl_suspect_outcome(GlCase *c, GlCertainty certainty, GlFinding finding);
// Whether to make the experiments for a suspicion whose cheap signs are there. Not if it has been raised
// before, when it is renewed, nor after a few trials that found nothing.
bool gl_needs_trial(GlCase *c, const char *kind, uint32_t index);
// The same for one that has no cheap signs. It is tried again in each epoch for as long as it holds.
bool gl_needs_retrial(GlCase *c, const char *kind);
// Leaves one without a link dismissed, whether or not it has been raised.
void gl_dismiss(GlContext *gl, const char *kind, uint32_t index);
void gl_release_suspicions(GlInspector *inspector);
// Zeroed memory that lasts, or NULL. It is added to the map, if there is one, under a copy of the key.
void *gl_keep(GlInspector *inspector, Map *map, Bytes key, size_t size);

// ---- Cases (command.c) ----

const InspectGeometry *gl_case_geometry(GlCase *c);
const InspectFunnel *gl_case_funnel(GlCase *c);
// The draw has a colour (inspect_has_color).
const InspectSwatch *gl_case_swatch(GlCase *c);
// Text that lasts as long as the lab's results.
const char *gl_phrase(GlCase *c, const char *format, ...) PRINTF_LIKE(2, 3);
GlShaderPlace gl_case_place(const GlCase *c, GlslStage stage, uint32_t line);
// NULL if there are no bytes, or there is no memory.
void *gl_copy_to_heap(Bytes bytes);
// Leaves it zeroed.
void gl_release_pending(GlPendingDraw *pending);

static inline GlCall gl_case_setter(const GlCase *c, GlSetting setting, uint32_t index) {
    return gl_setter_of(c->gl, setting, NULL, index);
}

static inline GlCall gl_uniform_setter(const GlCase *c, uint32_t uniform) {
    return gl_setter_of(c->gl, GL_SET_UNIFORM, &c->link->identity, uniform);
}

// Nowhere if the variable is NULL, or is never written.
static inline GlShaderPlace gl_place_of_write(const GlCase *c, GlslStage stage,
                                              const GlslVariable *variable) {
    return variable && variable->write_line ? gl_case_place(c, stage, variable->write_line)
                                            : (GlShaderPlace){0};
}

// Sure where the author's hand is seen, and otherwise only if the picture is blank.
static inline GlCertainty gl_certainty_by_hand(const GlCase *c) {
    return c->link->is_reflected ? GL_IF_BLANK : GL_SURE;
}

// ---- The examinations, in the order in which their findings are likely to be the cause ----

void gl_examine_outputs(GlCase *c);         // inputs.c
void gl_examine_attributes(GlCase *c);      // inputs.c
void gl_examine_layout(GlCase *c);          // layout.c
void gl_examine_uniforms(GlCase *c);        // uniforms.c
void gl_examine_textures(GlCase *c);        // textures.c
void gl_examine_fixed_state(GlCase *c);     // fixed_state.c
void gl_examine_vanishing(GlCase *c);       // vanishing.c: of a draw that left no sample, or no colour.
void gl_examine_losses(GlCase *c);          // vanishing.c: of a draw that has left something.
void gl_examine_colors(GlCase *c);          // colors.c
void gl_examine_unchanged(GlCase *c);       // colors.c: once it has changed no pixel.
void gl_examine_clear_color(GlContext *gl); // colors.c: of a clear of the canvas.

// Why a sampler of the program reads black, or NULL. `fix` is then set.
const char *gl_texture_problem(GlCase *c, uint32_t sampler, const char **fix);
const GlTexture *gl_sampled_texture(const GlCase *c, uint32_t sampler);
// Such as "maps[1]".
const char *gl_sampler_name(GlCase *c, const GlslUniform *uniform, uint32_t element);

// ---- The record (record.c) ----

void gl_record_input(GlCase *c, const char *kind, const char *name);
// These two fill and empty the inspector's pending draw.
void gl_record_before_draw(GlCase *c);
void gl_record_after_draw(GlCase *c, uint64_t nanoseconds, int64_t changed);
void gl_record_clear(GlContext *gl, const DeviceClear *clear);
