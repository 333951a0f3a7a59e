#include "solve/method_choice.h"

#include "solve/null_window.h"
#include "solve/retrograde.h"
#include "solve/tables.h"

enum {
    BRIEF_NODES = 50000,      /* for a short forced win, before a table is built */
    FORTRESS_NODES = 4000000, /* the same where theory knows a way to stall, which is often near */
    LOOP_DETAIL_NODES = 200000000 /* for an exact loop's score, where theory gave the result */
};

static bool lacks_move(const flex_task *task, const flex_proof *proof) {
    return !task->ignores_moves && proof->best == FLEX_NO_MOVE &&
           flex_proved_floor(&proof->value) != FLEX_WORTH_LOSS;
}

static bool is_open(const flex_task *task, const flex_proof *proof) {
    return !flex_proved_is_exact(&proof->value) || lacks_move(task, proof);
}

static bool may_search(const flex_task *task) {
    return task->settings.method != FLEX_SOLVER_THEORY &&
           task->settings.method != FLEX_SOLVER_TABLEBASE &&
           task->settings.method != FLEX_SOLVER_BITWISE;
}

/* Whether the probe can give a result without its distance. */
static bool probes_results(const flex_task *task) {
    return task->engine->hooks->theory || task->has_tablebase;
}

static uint32_t search_method(const flex_task *task) {
    return task->settings.method == FLEX_SOLVER_PROOF_NUMBERS ? FLEX_SOLVER_PROOF_NUMBERS
                                                              : FLEX_SOLVER_SEARCH;
}

/* Credits a method with the proof, unless the result was known before. */
static void try_method(flex_proof *proof, uint32_t method) {
    proof->method = flex_proved_is_exact(&proof->value) ? proof->method : method;
}

/* A move after which the end of the game or the probe still gives the mover his due. */
static flex_move move_by_probe(flex_task *task, const void *state, const flex_proof *proof) {
    const flex_engine *engine = task->engine;
    flex_move *moves = task->moves + engine->max_moves;
    const uint32_t count = engine->hooks->moves(engine->config, state, moves);
    for (uint32_t i = 0; i < count; i++) {
        flex_any_state next;
        engine->hooks->apply(engine->config, state, moves[i], &next);
        const flex_proof after = flex_task_probe(task, &next);
        if (after.value.at_least[proof->value.mover] >= flex_proved_floor(&proof->value)) {
            return moves[i];
        }
    }
    return FLEX_NO_MOVE;
}

/* Whether `hero` can force `target` within `plies`, or at all if that is 0. Returns true while the
 * question is still open. */
static bool prove_goal(flex_task *task, const void *state, uint32_t hero, int32_t target,
                       int32_t plies, flex_proof *proof) {
    const flex_engine *engine = task->engine;
    const bool to_move = hero == proof->value.mover;
    const bool wants_move =
        to_move && target == flex_proved_floor(&proof->value) && lacks_move(task, proof);
    if (!wants_move &&
        (proof->value.at_least[hero] >= target || proof->value.at_most[hero] < target)) {
        return false;
    }
    /* Without the probe a forced win is a plain distance, whose entries will serve again. */
    const bool cuts_cycles = flex_task_is_endless(task) && !plies;
    const bool is_goal = engine->players > 2 || probes_results(task) || cuts_cycles;
    const flex_question question = {FLEX_SCALE_DISTANCE, hero, is_goal, target};
    const int32_t needed = plies ? FLEX_SCORE_WIN - plies : 1;
    flex_answer answer;
    if (!flex_prove(task, state, question, to_move ? needed : 1 - needed, &answer)) {
        return false;
    }
    const int32_t score = to_move ? answer.score : -answer.score;
    if (score >= needed) {
        flex_proved_narrow(&proof->value, hero, target, FLEX_WORTH_WIN);
        proof->best = to_move ? answer.best : proof->best;
    } else if (score <= 0 && engine->players == 2 && !cuts_cycles &&
               !flex_proved_is_exact(&proof->value)) {
        /* The hero can be held off until the game ends. */
        const int32_t floor = flex_proved_floor(&proof->value);
        flex_proved_narrow(&proof->value, hero, FLEX_WORTH_LOSS, target - 1);
        proof->best = flex_proved_floor(&proof->value) > floor ? answer.best : proof->best;
    }
    return score > 0 && score < needed;
}

