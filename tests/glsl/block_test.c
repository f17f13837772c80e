// Uniform blocks: their declarations, the std140 layout, and how they link.
#include "glsl/std140.h"
#include "glsl/support.h"

static GlslProgram *link_globals(const char *vertex, const char *fragment) {
    return try_link(compile(vertex_globals_300, vertex), compile(fragment_globals_300, fragment), NULL, 0);
}

static void assert_refused(const char *vertex, const char *fragment, const char *error) {
    assert_null(link_globals(vertex, fragment));
    assert_contains(last_log(), error);
}

static void blocks_follow_the_rules(void **state) {
    (void)state;
    CHECK_CASES(
        vertex_globals_300,
        {"layout(std140, row_major) uniform B { uniform float x, y[2]; layout(column_major) mat2 m; };",
         ACCEPTED},
        {"uniform B { float x; } b[2]; float x; float g() { return b[b.length() - 1].x; }", ACCEPTED},
        {"layout(shared) uniform B { float x; };", "only the layout std140"},
        {"layout(packed) uniform;", "only the layout std140"},
        {"layout(row_major) uniform mat2 m;", "only a uniform block"},
        {"out B { float x; };", "only uniforms"}, {"uniform B {};", "expected a type"},
        {"uniform B { sampler2D x; };", "cannot hold a sampler"},
        {"uniform B { in float x; };", "cannot have this qualifier"},
        {"uniform B { layout(std140) float x; };", "takes only"},
        {"uniform B { struct T { int n; } x; };", "cannot be defined here"},
        {"uniform B { float x; } b[];", "needs a size"}, {"uniform B { float x; }; float x;", "redefinition"},
        {"uniform B { float x; }; float B;", "redefinition"},
        {"void g() { uniform B { float x; }; }", "global scope"},
        {"uniform B { float x; } b; void g() { x; }", "undeclared"},
        {"uniform B { float x; } b; void g() { B.x; }", "block's own name"},
        {"uniform B { float x; } b; void g() { b == b; }", "no value"},
        {"uniform B { float x; } b; void g() { b; }", "no value"},
        {"uniform B { float x; }; void g() { x++; }", "cannot modify 'x'"},
        {"uniform B { float x; } b[2]; void g(int i) { b[i].x; }", "only by a constant"});
    CHECK_CASES(without_webgl(vertex_globals_300),
                {"layout(packed) uniform; layout(shared) uniform B { float x; };", ACCEPTED});
}

static void members_are_fields_of_their_block(void **state) {
    (void)state;
    const GlslShader *shader = compile(
        vertex_300, "uniform A { float x; }; uniform B { float y; } b[2]; void main() { x + b[2 - 1].y; }");
    assert_contains(print_shader(shader), "(A.x + b[1].y)");
}

static void members_lie_where_std140_says(void **state) {
    (void)state;
    const GlslProgram *program =
        link_globals("struct P { int n; bvec2 on; }; struct Q { uvec3 u; float w[2]; mat2x3 m; };"
                     "uniform B { float a; vec2 b; vec3 c; float d; P p; float e[2]; mat2x3 f; "
                     "layout(row_major) mat2x3 g[2];"
                     "layout(row_major) Q q[2]; float z; };",
                     "");
    assert_string_equal(print_program(program),
                        "uniform float a: block 0, byte 0\n"
                        "uniform vec2 b: block 0, byte 8\n"
                        "uniform vec3 c: block 0, byte 16\n"
                        "uniform float d: block 0, byte 28\n"
                        "uniform int p.n: block 0, byte 32\n"
                        "uniform bvec2 p.on: block 0, byte 40\n"
                        "uniform float e[2]: block 0, byte 48, stride 16\n"
                        "uniform mat2x3 f: block 0, byte 80\n"
                        "uniform mat2x3 g[2]: block 0, byte 112, stride 48, row-major\n"
                        "uniform uvec3 q[0].u: block 0, byte 208\n"
                        "uniform float q[0].w[2]: block 0, byte 224, stride 16\n"
                        "uniform mat2x3 q[0].m: block 0, byte 256, row-major\n"
                        "uniform uvec3 q[1].u: block 0, byte 304\n"
                        "uniform float q[1].w[2]: block 0, byte 320, stride 16\n"
                        "uniform mat2x3 q[1].m: block 0, byte 352, row-major\n"
                        "uniform float z: block 0, byte 400\n"
                        "block B: 416 bytes\n");
    assert_int_equal(program->uniforms[7].matrix_stride, 16);
    assert_int_equal(program->uniforms[6].matrix_stride, 0);
}

