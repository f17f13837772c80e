// Characters, comments, line ends and numbers.
#include "glsl/support.h"

static void any_line_end_counts_one_line(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"\n\nfloat x = y;", "0:3: 'y'"}, {"\r\n\r\nfloat x = y;", "0:3: 'y'"},
                {"\r\rfloat x = y;", "0:3: 'y'"}, {"/* \r\n \r */ float x = y;", "0:3: 'y'"},
                {"#if 0\r\n/*\r\n*/\r\n#endif\r\nfloat x = y;", "0:5: 'y'"});
}

static void a_byte_order_mark_is_ignored(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"\xEF\xBB\xBF#version 100\r\n" MAIN, ACCEPTED});
}

static void a_backslash_joins_lines(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"vo\\\nid ma\\\r\nin() {}", ACCEPTED},
                {"// a comment \\\n that goes on\n" MAIN, ACCEPTED},
                {"#define ONE \\\n 1\\\n.0\nfloat x = ONE;\nfloat y = z;", "0:5: 'z'"},
                {"float x = \\\n y;", "0:2: 'y'"}, {"float \\ x;", "invalid character"});
}

static void comments_may_hold_anything(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"// 你好 $ \" ' \\ \xB0\xA1\n" MAIN, ACCEPTED},
                {"/* \x01 @ /* // */" MAIN, ACCEPTED}, {"/*/ */" MAIN, ACCEPTED},
                {"void main() {} //", ACCEPTED},
                {"\nvoid main() {} /* \n\n *", "0:2: '/*' : this comment is never closed"},
                {"float a/**/b;", "expected ';'"});
}

static void stray_characters_are_named(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader,
                {"float x；", "'；' : invalid full-width character U+FF1B: write the ASCII ';'"},
                {"float\xC2\xA0x;", "non-ASCII character U+00A0"}, {"float \xB0\xA1;", "non-ASCII byte 0xB0"},
                {"float $x;", "'$' : invalid character"}, {"float \x01;", "control byte 0x01"},
                {"#if 0\n#line 4 \"file\" $\n#$\n#endif\n" MAIN, ACCEPTED});
}

static void a_zero_byte_does_not_end_the_source(void **state) {
    (void)state;
    static const char source[] = "/* \0 */ void main() {} \0";
    Arena scratch = {0};
    const char *log;
    assert_null(glsl_compile(&scratch, GLSL_VERTEX, (Bytes){source, sizeof source - 1},
                             &vertex_shader.options, &log));
    assert_contains(log, "control byte 0x00");
    arena_free(&scratch);
}

static void numbers_have_their_values(void **state) {
    (void)state;
    const GlslShader *shader = compile(
        vertex_body, "ivec4(0, 017, 0x1fE, 2147483647); 0xE+1;"
                     "vec4(1., .5, 25e-2, 1.5E+3); vec4(0.1, 16777217.0, 1e39, 1e-99999999999999999999);");
    assert_contains(print_shader(shader), "  ivec4(0, 15, 510, 2147483647)\n"
                                          "  (14 + 1)\n"
                                          "  vec4(1.0, 0.5, 0.25, 1500.0)\n"
                                          "  vec4(0.100000001, 16777216.0, inf, 0.0)\n");
}

static void malformed_numbers_are_refused(void **state) {
    (void)state;
    CHECK_CASES(vertex_body, {"1.0f;", "no suffix 'f' on numbers: write 1.0"}, {"1u;", "no suffix 'u'"},
                {"09;", "octal"}, {"09.5;", ACCEPTED}, {"0x;", "invalid number"}, {"1e;", "invalid number"},
                {"1.2.3;", "invalid number"}, {"2d;", "invalid number"});
}

static void webgl_limits_tokens_to_256_characters(void **state) {
    (void)state;
    const char *longest = repeat("float ", "n", 256, "", "", ";");
    const char *too_long = repeat("float ", "n", 257, "", "", ";");
    CHECK_CASES(vertex_body, {longest, ACCEPTED}, {too_long, "the limit is 256"},
                {repeat("\n#define ", "N", 257, "", "", "\n"), "the limit is 256"});
    CHECK_CASES(without_webgl(vertex_body), {too_long, ACCEPTED});
}

static void keywords_and_reserved_words_are_no_names(void **state) {
    (void)state;
    static const char words[] =
        "asm attribute bool break bvec2 bvec3 bvec4 cast class const continue default discard do double "
        "dvec2 dvec3 dvec4 else enum extern external false fixed flat float for fvec2 fvec3 fvec4 goto half "
        "highp hvec2 hvec3 hvec4 if in inline inout input int interface invariant ivec2 ivec3 ivec4 long "
        "lowp mat2 mat3 mat4 mediump namespace noinline out output packed precision public return sampler1D "
        "sampler1DShadow sampler2D sampler2DRect sampler2DRectShadow sampler2DShadow sampler3D sampler3DRect "
        "samplerCube short sizeof static struct superp switch template this true typedef uniform union "
        "unsigned using varying vec2 vec3 vec4 void volatile while ";
    for (const char *word = words; *word; word = strchr(word, ' ') + 1) {
        Text source = new_text();
        text_print(&source, "float %.*s;", (int)strcspn(word, " "), word);
        if (try_compile(vertex_body, text_string(&source)))
            fail_msg("%s was accepted", text_string(&source));
    }
    CHECK_CASES(vertex_body,
                {"float uint, uvec2, mat2x3, layout, smooth, centroid, case, sample, filter, sampler2DArray;",
                 ACCEPTED},
                {"float half;", "'half' : illegal use of a word that GLSL ES 1.00 reserves"},
                {"float gl_mine;", "gl_ are reserved"}, {"float webgl_x;", "reserved"},
                {"struct T { float _webgl_x; };", "reserved"}, {"float two__lines;", "reserved"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_line_end_counts_one_line),
        TEST(a_byte_order_mark_is_ignored),
        TEST(a_backslash_joins_lines),
        TEST(comments_may_hold_anything),
        TEST(stray_characters_are_named),
        TEST(a_zero_byte_does_not_end_the_source),
        TEST(numbers_have_their_values),
        TEST(malformed_numbers_are_refused),
        TEST(webgl_limits_tokens_to_256_characters),
        TEST(keywords_and_reserved_words_are_no_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
