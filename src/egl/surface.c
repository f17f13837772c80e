// Window and pbuffer surfaces (EGL 1.5, 3.5), and swapping (3.10). Both kinds are drawn off the screen; a
// swap copies a window's picture to the server, and so always preserves it.
#include "egl/egl.h"

#include <stdlib.h>

// ---- Images ----

static void free_surface(EglObject *object) {
    EglSurface *surface = (EglSurface *)object;
    x11_close_window(surface->window);
    if (!surface->home)
        return;
    gl_destroy_surface(gles_lock_group(surface->home), surface->images);
    gles_unlock_group(surface->home);
    gles_drop_group(surface->home);
}

void egl_abandon_window(EglSurface *surface) {
    const EglContext *context = egl_current_context();
    if (context && (context->draw == surface || context->read == surface)) {
        x11_close_window(surface->window);
        surface->window = NULL;
    }
}

// Takes the size that the window was last seen to have. Without memory for that, it keeps the old.
static void follow_window(EglSurface *surface, GlContext *gl) {
    X11Size size = x11_window_size(surface->window);
    int32_t width = MIN(size.width, surface->config->max_side),
            height = MIN(size.height, surface->config->max_side);
    if (width == surface->width && height == surface->height)
        return;
    if (surface->images && !gl_resize_surface(gl, surface->images, (uint32_t)width, (uint32_t)height))
        return;
    surface->width = width;
    surface->height = height;
}

static bool create_images(EglSurface *surface, GlesGroup *group) {
    GlContext *gl = gles_lock_group(group);
    if (surface->window && x11_measure_window(surface->window))
        follow_window(surface, gl);
    GlSurfaceShape shape = egl_surface_shape(surface->config, surface->color_space == EGL_GL_COLORSPACE_SRGB);
    shape.width = (uint32_t)surface->width;
    shape.height = (uint32_t)surface->height;
    surface->images = gl_create_surface(gl, shape);
    gles_unlock_group(group);
    return surface->images != NULL;
}

// The two locks are taken in the order of their addresses, or a program's race detector would complain.
static bool move_images(EglSurface *surface, GlesGroup *group) {
    GlesGroup *old = surface->home;
    GlContext *from = (uintptr_t)old < (uintptr_t)group ? gles_lock_group(old) : NULL;
    GlContext *to = gles_lock_group(group);
    bool has_moved = gl_move_surface(to, from ? from : gles_lock_group(old), surface->images);
    gles_unlock_group(old);
    gles_unlock_group(group);
    if (has_moved)
        gles_drop_group(old);
    return has_moved;
}

bool egl_house_surface_or_error(EglCall *call, EglSurface *surface, GlesGroup *group) {
    if (surface->home == group)
        return true;
    bool is_housed = (surface->home ? move_images : create_images)(surface, group);
    if (!is_housed)
        return egl_fail(call, EGL_BAD_ALLOC, "there is no memory for a surface of %d by %d", surface->width,
                        surface->height);
    gles_hold_group(group);
    surface->home = group;
    return true;
}

// A swap hears of a new size too late for a program that draws one frame in answer to it. Asking the server
// takes a round trip, so it is done once in a frame, before the frame has anything to lose.
static void measure_before_frame(EglContext *context, GlContext *gl) {
    if (context->has_measured_window || gl_frame_is_started(gl))
        return;
    context->has_measured_window = true;
    if (x11_measure_window(context->draw->window))
        follow_window(context->draw, gl);
}

void egl_on_viewport(void *user, GlContext *gl, int32_t width, int32_t height) {
    EglContext *context = user;
    const EglSurface *surface = context->draw;
    if (surface && surface->window && (width != surface->width || height != surface->height))
        measure_before_frame(context, gl);
}

// ---- Making ----

static bool take_pbuffer_attribute(EglCall *call, EglSurface *surface, intptr_t name, int32_t value) {
    switch (name) {
    case EGL_WIDTH:
    case EGL_HEIGHT:
        *(name == EGL_WIDTH ? &surface->width : &surface->height) = value;
        return value >= 0 || egl_fail(call, EGL_BAD_PARAMETER, "the size %d is negative", value);
    case EGL_LARGEST_PBUFFER:
        surface->is_largest = value;
        return true;
    case EGL_MIPMAP_TEXTURE:
        surface->has_mipmaps = value;
        return true;
    case EGL_TEXTURE_FORMAT:
    case EGL_TEXTURE_TARGET:
        return value == EGL_NO_TEXTURE || egl_refuse_attribute(call, name, value);
    default:
        return egl_refuse_attribute(call, name, value);
    }
}

static bool take_attribute(EglCall *call, EglSurface *surface, bool is_window, intptr_t name, int32_t value) {
    if (name == EGL_GL_COLORSPACE && (value == EGL_GL_COLORSPACE_LINEAR || value == EGL_GL_COLORSPACE_SRGB))
        surface->color_space = value;
    else if (name == EGL_RENDER_BUFFER && is_window &&
             (value == EGL_BACK_BUFFER || value == EGL_SINGLE_BUFFER))
        surface->render_buffer = value;
    else if (name != EGL_VG_ALPHA_FORMAT && name != EGL_VG_COLORSPACE) // Other APIs ignore OpenVG's.
        return is_window ? egl_refuse_attribute(call, name, value)
                         : take_pbuffer_attribute(call, surface, name, value);
    return true;
}

