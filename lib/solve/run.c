/* flex_solver_run: the result first, and then whatever else is wanted. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/system.h"
#include "solve/contest.h"
#include "solve/puzzle.h"
#include "solve/solver.h"

enum {
    KNOWN_WISHES = 2 * FLEX_SOLVE_DETAILS - 1,
    FIRST_MOVE_NODES = 1 << 14 /* each move gets so many, then eight times more, and so on */
};

/* What a method needs and this game lacks, or NULL. */
static const char *misfit(const flex_engine *engine, uint32_t method) {
    switch (method) {
    case FLEX_SOLVER_SEARCH:
        return engine->players > 1 ? NULL : "two players or more";
    case FLEX_SOLVER_PROOF_NUMBERS:
        return engine->players > 1 && !(engine->traits & FLEX_TRAIT_ENDLESS)
                   ? NULL
                   : "two players or more, and play that ends";
    case FLEX_SOLVER_RETROGRADE:
        return engine->players == 2 ? NULL : "two players";
    case FLEX_SOLVER_GRUNDY:
        return flex_grundy_fits(engine) ? NULL : "an impartial game that the last to move wins";
    case FLEX_SOLVER_DEPTH_FIRST:
    case FLEX_SOLVER_BREADTH_FIRST:
    case FLEX_SOLVER_BEAM:
        return engine->players == 1 ? NULL : "a puzzle";
    default:
        return NULL;
    }
}

static int32_t check_settings(const flex_solve_settings *settings, const flex_engine *engine,
                              flex_error *error) {
    if (!(settings->seconds >= 0)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "`seconds` must be 0 or more");
    }
    if (!flex_solver_method_name(settings->method)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no method %u",
                         (unsigned)settings->method);
    }
    if (flex_check_bits(settings->wanted, KNOWN_WISHES, "wanted", error) < 0) {
        return FLEX_ERROR_ARGUMENT;
    }
    const char *needs = misfit(engine, settings->method);
    return needs ? flex_fail(error, FLEX_ERROR_UNSUPPORTED, "the method `%s` needs %s",
                             flex_solver_method_name(settings->method), needs)
                 : FLEX_OK;
}

static uint32_t longest_solution(const flex_task *task) {
    const uint32_t max_plies = task->settings.max_plies;
    return max_plies && max_plies < FLEX_ANY_LENGTH ? max_plies : FLEX_ANY_LENGTH;
}

/* The steps below return false if they fall short of what is wanted. */

static bool value_move(flex_task *task, const void *state, uint32_t wanted,
                       flex_move_worth *worth) {
    const flex_engine *engine = task->engine;
    flex_any_state next;
    engine->hooks->apply(engine->config, state, worth->move, &next);
    flex_verdict after = flex_verdict_at_sight(task, &next);
    bool done;
    if (engine->players == 1) {
        const uint32_t most = longest_solution(task);
        flex_line_of_play solution = {0};
        done = flex_puzzle_judge(task, &next, wanted, most - (most != FLEX_ANY_LENGTH), &after,
                                 &solution);
        flex_line_free(task->budget, &solution);
    } else {
        if (worth->value.kind == FLEX_VALUE_EXACT) {
            flex_verdict_settle(&after, worth->value.result);
        }
        flex_contest_judge(task, &next, 0, &after);
        done = flex_contest_detail(task, &next, wanted, &after);
    }
    if (after.value.kind >= worth->value.kind && after.value.flags >= worth->value.flags) {
        worth->value = flex_verdict_of_move(&after, engine->hooks->mover(engine->config, state));
    }
    return done && flex_verdict_is_exact(&after);
}

static void list_moves(flex_task *task, const void *state, const flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    flex_solver *solver = task->solver;
    flex_move_worth *worths = solver->worths.bytes;
    solver->worth_count = engine->hooks->moves(engine->config, state, task->moves);
    for (uint32_t i = 0; i < solver->worth_count; i++) {
        worths[i] = (flex_move_worth){task->moves[i], flex_verdict_blank(task, state).value};
        if (verdict->players <= 2 && flex_verdict_is_exact(verdict) &&
            (verdict->value.at_most[verdict->mover] == FLEX_WORTH_LOSS ||
             task->moves[i] == verdict->best)) {
            worths[i].value = verdict->value;
            worths[i].value.flags = worths[i].value.plies = 0;
            worths[i].value.margin = 0;
        }
    }
}

