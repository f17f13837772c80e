// The extensions that add qualifiers and built-in variables: what they accept, and what linking tells of
// them.
#include "glsl/support.h"

#define ENABLE(name) "#extension GL_" #name " : require\n"
#define ES300 "#version 300 es\n"
#define HIGHP "precision highp float;"
#define BODY(text) " void main() { " text " }"

#define DEPTH ES300 ENABLE(EXT_conservative_depth) HIGHP
#define DISTANCES ES300 ENABLE(ANGLE_clip_cull_distance) HIGHP
#define SAMPLES ES300 ENABLE(OES_sample_variables) HIGHP
#define INTERPOLATION                                                                                        \
    ES300 ENABLE(OES_shader_multisample_interpolation) ENABLE(NV_shader_noperspective_interpolation) HIGHP
#define VIEWS ES300 ENABLE(OVR_multiview2)
#define SECOND_100 ENABLE(EXT_blend_func_extended)
#define SECOND_300                                                                                           \
    ES300 ENABLE(EXT_blend_func_extended)                                                                    \
    HIGHP

static Setting vertex(const char *before) {
    return (Setting){GLSL_VERTEX, {.es3 = true, .webgl = true, .extensions = ~0U}, before, ""};
}

static Setting fragment(const char *before) {
    return (Setting){GLSL_FRAGMENT, vertex("").options, before, ""};
}

static const GlslProgram *link_sources(const char *vertex_source, const char *fragment_source) {
    return try_link(compile(vertex(""), vertex_source), compile(fragment(""), fragment_source), NULL, 0);
}

static void each_version_is_offered_its_own_extensions(void **state) {
    (void)state;
    CHECK_CASES(vertex(""),
                {"#if !GL_ANGLE_multi_draw || defined GL_OVR_multiview2\n#error\n#endif\n" MAIN, ACCEPTED},
                {ES300 "#if !GL_OVR_multiview2 || !GL_ANGLE_multi_draw || defined GL_EXT_frag_depth\n"
                       "#error\n#endif\n" MAIN,
                 ACCEPTED},
                {ENABLE(OVR_multiview2) MAIN, "needs #version 300 es"},
                {ES300 ENABLE(OVR_multiview) MAIN, "not supported"},
                {ES300 ENABLE(EXT_frag_depth) MAIN, "built in"});
    CHECK_CASES(with_extensions(vertex(ES300), 0),
                {"#ifdef GL_OVR_multiview2\n#error\n#endif\n" MAIN, ACCEPTED},
                {ENABLE(OVR_multiview2) MAIN, "call getExtension()"},
                {BODY("gl_DrawID;"), "and that extension enabled in the context"});
}

static void nothing_is_there_until_the_shader_enables_it(void **state) {
    (void)state;
    CHECK_CASES(vertex(ES300), {BODY("gl_DrawID;"), "#extension GL_ANGLE_multi_draw"},
                {BODY("gl_ViewID_OVR;"), "#extension GL_OVR_multiview2"},
                {"layout(num_views = 2) in;" MAIN, "#extension GL_OVR_multiview2"},
                {BODY("gl_ClipDistance[0] = 1.;"), "#extension GL_ANGLE_clip_cull_distance"},
                {"out float gl_CullDistance[2];" MAIN, "#extension GL_ANGLE_clip_cull_distance"},
                {BODY("gl_MaxClipDistances;"), "#extension GL_ANGLE_clip_cull_distance"},
                {"noperspective out float v;" MAIN, "#extension GL_NV_shader_noperspective_interpolation"},
                {"sample out float v;" MAIN, "#extension GL_OES_shader_multisample_interpolation"});
    CHECK_CASES(
        fragment(ES300 HIGHP), {"out float gl_FragDepth;" MAIN, "#extension GL_EXT_conservative_depth"},
        {"layout(depth_any) out float gl_FragDepth;" MAIN, "#extension GL_EXT_conservative_depth"},
        {BODY("gl_SampleID;"), "#extension GL_OES_sample_variables"},
        {BODY("gl_MaxSamples;"), "#extension GL_OES_sample_variables"},
        {"layout(location = 0, index = 0) out vec4 c;" MAIN, "#extension GL_EXT_blend_func_extended"},
        {"in float v;" BODY("interpolateAtCentroid(v);"), "#extension GL_OES_shader_multisample"},
        {"float interpolateAtCentroid(float x) { return x; }" BODY("interpolateAtCentroid(1.);"), ACCEPTED});
    CHECK_CASES(fragment(HIGHP), {BODY("gl_SecondaryFragColorEXT;"), "#extension GL_EXT_blend_func_extended"},
                {"float sample, noperspective;" MAIN, ACCEPTED});
}

