// A device's workers, one for each of the pool's seats. The caller makes them before it sets threads to work,
// so no task can lack one: where memory is short, fewer threads take part.
#pragma once

#include "cpu/cpu.h"
#include "cpu/worker.h"

// It starts as zeros, but for `threads`.
typedef struct Crew {
    uint32_t threads;
    uint32_t ready;      // The first workers, which have `scratch_size`.
    size_t scratch_size; // The most that any routine so far needs.
    size_t size;         // About how much memory the workers use.
    Worker *workers[CPU_MAX_THREADS];
} Crew;

// Readies the caller's own worker for routines that need this much scratch. False if there is no memory.
bool crew_reserve(Crew *crew, size_t scratch_size);
// How many threads can share the tasks: at least 1, once crew_reserve has succeeded. None is at work.
uint32_t crew_gather(Crew *crew, uint32_t tasks);
void crew_free(Crew *crew);
