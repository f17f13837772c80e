// A window system's surfaces: pictures that belong to no context, and are the default framebuffer of
// whichever one is current with them.
#include "gl/context.h"

#include <stdlib.h>

struct GlSurface {
    GlRenderbuffer color, depth_stencil;
    uint32_t samples;
};

static void release_images(GlContext *gl, const GlSurface *surface) {
    gl_release_image(gl, surface->color.image);
    gl_release_image(gl, surface->depth_stencil.image);
}

// Gives `fresh` blank images of the formats that `model` has.
static bool allocate(GlContext *gl, GlSurface *fresh, const GlSurface *model, uint32_t width,
                     uint32_t height) {
    const GlFormat *other = model->depth_stencil.format;
    width = CLAMP(width, 1, gl_abilities(gl)->size);
    height = CLAMP(height, 1, gl_abilities(gl)->size);
    *fresh = (GlSurface){.samples = model->samples};
    if (gl_define_renderbuffer(gl, &fresh->color, model->color.format, width, height, model->samples) &&
        (!other || gl_define_renderbuffer(gl, &fresh->depth_stencil, other, width, height, model->samples)))
        return true;
    release_images(gl, fresh);
    return false;
}

GlSurface *gl_create_surface(GlContext *gl, GlSurfaceShape shape) {
    GlSurface model = {.color.format = gl_find_renderbuffer_format(shape.color),
                       .depth_stencil.format = gl_find_renderbuffer_format(shape.depth_stencil),
                       .samples = shape.is_multisampled ? DEVICE_SAMPLES : 1};
    GlSurface *surface = malloc(sizeof *surface);
    if (surface && allocate(gl, surface, &model, shape.width, shape.height))
        return surface;
    free(surface);
    return NULL;
}

void gl_destroy_surface(GlContext *gl, GlSurface *surface) {
    release_images(gl, surface);
    free(surface);
}

bool gl_resize_surface(GlContext *gl, GlSurface *surface, uint32_t width, uint32_t height) {
    GlSurface fresh;
    if (!allocate(gl, &fresh, surface, width, height))
        return false;
    release_images(gl, surface);
    *surface = fresh;
    return true;
}

static Rect whole_area(const GlSurface *surface) {
    return (Rect){0, 0, (int32_t)surface->color.width, (int32_t)surface->color.height};
}

// By way of memory and a texture, since only a texture can be written to.
static bool copy_color(GlContext *to, const GlSurface *fresh, GlContext *from, const GlSurface *old) {
    Rect area = whole_area(old);
    ImageShape shape = old->color.image->shape;
    shape.is_texture = true;
    ptrdiff_t stride = (ptrdiff_t)area.width * format_info(shape.format)->size;
    Pixels rows = {calloc((size_t)area.height, (size_t)stride), stride, shape.format};
    DeviceSurface texture = {rows.data ? gl_create_image(to, shape) : NULL};
    bool is_copied = texture.image != NULL;
    if (is_copied) {
        from->device->functions->read_image(from->device, (DeviceSurface){old->color.image}, area, rows);
        to->device->functions->write_image(to->device, texture, area, rows, ALPHA_KEEP);
        DeviceBlit blit = {texture,
                           {fresh->color.image},
                           {{0, 0}, {area.width, area.height}},
                           {{0, 0}, {area.width, area.height}},
                           area,
                           ASPECT_COLOR,
                           FILTER_NEAREST};
        is_copied = to->device->functions->blit(to->device, &blit);
    }
    gl_release_image(to, texture.image);
    free(rows.data);
    return is_copied;
}

bool gl_move_surface(GlContext *to, GlContext *from, GlSurface *surface) {
    if (to->device->functions == from->device->functions && to->device->functions->adopt_image) {
        from->device->functions->finish(from->device);
        gl_move_image(to, from, surface->color.image);
        gl_move_image(to, from, surface->depth_stencil.image);
        return true;
    }
    GlSurface fresh;
    if (!allocate(to, &fresh, surface, surface->color.width, surface->color.height))
        return false;
    if (surface->samples == 1 && !copy_color(to, &fresh, from, surface)) {
        release_images(to, &fresh);
        return false;
    }
    release_images(from, surface);
    *surface = fresh;
    return true;
}

static void attach(GlFramebuffer *framebuffer, GlSurface *surface) {
    memset(framebuffer->attachments, 0, sizeof framebuffer->attachments);
    if (!surface)
        return;
    framebuffer->attachments[0].object = &surface->color.object;
    const GlFormat *other = surface->depth_stencil.format;
    if (!other)
        return;
    uint32_t point = format_info(other->pixel)->stencil_bits ? GL_ATTACH_DEPTH_STENCIL : GL_ATTACH_DEPTH;
    framebuffer->attachments[point].object = &surface->depth_stencil.object;
}

void gl_use_surfaces(GlContext *gl, GlSurface *draw, GlSurface *read) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    attach(&buffer->framebuffer, draw);
    attach(&buffer->for_reading, read);
    gl_touch(gl, CHANGED_TARGETS | CHANGED_RASTER);
    if (!draw || buffer->has_had_surface)
        return;
    // The first surface gives the viewport and the scissor box their size, unless the program already has.
    buffer->has_had_surface = true;
    if (!gl->state.viewport.width)
        gl->state.viewport = whole_area(draw);
    if (!gl->state.scissor.width)
        gl->state.scissor = whole_area(draw);
}

void gl_present_surface(GlContext *gl, GlSurface *surface, Pixels rows) {
    if (!gl_enter(gl, "present"))
        return;
    Rect area = whole_area(surface);
    gl->device->functions->read_image(gl->device, (DeviceSurface){surface->color.image}, area,
                                      gl_flip_pixels(rows, area.height));
    gl->drawing_buffer.has_drawn = false;
    gl_leave(gl);
}

bool gl_frame_is_started(const GlContext *gl) {
    return gl->drawing_buffer.has_drawn;
}
