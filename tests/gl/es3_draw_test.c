// WebGL 2's draws: buffers, uniforms and their blocks, integer attributes, restarts, transform feedback,
// queries and fences.
#include "gl/fixture.h"

static const char plain_fragment[] = "out vec4 color; void main() { color = vec4(1); }";

// It captures 12 bytes a vertex, to a buffer of `size` that is left bound at index 0.
static GlName use_capturing_program(GlContext *gl, int64_t size, GlName *buffer) {
    GlName program = use_es3_program(
        gl, "in vec3 position; out vec3 moved; void main() { moved = position; }", plain_fragment);
    gl_transform_feedback_varyings(gl, program, (Bytes[]){text("moved")}, 1, GL_INTERLEAVED_ATTRIBS);
    gl_link_program(gl, program);
    *buffer = gl_create_buffer(gl);
    gl_bind_buffer_base(gl, GL_TRANSFORM_FEEDBACK_BUFFER, 0, *buffer);
    gl_buffer_data_size(gl, GL_TRANSFORM_FEEDBACK_BUFFER, size, GL_DYNAMIC_COPY);
    return program;
}

GL_TEST(ranges_of_views_count_elements_and_buffers_are_copied) {
    uint16_t numbers[] = {1, 2, 3, 4, 5}, result[3] = {0};
    GlName buffer = make_buffer(gl, GL_COPY_READ_BUFFER, numbers, 0);
    gl_buffer_data_range(gl, GL_COPY_READ_BUFFER, VIEW(GL_VIEW_UINT16, numbers), GL_STATIC_READ, 1, 0);
    gl_buffer_sub_data_range(gl, GL_COPY_READ_BUFFER, 0, VIEW(GL_VIEW_UINT16, numbers), 4, 2);
    assert_error(f, GL_INVALID_VALUE, "an array of 5 elements");
    gl_copy_buffer_sub_data(gl, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, 0, 2, 4);
    assert_error(f, GL_INVALID_VALUE, "overlap");
    gl_copy_buffer_sub_data(gl, GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER, 0, 6, 2);
    gl_get_buffer_sub_data(gl, GL_COPY_READ_BUFFER, 4, VIEW(GL_VIEW_UINT16, result), 1, 0);
    assert_memory_equal(result, ((uint16_t[]){0, 4, 2}), sizeof result);
    gl_bind_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, buffer);
    assert_error(f, GL_INVALID_OPERATION, "once bound to COPY_READ_BUFFER");
    make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, numbers, sizeof numbers);
    gl_copy_buffer_sub_data(gl, GL_COPY_READ_BUFFER, GL_ELEMENT_ARRAY_BUFFER, 0, 0, 2);
    assert_error(f, GL_INVALID_OPERATION, "a buffer of indices");
}

GL_TEST(only_a_range_with_the_restart_index_restarts_and_it_needs_no_vertex) {
    uint8_t indices[] = {0, 1, 2, 255, 1, 3};
    use_plain_program(gl);
    make_buffer(gl, GL_ARRAY_BUFFER, (float[3]){0}, 3 * sizeof(float));
    gl_vertex_attrib_pointer(gl, 0, 1, GL_FLOAT, false, 0, 0);
    gl_enable_vertex_attrib_array(gl, 0);
    make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    gl_draw_elements(gl, GL_LINE_STRIP, 5, GL_UNSIGNED_BYTE, 0);
    assert_true(f->device.draw.restarts && !f->findings);
    gl_draw_range_elements(gl, GL_LINE_STRIP, 0, 2, 3, GL_UNSIGNED_BYTE, 0);
    assert_false(f->device.draw.restarts);
    gl_draw_elements(gl, GL_POINTS, 1, GL_UNSIGNED_BYTE, 3);
    assert_int_equal(f->device.draws, 2);
    gl_draw_elements(gl, GL_LINE_STRIP, 6, GL_UNSIGNED_BYTE, 0);
    assert_error(f, GL_NO_ERROR, "the largest index is 3");

    // A copy brings one into a buffer that was known to have none.
    gl_bind_buffer(gl, GL_COPY_READ_BUFFER, gl_get_parameter(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING).name);
    make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, 3);
    gl_draw_elements(gl, GL_LINE_STRIP, 3, GL_UNSIGNED_BYTE, 0);
    gl_copy_buffer_sub_data(gl, GL_COPY_READ_BUFFER, GL_ELEMENT_ARRAY_BUFFER, 3, 1, 1);
    gl_draw_elements(gl, GL_LINE_STRIP, 3, GL_UNSIGNED_BYTE, 0);
    assert_true(f->device.draw.restarts);
}

