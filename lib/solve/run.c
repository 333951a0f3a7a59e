/* flex_solver_run: the result first, and then whatever else is wanted. */
#include "core/caller.h"
#include "core/error.h"
#include "core/handle.h"
#include "core/system.h"
#include "knowledge/tablebase/handle.h"
#include "solve/best_line.h"
#include "solve/bitwise.h"
#include "solve/method_choice.h"
#include "solve/puzzle.h"
#include "solve/solver.h"

enum {
    KNOWN_WANTED = 2 * FLEX_SOLVE_DETAILS - 1,
    FIRST_MOVE_NODES = 1 << 14 /* each move gets so many, then eight times more, and so on */
};

/* What a method needs and this game lacks, or NULL. */
static const char *misfit(const flex_engine *engine, uint32_t method) {
    switch (method) {
    case FLEX_SOLVER_SEARCH:
    case FLEX_SOLVER_PROOF_NUMBERS:
        return engine->players > 1 ? NULL : "two players or more";
    case FLEX_SOLVER_RETROGRADE:
    case FLEX_SOLVER_TABLEBASE:
        return engine->players == 2 ? NULL : "two players";
    case FLEX_SOLVER_GRUNDY:
        return flex_grundy_fits(engine) ? NULL : "an impartial game that the last to move wins";
    case FLEX_SOLVER_BITWISE:
        return flex_bitwise_fits(engine) ? NULL : "crossing, forward-halma or pyramid";
    case FLEX_SOLVER_DEPTH_FIRST:
    case FLEX_SOLVER_BREADTH_FIRST:
    case FLEX_SOLVER_BEAM:
        return engine->players == 1 ? NULL : "a puzzle";
    default:
        return NULL;
    }
}

/* A checkpoint chooses the one method that keeps one. */
static int32_t check_settings(const flex_solver *solver, flex_solve_settings *settings,
                              const flex_engine *engine, flex_error *error) {
    if (settings->checkpoint && settings->method == FLEX_SOLVER_AUTO) {
        settings->method = FLEX_SOLVER_BITWISE;
    }
    if (settings->method == FLEX_SOLVER_TABLEBASE && !solver->tablebase) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "the method `tablebase` needs a tablebase");
    }
    if (!(settings->seconds >= 0)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "`seconds` must be 0 or more");
    }
    if (!flex_solver_method_name(settings->method)) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT, "there is no method %u",
                         (unsigned)settings->method);
    }
    if (flex_check_bits(settings->wanted, KNOWN_WANTED, "wanted", error) < 0) {
        return FLEX_ERROR_ARGUMENT;
    }
    if (settings->checkpoint && settings->method != FLEX_SOLVER_BITWISE) {
        return flex_fail(error, FLEX_ERROR_ARGUMENT,
                         "only the method `bitwise` keeps a checkpoint");
    }
    const char *needs = misfit(engine, settings->method);
    return needs ? flex_fail(error, FLEX_ERROR_UNSUPPORTED, "the method `%s` needs %s",
                             flex_solver_method_name(settings->method), needs)
                 : FLEX_OK;
}

/* The other methods are asked for by someone who wants their own answer, or their table. */
static bool asks_tablebase(uint32_t method) {
    return method != FLEX_SOLVER_THEORY && method != FLEX_SOLVER_RETROGRADE &&
           method != FLEX_SOLVER_GRUNDY && method != FLEX_SOLVER_BITWISE;
}

static uint32_t longest_solution(const flex_task *task) {
    const uint32_t max_plies = task->settings.max_plies;
    return max_plies && max_plies < FLEX_ANY_LENGTH ? max_plies : FLEX_ANY_LENGTH;
}

/* The steps below return false if they fall short of what is wanted. */

