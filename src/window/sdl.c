// Finds SDL2's functions, and the one setting that has to come from Xlib.
#include "window/sdl.h"

#include <dlfcn.h>
#include <stdlib.h>

static const double UNSCALED_DPI = 96;

bool sdl_load(Sdl *sdl) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
    bool found = library != NULL;
#define FIND(result, name, parameters) found = found && (sdl->name = dlsym(library, "SDL_" #name));
    SDL_FUNCTIONS(FIND)
    return found;
}

double sdl_x11_scale(void) {
    void *library = dlopen("libX11.so.6", RTLD_NOW);
    if (!library)
        return 1;
    void *(*open_display)(const char *name) = dlsym(library, "XOpenDisplay");
    char *(*get_default)(void *display, const char *program, const char *name) =
        dlsym(library, "XGetDefault");
    int (*close_display)(void *display) = dlsym(library, "XCloseDisplay");

    void *display = open_display(NULL);
    if (!display)
        return 1;
    const char *setting = get_default(display, "Xft", "dpi");
    double dpi = setting ? strtod(setting, NULL) : 0;
    close_display(display);
    return dpi > UNSCALED_DPI ? dpi / UNSCALED_DPI : 1;
}
