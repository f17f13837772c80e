// What draws tell the device, and which of them are refused.
#include "base/check.h"
#include "gl/fixture.h"

// Attribute 0 has this many vertices of two floats.
static void feed(GlContext *gl, int64_t vertices) {
    make_buffer(gl, GL_ARRAY_BUFFER, NULL, 0);
    gl_buffer_data_size(gl, GL_ARRAY_BUFFER, vertices * 8, GL_STATIC_DRAW);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 0, 0);
    gl_enable_vertex_attrib_array(gl, 0);
}

GL_TEST(a_draw_reports_only_what_changed) {
    GlName program = use_plain_program(gl);
    draw_point(gl);
    assert_int_equal(f->device.changes, CHANGED_EVERYTHING);
    gl_use_program(gl, program);
    gl_disable(gl, GL_BLEND);
    draw_point(gl);
    assert_int_equal(f->device.changes, 0);
    gl_uniform_4f(gl, gl_get_uniform_location(gl, program, text("tint")), 1, 2, 3, 4);
    draw_point(gl);
    assert_int_equal(f->device.changes, CHANGED_UNIFORMS);
    gl_depth_range(gl, 0.25F, 2);
    draw_point(gl);
    assert_memory_equal(f->device.state.uniforms, ((float[]){0.25F, 1, 0.75F}), 12);
}

GL_TEST(changes_outlast_a_draw_that_the_device_refuses) {
    use_plain_program(gl);
    draw_point(gl);
    gl_enable(gl, GL_BLEND);
    f->device.failing_allocation = 1;
    draw_point(gl);
    assert_error(f, GL_OUT_OF_MEMORY, "drawArrays");
    draw_point(gl);
    assert_int_equal(f->device.changes, CHANGED_BLEND);
}

GL_TEST(a_draw_needs_a_program_and_a_buffer_for_each_enabled_array) {
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "useProgram");
    use_plain_program(gl);
    gl_enable_vertex_attrib_array(gl, 3);
    for (int twice = 0; twice < 2; twice++) {
        draw_point(gl);
        assert_error(f, GL_INVALID_OPERATION, "attribute 3 is enabled");
    }
    gl_disable_vertex_attrib_array(gl, 3);
    gl_vertex_attrib_2f(gl, 0, 5, 6);
    draw_point(gl);
    assert_memory_equal(f->device.state.attributes[0].constant, ((float[]){5, 6, 0, 1}), 16);
}

GL_TEST(outrunning_an_array_is_a_warning_and_at_worst_an_error) {
    use_plain_program(gl);
    feed(gl, 3);
    gl_draw_arrays(gl, GL_POINTS, 1, 2);
    gl_draw_arrays(gl, GL_POINTS, INT32_MAX, 0);
    assert_no_error(f);
    gl_draw_arrays(gl, GL_POINTS, 1, 3);
    assert_int_equal(f->device.draw.count, 3);
    assert_error(f, GL_NO_ERROR, "needs 4 vertices, but the attribute 'position' has data for 3");
    gl_draw_arrays(gl, GL_POINTS, 0, INT32_MAX);
    assert_error(f, GL_INVALID_OPERATION, "needs 2147483647 vertices");
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 16, 0); // The last needs no padding.
    gl_draw_arrays(gl, GL_POINTS, 0, 2);
    assert_int_equal(f->findings, 2);
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 0, 1LL << 32);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "has data for 0");
    gl_vertex_attrib_pointer(gl, 0, 2, GL_FLOAT, false, 5, 0);
    assert_error(f, GL_INVALID_OPERATION, "the stride 5 counts bytes");
}

GL_TEST(indices_are_scanned_once) {
    use_plain_program(gl);
    feed(gl, 3);
    make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, (uint16_t[]){0, 1, 2, 1}, 8);
    for (int64_t offset = 0; offset < 8; offset += 2)
        gl_draw_elements(gl, GL_POINTS, 1, GL_UNSIGNED_SHORT, offset);
    assert_int_equal(f->device.draws, 4);
    assert_int_equal(f->device.buffer_reads, 1);
    gl_draw_elements(gl, GL_POINTS, 2, GL_UNSIGNED_SHORT, 6);
    assert_error(f, GL_INVALID_OPERATION, "element buffer of 8 bytes");
    feed(gl, 2);
    gl_draw_elements(gl, GL_POINTS, 4, GL_UNSIGNED_SHORT, 0);
    assert_error(f, GL_NO_ERROR, "the largest index is 2, so the draw needs 3 vertices");
}

