// Branches, loops and jumps in lanes that part ways. Most cases are written in what C and GLSL have in
// common, so the C compiler says what each lane should get.
#include "cpu/shader/fragment.h"

#include <math.h>
#include <stdarg.h>

#include <cmocka.h>

static float mod(float x, float y) {
    return fmodf(x, y);
}

// Enough work that a branch around it is skipped rather than flattened.
#define SLOW(v)                                                                                              \
    mod(mod(mod(mod(mod(mod(mod(mod(mod(mod(v, 97.), 89.), 83.), 79.), 73.), 71.), 67.), 61.), 59.), 53.)
// The two languages write a conversion differently.
static int whole(float x) {
    return (int)x;
}

#define TEXT_OF(...) #__VA_ARGS__

// The function is called by some lanes at a time, so that it also runs under a mask. C may have spelt bool
// its own way.
static void assert_same_as_c(const char *body, float (*function)(float x)) {
    Fragment f;
    fragment_open_300(&f,
                      "\n#define _Bool bool\n#define whole int\nfloat f(float x) { %s }"
                      "void main() { color.x = f(x); if (mod(x, 3.) == 1.) color.y = f(x); }",
                      body);
    fragment_run(&f);
    for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
        float expected = function((float)lane);
        assert_color(&f, lane, expected, lane % 3 == 1 ? expected : 0, 0, 0);
    }
    fragment_close(&f);
}

#define SAME_AS_C(name, ...)                                                                                 \
    static float name##_in_c(float x) {                                                                      \
        __VA_ARGS__                                                                                          \
    }                                                                                                        \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        assert_same_as_c(TEXT_OF(__VA_ARGS__), name##_in_c);                                                 \
    }

// GLSL has no suffix for a float, and every number here is exact in one.
// NOLINTBEGIN(*-narrowing-conversions,cert-flp30-c)

SAME_AS_C(the_first_arm_that_holds_is_taken, {
    float r = 1.;
    if (x < 10.)
        r = 2.;
    else if ((r += 10.) > 0. && x < 20.)
        r *= 3.;
    else if (x < 30.)
        r += SLOW(x * 9.);
    else if (x > 40.)
        r = -r;
    return r;
})

SAME_AS_C(a_long_chain_is_left_only_by_lanes_that_chose, {
    float r = 1.;
    if (x < 5.)
        r = SLOW(x * 3.);
    else if ((r += 1.) < x - 50.)
        return SLOW(x * 5.);
    else if (x < 20.)
        r += SLOW(x * 7.);
    else if ((r += 1.) > x - 30.)
        r = -r;
    else if (x < 40.)
        r *= SLOW(x * 9.);
    else if (x < 45.)
        r = 0.;
    return r + x;
})

SAME_AS_C(nested_branches_keep_the_other_lanes, {
    float r = 0.;
    bool odd = mod(x, 2.) == 1.;
    if (x > 8.) {
        float local = x;
        if (odd) {
            local = SLOW(local * 5.);
            r = 7.;
            odd = x > 30.;
        }
        r += local;
        if (x > 50.)
            odd = x > 0.;
    }
    return odd ? r : -r;
})

SAME_AS_C(only_the_chosen_operands_have_effects, {
    float r = 0.;
    bool either = x < 20. || (r += 1.) > 5.;
    bool both = x < 40. && (r += SLOW(x * 3.) * 2.) > 30.;
    float chosen = x > 30. ? (r += 256.) : (r -= 512.) * 2.;
    return r + chosen * 4. + (either ? .5 : 0.) + (both ? .25 : 0.);
})

SAME_AS_C(returned_lanes_do_nothing_more, {
    if (x < 5.)
        return 100.;
    float r = x;
    if (x < 40.) {
        if (x > 30.)
            return r + .5;
        r = SLOW(r * 7.);
    }
    if (r > 50.)
        return -r;
    return r * 2.;
})

SAME_AS_C(an_unrolled_loop_can_be_left, {
    float r = 0.;
    for (int i = 0; i < 6; i++) {
        if (r > x)
            break;
        r += 3.;
        if (mod(x + r, 4.) == 0.)
            continue;
        if (i == 4 && x > 55.)
            return -r;
        r += 2.;
    }
    return r;
})

