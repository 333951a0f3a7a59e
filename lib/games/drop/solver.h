/* The exact solvers of the drop games, and what they share. */
#ifndef FLEX_GAMES_DROP_SOLVER_H
#define FLEX_GAMES_DROP_SOLVER_H

#include "games/drop/board.h"
#include "kernels/exact_solver.h"

extern const flex_exact_solver FLEX_PATH(flex_drop_solver);
extern const flex_exact_solver FLEX_PATH(flex_drop_learning_solver);

/* A win if the mover can make four, a loss if he cannot keep the other from it, and else 0. `best`
 * gets a move that does as well as that tells. */
static inline int32_t drop_result_at_once(const drop_config *config, const drop_state *now,
                                          flex_move *best) {
    const uint64_t taken = now->mine | now->theirs;
    const uint64_t landings = drop_landings(config, taken);
    const uint64_t wins = landings & drop_threats(config, now->mine, taken);
    const uint64_t safe = drop_safe_landings(landings, drop_threats(config, now->theirs, taken));
    *best = flex_lowest(wins ? wins : safe ? safe : landings);
    return wins ? FLEX_WORTH_WIN : safe ? 0 : FLEX_WORTH_LOSS;
}

static inline uint64_t drop_table_bytes(const flex_engine *engine, const void *state) {
    const drop_config *config = engine->config;
    const drop_state *now = state;
    const uint32_t empty = config->cells - flex_count(now->mine | now->theirs);
    return flex_bit(12 + (empty < 60 ? empty * 2 / 5 : 24));
}

#endif
