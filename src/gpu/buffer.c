// Buffers. Each starts in memory, where it costs the driver nothing to fill and to scan for its range of
// indices, and moves to the driver for its first draw.
#include "gpu/device.h"

#include <stdlib.h>

typedef struct Upload {
    GpuBuffer *buffer;
    uint32_t offset;
    Bytes data;
} Upload;

DeviceBuffer *gpu_create_buffer(Device *device, uint32_t size) {
    (void)device;
    GpuBuffer *buffer = malloc(sizeof *buffer);
    char *bytes = calloc(MAX(size, 1), 1);
    if (!buffer || !bytes) {
        free(buffer);
        free(bytes);
        return NULL;
    }
    *buffer = (GpuBuffer){.base.size = size, .residence = GPU_IN_MEMORY, .bytes = bytes};
    return &buffer->base;
}

static void do_upload(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    const Upload *upload = arguments;
    GpuBuffer *buffer = upload->buffer;
    bool is_new = !buffer->name;
    if (is_new)
        gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    // New storage spares the driver a wait for the draws that read the old.
    if (upload->data.size == buffer->base.size)
        gl->BufferData(GL_COPY_WRITE_BUFFER, buffer->base.size, upload->data.data,
                       is_new ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
    else
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, upload->offset, (intptr_t)upload->data.size,
                          upload->data.data);
    if (is_new)
        gpu_check(gpu);
}

static void upload(GpuDevice *gpu, GpuBuffer *buffer, uint32_t offset, Bytes data) {
    if (sizeof(Upload) + data.size > GPU_MAX_ARGUMENTS) {
        gpu_run(&gpu->queue, do_upload, &(Upload){buffer, offset, data});
        return;
    }
    Upload *queued = gpu_enqueue(&gpu->queue, do_upload, sizeof *queued + data.size);
    *queued = (Upload){buffer, offset, {memcpy(queued + 1, data.data, data.size), data.size}};
}

void gpu_send_buffer(GpuDevice *gpu, GpuBuffer *buffer) {
    upload(gpu, buffer, 0, (Bytes){buffer->bytes, buffer->base.size});
    buffer->residence = GPU_IN_BOTH;
}

void gpu_write_buffer(Device *device, DeviceBuffer *base, uint32_t offset, Bytes data) {
    GpuBuffer *buffer = (GpuBuffer *)base;
    if (buffer->residence == GPU_IN_BOTH && !buffer->was_read)
        buffer->residence = GPU_IN_DRIVER;
    if (buffer->residence != GPU_IN_DRIVER)
        memcpy(buffer->bytes + offset, data.data, data.size);
    if (buffer->residence != GPU_IN_MEMORY)
        upload(gpu_of(device), buffer, offset, data);
}

static void do_download(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuBuffer *buffer = arguments;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    const void *mapped = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, buffer->base.size, GL_MAP_READ_BIT);
    if (mapped) {
        memcpy(buffer->bytes, mapped, buffer->base.size);
        gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    }
    gpu_check(gpu);
}

const void *gpu_read_buffer(Device *device, DeviceBuffer *base) {
    GpuBuffer *buffer = (GpuBuffer *)base;
    if (buffer->residence == GPU_IN_DRIVER) {
        gpu_run(&gpu_of(device)->queue, do_download, buffer);
        buffer->residence = GPU_IN_BOTH;
    }
    buffer->was_read = true;
    return buffer->bytes;
}

void *gpu_edit_buffer(Device *device, DeviceBuffer *base) {
    GpuBuffer *buffer = (GpuBuffer *)base;
    gpu_read_buffer(device, base);
    buffer->residence = GPU_IN_MEMORY;
    gpu_of(device)->has_edits = true;
    return buffer->bytes;
}

// Deleting a buffer unbinds it, and a later one may have its address.
static void do_release(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuBuffer *buffer = *(GpuBuffer **)arguments;
    GpuBindings *bound = &gpu->bound;
    if (bound->indices == buffer)
        bound->indices = NULL;
    for (size_t i = 0; i < COUNT_OF(bound->arrays); i++)
        if (bound->arrays[i].buffer == &buffer->base)
            bound->arrays[i].buffer = NULL;
    for (size_t i = 0; i < COUNT_OF(bound->blocks); i++)
        if (bound->blocks[i].range.buffer == &buffer->base)
            bound->blocks[i].range.buffer = NULL;
    gl->DeleteBuffers(1, &buffer->name);
    free(buffer);
}

void gpu_release_buffer(Device *device, DeviceBuffer *base) {
    GpuBuffer *buffer = (GpuBuffer *)base;
    free(buffer->bytes);
    GPU_ENQUEUE(&gpu_of(device)->queue, do_release, buffer);
}
