// The choice of a device, and the wording of its errors.
#include "chooser/chooser.h"

#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const names[] = {[CHOOSER_CPU] = "cpu", [CHOOSER_GPU] = "gpu", [CHOOSER_AUTO] = "auto"};

const char *chooser_name(ChooserKind kind) {
    return names[kind];
}

bool chooser_default_options(ChooserOptions *options, const char *device, char *error, size_t error_size) {
    const char *variable = getenv("RASTRA_DEVICE");
    const char *name = device;
    if (!name)
        name = variable && *variable ? variable : names[CHOOSER_CPU];
    options->needs = 0;
    for (options->kind = 0; options->kind < COUNT_OF(names); options->kind++)
        if (strcmp(name, names[options->kind]) == 0)
            return cpu_default_options(&options->cpu, error, error_size);
    (void)snprintf(error, error_size, "%s must be cpu, gpu or auto, not %s",
                   device ? "device" : "RASTRA_DEVICE", name);
    return false;
}

Device *chooser_create_device(ChooserOptions *options, char *error, size_t error_size) {
    char reason[256];
    Device *device = NULL;
    if (options->kind != CHOOSER_CPU)
        device = gpu_create_device(options->kind == CHOOSER_GPU, reason, sizeof reason);
    if (device && options->needs & ~device->abilities.features) {
        device->functions->destroy(device);
        options->kind = CHOOSER_CPU;
    }
    if (options->kind == CHOOSER_AUTO)
        options->kind = device ? CHOOSER_GPU : CHOOSER_CPU;
    if (options->kind == CHOOSER_CPU)
        device = cpu_create_device(&options->cpu);
    if (device)
        return device;
    if (options->kind == CHOOSER_GPU)
        (void)snprintf(error, error_size,
                       "the device is gpu, but %s. Install a driver that can serve, or use cpu or auto",
                       reason);
    else
        (void)snprintf(error, error_size, "there is too little memory for the context");
    return NULL;
}
