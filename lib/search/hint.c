/* Hints for puzzles that no solver has answered. The solver's beam search runs within the search's
 * limits, and the hint leads to a solution or else to the best position that it has reached. */
#include "knowledge/evaluation.h"
#include "search/methods.h"
#include "search/root_probe.h"
#include "search/solver_attempt.h"

static void guess(flex_root_move *move, int32_t evaluation) {
    flex_root_move_guess(move, evaluation, flex_expectation(evaluation));
    move->rank = move->bias + evaluation;
}

/* Gives each open move the value of its own position. */
static void look_one_ply(flex_worker *worker, const flex_root_moves *moves) {
    for (flex_root_move *move = moves->at; move < moves->at + moves->count; move++) {
        if (!flex_proved_is_exact(&move->proved) && !flex_worker_must_stop(worker, 1)) {
            flex_worker_play(worker, worker->frames, move->move);
            guess(move, flex_evaluate_for(worker->engine, worker->frames[1].step.state, 0));
        }
    }
}

uint32_t flex_run_hint(const flex_game *game, const flex_root *root, const flex_plan *plan,
                       flex_search_memory *memory, flex_reporter *reporter) {
    const flex_root_moves *moves = &memory->moves;
    const uint64_t nodes = plan->nodes < plan->level_nodes ? plan->nodes : plan->level_nodes;
    flex_worker *worker = memory->workers[0];
    flex_poller poller;
    flex_poller_start(&poller, &reporter->limits, true);
    flex_worker_start(worker, &poller, nodes);
    look_one_ply(worker, moves);
    flex_root_moves_sort(moves);
    if (worker->stopped || (moves->count == 1 && plan->hurries)) {
        return worker->stopped ? flex_worker_ending(worker) : FLEX_RUN_FINISHED;
    }

    /* Where moves can be undone, a wider beam may find a shorter way. */
    const bool limited = plan->depth < FLEX_MAX_SEARCH_DEPTH;
    const flex_solve_settings settings = {
        .nodes = nodes < UINT64_MAX ? nodes - worker->nodes + 1 : 0,
        .method = FLEX_SOLVER_BEAM,
        .wanted = root->engine->traits & FLEX_TRAIT_ENDLESS ? FLEX_SOLVE_DISTANCE : 0,
        .max_plies = limited ? plan->depth : 0};
    flex_value value;
    flex_solve_report report;
    if (!flex_run_solver(game, memory, reporter, settings, plan->seconds, &value, &report)) {
        return flex_poll_now(&poller) ? FLEX_RUN_ONGOING : FLEX_RUN_MEMORY_LIMIT;
    }
    const flex_line_of_play *way = &memory->solver->approach.line;
    flex_root_move *nearest = way->count ? flex_root_moves_find(moves, way->moves[0]) : NULL;
    if (nearest && !flex_proved_is_exact(&nearest->proved) &&
        memory->solver->approach.evaluation >= moves->at->evaluation) {
        guess(nearest, memory->solver->approach.evaluation);
        nearest->rank++;
        flex_root_move_follow(moves, nearest, way->moves + 1, way->count - 1);
    }
    flex_probe_root(&(flex_root_probe){worker, moves, reporter, false, &memory->solution});
    for (flex_root_move *move = moves->at; move < moves->at + moves->count; move++) {
        move->rank =
            flex_proved_is_exact(&move->proved) ? flex_proved_rank(&move->proved) : move->rank;
    }
    flex_root_moves_sort(moves);
    return report.ending != FLEX_RUN_UNDECIDED ? report.ending
           : limited                           ? FLEX_RUN_DEPTH_LIMIT
                                               : FLEX_RUN_MEMORY_LIMIT;
}
