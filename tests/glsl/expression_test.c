// The grammar and types of expressions.
#include "glsl/support.h"

static const GlslExpression *parse(const char *source) {
    Setting setting = fragment_body;
    setting.after = "; }";
    const GlslStatement *last = compile(setting, source)->main->body;
    while (last->next)
        last = last->next;
    return last->expression;
}

static void assert_parses(const char *source, const char *expected) {
    Text text = new_text();
    glsl_print_expression(&text, parse(source));
    assert_string_equal(text_string(&text), expected);
}

static void operators_bind_by_precedence(void **state) {
    (void)state;
    assert_parses("f - f - f * -f / f", "((f - f) - ((f * (-f)) / f))");
    assert_parses("b || b ^^ b && f < f == !b", "(b || (b ^^ (b && ((f < f) == (!b)))))");
    assert_parses("b ? f : b ? 1. : 2.", "(b ? f : (b ? 1.0 : 2.0))");
    assert_parses("gl_FragColor = gl_FragColor *= v4, f", "((gl_FragColor = (gl_FragColor *= v4)), f)");
    assert_parses("-gl_FragColor.bg[1]-- + ++gl_FragColor.s",
                  "((-(gl_FragColor.zy[1]--)) + (gl_FragColor.x += 1.0))");
}

static void expressions_have_their_types(void **state) {
    (void)state;
    static const char *const types[][2] = {
        {"f * v3", "vec3"},
        {"iv2 / i", "ivec2"},
        {"m3 * v3", "vec3"},
        {"v2 * m2", "vec2"},
        {"m2 * m2", "mat2"},
        {"f - m3", "mat3"},
        {"v2 == v2", "bool"},
        {"s != s", "bool"},
        {"m3[1]", "vec3"},
        {"bv2.yyx", "bvec3"},
        {"s.y", "vec2"},
        {"a", "float[4]"},
        {"length(v3)", "float"},
        {"step(f, v4)", "vec4"},
        {"lessThan(iv2, iv2)", "bvec2"},
        {"textureCube(cube, v3)", "vec4"},
        {"gl_DepthRange.diff", "float"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        assert_string_equal(parse(types[i][0])->type->name, types[i][1]);
}

static void the_tree_tells_forms_apart(void **state) {
    (void)state;
    assert_int_equal(parse("m2 * v2")->op, GLSL_OP_MATRIX_MULTIPLY);
    assert_int_equal(parse("m2 * f")->op, GLSL_OP_MULTIPLY);
    assert_int_equal(parse("vec2 v; v *= m2")->op, GLSL_OP_MATRIX_MULTIPLY);
    assert_int_equal(parse("vec3(i)")->kind, GLSL_EXPRESSION_SPLAT);
    assert_int_equal(parse("mat3(b)")->kind, GLSL_EXPRESSION_DIAGONAL);
    assert_int_equal(parse("mat3(m2)")->kind, GLSL_EXPRESSION_RESIZE);
    assert_int_equal(parse("vec3(m2)")->kind, GLSL_EXPRESSION_CONSTRUCT);
    assert_int_equal(parse("atan(f, f)")->builtin, GLSL_FN_ATAN2);
    assert_int_equal(parse("sin(1.) * 2.")->flags, GLSL_IS_CONSTANT | GLSL_IS_CONSTANT_INDEX);
    assert_int_equal(parse("-texture2D(t, v2)")->flags, GLSL_SAMPLES);
    assert_int_equal(parse("int n; 1 + n++")->flags, GLSL_HAS_EFFECTS);
}

static void nothing_is_converted_implicitly(void **state) {
    (void)state;
    CHECK_CASES(fragment_body,
                {"float x = 1;", "cannot convert from 'int' to 'float'; GLSL ES converts nothing implicitly, "
                                 "so write the float 1.0 for the int 1"},
                {"2 * v3;", "'int' on the left and 'vec3' on the right; GLSL ES converts nothing implicitly, "
                            "so write the float 2.0"},
                {"f < i;", "write float(i)"}, {"int n; n += f;", "write int(f)"},
                {"pow(f, 2);", "for (float, int): it takes (genType, genType)"},
                {"max(f, 0);", "write the float 0.0"}, {"S(1, v2);", "the field 'x' is of type 'float'"},
                {"if (i) {}", "must be a bool, not 'int'"}, {"float x; if (x = 1.) {}", "did you mean =="},
                {"b ? f : i;", "must have one type"});
}

static void operators_refuse_other_types(void **state) {
    (void)state;
    CHECK_CASES(fragment_body, {"v2 + v3;", "sizes do not agree"}, {"m3 * v2;", "sizes do not agree"},
                {"m2 + v2;", "sizes do not agree"}, {"float x; x *= v2;", "wrong operand types"},
                {"mat2 m; m *= v2;", "wrong operand types"}, {"v2 < v2;", "lessThan"},
                {"b + b;", "wrong operand types"}, {"bv2 && bv2;", "wrong operand types"},
                {"!bv2;", "wrong operand type"}, {"-b;", "wrong operand type"}, {"+s;", "wrong operand type"},
                {"bool c; c++;", "wrong operand type"}, {"t + t;", "wrong operand types"},
                {"t == t;", "sampler"}, {"b ? t : t;", "sampler"}, {"a == a;", "an element at a time"},
                {"float c[4]; c = a;", "an element at a time"},
                {"struct T { float x[1]; } p, q; p = q;", "an element at a time"},
                {"b ? s : s;", "on structures"}, {"i % 2;", "there is mod(x, y)"},
                {"i << 1;", "needs GLSL ES 3.00"}, {"int n; n |= 1;", "needs GLSL ES 3.00"},
                {"~i;", "needs GLSL ES 3.00"});
}

static void only_l_values_are_written(void **state) {
    (void)state;
    CHECK_CASES(fragment_body, {"vec4 v; v.zx.y = 1.; (v)[0] += 1.; S p; p.y.x++;", ACCEPTED},
                {"f = 1.;", "cannot modify 'f', because it is a uniform"},
                {"const float c = 1.; c++;", "it is const"}, {"gl_FragCoord.x = 1.;", "it is an input"},
                {"vec4 v; v.xx = v2;", "repeats a letter"}, {"vec4 v; v.xx.x = f;", "repeats a letter"},
                {"float x; +x = 1.;", "l-value required"}, {"float x; x++ = 1.;", "l-value required"},
                {"float x; (x, x) = 1.;", "l-value required"},
                {"float x; (b ? x : x) = 1.;", "l-value required"},
                {"gl_MaxDrawBuffers = 1;", "l-value required"});
}

static void parts_must_exist(void **state) {
    (void)state;
    CHECK_CASES(fragment_body, {"v2.z;", "'vec2' has no component z"}, {"v4.xg;", "cannot mix"},
                {"v4.xxxxx;", "one to four letters"}, {"f.x;", "only a structure or a vector"},
                {"a.length;", "only a structure or a vector"},
                {"struct T { float colour; } p; p.color;",
                 "no such field in the structure 'T'; did you mean 'colour'?"},
                {"a[4];", "index 4 is out of range for 'float[4]'"}, {"v2[-1];", "index -1 is out of range"},
                {"m2[1][2];", "out of range"}, {"a[1.];", "must be an int"}, {"f[0];", "can be indexed"});
}

static void constructors_take_just_enough(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body,
        {"vec4(v2, i, b); vec2(v4); float(m2); mat2(v4); mat2(f, v3); vec4(m2); vec3(f, m2); bool(f);",
         ACCEPTED},
        {"vec4(v3);", "needs 4 components, but has 3"}, {"vec2(v2, f);", "too many arguments"},
        {"mat3(m2, f);", "takes no other argument"}, {"mat3(v4, f, m2);", "takes no other argument"},
        {"int();", "not enough data"}, {"float(s);", "not 'S'"}, {"vec4(a);", "not 'float[4]'"},
        {"S(f);", "each of 2 fields"}, {"sampler2D(1);", "no constructor"},
        {"f + float[2](f, f)[0];", "array constructors"});
}

static void built_ins_depend_on_the_stage(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body,
        {"texture2D(t, v2, f); texture2DProj(t, v3); texture2DProj(t, v4, f); textureCube(cube, v3, f);",
         ACCEPTED},
        {"texture2DLod(t, v2, f);", "not available in a fragment shader"},
        {"gl_Position;", "not available in a fragment shader"},
        {"gl_FragColor = v4; gl_FragData[0] = v4;", "both gl_FragColor and gl_FragData"},
        {"gl_FragData[1];", "GL_EXT_draw_buffers"});
    CHECK_CASES(
        vertex_body,
        {"texture2DLod(t, v2, f); texture2DProjLod(t, v4, f); textureCubeLod(cube, v3, f);", ACCEPTED},
        {"texture2D(t, v2, f);", "not available in a vertex shader"},
        {"gl_FragCoord;", "not available in a vertex shader"}, {"discard;", "only a fragment shader"});
    CHECK_CASES(with_extensions(fragment_body, GLSL_EXT_SHADER_TEXTURE_LOD),
                {"\n#extension GL_EXT_shader_texture_lod : enable\n texture2DLodEXT(t, v2, f); "
                 "texture2DProjLodEXT(t, v3, f); textureCubeLodEXT(cube, v3, f); texture2DGradEXT(t, v2, v2, "
                 "v2); texture2DProjGradEXT(t, v4, v2, v2); textureCubeGradEXT(cube, v3, v3, v3);",
                 ACCEPTED},
                {"texture2DLodEXT(t, v2, f);", "it needs the line"});
    CHECK_CASES(
        with_extensions(vertex_body, GLSL_EXT_SHADER_TEXTURE_LOD),
        {"\n#extension GL_EXT_shader_texture_lod : enable\n texture2DGradEXT(t, v2, v2, v2);", ACCEPTED});
}

