// Texture levels, completeness, uploads and copies.
#include "base/check.h"
#include "gl/fixture.h"

// Draws, and gives what sampler 0 saw.
static DeviceTexture sample(Fixture *f) {
    draw_point(f->gl);
    assert_no_error(f);
    return f->device.state.textures[0];
}

static uint32_t texel(Fixture *f, uint32_t level, int32_t x, int32_t y) {
    DeviceImage *image = sample(f).image;
    assert_non_null(image);
    return null_device_pixel((DeviceSurface){image, level, 0}, x, y);
}

static GlName start(GlContext *gl, GLenum min_filter) {
    use_sampling_program(gl);
    GlName texture = make_texture(gl, GL_TEXTURE_2D);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (int32_t)min_filter);
    return texture;
}

static void clamp_both_ways(GlContext *gl) {
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_tex_parameterf(gl, GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

GL_TEST(a_chain_defined_in_order_takes_one_image_and_no_copy) {
    start(gl, GL_LINEAR_MIPMAP_NEAREST);
    int made = f->device.images_made;
    for (int32_t level = 0; level < 3; level++) {
        assert_null(sample(f).image);
        fill_level(gl, GL_TEXTURE_2D, level, 4 >> level, 1, 100 + level);
    }
    fill_level(gl, GL_TEXTURE_2D, 0, 4, 1, 7);
    DeviceTexture seen = sample(f);
    assert_true(seen.last_level == 2 && seen.min_filter == FILTER_LINEAR &&
                seen.mip_filter == FILTER_NEAREST);
    assert_int_equal(texel(f, 2, 0, 0), 102);
    assert_int_equal(f->device.images_made, made + 1);
    assert_int_equal(f->device.copies, 0);
}

GL_TEST(a_wrong_guess_is_gathered) {
    start(gl, GL_NEAREST_MIPMAP_NEAREST);
    for (int32_t level = 2; level >= 0; level--)
        fill_level(gl, GL_TEXTURE_2D, level, 4 >> level, 1, 100 + level);
    for (uint32_t level = 0; level < 3; level++)
        assert_int_equal(texel(f, level, 0, 0), 100 + level);
}

GL_TEST(levels_survive_while_level_0_has_another_size) {
    start(gl, GL_NEAREST);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 1);
    fill_level(gl, GL_TEXTURE_2D, 1, 1, 1, 2);
    fill_level(gl, GL_TEXTURE_2D, 0, 8, 8, 3);
    assert_int_equal(texel(f, 0, 7, 7), 3);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 4);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    assert_int_equal(texel(f, 1, 0, 0), 2);
}

// Against a model that holds one size and colour for each level, with allocations failing now and then.
GL_TEST(no_order_of_definitions_loses_a_level) {
    start(gl, GL_NEAREST);
    int32_t sizes[4] = {0};
    uint32_t colors[4] = {0};
    Dice dice = {1};
    for (uint32_t step = 1; step < 5000; step++) {
        int32_t level = dice_int(&dice, 0, 3), whole_size = dice_one_in(&dice, 8) ? 4 : 8;
        int32_t size = MAX(whole_size >> level, 1);
        bool is_blank = dice_one_in(&dice, 8);
        f->device.failing_allocation = dice_int(&dice, 0, 15);
        if (is_blank)
            gl_tex_image_2d(gl, GL_TEXTURE_2D, level, GL_RGBA, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                            NO_PIXELS);
        else
            fill_level(gl, GL_TEXTURE_2D, level, size, size, step);
        if (gl_get_error(gl) == GL_NO_ERROR) {
            sizes[level] = size;
            colors[level] = is_blank ? 0 : step;
        }
        draw_point(gl);
        gl_get_error(gl);
        f->device.failing_allocation = 0;

        uint32_t count = 1;
        while (sizes[0] >> count && sizes[count] == sizes[0] >> count)
            count++;
        bool is_complete = sizes[0] >> (count - 1) == 1;
        gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                          is_complete ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
        for (uint32_t i = 0; sizes[0] && i < (is_complete ? count : 1); i++)
            assert_int_equal(texel(f, i, 0, 0), colors[i]);
    }
}

GL_TEST(other_sizes_than_powers_of_two_need_clamping_and_no_mipmaps) {
    start(gl, GL_LINEAR);
    fill_level(gl, GL_TEXTURE_2D, 0, 3, 5, 9);
    assert_null(sample(f).image);
    clamp_both_ways(gl);
    assert_int_equal(texel(f, 0, 2, 4), 9);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_error(f, GL_INVALID_OPERATION, "3 by 5");
    fill_level(gl, GL_TEXTURE_2D, 1, 3, 1, 9);
    assert_error(f, GL_INVALID_VALUE, "powers of two");
}

GL_TEST(generating_mipmaps_replaces_misfit_levels) {
    start(gl, GL_LINEAR_MIPMAP_LINEAR);
    fill_level(gl, GL_TEXTURE_2D, 1, 8, 8, 1);
    fill_level(gl, GL_TEXTURE_2D, 0, 4, 4, 2);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_int_equal(texel(f, 1, 0, 0), 2);
    assert_int_equal(f->device.images, 3); // Two are the drawing buffer's.
}

GL_TEST(a_cube_map_needs_six_equal_faces) {
    use_fragment_shader(gl, "uniform samplerCube s; void main() { gl_FragColor = textureCube(s, vec3(1)); }");
    make_texture(gl, GL_TEXTURE_CUBE_MAP);
    for (uint32_t face = 0; face < 6; face++)
        fill_level(gl, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, face ? 1 : 2, face ? 1 : 2, face);
    assert_null(sample(f).image);
    fill_level(gl, GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, 1, 1, 0);
    for (uint32_t face = 0; face < 6; face++)
        assert_int_equal(null_device_pixel((DeviceSurface){sample(f).image, 0, face}, 0, 0), face);
}

