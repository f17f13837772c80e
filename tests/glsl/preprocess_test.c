// Directives and macros.
#include "glsl/support.h"

// `source` follows the macros, in a function's body.
static void assert_expands(const char *macros, const char *source, const char *expected) {
    Text text = new_text();
    text_print(&text, "%s\nvoid main() { int a, b, F; %s; }", macros, source);
    const GlslStatement *last = compile(vertex_shader, text_string(&text))->main->body;
    while (last->next)
        last = last->next;
    Text printed = new_text();
    glsl_print_expression(&printed, last->expression);
    assert_string_equal(text_string(&printed), expected);
}

static void macros_expand_as_in_c(void **state) {
    (void)state;
    assert_expands("#define A B + 1\n#define B 2", "A", "(2 + 1)");
    assert_expands("#define F(x, y) y - x", "F((1, 2), F(3, 4))", "((4 - 3) - (1, 2))");
    assert_expands("#define G (1)", "G", "1");
    assert_expands("#define F() 7", "F + F ( )", "(F#2 + 7)");
    assert_expands("#define F(x) 1 x", "F()", "1");
    assert_expands("#define F(x) x + 1\n#define G F", "G\n(2)", "(2 + 1)");
    assert_expands("#define APPLY(f) f(3)\n#define F(x) -x", "APPLY(F)", "(-3)");
    assert_expands("#define F(x) x", "F(1 +\n#if 0\n2\n#else\n3\n#endif\n)", "(1 + 3)");
    assert_expands("#define float int", "float(1)", "int(1)");
    assert_expands("#define M -", "-M 1", "(-(-1))");
}

static void a_macro_is_not_expanded_within_itself(void **state) {
    (void)state;
    assert_expands("#define F(x) x + F", "F(F(1))", "((1 + F#2) + F#2)");
    assert_expands("#define a b\n#define b a", "a - b", "(a#0 - b#1)");
    CHECK_CASES(vertex_shader, {"#define m(a)\n#define a m((a)\na)\n" MAIN, ACCEPTED});
}

static void predefined_macros_have_their_values(void **state) {
    (void)state;
    assert_expands("", "ivec4(__LINE__, __FILE__, __VERSION__, GL_ES)", "ivec4(2, 0, 100, 1)");
    assert_expands("#line 20 + 1 7", "ivec2(__LINE__, __FILE__)", "ivec2(21, 7)");
    assert_expands("#define HERE __LINE__\n", "HERE + GL_FRAGMENT_PRECISION_HIGH", "(3 + 1)");
}

static void errors_give_the_line_of_use(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"#define BAD nothing\n\nfloat x = BAD;", "0:3: 'nothing'"},
                {"#define BAD(a) a + nothing\n\nfloat x = BAD(1.);", "0:3: 'nothing'"},
                {"#line 100 2\nfloat x = y;", "ERROR: 2:100: 'y'"});
}

static void definitions_are_checked(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"#define A (1 + 2)\n#define A (1 /**/ + 2) \n" MAIN, ACCEPTED},
                {"#define A (1 + 2)\n#define A (1+2)", "macro redefined: line 1"},
                {"#define F(a) a\n#define F(b) b", "macro redefined"},
                {"#define A 1\n#undef A\n#define A 2\n#undef NEVER\n" MAIN, ACCEPTED},
                {"#define F(a, a)", "two parameters"}, {"#define F(a,)", "name of a macro parameter"},
                {"#define F(a", "expected ',' or ')'"}, {"#define 1", "name of a macro"},
                {"#define GL_MINE", "reserved"}, {"#define defined", "cannot be the name"},
                {"#undef __LINE__", "predefined"},
                {"#define F(a, b) a\nF(1)", "takes 2 arguments, but is given 1"},
                {"#define F() a\nF(1)", "takes 0 arguments, but is given 1"},
                {"#define F(a) a\nF((1)", "no closing"});
}

