/* What is known before any search: theory, solvers and a puzzle's kept solution. */
#include "core/system.h"
#include "search/searcher.h"

/* Whether a win can be played out before an endless-play rule steps in. */
static bool outruns_history(const flex_search_task *task, flex_move_verdict verdict) {
    const flex_engine *engine = task->engine;
    if (!(verdict.flags & FLEX_VALUE_HAS_PLIES) || task->past.brink || task->past.partial) {
        return false;
    }
    return !engine->quiet_limit || task->history.quiet_plies + verdict.plies <= engine->quiet_limit;
}

void flex_candidate_trust(const flex_search_task *task, flex_candidate *candidate,
                          flex_move_verdict verdict) {
    if (candidate->verdict.plies == 1) {
        verdict = candidate->verdict;
    }
    if (verdict.at_least > candidate->promise) {
        candidate->promise = verdict.at_least;
    }
    if (verdict.at_most < candidate->hope) {
        candidate->hope = verdict.at_most;
    }
    if (task->endless && verdict.plies != 1 && !outruns_history(task, verdict)) {
        if (task->engine->traits & FLEX_TRAIT_SCORED) {
            return;
        }
        /* The history can only turn a result into a draw. */
        if (verdict.result != FLEX_RESULT_DRAW) {
            const flex_move_verdict ideal = verdict;
            verdict = flex_move_verdict_of(task, FLEX_RESULT_NONE);
            verdict.at_least =
                (int16_t)(ideal.at_least == FLEX_WORTH_LOSS ? FLEX_WORTH_LOSS : FLEX_WORTH_DRAW);
            verdict.at_most =
                (int16_t)(ideal.at_most == FLEX_WORTH_WIN ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW);
        }
    }
    flex_candidate_prove(candidate, verdict);
}

/* What a theory about `mover`, some plies from the root, means for the root's player. */
static flex_move_verdict verdict_by(const flex_search_task *task, flex_theory theory,
                                    uint32_t mover, uint32_t plies) {
    const uint32_t players = task->engine->players;
    int32_t result = FLEX_RESULT_NONE;
    if (theory.at_least == FLEX_WORTH_WIN) {
        result = players == 1 ? FLEX_RESULT_SOLVED : (int32_t)mover;
    } else if (theory.at_most == FLEX_WORTH_LOSS && players <= 2) {
        result = players == 1 ? FLEX_RESULT_FAILED : 1 - (int32_t)mover;
    } else if (theory.at_least == theory.at_most && players == 2) {
        result = FLEX_RESULT_DRAW;
    }
    flex_move_verdict verdict = flex_move_verdict_of(task, result);
    if (result != FLEX_RESULT_NONE && theory.plies >= 0) {
        verdict.plies = (uint32_t)theory.plies + plies;
        verdict.flags = FLEX_VALUE_HAS_PLIES;
    } else if (result == FLEX_RESULT_NONE && mover == task->player) {
        verdict.at_least = (int16_t)theory.at_least;
        verdict.at_most = (int16_t)theory.at_most;
    } else if (result == FLEX_RESULT_NONE) {
        verdict.at_least = (int16_t)(players == 2 ? -theory.at_most : FLEX_WORTH_LOSS);
        verdict.at_most = (int16_t)-theory.at_least;
    }
    return verdict;
}

/* Puts first the move that is promised to win soonest, if its winning is sure to make headway. */
static bool pick_win(flex_search_task *task, flex_move named) {
    const bool endless = task->engine->traits & FLEX_TRAIT_ENDLESS;
    flex_candidate *best = NULL;
    for (uint32_t i = 0; i < task->count; i++) {
        flex_candidate *candidate = &task->candidates[i];
        const bool timed = candidate->verdict.flags & FLEX_VALUE_HAS_PLIES;
        if (candidate->promise == FLEX_WORTH_WIN &&
            (timed || !endless || candidate->move == named) &&
            (!best || flex_move_verdict_score(candidate->verdict) >
                          flex_move_verdict_score(best->verdict))) {
            best = candidate;
        }
    }
    if (!best || task->plan.lines > 1) {
        return false;
    }
    flex_candidates_choose(task, best);
    return true;
}

