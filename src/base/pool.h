// The process's one pool of worker threads. Any number of callers may use it at once. Its threads start
// when first needed, sleep when there is no work, and end with the last pool_release. The child of a fork
// starts threads of its own.
#pragma once

#include "base/basics.h"

#include <pthread.h>
#include <stdatomic.h>

// `seat` is below the `threads` given to pool_for, and no two tasks that run at once share one.
typedef void PoolTask(void *context, uint32_t index, uint32_t seat);

void pool_retain(void);
void pool_release(void);

// Runs the task for each index below `count`, inside float_state_enter, and returns when all are done.
// The caller takes part, so this works even when no thread can be started.
//
// RASTRA_POOL_LOG names a file that gets a line for each call: the nanoseconds of the monotonic clock at its
// start and end, the number of tasks, and the nanoseconds of the longest.
void pool_for(uint32_t threads, uint32_t count, PoolTask *task, void *context);

enum {
    POOL_MOST_RUNS = 64
};

typedef struct PoolRun {
    _Alignas(CACHE_LINE) _Atomic uint64_t taken; // From the start, and in the upper half from the end.
    uint32_t start, length;
} PoolRun;

// Tasks that have been started. Its fields are the pool's own.
typedef struct PoolOffer {
    struct PoolOffer *next;
    pthread_t poster;
    PoolTask *task;
    void *context;
    uint32_t run_count;
    uint32_t seats, seats_taken;
    atomic_uint helpers; // Those still at work.
    atomic_bool is_all_taken;
    PoolRun runs[POOL_MOST_RUNS];
} PoolOffer;

// pool_for in two halves, between which the caller is free. Seat 0 is kept for it, so other threads start
// only if there are two tasks or more. The offer must stay where it is until it is joined.
void pool_start(PoolOffer *offer, uint32_t threads, uint32_t count, PoolTask *task, void *context);
void pool_join(PoolOffer *offer);
// Whether pool_join would return at once.
bool pool_is_done(const PoolOffer *offer);
