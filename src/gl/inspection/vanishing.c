// Puts into words the step at which a draw vanished. That is normal in a working scene, so it counts only if
// the picture is blank, unless no change of view or time could bring the draw back.
#include "gl/inspection/inspector.h"

#include <inttypes.h>
#include <math.h>

typedef struct Account {
    GlFinding finding;
    bool is_plain; // A reason that holds in any scene.
} Account;

static const char *primitives_of(GlCase *c) {
    static const char *const names[] = {"point", "line", "triangle"};
    const char *name = names[inspect_corners(c->subject.draw.mode) - 1];
    uint64_t count = c->funnel.survey.primitives;
    return count == 1 ? gl_phrase(c, "the %s is", name)
                      : gl_phrase(c, "all %" PRIu64 " %ss are", count, name);
}

static bool has_matrix(const GlCase *c) {
    const GlslProgram *glsl = c->executable->glsl;
    for (uint32_t i = 0; i < glsl->uniform_count; i++)
        if (glsl->uniforms[i].shape.columns > 1)
            return true;
    return false;
}

static bool is_flat(const InspectSurvey *survey) {
    return survey->low[2] == survey->high[2] && survey->low[3] == 1 && survey->high[3] == 1;
}

// Where gl_Position is written, if its component can come from nothing but the shader's own text.
static GlShaderPlace origin_of(const GlCase *c, uint32_t component) {
    const GlslProgram *glsl = c->executable->glsl;
    bool is_own = !glsl->block_count && !c->culprit;
    for (uint32_t left = glsl->attribute_locations; left; left &= left - 1) {
        const DeviceAttribute *attribute = &c->subject.state.attributes[__builtin_ctz(left)];
        is_own &= attribute->buffer && attribute->size <= component;
    }
    const GlslShader *vertex = glsl->shaders[GLSL_VERTEX];
    for (uint32_t id = 0; id < vertex->variable_count; id++)
        is_own &= vertex->variables[id]->storage != GLSL_STORAGE_UNIFORM || !vertex->variables[id]->is_used;
    return gl_place_of_write(c, GLSL_VERTEX, is_own ? vertex->builtins[GLSL_VAR_POSITION] : NULL);
}

static Account account_for_empty(GlCase *c) {
    const DeviceDraw *draw = &c->subject.draw;
    uint32_t corners = inspect_corners(draw->mode);
    if (!draw->instances)
        return (Account){{.message = "the number of instances is 0, so nothing is drawn"}};
    return (Account){
        {.message = gl_phrase(c, "the count is %u, but a %s needs %u %s, so nothing is drawn", draw->count,
                              corners == 3 ? "triangle" : (corners == 2 ? "line" : "point"), corners,
                              corners > 1 ? "vertices" : "vertex"),
         .fix = "pass the number of vertices or indices as the count"},
        draw->count > 0};
}

static Account account_for_clipping(GlCase *c) {
    const InspectSurvey *survey = &c->funnel.survey;
    const float *low = survey->low, *high = survey->high;
    const char *all = primitives_of(c);
    if (low[3] == 0 && high[3] == 0)
        return (Account){
            {.message = gl_phrase(c, "%s clipped, because gl_Position's w is 0 at every vertex", all),
             .fix = "give a position a w of 1.0, as in vec4(position, 1.0), and check its matrices",
             .shader = origin_of(c, 3)},
            !has_matrix(c)};
    if (survey->sides & INSPECT_BEHIND)
        return (Account){
            {.message = gl_phrase(c,
                                  "%s behind the camera and so clipped: gl_Position's w runs from "
                                  "%g to %g, and must be above 0",
                                  all, low[3], high[3]),
             .fix = "the camera looks towards negative z: move the object there, or turn the camera, "
                    "and multiply in the order projection * view * model * position"}};
    if (survey->sides & (INSPECT_NEAR | INSPECT_FAR)) {
        bool is_near = survey->sides & INSPECT_NEAR;
        return (Account){
            {.message = gl_phrase(c,
                                  "%s clipped by the %s plane: z / w runs from %g to %g, outside "
                                  "clip space's -1 to 1",
                                  all, is_near ? "near" : "far", low[2], high[2]),
             .fix = "bring the object between the projection's near and far planes; without a "
                    "projection, keep z from -1 to 1",
             .shader = origin_of(c, 2)}};
    }
    return (Account){
        {.message = gl_phrase(c,
                              "%s outside the view and so clipped: x runs from %g to %g and y from "
                              "%g to %g, but only -1 to 1 of clip space is seen",
                              all, low[0], high[0], low[1], high[1]),
         .fix = has_matrix(c) ? "check the matrices, their order, and where the camera points"
                              : "scale the positions to clip space; from pixels, that is position / "
                                "size * 2.0 - 1.0"}};
}

