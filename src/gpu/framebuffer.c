// Framebuffers, and clears. A driver checks a framebuffer anew whenever its attachments change, so one is
// kept for each set of surfaces that was used of late, and none is ever changed.
#include "gpu/device.h"

static bool has_depth(DeviceSurface surface) {
    return format_info(gpu_image_of(surface)->format->layout)->depth_bits;
}

static bool has_stencil(DeviceSurface surface) {
    return format_info(gpu_image_of(surface)->format->layout)->stencil_bits;
}

static void attach(const GpuGl *gl, uint32_t point, uint32_t attachment, DeviceSurface surface) {
    const GpuImage *image = gpu_image_of(surface);
    uint32_t flat_target = gpu_flat_target(surface);
    int32_t level = (int32_t)surface.level;
    if (image->target == GL_RENDERBUFFER)
        gl->FramebufferRenderbuffer(point, attachment, GL_RENDERBUFFER, image->name);
    else if (flat_target)
        gl->FramebufferTexture2D(point, attachment, flat_target, image->name, level);
    else
        gl->FramebufferTextureLayer(point, attachment, image->name, level, (int32_t)surface.layer);
}

static void bind_name(GpuDevice *gpu, uint32_t point, uint32_t name) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuBindings *bound = &gpu->bound;
    if (gpu_update(point == GL_DRAW_FRAMEBUFFER ? &bound->draw_framebuffer : &bound->read_framebuffer, &name,
                   sizeof name))
        gl->BindFramebuffer(point, name);
}

// One that is bound for reading has a single surface, for which the first draw and read buffers will do.
static void build(GpuDevice *gpu, uint32_t point, GpuFramebuffer *framebuffer) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuAttachments *attachments = &framebuffer->attachments;
    gl->GenFramebuffers(1, &framebuffer->name);
    bind_name(gpu, point, framebuffer->name);

    uint32_t buffers[GLSL_MAX_DRAW_BUFFERS] = {GL_NONE};
    int32_t count = 1;
    for (int32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        if (!attachments->colors[i].image)
            continue;
        buffers[i] = GL_COLOR_ATTACHMENT0 + (uint32_t)i;
        attach(gl, point, buffers[i], attachments->colors[i]);
        count = i + 1;
    }
    if (point == GL_DRAW_FRAMEBUFFER)
        gl->DrawBuffers(count, buffers);
    DeviceSurface other = attachments->depth_stencil;
    if (other.image)
        attach(gl, point, has_stencil(other) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, other);
    if (attachments->empty_size[0]) {
        gl->FramebufferParameteri(point, GL_FRAMEBUFFER_DEFAULT_WIDTH, (int32_t)attachments->empty_size[0]);
        gl->FramebufferParameteri(point, GL_FRAMEBUFFER_DEFAULT_HEIGHT, (int32_t)attachments->empty_size[1]);
    }
}

// Deleting a framebuffer unbinds it.
static void forget(GpuDevice *gpu, GpuFramebuffer *framebuffer) {
    const GpuGl *gl = &gpu->driver.gl;
    if (gpu->bound.draw_framebuffer == framebuffer->name) {
        gpu->bound.draw_framebuffer = 0;
        gpu->stale |= CHANGED_TARGETS;
    }
    if (gpu->bound.read_framebuffer == framebuffer->name)
        gpu->bound.read_framebuffer = 0;
    gl->DeleteFramebuffers(1, &framebuffer->name);
    *framebuffer = (GpuFramebuffer){0};
}

void gpu_forget_framebuffers(GpuDevice *gpu, const GpuImage *image) {
    for (size_t i = 0; i < GPU_FRAMEBUFFERS; i++) {
        const GpuAttachments *attachments = &gpu->framebuffers[i].attachments;
        bool holds_it = gpu_image_of(attachments->depth_stencil) == image;
        for (size_t k = 0; k < GLSL_MAX_DRAW_BUFFERS; k++)
            holds_it |= gpu_image_of(attachments->colors[k]) == image;
        if (holds_it)
            forget(gpu, &gpu->framebuffers[i]);
    }
}

static void bind(GpuDevice *gpu, uint32_t point, const GpuAttachments *attachments) {
    GpuFramebuffer *found = NULL, *oldest = gpu->framebuffers;
    for (GpuFramebuffer *entry = oldest; entry < gpu->framebuffers + GPU_FRAMEBUFFERS && !found; entry++) {
        if (memcmp(&entry->attachments, attachments, sizeof *attachments) == 0)
            found = entry;
        else if (entry->last_use < oldest->last_use)
            oldest = entry;
    }
    if (!found) {
        found = oldest;
        if (found->name)
            forget(gpu, found);
        found->attachments = *attachments;
        build(gpu, point, found);
    }
    found->last_use = ++gpu->framebuffer_uses;
    bind_name(gpu, point, found->name);
    if (point == GL_DRAW_FRAMEBUFFER)
        gpu->stale |= CHANGED_TARGETS;
}