GL_TEST(an_attribute_is_given_its_own_kind_of_number) {
    use_es3_program(gl, "in uvec2 position; void main() { gl_Position = vec4(position, 0, 1); }",
                    plain_fragment);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION,
                 "'position' takes unsigned integers, but its constant gives floats");
    gl_vertex_attrib_i_4ui(gl, 0, 1, 2, 3, 4);
    draw_point(gl);
    assert_int_equal(gl_get_vertex_attrib(gl, 0, GL_CURRENT_VERTEX_ATTRIB).kind, GL_VALUE_UINTS);
    make_buffer(gl, GL_ARRAY_BUFFER, (uint16_t[2]){0}, 4);
    gl_enable_vertex_attrib_array(gl, 0);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_UNSIGNED_SHORT, false, 0, 0);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "use vertexAttribIPointer");
    gl_vertex_attrib_i_pointer(gl, 0, 2, GL_UNSIGNED_SHORT, 0, 0);
    gl_vertex_attrib_divisor(gl, 0, 2);
    gl_draw_arrays_instanced(gl, GL_POINTS, 0, 5, 2);
    assert_true(f->device.draws == 2 && f->device.state.attributes[0].is_integer);
}

GL_TEST(a_matrix_is_transposed_from_a_part_of_a_list) {
    GlName program =
        use_es3_color(gl, "uniform mat2x3 m; uniform highp usampler3D s;", "m[0], texture(s, vec3(0)).x");
    GlLocation matrix = gl_get_uniform_location(gl, program, text("m"));
    float values[] = {0, 1, 2, 3, 4, 5, 6, 7};
    gl_uniform_matrix_2x3fv_range(gl, matrix, true, values, 8, 1, 6);
    assert_memory_equal(gl_get_uniform(gl, program, matrix).floats, ((float[]){1, 3, 5, 2, 4, 6}), 24);
    gl_uniform_matrix_3x2fv_range(gl, matrix, false, values, 8, 2, 0);
    assert_error(f, GL_INVALID_OPERATION, "has the type mat2x3, and this call sets mat3x2");
    uint32_t sampler = gl_get_uniform_indices(gl, program, (Bytes[]){text("s")}, 1).uints[0];
    assert_int_equal(gl_get_active_uniform(gl, program, sampler).type, GL_UNSIGNED_INT_SAMPLER_3D);
}

GL_TEST(a_block_is_described_and_needs_a_buffer_that_is_large_enough) {
    GlName program = use_es3_color(gl, "uniform Light { float power; vec3 places[2]; };", "places[1], power");
    assert_int_equal(gl_get_uniform_block_index(gl, program, text("Light")), 0);
    assert_true(gl_get_uniform_location(gl, program, text("power")) == GL_NULL_LOCATION);
    GlValue found = gl_get_uniform_indices(gl, program, (Bytes[]){text("places[0]"), text("places[1]")}, 2);
    assert_int_equal(found.uints[1], GL_INVALID_INDEX);
    uint32_t indices[40];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = found.uints[0];
    GlValue offsets = gl_get_active_uniforms(gl, program, indices, COUNT_OF(indices), GL_UNIFORM_OFFSET);
    assert_int_equal(((const int32_t *)gl_value_items(&offsets))[39], 16);

    gl_uniform_block_binding(gl, program, 0, 5);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "'Light' has the binding 5, where no buffer is bound");
    gl_bind_buffer_range(gl, GL_UNIFORM_BUFFER, 5, gl_create_buffer(gl), 32, 1000);
    gl_buffer_data_size(gl, GL_UNIFORM_BUFFER, 80, GL_DYNAMIC_DRAW);
    draw_point(gl);
    assert_int_equal(f->device.state.blocks[0].offset, 32);
    gl_buffer_data_size(gl, GL_UNIFORM_BUFFER, 79, GL_DYNAMIC_DRAW);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "takes 48 bytes, but its binding, 5, has 47");
}