static Account account_for_degenerate(GlCase *c) {
    const float *low = c->funnel.survey.low, *high = c->funnel.survey.high;
    if (low[0] == high[0] && low[1] == high[1])
        return (Account){
            {.message = gl_phrase(c, "%s degenerate: every vertex is at the same place, (%g, %g)",
                                  primitives_of(c), low[0], low[1]),
             .fix = "check the buffer's data, the attribute's pointer, and any scale or matrix"}};
    return (Account){
        {.message =
             gl_phrase(c, "%s degenerate, with no area: the corners lie on one line", primitives_of(c)),
         .fix = "check the vertices and indices, and vertexAttribPointer's size, stride and offset"}};
}

static Account account_for_culling(GlCase *c) {
    const GlState *state = &c->gl->state;
    const InspectSurvey *survey = &c->funnel.survey;
    bool is_clockwise = (state->culled_faces->name == GL_BACK) != state->front_face->value;
    GlFinding finding = {.blamed = gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_CULL),
                         .related = {{gl_case_setter(c, GL_SET_FACES, 0), "the faces were chosen here"}}};
    const char *all =
        survey->fates[INSPECT_CULLED] == survey->primitives ? primitives_of(c) : "all triangles in view are";
    if (state->culled_faces->name == GL_FRONT_AND_BACK) {
        finding.message = gl_phrase(c, "%s culled, because cullFace is FRONT_AND_BACK", all);
        finding.fix = "cull BACK alone";
        return (Account){finding, true};
    }
    // Back faces alone, on both sides of the eye.
    if (survey->low[3] < 0 && survey->high[3] > 0 && state->culled_faces->name == GL_BACK)
        return (Account){
            {.message = gl_phrase(
                 c, "%s culled as back faces: the shape lies around the camera, which is inside it", all),
             .fix = "move the camera back, or the shape away from it"}};
    finding.message =
        gl_phrase(c, "%s culled: CULL_FACE is on, and corners that wind %s on screen make a %s face", all,
                  is_clockwise ? "clockwise" : "counter-clockwise",
                  state->culled_faces->name == GL_BACK ? "back" : "front");
    finding.fix = "reverse the order of the vertices, change frontFace, or leave CULL_FACE off";
    // To cull front faces is one half of drawing both sides in turn.
    return (Account){finding, !has_matrix(c) && is_flat(survey) && state->culled_faces->name == GL_BACK};
}

static Account account_for_rect(GlCase *c, const char *name, Rect rect, GlSetting setting) {
    const DeviceTargets *targets = &c->subject.state.targets;
    return (Account){
        {.message = gl_phrase(c,
                              "the %s, %d by %d at (%d, %d), leaves none of the draw on the target "
                              "of %u by %u",
                              name, rect.width, rect.height, rect.x, rect.y, targets->width, targets->height),
         .fix = "give it in pixels from the bottom left corner, as x, y, width and height",
         .blamed = gl_case_setter(c, setting, 0)}};
}

static Account account_for_depth(GlCase *c) {
    const GlContext *gl = c->gl;
    const char *function = gl_phrase(c, "%s", GL_NAME_OF(gl->state.depth_compare->name));
    GlCall clear = gl_setter_of(gl, GL_SET_DEPTH_CLEARED, c->framebuffer, 0);
    GlCall chosen = gl_case_setter(c, GL_SET_DEPTH_FUNCTION, 0);
    if (gl_setter_of(gl, GL_SET_DEPTH_WRITTEN, c->framebuffer, 0) <= clear) {
        bool is_far = gl->state.clear_depth == 1;
        return (Account){{.message = gl_phrase(c,
                                               "every fragment fails the depth test (%s) against the cleared "
                                               "depth of %g",
                                               function, is_far || !clear ? 1 : gl->state.clear_depth),
                          .fix = "clear the depth to 1, test with LESS or LEQUAL, and keep z below the far "
                                 "plane; a perspective's near plane must be above 0",
                          .blamed = is_far ? chosen : gl_case_setter(c, GL_SET_CLEAR_DEPTH, 0)}};
    }
    InspectDraw trial = c->subject;
    trial.state.tests.depth_compare = COMPARE_EQUAL;
    if (c->subject.state.tests.depth_compare == COMPARE_LESS &&
        inspect_count(c->lab, &trial) == c->funnel.after_stencil)
        return (Account){{.message =
                              "every fragment fails the depth test (LESS), because it has exactly the same "
                              "depth as what was drawn there before",
                          .fix = "move it nearer, or call gl.depthFunc(gl.LEQUAL)"},
                         true};
    return (Account){
        {.message = gl_phrase(c, "every fragment fails the depth test (%s): earlier draws hide it", function),
         .fix = "move it nearer, or clear the depth buffer before it"}};
}

