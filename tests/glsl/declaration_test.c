// Variables, structures, functions, scopes and precision, and how the log reports them.
#include "glsl/support.h"

static void qualifiers_suit_their_types_and_places(void **state) {
    (void)state;
    CHECK_CASES(
        vertex_shader,
        {"attribute mat3 m; varying vec2 v[2]; invariant varying highp float w; uniform bool b[2];" MAIN,
         ACCEPTED},
        {"attribute int n;", "must be float"}, {"attribute float x[2];", "cannot be an array"},
        {"struct S { float x; }; varying S s;", "must be float"},
        {"uniform float x = 1.;", "cannot have an initialiser"},
        {"void main() { uniform float x; }", "global scope"}, {"const float x;", "must be initialised"},
        {"const float x[1];", "no const arrays"}, {"sampler2D t;", "must be a uniform"},
        {"void x;", "type void"}, {"highp uniform float x;", "cannot stand here"},
        {"in vec4 position;", "GLSL ES 1.00 has attribute"}, {"invariant uniform float x;", "only a varying"},
        {"attribute float x; invariant x;", "can be invariant"},
        {"varying float x; invariant x, gl_Position;" MAIN, ACCEPTED},
        {"attribute float x; void main() { x = 1.; }", "it is an attribute"},
        {"float; float, x;" MAIN, ACCEPTED});
    CHECK_CASES(fragment_globals, {"attribute float x;", "only vertex shaders"},
                {"varying float x; void g() { x = 1.; }", "only reads varyings"},
                {"invariant gl_FrontFacing;", "can be invariant"},
                {"invariant gl_FragColor; invariant gl_FragData;", ACCEPTED});
}

static void arrays_have_one_constant_size(void **state) {
    (void)state;
    CHECK_CASES(vertex_body, {"const int n = 2; float x[n * 2], y[(1, 2)];", ACCEPTED},
                {"float x[i];", "constant expression"}, {"float x[2.];", "must be an int"},
                {"float x[0];", "greater than zero"}, {"float x[];", "with its size"},
                {"float x[2][2];", "arrays of arrays"}, {"float[2] x;", "size follows its name"},
                {"float x[1] = f;", "cannot initialise an array"});
}

static void structures_are_checked(void **state) {
    (void)state;
    CHECK_CASES(
        vertex_body, {"struct T { S inner[2]; float S; } one, two[2]; struct { int n; } three;", ACCEPTED},
        {"struct T { float x, x; };", "two fields"}, {"struct T { };", "expected a type"},
        {"struct T { void x; };", "type void"}, {"struct T { T next; };", "unknown type"},
        {"struct T { const float x; };", "cannot stand here"},
        {"struct T { struct U { int n; } u; };", "cannot be defined here"},
        {"struct S { float x; vec2 y; } other = s;", "cannot convert"},
        {"struct A { S x; }; struct B { A x; }; struct C { B x; };", ACCEPTED},
        {"struct A { S x; }; struct B { A x; }; struct C { B x[1]; }; struct D { C x; };", "the limit is 4"});
}

static void a_fragment_shader_needs_a_float_precision(void **state) {
    (void)state;
    CHECK_CASES(fragment_shader, {"\nvarying vec2 st;", "0:2: 'vec2' : no precision specified for float"},
                {"void g(float x) {}", "no precision"}, {"struct S { float x; };", "no precision"},
                {"uniform lowp vec4 c; uniform int n; void main() { gl_FragColor = vec4(1.); }", ACCEPTED},
                {"void main() { { precision lowp float; float x; } float y; }", "no precision"},
                {"precision highp vec2;", "is for float, int or a sampler"},
                {"lowp bool b;", "take a precision"});
    const GlslShader *shader =
        compile(fragment_globals, "int n; float x; precision lowp float; float y; highp float z;");
    assert_int_equal(find_variable(shader, "n")->precision, GLSL_MEDIUMP);
    assert_int_equal(find_variable(shader, "x")->precision, GLSL_MEDIUMP);
    assert_int_equal(find_variable(shader, "y")->precision, GLSL_LOWP);
    assert_int_equal(find_variable(shader, "z")->precision, GLSL_HIGHP);
}