static bool all_exact(const flex_move_worth *worths, uint32_t count) {
    while (count && worths[count - 1].value.kind == FLEX_VALUE_EXACT) {
        count--;
    }
    return !count;
}

/* Goes round the moves with ever more nodes, so that a hard one does not hide the easy ones. */
static bool value_moves(flex_task *task, const void *state, const flex_verdict *verdict) {
    flex_move_worth *worths = task->solver->worths.bytes;
    list_moves(task, state, verdict);
    const uint32_t count = task->solver->worth_count;
    const bool tried_table = task->tried_table;
    task->ignores_moves = task->tried_table = true;
    bool hungry = true;
    for (uint64_t nodes = FIRST_MOVE_NODES; hungry; nodes *= nodes < UINT64_MAX / 8 ? 8 : 1) {
        hungry = false;
        for (uint32_t i = 0; i < count; i++) {
            if (worths[i].value.kind != FLEX_VALUE_EXACT) {
                const flex_allowance before = flex_task_narrow(task, nodes, 1);
                hungry |= !value_move(task, state, 0, &worths[i]) && flex_task_halted(task);
                flex_task_restore(task, before);
            }
        }
        if (nodes == FIRST_MOVE_NODES && !all_exact(worths, count)) {
            task->tried_table = tried_table;
            flex_contest_cover_moves(task, state);
            task->tried_table = hungry = true;
        }
        hungry &= !flex_task_halted(task);
    }
    /* Details that were not asked for by name share one modest allowance. */
    const uint32_t wanted =
        task->settings.wanted & (FLEX_SOLVE_DISTANCE | FLEX_SOLVE_MARGIN | FLEX_SOLVE_DETAILS);
    const flex_allowance before = wanted == FLEX_SOLVE_DETAILS
                                      ? flex_task_be_modest(task)
                                      : flex_task_narrow(task, UINT64_MAX, 1);
    bool done = true;
    for (uint32_t i = 0; i < count; i++) {
        done &= worths[i].value.kind == FLEX_VALUE_EXACT &&
                (value_move(task, state, wanted, &worths[i]) ||
                 !(wanted & ~(uint32_t)FLEX_SOLVE_DETAILS));
    }
    flex_task_restore(task, before);
    task->ignores_moves = false;
    return done;
}

static bool solve_puzzle(flex_task *task, const void *state, flex_verdict *verdict) {
    const uint32_t wanted = task->settings.wanted;
    if (flex_budget_left(task->budget) < task->budget->limit / 4) {
        /* An earlier run's dead ends must not leave the beams without memory. */
        flex_solver_make_room(task->solver);
    }
    bool done = flex_puzzle_judge(task, state, wanted, longest_solution(task), verdict,
                                  &task->solver->line);
    if (wanted & FLEX_SOLVE_COUNT && verdict->value.result == FLEX_RESULT_FAILED) {
        task->report.flags |= FLEX_REPORT_HAS_SOLUTIONS;
    } else if (wanted & FLEX_SOLVE_COUNT) {
        done &= !flex_task_halted(task) && flex_puzzle_count(task, state, longest_solution(task));
    }
    return done;
}

static bool solve_contest(flex_task *task, const void *state, flex_verdict *verdict) {
    const uint32_t wanted = task->settings.wanted;
    flex_line_of_play *line = &task->solver->line;
    flex_contest_judge(task, state, wanted, verdict);
    bool done = flex_contest_detail(task, state, wanted, verdict);
    if (task->settings.method == FLEX_SOLVER_GRUNDY &&
        flex_grundy_value(task, state, &task->report.grundy)) {
        task->report.flags |= FLEX_REPORT_HAS_GRUNDY;
    }
    if (verdict->best == FLEX_NO_MOVE || !flex_line_push(task->budget, line, verdict->best)) {
        return done && flex_task_result(task, state) != FLEX_RESULT_NONE;
    }
    if (flex_verdict_is_exact(verdict) && wanted & (FLEX_SOLVE_LINE | FLEX_SOLVE_DETAILS)) {
        const flex_solve_report report = task->report;
        const flex_allowance before = wanted & FLEX_SOLVE_LINE
                                          ? flex_task_narrow(task, UINT64_MAX, 1)
                                          : flex_task_be_modest(task);
        done &= flex_contest_line(task, state, verdict, line) || !(wanted & FLEX_SOLVE_LINE);
        flex_task_restore(task, before);
        task->report = report;
    }
    return done;
}

