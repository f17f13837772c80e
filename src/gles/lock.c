// The slow side of a group's lock.
#include "gles/lock.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    PAUSE_NANOSECONDS = 20000
};

static long membarrier(int command) {
    return syscall(SYS_membarrier, command, 0, 0);
}

void gles_init_lock(GlesLock *lock) {
    long commands = membarrier(MEMBARRIER_CMD_QUERY);
    bool has_barrier = commands > 0 && commands & MEMBARRIER_CMD_PRIVATE_EXPEDITED;
    *lock = (GlesLock){
        .needs_mutex = !has_barrier, .has_barrier = has_barrier, .mutex = PTHREAD_MUTEX_INITIALIZER};
}

void gles_seize(GlesLock *lock, bool may_be_running) {
    pthread_mutex_lock(&lock->mutex);
    if (atomic_exchange(&lock->needs_mutex, true) || !may_be_running)
        return;
    // Registering takes milliseconds the first time, so it waits until here.
    membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);
    membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED);
    while (lock->is_flagged)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

void gles_yield(GlesLock *lock) {
    lock->needs_mutex = !lock->has_barrier || lock->context_count > 1;
    pthread_mutex_unlock(&lock->mutex);
}
