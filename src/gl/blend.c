// The calls that set blending and colour masks: for all draw buffers, or with OES_draw_buffers_indexed for
// one.
#include "gl/context.h"

// Sets of factors, as factor_bits gives them.
enum {
    BOTH_CONSTANTS = 1 << BLEND_CONSTANT_COLOR | 1 << BLEND_CONSTANT_ALPHA,
    SECOND_SOURCE = 1 << BLEND_SECOND_COLOR | 1 << BLEND_SECOND_ALPHA,
};

static const GlChoice blend_equation_rows[] = {
    {GL_FUNC_ADD, BLEND_ADD, GL_CORE},
    {GL_FUNC_SUBTRACT, BLEND_SUBTRACT, GL_CORE},
    {GL_FUNC_REVERSE_SUBTRACT, BLEND_REVERSE_SUBTRACT, GL_CORE},
    {GL_MIN, BLEND_MIN, GL_EXT_BLEND_MINMAX},
    {GL_MAX, BLEND_MAX, GL_EXT_BLEND_MINMAX},
};
static const GlChoices blend_equations = GL_CHOICES("a blend equation", blend_equation_rows);

static const GlChoice blend_factor_rows[] = {
    {GL_ZERO, BLEND_ZERO, GL_CORE},
    {GL_ONE, BLEND_ONE, GL_CORE},
    {GL_SRC_ALPHA, BLEND_SOURCE_ALPHA, GL_CORE},
    {GL_ONE_MINUS_SRC_ALPHA, BLEND_ONE_MINUS_SOURCE_ALPHA, GL_CORE},
    {GL_SRC_COLOR, BLEND_SOURCE_COLOR, GL_CORE},
    {GL_ONE_MINUS_SRC_COLOR, BLEND_ONE_MINUS_SOURCE_COLOR, GL_CORE},
    {GL_DST_COLOR, BLEND_TARGET_COLOR, GL_CORE},
    {GL_ONE_MINUS_DST_COLOR, BLEND_ONE_MINUS_TARGET_COLOR, GL_CORE},
    {GL_DST_ALPHA, BLEND_TARGET_ALPHA, GL_CORE},
    {GL_ONE_MINUS_DST_ALPHA, BLEND_ONE_MINUS_TARGET_ALPHA, GL_CORE},
    {GL_CONSTANT_COLOR, BLEND_CONSTANT_COLOR, GL_CORE},
    {GL_ONE_MINUS_CONSTANT_COLOR, BLEND_ONE_MINUS_CONSTANT_COLOR, GL_CORE},
    {GL_CONSTANT_ALPHA, BLEND_CONSTANT_ALPHA, GL_CORE},
    {GL_ONE_MINUS_CONSTANT_ALPHA, BLEND_ONE_MINUS_CONSTANT_ALPHA, GL_CORE},
    {GL_SRC_ALPHA_SATURATE, BLEND_SOURCE_ALPHA_SATURATE, GL_CORE},
    {GL_SRC1_COLOR_WEBGL, BLEND_SECOND_COLOR, GL_EXT_BLEND_FUNC_EXTENDED},
    {GL_ONE_MINUS_SRC1_COLOR_WEBGL, BLEND_ONE_MINUS_SECOND_COLOR, GL_EXT_BLEND_FUNC_EXTENDED},
    {GL_SRC1_ALPHA_WEBGL, BLEND_SECOND_ALPHA, GL_EXT_BLEND_FUNC_EXTENDED},
    {GL_ONE_MINUS_SRC1_ALPHA_WEBGL, BLEND_ONE_MINUS_SECOND_ALPHA, GL_EXT_BLEND_FUNC_EXTENDED},
};
static const GlChoices blend_factors = GL_CHOICES("a blend factor", blend_factor_rows);

GlEnumName gl_blend_factor_name(BlendFactor factor) {
    return gl_enum_name(gl_choice_name(&blend_factors, factor));
}

