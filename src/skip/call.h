// One call of the device that changes something, as data: it can be saved, and made later.
#pragma once

#include "device/device.h"

// The device as it was before skipping began.
typedef struct SkipDevice {
    Device *device;
    const DeviceFunctions *functions;
    // The number of the last draw that it made. 0 if that was not as its caller gave it, or is not known.
    uint64_t last_draw;
} SkipDevice;

typedef enum SkipCallKind {
    SKIP_WRITE_BUFFER,
    SKIP_WRITE_IMAGE,
    SKIP_COPY_IMAGE,
    SKIP_BLIT,
    SKIP_MIPMAPS,
    SKIP_CLEAR,
    SKIP_DRAW,
} SkipCallKind;

typedef struct SkipDraw {
    const DeviceState *state; // NULL once saved: the state is then in `saved`.
    const void *saved;
    const GlslProgram *source;
    DeviceDraw draw;
    uint64_t number;  // Counts the caller's draws from 1.
    uint32_t changes; // Since the draw with the number before.
    bool covers;      // It is sure to reach every sample that its viewport and scissor allow.
    bool only_captures;
} SkipDraw;

typedef struct SkipCall {
    SkipCallKind kind;
    union {
        struct {
            DeviceBuffer *buffer;
            uint32_t offset;
            Bytes data;
        } write_buffer;
        struct {
            DeviceSurface to;
            Rect area;
            Pixels from;
            AlphaChange alpha;
        } write_image;
        struct {
            DeviceSurface to;
            int32_t x, y;
            DeviceSurface from;
            Rect area;
        } copy_image;
        DeviceBlit blit;
        struct {
            DeviceImage *image;
            uint32_t base_level, last_level;
        } mipmaps;
        struct {
            const DeviceTargets *targets;
            DeviceClear values;
        } clear;
        SkipDraw draw;
    };
} SkipCall;

// How many bytes skip_save_call needs.
size_t skip_saved_size(const SkipCall *call);
// Copies all that the call borrows from its caller into `storage`, which is aligned for a pointer.
void skip_save_call(SkipCall *call, void *storage);
// Saved or not. False if there is no memory.
bool skip_make_call(SkipDevice *inner, const SkipCall *call);
