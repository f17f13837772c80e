// Waiting, and fences (EGL 1.5, 3.8). Contexts that can see each other's work share a device, which behaves
// as if each call had finished; so a fence is signalled as soon as it is made.
#include "egl/egl.h"

static bool finish(EglCall *call) {
    EglContext *context = egl_current_context();
    if (!context)
        return true;
    gl_finish(gles_lock_context(context->es, call->name));
    if (context->draw && context->draw->window)
        x11_measure_window(context->draw->window); // The answer comes after the last frame is shown.
    gles_unlock_context(context->es);
    return true;
}

uint32_t eglWaitClient(void) {
    EGL_BEGIN(EGL_UNLOCKED);
    return finish(call);
}

uint32_t eglWaitGL(void) {
    EGL_BEGIN(EGL_UNLOCKED);
    return finish(call);
}

// The server cannot draw to a surface's images.
uint32_t eglWaitNative(int32_t engine) {
    EGL_BEGIN(EGL_UNLOCKED);
    return engine == EGL_CORE_NATIVE_ENGINE || !egl_current_context() ||
           egl_fail(call, EGL_BAD_PARAMETER, "the only engine is EGL_CORE_NATIVE_ENGINE");
}

// ---- Fences. EGL_KHR_fence_sync has the same calls, with narrower attributes. ----

static bool check_current(EglCall *call, const void *display) {
    const EglContext *context = egl_current_context();
    return (context && context->object.display == display) ||
           egl_fail(call, EGL_BAD_MATCH, "no context of this display is current");
}

static void *create(EglCall *call, void *dpy, uint32_t type, EglAttributes list, int32_t error_for_type) {
    EglDisplay *display = egl_display_or_error(call, dpy);
    if (!display)
        return NULL;
    EglObject *fence = NULL;
    if (type != EGL_SYNC_FENCE)
        egl_fail(call, error_for_type, "the only type is EGL_SYNC_FENCE");
    else if (egl_next_attribute(&list))
        egl_refuse_attribute(call, list.name, list.value);
    else if (check_current(call, display))
        fence = egl_new_object_or_error(call, sizeof *fence,
                                        (EglObject){.kind = EGL_OBJECT_SYNC_KHR, .display = display});
    return fence ? egl_publish(fence) : NULL;
}

void *eglCreateSync(void *dpy, uint32_t type, const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return create(call, dpy, type, (EglAttributes){.wide = attrib_list}, EGL_BAD_PARAMETER);
}

void *eglCreateSyncKHR(void *dpy, uint32_t type, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return create(call, dpy, type, (EglAttributes){attrib_list}, EGL_BAD_ATTRIBUTE);
}

uint32_t eglDestroySync(void *dpy, void *sync) {
    EGL_BEGIN(EGL_LOCKED);
    return egl_destroy_object(egl_object_or_error(call, dpy, EGL_OBJECT_SYNC_KHR, sync));
}

uint32_t eglDestroySyncKHR(void *dpy, void *sync) {
    return eglDestroySync(dpy, sync);
}

int32_t eglClientWaitSync(void *dpy, void *sync, int32_t flags, uint64_t timeout) {
    EGL_BEGIN(EGL_LOCKED);
    (void)flags, (void)timeout;
    return egl_object_or_error(call, dpy, EGL_OBJECT_SYNC_KHR, sync) ? EGL_CONDITION_SATISFIED : 0;
}

int32_t eglClientWaitSyncKHR(void *dpy, void *sync, int32_t flags, uint64_t timeout) {
    return eglClientWaitSync(dpy, sync, flags, timeout);
}

uint32_t eglWaitSync(void *dpy, void *sync, int32_t flags) {
    EGL_BEGIN(EGL_LOCKED);
    return egl_object_or_error(call, dpy, EGL_OBJECT_SYNC_KHR, sync) && check_current(call, dpy) &&
           (!flags || egl_fail(call, EGL_BAD_PARAMETER, "the flags are 0x%X, and must be 0", flags));
}

int32_t eglWaitSyncKHR(void *dpy, void *sync, int32_t flags) {
    return (int32_t)eglWaitSync(dpy, sync, flags);
}

// 0 after an error.
static int32_t query(EglCall *call, void *dpy, void *sync, int32_t attribute, const void *place) {
    if (!egl_object_or_error(call, dpy, EGL_OBJECT_SYNC_KHR, sync) || !egl_check_result(call, place))
        return 0;
    switch (attribute) {
    case EGL_SYNC_TYPE:
        return EGL_SYNC_FENCE;
    case EGL_SYNC_STATUS:
        return EGL_SIGNALED;
    case EGL_SYNC_CONDITION:
        return EGL_SYNC_PRIOR_COMMANDS_COMPLETE;
    default:
        return egl_refuse_attribute(call, attribute, 0);
    }
}

uint32_t eglGetSyncAttrib(void *dpy, void *sync, int32_t attribute, intptr_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    int32_t result = query(call, dpy, sync, attribute, value);
    if (result)
        *value = result;
    return result != 0;
}

uint32_t eglGetSyncAttribKHR(void *dpy, void *sync, int32_t attribute, int32_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    int32_t result = query(call, dpy, sync, attribute, value);
    if (result)
        *value = result;
    return result != 0;
}
