// The device's life, and its loss.
#include "gpu/gpu.h"

#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>

bool gpu_check(GpuDevice *gpu) {
    const GpuGl *gl = &gpu->driver.gl;
    if (gpu->base.loss)
        return false;
    // Every call is valid, so an error means that a picture is not what was asked for.
    uint32_t error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY)
        gpu->base.loss = DEVICE_LOST_TO_MEMORY;
    else if (error || gl->GetGraphicsResetStatus())
        gpu->base.loss = DEVICE_LOST_TO_DRIVER;
    return !gpu->base.loss;
}

static void do_finish(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    (void)arguments;
    gl->Finish();
    gpu_check(gpu);
}

static void finish(Device *device) {
    gpu_run(&gpu_of(device)->queue, do_finish, NULL);
}

static void do_close(GpuDevice *gpu, void *arguments) {
    (void)arguments;
    gpu_free_image(gpu, gpu->resolved);
    for (size_t kind = 0; kind < GPU_TEXTURE_KINDS; kind++)
        for (size_t texel = 0; texel < GPU_TEXEL_KINDS; texel++)
            gpu_free_image(gpu, gpu->incomplete[kind][texel]);
    gpu_close_driver(&gpu->driver);
}

static void free_device(GpuDevice *gpu) {
    gpu_stop_queue(&gpu->queue);
    arena_free(&gpu->scratch);
    free(gpu);
}

static void destroy(Device *device) {
    GpuDevice *gpu = gpu_of(device);
    device->loss = DEVICE_LOST_TO_DRIVER; // Of the queued work, only the releases are then done.
    gpu_run(&gpu->queue, do_close, NULL);
    free_device(gpu);
}

static const DeviceFunctions FUNCTIONS = {
    .destroy = destroy,
    .create_buffer = gpu_create_buffer,
    .write_buffer = gpu_write_buffer,
    .read_buffer = gpu_read_buffer,
    .edit_buffer = gpu_edit_buffer,
    .release_buffer = gpu_release_buffer,
    .create_image = gpu_create_image,
    .write_image = gpu_write_image,
    .read_image = gpu_read_image,
    .copy_image = gpu_copy_image,
    .blit = gpu_blit,
    .generate_mipmaps = gpu_generate_mipmaps,
    .release_image = gpu_release_image,
    .create_program = gpu_create_program,
    .release_program = gpu_release_program,
    .create_query = gpu_create_query,
    .finish_query = gpu_finish_query,
    .release_query = gpu_release_query,
    .clear = gpu_clear,
    .draw = gpu_draw,
    .finish = finish,
};

// Gives the device its functions if it opens.
static void do_open(GpuDevice *gpu, void *allows_software) {
    if (!gpu_open_driver(&gpu->driver, *(bool *)allows_software))
        return;
    const GpuGl *gl = &gpu->driver.gl;
    uint32_t vertex_array;
    gl->GenVertexArrays(1, &vertex_array);
    gl->BindVertexArray(vertex_array);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gpu_start_fixed_state(gpu);

    Device *device = &gpu->base;
    device->functions = &FUNCTIONS;
    device->abilities = gpu->driver.abilities;
    device->working_size = sizeof *gpu;
    (void)snprintf(device->renderer, sizeof device->renderer, "Rastra GPU (%s)", gpu->driver.renderer);
}

Device *gpu_create_device(bool allows_software, char *error, size_t error_size) {
    GpuDevice *gpu = calloc(1, sizeof *gpu);
    if (!gpu || !gpu_start_queue(&gpu->queue, gpu)) {
        (void)snprintf(error, error_size, "the driver's thread cannot be started");
        free(gpu);
        return NULL;
    }
    gpu_run(&gpu->queue, do_open, &allows_software);
    if (gpu->base.functions)
        return &gpu->base;
    (void)snprintf(error, error_size, "%s", gpu->driver.refusal);
    free_device(gpu);
    return NULL;
}
