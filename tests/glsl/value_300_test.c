// The operators, arrays, built-in functions and constant expressions that GLSL ES 3.00 adds.
#include "glsl/support.h"

static void integer_operators_take_integers(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body_300,
        {"uvec2 x = (~uv2 % u | 1u) & uv2 ^ u << i; x <<= iv2; x >>= u; x %= u; x++; a[u]; v4[u];", ACCEPTED},
        {"i + u;", "write uint(i)"}, {"u & 1;", "the uint 1u"}, {"f % f;", "mod(x, y)"},
        {"~f;", "does not take"}, {"b | b;", "wrong operand types"}, {"i << iv2;", "sizes"},
        {"i << f;", "only integers"}, {"int x; x |= iv2;", "sizes"});
}

static void matrices_need_not_be_square(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body_300,
        {"vec3 x = m23 * v2 + v2 * m32 + m23[1]; mat3 y = m23 * m32; mat2 z = m32 * m23;", ACCEPTED},
        {"mat3x2 x = transpose(m23) + outerProduct(v2, v3) + matrixCompMult(m32, mat3x2(m3)); x *= m3;",
         ACCEPTED},
        {"m23 * m23;", "sizes"}, {"m23 + m32;", "sizes"}, {"m23[2];", "out of range"},
        {"inverse(m23);", "no matching"});
}

static void arrays_are_values(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body_300,
        {"float x[4] = a, y[] = x; x = y; x == a; float[] p = float[](f), q = float[2](f, f);", ACCEPTED},
        {"S[2](s, s)[i].x; float[](f, f)[1]; S[1] x; const int y[] = int[](1, 2); y[i]; ts.length();",
         ACCEPTED},
        {"float x[];", "needs a size"}, {"float[];", "needs a size"}, {"float x[] = f;", "cannot convert"},
        {"float x[3] = a;", "cannot convert"}, {"float[2](f);", "each element"},
        {"float[]();", "each element"}, {"float[](f, 1);", "argument 2"},
        {"float[2] x[2];", "arrays of arrays"}, {"sampler2D[](t);", "cannot be constructed"},
        {"ts == ts;", "sampler"}, {"a + a;", "wrong operand"}, {"v2.length();", "only an array"},
        {"a.size();", "no such method"}, {"b ? a : a;", "WebGL 2 does not allow"},
        {"a, f;", "WebGL 2 does not allow"}, {"b ? s : s;", ACCEPTED});
    CHECK_CASES(without_webgl(fragment_body_300), {"(f, b ? a : a)[0];", ACCEPTED});
    CHECK_CASES(
        fragment_globals_300,
        {"float[2] g(float[2] x); float[2] g(float[2]); float[2] g(float x[2]) { return x; }", ACCEPTED},
        {"float[] g();", "needs a size"}, {"void g(float x[]);", "needs a size"},
        {"struct T { float x[]; };", "needs a size"});
}

static void length_keeps_only_effects(void **state) {
    (void)state;
    const char *tree =
        print_shader(compile(vertex_300, "float x[2]; void main() { x.length(); (x = x).length(); }"));
    assert_contains(tree, "  2\n  ((x#0 = x#0), 2)\n");
}

static void texture_functions_follow_their_samplers(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body_300,
        {"ivec4 x = texture(layers, v3, f) + texelFetchOffset(layers, ivec3(i), i, ivec2(-8, 7));", ACCEPTED},
        {"float x = textureProjGradOffset(shadow, v4, v2, v2, ivec2(1)); ivec3 y = textureSize(volume, 0);",
         ACCEPTED},
        {"vec4 x = texture(layers, v3);", "from 'ivec4'"}, {"texture(shadow, v2);", "no matching"},
        {"textureOffset(t, v2, iv2);", "constant expression"},
        {"textureOffset(t, v2, ivec2(0, 8), f);", "offset 8 is out of range"},
        {"textureLodOffset(t, v2, f, ivec2(-9));", "offset -9"},
        {"for (int k = 0; k < 2; k++) texture(ts[k], v2);", "only by a constant"});
    CHECK_CASES(vertex_body_300, {"texture(t, v2, f);", "not available in a vertex"});
    CHECK_CASES(
        fragment_globals_300, {"uniform sampler3D x;", "'precision highp sampler3D;'"},
        {"precision lowp isampler2D; uniform usampler2D x;", "no precision"},
        {"precision lowp sampler2DShadow; uniform sampler2DShadow x;", ACCEPTED},
        {"precision lowp uint;", "default precision is for"},
        {"struct T { sampler2D map; }; uniform T x[2]; vec4 g(int k) { return texture(x[k].map, vec2(0)); }",
         ACCEPTED});
}