GL_TEST(index_checks_agree_with_a_plain_scan_after_any_writes) {
    enum {
        SIZE = 1024,
        VERTICES = 300
    };
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
    uint8_t bytes[SIZE];
    Recording device = {0};
    gl = gl_create(null_device_create(&device), &(GlOptions){.webgl = true, .stackgl = true});
    enable_extension(gl, "OES_element_index_uint");
    use_plain_program(gl);
    feed(gl, VERTICES);
    Dice dice = {7};
    for (int step = 0; step < 20000; step++) {
        if (step % 50 == 0)
            make_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, memset(bytes, 0, SIZE), SIZE);
        uint32_t place = dice_below(&dice, SIZE);
        if (step % 7 == 3) {
            bytes[place] = (uint8_t)dice_word(&dice);
            gl_buffer_sub_data(gl, GL_ELEMENT_ARRAY_BUFFER, place, (Bytes){&bytes[place], 1});
        }
        uint32_t kind = (step / 50 + (step % 10 == 9)) % 3, size = 1 << kind;
        uint32_t offset = dice_below(&dice, 2) * 256;
        uint32_t count = (dice_one_in(&dice, 2) ? 700 : 132) / size, largest = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t index = 0;
            memcpy(&index, bytes + offset + i * size, size);
            largest = MAX(largest, index);
        }
        gl_draw_elements(gl, GL_POINTS, (int32_t)count, types[kind], offset);
        assert_int_equal(gl_get_error(gl), largest < VERTICES ? GL_NO_ERROR : GL_INVALID_OPERATION);
    }
    gl_destroy(gl);
}

GL_TEST(a_divisor_limits_instances_instead_of_vertices) {
    enable_extension(gl, "ANGLE_instanced_arrays");
    GlName program = use_plain_program(gl);
    feed(gl, 2);
    gl_vertex_attrib_divisor(gl, 0, 3);
    gl_draw_arrays_instanced(gl, GL_POINTS, 0, 100, 6);
    assert_error(f, GL_INVALID_OPERATION, "a divisor of 0");

    GlName vertex = gl_get_attached_shaders(gl, program).uints[0];
    gl_shader_source(gl, vertex,
                     text("attribute vec4 position, b; void main() { gl_Position = position + b; }"));
    gl_compile_shader(gl, vertex);
    gl_link_program(gl, program);
    gl_draw_arrays_instanced(gl, GL_POINTS, 0, 100, 6);
    assert_int_equal(f->device.draw.instances, 6);
    gl_draw_arrays_instanced(gl, GL_POINTS, 0, 100, 7);
    assert_error(f, GL_INVALID_OPERATION, "needs 7 instances");
}

GL_TEST(a_vertex_array_keeps_its_attributes_and_their_deleted_buffers) {
    enable_extension(gl, "OES_vertex_array_object");
    use_plain_program(gl);
    GlName array = gl_create_vertex_array(gl);
    gl_bind_vertex_array(gl, array);
    feed(gl, 1);
    gl_bind_vertex_array(gl, 0);
    gl_delete_buffer(gl, gl_get_parameter(gl, GL_ARRAY_BUFFER_BINDING).name);
    draw_point(gl);
    assert_null(f->device.state.attributes[0].buffer);
    gl_bind_vertex_array(gl, array);
    draw_point(gl);
    assert_non_null(f->device.state.attributes[0].buffer);
    gl_delete_vertex_array(gl, array);
    assert_int_equal(f->device.buffers, 0);
}

GL_TEST(stencil_faces_must_agree_in_the_bits_that_exist) {
    use_plain_program(gl);
    gl_enable(gl, GL_STENCIL_TEST);
    gl_stencil_mask_separate(gl, GL_BACK, 0xff);
    draw_point(gl);
    assert_no_error(f);
    gl_stencil_func_separate(gl, GL_BACK, GL_ALWAYS, 300, 0xff);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "reference (0 and 255)");
}

GL_TEST(a_buffer_keeps_its_contents_when_there_is_no_memory_for_more) {
    make_buffer(gl, GL_ARRAY_BUFFER, "data", 4);
    gl_buffer_data_size(gl, GL_ARRAY_BUFFER, 1 << 30, GL_STATIC_DRAW);
    assert_error(f, GL_OUT_OF_MEMORY, "1073741824 bytes");
    assert_int_equal(gl_get_buffer_parameter(gl, GL_ARRAY_BUFFER, GL_BUFFER_SIZE).integer, 4);
    gl_buffer_sub_data(gl, GL_ARRAY_BUFFER, 3, text("ab"));
    assert_error(f, GL_INVALID_VALUE, "2 bytes at offset 3 do not fit a buffer of 4 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(a_draw_reports_only_what_changed),
        GL_CASE(changes_outlast_a_draw_that_the_device_refuses),
        GL_CASE(a_draw_needs_a_program_and_a_buffer_for_each_enabled_array),
        GL_CASE(outrunning_an_array_is_a_warning_and_at_worst_an_error),
        GL_CASE(indices_are_scanned_once),
        GL_CASE(index_checks_agree_with_a_plain_scan_after_any_writes),
        GL_CASE(a_divisor_limits_instances_instead_of_vertices),
        GL_CASE(a_vertex_array_keeps_its_attributes_and_their_deleted_buffers),
        GL_CASE(stencil_faces_must_agree_in_the_bits_that_exist),
        GL_CASE(a_buffer_keeps_its_contents_when_there_is_no_memory_for_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
