// Makes and releases the device's storage.
#include "gl/context.h"

#include <stdio.h>

enum {
    // What a device is taken to round an image's sides up to, so that thin ones are not counted as nothing.
    ROW_PIXELS = 16,
    TILE_PIXELS_ALONG = 64,
};

bool gl_has_room(GlContext *gl, size_t size) {
    gl->is_at_memory_limit = !range_fits((int64_t)gl->shared->memory_size, size, gl->options.memory_limit);
    return !gl->is_at_memory_limit;
}

DeviceBuffer *gl_create_device_buffer(GlContext *gl, uint32_t size) {
    DeviceBuffer *buffer =
        gl_has_room(gl, size) ? gl->device->functions->create_buffer(gl->device, size) : NULL;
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

// Further levels add a third.
static size_t image_size(const ImageShape *shape) {
    size_t pixel_size = format_info(format_info(shape->format)->storage)->size;
    size_t pixels = shape->is_texture ? align_up(shape->width, ROW_PIXELS) * (shape->height + 2)
                                      : align_up(shape->width, TILE_PIXELS_ALONG) *
                                            align_up(shape->height, TILE_PIXELS_ALONG);
    size_t size = pixel_size * pixels * shape->layers * shape->samples;
    return shape->levels > 1 ? size + size / 3 : size;
}

DeviceImage *gl_create_image(GlContext *gl, ImageShape shape) {
    DeviceImage *image =
        gl_has_room(gl, image_size(&shape)) ? gl->device->functions->create_image(gl->device, &shape) : NULL;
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
    char what[96];
    (void)snprintf(what, sizeof what, "an image of %u by %u pixels%s", width, height,
                   gl->is_at_memory_limit ? "" : ", or it is past the limit of 16 GiB");
    return gl_memory_error(gl, what);
}
