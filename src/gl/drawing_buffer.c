// Sizes, presents and takes snapshots of the drawing buffer.
#include "gl/context.h"

enum {
    RGBA_SIZE = 4,
    SNAPSHOT_SPAN = 1024, // Pixels.
};

void gl_release_drawing_buffer(GlContext *gl) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    gl_release_image(gl, buffer->color.image);
    gl_release_image(gl, buffer->depth_stencil.image);
    gl_release_image(gl, buffer->spare);
    buffer->color.image = buffer->depth_stencil.image = buffer->spare = NULL;
    buffer->presented = GL_PRESENTED_NOTHING;
    buffer->has_drawn = false;
}

// The format that the attributes ask for, and its attachment point. NULL if they ask for neither.
static const GlFormat *choose_depth_stencil(const GlAttributes *attributes, uint32_t *point) {
    if (attributes->depth && attributes->stencil) {
        *point = GL_ATTACH_DEPTH_STENCIL;
        return gl_find_renderbuffer_format(GL_DEPTH_STENCIL);
    }
    *point = attributes->depth ? GL_ATTACH_DEPTH : GL_ATTACH_STENCIL;
    if (!attributes->depth && !attributes->stencil)
        return NULL;
    return gl_find_renderbuffer_format(attributes->depth ? GL_DEPTH_COMPONENT24 : GL_STENCIL_INDEX8);
}

// Halves the size until there is memory for it.
static bool allocate(GlContext *gl) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    GlRenderbuffer *color = &buffer->color, *other = &buffer->depth_stencil;
    uint32_t width = CLAMP(gl->options.width, 1, gl_abilities(gl)->size),
             height = CLAMP(gl->options.height, 1, gl_abilities(gl)->size);
    uint32_t samples = gl->options.attributes.antialias ? DEVICE_SAMPLES : 1;
    for (;;) {
        gl_release_drawing_buffer(gl);
        if (gl_define_renderbuffer(gl, color, color->format, width, height, samples) &&
            (!other->format || gl_define_renderbuffer(gl, other, other->format, width, height, samples)))
            return true;
        if (width == 1 && height == 1)
            return false;
        width = MAX(width / 2, 1);
        height = MAX(height / 2, 1);
    }
}

bool gl_create_drawing_buffer(GlContext *gl) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    const GlAttributes *attributes = &gl->options.attributes;
    uint32_t point;
    *buffer = (GlDrawingBuffer){
        .framebuffer = {.attachments[0].object = &buffer->color.object, .draw_buffers = 1},
        .color.format = gl_find_renderbuffer_format(attributes->alpha ? GL_RGBA8 : GL_RGB8),
        .depth_stencil.format = choose_depth_stencil(attributes, &point),
    };
    if (buffer->depth_stencil.format)
        buffer->framebuffer.attachments[point].object = &buffer->depth_stencil.object;
    return allocate(gl);
}

void gl_report_shrinking(GlContext *gl) {
    const GlRenderbuffer *color = &gl->drawing_buffer.color;
    uint32_t width = MIN(gl->options.width, gl_abilities(gl)->size);
    uint32_t height = MIN(gl->options.height, gl_abilities(gl)->size);
    if (color->width >= width && color->height >= height)
        return;
    gl->clue = (GlFinding){.kind = "out-of-memory"};
    gl_error(
        gl, GL_NO_ERROR,
        "a drawing buffer of %u by %u pixels is more than the memory or the context's memoryLimit allows, "
        "so it has %u by %u",
        width, height, color->width, color->height);
}

void gl_resize(GlContext *gl, uint32_t width, uint32_t height) {
    gl->call = "resize";
    gl->options.width = width;
    gl->options.height = height;
    if (gl->inspector)
        gl_inspect_resize(gl);
    if (gl->is_lost)
        return;
    if (allocate(gl))
        gl_report_shrinking(gl);
    else
        gl_lose(gl, false, "there was no memory for the drawing buffer");
}

void gl_resize_drawing_buffer(GlContext *gl, int32_t width, int32_t height) {
    if (gl_enter(gl, "resize") && gl_check_size(gl, width, height))
        gl_resize(gl, (uint32_t)width, (uint32_t)height);
}

void gl_drawing_buffer_storage(GlContext *gl, GLenum sized_format, uint32_t width, uint32_t height) {
    if (!gl_enter(gl, "drawingBufferStorage"))
        return;
    if (!gl->options.attributes.alpha) {
        gl_error(gl, GL_INVALID_OPERATION, "the context was created with alpha: false");
        return;
    }
    if (sized_format != GL_RGBA8 && sized_format != GL_SRGB8_ALPHA8 && sized_format != GL_RGBA16F) {
        gl_enum_error(gl, sized_format, "RGBA8, SRGB8_ALPHA8 or RGBA16F");
        return;
    }
    if ((sized_format != GL_RGBA8 && !gl_renderbuffer_format_or_error(gl, sized_format)) ||
        !gl_check_renderbuffer_size(gl, width, height))
        return;
    gl->drawing_buffer.color.format = gl_find_renderbuffer_format(sized_format);
    gl_resize(gl, width, height);
}

int32_t gl_drawing_buffer_width(const GlContext *gl) {
    return gl->is_lost ? 0 : (int32_t)gl->drawing_buffer.color.width;
}

int32_t gl_drawing_buffer_height(const GlContext *gl) {
    return gl->is_lost ? 0 : (int32_t)gl->drawing_buffer.color.height;
}

GLenum gl_drawing_buffer_format(const GlContext *gl) {
    return gl->drawing_buffer.color.format->name;
}

