// Contexts, and which is current on each thread (EGL 1.5, 3.7). Every context is of OpenGL ES 3.0, which
// serves for 2.0, and can draw to a surface of any config.
#include "egl/egl.h"

#include <pthread.h>
#include <stdlib.h>

static _Thread_local EglContext *current;
// Its only use is to let go of the context of a thread that ends.
static pthread_key_t ending;
static pthread_once_t ending_is_made = PTHREAD_ONCE_INIT;

EglContext *egl_current_context(void) {
    return current;
}

// ---- Making ----

typedef struct Request {
    intptr_t major, minor;
    GlesOptions options;
} Request;

// False if it is no attribute of a context, or cannot have this value.
static bool take_attribute(Request *request, intptr_t name, intptr_t value) {
    switch (name) {
    case EGL_CONTEXT_MAJOR_VERSION:
        request->major = value;
        return true;
    case EGL_CONTEXT_MINOR_VERSION:
        request->minor = value;
        return true;
    case EGL_CONTEXT_FLAGS_KHR:
        request->options.is_debug |= (value & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR) != 0;
        request->options.is_robust |= (value & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR) != 0;
        return !(value & ~(EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR | EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR));
    case EGL_CONTEXT_OPENGL_DEBUG:
        request->options.is_debug = value;
        return true;
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT:
        request->options.is_robust = value;
        return true;
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT:
        request->options.notifies_of_reset = value == EGL_LOSE_CONTEXT_ON_RESET;
        return value == EGL_LOSE_CONTEXT_ON_RESET || value == EGL_NO_RESET_NOTIFICATION;
    default:
        return false;
    }
}

static bool check_request(EglCall *call, EglAttributes list, const EglContext *shared, Request *request) {
    *request = (Request){1, 0, {.prints_findings = egl_prints_errors(), .on_viewport = egl_on_viewport}};
    while (egl_next_attribute(&list))
        if (!take_attribute(request, list.name, list.value))
            return egl_refuse_attribute(call, list.name, list.value);
    if ((request->major != 2 && request->major != 3) || request->minor)
        return egl_fail(call, EGL_BAD_MATCH,
                        "there is OpenGL ES 2.0 and 3.0, and not %td.%td; set EGL_CONTEXT_MAJOR_VERSION",
                        request->major, request->minor);
    return !shared || shared->notifies_of_reset == request->options.notifies_of_reset ||
           egl_fail(call, EGL_BAD_MATCH, "contexts that share need the same strategy for notice of a reset");
}

// The caller holds it.
static GlesGroup *group_or_error(EglCall *call, EglDisplay *display, const EglContext *shared) {
    if (shared) {
        gles_hold_group(shared->group);
        return shared->group;
    }
    char reason[sizeof call->message] = "there is no memory for a context";
    Device *device = display->first_device;
    display->first_device = NULL;
    if (!device)
        device = chooser_create_device(&display->options, reason, sizeof reason);
    GlesGroup *group = device ? gles_create_group(device) : NULL;
    if (!group)
        egl_fail(call, EGL_BAD_ALLOC, "%s", reason);
    return group;
}

static bool start_or_error(EglCall *call, EglContext *context, const EglContext *shared, Request request) {
    context->version = (int32_t)request.major;
    context->notifies_of_reset = request.options.notifies_of_reset;
    context->group = group_or_error(call, context->object.display, shared);
    if (!context->group)
        return false;
    request.options.user = context;
    context->es = gles_create_context(context->group, &request.options);
    gles_drop_group(context->group);
    return context->es || egl_fail(call, EGL_BAD_ALLOC, "there is no memory for a context");
}

static void free_context(EglObject *object) {
    gles_destroy_context(((EglContext *)object)->es);
}

void *eglCreateContext(void *dpy, void *config, void *share_context, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_display_or_error(call, dpy);
    Request request;
    if (!display || (config && !egl_config_or_error(call, display, config)) ||
        (share_context && !egl_object_or_error(call, dpy, EGL_OBJECT_CONTEXT_KHR, share_context)) ||
        !check_request(call, (EglAttributes){attrib_list}, share_context, &request))
        return NULL;
    EglContext *context = egl_new_object_or_error(
        call, sizeof *context,
        (EglObject){.kind = EGL_OBJECT_CONTEXT_KHR, .display = display, .free = free_context});
    if (!context || !start_or_error(call, context, share_context, request)) {
        free(context);
        return NULL;
    }
    context->config = config;
    return egl_publish(&context->object);
}

uint32_t eglDestroyContext(void *dpy, void *ctx) {
    EGL_BEGIN(EGL_LOCKED);
    return egl_destroy_object(egl_object_or_error(call, dpy, EGL_OBJECT_CONTEXT_KHR, ctx));
}

