// The functions that stand in for a device's own while it skips. A call that changes something goes to the
// log, and one that gives a result first has the log make the calls that it depends on. Making objects is
// left to the device.
#include "skip/skip.h"

#include "skip/cover.h"

#include <stdlib.h>

// To log a call costs about as much as the smallest draw, which tells only if there are many.
enum {
    MANY_CALLS = 2000,
    MADE_FOR_EACH_DROPPED = 4,
};

typedef struct Skipper {
    DeviceFunctions functions; // First: the device points here, which is how its skipper is found.
    SkipLog log;
    SkipProver prover;
    uint64_t draws;
} Skipper;

static Skipper *skipper_of(const Device *device) {
    return (Skipper *)device->functions;
}

static SkipLog *log_of(const Device *device) {
    return &skipper_of(device)->log;
}

// Follows every call that may have walked the log.
static void report(Device *device) {
    device->has_dropped_work |= log_of(device)->has_failed;
    log_of(device)->has_failed = false;
}

// ---- Changes ----

static bool put_off(Device *device, const SkipCall *call) {
    bool is_taken = skip_log_add(log_of(device), call);
    report(device);
    return is_taken;
}

// Many pages send the same vertices in every frame. A write in the log would keep those from proving a cover.
static bool changes_nothing(SkipLog *log, DeviceBuffer *buffer, uint32_t offset, Bytes data) {
    const SkipObject *object = skip_find_object(&log->objects, buffer);
    return object && !object->writes &&
           memcmp((const char *)skip_log_read_buffer(log, buffer) + offset, data.data, data.size) == 0;
}

static void write_buffer(Device *device, DeviceBuffer *buffer, uint32_t offset, Bytes data) {
    if (!changes_nothing(log_of(device), buffer, offset, data))
        put_off(device, &(SkipCall){SKIP_WRITE_BUFFER, .write_buffer = {buffer, offset, data}});
}

static void write_image(Device *device, DeviceSurface to, Rect area, Pixels from, AlphaChange alpha) {
    put_off(device, &(SkipCall){SKIP_WRITE_IMAGE, .write_image = {to, area, from, alpha}});
}

static void copy_image(Device *device, DeviceSurface to, int32_t x, int32_t y, DeviceSurface from,
                       Rect area) {
    put_off(device, &(SkipCall){SKIP_COPY_IMAGE, .copy_image = {to, x, y, from, area}});
}

static bool blit(Device *device, const DeviceBlit *request) {
    return put_off(device, &(SkipCall){SKIP_BLIT, .blit = *request});
}

static void generate_mipmaps(Device *device, DeviceImage *image, uint32_t base_level, uint32_t last_level) {
    put_off(device, &(SkipCall){SKIP_MIPMAPS, .mipmaps = {image, base_level, last_level}});
}

static bool clear(Device *device, const DeviceTargets *targets, const DeviceClear *request) {
    return put_off(device, &(SkipCall){SKIP_CLEAR, .clear = {targets, *request}});
}

static bool draw(Device *device, const DeviceState *state, uint32_t changes, const DeviceDraw *request) {
    Skipper *skipper = skipper_of(device);
    SkipDraw arguments = {
        .state = state,
        .source = state->program->source,
        .draw = *request,
        .number = ++skipper->draws,
        .changes = changes,
        .covers = skip_prove_cover(&skipper->prover, &skipper->log, state, request),
    };
    return put_off(device, &(SkipCall){SKIP_DRAW, .draw = arguments});
}

// ---- Results ----

static const void *read_buffer(Device *device, DeviceBuffer *buffer) {
    const void *contents = skip_log_read_buffer(log_of(device), buffer);
    report(device);
    return contents;
}

static void *edit_buffer(Device *device, DeviceBuffer *buffer) {
    SkipLog *log = log_of(device);
    skip_log_await_uses(log, buffer);
    skip_log_forget_contents(log, buffer);
    void *contents = log->inner.functions->edit_buffer(device, buffer);
    report(device);
    return contents;
}

static void read_image(Device *device, DeviceSurface from, Rect area, Pixels to) {
    SkipLog *log = log_of(device);
    skip_log_await_writes(log, from.image);
    log->inner.functions->read_image(device, from, area, to);
    report(device);
}

