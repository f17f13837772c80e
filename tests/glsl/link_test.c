// Linking: matching the two shaders, the places of their variables, and reflection.
#include "glsl/support.h"

#define DRAW_BUFFERS "\n#extension GL_EXT_draw_buffers : require\n"

static GlslProgram *link_sources(const char *vertex, const char *fragment) {
    Setting setting = with_extensions(fragment_globals, GLSL_EXT_DRAW_BUFFERS);
    setting.after = "";
    return try_link(compile(vertex_shader, vertex), compile(setting, fragment), NULL, 0);
}

static void assert_links(const char *vertex, const char *fragment) {
    if (!link_sources(vertex, fragment))
        fail_msg("%s", last_log());
}

static void assert_refused(const char *vertex, const char *fragment, const char *error) {
    assert_null(link_sources(vertex, fragment));
    assert_contains(last_log(), error);
}

static GlslPlace place_of(const GlslProgram *program, GlslStage stage, const char *name) {
    return program->linkage->places[stage][find_variable(program->shaders[stage], name)->id];
}

static void uniforms_are_flattened_and_shared(void **state) {
    (void)state;
    const GlslProgram *program =
        link_sources("uniform mat3 m; uniform float idle, late; uniform sampler2D both; void main() { m; "
                     "both; gl_DepthRange; }",
                     "struct L { vec3 colour; samplerCube map; bool on[2]; }; uniform L lights[2];"
                     "uniform highp float late; uniform sampler2D both; uniform highp mat3 m; void main() { "
                     "lights; late; both; gl_DepthRange; m; }");
    assert_string_equal(print_program(program), "uniform mat3 m: word 5\n"
                                                "uniform sampler2D both: sampler 0\n"
                                                "uniform float gl_DepthRange.near: word 0\n"
                                                "uniform float gl_DepthRange.far: word 1\n"
                                                "uniform float gl_DepthRange.diff: word 2\n"
                                                "uniform vec3 lights[0].colour: word 14\n"
                                                "uniform samplerCube lights[0].map: sampler 1\n"
                                                "uniform bool lights[0].on[2]: word 17\n"
                                                "uniform vec3 lights[1].colour: word 19\n"
                                                "uniform samplerCube lights[1].map: sampler 2\n"
                                                "uniform bool lights[1].on[2]: word 22\n"
                                                "uniform float late: word 24\n");
    assert_int_equal(program->uniform_words, 25);
    assert_int_equal(program->sampler_count, 3);
    assert_int_equal(program->samplers[0].stages, 1 << GLSL_VERTEX | 1 << GLSL_FRAGMENT);
    assert_int_equal(program->samplers[2].stages, 1 << GLSL_FRAGMENT);
    assert_int_equal(program->samplers[2].texture, GLSL_TEXTURE_CUBE);
    assert_int_equal(place_of(program, GLSL_FRAGMENT, "m").offset, GLSL_BUILTIN_WORDS);
    assert_int_equal(place_of(program, GLSL_FRAGMENT, "lights").sampler, 1);
    assert_int_equal(place_of(program, GLSL_VERTEX, "gl_DepthRange").offset, 0);
    assert_int_equal(place_of(program, GLSL_VERTEX, "idle").offset, GLSL_NOWHERE);
}

static void uniforms_must_agree(void **state) {
    (void)state;
    assert_refused("uniform vec2 u;" MAIN, "uniform vec3 u;" MAIN,
                   "as 'vec3', but the vertex shader as 'vec2'");
    assert_refused("uniform bool u[2];" MAIN, "uniform bool u[3];" MAIN, "'bool[3]'");
    assert_refused("uniform float u; void main() { u; }", "uniform float u; void main() { u; }",
                   "precision mediump, but the vertex shader highp");
    assert_refused("uniform struct S { bool a; } u;" MAIN, "uniform struct S { bool b; } u;" MAIN,
                   "other fields");
    assert_refused("uniform struct S { int a; } u; void main() { u; }",
                   "uniform struct S { int a; } u; void main() { u; }", "other precisions");
    assert_links("uniform float u; void main() { u; }", "uniform float u;" MAIN);
    assert_links("uniform highp sampler2D t; void main() { t; }", "uniform sampler2D t; void main() { t; }");
    assert_links("attribute float u; void main() { u; }", "uniform float u; void main() { u; }");
}

static void only_varyings_that_are_read_get_words(void **state) {
    (void)state;
    const GlslProgram *program = link_sources(
        "varying vec3 unread, first; varying mat2 unwritten[2]; void main() { unread = first; }",
        "varying vec3 unread, first, absent; varying mat2 unwritten[2]; void main() { first; unwritten; }");
    assert_string_equal(print_program(program),
                        "varying vec3 first: word 0\nvarying mat2[2] unwritten: word 3\n");
    assert_int_equal(program->varying_words, 11);
    assert_int_equal(place_of(program, GLSL_VERTEX, "unwritten").offset, 3);
    assert_int_equal(place_of(program, GLSL_VERTEX, "unread").offset, GLSL_NOWHERE);
}

