// Operators, constructors, built-in functions, indexing and calls, from source to values.
#include "cpu/shader/fragment.h"

#include <math.h>
#include <stdarg.h>

#include <cmocka.h>

// The statements set the vec4 `r`. In them `v` is vec4(1, 2, 3, 4), and `n` is ivec4(v).
typedef struct Case {
    const char *statements;
    float expected[4];
} Case;

static const char declarations[] =
    "uniform float unit; struct Pair { bool on; vec2 at; int count; }; struct Box { Pair pairs[2]; float w; "
    "};"
    "float total; float add(float a) { return total += a; }"
    "float minus(float a, float b) { a -= b; return a; }"
    "void swap(inout float a, inout float b) { float t = a; a = b; b = t; }"
    "void split(vec2 a, out float first, out float second) { first = a.x; second += a.y; }"
    "float nothing(float a) { if (a > 9.) return 1.; }"
    "float last(float list[12], int i) { list[0] += 1.; return list[i] + list[0]; }"
    "float counted(int i) { float list[12]; list[i]++; return list[1] + list[2]; }";

// Each case runs with `v` varying, uniform and constant, since each is lowered in its own way.
static void check(int version, const Case *cases, size_t count, float tolerance) {
    static const char *const ones[] = {"x", "unit", "1."};
    for (size_t i = 0; i < count * COUNT_OF(ones); i++) {
        const Case *c = &cases[i / COUNT_OF(ones)];
        const char *one = ones[i % COUNT_OF(ones)];
        Fragment f;
        fragment_open_as(
            &f, version,
            "%s void main() { vec4 r, v = vec4(1, 2, 3, 4) * %s; ivec4 n = ivec4(v); %s; %s = r; }",
            declarations, one, c->statements, version == 300 ? "color" : "gl_FragColor");
        float *unit = rig_uniform(&f.rig, "unit");
        if (unit)
            *unit = 1;
        fragment_run(&f);
        for (int k = 0; k < 4; k++) {
            float actual = fragment_color(&f, 1, k);
            if (actual != c->expected[k] && !(fabsf(actual - c->expected[k]) <= tolerance))
                fail_msg("%s, from %s: component %d is %.9g", c->statements, one, k, actual);
        }
        fragment_close(&f);
    }
}

#define CHECK(...) CHECK_AS(100, __VA_ARGS__)
#define CHECK_300(...) CHECK_AS(300, __VA_ARGS__)
#define CHECK_AS(version, name, tolerance, ...)                                                              \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        static const Case cases[] = {__VA_ARGS__};                                                           \
        check(version, cases, COUNT_OF(cases), tolerance);                                                   \
    }

// clang-format off
CHECK(operators_work_by_component, 0,
    {"r = -v + 2. * v.wzyx", {7, 4, 1, -2}},
    {"r = 1. - v * v", {0, -3, -8, -15}},
    {"r = v * v.y - v.x * v.w", {-2, 0, 2, 4}},
    {"r = 12. / v", {12, 6, 4, 3}},
    {"r = vec4(-n * 7 / 2 + 1)", {-2, -6, -9, -13}},
    {"r = v; r.x++; --r.y; r.zw *= r.xy; r -= v * 2.", {0, -3, 0, -4}},
    {"float a = v.z; r = vec4(a++, a, --a, a--)", {3, 4, 3, 3}},
    {"r = vec4(v.x < v.y, v.x > v.y, n.x <= 1, n.x >= 2)", {1, 0, 1, 0}},
    {"r = vec4(v == v, v != v.xyzz, n.x == 1 ^^ true, !(n.y != 2))", {1, 1, 0, 1}},
    {"Pair p = Pair(true, v.xy, 3), q = p; q.on = v.x > 1.; r.xy = vec2(p == q, p == (q.on ? q : p))",
     {0, 1}})

CHECK(matrices_are_columns, 0,
    {"r.xy = mat2(v) * v.zw; r.zw = v.zw * mat2(v)", {15, 22, 11, 25}},
    {"r = vec4(mat2(v) * mat2(v.wzyx))", {13, 20, 5, 8}},
    {"mat2 m = mat2(v); m *= m; r = vec4(m / 2.)", {3.5F, 5, 7.5F, 11}},
    {"r = v; r *= mat4(v, v.wzyx, vec4(0), vec4(1))", {30, 20, 0, 10}},
    {"r = vec4(matrixCompMult(mat2(v), mat2(v.y)))", {2, 0, 0, 8}},
    {"mat4 m = mat4(mat2(v)); r = m[1] + m[3]", {3, 4, 0, 1}},
    {"r = vec4(mat2(mat3(v, v + 4., 9)))", {1, 2, 4, 5}})

