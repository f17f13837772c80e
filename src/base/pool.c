// A caller posts an offer with some free seats and starts on it at once. Each seat has a run of the indices,
// and takes from the far ends of the others' once its own is done. So the lock is taken once for each offer
// and never for each task, and neighbouring tasks, which often write to the same cache lines, seldom run at
// once.
#include "base/pool.h"

#include "base/array.h"
#include "base/isa.h"
#include "base/os.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// Waking a thread takes longer than the gap between two phases of a frame, so waiting starts with a spin.
enum {
    SPIN_NANOSECONDS = 150 * 1000
};

static struct {
    pthread_mutex_t lifetime; // Guards `users`, and is held while the threads end.
    uint32_t users;
    bool hears_of_forks;
    FILE *log; // Changes only while there are no users.

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t posted, finished;
    PoolOffer *offers;
    ARRAY(pthread_t) threads;
    bool stopping;
    atomic_uint news; // Counts offers and stops, for threads that spin without the lock.
} pool = {
    .lifetime = PTHREAD_MUTEX_INITIALIZER,
    .lock = PTHREAD_MUTEX_INITIALIZER,
    .posted = PTHREAD_COND_INITIALIZER,
    .finished = PTHREAD_COND_INITIALIZER,
};

// Waits for a value in a range, which may wrap around. False if it is time to sleep instead.
static bool spin_until(const atomic_uint *value, unsigned least, unsigned most) {
    uint64_t deadline = os_nanoseconds() + SPIN_NANOSECONDS;
    while (atomic_load(value) - least > most - least) {
        if (os_nanoseconds() > deadline)
            return false;
        isa_pause();
    }
    return true;
}

// The lock is only ever held for a moment, which is less than it takes to sleep on it.
static void lock(void) {
    for (int attempt = 0; attempt < 100; attempt++) {
        if (pthread_mutex_trylock(&pool.lock) == 0)
            return;
        isa_pause();
    }
    pthread_mutex_lock(&pool.lock);
}

static void unlock(void) {
    pthread_mutex_unlock(&pool.lock);
}

static bool take(PoolRun *run, bool from_end, uint32_t *index) {
    uint64_t taken = atomic_load_explicit(&run->taken, memory_order_relaxed);
    if ((uint32_t)taken + (taken >> 32) < run->length)
        taken = atomic_fetch_add(&run->taken, from_end ? 1ULL << 32 : 1);
    *index = run->start + (from_end ? run->length - 1 - (uint32_t)(taken >> 32) : (uint32_t)taken);
    return (uint32_t)taken + (taken >> 32) < run->length;
}

static void work(PoolOffer *offer, uint32_t seat) {
    FloatState saved = float_state_enter();
    for (uint32_t i = 0; i < offer->run_count && !atomic_load(&offer->is_all_taken); i++)
        for (uint32_t index; take(&offer->runs[(seat + i) % offer->run_count], i > 0, &index);)
            offer->task(offer->context, index, seat);
    atomic_store_explicit(&offer->is_all_taken, true, memory_order_relaxed);
    float_state_leave(saved);
}

// Enters and leaves with the lock. False if no offer wants help.
static bool help(void) {
    PoolOffer *offer = pool.offers;
    while (offer && (offer->seats_taken == offer->seats || atomic_load(&offer->is_all_taken)))
        offer = offer->next;
    if (!offer)
        return false;

    uint32_t seat = offer->seats_taken++;
    atomic_fetch_add(&offer->helpers, 1);
    unlock();
    work(offer, seat);
    bool last = atomic_fetch_sub(&offer->helpers, 1) == 1; // From here on the offer may be gone.
    lock();
    if (last)
        pthread_cond_broadcast(&pool.finished);
    return true;
}

static void *run_thread(void *unused) {
    lock();
    while (!pool.stopping) {
        if (help())
            continue;
        unsigned seen = atomic_load(&pool.news);
        unlock();
        spin_until(&pool.news, seen + 1, seen - 1); // Any other count.
        lock();
        if (atomic_load(&pool.news) == seen)
            pthread_cond_wait(&pool.posted, &pool.lock);
    }
    unlock();
    return unused;
}

// The threads block every signal, which leaves those to the program's own.
static void start_threads(uint32_t count) {
    if (pool.threads.count >= count || !ARRAY_RESERVE(&pool.threads, count - pool.threads.count))
        return;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20); // As glibc usually gives. musl's default is 128 KiB.
    sigset_t all;
    sigset_t saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    while (pool.threads.count < count &&
           pthread_create(&pool.threads.items[pool.threads.count], &attributes, run_thread, NULL) == 0)
        pool.threads.count++;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    pthread_attr_destroy(&attributes);
}

static void post(PoolOffer *offer) {
    lock();
    start_threads(offer->seats - 1);
    offer->poster = pthread_self();
    offer->next = pool.offers;
    pool.offers = offer;
    atomic_fetch_add(&pool.news, 1);
    unlock();
    for (uint32_t seat = 1; seat < offer->seats; seat++)
        pthread_cond_signal(&pool.posted);
}

