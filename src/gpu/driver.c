// Finds a driver: a libEGL, one of its devices, and a context on that.
//
// Rastra is itself an EGL implementation, and may be the first libEGL on the search path, a vendor of the
// system's libglvnd, or the very library that this code runs in. So a device that says it is Rastra is passed
// over, and a library that has no other leads on to the next folder of the search path.
//
// All hardware is tried before any software. Software does not stand in for a GPU that is too weak, since its
// owner would never learn why it is not used.
#include "gpu/driver.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRARY_NAME "libEGL.so.1"

enum {
    MAX_DEVICES = 64
};

typedef struct Search {
    GpuDriver *driver;
    bool takes_software;
    bool has_weak_gpu;                        // Its refusal is the one to tell.
    void *(*find_function)(const char *name); // The library's eglGetProcAddress.
} Search;

PRINTF_LIKE(2, 3) static bool refuse(const Search *search, const char *format, ...) {
    if (search->has_weak_gpu)
        return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(search->driver->refusal, sizeof search->driver->refusal, format, arguments);
    va_end(arguments);
    return false;
}

bool gpu_lists_name(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; at && (at = strstr(at, name)); at += length)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

static bool is_rastra(const char *name) {
    return name && strstr(name, "Rastra");
}

// ---- A context ----

static void *create_context(const GpuDriver *driver, int32_t api_bit, const int32_t *attributes) {
    const GpuEgl *egl = &driver->egl;
    const int32_t wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, api_bit, EGL_NONE};
    void *config;
    int32_t count = 0;
    if (!egl->BindAPI(EGL_OPENGL_ES_API) || !egl->ChooseConfig(driver->display, wanted, &config, 1, &count))
        return NULL;
    return count ? egl->CreateContext(driver->display, config, NULL, attributes) : NULL;
}

static void *create_robust_context(const GpuDriver *driver) {
    // Not every driver can tell of a reset.
    const int32_t strategies[] = {EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NO_RESET_NOTIFICATION_EXT};
    void *context = NULL;
    for (size_t i = 0; i < COUNT_OF(strategies) && !context; i++) {
        // clang-format off
        const int32_t attributes[] = {
            EGL_CONTEXT_MAJOR_VERSION, 3,
            EGL_CONTEXT_MINOR_VERSION, 2,
            EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT, EGL_TRUE,
            EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT, strategies[i],
            EGL_NONE,
        };
        // clang-format on
        context = create_context(driver, EGL_OPENGL_ES3_BIT, attributes);
    }
    return context;
}

// Mesa falls back on these for a graphics card that has no 3D driver, such as a server's console.
static bool is_software_renderer(const char *renderer) {
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
}

// The context is current.
static bool adopt_context(Search *search, bool is_robust) {
    GpuDriver *driver = search->driver;
    GpuGl *gl = &driver->gl;
#define X(result, name, parameters) gl->name = (result(*) parameters)search->find_function("gl" #name);
    GPU_GL_FUNCTIONS(X)
#undef X
    driver->renderer = gl->GetString ? gl->GetString(GL_RENDERER) : NULL;
    if (!driver->renderer || is_rastra(driver->renderer))
        return false;
    bool is_software = is_software_renderer(driver->renderer);
    if (is_software && !search->takes_software)
        return false;

    const char *need = "OpenGL ES 3.2 with robust buffer access";
    if (is_robust && !(need = gpu_find_abilities(gl, &driver->abilities)))
        return true;
    refuse(search, "%s (%s) lacks %s", driver->renderer, gl->GetString(GL_VERSION), need);
    search->has_weak_gpu |= !is_software;
    return false;
}

