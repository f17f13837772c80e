// Errors, extensions, state, the lives of objects, and losing the context.
#include "gl/fixture.h"

GL_TEST(errors_are_kept_once_each_in_order_and_never_flush) {
    gl_line_width(gl, -1);
    gl_enable(gl, GL_TEXTURE_2D);
    assert_string_equal(f->message,
                        "enable: INVALID_ENUM: TEXTURE_2D is not a capability that can be enabled");
    gl_line_width(gl, 0);
    assert_int_equal(f->findings, 3);
    assert_int_equal(gl_get_error(gl), GL_INVALID_VALUE);
    assert_int_equal(gl_get_error(gl), GL_INVALID_ENUM);
    assert_int_equal(f->device.finishes, 0);
}

GL_TEST(a_flood_of_one_error_is_cut_off_without_hiding_others) {
    for (int i = 0; i < 2 * GL_MAX_REPEATS; i++) {
        gl_enable(gl, (GLenum)i);
        assert_int_equal(gl_get_error(gl), GL_INVALID_ENUM);
    }
    assert_int_equal(f->findings, GL_MAX_REPEATS);
    assert_error(f, GL_NO_ERROR, "will not be reported");
    gl_disable(gl, 0);
    assert_error(f, GL_INVALID_ENUM, "disable: ");
}

GL_TEST(an_extension_unlocks_its_constants) {
    gl_blend_equation(gl, GL_MIN);
    assert_error(f, GL_INVALID_ENUM, "EXT_blend_minmax");
    assert_string_equal(gl_get_extension(gl, text("ext_BLEND_minmax")), "EXT_blend_minmax");
    gl_blend_equation(gl, GL_MIN);
    assert_int_equal(gl_get_parameter(gl, GL_BLEND_EQUATION_ALPHA).integer, GL_MIN);
    assert_null(gl_get_extension(gl, text("EXT_blend_min")));
}

GL_TEST(stackgl_extensions_are_only_for_contexts_that_ask) {
    assert_null(gl_get_extension(gl, text("STACKGL_destroy_context")));
    for (uint32_t i = 0; gl_supported_extension(gl, i); i++)
        enable_extension(gl, gl_supported_extension(gl, i));

    Recording device = {0};
    GlContext *other = gl_create(null_device_create(&device), &(GlOptions){.webgl = true, .stackgl = true});
    enable_extension(other, "STACKGL_destroy_context");
    use_plain_program(other);
    gl_destroy_context(other);
    assert_null(device.device);
    assert_int_equal(gl_memory_size(other), 0);
    assert_false(gl_restore(other, null_device_create(&device)));
    gl_destroy(other);
}

GL_TEST(queries_give_back_what_was_set_with_its_type) {
    gl_stencil_func_separate(gl, GL_BACK, GL_LESS, -3, UINT32_MAX - 1);
    assert_int_equal(gl_get_parameter(gl, GL_STENCIL_BACK_FUNC).integer, GL_LESS);
    assert_int_equal(gl_get_parameter(gl, GL_STENCIL_FUNC).integer, GL_ALWAYS);
    assert_int_equal(gl_get_parameter(gl, GL_STENCIL_BACK_REF).integer, -3);
    assert_int_equal(gl_get_parameter(gl, GL_STENCIL_BACK_VALUE_MASK).integer, UINT32_MAX - 1);

    gl_color_mask(gl, true, false, false, true);
    GlValue mask = gl_get_parameter(gl, GL_COLOR_WRITEMASK);
    assert_int_equal(mask.kind, GL_VALUE_BOOLS);
    assert_memory_equal(mask.ints, ((int32_t[]){1, 0, 0, 1}), 16);
    assert_memory_equal(gl_get_parameter(gl, GL_VIEWPORT).ints, ((int32_t[]){0, 0, 4, 4}), 16);
    assert_int_equal(gl_get_parameter(gl, GL_DEPTH_BITS).integer, 24);
    assert_int_equal(gl_get_parameter(gl, GL_FRAMEBUFFER_BINDING).kind, GL_VALUE_NULL);
    assert_int_equal(gl_get_parameter(gl, GL_EXTENSIONS).kind, GL_VALUE_NULL);
    assert_error(f, GL_INVALID_ENUM, "EXTENSIONS");
}

