// Framebuffer completeness, draw buffers, clears and readPixels.
#include "gl/fixture.h"

static GLenum status(GlContext *gl) {
    return gl_check_framebuffer_status(gl, GL_FRAMEBUFFER);
}

static GlName start(GlContext *gl) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 7);
    render_to(gl, texture);
    return texture;
}

GL_TEST(each_kind_of_incompleteness_has_its_status_and_reason) {
    render_to(gl, 0);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    start(gl);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_COMPLETE);
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_RGBA4, 2);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    attach_renderbuffer(gl, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16, 3);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_error(f, GL_INVALID_FRAMEBUFFER_OPERATION,
                 "DEPTH_ATTACHMENT (DEPTH_COMPONENT16, 3 by 3) differs in size");
    gl_renderbuffer_storage(gl, GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 2, 2);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_no_error(f);
    attach_renderbuffer(gl, GL_STENCIL_ATTACHMENT, GL_STENCIL_INDEX8, 2);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_UNSUPPORTED);
}

GL_TEST(redefining_an_attached_texture_changes_the_target) {
    start(gl);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    fill_level(gl, GL_TEXTURE_2D, 0, 8, 4, 0);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_int_equal(f->device.cleared_targets.width, 8);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_ALPHA, 8, 4, 0, GL_ALPHA, GL_UNSIGNED_BYTE, NO_PIXELS);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_error(f, GL_INVALID_FRAMEBUFFER_OPERATION, "cannot be drawn to");
}

GL_TEST(a_clear_has_only_the_planes_that_exist_and_are_unmasked) {
    start(gl);
    gl_enable(gl, GL_SCISSOR_TEST);
    gl_scissor(gl, 1, 1, 9, 9);
    gl_clear(gl, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    assert_false(f->device.clear.color_masks[0] || f->device.clear.depth_mask ||
                 f->device.clear.stencil_mask);
    attach_renderbuffer(gl, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH_STENCIL, 2);
    gl_stencil_mask(gl, 0x10f);
    gl_clear(gl, GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    assert_true(f->device.clear.depth_mask && f->device.clear.stencil_mask == 0xf &&
                f->device.clear.area.x == 1);
}

GL_TEST(draw_buffers_choose_targets_that_the_shader_must_write) {
    enable_extension(gl, "WEBGL_draw_buffers");
    use_plain_program(gl);
    start(gl);
    attach_renderbuffer(gl, GL_COLOR_ATTACHMENT1, GL_RGBA4, 2);
    draw_point(gl);
    assert_null(f->device.state.targets.colors[1].image);
    gl_draw_buffers(gl, (GLenum[]){GL_COLOR_ATTACHMENT1}, 1);
    assert_error(f, GL_INVALID_OPERATION, "NONE or COLOR_ATTACHMENT0");
    gl_draw_buffers(gl, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1}, 2);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_memory_equal(f->device.clear.color_masks, ((uint8_t[]){0, 0xf, 0}), 3);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "draw buffer 1 is active");
}

GL_TEST(a_depth_texture_is_a_target_but_takes_no_pixels) {
    enable_extension(gl, "WEBGL_depth_texture");
    render_to(gl, 0);
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    uint16_t depth[1] = {0};
    GLenum format = GL_DEPTH_COMPONENT;
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, format, GL_UNSIGNED_SHORT,
                    VIEW(GL_VIEW_UINT16, depth));
    assert_error(f, GL_INVALID_OPERATION, "only drawing");
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, format, GL_UNSIGNED_SHORT, NO_PIXELS);
    gl_framebuffer_texture_2d(gl, GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    assert_int_equal(status(gl), GL_FRAMEBUFFER_COMPLETE);
    read_pixel(gl, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "no COLOR_ATTACHMENT0");
}

GL_TEST(reading_leaves_alone_what_is_outside_and_the_padding) {
    start(gl);
    uint32_t pixels[7] = {1, 1, 1, 1, 1, 1, 1};
    gl_pixel_storei(gl, GL_PACK_ALIGNMENT, 8);
    gl_read_pixels(gl, -1, -1, 3, 2, GL_RGBA, GL_UNSIGNED_BYTE, VIEW(GL_VIEW_UINT8, pixels));
    assert_memory_equal(pixels, ((uint32_t[]){1, 1, 1, 1, 1, 7, 7}), sizeof pixels);
    gl_read_pixels(gl, 0, 0, INT32_MAX, INT32_MAX, GL_RGBA, GL_UNSIGNED_BYTE, VIEW(GL_VIEW_UINT8, pixels));
    assert_error(f, GL_INVALID_OPERATION, "the array has 28");
}

GL_TEST(a_half_float_target_is_read_as_floats) {
    enable_extension(gl, "OES_texture_half_float");
    start(gl);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_HALF_FLOAT_OES, NO_PIXELS);
    gl_clear_color(gl, -2, 0, 0, 0);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    float color[4];
    gl_read_pixels(gl, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, VIEW(GL_VIEW_FLOAT32, color));
    assert_true(color[0] == -2);
    read_pixel(gl, 0, 0);
    assert_error(f, GL_INVALID_OPERATION, "read as RGBA and FLOAT");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(each_kind_of_incompleteness_has_its_status_and_reason),
        GL_CASE(redefining_an_attached_texture_changes_the_target),
        GL_CASE(a_clear_has_only_the_planes_that_exist_and_are_unmasked),
        GL_CASE(draw_buffers_choose_targets_that_the_shader_must_write),
        GL_CASE(a_depth_texture_is_a_target_but_takes_no_pixels),
        GL_CASE(reading_leaves_alone_what_is_outside_and_the_padding),
        GL_CASE(a_half_float_target_is_read_as_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
