// Contexts that share objects, on one thread and on several.
#include "egl/fixture.h"

#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 300,
};

static void switch_to(const Fixture *f, EGLContext context) {
    assert_true(eglMakeCurrent(f->display, f->surface, f->surface, context));
}

ES_TEST(objects_are_shared_but_for_containers) {
    GLuint texture = make_texture(RED), program = use_color("texture2D(map, vec2(0))"), array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindFramebuffer(GL_FRAMEBUFFER, 5);
    switch_to(f, make_context(f, f->context));
    assert_false(glIsFramebuffer(5) || glIsVertexArray(array));
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, texture);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), RED);
    switch_to(f, make_context(f, NULL));
    assert_false(glIsTexture(texture) || glIsProgram(program));
}

ES_TEST(what_another_context_changes_or_deletes_is_still_drawn_right) {
    static const uint32_t larger[] = {GREEN, GREEN, GREEN, GREEN};
    EGLContext other = make_context(f, f->context);
    GLuint texture = make_texture(RED), program = use_color("texture2D(map, vec2(0))");
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    draw_quad(0);
    switch_to(f, other);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, larger);
    glDeleteTextures(1, &texture);
    glDeleteProgram(program);
    switch_to(f, f->context);
    eglDestroyContext(f->display, other);
    draw_quad(0);
    assert_int_equal(read_pixel(0, 0), GREEN);
    assert_false(glIsTexture(texture));
    assert_int_equal(get_integer(GL_TEXTURE_BINDING_2D), texture);
}

ES_TEST(a_destroyed_context_lets_go_of_what_it_held) {
    GLuint program = use_color("tint");
    glDeleteProgram(program);
    switch_to(f, make_context(f, f->context));
    assert_true(glIsProgram(program));
    eglDestroyContext(f->display, f->context);
    assert_false(glIsProgram(program));
}

typedef struct Worker {
    const Fixture *f;
    EGLContext shared;
    uint32_t color;
    int faults;
    pthread_t thread;
} Worker;

// It ends with its context current, which the end of its thread releases.
static void *draw_own_color(void *argument) {
    Worker *worker = argument;
    EGLContext context = make_context(worker->f, worker->shared);
    EGLSurface surface = make_pbuffer(worker->f);
    eglMakeCurrent(worker->f->display, surface, surface, context);
    use_color("texture2D(map, vec2(0))");
    for (uint32_t round = 0; round < ROUNDS; round++) {
        GLuint texture = make_texture(worker->color + round);
        draw_quad(0);
        glDeleteTextures(1, &texture);
        worker->faults += read_pixel(1, 1) != worker->color + round || glGetError();
    }
    worker->shared = context;
    return NULL;
}

ES_TEST(threads_draw_side_by_side_whether_or_not_they_share) {
    Worker workers[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        workers[i] = (Worker){f, i ? f->context : NULL, i << 24};
        pthread_create(&workers[i].thread, NULL, draw_own_color, &workers[i]);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].faults, 0);
        switch_to(f, workers[i].shared);
    }
}

static void *come_and_go(void *argument) {
    Worker *worker = argument;
    for (int round = 0; round < ROUNDS; round++) {
        EGLContext context = make_context(worker->f, worker->shared);
        eglMakeCurrent(worker->f->display, NULL, NULL, context);
        glDeleteTextures(1, &(GLuint){make_texture(0)});
        eglDestroyContext(worker->f->display, context);
        eglReleaseThread();
    }
    return NULL;
}

// The lock changes its way each time that the group has a second context, or has one no more.
ES_TEST(a_context_draws_on_while_another_thread_joins_and_leaves_its_group) {
    Worker worker = {f, f->context};
    use_color("texture2D(map, vec2(0))");
    pthread_create(&worker.thread, NULL, come_and_go, &worker);
    for (uint32_t color = 0; pthread_tryjoin_np(worker.thread, NULL) != 0; color++) {
        GLuint texture = make_texture(color);
        draw_quad(0);
        glDeleteTextures(1, &texture);
        worker.faults += read_pixel(1, 1) != color;
    }
    assert_int_equal(worker.faults, 0);
}

static void *try_to_take(void *argument) {
    const Fixture *f = argument;
    bool is_refused = !eglGetCurrentContext() && !eglMakeCurrent(f->display, NULL, NULL, f->context) &&
                      eglGetError() == EGL_BAD_ACCESS &&
                      !eglMakeCurrent(f->display, f->surface, f->surface, make_context(f, NULL)) &&
                      eglGetError() == EGL_BAD_ACCESS;
    return is_refused ? argument : NULL;
}

ES_TEST(what_is_current_is_one_threads_alone) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, try_to_take, f);
    pthread_join(thread, &result);
    assert_non_null(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ES_CASE(objects_are_shared_but_for_containers),
        ES_CASE(what_another_context_changes_or_deletes_is_still_drawn_right),
        ES_CASE(a_destroyed_context_lets_go_of_what_it_held),
        ES_CASE(threads_draw_side_by_side_whether_or_not_they_share),
        ES_CASE(a_context_draws_on_while_another_thread_joins_and_leaves_its_group),
        ES_CASE(what_is_current_is_one_threads_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
