#include "search/progress.h"

#include "core/system.h"

void flex_reporter_start(flex_reporter *reporter, const flex_engine *engine,
                         const atomic_int *interrupt) {
    flex_limits_start(&reporter->limits, engine, reporter->plan->seconds, flex_report_progress,
                      reporter);
    reporter->limits.interrupt = interrupt;
}

bool flex_reporter_stopped(const flex_reporter *reporter) {
    return atomic_load(&reporter->limits.stop) != FLEX_RUNNING ||
           atomic_load(reporter->limits.interrupt);
}

/* Other threads' nodes are known only as of their last poll, so the count is never let fall. */
static void update(flex_reporter *reporter, uint64_t nodes) {
    flex_search_report *report = reporter->report;
    const flex_root_move *best = reporter->moves->at;
    nodes += reporter->solver_nodes;
    report->best = best->move;
    report->nodes = nodes > report->nodes ? nodes : report->nodes;
    report->seconds = flex_now() - reporter->limits.started;
    if (report->method != FLEX_SEARCH_ALPHA_BETA) {
        report->depth = best->length + 1U;
    }
}

int32_t flex_report_progress(void *user, const flex_progress *progress) {
    flex_reporter *reporter = user;
    const flex_search_report *report = reporter->report;
    const flex_plan *plan = reporter->plan;
    update(reporter, progress->nodes);
    const double by_time = plan->seconds > 0 ? report->seconds / plan->seconds : -1;
    const double by_nodes =
        plan->nodes < UINT64_MAX ? (double)report->nodes / (double)plan->nodes : -1;
    const double fraction = by_time > by_nodes ? by_time : by_nodes;
    const flex_progress told = {sizeof told, report->depth, report->nodes, report->seconds,
                                fraction < 1 ? fraction : 1};
    if (atomic_load(reporter->limits.interrupt) ||
        (reporter->callback && reporter->callback(reporter->user, &told))) {
        flex_limits_stop(&reporter->limits, FLEX_STOP_CALLER);
        return 1;
    }
    return 0;
}

bool flex_report_depth(flex_reporter *reporter, uint32_t depth, uint64_t nodes) {
    const uint64_t all = atomic_load(&reporter->limits.nodes);
    const flex_progress progress = {.nodes =
                                        reporter->plan->threads > 1 && all > nodes ? all : nodes};
    reporter->report->depth = depth;
    return flex_report_progress(reporter, &progress) != 0;
}

void flex_report_end(flex_reporter *reporter, uint32_t ending, uint64_t nodes) {
    const bool timed_out = atomic_load(&reporter->limits.stop) == FLEX_STOP_TIME;
    reporter->report->ending = ending != FLEX_RUN_ONGOING ? ending
                               : timed_out                ? FLEX_RUN_TIME_LIMIT
                                                          : FLEX_RUN_STOPPED;
    reporter->report->nodes = 0;
    update(reporter, nodes);
}
