// The device's buffers and images, made and released with the context's count of memory kept right.
#pragma once

#include "gl/gl.h"

// Whether the context's limit leaves room for this many more bytes. It makes no finding.
bool gl_has_room(GlContext *gl, size_t size);

// Both give NULL if there is no memory or no room, and make no finding.
DeviceBuffer *gl_create_device_buffer(GlContext *gl, uint32_t size);
DeviceImage *gl_create_image(GlContext *gl, ImageShape shape);

// Both take NULL, and mark as stale whatever might still point at the storage.
void gl_release_device_buffer(GlContext *gl, DeviceBuffer *buffer);
void gl_release_image(GlContext *gl, DeviceImage *image);

// Between devices that have adopt_image, once the first has finished. Takes NULL.
void gl_move_image(GlContext *to, GlContext *from, DeviceImage *image);

// As GL counts them: 0 if it is not multisampled.
static inline uint32_t gl_image_samples(const DeviceImage *image) {
    return image->shape.samples > 1 ? image->shape.samples : 0;
}

// OUT_OF_MEMORY for an image of this size. Always false.
bool gl_image_memory_error(GlContext *gl, uint32_t width, uint32_t height);
