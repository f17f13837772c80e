// Compiling, linking and uniforms.
#include "gl/fixture.h"

static const char uniforms[] = "precision mediump float;\n"
                               "struct Light { vec2 place; bool on; };\n"
                               "uniform Light lights[2]; uniform float gains[3]; uniform mat2 turn;\n"
                               "uniform sampler2D plane; uniform samplerCube cube;\n"
                               "void main() {\n"
                               "  gl_FragColor = vec4(turn * lights[1].place, gains[2], lights[1].on);\n"
                               "  gl_FragColor += texture2D(plane, vec2(0)) + textureCube(cube, vec3(1));\n"
                               "}";

static GlLocation find(GlContext *gl, GlName program, const char *name) {
    return gl_get_uniform_location(gl, program, text(name));
}

GL_TEST(failed_compiles_and_links_are_findings_but_not_errors) {
    GlName shader = make_shader(gl, GL_VERTEX_SHADER, "void main() {\n  nothing;\n}");
    assert_error(f, GL_NO_ERROR, "compileShader: the vertex shader does not compile:\nERROR: 0:2:");
    GlName program = gl_create_program(gl);
    gl_attach_shader(gl, program, shader);
    gl_link_program(gl, program);
    assert_error(f, GL_NO_ERROR, "linkProgram: the program does not link:\nERROR: the vertex shader");
    assert_false(gl_get_program_parameter(gl, program, GL_LINK_STATUS).boolean);
}

GL_TEST(a_failed_relink_leaves_nothing_to_draw_with) {
    GlName program = use_plain_program(gl);
    draw_point(gl);
    gl_detach_shader(gl, program, gl_get_attached_shaders(gl, program).uints[1]);
    draw_point(gl);
    assert_int_equal(f->device.draws, 2);
    gl_link_program(gl, program);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "its last link failed");
}

GL_TEST(the_last_binding_of_an_attribute_counts_at_the_next_link) {
    GlName program = use_plain_program(gl);
    gl_bind_attrib_location(gl, program, 5, text("position"));
    assert_int_equal(gl_get_attrib_location(gl, program, text("position")), 0);
    gl_link_program(gl, program);
    assert_int_equal(gl_get_attrib_location(gl, program, text("position")), 5);
    assert_int_equal(gl_get_attrib_location(gl, program, text("pos")), -1);
    gl_bind_attrib_location(gl, program, 1, text("webgl_x"));
    assert_error(f, GL_INVALID_OPERATION, "reserved");
    gl_get_attrib_location(gl, program, (Bytes){"a\0b", 3});
    assert_error(f, GL_INVALID_VALUE, "character 2");
}

GL_TEST(locations_are_found_only_by_exact_names) {
    GlName program = use_fragment_shader(gl, uniforms);
    assert_int_equal(find(gl, program, "gains"), find(gl, program, "gains[0]"));
    assert_int_not_equal(find(gl, program, "lights[1].on"), GL_NULL_LOCATION);
    const char *wrong[] = {"",        "gains[3]",  "gains[]", "gains[1", "gains[4294967296]",
                           "turn[0]", "lights[1]", "[0]"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(find(gl, program, wrong[i]), GL_NULL_LOCATION);
}

GL_TEST(a_built_in_uniform_is_active_but_has_no_location) {
    GlName program = use_fragment_shader(gl, "void main() { gl_FragColor = vec4(gl_DepthRange.near); }");
    assert_string_equal(gl_get_active_uniform(gl, program, 0).name, "gl_DepthRange.near");
    assert_int_equal(find(gl, program, "gl_DepthRange.near"), GL_NULL_LOCATION);
}

GL_TEST(an_array_is_set_from_an_element_up_to_its_end) {
    GlName program = use_fragment_shader(gl, uniforms);
    gl_uniform_1fv(gl, find(gl, program, "gains[1]"), (float[]){1, 2, 3, 4}, 4);
    assert_true(gl_get_uniform(gl, program, find(gl, program, "gains")).real == 0);
    assert_true(gl_get_uniform(gl, program, find(gl, program, "gains[2]")).real == 2);
    assert_true(gl_get_uniform(gl, program, find(gl, program, "turn")).floats[0] == 0);
}

GL_TEST(a_bool_takes_floats_and_integers) {
    GlName program = use_fragment_shader(gl, uniforms);
    GlLocation on = find(gl, program, "lights[1].on");
    gl_uniform_1i(gl, on, 256);
    assert_true(gl_get_uniform(gl, program, on).boolean);
    gl_uniform_1f(gl, on, -0.0F);
    assert_false(gl_get_uniform(gl, program, on).boolean);
}

GL_TEST(wrong_uniform_calls_say_what_is_wrong) {
    GlName program = use_fragment_shader(gl, uniforms);
    GlLocation turn = find(gl, program, "turn");
    float values[8] = {0};
    gl_uniform_4fv(gl, GL_NULL_LOCATION, values, 1);
    assert_no_error(f);
    gl_uniform_4fv(gl, turn, values, 4);
    assert_error(f, GL_INVALID_OPERATION,
                 "uniform4fv: INVALID_OPERATION: the uniform 'turn' has the type mat2");
    gl_uniform_matrix_2fv(gl, turn, false, values, 5);
    assert_error(f, GL_INVALID_VALUE, "5 values");
    gl_uniform_matrix_2fv(gl, turn, false, values, 8);
    assert_error(f, GL_INVALID_OPERATION, "no array");
    gl_uniform_1i(gl, find(gl, program, "plane"), GL_TEXTURE0);
    assert_error(f, GL_INVALID_VALUE, "not 33984");
    gl_link_program(gl, program);
    gl_uniform_matrix_2fv(gl, turn, false, values, 4);
    assert_error(f, GL_INVALID_OPERATION, "last linked");
}

GL_TEST(samplers_of_two_kinds_cannot_share_a_unit) {
    GlName program = use_fragment_shader(gl, uniforms);
    gl_validate_program(gl, program);
    assert_false(gl_get_program_parameter(gl, program, GL_VALIDATE_STATUS).boolean);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "both use texture unit 0");
    gl_uniform_1i(gl, find(gl, program, "cube"), 63);
    draw_point(gl);
    assert_int_equal(f->device.draws, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(failed_compiles_and_links_are_findings_but_not_errors),
        GL_CASE(a_failed_relink_leaves_nothing_to_draw_with),
        GL_CASE(the_last_binding_of_an_attribute_counts_at_the_next_link),
        GL_CASE(locations_are_found_only_by_exact_names),
        GL_CASE(a_built_in_uniform_is_active_but_has_no_location),
        GL_CASE(an_array_is_set_from_an_element_up_to_its_end),
        GL_CASE(a_bool_takes_floats_and_integers),
        GL_CASE(wrong_uniform_calls_say_what_is_wrong),
        GL_CASE(samplers_of_two_kinds_cannot_share_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