CHECK(constructors_convert, 0,
    {"r = vec4(ivec4(v * -.7))", {0, -1, -2, -2}},
    {"r = vec4(bvec2(v - 1.), bvec2(n - 2))", {0, 1, 1, 0}},
    {"r = vec4(n.z) + vec4(float(v), int(n.x > 0), v.zwx)", {4, 4, 6, 7}})

CHECK(whole_quotients_are_exact, 0,
    {"r = v * 41. / 41.", {1, 2, 3, 4}},
    {"r = v * 255. / 255.", {1, 2, 3, 4}},
    {"r = floor(v * 47. / (47. * v.x))", {1, 2, 3, 4}},
    {"r.xy = v.xy * 55. / (55. * v.x)", {1, 2}},
    {"r = mod(v * 3., 3.) + mod(v * 41., v.x * 41.) + mod(v, .1)", {0, 0, 0, 0}},
    {"r = vec4(v.xy / 0., -v.z / (v.x - 1.), v.w / 0. / 41.)", {INFINITY, INFINITY, -INFINITY, INFINITY}})

CHECK(common_functions_are_exact, 0,
    {"r = abs(v - 3.) + sign(v - 2.) * 10.", {-8, 1, 10, 11}},
    {"r = vec4(floor(v.xy * -.5), ceil(v.z * .5), fract(v.x * -.25))", {-1, -1, 2, .75F}},
    {"r = mod(-v, 3.)", {2, 1, 0, 2}},
    {"r = min(v, 2.) + max(v, v.wzyx) * 10.", {41, 32, 32, 42}},
    {"r = clamp(v, 2., 3.)", {2, 2, 3, 3}},
    {"r = mix(vec4(1e9), v, vec4(1, 1, 0, 1))", {1, 2, 1e9F, 4}},
    {"r = step(2., v)", {0, 1, 1, 1}},
    {"r = smoothstep(v.x, 3., v)", {0, .5F, 1, 1}},
    {"float nan = sqrt(-v.x); r = vec4(max(nan, 2.), min(nan, 2.), clamp(nan, 2., 3.), nan != nan)",
     {2, 2, 2, 1}})

CHECK(relational_functions_give_vectors, 0,
    {"r = vec4(lessThan(v, vec4(2))) + 2. * vec4(lessThanEqual(n, ivec4(2)))", {3, 2, 0, 0}},
    {"r = vec4(greaterThan(n, ivec4(2))) + 2. * vec4(greaterThanEqual(v, vec4(2)))", {0, 2, 3, 3}},
    {"bvec4 b = equal(n, n.xxzz); r = vec4(not(b)) + 2. * vec4(notEqual(b, b.xxww))", {0, 3, 2, 1}},
    {"bvec3 b = bvec3(n - 1); r = vec4(any(b), all(b), any(b.xx), all(b.yz))", {1, 0, 0, 1}})

CHECK(geometric_functions_follow_their_formulas, 1e-6F,
    {"r = vec4(length(v.zw), length(-v.y), distance(v, v + 1.), dot(v, v))", {5, 2, 2, 30}},
    {"r.xyz = cross(v.xyz, v.wxy)", {1, 10, -7}},
    {"r = vec4(normalize(v.zw), normalize(-v.z), 0)", {.6F, .8F, -1}},
    {"r = vec4(faceforward(v.xy, v.zw, v.xy), faceforward(v.xy, -v.zw, v.xy))", {-1, -2, 1, 2}},
    {"r.xy = reflect(v.zw, vec2(0, v.x))", {3, -4}},
    {"vec2 i = v.zw / 5., up = vec2(0, -1); r = vec4(refract(i, up, 4. / 3.), refract(i, up, 2.))",
     {.8F, .6F}})

