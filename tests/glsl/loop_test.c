// Loops and indexing under appendix A, and the constant expressions that they rest on.
#include "glsl/support.h"

static const GlslLoop *first_loop(Setting setting, const char *source) {
    return compile(setting, source)->main->body->loop;
}

static uint32_t trips_of(const char *source) {
    return first_loop(fragment_body, source)->trips;
}

static void webgl_takes_only_counted_loops(void **state) {
    (void)state;
    CHECK_CASES(fragment_body, {"for (float x = 1.; x >= -sin(1.); x -= .5) continue;", ACCEPTED},
                {"while (b) {}", "only for loops"}, {"do {} while (b);", "only for loops"},
                {"for (;;) {}", "declare and initialise one index"},
                {"int k; for (k = 0; k < 1; k++) {}", "declare and initialise one index"},
                {"for (int k = 0, n = 0; k < 1; k++) {}", "declare and initialise one index"},
                {"for (vec2 k = vec2(0); k != vec2(1); k++) {}", "int or float"},
                {"for (int k = i; k < 1; k++) {}", "start its index from a constant"},
                {"for (int k = 0; k < i; k++) {}", "compare its index with a constant"},
                {"for (int k = 0; 1 > k; k++) {}", "on the left"},
                {"for (int k = 0; k < 9 && b; k++) {}", "on the left"},
                {"for (int k = 1; k < 9; k *= 2) {}", "step its index with"},
                {"for (int k = 0; k < 9; k += i) {}", "step its index by a constant"},
                {"for (int k = 0; k < 9; k++) k++;", "cannot change within its body"},
                {"for (int k = 0; k < 9; k++) for (int n = 0; n < k; n++) {}", "with a constant"});
    CHECK_CASES(fragment_globals,
                {"void g(inout int n) {} void h() { for (int k = 0; k < 9; k++) g(k); }", "cannot change"});
}

static void webgl_limits_indexing(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body,
        {"for (int k = 0; k < 2; k++) { a[k * 2 + 1]; v2[int(abs(float(k)))]; texture2D(ts[k], v2); }",
         ACCEPTED},
        {"a[i];", "and 'i' is neither"}, {"int n = 0; m2[n];", "and 'n' is neither"});
    CHECK_CASES(vertex_body, {"a[i]; m2[i][i]; s.y[i];", ACCEPTED},
                {"float local[2]; local[i];", "index expression must be constant"},
                {"ts[i];", "samplers can be indexed only"});
    CHECK_CASES(fragment_globals,
                {"int g(int n) { return n; } void h() { vec2 v; for (int k = 0; k < 2; k++) v[g(k)]; }",
                 "and 'g' is neither"});
}

static void plain_es_takes_every_loop(void **state) {
    (void)state;
    Setting es = without_webgl(fragment_body);
    assert_true(first_loop(es, "do { a[i]; } while (b);")->tests_last);
    assert_null(first_loop(es, "for (;;) break;")->condition);
    const GlslLoop *changed = first_loop(es, "for (int k = 0; k < 9; k++) k++;");
    assert_null(changed->index);
    assert_int_equal(changed->trips, GLSL_UNKNOWN_TRIPS);
    assert_contains(print_shader(compile(es, "while (bool on = b) on = false;")), "  loop\n"
                                                                                  "    bool on#15\n"
                                                                                  "  while (on#15 = b)\n"
                                                                                  "    (on#15 = false)\n");
}

static void an_index_that_the_body_changes_is_not_constant(void **state) {
    (void)state;
    Setting es = without_webgl(fragment_body);
    const char *kept = repeat("for (int k = 0; k < 2; k++) { k", " + 1", 99, "", "", "; }");
    assert_true(first_loop(es, kept)->body->expression->flags & GLSL_IS_CONSTANT_INDEX);
    const char *changed = repeat("for (int k = 0; k < 2; k++) { k", " + 1", 99, "", "", "; k += i; }");
    assert_false(first_loop(es, changed)->body->expression->flags & GLSL_IS_CONSTANT_INDEX);
    CHECK_CASES(es, {"for (int k = 0; k < 2; k++) { ts[k]; k += i; }", "samplers can be indexed only"});
}

static void int_trips_match_running_the_loop(void **state) {
    (void)state;
    static const char *const tests[] = {"<", "<=", ">", ">=", "==", "!="};
    for (size_t test = 0; test < COUNT_OF(tests); test++) {
        for (int bound = -7; bound <= 7; bound++) {
            for (int stride = -3; stride <= 3; stride++) {
                uint32_t trips = 0;
                for (int k = 1; trips < 100; k += stride, trips++)
                    if (!(bool[]){k<bound, k <= bound, k> bound, k >= bound, k == bound, k != bound}[test])
                        break;
                Text source = new_text();
                text_print(&source, "for (int k = 1; k %s %d; k += %d);", tests[test], bound, stride);
                assert_int_equal(trips_of(text_string(&source)), trips < 100 ? trips : GLSL_UNKNOWN_TRIPS);
            }
        }
    }
    assert_int_equal(trips_of("for (int k = 2000000000; k > 0; k--);"), 2000000000);
    assert_int_equal(trips_of("for (int k = 0; k <= 2147483647; k++);"), GLSL_UNKNOWN_TRIPS);
}