static void depth_is_redeclared_before_its_use(void **state) {
    (void)state;
    CHECK_CASES(
        fragment(DEPTH),
        {"layout(depth_greater) out float gl_FragDepth; out vec4 c;" BODY("gl_FragDepth = 1.;"), ACCEPTED},
        {"layout(depth_less) out highp float gl_FragDepth;" MAIN, ACCEPTED},
        {"layout(depth_unchanged) out float gl_FragDepth;" MAIN, "invalid layout"},
        {BODY("gl_FragDepth = 1.;") "out float gl_FragDepth;", "before any use"},
        {"layout(depth_any) out vec2 gl_FragDepth;" MAIN, "as a float"},
        {"in float gl_FragDepth;" MAIN, "plain 'out'"}, {BODY("float gl_FragDepth;"), "plain 'out'"},
        {"layout(depth_any) out float depth;" MAIN, "only gl_FragDepth"},
        {"layout(depth_any) uniform;" MAIN, "only gl_FragDepth"}, {"in vec4 gl_FragCoord;" MAIN, "reserved"});
    compile(without_webgl(fragment(DEPTH)), "layout(depth_unchanged) out float gl_FragDepth;" MAIN);
}

static void interpolation_takes_only_inputs(void **state) {
    (void)state;
    CHECK_CASES(
        fragment(INTERPOLATION "in vec2 v, a[3]; uniform int i; uniform vec2 u;"),
        {"noperspective centroid in float x; noperspective sample in float y; flat sample in int z;" MAIN,
         ACCEPTED},
        {"flat noperspective in float x;" MAIN, "reserves"}, {"centroid sample in float x;" MAIN, "reserves"},
        {"noperspective in int x;" MAIN, "declare it flat"},
        {"sample out vec4 c;" MAIN, "take this qualifier"},
        {BODY("interpolateAtCentroid(v) + interpolateAtSample(a[i], i) + interpolateAtOffset(a[1], u);"),
         ACCEPTED},
        {BODY("interpolateAtCentroid(v.x);"), "own inputs"},
        {BODY("interpolateAtCentroid(u);"), "own inputs"},
        {BODY("interpolateAtCentroid(v + v);"), "own inputs"},
        {BODY("interpolateAtCentroid(gl_FragCoord);"), "own inputs"},
        {"void interpolateAtSample() {}" MAIN, "cannot be redefined"});
    CHECK_CASES(vertex(INTERPOLATION),
                {"in float v;" BODY("interpolateAtCentroid(v);"), "not available in a vertex"},
                {"sample in float v;" MAIN, "take this qualifier"});
}

static void perspective_must_match_but_sampling_need_not(void **state) {
    (void)state;
    const char *source = INTERPOLATION "noperspective out float v;" MAIN;
    assert_null(link_sources(source, INTERPOLATION "in float v;" BODY("v;")));
    assert_contains(last_log(), "noperspective, or neither");
    const GlslProgram *program =
        link_sources(source, INTERPOLATION "noperspective sample in float v;" BODY("v;"));
    assert_int_equal(program->interpolations[0], GLSL_NOPERSPECTIVE | GLSL_AT_SAMPLE);
    assert_true(program->runs_per_sample);
}

static void a_flat_sample_input_makes_a_shader_run_for_each_sample(void **state) {
    (void)state;
    const char *source = INTERPOLATION "flat out float v;" MAIN;
    const GlslProgram *program = link_sources(source, INTERPOLATION "flat sample in float v;" BODY("v;"));
    assert_int_equal(program->interpolations[0], GLSL_FLAT);
    assert_true(program->runs_per_sample);
    assert_false(link_sources(source, INTERPOLATION "flat centroid in float v;" BODY("v;"))->runs_per_sample);
}