/* Proof numbers may never settle a goal of an endless game, so the goals take ever longer turns. */
static void prove_goals_in_turns(flex_task *task, const void *state, flex_proof *proof) {
    const uint32_t players = task->engine->players;
    uint32_t open = (UINT32_C(1) << 2 * players) - 1;
    for (uint64_t nodes = BRIEF_NODES; open && !flex_task_halted(task); nodes += nodes / 2) {
        for (uint32_t goal = 0, hero = proof->value.mover; goal < 2 * players; goal++) {
            const int32_t target = goal < players ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
            const flex_allowance before = flex_task_narrow(task, nodes, 1);
            if (open >> goal & 1) {
                prove_goal(task, state, hero, target, 0, proof);
                open ^= (uint32_t)!flex_task_halted(task) << goal;
            }
            flex_task_restore(task, before);
            hero = hero + 1 < players ? hero + 1 : 0;
        }
    }
}

/* Asks what each player can force; in an endless game, within ever more plies. */
static void prove_goals(flex_task *task, const void *state, flex_proof *proof) {
    const flex_engine *engine = task->engine;
    const bool is_endless = flex_task_is_endless(task);
    const uint32_t players = engine->players;
    const uint32_t goals = players * (is_endless && !probes_results(task) ? 1 : 2);
    uint32_t open = (UINT32_C(1) << goals) - 1;
    try_method(proof, search_method(task));
    if (is_endless && task->settings.method == FLEX_SOLVER_PROOF_NUMBERS) {
        prove_goals_in_turns(task, state, proof);
        return;
    }
    for (int32_t plies = is_endless; open && plies < FLEX_PROVE_MAX_PLIES; plies++) {
        for (uint32_t goal = 0, hero = proof->value.mover; goal < goals; goal++) {
            const int32_t target = goal < players ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
            if (open >> goal & 1 && !prove_goal(task, state, hero, target, plies, proof)) {
                open ^= UINT32_C(1) << goal;
            }
            hero = hero + 1 < players ? hero + 1 : 0;
        }
        if (is_endless && !flex_task_halted(task) && !task->tables.prover->too_deep) {
            task->report.depth = task->limits.depth = (uint32_t)plies;
        }
    }
}

/* Builds at most one table a run: the next position would fail as the first did. */
static void build_table(flex_task *task, const void *state, flex_side_search side_search,
                        flex_proof *proof) {
    if (!task->tried_table && !flex_task_halted(task)) {
        task->tried_table = true;
        try_method(proof, FLEX_SOLVER_RETROGRADE);
        flex_tables_make_room(task);
        if (flex_retrograde_build(task, state, side_search, proof)) {
            task->report.depth = 0;
            *proof = flex_task_probe(task, state);
        }
    }
}

/* A table is all or nothing, so this leaves time to look for a forced win. */
static void try_table(flex_task *task, const void *state, flex_side_search side_search,
                      flex_proof *proof) {
    const flex_allowance before = flex_task_narrow(task, flex_task_nodes_left(task) / 8 * 7, 0.85);
    build_table(task, state, side_search, proof);
    flex_task_restore(task, before);
}

static bool search_briefly(flex_task *task, const void *state, uint64_t nodes, flex_proof *proof) {
    const flex_allowance before = flex_task_narrow(task, nodes, 0.1);
    prove_goals(task, state, proof);
    flex_task_restore(task, before);
    return !is_open(task, proof);
}

