// WebGL 2's framebuffers: levels and layers, multisampling, blits, typed clears and reads.
#include "gl/fixture.h"

static GLenum status(GlContext *gl) {
    return gl_check_framebuffer_status(gl, GL_FRAMEBUFFER);
}

static GlName bind_new(GlContext *gl, GLenum target) {
    GlName framebuffer = gl_create_framebuffer(gl);
    gl_bind_framebuffer(gl, target, framebuffer);
    return framebuffer;
}

static void attach_multisampled(GlContext *gl, GLenum attachment, GLenum format) {
    attach_renderbuffer(gl, attachment, format, 0);
    gl_renderbuffer_storage_multisample(gl, GL_RENDERBUFFER, 2, format, FIXTURE_SIZE, FIXTURE_SIZE);
}

static int64_t attachment_parameter(GlContext *gl, GLenum attachment, GLenum pname) {
    return gl_get_framebuffer_attachment_parameter(gl, GL_FRAMEBUFFER, attachment, pname).integer;
}

GL_TEST(depth_and_stencil_are_two_points_that_must_share_a_picture) {
    bind_new(gl, GL_FRAMEBUFFER);
    attach_renderbuffer(gl, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 2);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_COMPLETE);
    assert_int_equal(attachment_parameter(gl, GL_STENCIL_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE),
                     8);
    assert_int_equal(attachment_parameter(gl, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE), 0);
    assert_int_equal(gl_get_renderbuffer_parameter(gl, GL_RENDERBUFFER, GL_RENDERBUFFER_RED_SIZE).integer, 0);
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH32F_STENCIL8, 2);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_UNSUPPORTED);
    gl_framebuffer_renderbuffer(gl, GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    gl_clear(gl, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    assert_true(f->device.clear.depth_mask && !f->device.clear.stencil_mask);
}

GL_TEST(floats_are_drawn_to_only_by_extension) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    gl_tex_storage_2d(gl, GL_TEXTURE_2D, 1, GL_RG16F, 2, 2);
    render_to(gl, texture);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_error(f, GL_INVALID_FRAMEBUFFER_OPERATION, "getExtension('EXT_color_buffer_float')");
    enable_extension(gl, "EXT_color_buffer_float");
    assert_int_equal(status(gl), GL_FRAMEBUFFER_COMPLETE);
    assert_int_equal(gl_get_parameter(gl, GL_IMPLEMENTATION_COLOR_READ_TYPE).integer, GL_HALF_FLOAT);
    assert_int_equal(gl_get_internalformat_parameter(gl, GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES).ints[0], 4);
    assert_int_equal(gl_get_internalformat_parameter(gl, GL_RENDERBUFFER, GL_R8I, GL_SAMPLES).count, 0);
    gl_get_internalformat_parameter(gl, GL_RENDERBUFFER, GL_RGB16F, GL_SAMPLES);
    assert_error(f, GL_INVALID_ENUM, "not a renderbuffer format");
}

GL_TEST(a_level_can_be_drawn_to_while_others_are_sampled) {
    use_sampling_program(gl);
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    gl_tex_storage_2d(gl, GL_TEXTURE_2D, 3, GL_RGBA8, 4, 4);
    bind_new(gl, GL_FRAMEBUFFER);
    gl_framebuffer_texture_2d(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "feedback loop");
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    draw_point(gl);
    assert_int_equal(f->device.state.targets.colors[0].level, 1);
    assert_int_equal(f->device.state.targets.width, 2);
}

GL_TEST(webgl_1_draws_to_a_mipmap_by_extension_if_all_are_there) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 4, 4, 0);
    fill_level(gl, GL_TEXTURE_2D, 1, 2, 2, 0);
    bind_new(gl, GL_FRAMEBUFFER);
    enable_extension(gl, "OES_fbo_render_mipmap");
    gl_framebuffer_texture_2d(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    fill_level(gl, GL_TEXTURE_2D, 2, 1, 1, 0);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_COMPLETE);
}

GL_TEST(layers_are_pictures_of_their_own) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D_ARRAY);
    gl_tex_storage_3d(gl, GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, 2, 2, 3);
    bind_new(gl, GL_FRAMEBUFFER);
    gl_framebuffer_texture_layer(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 3);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    gl_framebuffer_texture_layer(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, 2);
    gl_framebuffer_texture_layer(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, texture, 0, 2);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_UNSUPPORTED);
    gl_framebuffer_texture_layer(gl, GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, texture, 0, 1);
    gl_clear_bufferfv(gl, GL_COLOR, 0, (float[]){9, 1, 0, 0, 1}, 5, 1);
    gl_copy_tex_sub_image_3d(gl, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 2, 0, 0, 1, 1);
    assert_error(f, GL_INVALID_OPERATION, "feedback loop");
    gl_copy_tex_sub_image_3d(gl, GL_TEXTURE_2D_ARRAY, 0, 1, 1, 1, 0, 0, 1, 1);
    gl_read_buffer(gl, GL_COLOR_ATTACHMENT1);
    assert_int_equal(read_pixel(gl, 0, 0), 0);
    assert_int_equal(read_pixel(gl, 1, 1), 0xff0000ff);
    gl_read_buffer(gl, GL_NONE);
    read_pixel(gl, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "the read buffer is NONE");
}

