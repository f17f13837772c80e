// What every call of EGL does: the lock, the thread's error, and EGL_KHR_debug, which tells an error's cause.
#include "egl/egl.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// EGL's state is the process's and the thread's by definition.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(EglDebugCallback *) debug_callback;
static atomic_uint debug_types = 3; // A bit for each, from EGL_DEBUG_MSG_CRITICAL_KHR: that and errors.
static _Thread_local int32_t thread_error = EGL_SUCCESS;
static _Thread_local void *thread_label;

void egl_begin(EglCall *call, const char *name, bool takes_lock) {
    call->name = name;
    call->holds_lock = false;
    call->object_label = NULL;
    call->error = EGL_SUCCESS;
    if (takes_lock)
        egl_lock(call);
}

void egl_lock(EglCall *call) {
    pthread_mutex_lock(&lock);
    call->holds_lock = true;
}

void egl_unlock(EglCall *call) {
    if (call->holds_lock)
        pthread_mutex_unlock(&lock);
    call->holds_lock = false;
}

// 0 if it is no type of message.
static uint32_t bit_of_type(intptr_t type) {
    bool is_type = type >= EGL_DEBUG_MSG_CRITICAL_KHR && type <= EGL_DEBUG_MSG_INFO_KHR;
    return is_type ? 1U << (type - EGL_DEBUG_MSG_CRITICAL_KHR) : 0;
}

bool egl_prints_errors(void) {
    const char *setting = getenv("RASTRA_DEBUG");
    return setting && *setting && strcmp(setting, "0") != 0;
}

void egl_end(EglCall *call) {
    egl_unlock(call);
    if (call->error != EGL_SUCCESS) {
        if (egl_prints_errors())
            (void)fprintf(stderr, "rastra: %s: %s\n", call->name, call->message);
        int32_t type = call->error == EGL_BAD_ALLOC ? EGL_DEBUG_MSG_CRITICAL_KHR : EGL_DEBUG_MSG_ERROR_KHR;
        EglDebugCallback *callback = debug_callback;
        if (callback && debug_types & bit_of_type(type))
            callback((uint32_t)call->error, call->name, type, thread_label, call->object_label,
                     call->message);
    }
    thread_error = call->error;
}

int32_t eglGetError(void) {
    int32_t error = thread_error;
    thread_error = EGL_SUCCESS;
    return error;
}

bool egl_fail(EglCall *call, int32_t error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(call->message, sizeof call->message, format, arguments);
    va_end(arguments);
    call->error = error;
    return false;
}

bool egl_refuse_attribute(EglCall *call, intptr_t name, intptr_t value) {
    return egl_fail(call, EGL_BAD_ATTRIBUTE, "0x%tX is no attribute here, or cannot have the value %td", name,
                    value);
}

bool egl_check_result(EglCall *call, const void *place) {
    return place || egl_fail(call, EGL_BAD_PARAMETER, "the place for the result is null");
}

bool egl_next_attribute(EglAttributes *list) {
    if (list->narrow && *list->narrow != EGL_NONE) {
        list->name = *list->narrow++;
        list->value = *list->narrow++;
        return true;
    }
    if (list->wide && *list->wide != EGL_NONE) {
        list->name = *list->wide++;
        list->value = *list->wide++;
        return true;
    }
    return false;
}

// ---- EGL_KHR_debug ----

int32_t eglDebugMessageControlKHR(EglDebugCallback *callback, const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    uint32_t types = debug_types;
    for (EglAttributes list = {.wide = attrib_list}; egl_next_attribute(&list);) {
        uint32_t bit = bit_of_type(list.name);
        if (!bit) {
            egl_refuse_attribute(call, list.name, list.value);
            return call->error;
        }
        types = list.value ? types | bit : types & ~bit;
    }
    debug_types = types;
    debug_callback = callback;
    return EGL_SUCCESS;
}

uint32_t eglQueryDebugKHR(int32_t attribute, intptr_t *value) {
    EGL_BEGIN(EGL_UNLOCKED);
    if (attribute != EGL_DEBUG_CALLBACK_KHR && !bit_of_type(attribute))
        return egl_refuse_attribute(call, attribute, 0);
    if (!egl_check_result(call, value))
        return false;
    *value = bit_of_type(attribute) ? (debug_types & bit_of_type(attribute)) != 0 : (intptr_t)debug_callback;
    return true;
}

static void **label_or_error(EglCall *call, void *dpy, uint32_t kind, void *handle) {
    if (kind == EGL_OBJECT_THREAD_KHR)
        return &thread_label;
    EglDisplay *display = egl_any_display_or_error(call, dpy);
    if (!display)
        return NULL;
    if (kind == EGL_OBJECT_DISPLAY_KHR && handle == dpy)
        return &display->label;
    for (EglObject *object = display->objects; object; object = object->next)
        if (object == handle && object->kind == kind)
            return &object->label;
    egl_fail(call, EGL_BAD_PARAMETER, "the display has no such object");
    return NULL;
}

int32_t eglLabelObjectKHR(void *display, uint32_t objectType, void *object, void *label) {
    EGL_BEGIN(EGL_LOCKED);
    void **place = label_or_error(call, display, objectType, object);
    if (place)
        *place = label;
    return call->error;
}
