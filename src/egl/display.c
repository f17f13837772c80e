// Displays, their platforms, and the lists of their objects.
#include "egl/egl.h"

#include <dlfcn.h>
#include <stdlib.h>

static EglDisplay *displays;

static const char client_extensions[] =
    "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query "
    "EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses EGL_KHR_debug " EGL_PLATFORM_EXTENSIONS;

static const char display_extensions[] =
    "EGL_EXT_create_context_robustness EGL_KHR_create_context EGL_KHR_fence_sync "
    "EGL_KHR_get_all_proc_addresses "
    "EGL_KHR_gl_colorspace EGL_KHR_no_config_context EGL_KHR_surfaceless_context EGL_KHR_wait_sync "
    "EGL_MESA_configless_context";

// ---- Finding ----

EglDisplay *egl_any_display_or_error(EglCall *call, const void *handle) {
    for (EglDisplay *display = displays; display; display = display->next) {
        if (display == handle) {
            call->object_label = display->label;
            return display;
        }
    }
    egl_fail(call, EGL_BAD_DISPLAY, "%p is no display", handle);
    return NULL;
}

EglDisplay *egl_display_or_error(EglCall *call, const void *handle) {
    EglDisplay *display = egl_any_display_or_error(call, handle);
    if (!display || display->is_initialized)
        return display;
    egl_fail(call, EGL_NOT_INITIALIZED, "the display needs eglInitialize first");
    return NULL;
}

void *egl_object_or_error(EglCall *call, const void *display, uint32_t kind, const void *handle) {
    const EglDisplay *owner = egl_display_or_error(call, display);
    if (!owner)
        return NULL;
    for (EglObject *object = owner->objects; object; object = object->next) {
        if (object == handle && object->kind == kind) {
            call->object_label = object->label;
            return object;
        }
    }
    if (kind == EGL_OBJECT_CONTEXT_KHR)
        egl_fail(call, EGL_BAD_CONTEXT, "%p is no context of this display", handle);
    else if (kind == EGL_OBJECT_SURFACE_KHR)
        egl_fail(call, EGL_BAD_SURFACE, "%p is no surface of this display", handle);
    else
        egl_fail(call, EGL_BAD_PARAMETER, "%p is no such object of this display", handle);
    return NULL;
}

// ---- Objects ----

void *egl_new_object_or_error(EglCall *call, size_t size, EglObject start) {
    EglObject *object = calloc(1, size);
    if (object)
        *object = start;
    else
        egl_fail(call, EGL_BAD_ALLOC, "there is no memory for another object");
    return object;
}

void *egl_publish(EglObject *object) {
    object->next = object->display->objects;
    object->display->objects = object;
    return object;
}

void egl_free_if_unused(EglObject *object) {
    if (!object->is_destroyed || object->is_current)
        return;
    if (object->free)
        object->free(object);
    free(object);
}

bool egl_destroy_object(EglObject *object) {
    if (!object)
        return false;
    EglObject **link = &object->display->objects;
    while (*link != object)
        link = &(*link)->next;
    *link = object->next;
    object->is_destroyed = true;
    if (object->kind == EGL_OBJECT_SURFACE_KHR)
        egl_abandon_window((EglSurface *)object);
    egl_free_if_unused(object);
    return true;
}

// ---- Platforms ----

static bool is_x11(uint32_t platform) {
    return platform == EGL_PLATFORM_X11_KHR || platform == EGL_PLATFORM_XCB_EXT;
}

static bool check_native_display(EglCall *call, uint32_t platform, const void *native) {
    if (platform == EGL_PLATFORM_SURFACELESS_MESA)
        return !native || egl_fail(call, EGL_BAD_PARAMETER, "the surfaceless platform has no native display");
    if (platform == EGL_PLATFORM_DEVICE_EXT)
        return egl_is_device(native) ||
               egl_fail(call, EGL_BAD_PARAMETER, "%p is not Rastra's device", native);
    return is_x11(platform) || egl_fail(call, EGL_BAD_PARAMETER,
                                        "0x%X is not the surfaceless, device, X11 or XCB platform", platform);
}

static EglDisplay *find_or_add_display(EglCall *call, uint32_t platform, void *native, int screen) {
    for (EglDisplay *display = displays; display; display = display->next)
        if (display->platform == platform && display->native == native && display->screen == screen)
            return display;
    EglDisplay *display = malloc(sizeof *display);
    if (!display) {
        egl_fail(call, EGL_BAD_ALLOC, "there is no memory for a display");
        return NULL;
    }
    *display = (EglDisplay){displays, platform, native, screen};
    displays = display;
    return display;
}