SAME_AS_C(a_long_loop_runs_in_lockstep, {
    float r = x;
    for (int i = 0; i < 900; i++) {
        if (mod(r, 5.) == 0. && i > 3)
            continue;
        r = mod(r * 3. + 1., 101.);
    }
    return r;
})

SAME_AS_C(each_lane_has_its_own_trips, {
    float n = x + 1.;
    float steps = 0.;
    while (n != 1.) {
        n = mod(n, 2.) == 0. ? n / 2. : 3. * n + 1.;
        steps++;
    }
    return steps;
})

// Each of these loops makes two trips in a turn, and lanes leave it after both odd and even numbers.
SAME_AS_C(a_short_loop_ends_at_any_trip, {
    float r = 0.;
    for (int i = 0; i < 101; i++) {
        if (r > x)
            break;
        r += 1.;
    }
    float s = 0.;
    while (s < x)
        s += 3.;
    float t = x;
    do {
        t -= 5.;
        if (t > 50.)
            continue;
        s += 1.;
    } while (t > 0.);
    for (;; t += 7.)
        if (t > x)
            return (r * 256. + s) * 256. + t;
})

SAME_AS_C(a_do_loop_tests_after_continue, {
    float r = 0.;
    float n = 0.;
    do {
        if (mod(n, 3.) == 1.)
            continue;
        r += n + 1.;
    } while (++n < x - 10.);
    return r * 64. + n;
})

SAME_AS_C(a_step_runs_only_in_lanes_that_go_on, {
    float n = 0.;
    for (; n < 50.; n += 2.)
        if (n > x)
            break;
    return n;
})

SAME_AS_C(break_and_return_leave_the_right_loops, {
    float r = 0.;
    for (int i = 0; i < 40; i++) {
        for (int k = 0; k < 40; k++) {
            if (k > i)
                break;
            r++;
            if (r > x * 9.)
                return r + .5;
        }
        if (r > 300. && mod(x, 2.) == 0.)
            break;
    }
    return r;
})

SAME_AS_C(a_loop_that_no_lane_enters_does_not_run, {
    float r = x;
    if (x >= 0.)
        return r;
    for (;;)
        r++;
    return r;
})

// Falling through is what these test.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"

SAME_AS_C(cases_fall_through_and_default_stands_anywhere, {
    float r = 1.;
    switch (whole(x) % 8) {
    case 5:
        r += 2.;
    case 1:
    default:
        r *= 3.;
        if (x > 30.)
            break;
    case 2:
        r += SLOW(x * 9.);
        break;
    case 3:
        return -x;
    case 4:
    case 6:
        r = 7.;
    }
    return r + 100.;
})

SAME_AS_C(break_leaves_a_switch_and_continue_its_loop, {
    float r = 0.;
    for (int i = 0; i < whole(x); i++) {
        switch (i % 4) {
        case 0:
            if (x < 20.)
                continue;
            for (int k = 0; k < 9; k++)
                if (k > i || (r += 1.) > 300.)
                    break;
        case 1:
            switch (whole(x) & 1) {
            case 0:
                break;
            default:
                if ((r += 5.) > 90.)
                    continue;
            }
            r += 2.;
            break;
        case 2:
            if (r > 200.)
                return SLOW(r);
        }
        r += 1.;
    }
    return r;
})

SAME_AS_C(a_long_switch_reaches_every_label, {
    float r = 1.;
    for (int i = 0; i < 60; i++) {
        switch (whole(x) / 9 + i % 20 - 6) {
        case -5:
            r += 2.;
            break;
        case 3:
            r += 3.;
        case -1:
            r += 5.;
            continue;
        case 4:
            r += 7.;
        case 5:
            r += 11.;
        case 6:
            r = SLOW(r);
        case 7:
            r += 13.;
            break;
        case 9:
        case 8:
            r += 17.;
            break;
        default:
            r += 19.;
            break;
        case 12:
            if (r > 400.)
                return r;
        case 11:
            r += 23.;
            break;
        case 2147483647:
            r = 0.;
            break;
        case 14:
            r += 29.;
            break;
        case -2147483647:
            r = 0.;
            break;
        case 20:
            r += 31.;
            break;
        case 21:
            r += 37.;
        }
        r += 1.;
    }
    return r;
})

#pragma GCC diagnostic pop

