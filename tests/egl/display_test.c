// Displays, configs, surfaces and fences.
#include "egl/fixture.h"

#include <stdio.h>
#include <stdlib.h>

static EGLint attribute_of(const Fixture *f, EGLConfig config, EGLint name) {
    EGLint value = -1;
    assert_true(eglGetConfigAttrib(f->display, config, name, &value));
    return value;
}

ES_TEST(wrong_handles_are_errors) {
    EGLint value;
    assert_egl_fails(eglInitialize(&value, NULL, NULL), EGL_BAD_DISPLAY);
    assert_egl_fails(eglGetConfigAttrib(f->display, &value, EGL_RED_SIZE, &value), EGL_BAD_CONFIG);
    assert_egl_fails(eglDestroySurface(f->display, f->context), EGL_BAD_SURFACE);
    assert_egl_fails(eglDestroyContext(f->display, f->surface), EGL_BAD_CONTEXT);
    assert_egl_fails(eglQuerySurface(f->display, f->surface, EGL_RED_SIZE, &value), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglMakeCurrent(f->display, f->surface, NULL, f->context), EGL_BAD_MATCH);
    assert_egl_fails(eglCreateContext(f->display, NULL, NULL,
                                      LIST(EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1)),
                     EGL_BAD_MATCH);
    assert_egl_fails(eglCreatePbufferSurface(f->display, f->config, LIST(EGL_WIDTH, 1 << 20)), EGL_BAD_ALLOC);
    assert_egl_fails(eglBindAPI(EGL_OPENGL_API), EGL_BAD_PARAMETER);
    assert_ptr_equal(eglGetCurrentContext(), f->context);
    assert_int_equal(eglGetError(), EGL_SUCCESS);
}

ES_TEST(a_config_cannot_be_chosen_by_a_value_out_of_range) {
    static const EGLint wishes[][3] = {
        {EGL_COLOR_BUFFER_TYPE, 0, EGL_NONE}, {EGL_NATIVE_RENDERABLE, 4, EGL_NONE},
        {EGL_TRANSPARENT_TYPE, 6, EGL_NONE},  {EGL_CONFIG_CAVEAT, 6, EGL_NONE},
        {EGL_LEVEL, EGL_DONT_CARE, EGL_NONE}, {EGL_DEPTH_SIZE, -2, EGL_NONE},
    };
    EGLint count;
    for (size_t i = 0; i < sizeof wishes / sizeof *wishes; i++)
        assert_egl_fails(eglChooseConfig(f->display, wishes[i], NULL, 0, &count), EGL_BAD_ATTRIBUTE);
    assert_true(eglChooseConfig(f->display, LIST(EGL_CONFIG_CAVEAT, EGL_SLOW_CONFIG), NULL, 0, &count));
    assert_int_equal(count, 0);
}

ES_TEST(configs_come_smallest_first) {
    static const EGLint keys[] = {EGL_BUFFER_SIZE, EGL_SAMPLES, EGL_DEPTH_SIZE, EGL_STENCIL_SIZE};
    EGLConfig configs[32];
    EGLint count, last = -1;
    assert_true(eglChooseConfig(f->display, LIST(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_DEPTH_SIZE, 17),
                                configs, 32, &count));
    assert_int_equal(count, 8);
    for (EGLint i = 0; i < count; i++) {
        EGLint rank = 0;
        for (size_t key = 0; key < 4; key++)
            rank = rank << 8 | attribute_of(f, configs[i], keys[key]);
        assert_true(rank > last);
        last = rank;
    }
    assert_true(eglChooseConfig(f->display, NULL, NULL, 0, &count)); // That asks for a window.
    assert_int_equal(count, 0);
    assert_true(eglChooseConfig(f->display, LIST(EGL_CONFIG_ID, 3, EGL_RED_SIZE, 99), configs, 32, &count));
    assert_int_equal(count, 1);
}

ES_TEST(every_config_draws_as_it_says) {
    EGLConfig configs[32];
    EGLint count;
    eglGetConfigs(f->display, configs, 32, &count);
    use_color("vec4(0.5, 0, 1, 0)");
    for (EGLint i = 0; i < 2 * count; i++) {
        EGLConfig config = configs[i / 2];
        EGLint space = i & 1 ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR;
        EGLSurface surface = eglCreatePbufferSurface(
            f->display, config, LIST(EGL_WIDTH, 3, EGL_HEIGHT, 3, EGL_GL_COLORSPACE, space));
        assert_true(eglMakeCurrent(f->display, surface, surface, f->context));
        assert_int_equal(get_integer(GL_DEPTH_BITS), attribute_of(f, config, EGL_DEPTH_SIZE));
        assert_int_equal(get_integer(GL_STENCIL_BITS), attribute_of(f, config, EGL_STENCIL_SIZE));
        assert_int_equal(get_integer(GL_SAMPLES), attribute_of(f, config, EGL_SAMPLES));
        draw_quad(0);
        uint32_t pixel = read_pixel(1, 1);
        assert_in_range(pixel & 0xff, i & 1 ? 187 : 127, i & 1 ? 188 : 128);
        assert_int_equal(pixel >> 8, attribute_of(f, config, EGL_ALPHA_SIZE) ? 0xff00 : 0xffff00);
    }
}

