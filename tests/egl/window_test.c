// Windows on an X server of the test's own: through shared memory, without it, and in 16 bits.
#include "egl/fixture.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Server {
    const char *screen, *shared_memory; // Arguments of Xvfb's.
    unsigned long red, blue;
    pid_t process;
    Display *x;
    Window window;
    Fixture f;
} Server;

static void start_server(Server *server) {
    int ends[2];
    char text[16] = ":";
    assert_int_equal(pipe(ends), 0);
    server->process = fork();
    if (!server->process) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        (void)snprintf(text, sizeof text, "%d", ends[1]);
        execlp("Xvfb", "Xvfb", "-displayfd", text, "-nolisten", "tcp", "-screen", "0", server->screen,
               server->shared_memory, "MIT-SHM", NULL);
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    assert_non_null(fgets(text + 1, sizeof text - 1, answer));
    (void)fclose(answer);
    server->x = XOpenDisplay(strtok(text, "\n"));
    assert_non_null(server->x);
}

static int set_up(void **state) {
    Server *server = *state;
    Fixture *f = &server->f;
    EGLint count;
    start_server(server);
    server->window = XCreateSimpleWindow(server->x, DefaultRootWindow(server->x), 0, 0, 33, 20, 0, 0, 0);
    XMapWindow(server->x, server->window);
    f->display = eglGetDisplay(server->x);
    assert_true(eglInitialize(f->display, NULL, NULL));
    assert_true(eglChooseConfig(f->display, LIST(EGL_SAMPLES, 4), &f->config, 1, &count));
    f->surface = eglCreateWindowSurface(f->display, f->config, server->window, NULL);
    assert_true(eglMakeCurrent(f->display, f->surface, f->surface, make_context(f, NULL)));
    return 0;
}

static int tear_down(void **state) {
    Server *server = *state;
    eglReleaseThread();
    eglTerminate(server->f.display);
    XCloseDisplay(server->x);
    kill(server->process, SIGTERM);
    waitpid(server->process, NULL, 0);
    return 0;
}

// Red above and blue below, or the reverse.
static void show_and_check(const Server *server, int width, int height, bool is_reversed) {
    glViewport(0, 0, width, height);
    clear_to(is_reversed ? BLUE : RED);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, width, height / 2);
    clear_to(is_reversed ? RED : BLUE);
    glDisable(GL_SCISSOR_TEST);
    assert_true(eglSwapBuffers(server->f.display, server->f.surface));

    XImage *image =
        XGetImage(server->x, server->window, 0, 0, (unsigned)width, (unsigned)height, AllPlanes, ZPixmap);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            assert_int_equal(XGetPixel(image, x, y),
                             (y < height / 2) != is_reversed ? server->red : server->blue);
    XDestroyImage(image);
}

static void a_window_shows_each_frame_at_its_size(void **state) {
    const Server *server = *state;
    const Fixture *f = &server->f;
    for (int frame = 0; frame < 3; frame++)
        show_and_check(server, 33, 20, frame & 1);
    XResizeWindow(server->x, server->window, 201, 150);
    show_and_check(server, 201, 150, false);

    EGLint width;
    XResizeWindow(server->x, server->window, 64, 64);
    assert_true(eglQuerySurface(f->display, f->surface, EGL_WIDTH, &width));
    assert_int_equal(width, 64);
    show_and_check(server, 64, 64, true);
}

static void a_missing_window_is_an_error_and_not_the_end_of_the_program(void **state) {
    const Server *server = *state;
    const Fixture *f = &server->f;
    assert_egl_fails(eglCreateWindowSurface(f->display, f->config, server->window, NULL), EGL_BAD_ALLOC);
    assert_egl_fails(eglCreateWindowSurface(f->display, f->config, 12345, NULL), EGL_BAD_NATIVE_WINDOW);
    XDestroyWindow(server->x, server->window);
    for (int frame = 0; frame < 2; frame++)
        eglSwapBuffers(f->display, f->surface);
    assert_egl_fails(eglSwapBuffers(f->display, f->surface), EGL_BAD_NATIVE_WINDOW);
    XSync(server->x, False);
}

static void a_surface_that_stays_current_outlives_the_connection(void **state) {
    Server *server = *state;
    show_and_check(server, 33, 20, false);
    assert_true(eglTerminate(server->f.display));
    char name[16];
    (void)snprintf(name, sizeof name, "%s", DisplayString(server->x));
    Display *other = XOpenDisplay(name);
    XCloseDisplay(server->x);
    server->x = other;

    glViewport(0, 0, 5, 5);
    clear_to(GREEN);
    assert_int_equal(read_pixel(0, 0), GREEN);
    assert_true(eglReleaseThread());
}

int main(void) {
    static Server shared = {"256x256x24", "+extension", 0xff0000, 0xff};
    static Server plain = {"256x256x24", "-extension", 0xff0000, 0xff};
    static Server narrow = {"256x256x16", "+extension", 0xf800, 0x1f};
#define ON(server, name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, &(server))
    const struct CMUnitTest tests[] = {
        ON(shared, a_window_shows_each_frame_at_its_size),
        ON(plain, a_window_shows_each_frame_at_its_size),
        ON(narrow, a_window_shows_each_frame_at_its_size),
        ON(shared, a_missing_window_is_an_error_and_not_the_end_of_the_program),
        ON(shared, a_surface_that_stays_current_outlives_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