GL_TEST(a_multisampled_framebuffer_is_resolved_by_a_blit) {
    bind_new(gl, GL_FRAMEBUFFER);
    attach_multisampled(gl, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, FIXTURE_SIZE);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
    attach_multisampled(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16);
    read_pixel(gl, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "resolve it");

    gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, 0);
    gl_blit_framebuffer(gl, 0, 0, 4, 4, 0, 0, 2, 2, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    assert_error(f, GL_INVALID_OPERATION, "rectangles must be the same");
    gl_blit_framebuffer(gl, 0, 0, 4, 4, 0, 0, 4, 4, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    assert_error(f, GL_INVALID_OPERATION, "depth needs one format");
    assert_int_equal(f->device.blits + f->draw_notices, 0);
    gl_enable(gl, GL_SCISSOR_TEST);
    gl_scissor(gl, 1, 1, 2, 3);
    gl_blit_framebuffer(gl, 0, 0, 4, 4, 0, 0, 4, 4, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    assert_true(f->device.blits == 1 && f->draw_notices == 1);
    assert_int_equal(f->device.blit.area.height, 3);
}

GL_TEST(the_drawing_buffer_blits_depth_with_or_without_stencil) {
    bind_new(gl, GL_FRAMEBUFFER);
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 2);
    gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, 0);
    gl_blit_framebuffer(gl, 0, 0, 2, 2, 0, 0, 2, 2, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
    assert_true(f->device.blits == 1 && f->device.blit.aspect == ASPECT_DEPTH);
}

GL_TEST(a_blit_after_presenting_goes_to_the_next_frame) {
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    const DeviceImage *presented = f->device.cleared_targets.colors[0].image;
    gl_present(gl);
    bind_new(gl, GL_FRAMEBUFFER);
    attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RGB565, 2);
    gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, 0);
    gl_blit_framebuffer(gl, 0, 0, 2, 2, 4, 4, 0, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    assert_true(f->device.blits == 1 && f->device.blit.to.image != presented);
}

GL_TEST(integers_are_cleared_drawn_and_read_only_as_integers) {
    bind_new(gl, GL_FRAMEBUFFER);
    attach_renderbuffer(gl, GL_COLOR_ATTACHMENT0, GL_RG16I, 1);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_error(f, GL_INVALID_OPERATION, "holds signed integers, and this call clears to floats");
    gl_clear_bufferiv(gl, GL_COLOR, 0, (int32_t[]){-1, 2, 3, 4}, 4, 1);
    assert_error(f, GL_INVALID_VALUE, "past the end");
    gl_clear_bufferiv(gl, GL_COLOR, 0, (int32_t[]){-1, 2, 3, 4}, 4, 0);
    assert_memory_equal(f->device.clear.color, ((int32_t[]){-1, 2, 3, 4}), 16);
    use_plain_program(gl);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "the fragment shader writes floats");
    read_pixel(gl, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "is read as RGBA_INTEGER and INT");
    int32_t pixel[5] = {9, 9, 9, 9, 9};
    gl_read_pixels_range(gl, 0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, VIEW(GL_VIEW_INT32, pixel), 1);
    assert_memory_equal(pixel, ((int32_t[]){9, 0, 0, 0, 1}), sizeof pixel);
    gl_read_pixels_range(gl, 0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, VIEW(GL_VIEW_INT32, pixel), 6);
    assert_error(f, GL_INVALID_VALUE, "past the end");
}

GL_TEST(pixels_are_packed_into_a_buffer) {
    uint32_t pixels[6] = {0};
    gl_clear_color(gl, 1, 1, 1, 1);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    make_buffer(gl, GL_PIXEL_PACK_BUFFER, pixels, sizeof pixels);
    gl_pixel_storei(gl, GL_PACK_ROW_LENGTH, 3);
    gl_pixel_storei(gl, GL_PACK_SKIP_PIXELS, 1);
    gl_read_pixels_buffer(gl, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, 4);
    gl_get_buffer_sub_data(gl, GL_PIXEL_PACK_BUFFER, 0, VIEW(GL_VIEW_UINT32, pixels), 0, 0);
    assert_memory_equal(pixels, ((uint32_t[]){0, 0, UINT32_MAX, 0, 0, UINT32_MAX}), sizeof pixels);
    gl_read_pixels_buffer(gl, 0, 0, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE, 0);
    assert_error(f, GL_INVALID_ENUM, "a format that can be read");
}

GL_TEST(rasterizer_discard_stops_clears_and_reaches_draws) {
    use_plain_program(gl);
    gl_enable(gl, GL_RASTERIZER_DISCARD);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    gl_clear_bufferfi(gl, GL_DEPTH_STENCIL, 0, 1, 1);
    draw_point(gl);
    assert_true(f->device.clears == 0 && f->device.state.raster.discard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL2_CASE(depth_and_stencil_are_two_points_that_must_share_a_picture),
        GL2_CASE(floats_are_drawn_to_only_by_extension),
        GL2_CASE(a_level_can_be_drawn_to_while_others_are_sampled),
        GL_CASE(webgl_1_draws_to_a_mipmap_by_extension_if_all_are_there),
        GL2_CASE(layers_are_pictures_of_their_own),
        GL2_CASE(a_multisampled_framebuffer_is_resolved_by_a_blit),
        GL2_CASE(the_drawing_buffer_blits_depth_with_or_without_stencil),
        GL2_CASE(a_blit_after_presenting_goes_to_the_next_frame),
        GL2_CASE(integers_are_cleared_drawn_and_read_only_as_integers),
        GL2_CASE(pixels_are_packed_into_a_buffer),
        GL2_CASE(rasterizer_discard_stops_clears_and_reaches_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
