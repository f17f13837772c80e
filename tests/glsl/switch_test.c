// Switches, and the loops that GLSL ES 3.00 frees.
#include "glsl/support.h"

static const GlslLoop *first_loop(const char *body) {
    return compile(vertex_body_300, body)->main->body->loop;
}

static void labels_are_distinct_constants_in_their_place(void **state) {
    (void)state;
    CHECK_CASES(vertex_body_300, {"switch (i) {} switch (u) { case 1u: default: ; case 2u: {} }", ACCEPTED},
                {"switch (i) { case 1: switch (i) { case 1: break; } }", ACCEPTED},
                {"switch (f) {}", "an int or a uint"}, {"switch (u) { case 1: ; }", "the uint 1u"},
                {"switch (i) { case i: ; }", "constant expression"},
                {"switch (i) { case 2: case 1 + 1: ; }", "duplicate"},
                {"switch (i) { default: default: ; }", "duplicate"},
                {"switch (i) { f; case 1: ; }", "before the first statement"},
                {"switch (i) { case 1: }", "after the last label"},
                {"switch (i) { case 1: { case 2: ; } }", "directly within"}, {"case 1: ;", "directly within"},
                {"switch (i) { case 1: continue; }", "only allowed in a loop"}, {"break;", "or a switch"},
                {"switch (i) { case 1: int x; case 2: int x; }", "redefinition"},
                {"switch (i) { case 1: int x; } x;", "undeclared"}, {"switch (i) { case 1:", "syntax error"});
}

static void declarations_move_ahead_of_their_switch(void **state) {
    (void)state;
    const GlslShader *shader =
        compile(vertex_300,
                "void main() { switch (1u) { case 1u << 2: const int c = 3; int x = c, y; default: x; } }");
    assert_string_equal(print_shader(shader), "void main()\n"
                                              "  const int c#0 = 3\n"
                                              "  int x#1\n"
                                              "  int y#2\n"
                                              "  switch 1u\n"
                                              "    case 4u\n"
                                              "    (x#1 = c#0)\n"
                                              "    default\n"
                                              "    x#1\n");
}

static void a_switch_takes_break_but_not_continue(void **state) {
    (void)state;
    const GlslLoop *loop = first_loop("while (b) switch (i) { case 0: break; default: continue; }");
    assert_false(loop->has_break);
    assert_true(loop->has_continue);
    assert_true(first_loop("do { switch (i) { default: for (;;) break; } break; } while (b);")->has_break);
}

static void loops_are_free_and_counted_where_they_can_be(void **state) {
    (void)state;
    assert_int_equal(first_loop("for (uint k = 0x7FFFFFFEu; k < 0x80000002u; k++) a[i];")->trips, 4);
    assert_int_equal(first_loop("for (int k = 0; k < a.length(); k++) ;")->trips, 4);
    assert_int_equal(first_loop("for (uint k = 3u; k >= 0u; k--) ;")->trips, GLSL_UNKNOWN_TRIPS);
    assert_int_equal(first_loop("for (int k = 0; k < i; k++) ;")->trips, GLSL_UNKNOWN_TRIPS);
    assert_int_equal(first_loop("for (float k = 0.; k < 4.; k++) modf(f, k);")->trips, GLSL_UNKNOWN_TRIPS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(labels_are_distinct_constants_in_their_place),
        TEST(declarations_move_ahead_of_their_switch),
        TEST(a_switch_takes_break_but_not_continue),
        TEST(loops_are_free_and_counted_where_they_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