// The display is never terminated: EGL shares it with other devices and with the host program.
static bool try_device(Search *search, void *device) {
    GpuDriver *driver = search->driver;
    const GpuEgl *egl = &driver->egl;
    driver->display = egl->GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!driver->display || !egl->Initialize(driver->display, NULL, NULL))
        return refuse(search, "the driver does not start (EGL's error is 0x%X)", egl->GetError());
    if (is_rastra(egl->QueryString(driver->display, EGL_VENDOR)))
        return false;

    driver->context = create_robust_context(driver);
    bool is_robust = driver->context != NULL;
    if (!is_robust) // A lesser one can at least tell what the driver is.
        driver->context =
            create_context(driver, EGL_OPENGL_ES2_BIT, (int32_t[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
    if (!driver->context)
        return refuse(search, "the driver has no OpenGL ES");
    if (!egl->MakeCurrent(driver->display, NULL, NULL, driver->context))
        refuse(search, "the driver cannot draw without a surface (EGL's error is 0x%X)", egl->GetError());
    else if (adopt_context(search, is_robust))
        return true;
    gpu_close_driver(driver);
    return false;
}

void gpu_close_driver(GpuDriver *driver) {
    const GpuEgl *egl = &driver->egl;
    egl->MakeCurrent(driver->display, NULL, NULL, NULL);
    egl->DestroyContext(driver->display, driver->context);
    egl->ReleaseThread();
}

// ---- A library ----

// A device that does not say it is software may still turn out to be.
static bool try_devices(Search *search) {
    const GpuEgl *egl = &search->driver->egl;
    void *devices[MAX_DEVICES];
    int32_t count = 0;
    if (!egl->QueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (int32_t i = 0; i < count; i++) {
        const char *extensions = egl->QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if ((search->takes_software || !gpu_lists_name(extensions, "EGL_MESA_device_software")) &&
            !is_rastra(egl->QueryDeviceStringEXT(devices[i], EGL_VENDOR)) && try_device(search, devices[i]))
            return true;
    }
    return false;
}

// Before EGL 1.5, eglGetProcAddress need not know the core functions.
static bool load_egl(Search *search, void *library) {
    GpuEgl *egl = &search->driver->egl;
    search->find_function = (void *(*)(const char *))dlsym(library, "eglGetProcAddress");
    if (!search->find_function)
        return false;
#define X(result, name, parameters)                                                                          \
    egl->name = (result(*) parameters)dlsym(library, "egl" #name);                                           \
    if (!egl->name && !(egl->name = (result(*) parameters)search->find_function("egl" #name)))               \
        return false;
    GPU_EGL_FUNCTIONS(X)
#undef X
    return gpu_lists_name(egl->QueryString(NULL, EGL_EXTENSIONS), "EGL_EXT_platform_device");
}

// A library stays loaded for good, since drivers leave threads and exit handlers behind. `*tried` is the last
// one, which another path may lead to again.
static bool try_library(Search *search, const char *path, void **tried) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library || library == *tried)
        return false;
    if (!*tried)
        refuse(search, LIBRARY_NAME " has no driver for any device");
    *tried = library;
    return load_egl(search, library) && try_devices(search);
}

#ifdef __GLIBC__

// The folders in which the dynamic linker looks for libraries, for free(). NULL if it does not tell.
static Dl_serinfo *list_folders(void) {
    void *program = dlopen(NULL, RTLD_NOW);
    Dl_serinfo size;
    if (!program || dlinfo(program, RTLD_DI_SERINFOSIZE, &size) != 0)
        return NULL;
    Dl_serinfo *folders = malloc(size.dls_size);
    if (folders) {
        *folders = size;
        if (dlinfo(program, RTLD_DI_SERINFO, folders) != 0)
            folders->dls_cnt = 0;
    }
    return folders;
}

static bool try_folders(Search *search, void *tried) {
    Dl_serinfo *folders = list_folders();
    const Dl_serpath *folder = folders ? folders->dls_serpath : NULL;
    bool is_open = false;
    for (size_t i = 0; folders && i < folders->dls_cnt && !is_open; i++) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/" LIBRARY_NAME, folder[i].dls_name);
        is_open = try_library(search, path, &tried);
    }
    free(folders);
    return is_open;
}

#else

// musl does not tell its search path.
static bool try_folders(Search *search, void *tried) {
    (void)search;
    (void)tried;
    return false;
}

#endif

static bool try_libraries(Search *search) {
    void *tried = NULL;
    return try_library(search, LIBRARY_NAME, &tried) || try_folders(search, tried);
}

bool gpu_open_driver(GpuDriver *driver, bool allows_software) {
    Search search = {driver};
    refuse(&search, "there is no " LIBRARY_NAME "");
    if (try_libraries(&search))
        return true;
    search.takes_software = true;
    return allows_software && !search.has_weak_gpu && try_libraries(&search);
}