CHECK(each_elementary_function_is_the_one_named, 1e-5F,
    {"r = vec4(radians(v.x * 90.), degrees(v.x * .1), atan(v.x), atan(v.x, -v.x))",
     {1.570796F, 5.729578F, .785398F, 2.356194F}},
    {"r = vec4(sin(v.x), cos(v.x), tan(v.x), asin(v.x / 2.))", {.841471F, .540302F, 1.557408F, .523599F}},
    {"r = vec4(acos(v.x / 2.), exp(v.x), log(v.y), exp2(v.z))", {1.047198F, 2.718282F, .693147F, 8}},
    {"r = vec4(log2(v.z), sqrt(v.y), inversesqrt(v.w), pow(v.z, v.y))", {1.584963F, 1.414214F, .5F, 9}})

CHECK(any_part_can_be_indexed, 0,
    {"r = vec4(v[n.y], v.wzy[n.x], mat2(v)[n.x][n.x], (v * 2.)[n.z])", {3, 3, 4, 8}},
    {"r[n.y] = 5.; r.wxy[n.x - 1] = 6.; r.zyx.zy = v.xy", {1, 2, 5, 6}},
    {"mat2 m; m[n.x] = v.zw; m[0][n.x] = 7.; r = vec4(m)", {0, 7, 3, 4}},
    {"Box b[2]; b[n.x].pairs[n.x] = Pair(true, v.zw, 9); Pair p = b[1].pairs[n.x];"
     "r = vec4(p.on, p.at.y, p.count, b[n.x].pairs[0].on)", {1, 4, 9, 0}},
    {"Pair a[20]; a[n.w].on = true; a[n.w].at[n.x] = 5.; r = vec4(a[4].on, a[n.w].at, a[n.z].on)",
     {1, 0, 5, 0}})

CHECK(indices_are_clamped, 0,
    {"r = vec4(v[n.x - 9], v[n.w], v.xy[n.z], mat2(v)[n.w].x)", {1, 4, 2, 3}},
    {"float a[3]; a[n.w] = 5.; a[-n.w] = 6.; r.xyz = vec3(a[0], a[1], a[2])", {6, 0, 5}},
    {"vec2 a[30]; a[n.w * 1000000] = v.xy; a[-n.x][n.w] = 7.; r = vec4(a[29], a[0])", {1, 2, 0, 7}})

CHECK(storage_starts_as_zeros, 0,
    {"Box b; r = vec4(b.w, b.pairs[n.x].on, total, nothing(v.x))", {0, 0, 0, 0}},
    {"r = vec4(counted(n.x), counted(n.y), counted(n.z), 0)", {1, 1, 0}},
    {"for (int i = 0; i < n.z; i++) { float s, a[12]; a[n.x] += 1.; r.x += ++s; r.y += a[1]; }", {3, 3}})

CHECK(arguments_are_copied_in_and_out, 0,
    {"float a = v.w; r = vec4(minus(a, minus(v.z, 1.)), a, 0, 0)", {2, 4}},
    {"r = v; swap(r.x, r[n.z])", {4, 2, 3, 1}},
    {"r = v; split(r.zw, r.w, r.z)", {1, 2, 4, 3}},
    {"float a[12]; a[3] = 5.; r.x = last(a, n.z); r.y = a[0]", {6, 0}})

CHECK(operands_are_evaluated_once_from_the_left, 0,
    {"r = vec4(add(v.x), total * 10. + add(v.y), minus(add(1.), add(2.)), total)", {1, 13, -2, 6}},
    {"int i = n.x; r[i++] += 5.; r.w = float(i)", {0, 5, 0, 2}},
    {"int i = n.x; r = v; swap(r[i++], r[i++]); r.w = (add(2.), float(i) + total)", {1, 3, 2, 5}})