GL_TEST(floats_are_filtered_only_with_their_extension) {
    start(gl, GL_LINEAR);
    enable_extension(gl, "OES_texture_float");
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_FLOAT, NO_PIXELS);
    assert_null(sample(f).image);
    enable_extension(gl, "OES_texture_float_linear");
    assert_non_null(sample(f).image);
}

GL_TEST(uploads_are_aligned_flipped_and_premultiplied) {
    start(gl, GL_NEAREST);
    uint8_t rows[] = {255, 0x80, 0, 0, 10, 255};
    gl_pixel_storei(gl, GL_UNPACK_FLIP_Y_WEBGL, true);
    gl_pixel_storei(gl, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_LUMINANCE_ALPHA, 1, 2, 0, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE,
                    VIEW(GL_VIEW_UINT8_CLAMPED, rows));
    assert_int_equal(texel(f, 0, 0, 0), 0xff0a0a0a);
    assert_int_equal(texel(f, 0, 0, 1), 0x80808080);
}

GL_TEST(a_source_gets_the_alpha_asked_for_unless_it_is_a_bitmap) {
    start(gl, GL_NEAREST);
    uint32_t color = 0x80000080;
    GlImageSource source = {{&color, 4}, 1, 1, .premultiplied = true};
    gl_tex_image_2d_source(gl, GL_TEXTURE_2D, 0, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, source);
    assert_int_equal(texel(f, 0, 0, 0), 0x800000ff);
    source.is_bitmap = true;
    gl_tex_sub_image_2d_source(gl, GL_TEXTURE_2D, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, source);
    assert_int_equal(texel(f, 0, 0, 0), color);
    source.width = 2;
    gl_tex_image_2d_source(gl, GL_TEXTURE_2D, 0, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, source);
    assert_error(f, GL_INVALID_VALUE, "4 bytes, too few for 2 by 1");
}

GL_TEST(wrong_uploads_say_what_is_wrong) {
    uint8_t bytes[6] = {0};
    GlView view = VIEW(GL_VIEW_UINT8, bytes);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGB, 1, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, view);
    assert_error(f, GL_INVALID_OPERATION, "no texture is bound to TEXTURE_2D on unit 0");
    make_texture(gl, GL_TEXTURE_2D);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGB, 1, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, view);
    assert_error(f, GL_INVALID_OPERATION, "aligned to 4, take 7 bytes, but the array has 6");
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, view);
    assert_error(f, GL_INVALID_OPERATION, "needs a Uint16Array, not a Uint8Array");
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 0);
    gl_tex_sub_image_2d(gl, GL_TEXTURE_2D, 0, INT32_MAX, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, view);
    assert_error(f, GL_INVALID_VALUE, "do not fit a level of 2 by 2");
    gl_tex_sub_image_2d(gl, GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, view);
    assert_error(f, GL_INVALID_OPERATION, "the level has the format RGBA");
}

GL_TEST(a_copy_leaves_zeros_where_the_framebuffer_ends) {
    start(gl, GL_NEAREST);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 5);
    gl_clear_color(gl, 1, 0, 0, 0);
    gl_clear(gl, GL_COLOR_BUFFER_BIT);
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA, -1, FIXTURE_SIZE - 1, 2, 2, 0);
    assert_int_equal(texel(f, 0, 1, 0), 0xff);
    assert_int_equal(texel(f, 0, 0, 0) | texel(f, 0, 1, 1), 0);
    gl_copy_tex_sub_image_2d(gl, GL_TEXTURE_2D, 0, 0, 0, INT32_MAX, INT32_MIN, 2, 2);
    assert_int_equal(texel(f, 0, 1, 0), 0xff);
}

GL_TEST(feedback_loops_are_refused) {
    GlName texture = start(gl, GL_NEAREST);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 5);
    render_to(gl, texture);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "unit 0 is also the framebuffer's COLOR_ATTACHMENT0");
    gl_copy_tex_sub_image_2d(gl, GL_TEXTURE_2D, 0, 0, 0, 1, 1, 1, 1);
    assert_error(f, GL_INVALID_OPERATION, "feedback loop");
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 1, GL_RGBA, 0, 0, 1, 1, 0);
    gl_bind_texture(gl, GL_TEXTURE_2D, 0);
    assert_null(sample(f).image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL_CASE(a_chain_defined_in_order_takes_one_image_and_no_copy),
        GL_CASE(a_wrong_guess_is_gathered),
        GL_CASE(levels_survive_while_level_0_has_another_size),
        GL_CASE(no_order_of_definitions_loses_a_level),
        GL_CASE(other_sizes_than_powers_of_two_need_clamping_and_no_mipmaps),
        GL_CASE(generating_mipmaps_replaces_misfit_levels),
        GL_CASE(a_cube_map_needs_six_equal_faces),
        GL_CASE(floats_are_filtered_only_with_their_extension),
        GL_CASE(uploads_are_aligned_flipped_and_premultiplied),
        GL_CASE(a_source_gets_the_alpha_asked_for_unless_it_is_a_bitmap),
        GL_CASE(wrong_uploads_say_what_is_wrong),
        GL_CASE(a_copy_leaves_zeros_where_the_framebuffer_ends),
        GL_CASE(feedback_loops_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