SAME_AS_C(a_counter_may_be_bounded_by_any_variable, {
    float r = 0.;
    int few = 3;
    int many = 2000;
    for (int i = 0; i < few; i++)
        for (int k = i; k < few + i * i; k += 2)
            r += x;
    for (int i = 1, last = 70; i <= last; i++)
        r += mod(x, 2.);
    for (int i = many; i > few; i -= 7)
        r += mod(x, 5.);
    for (int i = whole(x); i < 40; i += whole(x) + 1)
        r += 1000.;
    return r;
})

SAME_AS_C(a_body_may_change_its_counter_or_its_bound, {
    float r = 0.;
    int last = 9;
    for (int i = 0; i < 20; i++) {
        if (i == whole(x))
            i += 5;
        r += 1.;
    }
    for (int i = 0; i < last; i++) {
        if (i > whole(x))
            last--;
        r += 100.;
    }
    return r;
})

// NOLINTEND(*-narrowing-conversions,cert-flp30-c)

static void main_can_return_early(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f,
                  "float g = 1.; void set() { if (x > 1.) return; g = 5.; }"
                  "void main() { set(); gl_FragColor = vec4(g); if (x > 0.) return; gl_FragColor.w = 9.; }");
    fragment_run(&f);
    assert_color(&f, 0, 5, 5, 5, 9);
    assert_color(&f, 1, 5, 5, 5, 5);
    assert_color(&f, 2, 1, 1, 1, 1);
    fragment_close(&f);
}

static void a_discarded_lane_still_helps_its_quad(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f,
                  "void drop() { if (x == 1. || x == 2.) discard; }"
                  "void main() { drop(); float y = x * x; gl_FragColor = vec4(dFdx(y), dFdy(y), 0, 0); }");
    fragment_run(&f);
    for (int lane = 0; lane < IR_WAVE_LANES; lane++)
        assert_int_equal(f.wave->out.discarded.words[lane], lane == 1 || lane == 2);
    assert_color(&f, 0, 1, 4, 0, 0);
    assert_color(&f, 3, 5, 8, 0, 0);
    fragment_close(&f);
}

static void a_discarded_lane_takes_branches_of_its_own(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "uniform sampler2D map;"
                      "void main() { if (x == 1.) discard; float y;"
                      "  if (x == 1.) y = texture2D(map, vec2(x)).x; gl_FragColor = vec4(dFdx(y)); }");
    fragment_run(&f);
    assert_color(&f, 0, 1, 1, 1, 1);
    fragment_close(&f);
}

// Lane 1 is outside the outer branch, and lane 9 decides whether the wave enters the inner one.
static void a_derivative_in_a_branch_does_not_see_other_quads(void **state) {
    (void)state;
    Fragment f;
    fragment_open(
        &f, "uniform sampler2D map;"
            "void main() { if (x != 1.) { float y;"
            "  if (x == 1. || x == 9.) y = texture2D(map, vec2(x)).x; gl_FragColor = vec4(dFdx(y)); } }");
    fragment_run(&f);
    float with_lane_9 = fragment_color(&f, 0, 0);
    f.wave->in.words[0].floats[9] = 0;
    fragment_run(&f);
    assert_true(fragment_color(&f, 0, 0) == with_lane_9);
    fragment_close(&f);
}

static void discarded_and_idle_lanes_hold_no_loop_open(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "void drop() { discard; }"
                      "void main() { if (x == 1.) discard; float n = 0.;"
                      "  while (x > 0. && x < 8.) { if (x > 1. && x < 4. && ++n > 2.) drop(); }"
                      "  gl_FragColor = vec4(1); }");
    memset(&f.wave->in.running.words[4], 0, 4 * sizeof(uint32_t));
    fragment_run(&f);
    assert_color(&f, 0, 1, 1, 1, 1);
    assert_memory_equal(f.wave->out.discarded.words, ((uint32_t[]){0, 1, 1, 1}), 4 * sizeof(uint32_t));
    fragment_close(&f);
}

