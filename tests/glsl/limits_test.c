// Very large and very deep shaders: each compiles, or is refused by the name of a limit. The tests run on a
// thread with the stack of 1 MB that glsl/limits.h promises to fit.
#include "glsl/support.h"

#include <pthread.h>

enum {
    MANY = 20000,
    STACK_BYTES = 1 << 20
};

static void assert_compiles(Setting setting, const char *source) {
    assert_contains(print_shader(compile(setting, source)), "main");
}

static void assert_refused(Setting setting, const char *source, const char *error) {
    CHECK_CASES(setting, {source, error});
}

static void long_shaders_compile(void **state) {
    (void)state;
    assert_compiles(vertex_body, repeat("float x;", "x = x * .999 + @.;\n", MANY, "", "", ""));
    assert_compiles(vertex_body, repeat("f", " + f * @.", MANY, "", "", ";"));
    assert_compiles(vertex_body, repeat("b", " && b", MANY, "", "", ";"));
    assert_compiles(vertex_body, repeat("f", ", f", MANY, "", "", ";"));
    assert_compiles(vertex_body, repeat("", "if (i == @) f; else ", MANY, "", "", ";"));
    assert_compiles(vertex_body, repeat("struct T {", "float x@;", MANY, "} p;", "p.x20000;", ""));
    assert_compiles(vertex_shader, repeat("", "struct T@ { int n; }; void g(T@ p) { }", MANY, "", "", MAIN));
    assert_compiles(vertex_shader,
                    repeat("#define M0 1\n", "#define M@ M`\n", MANY, "", "", "int n = M20000;" MAIN));
    assert_compiles(vertex_shader, repeat("", "#if 1\n", MANY, MAIN "\n", "#endif\n", ""));
}

static void long_switches_arrays_and_blocks_compile(void **state) {
    (void)state;
    assert_compiles(vertex_body_300, repeat("switch (i) {", "case @: int n@ = @;", MANY, "}", "", ""));
    assert_compiles(vertex_body_300,
                    repeat("const int x[] = int[](0", ", @", MANY, "); float y[x[20000]];", "", ""));
    assert_compiles(vertex_300, repeat("uniform B {", "float x@;", MANY, "};", "", MAIN));
    assert_compiles(vertex_300, "uniform B { vec4 x[4096]; } b[16]; void main() { b[15].x[4095]; }");
}

static void version_300_keeps_to_the_limits(void **state) {
    (void)state;
    assert_refused(vertex_body_300, repeat("", "switch (i) { default: ", MANY, ";", "}", ""),
                   "nested too deeply");
    assert_refused(vertex_body_300, repeat("", "float[", MANY, "1", "](1.).length()", ";"),
                   "nested too deeply");
    assert_refused(vertex_body_300, repeat("float[](0.", ", 1.", 1 << 16, ");", "", ""), "too large");
    assert_refused(vertex_body_300, repeat("float x[60000];", "x == x;", MANY, "", "", ""), "too large");
    assert_refused(vertex_body_300, "float x[4294967295u];", "too large");
    assert_refused(vertex_globals_300, "uniform B { float x; } b[17];", "too many uniform blocks");
}

static void long_constants_keep_their_values(void **state) {
    (void)state;
    const char *chain =
        repeat("const int c0 = 0;", "const int c@ = c` + c` - c` + 1;", MANY, "", "", "float x[c20000];");
    assert_int_equal(find_variable(compile(vertex_body, chain), "x")->type->length, MANY);
    const char *sum = repeat("float x[0", " + 2 - 1", MANY, "", "", "];");
    assert_int_equal(find_variable(compile(vertex_body, sum), "x")->type->length, MANY);
}