static void names_follow_their_scopes(void **state) {
    (void)state;
    CHECK_CASES(vertex_body, {"float f = f; { int f = 1; f++; } f += 1.;", ACCEPTED},
                {"float x;\nint x;", "0:2: 'x' : redefinition: line 1"}, {"{ float x; } x;", "undeclared"},
                {"if (b) float x; x;", "undeclared"},
                {"for (int k = 0; k < 1; k++) { int k; }", "redefinition"},
                {"for (int k = 0; k < 1; k++) { { int k; } }", ACCEPTED}, {"S S = S(f, v2); S.x;", ACCEPTED},
                {"float sin = sin(f); sin(f);", "declares it as a variable"}, {"S + 1;", "expected a name"});
    CHECK_CASES(fragment_globals, {"void g(int x) { int x; }", "redefinition"},
                {"float g; void g() {}", "redefinition"}, {"void g() {} float g;", "redefinition"},
                {"void g() {} void h() { g; }", "this is a function"});
}

static void a_global_may_start_from_uniforms_and_globals(void **state) {
    (void)state;
    CHECK_CASES(fragment_globals, {"uniform float u; float x = u; float y = 1. - abs(x);", ACCEPTED},
                {"float g() { return 1.; } float x = g();", "only from a function"},
                {"varying float v; float x = v;", "only constants, uniforms and globals"},
                {"vec4 x = gl_FragCoord;", "only constants, uniforms and globals"},
                {"uniform sampler2D t; vec4 x = texture2D(t, vec2(0));", "only in a function"},
                {"float x; float y = x++;", "cannot change other globals"},
                {"uniform float u; const float x = u;", "constant expression"},
                {"void g(const float x) { const float y = x; }", "constant expression"});
}

static void functions_match_their_declarations(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_globals,
        {"int g(int); int g(float x) { return g(1); } int g(int n) { return n; } void h(void) { g(1.); }",
         ACCEPTED},
        {"void never_called();", ACCEPTED}, {"void g(); void h() { g(); }", "has no body"},
        {"void g(); void g();", "one prototype"}, {"void g() {} void g() {}", "already has a body"},
        {"void g(); int g() { return 1; }", "the result 'void'"},
        {"void g(int); void g(out int n) {}", "other qualifiers"},
        {"float sin(float x) { return x; }", "cannot be redefined"},
        {"int sin(int n) { return n + int(sin(1.)); }", ACCEPTED},
        {"float fwidth(float x) { return x; }", ACCEPTED},
        {"void h() { g(); } void g() {}", "no function of this name is declared above"},
        {"void g(vec2 v, int n) {} void h() { g(1.); }", "for (float): it takes (vec2, int)"},
        {"void g(float x[2]) {} void h() { float y[3]; g(y); }", "no matching"},
        {"void g(out float x) {} void h() { g(1.); }", "l-value required"},
        {"void g(const out float x) {}", "cannot be const"},
        {"void g(inout sampler2D t) {}", "sampler cannot be"}, {"void g(sampler2D t) { t = t; }", "sampler"},
        {"void g(int n, void) {}", "cannot have this type"}, {"float[2] g();", "cannot be or hold an array"},
        {"const float g();", "takes no qualifier"}, {"void g() { void h(); }", "inside another"},
        {"float g() {}", "has no return"}, {"float g() { return; }", "must return a value"},
        {"float g() { return 1; }", "cannot convert"},
        {"void g() {} void h() { return g(); }", "cannot return a value"});
    CHECK_CASES(vertex_shader, {"void g() {}", "missing main()"}, {"void main();", "missing main()"},
                {"int main() { return 0; }", "void main()"});
}

static void recursion_is_refused_even_if_unused(void **state) {
    (void)state;
    CHECK_CASES(fragment_globals, {"void g() { g(); }", "recursion"},
                {"void h(); void g() { h(); } void h() {\ng(); }", "recursion"});
}