static void solve_endless(flex_task *task, const void *state, flex_proof *proof) {
    const bool may_stall = task->engine->style & FLEX_STYLE_PLAY_UNPROVED;
    if (task->settings.method == FLEX_SOLVER_AUTO && !task->tried_table &&
        !search_briefly(task, state, may_stall ? FORTRESS_NODES : BRIEF_NODES, proof)) {
        try_table(task, state, search_briefly, proof);
    }
    if (is_open(task, proof)) {
        prove_goals(task, state, proof);
    }
}

void flex_solve_table_for_moves(flex_task *task, const void *state) {
    flex_proof proof = flex_task_probe(task, state);
    if (task->settings.method == FLEX_SOLVER_AUTO && task->engine->players == 2 &&
        flex_task_is_endless(task) && proof.method != FLEX_SOLVER_RETROGRADE) {
        try_table(task, state, NULL, &proof);
    }
}

static void solve_by_search(flex_task *task, const void *state, uint32_t wanted,
                            flex_proof *proof) {
    const flex_exact_solver *loop = flex_exact_loop(task, state);
    const bool is_limited = task->limits.deadline > 0 || task->node_limit != UINT64_MAX;
    try_method(proof, search_method(task));
    /* With no limit to run into, there is no reason to secure the result first. */
    if (loop && loop->scale != FLEX_SCALE_RESULT && !is_limited &&
        !flex_proved_is_exact(&proof->value) &&
        wanted & (FLEX_SOLVE_DETAILS |
                  (loop->scale == FLEX_SCALE_MARGIN ? FLEX_SOLVE_MARGIN : FLEX_SOLVE_DISTANCE))) {
        flex_prove_detail(task, state, loop->scale, proof);
    }
    flex_prove_result(task, state, proof);
    if (lacks_move(task, proof)) {
        proof->best =
            flex_prove_move(task, state, FLEX_SCALE_RESULT, flex_proved_floor(&proof->value));
    }
}

static void solve_finite(flex_task *task, const void *state, uint32_t wanted, flex_proof *proof) {
    const uint32_t method = task->settings.method;
    if (method == FLEX_SOLVER_GRUNDY ||
        (method == FLEX_SOLVER_AUTO && flex_grundy_fits(task->engine) &&
         task->engine->hooks->parts && !flex_exact_loop(task, state))) {
        try_method(proof, FLEX_SOLVER_GRUNDY);
        if (flex_grundy_solve(task, state, proof) || method || flex_task_halted(task)) {
            return;
        }
    }
    solve_by_search(task, state, wanted, proof);
    if (is_open(task, proof) && method == FLEX_SOLVER_AUTO && task->tables.prover->too_deep) {
        build_table(task, state, NULL, proof);
    }
}

void flex_solve_result(flex_task *task, const void *state, uint32_t wanted, flex_proof *proof) {
    const bool is_endless = flex_task_is_endless(task);
    if (proof->method == FLEX_SOLVER_RETROGRADE) {
        task->report.positions = task->tables.retrograde->states.count;
        return;
    }
    if (flex_proved_is_over(&proof->value)) {
        return;
    }
    /* In an endless game, a move that merely keeps a win may never finish it. */
    if (lacks_move(task, proof) && !is_endless) {
        proof->best = move_by_probe(task, state, proof);
    }
    if (task->settings.method == FLEX_SOLVER_RETROGRADE) {
        build_table(task, state, NULL, proof);
    } else if (is_open(task, proof) && may_search(task)) {
        if (task->engine->players > 2) {
            prove_goals(task, state, proof);
        } else if (is_endless) {
            solve_endless(task, state, proof);
        } else {
            solve_finite(task, state, wanted, proof);
        }
    }
    if (flex_proved_is_exact(&proof->value) && proof->best == FLEX_NO_MOVE &&
        flex_proved_floor(&proof->value) == FLEX_WORTH_LOSS) {
        proof->best = flex_task_any_move(task, state);
    }
}