static void finish_query(Device *device, DeviceQuery *query) {
    SkipLog *log = log_of(device);
    skip_log_await_writes(log, query);
    log->inner.functions->finish_query(device, query);
    report(device);
}

// Only a clock could tell, and pages that call this in every frame should skip like any other.
static void finish(Device *device) {
    report(device);
}

// ---- Releasing ----

static void release(Device *device, SkipKind kind, void *handle) {
    skip_log_release(log_of(device), kind, handle);
    report(device);
}

static void release_buffer(Device *device, DeviceBuffer *buffer) {
    release(device, SKIP_BUFFER, buffer);
}

static void release_image(Device *device, DeviceImage *image) {
    release(device, SKIP_IMAGE, image);
}

// Its source is about to go, so its draws cannot wait.
static void release_program(Device *device, DeviceProgram *program) {
    skip_log_await_uses(log_of(device), program);
    release(device, SKIP_PROGRAM, program);
}

static void release_query(Device *device, DeviceQuery *query) {
    release(device, SKIP_QUERY, query);
}

// ---- Beginning and ending ----

static void empty(Skipper *skipper) {
    skip_log_clear(&skipper->log);
    skip_release_prover(&skipper->prover, &skipper->log.inner);
}

static void destroy(Device *device) {
    Skipper *skipper = skipper_of(device);
    empty(skipper);
    device->functions = skipper->log.inner.functions;
    free(skipper);
    device->functions->destroy(device);
}

// The first draw after skipping. The device may not have seen the one before, which `changes` counts from.
static bool resume_drawing(Device *device, const DeviceState *state, uint32_t changes,
                           const DeviceDraw *request) {
    (void)changes;
    SkipDevice *inner = &log_of(device)->inner;
    inner->last_draw = 0;
    if (!inner->functions->draw(device, state, CHANGED_EVERYTHING, request))
        return false;
    skipper_of(device)->functions.draw = inner->functions->draw;
    return true;
}

// Every function of a device is in the table below, or makes an object.
_Static_assert(sizeof(DeviceFunctions) == 22 * sizeof(void (*)(void)), "skipping must know of each function");

static DeviceFunctions skipping_functions(const DeviceFunctions *inner) {
    return (DeviceFunctions){
        .destroy = destroy,
        .create_buffer = inner->create_buffer,
        .write_buffer = write_buffer,
        .read_buffer = read_buffer,
        .edit_buffer = edit_buffer,
        .release_buffer = release_buffer,
        .create_image = inner->create_image,
        .write_image = write_image,
        .read_image = read_image,
        .copy_image = copy_image,
        .blit = blit,
        .generate_mipmaps = generate_mipmaps,
        .release_image = release_image,
        .adopt_image = NULL, // The log may name the image.
        .create_program = inner->create_program,
        .release_program = release_program,
        .create_query = inner->create_query,
        .finish_query = finish_query,
        .release_query = release_query,
        .clear = clear,
        .draw = draw,
        .finish = finish,
    };
}

bool skip_frame(Device *device) {
    bool has_skipper = device->functions->destroy == destroy;
    Skipper *skipper = has_skipper ? skipper_of(device) : malloc(sizeof *skipper);
    if (!skipper)
        return false;
    if (!has_skipper)
        *skipper = (Skipper){.log = {.inner = {device, device->functions}, .frame = 1}};
    skipper->functions = skipping_functions(skipper->log.inner.functions);
    device->functions = &skipper->functions;

    skip_prover_end_frame(&skipper->prover);
    SkipLog *log = &skipper->log;
    skip_log_end_frame(log);
    report(device);
    bool has_paid = log->made < MANY_CALLS || log->dropped >= log->made / MADE_FOR_EACH_DROPPED;
    log->made = log->dropped = 0;
    return has_paid;
}

void skip_stop(Device *device) {
    if (device->functions->draw != draw)
        return;
    Skipper *skipper = skipper_of(device);
    skip_log_flush(&skipper->log);
    empty(skipper);
    skipper->functions = *skipper->log.inner.functions;
    skipper->functions.destroy = destroy;
    skipper->functions.draw = resume_drawing;
    report(device);
}
