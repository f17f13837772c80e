// Names, queries and textures, where OpenGL ES differs from WebGL.
#include "egl/fixture.h"

ES_TEST(binding_makes_an_object_of_any_name) {
    glBindTexture(GL_TEXTURE_2D, 0xfffffff0);
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    assert_true(glIsTexture(0xfffffff0) && glIsBuffer(1) && !glIsTexture(1));
    assert_int_equal((GLuint)get_integer(GL_TEXTURE_BINDING_2D), 0xfffffff0);
    GLuint name;
    glGenBuffers(1, &name);
    assert_true(name > 1 && !glIsBuffer(name));
    glDeleteBuffers(2, (GLuint[]){1, 77});
    assert_int_equal(get_integer(GL_ARRAY_BUFFER_BINDING), 0);
    assert_gl_error(GL_NO_ERROR);
    glBindVertexArray(9);
    assert_gl_error(GL_INVALID_OPERATION);
    glGenTextures(-1, &name);
    assert_gl_error(GL_INVALID_VALUE);
    glCompileShader(1000);
    assert_gl_error(GL_INVALID_VALUE);
    glCompileShader(glCreateProgram());
    assert_gl_error(GL_INVALID_OPERATION);
}

ES_TEST(results_come_in_the_type_that_is_asked_for) {
    GLint integers[4];
    GLboolean flags[4];
    GLfloat real;
    glClearColor(1, 0, -1, 0.5F);
    glGetIntegerv(GL_COLOR_CLEAR_VALUE, integers);
    assert_memory_equal(integers, ((GLint[]){INT32_MAX, 0, INT32_MIN, 1 << 30}), sizeof integers);
    glGetBooleanv(GL_VIEWPORT, flags);
    assert_memory_equal(flags, ((GLboolean[]){0, 0, 1, 1}), sizeof flags);
    glGetFloatv(GL_DEPTH_FUNC, &real);
    assert_true(real == GL_LESS);
    glLineWidth(2.6F);
    assert_int_equal(get_integer(GL_LINE_WIDTH), 3);
    assert_int_equal(get_integer(GL_TEXTURE_2D), -1); // Left as it was.
    assert_gl_error(GL_INVALID_ENUM);
}

ES_TEST(strings_are_cut_to_fit) {
    GLuint program = use_color("value");
    char name[4];
    GLint length, longest, size;
    GLenum type;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_MAX_LENGTH, &longest);
    glGetActiveUniform(program, 0, sizeof name, &length, &size, &type, name);
    assert_string_equal(name, "val");
    assert_true(longest == sizeof "value" && length == 3 && type == GL_FLOAT_VEC4);
    assert_int_equal(glGetUniformLocation(use_color("value"), "value"), 0);

    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    for (GLint i = 0; i < get_integer(GL_NUM_EXTENSIONS); i++)
        assert_non_null(strstr(all, (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i)));
    assert_non_null(strstr(all, "GL_KHR_debug "));
}

ES_TEST(a_program_in_use_outlasts_a_failed_link) {
    GLuint program = use_color("value"), shaders[2];
    GLint is_linked;
    glGetAttachedShaders(program, 2, NULL, shaders);
    glDetachShader(program, shaders[1]);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    assert_false(is_linked);
    glUniform4f(0, 0, 0, 1, 1);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), BLUE);
}

ES_TEST(shaders_may_do_what_webgl_forbids) {
    use_program("attribute vec4 position; void main() { gl_Position = position; }",
                "precision highp float; uniform int start; void main() { float webgl_list[4]; int i = start;"
                "while (i < 4) { webgl_list[i] = float(i) / 3.0; i++; }"
                "gl_FragColor = vec4(webgl_list[start], webgl_list[start + 3], 0, 1); }");
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(texture_0_is_a_texture_and_any_size_has_mipmaps) {
    static const uint32_t pixels[3] = {BLUE, BLUE, BLUE};
    use_color("texture2D(map, vec2(1.5))");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA_EXT, 3, 1, 0, GL_BGRA_EXT, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), RED);
    uint32_t reversed;
    glReadPixels(0, 0, 1, 1, GL_BGRA_EXT, GL_UNSIGNED_BYTE, &reversed);
    assert_int_equal(reversed, BLUE);
}

ES_TEST(every_swizzle_gives_its_channel) {
    static const GLint swizzles[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    static const uint32_t values[] = {0x11, 0x22, 0x33, 0x44, 0, 0xff};
    make_texture(0x44332211);
    for (int is_partial = 0; is_partial < 2; is_partial++) {
        use_color(is_partial ? "vec4(0, texture2D(map, vec2(0)).g, 0, 0)" : "texture2D(map, vec2(0))");
        for (GLenum turn = 0; turn < 6; turn++) {
            uint32_t expected = 0;
            for (GLenum channel = 0; channel < 4; channel++) {
                glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R + channel,
                                swizzles[(turn + channel) % 6]);
                expected |= values[(turn + channel) % 6] << 8 * channel;
            }
            draw_quad(0);
            assert_int_equal(read_pixel(0, 0), is_partial ? expected & 0xff00 : expected);
        }
    }
}

ES_TEST(etc2_needs_no_extension) {
    static const uint8_t block[8] = {0xff, 0, 0, 0, 0xff, 0xff, 0, 0}; // Red, less 2.
    use_color("texture2D(map, vec2(0.5))");
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 1, 1, 0, sizeof block, block);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), RED - 2);
}

ES_TEST(a_pointer_is_an_offset_while_a_pixel_buffer_is_bound) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
    glBufferData(GL_PIXEL_PACK_BUFFER, 8, NULL, GL_STREAM_COPY);
    clear_to(GREEN);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (void *)4);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (void *)4);
    clear_to(0);
    use_color("texture2D(map, vec2(0))");
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(attachments_may_differ_in_size_and_depth_may_be_sampled_while_tested) {
    GLuint color = make_texture(0), depth = make_texture(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 70, 70, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    glEnable(GL_DEPTH_TEST);
    use_color("vec4(0)");
    draw_quad(-0.6F);
    glDepthMask(GL_FALSE);
    use_color("texture2D(map, vec2(0.5 / 70.0))");
    draw_quad(-0.9F);
    assert_int_equal(read_pixel(0, 0), 0xff333333);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ES_CASE(binding_makes_an_object_of_any_name),
        ES_CASE(results_come_in_the_type_that_is_asked_for),
        ES_CASE(strings_are_cut_to_fit),
        ES_CASE(a_program_in_use_outlasts_a_failed_link),
        ES_CASE(shaders_may_do_what_webgl_forbids),
        ES_CASE(texture_0_is_a_texture_and_any_size_has_mipmaps),
        ES_CASE(every_swizzle_gives_its_channel),
        ES_CASE(etc2_needs_no_extension),
        ES_CASE(a_pointer_is_an_offset_while_a_pixel_buffer_is_bound),
        ES_CASE(attachments_may_differ_in_size_and_depth_may_be_sampled_while_tested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