GL_TEST(colours_are_clamped_until_targets_can_be_floats) {
    gl_blend_color(gl, 2, 0, 0, 0);
    assert_true(gl_get_parameter(gl, GL_BLEND_COLOR).floats[0] == 1);
    enable_extension(gl, "OES_texture_float");
    gl_blend_color(gl, 2, 0, 0, 0);
    assert_true(gl_get_parameter(gl, GL_BLEND_COLOR).floats[0] == 2);
}

GL_TEST(webgl_forbids_state_that_opengl_es_allows) {
    Recording device = {0};
    GlContext *es = gl_create(null_device_create(&device), &(GlOptions){0});
    gl_blend_func(gl, GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_COLOR);
    assert_error(f, GL_INVALID_OPERATION, "CONSTANT_COLOR cannot be used together");
    gl_depth_range(gl, 1, 0);
    assert_error(f, GL_INVALID_OPERATION, "near (1) is greater than far (0)");
    gl_blend_func(es, GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_COLOR);
    gl_depth_range(es, 1, 0);
    assert_int_equal(gl_get_error(es), GL_NO_ERROR);
    gl_destroy(es);
}

GL_TEST(a_deleted_object_is_unbound_and_refused) {
    GlName buffer = make_buffer(gl, GL_ARRAY_BUFFER, "data", 4);
    gl_vertex_attrib_pointer(gl, 0, 1, GL_FLOAT, false, 0, 0);
    gl_delete_buffer(gl, buffer);
    gl_delete_buffer(gl, buffer);
    assert_int_equal(f->device.buffers, 0);
    assert_false(gl_is_buffer(gl, buffer));
    assert_int_not_equal(gl_create_buffer(gl), buffer);
    gl_bind_buffer(gl, GL_ARRAY_BUFFER, buffer);
    assert_error(f, GL_INVALID_OPERATION, "the buffer has been deleted");
}

GL_TEST(foreign_and_mismatched_objects_are_refused) {
    gl_bind_texture(gl, GL_TEXTURE_2D, GL_FOREIGN_NAME);
    assert_error(f, GL_INVALID_OPERATION, "another context");
    gl_delete_texture(gl, gl_create_buffer(gl));
    assert_error(f, GL_INVALID_OPERATION, "is a buffer, not a texture");
    assert_false(gl_is_texture(gl, GL_FOREIGN_NAME));
}

GL_TEST(a_deleted_object_lasts_while_an_unbound_container_holds_it) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 1, 1, 0x11223344);
    GlName framebuffer = render_to(gl, texture);
    gl_bind_framebuffer(gl, GL_FRAMEBUFFER, 0);
    gl_delete_texture(gl, texture);
    GlName attached[GL_MAX_ATTACHED];
    assert_int_equal(gl_list_attached(gl, framebuffer, attached), 1);
    assert_int_equal(attached[0], texture);
    gl_count_bindings(gl);
    assert_false(gl_object_is_bound(gl, texture));
    gl_bind_framebuffer(gl, GL_FRAMEBUFFER, framebuffer);
    assert_int_equal(read_pixel(gl, 0, 0), 0x11223344);
    int images = f->device.images;
    gl_delete_framebuffer(gl, framebuffer);
    assert_int_equal(f->device.images, images - 1);
}

GL_TEST(a_deleted_program_and_its_shaders_last_while_it_is_in_use) {
    GlName program = use_plain_program(gl);
    GlName shader = gl_get_attached_shaders(gl, program).uints[0];
    gl_delete_shader(gl, shader);
    gl_delete_program(gl, program);
    assert_true(gl_is_shader(gl, shader));
    assert_true(gl_get_program_parameter(gl, program, GL_DELETE_STATUS).boolean);
    draw_point(gl);
    gl_use_program(gl, 0);
    assert_false(gl_is_shader(gl, shader));
    gl_link_program(gl, program);
    assert_error(f, GL_INVALID_VALUE, "the program has been deleted");
}