static void only_a_samples_number_and_place_make_a_shader_run_for_each(void **state) {
    (void)state;
    CHECK_CASES(fragment(SAMPLES),
                {"int a[gl_MaxSamples]; uniform int i;" BODY("a[3]; gl_SampleMask[i] = 1;"), ACCEPTED},
                {BODY("gl_SampleMask[1] = 0;"), "out of range"},
                {BODY("gl_SampleMaskIn[0] = 0;"), "it is an input"},
                {BODY("const int n = gl_NumSamples;"), "constant expression"});
    CHECK_CASES(vertex(SAMPLES), {BODY("gl_SampleID;"), "not available in a vertex"});
    assert_true(link_sources(ES300 MAIN, SAMPLES BODY("gl_SampleID;"))->runs_per_sample);
    assert_true(
        link_sources(ES300 MAIN, SAMPLES "void unused() { gl_SamplePosition; }" MAIN)->runs_per_sample);
    assert_false(
        link_sources(ES300 MAIN, SAMPLES BODY("gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_NumSamples;"))
            ->runs_per_sample);
}

static void distances_are_sized_by_a_declaration_or_by_constant_indices(void **state) {
    (void)state;
    CHECK_CASES(
        vertex(DISTANCES "uniform int i;"),
        {BODY("gl_ClipDistance[gl_MaxClipDistances - 1] = 1.;"), ACCEPTED},
        {BODY("gl_ClipDistance[8] = 1.;"), "out of range"}, {BODY("gl_ClipDistance[i] = 1.;"), "no size yet"},
        {BODY("gl_CullDistance.length();"), "no size yet"},
        {BODY("float copy[8] = gl_ClipDistance;"), "no size yet"},
        {"out float gl_ClipDistance[3];" BODY("float copy[3] = gl_ClipDistance; gl_ClipDistance[i] = 1.;"),
         ACCEPTED},
        {"out float gl_ClipDistance[3];" BODY("gl_ClipDistance[3];"), "out of range"},
        {"out float gl_ClipDistance[9];" MAIN, "1 to 8 floats"},
        {"out float gl_ClipDistance;" MAIN, "1 to 8 floats"},
        {"flat out float gl_ClipDistance[1];" MAIN, "plain 'out'"},
        {"out float gl_ClipDistance[1]; out float gl_ClipDistance[1];" MAIN, "only once"},
        {"out float gl_ClipDistance[8];" BODY("gl_CullDistance[7] = 1.;"), ACCEPTED});
    CHECK_CASES(fragment(DISTANCES), {"in float gl_CullDistance[2];" BODY("gl_CullDistance[1];"), ACCEPTED},
                {BODY("gl_ClipDistance[0] = 1.;"), "it is an input"});
}

static void distances_follow_the_varyings_and_count_among_them(void **state) {
    (void)state;
    const char *source = DISTANCES "out vec3 v;" BODY("gl_CullDistance[0] = gl_ClipDistance[2] = 1.;");
    const GlslProgram *program = link_sources(source, DISTANCES "in vec3 v;" BODY("gl_CullDistance[0] * v;"));
    assert_contains(print_program(program), "gl_CullDistance: word 6");
    assert_int_equal(program->first_distance_word, 3);
    assert_int_equal(program->clip_distance_count, 3);
    assert_int_equal(program->cull_distance_count, 1);
    assert_int_equal(program->varying_words, 7);

    assert_null(link_sources(source, DISTANCES BODY("gl_ClipDistance[1];")));
    assert_contains(last_log(), "2 elements, but the vertex shader 3");
    assert_null(link_sources(ES300 MAIN, DISTANCES BODY("gl_ClipDistance[0];")));
    assert_null(link_sources(DISTANCES "out vec4 v[32];" BODY("gl_ClipDistance[0] = 1.;"),
                             ES300 HIGHP "in vec4 v[32];" BODY("v[0];")));
    assert_contains(last_log(), "too many varyings");
}

