// Pixels to, from and between images. Rastra converts them itself wherever the driver would have to, so
// formats, alpha and flips come out as on the CPU.
#include "gpu/device.h"

#include <math.h>

enum {
    MAX_QUEUED_PIXELS = 32 << 10 // Bytes. More are quicker to upload at once than to copy.
};

typedef struct Transfer {
    DeviceSurface surface;
    Rect area;
    Pixels pixels;
    AlphaChange alpha;
} Transfer;

static int32_t pixel_size(Format format) {
    return format_info(format)->size;
}

// Whether the driver can take or give the pixels where they lie.
static bool is_direct(Pixels pixels, Format layout) {
    int32_t size = pixel_size(layout);
    return pixels.format == layout && pixels.stride > 0 && pixels.stride % size == 0 &&
           pixels.stride <= INT32_MAX && (uintptr_t)pixels.data % MIN(size & -size, 4) == 0;
}

static Pixels from_row(Pixels pixels, int32_t row) {
    return (Pixels){(char *)pixels.data + row * pixels.stride, pixels.stride, pixels.format};
}

// The rows of `area`, from its row number `done` on, that one band holds.
static Rect next_band(Rect area, int32_t done, Pixels band) {
    return (Rect){area.x, area.y + done, area.width,
                  MIN(area.height - done, (int32_t)(GPU_BAND_SIZE / band.stride))};
}

static Pixels band_for(char *bytes, Rect area, Format format) {
    return (Pixels){bytes, (ptrdiff_t)area.width * pixel_size(format), format};
}

// ---- Writing ----

static void upload(GpuDevice *gpu, DeviceSurface to, Rect area, Pixels from) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuImage *image = gpu_image_of(to);
    const GpuFormat *format = image->format;
    uint32_t flat_target = gpu_flat_target(to);
    gpu_edit_texture(gpu, image);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, (int32_t)(from.stride / pixel_size(from.format)));
    if (flat_target)
        gl->TexSubImage2D(flat_target, (int32_t)to.level, area.x, area.y, area.width, area.height,
                          format->format, format->type, from.data);
    else
        gl->TexSubImage3D(image->target, (int32_t)to.level, area.x, area.y, (int32_t)to.layer, area.width,
                          area.height, 1, format->format, format->type, from.data);
}

static void write_pixels(GpuDevice *gpu, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    Format format = to.image->shape.format, layout = gpu_image_of(to)->format->layout;
    if (alpha == ALPHA_KEEP && format == layout && is_direct(from, layout)) {
        upload(gpu, to, area, from);
        return;
    }
    Pixels band = band_for(gpu->bands[0], area, layout);
    for (int32_t done = 0; done < area.height;) {
        Rect rows = next_band(area, done, band);
        format_convert(band, format, from_row(from, done), alpha, (uint32_t)rows.width,
                       (uint32_t)rows.height);
        upload(gpu, to, rows, band);
        done += rows.height;
    }
}

void gpu_upload_zeros(GpuDevice *gpu, DeviceSurface to) {
    Rect whole = gpu_whole_surface(to);
    Pixels row = {gpu->bands[1], 0, to.image->shape.format};
    memset(row.data, 0, (size_t)whole.width * (size_t)pixel_size(row.format));
    write_pixels(gpu, to, whole, row, ALPHA_KEEP);
}

static void do_write(GpuDevice *gpu, void *arguments) {
    const Transfer *write = arguments;
    if (gpu->base.loss)
        return;
    gpu_prepare_surface(gpu, write->surface, write->area);
    write_pixels(gpu, write->surface, write->area, write->pixels, write->alpha);
}

void gpu_write_image(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    GpuQueue *queue = &gpu_of(device)->queue;
    size_t row_size = (size_t)area.width * (size_t)pixel_size(from.format);
    size_t size = row_size * (size_t)area.height;
    if (size > MAX_QUEUED_PIXELS) {
        gpu_run(queue, do_write, &(Transfer){to, area, from, alpha});
    } else if (size) {
        Transfer *queued = gpu_enqueue(queue, do_write, sizeof *queued + size);
        *queued = (Transfer){to, area, band_for((char *)(queued + 1), area, from.format), alpha};
        for (int32_t y = 0; y < area.height; y++)
            memcpy(from_row(queued->pixels, y).data, from_row(from, y).data, row_size);
    }
}