void gl_init_blends(DeviceBlend blends[GLSL_MAX_DRAW_BUFFERS]) {
    BlendFunction replace = {BLEND_ADD, BLEND_ONE, BLEND_ZERO};
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        blends[i] = (DeviceBlend){.color = replace, .alpha = replace, .write_mask = 0xf};
}

// A bit for each of the two. Without its lowest bit, "one minus" a factor is the factor.
static uint32_t factor_bits(BlendFactor source, BlendFactor target) {
    return 1U << (source & ~1) | 1U << (target & ~1);
}

// ---- Setting ----

// The draw buffers that a call sets.
typedef struct Blends {
    DeviceBlend *first, *end;
} Blends;

static Blends all_blends(GlContext *gl) {
    return (Blends){gl->state.blends, gl->state.blends + GLSL_MAX_DRAW_BUFFERS};
}

static Blends one_blend(GlContext *gl, uint32_t buffer) {
    return (Blends){&gl->state.blends[buffer], &gl->state.blends[buffer + 1]};
}

static bool enter_indexed(GlContext *gl, const char *call, uint32_t buffer) {
    return gl_enter_extension(gl, call, GL_EXT_DRAW_BUFFERS_INDEXED) &&
           gl_check_draw_buffer_index(gl, buffer);
}

bool gl_check_draw_buffer_index(GlContext *gl, uint32_t buffer) {
    return buffer < GLSL_MAX_DRAW_BUFFERS ||
           gl_error(gl, GL_INVALID_VALUE, "the draw buffer %u is not a number below MAX_DRAW_BUFFERS (%d)",
                    buffer, GLSL_MAX_DRAW_BUFFERS);
}

static void set_enabled(GlContext *gl, Blends blends, bool enabled) {
    bool has_changed = false;
    for (DeviceBlend *blend = blends.first; blend != blends.end; blend++) {
        has_changed |= blend->enabled != enabled;
        blend->enabled = enabled;
    }
    gl_touch(gl, has_changed ? CHANGED_BLEND : 0);
}

void gl_set_blending(GlContext *gl, bool enabled) {
    set_enabled(gl, all_blends(gl), enabled);
}

static bool check_capability(GlContext *gl, GLenum capability) {
    return capability == GL_BLEND || gl_enum_error(gl, capability, "BLEND");
}

void gl_enablei(GlContext *gl, GLenum capability, uint32_t buffer) {
    if (enter_indexed(gl, "enableiOES", buffer) && check_capability(gl, capability))
        set_enabled(gl, one_blend(gl, buffer), true);
}

void gl_disablei(GlContext *gl, GLenum capability, uint32_t buffer) {
    if (enter_indexed(gl, "disableiOES", buffer) && check_capability(gl, capability))
        set_enabled(gl, one_blend(gl, buffer), false);
}

bool gl_is_enabledi(GlContext *gl, GLenum capability, uint32_t buffer) {
    return enter_indexed(gl, "isEnablediOES", buffer) && check_capability(gl, capability) &&
           gl->state.blends[buffer].enabled;
}

static void set_equations(GlContext *gl, Blends blends, const GLenum names[2]) {
    const GlChoice *equations[2];
    if (!gl_check_choices(gl, &blend_equations, names, equations, COUNT_OF(equations)))
        return;
    for (DeviceBlend *blend = blends.first; blend != blends.end; blend++) {
        blend->color.equation = equations[0]->value;
        blend->alpha.equation = equations[1]->value;
    }
    gl_touch(gl, CHANGED_BLEND);
}

void gl_blend_equation(GlContext *gl, GLenum mode) {
    if (gl_enter(gl, "blendEquation"))
        set_equations(gl, all_blends(gl), (GLenum[]){mode, mode});
}

void gl_blend_equationi(GlContext *gl, uint32_t buffer, GLenum mode) {
    if (enter_indexed(gl, "blendEquationiOES", buffer))
        set_equations(gl, one_blend(gl, buffer), (GLenum[]){mode, mode});
}

