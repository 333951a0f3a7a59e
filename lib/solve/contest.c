#include "solve/contest.h"

#include "solve/scores.h"
#include "solve/solver.h"

enum {
    GLANCE_NODES = 50000,         /* for a short forced win, before a table is built */
    LOOP_DETAIL_NODES = 200000000 /* for an exact loop's score, where theory gave the result */
};

static bool lacks_move(const flex_task *task, const flex_verdict *verdict) {
    return !task->ignores_moves && verdict->best == FLEX_NO_MOVE &&
           flex_verdict_floor(verdict) != FLEX_WORTH_LOSS;
}

static bool is_open(const flex_task *task, const flex_verdict *verdict) {
    return !flex_verdict_is_exact(verdict) || lacks_move(task, verdict);
}

static bool may_search(const flex_task *task) {
    return task->settings.method != FLEX_SOLVER_THEORY;
}

static uint32_t search_method(const flex_task *task) {
    return task->settings.method == FLEX_SOLVER_PROOF_NUMBERS ? FLEX_SOLVER_PROOF_NUMBERS
                                                              : FLEX_SOLVER_SEARCH;
}

/* Credits a method with the verdict, unless the result was known before. */
static void try_method(flex_verdict *verdict, uint32_t method) {
    verdict->method = flex_verdict_is_exact(verdict) ? verdict->method : method;
}

/* A move after which the end of the game or theory still gives the mover his due. */
static flex_move move_at_sight(flex_task *task, const void *state, const flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    flex_move *moves = task->moves + engine->max_moves;
    const uint32_t count = engine->hooks->moves(engine->config, state, moves);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        engine->hooks->apply(engine->config, state, moves[i], &next);
        const flex_verdict after = flex_verdict_at_sight(task, &next);
        if (after.value.at_least[verdict->mover] >= flex_verdict_floor(verdict)) {
            return moves[i];
        }
    }
    return FLEX_NO_MOVE;
}

/* Whether `hero` can force `target` within `plies`, or at all if that is 0. Returns true while the
 * question is still open. */
static bool pursue(flex_task *task, const void *state, uint32_t hero, int32_t target, int32_t plies,
                   flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    const bool to_move = hero == verdict->mover;
    const bool wants_move =
        to_move && target == flex_verdict_floor(verdict) && lacks_move(task, verdict);
    if (!wants_move &&
        (verdict->value.at_least[hero] >= target || verdict->value.at_most[hero] < target)) {
        return false;
    }
    /* Without theory a forced win is a plain distance, whose entries will serve again. */
    const bool is_goal = engine->players > 2 || engine->hooks->theory;
    const flex_question question = {FLEX_SCALE_DISTANCE, hero, is_goal, target};
    const int32_t needed = plies ? FLEX_SCORE_WIN - plies : 1;
    flex_answer answer;
    if (!flex_prove(task, state, question, to_move ? needed : 1 - needed, &answer)) {
        return false;
    }
    const int32_t score = to_move ? answer.score : -answer.score;
    if (score >= needed) {
        flex_verdict_narrow(verdict, hero, target, FLEX_WORTH_WIN);
        verdict->best = to_move ? answer.best : verdict->best;
    } else if (score <= 0 && engine->players == 2 && !flex_verdict_is_exact(verdict)) {
        /* The hero can be held off until the game ends. */
        const int32_t floor = flex_verdict_floor(verdict);
        flex_verdict_narrow(verdict, hero, FLEX_WORTH_LOSS, target - 1);
        verdict->best = flex_verdict_floor(verdict) > floor ? answer.best : verdict->best;
    }
    return score > 0 && score < needed;
}

/* Asks what each player can force; in an endless game, within ever more plies. */
static void pursue_goals(flex_task *task, const void *state, flex_verdict *verdict) {
    const flex_engine *engine = task->engine;
    const bool is_endless = flex_task_is_endless(task);
    const uint32_t players = engine->players;
    const uint32_t goals = players * (is_endless && !engine->hooks->theory ? 1 : 2);
    uint32_t open = (UINT32_C(1) << goals) - 1;
    try_method(verdict, search_method(task));
    for (int32_t plies = is_endless; open && plies < FLEX_PROOF_MAX_PLIES; plies++) {
        for (uint32_t goal = 0, hero = verdict->mover; goal < goals; goal++) {
            const int32_t target = goal < players ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
            if (open >> goal & 1 && !pursue(task, state, hero, target, plies, verdict)) {
                open ^= UINT32_C(1) << goal;
            }
            hero = hero + 1 < players ? hero + 1 : 0;
        }
        if (is_endless && !flex_task_halted(task) && !task->solver->prover.too_deep) {
            task->report.depth = task->limits.depth = (uint32_t)plies;
        }
    }
}