/* A game that an endless-play rule has stopped is over, whatever its position would allow. */
static bool settle_if_stopped(const flex_game *game, flex_verdict *verdict) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (flex_game_ending(game) <= FLEX_ENDING_RULES ||
        flex_game_outcome(game, &outcome, NULL) < 0) {
        return false;
    }
    flex_verdict_settle(verdict, outcome.result);
    flex_verdict_set_plies(verdict, 0, true);
    return true;
}

static bool solve(flex_task *task, const flex_game *game, flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    const void *state = flex_game_state(game);
    *verdict = flex_verdict_blank(task, state);
    if (settle_if_stopped(game, verdict)) {
        return true;
    }
    *verdict = flex_verdict_at_sight(task, state);
    if (flex_task_is_endless(task) && engine->players > 1 &&
        flex_task_result(task, state) == FLEX_RESULT_NONE) {
        task->report.flags |= FLEX_REPORT_IGNORES_HISTORY;
    }
    /* Room for the moves' values is taken before the tables can fill the memory. */
    const bool lists_moves = task->settings.wanted & FLEX_SOLVE_MOVES;
    bool done = !lists_moves || flex_budget_take(task->budget, &task->solver->worths,
                                                 engine->max_moves * sizeof(flex_move_worth));
    done &= engine->players == 1 ? solve_puzzle(task, state, verdict)
                                 : solve_contest(task, state, verdict);
    if (task->solver->worths.bytes) {
        const flex_solve_report report = task->report;
        done &= value_moves(task, state, verdict);
        task->report = report;
    }
    return done && flex_verdict_is_exact(verdict);
}

static void complete_report(flex_task *task, const flex_verdict *verdict, bool done) {
    flex_solve_report *report = &task->report;
    report->method = verdict->method;
    report->ending = done ? FLEX_RUN_FINISHED : flex_task_ending(task);
    report->best = verdict->best;
    report->nodes = task->nodes;
    report->memory_bytes = task->budget->peak;
    report->seconds = flex_now() - task->limits.started;
    report->line_length = task->solver->line.count;
    report->move_count = task->solver->worth_count;
    const char *theory = verdict->theory ? verdict->theory : "";
    size_t length = strlen(theory);
    if (length >= sizeof report->theory) {
        /* Cut between two characters, not inside one. */
        for (length = sizeof report->theory - 1; length && (theory[length] & 0xc0) == 0x80;) {
            length--;
        }
    }
    memcpy(report->theory, theory, length);
}

int32_t flex_solver_run(flex_solver *solver, const flex_game *game,
                        const flex_solve_settings *settings, flex_value *value,
                        flex_solve_report *report, flex_error *error) {
    if (!solver || !game) {
        return flex_fail_null(error, solver ? "game" : "solver");
    }
    flex_task task = {
        .solver = solver, .budget = &solver->budget, .engine = flex_game_engine(game)};
    int32_t status = flex_check_output(value, "flex_value", error);
    status = status < 0 || !report ? status : flex_check_output(report, "flex_solve_report", error);
    status = status < 0 ? status
                        : FLEX_READ_STRUCT(flex_solve_settings, &task.settings, settings, error);
    status = status < 0 ? status : check_settings(&task.settings, task.engine, error);
    status = status < 0 ? status : flex_solver_bind(solver, game, error);
    if (status < 0) {
        return status;
    }
    atomic_store(&solver->interrupt, 0);
    flex_budget_give(task.budget, &solver->worths);
    solver->worth_count = solver->line.count = 0;
    solver->exact.generation++;
    task.budget->peak = task.budget->used;
    task.budget->refused = task.budget->over_limit = false;
    task.threads = flex_thread_count(task.engine, task.settings.threads);
    task.moves = solver->scratch.bytes;
    task.ranks = (int32_t *)(task.moves + 2 * (size_t)task.engine->max_moves);
    flex_task_start(&task, &solver->interrupt);

    flex_verdict verdict;
    task.budget->poller = &task.poller;
    solver->running = true;
    const bool done = solve(&task, game, &verdict);
    solver->running = false;
    atomic_store(&solver->interrupt, 1);
    task.budget->poller = NULL;
    status = flex_limits_finish(&task.limits, error);
    if (status < 0) {
        flex_solver_clear(solver, NULL);
        return status;
    }
    complete_report(&task, &verdict, done);
    if (report) {
        FLEX_WRITE_STRUCT(flex_solve_report, report, &task.report, error);
    }
    return FLEX_WRITE_STRUCT(flex_value, value, &verdict.value, error);
}