GL_TEST(transform_feedback_goes_on_from_where_it_was_until_its_buffer_is_full) {
    GlName buffer, query = gl_create_query(gl);
    use_capturing_program(gl, 7 * 12, &buffer);
    gl_begin_query(gl, GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    gl_begin_transform_feedback(gl, GL_LINES);
    gl_draw_arrays_instanced(gl, GL_LINES, 0, 3, 2);
    assert_int_equal(f->device.draw.count, 2);
    gl_pause_transform_feedback(gl);
    draw_point(gl);
    assert_null(f->device.draw.captures);
    gl_resume_transform_feedback(gl);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "began with LINES, and the draw is of POINTS");
    gl_draw_arrays(gl, GL_LINES, 0, 2);
    assert_int_equal(f->device.draw.captures[0].offset, 4 * 12);
    gl_draw_arrays(gl, GL_LINES, 0, 2);
    assert_error(f, GL_INVALID_OPERATION, "8 vertices of 12 bytes, and buffer 0 has room for 7");
    gl_end_query(gl, GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    gl_end_task(gl);
    assert_int_equal(gl_get_query_parameter(gl, query, GL_QUERY_RESULT).integer, 3);
}

GL_TEST(what_transform_feedback_uses_cannot_change_under_it) {
    GlName buffer, feedback = gl_create_transform_feedback(gl);
    gl_bind_transform_feedback(gl, GL_TRANSFORM_FEEDBACK, feedback);
    GlName program = use_capturing_program(gl, 12, &buffer);
    gl_begin_transform_feedback(gl, GL_POINTS);
    gl_use_program(gl, 0);
    assert_error(f, GL_INVALID_OPERATION, "pause or end it");
    gl_bind_buffer(gl, GL_ARRAY_BUFFER, buffer);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "both for transform feedback and to ARRAY_BUFFER");
    gl_pause_transform_feedback(gl);
    gl_bind_transform_feedback(gl, GL_TRANSFORM_FEEDBACK, 0);
    gl_link_program(gl, program);
    assert_error(f, GL_INVALID_OPERATION, "active with this program");
    gl_buffer_data_size(gl, GL_ARRAY_BUFFER, 4, GL_STATIC_DRAW);
    assert_error(f, GL_INVALID_OPERATION, "active with this buffer");
    gl_delete_transform_feedback(gl, feedback);
    assert_error(f, GL_INVALID_OPERATION, "it is active");
    gl_forget_object(gl, feedback);
    gl_link_program(gl, program);
    gl_buffer_data_size(gl, GL_ARRAY_BUFFER, 4, GL_STATIC_DRAW);
}

GL_TEST(queries_and_fences_wait_for_the_end_of_the_task) {
    f->device.passing_samples = 5;
    GlName query = gl_create_query(gl);
    use_plain_program(gl);
    gl_begin_query(gl, GL_ANY_SAMPLES_PASSED, query);
    gl_begin_query(gl, GL_ANY_SAMPLES_PASSED_CONSERVATIVE, gl_create_query(gl));
    assert_error(f, GL_INVALID_OPERATION, "already active");
    draw_point(gl);
    gl_end_query(gl, GL_ANY_SAMPLES_PASSED);
    draw_point(gl);
    assert_null(f->device.state.tests.query);
    GlName sync = gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl_finish(gl);
    assert_int_equal(f->waits, 1);
    assert_false(gl_get_query_parameter(gl, query, GL_QUERY_RESULT_AVAILABLE).boolean);
    assert_int_equal(gl_client_wait_sync(gl, sync, 0, 0), GL_TIMEOUT_EXPIRED);
    assert_int_equal(gl_client_wait_sync(gl, sync, 0, 1), GL_WAIT_FAILED);
    assert_error(f, GL_INVALID_OPERATION, "MAX_CLIENT_WAIT_TIMEOUT_WEBGL");
    gl_end_task(gl);
    assert_int_equal(gl_get_query_parameter(gl, query, GL_QUERY_RESULT).integer, 1);
    assert_int_equal(gl_client_wait_sync(gl, sync, 0, 0), GL_ALREADY_SIGNALED);
    gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_int_equal(f->waits, 2);
}

GL_TEST(a_script_that_never_yields_can_wait_instead) {
    f->stackgl = true;
    gl = fixture_restart(f, (GlAttributes){0});
    GlName sync = gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_int_equal(gl_client_wait_sync(gl, sync, 0, 0), GL_TIMEOUT_EXPIRED);
    assert_int_equal(gl_client_wait_sync(gl, sync, 0, 1000000000), GL_CONDITION_SATISFIED);
    sync = gl_fence_sync(gl, GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl_finish(gl);
    assert_int_equal(gl_get_sync_parameter(gl, sync, GL_SYNC_STATUS).integer, GL_SIGNALED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL2_CASE(ranges_of_views_count_elements_and_buffers_are_copied),
        GL2_CASE(only_a_range_with_the_restart_index_restarts_and_it_needs_no_vertex),
        GL2_CASE(an_attribute_is_given_its_own_kind_of_number),
        GL2_CASE(a_matrix_is_transposed_from_a_part_of_a_list),
        GL2_CASE(a_block_is_described_and_needs_a_buffer_that_is_large_enough),
        GL2_CASE(transform_feedback_goes_on_from_where_it_was_until_its_buffer_is_full),
        GL2_CASE(what_transform_feedback_uses_cannot_change_under_it),
        GL2_CASE(queries_and_fences_wait_for_the_end_of_the_task),
        GL2_CASE(a_script_that_never_yields_can_wait_instead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