static void spots_find_each_component(void **state) {
    (void)state;
    const GlslShader *shader = compile(
        vertex_globals_300,
        "layout(row_major) uniform; uniform B { float x[2]; mat2x3 r; layout(column_major) mat2 c; } b;");
    GlslSpot block = {.type = find_variable(shader, "b")->type};
    static const uint32_t bytes[] = {0, 16, 32, 48, 64, 36, 52, 68, 80, 84, 96, 100};
    assert_int_equal(block.type->components, COUNT_OF(bytes));
    for (uint32_t i = 0; i < COUNT_OF(bytes); i++)
        assert_int_equal(glsl_spot_component(block, i), bytes[i]);
    GlslSpot matrix = glsl_spot_field(block, &block.type->fields[1]);
    assert_int_equal(glsl_spot_stride(matrix), 4);
    assert_int_equal(glsl_spot_stride(glsl_spot_part(matrix, 1)), 16);
}

static void the_stages_share_blocks_and_arrays_share_members(void **state) {
    (void)state;
    GlslShader *vertex =
        compile(vertex_300,
                "uniform Idle { float x; }; uniform Lamp { vec3 tint; } a[2]; void main() { a[0].tint; }");
    GlslShader *fragment = compile(
        fragment_300,
        "uniform Lamp { highp vec3 tint; } b[2]; uniform float plain; void main() { b[1].tint * plain; }");
    const GlslProgram *program = try_link(vertex, fragment, NULL, 0);
    assert_string_equal(print_program(program), "uniform float plain: word 5\n"
                                                "uniform float x: block 0, byte 0\n"
                                                "uniform vec3 Lamp.tint: block 1, byte 0\n"
                                                "block Idle: 16 bytes\n"
                                                "block Lamp[0]: 16 bytes\n"
                                                "block Lamp[1]: 16 bytes\n");
    assert_int_equal(program->blocks[0].stages, 0);
    assert_int_equal(program->blocks[2].stages, 1 << GLSL_VERTEX | 1 << GLSL_FRAGMENT);
    assert_int_equal(program->blocks[2].first_uniform, 2);
    assert_int_equal(program->blocks[2].uniform_count, 1);
    assert_int_equal(program->linkage->places[GLSL_FRAGMENT][find_variable(fragment, "b")->id].offset, 1);
}

static void blocks_must_match_and_fit(void **state) {
    (void)state;
    assert_refused("uniform B { bool x; };", "uniform B { bool y; };", "other members");
    assert_refused("uniform B { bool x; } b[2];", "uniform B { bool x; } b[3];", "array size");
    assert_refused("uniform B { bool x; } b;", "uniform B { bool x; };", "instance name");
    assert_refused("uniform B { int x; };", "uniform B { int x; };", "'x' another precision");
    assert_refused("uniform B { lowp mat2 x; };", "layout(row_major) uniform B { lowp mat2 x; };",
                   "row_major");
    assert_refused("uniform A { bool x; };", "uniform B { bool x; };", "not in the same block");
    assert_refused("uniform bool x;", "uniform B { bool x; };", "not in the same block");
    assert_refused("uniform B { float x[4097]; };", "", "65552 bytes");
    assert_refused("uniform A { bool x; } a[16]; uniform B { bool y; };", "", "too many uniform blocks");
    assert_int_equal(
        link_globals("uniform A { vec4 x[4096]; } a[16];", "uniform B { bool x; } b[16];")->block_count, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(blocks_follow_the_rules),
        TEST(members_are_fields_of_their_block),
        TEST(members_lie_where_std140_says),
        TEST(spots_find_each_component),
        TEST(the_stages_share_blocks_and_arrays_share_members),
        TEST(blocks_must_match_and_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
