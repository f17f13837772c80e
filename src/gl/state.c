// The calls that set the state that belongs to no object.
#include "gl/context.h"

static const GlChoice capability_rows[] = {
    {GL_BLEND, GL_CAN_BLEND, GL_CORE},
    {GL_DEPTH_TEST, GL_CAN_DEPTH_TEST, GL_CORE},
    {GL_CULL_FACE, GL_CAN_CULL, GL_CORE},
    {GL_SCISSOR_TEST, GL_CAN_SCISSOR, GL_CORE},
    {GL_STENCIL_TEST, GL_CAN_STENCIL_TEST, GL_CORE},
    {GL_POLYGON_OFFSET_FILL, GL_CAN_OFFSET, GL_CORE},
    {GL_DITHER, GL_CAN_DITHER, GL_CORE},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, GL_CAN_ALPHA_TO_COVERAGE, GL_CORE},
    {GL_SAMPLE_COVERAGE, GL_CAN_SAMPLE_COVERAGE, GL_CORE},
    {GL_RASTERIZER_DISCARD, GL_CAN_DISCARD, GL_ES3},
};
const GlChoices gl_capabilities = GL_CHOICES("a capability that can be enabled", capability_rows);

static const uint32_t capability_changes[GL_CAPABILITY_COUNT] = {
    [GL_CAN_BLEND] = CHANGED_BLEND,
    [GL_CAN_CULL] = CHANGED_RASTER,
    [GL_CAN_DEPTH_TEST] = CHANGED_TESTS,
    [GL_CAN_DISCARD] = CHANGED_RASTER | GL_STALE_RULES,
    [GL_CAN_OFFSET] = CHANGED_RASTER,
    [GL_CAN_ALPHA_TO_COVERAGE] = CHANGED_RASTER,
    [GL_CAN_SAMPLE_COVERAGE] = CHANGED_RASTER,
    [GL_CAN_SCISSOR] = CHANGED_RASTER,
    [GL_CAN_STENCIL_TEST] = CHANGED_TESTS,
};

static const GlChoice face_rows[] = {
    {GL_FRONT, 1 << FACE_FRONT, GL_CORE},
    {GL_BACK, 1 << FACE_BACK, GL_CORE},
    {GL_FRONT_AND_BACK, 1 << FACE_FRONT | 1 << FACE_BACK, GL_CORE},
};
static const GlChoices faces = GL_CHOICES("FRONT, BACK or FRONT_AND_BACK", face_rows);

static const GlChoice winding_rows[] = {
    {GL_CW, true, GL_CORE},
    {GL_CCW, false, GL_CORE},
};
static const GlChoices windings = GL_CHOICES("CW or CCW", winding_rows);

static const GlChoice comparison_rows[] = {
    {GL_NEVER, COMPARE_NEVER, GL_CORE},          {GL_LESS, COMPARE_LESS, GL_CORE},
    {GL_EQUAL, COMPARE_EQUAL, GL_CORE},          {GL_LEQUAL, COMPARE_LESS_EQUAL, GL_CORE},
    {GL_GREATER, COMPARE_GREATER, GL_CORE},      {GL_NOTEQUAL, COMPARE_NOT_EQUAL, GL_CORE},
    {GL_GEQUAL, COMPARE_GREATER_EQUAL, GL_CORE}, {GL_ALWAYS, COMPARE_ALWAYS, GL_CORE},
};
const GlChoices gl_comparisons = GL_CHOICES("a comparison function", comparison_rows);

static const GlChoice stencil_operation_rows[] = {
    {GL_KEEP, STENCIL_KEEP, GL_CORE},
    {GL_ZERO, STENCIL_ZERO, GL_CORE},
    {GL_REPLACE, STENCIL_REPLACE, GL_CORE},
    {GL_INCR, STENCIL_INCREMENT, GL_CORE},
    {GL_DECR, STENCIL_DECREMENT, GL_CORE},
    {GL_INVERT, STENCIL_INVERT, GL_CORE},
    {GL_INCR_WRAP, STENCIL_INCREMENT_WRAP, GL_CORE},
    {GL_DECR_WRAP, STENCIL_DECREMENT_WRAP, GL_CORE},
};
static const GlChoices stencil_operations = GL_CHOICES("a stencil operation", stencil_operation_rows);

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
};
static const GlChoices blend_factors = GL_CHOICES("a blend factor", blend_factor_rows);

