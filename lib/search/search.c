/* The search handle and its public calls. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/memory.h"
#include "core/system.h"
#include "search/searcher.h"
#include "solve/release.h"

enum { DEFAULT_MEMORY = 64 << 20, LEAST_MEMORY = 1 << 20 };

flex_search *flex_search_new(flex_context *context, uint64_t memory_bytes, flex_error *error) {
    if (!context) {
        flex_fail_null(error, "context");
        return NULL;
    }
    if (memory_bytes && memory_bytes < LEAST_MEMORY) {
        flex_fail(error, FLEX_ERROR_ARGUMENT, "a search needs at least %d bytes, not %llu",
                  LEAST_MEMORY, (unsigned long long)memory_bytes);
        return NULL;
    }
    flex_search *search = flex_alloc_zeroed(context, 1, sizeof *search, error);
    if (!search) {
        return NULL;
    }
    search->memory_limit = memory_bytes ? memory_bytes : DEFAULT_MEMORY;
    const uint64_t share = flex_solver_share(search->memory_limit);
    search->solver = share ? flex_solver_new(context, share, error) : NULL;
    if (share && !search->solver) {
        flex_free(context, search);
        return NULL;
    }
    search->context = flex_context_retain(context);
    atomic_init(&search->interrupt, 1);
    return search;
}

static void forget_game(flex_search *search) {
    flex_block_free(search->context, &search->arena);
    flex_solver_release(search->solver);
    search->attempts = (flex_attempts){0};
    search->route.length = 0;
}

static void forget_all(flex_search *search) {
    forget_game(search);
    flex_block_free(search->context, &search->candidates);
    search->report.lines = 0;
}

void flex_search_free(flex_search *search) {
    if (search) {
        flex_context *context = search->context;
        forget_all(search);
        flex_solver_free(search->solver);
        flex_free(context, search);
        flex_context_free(context);
    }
}

static int32_t check_idle(const flex_search *search, flex_error *error) {
    if (!search) {
        return flex_fail_null(error, "search");
    }
    return search->running ? flex_fail(error, FLEX_ERROR_ARGUMENT, "the search is still running")
                           : FLEX_OK;
}

int32_t flex_search_clear(flex_search *search, flex_error *error) {
    const int32_t status = check_idle(search, error);
    if (status == FLEX_OK) {
        forget_all(search);
    }
    return status;
}

int32_t flex_search_stop(flex_search *search) {
    if (!search) {
        return FLEX_ERROR_ARGUMENT;
    }
    const int32_t ended = !atomic_exchange(&search->interrupt, 1);
    flex_solver_stop(search->solver);
    return ended;
}

/* Other threads' nodes are known only as far as the limits has them, so the count never falls. */
static void update_report(flex_search_task *task, uint64_t nodes) {
    flex_search_report *report = &task->search->report;
    report->best = task->candidates[0].move;
    report->nodes = nodes > report->nodes ? nodes : report->nodes;
    report->seconds = flex_now() - task->limits.started;
    if (report->method != FLEX_SEARCH_ALPHA_BETA) {
        report->depth = task->candidates[0].length + 1U;
    }
}

int32_t flex_relay_progress(void *user, const flex_progress *progress) {
    flex_search_task *task = user;
    const flex_search_report *report = &task->search->report;
    update_report(task, task->solver_nodes + progress->nodes);
    const double by_time = task->plan.seconds > 0 ? report->seconds / task->plan.seconds : -1;
    const double by_nodes =
        task->plan.nodes < UINT64_MAX ? (double)report->nodes / (double)task->plan.nodes : -1;
    const double fraction = by_time > by_nodes ? by_time : by_nodes;
    const flex_progress told = {sizeof told, report->depth, report->nodes, report->seconds,
                                fraction < 1 ? fraction : 1};
    if (atomic_load(&task->search->interrupt) ||
        (task->callback && task->callback(task->user, &told))) {
        flex_limits_stop(&task->limits, FLEX_STOP_CALLER);
        return 1;
    }
    return 0;
}

bool flex_announce_depth(flex_search_task *task, uint32_t depth) {
    const uint64_t own = task->searchers[0]->nodes;
    const uint64_t all = atomic_load(&task->limits.nodes);
    const flex_progress progress = {.nodes = task->plan.threads > 1 && all > own ? all : own};
    task->search->report.depth = depth;
    return flex_relay_progress(task, &progress) != 0;
}

static uint32_t choose(flex_search_task *task) {
    if (task->plan.method == FLEX_SEARCH_RANDOM || flex_consult(task)) {
        return FLEX_RUN_FINISHED;
    }
    if (atomic_load(&task->limits.stop) != FLEX_RUNNING || atomic_load(&task->search->interrupt)) {
        return FLEX_RUN_ONGOING;
    }
    return task->plan.method == FLEX_SEARCH_ALPHA_BETA ? flex_run_alpha_beta(task)
           : task->plan.method == FLEX_SEARCH_MCTS     ? flex_run_mcts(task)
                                                       : flex_run_puzzle(task);
}

