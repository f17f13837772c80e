// libEGL_rastra.so.0: the same code as one of libglvnd's vendors (its libeglabi.h, version 0.2).
//
// libglvnd knows EGL's core. For an extension's function it asks the vendors for a dispatcher, which must
// then serve the displays and devices of every vendor.
#include "egl/egl.h"

typedef struct Vendor Vendor;

// What libglvnd gives. It has more functions after these.
typedef struct Loader {
    void (*start_thread)(void);
    GlesFunction *current_state[5];
    GlesFunction *(*find_function)(Vendor *vendor, int index);
    void (*set_error)(int32_t error);
    uint32_t (*set_last_vendor)(Vendor *vendor);
    Vendor *(*vendor_of_display)(void *display);
    Vendor *(*vendor_of_device)(void *device);
} Loader;

// What it takes. The functions after these may be left out.
typedef struct Offer {
    void *(*get_display)(uint32_t platform, void *native, const intptr_t *attributes);
    uint32_t (*supports_api)(uint32_t api);
    const char *(*get_string)(int name);
    GlesFunction *(*find_function)(const char *name);
    GlesFunction *(*find_dispatcher)(const char *name);
    void (*set_index)(const char *name, int index);
} Offer;

// X(result, name, what its first argument is, parameters, arguments), sorted by name.
#define DISPATCHED(X)                                                                                        \
    X(int32_t, eglClientWaitSyncKHR, display, (void *owner, void *sync, int32_t flags, uint64_t timeout),    \
      (owner, sync, flags, timeout))                                                                         \
    X(void *, eglCreateSyncKHR, display, (void *owner, uint32_t type, const int32_t *list),                  \
      (owner, type, list))                                                                                   \
    X(uint32_t, eglDestroySyncKHR, display, (void *owner, void *sync), (owner, sync))                        \
    X(uint32_t, eglGetSyncAttribKHR, display, (void *owner, void *sync, int32_t name, int32_t *value),       \
      (owner, sync, name, value))                                                                            \
    X(uint32_t, eglQueryDeviceAttribEXT, device, (void *owner, int32_t name, intptr_t *value),               \
      (owner, name, value))                                                                                  \
    X(const char *, eglQueryDeviceStringEXT, device, (void *owner, int32_t name), (owner, name))             \
    X(int32_t, eglWaitSyncKHR, display, (void *owner, void *sync, int32_t flags), (owner, sync, flags))

enum {
#define X(result, name, ...) ROW_##name,
    DISPATCHED(X)
#undef X
    ROW_COUNT
};

// Both are set while libglvnd loads its vendors, or looks up a function that nobody can have called yet.
static const Loader *loader;
static int indices[ROW_COUNT];

static GlesFunction *route(Vendor *vendor, int row, int32_t error) {
    GlesFunction *function = vendor ? loader->find_function(vendor, indices[row]) : NULL;
    if (function)
        loader->set_last_vendor(vendor);
    else
        loader->set_error(error);
    return function;
}

static GlesFunction *route_by_display(void *display, int row) {
    return route(loader->vendor_of_display(display), row, EGL_BAD_DISPLAY);
}

static GlesFunction *route_by_device(void *device, int row) {
    return route(loader->vendor_of_device(device), row, EGL_BAD_DEVICE_EXT);
}

#define X(result, name, kind, parameters, arguments)                                                         \
    static result dispatch_##name parameters {                                                               \
        loader->start_thread();                                                                              \
        __typeof__(name) *function = (__typeof__(name) *)route_by_##kind(owner, ROW_##name);                 \
        return function ? function arguments : 0;                                                            \
    }
DISPATCHED(X)
#undef X

static const GlesNamedFunction dispatchers[] = {
#define X(result, name, ...) {#name, (GlesFunction *)dispatch_##name},
    DISPATCHED(X)
#undef X
};

static GlesFunction *find_dispatcher(const char *name) {
    return gles_search_functions(dispatchers, ROW_COUNT, name);
}

static void set_index(const char *name, int index) {
    for (size_t row = 0; row < ROW_COUNT; row++)
        if (strcmp(dispatchers[row].name, name) == 0)
            indices[row] = index;
}

static void *get_display(uint32_t platform, void *native, const intptr_t *attributes) {
    return platform == EGL_NONE ? eglGetDisplay(native) : eglGetPlatformDisplay(platform, native, attributes);
}

static uint32_t supports_api(uint32_t api) {
    return api == EGL_OPENGL_ES_API;
}

static const char *get_string(int name) {
    return name == 0 ? EGL_PLATFORM_EXTENSIONS : NULL;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): libglvnd gives the name.
__attribute__((visibility("default"))) uint32_t __egl_Main(uint32_t version, const Loader *given,
                                                           Vendor *self, Offer *offer);

uint32_t __egl_Main(uint32_t version, const Loader *given, Vendor *self, Offer *offer) {
    (void)self;
    if (version >> 16 != 0)
        return false;
    loader = given;
    *offer = (Offer){get_display, supports_api, get_string, egl_find_function, find_dispatcher, set_index};
    return true;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