static const GlChoice hint_mode_rows[] = {
    {GL_FASTEST, 0, GL_CORE},
    {GL_NICEST, 0, GL_CORE},
    {GL_DONT_CARE, 0, GL_CORE},
};
static const GlChoices hint_modes = GL_CHOICES("FASTEST, NICEST or DONT_CARE", hint_mode_rows);

void gl_init_state(GlState *state, int32_t width, int32_t height) {
    const GlChoice *keep = gl_find_choice(&stencil_operations, GL_KEEP);
    GlStencil stencil = {
        gl_find_choice(&gl_comparisons, GL_ALWAYS), keep, keep, keep, 0, UINT32_MAX, UINT32_MAX};
    GlBlendFunction blend = {gl_find_choice(&blend_equations, GL_FUNC_ADD),
                             gl_find_choice(&blend_factors, GL_ONE), gl_find_choice(&blend_factors, GL_ZERO)};
    *state = (GlState){
        .enabled[GL_CAN_DITHER] = true,
        .viewport = {0, 0, width, height},
        .scissor = {0, 0, width, height},
        .depth_range = {0, 1},
        .culled_faces = gl_find_choice(&faces, GL_BACK),
        .front_face = gl_find_choice(&windings, GL_CCW),
        .line_width = 1,
        .coverage = 1,
        .depth_compare = gl_find_choice(&gl_comparisons, GL_LESS),
        .depth_write = true,
        .stencil = {stencil, stencil},
        .blend_color = blend,
        .blend_alpha = blend,
        .color_mask = 0xf,
        .clear_depth = 1,
        .pack.alignment = 4,
        .unpack.alignment = 4,
        .colorspace_conversion = GL_BROWSER_DEFAULT_WEBGL,
        .mipmap_hint = gl_find_choice(&hint_modes, GL_DONT_CARE),
        .derivative_hint = gl_find_choice(&hint_modes, GL_DONT_CARE),
    };
    for (int i = 0; i < GLSL_MAX_ATTRIBUTES; i++)
        state->attribute_constants[i] = (GlAttributeConstant){{0, 0, 0, float_to_bits(1)}, GLSL_FLOAT};
}

static void set_choice(GlContext *gl, const GlChoice **field, const GlChoices *choices, GLenum name,
                       uint32_t changes) {
    const GlChoice *choice = gl_choice_or_error(gl, choices, name);
    if (!choice || choice == *field)
        return;
    *field = choice;
    gl_touch(gl, changes);
}

// ---- Capabilities ----

static void set_capability(GlContext *gl, GLenum name, bool enabled) {
    const GlChoice *capability = gl_choice_or_error(gl, &gl_capabilities, name);
    if (!capability || gl->state.enabled[capability->value] == enabled)
        return;
    gl->state.enabled[capability->value] = enabled;
    gl_touch(gl, capability_changes[capability->value]);
}

void gl_enable(GlContext *gl, GLenum capability) {
    if (gl_enter(gl, "enable"))
        set_capability(gl, capability, true);
}

void gl_disable(GlContext *gl, GLenum capability) {
    if (gl_enter(gl, "disable"))
        set_capability(gl, capability, false);
}

bool gl_is_enabled(GlContext *gl, GLenum capability) {
    const GlChoice *choice =
        gl_enter(gl, "isEnabled") ? gl_choice_or_error(gl, &gl_capabilities, capability) : NULL;
    return choice && gl->state.enabled[choice->value];
}

// ---- Rasterising ----

