// A group's lock. Most programs have one context, and a mutex would cost more than most of their calls do. So
// a sole context only raises a flag. Whoever else wants the lock then pays for both: it declares the mutex
// needed, has the kernel run a memory barrier on every thread, and waits for the flag to fall.
#pragma once

#include "base/basics.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct GlesLock {
    atomic_bool needs_mutex;
    atomic_bool is_flagged; // The sole context is in a call, without the mutex.
    bool has_barrier;       // The kernel can do its part.
    uint32_t context_count; // Changed only between gles_seize and gles_yield.
    pthread_mutex_t mutex;
} GlesLock;

void gles_init_lock(GlesLock *lock);

// Takes it for a context. Tells whether that took the mutex, which gles_unlock needs to know.
static inline bool gles_lock(GlesLock *lock) {
    if (LIKELY(!atomic_load_explicit(&lock->needs_mutex, memory_order_acquire))) {
        atomic_store_explicit(&lock->is_flagged, true, memory_order_relaxed);
        atomic_signal_fence(memory_order_seq_cst);
        if (LIKELY(!atomic_load_explicit(&lock->needs_mutex, memory_order_acquire)))
            return false;
        atomic_store_explicit(&lock->is_flagged, false, memory_order_relaxed);
    }
    pthread_mutex_lock(&lock->mutex);
    return true;
}

static inline void gles_unlock(GlesLock *lock, bool has_mutex) {
    if (UNLIKELY(has_mutex))
        pthread_mutex_unlock(&lock->mutex);
    else
        atomic_store_explicit(&lock->is_flagged, false, memory_order_release);
}

// Takes it for anyone else. The barrier is spared unless a context `may_be_running` on another thread.
void gles_seize(GlesLock *lock, bool may_be_running);
void gles_yield(GlesLock *lock);