static bool value_move(flex_task *task, const void *state, uint32_t wanted,
                       flex_move_value *worth) {
    const flex_engine *engine = task->engine;
    flex_any_state next;
    engine->hooks->apply(engine->config, state, worth->move, &next);
    flex_proof after = flex_task_probe(task, &next);
    bool done;
    if (engine->players == 1) {
        const uint32_t most = longest_solution(task);
        flex_line_of_play solution = {0};
        done = flex_puzzle_solve(task, &next, wanted, most - (most != FLEX_ANY_LENGTH), &after,
                                 &solution, NULL);
        flex_line_free(task->budget, &solution);
    } else {
        if (flex_proved_is_exact(&worth->value)) {
            flex_proved_settle(&after.value, worth->value.result);
        }
        flex_solve_result(task, &next, 0, &after);
        done = flex_solve_details(task, &next, wanted, &after);
    }
    if (flex_proved_kind(&after.value) >= flex_proved_kind(&worth->value) &&
        after.value.flags >= worth->value.flags) {
        worth->value = flex_proved_before(after.value, engine->hooks->mover(engine->config, state));
    }
    return done && flex_proved_is_exact(&after.value);
}

static void list_moves(flex_solver *solver, flex_task *task, const void *state,
                       const flex_proof *proof) {
    const flex_engine *engine = task->engine;

    flex_move_value *move_values = solver->move_values.bytes;
    solver->move_value_count = engine->hooks->moves(engine->config, state, task->moves);
    const flex_proved nothing =
        flex_proved_nothing(engine->players, engine->hooks->mover(engine->config, state));
    for (uint32_t i = 0; i < solver->move_value_count; i++) {
        move_values[i] = (flex_move_value){task->moves[i], nothing};
        if (proof->value.players <= 2 && flex_proved_is_exact(&proof->value) &&
            (proof->value.at_most[proof->value.mover] == FLEX_WORTH_LOSS ||
             task->moves[i] == proof->best)) {
            move_values[i].value = proof->value;
            move_values[i].value.flags = 0;
        }
    }
}

static bool all_exact(const flex_move_value *move_values, uint32_t count) {
    while (count && flex_proved_is_exact(&move_values[count - 1].value)) {
        count--;
    }
    return !count;
}

/* Goes round the moves with ever more nodes, so that a hard one does not hide the easy ones. */
static bool value_moves(flex_solver *solver, flex_task *task, const void *state,
                        const flex_proof *proof) {
    flex_move_value *move_values = solver->move_values.bytes;
    list_moves(solver, task, state, proof);
    const uint32_t count = solver->move_value_count;
    const bool tried_table = task->tried_table;
    task->ignores_moves = task->tried_table = true;
    bool unfinished = true;
    for (uint64_t nodes = FIRST_MOVE_NODES; unfinished; nodes *= nodes < UINT64_MAX / 8 ? 8 : 1) {
        unfinished = false;
        for (uint32_t i = 0; i < count; i++) {
            if (!flex_proved_is_exact(&move_values[i].value)) {
                const flex_allowance before = flex_task_narrow(task, nodes, 1);
                unfinished |=
                    !value_move(task, state, 0, &move_values[i]) && flex_task_halted(task);
                flex_task_restore(task, before);
            }
        }
        if (nodes == FIRST_MOVE_NODES && !all_exact(move_values, count)) {
            task->tried_table = tried_table;
            flex_solve_table_for_moves(task, state);
            task->tried_table = unfinished = true;
        }
        unfinished &= !flex_task_halted(task);
    }
    /* Details that were not asked for by name share one modest allowance. */
    const uint32_t wanted =
        task->settings.wanted & (FLEX_SOLVE_DISTANCE | FLEX_SOLVE_MARGIN | FLEX_SOLVE_DETAILS);
    const flex_allowance before = wanted == FLEX_SOLVE_DETAILS
                                      ? flex_task_limit_detail(task)
                                      : flex_task_narrow(task, UINT64_MAX, 1);
    bool done = true;
    for (uint32_t i = 0; i < count; i++) {
        done &= flex_proved_is_exact(&move_values[i].value) &&
                (value_move(task, state, wanted, &move_values[i]) ||
                 !(wanted & ~(uint32_t)FLEX_SOLVE_DETAILS));
    }
    flex_task_restore(task, before);
    task->ignores_moves = false;
    return done;
}

