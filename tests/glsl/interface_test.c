// Inputs and outputs in GLSL ES 3.00: their qualifiers and types, how they link, and transform feedback.
#include "glsl/support.h"

#define OUTPUTS "struct T { float x; mat2 m; }; out T s; out vec3 v[3]; flat out int n; out mat4 big[8];"

static GlslProgram *link_sources(const char *vertex, const char *fragment) {
    return try_link(compile(vertex_300, vertex), compile(fragment_300, fragment), NULL, 0);
}

static void assert_refused(const GlslProgram *program, const char *error) {
    assert_null(program);
    assert_contains(last_log(), error);
}

static GlslProgram *capture(bool is_separate, const char *const *names) {
    GlslLinkOptions options = {.captures = names, .captures_separately = is_separate};
    while (names[options.capture_count])
        options.capture_count++;
    return try_link_with(compile(vertex_globals_300, OUTPUTS), compile(fragment_300, MAIN), options);
}

#define INTERLEAVED(...) capture(false, (const char *[]){__VA_ARGS__, NULL})
#define SEPARATE(...) capture(true, (const char *[]){__VA_ARGS__, NULL})

static void qualifiers_have_their_order_and_places(void **state) {
    (void)state;
    CHECK_CASES(vertex_globals_300,
                {"invariant flat centroid out highp int x; layout(location = 3) in uvec2 y;", ACCEPTED},
                {"out flat int x;", "the order is"}, {"flat in int x;", "only a vertex shader's outputs"},
                {"centroid float x;", "only a vertex shader's outputs"},
                {"layout(location = 0) out vec4 x;", "only a vertex shader's inputs"},
                {"layout(location = 0) in vec4 x, y;", "only one variable"},
                {"layout(location = -1) in vec4 x;", "expected a location"},
                {"layout(binding = 0) uniform sampler2D x;", "uniform1i"},
                {"in vec4 x = vec4(0);", "initialiser"}, {"void g() { out vec4 x; }", "global scope"},
                {"invariant gl_Position;", ACCEPTED});
    CHECK_CASES(fragment_globals_300, {"invariant in vec4 x;", "only an output"},
                {"invariant gl_FragCoord;", "only an output"},
                {"in vec4 x; void g() { x++; }", "only reads"});
}

static void types_suit_their_roles(void **state) {
    (void)state;
    CHECK_CASES(vertex_globals_300, {"in bool x;", "bool"}, {"in vec4[2] x;", "cannot be an array"},
                {"in struct T { float x; } x;", "cannot be a structure"}, {"out uint x;", "flat"},
                {"out struct T { int n; } x;", "flat"}, {"out struct T { bool n; } x;", "bool"},
                {"out struct T { float n; } x[2];", "nor be in an array"},
                {"out struct T { float n[2]; } x;", "cannot hold arrays"}, {OUTPUTS, ACCEPTED});
    CHECK_CASES(fragment_globals_300, {"out mat2 x;", "a scalar, a vector"},
                {"out vec4 x, y;", "each needs a layout"},
                {"layout(location = 7) out vec4 x[2];", "out of range"},
                {"layout(location = 0) out vec4 x[2]; layout(location = 1) out vec4 y;", "taken by 'x'"},
                {"out vec4 x[2]; void g(int i) { x[i]; }", "only by a constant"},
                {"out vec4 x; void g(int i) { x[i]; }", ACCEPTED});
}

static void attributes_take_their_layout_before_their_binding(void **state) {
    (void)state;
    const GlslBinding bindings[] = {{"a", 5}, {"b", 2}};
    GlslShader *vertex =
        compile(vertex_300,
                "layout(location = 0) in vec4 idle; layout(location = 3) in ivec2 a; in uint b; in mat2x4 c;"
                "void main() { a; b; c; gl_InstanceID; }");
    const GlslProgram *program = try_link(vertex, compile(fragment_300, MAIN), bindings, COUNT_OF(bindings));
    assert_string_equal(print_program(program), "attribute ivec2 a: location 3\n"
                                                "attribute uint b: location 2\n"
                                                "attribute mat2x4 c: location 4\n"
                                                "attribute int gl_InstanceID: location -1\n");
    assert_int_equal(program->attribute_locations, 0x3C);
    assert_refused(link_sources("layout(location = 0) in mat2 a; layout(location = 1) in vec4 b;" MAIN, MAIN),
                   "overlaps 'a'");
    assert_refused(link_sources("layout(location = 15) in mat2 a;" MAIN, MAIN), "only 16");
}

