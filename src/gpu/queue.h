// Carries work from the caller to the driver's thread, in batches. The two take turns and never run at once:
// the caller waits while a batch is done. So they share data without locks, and no driver is ever at work
// behind a program's back, as when it exits.
#pragma once

#include "base/basics.h"

#include <pthread.h>
#include <semaphore.h>
#include <sys/types.h>

enum {
    GPU_QUEUE_SIZE = 256 << 10,
    GPU_MAX_ARGUMENTS = GPU_QUEUE_SIZE / 2, // Bytes, for one piece of work.
};

typedef struct GpuDevice GpuDevice;
typedef void GpuWork(GpuDevice *gpu, void *arguments);

typedef struct GpuEntry {
    GpuWork *work;
    size_t size; // With the arguments, which follow.
} GpuEntry;

typedef struct GpuQueue {
    GpuDevice *gpu;
    pid_t process;
    pthread_t thread;
    sem_t has_work, is_done;
    GpuWork *last_work; // Ends the batch. NULL ends the thread.
    void *last_arguments;
    size_t used;
    _Alignas(GpuEntry) char entries[GPU_QUEUE_SIZE];
} GpuQueue;

// False if there is no thread to be had, or if the caller is itself a driver's thread.
bool gpu_start_queue(GpuQueue *queue, GpuDevice *gpu);
// The queue is empty.
void gpu_stop_queue(GpuQueue *queue);

// Does all queued work and then this, whose arguments may point to the caller's memory. In the child of a
// fork it does none, and loses the device.
void gpu_run(GpuQueue *queue, GpuWork *work, void *arguments);
void gpu_drain(GpuQueue *queue);

// Queues work, and gives room for its arguments, to be filled before the queue is next used.
static inline void *gpu_enqueue(GpuQueue *queue, GpuWork *work, size_t size) {
    assert(size <= GPU_MAX_ARGUMENTS);
    size = sizeof(GpuEntry) + align_up(size, _Alignof(GpuEntry));
    if (UNLIKELY(size > GPU_QUEUE_SIZE - queue->used))
        gpu_drain(queue);
    GpuEntry *entry = (GpuEntry *)(queue->entries + queue->used);
    *entry = (GpuEntry){work, size};
    queue->used += size;
    return entry + 1;
}

// Queues work on a copy of a value.
#define GPU_ENQUEUE(queue, work, ...)                                                                        \
    (*(__typeof__(__VA_ARGS__) *)gpu_enqueue(queue, work, sizeof(__VA_ARGS__)) = (__VA_ARGS__))
