// Chooses between the CPU and the GPU, for every entry point. Only `gpu` and `auto` load a driver.
#pragma once

#include "cpu/cpu.h"

typedef enum ChooserKind {
    CHOOSER_CPU,
    CHOOSER_GPU,  // The system's driver, even one that draws in software.
    CHOOSER_AUTO, // A hardware GPU if there is one, and else the CPU.
} ChooserKind;

typedef struct ChooserOptions {
    ChooserKind kind;
    uint32_t needs; // DeviceFeatures. The CPU, which has them all, takes the place of a GPU that lacks one.
    CpuOptions cpu;
} ChooserOptions;

// "cpu", "gpu" or "auto".
const char *chooser_name(ChooserKind kind);

// The defaults, after the environment. `device` is a kind's name, or NULL for RASTRA_DEVICE. False, with the
// reason in `error`, if that or a variable is wrong.
bool chooser_default_options(ChooserOptions *options, const char *device, char *error, size_t error_size);

// Sets `kind` to what it chose, so that the same options make the same kind of device again.
// NULL, with the reason in `error`, if there is no memory or no driver.
Device *chooser_create_device(ChooserOptions *options, char *error, size_t error_size);
