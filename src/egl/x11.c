// X screens and windows, through XCB.
//
// Every request is of the checked kind, since an unchecked one's error would reach the program's Xlib
// handler, which by default ends the process. Each frame is followed by a request for the window's size: its
// reply also shows that the server is done with the frame's memory.
#include "egl/x11.h"

#include "egl/xcb.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct X11Screen {
    Xcb xcb;
    XcbConnection *connection;
    const XcbScreen *screen;
    uint32_t visual;
    uint32_t holds;
    bool owns_connection, shares_memory;
};

typedef struct Frame {
    uint8_t *memory;
    size_t capacity;
    uint32_t segment; // 0 unless the server has the memory too.
    bool is_awaited;
    XcbCookie geometry;
} Frame;

// How a visual's pixels lie in an image.
typedef struct Layout {
    Format format; // FORMAT_NONE if in no way that is known.
    uint8_t depth;
} Layout;

struct X11Window {
    X11Screen *screen;
    uint32_t id, gc;
    Layout layout;
    X11Size size, frame_size;
    bool is_gone, shares_memory;
    Frame frames[2];
    size_t next; // The frame to fill, which is the older.
};

// ---- Screens ----

static Layout layout_of(const XcbVisual *visual, uint8_t depth) {
    if (visual->kind == XCB_TRUE_COLOR && visual->red_mask == 0xff0000 && visual->blue_mask == 0xff)
        return (Layout){FORMAT_BGRA8, depth};
    if (visual->kind == XCB_TRUE_COLOR && visual->red_mask == 0xf800 && visual->blue_mask == 0x1f)
        return (Layout){FORMAT_RGB565, depth};
    return (Layout){FORMAT_NONE};
}

// Finds the visual `*id`, or if that is 0 the first of a known layout.
static Layout find_visual(const X11Screen *screen, uint32_t *id) {
    const Xcb *xcb = &screen->xcb;
    for (XcbIterator at = xcb->screen_allowed_depths_iterator(screen->screen); at.remaining;
         xcb->depth_next(&at)) {
        const XcbDepth *depth = at.data;
        const XcbVisual *visuals = xcb->depth_visuals(depth);
        for (int i = 0; i < xcb->depth_visuals_length(depth); i++) {
            Layout layout = layout_of(&visuals[i], depth->depth);
            if (layout.format && (!*id || *id == visuals[i].id)) {
                *id = visuals[i].id;
                return layout;
            }
        }
    }
    return (Layout){FORMAT_NONE};
}

// These two give the reason for a failure, or NULL.
static const char *choose_screen(X11Screen *screen, int number) {
    const Xcb *xcb = &screen->xcb;
    const XcbSetup *setup = xcb->get_setup(screen->connection);
    XcbIterator at = xcb->setup_roots_iterator(setup);
    if (number >= at.remaining)
        return "the X server has no screen of that number";
    for (int i = 0; i < number; i++)
        xcb->screen_next(&at);
    screen->screen = at.data;
    screen->visual = screen->screen->root_visual;
    if (!find_visual(screen, &screen->visual).format)
        screen->visual = 0;
    if (setup->is_big_endian || !find_visual(screen, &screen->visual).format)
        return "the X server has no little-endian TrueColor visual of 16, 24 or 32 bits";
    screen->shares_memory = x11_load_shared_memory(&screen->xcb, screen->connection);
    return NULL;
}

static const char *connect_screen(X11Screen *screen, void *native, bool is_xlib, int number) {
    if (!x11_load_xcb(&screen->xcb))
        return "X needs libxcb.so.1, which is not installed";
    int usual = 0;
    screen->owns_connection = !native;
    if (!native)
        screen->connection = screen->xcb.connect(NULL, &usual);
    else
        screen->connection = is_xlib ? x11_connection_of(native, &usual) : native;
    if (!screen->connection)
        return "an Xlib display needs libX11-xcb.so.1, which is not installed";
    if (screen->xcb.connection_has_error(screen->connection))
        return "there is no connection to the X server; check DISPLAY";
    return choose_screen(screen, number < 0 ? usual : number);
}

