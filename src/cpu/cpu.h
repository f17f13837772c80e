// The CPU device: shaders compiled to machine code, and tiles drawn on all cores. Its pictures are the same
// for every instruction set and number of threads.
#pragma once

#include "base/isa.h"
#include "device/device.h"

enum {
    CPU_MAX_THREADS = 256,
    CPU_DEFAULT_DRAW_TIMEOUT = 60000,
};

typedef struct CpuOptions {
    Isa isa;
    uint32_t threads;      // 1 to CPU_MAX_THREADS, counting the caller's.
    uint32_t draw_timeout; // Wall milliseconds that one draw may take.
    // NULL, or asked now and then during long work, on the caller's thread. True ends the work as a timeout
    // does.
    bool (*is_unwanted)(void *owner);
    void *owner;
} CpuOptions;

// The defaults, after RASTRA_ISA and RASTRA_THREADS. False, with the reason in `error`, if either is wrong.
bool cpu_default_options(CpuOptions *options, char *error, size_t error_size);

// NULL if there is no memory.
Device *cpu_create_device(const CpuOptions *options);