// ---- Blitting ----

static void blit_surfaces(GpuDevice *gpu, const DeviceBlit *blit) {
    static const uint32_t masks[] = {[ASPECT_COLOR] = GL_COLOR_BUFFER_BIT,
                                     [ASPECT_DEPTH] = GL_DEPTH_BUFFER_BIT,
                                     [ASPECT_STENCIL] = GL_STENCIL_BUFFER_BIT};
    const GpuGl *gl = &gpu->driver.gl;
    const int32_t(*from)[2] = blit->from_corners, (*to)[2] = blit->to_corners;
    gpu_prepare_surface(gpu, blit->from, (Rect){0});
    gpu_prepare_surface(gpu, blit->to, blit->aspect == ASPECT_COLOR ? blit->area : (Rect){0});
    gpu_bind_surface(gpu, GL_READ_FRAMEBUFFER, blit->from);
    gpu_bind_surface(gpu, GL_DRAW_FRAMEBUFFER, blit->to);
    gpu_confine_writes(gpu, blit->area, gpu_whole_surface(blit->to));
    gl->BlitFramebuffer(from[0][0], from[0][1], from[1][0], from[1][1], to[0][0], to[0][1], to[1][0],
                        to[1][1], masks[blit->aspect],
                        blit->filter == FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
    if (gpu_image_of(blit->to)->channels != GPU_ALL_CHANNELS)
        gpu_blank(gpu, blit->to, blit->area, GPU_ALPHA_CHANNEL);
}

static void blit_area(GpuDevice *gpu, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from, Rect area) {
    blit_surfaces(gpu, &(DeviceBlit){
                           .from = from,
                           .to = to,
                           .from_corners = {{area.x, area.y}, {area.x + area.width, area.y + area.height}},
                           .to_corners = {{x, y}, {x + area.width, y + area.height}},
                           .area = {x, y, area.width, area.height},
                       });
}

// A surface of one sample that has this area of `from`, in the same place. Losing the device, it gives none.
static DeviceSurface resolve(GpuDevice *gpu, DeviceSurface from, Rect area) {
    ImageShape shape = from.image->shape;
    if (gpu->base.loss)
        return (DeviceSurface){0};
    gpu_prepare_surface(gpu, from, (Rect){0});
    if (shape.samples == 1)
        return from;
    const ImageShape *kept = gpu->resolved ? &gpu->resolved->base.shape : NULL;
    if (!kept || kept->format != shape.format || kept->width != shape.width || kept->height != shape.height) {
        shape.samples = 1;
        gpu_free_image(gpu, gpu->resolved);
        gpu->resolved = gpu_new_image(gpu, &shape);
    }
    DeviceSurface resolved = {(DeviceImage *)gpu->resolved};
    if (resolved.image)
        blit_area(gpu, resolved, area.x, area.y, from, area);
    else
        gpu->base.loss = DEVICE_LOST_TO_MEMORY;
    return resolved;
}

// Along one axis, the pixels whose centres lie between the corners and map into a source of `size` pixels.
// Drivers differ in what they do to the others.
static void find_span(const DeviceBlit *blit, int axis, int32_t size, int32_t *start, int32_t *length) {
    double from = blit->from_corners[0][axis], from_length = blit->from_corners[1][axis] - from;
    double to = blit->to_corners[0][axis], to_length = blit->to_corners[1][axis] - to;
    if (from_length == 0)
        return;
    double ends[2] = {to + CLAMP(-from / from_length, 0, 1) * to_length,
                      to + CLAMP((size - from) / from_length, 0, 1) * to_length};
    double low = ceil(MIN(ends[0], ends[1]) - 0.5), high = ceil(MAX(ends[0], ends[1]) - 0.5);
    *start = (int32_t)CLAMP(low, 0, DEVICE_MAX_SIZE);
    *length = (int32_t)CLAMP(high, 0, DEVICE_MAX_SIZE) - *start;
}

static bool have_same_layout(const DeviceBlit *blit) {
    return gpu_image_of(blit->from)->format == gpu_image_of(blit->to)->format;
}

static void do_blit(GpuDevice *gpu, void *arguments) {
    DeviceBlit *blit = arguments;
    Rect source = gpu_whole_surface(blit->from), reached = {0};
    find_span(blit, 0, source.width, &reached.x, &reached.width);
    find_span(blit, 1, source.height, &reached.y, &reached.height);
    blit->area = gpu_intersect(blit->area, reached);
    // The driver resolves only in place, and into the same format.
    if (blit->aspect == ASPECT_COLOR &&
        (!have_same_layout(blit) ||
         memcmp(blit->from_corners, blit->to_corners, sizeof blit->to_corners) != 0))
        blit->from = resolve(gpu, blit->from, source);
    if (blit->area.width && !gpu->base.loss)
        blit_surfaces(gpu, blit);
}

bool gpu_blit(Device *device, const DeviceBlit *blit) {
    if (blit->aspect != ASPECT_COLOR && !have_same_layout(blit)) // No driver converts depth or stencil.
        return false;
    memcpy(gpu_enqueue(&gpu_of(device)->queue, do_blit, sizeof *blit), blit, sizeof *blit);
    return true;
}

// ---- Reading ----

static void download(GpuDevice *gpu, DeviceSurface from, Rect area, Pixels to) {
    const GpuGl *gl = &gpu->driver.gl;
    const GpuFormat *format = gpu_read_format(from.image->shape.format);
    gpu_bind_surface(gpu, GL_READ_FRAMEBUFFER, from);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, (int32_t)(to.stride / pixel_size(to.format)));
    gl->ReadPixels(area.x, area.y, area.width, area.height, format->format, format->type, to.data);
}