uint32_t eglQueryContext(void *dpy, void *ctx, int32_t attribute, int32_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    const EglContext *context = egl_object_or_error(call, dpy, EGL_OBJECT_CONTEXT_KHR, ctx);
    if (!context || !egl_check_result(call, value))
        return false;
    switch (attribute) {
    case EGL_CONFIG_ID:
        *value = context->config ? context->config->id : 0;
        return true;
    case EGL_CONTEXT_CLIENT_TYPE:
        *value = EGL_OPENGL_ES_API;
        return true;
    case EGL_CONTEXT_CLIENT_VERSION:
        *value = context->version;
        return true;
    case EGL_RENDER_BUFFER:
        *value = context->draw ? EGL_BACK_BUFFER : EGL_NONE;
        return true;
    default:
        return egl_refuse_attribute(call, attribute, 0);
    }
}

// ---- Making current ----

static void attach(EglCall *call, EglContext *context, EglSurface *draw, EglSurface *read) {
    context->draw = draw;
    context->read = read;
    gl_use_surfaces(gles_lock_context(context->es, call->name), draw ? draw->images : NULL,
                    read ? read->images : NULL);
    gles_unlock_context(context->es);
}

static void mark(EglContext *context, EglSurface *draw, EglSurface *read, bool is_current) {
    context->object.is_current = is_current;
    if (draw)
        draw->object.is_current = read->object.is_current = is_current;
}

static void release_current(EglCall *call) {
    EglContext *context = current;
    if (!context)
        return;
    EglSurface *draw = context->draw, *read = context->read;
    attach(call, context, NULL, NULL);
    mark(context, draw, read, false);
    current = NULL;
    gles_make_current(NULL);
    if (read != draw)
        egl_free_if_unused(&read->object);
    if (draw)
        egl_free_if_unused(&draw->object);
    egl_free_if_unused(&context->object);
}

static void on_end_of_thread(void *unused) {
    (void)unused;
    eglReleaseThread();
}

static void make_ending(void) {
    pthread_key_create(&ending, on_end_of_thread);
}

static void become_current(EglCall *call, EglContext *context, EglSurface *draw, EglSurface *read) {
    attach(call, context, draw, read);
    mark(context, draw, read, true);
    current = context;
    gles_make_current(context->es);
    pthread_once(&ending_is_made, make_ending);
    pthread_setspecific(ending, context);
}

static bool check_surface(EglCall *call, void *dpy, void *handle) {
    const EglSurface *surface = egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, handle);
    if (!surface)
        return false;
    return !surface->object.is_current ||
           (current && (current->draw == surface || current->read == surface)) ||
           egl_fail(call, EGL_BAD_ACCESS, "the surface is current on another thread");
}

static bool check_binding(EglCall *call, void *dpy, void *draw, void *read, void *ctx) {
    const EglContext *context = egl_object_or_error(call, dpy, EGL_OBJECT_CONTEXT_KHR, ctx);
    if (!context || (draw && !check_surface(call, dpy, draw)) || (read && !check_surface(call, dpy, read)))
        return false;
    if (!draw != !read)
        return egl_fail(call, EGL_BAD_MATCH, "a context has both a draw and a read surface, or neither");
    return !context->object.is_current || context == current ||
           egl_fail(call, EGL_BAD_ACCESS, "the context is current on another thread");
}

// The current context goes first, since its surfaces may be about to move. So without memory, none is left.
uint32_t eglMakeCurrent(void *dpy, void *draw, void *read, void *ctx) {
    EGL_BEGIN(EGL_LOCKED);
    EglContext *context = ctx;
    if (!egl_any_display_or_error(call, dpy))
        return false;
    if (!context && (draw || read))
        return egl_fail(call, EGL_BAD_MATCH, "there are surfaces and no context");
    if (context && !check_binding(call, dpy, draw, read, context))
        return false;
    release_current(call);
    if (draw && !(egl_house_surface_or_error(call, draw, context->group) &&
                  egl_house_surface_or_error(call, read, context->group)))
        return false;
    if (context)
        become_current(call, context, draw, read);
    return true;
}

// libglvnd passes this on from every thread, the GPU device's too, whose maker may hold the lock.
uint32_t eglReleaseThread(void) {
    EGL_BEGIN(current != NULL);
    release_current(call);
    return true;
}

void *eglGetCurrentContext(void) {
    EGL_BEGIN(EGL_UNLOCKED);
    return current;
}

void *eglGetCurrentDisplay(void) {
    EGL_BEGIN(EGL_UNLOCKED);
    return current ? current->object.display : NULL;
}

void *eglGetCurrentSurface(int32_t readdraw) {
    EGL_BEGIN(EGL_UNLOCKED);
    if (readdraw != EGL_DRAW && readdraw != EGL_READ) {
        egl_fail(call, EGL_BAD_PARAMETER, "0x%X is not EGL_DRAW or EGL_READ", readdraw);
        return NULL;
    }
    if (!current)
        return NULL;
    return readdraw == EGL_DRAW ? current->draw : current->read;
}

// ---- The API ----

uint32_t eglBindAPI(uint32_t api) {
    EGL_BEGIN(EGL_UNLOCKED);
    return api == EGL_OPENGL_ES_API || egl_fail(call, EGL_BAD_PARAMETER, "the only API is EGL_OPENGL_ES_API");
}

uint32_t eglQueryAPI(void) {
    EGL_BEGIN(EGL_UNLOCKED);
    return EGL_OPENGL_ES_API;
}