static void float_trips_are_exact_or_unknown(void **state) {
    (void)state;
    assert_int_equal(trips_of("for (float x = 0.; x < 1.; x += .25);"), 4);
    assert_int_equal(trips_of("for (float x = 0.; x <= 1.; x += .1);"), 10);
    assert_int_equal(trips_of("for (float x = -2.; x <= float(2); ++x);"), 5);
    assert_int_equal(trips_of("for (float x = 0.; x < 1.; x -= .1);"), GLSL_UNKNOWN_TRIPS);
    assert_int_equal(trips_of("for (int k = 0; k < int(exp2(3.)); k++);"), GLSL_UNKNOWN_TRIPS);
}

static void loops_know_their_ways_out(void **state) {
    (void)state;
    const GlslLoop *outer = first_loop(
        fragment_body,
        "for (int k = 0; k < 2; k++) { for (int n = 0; n < 2; n++) { if (b) break; return; } continue; }");
    const GlslLoop *inner = outer->body->loop;
    assert_true(outer->has_continue && !outer->has_break && outer->has_exit);
    assert_true(!inner->has_continue && inner->has_break && inner->has_exit);
}

static void constant_expressions_size_arrays(void **state) {
    (void)state;
    static const char *const sevens[] = {
        "(20 - -2) / 3",
        "int(7.9)",
        "int(true) + ivec3(vec2(1, 6), 9).y",
        "ivec4(3).w + 4",
        "false || true ^^ false && true ? 7 : 1",
        "1. < 2. && !(2 >= 3) ? 7 : 1",
        "int(S(1., vec2(2, 7)).y[1])",
        "S(1., vec2(0.)) == S(1., vec2(-0.)) ? 7 : 1",
        "int((mat2(1, 2, 3, 4) * vec2(1, 2)).x)",
        "int((vec2(1, 1) * mat2(1, 2, 3, 4)).y)",
        "int((mat2(1, 2, 3, 4) * mat2(1, 2, 3, 4))[0][0])",
        "int(mat3(mat2(6))[1][1] + mat3(mat2(6))[2][2] + mat2(6)[0][1])",
        "gl_MaxDrawBuffers + 6",
        "int(degrees(radians(7.5)))",
        "int(sin(asin(.75)) * 10.)",
        "int(cos(acos(.75)) * 10.)",
        "int(tan(atan(7.5)))",
        "int(atan(1., 1.) * 10.)",
        "int(pow(2., 3.) - .5)",
        "int(log(exp(7.5)))",
        "int(log2(exp2(7.5)))",
        "int(sqrt(50.))",
        "int(inversesqrt(.02))",
        "int(abs(-8.) + sign(-3.))",
        "int(floor(3.5) + ceil(3.5))",
        "int(fract(-.25) * 10.)",
        "int(mod(-1., 8.))",
        "int(min(vec2(9), 7.).y)",
        "int(max(7., 1.))",
        "int(clamp(9., 1., 7.))",
        "int(mix(4., 8., .75))",
        "int(step(1., 1.)) + 6",
        "int(smoothstep(0., 2., 1.) * 14.)",
        "int(length(vec3(2, 3, 6)))",
        "int(distance(9., 2.))",
        "int(dot(vec2(1, 2), vec2(1, 3)))",
        "int(cross(vec3(7, 0, 0), vec3(0, 1, 0)).z)",
        "int(normalize(vec2(1)).x * 10.)",
        "int(faceforward(-7., 1., 1.))",
        "int(reflect(vec2(1, -7), vec2(0, 1)).y)",
        "int(refract(vec2(.75, -.5), vec2(0, 1), 1.).x * 10.)",
        "int(matrixCompMult(mat2(2), mat2(3.5))[1][1])",
        "all(lessThan(ivec2(1), ivec2(2))) && any(greaterThan(vec2(1, 3), vec2(2))) ? 7 : 1",
        "not(equal(bvec2(1, 0), bvec2(1))) == notEqual(ivec2(1, 2), ivec2(1)) ? 7 : 1",
        "lessThanEqual(vec2(1), vec2(1)) == greaterThanEqual(vec2(1), vec2(1)) ? 7 : 1",
    };
    for (size_t i = 0; i < COUNT_OF(sevens); i++) {
        Text source = new_text();
        text_print(&source, "const int size = %s; float sized[size];", sevens[i]);
        const GlslType *type = find_variable(compile(vertex_body, text_string(&source)), "sized")->type;
        if (type->length != 7)
            fail_msg("%s gave %u", sevens[i], type->length);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(webgl_takes_only_counted_loops),   TEST(webgl_limits_indexing),
        TEST(plain_es_takes_every_loop),        TEST(an_index_that_the_body_changes_is_not_constant),
        TEST(int_trips_match_running_the_loop), TEST(float_trips_are_exact_or_unknown),
        TEST(loops_know_their_ways_out),        TEST(constant_expressions_size_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
