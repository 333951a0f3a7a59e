/* Counting a puzzle's solutions layer by layer. Each position carries the number of ways to reach
 * any of its turned forms, which is all that its children need. */
#include "solve/layers.h"

#include "solve/tables.h"

/* Beyond this, play that is said to end evidently does not. */
enum { MAX_LAYERS = 1 << 16 };

typedef struct layer {
    flex_states states;
    flex_array ways;
} layer;

typedef struct counting {
    flex_task *task;
    layer *from, *to;  /* the same where moves can be undone, so that no position comes twice */
    uint32_t to_first; /* where the next layer starts in `to` */
    uint64_t solutions;
} counting;

static uint64_t saturated_sum(uint64_t one, uint64_t other) {
    return one + other < one ? UINT64_MAX : one + other;
}

static bool pass_on_ways(void *user, flex_sweep_batch *batch) {
    counting *work = user;
    flex_array *next_ways = &work->to->ways;
    if (!flex_array_reserve(work->task->budget, next_ways, work->to->states.count)) {
        return false;
    }
    for (uint32_t at = 0; at < batch->count; at++) {
        FLEX_PREFETCH(flex_array_u64(next_ways, batch->indices[at]));
    }
    for (uint32_t i = 0, at = 0; i < batch->source_count; i++) {
        const uint64_t ways = *flex_array_u64(&work->from->ways, batch->sources[i].index);
        if (batch->sources[i].result == FLEX_RESULT_SOLVED) {
            work->solutions = saturated_sum(work->solutions, ways);
        }
        for (; at < batch->sources[i].end; at++) {
            if (batch->indices[at] >= work->to_first) {
                uint64_t *child = flex_array_u64(next_ways, batch->indices[at]);
                *child = saturated_sum(*child, ways);
            }
        }
    }
    return true;
}

static void empty_layer(flex_budget *budget, layer *emptied) {
    flex_states_free(budget, &emptied->states);
    flex_array_free(budget, &emptied->ways);
}

static bool count_layers(counting *work, flex_sweeper *sweeper, uint32_t max_plies) {
    flex_task *task = work->task;
    const bool shortest_only = work->from == work->to;
    task->report.positions = 0;
    for (uint32_t depth = 0, first = 0; depth < MAX_LAYERS || shortest_only; depth++) {
        const uint32_t last = work->from->states.count;
        if (first == last || depth > max_plies || (shortest_only && work->solutions)) {
            return true;
        }
        const flex_sweep sweep = {.from = &work->from->states,
                                  .target = &work->to->states,
                                  .adds = true,
                                  .visit = pass_on_ways,
                                  .user = work};
        work->to_first = work->to->states.count;
        if (!flex_sweeper_run(sweeper, &sweep, first, last)) {
            return false;
        }
        task->report.positions += last - first;
        task->report.depth = task->limits.depth = depth;
        if (shortest_only) {
            first = last;
        } else {
            layer *done = work->from;
            empty_layer(task->budget, done);
            work->from = work->to;
            work->to = done;
            flex_states_seal(task->budget, &work->from->states);
        }
    }
    return false;
}

bool flex_puzzle_count(flex_task *task, const void *state, uint32_t max_plies) {
    flex_budget *budget = task->budget;
    const layer empty = {flex_states_make(budget, task->engine),
                         flex_array_make(budget, sizeof(uint64_t))};
    layer layers[2] = {empty, empty};
    const bool shortest_only = flex_task_is_endless(task);
    counting work = {.task = task, .from = &layers[0], .to = &layers[!shortest_only]};
    flex_sweeper sweeper;
    flex_tables_make_room(task);
    bool done = flex_sweeper_open(&sweeper, task) &&
                flex_array_reserve(budget, &layers[0].ways, 1) &&
                flex_states_insert(budget, &layers[0].states, task->engine, state) == 0;
    if (done) {
        *flex_array_u64(&layers[0].ways, 0) = 1;
        done = count_layers(&work, &sweeper, max_plies);
    }
    if (done) {
        task->report.solutions = work.solutions;
        task->report.flags |= FLEX_REPORT_HAS_SOLUTIONS |
                              (work.solutions == UINT64_MAX ? FLEX_REPORT_OVERFLOW : 0) |
                              (shortest_only ? FLEX_REPORT_SHORTEST_ONLY : 0);
    }
    flex_sweeper_close(&sweeper);
    empty_layer(budget, &layers[0]);
    empty_layer(budget, &layers[1]);
    return done;
}
