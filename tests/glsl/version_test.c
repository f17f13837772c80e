// Choosing a version: the #version line, the words and numbers that differ, and GLSL ES 1.00 in WebGL 2.
#include "glsl/support.h"

static void version_300_needs_its_context_and_the_first_line(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"#version 300 es\n" MAIN, "needs WebGL 2"});
    CHECK_CASES(in_webgl2(vertex_shader), {"#version 300 es\n" MAIN, ACCEPTED},
                {"\xEF\xBB\xBF /**/ #version 300 es\r\n" MAIN, ACCEPTED},
                {"\n#version 300 es\n" MAIN, "very first line"},
                {"#version 300\n" MAIN, "write #version 300 es"}, {"#version 310 es\n" MAIN, "unsupported"},
                {"#version 300 es x\n" MAIN, "unexpected text"});
    assert_int_equal(compile(vertex_300, MAIN)->version, 300);
    assert_int_equal(compile(in_webgl2(vertex_shader), MAIN)->version, 100);
}

static void the_preprocessor_follows_the_version(void **state) {
    (void)state;
    CHECK_CASES(with_extensions(fragment_globals_300, GLSL_EXT_FRAG_DEPTH),
                {"\n#if __VERSION__ != 300u || defined GL_EXT_frag_depth\n#error\n#endif\n", ACCEPTED},
                {"\n#def\\\nine A fl\\\noat\nA x; // \\\n$\n", ACCEPTED},
                {"\n#extension all : warn\n", "before any code"},
                {"\n#pragma STDGL invariant(all)\n", "only a vertex shader"});
    CHECK_CASES(with_extensions(vertex_globals_300, GLSL_EXT_FRAG_DEPTH),
                {"#extension GL_EXT_frag_depth : require\n", "built in"},
                {"#extension GL_EXT_frag_depth : enable\n", ACCEPTED},
                {"#pragma STDGL invariant(all)\n", ACCEPTED});
}

static void words_and_numbers_follow_the_version(void **state) {
    (void)state;
    CHECK_CASES(fragment_body_300,
                {"1u + 0xFU + 017u; 1.f + .5F + 1e3f; 4294967295; float packed, texture2D;", ACCEPTED},
                {"1f;", "as in 1.0"}, {"1.u;", "invalid number"}, {"4294967296u;", "overflow"},
                {"float sample;", "GLSL ES 3.00 reserves"}, {"varying float x;", "write in or out"},
                {"texture2D(t, v2);", "calls it texture"}, {"gl_FragColor = v4;", "out vec4 color"},
                {"gl_FragDepth = f;", ACCEPTED}, {"gl_FragDepthEXT = f;", "calls it gl_FragDepth"},
                {"gl_VertexID;", "not available in a fragment"}, {"gl_MaxVaryingVectors;", "undeclared"});
    CHECK_CASES(in_webgl2(fragment_body), {"float sample, layout, uint, isampler2D, round;", ACCEPTED},
                {"1u;", "no suffix"}, {"round(f);", "needs GLSL ES 3.00"},
                {"a.length();", "needs GLSL ES 3.00"}, {"float[1](f);", "need GLSL ES 3.00"},
                {"gl_MinProgramTexelOffset;", "undeclared"});
}

static void version_100_stays_restricted_in_webgl_2(void **state) {
    (void)state;
    CHECK_CASES(in_webgl2(fragment_body), {"while (b) {}", "without #version 300 es"},
                {"a[i];", "must be constant"},
                {"for (int k = 0; k < 1; k++) gl_FragData[k] = v4;", "only by a constant"},
                {"gl_FragData[1] = v4;", "out of range"}, {"dFdx(f);", "#version 300 es"},
                {"a, f;", "WebGL 2 does not allow"}, {"float x[gl_MaxDrawBuffers]; x[7];", ACCEPTED},
                {repeat("int ", "x", 1024, ";", "", ""), ACCEPTED},
                {repeat("int ", "x", 1025, ";", "", ""), "the limit is 1024"});
    CHECK_CASES(in_webgl2(fragment_globals), {"uniform B { float x; };", "need GLSL ES 3.00"});
}

static void versions_do_not_link_together(void **state) {
    (void)state;
    assert_null(try_link(compile(vertex_300, MAIN), compile(in_webgl2(fragment_shader), MAIN), NULL, 0));
    assert_contains(last_log(), "has 300 and the fragment shader 100");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(version_300_needs_its_context_and_the_first_line),
        TEST(the_preprocessor_follows_the_version),
        TEST(words_and_numbers_follow_the_version),
        TEST(version_100_stays_restricted_in_webgl_2),
        TEST(versions_do_not_link_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
