// Random calls of EGL, with handles that are live, stale or of another kind. No display that would connect to
// a window system is initialised.
#include "egl/fixture.h"
#include "fuzz/entry_points.h"

enum {
    DISPLAY,
    CONFIG,
    CONTEXT,
    SURFACE,
    SYNC,
    DEVICE,
    KINDS,
    OF_EACH = 2,
    MOST_PAIRS = 3,
};

typedef struct Run {
    Dice *dice;
    void *handles[KINDS][OF_EACH];
} Run;

// All that one call may need, chosen beforehand, as C leaves the order of arguments open.
typedef struct Choices {
    void *display, *config, *context, *surface, *other_surface, *sync, *device;
    EGLint name, value;
    EGLint list[2 * MOST_PAIRS + 1];
    EGLAttrib wide_list[2 * MOST_PAIRS + 1];
    uint32_t slot; // For a new handle.
} Choices;

static void *any_handle(Run *run, uint32_t kind) {
    uint32_t word = dice_word(run->dice);
    if (word % 16 == 0)
        return word & 16 ? NULL : run->handles[(word >> 8) % KINDS][0];
    return run->handles[kind][(word >> 8) % OF_EACH];
}

static EGLint any_name(Run *run) {
    static const EGLint later[] = {EGL_CONTEXT_MINOR_VERSION,
                                   EGL_CONTEXT_FLAGS_KHR,
                                   EGL_CONTEXT_OPENGL_DEBUG,
                                   EGL_CONTEXT_OPENGL_ROBUST_ACCESS,
                                   EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                   EGL_LOSE_CONTEXT_ON_RESET,
                                   EGL_SYNC_STATUS,
                                   EGL_SYNC_TYPE,
                                   EGL_SYNC_CONDITION,
                                   EGL_DEVICE_EXT,
                                   EGL_RENDERER_EXT,
                                   EGL_DEBUG_CALLBACK_KHR,
                                   EGL_DEBUG_MSG_ERROR_KHR,
                                   EGL_WIDTH,
                                   EGL_HEIGHT,
                                   EGL_EXTENSIONS,
                                   EGL_CONTEXT_MAJOR_VERSION};
    uint32_t word = dice_word(run->dice);
    return word & 1 ? later[(word >> 8) % COUNT_OF(later)]
                    : EGL_BUFFER_SIZE + (EGLint)(word >> 8) % (EGL_OPENGL_API - EGL_BUFFER_SIZE);
}

static EGLint any_value(Run *run) {
    static const EGLint numbers[] = {0, 1, 1, 2, 3, 4, 8, 24, 70, -1, 16384, INT32_MAX, INT32_MIN};
    uint32_t word = dice_word(run->dice);
    return word % 4 ? numbers[(word >> 8) % COUNT_OF(numbers)] : any_name(run);
}

static Choices choose(Run *run) {
    Choices c;
    c.display = any_handle(run, DISPLAY);
    c.config = any_handle(run, CONFIG);
    c.context = any_handle(run, CONTEXT);
    c.surface = any_handle(run, SURFACE);
    c.other_surface = any_handle(run, SURFACE);
    c.sync = any_handle(run, SYNC);
    c.device = any_handle(run, DEVICE);
    c.name = any_name(run);
    c.value = any_value(run);
    uint32_t word = dice_word(run->dice);
    size_t end = 2 * (size_t)(word % (MOST_PAIRS + 1));
    c.slot = (word >> 8) % OF_EACH;
    for (size_t i = 0; i < COUNT_OF(c.list); i++)
        c.wide_list[i] = c.list[i] = i >= end ? EGL_NONE : i % 2 ? any_value(run) : any_name(run);
    return c;
}

static void on_message(EGLenum error, const char *command, EGLint type, EGLLabelKHR thread,
                       EGLLabelKHR object, const char *message) {
    (void)error, (void)type, (void)thread, (void)object;
    assert_true(*command && *message);
}

// A creation that fails leaves the earlier handle.
static void keep(Run *run, uint32_t kind, const Choices *c, void *handle) {
    if (handle)
        run->handles[kind][c->slot] = handle;
}

