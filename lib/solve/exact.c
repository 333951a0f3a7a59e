#include "solve/exact.h"

#include "games/embedded.h"
#include "knowledge/inference.h"

enum {
    SMALLEST_TABLE = 1 << 12,
    LARGEST_KEPT = 1 << 26,
    LARGEST_SOLO = 1 << 18 /* a state that asks for no more is settled before threads start */
};

const flex_exact_solver *flex_exact_loop(const flex_task *task, const void *state) {
    const flex_engine *engine = task->engine;
    const flex_exact_solver *loop = engine->kernels ? engine->kernels->exact : NULL;
    if (loop && !flex_task_allows(task, FLEX_SOLVER_SEARCH)) {
        loop = task->settings.method == FLEX_SOLVER_PROOF_NUMBERS ? loop->by_proof_numbers : NULL;
    }
    const bool fits = loop && engine->players == 2 &&
                      task->budget->limit >= 2 * (FLEX_WORKSPACE_BYTES + loop->least_table);
    return fits && loop->table_bytes(engine, state) ? loop : NULL;
}

void flex_exact_free(flex_budget *budget, flex_exact *exact) {
    flex_budget_give(budget, &exact->table);
    flex_budget_give(budget, &exact->workspaces);
    flex_budget_give(budget, &exact->busy);
    budget->used -= exact->network ? exact->network->bytes : 0;
    flex_network_free(exact->network);
    exact->network = NULL;
    exact->used = 0;
}

void flex_exact_clear(flex_budget *budget, flex_exact *exact) {
    if (exact->table.size > LARGEST_KEPT) {
        flex_budget_give(budget, &exact->table);
    } else if (exact->used) {
        memset(exact->table.bytes, 0, (size_t)exact->used);
    }
    exact->used = 0;
}

static bool fit_table(flex_budget *budget, flex_exact *exact, const flex_exact_solver *loop,
                      uint64_t wanted) {
    if (exact->loop != loop) {
        flex_exact_clear(budget, exact);
        exact->loop = loop;
    }
    const uint64_t least = loop->least_table ? loop->least_table : SMALLEST_TABLE;
    const uint64_t most = flex_budget_left(budget) + exact->table.size;
    uint64_t size = least;
    while ((size < wanted || size < exact->least_table) && size * 2 <= most) {
        size *= 2;
    }
    if (size <= exact->used) {
        return true;
    }
    flex_exact_clear(budget, exact);
    if (size > exact->table.size) {
        flex_budget_give(budget, &exact->table);
        while (!flex_budget_take(budget, &exact->table, size)) {
            size /= 4;
            if (size < least) {
                return false;
            }
        }
    }
    exact->used = size;
    return true;
}

/* False if memory is short. A build without the network is no failure. */
static bool open_network(flex_budget *budget, flex_exact *exact) {
    flex_network *network;
    if (flex_open_built_in_network(exact->game, &network, NULL) < 0) {
        budget->refused = true;
        return false;
    }
    if (network && network->bytes > flex_budget_left(budget)) {
        flex_network_free(network);
    } else if (network) {
        exact->network = network;
        budget->used += network->bytes;
        budget->peak = budget->used > budget->peak ? budget->used : budget->peak;
    }
    return true;
}

typedef struct attempt {
    flex_task *task;
    const void *state;
    int32_t alpha, beta;
    uint32_t selectivity;
    const flex_network *network; /* or NULL */
    uint32_t threads;
    atomic_bool answered;
    flex_guess answer;    /* proved, if the selectivity is 0 */
    flex_move unfinished; /* the first thread's best move when it stopped */
} attempt;