void gl_blend_equation_separate(GlContext *gl, GLenum color_mode, GLenum alpha_mode) {
    if (gl_enter(gl, "blendEquationSeparate"))
        set_equations(gl, all_blends(gl), (GLenum[]){color_mode, alpha_mode});
}

void gl_blend_equation_separatei(GlContext *gl, uint32_t buffer, GLenum color_mode, GLenum alpha_mode) {
    if (enter_indexed(gl, "blendEquationSeparateiOES", buffer))
        set_equations(gl, one_blend(gl, buffer), (GLenum[]){color_mode, alpha_mode});
}

// `names` are the source's and target's factors for colour, then for alpha.
static bool check_factors(GlContext *gl, const GLenum names[4], const GlChoice *factors[4]) {
    if (!gl_check_choices(gl, &blend_factors, names, factors, 4))
        return false;
    bool saturates_target = names[1] == GL_SRC_ALPHA_SATURATE || names[3] == GL_SRC_ALPHA_SATURATE;
    if (saturates_target && !gl_is_es3(gl) && !gl_has(gl, GL_EXT_BLEND_FUNC_EXTENDED))
        return gl_enum_error(gl, GL_SRC_ALPHA_SATURATE, "a factor for the destination");
    return !gl->options.webgl || factor_bits(factors[0]->value, factors[1]->value) != BOTH_CONSTANTS ||
           gl_error(gl, GL_INVALID_OPERATION, "%s and %s cannot be used together", GL_NAME_OF(names[0]),
                    GL_NAME_OF(names[1]));
}

static void set_factors(GlContext *gl, Blends blends, const GLenum names[4]) {
    const GlChoice *factors[4];
    if (!check_factors(gl, names, factors))
        return;
    for (DeviceBlend *blend = blends.first; blend != blends.end; blend++) {
        blend->color.source = factors[0]->value;
        blend->color.target = factors[1]->value;
        blend->alpha.source = factors[2]->value;
        blend->alpha.target = factors[3]->value;
    }
    gl_note(gl, GL_SET_BLEND_FUNCTION, NULL, 0);
    gl_touch(gl, CHANGED_BLEND);
}

void gl_blend_func(GlContext *gl, GLenum source, GLenum target) {
    if (gl_enter(gl, "blendFunc"))
        set_factors(gl, all_blends(gl), (GLenum[]){source, target, source, target});
}

void gl_blend_funci(GlContext *gl, uint32_t buffer, GLenum source, GLenum target) {
    if (enter_indexed(gl, "blendFunciOES", buffer))
        set_factors(gl, one_blend(gl, buffer), (GLenum[]){source, target, source, target});
}

void gl_blend_func_separate(GlContext *gl, GLenum color_source, GLenum color_target, GLenum alpha_source,
                            GLenum alpha_target) {
    if (gl_enter(gl, "blendFuncSeparate"))
        set_factors(gl, all_blends(gl), (GLenum[]){color_source, color_target, alpha_source, alpha_target});
}

void gl_blend_func_separatei(GlContext *gl, uint32_t buffer, GLenum color_source, GLenum color_target,
                             GLenum alpha_source, GLenum alpha_target) {
    if (enter_indexed(gl, "blendFuncSeparateiOES", buffer))
        set_factors(gl, one_blend(gl, buffer),
                    (GLenum[]){color_source, color_target, alpha_source, alpha_target});
}

static void set_mask(GlContext *gl, Blends blends, bool red, bool green, bool blue, bool alpha) {
    for (DeviceBlend *blend = blends.first; blend != blends.end; blend++)
        blend->write_mask = (uint8_t)(red | green << 1 | blue << 2 | alpha << 3);
    gl_note(gl, GL_SET_COLOR_MASK, NULL, 0);
    gl_touch(gl, CHANGED_BLEND);
}