static bool solve_puzzle(flex_solver *solver, flex_task *task, const void *state,
                         flex_proof *proof) {
    const uint32_t wanted = task->settings.wanted;
    if (flex_budget_left(task->budget) < task->budget->limit / 4) {
        /* An earlier run's dead ends must not leave the beams without memory. */
        flex_tables_make_room(task);
    }
    bool done = flex_puzzle_solve(task, state, wanted, longest_solution(task), proof, &solver->line,
                                  &solver->approach);
    if (wanted & FLEX_SOLVE_COUNT && proof->value.result == FLEX_RESULT_FAILED) {
        task->report.flags |= FLEX_REPORT_HAS_SOLUTIONS;
    } else if (wanted & FLEX_SOLVE_COUNT) {
        done &= !flex_task_halted(task) && flex_puzzle_count(task, state, longest_solution(task));
    }
    return done;
}

static bool solve_game(flex_solver *solver, flex_task *task, const void *state, flex_proof *proof) {
    const uint32_t wanted = task->settings.wanted;
    flex_line_of_play *line = &solver->line;
    flex_solve_result(task, state, wanted, proof);
    bool done = flex_solve_details(task, state, wanted, proof);
    if (task->settings.method == FLEX_SOLVER_GRUNDY &&
        flex_grundy_value(task, state, &task->report.grundy)) {
        task->report.flags |= FLEX_REPORT_HAS_GRUNDY;
    }
    if (proof->best == FLEX_NO_MOVE || !flex_line_push(task->budget, line, proof->best)) {
        return done && flex_task_result(task, state) != FLEX_RESULT_NONE;
    }
    if (flex_proved_is_exact(&proof->value) && wanted & (FLEX_SOLVE_LINE | FLEX_SOLVE_DETAILS)) {
        const flex_solve_report report = task->report;
        const flex_allowance before = wanted & FLEX_SOLVE_LINE
                                          ? flex_task_narrow(task, UINT64_MAX, 1)
                                          : flex_task_limit_detail(task);
        done &= flex_solve_line(task, state, proof, line) || !(wanted & FLEX_SOLVE_LINE);
        flex_task_restore(task, before);
        task->report = report;
    }
    return done;
}

/* A game that an endless-play rule has stopped is over, whatever its position would allow. */
static bool settle_if_stopped(const flex_game *game, flex_proof *proof) {
    flex_outcome outcome = FLEX_INIT(flex_outcome);
    if (flex_game_ending(game) <= FLEX_ENDING_RULES ||
        flex_game_outcome(game, &outcome, NULL) < 0) {
        return false;
    }
    flex_proved_settle(&proof->value, outcome.result);
    flex_proved_set_plies(&proof->value, 0, true);
    return true;
}

static bool solve(flex_solver *solver, flex_task *task, const flex_game *game, flex_proof *proof) {
    const flex_engine *engine = task->engine;
    const void *state = flex_game_state(game);
    flex_proof_reset(proof, engine, state);
    if (settle_if_stopped(game, proof)) {
        return true;
    }
    *proof = flex_task_probe(task, state);
    if (flex_task_is_endless(task) && engine->players > 1 &&
        flex_task_result(task, state) == FLEX_RESULT_NONE) {
        task->report.flags |= FLEX_REPORT_IGNORES_HISTORY;
    }
    /* Room for the moves' values is taken before the tables can fill the memory. */
    const bool lists_moves = task->settings.wanted & FLEX_SOLVE_MOVES;
    bool done = !lists_moves || flex_budget_take(task->budget, &solver->move_values,
                                                 engine->max_moves * sizeof(flex_move_value));
    done &= engine->players == 1 ? solve_puzzle(solver, task, state, proof)
                                 : solve_game(solver, task, state, proof);
    if (solver->move_values.bytes) {
        const flex_solve_report report = task->report;
        done &= value_moves(solver, task, state, proof);
        task->report = report;
    }
    return done && flex_proved_is_exact(&proof->value);
}