static void search_job(void *shared, uint32_t thread, flex_poller *poller) {
    attempt *work = shared;
    flex_task *task = work->task;
    const flex_exact *exact = task->tables.exact;
    flex_evaluator evaluator;
    if (work->network) {
        flex_evaluator_start(&evaluator, work->network);
    }
    flex_exact_run run = {.engine = task->engine,
                          .poller = poller,
                          .table = exact->table.bytes,
                          .table_bytes = exact->used,
                          .workspace = (char *)exact->workspaces.bytes +
                                       (size_t)thread * FLEX_WORKSPACE_BYTES,
                          .busy = work->threads > 1 ? exact->busy.bytes : NULL,
                          .thread = thread,
                          .threads = work->threads,
                          .generation = exact->generation,
                          .evaluator = work->network ? &evaluator : NULL,
                          .selectivity = work->selectivity,
                          .best = FLEX_NO_MOVE};
    const int32_t score = exact->loop->search(&run, work->state, work->alpha, work->beta);
    if (!poller->stopped && !atomic_exchange(&work->answered, true)) {
        work->answer.best = score > work->alpha ? run.best : FLEX_NO_MOVE;
        work->answer.margin = score;
        work->answer.line_length = run.line_length;
        memcpy(work->answer.line, run.line, sizeof run.line);
    }
    if (thread == 0) {
        work->unfinished = run.best;
    }
    if (work->threads > 1) {
        flex_limits_stop(&task->limits, FLEX_STOP_DONE);
    }
}

/* The ticks so far, with those that the caller's poller has not passed on yet. */
static uint64_t ticks(flex_task *task) {
    const flex_poller *poller = &task->poller;
    return atomic_load(&task->limits.nodes) +
           (poller->stopped ? 0 : (uint64_t)(poller->interval - poller->countdown));
}

/* False if a limit came first. */
static bool run_attempt(attempt *work) {
    flex_task *task = work->task;
    flex_exact *exact = task->tables.exact;
    const flex_exact_solver *loop = flex_exact_loop(task, work->state);
    const uint64_t wanted = loop->table_bytes(task->engine, work->state);
    const uint64_t affordable = 1 + task->budget->limit / 8 / FLEX_WORKSPACE_BYTES;
    work->threads = 1;
    if (wanted > LARGEST_SOLO && !loop->one_thread) {
        work->threads = affordable < task->threads ? (uint32_t)affordable : task->threads;
    }
    const uint64_t workspaces = (uint64_t)work->threads * FLEX_WORKSPACE_BYTES;
    if (exact->workspaces.size < workspaces) {
        flex_budget_give(task->budget, &exact->workspaces);
        if (!flex_budget_take(task->budget, &exact->workspaces, workspaces)) {
            return false;
        }
    }
    if (work->threads > 1 && !exact->busy.bytes &&
        !flex_budget_take(task->budget, &exact->busy, sizeof(flex_busy))) {
        return false;
    }
    if (loop->selective_depth) {
        if (!exact->lent && !exact->network && !open_network(task->budget, exact)) {
            return false;
        }
        work->network = exact->lent ? exact->lent : exact->network;
    }
    if ((work->selectivity && !work->network) || flex_task_halted(task) ||
        !fit_table(task->budget, exact, loop, wanted)) {
        return false;
    }
    const uint64_t before = ticks(task);
    const uint64_t left = flex_task_nodes_left(task);
    task->tick_limit = left < UINT64_MAX - before ? before + left : UINT64_MAX;
    flex_task_run_threads(task, work->threads, search_job, work);
    task->tick_limit = UINT64_MAX;
    const uint64_t after = ticks(task);
    task->nodes += after > before ? after - before : 0;
    return work->answered;
}

bool flex_exact_search(flex_task *task, const void *state, int32_t alpha, int32_t beta,
                       flex_answer *answer) {
    attempt work = {.task = task, .state = state, .alpha = alpha, .beta = beta};
    const bool answered = run_attempt(&work);
    *answer = (flex_answer){work.answer.margin, work.answer.best};
    return answered;
}

bool flex_exact_guess(flex_task *task, const void *state, uint32_t selectivity, flex_guess *guess) {
    FLEX_ASSERT(selectivity > 0 && selectivity <= FLEX_MOST_SELECTIVITY);
    attempt work = {.task = task,
                    .state = state,
                    .alpha = -FLEX_SCORE_INFINITE,
                    .beta = FLEX_SCORE_INFINITE,
                    .selectivity = selectivity,
                    .unfinished = FLEX_NO_MOVE};
    const bool answered = run_attempt(&work);
    *guess = answered ? work.answer : (flex_guess){.best = work.unfinished};
    return answered;
}
