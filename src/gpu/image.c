// Images: immutable textures, and renderbuffers.
#include "gpu/device.h"

#include <stdlib.h>

// As on the CPU. A driver that overcommits would find out too late.
#define MAX_IMAGE_BYTES (16ULL << 30)

static const uint32_t texture_targets[GPU_TEXTURE_KINDS] = {
    [GLSL_TEXTURE_2D] = GL_TEXTURE_2D,
    [GLSL_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
    [GLSL_TEXTURE_3D] = GL_TEXTURE_3D,
    [GLSL_TEXTURE_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
};

static uint32_t layers_of_level(const ImageShape *shape, uint32_t level) {
    return shape->kind == GLSL_TEXTURE_3D ? MAX(shape->layers >> level, 1) : shape->layers;
}

Rect gpu_whole_surface(DeviceSurface surface) {
    const ImageShape *shape = &surface.image->shape;
    return (Rect){0, 0, (int32_t)MAX(shape->width >> surface.level, 1),
                  (int32_t)MAX(shape->height >> surface.level, 1)};
}

uint32_t gpu_flat_target(DeviceSurface surface) {
    uint32_t target = gpu_image_of(surface)->target;
    if (target == GL_TEXTURE_CUBE_MAP)
        return GL_TEXTURE_CUBE_MAP_POSITIVE_X + surface.layer;
    return target == GL_TEXTURE_2D ? target : 0;
}

void gpu_edit_texture(GpuDevice *gpu, const GpuImage *image) {
    const GpuGl *gl = &gpu->driver.gl;
    gpu_select_unit(gpu, GPU_EDITING_UNIT);
    gl->BindTexture(image->target, image->name);
}

void gpu_set_view(GpuDevice *gpu, GpuImage *image, GpuView view) {
    const GpuGl *gl = &gpu->driver.gl;
    if (!GPU_UPDATE(image->view, &view))
        return;
    gpu_edit_texture(gpu, image);
    gl->TexParameteri(image->target, GL_TEXTURE_BASE_LEVEL, view.base_level);
    gl->TexParameteri(image->target, GL_TEXTURE_MAX_LEVEL, view.last_level);
    static const int32_t sources[] = {[SWIZZLE_RED] = GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    for (uint32_t i = 0; i < 4; i++)
        gl->TexParameteri(image->target, GL_TEXTURE_SWIZZLE_R + i,
                          sources[view.swizzles[i] ? view.swizzles[i] : SWIZZLE_RED + i]);
    if (format_info(image->format->layout)->depth_bits)
        gl->TexParameteri(image->target, GL_DEPTH_STENCIL_TEXTURE_MODE,
                          view.reads_stencil ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT);
}

// ---- Making and freeing ----

static void allocate_texture(GpuDevice *gpu, GpuImage *image) {
    const GpuGl *gl = &gpu->driver.gl;
    const ImageShape *shape = &image->base.shape;
    uint32_t format = image->format->internal_format;
    int32_t levels = (int32_t)shape->levels, width = (int32_t)shape->width, height = (int32_t)shape->height;
    gl->GenTextures(1, &image->name);
    gpu_edit_texture(gpu, image);
    if (gpu_flat_target((DeviceSurface){&image->base}))
        gl->TexStorage2D(image->target, levels, format, width, height);
    else
        gl->TexStorage3D(image->target, levels, format, width, height, (int32_t)shape->layers);
    // Samplers override these. glCopyImageSubData wants a texture that is complete by its own.
    gl->TexParameteri(image->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(image->target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void allocate_renderbuffer(GpuDevice *gpu, GpuImage *image) {
    const GpuGl *gl = &gpu->driver.gl;
    const ImageShape *shape = &image->base.shape;
    gl->GenRenderbuffers(1, &image->name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, image->name);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, shape->samples > 1 ? (int32_t)shape->samples : 0,
                                       image->format->internal_format, (int32_t)shape->width,
                                       (int32_t)shape->height);
}

GpuImage *gpu_new_image(GpuDevice *gpu, const ImageShape *shape) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuFormat *format = gpu_format(shape->format);
    const FormatInfo *layout = format_info(format->layout);
    uint64_t pixels = (uint64_t)shape->width * shape->height * shape->layers * shape->samples;
    size_t surfaces = (size_t)shape->levels * shape->layers;
    GpuImage *image = pixels * layout->size <= MAX_IMAGE_BYTES ? malloc(sizeof *image + surfaces) : NULL;
    if (!image)
        return NULL;
    bool is_padded = layout->channels[3].bits && !format_info(shape->format)->channels[3].bits;
    *image = (GpuImage){
        .base.shape = *shape,
        .format = format,
        .target = shape->is_texture ? texture_targets[shape->kind] : GL_RENDERBUFFER,
        .channels = is_padded ? GPU_ALL_CHANNELS & ~GPU_ALPHA_CHANNEL : GPU_ALL_CHANNELS,
        .view.last_level = (uint8_t)(shape->levels - 1),
    };
    memset(image->is_raw, true, surfaces);
    for (uint32_t level = 0; level < shape->levels; level++)
        image->raw_count += layers_of_level(shape, level);

    // A lost device has images with no storage. Otherwise the next error is this image's own.
    if (!gpu_check(gpu))
        return image;
    (shape->is_texture ? allocate_texture : allocate_renderbuffer)(gpu, image);
    if (gl->GetError() == GL_NO_ERROR)
        return image;
    gpu_free_image(gpu, image);
    return NULL;
}

void gpu_free_image(GpuDevice *gpu, GpuImage *image) {
    const GpuGl *gl = &gpu->driver.gl;
    if (!image)
        return;
    gpu_forget_framebuffers(gpu, image);
    for (size_t i = 0; i < COUNT_OF(gpu->bound.units); i++)
        if (gpu->bound.units[i].image == image)
            gpu->bound.units[i].image = NULL;
    if (image->base.shape.is_texture)
        gl->DeleteTextures(1, &image->name);
    else
        gl->DeleteRenderbuffers(1, &image->name);
    free(image);
}

typedef struct Creation {
    const ImageShape *shape;
    GpuImage *image;
} Creation;

static void do_create(GpuDevice *gpu, void *arguments) {
    Creation *creation = arguments;
    creation->image = gpu_new_image(gpu, creation->shape);
}

DeviceImage *gpu_create_image(Device *device, const ImageShape *shape) {
    Creation creation = {shape};
    gpu_run(&gpu_of(device)->queue, do_create, &creation);
    return (DeviceImage *)creation.image;
}

static void do_release(GpuDevice *gpu, void *arguments) {
    gpu_free_image(gpu, *(GpuImage **)arguments);
}

void gpu_release_image(Device *device, DeviceImage *image) {
    GPU_ENQUEUE(&gpu_of(device)->queue, do_release, (GpuImage *)image);
}

// ---- Blanking ----

void gpu_prepare_surface(GpuDevice *gpu, DeviceSurface surface, Rect filled) {
    GpuImage *image = gpu_image_of(surface);
    bool *is_raw = image ? &image->is_raw[surface.level * image->base.shape.layers + surface.layer] : NULL;
    if (!is_raw || !*is_raw)
        return;
    *is_raw = false;
    image->raw_count--;
    Rect whole = gpu_whole_surface(surface), covered = gpu_intersect(filled, whole);
    if (covered.width == whole.width && covered.height == whole.height)
        return;
    if (format_info(image->format->layout)->kind == FORMAT_SNORM) // Which cannot be drawn to.
        gpu_upload_zeros(gpu, surface);
    else
        gpu_blank(gpu, surface, whole, GPU_ALL_CHANNELS);
}

static void prepare_levels(GpuDevice *gpu, GpuImage *image, uint32_t first, uint32_t last, Rect filled) {
    for (uint32_t level = first; level <= last && image->raw_count; level++)
        for (uint32_t layer = 0; layer < layers_of_level(&image->base.shape, level); layer++)
            gpu_prepare_surface(gpu, (DeviceSurface){&image->base, level, layer}, filled);
}

void gpu_prepare_levels(GpuDevice *gpu, GpuImage *image, uint32_t first, uint32_t last) {
    prepare_levels(gpu, image, first, last, (Rect){0});
}

// ---- Mipmaps ----

typedef struct Mipmaps {
    GpuImage *image;
    GpuView view;
} Mipmaps;

static void do_generate(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    const Mipmaps *mipmaps = arguments;
    GpuImage *image = mipmaps->image;
    uint32_t base = mipmaps->view.base_level;
    if (gpu->base.loss)
        return;
    gpu_prepare_levels(gpu, image, base, base);
    prepare_levels(gpu, image, base + 1, mipmaps->view.last_level, (Rect){0, 0, INT32_MAX, INT32_MAX});
    gpu_set_view(gpu, image, mipmaps->view);
    gpu_edit_texture(gpu, image);
    gl->GenerateMipmap(image->target);
    gpu->stale |= CHANGED_TEXTURES;
}

void gpu_generate_mipmaps(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level) {
    GPU_ENQUEUE(&gpu_of(device)->queue, do_generate,
                (Mipmaps){(GpuImage *)image, {(uint8_t)base_level, (uint8_t)last_level}});
}
