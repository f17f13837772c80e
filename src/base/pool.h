// The process's one pool of worker threads. Any number of callers may use it at once. Its threads start
// when first needed, sleep when there is no work, and end with the last pool_release.
#pragma once

#include "base/basics.h"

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
