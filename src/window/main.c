// rastra-window is the window of `rastra view`. It shows the pictures that come on its standard input, and
// tells of the mouse and the keyboard on its standard output; js/view/window.js is at the other end. Being a
// process of its own, it answers the desktop whatever the page is doing. It ends when its input does, or when
// it is closed.
//
// A command is a WindowCommand and its bytes. An event is one of these lines, with places and sizes in the
// desktop's points:
//
//     screen WIDTH HEIGHT SCALE          once, first: the room for a window, and the points to a CSS pixel
//     size WIDTH HEIGHT PIXEL_WIDTH PIXEL_HEIGHT
//     move X Y | leave | wheel RIGHT UP  the wheel counts notches
//     press BUTTON CLICKS | release BUTTON CLICKS
//     down SCANCODE SYMBOL MODIFIERS | up SCANCODE SYMBOL MODIFIERS
//     text TEXT                          what the last key has typed
//     shown                              the last picture is on the screen
#include "window/sdl.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_NO_SDL = 3,
    EXIT_NO_DISPLAY = 4
};

typedef enum WindowVerb {
    WINDOW_RESIZE, // To so many points. The first one shows the window.
    WINDOW_TITLE,  // The bytes are UTF-8.
    WINDOW_SHOW,   // The bytes are blue, green, red and one unused for each pixel, top row first.
} WindowVerb;

typedef struct WindowCommand {
    uint32_t verb, width, height, size;
    char bytes[]; // With a zero after them, which is not sent.
} WindowCommand;

typedef struct Window {
    Sdl sdl;
    SdlWindow *frame;
    SdlRenderer *renderer;
    SdlTexture *picture;
    SdlRect area; // The picture's.
} Window;

// The environment overrides each of these.
static const struct {
    const char *name, *value;
} HINTS[] = {
    {"SDL_VIDEODRIVER", "x11,wayland"},
    {"SDL_APP_NAME", "Rastra"},
    // SDL's defaults are for games.
    {"SDL_NO_SIGNAL_HANDLERS", "1"},
    {"SDL_VIDEO_ALLOW_SCREENSAVER", "1"},
    {"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"},
    {"SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"},
    {"SDL_MOUSE_DOUBLE_CLICK_RADIUS", "4"},
};

static int fail(int status, const char *reason) {
    fprintf(stderr, "%s\n", reason);
    return status;
}

// A thread of its own, since SDL cannot wait for a descriptor. Each command becomes an event that owns it.
static void *read_commands(void *context) {
    const Sdl *sdl = context;
    for (WindowCommand head; fread(&head, sizeof head, 1, stdin) == 1;) {
        WindowCommand *command = malloc(sizeof head + head.size + 1);
        if (!command || fread(command->bytes, 1, head.size, stdin) != head.size) {
            free(command);
            break;
        }
        *command = head;
        command->bytes[head.size] = '\0';
        sdl->PushEvent(&(SdlEvent){.user = {.head.type = SDL_USEREVENT, .data = command}});
    }
    sdl->PushEvent(&(SdlEvent){.head.type = SDL_QUIT});
    return NULL;
}

static void tell_size(const Window *window) {
    int width, height, pixel_width, pixel_height;
    window->sdl.GetWindowSize(window->frame, &width, &height);
    window->sdl.GetRendererOutputSize(window->renderer, &pixel_width, &pixel_height);
    printf("size %d %d %d %d\n", width, height, pixel_width, pixel_height);
}

// A picture is never stretched: while the window grows, the rest is white.
static void repaint(const Window *window) {
    const Sdl *sdl = &window->sdl;
    int width, height;
    sdl->GetRendererOutputSize(window->renderer, &width, &height);
    if (width > window->area.width || height > window->area.height)
        sdl->RenderClear(window->renderer);
    if (window->picture)
        sdl->RenderCopy(window->renderer, window->picture, NULL, &window->area);
    sdl->RenderPresent(window->renderer);
}

static void show(Window *window, int width, int height, const void *pixels) {
    const Sdl *sdl = &window->sdl;
    if (width != window->area.width || height != window->area.height) {
        if (window->picture)
            sdl->DestroyTexture(window->picture);
        window->picture = sdl->CreateTexture(window->renderer, SDL_PIXELFORMAT_XRGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, width, height);
        window->area = (SdlRect){.width = width, .height = height};
    }
    if (window->picture)
        sdl->UpdateTexture(window->picture, NULL, pixels, width * 4);
    repaint(window);
    puts("shown");
}