// ---- Presenting ----

void gl_present(GlContext *gl) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    if (gl->inspector)
        gl_inspect_present(gl);
    if (!buffer->has_drawn)
        return;
    buffer->has_drawn = false;
    buffer->presented = GL_PRESENTED_IN_PLACE;
    gl_touch(gl, CHANGED_TARGETS);
}

static Rect whole_area(const GlDrawingBuffer *buffer) {
    return (Rect){0, 0, (int32_t)buffer->color.width, (int32_t)buffer->color.height};
}

static bool swap_and_clear(GlContext *gl, GlDrawingBuffer *buffer) {
    const GlAttributes *attributes = &gl->options.attributes;
    DeviceSurface other = {buffer->depth_stencil.image, 0, 0};
    DeviceTargets targets = {
        .colors[0].image = buffer->spare, .width = buffer->color.width, .height = buffer->color.height};
    if (attributes->depth)
        targets.depth = other;
    if (attributes->stencil)
        targets.stencil = other;
    DeviceClear clear = {
        .area = whole_area(buffer),
        .color_masks[0] = 0xf,
        .depth_mask = attributes->depth,
        .stencil_mask = attributes->stencil ? UINT8_MAX : 0,
        .depth = 1,
    };
    if (!gl->device->functions->clear(gl->device, &targets, &clear))
        return false;
    buffer->spare = buffer->color.image;
    buffer->color.image = targets.colors[0].image;
    gl_touch(gl, CHANGED_TARGETS);
    return true;
}

// Moves the presented picture out of the way.
static bool move_to_spare(GlContext *gl, GlDrawingBuffer *buffer) {
    bool is_preserved = gl->options.attributes.preserve_drawing_buffer;
    if (!buffer->spare) {
        ImageShape shape = buffer->color.image->shape;
        if (is_preserved) { // Only a texture can be copied to.
            shape.samples = 1;
            shape.is_texture = true;
        }
        buffer->spare = gl_create_image(gl, shape);
        if (!buffer->spare)
            return false;
    }
    if (is_preserved)
        gl->device->functions->copy_image(gl->device, (DeviceSurface){buffer->spare, 0, 0}, 0, 0,
                                          (DeviceSurface){buffer->color.image, 0, 0}, whole_area(buffer));
    else if (!swap_and_clear(gl, buffer))
        return false;
    buffer->presented = GL_PRESENTED_IN_SPARE;
    return true;
}

bool gl_prepare_framebuffer_or_error(GlContext *gl, const GlFramebuffer *framebuffer, bool will_write) {
    GlDrawingBuffer *buffer = &gl->drawing_buffer;
    if (framebuffer != &buffer->framebuffer || buffer->presented != GL_PRESENTED_IN_PLACE)
        return true;
    if (gl->options.attributes.preserve_drawing_buffer && !will_write)
        return true;
    return move_to_spare(gl, buffer) || gl_memory_error(gl, "the next frame's drawing buffer");
}

// ---- Snapshots ----

// NULL if the picture is blank.
static DeviceImage *find_picture(const GlContext *gl, bool presented) {
    const GlDrawingBuffer *buffer = &gl->drawing_buffer;
    bool is_in_place = buffer->presented == GL_PRESENTED_IN_PLACE;
    if (!presented)
        return is_in_place && !gl->options.attributes.preserve_drawing_buffer ? NULL : buffer->color.image;
    if (buffer->presented == GL_PRESENTED_NOTHING)
        return NULL;
    return is_in_place ? buffer->color.image : buffer->spare;
}

static void change_alpha(uint8_t *pixels, size_t count, AlphaChange change) {
    uint8_t span[SNAPSHOT_SPAN * RGBA_SIZE];
    for (size_t done = 0; done < count; done += SNAPSHOT_SPAN) {
        size_t length = MIN(count - done, SNAPSHOT_SPAN);
        uint8_t *place = pixels + done * RGBA_SIZE;
        memcpy(span, place, length * RGBA_SIZE);
        format_convert((Pixels){place, 0, FORMAT_RGBA8}, FORMAT_RGBA8, (Pixels){span, 0, FORMAT_RGBA8},
                       change, (uint32_t)length, 1);
    }
}

void gl_copy_picture(GlContext *gl, bool presented, bool premultiplied, void *pixels) {
    const GlAttributes *attributes = &gl->options.attributes;
    Rect area = whole_area(&gl->drawing_buffer);
    size_t count = (size_t)area.width * (size_t)area.height;
    DeviceImage *image = find_picture(gl, presented);
    if (!image) {
        const uint8_t blank[RGBA_SIZE] = {0, 0, 0, attributes->alpha ? 0 : UINT8_MAX};
        for (size_t i = 0; i < count; i++)
            memcpy((uint8_t *)pixels + i * RGBA_SIZE, blank, RGBA_SIZE);
        return;
    }
    Pixels rows = {pixels, (ptrdiff_t)area.width * RGBA_SIZE, FORMAT_RGBA8};
    gl->device->functions->read_image(gl->device, (DeviceSurface){image, 0, 0}, area,
                                      gl_flip_pixels(rows, area.height));
    if (attributes->alpha && attributes->premultiplied_alpha != premultiplied)
        change_alpha(pixels, count, premultiplied ? ALPHA_PREMULTIPLY : ALPHA_UNPREMULTIPLY);
}

void gl_snapshot(GlContext *gl, bool presented, bool premultiplied, void *pixels) {
    if (gl->is_lost)
        return;
    gl_copy_picture(gl, presented, premultiplied, pixels);
    gl_leave(gl);
}