ES_TEST(a_context_without_a_surface_has_only_framebuffer_objects) {
    assert_true(eglMakeCurrent(f->display, NULL, NULL, make_context(f, NULL)));
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNDEFINED);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_gl_error(GL_INVALID_FRAMEBUFFER_OPERATION);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_texture(0), 0);
    clear_to(GREEN);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(drawing_and_reading_may_be_of_two_surfaces) {
    EGLSurface other = make_pbuffer(f);
    clear_to(RED);
    assert_true(eglMakeCurrent(f->display, other, f->surface, f->context));
    clear_to(BLUE);
    assert_int_equal(read_pixel(0, 0), RED);
    glBlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    assert_true(eglMakeCurrent(f->display, other, other, f->context));
    assert_int_equal(read_pixel(0, 0), RED);
    assert_int_equal(read_pixel(1, 0), BLUE);
}

ES_TEST(a_surface_keeps_its_colour_and_depth_from_context_to_context) {
    glClearDepthf(0.5F);
    glClear(GL_DEPTH_BUFFER_BIT);
    clear_to(RED);
    assert_true(eglDestroyContext(f->display, f->context));
    assert_true(eglMakeCurrent(f->display, f->surface, f->surface, make_context(f, NULL)));
    glEnable(GL_DEPTH_TEST);
    use_color("vec4(0, 1, 0, 1)");
    draw_quad(0.5F);
    assert_int_equal(read_pixel(0, 0), RED);
    draw_quad(-0.5F);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

ES_TEST(what_is_current_outlives_its_display) {
    assert_true(eglTerminate(f->display));
    clear_to(BLUE);
    assert_int_equal(read_pixel(0, 0), BLUE);
    assert_egl_fails(eglSwapBuffers(f->display, f->surface), EGL_NOT_INITIALIZED);
    assert_true(eglMakeCurrent(f->display, NULL, NULL, NULL));
    assert_null(glGetString(GL_RENDERER));
}

ES_TEST(the_device_platform_has_one_device) {
    EGLDeviceEXT device;
    EGLint count;
    assert_true(EXTENSION(EGLQUERYDEVICESEXT, eglQueryDevicesEXT)(1, &device, &count));
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    assert_string_equal(eglQueryString(display, EGL_VENDOR), "Rastra");
    assert_true(eglTerminate(display));
    assert_egl_fails(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, &count, NULL), EGL_BAD_PARAMETER);
}

ES_TEST(fences_are_signalled) {
    EGLSync fence = eglCreateSync(f->display, EGL_SYNC_FENCE, NULL);
    assert_int_equal(eglClientWaitSync(f->display, fence, 0, EGL_FOREVER), EGL_CONDITION_SATISFIED);
    assert_true(eglDestroySync(f->display, fence));
    assert_egl_fails(eglWaitSync(f->display, fence, 0), EGL_BAD_PARAMETER);
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_int_equal(glClientWaitSync(sync, 0, GL_TIMEOUT_IGNORED), GL_ALREADY_SIGNALED);
    glWaitSync(sync, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(sync);
    assert_gl_error(GL_NO_ERROR);
    glDeleteSync(sync);
    assert_gl_error(GL_INVALID_VALUE);
}

static void keep_message(EGLenum error, const char *command, EGLint type, void *thread, void *object,
                         const char *message) {
    (void)error, (void)type, (void)object;
    (void)snprintf(thread, 256, "%s: %s", command, message);
}

ES_TEST(a_wrong_variable_is_named) {
    char message[256] = "";
    EXTENSION(EGLLABELOBJECTKHR, eglLabelObjectKHR)(NULL, EGL_OBJECT_THREAD_KHR, NULL, message);
    EXTENSION(EGLDEBUGMESSAGECONTROLKHR, eglDebugMessageControlKHR)(keep_message, NULL);
    eglTerminate(f->display);
    setenv("RASTRA_DEVICE", "abacus", true);
    assert_egl_fails(eglInitialize(f->display, NULL, NULL), EGL_NOT_INITIALIZED);
    unsetenv("RASTRA_DEVICE");
    EXTENSION(EGLDEBUGMESSAGECONTROLKHR, eglDebugMessageControlKHR)(NULL, NULL);
    assert_string_equal(message, "eglInitialize: RASTRA_DEVICE must be cpu, gpu or auto, not abacus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ES_CASE(wrong_handles_are_errors),
        ES_CASE(a_config_cannot_be_chosen_by_a_value_out_of_range),
        ES_CASE(configs_come_smallest_first),
        ES_CASE(every_config_draws_as_it_says),
        ES_CASE(a_context_without_a_surface_has_only_framebuffer_objects),
        ES_CASE(drawing_and_reading_may_be_of_two_surfaces),
        ES_CASE(a_surface_keeps_its_colour_and_depth_from_context_to_context),
        ES_CASE(what_is_current_outlives_its_display),
        ES_CASE(the_device_platform_has_one_device),
        ES_CASE(fences_are_signalled),
        ES_CASE(a_wrong_variable_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