static EglDisplay *get_platform_display(EglCall *call, uint32_t platform, void *native, EglAttributes list) {
    if (!check_native_display(call, platform, native))
        return NULL;
    intptr_t screen_name =
        platform == EGL_PLATFORM_XCB_EXT ? EGL_PLATFORM_XCB_SCREEN_EXT : EGL_PLATFORM_X11_SCREEN_KHR;
    int screen = -1;
    while (egl_next_attribute(&list)) {
        if (!is_x11(platform) || list.name != screen_name || list.value < 0) {
            egl_refuse_attribute(call, list.name, list.value);
            return NULL;
        }
        screen = (int)list.value;
    }
    return find_or_add_display(call, platform, native, screen);
}

void *eglGetPlatformDisplay(uint32_t platform, void *native_display, const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return get_platform_display(call, platform, native_display, (EglAttributes){.wide = attrib_list});
}

void *eglGetPlatformDisplayEXT(uint32_t platform, void *native_display, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return get_platform_display(call, platform, native_display, (EglAttributes){attrib_list});
}

// The displays of Wayland and GBM each start with the address of one of their library's symbols.
static bool is_of_another_platform(const void *native) {
    const void *first = *(const void *const *)native;
    return first && (first == dlsym(RTLD_DEFAULT, "wl_display_interface") ||
                     first == dlsym(RTLD_DEFAULT, "gbm_create_device"));
}

// Without a platform, eglInitialize takes X11 if it can connect. EGL_PLATFORM is Mesa's variable, which
// scripts set.
void *eglGetDisplay(void *display_id) {
    EGL_BEGIN(EGL_LOCKED);
    if (display_id)
        return is_of_another_platform(display_id)
                   ? NULL
                   : find_or_add_display(call, EGL_PLATFORM_X11_KHR, display_id, -1);
    const char *wish = getenv("EGL_PLATFORM");
    bool is_headless = wish && (strcmp(wish, "surfaceless") == 0 || strcmp(wish, "device") == 0);
    return find_or_add_display(call, is_headless ? EGL_PLATFORM_SURFACELESS_MESA : EGL_NONE, NULL, -1);
}

// ---- Initialising ----

static bool open_platform(EglCall *call, EglDisplay *display) {
    const char *reason = NULL;
    if (display->platform == EGL_NONE && getenv("DISPLAY"))
        display->x11 = x11_open_screen(NULL, false, -1, &reason);
    if (!is_x11(display->platform))
        return true;
    display->x11 =
        x11_open_screen(display->native, display->platform == EGL_PLATFORM_X11_KHR, display->screen, &reason);
    return display->x11 || egl_fail(call, EGL_NOT_INITIALIZED, "%s", reason);
}

static void terminate(EglDisplay *display) {
    for (EglObject *object = display->objects, *next; object; object = next) {
        next = object->next;
        object->is_destroyed = true;
        egl_free_if_unused(object);
    }
    display->objects = NULL;
    if (display->first_device)
        display->first_device->functions->destroy(display->first_device);
    x11_drop_screen(display->x11);
    display->first_device = NULL;
    display->x11 = NULL;
    display->is_initialized = false;
}

static bool initialize(EglCall *call, EglDisplay *display) {
    char reason[sizeof call->message];
    if (chooser_default_options(&display->options, NULL, reason, sizeof reason))
        display->first_device = chooser_create_device(&display->options, reason, sizeof reason);
    if (!display->first_device)
        return egl_fail(call, EGL_NOT_INITIALIZED, "%s", reason);
    if (!open_platform(call, display)) {
        terminate(display);
        return false;
    }
    egl_init_configs(display, display->first_device->abilities.size);
    display->is_initialized = true;
    return true;
}

uint32_t eglInitialize(void *dpy, int32_t *major, int32_t *minor) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_any_display_or_error(call, dpy);
    if (!display || !(display->is_initialized || initialize(call, display)))
        return false;
    if (major)
        *major = 1;
    if (minor)
        *minor = 5;
    return true;
}

uint32_t eglTerminate(void *dpy) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_any_display_or_error(call, dpy);
    if (display)
        terminate(display);
    return display != NULL;
}

// The GPU device asks this of every libEGL, while its maker may hold the lock. So no display means no lock.
const char *eglQueryString(void *dpy, int32_t name) {
    EGL_BEGIN(EGL_UNLOCKED);
    if (!dpy && name == EGL_EXTENSIONS)
        return client_extensions;
    if (dpy || name != EGL_VERSION) {
        egl_lock(call);
        if (!egl_display_or_error(call, dpy))
            return NULL;
    }
    switch (name) {
    case EGL_CLIENT_APIS:
        return "OpenGL_ES";
    case EGL_EXTENSIONS:
        return display_extensions;
    case EGL_VENDOR:
        return "Rastra";
    case EGL_VERSION:
        return "1.5 Rastra " RASTRA_VERSION;
    default:
        egl_fail(call, EGL_BAD_PARAMETER, "0x%X is not the name of a string", name);
        return NULL;
    }
}
