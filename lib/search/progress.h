/* A run's limits and its report, which the caller's callback may read as the run goes. */
#ifndef FLEX_SEARCH_PROGRESS_H
#define FLEX_SEARCH_PROGRESS_H

#include "search/root_moves.h"

typedef struct flex_reporter {
    flex_limits limits;
    const flex_plan *plan;
    const flex_root_moves *moves;
    flex_search_report *report;
    flex_progress_fn callback;
    void *user;
    uint64_t solver_nodes;
} flex_reporter;

/* Starts the clock. The fields from `plan` to `user` must be set, and the reporter stays in place.
 * A nonzero `interrupt` stops the run. */
void flex_reporter_start(flex_reporter *reporter, const flex_engine *engine,
                         const atomic_int *interrupt);

/* Whether a limit or the caller has ended the run. */
bool flex_reporter_stopped(const flex_reporter *reporter);

/* A flex_progress_fn that brings the report up to date and calls the caller's. */
int32_t flex_report_progress(void *reporter, const flex_progress *progress);

/* Tells of a finished depth, after so many `nodes` on this thread. True if the run must stop. */
bool flex_report_depth(flex_reporter *reporter, uint32_t depth, uint64_t nodes);

/* Completes the report. An `ending` of FLEX_RUN_ONGOING takes the cause from the limits. */
void flex_report_end(flex_reporter *reporter, uint32_t ending, uint64_t nodes);

#endif