static void built_in_functions_keep_their_names(void **state) {
    (void)state;
    CHECK_CASES(fragment_globals_300, {"int round(int x);", "overloaded"}, {"int dFdx(int x);", "overloaded"},
                {"uniform float step;", ACCEPTED});
    CHECK_CASES(vertex_globals_300, {"int dFdx(int x);", ACCEPTED});
    CHECK_CASES(fragment_body_300, {"vec2 x; modf(v2, x.yx);", ACCEPTED}, {"modf(f, f);", "it is a uniform"},
                {"float x; const float y = modf(1., x);", "constant"});
}

static void what_is_not_constant_is_refused(void **state) {
    (void)state;
    CHECK_CASES(vertex_globals_300, {"const int x = (1, 2);", "constant expression"},
                {"uniform float x; float y = x;", "constant expression"},
                {"uniform float x[3]; float y[x.length()];", ACCEPTED});
}

static void constant_expressions_have_their_values(void **state) {
    (void)state;
    static const char *const truths[] = {
        "0xFFFFFFFFu / 2u == 0x7FFFFFFFu && 0xFFFFFFFFu > 1u && 0xFFFFFFFFu * 0xFFFFFFFFu == 1u",
        "-8 >> 1 == -4 && 0x80000000u >> 31 == 1u && 1 << 31u == -2147483648 && 7 % 4 == 3",
        "(~5 & 7 | 8 ^ 1) == 11 && uint(-1) == 4294967295u && int(4294967295u) == -1",
        "uint(3e9) == 3000000000u && float(0x80000000u) > 0. && bool(2u)",
        "int[](1, 2, 3)[2] == 3 && int[](1, 2) != int[](1, 3) && S[](s, s) == S[](s, s)",
        "abs(-3) == 3 && sign(-3) == -1 && max(1u, 0xFFFFFFFFu) == 0xFFFFFFFFu && clamp(9, 1, 4) == 4",
        "trunc(-1.5) == -1. && roundEven(2.5) == 2. && round(3.5) == 4. && cosh(0.) == 1.",
        "mix(vec2(1), vec2(2), bvec2(true, false)) == vec2(2, 1) && isinf(1e99) && !isnan(1.)",
        "floatBitsToUint(1.) == 0x3F800000u && intBitsToFloat(0x40000000) == 2.",
        "packHalf2x16(vec2(1, -65504)) == 0xFBFF3C00u && packHalf2x16(vec2(6e-8, 1e9)) == 0x7C000001u",
        "unpackHalf2x16(0xC0000001u) == vec2(exp2(-24.), -2) && isinf(unpackHalf2x16(0x7C00u).x)",
        "packSnorm2x16(vec2(-2, 1)) == 0x7FFF8001u && unpackSnorm2x16(0x7FFF8000u) == vec2(-1, 1)",
        "packUnorm2x16(vec2(-1, 1)) == 0xFFFF0000u && unpackUnorm2x16(0xFFFFu) == vec2(1, 0)",
        "transpose(mat2x3(1, 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6)",
        "outerProduct(vec3(1, 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30)",
        "determinant(mat4(2)) == 16. && inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -.5)",
        "gl_MinProgramTexelOffset == -8 && gl_MaxDrawBuffers == 8",
    };
    for (size_t i = 0; i < COUNT_OF(truths); i++) {
        Text source = new_text();
        text_print(&source, "struct S { int n; }; const S s = S(1); float x[%s ? 1 : 0];", truths[i]);
        compile(vertex_globals_300, text_string(&source));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(integer_operators_take_integers),
        TEST(matrices_need_not_be_square),
        TEST(arrays_are_values),
        TEST(length_keeps_only_effects),
        TEST(texture_functions_follow_their_samplers),
        TEST(built_in_functions_keep_their_names),
        TEST(what_is_not_constant_is_refused),
        TEST(constant_expressions_have_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
