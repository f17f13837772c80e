// Presenting, snapshots and resizing.
#include "gl/fixture.h"

enum {
    RED = 0x330000ff,
    GREEN = 0x3300ff00,
};

static void paint(GlContext *gl, uint32_t color) {
    gl_clear_color(gl, color == RED, color == GREEN, 0, 0.2F);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
}

static uint32_t snapshot(GlContext *gl, bool presented, bool premultiplied) {
    uint32_t pixels[FIXTURE_SIZE * FIXTURE_SIZE];
    gl_snapshot(gl, presented, premultiplied, pixels);
    return pixels[0];
}

GL_TEST(a_presented_buffer_is_cleared_before_its_next_use_without_a_copy) {
    paint(gl, RED);
    assert_int_equal(snapshot(gl, true, true), 0);
    gl_present(gl);
    assert_int_equal(f->device.clears, 1);
    assert_int_equal(snapshot(gl, false, true), 0);
    assert_int_equal(read_pixel(gl, 0, 0), 0);
    assert_true(f->device.clear.depth_mask && f->device.clear.depth == 1 &&
                f->device.clear.stencil_mask == 0xff);

    gl_present(gl); // Nothing has been drawn, so the picture stays.
    paint(gl, GREEN);
    assert_int_equal(snapshot(gl, true, true), RED);
    assert_int_equal(snapshot(gl, false, true), GREEN);
    gl_present(gl);
    assert_int_equal(snapshot(gl, true, true), GREEN);
    assert_int_equal(f->device.copies, 0);
}

GL_TEST(a_preserved_buffer_is_copied_only_when_it_is_next_written) {
    gl = fixture_restart(f, (GlAttributes){.alpha = true, .preserve_drawing_buffer = true});
    paint(gl, RED);
    gl_present(gl);
    assert_int_equal(read_pixel(gl, 0, 0), RED);
    assert_int_equal(f->device.copies, 0);
    paint(gl, GREEN);
    assert_int_equal(snapshot(gl, true, false), RED);
    assert_int_equal(snapshot(gl, false, false), GREEN);
}

GL_TEST(only_the_first_drawing_to_each_frame_is_announced) {
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 1, 1, 0);
    render_to(gl, texture);
    paint(gl, RED);
    assert_int_equal(f->draw_notices, 0);
    gl_bind_framebuffer(gl, GL_FRAMEBUFFER, 0);
    paint(gl, RED);
    paint(gl, RED);
    assert_int_equal(f->draw_notices, 1);
    gl_present(gl);
    paint(gl, RED);
    assert_int_equal(f->draw_notices, 2);
}

GL_TEST(a_snapshot_has_the_alpha_that_is_asked_for) {
    gl_clear_color(gl, 0.2F, 0, 0, 0.2F);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    assert_int_equal(snapshot(gl, false, true), 0x33000033);
    assert_int_equal(snapshot(gl, false, false), RED);

    gl = fixture_restart(f, (GlAttributes){0});
    assert_int_equal(snapshot(gl, true, true), 0xff000000);
    paint(gl, RED);
    assert_int_equal(snapshot(gl, false, true), 0xff0000ff);
}

GL_TEST(resizing_blanks_the_buffer_and_keeps_the_viewport) {
    paint(gl, RED);
    gl_resize(gl, 9, 0);
    assert_int_equal(gl_drawing_buffer_width(gl), 9);
    assert_int_equal(gl_drawing_buffer_height(gl), 1);
    assert_int_equal(read_pixel(gl, 0, 0), 0);
    assert_int_equal(gl_get_parameter(gl, GL_VIEWPORT).ints[2], FIXTURE_SIZE);
}

GL_TEST(a_size_without_memory_is_halved) {
    f->device.pixel_limit = 64;
    gl_resize(gl, 64, 16);
    assert_int_equal(gl_drawing_buffer_width(gl), 16);
    assert_int_equal(gl_drawing_buffer_height(gl), 4);
}

GL_TEST(antialiasing_makes_every_plane_multisampled) {
    gl = fixture_restart(f, (GlAttributes){.depth = true, .antialias = true});
    paint(gl, RED);
    assert_int_equal(gl_get_parameter(gl, GL_SAMPLES).integer, DEVICE_SAMPLES);
    assert_int_equal(f->device.cleared_targets.depth.image->shape.samples, DEVICE_SAMPLES);
    assert_null(f->device.cleared_targets.stencil.image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(a_presented_buffer_is_cleared_before_its_next_use_without_a_copy),
        GL_CASE(a_preserved_buffer_is_copied_only_when_it_is_next_written),
        GL_CASE(only_the_first_drawing_to_each_frame_is_announced),
        GL_CASE(a_snapshot_has_the_alpha_that_is_asked_for),
        GL_CASE(resizing_blanks_the_buffer_and_keeps_the_viewport),
        GL_CASE(a_size_without_memory_is_halved),
        GL_CASE(antialiasing_makes_every_plane_multisampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