static void complete_report(flex_solver *solver, flex_task *task, const flex_proof *proof,
                            bool done) {
    flex_solve_report *report = &task->report;
    report->method = task->settings.method == FLEX_SOLVER_BITWISE && task->report.positions
                         ? FLEX_SOLVER_BITWISE
                         : proof->method;
    report->ending = done ? FLEX_RUN_FINISHED : flex_task_ending(task);
    report->best = proof->best;
    report->nodes = task->nodes;
    report->memory_bytes = task->budget->peak;
    report->seconds = flex_now() - task->limits.started;
    report->line_length = solver->line.count;
    report->move_count = solver->move_value_count;
    const char *theory = proof->theory ? proof->theory : "";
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
    flex_task task = {.tables = {&solver->prover, &solver->exact, &solver->table, &solver->grundy},
                      .knowledge = {.theory = true},
                      .budget = &solver->budget,
                      .engine = flex_game_engine(game)};
    int32_t status = flex_check_output(value, "flex_value", error);
    status = status < 0 || !report ? status : flex_check_output(report, "flex_solve_report", error);
    status = status < 0 ? status
                        : FLEX_READ_STRUCT(flex_solve_settings, &task.settings, settings, error);
    status = status < 0 ? status : check_settings(solver, &task.settings, task.engine, error);
    status = status < 0 ? status : flex_tablebase_check(solver->tablebase, game, error);
    status = status < 0 ? status : flex_solver_bind(solver, game, error);
    if (status < 0) {
        return status;
    }
    atomic_store(&solver->interrupt, 0);
    flex_budget_give(task.budget, &solver->move_values);
    solver->move_value_count = solver->line.count = solver->approach.line.count = 0;
    solver->exact.generation++;
    task.budget->peak = task.budget->used;
    task.budget->refused = task.budget->over_limit = false;
    task.threads = flex_thread_count(task.engine, task.settings.threads);
    task.moves = solver->scratch.bytes;
    task.ranks = (int32_t *)(task.moves + 2 * (size_t)task.engine->max_moves);
    if (task.engine->players == 2 && flex_task_allows(&task, FLEX_SOLVER_RETROGRADE)) {
        flex_knowledge_add(&task.knowledge, flex_retrograde_source(&solver->table));
    }
    task.has_tablebase = solver->tablebase && asks_tablebase(task.settings.method);
    if (task.has_tablebase) {
        flex_knowledge_add(&task.knowledge, solver->tablebase->source);
    }
    flex_task_start(&task, &solver->interrupt);

    flex_proof proof = {.best = FLEX_NO_MOVE};
    task.budget->poller = &task.poller;
    solver->running = true;
    flex_bitwise_answers answers = {{NULL, 0}, 0};
    if (task.settings.method == FLEX_SOLVER_BITWISE && flex_game_ending(game) == FLEX_ENDING_NONE) {
        status = flex_bitwise_solve(&task, game, &answers, error);
    }
    const bool done = status == FLEX_OK && solve(solver, &task, game, &proof);
    flex_budget_give(task.budget, &answers.memory);
    solver->running = false;
    atomic_store(&solver->interrupt, 1);
    task.budget->poller = NULL;
    if (status < 0) {
        return status;
    }
    status = flex_limits_finish(&task.limits, error);
    if (status < 0) {
        flex_solver_clear(solver, NULL);
        return status;
    }
    complete_report(solver, &task, &proof, done);
    if (report) {
        FLEX_WRITE_STRUCT(flex_solve_report, report, &task.report, error);
    }
    const flex_value full = flex_proved_export(&proof.value);
    return FLEX_WRITE_STRUCT(flex_value, value, &full, error);
}
