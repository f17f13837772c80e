// EGL_EXT_device_base. There is one device, which is whatever RASTRA_DEVICE chooses.
//
// The GPU device lists the devices of every libEGL while its maker may hold the lock, so that takes none.
#include "egl/egl.h"

static const char device;

bool egl_is_device(const void *handle) {
    return handle == &device;
}

static bool check_device(EglCall *call, const void *handle) {
    return egl_is_device(handle) || egl_fail(call, EGL_BAD_DEVICE_EXT, "%p is not Rastra's device", handle);
}

uint32_t eglQueryDevicesEXT(int32_t max_devices, void **devices, int32_t *num_devices) {
    EGL_BEGIN(EGL_UNLOCKED);
    if (!egl_check_result(call, num_devices))
        return false;
    if (devices && max_devices < 1)
        return egl_fail(call, EGL_BAD_PARAMETER, "the list has room for %d devices", max_devices);
    if (devices)
        devices[0] = (void *)&device;
    *num_devices = 1;
    return true;
}

const char *eglQueryDeviceStringEXT(void *handle, int32_t name) {
    EGL_BEGIN(EGL_UNLOCKED);
    if (!check_device(call, handle))
        return NULL;
    if (name == EGL_EXTENSIONS)
        return "EGL_EXT_device_query_name EGL_MESA_device_software";
    if (name == EGL_VENDOR || name == EGL_RENDERER_EXT)
        return "Rastra";
    egl_fail(call, EGL_BAD_PARAMETER, "0x%X is not the name of a device's string", name);
    return NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): EGL gives the signature.
uint32_t eglQueryDeviceAttribEXT(void *handle, int32_t attribute, intptr_t *value) {
    EGL_BEGIN(EGL_UNLOCKED);
    (void)value;
    return check_device(call, handle) && egl_refuse_attribute(call, attribute, 0);
}

uint32_t eglQueryDisplayAttribEXT(void *dpy, int32_t attribute, intptr_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    if (!egl_display_or_error(call, dpy) || !egl_check_result(call, value))
        return false;
    if (attribute != EGL_DEVICE_EXT)
        return egl_refuse_attribute(call, attribute, 0);
    *value = (intptr_t)&device;
    return true;
}
