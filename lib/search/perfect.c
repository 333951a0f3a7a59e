/* Perfect play wherever a solver answers within its share of the time. */
#include "core/system.h"
#include "search/searcher.h"

#include <math.h>

enum {
    PROBES = 6,
    PROBE_PLIES = 200,
    ENDLESS_BITS = 56, /* random play tells nothing there; this earns a fair try */
    LIKE_EFFORT = 3,   /* bits within which a position is about as hard as the last */
    LONGEST_REST = 8
};

static const double NODES_PER_SECOND = 1e7;
static const double UNTIMED_SECONDS = 4; /* what the shares are of, in a search without a limit */
static const double DETAIL_SHARE = 0.75;

/* The logarithm of the game tree's size, by the choices along the longest of a few random games. */
static double tree_bits(const flex_search_task *task) {
    const flex_engine *engine = task->engine;
    flex_move *moves = task->searchers[0]->frames->step.moves;
    uint64_t random = 0;
    double most = 0;
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        flex_any_state states[2];
        memcpy(states, task->state, engine->state_size);
        double bits = 0;
        for (uint32_t ply = 0, count; ply < PROBE_PLIES && bits < 4 * ENDLESS_BITS; ply++) {
            if ((count = engine->hooks->moves(engine->config, &states[ply % 2], moves)) == 0) {
                break;
            }
            bits += log2(count);
            engine->hooks->apply(engine->config, &states[ply % 2],
                                 moves[flex_below(flex_random(&random), count)],
                                 &states[1 - ply % 2]);
        }
        most = fmax(most, bits);
    }
    return most;
}

/* The share of the time that an attempt deserves. After a failure the solver rests for some runs,
 * unless the position has become clearly easier. */
static double share_of_time(flex_search_task *task, double seconds) {
    const flex_engine *engine = task->engine;
    flex_attempts *past = &task->search->attempts;
    if (engine->players == 1) {
        return DETAIL_SHARE;
    }
    /* A proof visits about the square root of the tree. */
    const double bits = engine->traits & FLEX_TRAIT_ENDLESS ? ENDLESS_BITS : tree_bits(task);
    const double shortfall = bits / 2 - log2(seconds * NODES_PER_SECOND);
    if (past->rest > 0 && shortfall > past->shortfall - LIKE_EFFORT) {
        past->rest--;
        return 0;
    }
    const bool goes_on = past->succeeded && shortfall < past->shortfall + LIKE_EFFORT;
    past->shortfall = shortfall;
    return goes_on || shortfall <= 1 ? 0.5 : shortfall <= 12 || engine->hooks->parts ? 0.2 : 0.04;
}

static void note_attempt(flex_attempts *past, bool succeeded) {
    past->succeeded = succeeded;
    past->failures = succeeded ? 0 : past->failures + (past->failures < LONGEST_REST);
    past->rest = past->failures;
}

/* Runs the solver until `deadline`, in seconds from the search's start. */
static bool solve(flex_search_task *task, double deadline, uint32_t wanted, flex_value *value,
                  flex_solve_report *report) {
    const flex_solve_settings settings = {.size = sizeof settings,
                                          .threads = task->plan.threads,
                                          .seconds = task->limits.started + deadline - flex_now(),
                                          .wanted = wanted,
                                          .progress = flex_relay_progress,
                                          .user = task};
    if (settings.seconds <= 0 || atomic_load(&task->search->interrupt) ||
        atomic_load(&task->limits.stop) != FLEX_RUNNING) {
        return false;
    }
    flex_error error = FLEX_INIT(flex_error);
    const int32_t status =
        flex_solver_run(task->search->solver, task->game, &settings, value, report, &error);
    if (status == FLEX_ERROR_HOOK) {
        task->limits.failure = error;
        flex_limits_stop(&task->limits, FLEX_STOP_HOOK);
    }
    task->solver_nodes += status == FLEX_OK ? report->nodes : 0;
    return status == FLEX_OK;
}

static flex_move_verdict verdict_from(const flex_search_task *task, const flex_value *value) {
    return (flex_move_verdict){
        (int16_t)value->at_least[task->player],
        (int16_t)value->at_most[task->player],
        (int16_t)(value->kind == FLEX_VALUE_EXACT ? value->result : FLEX_RESULT_NONE),
        (uint16_t)value->flags,
        value->plies,
        value->margin};
}