static GpuAttachments attachments_of_targets(const DeviceTargets *targets) {
    GpuAttachments attachments = {0};
    DeviceSurface other = targets->depth.image ? targets->depth : targets->stencil;
    bool is_empty = !other.image;
    if (other.image)
        attachments.depth_stencil = other;
    for (size_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        if (targets->colors[i].image) {
            attachments.colors[i] = targets->colors[i];
            is_empty = false;
        }
    }
    if (is_empty) {
        attachments.empty_size[0] = targets->width;
        attachments.empty_size[1] = targets->height;
    }
    return attachments;
}

void gpu_bind_targets(GpuDevice *gpu, const DeviceTargets *targets) {
    GpuAttachments attachments = attachments_of_targets(targets);
    for (size_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++)
        gpu_prepare_surface(gpu, attachments.colors[i], (Rect){0});
    gpu_prepare_surface(gpu, attachments.depth_stencil, (Rect){0});
    bind(gpu, GL_DRAW_FRAMEBUFFER, &attachments);
}

void gpu_bind_surface(GpuDevice *gpu, uint32_t point, DeviceSurface surface) {
    GpuAttachments attachments = {0};
    *(has_depth(surface) ? &attachments.depth_stencil : &attachments.colors[0]) = surface;
    bind(gpu, point, &attachments);
}

// ---- Clears ----

// `color` is four floats, ints or uints, as the surface holds.
static void clear_color(GpuDevice *gpu, int32_t buffer, DeviceSurface surface, uint8_t mask,
                        const void *color) {
    const GpuGl *gl = &gpu->driver.gl;
    FormatKind kind = format_info(surface.image->shape.format)->kind;
    gpu_set_color_mask(gpu, (uint32_t)buffer, mask);
    if (kind == FORMAT_INT)
        gl->ClearBufferiv(GL_COLOR, buffer, color);
    else if (kind == FORMAT_UINT)
        gl->ClearBufferuiv(GL_COLOR, buffer, color);
    else
        gl->ClearBufferfv(GL_COLOR, buffer, color);
}

static void clear_depth_stencil(GpuDevice *gpu, DeviceSurface surface, const DeviceClear *clear) {
    const GpuGl *gl = &gpu->driver.gl;
    // A part that only the layout has is cleared along, since a whole pixel is the quicker to clear.
    const FormatInfo *format = format_info(surface.image->shape.format);
    gpu_set_depth_stencil_masks(gpu, clear->depth_mask || !format->depth_bits,
                                format->stencil_bits ? clear->stencil_mask : UINT8_MAX);
    gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, clear->depth, clear->stencil);
}

void gpu_blank(GpuDevice *gpu, DeviceSurface surface, Rect area, uint8_t channels) {
    gpu_bind_surface(gpu, GL_DRAW_FRAMEBUFFER, surface);
    gpu_confine_writes(gpu, area, gpu_whole_surface(surface));
    if (has_depth(surface)) {
        clear_depth_stencil(gpu, surface,
                            &(DeviceClear){.depth_mask = true, .stencil_mask = UINT8_MAX, .depth = 1});
        return;
    }
    uint32_t color[4] = {0};
    if (gpu_image_of(surface)->channels != GPU_ALL_CHANNELS)
        color[3] = format_is_integer(surface.image->shape.format) ? 1 : float_to_bits(1);
    clear_color(gpu, 0, surface, channels, color);
}

typedef struct Clear {
    DeviceTargets targets;
    DeviceClear clear;
} Clear;

static void do_clear(GpuDevice *gpu, void *arguments) {
    const DeviceTargets *targets = &((const Clear *)arguments)->targets;
    const DeviceClear *clear = &((const Clear *)arguments)->clear;
    if (gpu->base.loss)
        return;
    gpu_bind_targets(gpu, targets);
    gpu_confine_writes(gpu, clear->area, device_whole_area(targets));
    for (int32_t i = 0; i < GLSL_MAX_DRAW_BUFFERS; i++) {
        const GpuImage *image = gpu_image_of(targets->colors[i]);
        if (image && clear->color_masks[i])
            clear_color(gpu, i, targets->colors[i], clear->color_masks[i] & image->channels, clear->color);
    }
    DeviceClear rest = *clear;
    rest.depth_mask = targets->depth.image && clear->depth_mask;
    rest.stencil_mask = targets->stencil.image ? clear->stencil_mask : 0;
    if (rest.depth_mask || rest.stencil_mask)
        clear_depth_stencil(gpu, rest.depth_mask ? targets->depth : targets->stencil, &rest);
}

bool gpu_clear(Device *device, const DeviceTargets *targets, const DeviceClear *clear) {
    GPU_ENQUEUE(&gpu_of(device)->queue, do_clear, (Clear){*targets, *clear});
    return true;
}
