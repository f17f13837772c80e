// Makes and releases the device's storage.
#include "gl/context.h"

DeviceBuffer *gl_create_device_buffer(GlContext *gl, uint32_t size) {
    DeviceBuffer *buffer = gl->device->functions->create_buffer(gl->device, size);
    if (buffer)
        gl->shared->memory_size += size;
    return buffer;
}

void gl_release_device_buffer(GlContext *gl, DeviceBuffer *buffer) {
    gl_touch(gl, GL_BUFFER_USES);
    if (!buffer)
        return;
    gl->shared->memory_size -= buffer->size;
    gl->device->functions->release_buffer(gl->device, buffer);
}

// Of level 0: the rest add a third at most, and often are never touched.
static size_t image_size(const ImageShape *shape) {
    size_t pixel_size = format_info(format_info(shape->format)->storage)->size;
    return pixel_size * shape->width * shape->height * shape->layers * shape->samples;
}

DeviceImage *gl_create_image(GlContext *gl, ImageShape shape) {
    DeviceImage *image = gl->device->functions->create_image(gl->device, &shape);
    if (image)
        gl->shared->memory_size += image_size(&image->shape);
    return image;
}

void gl_release_image(GlContext *gl, DeviceImage *image) {
    gl_touch(gl, CHANGED_TEXTURES | CHANGED_TARGETS);
    if (!image)
        return;
    gl->shared->memory_size -= image_size(&image->shape);
    gl->device->functions->release_image(gl->device, image);
}

void gl_move_image(GlContext *to, GlContext *from, DeviceImage *image) {
    if (!image)
        return;
    from->shared->memory_size -= image_size(&image->shape);
    to->shared->memory_size += image_size(&image->shape);
    to->device->functions->adopt_image(to->device, image);
}

bool gl_image_memory_error(GlContext *gl, uint32_t width, uint32_t height) {
    return gl_error(gl, GL_OUT_OF_MEMORY,
                    "there is no memory for an image of %u by %u pixels, or it is past the limit of 16 GiB",
                    width, height);
}