CHECK_300(integer_operators_heed_the_sign, 0,
    {"r = vec4(n * 7 % 4 + (n << 2) - (-n * 8 >> n))", {11, 14, 16, 18}},
    {"r = vec4((n & 6) + (n | 8) * (n ^ 1) + ~n)", {-2, 29, 20, 59}},
    {"r = vec4(-n * 3 / 4 + -n * 3 / n.z * 10)", {-10, -21, -32, -43}},
    {"uvec4 u = uvec4(-n); r = vec4(u >> 30 | u % 3u << 4)", {3, 35, 19, 3}},
    {"uvec4 u = uvec4(n) << 30; r = vec4(u.x < u.y, u.z <= u.x, u.y > u.y, u.z >= u.z)", {1, 0, 0, 1}},
    {"uvec4 u = uvec4(n) << 30u; r = vec4(u / u.x) + vec4(lessThan(u, u.yyyy)) * 10.", {11, 2, 3, 10}},
    {"n %= 3; n <<= 4; n >>= 1u; n |= 1; n ^= 3; n &= 15; r = vec4(n)", {10, 2, 2, 10}},
    {"r = vec4(ivec4(v * vec4(1e10, -1e10, 1, -1))) / vec4(0x7fffff80, 0x7fffffff, 1, 1)", {1, -1, 3, -4}},
{"r = vec4(uvec4(v * 1e9)) / 1e9 + vec4(uint(-n.x) == 0xffffffffu)", {2, 3, 4, 5}},
    {"r = vec4(abs(n - 3) + sign(n * 2 - 4) * 10)", {-8, 1, 10, 11}},
    {"r = vec4(min(-n, -2) + max(n, n.wzyx) * clamp(n - 3, -1, 0))", {-6, -5, -3, -4}},
    {"uvec4 u = uvec4(n - 2); r = vec4(min(u, 7u) + (max(u, 1u) >> 28) + clamp(u, 1u, 5u))", {27, 1, 2, 4}})

CHECK_300(floats_round_split_and_are_chosen, 0,
    {"r = round(v - 2.5) + roundEven(v + .5) * 10.", {18, 20, 40, 42}},
    {"r = trunc(v * 1.5 - 4.)", {-2, -1, 0, 2}},
    {"vec4 whole; r = modf(v * 1.25 - 3., whole); r += whole * 10.", {-10.75F, -0.5F, 0.75F, 20}},
    {"vec4 whole = v; r.xy = modf(v.xy * 1.25, whole.wz); r.zw = whole.zw", {0.25F, 0.5F, 2, 1}},
    {"vec4 odd = uintBitsToFloat(uvec4(0x7f800000u, 0x7fc00000u, 0xff800000u, 5u) * uint(n.x));"
     "r = vec4(isinf(odd)) + vec4(isnan(odd)) * 2. + mix(odd, v, lessThan(n, ivec4(9)))", {2, 4, 4, 4}},
    {"r = intBitsToFloat(floatBitsToInt(v) + (1 << 23)) + vec4(floatBitsToUint(-v) >> 31)", {3, 5, 7, 9}})

CHECK_300(pairs_are_packed_low_half_first, 0,
    {"r = vec4(packSnorm2x16(v.xy * vec2(-2, .25)) == 0x40008001u, packUnorm2x16(v.xy * vec2(.25, 1)) =="
     "0xffff4000u, packHalf2x16(v.xy * vec2(-1, 1)) == 0x4000bc00u, packUnorm2x16(-v.xy))", {1, 1, 1, 0}},
    {"uint u = uint(n.x); r = vec4(unpackSnorm2x16(u * 0x7fff8000u), unpackUnorm2x16(u * 0xffff0000u))",
     {-1, 1, 0, 1}},
    {"r.xy = unpackHalf2x16(uint(n.x) * 0xc0000001u)", {0x1p-24F, -2}})

CHECK_300(hyperbolic_functions_are_the_ones_named, 1e-5F,
    {"r = vec4(sinh(v.x), cosh(v.x), tanh(-v.x), asinh(v.y))", {1.175201F, 1.543081F, -0.761594F, 1.443635F}},
    {"r.xy = vec2(acosh(v.y), atanh(v.x / 2.))", {1.316958F, 0.549306F}})

CHECK_300(matrices_need_not_be_square, 3e-5F,
    {"mat2x3 m = mat2x3(v, 5, 6); r.xyz = m * v.xy; r.w = (v.xyz * m).y", {9, 12, 15, 32}},
    {"mat2x3 m = mat2x3(v, 5, 6); r = vec4(transpose(m) * m)", {14, 32, 32, 77}},
    {"mat3x2 m = outerProduct(v.zw, v.xyz); r = vec4(m[n.y], m[1])", {9, 12, 6, 8}},
    {"r = vec4(mat4x2(mat2x3(v, 5, 6))[1], mat3(mat3x2(v.w))[2].z, mat2x4(v.z)[1].y)", {4, 5, 1, 3}},
    {"r = vec4(determinant(mat2(v)), determinant(mat3(v, v.xwxz, 1)), 0, 0)", {-2, 22}},
    {"r.x = determinant(mat4(v, v.yzwx, v.xxyw, v.wxwy))", {7}},
    {"r = vec4(inverse(mat2(v)))", {-2, 1, 1.5F, -0.5F}},
    {"mat3 m = mat3(v, v.xwxz, 1); r.xyz = inverse(m) * (m * v.zxy)", {3, 1, 2}},
    {"mat4 m = mat4(v, v.yzwx, v.xxyw, v.wxwy); r = inverse(m) * (m * v.zxwy)", {3, 1, 4, 2}})