X11Screen *x11_open_screen(void *native, bool is_xlib, int number, const char **reason) {
    X11Screen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        *reason = "there is no memory for the display";
        return NULL;
    }
    screen->holds = 1;
    *reason = connect_screen(screen, native, is_xlib, number);
    if (!*reason)
        return screen;
    x11_drop_screen(screen);
    return NULL;
}

void x11_drop_screen(X11Screen *screen) {
    if (!screen || --screen->holds)
        return;
    if (screen->owns_connection)
        screen->xcb.disconnect(screen->connection);
    free(screen);
}

uint32_t x11_visual(const X11Screen *screen) {
    return screen->visual;
}

// ---- Frames' memory ----

static void ignore_result(const X11Screen *screen, XcbCookie request) {
    screen->xcb.discard_reply(screen->connection, request.sequence);
}

static void free_frame(const X11Screen *screen, Frame *frame) {
    if (frame->is_awaited)
        ignore_result(screen, frame->geometry);
    if (frame->segment)
        ignore_result(screen, screen->xcb.shm_detach_checked(screen->connection, frame->segment));
    if (frame->memory)
        munmap(frame->memory, frame->capacity);
    *frame = (Frame){0};
}

// Gives the segment, or 0 if the server cannot take the file. XCB closes the file either way.
static uint32_t send_file(const X11Screen *screen, int file) {
    const Xcb *xcb = &screen->xcb;
    uint32_t segment = xcb->generate_id(screen->connection);
    void *error = xcb->request_check(screen->connection,
                                     xcb->shm_attach_fd_checked(screen->connection, segment, file, true));
    bool has_failed = error != NULL;
    free(error);
    return has_failed ? 0 : segment;
}

static bool allocate_frame(X11Window *window, Frame *frame, size_t size) {
    int file = window->shares_memory ? memfd_create("rastra-frame", MFD_CLOEXEC) : -1;
    void *memory = MAP_FAILED;
    if (file < 0)
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    else if (ftruncate(file, (off_t)size) == 0)
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) {
        if (file >= 0)
            close(file);
        return false;
    }
    *frame = (Frame){memory, size, file < 0 ? 0 : send_file(window->screen, file)};
    window->shares_memory = frame->segment != 0;
    return true;
}

// ---- Windows ----

static void receive_size(X11Window *window, XcbCookie request) {
    const X11Screen *screen = window->screen;
    void *error = NULL;
    XcbGeometry *reply = screen->xcb.get_geometry_reply(screen->connection, request, &error);
    if (reply)
        window->size = (X11Size){reply->width, reply->height};
    else
        window->is_gone = true;
    free(reply);
    free(error);
}

static void await_frame(X11Window *window, Frame *frame) {
    if (frame->is_awaited)
        receive_size(window, frame->geometry);
    frame->is_awaited = false;
}

bool x11_measure_window(X11Window *window) {
    XcbCookie request = window->screen->xcb.get_geometry(window->screen->connection, window->id);
    for (size_t i = 0; i < COUNT_OF(window->frames); i++)
        await_frame(window, &window->frames[i]);
    receive_size(window, request);
    return !window->is_gone;
}

// 0 if there is no such window.
static uint32_t ask_for_visual(const X11Screen *screen, uint32_t id) {
    const Xcb *xcb = &screen->xcb;
    void *error = NULL;
    XcbWindowAttributes *reply = xcb->get_window_attributes_reply(
        screen->connection, xcb->get_window_attributes(screen->connection, id), &error);
    uint32_t visual = reply ? reply->visual : 0;
    free(reply);
    free(error);
    return visual;
}

