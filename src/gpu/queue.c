// The driver's thread, and the handing over of batches.
#include "gpu/queue.h"

#include "gpu/device.h"

#include <fenv.h>
#include <signal.h>
#include <unistd.h>

enum {
    STACK_SIZE = 32 << 20 // Drivers' compilers recurse as deeply as a shader nests.
};

// Looking for a driver may call into Rastra's own EGL, which must not go looking in its turn.
static _Thread_local bool is_driver_thread;

static void await(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0) // A signal interrupted it.
        continue;
}

static void *serve(void *context) {
    GpuQueue *queue = context;
    is_driver_thread = true;
    fesetenv(FE_DFL_ENV);
    for (await(&queue->has_work); queue->last_work; await(&queue->has_work)) {
        for (size_t done = 0; done < queue->used;) {
            GpuEntry *entry = (GpuEntry *)(queue->entries + done);
            entry->work(queue->gpu, entry + 1);
            done += entry->size;
        }
        queue->used = 0;
        queue->last_work(queue->gpu, queue->last_arguments);
        sem_post(&queue->is_done);
    }
    return NULL;
}

bool gpu_start_queue(GpuQueue *queue, GpuDevice *gpu) {
    pthread_attr_t attributes;
    if (is_driver_thread || pthread_attr_init(&attributes) != 0)
        return false;
    queue->gpu = gpu;
    queue->process = getpid();
    sem_init(&queue->has_work, 0, 0);
    sem_init(&queue->is_done, 0, 0);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    // The host program's signals are for its own threads.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool is_started = pthread_create(&queue->thread, &attributes, serve, queue) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return is_started;
}

// The child of a fork has neither the thread nor a driver that it could use.
static bool is_orphan(const GpuQueue *queue) {
    return queue->process != getpid();
}

void gpu_stop_queue(GpuQueue *queue) {
    if (is_orphan(queue))
        return;
    queue->last_work = NULL;
    sem_post(&queue->has_work);
    pthread_join(queue->thread, NULL);
    sem_destroy(&queue->has_work);
    sem_destroy(&queue->is_done);
}

void gpu_run(GpuQueue *queue, GpuWork *work, void *arguments) {
    if (is_orphan(queue)) {
        queue->used = 0;
        queue->gpu->base.loss = DEVICE_LOST_TO_DRIVER;
        return;
    }
    queue->last_work = work;
    queue->last_arguments = arguments;
    sem_post(&queue->has_work);
    await(&queue->is_done);
}

static void do_nothing(GpuDevice *gpu, void *arguments) {
    (void)gpu;
    (void)arguments;
}

void gpu_drain(GpuQueue *queue) {
    gpu_run(queue, do_nothing, NULL);
}