static int32_t carry_out(flex_search_task *task, flex_error *error) {
    flex_search *search = task->search;
    search->players = task->engine->players;
    search->mover = task->player;
    search->report = (flex_search_report){
        .size = sizeof search->report, .method = task->plan.method, .lines = task->plan.lines};
    flex_past_fill(task);
    search->running = true;
    flex_candidates_list(task);
    uint32_t ending = choose(task);
    search->running = false;
    if (ending == FLEX_RUN_ONGOING) {
        ending = atomic_load(&task->limits.stop) == FLEX_STOP_TIME ? FLEX_RUN_TIME_LIMIT
                                                                   : FLEX_RUN_STOPPED;
    }
    search->report.ending = ending;
    search->report.nodes = task->solver_nodes;
    for (uint32_t thread = 0; thread < task->plan.threads; thread++) {
        search->report.nodes += task->searchers[thread]->nodes;
    }
    update_report(task, 0);
    const int32_t status = flex_limits_finish(&task->limits, error);
    if (status < 0) {
        forget_all(search);
    }
    return status;
}

static int32_t open_task(flex_search_task *task, const flex_search_settings *settings,
                         flex_error *error) {
    const flex_game *game = task->game;
    const flex_engine *engine = flex_game_engine(game);
    if (flex_game_context(game) != task->search->context) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "the game and the search were made from different contexts");
    }
    const int32_t status = flex_plan_make(&task->plan, settings, game, error);
    if (status < 0) {
        return status;
    }
    flex_limits_start(&task->limits, engine, task->plan.seconds, flex_relay_progress, task);
    task->limits.interrupt = &task->search->interrupt;
    const int32_t count = flex_game_moves(game, NULL, 0, error);
    if (count <= 0) {
        return count ? count
                     : flex_fail(error, FLEX_ERROR_ILLEGAL, "the game is over: there is no move");
    }
    task->count = (uint32_t)count;
    task->plan.lines = task->plan.lines < task->count ? task->plan.lines : task->count;
    task->engine = engine;
    task->kernels = flex_search_kernels_of(engine);
    task->state = flex_game_state(game);
    task->history = flex_game_draw_history(game);
    task->player = engine->hooks->mover(engine->config, task->state);
    task->endless = engine->repetition || engine->quiet_limit;
    task->margins = flex_ends_with_margin(engine);
    task->callback = settings->progress;
    task->user = settings->user;
    return FLEX_OK;
}

static int32_t run(flex_search *search, const flex_game *game, const flex_search_settings *settings,
                   const flex_search_report *report, flex_error *error) {
    flex_search_settings full;
    flex_search_task task = {.search = search, .game = game};
    int32_t status = FLEX_READ_STRUCT(flex_search_settings, &full, settings, error);
    if (status == FLEX_OK && report) {
        status = flex_check_output(report, "flex_search_report", error);
    }
    if (status == FLEX_OK) {
        status = open_task(&task, &full, error);
    }
    if (status < 0) {
        return status;
    }
    if (search->identity != flex_game_identity(game)) {
        forget_game(search);
        search->identity = flex_game_identity(game);
    }
    status = flex_room_take(&task, error);
    if (status == FLEX_OK) {
        status = carry_out(&task, error);
    }
    flex_room_release(&task);
    return status;
}

int32_t flex_search_run(flex_search *search, const flex_game *game,
                        const flex_search_settings *settings, flex_search_report *report,
                        flex_error *error) {
    int32_t status = check_idle(search, error);
    if (status < 0 || !game) {
        return status < 0 ? status : flex_fail_null(error, "game");
    }
    atomic_store(&search->interrupt, 0);
    status = run(search, game, settings, report, error);
    atomic_store(&search->interrupt, 1);
    return status == FLEX_OK && report ? flex_search_describe(search, report, error) : status;
}

static int32_t check_line(const flex_search *search, uint32_t index, flex_error *error) {
    if (!search) {
        return flex_fail_null(error, "search");
    }
    if (search->report.lines == 0) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the search has not been run");
    }
    if (index >= search->report.lines) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no line %u: the search has %u",
                         index, search->report.lines);
    }
    return FLEX_OK;
}

int32_t flex_search_describe(const flex_search *search, flex_search_report *report,
                             flex_error *error) {
    const int32_t status = check_line(search, 0, error);
    return status < 0 ? status
                      : FLEX_WRITE_STRUCT(flex_search_report, report, &search->report, error);
}

int32_t flex_search_line(const flex_search *search, uint32_t index, flex_move *moves,
                         uint32_t capacity, flex_error *error) {
    const int32_t status = check_line(search, index, error);
    if (status < 0) {
        return status;
    }
    const flex_candidate *candidate = (const flex_candidate *)search->candidates.bytes + index;
    flex_move line[FLEX_MAX_SEARCH_LINE] = {candidate->move};
    memcpy(line + 1, candidate->line, candidate->length * sizeof *line);
    return flex_write_list(moves, capacity, line, candidate->length + 1U, sizeof *line, error);
}

int32_t flex_search_value(const flex_search *search, uint32_t index, flex_value *value,
                          flex_error *error) {
    const int32_t status = check_line(search, index, error);
    if (status < 0) {
        return status;
    }
    const flex_value full = flex_candidate_value(
        (const flex_candidate *)search->candidates.bytes + index, search->players, search->mover);
    return FLEX_WRITE_STRUCT(flex_value, value, &full, error);
}
