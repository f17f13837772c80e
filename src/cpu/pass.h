// A pass is the work that is queued for one set of targets, as the threads that do it see it.
#pragma once

#include "cpu/image.h"
#include "cpu/job.h"

enum {
    PASS_JOBS = 512
};

// Pixels to move between tiles and rows, each tile as soon as it is drawn and while it is still in the cache.
typedef struct TileCopy {
    DeviceSurface surface;
    Format storage; // What to take the surface's words for.
    Box area;
    Pixels rows;
    Format through;
    bool is_write;            // From the rows to the surface.
    const IrRoutine *resolve; // For multisampled colour. Depth gives its first sample.
    DeviceSurface twin;       // If set, whole tiles go to the same places in this, and not to the rows.
} TileCopy;

typedef struct Pass {
    DeviceTargets targets;
    uint32_t tile_columns, tile_rows;
    Job *jobs; // Room for PASS_JOBS.
    uint32_t job_count;
    atomic_bool has_starved_jobs;

    uint64_t phase;                   // Counts the times that threads were set to work.
    uint64_t draw_time_limit;         // For a DrawClock.
    uint32_t loop_budget;             // For each wave.
    bool (*is_unwanted)(void *owner); // From CpuOptions.
    void *owner;
    _Atomic(DeviceLoss) loss;
    GlslStage loop_stage; // Written by whoever sets `loss` first.
    uint32_t loop_line;
    _Alignas(CACHE_LINE) atomic_uint busy_workers;
} Pass;

static inline bool pass_is_lost(const Pass *pass) {
    return atomic_load_explicit(&pass->loss, memory_order_relaxed) != DEVICE_NOT_LOST;
}

// True for the first cause only.
static inline bool pass_lose(Pass *pass, DeviceLoss cause) {
    DeviceLoss none = DEVICE_NOT_LOST;
    return atomic_compare_exchange_strong(&pass->loss, &none, cause);
}