static void nesting_is_limited(void **state) {
    (void)state;
    static const char *const forms[][3] = {
        {"(", "f", ")"},
        {"sin(", "f", ")"},
        {"- ", "f", ""},
        {"b ? f : ", "f", ""},
        {"gl_Position = ", "v4", ""},
        {"iv2[", "0", "]"},
        {"", "v2", ".yx"},
        {"{", ";", "}"},
        {"if (b) ", "", ""},
        {"for (int k = 0; k < 1; k++) ", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_compiles(vertex_body,
                        repeat("", forms[i][0], GLSL_MAX_NESTING - 8, forms[i][1], forms[i][2], ";"));
        assert_refused(vertex_body, repeat("", forms[i][0], MANY, forms[i][1], forms[i][2], ";"),
                       "nested too deeply");
    }
    assert_refused(vertex_shader, repeat("#if ", "-(", MANY, "1", ")", "\n#endif"), "nested too deeply");
    assert_refused(without_webgl(vertex_body),
                   repeat("struct T0 { int n; };", "struct T@ { T` x; };", 99, "", "", ""),
                   "nested too deeply");
}

static void calls_are_limited(void **state) {
    (void)state;
    assert_compiles(vertex_shader,
                    repeat("void g0() {}", "void g@() { g`(); }", 250, "", "", "void main() { g250(); }"));
    const char *chain = repeat("void g0() {}", "void g@() { g`(); }", MANY, "", "", "");
    assert_refused(vertex_shader, repeat(chain, "", 0, "", "", "void main() { g20000(); }"),
                   "calls are nested too deeply");
    assert_refused(vertex_shader, repeat(chain, "", 0, "", "", MAIN), "calls are nested too deeply");
    assert_refused(vertex_shader,
                   repeat("void g0() {}", "void g@() { g`(); g`(); }", 99, "", "", "void main() { g99(); }"),
                   "too large with its calls inlined");
}

static void macros_are_limited(void **state) {
    (void)state;
    assert_refused(vertex_shader, repeat("#define M0\n", "#define M@ M` M`\n", 40, "", "", "M40"),
                   "macro expansion is too large");
    assert_refused(vertex_shader, repeat("#define TWICE(a) a a\n", "TWICE(", 40, "1", ")", ""),
                   "macro expansion is too large");
    assert_refused(vertex_shader, repeat("#define SAME(a) a\n", "SAME(", 200, "1", ")", ""),
                   "macro calls are nested too deeply");
}

static void sizes_are_limited(void **state) {
    (void)state;
    assert_refused(vertex_body, "mat4 x[2147483647];", "the type is too large");
    assert_refused(vertex_body, "struct T { float x[40000], y[40000]; };", "the type is too large");
    assert_refused(vertex_body, repeat("", "float x@[60000];", 99, "", "", ""), "variables are too large");
    assert_refused(vertex_shader, repeat("void g(int", ", int", 300, "", "", ");"), "too many parameters");
    assert_refused(vertex_shader, repeat("", "", GLSL_MAX_SOURCE_BYTES / 16, "", "                ", MAIN),
                   "the source has");
    const char *large = repeat("struct T {", "mat4 m@;", 4000, "", "", "} p, q;");
    assert_refused(vertex_body, repeat(large, "p == q;", MANY, "", "", ""), "the shader is too large");
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    const char *source = repeat("#define ONE(x) x\nvoid main() {", "float x@ = ONE(1.);", 300, "", "", "}");
    GlslShader *shader = NULL;
    for (size_t limit = 1; !shader; limit += 1000) {
        Arena scratch = {.limit = limit};
        const char *log;
        shader = glsl_compile(&scratch, GLSL_VERTEX, bytes_of_string(source), &vertex_shader.options, &log);
        assert_true(shader || strstr(log, "out of memory"));
        assert_null(scratch.escape);
        arena_free(&scratch);
    }
    glsl_shader_release(shader);
}

static void *run_on_thread(void *failures) {
    const struct CMUnitTest tests[] = {
        TEST(long_shaders_compile),
        TEST(long_switches_arrays_and_blocks_compile),
        TEST(version_300_keeps_to_the_limits),
        TEST(long_constants_keep_their_values),
        TEST(nesting_is_limited),
        TEST(calls_are_limited),
        TEST(macros_are_limited),
        TEST(sizes_are_limited),
        TEST(running_out_of_memory_is_an_error),
    };
    *(int *)failures = cmocka_run_group_tests(tests, NULL, NULL);
    return NULL;
}

int main(void) {
    int failures = 1;
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_on_thread, &failures) == 0)
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return failures;
}