void gl_color_mask(GlContext *gl, bool red, bool green, bool blue, bool alpha) {
    if (gl_enter(gl, "colorMask"))
        set_mask(gl, all_blends(gl), red, green, blue, alpha);
}

void gl_color_maski(GlContext *gl, uint32_t buffer, bool red, bool green, bool blue, bool alpha) {
    if (enter_indexed(gl, "colorMaskiOES", buffer))
        set_mask(gl, one_blend(gl, buffer), red, green, blue, alpha);
}

// ---- Asking ----

GlValue gl_blend_parameter(const DeviceBlend *blend, GLenum pname) {
    uint8_t mask = blend->write_mask;
    switch (pname) {
    case GL_BLEND_EQUATION_RGB:
        return gl_int_value(gl_choice_name(&blend_equations, blend->color.equation));
    case GL_BLEND_EQUATION_ALPHA:
        return gl_int_value(gl_choice_name(&blend_equations, blend->alpha.equation));
    case GL_BLEND_SRC_RGB:
        return gl_int_value(gl_choice_name(&blend_factors, blend->color.source));
    case GL_BLEND_SRC_ALPHA:
        return gl_int_value(gl_choice_name(&blend_factors, blend->alpha.source));
    case GL_BLEND_DST_RGB:
        return gl_int_value(gl_choice_name(&blend_factors, blend->color.target));
    case GL_BLEND_DST_ALPHA:
        return gl_int_value(gl_choice_name(&blend_factors, blend->alpha.target));
    case GL_COLOR_WRITEMASK:
        return gl_array_value(GL_VALUE_BOOLS, (int32_t[]){mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3},
                              4);
    default:
        return GL_NULL_VALUE;
    }
}

// ---- Drawing ----

static bool check_constants(GlContext *gl, const DeviceState *state) {
    uint32_t used = 0;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        if (state->blends[i].enabled && state->targets.colors[i].image)
            used |= factor_bits(state->blends[i].color.source, state->blends[i].color.target);
    return !gl->options.webgl || (used & BOTH_CONSTANTS) != BOTH_CONSTANTS ||
           gl_error(gl, GL_INVALID_OPERATION,
                    "one draw buffer blends by the constant colour and another by the constant alpha, which "
                    "cannot be used together");
}

static bool uses_second_source(const DeviceBlend *blend) {
    uint32_t used = factor_bits(blend->color.source, blend->color.target) |
                    factor_bits(blend->alpha.source, blend->alpha.target);
    return used & SECOND_SOURCE;
}

static bool check_second_source(GlContext *gl, const DeviceState *state, const GlslProgram *glsl) {
    bool is_used = false;
    int last_target = 0;
    for (int i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        is_used |= uses_second_source(&state->blends[i]) && (gl->options.webgl || state->blends[i].enabled);
        last_target = state->targets.colors[i].image ? i : last_target;
    }
    if (is_used && last_target >= GLSL_MAX_DUAL_SOURCE_DRAW_BUFFERS)
        return gl_error(gl, GL_INVALID_OPERATION,
                        "draw buffer %d is active, and the SRC1 blend factors allow only draw buffer 0",
                        last_target);
    const DeviceBlend *blend = &state->blends[0];
    bool is_needed = uses_second_source(blend) && blend->enabled && blend->write_mask &&
                     state->targets.colors[0].image && !state->raster.discard;
    return !is_needed || glsl->has_second_color ||
           gl_error(gl, gl_undefined(gl),
                    "blending has a SRC1 factor, but the fragment shader has no secondary output");
}

bool gl_check_blend_rules(GlContext *gl, const DeviceState *state, const GlslProgram *glsl) {
    return (!gl_has(gl, GL_EXT_DRAW_BUFFERS_INDEXED) || check_constants(gl, state)) &&
           (!gl_has(gl, GL_EXT_BLEND_FUNC_EXTENDED) || check_second_source(gl, state, glsl));
}
