// The worker pool, with several callers at once.
#include "base/check.h"
#include "base/pool.h"

#include <float.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    THREADS = 5,
    TASKS = 300,
    ROUNDS = 200,
};

typedef struct Tally {
    int runs[TASKS];
    atomic_int in_seat[THREADS];
    atomic_int faults;
} Tally;

static void count_run(void *context, uint32_t index, uint32_t seat) {
    Tally *tally = context;
    if (seat >= THREADS || atomic_fetch_add(&tally->in_seat[seat], 1) != 0)
        tally->faults++;
    tally->runs[index]++;
    atomic_fetch_sub(&tally->in_seat[seat % THREADS], 1);
}

static void *run_rounds(void *tally) {
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 50 == 0)
            pool_retain();
        pool_for(THREADS, TASKS, count_run, tally);
        if (round % 50 == 49)
            pool_release();
    }
    return NULL;
}

static void every_task_runs_once_in_a_seat_of_its_own(void **state) {
    (void)state;
    static Tally tallies[3];
    pthread_t callers[COUNT_OF(tallies)];
    for (size_t i = 0; i < COUNT_OF(tallies); i++)
        assert_int_equal(pthread_create(&callers[i], NULL, run_rounds, &tallies[i]), 0);
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(tallies[i].faults, 0);
        for (int task = 0; task < TASKS; task++)
            assert_int_equal(tallies[i].runs[task], ROUNDS);
    }
}

static void started_tasks_get_done_without_the_caller(void **state) {
    (void)state;
    static Tally tally;
    PoolOffer offer;
    pool_retain();
    pool_start(&offer, THREADS, TASKS, count_run, &tally);
    while (!pool_is_done(&offer))
        sched_yield();
    pool_join(&offer);
    pool_release();
    assert_int_equal(tally.faults, 0);
    for (int task = 0; task < TASKS; task++)
        assert_int_equal(tally.runs[task], 1);
}

static void halve(void *value, uint32_t index, uint32_t seat) {
    (void)index;
    (void)seat;
    *(volatile float *)value /= 2;
}

static void denormals_are_zero_in_tasks_and_only_there(void **state) {
    (void)state;
    float inside = FLT_MIN;
    float outside = FLT_MIN;
    pool_for(1, 1, halve, &inside);
    halve(&outside, 0, 0);
    assert_int_equal(float_to_bits(inside), 0);
    assert_int_equal(float_to_bits(outside), 1 << 22);
}

static bool joins_and_goes_on(PoolOffer *offer, Tally *tally) {
    alarm(20);
    pool_join(offer);
    for (int round = 0; round < 3; round++)
        pool_for(THREADS, TASKS, count_run, tally);
    pool_release();
    for (int i = 0; i < TASKS; i++)
        tally->faults += tally->runs[i] != 4;
    return !tally->faults;
}

static void the_child_of_a_fork_carries_on(void **state) {
    (void)state;
    if (getenv("UNDER_QEMU")) // Which aborts when the child of a program with threads starts one.
        skip();
    pool_retain();
    for (int round = 0; round < 20; round++) {
        Tally tally = {0};
        PoolOffer offer;
        pool_start(&offer, THREADS, TASKS, count_run, &tally);
        usleep((useconds_t)(round * round * 10)); // From threads that are waking to threads that are asleep.
        pid_t child = fork();
        if (!child)
            _exit(!joins_and_goes_on(&offer, &tally));
        pool_join(&offer);
        int status = -1;
        waitpid(child, &status, 0);
        assert_int_equal(status, 0);
    }
    pool_release();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_in_a_seat_of_its_own),
        cmocka_unit_test(started_tasks_get_done_without_the_caller),
        cmocka_unit_test(the_child_of_a_fork_carries_on),
        cmocka_unit_test(denormals_are_zero_in_tasks_and_only_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
