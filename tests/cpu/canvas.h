// A CPU device with targets and a default state, for tests to draw on. It frees whatever it made.
#pragma once

#include "base/array.h"
#include "base/check.h"
#include "cpu/cpu.h"

typedef struct CanvasOptions {
    uint32_t width, height;
    Format format; // RGBA8 unless given.
    bool multisample;
    bool is_texture;
    const CpuOptions *cpu; // The best instruction set and three threads, unless given.
} CanvasOptions;

typedef struct Canvas {
    Device *device;
    const DeviceFunctions *call;
    DeviceState state;
    uint32_t uniforms[256];
    uint8_t (*pixels)[4]; // After canvas_read.
    bool is_driver;       // tests/gpu has put the GPU device in the CPU's place.

    Arena arena;
    ARRAY(DeviceBuffer *) buffers;
    ARRAY(DeviceImage *) images;
    ARRAY(DeviceProgram *) programs;
} Canvas;

Canvas *canvas_open(CanvasOptions options);
void canvas_close(Canvas *canvas);

DeviceBuffer *canvas_buffer(Canvas *canvas, const void *data, size_t size);
DeviceImage *canvas_image(Canvas *canvas, ImageShape shape);
// Makes the program current. Attributes named a0, a1 and so on get those locations, floats are highp, and
// every extension is enabled.
DeviceProgram *canvas_program(Canvas *canvas, const char *vertex, const char *fragment);
// The same in GLSL ES 3.00, where ints are highp too.
DeviceProgram *canvas_program_300(Canvas *canvas, const char *vertex, const char *fragment);
DeviceProgram *canvas_capturing_program(Canvas *canvas, const char *vertex, const char *fragment,
                                        GlslLinkOptions captures);
// The current program's words for a uniform.
float *canvas_uniform(Canvas *canvas, const char *name);
// Feeds an attribute `count` vectors of `size` floats.
void canvas_attribute(Canvas *canvas, uint32_t location, const void *floats, uint8_t size, size_t count);
// Gives sampler 0 a square of random texels that repeats, with levels down to 1 by 1, filtered linearly.
void canvas_bind_noise(Canvas *canvas, Dice *dice, uint32_t last_level);

void canvas_clear(Canvas *canvas, float red, float green, float blue, float alpha);
void canvas_submit(Canvas *canvas, DeviceDraw draw);
void canvas_draw(Canvas *canvas, DrawMode mode, uint32_t count);
// Draws a strip over the whole viewport, as attribute 0.
void canvas_cover(Canvas *canvas);
// Makes each draw add to the colour.
void canvas_add_colors(Canvas *canvas);

void canvas_read(Canvas *canvas);
const uint8_t *canvas_pixel(const Canvas *canvas, int32_t x, int32_t y);
// All pixels as RGBA floats, until the canvas closes.
float (*canvas_read_floats(Canvas *canvas))[4];

// Passes a0 on as the position, and a1 as the varying v.
extern const char *const PLAIN_VERTEX_SHADER;