CHECK_300(arrays_are_values, 0,
    {"float a[3] = float[](v.x, v.y, v.z), b[3] = a; b[n.x] = 7.; r = vec4(a == b, a != b, a[1], b[1])",
     {0, 1, 2, 7}},
    {"r = vec4(vec2[](v.xy, v.zw)[n.x], bool[](false, v.x > 0.)[n.x], int[](1, 2, 3).length())", {3, 4, 1, 3}},
    {"const float primes[] = float[](2., 3., 5., 7., 11., 13., 17., 19., 23., 29., 31., 37.);"
     "r = vec4(primes[n.z], primes[n.w * 9], primes[uint(n.y)], last(primes, n.w))", {7, 37, 5, 14}},
    {"const Pair on = Pair(true, vec2(1, 2), 3), off = Pair(false, vec2(4, 5), 6);"
     "const Pair list[] = Pair[](on, off, on, off, on, on, on, on, off);"
     "r = vec4(list[n.y].on, list[n.z].on, list[n.z].at[n.x], list[n.w * 2].count)", {1, 0, 5, 6}})
// clang-format on

// Every quotient k * d / d that a float can hold, for a divisor that is constant or uniform.
static void no_divisor_spoils_a_whole_quotient(void **state) {
    (void)state;
    for (int d = 1; d <= 300; d++) {
        Fragment f;
        fragment_open(&f,
                      "uniform float d; void main() { float k = x * 397. + 1.;"
                      "gl_FragColor = vec4(k * d / %d., k * d / d, x * d / -%d., x * d / -d); }",
                      d, d);
        *(float *)rig_uniform(&f.rig, "d") = (float)d;
        fragment_run(&f);
        for (int lane = 0; lane < IR_WAVE_LANES; lane++) {
            float k = (float)(lane * 397 + 1);
            assert_color(&f, lane, k, k, (float)-lane, (float)-lane);
        }
        fragment_close(&f);
    }
}

static void a_uniform_divisor_may_be_zero_or_infinite(void **state) {
    (void)state;
    Fragment f;
    fragment_open(&f, "uniform vec4 d; void main() { gl_FragColor = vec4(x, x, x, x * d.z) / d; }");
    memcpy(rig_uniform(&f.rig, "d"), (float[]){0, -0.0F, INFINITY, 4}, 4 * sizeof(float));
    fragment_run(&f);
    assert_color(&f, 5, INFINITY, -INFINITY, 0, INFINITY);
    fragment_close(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_work_by_component),
        cmocka_unit_test(matrices_are_columns),
        cmocka_unit_test(constructors_convert),
        cmocka_unit_test(whole_quotients_are_exact),
        cmocka_unit_test(common_functions_are_exact),
        cmocka_unit_test(relational_functions_give_vectors),
        cmocka_unit_test(geometric_functions_follow_their_formulas),
        cmocka_unit_test(each_elementary_function_is_the_one_named),
        cmocka_unit_test(any_part_can_be_indexed),
        cmocka_unit_test(indices_are_clamped),
        cmocka_unit_test(storage_starts_as_zeros),
        cmocka_unit_test(arguments_are_copied_in_and_out),
        cmocka_unit_test(operands_are_evaluated_once_from_the_left),
        cmocka_unit_test(integer_operators_heed_the_sign),
        cmocka_unit_test(floats_round_split_and_are_chosen),
        cmocka_unit_test(pairs_are_packed_low_half_first),
        cmocka_unit_test(hyperbolic_functions_are_the_ones_named),
        cmocka_unit_test(matrices_need_not_be_square),
        cmocka_unit_test(arrays_are_values),
        cmocka_unit_test(no_divisor_spoils_a_whole_quotient),
        cmocka_unit_test(a_uniform_divisor_may_be_zero_or_infinite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
