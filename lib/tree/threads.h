/* Running one job on several threads. */
#ifndef FLEX_TREE_THREADS_H
#define FLEX_TREE_THREADS_H

#include "tree/limits.h"

/* How many threads a call may use: 1 for 0, for a game unfit for threads and in a build without. */
uint32_t flex_thread_count(const flex_engine *engine, uint32_t wanted);

typedef void (*flex_job)(void *shared, uint32_t thread, flex_poller *poller);

/* Runs `job` as thread 0 on this thread and as 1 to size - 1 on new ones, and returns when all are
 * done, minding the limits meanwhile. A thread that cannot be started is left out, so the threads
 * must share the work as they go, not by their number. */
void flex_run_threads(flex_limits *limits, uint32_t size, flex_job job, void *shared);

#endif