static void withdraw_and_wait(PoolOffer *offer) {
    lock();
    PoolOffer **link = &pool.offers;
    while (*link && *link != offer) // A fork withdraws them all.
        link = &(*link)->next;
    if (*link)
        *link = offer->next;
    unlock();

    if (spin_until(&offer->helpers, 0, 0))
        return;
    lock();
    while (atomic_load(&offer->helpers))
        pthread_cond_wait(&pool.finished, &pool.lock);
    unlock();
}

void pool_start(PoolOffer *offer, uint32_t threads, uint32_t count, PoolTask *task, void *context) {
    offer->task = task;
    offer->context = context;
    offer->seats = MIN(MAX(threads, 1), count);
    offer->seats_taken = 1;
    offer->run_count = MIN(offer->seats, POOL_MOST_RUNS);
    atomic_init(&offer->helpers, 0);
    atomic_init(&offer->is_all_taken, false);
    for (uint32_t i = 0, start = 0; i < offer->run_count; start += offer->runs[i++].length)
        offer->runs[i] = (PoolRun){0, start, (count - start) / (offer->run_count - i)};
    if (offer->seats > 1)
        post(offer);
}

bool pool_is_done(const PoolOffer *offer) {
    return atomic_load(&offer->is_all_taken) && !atomic_load(&offer->helpers);
}

void pool_join(PoolOffer *offer) {
    work(offer, 0);
    if (offer->seats > 1)
        withdraw_and_wait(offer);
}

static void share_out(uint32_t threads, uint32_t count, PoolTask *task, void *context) {
    PoolOffer offer;
    pool_start(&offer, threads, count, task, context);
    pool_join(&offer);
}

typedef struct TimedTask {
    PoolTask *task;
    void *context;
    _Atomic(uint64_t) longest;
} TimedTask;

static void run_timed(void *context, uint32_t index, uint32_t seat) {
    TimedTask *timed = context;
    uint64_t start = os_nanoseconds();
    timed->task(timed->context, index, seat);
    uint64_t spent = os_nanoseconds() - start;
    uint64_t longest = atomic_load(&timed->longest);
    while (spent > longest && !atomic_compare_exchange_weak(&timed->longest, &longest, spent)) {
    }
}

void pool_for(uint32_t threads, uint32_t count, PoolTask *task, void *context) {
    if (LIKELY(!pool.log)) {
        share_out(threads, count, task, context);
        return;
    }
    TimedTask timed = {task, context};
    uint64_t start = os_nanoseconds();
    share_out(threads, count, run_timed, &timed);
    (void)fprintf(pool.log, "%" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu64 "\n", start, os_nanoseconds(),
                  count, atomic_load(&timed.longest));
}

// ---- Forking. Only the caller goes on in the child, so none of its tasks may be left half done. ----

static bool is_caller_being_helped(void) {
    for (const PoolOffer *offer = pool.offers; offer; offer = offer->next)
        if (pthread_equal(offer->poster, pthread_self()) && atomic_load(&offer->helpers))
            return true;
    return false;
}

static void before_fork(void) {
    pthread_mutex_lock(&pool.lifetime);
    lock();
    while (is_caller_being_helped())
        pthread_cond_wait(&pool.finished, &pool.lock);
}

static void after_fork(void) {
    unlock();
    pthread_mutex_unlock(&pool.lifetime);
}

// The conditions still count the parent's threads as waiters.
static void after_fork_in_child(void) {
    pool.offers = NULL;
    pool.threads.count = 0;
    pthread_cond_init(&pool.posted, NULL);
    pthread_cond_init(&pool.finished, NULL);
    after_fork();
}

// ---- Users ----

void pool_retain(void) {
    pthread_mutex_lock(&pool.lifetime);
    if (!pool.hears_of_forks)
        pool.hears_of_forks = pthread_atfork(before_fork, after_fork, after_fork_in_child) == 0;
    const char *log_path = pool.users++ ? NULL : secure_getenv("RASTRA_POOL_LOG");
    // Each line is written at once, since a page's process is ended by a signal.
    if (log_path && (pool.log = fopen(log_path, "ae")))
        setlinebuf(pool.log);
    pthread_mutex_unlock(&pool.lifetime);
}

static void stop_threads(void) {
    lock();
    pool.stopping = true;
    atomic_fetch_add(&pool.news, 1);
    pthread_cond_broadcast(&pool.posted);
    unlock();
    for (size_t i = 0; i < pool.threads.count; i++)
        pthread_join(pool.threads.items[i], NULL);
    free(pool.threads.items);
    memset(&pool.threads, 0, sizeof pool.threads);
    pool.stopping = false;
}

void pool_release(void) {
    pthread_mutex_lock(&pool.lifetime);
    if (--pool.users == 0) {
        stop_threads();
        if (pool.log)
            (void)fclose(pool.log);
        pool.log = NULL;
    }
    pthread_mutex_unlock(&pool.lifetime);
}
