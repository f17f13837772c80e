// Shows pictures in X windows. A frame goes through shared memory (MIT-SHM) if the server is on this machine,
// and else down the connection.
//
// A screen's functions are called under EGL's lock. A window is used by one thread at a time.
#pragma once

#include "format/convert.h"

typedef struct X11Screen X11Screen;
typedef struct X11Window X11Window;

typedef enum X11Result {
    X11_SUCCESS,
    X11_NO_WINDOW,
    X11_ODD_VISUAL,
    X11_NO_MEMORY,
} X11Result;

typedef struct X11Size {
    int32_t width, height;
} X11Size;

// `native` is Xlib's Display or an xcb_connection_t, or NULL to connect to DISPLAY. `number` may be -1 for
// the default. NULL, with a sentence in `reason`, on failure.
X11Screen *x11_open_screen(void *native, bool is_xlib, int number, const char **reason);
// Its windows keep it open. Takes NULL.
void x11_drop_screen(X11Screen *screen);
// The one for programs to make their windows with.
uint32_t x11_visual(const X11Screen *screen);

X11Result x11_open_window(X11Screen *screen, uint32_t id, X11Window **opened);
// Takes NULL.
void x11_close_window(X11Window *window);
uint32_t x11_window_id(const X11Window *window);
// As it was last heard. Each frame brings news of it, two frames late.
X11Size x11_window_size(const X11Window *window);
// Waits for the server to say what it is now. False if the window is gone.
bool x11_measure_window(X11Window *window);

// Gives rows to fill, top row first. The server can meanwhile still be reading the last frame's.
X11Result x11_begin_frame(X11Window *window, X11Size size, Pixels *rows);
void x11_end_frame(X11Window *window);
