#include "fuzz/small_device.h"

#include "base/check.h"

enum {
    MOST_BUFFER_BYTES = 1 << 20,
    MOST_VERTICES = 96,
    MOST_INSTANCES = 4,
};

static DeviceFunctions own;

static DeviceImage *create_small_image(Device *device, const ImageShape *shape) {
    return (uint64_t)shape->width * shape->height * shape->layers <= MOST_TEXELS
               ? own.create_image(device, shape)
               : NULL;
}

static DeviceBuffer *create_small_buffer(Device *device, uint32_t size) {
    return size <= MOST_BUFFER_BYTES ? own.create_buffer(device, size) : NULL;
}

// A draw that failed would do so later while frames are skipped, and so change the results.
static bool draw_little(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *draw) {
    DeviceDraw little = *draw;
    little.count = MIN(draw->count, MOST_VERTICES);
    little.instances = MIN(draw->instances, MOST_INSTANCES);
    return own.draw(device, state, changes, &little);
}

Device *shrink_device(Device *device) {
    static DeviceFunctions functions;
    assert_non_null(device);
    functions = own = *device->functions;
    functions.create_image = create_small_image;
    functions.create_buffer = create_small_buffer;
    functions.draw = draw_little;
    device->functions = &functions;
    return device;
}
