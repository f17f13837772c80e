// The calls for what no config or extension offers: pixmaps, OpenVG's buffers, pbuffers as textures, and
// images. Each gives the error that EGL has for that.
#include "egl/egl.h"

static void *refuse_pixmap(EglCall *call, void *dpy, void *config) {
    const EglDisplay *display = egl_display_or_error(call, dpy);
    if (display && !display->x11)
        egl_fail(call, EGL_BAD_NATIVE_PIXMAP, "the display has no pixmaps");
    else if (display && egl_config_or_error(call, display, config))
        egl_fail(call, EGL_BAD_MATCH, "no config has EGL_PIXMAP_BIT");
    return NULL;
}

void *eglCreatePixmapSurface(void *dpy, void *config, uintptr_t pixmap, const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    (void)pixmap, (void)attrib_list;
    return refuse_pixmap(call, dpy, config);
}

void *eglCreatePlatformPixmapSurface(void *dpy, void *config, void *native_pixmap,
                                     const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    (void)native_pixmap, (void)attrib_list;
    return refuse_pixmap(call, dpy, config);
}

void *eglCreatePlatformPixmapSurfaceEXT(void *dpy, void *config, void *native_pixmap,
                                        const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    (void)native_pixmap, (void)attrib_list;
    return refuse_pixmap(call, dpy, config);
}

uint32_t eglCopyBuffers(void *dpy, void *surface, uintptr_t target) {
    EGL_BEGIN(EGL_LOCKED);
    (void)target;
    return egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, surface) &&
           egl_fail(call, EGL_BAD_NATIVE_PIXMAP, "pixmaps are not supported; use glReadPixels");
}

void *eglCreatePbufferFromClientBuffer(void *dpy, uint32_t buftype, void *buffer, void *config,
                                       const int32_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    (void)buftype, (void)buffer, (void)config, (void)attrib_list;
    if (egl_display_or_error(call, dpy))
        egl_fail(call, EGL_BAD_PARAMETER, "only OpenVG has such buffers");
    return NULL;
}

static bool refuse_texture(EglCall *call, void *dpy, void *surface) {
    return egl_object_or_error(call, dpy, EGL_OBJECT_SURFACE_KHR, surface) &&
           egl_fail(call, EGL_BAD_MATCH, "no config binds to a texture; draw to a framebuffer object");
}

uint32_t eglBindTexImage(void *dpy, void *surface, int32_t buffer) {
    EGL_BEGIN(EGL_LOCKED);
    (void)buffer;
    return refuse_texture(call, dpy, surface);
}

uint32_t eglReleaseTexImage(void *dpy, void *surface, int32_t buffer) {
    EGL_BEGIN(EGL_LOCKED);
    (void)buffer;
    return refuse_texture(call, dpy, surface);
}

void *eglCreateImage(void *dpy, void *ctx, uint32_t target, void *buffer, const intptr_t *attrib_list) {
    EGL_BEGIN(EGL_LOCKED);
    (void)ctx, (void)target, (void)buffer, (void)attrib_list;
    if (egl_display_or_error(call, dpy))
        egl_fail(call, EGL_BAD_PARAMETER,
                 "there is no GL_OES_EGL_image; share textures between contexts instead");
    return NULL;
}

uint32_t eglDestroyImage(void *dpy, void *image) {
    EGL_BEGIN(EGL_LOCKED);
    return egl_destroy_object(egl_object_or_error(call, dpy, EGL_OBJECT_IMAGE_KHR, image));
}