static void built_ins_take_their_own_forms(void **state) {
    (void)state;
    CHECK_CASES(fragment_body,
                {"clamp(v3, f, f); mix(v2, v2, f); smoothstep(f, f, v4); mod(v3, f); refract(v3, v3, f); "
                 "equal(bv2, bv2);",
                 ACCEPTED},
                {"min(f, v3);", "no matching overloaded function"}, {"clamp(v3, v3, f);", "no matching"},
                {"cross(v2, v2);", "it takes (vec3, vec3)"}, {"lessThan(f, f);", "no matching"},
                {"lessThan(bv2, bv2);", "no matching"}, {"any(b);", "no matching"},
                {"sin(m2);", "no matching"}, {"sin(a);", "no matching"}, {"sin();", "no matching"},
                {"matrixCompMult(m2, m3);", "no matching"}, {"texture2D(cube, v2);", "no matching"});
}

static void unknown_names_get_advice(void **state) {
    (void)state;
    CHECK_CASES(
        fragment_body,
        {"gl_fragColor = v4;", "'gl_fragColor' : undeclared identifier; did you mean 'gl_FragColor'?"},
        {"float radius; raduis;", "did you mean 'radius'?"}, {"normalise(v3);", "did you mean 'normalize'?"},
        {"flaot x;", "'flaot' : unknown type; did you mean 'float'?"}, {"texture(t, v2);", "use texture2D"},
        {"lerp(f, f, f);", "GLSL calls it mix"}, {"uint n;", "needs GLSL ES 3.00"},
        {"q;", "'q' : undeclared identifier\n"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(operators_bind_by_precedence),
        TEST(expressions_have_their_types),
        TEST(the_tree_tells_forms_apart),
        TEST(nothing_is_converted_implicitly),
        TEST(operators_refuse_other_types),
        TEST(only_l_values_are_written),
        TEST(parts_must_exist),
        TEST(constructors_take_just_enough),
        TEST(built_ins_depend_on_the_stage),
        TEST(built_ins_take_their_own_forms),
        TEST(unknown_names_get_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