static bool ask_theory(flex_search_task *task) {
    const flex_engine *engine = task->engine;
    const flex_theory theory = flex_ask_theory(engine->hooks, engine, task->state);
    flex_candidate *named = flex_candidates_find(task, theory.move);
    if (named) {
        flex_candidate_trust(task, named, verdict_by(task, theory, task->player, 0));
        if (pick_win(task, theory.move)) {
            return true;
        }
    }
    flex_theory ceiling = theory;
    ceiling.at_least = FLEX_WORTH_LOSS;
    ceiling.plies = -1;
    flex_frame *root = task->searchers[0]->frames;
    const double began = flex_now();
    bool late = false;
    for (uint32_t i = 0; i < task->count; i++) {
        flex_candidate *candidate = &task->candidates[i];
        flex_candidate_trust(task, candidate, verdict_by(task, ceiling, task->player, 0));
        if (!late && flex_path_play(task, root, candidate->move) == FLEX_RESULT_NONE) {
            const flex_search_step *step = &root[1].step;
            const flex_theory next = flex_ask_theory(engine->hooks, engine, step->state);
            flex_candidate_trust(task, candidate, verdict_by(task, next, step->mover, 1));
            late = (task->plan.seconds > 0 && flex_now() - began > task->plan.seconds / 4) ||
                   atomic_load(&task->search->interrupt);
        }
    }
    /* A move that wins at once is left to the search, which weighs its margin. */
    return (theory.at_least == FLEX_WORTH_WIN || !task->margins) && pick_win(task, theory.move);
}

/* The lead that is worth a sure draw. It dwindles to nothing by half the quiet limit, for waiting
 * has then brought no chance, and there must be time left to win. */
static int32_t clear_lead(const flex_search_task *task) {
    const int32_t most = 60;
    const uint32_t limit = task->engine->quiet_limit;
    const int32_t waited = limit ? (int32_t)(2 * most * task->history.quiet_plies / limit) : 0;
    return flex_clamp(most - waited, 0, most);
}

/* Against best play all moves lose alike, so the choice is by the chance that the opponent errs. */
static bool can_only_hope(const flex_search_task *task) {
    bool lost = task->engine->players == 2 && !task->margins && !task->endless;
    for (uint32_t i = 0; i < task->count; i++) {
        lost &= task->candidates[i].verdict.at_most == FLEX_WORTH_LOSS;
    }
    const uint64_t least_bytes = (uint64_t)task->plan.threads * (task->count + 1) * 64;
    return lost && task->plan.uses_theory && task->engine->hooks->theory && task->plan.hurries &&
           task->plan.lines == 1 && task->search->arena.size >= least_bytes;
}

/* A move that may give up a proved result falls behind all that keep it. */
static void set_tiers(flex_search_task *task) {
    int32_t floor = FLEX_WORTH_LOSS;
    int32_t ceiling = FLEX_WORTH_LOSS;
    for (uint32_t i = 0; i < task->count; i++) {
        const flex_candidate *candidate = &task->candidates[i];
        /* A draw that is there for the taking binds nobody, unless theory has ruled out a win. */
        if (candidate->verdict.plies != 1 && candidate->promise > floor) {
            floor = candidate->promise;
        }
        ceiling = candidate->verdict.at_most > ceiling ? candidate->verdict.at_most : ceiling;
    }
    for (uint32_t i = 0; i < task->count; i++) {
        flex_candidate *candidate = &task->candidates[i];
        const flex_move_verdict verdict = candidate->verdict;
        floor = verdict.at_least == ceiling && ceiling > floor ? ceiling : floor;
    }
    for (uint32_t i = 0; i < task->count; i++) {
        flex_candidate *candidate = &task->candidates[i];
        const bool risky = candidate->promise < floor && candidate->verdict.at_least < floor;
        const bool lost =
            candidate->verdict.at_most == FLEX_WORTH_LOSS && ceiling > FLEX_WORTH_LOSS;
        const int32_t proved = flex_move_verdict_score(candidate->verdict);
        candidate->bias = -FLEX_SCORE_TIER * (lost ? 2 : risky);
        if (risky && floor == FLEX_WORTH_DRAW && candidate->hope == FLEX_WORTH_WIN) {
            candidate->clear_lead = clear_lead(task);
        }
        candidate->score = proved > 0 ? proved : candidate->bias - (int32_t)i;
    }
    flex_candidates_sort(task->candidates, task->count);
}

bool flex_consult(flex_search_task *task) {
    flex_search_report *report = &task->search->report;
    if (task->plan.method == FLEX_SEARCH_PUZZLE && task->plan.nodes == UINT64_MAX &&
        flex_route_resume(task) && task->plan.hurries && pick_win(task, FLEX_NO_MOVE)) {
        return true;
    }
    if (task->plan.uses_theory && task->engine->hooks->theory && ask_theory(task)) {
        report->method = FLEX_SEARCH_THEORY;
        return true;
    }
    task->hopes = can_only_hope(task);
    if (task->hopes) {
        report->method = task->plan.method = FLEX_SEARCH_MCTS;
        task->search->holds_table = false;
    } else if (task->plan.uses_solver && task->search->solver && flex_try_solver(task)) {
        report->method = FLEX_SEARCH_SOLVER;
        return true;
    }
    set_tiers(task);
    for (uint32_t i = 0; i < task->count; i++) {
        task->candidates[i].origin = (uint16_t)i;
    }
    return false;
}