static void call_on_displays(Run *run, const Choices *c) {
    EGLint number;
    EGLAttrib wide;
    switch (dice_word(run->dice) % 8) {
    case 0:
        keep(run, DISPLAY, c, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, c->device, c->wide_list));
        EXTENSION(EGLGETPLATFORMDISPLAYEXT, eglGetPlatformDisplayEXT)(c->name, NULL, c->list);
        eglGetDisplay(EGL_DEFAULT_DISPLAY);
        break;
    case 1:
        if (c->value == 0)
            eglTerminate(c->display);
        else
            eglInitialize(c->display, &number, NULL);
        break;
    case 2:
        eglChooseConfig(c->display, c->list, run->handles[CONFIG], MIN(c->value, OF_EACH), &number);
        break;
    case 3:
        eglGetConfigs(c->display, c->slot ? run->handles[CONFIG] : NULL, MIN(c->value, OF_EACH), &number);
        break;
    case 4:
        eglGetConfigAttrib(c->display, c->config, c->name, &number);
        eglQueryString(c->display, c->name);
        break;
    case 5:
        EXTENSION(EGLQUERYDEVICESEXT, eglQueryDevicesEXT)
        (MIN(c->value, OF_EACH), run->handles[DEVICE], &number);
        EXTENSION(EGLQUERYDEVICESTRINGEXT, eglQueryDeviceStringEXT)(c->device, c->name);
        EXTENSION(EGLQUERYDEVICEATTRIBEXT, eglQueryDeviceAttribEXT)(c->device, c->name, &wide);
        EXTENSION(EGLQUERYDISPLAYATTRIBEXT, eglQueryDisplayAttribEXT)(c->display, c->name, &wide);
        break;
    case 6:
        EXTENSION(EGLDEBUGMESSAGECONTROLKHR, eglDebugMessageControlKHR)
        (c->slot ? on_message : NULL, c->wide_list);
        EXTENSION(EGLQUERYDEBUGKHR, eglQueryDebugKHR)(c->name, &wide);
        break;
    default:
        for (EGLenum type = EGL_OBJECT_THREAD_KHR; type <= EGL_OBJECT_SYNC_KHR; type++)
            EXTENSION(EGLLABELOBJECTKHR, eglLabelObjectKHR)
        (c->display, type, run->handles[(uint32_t)c->name % KINDS][0], run);
    }
}

static void call_on_contexts(Run *run, const Choices *c) {
    EGLint number;
    switch (dice_word(run->dice) % 8) {
    case 0:
        keep(run, CONTEXT, c,
             eglCreateContext(
                 c->display, c->config, c->value & 1 ? c->context : NULL,
                 LIST(EGL_CONTEXT_MAJOR_VERSION, 3, c->list[0], c->list[1], c->list[2], c->list[3])));
        break;
    case 1:
        eglDestroyContext(c->display, c->context);
        break;
    case 2:
        eglQueryContext(c->display, c->context, c->name, &number);
        eglGetCurrentContext();
        eglGetCurrentDisplay();
        eglGetCurrentSurface(c->name);
        eglGetError();
        break;
    case 3:
        eglBindAPI(c->slot ? EGL_OPENGL_ES_API : c->name);
        eglQueryAPI();
        eglWaitClient();
        eglWaitGL();
        eglWaitNative(c->name);
        break;
    case 4:
        if (c->value == 0)
            eglReleaseThread();
        else
            eglMakeCurrent(c->display, NULL, NULL, c->slot ? c->context : NULL);
        break;
    default:
        eglMakeCurrent(c->display, c->surface, c->other_surface, c->context);
    }
}

