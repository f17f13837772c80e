// WebGL 2's textures: sized formats, depth, ranges of levels, samplers and pixel storage.
#include "gl/fixture.h"

static const DeviceTexture *sampled(Fixture *f) {
    draw_point(f->gl);
    assert_no_error(f);
    return &f->device.state.textures[0];
}

static uint32_t texel(const DeviceTexture *texture, uint32_t level, uint32_t layer, int32_t x, int32_t y) {
    return null_device_pixel((DeviceSurface){texture->image, texture->base_level + level, layer}, x, y);
}

// Each pixel is its own index.
static GlView numbered_pixels(uint32_t pixels[64]) {
    for (uint32_t i = 0; i < 64; i++)
        pixels[i] = i;
    return (GlView){pixels, 64 * sizeof *pixels, GL_VIEW_UINT8};
}

static void make_unfiltered_texture(GlContext *gl, GLenum target) {
    make_texture(gl, target);
    gl_tex_parameteri(gl, target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_tex_parameteri(gl, target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

GL_TEST(an_internal_format_takes_only_its_own_formats_and_types) {
    static const struct {
        GLenum internal_format, format, type, error;
        const char *words;
    } cases[] = {
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_NO_ERROR, ""},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, GL_NO_ERROR, ""},
        {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, GL_NO_ERROR, ""},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_NO_ERROR, ""},
        {GL_RGBA, GL_RGBA, GL_FLOAT, GL_INVALID_OPERATION, "which suit RGBA32F"},
        {GL_R8UI, GL_RED, GL_UNSIGNED_BYTE, GL_INVALID_OPERATION, "R8UI does not take"},
        {GL_RG8, GL_RG, GL_INT, GL_INVALID_OPERATION, "cannot have the type INT"},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT_OES, GL_INVALID_ENUM, "is for WebGL 1"},
        {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_INVALID_VALUE, "not an internal format"},
    };
    make_texture(gl, GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, (int32_t)cases[i].internal_format, 3, 3, 0, cases[i].format,
                        cases[i].type, NO_PIXELS);
        assert_error(f, cases[i].error, cases[i].words);
    }
}

GL_TEST(webgl_1_has_none_of_this_but_by_extension) {
    make_texture(gl, GL_TEXTURE_2D);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NO_PIXELS);
    assert_error(f, GL_INVALID_VALUE, "RGBA8 is not an internal format of WebGL 1");
    gl_bind_texture(gl, GL_TEXTURE_3D, 0);
    assert_error(f, GL_INVALID_ENUM, "TEXTURE_3D is for WebGL 2");
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    assert_error(f, GL_INVALID_ENUM, "not a texture parameter");
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_SRGB_ALPHA_EXT, 1, 1, 0, GL_SRGB_ALPHA_EXT, GL_UNSIGNED_BYTE,
                    NO_PIXELS);
    assert_error(f, GL_INVALID_ENUM, "getExtension('EXT_sRGB')");
    enable_extension(gl, "EXT_sRGB");
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_SRGB_ALPHA_EXT, 1, 1, 0, GL_SRGB_ALPHA_EXT, GL_UNSIGNED_BYTE,
                    NO_PIXELS);
    use_sampling_program(gl);
    assert_int_equal(sampled(f)->image->shape.format, FORMAT_SRGBA8);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_error(f, GL_INVALID_OPERATION, "cannot have mipmaps");
    assert_null(gl_get_extension(gl, text("EXT_color_buffer_float")));
}

GL_TEST(any_size_has_mipmaps_and_repeats) {
    use_sampling_program(gl);
    make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 5, 3, 7);
    assert_null(sampled(f)->image);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_int_equal(sampled(f)->last_level, 2);
    assert_int_equal(f->device.copies, 0);
}

GL_TEST(the_base_level_chooses_among_levels_that_disagree_and_none_loses_its_pixels) {
    use_sampling_program(gl);
    make_texture(gl, GL_TEXTURE_2D);
    fill_level(gl, GL_TEXTURE_2D, 0, 1, 1, 10);
    fill_level(gl, GL_TEXTURE_2D, 3, 6, 2, 13);
    fill_level(gl, GL_TEXTURE_2D, 4, 3, 1, 14);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 3);
    assert_null(sampled(f)->image);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    assert_int_equal(texel(sampled(f), 0, 0, 5, 1), 13);
    assert_int_equal(texel(sampled(f), 1, 0, 2, 0), 14);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
    assert_int_equal(texel(sampled(f), 0, 0, 0, 0), 10);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 4);
    assert_int_equal(texel(sampled(f), 0, 0, 0, 0), 14);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    assert_null(sampled(f)->image);
}