GL_TEST(a_forgotten_object_goes_with_its_last_hold_and_frees_its_name) {
    size_t memory = gl_memory_size(gl);
    GlName buffer = make_buffer(gl, GL_ARRAY_BUFFER, "data", 4);
    gl_forget_object(gl, buffer);
    assert_true(gl_memory_size(gl) >= memory + 4);
    gl_bind_buffer(gl, GL_ARRAY_BUFFER, 0);
    assert_int_equal(gl_memory_size(gl), memory);
    assert_int_equal(gl_create_texture(gl), buffer);
}

GL_TEST(a_lost_context_frees_everything_and_can_start_afresh) {
    GlName program = use_plain_program(gl);
    GlLocation tint = gl_get_uniform_location(gl, program, text("tint"));
    enable_extension(gl, "EXT_blend_minmax");
    gl_enable(gl, GL_BLEND);
    gl_lose_context(gl);
    assert_null(f->device.device);
    gl_uniform_4f(gl, tint, 0, 0, 0, 0);
    draw_point(gl);
    assert_error(f, GL_CONTEXT_LOST_WEBGL, "requested");
    gl_restore_context(gl);
    assert_error(f, GL_INVALID_OPERATION, "preventDefault");
    gl_allow_restore(gl);
    gl_restore_context(gl);
    assert_int_equal(f->restore_requests, 1);

    assert_true(gl_restore(gl, null_device_create(&f->device)));
    assert_false(gl_is_enabled(gl, GL_BLEND));
    gl_blend_equation(gl, GL_MIN);
    assert_error(f, GL_INVALID_ENUM, "EXT_blend_minmax");
    gl_use_program(gl, program);
    assert_error(f, GL_INVALID_OPERATION, "before the context was lost");
    use_plain_program(gl);
    gl_uniform_4f(gl, tint, 0, 0, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "another program");
}

GL_TEST(an_endless_loop_loses_the_context_and_names_its_line) {
    f->device.device->loss = DEVICE_LOST_TO_LOOP;
    f->device.device->loop_stage = GLSL_FRAGMENT;
    f->device.device->loop_line = 17;
    read_pixel(gl, 0, 0);
    assert_int_equal(f->losses, 1);
    assert_error(f, GL_CONTEXT_LOST_WEBGL, "line 17 of a fragment shader");
}

GL_TEST(a_timeout_loses_the_context) {
    f->device.device->loss = DEVICE_LOST_TO_TIMEOUT;
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_error(f, GL_CONTEXT_LOST_WEBGL, "drawTimeout");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(errors_are_kept_once_each_in_order_and_never_flush),
        GL_CASE(a_flood_of_one_error_is_cut_off_without_hiding_others),
        GL_CASE(an_extension_unlocks_its_constants),
        GL_CASE(stackgl_extensions_are_only_for_contexts_that_ask),
        GL_CASE(queries_give_back_what_was_set_with_its_type),
        GL_CASE(colours_are_clamped_until_targets_can_be_floats),
        GL_CASE(webgl_forbids_state_that_opengl_es_allows),
        GL_CASE(a_deleted_object_is_unbound_and_refused),
        GL_CASE(foreign_and_mismatched_objects_are_refused),
        GL_CASE(a_deleted_object_lasts_while_an_unbound_container_holds_it),
        GL_CASE(a_deleted_program_and_its_shaders_last_while_it_is_in_use),
        GL_CASE(a_forgotten_object_goes_with_its_last_hold_and_frees_its_name),
        GL_CASE(a_lost_context_frees_everything_and_can_start_afresh),
        GL_CASE(an_endless_loop_loses_the_context_and_names_its_line),
        GL_CASE(a_timeout_loses_the_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
