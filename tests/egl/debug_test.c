// KHR_debug, and the loss of a context.
#include "egl/fixture.h"

#include <stdio.h>

typedef struct Inbox {
    int count;
    GLenum source, type, error;
    char text[1024];
} Inbox;

static void receive(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const char *text,
                    const void *user) {
    (void)id, (void)severity;
    Inbox *inbox = (Inbox *)user;
    *inbox = (Inbox){inbox->count + 1, source, type, glGetError()}; // It may make calls.
    (void)snprintf(inbox->text, sizeof inbox->text, "%.*s", length, text);
}

static void listen(Inbox *inbox) {
    *inbox = (Inbox){0};
    glEnable(GL_DEBUG_OUTPUT_KHR);
    EXTENSION(GLDEBUGMESSAGECALLBACKKHR, glDebugMessageCallbackKHR)(receive, inbox);
}

ES_TEST(a_finding_reaches_the_callback_with_its_cause) {
    Inbox inbox;
    listen(&inbox);
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferSubData(GL_ARRAY_BUFFER, 4, 8, "too much");
    assert_string_equal(inbox.text,
                        "glBufferSubData: INVALID_VALUE: 8 bytes at offset 4 do not fit a buffer of 0 bytes");
    assert_true(inbox.type == GL_DEBUG_TYPE_ERROR_KHR && inbox.error == GL_INVALID_VALUE);

    glDrawArrays(GL_POINTS, 0, 1);
    assert_non_null(strstr(inbox.text, "glDrawArrays: no program is in use"));
    assert_true(inbox.type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_KHR && !inbox.error);

    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 2, (const char *[]){"void main() { gl_Pos", "iton; }"}, NULL);
    glCompileShader(shader);
    assert_int_equal(inbox.source, GL_DEBUG_SOURCE_SHADER_COMPILER_KHR);
    assert_non_null(strstr(inbox.text, "gl_Position"));
    assert_int_equal(inbox.count, 3);
}

ES_TEST(an_incomplete_texture_is_told_of_once) {
    Inbox inbox;
    listen(&inbox);
    use_color("texture2D(map, vec2(0))");
    draw_quad(0); // An empty one may be meant.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    draw_quad(0);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), BLACK);
    assert_int_equal(inbox.count, 1);
    assert_non_null(strstr(inbox.text, "NEAREST_MIPMAP_LINEAR, which needs mipmaps"));
}

ES_TEST(a_group_has_filters_of_its_own) {
    Inbox inbox;
    listen(&inbox);
    EXTENSION(GLPUSHDEBUGGROUPKHR, glPushDebugGroupKHR)(GL_DEBUG_SOURCE_APPLICATION_KHR, 1, -1, "quiet");
    EXTENSION(GLDEBUGMESSAGECONTROLKHR, glDebugMessageControlKHR)
    (GL_DEBUG_SOURCE_API_KHR, GL_DEBUG_TYPE_ERROR_KHR, GL_DONT_CARE, 1, &(GLuint){GL_INVALID_ENUM}, GL_FALSE);
    glEnable(GL_RED);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(inbox.count, 1);
    EXTENSION(GLPOPDEBUGGROUPKHR, glPopDebugGroupKHR)();
    assert_string_equal(inbox.text, "quiet");
    glEnable(GL_RED);
    assert_int_equal(inbox.count, 3);
    EXTENSION(GLPOPDEBUGGROUPKHR, glPopDebugGroupKHR)();
    assert_int_equal(inbox.error, GL_STACK_UNDERFLOW_KHR);
}

ES_TEST(without_a_callback_a_debug_context_keeps_a_log) {
    glEnable(GL_RED);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(get_integer(GL_DEBUG_LOGGED_MESSAGES_KHR), 0);
    eglMakeCurrent(f->display, NULL, NULL,
                   eglCreateContext(f->display, NULL, NULL,
                                    LIST(EGL_CONTEXT_MAJOR_VERSION, 2, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE)));
    glEnable(GL_RED);
    assert_gl_error(GL_INVALID_ENUM);
    char text[256];
    PFNGLGETDEBUGMESSAGELOGKHRPROC take = EXTENSION(GLGETDEBUGMESSAGELOGKHR, glGetDebugMessageLogKHR);
    assert_int_equal(take(9, 4, NULL, NULL, NULL, NULL, NULL, text), 0);
    assert_int_equal(take(9, sizeof text, NULL, NULL, NULL, NULL, NULL, text), 1);
    assert_string_equal(text, "glEnable: INVALID_ENUM: RED is not a capability that can be enabled");
}

ES_TEST(a_label_goes_with_its_object) {
    PFNGLGETOBJECTLABELKHRPROC get = EXTENSION(GLGETOBJECTLABELKHR, glGetObjectLabelKHR);
    char label[16];
    GLuint texture = make_texture(0);
    EXTENSION(GLOBJECTLABELKHR, glObjectLabelKHR)(GL_TEXTURE, texture, 3, "skyline");
    get(GL_TEXTURE, texture, sizeof label, NULL, label);
    assert_string_equal(label, "sky");
    glDeleteTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    get(GL_TEXTURE, texture, sizeof label, NULL, label);
    assert_string_equal(label, "");
}

ES_TEST(an_endless_loop_loses_its_group_and_no_other) {
    const EGLint *robust = LIST(EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                EGL_LOSE_CONTEXT_ON_RESET);
    EGLContext guilty = eglCreateContext(f->display, NULL, NULL, robust),
               partner = eglCreateContext(f->display, NULL, guilty, robust);
    Inbox inbox;
    eglMakeCurrent(f->display, f->surface, f->surface, guilty);
    listen(&inbox);
    glBindBuffer(GL_COPY_WRITE_BUFFER, 1);
    glBufferData(GL_COPY_WRITE_BUFFER, 4, NULL, GL_STATIC_DRAW);
    uint32_t *mapped = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, 4, GL_MAP_WRITE_BIT);
    use_program("attribute vec4 position; uniform float step; void main() { gl_Position = position;"
                "for (float x = 0.0; x < 1.0; x += step) gl_Position.x += 1.0; }",
                "void main() { gl_FragColor = vec4(1); }");
    draw_quad(0);
    glFinish();
    *mapped = 1;
    assert_non_null(strstr(inbox.text, "glFinish: the context is lost; the loop at line 1"));
    assert_int_equal(inbox.error, GL_CONTEXT_LOST_KHR);

    eglMakeCurrent(f->display, NULL, NULL, partner);
    assert_int_equal(EXTENSION(GLGETGRAPHICSRESETSTATUSEXT, glGetGraphicsResetStatusEXT)(),
                     GL_UNKNOWN_CONTEXT_RESET_EXT);
    eglMakeCurrent(f->display, f->surface, f->surface, f->context);
    clear_to(GREEN);
    assert_int_equal(read_pixel(0, 0), GREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ES_CASE(a_finding_reaches_the_callback_with_its_cause),
        ES_CASE(an_incomplete_texture_is_told_of_once),
        ES_CASE(a_group_has_filters_of_its_own),
        ES_CASE(without_a_callback_a_debug_context_keeps_a_log),
        ES_CASE(a_label_goes_with_its_object),
        ES_CASE(an_endless_loop_loses_its_group_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
