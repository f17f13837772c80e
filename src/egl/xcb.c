// Loads the X libraries. They stay loaded, as the connections that they made may outlive any display.
#include "egl/xcb.h"

#include <dlfcn.h>
#include <sys/socket.h>

enum {
    EXTENSION_IS_PRESENT = 8 // A byte of the reply to QueryExtension.
};

#define LOAD(result, name, parameters)                                                                       \
    xcb->name = library ? (result(*) parameters)dlsym(library, "xcb_" #name) : NULL;                         \
    is_whole &= xcb->name != NULL;

bool x11_load_xcb(Xcb *xcb) {
    void *library = dlopen("libxcb.so.1", RTLD_NOW | RTLD_LOCAL);
    bool is_whole = true;
    XCB_FUNCTIONS(LOAD)
    return is_whole;
}

static bool is_local(const Xcb *xcb, XcbConnection *connection) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    return getsockname(xcb->get_file_descriptor(connection), (struct sockaddr *)&address, &size) == 0 &&
           address.ss_family == AF_UNIX;
}

bool x11_load_shared_memory(Xcb *xcb, XcbConnection *connection) {
    void *library = is_local(xcb, connection) ? dlopen("libxcb-shm.so.0", RTLD_NOW | RTLD_LOCAL) : NULL;
    bool is_whole = true;
    XCB_SHM_FUNCTIONS(LOAD)
    const uint8_t *reply =
        is_whole ? xcb->get_extension_data(connection, dlsym(library, "xcb_shm_id")) : NULL;
    return reply && reply[EXTENSION_IS_PRESENT];
}

XcbConnection *x11_connection_of(void *display, int *screen) {
    void *library = dlopen("libX11-xcb.so.1", RTLD_NOW | RTLD_LOCAL);
    void *xlib = library ? dlopen("libX11.so.6", RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!xlib)
        return NULL;
    *screen = ((int (*)(void *))dlsym(xlib, "XDefaultScreen"))(display);
    return ((XcbConnection * (*)(void *)) dlsym(library, "XGetXCBConnection"))(display);
}
