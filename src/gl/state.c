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
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_CAN_RESTART, GL_NATIVE},
    {GL_DEPTH_CLAMP_EXT, GL_CAN_DEPTH_CLAMP, GL_EXT_DEPTH_CLAMP},
    {GL_POLYGON_OFFSET_LINE_WEBGL, GL_CAN_OFFSET_OUTLINES, GL_EXT_POLYGON_MODE},
    {GL_CLIP_DISTANCE0_WEBGL, GL_CAN_CLIP, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE1_WEBGL, GL_CAN_CLIP + 1, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE2_WEBGL, GL_CAN_CLIP + 2, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE3_WEBGL, GL_CAN_CLIP + 3, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE4_WEBGL, GL_CAN_CLIP + 4, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE5_WEBGL, GL_CAN_CLIP + 5, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE6_WEBGL, GL_CAN_CLIP + 6, GL_EXT_CLIP_CULL_DISTANCE},
    {GL_CLIP_DISTANCE7_WEBGL, GL_CAN_CLIP + 7, GL_EXT_CLIP_CULL_DISTANCE},
};
const GlChoices gl_capabilities = GL_CHOICES("a capability that can be enabled", capability_rows);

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

static const GlChoice origin_rows[] = {
    {GL_LOWER_LEFT_EXT, false, GL_CORE},
    {GL_UPPER_LEFT_EXT, true, GL_CORE},
};
static const GlChoices origins = GL_CHOICES("LOWER_LEFT_EXT or UPPER_LEFT_EXT", origin_rows);

static const GlChoice clip_depth_rows[] = {
    {GL_NEGATIVE_ONE_TO_ONE_EXT, false, GL_CORE},
    {GL_ZERO_TO_ONE_EXT, true, GL_CORE},
};
static const GlChoices clip_depths =
    GL_CHOICES("NEGATIVE_ONE_TO_ONE_EXT or ZERO_TO_ONE_EXT", clip_depth_rows);

static const GlChoice polygon_mode_rows[] = {
    {GL_FILL_WEBGL, false, GL_CORE},
    {GL_LINE_WEBGL, true, GL_CORE},
};
static const GlChoices polygon_modes = GL_CHOICES("FILL_WEBGL or LINE_WEBGL", polygon_mode_rows);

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
    *state = (GlState){
        .enabled[GL_CAN_DITHER] = true,
        .viewport = {0, 0, width, height},
        .scissor = {0, 0, width, height},
        .depth_range = {0, 1},
        .culled_faces = gl_find_choice(&faces, GL_BACK),
        .front_face = gl_find_choice(&windings, GL_CCW),
        .polygon_mode = gl_find_choice(&polygon_modes, GL_FILL_WEBGL),
        .clip_origin = gl_find_choice(&origins, GL_LOWER_LEFT_EXT),
        .clip_depth = gl_find_choice(&clip_depths, GL_NEGATIVE_ONE_TO_ONE_EXT),
        .line_width = 1,
        .coverage = 1,
        .depth_compare = gl_find_choice(&gl_comparisons, GL_LESS),
        .depth_write = true,
        .stencil = {stencil, stencil},
        .clear_depth = 1,
        .pack.alignment = 4,
        .unpack.alignment = 4,
        .colorspace_conversion = GL_BROWSER_DEFAULT_WEBGL,
        .mipmap_hint = gl_find_choice(&hint_modes, GL_DONT_CARE),
        .derivative_hint = gl_find_choice(&hint_modes, GL_DONT_CARE),
    };
    gl_init_blends(state->blends);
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

static uint32_t changes_of(GlCapability capability) {
    switch (capability) {
    case GL_CAN_DITHER:
    case GL_CAN_RESTART:
        return 0;
    case GL_CAN_DEPTH_TEST:
    case GL_CAN_STENCIL_TEST:
        return CHANGED_TESTS;
    case GL_CAN_DISCARD:
        return CHANGED_RASTER | GL_STALE_RULES;
    default:
        return CHANGED_RASTER;
    }
}

static void set_capability(GlContext *gl, GLenum name, bool enabled) {
    const GlChoice *capability = gl_choice_or_error(gl, &gl_capabilities, name);
    if (!capability)
        return;
    gl_note(gl, GL_SET_CAPABILITY, NULL, capability->value);
    if (capability->value == GL_CAN_BLEND) {
        gl_set_blending(gl, enabled);
    } else if (gl->state.enabled[capability->value] != enabled) {
        gl->state.enabled[capability->value] = enabled;
        gl_touch(gl, changes_of(capability->value));
    }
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
    return choice && gl_capability_is_on(&gl->state, choice->value);
}

// ---- Rasterising ----

void gl_viewport(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (!gl_enter(gl, "viewport") || !gl_check_size(gl, width, height))
        return;
    gl_note(gl, GL_SET_VIEWPORT, NULL, 0);
    int32_t limit = (int32_t)gl_abilities(gl)->size;
    gl->state.viewport = (Rect){x, y, MIN(width, limit), MIN(height, limit)};
    gl_touch(gl, CHANGED_RASTER);
}