void gl_viewport(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (!gl_enter(gl, "viewport") || !gl_check_size(gl, width, height))
        return;
    gl->state.viewport = (Rect){x, y, MIN(width, DEVICE_MAX_SIZE), MIN(height, DEVICE_MAX_SIZE)};
    gl_touch(gl, CHANGED_RASTER);
}

void gl_scissor(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (!gl_enter(gl, "scissor") || !gl_check_size(gl, width, height))
        return;
    gl->state.scissor = (Rect){x, y, width, height};
    gl_touch(gl, CHANGED_RASTER);
}

void gl_depth_range(GlContext *gl, float near, float far) {
    if (!gl_enter(gl, "depthRange"))
        return;
    if (gl->options.webgl && near > far) {
        gl_error(gl, GL_INVALID_OPERATION, "near (%g) is greater than far (%g)", near, far);
        return;
    }
    gl->state.depth_range[0] = gl_saturate(near);
    gl->state.depth_range[1] = gl_saturate(far);
    gl_touch(gl, CHANGED_RASTER | CHANGED_UNIFORMS);
}

void gl_cull_face(GlContext *gl, GLenum mode) {
    if (gl_enter(gl, "cullFace"))
        set_choice(gl, &gl->state.culled_faces, &faces, mode, CHANGED_RASTER);
}

void gl_front_face(GlContext *gl, GLenum mode) {
    if (gl_enter(gl, "frontFace"))
        set_choice(gl, &gl->state.front_face, &windings, mode, CHANGED_RASTER);
}

void gl_line_width(GlContext *gl, float width) {
    if (!gl_enter(gl, "lineWidth"))
        return;
    if (width > 0)
        gl->state.line_width = width;
    else
        gl_error(gl, GL_INVALID_VALUE, "the width %g is not positive", width);
}

void gl_polygon_offset(GlContext *gl, float factor, float units) {
    if (!gl_enter(gl, "polygonOffset"))
        return;
    gl->state.offset_factor = factor;
    gl->state.offset_units = units;
    gl_touch(gl, CHANGED_RASTER);
}

void gl_sample_coverage(GlContext *gl, float value, bool invert) {
    if (!gl_enter(gl, "sampleCoverage"))
        return;
    gl->state.coverage = gl_saturate(value);
    gl->state.invert_coverage = invert;
    gl_touch(gl, CHANGED_RASTER);
}

// ---- Depth and stencil ----

void gl_depth_func(GlContext *gl, GLenum func) {
    if (gl_enter(gl, "depthFunc"))
        set_choice(gl, &gl->state.depth_compare, &gl_comparisons, func, CHANGED_TESTS);
}

void gl_depth_mask(GlContext *gl, bool flag) {
    if (!gl_enter(gl, "depthMask") || gl->state.depth_write == flag)
        return;
    gl->state.depth_write = flag;
    gl_touch(gl, CHANGED_TESTS);
}

// The states of one face or both, from `first` to before `end`. Empty after an error.
typedef struct Stencils {
    GlStencil *first, *end;
} Stencils;

static Stencils stencils_or_error(GlContext *gl, GLenum face) {
    if (!gl_choice_or_error(gl, &faces, face))
        return (Stencils){0};
    gl_touch(gl, CHANGED_TESTS);
    GlStencil *front = &gl->state.stencil[FACE_FRONT], *back = &gl->state.stencil[FACE_BACK];
    return (Stencils){face == GL_BACK ? back : front, (face == GL_FRONT ? front : back) + 1};
}

static void set_stencil_function(GlContext *gl, GLenum face, GLenum func, int32_t reference, uint32_t mask) {
    const GlChoice *compare = gl_choice_or_error(gl, &gl_comparisons, func);
    if (!compare)
        return;
    Stencils chosen = stencils_or_error(gl, face);
    for (GlStencil *stencil = chosen.first; stencil != chosen.end; stencil++) {
        stencil->compare = compare;
        stencil->reference = reference;
        stencil->read_mask = mask;
    }
}

