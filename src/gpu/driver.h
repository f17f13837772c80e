// A context of the system's OpenGL ES driver, current on the thread that opened it.
#pragma once

#include "device/abilities.h"
#include "gpu/generated/driver_api.h"

#define GPU_DECLARE_FUNCTION(result, name, parameters) result(*name) parameters;

typedef struct GpuEgl {
    GPU_EGL_FUNCTIONS(GPU_DECLARE_FUNCTION)
} GpuEgl;

// An extension's function may be called only if the abilities have its feature.
typedef struct GpuGl {
    GPU_GL_FUNCTIONS(GPU_DECLARE_FUNCTION)
} GpuGl;

typedef struct GpuDriver {
    GpuGl gl;
    GpuEgl egl;
    void *display, *context;
    DeviceAbilities abilities;
    const char *renderer; // The driver's own string.
    char refusal[256];    // Why none could be opened.
} GpuDriver;

// `driver` starts as zeros. Every buffer access of the context is robust.
bool gpu_open_driver(GpuDriver *driver, bool allows_software);
void gpu_close_driver(GpuDriver *driver);

// Finds the abilities of the current context. Gives NULL, or what the driver lacks that Rastra needs.
const char *gpu_find_abilities(const GpuGl *gl, DeviceAbilities *abilities);
// Whether a list of names, separated by spaces, has this one. A NULL list has none.
bool gpu_lists_name(const char *list, const char *name);
