/* Evaluation and move ordering for the wolf and the fox. */
#ifndef FLEX_GAMES_BLOCKING_CHASE_EVALUATION_H
#define FLEX_GAMES_BLOCKING_CHASE_EVALUATION_H

#include "games/blocking/chase_rules.h"

/* The sum of the pieces' squared ranks, which is least when the flock advances as one. */
FLEX_INLINE int32_t sum_of_squared_ranks(uint64_t flock) {
    int32_t sum = 0;
    UNROLLED for (int32_t rank = 1; rank < 8; rank++) {
        sum += (2 * rank - 1) * signed_count(flock >> 8 * rank);
    }
    return sum;
}

/* How well the runner stands, whoever is to move. */
FLEX_INLINE int32_t runner_value(const chase_rules *rules, uint64_t runner, uint64_t flock) {
    if (!runner || !flock) {
        return flock ? 0 : 5000;
    }
    const uint64_t empty = rules->board.cells & ~flock;
    const uint64_t goal =
        rules->is_wolf ? ranks_below(flex_lowest(flock)) << 8 | FLEX_RANK_1 : FLEX_RANK_1;
    uint64_t range = runner;
    int32_t value = -100 * signed_count(flock) + 100 * signed_count(rules->board.start[1]);
    for (int32_t steps = 0;; steps++) {
        if (range & goal) {
            return value + 1000 - 60 * steps;
        }
        uint64_t wider = (range | flex_diagonal(range)) & empty;
        if (wider == range) {
            break;
        }
        range = wider;
    }
    if (rules->is_wolf) {
        value += 80 * signed_count(jump_landings(range, flock, empty & ~range));
        value += 150 * (jump_landings(runner, flock, empty) != 0);
    }
    return value + 20 * signed_count(range) + sum_of_squared_ranks(flock) - 400;
}

static inline int32_t chase_evaluate(const void *config, const void *state) {
    const duel *position = state;
    const int32_t value = runner_value(config, duel_army(position, 0), duel_army(position, 1));
    return position->mover ? -value : value;
}

static inline void chase_rank_moves(const void *config, const void *state, const flex_move *moves,
                                    uint32_t count, int32_t *ranks) {
    const duel *position = state;
    for (uint32_t i = 0; i < count; i++) {
        const duel next = chase_after(position, moves[i]);
        const int32_t rank = (int32_t)move_cell(moves[i]) / 8;
        ranks[i] = -chase_evaluate(config, &next) - 30 * rank;
    }
}

#endif