/* Gives the candidates what the solver's last run has proved, and returns its choice. */
static flex_candidate *learn(flex_search_task *task, const flex_value *value,
                             const flex_solve_report *report) {
    const flex_solver *solver = task->search->solver;
    const flex_move_verdict verdict = verdict_from(task, value);
    flex_move_verdict ceiling = flex_move_verdict_of(
        task, verdict.at_most == FLEX_WORTH_LOSS ? verdict.result : FLEX_RESULT_NONE);
    ceiling.at_most = verdict.at_most;
    for (uint32_t i = 0; i < task->count; i++) {
        flex_candidate_trust(task, &task->candidates[i], ceiling);
    }
    for (uint32_t i = 0; i < report->move_count; i++) {
        flex_move move = FLEX_NO_MOVE;
        flex_value worth = FLEX_INIT(flex_value);
        flex_solver_move_value(solver, i, &move, &worth, NULL);
        flex_candidate *candidate = flex_candidates_find(task, move);
        if (candidate) {
            flex_candidate_trust(task, candidate, verdict_from(task, &worth));
        }
    }
    flex_candidate *best = flex_candidates_find(task, report->best);
    flex_move line[FLEX_ROUTE_MOVES];
    const int32_t length = flex_solver_line(solver, line, FLEX_ROUTE_MOVES, NULL);
    if (best && length > 0 && length <= FLEX_ROUTE_MOVES && line[0] == best->move) {
        flex_candidate_follow(task, best, line + 1, (uint32_t)length - 1);
        if (verdict.result == FLEX_RESULT_SOLVED) {
            flex_route_keep(task, line, (uint32_t)length);
        }
    }
    if (best) {
        flex_candidate_trust(task, best, verdict);
    }
    return best;
}

/* Whether a search could add nothing to a verdict. In a draw it can still play for a mistake. */
static bool is_final(const flex_search_task *task, flex_move_verdict verdict) {
    const bool endless = task->engine->traits & FLEX_TRAIT_ENDLESS;
    if (verdict.result == FLEX_RESULT_NONE || verdict.result == FLEX_RESULT_DRAW) {
        return false;
    }
    if (task->margins && !endless) {
        return verdict.flags & FLEX_VALUE_HAS_MARGIN;
    }
    return verdict.at_least == FLEX_WORTH_WIN ? !endless || (verdict.flags & FLEX_VALUE_HAS_PLIES)
                                              : verdict.flags & FLEX_VALUE_BEST_PLIES;
}

/* What is worth knowing once the result is. */
static uint32_t details_for(const flex_search_task *task, const flex_value *value) {
    if (task->plan.lines > 1) {
        return FLEX_SOLVE_MOVES | FLEX_SOLVE_DETAILS;
    }
    if (value->result == FLEX_RESULT_DRAW) {
        return FLEX_SOLVE_MOVES;
    }
    return FLEX_SOLVE_DETAILS | (task->engine->traits & FLEX_TRAIT_ENDLESS ? FLEX_SOLVE_DISTANCE
                                 : task->margins                           ? FLEX_SOLVE_MARGIN
                                                                           : 0);
}

bool flex_try_solver(flex_search_task *task) {
    const double seconds = task->plan.seconds > 0 ? task->plan.seconds : UNTIMED_SECONDS;
    const double share = share_of_time(task, seconds);
    flex_value value = FLEX_INIT(flex_value);
    flex_solve_report report = FLEX_INIT(flex_solve_report);
    const bool puzzle = task->engine->players == 1;
    if (!solve(task, share * seconds, puzzle ? FLEX_SOLVE_DETAILS : 0, &value, &report)) {
        return false;
    }
    flex_candidate *best = learn(task, &value, &report);
    const bool exact = value.kind == FLEX_VALUE_EXACT;
    note_attempt(&task->search->attempts, exact);
    if (exact && (!puzzle || task->plan.lines > 1) &&
        solve(task, DETAIL_SHARE * seconds, details_for(task, &value), &value, &report) &&
        value.kind == FLEX_VALUE_EXACT) {
        best = learn(task, &value, &report);
    }
    /* Several lines are left to the search, which gives each its moves. */
    if (!best || task->plan.lines > 1 || !is_final(task, best->verdict)) {
        return false;
    }
    flex_candidates_choose(task, best);
    return true;
}
