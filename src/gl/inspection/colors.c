// Colours that cannot be seen as they were meant. Only what is left on the canvas is a colour to be seen;
// elsewhere it may be any data.
#include "gl/inspection/inspector.h"

#include <math.h>

static const char *const scale_fix = "colours run from 0 to 1, not from 0 to 255: divide each by 255.0";

// Whether it reads as bytes that would give another colour: 255 saturates to just what was meant.
static bool is_in_bytes(const float color[3]) {
    bool differs = false;
    for (int i = 0; i < 3; i++) {
        if (!(color[i] >= 0 && color[i] <= UINT8_MAX) || color[i] != floorf(color[i]))
            return false;
        differs |= color[i] >= INSPECT_GLARE && color[i] < UINT8_MAX;
    }
    return differs;
}

void gl_examine_clear_color(GlContext *gl) {
    const float *color = gl->inspector->clear_color;
    if (is_in_bytes(color))
        gl_raise(gl, NULL, 0, GL_SURE,
                 (GlFinding){.kind = "color-range",
                             .message = "clearColor is given values far above 1, which are all clamped to 1",
                             .fix = scale_fix,
                             .call = "clearColor",
                             .blamed = gl_setter_of(gl, GL_SET_CLEAR_COLOR, NULL, 0)});
}

// ---- Draws ----

static bool is_one_color(const InspectSwatch *swatch) {
    for (int i = 0; i < 4; i++)
        if (swatch->low[i] != swatch->high[i])
            return false;
    return true;
}

static const char *describe(GlCase *c, const float color[4]) {
    return gl_phrase(c, "(%.3g, %.3g, %.3g, %.3g)", color[0], color[1], color[2], color[3]);
}

// A draw of one colour has it from the uniform that holds it, or from the shader's text if there is no input.
static GlFinding traced(GlCase *c, GlFinding finding) {
    const GlslProgram *glsl = c->executable->glsl;
    const InspectSwatch *swatch = gl_case_swatch(c);
    if (!is_one_color(swatch))
        return finding;
    for (uint32_t i = 0; i < glsl->uniform_count && !finding.blamed; i++) {
        const GlslUniform *uniform = &glsl->uniforms[i];
        if (c->executable->first_slots[i] != GLSL_NOWHERE && uniform->shape.rows >= 3 &&
            uniform->shape.columns == 1 &&
            memcmp(c->executable->words + uniform->offset, swatch->high,
                   uniform->shape.rows * sizeof(float)) == 0 &&
            !c->link->is_reflected)
            finding.blamed = gl_uniform_setter(c, i);
    }
    const GlslShader *fragment = glsl->shaders[GLSL_FRAGMENT];
    const GlslVariable *output = NULL;
    for (uint32_t id = 0; id < fragment->variable_count; id++) {
        const GlslVariable *variable = fragment->variables[id];
        if (variable->is_used &&
            (variable->storage == GLSL_STORAGE_UNIFORM || variable->storage == GLSL_STORAGE_INPUT))
            return finding;
        if (variable->storage == GLSL_STORAGE_OUTPUT && variable->is_written)
            output = variable;
    }
    finding.shader = gl_place_of_write(c, GLSL_FRAGMENT, output);
    return finding;
}

static void examine_alpha(GlCase *c, const InspectSwatch *swatch) {
    // Transparent black may be a hole that is meant. With a colour, it is not even premultiplied.
    bool is_plain = !inspect_is_black(swatch) && !c->link->is_reflected;
    gl_suspect_outcome(
        c, is_plain ? GL_IF_SHOWN : GL_IF_BLANK,
        traced(c, (GlFinding){.kind = "invisible-color",
                              .message = "the fragment shader's alpha is 0 at every pixel, which makes the "
                                         "canvas transparent there",
                              .fix = "give the colour an alpha of 1.0"}));
}

void gl_examine_colors(GlCase *c) {
    if (!c->is_on_canvas || !inspect_has_color(&c->subject))
        return;
    bool is_blended = c->subject.state.blends[0].enabled;
    if (gl_needs_retrial(c, "invisible-color")) {
        const InspectSwatch *swatch = gl_case_swatch(c);
        if (swatch->pixels && swatch->not_finite == swatch->pixels)
            gl_suspect_outcome(
                c, gl_certainty_by_hand(c),
                (GlFinding){.kind = "invisible-color",
                            .message = "the fragment shader's colour is NaN or infinite at every pixel",
                            .fix = "look for a division by zero, or normalize of a zero vector"});
        else if (inspect_is_transparent(swatch) && !is_blended && c->gl->options.attributes.alpha)
            examine_alpha(c, swatch);
    }
    if (c->link->is_reflected || c->culprit || !gl_needs_retrial(c, "color-range"))
        return;
    const InspectSwatch *swatch = gl_case_swatch(c);
    if (is_one_color(swatch) ? is_in_bytes(swatch->high) : swatch->glaring > swatch->pixels * 19 / 20)
        gl_suspect(
            c, 0, GL_IF_SHOWN,
            traced(c, (GlFinding){.kind = "color-range",
                                  .message = gl_phrase(
                                      c, "the draw's colour reaches %s, and all above 1 is clamped to 1",
                                      describe(c, swatch->high)),
                                  .fix = scale_fix}));
}

static GlFinding account_for_sameness(GlCase *c, const InspectSwatch *swatch) {
    bool is_computed = c->link->is_reflected || c->executable->glsl->sampler_count;
    return (GlFinding){
        .message = gl_phrase(c, "the draw changes no pixel: its colour, %s, is the same as the background's",
                             describe(c, swatch->high)),
        .fix = inspect_is_black(swatch) && is_computed ? "it comes out black: see that a light reaches it, "
                                                         "and that its textures have loaded before the draw"
                                                       : "give it another colour than clearColor's"};
}

static GlFinding account_for_blending(GlCase *c, const InspectSwatch *swatch) {
    const char *rgba = describe(c, swatch->high);
    GlFinding finding = {
        .related = {{gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_BLEND), "blending was enabled here"}}};
    if (inspect_is_transparent(swatch)) {
        finding.message =
            gl_phrase(c, "the draw is fully transparent: its alpha is 0 in %s, and blending is on", rgba);
        finding.fix = "give the colour an alpha above 0; 1.0 is opaque";
        return traced(c, finding);
    }
    finding.message =
        gl_phrase(c, "blending the draw's colour, %s, with the background changes no pixel", rgba);
    finding.fix = "check the colour, and blendFunc: SRC_ALPHA, ONE_MINUS_SRC_ALPHA is the usual one";
    finding.blamed = gl_case_setter(c, GL_SET_BLEND_FUNCTION, 0);
    return finding;
}

void gl_examine_unchanged(GlCase *c) {
    if (!inspect_has_color(&c->subject) || !gl_needs_trial(c, "unchanged", 0) || !gl_case_swatch(c)->pixels)
        return;
    const InspectSwatch *swatch = gl_case_swatch(c);
    bool is_blended = c->subject.state.blends[0].enabled;
    GlFinding finding = is_blended ? account_for_blending(c, swatch) : account_for_sameness(c, swatch);
    finding.kind = "unchanged";
    // An alpha that comes from an input may be fading in.
    bool is_plain = is_blended && inspect_is_transparent(swatch) && finding.shader.line;
    gl_suspect_outcome(c, is_plain ? gl_certainty_by_hand(c) : GL_IF_BLANK, finding);
}
