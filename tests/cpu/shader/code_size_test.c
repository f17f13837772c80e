// The IR that lowering makes: what it must leave out to be fast, and how it grows up to the limits.
#include "cpu/shader/fragment.h"
#include "ir/function.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

static void common_shapes_take_few_operations(void **state) {
    (void)state;
    static const struct {
        const char *statements; // They change `r`, which starts as x.
        IrOp op;
        size_t count;
    } cases[] = {
        {"if (x > 1.) { float t = x * 2.; t += 3.; t *= t; r = t; r -= x; }", IR_SELECT, 1},
        {"if (x > 1.) r = x * x; else r = x + 2.;", IR_SELECT, 1},
        {"if (x > 1.) r = x * x; else r = x + 2.;", IR_BEGIN_IF, 0},
        {"r = either(x);", IR_SELECT, 1},
        {"if (x > 1.) r = texture(map, vec2(x * x)).x;", IR_BEGIN_IF, 1},
        {"if (u[0].x > 1.) r = texture(map, vec2(x * x)).x;", IR_SELECT, 0},
        {"for (int i = 0; i < 8; i++) r = r * u[i].x + float(i);", IR_BEGIN_LOOP, 0},
        {"for (int i = 0; i < 8; i++) r = r * u[i].x + float(i);", IR_GATHER, 0},
        {"float a[16]; for (int i = 0; i < 16; i++) a[i] = r *= x; r += a[3];", IR_NEW_ARRAY, 0},
        {"for (int i = 0; i < 3; i++) while (r < u[i].x) r *= 2.;", IR_GATHER, 0},
        {"for (int i = 0; i < 1000; i++) r = sin(r);", IR_SELECT, 0},
        {"for (int i = 0; i < 64; i++) { float s = sin(r); r += s; if (s < .1) break; }", IR_SELECT, 1},
        {"r = length(vec3(x, r + 1., r + 2.) / (x + 3.));", IR_FDIV, 1},
        {"r = dot(normalize(vec3(x, r + 1., r + 2.)), u[0].xyz);", IR_FDIV, 1},
        {"r = x / 41. + x / 3. + x / u[0].x;", IR_FDIV, 0},
        {"r = x * x + u[0].x * x + u[0].y * x;", IR_FADD, 0},
        {"r = (mat4(u[0], u[1], u[2], u[3]) * vec4(x, x, 0, 1)).x;", IR_FMA, 1},
        {"int n = 6; for (int i = 0; i < n; i++) for (int k = 0; k < i; k++) r *= u[k].x;", IR_BEGIN_LOOP, 0},
        {"switch (int(x)) { case 0: r = 2.; break; case 1: case 2: r = 5.; break; }", IR_SELECT, 2},
        {"switch (int(u[0].x)) { case 0: r = texture(map, vec2(x)).x; break; }", IR_SELECT, 0},
        {"r = float(int(x) / 4 + int(x) % 8) + float(uint(x) / 2u + uint(x) % 16u);", IR_IDIV, 0},
        {"r = float(int(x) / 3 + int(x) % 10) + float(uint(x) / 7u + uint(x) % 1000u);", IR_IDIV, 0},
        {"for (int i = 0; i < 1000; i++) if (i % 8 < 3) r = tan(tan(r));", IR_SELECT, 0},
        {"r = float(int(x) / int(r + 1.) + int(x) % int(r + 1.));", IR_IDIV, 1},
        {"const int t[] = int[](3, 1, 4, 1, 5, 9, 2, 6, 5); r = float(t[int(x)]);", IR_NEW_ARRAY, 0},
        {"r = (inverse(mat4(u[0], u[1], u[2], u[3])) * vec4(x)).x;", IR_FDIV, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fragment f;
        fragment_open_300(&f,
                          "uniform vec4 u[8]; uniform sampler2D map;"
                          "float either(float a) { if (a < 1.) return a * a; return a + 2.; }"
                          "void main() { float r = x; %s color = vec4(r); }",
                          cases[i].statements);
        size_t count = rig_count(&f.rig, cases[i].op);
        if (count != cases[i].count)
            fail_msg("%s has %zu of %s", cases[i].statements, count, ir_operations[cases[i].op].name);
        fragment_close(&f);
    }
}

static void a_lookup_is_not_made_twice_while_its_result_lasts(void **state) {
    (void)state;
    static const struct {
        const char *statements;
        size_t lookups;
    } cases[] = {
        {"color.x = at(x).x; color.y = at(x).y;", 1},
        {"color = at(x); if (x > 1.) color += at(x); while (color.x < 9.) color += at(x);", 1},
        {"if (x > 1.) color = at(x); color += at(x);", 2},
        {"while (color.x < 9.) color += at(x); color += at(x);", 2},
        {"color = at(x) + at(-x) + texture(maps[1], vec2(x)) + texture(maps[0], vec2(x), 1.);", 4},
        {"color = at(x) + textureOffset(maps[0], vec2(x), ivec2(0)) + textureOffset(maps[0], vec2(x), "
         "ivec2(0, 1));",
         2},
        {"for (int i = 0; i < 4; i++) color.xy += vec2(textureSize(maps[0], 0));", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fragment f;
        fragment_open_300(&f,
                          "uniform sampler2D maps[2]; vec4 at(float u) { return texture(maps[0], vec2(u)); }"
                          "void main() { %s }",
                          cases[i].statements);
        if (f.rig.lookups != cases[i].lookups)
            fail_msg("%s makes %zu", cases[i].statements, f.rig.lookups);
        fragment_close(&f);
    }
}

static void a_uniform_counter_indexes_without_a_load_for_each_lane(void **state) {
    (void)state;
    Fragment f;
    fragment_open_300(&f, "uniform Lights { vec4 lights[64]; int count; };"
                          "void main() { for (int i = 0; i < count; i++) color += lights[i] * x;"
                          "  for (int i = count; i > 0; i /= 2) if ((color.x += lights[i].y) > x) break; }");
    assert_int_equal(rig_count(&f.rig, IR_GATHER), 4 + 2); // The second loop makes two trips in a turn.
    for (uint32_t i = 0; i < f.rig.function->count; i++)
        if (f.rig.function->code[i].op == IR_GATHER)
            assert_int_equal(f.rig.function->code[i].spread, IR_UNIFORM);
    fragment_close(&f);
}

// # stands for the repetition's number, from 1, and @ for the one before. The text is for free().
static char *repeat(const char *pattern, int count) {
    char *repeated;
    size_t length;
    FILE *text = open_memstream(&repeated, &length);
    for (int i = 1; i <= count; i++) {
        for (const char *c = pattern; *c; c++) {
            if (*c == '#' || *c == '@')
                fprintf(text, "%d", *c == '#' ? i : i - 1);
            else
                fputc(*c, text);
        }
    }
    fclose(text);
    return repeated;
}

static size_t size_when_repeated(const char *global, const char *statement, int count) {
    char *globals = repeat(global, count);
    char *statements = repeat(statement, count);
    Fragment f;
    fragment_open(&f, "%s void main() { float r = x; %s; gl_FragColor = vec4(r); }", globals, statements);
    size_t size = ir_size(f.rig.builder);
    fragment_close(&f);
    free(globals);
    free(statements);
    return size;
}

static void code_grows_in_proportion_to_the_source(void **state) {
    (void)state;
    static const char *const shapes[][2] = {
        {"float g#;", "if (r > #.) return; g# = r = sin(r);"},
        {"float g#;", "if (r > #.) discard; g# = r = sin(r);"},
        {"float g#;", "if (r == #.) g# = r = sin(r); else "},
        {"float g#;", "if (r == #.) g# = r = pow(r, sin(cos(r))); else "},
        {"", "for (int i = 0; i < 9; i++) { if (r > #.) break; r = sin(r); }"},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        size_t small = size_when_repeated(shapes[i][0], shapes[i][1], 200);
        assert_in_range(size_when_repeated(shapes[i][0], shapes[i][1], 2000), small, 11 * small);
    }
}

static void loops_with_inlined_bounds_are_not_unrolled_without_end(void **state) {
    (void)state;
    const char *nest = "int n = 8; for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)"
                       "for (int k = 0; k < n; k++) r = sin(cos(r + float(i * j * k)));";
    assert_in_range(size_when_repeated("", nest, 1), 1, 8000);
}

// The front end cuts these into pieces, joined by a temporary.
static void very_long_chains_of_operators_keep_their_value(void **state) {
    (void)state;
    char *sum = repeat(" + x * #.", 600);
    char *conjunction = repeat(" && ++n < x * 10.", 600);
    Fragment f;
    fragment_open(&f, "void main() { float n; if (x > 1.) gl_FragColor = vec4(x %s, true %s, n, 0); }", sum,
                  conjunction);
    fragment_run(&f);
    assert_color(&f, 1, 0, 0, 0, 0);
    assert_color(&f, 2, 2 * 180301, 0, 20, 0);
    assert_color(&f, 61, 61 * 180301, 1, 600, 0);
    fragment_close(&f);
    free(sum);
    free(conjunction);
}

typedef enum Outcome {
    LOWERED,
    REFUSED_BY_FRONT_END,
    GIVEN_UP,
} Outcome;

// A vertex shader whose functions f1 to f`length` follow the pattern `link`, each calling the one before.
static Outcome lower_chain(const char *first_body, const char *link, int length) {
    char *links = repeat(link, length);
    char *source;
    if (asprintf(&source,
                 "attribute float a; attribute mat4 start; mat4 m; float f0() { %s return a; } %s"
                 "void main() { m = start; gl_Position = f%d() * m[0]; }",
                 first_body, links, length) < 0)
        abort();
    Rig rig;
    Outcome outcome = LOWERED;
    if (!rig_open(&rig, GLSL_VERTEX, source, "void main() {}"))
        outcome = rig.program ? GIVEN_UP : REFUSED_BY_FRONT_END;
    rig_close(&rig);
    free(source);
    free(links);
    return outcome;
}

static void a_shader_past_the_limits_is_given_up(void **state) {
    (void)state;
    const char *doubling = "float f#() { return f@() + f@(); }";
    const char *many_instructions = "m = m * m * m * m * m;";
    const char *many_components = "mat4 big[500]; big[1] = m; m = big[1];";
    assert_int_equal(lower_chain(many_instructions, doubling, 6), LOWERED);
    assert_int_equal(lower_chain(many_instructions, doubling, 14), GIVEN_UP);
    assert_int_equal(lower_chain(many_components, doubling, 1), LOWERED);
    assert_int_equal(lower_chain(many_components, doubling, 10), GIVEN_UP);
}

// Lowers ever longer chains, until the front end refuses one. NULL if anything else stops it.
static void *lower_deepest_chain(void *link) {
    int length = 32;
    while (lower_chain("", link, length) == LOWERED)
        length += 8;
    return length > 32 && lower_chain("", link, length) == REFUSED_BY_FRONT_END ? link : NULL;
}

static void the_deepest_shaders_fit_a_megabyte_of_stack(void **state) {
    (void)state;
    static char *const links[] = {
        "float f#() { return f@(); }",
        "float f#() { return a > 0. ? sin(f@()) : a; }",
        "float f#() { while (a > 0.) if (a > 1.) return f@(); return a; }",
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        pthread_t thread;
        void *result = NULL;
        assert_int_equal(pthread_create(&thread, &attributes, lower_deepest_chain, links[i]), 0);
        pthread_join(thread, &result);
        assert_non_null(result);
    }
    pthread_attr_destroy(&attributes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(common_shapes_take_few_operations),
        cmocka_unit_test(a_lookup_is_not_made_twice_while_its_result_lasts),
        cmocka_unit_test(a_uniform_counter_indexes_without_a_load_for_each_lane),
        cmocka_unit_test(code_grows_in_proportion_to_the_source),
        cmocka_unit_test(loops_with_inlined_bounds_are_not_unrolled_without_end),
        cmocka_unit_test(very_long_chains_of_operators_keep_their_value),
        cmocka_unit_test(a_shader_past_the_limits_is_given_up),
        cmocka_unit_test(the_deepest_shaders_fit_a_megabyte_of_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
