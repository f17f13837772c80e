// EGL 1.5: what the files of src/egl share. Its handles are the addresses of the structures here, and are
// looked up in their lists before use, so a wrong one is an error and no crash.
//
// One lock covers all displays and their lists. It is taken before any group's, and is not held while
// drawing.
#pragma once

#include "chooser/chooser.h"
#include "egl/generated/api.h"
#include "egl/x11.h"
#include "gles/gles.h"

#include <stdatomic.h>

typedef struct EglDisplay EglDisplay;
typedef struct EglContext EglContext;

// ---- Calls (call.c) ----

typedef struct EglCall {
    const char *name;
    bool holds_lock;
    void *object_label; // Of the last object found.
    int32_t error;
    char message[512];
} EglCall;

// Declares `call`, which ends with its scope. A call that only reads what never changes needs no lock.
#define EGL_BEGIN(takes_lock)                                                                                \
    __attribute__((cleanup(egl_end))) EglCall this_call;                                                     \
    EglCall *call = &this_call;                                                                              \
    egl_begin(call, __func__, takes_lock)
#define EGL_LOCKED true
#define EGL_UNLOCKED false

void egl_begin(EglCall *call, const char *name, bool takes_lock);
void egl_lock(EglCall *call);
void egl_unlock(EglCall *call);
// Sets the thread's error, and tells EGL_KHR_debug's callback of it.
void egl_end(EglCall *call);
// Always false.
bool egl_fail(EglCall *call, int32_t error, const char *format, ...) PRINTF_LIKE(3, 4);
bool egl_refuse_attribute(EglCall *call, intptr_t name, intptr_t value);
// EGL_BAD_PARAMETER if the place for a result is NULL.
bool egl_check_result(EglCall *call, const void *place);
// Whether RASTRA_DEBUG asks for errors on standard error.
bool egl_prints_errors(void);

// A list of names and values that ends with EGL_NONE. EGL has it in two widths, and either may be NULL.
typedef struct EglAttributes {
    const int32_t *narrow;
    const intptr_t *wide;
    intptr_t name, value; // The last pair taken.
} EglAttributes;

bool egl_next_attribute(EglAttributes *list);

// ---- Configs (config.c) ----

enum {
    EGL_CONFIG_COUNT = 16
};

typedef struct EglConfig {
    int32_t id;
    int32_t alpha_size, buffer_size, depth_size, stencil_size;
    int32_t sample_buffers, samples;
    int32_t surface_types, visual, visual_type;
    int32_t max_side, max_pixels;
} EglConfig;

void egl_init_configs(EglDisplay *display, uint32_t max_side);
const EglConfig *egl_config_or_error(EglCall *call, const EglDisplay *display, const void *handle);
GlSurfaceShape egl_surface_shape(const EglConfig *config, bool is_srgb);

// ---- Displays (display.c) ----

// How a context, surface or sync object starts.
typedef struct EglObject {
    struct EglObject *next;
    uint32_t kind;       // EGL_KHR_debug's name for it.
    EglDisplay *display; // Displays are never freed.
    void *label;
    bool is_current, is_destroyed; // It is freed once it is destroyed and not current.
    void (*free)(struct EglObject *object);
} EglObject;

struct EglDisplay {
    EglDisplay *next;
    uint32_t platform;
    void *native;
    int screen; // -1 for the default.
    void *label;

    bool is_initialized;
    ChooserOptions options;
    Device *first_device; // Showed that the options work, and waits for a context.
    X11Screen *x11;       // NULL on other platforms.
    EglConfig configs[EGL_CONFIG_COUNT];
    EglObject *objects;
};

EglDisplay *egl_any_display_or_error(EglCall *call, const void *handle);
// One that is initialised.
EglDisplay *egl_display_or_error(EglCall *call, const void *handle);
// Checks the display too.
void *egl_object_or_error(EglCall *call, const void *display, uint32_t kind, const void *handle);
// Zeroed but for its EglObject, and in no list yet.
void *egl_new_object_or_error(EglCall *call, size_t size, EglObject start);
void *egl_publish(EglObject *object);
// Takes NULL, after an error, and is then false.
bool egl_destroy_object(EglObject *object);
void egl_free_if_unused(EglObject *object);

bool egl_is_device(const void *handle);

// ---- Surfaces (surface.c) ----

typedef struct EglSurface {
    EglObject object;
    const EglConfig *config;
    X11Window *window; // NULL for a pbuffer.
    _Atomic int32_t width, height;
    int32_t color_space, swap_behavior, render_buffer;
    bool is_largest, has_mipmaps;
    int32_t mipmap_level;

    // Its images are made when it is first current, and follow it from group to group.
    GlesGroup *home;
    GlSurface *images;
} EglSurface;

// Gives it images in the group, of its size. It is not current on another thread.
bool egl_house_surface_or_error(EglCall *call, EglSurface *surface, GlesGroup *group);
// The program may close its connection once a surface is destroyed, even if that stays current. So one that
// is current on this thread gives up its window at once.
void egl_abandon_window(EglSurface *surface);
// GlesOptions' on_viewport, whose user is an EglContext.
void egl_on_viewport(void *user, GlContext *gl, int32_t width, int32_t height);

// ---- Contexts (context.c) ----

struct EglContext {
    EglObject object;
    const EglConfig *config; // May be NULL.
    GlesGroup *group;
    GlesContext *es;
    int32_t version; // As it was asked for.
    bool notifies_of_reset;
    EglSurface *draw, *read;  // While it is current.
    bool has_measured_window; // In this frame.
};

// This thread's, or NULL.
EglContext *egl_current_context(void);

// ---- Entry points (functions.c) ----

// Of EGL or OpenGL ES. NULL if there is none of that name.
GlesFunction *egl_find_function(const char *name);

#define EGL_PLATFORM_EXTENSIONS                                                                              \
    "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_EXT_platform_xcb EGL_KHR_platform_x11 "                \
    "EGL_MESA_platform_surfaceless"