static void varyings_must_agree(void **state) {
    (void)state;
    assert_refused("varying vec4 v_color;" MAIN, "\nvarying vec4 v_colour; void main() { v_colour; }",
                   "ERROR: 0:2: 'v_colour' : the fragment shader reads this varying, but the vertex shader "
                   "does not declare it; did you mean 'v_color'?\n");
    assert_refused("varying vec2 v;" MAIN, "varying vec3 v; void main() { v; }", "as 'vec3'");
    assert_links("invariant varying vec2 v;" MAIN, "varying vec3 v;" MAIN);
    assert_refused(MAIN, "varying vec3 v; void unused() { v; }" MAIN, "does not declare it");
    assert_refused("invariant varying vec2 v;" MAIN, "varying vec2 v; void main() { v; }", "invariant");
    assert_links("#pragma STDGL invariant(all)\nvarying vec2 v;" MAIN,
                 "varying vec2 v; invariant v; void main() { v; }");
    assert_refused(MAIN, "invariant gl_FragCoord; void main() { gl_FragCoord; }", "gl_Position");
    assert_refused(MAIN, "invariant gl_PointCoord; void main() { gl_PointCoord; }", "gl_PointSize");
    assert_links("invariant gl_Position;" MAIN, "invariant gl_FragCoord; void main() { gl_FragCoord; }");
    assert_links("#pragma STDGL invariant(all)\nvoid main() { gl_Position = vec4(0); }",
                 "invariant gl_FragCoord; void main() { gl_FragCoord; }");
}

static void variables_must_pack(void **state) {
    (void)state;
    static const struct {
        const char *varyings;
        bool fits;
    } sets[] = {
        {"vec4 a[30]; varying vec4 b, c, d;", false},
        {"vec4 a[29]; varying vec4 b, c, d;", true},
        {"vec3 a[32]; varying float b[30], c, d;", true},
        {"vec3 a[31]; varying vec2 b, c, d;", false},
        {"vec2 a[32], b[30], c, d;", true},
        {"vec2 a[17], b[17], c[17], d;", false},
        {"mat2 a[13], b, c, d;", true},
        {"mat2 a[14], b, c, d;", false},
        {"float a[32], b[32], c[32], d[32];", true},
        {"float a[33], b, c, d;", false},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        Text source = new_text();
        text_print(&source, "varying %s void main() { a; b; c; d; }", sets[i].varyings);
        if (sets[i].fits)
            assert_links(text_string(&source), text_string(&source));
        else
            assert_refused(text_string(&source), text_string(&source), "too many varyings");
    }
    assert_links("uniform vec4 u[4096], idle; void main() { u; }", MAIN);
    assert_refused("uniform float u[4097]; void main() { u; }", MAIN, "vertex shader has too many uniforms");
    assert_refused(MAIN, "uniform struct { vec3 v; } u[4097]; void main() { u; }", "too many uniforms");
    assert_refused(MAIN, "uniform sampler2D t[33]; void main() { t; }", "too many samplers");
}

static void attributes_take_free_locations(void **state) {
    (void)state;
    GlslShader *vertex = compile(
        vertex_shader,
        "attribute vec2 a, idle, b; attribute mat3 m; attribute float c; void main() { a; b; m; c; }");
    GlslShader *fragment = compile(fragment_shader, MAIN);
    const GlslProgram *program = try_link(vertex, fragment, (GlslBinding[]){{"b", 2}, {"idle", 2}}, 2);
    assert_string_equal(print_program(program), "attribute vec2 a: location 0\n"
                                                "attribute vec2 b: location 2\n"
                                                "attribute mat3 m: location 3\n"
                                                "attribute float c: location 1\n");
    assert_int_equal(program->attribute_locations, 0x3F);
    assert_int_equal(place_of(program, GLSL_VERTEX, "m").offset, 3);

    assert_null(try_link(vertex, fragment, (GlslBinding[]){{"m", 1}, {"c", 3}}, 2));
    assert_contains(last_log(), "overlaps 'm'");
    assert_null(try_link(vertex, fragment, (GlslBinding[]){{"m", 14}}, 1));
    assert_contains(last_log(), "there are only 16");
    assert_refused("attribute mat4 a, b, c, d, e; void main() { a; b; c; d; e; }", MAIN,
                   "too many attributes");
}

static void color_outputs_are_those_written(void **state) {
    (void)state;
    static const struct {
        const char *fragment;
        uint32_t outputs;
    } cases[] = {
        {MAIN, 0},
        {"void main() { gl_FragColor.x = 1.; }", 1},
        {"void main() { gl_FragData[0].x = 1.; }", 1},
        {DRAW_BUFFERS "void main() { gl_FragColor.x = 1.; }", 0xFF},
        {DRAW_BUFFERS "void main() { gl_FragData[1].x = gl_FragData[2].x; gl_FragData[1 + 2]++; }", 0x0A},
        {DRAW_BUFFERS "void main() { for (int k = 0; k < gl_MaxDrawBuffers; k++) gl_FragData[k]++; }", 0xFF},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(link_sources(MAIN, cases[i].fragment)->color_outputs, cases[i].outputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(uniforms_are_flattened_and_shared),
        TEST(uniforms_must_agree),
        TEST(only_varyings_that_are_read_get_words),
        TEST(varyings_must_agree),
        TEST(variables_must_pack),
        TEST(attributes_take_free_locations),
        TEST(color_outputs_are_those_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