static void varyings_match_and_keep_their_interpolation(void **state) {
    (void)state;
    const GlslProgram *program = link_sources(
        "out struct T { float x; } s; flat out ivec2 n; invariant out float c;" MAIN,
        "in struct T { float x; } s; flat in ivec2 n; centroid in float c; void main() { s; n; c; }");
    assert_int_equal(program->varying_words, 4);
    assert_memory_equal(program->interpolations,
                        ((uint8_t[]){GLSL_SMOOTH, GLSL_FLAT, GLSL_FLAT, GLSL_CENTROID}), 4);
    assert_refused(link_sources("flat out float x;" MAIN, "in float x; void main() { x; }"), "flat");
    assert_refused(
        link_sources("out struct T { float x; } s;" MAIN, "in struct T { float y; } s; void main() { s; }"),
        "other fields");
    assert_refused(link_sources("out mat2x4 m[9];" MAIN, "in mat2x4 m[9]; void main() { m; }"),
                   "too many varyings");
}

static void outputs_and_samplers_are_reflected(void **state) {
    (void)state;
    const GlslProgram *program = link_sources(
        MAIN, "layout(location = 1) out uvec2 ids[2]; layout(location = 4) out float idle;"
              "uniform lowp isampler3D a; uniform lowp samplerCubeShadow b; void main() { ids; a; b; }");
    assert_contains(print_program(program), "output uvec2 ids[2]: buffer 1\noutput float idle: buffer 4\n");
    assert_int_equal(program->color_outputs, 0x16);
    assert_int_equal(program->color_bases[2], GLSL_UINT);
    assert_int_equal(program->color_bases[4], GLSL_FLOAT);
    assert_memory_equal(
        program->samplers,
        ((GlslSampler[]){{GLSL_TEXTURE_3D, GLSL_INT, false, 2}, {GLSL_TEXTURE_CUBE, GLSL_FLOAT, true, 2}}),
        2 * sizeof(GlslSampler));
    assert_int_equal(link_sources(MAIN, "out vec4 color;" MAIN)->color_outputs, 1);
}

static void captures_name_outputs_and_their_parts(void **state) {
    (void)state;
    const GlslProgram *program = INTERLEAVED("v[2]", "s.m", "gl_Position", "v[0]");
    assert_string_equal(print_program(program), "capture vec3 v[2]: buffer 0\n"
                                                "capture mat2 s.m: buffer 0\n"
                                                "capture vec4 gl_Position: buffer 0\n"
                                                "capture vec3 v[0]: buffer 0\n");
    assert_memory_equal(program->captured_words, ((uint32_t[]){14, 0, 0, 0}), sizeof program->captured_words);
    const GlslCapture *captures = program->linkage->captures;
    assert_string_equal(captures[0].variable->name, "v");
    assert_int_equal(captures[0].first, 6);
    assert_int_equal(captures[1].first, 1);
    assert_int_equal(captures[1].count, 4);
    assert_null(captures[2].variable);
    assert_int_equal(INTERLEAVED("big")->captures[0].length, 8);

    program = SEPARATE("n", "gl_PointSize", "v[1]");
    assert_memory_equal(program->captured_words, ((uint32_t[]){1, 1, 3, 0}), sizeof program->captured_words);
    assert_int_equal(program->captures[2].location, 2);
}

static void bad_captures_fail_the_link(void **state) {
    (void)state;
    assert_refused(INTERLEAVED("none"), "no output of this name");
    assert_refused(INTERLEAVED(""), "no output of this name");
    assert_refused(INTERLEAVED("v[3]"), "no such element");
    assert_refused(INTERLEAVED("v[1"), "no such element");
    assert_refused(INTERLEAVED("v[99999999999999999999999]"), "no such element");
    assert_refused(INTERLEAVED("n[0]"), "no such element");
    assert_refused(INTERLEAVED("s.y"), "no such field");
    assert_refused(INTERLEAVED("s"), "it is a structure");
    assert_refused(INTERLEAVED("v", "v[1]"), "named twice");
    assert_refused(INTERLEAVED("gl_Position", "gl_Position"), "named twice");
    assert_refused(INTERLEAVED("big", "n"), "128 components");
    assert_refused(SEPARATE("v"), "4 components");
    assert_refused(SEPARATE("v[0]", "v[1]", "v[2]", "n", "s.x"), "too many varyings");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(qualifiers_have_their_order_and_places),
        TEST(types_suit_their_roles),
        TEST(attributes_take_their_layout_before_their_binding),
        TEST(varyings_match_and_keep_their_interpolation),
        TEST(outputs_and_samplers_are_reflected),
        TEST(captures_name_outputs_and_their_parts),
        TEST(bad_captures_fail_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
