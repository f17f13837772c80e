// The little of XCB that is used, which is loaded when a program first asks for X. The structures are the X11
// protocol's, up to the last field that is read.
#pragma once

#include "base/basics.h"

enum {
    XCB_TRUE_COLOR = 4,
    XCB_Z_PIXMAP = 2,
    XCB_PUT_IMAGE_HEADER = 28, // Bytes, in a big request.
};

typedef struct XcbConnection XcbConnection;

typedef struct XcbCookie {
    unsigned sequence;
} XcbCookie;

typedef struct XcbIterator {
    void *data;
    int remaining, index;
} XcbIterator;

typedef struct XcbSetup {
    uint8_t before[30];
    uint8_t is_big_endian; // Of images.
} XcbSetup;

typedef struct XcbScreen {
    uint32_t before[8];
    uint32_t root_visual;
} XcbScreen;

typedef struct XcbDepth {
    uint8_t depth;
} XcbDepth;

typedef struct XcbVisual {
    uint32_t id;
    uint8_t kind, bits_per_value;
    uint16_t colormap_entries;
    uint32_t red_mask, green_mask, blue_mask, padding;
} XcbVisual;

typedef struct XcbGeometry {
    uint32_t before[4];
    uint16_t width, height;
} XcbGeometry;

typedef struct XcbWindowAttributes {
    uint32_t before[2];
    uint32_t visual;
} XcbWindowAttributes;

// X(result, name, parameters). A reply or an error is the caller's to free.
#define XCB_FUNCTIONS(X)                                                                                     \
    X(XcbConnection *, connect, (const char *name, int *screen))                                             \
    X(void, disconnect, (XcbConnection *))                                                                   \
    X(int, connection_has_error, (XcbConnection *))                                                          \
    X(int, get_file_descriptor, (XcbConnection *))                                                           \
    X(uint32_t, get_maximum_request_length, (XcbConnection *))                                               \
    X(int, flush, (XcbConnection *))                                                                         \
    X(uint32_t, generate_id, (XcbConnection *))                                                              \
    X(void *, request_check, (XcbConnection *, XcbCookie))                                                   \
    X(void, discard_reply, (XcbConnection *, unsigned sequence))                                             \
    X(const uint8_t *, get_extension_data, (XcbConnection *, void *extension))                               \
    X(const XcbSetup *, get_setup, (XcbConnection *))                                                        \
    X(XcbIterator, setup_roots_iterator, (const XcbSetup *))                                                 \
    X(void, screen_next, (XcbIterator *))                                                                    \
    X(XcbIterator, screen_allowed_depths_iterator, (const XcbScreen *))                                      \
    X(void, depth_next, (XcbIterator *))                                                                     \
    X(const XcbVisual *, depth_visuals, (const XcbDepth *))                                                  \
    X(int, depth_visuals_length, (const XcbDepth *))                                                         \
    X(XcbCookie, get_geometry, (XcbConnection *, uint32_t window))                                           \
    X(XcbGeometry *, get_geometry_reply, (XcbConnection *, XcbCookie, void **error))                         \
    X(XcbCookie, get_window_attributes, (XcbConnection *, uint32_t window))                                  \
    X(XcbWindowAttributes *, get_window_attributes_reply, (XcbConnection *, XcbCookie, void **error))        \
    X(XcbCookie, create_gc_checked,                                                                          \
      (XcbConnection *, uint32_t gc, uint32_t window, uint32_t mask, const void *values))                    \
    X(XcbCookie, free_gc_checked, (XcbConnection *, uint32_t gc))                                            \
    X(XcbCookie, put_image_checked,                                                                          \
      (XcbConnection *, uint8_t format, uint32_t window, uint32_t gc, uint16_t width, uint16_t height,       \
       int16_t x, int16_t y, uint8_t left_pad, uint8_t depth, uint32_t size, const uint8_t *data))

#define XCB_SHM_FUNCTIONS(X)                                                                                 \
    X(XcbCookie, shm_attach_fd_checked,                                                                      \
      (XcbConnection *, uint32_t segment, int32_t file, uint8_t is_read_only))                               \
    X(XcbCookie, shm_detach_checked, (XcbConnection *, uint32_t segment))                                    \
    X(XcbCookie, shm_put_image_checked,                                                                      \
      (XcbConnection *, uint32_t window, uint32_t gc, uint16_t total_width, uint16_t total_height,           \
       uint16_t from_x, uint16_t from_y, uint16_t width, uint16_t height, int16_t x, int16_t y,              \
       uint8_t depth, uint8_t format, uint8_t sends_event, uint32_t segment, uint32_t offset))

typedef struct Xcb {
#define X(result, name, parameters) result(*name) parameters;
    XCB_FUNCTIONS(X)
    XCB_SHM_FUNCTIONS(X)
#undef X
} Xcb;

// False if libxcb is not installed.
bool x11_load_xcb(Xcb *xcb);
// False unless this machine has the library, the server has the extension, and files can be sent to it.
bool x11_load_shared_memory(Xcb *xcb, XcbConnection *connection);
// The connection under Xlib's display, and its default screen. NULL if libX11-xcb is not installed.
XcbConnection *x11_connection_of(void *display, int *screen);