/* Builds at most one table a run: the next position would fail as the first did. */
static void consult_new_table(flex_task *task, const void *state, flex_interlude interlude,
                              flex_verdict *verdict) {
    if (!task->tried_table && !flex_task_halted(task)) {
        task->tried_table = true;
        try_method(verdict, FLEX_SOLVER_RETROGRADE);
        if (flex_retrograde_build(task, state, interlude, verdict)) {
            task->report.depth = 0;
            flex_retrograde_probe(task, state, verdict);
        }
    }
}

/* A table is all or nothing, so this leaves time to look for a forced win. */
static void risk_new_table(flex_task *task, const void *state, flex_interlude interlude,
                           flex_verdict *verdict) {
    const flex_allowance before = flex_task_narrow(task, flex_task_nodes_left(task) / 8 * 7, 0.85);
    consult_new_table(task, state, interlude, verdict);
    flex_task_restore(task, before);
}

static bool glance(flex_task *task, const void *state, uint64_t nodes, flex_verdict *verdict) {
    const flex_allowance before = flex_task_narrow(task, nodes, 0.1);
    pursue_goals(task, state, verdict);
    flex_task_restore(task, before);
    return !is_open(task, verdict);
}

static void judge_endless(flex_task *task, const void *state, flex_verdict *verdict) {
    if (task->settings.method == FLEX_SOLVER_AUTO && !task->tried_table &&
        !glance(task, state, GLANCE_NODES, verdict)) {
        risk_new_table(task, state, glance, verdict);
    }
    if (is_open(task, verdict)) {
        pursue_goals(task, state, verdict);
    }
}

void flex_contest_cover_moves(flex_task *task, const void *state) {
    flex_verdict unused = flex_verdict_blank(task, state);
    if (task->settings.method == FLEX_SOLVER_AUTO && task->engine->players == 2 &&
        flex_task_is_endless(task) && !flex_retrograde_probe(task, state, &unused)) {
        risk_new_table(task, state, NULL, &unused);
    }
}

static void judge_by_search(flex_task *task, const void *state, uint32_t wanted,
                            flex_verdict *verdict) {
    const flex_exact_solver *loop = flex_exact_loop(task, state);
    const bool is_limited = task->limits.deadline > 0 || task->node_limit != UINT64_MAX;
    try_method(verdict, search_method(task));
    /* With no limit to run into, there is no reason to secure the result first. */
    if (loop && loop->scale != FLEX_SCALE_RESULT && !is_limited &&
        !flex_verdict_is_exact(verdict) &&
        wanted & (FLEX_SOLVE_DETAILS |
                  (loop->scale == FLEX_SCALE_MARGIN ? FLEX_SOLVE_MARGIN : FLEX_SOLVE_DISTANCE))) {
        flex_prove_detail(task, state, loop->scale, verdict);
    }
    flex_prove_result(task, state, verdict);
    if (lacks_move(task, verdict)) {
        verdict->best =
            flex_prove_move(task, state, FLEX_SCALE_RESULT, flex_verdict_floor(verdict));
    }
}

static void judge_finite(flex_task *task, const void *state, uint32_t wanted,
                         flex_verdict *verdict) {
    const uint32_t method = task->settings.method;
    if (method == FLEX_SOLVER_GRUNDY ||
        (method == FLEX_SOLVER_AUTO && flex_grundy_fits(task->engine) &&
         task->engine->hooks->parts && !flex_exact_loop(task, state))) {
        try_method(verdict, FLEX_SOLVER_GRUNDY);
        if (flex_grundy_judge(task, state, verdict) || method || flex_task_halted(task)) {
            return;
        }
    }
    judge_by_search(task, state, wanted, verdict);
    if (is_open(task, verdict) && method == FLEX_SOLVER_AUTO && task->solver->prover.too_deep) {
        consult_new_table(task, state, NULL, verdict);
    }
}