static bool lacks(const flex_task *task, const flex_proof *proof, enum flex_scale scale) {
    const uint32_t flags = proof->value.flags;
    if (scale == FLEX_SCALE_MARGIN) {
        return flex_has_margin(task) && !(flags & FLEX_VALUE_HAS_MARGIN) &&
               !task->tables.prover->odd_margin;
    }
    /* A table's win without plies is one that need never end. */
    return proof->value.result != FLEX_RESULT_DRAW && !(flags & FLEX_VALUE_BEST_PLIES) &&
           proof->method != FLEX_SOLVER_RETROGRADE;
}

static void try_detail(flex_task *task, const void *state, enum flex_scale scale,
                       flex_proof *proof) {
    const flex_exact_solver *loop = flex_exact_loop(task, state);
    const flex_allowance before =
        !loop || loop->scale != scale
            ? flex_task_limit_detail(task)
            : flex_task_narrow(
                  task, proof->method == FLEX_SOLVER_THEORY ? LOOP_DETAIL_NODES : UINT64_MAX, 0.9);
    flex_prove_detail(task, state, scale, proof);
    flex_task_restore(task, before);
}

/* A theory's own move keeps the result, but perhaps not the distance that it states. */
static void find_fastest_move(flex_task *task, const void *state, flex_proof *proof) {
    const flex_allowance before = flex_task_limit_detail(task);
    const flex_move move = flex_prove_move(task, state, FLEX_SCALE_DISTANCE,
                                           flex_scale_score(proof, FLEX_SCALE_DISTANCE));
    proof->best = move == FLEX_NO_MOVE ? proof->best : move;
    flex_task_restore(task, before);
}

bool flex_solve_details(flex_task *task, const void *state, uint32_t wanted, flex_proof *proof) {
    if (!flex_proved_is_exact(&proof->value) || flex_proved_is_over(&proof->value) ||
        proof->value.players > 2 || !may_search(task)) {
        return true;
    }
    const flex_move by_margin =
        proof->value.flags & FLEX_VALUE_HAS_MARGIN ? proof->best : FLEX_NO_MOVE;
    if (proof->method == FLEX_SOLVER_THEORY && proof->value.flags & FLEX_VALUE_BEST_PLIES &&
        wanted & (FLEX_SOLVE_DISTANCE | FLEX_SOLVE_DETAILS) && !task->ignores_moves) {
        find_fastest_move(task, state, proof);
    }
    if (wanted & FLEX_SOLVE_DISTANCE && lacks(task, proof, FLEX_SCALE_DISTANCE)) {
        flex_prove_detail(task, state, FLEX_SCALE_DISTANCE, proof);
    }
    if (wanted & FLEX_SOLVE_MARGIN && lacks(task, proof, FLEX_SCALE_MARGIN)) {
        flex_prove_detail(task, state, FLEX_SCALE_MARGIN, proof);
    } else if (wanted & FLEX_SOLVE_DETAILS && lacks(task, proof, FLEX_SCALE_MARGIN)) {
        try_detail(task, state, FLEX_SCALE_MARGIN, proof);
    }
    if (wanted & FLEX_SOLVE_DETAILS && !(wanted & FLEX_SOLVE_DISTANCE) &&
        (!flex_has_margin(task) || task->tables.prover->odd_margin) &&
        lacks(task, proof, FLEX_SCALE_DISTANCE)) {
        try_detail(task, state, FLEX_SCALE_DISTANCE, proof);
    }
    proof->best = by_margin == FLEX_NO_MOVE ? proof->best : by_margin;
    return !(wanted & FLEX_SOLVE_DISTANCE && lacks(task, proof, FLEX_SCALE_DISTANCE)) &&
           !(wanted & FLEX_SOLVE_MARGIN && lacks(task, proof, FLEX_SCALE_MARGIN));
}