static void conditions_are_integer_expressions(void **state) {
    (void)state;
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "(1 + 2) * 3 == 9",
        "7 / 2 == 3 && 7 % 2 == 1",
        "1 << 4 >> 2 == 4",
        "(6 & 3 | 8 ^ 1) == 11",
        "~0 == -1 && !0 && +1",
        "1 < 2 && 2 > 1 && 1 <= 1 && 1 >= 1 && 1 != 2",
        "8 - 4 - 2 == 2",
        "defined GL_ES && !defined(NOTHING)",
        "1 || NOTHING",
        "!(0 && 1 / 0)",
        "2147483647 + 1 < 0",
        "(-2147483647 - 1) / -1",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        Text source = new_text();
        text_print(&source, "#if %s\n" MAIN "\n#endif", truths[i]);
        compile(vertex_shader, text_string(&source));
    }
    CHECK_CASES(vertex_shader, {"#if NOTHING\n#endif", "'NOTHING' : undefined macro"},
                {"#if 1.0\n#endif", "only integers"}, {"#if 1 / 0\n#endif", "division by zero"},
                {"#if 1 << 32\n#endif", "shift"}, {"#if\n#endif", "expected an integer"},
                {"#if (1\n#endif", "expected ')'"}, {"#if 1 2\n#endif", "unexpected text"},
                {"#if defined(\n#endif", "expected a macro's name"},
                {"#define D defined(X)\n#if D\n#endif", "cannot come from a macro"});
}

static void one_branch_is_taken(void **state) {
    (void)state;
    assert_expands("#if 0\n#define X 1\n#elif 1\n#define X 2\n#elif bad\n#else\n#define X 3\n#endif", "X",
                   "2");
    assert_expands("#ifdef X\n#if bad\n#else\n#error\n#endif\n#else\n#define X 4\n#endif", "X", "4");
    assert_expands(" # ifndef GL_ES\n/*\n#else\n*/\n x #else\n#\n#endif\n#define X 5", "X", "5");
    CHECK_CASES(vertex_shader, {"\n#if 1\n", "0:2: '#if' : it has no #endif"},
                {"#if 0\n#else\n#else\n#endif", "has had its #else"},
                {"#if 1\n#else\n#elif 1\n#endif", "has had its #else"}, {"#endif", "there is no #if"},
                {"#if 1\n#endif x", "unexpected text"});
}

static void other_directives_are_obeyed(void **state) {
    (void)state;
    CHECK_CASES(vertex_shader, {"/* first */\n#version 100\n#\n#pragma anything $\n" MAIN, ACCEPTED},
                {"#define A\n#version 100", "must come before"},
                {"#version 110", "unsupported shader version"}, {"#version 300 es", "needs WebGL 2"},
                {"#error \"no\" %s way // why\n", "'#error' : \"no\" %s way\n"},
                {"#include <common>", "GLSL has no #include"}, {"float x; #define A", "syntax error"});
}

static void extensions_must_be_offered_and_enabled(void **state) {
    (void)state;
    CHECK_CASES(
        with_extensions(fragment_shader, GLSL_OES_STANDARD_DERIVATIVES | GLSL_EXT_FRAG_DEPTH),
        {"#extension GL_OES_standard_derivatives : require\nvoid main() { dFdx(1.); }", ACCEPTED},
        {"void main() { dFdx(1.); }", "'#extension GL_OES_standard_derivatives : enable'"},
        {"void main() { gl_FragDepthEXT = 1.;\n#extension GL_EXT_frag_depth : enable\n}", ACCEPTED},
        {"void main() {}\n#extension all : disable", "only before any code"},
        {"#extension GL_EXT_frag_depth : enable\n#extension all : disable\nvoid main() { gl_FragDepthEXT; }",
         "it needs the line"},
        {"#if GL_EXT_frag_depth && !defined GL_EXT_draw_buffers\nvoid main() {}\n#endif", ACCEPTED},
        {"#extension GL_EXT_draw_buffers : require", "call getExtension()"},
        {"#extension GL_ARB_nothing : require", "not supported"},
        {"#extension all : enable", "only warn or disable"},
        {"#extension GL_EXT_frag_depth", "expected the form"},
        {"#extension GL_EXT_frag_depth : on", "expected require"});
    compile(fragment_shader, "#extension GL_ARB_nothing : enable\n" MAIN);
    assert_string_equal(last_log(), "WARNING: 0:1: 'GL_ARB_nothing' : extension is not supported\n");
    compile(with_extensions(fragment_shader, GLSL_EXT_FRAG_DEPTH),
            "#extension all : warn\nvoid main() { gl_FragDepthEXT = 1.; }");
    assert_contains(last_log(), "WARNING: 0:2: 'gl_FragDepthEXT'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(macros_expand_as_in_c),
        TEST(a_macro_is_not_expanded_within_itself),
        TEST(predefined_macros_have_their_values),
        TEST(errors_give_the_line_of_use),
        TEST(definitions_are_checked),
        TEST(conditions_are_integer_expressions),
        TEST(one_branch_is_taken),
        TEST(other_directives_are_obeyed),
        TEST(extensions_must_be_offered_and_enabled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