static bool check_config(EglCall *call, const EglDisplay *display, void *handle, int32_t type) {
    const EglConfig *config = display ? egl_config_or_error(call, display, handle) : NULL;
    return config &&
           (config->surface_types & type ||
            egl_fail(call, EGL_BAD_MATCH, "the config's EGL_SURFACE_TYPE lacks this kind of surface"));
}

static bool size_pbuffer_or_error(EglCall *call, EglSurface *surface) {
    int32_t limit = surface->config->max_side;
    if (!surface->is_largest && MAX(surface->width, surface->height) > limit)
        return egl_fail(call, EGL_BAD_ALLOC, "the size %d by %d is more than the limit of %d", surface->width,
                        surface->height, limit);
    surface->width = MIN(surface->width, limit);
    surface->height = MIN(surface->height, limit);
    return true;
}

static bool open_window_or_error(EglCall *call, EglSurface *surface, uint32_t id) {
    const EglDisplay *display = surface->object.display;
    for (const EglObject *object = display->objects; object; object = object->next) {
        const X11Window *other =
            object->kind == EGL_OBJECT_SURFACE_KHR ? ((const EglSurface *)object)->window : NULL;
        if (other && x11_window_id(other) == id)
            return egl_fail(call, EGL_BAD_ALLOC, "the window 0x%X already has a surface", id);
    }
    switch (x11_open_window(display->x11, id, &surface->window)) {
    case X11_NO_WINDOW:
        return egl_fail(call, EGL_BAD_NATIVE_WINDOW, "0x%X is no window", id);
    case X11_ODD_VISUAL:
        return egl_fail(call, EGL_BAD_MATCH, "the window's visual is not TrueColor of 16, 24 or 32 bits");
    case X11_NO_MEMORY:
        return egl_fail(call, EGL_BAD_ALLOC, "there is no memory for a window");
    case X11_SUCCESS:
        break;
    }
    follow_window(surface, NULL);
    return true;
}

// `window` is NULL for a pbuffer.
static void *create(EglCall *call, EglDisplay *display, const EglConfig *config, const uint32_t *window,
                    EglAttributes list) {
    EglSurface *surface = egl_new_object_or_error(
        call, sizeof *surface,
        (EglObject){.kind = EGL_OBJECT_SURFACE_KHR, .display = display, .free = free_surface});
    if (!surface)
        return NULL;
    surface->config = config;
    surface->color_space = EGL_GL_COLORSPACE_LINEAR;
    surface->swap_behavior = EGL_BUFFER_PRESERVED;
    surface->render_buffer = EGL_BACK_BUFFER;
    bool is_valid = true;
    while (is_valid && egl_next_attribute(&list))
        is_valid = take_attribute(call, surface, window != NULL, list.name, (int32_t)list.value);
    if (is_valid &&
        (window ? open_window_or_error(call, surface, *window) : size_pbuffer_or_error(call, surface)))
        return egl_publish(&surface->object);
    free(surface);
    return NULL;
}

void *eglCreatePbufferSurface(void *dpy, void *config, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    EglDisplay *display = egl_display_or_error(call, dpy);
    if (!check_config(call, display, config, EGL_PBUFFER_BIT))
        return NULL;
    return create(call, display, config, NULL, (EglAttributes){attrib_list});
}

// `native` points to an xcb_window_t or to Xlib's wider Window, whose low half comes first.
static void *create_window(EglCall *call, void *dpy, void *config, const void *native, EglAttributes list) {
    EglDisplay *display = egl_display_or_error(call, dpy);
    if (display && !(display->x11 && native)) {
        egl_fail(call, EGL_BAD_NATIVE_WINDOW, native ? "the display has no windows" : "the window is null");
        return NULL;
    }
    if (!check_config(call, display, config, EGL_WINDOW_BIT))
        return NULL;
    uint32_t id;
    memcpy(&id, native, sizeof id);
    return create(call, display, config, &id, list);
}

void *eglCreateWindowSurface(void *dpy, void *config, uintptr_t win, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return create_window(call, dpy, config, &win, (EglAttributes){attrib_list});
}

void *eglCreatePlatformWindowSurface(void *dpy, void *config, void *native_window,
                                     const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return create_window(call, dpy, config, native_window, (EglAttributes){.wide = attrib_list});
}

void *eglCreatePlatformWindowSurfaceEXT(void *dpy, void *config, void *native_window,
                                        const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    return create_window(call, dpy, config, native_window, (EglAttributes){attrib_list});
}

uint32_t eglDestroySurface(void *dpy, void *surface) {
    EGL_BEGIN(EGL_LOCKED);
    return egl_destroy_object(egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, surface));
}

// ---- Attributes ----

