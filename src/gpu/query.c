// Occlusion queries. The driver's query is active for a run of draws that name the same one.
#include "gpu/device.h"

#include <stdlib.h>

DeviceQuery *gpu_create_query(Device *device) {
    (void)device;
    GpuQuery *query = calloc(1, sizeof *query);
    return (DeviceQuery *)query;
}

static void collect(GpuDevice *gpu, GpuQuery *query) {
    const GpuGl *gl = &gpu->driver.gl;
    uint32_t any_passed = 0;
    if (query->has_result)
        gl->GetQueryObjectuiv(query->name, GL_QUERY_RESULT, &any_passed);
    query->has_result = false;
    query->base.samples |= any_passed != 0;
}

void gpu_activate_query(GpuDevice *gpu, GpuQuery *query) {
    const GpuGl *gl = &gpu->driver.gl;
    if (gpu->bound.query == query)
        return;
    if (gpu->bound.query)
        gl->EndQuery(GL_ANY_SAMPLES_PASSED);
    gpu->bound.query = query;
    if (!query)
        return;
    if (!query->name)
        gl->GenQueries(1, &query->name);
    collect(gpu, query); // Beginning again forgets an earlier run.
    gl->BeginQuery(GL_ANY_SAMPLES_PASSED, query->name);
    query->has_result = true;
}

static void deactivate(GpuDevice *gpu, const GpuQuery *query) {
    if (gpu->bound.query == query) {
        gpu_activate_query(gpu, NULL);
        gpu->stale |= CHANGED_TESTS;
    }
}

static void do_finish(GpuDevice *gpu, void *query) {
    deactivate(gpu, query);
    collect(gpu, query);
    gpu_check(gpu);
}

void gpu_finish_query(Device *device, DeviceQuery *query) {
    gpu_run(&gpu_of(device)->queue, do_finish, query);
}

static void do_release(GpuDevice *gpu, void *arguments) {
    const GpuGl *gl = &gpu->driver.gl;
    GpuQuery *query = *(GpuQuery **)arguments;
    deactivate(gpu, query);
    if (gpu->state.tests.query == &query->base)
        gpu->state.tests.query = NULL;
    gl->DeleteQueries(1, &query->name);
    free(query);
}

void gpu_release_query(Device *device, DeviceQuery *query) {
    GPU_ENQUEUE(&gpu_of(device)->queue, do_release, (GpuQuery *)query);
}
