// What the state tracker asks of whatever draws. One device serves the contexts that share objects,
// on one thread at a time.
//
// A device may put work off, but behaves as if each call had finished in order: arguments may change and
// objects may be released as soon as it returns. Arguments are valid, so the only failures are running out
// of memory and the loss of the whole device. Without memory a call gives NULL or false, and has changed
// nothing, unless it has drawn the start of a long draw. One that cannot say so sets `has_dropped_work`.
#pragma once

#include "device/abilities.h"
#include "device/state.h"
#include "format/convert.h"

// Its contents start as zeros.
struct DeviceBuffer {
    uint32_t size;
};

typedef struct ImageShape {
    Format format;
    uint32_t width, height; // Of level 0; not empty. Each level is half the last, rounded down, at least 1.
    uint32_t layers;        // 6 for a cube. Those of a 3D texture are halved like the rest.
    uint32_t levels;
    uint32_t samples; // 1 or, but for integer formats, DEVICE_SAMPLES.
    // Only such an image can be written to or sampled, or have several levels or layers. Others, the
    // drawing buffer and renderbuffers, are faster to draw to.
    bool is_texture;
    GlslTextureKind kind;
} ImageShape;

// Its shape never changes. Colour and stencil start as 0, and depth as 1. Colour takes memory as it is
// touched, so levels that are never used cost little.
struct DeviceImage {
    ImageShape shape;
};

struct DeviceQuery {
    // The samples that passed the tests; up to date after finish_query. A device that cannot count gives 1.
    uint64_t samples;
};

struct DeviceProgram {
    const GlslProgram *source;
    size_t size; // About how many bytes its code takes, or 0 if that is not known.
};

typedef enum DeviceLoss {
    DEVICE_NOT_LOST,
    DEVICE_LOST_TO_LOOP,    // A shader's loop ran past the budget.
    DEVICE_LOST_TO_TIMEOUT, // One draw took longer than allowed.
    DEVICE_LOST_TO_MEMORY,  // Work that was put off could not be done.
    DEVICE_LOST_TO_DRIVER,  // The GPU was reset, or its driver refused some work.
} DeviceLoss;

typedef struct Device Device;

typedef struct DeviceFunctions {
    // Every object has been released. Work that was put off is dropped.
    void (*destroy)(Device *device);

    // `size` is below 2^31.
    DeviceBuffer *(*create_buffer)(Device *device, uint32_t size);
    void (*write_buffer)(Device *device, DeviceBuffer *buffer, uint32_t offset, Bytes data);
    // The contents, until the next write.
    const void *(*read_buffer)(Device *device, DeviceBuffer *buffer);
    // The contents, to change in place until the next draw.
    void *(*edit_buffer)(Device *device, DeviceBuffer *buffer);
    void (*release_buffer)(Device *device, DeviceBuffer *buffer);

    DeviceImage *(*create_image)(Device *device, const ImageShape *shape);
    // Areas lie within their surfaces. A write takes colour, or depth and stencil; a read gives colour.
    // Reading a multisampled surface averages its colour's samples. A copy is a read into a texture, and its
    // two areas do not overlap; between textures of one format it moves depth and stencil too.
    void (*write_image)(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha);
    void (*read_image)(Device *device, DeviceSurface from, Rect area, Pixels to);
    void (*copy_image)(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from, Rect area);
    bool (*blit)(Device *device, const DeviceBlit *blit);
    // Fills the levels after `base_level`, up to `last_level`, in every layer.
    void (*generate_mipmaps)(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level);
    void (*release_image)(Device *device, DeviceImage *image);
    // Takes over an image that is no texture from another device with the same functions, which has finished
    // its work. NULL if images cannot move.
    void (*adopt_image)(Device *device, DeviceImage *image);

    // `source` must last until release_program. Fails, too, if the program is too large to compile.
    DeviceProgram *(*create_program)(Device *device, const GlslProgram *source);
    void (*release_program)(Device *device, DeviceProgram *program);

    // A query serves for one result.
    DeviceQuery *(*create_query)(Device *device);
    void (*finish_query)(Device *device, DeviceQuery *query);
    void (*release_query)(Device *device, DeviceQuery *query);

    bool (*clear)(Device *device, const DeviceTargets *targets, const DeviceClear *clear);
    // `changes` has a DeviceChange for each part of the state that was touched since the last draw that
    // succeeded. Writing to a buffer or an image changes no state.
    bool (*draw)(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw);
    // Does all work that was put off.
    void (*finish)(Device *device);
} DeviceFunctions;

struct Device {
    const DeviceFunctions *functions;
    char renderer[160]; // For GL_RENDERER.
    DeviceAbilities abilities;
    const char *refusal; // Why the last create_program failed, if not for its size. Else NULL.
    uint32_t threads;    // Of base/pool.h, that its caller may use to prepare pixels. 0 is as 1.

    size_t working_size; // About how many bytes it holds besides its objects.
    // Some draws or a read were left out for lack of memory. The device goes on, and its caller clears this.
    bool has_dropped_work;

    // Any call that does work may set these. A lost device draws nothing more, and stays safe to call.
    DeviceLoss loss;
    GlslStage loop_stage; // Where the endless loop is.
    uint32_t loop_line;
};