void flex_contest_judge(flex_task *task, const void *state, uint32_t wanted,
                        flex_verdict *verdict) {
    const bool is_endless = flex_task_is_endless(task);
    if (flex_verdict_is_over(verdict) || (flex_task_allows(task, FLEX_SOLVER_RETROGRADE) &&
                                          flex_retrograde_probe(task, state, verdict))) {
        return;
    }
    /* In an endless game, a move that merely keeps a win may never finish it. */
    if (lacks_move(task, verdict) && !is_endless) {
        verdict->best = move_at_sight(task, state, verdict);
    }
    if (task->settings.method == FLEX_SOLVER_RETROGRADE) {
        consult_new_table(task, state, NULL, verdict);
    } else if (is_open(task, verdict) && may_search(task)) {
        if (task->engine->players > 2) {
            pursue_goals(task, state, verdict);
        } else if (is_endless) {
            judge_endless(task, state, verdict);
        } else {
            judge_finite(task, state, wanted, verdict);
        }
    }
    if (flex_verdict_is_exact(verdict) && verdict->best == FLEX_NO_MOVE &&
        flex_verdict_floor(verdict) == FLEX_WORTH_LOSS) {
        verdict->best = flex_task_any_move(task, state);
    }
}

static bool lacks(const flex_task *task, const flex_verdict *verdict, enum flex_scale scale) {
    const uint32_t flags = verdict->value.flags;
    if (scale == FLEX_SCALE_MARGIN) {
        return flex_has_margin(task) && !(flags & FLEX_VALUE_HAS_MARGIN) &&
               !task->solver->prover.odd_margin;
    }
    /* A table's win without plies is one that need never end. */
    return verdict->value.result != FLEX_RESULT_DRAW && !(flags & FLEX_VALUE_BEST_PLIES) &&
           verdict->method != FLEX_SOLVER_RETROGRADE;
}

static void detail_modestly(flex_task *task, const void *state, enum flex_scale scale,
                            flex_verdict *verdict) {
    const flex_exact_solver *loop = flex_exact_loop(task, state);
    const flex_allowance before =
        !loop || loop->scale != scale
            ? flex_task_be_modest(task)
            : flex_task_narrow(
                  task, verdict->method == FLEX_SOLVER_THEORY ? LOOP_DETAIL_NODES : UINT64_MAX,
                  0.9);
    flex_prove_detail(task, state, scale, verdict);
    flex_task_restore(task, before);
}

/* A theory's own move keeps the result, but perhaps not the distance that it states. */
static void hasten(flex_task *task, const void *state, flex_verdict *verdict) {
    const flex_allowance before = flex_task_be_modest(task);
    const flex_move move = flex_prove_move(task, state, FLEX_SCALE_DISTANCE,
                                           flex_scale_score(verdict, FLEX_SCALE_DISTANCE));
    verdict->best = move == FLEX_NO_MOVE ? verdict->best : move;
    flex_task_restore(task, before);
}

bool flex_contest_detail(flex_task *task, const void *state, uint32_t wanted,
                         flex_verdict *verdict) {
    if (!flex_verdict_is_exact(verdict) || flex_verdict_is_over(verdict) || verdict->players > 2 ||
        !may_search(task)) {
        return true;
    }
    const flex_move by_margin =
        verdict->value.flags & FLEX_VALUE_HAS_MARGIN ? verdict->best : FLEX_NO_MOVE;
    if (verdict->method == FLEX_SOLVER_THEORY && verdict->value.flags & FLEX_VALUE_BEST_PLIES &&
        wanted & (FLEX_SOLVE_DISTANCE | FLEX_SOLVE_DETAILS) && !task->ignores_moves) {
        hasten(task, state, verdict);
    }
    if (wanted & FLEX_SOLVE_DISTANCE && lacks(task, verdict, FLEX_SCALE_DISTANCE)) {
        flex_prove_detail(task, state, FLEX_SCALE_DISTANCE, verdict);
    }
    if (wanted & FLEX_SOLVE_MARGIN && lacks(task, verdict, FLEX_SCALE_MARGIN)) {
        flex_prove_detail(task, state, FLEX_SCALE_MARGIN, verdict);
    } else if (wanted & FLEX_SOLVE_DETAILS && lacks(task, verdict, FLEX_SCALE_MARGIN)) {
        detail_modestly(task, state, FLEX_SCALE_MARGIN, verdict);
    }
    if (wanted & FLEX_SOLVE_DETAILS && !(wanted & FLEX_SOLVE_DISTANCE) &&
        (!flex_has_margin(task) || task->solver->prover.odd_margin) &&
        lacks(task, verdict, FLEX_SCALE_DISTANCE)) {
        detail_modestly(task, state, FLEX_SCALE_DISTANCE, verdict);
    }
    verdict->best = by_margin == FLEX_NO_MOVE ? verdict->best : by_margin;
    return !(wanted & FLEX_SOLVE_DISTANCE && lacks(task, verdict, FLEX_SCALE_DISTANCE)) &&
           !(wanted & FLEX_SOLVE_MARGIN && lacks(task, verdict, FLEX_SCALE_MARGIN));
}
