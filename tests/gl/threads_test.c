// Contexts on several threads, which share the pool and start and stop it. `make test-threads` runs this
// under ThreadSanitizer.
#include "gl/fixture.h"
#include "gl/scene.h"

#include <pthread.h>

enum {
    CALLERS = 4,
    ROUNDS = 3,
};

typedef struct Caller {
    pthread_t thread;
    Isa isa;
    uint32_t threads;
    ScenePicture pictures[ROUNDS];
    GLenum errors;
} Caller;

// Each context is destroyed with a clear still queued.
static void *draw_rounds(void *context) {
    Caller *caller = context;
    for (int round = 0; round < ROUNDS; round++) {
        GlContext *gl = scene_create_context(caller->isa, caller->threads, (GlCallbacks){0});
        scene_draw(gl, &caller->pictures[round]);
        gl_clear(gl, GL_COLOR_BUFFER_BIT);
        caller->errors |= gl_get_error(gl);
        gl_destroy(gl);
    }
    return NULL;
}

// The sanitizer cannot see into machine code, so one caller has its shaders interpreted.
static void contexts_on_several_threads_draw_the_same(void **state) {
    (void)state;
    static Caller callers[CALLERS];
    for (uint32_t i = 0; i < CALLERS; i++) {
        callers[i] = (Caller){.isa = i == 2 ? ISA_INTERPRETER : isa_best(), .threads = i + 1};
        assert_int_equal(pthread_create(&callers[i].thread, NULL, draw_rounds, &callers[i]), 0);
    }
    for (int i = 0; i < CALLERS; i++)
        pthread_join(callers[i].thread, NULL);
    for (int i = 0; i < CALLERS; i++) {
        assert_int_equal(callers[i].errors, GL_NO_ERROR);
        for (int round = 0; round < ROUNDS; round++)
            assert_memory_equal(&callers[i].pictures[round], &callers[0].pictures[0], sizeof(ScenePicture));
    }
    assert_int_not_equal(callers[0].pictures[0].pixels[SCENE_SIDE * SCENE_SIDE / 3 + 20], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(contexts_on_several_threads_draw_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