static void do_read(GpuDevice *gpu, void *arguments) {
    const Transfer *read = arguments;
    Rect area = read->area;
    DeviceSurface from = resolve(gpu, read->surface, area);
    if (!from.image)
        return;
    Pixels to = read->pixels;
    Pixels band = band_for(gpu->bands[1], area, gpu_read_format(from.image->shape.format)->layout);
    int32_t done = 0;
    if (is_direct(to, band.format)) {
        download(gpu, from, area, to);
        done = area.height;
    }
    while (done < area.height) {
        Rect rows = next_band(area, done, band);
        download(gpu, from, rows, band);
        format_convert(from_row(to, done), to.format, band, ALPHA_KEEP, (uint32_t)rows.width,
                       (uint32_t)rows.height);
        done += rows.height;
    }
    gpu_check(gpu);
}

void gpu_read_image(Device *device, DeviceSurface from, Rect area, Pixels to) {
    if (area.width && area.height)
        gpu_run(&gpu_of(device)->queue, do_read, &(Transfer){from, area, to});
}

// ---- Copying ----

typedef struct Copy {
    DeviceSurface to, from;
    Rect to_area, from_area;
} Copy;

static void copy_through_memory(GpuDevice *gpu, const Copy *copy, DeviceSurface from) {
    Pixels band = band_for(gpu->bands[1], copy->from_area, gpu_read_format(from.image->shape.format)->layout);
    for (int32_t done = 0; done < copy->from_area.height;) {
        Rect rows = next_band(copy->from_area, done, band);
        download(gpu, from, rows, band);
        write_pixels(gpu, copy->to, next_band(copy->to_area, done, band), band, ALPHA_KEEP);
        done += rows.height;
    }
}

static void do_copy(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    const Copy *copy = arguments;
    Rect area = copy->from_area, place = copy->to_area;
    DeviceSurface to = copy->to, from = resolve(gpu, copy->from, area);
    if (!from.image)
        return;
    gpu_prepare_surface(gpu, to, place);
    const GpuImage *source = gpu_image_of(from), *target = gpu_image_of(to);
    Format format = to.image->shape.format, from_format = from.image->shape.format;
    if (format == from_format)
        gl->CopyImageSubData(source->name, source->target, (int32_t)from.level, area.x, area.y,
                             (int32_t)from.layer, target->name, target->target, (int32_t)to.level, place.x,
                             place.y, (int32_t)to.layer, area.width, area.height, 1);
    else if (format == target->format->layout && !format_is_srgb(format) && !format_is_srgb(from_format))
        blit_area(gpu, to, place.x, place.y, from, area);
    else // The driver knows nothing of luminance or of narrow channels, and would apply sRGB's curve.
        copy_through_memory(gpu, copy, from);
}

void gpu_copy_image(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from, Rect area) {
    if (area.width && area.height)
        GPU_ENQUEUE(&gpu_of(device)->queue, do_copy, (Copy){to, from, {x, y, area.width, area.height}, area});
}
