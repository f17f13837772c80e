// The device inside a host program, which has threads and a context of its own.
#include "cpu/canvas.h"
#include "gpu/driver.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_red_is(Canvas *canvas, uint8_t red) {
    canvas_read(canvas);
    assert_int_equal(canvas_pixel(canvas, 0, 0)[0], red);
}

static void the_hosts_context_stays_current_and_unchanged(void **state) {
    (void)state;
    GpuDriver host = {0};
    assert_true(gpu_open_driver(&host, true));
    host.gl.Viewport(1, 2, 3, 4);

    Canvas *canvas = canvas_open((CanvasOptions){8, 8});
    canvas_program(canvas, PLAIN_VERTEX_SHADER, "void main() { gl_FragColor = vec4(1); }");
    canvas_cover(canvas);
    assert_red_is(canvas, 255);
    canvas_close(canvas);

    int32_t viewport[4] = {0};
    host.gl.GetIntegerv(0x0BA2, viewport); // GL_VIEWPORT
    assert_memory_equal(viewport, ((int32_t[]){1, 2, 3, 4}), sizeof viewport);
    gpu_close_driver(&host);
}

static void *clear_and_finish(void *context) {
    Canvas *canvas = context;
    canvas_clear(canvas, 1, 0, 0, 0);
    canvas->call->finish(canvas->device);
    return NULL;
}

static void a_device_moves_between_threads(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){8, 8});
    assert_red_is(canvas, 0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, clear_and_finish, canvas), 0);
    pthread_join(thread, NULL);
    assert_red_is(canvas, 255);
    canvas_close(canvas);
}

static void the_child_of_a_fork_loses_the_device_and_the_parent_keeps_it(void **state) {
    (void)state;
    Canvas *canvas = canvas_open((CanvasOptions){8, 8});
    pid_t child = fork();
    if (!child) {
        alarm(20);
        clear_and_finish(canvas);
        DeviceLoss loss = canvas->device->loss;
        canvas_close(canvas);
        _exit(loss != DEVICE_LOST_TO_DRIVER);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    clear_and_finish(canvas);
    assert_red_is(canvas, 255);
    canvas_close(canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_context_stays_current_and_unchanged),
        cmocka_unit_test(a_device_moves_between_threads),
        cmocka_unit_test(the_child_of_a_fork_loses_the_device_and_the_parent_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