static void a_variable_lasts_to_the_end_of_its_switch(void **state) {
    (void)state;
    Fragment f;
    fragment_open_300(&f, "uniform sampler2D map; void main() { switch (uint(x)) {"
                          "case 0u: const float k = 3.; float a = texture(map, vec2(5)).x; color.x = a;"
                          "case 1u: a += k; color.y = a; break;"
                          "case 2u: discard; } }");
    fragment_run(&f);
    assert_color(&f, 0, 5, 8, 0, 0);
    assert_color(&f, 1, 0, 3, 0, 0);
    assert_memory_equal(f.wave->out.discarded.words, ((uint32_t[]){0, 0, 1, 0}), 4 * sizeof(uint32_t));
    fragment_close(&f);
}

static void a_uniform_bound_holds_only_lanes_that_are_in_the_loop(void **state) {
    (void)state;
    Fragment f;
    fragment_open_300(&f,
                      "uniform int few, endless; void spin() { for (int i = 0; i < endless; i++) color.y++; }"
                      "void drop() { discard; }"
                      "void main() { if (x > 1.) for (int i = 0; i < few; i++) color.x += float(i);"
                      "  while (x < 0.) spin();"
                      "  if (x == 9.) { drop(); spin(); } }");
    *(int32_t *)rig_uniform(&f.rig, "few") = 5;
    *(int32_t *)rig_uniform(&f.rig, "endless") = INT32_MAX;
    fragment_run(&f);
    assert_color(&f, 1, 0, 0, 0, 0);
    assert_color(&f, 2, 10, 0, 0, 0);
    fragment_close(&f);
}

static void a_helper_lane_keeps_up_with_its_quad_but_hangs_no_loop(void **state) {
    (void)state;
    Fragment f;
    fragment_open_300(&f, "void main() { float n = 0.; while (x == 5. || n < x * 1500.) n++;"
                          "  color = vec4(n, dFdx(n), 0, 0); }");
    f.wave->in.helpers.words[2] = f.wave->in.helpers.words[5] = 1;
    fragment_run(&f);
    assert_color(&f, 3, 4500, 1500, 0, 0);
    assert_color(&f, 6, 9000, 1500, 0, 0);
    fragment_close(&f);
}

static void an_endless_loop_is_named_by_its_line(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "void main() {\n\nfor (float i = 0.; i < 1.; i -= .1)\n gl_FragColor += x; }");
    rig_run(&f.rig, isa_best(), f.wave);
    assert_int_equal(f.wave->head.exhausted_loop, 3);
    fragment_close(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_arm_that_holds_is_taken),
        cmocka_unit_test(a_long_chain_is_left_only_by_lanes_that_chose),
        cmocka_unit_test(nested_branches_keep_the_other_lanes),
        cmocka_unit_test(only_the_chosen_operands_have_effects),
        cmocka_unit_test(returned_lanes_do_nothing_more),
        cmocka_unit_test(an_unrolled_loop_can_be_left),
        cmocka_unit_test(a_long_loop_runs_in_lockstep),
        cmocka_unit_test(each_lane_has_its_own_trips),
        cmocka_unit_test(a_short_loop_ends_at_any_trip),
        cmocka_unit_test(a_do_loop_tests_after_continue),
        cmocka_unit_test(a_step_runs_only_in_lanes_that_go_on),
        cmocka_unit_test(break_and_return_leave_the_right_loops),
        cmocka_unit_test(a_loop_that_no_lane_enters_does_not_run),
        cmocka_unit_test(cases_fall_through_and_default_stands_anywhere),
        cmocka_unit_test(break_leaves_a_switch_and_continue_its_loop),
        cmocka_unit_test(a_long_switch_reaches_every_label),
        cmocka_unit_test(a_variable_lasts_to_the_end_of_its_switch),
        cmocka_unit_test(a_counter_may_be_bounded_by_any_variable),
        cmocka_unit_test(a_body_may_change_its_counter_or_its_bound),
        cmocka_unit_test(a_uniform_bound_holds_only_lanes_that_are_in_the_loop),
        cmocka_unit_test(a_helper_lane_keeps_up_with_its_quad_but_hangs_no_loop),
        cmocka_unit_test(main_can_return_early),
        cmocka_unit_test(a_discarded_lane_still_helps_its_quad),
        cmocka_unit_test(a_discarded_lane_takes_branches_of_its_own),
        cmocka_unit_test(a_derivative_in_a_branch_does_not_see_other_quads),
        cmocka_unit_test(discarded_and_idle_lanes_hold_no_loop_open),
        cmocka_unit_test(an_endless_loop_is_named_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