GL_TEST(immutable_storage_is_one_image_and_clamps_its_levels) {
    use_es3_color(gl, "uniform highp sampler3D s;", "texture(s, vec3(0))");
    make_texture(gl, GL_TEXTURE_3D);
    gl_tex_storage_3d(gl, GL_TEXTURE_3D, 5, GL_RGBA8, 2, 2, 8);
    assert_error(f, GL_INVALID_OPERATION, "has 4 levels, not 5");
    gl_tex_storage_3d(gl, GL_TEXTURE_3D, 3, GL_RGBA, 2, 2, 8);
    assert_error(f, GL_INVALID_ENUM, "a sized internal format");
    int images = f->device.images_made;
    gl_tex_storage_3d(gl, GL_TEXTURE_3D, 3, GL_RGBA8, 2, 2, 8);
    gl_tex_parameteri(gl, GL_TEXTURE_3D, GL_TEXTURE_BASE_LEVEL, 9);
    assert_int_equal(sampled(f)->base_level, 2);
    assert_int_equal(f->device.images_made, images + 1);
    gl_tex_image_3d(gl, GL_TEXTURE_3D, 0, GL_RGBA8, 2, 2, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NO_PIXELS);
    assert_error(f, GL_INVALID_OPERATION, "texStorage has fixed");
    uint32_t pixels[64];
    gl_tex_sub_image_3d_range(gl, GL_TEXTURE_3D, 2, 0, 0, 1, 1, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE,
                              numbered_pixels(pixels), 0);
    assert_error(f, GL_INVALID_VALUE, "2 layers from layer 1 do not fit a level that has 2");
}

GL_TEST(pixel_storage_picks_a_box_out_of_an_array_or_a_buffer) {
    uint32_t pixels[64];
    GlView view = numbered_pixels(pixels);
    use_es3_color(gl, "uniform highp sampler2DArray s;", "texture(s, vec3(0))");
    make_unfiltered_texture(gl, GL_TEXTURE_2D_ARRAY);
    gl_pixel_storei(gl, GL_UNPACK_SKIP_PIXELS, 1);
    gl_tex_image_3d(gl, GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, view);
    assert_error(f, GL_INVALID_OPERATION, "ROW_LENGTH");
    gl_pixel_storei(gl, GL_UNPACK_ROW_LENGTH, 4);
    gl_pixel_storei(gl, GL_UNPACK_IMAGE_HEIGHT, 4);
    gl_pixel_storei(gl, GL_UNPACK_SKIP_ROWS, 2);
    gl_pixel_storei(gl, GL_UNPACK_SKIP_IMAGES, 2);
    gl_tex_image_3d_range(gl, GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, view,
                          4);
    assert_int_equal(texel(sampled(f), 0, 0, 0, 0), 42);
    assert_int_equal(texel(sampled(f), 0, 1, 1, 1), 63);

    make_buffer(gl, GL_PIXEL_UNPACK_BUFFER, pixels, sizeof pixels);
    gl_tex_sub_image_3d_range(gl, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, view,
                              0);
    assert_error(f, GL_INVALID_OPERATION, "a buffer is bound to PIXEL_UNPACK_BUFFER");
    gl_tex_sub_image_3d_buffer(gl, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 5);
    assert_error(f, GL_INVALID_OPERATION, "take 252 bytes, but the buffer has 251");
    gl_tex_sub_image_3d_buffer(gl, GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 0);
    assert_int_equal(texel(sampled(f), 0, 1, 1, 1), 62);
}

GL_TEST(a_source_is_flipped_before_a_region_is_taken_from_it) {
    uint32_t pixels[64];
    GlImageSource source = {{pixels, numbered_pixels(pixels).size}, 8, 8};
    use_sampling_program(gl);
    make_unfiltered_texture(gl, GL_TEXTURE_2D);
    gl_pixel_storei(gl, GL_UNPACK_FLIP_Y_WEBGL, true);
    gl_pixel_storei(gl, GL_UNPACK_SKIP_PIXELS, 3);
    gl_pixel_storei(gl, GL_UNPACK_SKIP_ROWS, 1);
    gl_tex_image_2d_region(gl, GL_TEXTURE_2D, 0, GL_RGBA8, 5, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, source);
    assert_int_equal(texel(sampled(f), 0, 0, 0, 0), 6 * 8 + 3);
    assert_int_equal(texel(sampled(f), 0, 0, 4, 1), 5 * 8 + 7);
    gl_tex_image_2d_region(gl, GL_TEXTURE_2D, 0, GL_RGBA8, 6, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, source);
    assert_error(f, GL_INVALID_OPERATION, "do not fit a source of 8 by 8");
    gl_tex_image_2d_region(gl, GL_TEXTURE_2D, 0, GL_R16UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_SHORT,
                           source);
    assert_error(f, GL_INVALID_ENUM, "an image source cannot");
}

