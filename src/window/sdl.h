// The part of SDL2 that the window uses. It is declared here and loaded at run time, so that Rastra builds
// and renders without SDL. The numbers and layouts are those of SDL2's binary interface, which only grows.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SDL_INIT_VIDEO = 0x20,
    SDL_WINDOWPOS_UNDEFINED = 0x1FFF0000,
    SDL_WINDOW_HIDDEN = 0x8,
    SDL_WINDOW_RESIZABLE = 0x20,
    SDL_WINDOW_ALLOW_HIGHDPI = 0x2000,
    SDL_PIXELFORMAT_XRGB8888 = 0x16161804,
    SDL_TEXTUREACCESS_STREAMING = 1,
};

typedef enum SdlEventType {
    SDL_QUIT = 0x100,
    SDL_WINDOWEVENT = 0x200,
    SDL_KEYDOWN = 0x300,
    SDL_KEYUP = 0x301,
    SDL_TEXTINPUT = 0x303,
    SDL_MOUSEMOTION = 0x400,
    SDL_MOUSEBUTTONDOWN = 0x401,
    SDL_MOUSEBUTTONUP = 0x402,
    SDL_MOUSEWHEEL = 0x403,
    SDL_USEREVENT = 0x8000,
} SdlEventType;

enum {
    SDL_WINDOWEVENT_EXPOSED = 3,
    SDL_WINDOWEVENT_SIZE_CHANGED = 6,
    SDL_WINDOWEVENT_LEAVE = 11,
};

typedef struct SdlWindow SdlWindow;
typedef struct SdlRenderer SdlRenderer;
typedef struct SdlTexture SdlTexture;

typedef struct SdlRect {
    int x, y, width, height;
} SdlRect;

typedef struct SdlEventHead {
    uint32_t type, timestamp, window;
} SdlEventHead;

typedef union SdlEvent {
    SdlEventHead head;
    struct {
        SdlEventHead head;
        uint8_t event;
    } window;
    struct {
        SdlEventHead head;
        uint8_t state, repeat;
        int32_t scancode, symbol;
        uint16_t modifiers;
    } key;
    struct {
        SdlEventHead head;
        char text[32];
    } text;
    struct {
        SdlEventHead head;
        uint32_t mouse, state;
        int32_t x, y;
    } motion;
    struct {
        SdlEventHead head;
        uint32_t mouse;
        uint8_t button, state, clicks;
        int32_t x, y;
    } button;
    struct {
        SdlEventHead head;
        uint32_t mouse;
        int32_t x, y;
        uint32_t direction;
        float precise_x, precise_y; // Since 2.0.18.
    } wheel;
    struct {
        SdlEventHead head;
        int32_t code;
        void *data;
    } user;
    uint8_t padding[56];
} SdlEvent;

// Each is named without its `SDL_`.
#define SDL_FUNCTIONS(X)                                                                                     \
    X(int, Init, (uint32_t subsystems))                                                                      \
    X(const char *, GetError, (void))                                                                        \
    X(int, SetHint, (const char *name, const char *value))                                                   \
    X(const char *, GetCurrentVideoDriver, (void))                                                           \
    X(int, GetDisplayUsableBounds, (int display, SdlRect *bounds))                                           \
    X(SdlWindow *, CreateWindow, (const char *title, int x, int y, int width, int height, uint32_t flags))   \
    X(void, ShowWindow, (SdlWindow *))                                                                       \
    X(void, SetWindowTitle, (SdlWindow *, const char *title))                                                \
    X(void, SetWindowSize, (SdlWindow *, int width, int height))                                             \
    X(void, GetWindowSize, (SdlWindow *, int *width, int *height))                                           \
    X(SdlRenderer *, CreateRenderer, (SdlWindow *, int driver, uint32_t flags))                              \
    X(int, GetRendererOutputSize, (SdlRenderer *, int *width, int *height))                                  \
    X(int, SetRenderDrawColor, (SdlRenderer *, uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha))     \
    X(int, RenderClear, (SdlRenderer *))                                                                     \
    X(int, RenderCopy, (SdlRenderer *, SdlTexture *, const SdlRect *from, const SdlRect *to))                \
    X(void, RenderPresent, (SdlRenderer *))                                                                  \
    X(SdlTexture *, CreateTexture, (SdlRenderer *, uint32_t format, int access, int width, int height))      \
    X(int, UpdateTexture, (SdlTexture *, const SdlRect *area, const void *pixels, int pitch))                \
    X(void, DestroyTexture, (SdlTexture *))                                                                  \
    X(int, WaitEvent, (SdlEvent *))                                                                          \
    X(int, PollEvent, (SdlEvent *))                                                                          \
    X(int, PushEvent, (SdlEvent *))

#define SDL_DECLARE_FUNCTION(result, name, parameters) result(*name) parameters;

typedef struct Sdl {
    SDL_FUNCTIONS(SDL_DECLARE_FUNCTION)
} Sdl;

// On failure dlerror says why. The library stays loaded.
bool sdl_load(Sdl *sdl);

// The scale that an X11 desktop asks of its programs, of which SDL2 does not tell. It is 1 if none is set.
double sdl_x11_scale(void);