static void a_second_color_goes_with_one_draw_buffer(void **state) {
    (void)state;
    CHECK_CASES(
        fragment(SECOND_100),
        {BODY("gl_FragData[0] = gl_SecondaryFragDataEXT[gl_MaxDualSourceDrawBuffersEXT - 1];"), ACCEPTED},
        {BODY("gl_SecondaryFragDataEXT[1];"), "out of range"},
        {BODY("gl_FragColor = gl_SecondaryFragDataEXT[0];"), "cannot use both"},
        {BODY("gl_FragData[0] = gl_SecondaryFragColorEXT;"), "cannot use both"});
    CHECK_CASES(
        fragment(SECOND_300), {BODY("gl_SecondaryFragColorEXT;"), "undeclared"},
        {"layout(index = 1) out vec4 c;" MAIN, "has a location"},
        {"layout(location = 0, index = 2) out vec4 c;" MAIN, "0 or 1"},
        {"layout(location = 1, index = 1) out vec4 c;" MAIN, "only location 0"},
        {"layout(location = 0, index = 1) out vec4 c[2];" MAIN, "only location 0"},
        {"layout(location = 0, index = 1) out vec4 c; layout(index = 1, location = 0) out vec4 d;" MAIN,
         "is taken"},
        {"out vec4 c; layout(location = 0, index = 1) out vec4 d;" MAIN, "each needs a layout"});

    const GlslProgram *program = link_sources(
        MAIN, SECOND_100 ENABLE(EXT_draw_buffers) BODY("gl_FragColor = gl_SecondaryFragColorEXT = vec4(1);"));
    assert_true(program->has_second_color);
    assert_int_equal(program->color_outputs, 1);
    assert_false(
        link_sources(MAIN, SECOND_100 BODY("gl_FragColor = gl_SecondaryFragColorEXT;"))->has_second_color);
    program = link_sources(ES300 MAIN,
                           SECOND_300 "layout(location = 0, index = 1) out vec4 c;" BODY("c = vec4(1);"));
    assert_true(program->has_second_color);
    assert_int_equal(program->color_outputs, 0);
    assert_null(
        link_sources(ES300 MAIN, SECOND_300
                     "layout(location = 0, index = 1) out vec4 c; layout(location = 1) out vec4 d;" BODY(
                         "c = d = vec4(1);")));
    assert_contains(last_log(), "only draw buffer 0");
}

static void the_draw_and_the_view_are_no_active_uniforms(void **state) {
    (void)state;
    CHECK_CASES(
        vertex(VIEWS), {"layout(num_views = 2) in; layout(num_views = 2) in;" MAIN, ACCEPTED},
        {"layout(num_views = 2) in; layout(num_views = 3) in;" MAIN, "as 2 before"},
        {"layout(num_views = 0) in;" MAIN, "from 1 to 4"}, {"layout(num_views = 5) in;" MAIN, "from 1 to 4"},
        {"layout(num_views = 2) out;" MAIN, "stand alone"},
        {"layout(num_views = 2) in vec4 a;" MAIN, "stand alone"},
        {BODY("layout(num_views = 2) in;"), "global scope"}, {BODY("gl_ViewID_OVR = 1u;"), "cannot modify"});
    CHECK_CASES(fragment(VIEWS), {"layout(num_views = 2) in;" MAIN, "not available in a fragment"});
    CHECK_CASES(fragment(ENABLE(ANGLE_multi_draw)), {BODY("gl_DrawID;"), "not available in a fragment"});

    const GlslProgram *program =
        link_sources(VIEWS "layout(num_views = 3) in;" BODY("gl_ViewID_OVR;"), VIEWS BODY("gl_ViewID_OVR;"));
    assert_int_equal(program->view_count, 3);
    assert_int_equal(program->uniform_count, 0);
    assert_false(program->uses_draw_id);
    program = link_sources(ENABLE(ANGLE_multi_draw) BODY("gl_DrawID;"), MAIN);
    assert_true(program->uses_draw_id);
    assert_int_equal(program->view_count + program->uniform_count + program->attribute_count, 0);
}

static void the_translated_source_shows_what_was_compiled(void **state) {
    (void)state;
    const GlslShader *shader =
        compile(fragment(INTERPOLATION),
                "noperspective sample in float v;\n#define X gl_FragCoord.x\n" BODY("v * X;"));
    Arena scratch = {0};
    const char *text = glsl_translated_source(&scratch, shader);
    assert_contains(text, "noperspective sample input float v");
    assert_contains(text, "(v * gl_FragCoord.x)");
    arena_free(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_version_is_offered_its_own_extensions),
        TEST(nothing_is_there_until_the_shader_enables_it),
        TEST(depth_is_redeclared_before_its_use),
        TEST(interpolation_takes_only_inputs),
        TEST(perspective_must_match_but_sampling_need_not),
        TEST(a_flat_sample_input_makes_a_shader_run_for_each_sample),
        TEST(only_a_samples_number_and_place_make_a_shader_run_for_each),
        TEST(distances_are_sized_by_a_declaration_or_by_constant_indices),
        TEST(distances_follow_the_varyings_and_count_among_them),
        TEST(a_second_color_goes_with_one_draw_buffer),
        TEST(the_draw_and_the_view_are_no_active_uniforms),
        TEST(the_translated_source_shows_what_was_compiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