static void obey(Window *window, const WindowCommand *command) {
    switch ((WindowVerb)command->verb) {
    case WINDOW_RESIZE:
        window->sdl.SetWindowSize(window->frame, command->width, command->height);
        window->sdl.ShowWindow(window->frame);
        tell_size(window);
        break;
    case WINDOW_TITLE:
        window->sdl.SetWindowTitle(window->frame, command->bytes);
        break;
    case WINDOW_SHOW:
        show(window, command->width, command->height, command->bytes);
        break;
    }
}

static void handle_window_event(const Window *window, int event) {
    if (event == SDL_WINDOWEVENT_EXPOSED)
        repaint(window);
    else if (event == SDL_WINDOWEVENT_SIZE_CHANGED)
        tell_size(window);
    else if (event == SDL_WINDOWEVENT_LEAVE)
        puts("leave");
}

static void handle(Window *window, const SdlEvent *event) {
    uint32_t type = event->head.type;
    switch (type) {
    case SDL_USEREVENT:
        obey(window, event->user.data);
        free(event->user.data);
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(window, event->window.event);
        break;
    case SDL_MOUSEMOTION:
        printf("move %d %d\n", event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        printf("%s %d %d\n", type == SDL_MOUSEBUTTONUP ? "release" : "press", event->button.button,
               event->button.clicks);
        break;
    case SDL_MOUSEWHEEL:
        printf("wheel %f %f\n", event->wheel.precise_x, event->wheel.precise_y);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        printf("%s %d %d %d\n", type == SDL_KEYUP ? "up" : "down", event->key.scancode, event->key.symbol,
               event->key.modifiers);
        break;
    case SDL_TEXTINPUT:
        printf("text %.*s\n", (int)strcspn(event->text.text, "\r\n"), event->text.text);
        break;
    default:
        break;
    }
}

// Events that came together leave in one write, so a key arrives with its text.
static void run(Window *window) {
    for (SdlEvent event; fflush(stdout) == 0 && window->sdl.WaitEvent(&event);) {
        do {
            if (event.head.type == SDL_QUIT)
                return;
            handle(window, &event);
        } while (window->sdl.PollEvent(&event));
    }
}

// Gives an exit status.
static int open_window(Window *window) {
    Sdl *sdl = &window->sdl;
    if (!sdl_load(sdl))
        return fail(EXIT_NO_SDL, dlerror());
    for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++)
        sdl->SetHint(HINTS[i].name, HINTS[i].value);
    if (sdl->Init(SDL_INIT_VIDEO) != 0)
        return fail(EXIT_NO_DISPLAY, sdl->GetError());

    const char *driver = sdl->GetCurrentVideoDriver();
    bool is_x11 = strcmp(driver, "x11") == 0;
    if (!is_x11 && strcmp(driver, "wayland") != 0)
        return fail(EXIT_NO_DISPLAY, "SDL has found neither X11 nor Wayland");
    if (is_x11) {
        // X takes pixels through shared memory. OpenGL would be slow to start, and emulated without a GPU.
        sdl->SetHint("SDL_RENDER_DRIVER", "software");
        sdl->SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }

    SdlRect room;
    uint32_t flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->frame = sdl->CreateWindow("", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 800, 600, flags);
    window->renderer = window->frame ? sdl->CreateRenderer(window->frame, -1, 0) : NULL;
    if (!window->renderer || sdl->GetDisplayUsableBounds(0, &room) != 0)
        return fail(EXIT_FAILURE, sdl->GetError());
    sdl->SetRenderDrawColor(window->renderer, 255, 255, 255, 255);
    printf("screen %d %d %f\n", room.width, room.height, is_x11 ? sdl_x11_scale() : 1);
    return EXIT_SUCCESS;
}

int main(void) {
    Window window = {0};
    int status = open_window(&window);
    if (status != EXIT_SUCCESS)
        return status;

    pthread_t reader;
    if (pthread_create(&reader, NULL, read_commands, &window.sdl) != 0)
        return fail(EXIT_FAILURE, "cannot start a thread");
    run(&window);
    // The reader may still be using SDL and holding stdin's lock, so nothing is tidied up.
    _exit(EXIT_SUCCESS);
}