static void syntax_errors_point_at_the_cause(void **state) {
    (void)state;
    CHECK_CASES(
        vertex_shader,
        {"void main() {\nfloat x = 1.\n\nx++; }", "0:2: '1.' : syntax error: expected ';' after this"},
        {"struct S { float x; }\nvoid main() {}", "0:1: '}' : syntax error: expected ';'"},
        {"\nvoid main() {\nif (true) {\n}", "0:2: '{' : syntax error: the source ends"},
        {"void main() { sin(1.; }", "';' : syntax error: expected ')' before this"},
        {"void main() { 1 + ; }", "expected an expression"},
        {"void main() { break; }", "only allowed in a loop"}, {"void main() {} }", "syntax error"});
}

static void one_compile_reports_each_mistake_once(void **state) {
    (void)state;
    assert_null(try_compile(fragment_shader, "varying vec2 st;\n"
                                             "varying vec2 uv;\n"
                                             "void main() {\n"
                                             "    float x = missing;\n"
                                             "    gl_FragColor.x = x + missing + st.x;\n"
                                             "    gl_FragColor = uv;\n"
                                             "}"));
    assert_string_equal(
        last_log(), "ERROR: 0:1: 'vec2' : no precision specified for float, which has no default in a "
                    "fragment shader: put 'precision mediump float;' before this line\n"
                    "ERROR: 0:4: 'missing' : undeclared identifier\n"
                    "ERROR: 0:6: '=' : cannot convert from 'vec2' to 'vec4'; write vec4(value, 0.0, 1.0)\n");
    assert_null(try_compile(vertex_body, repeat("", "x@;\n", 50, "", "", "")));
    assert_contains(last_log(), "'x10'");
    assert_null(strstr(last_log(), "'x11'"));
}

static void structures_are_laid_out_in_order(void **state) {
    (void)state;
    const GlslShader *shader =
        compile(fragment_globals, "struct A { vec3 v; sampler2D t[2]; mat2 m; };"
                                  "struct B { int n; A a[3]; samplerCube c; bool b; }; uniform B u;");
    const GlslType *type = find_variable(shader, "u")->type;
    assert_int_equal(type->components, 23);
    assert_int_equal(type->samplers, 7);
    assert_int_equal(type->fields[1].offset, 1);
    assert_int_equal(type->fields[2].sampler_offset, 6);
    assert_int_equal(type->fields[3].offset, 22);
}

static void the_tree_knows_what_is_used(void **state) {
    (void)state;
    const GlslShader *shader =
        compile(fragment_shader,
                "precision lowp float; uniform float early, live, dead, idle; float start = early;"
                "float unused() { return dead; }"
                "float leave(float kept, float changed) { changed++; if (kept > 0.) return 1.; discard; }"
                "float through() { return leave(live, 1.); }"
                "void main() { vec2 pair; for (int k = 0; k < 2; k++) pair[k] = through(); }");
    assert_true(find_variable(shader, "early")->is_used && find_variable(shader, "live")->is_used);
    assert_true(find_variable(shader, "dead")->is_named && !find_variable(shader, "dead")->is_used);
    assert_false(find_variable(shader, "idle")->is_named);
    assert_true(find_variable(shader, "changed")->is_written && !find_variable(shader, "kept")->is_written);
    assert_true(find_variable(shader, "pair")->is_indexed);
    GlslFunction *const *functions = shader->functions;
    assert_false(functions[0]->is_used);
    assert_true(functions[1]->is_used && functions[1]->returns_early && functions[1]->discards);
    assert_true(!functions[2]->returns_early && functions[2]->discards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(qualifiers_suit_their_types_and_places),
        TEST(arrays_have_one_constant_size),
        TEST(structures_are_checked),
        TEST(a_fragment_shader_needs_a_float_precision),
        TEST(names_follow_their_scopes),
        TEST(a_global_may_start_from_uniforms_and_globals),
        TEST(functions_match_their_declarations),
        TEST(recursion_is_refused_even_if_unused),
        TEST(syntax_errors_point_at_the_cause),
        TEST(one_compile_reports_each_mistake_once),
        TEST(structures_are_laid_out_in_order),
        TEST(the_tree_knows_what_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
