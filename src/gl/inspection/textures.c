// Samplers that read black because their texture is missing or incomplete. Many shaders have a sampler that
// a branch leaves unread, so each is tried with a stand-in, and is suspected only if the draw then differs.
#include "gl/inspection/inspector.h"

const GlTexture *gl_sampled_texture(const GlCase *c, uint32_t sampler) {
    return c->gl->bound
        .textures[c->executable->units[sampler]][c->executable->glsl->samplers[sampler].texture];
}

const char *gl_sampler_name(GlCase *c, const GlslUniform *uniform, uint32_t element) {
    return uniform->is_array ? gl_phrase(c, "%s[%u]", uniform->name, element) : uniform->name;
}

static const char *describe_empty_unit(GlCase *c, uint32_t sampler, const char **fix) {
    GlslTextureKind kind = c->executable->glsl->samplers[sampler].texture;
    uint32_t other = 0;
    while (other < GL_TEXTURE_UNITS && !c->gl->bound.textures[other][kind])
        other++;
    *fix = other == GL_TEXTURE_UNITS
               ? "call bindTexture before the draw"
               : gl_phrase(c,
                           "unit %u has a texture: give the sampler that number with uniform1i, or call "
                           "activeTexture(gl.TEXTURE%u) before bindTexture",
                           other, c->executable->units[sampler]);
    return gl_phrase(c, "no texture is bound to %s on that unit", GL_NAME_OF(gl_texture_target(kind)));
}

static const char *describe_incomplete(GlCase *c, const GlTexture *texture, const GlSampling *sampling,
                                       const char **fix) {
    GlIncompleteness why = gl_explain_incomplete(c->gl, texture, sampling);
    *fix = gl_phrase(c, "%s", why.fix);
    return gl_phrase(c, "%s", why.cause);
}

const char *gl_texture_problem(GlCase *c, uint32_t sampler, const char **fix) {
    if (c->subject.state.textures[sampler].image)
        return NULL;
    const GlTexture *texture = gl_sampled_texture(c, sampler);
    const GlSampler *override = c->gl->bound.samplers[c->executable->units[sampler]];
    return texture ? describe_incomplete(c, texture, override ? &override->sampling : &texture->sampling, fix)
                   : describe_empty_unit(c, sampler, fix);
}

static bool matters(GlCase *c, uint32_t sampler) {
    const GlslSampler *type = &c->executable->glsl->samplers[sampler];
    if (!inspect_has_color(&c->subject) || type->texel != GLSL_FLOAT || type->is_shadow)
        return !c->link->is_reflected;
    // Two black textures may be multiplied, so all others that are missing get a stand-in too.
    InspectDraw trial = c->subject;
    for (uint32_t i = 0; i < c->executable->glsl->sampler_count; i++) {
        const GlslSampler *other = &c->executable->glsl->samplers[i];
        if (i != sampler && !trial.state.textures[i].image && other->texel == GLSL_FLOAT && !other->is_shadow)
            trial.state.textures[i] = inspect_stand_in(c->lab, other->texture);
    }
    uint64_t hash = inspect_swatch(c->lab, &trial, false).hash;
    trial.state.textures[sampler] = inspect_stand_in(c->lab, type->texture);
    return inspect_swatch(c->lab, &trial, false).hash != hash;
}

static void examine_incomplete(GlCase *c, uint32_t index, uint32_t sampler, const char *name) {
    const GlTexture *texture = gl_sampled_texture(c, sampler);
    const char *kind = texture ? "incomplete-texture" : "missing-texture";
    gl_record_input(c, kind, name);
    if (!gl_needs_trial(c, kind, sampler) || !matters(c, sampler))
        return;
    GlFinding finding = {.kind = kind, .cause = c->gl->failures[GL_TOPIC_TEXTURE]};
    GlCall unit = gl_uniform_setter(c, index);
    finding.blamed = texture ? gl_setter_of(c->gl, GL_SET_IMAGE, texture, 0) : unit;
    finding.message = gl_phrase(c, "the sampler '%s' (unit %u%s) reads black, because %s", name,
                                c->executable->units[sampler], unit ? "" : ", as it is never set",
                                gl_texture_problem(c, sampler, &finding.fix));
    if (!unit && !finding.cause)
        finding.cause = c->gl->failures[GL_TOPIC_UNIFORM];
    // Whoever sets samplers by rule leaves a unit or a texture empty to mean that there is none yet.
    GlSuspicion *suspicion =
        gl_suspect(c, sampler, finding.blamed && texture ? GL_SURE : gl_certainty_by_hand(c), finding);
    if (!unit && !texture)
        suspicion->cause = c->link->missed_uniform;
}

// Two samplers read one texture, while one that is bound to another unit goes unread.
static void examine_shared_unit(GlCase *c, uint32_t index, uint32_t sampler, const char *name) {
    const GlslProgram *glsl = c->executable->glsl;
    uint64_t read = 0;
    bool is_shared = false;
    for (uint32_t i = 0; i < glsl->sampler_count; i++) {
        read |= 1ULL << c->executable->units[i];
        is_shared |= i < sampler && c->executable->units[i] == c->executable->units[sampler];
    }
    uint32_t spare = 0;
    while (spare < GL_TEXTURE_UNITS &&
           (read >> spare & 1 || !c->gl->bound.textures[spare][glsl->samplers[sampler].texture]))
        spare++;
    GlCall setter = gl_uniform_setter(c, index);
    if (!is_shared || (setter && spare == GL_TEXTURE_UNITS) || !gl_needs_trial(c, "shared-unit", sampler) ||
        !matters(c, sampler))
        return;
    GlSuspicion *suspicion = gl_suspect(
        c, sampler, gl_certainty_by_hand(c),
        (GlFinding){.kind = "shared-unit",
                    .message =
                        gl_phrase(c, "the sampler '%s' %s unit %u, and so reads the same texture as another",
                                  name, setter ? "is set to" : "is never set, which leaves it on",
                                  c->executable->units[sampler]),
                    .fix = gl_phrase(c, "give it a unit of its own, as in gl.uniform1i(location, %u)",
                                     spare < GL_TEXTURE_UNITS ? spare : 1),
                    .blamed = setter,
                    .cause = c->gl->failures[GL_TOPIC_UNIFORM]});
    if (!setter)
        suspicion->cause = c->link->missed_uniform;
}

void gl_examine_textures(GlCase *c) {
    const GlslProgram *glsl = c->executable->glsl;
    for (uint32_t i = 0; i < glsl->uniform_count; i++) {
        const GlslUniform *uniform = &glsl->uniforms[i];
        for (uint32_t element = 0; uniform->shape.base == GLSL_SAMPLER && element < uniform->length;
             element++) {
            uint32_t sampler = uniform->offset + element;
            if (!c->subject.state.textures[sampler].image)
                examine_incomplete(c, i, sampler, gl_sampler_name(c, uniform, element));
            else if (!uniform->is_array)
                examine_shared_unit(c, i, sampler, uniform->name);
        }
    }
}