// These displays have no windows, pixmaps or images.
static void call_the_refused(const Choices *c) {
    eglCreateWindowSurface(c->display, c->config, 0, c->list);
    eglCreatePlatformWindowSurface(c->display, c->config, NULL, c->wide_list);
    EXTENSION(EGLCREATEPLATFORMWINDOWSURFACEEXT, eglCreatePlatformWindowSurfaceEXT)
    (c->display, c->config, NULL, c->list);
    eglCreatePixmapSurface(c->display, c->config, 0, c->list);
    eglCreatePlatformPixmapSurface(c->display, c->config, NULL, c->wide_list);
    EXTENSION(EGLCREATEPLATFORMPIXMAPSURFACEEXT, eglCreatePlatformPixmapSurfaceEXT)
    (c->display, c->config, NULL, c->list);
    eglCreatePbufferFromClientBuffer(c->display, c->name, NULL, c->config, c->list);
    eglCopyBuffers(c->display, c->surface, 0);
    eglBindTexImage(c->display, c->surface, c->name);
    eglReleaseTexImage(c->display, c->surface, c->name);
    eglCreateImage(c->display, c->context, c->name, NULL, c->wide_list);
    eglDestroyImage(c->display, c->sync);
}

static void call_on_surfaces(Run *run, const Choices *c) {
    EGLint number;
    switch (dice_word(run->dice) % 6) {
    case 0:
    case 1:
        keep(run, SURFACE, c,
             eglCreatePbufferSurface(
                 c->display, c->config,
                 LIST(EGL_WIDTH, c->value, EGL_HEIGHT, 5, c->list[0], c->list[1], c->list[2], c->list[3])));
        break;
    case 2:
        eglDestroySurface(c->display, c->surface);
        break;
    case 3:
        eglSurfaceAttrib(c->display, c->surface, c->name, c->value);
        eglQuerySurface(c->display, c->surface, c->name, &number);
        break;
    case 4:
        eglSwapInterval(c->display, c->value);
        eglSwapBuffers(c->display, c->surface);
        break;
    default:
        call_the_refused(c);
    }
}

static void call_on_syncs(Run *run, const Choices *c) {
    EGLint number;
    EGLAttrib wide;
    switch (dice_word(run->dice) % 5) {
    case 0:
        keep(run, SYNC, c, eglCreateSync(c->display, c->value ? EGL_SYNC_FENCE : c->name, c->wide_list));
        break;
    case 1:
        keep(run, SYNC, c,
             EXTENSION(EGLCREATESYNCKHR, eglCreateSyncKHR)(c->display, EGL_SYNC_FENCE, c->list));
        break;
    case 2:
        (c->slot ? eglDestroySync : EXTENSION(EGLDESTROYSYNCKHR, eglDestroySyncKHR))(c->display, c->sync);
        break;
    case 3:
        eglClientWaitSync(c->display, c->sync, c->value, EGL_FOREVER);
        EXTENSION(EGLCLIENTWAITSYNCKHR, eglClientWaitSyncKHR)(c->display, c->sync, c->value, 0);
        eglWaitSync(c->display, c->sync, c->value);
        EXTENSION(EGLWAITSYNCKHR, eglWaitSyncKHR)(c->display, c->sync, c->value);
        break;
    default:
        eglGetSyncAttrib(c->display, c->sync, c->name, &wide);
        EXTENSION(EGLGETSYNCATTRIBKHR, eglGetSyncAttribKHR)(c->display, c->sync, c->name, &number);
    }
}

void make_egl_calls(Dice *dice) {
    static void (*const calls[])(Run *, const Choices *) = {call_on_displays, call_on_contexts,
                                                            call_on_surfaces, call_on_syncs};
    void *state;
    fixture_set_up(&state);
    const Fixture *f = state;
    Run run = {dice,
               {{f->display, f->display}, {f->config, f->config}, {f->context}, {f->surface, f->surface}}};
    EGLint count;
    EXTENSION(EGLQUERYDEVICESEXT, eglQueryDevicesEXT)(1, run.handles[DEVICE], &count);
    EGLDisplay of_device = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, run.handles[DEVICE][0], NULL);
    while (dice->script.size >= 2) {
        uint32_t choice = dice_word(dice) % (2 * COUNT_OF(calls));
        if (choice < COUNT_OF(calls)) {
            Choices c = choose(&run);
            calls[choice](&run, &c);
        } else {
            call_any_of_es(dice);
        }
    }
    EXTENSION(EGLDEBUGMESSAGECONTROLKHR, eglDebugMessageControlKHR)(NULL, NULL);
    eglReleaseThread();
    eglTerminate(of_device);
    fixture_tear_down(&state);
}
