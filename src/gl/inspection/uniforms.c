// Uniforms that were never set, or were set to NaN. Zero is a fair value for many, so each is tried with a
// plain one, and is suspected only if that mends the draw.
#include "gl/inspection/inspector.h"

#include <math.h>

static uint32_t words_of(const GlslUniform *uniform) {
    return uniform->length * uniform->shape.rows * uniform->shape.columns;
}

static bool is_float_value(const GlCase *c, uint32_t index) {
    return c->executable->first_slots[index] != GLSL_NOWHERE &&
           c->executable->glsl->uniforms[index].shape.base == GLSL_FLOAT;
}

static bool is_unset_matrix(const GlCase *c, uint32_t index) {
    return c->executable->glsl->uniforms[index].shape.columns > 1 && is_float_value(c, index) &&
           !gl_uniform_setter(c, index);
}

// Ones, or the identity. What is finite already is kept, unless it is all to be replaced.
static void make_plain(uint32_t *words, const GlslUniform *uniform, bool replaces_all) {
    uint32_t rows = uniform->shape.rows, columns = uniform->shape.columns;
    for (uint32_t i = 0; i < words_of(uniform); i++) {
        uint32_t *word = &words[uniform->offset + i];
        if (replaces_all || !isfinite(float_from_bits(*word)))
            *word = float_to_bits(columns == 1 || i % rows == i / rows % columns ? 1 : 0);
    }
}

// With every matrix that was never set made plain, but for the one under trial, which is as `is_plain` says.
static InspectSwatch try_uniform(GlCase *c, uint32_t index, bool is_plain) {
    const GlslProgram *glsl = c->executable->glsl;
    uint32_t *words = arena_copy(&c->lab->arena, c->executable->words, glsl->uniform_words * sizeof *words);
    for (uint32_t i = 0; i < glsl->uniform_count; i++)
        if (i == index ? is_plain : is_unset_matrix(c, i))
            make_plain(words, &glsl->uniforms[i], !gl_uniform_setter(c, i));
    InspectDraw trial = c->subject;
    trial.state.uniforms = words;
    trial.state.raster.culled_faces = 0;
    return inspect_swatch(c->lab, &trial, false);
}

static bool is_flat(const InspectSwatch *swatch) {
    for (int c = 0; c < 3; c++)
        if (MIN(swatch->high[c], 1) > MAX(swatch->low[c], 0))
            return false;
    return true;
}

// What the draw suffers with the value as it is, and not with a plain one. NULL for nothing.
static const char *find_harm(const InspectSwatch *real, const InspectSwatch *plain) {
    if (!real->pixels)
        return plain->pixels ? "nothing is drawn" : NULL;
    if (inspect_is_transparent(real) && !inspect_is_transparent(plain))
        return "the draw comes out transparent";
    if (real->not_finite && !plain->not_finite)
        return "the draw's colours are not finite";
    if (inspect_is_black(real) && !inspect_is_black(plain))
        return "the draw comes out black";
    return is_flat(real) && !is_flat(plain) ? "the draw comes out in one flat colour" : NULL;
}

static void examine_unset(GlCase *c, uint32_t index) {
    const GlslUniform *uniform = &c->executable->glsl->uniforms[index];
    gl_record_input(c, "unset-uniform", uniform->name);
    if (!inspect_has_color(&c->subject) || !gl_needs_trial(c, "unset-uniform", index))
        return;
    InspectSwatch real = try_uniform(c, index, false), plain = try_uniform(c, index, true);
    const char *harm = find_harm(&real, &plain);
    bool is_matrix = uniform->shape.columns > 1;
    // No zero matrix is meant, and hardly a colour or a direction. An offset or a time may be.
    bool is_telling = is_matrix || (uniform->shape.rows >= 3 && real.pixels == plain.pixels);
    bool is_lost_anyway = is_matrix && !real.pixels && !gl_case_swatch(c)->pixels;
    if (!harm && !is_lost_anyway && !(is_telling && real.hash != plain.hash))
        return;
    GlSuspicion *suspicion = gl_suspect(
        c, index, harm && (is_matrix || !real.pixels) ? GL_SURE : gl_certainty_by_hand(c),
        (GlFinding){.kind = "unset-uniform",
                    .message = gl_phrase(c, "the uniform '%s' is never set before the draw, so it is %s%s%s",
                                         uniform->name, words_of(uniform) > 1 ? "all zeros" : "zero",
                                         harm ? ", and " : "", harm ? harm : ""),
                    .fix = gl_phrase(c, "%s, after useProgram and before the draw",
                                     gl_setter_name(uniform->shape).advice),
                    .related = {{gl_setter_of(c->gl, GL_SET_LOCATION, &c->link->identity, index),
                                 "its location was asked for here"}},
                    .cause = c->gl->failures[GL_TOPIC_UNIFORM]});
    if (!gl_setter_of(c->gl, GL_SET_LOCATION, &c->link->identity, index))
        suspicion->cause = c->link->missed_uniform;
}

static void examine_set(GlCase *c, uint32_t index) {
    const GlslUniform *uniform = &c->executable->glsl->uniforms[index];
    const uint32_t *words = c->executable->words + uniform->offset;
    uint32_t at = 0, count = words_of(uniform);
    bool is_zero = true;
    for (; at < count && isfinite(float_from_bits(words[at])); at++)
        is_zero &= float_from_bits(words[at]) == 0;
    if (at == count) {
        if (is_zero && uniform->shape.columns == 4 && !uniform->is_array && !c->passed)
            gl_suspect(
                c, index, GL_IF_BLANK,
                (GlFinding){.kind = "zero-matrix",
                            .message = gl_phrase(c, "the matrix '%s' is set to all zeros", uniform->name),
                            .fix = "start from the identity, which has ones on its diagonal",
                            .blamed = gl_uniform_setter(c, index)});
        return;
    }
    gl_record_input(c, "not-finite-uniform", uniform->name);
    if (!inspect_has_color(&c->subject) || !gl_needs_trial(c, "not-finite-uniform", index))
        return;
    InspectSwatch real = try_uniform(c, index, false), plain = try_uniform(c, index, true);
    bool is_nan = isnan(float_from_bits(words[at]));
    if (real.pixels && (real.hash == plain.hash || !(is_nan || real.not_finite)))
        return;
    gl_suspect(
        c, index, gl_certainty_by_hand(c),
        (GlFinding){.kind = "not-finite-uniform",
                    .message = gl_phrase(c, "the uniform '%s' is set to %s%s%s", uniform->name,
                                         is_nan ? "NaN" : "Infinity",
                                         count > 1 ? gl_phrase(c, " (at index %u of its values)", at) : "",
                                         real.pixels ? "" : ", and nothing is drawn"),
                    .fix = "look for an undefined value, a missing argument or a division by zero in "
                           "what it is worked out from",
                    .blamed = gl_uniform_setter(c, index)});
}

void gl_examine_uniforms(GlCase *c) {
    for (uint32_t i = 0; i < c->executable->glsl->uniform_count; i++) {
        if (!is_float_value(c, i))
            continue;
        if (gl_uniform_setter(c, i))
            examine_set(c, i);
        else
            examine_unset(c, i);
    }
}