static void set_stencil_mask(GlContext *gl, GLenum face, uint32_t mask) {
    Stencils chosen = stencils_or_error(gl, face);
    for (GlStencil *stencil = chosen.first; stencil != chosen.end; stencil++)
        stencil->write_mask = mask;
}

// Finds each of `names`, stopping at the first that is wrong.
static bool check_choices(GlContext *gl, const GlChoices *choices, const GLenum *names,
                          const GlChoice **chosen, size_t count) {
    for (size_t i = 0; i < count; i++) {
        chosen[i] = gl_choice_or_error(gl, choices, names[i]);
        if (!chosen[i])
            return false;
    }
    return true;
}

static void set_stencil_operations(GlContext *gl, GLenum face, const GLenum names[3]) {
    const GlChoice *operations[3];
    if (!check_choices(gl, &stencil_operations, names, operations, COUNT_OF(operations)))
        return;
    Stencils chosen = stencils_or_error(gl, face);
    for (GlStencil *stencil = chosen.first; stencil != chosen.end; stencil++) {
        stencil->on_fail = operations[0];
        stencil->on_depth_fail = operations[1];
        stencil->on_pass = operations[2];
    }
}

void gl_stencil_func(GlContext *gl, GLenum func, int32_t reference, uint32_t mask) {
    if (gl_enter(gl, "stencilFunc"))
        set_stencil_function(gl, GL_FRONT_AND_BACK, func, reference, mask);
}

void gl_stencil_func_separate(GlContext *gl, GLenum face, GLenum func, int32_t reference, uint32_t mask) {
    if (gl_enter(gl, "stencilFuncSeparate"))
        set_stencil_function(gl, face, func, reference, mask);
}

void gl_stencil_mask(GlContext *gl, uint32_t mask) {
    if (gl_enter(gl, "stencilMask"))
        set_stencil_mask(gl, GL_FRONT_AND_BACK, mask);
}

void gl_stencil_mask_separate(GlContext *gl, GLenum face, uint32_t mask) {
    if (gl_enter(gl, "stencilMaskSeparate"))
        set_stencil_mask(gl, face, mask);
}

void gl_stencil_op(GlContext *gl, GLenum fail, GLenum depth_fail, GLenum pass) {
    if (gl_enter(gl, "stencilOp"))
        set_stencil_operations(gl, GL_FRONT_AND_BACK, (GLenum[]){fail, depth_fail, pass});
}

void gl_stencil_op_separate(GlContext *gl, GLenum face, GLenum fail, GLenum depth_fail, GLenum pass) {
    if (gl_enter(gl, "stencilOpSeparate"))
        set_stencil_operations(gl, face, (GLenum[]){fail, depth_fail, pass});
}

// ---- Blending and clearing ----

// Colours are clamped as they are set, unless there can be floating-point targets.
static void set_color(const GlContext *gl, float to[4], const float from[4]) {
    bool is_unclamped =
        gl_is_es3(gl) || gl_has(gl, GL_EXT_COLOR_BUFFER_FLOAT) || gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT);
    for (int c = 0; c < 4; c++)
        to[c] = is_unclamped ? from[c] : gl_saturate(from[c]);
}

void gl_blend_color(GlContext *gl, float red, float green, float blue, float alpha) {
    if (!gl_enter(gl, "blendColor"))
        return;
    set_color(gl, gl->state.blend_constant, (float[]){red, green, blue, alpha});
    gl_touch(gl, CHANGED_BLEND);
}

static void set_blend_equations(GlContext *gl, const GLenum names[2]) {
    const GlChoice *equations[2];
    if (!check_choices(gl, &blend_equations, names, equations, COUNT_OF(equations)))
        return;
    gl->state.blend_color.equation = equations[0];
    gl->state.blend_alpha.equation = equations[1];
    gl_touch(gl, CHANGED_BLEND);
}