GL_TEST(a_sampler_overrides_the_parameters_on_its_unit_alone) {
    GlName program =
        use_es3_color(gl, "uniform sampler2D s[2];", "texture(s[0], vec2(0)) + texture(s[1], vec2(0))");
    gl_uniform_1iv(gl, gl_get_uniform_location(gl, program, text("s")), (int32_t[]){0, 1}, 2);
    GlName texture = make_texture(gl, GL_TEXTURE_2D), sampler = gl_create_sampler(gl);
    fill_level(gl, GL_TEXTURE_2D, 0, 2, 2, 1);
    gl_active_texture(gl, GL_TEXTURE1);
    gl_bind_texture(gl, GL_TEXTURE_2D, texture);
    gl_bind_sampler(gl, 1, sampler);
    assert_null(sampled(f)[1].image);
    enable_extension(gl, "EXT_texture_filter_anisotropic");
    gl_sampler_parameteri(gl, sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl_sampler_parameterf(gl, sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 4);
    assert_null(sampled(f)[0].image);
    assert_true(sampled(f)[1].image && sampled(f)[1].anisotropy == 4);
    gl_delete_sampler(gl, sampler);
    assert_null(sampled(f)[1].image);
    gl_sampler_parameteri(gl, sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    assert_error(f, GL_INVALID_OPERATION, "has been deleted");
}

GL_TEST(a_sampler_type_must_match_its_texture) {
    use_sampling_program(gl);
    make_unfiltered_texture(gl, GL_TEXTURE_2D);
    gl_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_R8UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NO_PIXELS);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "sampler2D on unit 0 reads floats, but its texture is R8UI");
    gl_tex_storage_2d(gl, GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, 1, 1);
    assert_false(sampled(f)->depth_is_luminance);
    use_es3_color(gl, "uniform highp sampler2DShadow s;", "texture(s, vec3(0))");
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "COMPARE_REF_TO_TEXTURE");
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    draw_point(gl);
    assert_error(f, GL_INVALID_OPERATION, "COMPARE_REF_TO_TEXTURE"); // Even though it is now incomplete.
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_true(sampled(f)->image && sampled(f)->compare == COMPARE_LESS_EQUAL);
    use_sampling_program(gl);
    gl_tex_parameteri(gl, GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_NONE);
    assert_null(sampled(f)->image); // Depth is filtered only when it is compared.
}

GL_TEST(mipmaps_are_generated_only_for_what_can_be_drawn_to_and_filtered) {
    make_texture(gl, GL_TEXTURE_2D);
    gl_tex_storage_2d(gl, GL_TEXTURE_2D, 2, GL_RGBA32F, 2, 2);
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_error(f, GL_INVALID_OPERATION, "EXT_color_buffer_float");
    enable_extension(gl, "EXT_color_buffer_float");
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
    assert_error(f, GL_INVALID_OPERATION, "OES_texture_float_linear");
    enable_extension(gl, "OES_texture_float_linear");
    gl_generate_mipmap(gl, GL_TEXTURE_2D);
}

GL_TEST(a_copy_keeps_the_kind_and_size_of_each_channel) {
    make_texture(gl, GL_TEXTURE_2D);
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RG8, 0, 0, 2, 2, 0);
    assert_int_equal(f->device.copies, 1);
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA4, 0, 0, 2, 2, 0);
    assert_error(f, GL_INVALID_OPERATION, "differ in size");
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_RGBA8UI, 0, 0, 2, 2, 0);
    assert_error(f, GL_INVALID_OPERATION, "different kinds of number");
    gl_copy_tex_image_2d(gl, GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 0, 0, 2, 2, 0);
    assert_error(f, GL_INVALID_OPERATION, "sRGB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GL2_CASE(an_internal_format_takes_only_its_own_formats_and_types),
        GL_CASE(webgl_1_has_none_of_this_but_by_extension),
        GL2_CASE(any_size_has_mipmaps_and_repeats),
        GL2_CASE(the_base_level_chooses_among_levels_that_disagree_and_none_loses_its_pixels),
        GL2_CASE(immutable_storage_is_one_image_and_clamps_its_levels),
        GL2_CASE(pixel_storage_picks_a_box_out_of_an_array_or_a_buffer),
        GL2_CASE(a_source_is_flipped_before_a_region_is_taken_from_it),
        GL2_CASE(a_sampler_overrides_the_parameters_on_its_unit_alone),
        GL2_CASE(a_sampler_type_must_match_its_texture),
        GL2_CASE(mipmaps_are_generated_only_for_what_can_be_drawn_to_and_filtered),
        GL2_CASE(a_copy_keeps_the_kind_and_size_of_each_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