X11Result x11_open_window(X11Screen *screen, uint32_t id, X11Window **opened) {
    X11Window window = {screen, id, .shares_memory = screen->shares_memory};
    uint32_t visual = ask_for_visual(screen, id);
    if (!visual || !x11_measure_window(&window))
        return X11_NO_WINDOW;
    window.layout = find_visual(screen, &visual);
    if (!window.layout.format)
        return X11_ODD_VISUAL;
    *opened = malloc(sizeof window);
    if (!*opened)
        return X11_NO_MEMORY;
    window.gc = screen->xcb.generate_id(screen->connection);
    ignore_result(screen, screen->xcb.create_gc_checked(screen->connection, window.gc, id, 0, NULL));
    screen->holds++;
    **opened = window;
    return X11_SUCCESS;
}

void x11_close_window(X11Window *window) {
    if (!window)
        return;
    X11Screen *screen = window->screen;
    for (size_t i = 0; i < COUNT_OF(window->frames); i++)
        free_frame(screen, &window->frames[i]);
    ignore_result(screen, screen->xcb.free_gc_checked(screen->connection, window->gc));
    screen->xcb.flush(screen->connection);
    x11_drop_screen(screen);
    free(window);
}

uint32_t x11_window_id(const X11Window *window) {
    return window->id;
}

X11Size x11_window_size(const X11Window *window) {
    return window->size;
}

// ---- Frames ----

static size_t frame_stride(const X11Window *window) {
    return align_up((size_t)window->frame_size.width * format_info(window->layout.format)->size,
                    sizeof(uint32_t));
}

X11Result x11_begin_frame(X11Window *window, X11Size size, Pixels *rows) {
    Frame *frame = &window->frames[window->next];
    await_frame(window, frame);
    if (window->is_gone)
        return X11_NO_WINDOW;
    window->frame_size = size;
    size_t needed = frame_stride(window) * (size_t)size.height;
    if (needed > frame->capacity || needed < frame->capacity / 4) {
        free_frame(window->screen, frame);
        if (!allocate_frame(window, frame, needed))
            return X11_NO_MEMORY;
    }
    *rows = (Pixels){frame->memory, (ptrdiff_t)frame_stride(window), window->layout.format};
    return X11_SUCCESS;
}

// In bands, each as tall as one request can carry.
static void send_rows(const X11Window *window, const uint8_t *rows) {
    const X11Screen *screen = window->screen;
    size_t stride = frame_stride(window), height = (size_t)window->frame_size.height;
    size_t room =
        sizeof(uint32_t) * screen->xcb.get_maximum_request_length(screen->connection) - XCB_PUT_IMAGE_HEADER;
    size_t band = CLAMP(room / stride, 1, height);
    for (size_t y = 0; y < height; y += band) {
        size_t count = MIN(band, height - y);
        ignore_result(screen, screen->xcb.put_image_checked(
                                  screen->connection, XCB_Z_PIXMAP, window->id, window->gc,
                                  (uint16_t)window->frame_size.width, (uint16_t)count, 0, (int16_t)y, 0,
                                  window->layout.depth, (uint32_t)(count * stride), rows + y * stride));
    }
}

static void send_segment(const X11Window *window, uint32_t segment) {
    const X11Screen *screen = window->screen;
    uint16_t width = (uint16_t)window->frame_size.width, height = (uint16_t)window->frame_size.height;
    ignore_result(screen, screen->xcb.shm_put_image_checked(
                              screen->connection, window->id, window->gc, width, height, 0, 0, width, height,
                              0, 0, window->layout.depth, XCB_Z_PIXMAP, false, segment, 0));
}

void x11_end_frame(X11Window *window) {
    const X11Screen *screen = window->screen;
    Frame *frame = &window->frames[window->next];
    if (frame->segment)
        send_segment(window, frame->segment);
    else
        send_rows(window, frame->memory);
    frame->geometry = screen->xcb.get_geometry(screen->connection, window->id);
    frame->is_awaited = true;
    screen->xcb.flush(screen->connection);
    window->next = (window->next + 1) % COUNT_OF(window->frames);
}