static int32_t query_size(EglCall *call, EglSurface *surface, int32_t attribute) {
    EglContext *context = egl_current_context();
    if (surface->window && context && context->draw == surface) {
        measure_before_frame(context, gles_lock_context(context->es, call->name));
        gles_unlock_context(context->es);
    }
    return attribute == EGL_WIDTH ? surface->width : surface->height;
}

uint32_t eglQuerySurface(void *dpy, void *handle, int32_t attribute, int32_t *value) {
    EGL_BEGIN(EGL_LOCKED);
    EglSurface *surface = egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, handle);
    if (!surface || !egl_check_result(call, value))
        return false;
    if (attribute == EGL_WIDTH || attribute == EGL_HEIGHT) {
        *value = query_size(call, surface, attribute);
        return true;
    }
    const struct {
        int32_t name, value;
        bool is_of_pbuffers; // Asking it of a window changes nothing.
    } rows[] = {
        {EGL_CONFIG_ID, surface->config->id},
        {EGL_GL_COLORSPACE, surface->color_space},
        {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN},
        {EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT},
        {EGL_RENDER_BUFFER, surface->render_buffer},
        {EGL_SWAP_BEHAVIOR, surface->swap_behavior},
        {EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE},
        {EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_sRGB},
        {EGL_LARGEST_PBUFFER, surface->is_largest, true},
        {EGL_MIPMAP_LEVEL, surface->mipmap_level, true},
        {EGL_MIPMAP_TEXTURE, surface->has_mipmaps, true},
        {EGL_TEXTURE_FORMAT, EGL_NO_TEXTURE, true},
        {EGL_TEXTURE_TARGET, EGL_NO_TEXTURE, true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].name != attribute)
            continue;
        if (!rows[i].is_of_pbuffers || !surface->window)
            *value = rows[i].value;
        return true;
    }
    return egl_refuse_attribute(call, attribute, 0);
}

uint32_t eglSurfaceAttrib(void *dpy, void *handle, int32_t attribute, int32_t value) {
    EGL_BEGIN(EGL_LOCKED);
    EglSurface *surface = egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, handle);
    if (!surface)
        return false;
    if (attribute == EGL_MIPMAP_LEVEL)
        surface->mipmap_level = value;
    else if (attribute == EGL_SWAP_BEHAVIOR &&
             (value == EGL_BUFFER_PRESERVED || value == EGL_BUFFER_DESTROYED))
        surface->swap_behavior = value;
    else if (attribute == EGL_MULTISAMPLE_RESOLVE && value == EGL_MULTISAMPLE_RESOLVE_BOX)
        return egl_fail(call, EGL_BAD_MATCH, "the config lacks EGL_MULTISAMPLE_RESOLVE_BOX_BIT");
    else if (attribute != EGL_MULTISAMPLE_RESOLVE || value != EGL_MULTISAMPLE_RESOLVE_DEFAULT)
        return egl_refuse_attribute(call, attribute, value);
    return true;
}

// ---- Swapping ----

static bool show(EglCall *call, EglSurface *surface, GlContext *gl) {
    Pixels rows;
    X11Result result = x11_begin_frame(surface->window, (X11Size){surface->width, surface->height}, &rows);
    if (result == X11_NO_WINDOW)
        return egl_fail(call, EGL_BAD_NATIVE_WINDOW, "the window or the connection to its server is gone");
    if (result != X11_SUCCESS)
        return egl_fail(call, EGL_BAD_ALLOC, "there is no memory for the window's picture");
    gl_present_surface(gl, surface->images, rows);
    if (gl_is_context_lost(gl))
        return egl_fail(call, EGL_CONTEXT_LOST, "the context is lost");
    x11_end_frame(surface->window);
    follow_window(surface, gl);
    return true;
}

// A pbuffer has nothing to show. But a program that swaps it takes that for the end of a frame, and may time
// it.
uint32_t eglSwapBuffers(void *dpy, void *handle) {
    EGL_BEGIN(EGL_LOCKED);
    EglContext *context = egl_current_context();
    EglSurface *surface = egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, handle);
    if (!surface)
        return false;
    if (!context || context->draw != surface)
        return egl_fail(call, EGL_BAD_SURFACE, "the surface is not the current context's draw surface");
    egl_unlock(call);

    GlContext *gl = gles_lock_context(context->es, call->name);
    context->has_measured_window = false;
    if (surface->window)
        show(call, surface, gl);
    else
        gl_finish(gl);
    gles_unlock_context(context->es);
    return call->error == EGL_SUCCESS;
}

// The interval is clamped to the config's range, which is 0 alone.
uint32_t eglSwapInterval(void *dpy, int32_t interval) {
    EGL_BEGIN(EGL_LOCKED);
    (void)interval;
    const EglContext *context = egl_current_context();
    if (!egl_display_or_error(call, dpy))
        return false;
    if (!context)
        return egl_fail(call, EGL_BAD_CONTEXT, "no context is current");
    return context->draw || egl_fail(call, EGL_BAD_SURFACE, "the current context has no surface");
}
