#include "tree/threads.h"

#include "core/system.h"

#include <flex/count.h>

typedef struct thread_group {
    flex_limits *limits;
    flex_job job;
    void *shared;
    atomic_uint joined;
    atomic_uint finished;
} thread_group;

uint32_t flex_thread_count(const flex_engine *engine, uint32_t wanted) {
#ifdef FLEX_NO_THREADS
    wanted = 1;
#endif
    if (!wanted || engine->traits & FLEX_TRAIT_ONE_THREAD) {
        return 1;
    }
    return wanted < FLEX_MAX_THREADS ? wanted : FLEX_MAX_THREADS;
}

static void run_helper(void *argument) {
    thread_group *group = argument;
    flex_poller poller;
    flex_poller_start(&poller, group->limits, false);
    group->job(group->shared, atomic_fetch_add(&group->joined, 1) + 1, &poller);
    atomic_fetch_add(&group->finished, 1);
}

void flex_run_threads(flex_limits *limits, uint32_t size, flex_job job, void *shared) {
    thread_group group = {.limits = limits, .job = job, .shared = shared};
    flex_thread threads[FLEX_MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < size && started < FLEX_MAX_THREADS &&
           flex_thread_start(&threads[started], run_helper, &group)) {
        started++;
    }
    flex_poller poller;
    flex_poller_start(&poller, limits, true);
    job(shared, 0, &poller);
    while (atomic_load(&group.finished) < started && !flex_poll_now(&poller)) {
        flex_nap();
    }
    for (uint32_t i = 0; i < started; i++) {
        flex_thread_join(&threads[i]);
    }
}
