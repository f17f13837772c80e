// The CPU device's table of functions. Each hands over to the module that does the work.
#include "cpu/cpu.h"

#include "cpu/blit.h"
#include "cpu/buffer.h"
#include "cpu/clear.h"
#include "cpu/draw.h"
#include "cpu/mipmap.h"
#include "cpu/transfer.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct CpuDevice {
    Device base;
    Queue queue;
    Recorder recorder;
} CpuDevice;

static Queue *queue_of(Device *device) {
    return &((CpuDevice *)device)->queue;
}

// Follows every call that may have run the queue.
static void report(Device *device) {
    Queue *queue = queue_of(device);
    device->working_size = queue_working_size(queue);
    if (UNLIKELY(queue->has_dropped_work)) {
        device->has_dropped_work = true;
        queue->has_dropped_work = false;
    }
    device->loss = queue->loss;
    if (UNLIKELY(queue->loss)) {
        device->loop_stage = queue->pass.loop_stage;
        device->loop_line = queue->pass.loop_line;
    }
}

static void destroy(Device *device) {
    queue_free(queue_of(device));
    free(device);
}

static DeviceBuffer *create_buffer(Device *device, uint32_t size) {
    return (DeviceBuffer *)buffer_create(queue_of(device), size);
}

static void *edit_buffer(Device *device, DeviceBuffer *buffer) {
    void *contents = buffer_edit(queue_of(device), (Buffer *)buffer);
    report(device);
    return contents;
}

static void write_buffer(Device *device, DeviceBuffer *buffer, uint32_t offset, Bytes data) {
    buffer_write(queue_of(device), (Buffer *)buffer, offset, data);
    report(device);
}

static const void *read_buffer(Device *device, DeviceBuffer *buffer) {
    (void)device;
    return ((Buffer *)buffer)->storage->data;
}

static void release_buffer(Device *device, DeviceBuffer *buffer) {
    buffer_release(queue_of(device), (Buffer *)buffer);
    report(device);
}

static DeviceImage *create_image(Device *device, const ImageShape *shape) {
    return (DeviceImage *)image_create(&queue_of(device)->heap, shape);
}

static void write_image(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    transfer_write(queue_of(device), to, area, from, alpha);
    report(device);
}

static void read_image(Device *device, DeviceSurface from, Rect area, Pixels to) {
    transfer_read(queue_of(device), from, area, to);
    report(device);
}

static void copy_image(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from,
                       Rect area) {
    transfer_copy(queue_of(device), to, (Point){x, y}, from, area);
    report(device);
}

static bool blit(Device *device, const DeviceBlit *request) {
    bool done = blit_run(queue_of(device), request);
    report(device);
    return done;
}

static void generate_mipmaps(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level) {
    mipmap_generate(queue_of(device), (Image *)image, base_level, last_level);
    report(device);
}

static void release_image(Device *device, DeviceImage *image) {
    queue_retire(queue_of(device), &((Image *)image)->resource);
    report(device);
}

static void adopt_image(Device *device, DeviceImage *image) {
    ((Image *)image)->memory->heap = &queue_of(device)->heap;
    ((Image *)image)->resource.last_use = 0;
}

static DeviceProgram *create_program(Device *device, const GlslProgram *source) {
    Queue *queue = queue_of(device);
    Program *program = program_create(&queue->routines, source);
    if (program && !crew_reserve(&queue->crew, program->scratch_size)) {
        queue_retire(queue, &program->resource);
        program = NULL;
    }
    report(device);
    return (DeviceProgram *)program;
}

static void release_program(Device *device, DeviceProgram *program) {
    queue_retire(queue_of(device), &((Program *)program)->resource);
    report(device);
}

static DeviceQuery *create_query(Device *device) {
    (void)device;
    return (DeviceQuery *)query_create();
}

static void finish_query(Device *device, DeviceQuery *query) {
    queue_wait_for(queue_of(device), &((Query *)query)->resource);
    query->samples = atomic_load(&((Query *)query)->passed);
    report(device);
}

static void release_query(Device *device, DeviceQuery *query) {
    queue_retire(queue_of(device), &((Query *)query)->resource);
    report(device);
}

static bool clear(Device *device, const DeviceTargets *targets, const DeviceClear *request) {
    bool recorded = clear_record(queue_of(device), targets, request);
    report(device);
    return recorded;
}

static bool draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *request) {
    bool recorded = draw_record(queue_of(device), &((CpuDevice *)device)->recorder, state, changes, request);
    report(device);
    return recorded;
}

static void finish(Device *device) {
    queue_finish(queue_of(device), NULL);
    report(device);
}

static const DeviceFunctions FUNCTIONS = {
    .destroy = destroy,
    .create_buffer = create_buffer,
    .write_buffer = write_buffer,
    .read_buffer = read_buffer,
    .edit_buffer = edit_buffer,
    .release_buffer = release_buffer,
    .create_image = create_image,
    .write_image = write_image,
    .read_image = read_image,
    .copy_image = copy_image,
    .blit = blit,
    .generate_mipmaps = generate_mipmaps,
    .release_image = release_image,
    .adopt_image = adopt_image,
    .create_program = create_program,
    .release_program = release_program,
    .create_query = create_query,
    .finish_query = finish_query,
    .release_query = release_query,
    .clear = clear,
    .draw = draw,
    .finish = finish,
};

Device *cpu_create_device(const CpuOptions *options) {
    CpuDevice *device = aligned_alloc(_Alignof(CpuDevice), sizeof *device);
    if (device)
        memset(device, 0, sizeof *device);
    if (!device || !queue_init(&device->queue, options)) {
        free(device);
        return NULL;
    }
    device->base.functions = &FUNCTIONS;
    device->base.threads = options->threads;
    device->base.abilities = DEVICE_FULL_ABILITIES;
    (void)snprintf(device->base.renderer, sizeof device->base.renderer, "Rastra CPU (%s)",
                   isa_name(options->isa));
    return &device->base;
}