static Account account_for(GlCase *c, InspectStep step) {
    const GlState *state = &c->gl->state;
    const GlStencil *stencil = &state->stencil[FACE_FRONT];
    switch (step) {
    case INSPECT_STEP_EMPTY:
        return account_for_empty(c);
    case INSPECT_STEP_NOT_FINITE:
        return (Account){
            {.message = gl_phrase(c, "%s lost, because gl_Position is NaN or infinite", primitives_of(c)),
             .fix = "look for undefined or NaN in the buffer's data, and for a division by zero"},
            true};
    case INSPECT_STEP_CLIPPED:
        return account_for_clipping(c);
    case INSPECT_STEP_DEGENERATE:
        return account_for_degenerate(c);
    case INSPECT_STEP_CULLED:
        return account_for_culling(c);
    case INSPECT_STEP_RASTERIZER_DISCARD:
        return (Account){{.message = "RASTERIZER_DISCARD is on, so nothing is drawn",
                          .fix = "disable it after the transform feedback",
                          .blamed = gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_DISCARD)}};
    case INSPECT_STEP_VIEWPORT:
        return account_for_rect(c, "viewport", state->viewport, GL_SET_VIEWPORT);
    case INSPECT_STEP_NO_COVERAGE:
        return (Account){
            {.message = gl_phrase(c,
                                  "%s too small or thin to cover a pixel: x runs from %g to %g and "
                                  "y from %g to %g, in a viewport of %d by %d",
                                  primitives_of(c), c->funnel.survey.low[0], c->funnel.survey.high[0],
                                  c->funnel.survey.low[1], c->funnel.survey.high[1], state->viewport.width,
                                  state->viewport.height),
             .fix = "scale it up: the view runs from -1 to 1"}};
    case INSPECT_STEP_SCISSORED:
        return account_for_rect(c, "scissor box", state->scissor, GL_SET_SCISSOR);
    case INSPECT_STEP_DISCARDED:
        return (Account){{.message = "the fragment shader discards every fragment",
                          .fix = "check the condition of its discard, and the values that it tests"}};
    case INSPECT_STEP_STENCIL:
        return (Account){
            {.message = gl_phrase(c, "every fragment fails the stencil test (%s, reference %d, mask 0x%X)",
                                  GL_NAME_OF(stencil->compare->name), stencil->reference,
                                  stencil->read_mask & UINT8_MAX),
             .fix = "write the stencil first, with a stencilOp such as REPLACE",
             .blamed = gl_case_setter(c, GL_SET_STENCIL_FUNCTION, 0)}};
    case INSPECT_STEP_DEPTH:
        return account_for_depth(c);
    default:
        return (Account){{.message = "colorMask is false for every channel, so the draw writes no colour",
                          .fix = "call gl.colorMask(true, true, true, true) before the draw",
                          .blamed = gl_case_setter(c, GL_SET_COLOR_MASK, 0)}};
    }
}

void gl_examine_vanishing(GlCase *c) {
    InspectStep step = gl_case_funnel(c)->vanished;
    if (!step)
        return;
    Account account = account_for(c, step);
    account.finding.kind = inspect_step_name(step);
    gl_suspect_outcome(c, account.is_plain ? gl_certainty_by_hand(c) : GL_IF_BLANK, account.finding);
}

// ---- Draws whose fragments pass ----

// A flat shape has one side, so a hole that culling makes in it is a triangle that winds the wrong way.
static bool has_culled_hole(GlCase *c, const InspectSurvey *survey) {
    if (!survey->fates[INSPECT_CULLED] || !is_flat(survey) || !inspect_has_color(&c->subject))
        return false;
    InspectDraw trial = c->subject;
    trial.state.raster.culled_faces = 0;
    return inspect_swatch(c->lab, &trial, false).pixels > gl_case_swatch(c)->pixels;
}

void gl_examine_losses(GlCase *c) {
    if (c->link->is_reflected || c->culprit || !gl_needs_retrial(c, "partly-lost"))
        return;
    InspectSurvey survey = inspect_survey(gl_case_geometry(c), &c->subject.state.raster);
    GlFinding finding = {.kind = "partly-lost"};
    if (survey.fates[INSPECT_NOT_FINITE]) {
        finding.message = gl_phrase(
            c, "%" PRIu64 " of the %" PRIu64 " primitives are lost, because gl_Position is NaN or infinite",
            survey.fates[INSPECT_NOT_FINITE], survey.primitives);
        finding.fix = "look for undefined or NaN in the buffer's data, and for a division by zero";
    } else if (has_culled_hole(c, &survey)) {
        finding.message = gl_phrase(c,
                                    "%" PRIu64 " of a flat shape's %" PRIu64
                                    " triangles are culled, because they wind the other way from the rest",
                                    survey.fates[INSPECT_CULLED], survey.primitives);
        finding.fix = "list every triangle's corners in the same order, counter-clockwise by default";
        gl_relate(&finding, gl_case_setter(c, GL_SET_CAPABILITY, GL_CAN_CULL), "culling was enabled here");
    } else {
        return;
    }
    gl_suspect(c, 0, GL_SURE, finding);
}