void gl_scissor(GlContext *gl, int32_t x, int32_t y, int32_t width, int32_t height) {
    if (!gl_enter(gl, "scissor") || !gl_check_size(gl, width, height))
        return;
    gl_note(gl, GL_SET_SCISSOR, NULL, 0);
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
    gl->state.depth_range[0] = float_saturate(near);
    gl->state.depth_range[1] = float_saturate(far);
    gl_touch(gl, CHANGED_RASTER | CHANGED_UNIFORMS);
}

void gl_cull_face(GlContext *gl, GLenum mode) {
    if (!gl_enter(gl, "cullFace"))
        return;
    gl_note(gl, GL_SET_FACES, NULL, 0);
    set_choice(gl, &gl->state.culled_faces, &faces, mode, CHANGED_RASTER);
}

void gl_front_face(GlContext *gl, GLenum mode) {
    if (!gl_enter(gl, "frontFace"))
        return;
    gl_note(gl, GL_SET_FACES, NULL, 0);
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

static void set_polygon_offset(GlContext *gl, float factor, float units, float limit) {
    gl->state.offset_factor = factor;
    gl->state.offset_units = units;
    gl->state.offset_limit = limit;
    gl_touch(gl, CHANGED_RASTER);
}

void gl_polygon_offset(GlContext *gl, float factor, float units) {
    if (gl_enter(gl, "polygonOffset"))
        set_polygon_offset(gl, factor, units, 0);
}

void gl_polygon_offset_clamp(GlContext *gl, float factor, float units, float limit) {
    if (gl_enter_extension(gl, "polygonOffsetClampEXT", GL_EXT_POLYGON_OFFSET_CLAMP))
        set_polygon_offset(gl, factor, units, limit);
}

void gl_polygon_mode(GlContext *gl, GLenum face, GLenum mode) {
    if (!gl_enter_extension(gl, "polygonModeWEBGL", GL_EXT_POLYGON_MODE))
        return;
    if (face == GL_FRONT_AND_BACK)
        set_choice(gl, &gl->state.polygon_mode, &polygon_modes, mode, CHANGED_RASTER);
    else
        gl_enum_error(gl, face, "FRONT_AND_BACK");
}

void gl_clip_control(GlContext *gl, GLenum origin, GLenum depth) {
    if (!gl_enter_extension(gl, "clipControlEXT", GL_EXT_CLIP_CONTROL) ||
        !gl_choice_or_error(gl, &origins, origin) || !gl_choice_or_error(gl, &clip_depths, depth))
        return;
    set_choice(gl, &gl->state.clip_origin, &origins, origin, CHANGED_RASTER);
    set_choice(gl, &gl->state.clip_depth, &clip_depths, depth, CHANGED_RASTER);
}

void gl_sample_coverage(GlContext *gl, float value, bool invert) {
    if (!gl_enter(gl, "sampleCoverage"))
        return;
    gl->state.coverage = float_saturate(value);
    gl->state.invert_coverage = invert;
    gl_touch(gl, CHANGED_RASTER);
}

// ---- Depth and stencil ----

void gl_depth_func(GlContext *gl, GLenum func) {
    if (!gl_enter(gl, "depthFunc"))
        return;
    gl_note(gl, GL_SET_DEPTH_FUNCTION, NULL, 0);
    set_choice(gl, &gl->state.depth_compare, &gl_comparisons, func, CHANGED_TESTS);
}

void gl_depth_mask(GlContext *gl, bool flag) {
    if (!gl_enter(gl, "depthMask") || gl->state.depth_write == flag)
        return;
    gl_note(gl, GL_SET_DEPTH_MASK, NULL, 0);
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
    gl_note(gl, GL_SET_STENCIL_FUNCTION, NULL, 0);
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

static void set_stencil_operations(GlContext *gl, GLenum face, const GLenum names[3]) {
    const GlChoice *operations[3];
    if (!gl_check_choices(gl, &stencil_operations, names, operations, COUNT_OF(operations)))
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

// ---- Constant colours, and clearing ----

// Colours are clamped as they are set, unless there can be floating-point targets.
static void set_color(const GlContext *gl, float to[4], const float from[4]) {
    bool is_unclamped =
        gl_is_es3(gl) || gl_has(gl, GL_EXT_COLOR_BUFFER_FLOAT) || gl_has(gl, GL_EXT_COLOR_BUFFER_HALF_FLOAT);
    for (int c = 0; c < 4; c++)
        to[c] = is_unclamped ? from[c] : float_saturate(from[c]);
}

void gl_blend_color(GlContext *gl, float red, float green, float blue, float alpha) {
    if (!gl_enter(gl, "blendColor"))
        return;
    set_color(gl, gl->state.blend_constant, (float[]){red, green, blue, alpha});
    gl_touch(gl, CHANGED_BLEND);
}

void gl_clear_color(GlContext *gl, float red, float green, float blue, float alpha) {
    if (!gl_enter(gl, "clearColor"))
        return;
    float color[] = {red, green, blue, alpha};
    if (UNLIKELY(gl->inspector))
        gl_inspect_clear_color(gl, color);
    set_color(gl, gl->state.clear_color, color);
}

void gl_clear_depth(GlContext *gl, float depth) {
    if (!gl_enter(gl, "clearDepth"))
        return;
    gl_note(gl, GL_SET_CLEAR_DEPTH, NULL, 0);
    gl->state.clear_depth = float_saturate(depth);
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