void gl_blend_equation(GlContext *gl, GLenum mode) {
    if (gl_enter(gl, "blendEquation"))
        set_blend_equations(gl, (GLenum[]){mode, mode});
}

void gl_blend_equation_separate(GlContext *gl, GLenum color_mode, GLenum alpha_mode) {
    if (gl_enter(gl, "blendEquationSeparate"))
        set_blend_equations(gl, (GLenum[]){color_mode, alpha_mode});
}

static bool mixes_constants(const GlChoice *source, const GlChoice *target) {
    // Without its lowest bit, "one minus" a factor is the factor.
    uint32_t used = 1U << (source->value & ~1) | 1U << (target->value & ~1);
    return used == (1U << BLEND_CONSTANT_COLOR | 1U << BLEND_CONSTANT_ALPHA);
}

// `names` are the source's and target's factors for colour, then for alpha.
static void set_blend_factors(GlContext *gl, const GLenum names[4]) {
    const GlChoice *factors[4];
    if (!check_choices(gl, &blend_factors, names, factors, COUNT_OF(factors)))
        return;
    if (!gl_is_es3(gl) && (names[1] == GL_SRC_ALPHA_SATURATE || names[3] == GL_SRC_ALPHA_SATURATE)) {
        gl_enum_error(gl, GL_SRC_ALPHA_SATURATE, "a factor for the destination");
        return;
    }
    if (gl->options.webgl && mixes_constants(factors[0], factors[1])) {
        gl_error(gl, GL_INVALID_OPERATION, "%s and %s cannot be used together", GL_NAME_OF(names[0]),
                 GL_NAME_OF(names[1]));
        return;
    }
    gl->state.blend_color.source = factors[0];
    gl->state.blend_color.target = factors[1];
    gl->state.blend_alpha.source = factors[2];
    gl->state.blend_alpha.target = factors[3];
    gl_touch(gl, CHANGED_BLEND);
}

void gl_blend_func(GlContext *gl, GLenum source, GLenum target) {
    if (gl_enter(gl, "blendFunc"))
        set_blend_factors(gl, (GLenum[]){source, target, source, target});
}

void gl_blend_func_separate(GlContext *gl, GLenum color_source, GLenum color_target, GLenum alpha_source,
                            GLenum alpha_target) {
    if (gl_enter(gl, "blendFuncSeparate"))
        set_blend_factors(gl, (GLenum[]){color_source, color_target, alpha_source, alpha_target});
}

void gl_color_mask(GlContext *gl, bool red, bool green, bool blue, bool alpha) {
    if (!gl_enter(gl, "colorMask"))
        return;
    gl->state.color_mask = (uint8_t)(red | green << 1 | blue << 2 | alpha << 3);
    gl_touch(gl, CHANGED_BLEND);
}

void gl_clear_color(GlContext *gl, float red, float green, float blue, float alpha) {
    if (gl_enter(gl, "clearColor"))
        set_color(gl, gl->state.clear_color, (float[]){red, green, blue, alpha});
}

void gl_clear_depth(GlContext *gl, float depth) {
    if (gl_enter(gl, "clearDepth"))
        gl->state.clear_depth = gl_saturate(depth);
}

void gl_clear_stencil(GlContext *gl, int32_t stencil) {
    if (gl_enter(gl, "clearStencil"))
        gl->state.clear_stencil = stencil;
}

// ---- Hints ----

void gl_hint(GlContext *gl, GLenum target, GLenum mode) {
    if (!gl_enter(gl, "hint"))
        return;
    if (target == GL_GENERATE_MIPMAP_HINT)
        set_choice(gl, &gl->state.mipmap_hint, &hint_modes, mode, 0);
    else if (target != GL_FRAGMENT_SHADER_DERIVATIVE_HINT)
        gl_enum_error(gl, target, "a hint target");
    else if (gl_check_enabled(gl, GL_EXT_STANDARD_DERIVATIVES, target))
        set_choice(gl, &gl->state.derivative_hint, &hint_modes, mode, 0);
}
