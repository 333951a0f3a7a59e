/* Evaluation and move ordering for the halmas whose pieces move every way. */
#ifndef FLEX_GAMES_RACES_HALMA_EVALUATION_H
#define FLEX_GAMES_RACES_HALMA_EVALUATION_H

#include "games/races/halma_moves.h"

/* Rises faster than the distance, so that the hindmost pieces are brought along while there are
 * still others to jump. */
FLEX_INLINE int32_t piece_cost(const halma_rules *rules, uint32_t cell, uint32_t army) {
    const int32_t cost = rules->cells[cell].cost[army];
    return cost + cost * cost / 512;
}

/* The costs draw pieces to the middle of the goal; this draws them to its last empty cells. */
FLEX_INLINE int32_t last_gaps_bonus(const halma_rules *rules, bitboard gaps, bitboard outside) {
    enum { LAST_GAPS = 3, HORIZON = 5, PULL = 4 };
    int32_t bonus = 0;
    if (BITS(count)(gaps) > LAST_GAPS) {
        return 0;
    }
    while (BITS(any)(gaps)) {
        const uint32_t gap = BITS(pop)(&gaps);
        int32_t nearest = HORIZON;
        for (bitboard pieces = outside; BITS(any)(pieces);) {
            const int32_t distance = halma_distance(rules, gap, BITS(pop)(&pieces));
            nearest = distance < nearest ? distance : nearest;
        }
        bonus += PULL * (HORIZON - nearest);
    }
    return bonus;
}

static inline int32_t distance_to_goal(const halma_rules *rules, const halma_state *now,
                                       uint32_t army) {
    const bitboard cells = army_cells(rules, now, army);
    const bitboard goal = low_words(&rules->goals[army]);
    int32_t cost = 0;
    for (uint32_t word = 0; word < WORDS; word++) {
        for (uint64_t pieces = cells.words[word]; pieces;) {
            cost += piece_cost(rules, 64 * word + flex_pop(&pieces), army);
        }
    }
    const bitboard gaps = BITS(without)(goal, is_solo(rules) ? cells : occupied_cells(now));
    return cost - last_gaps_bonus(rules, gaps, BITS(without)(cells, goal));
}

static inline int32_t evaluate(const void *config, const void *state) {
    enum { TEMPO = 15 };
    const halma_rules *rules = config;
    const uint32_t player = mover(rules, state);
    const int32_t own = distance_to_goal(rules, state, player);
    if (is_solo(rules)) {
        return -own - (rules->armies > 1 ? distance_to_goal(rules, state, 1) : 0);
    }
    int32_t leader = INT32_MAX;
    for (uint32_t other = 0; other < rules->players; other++) {
        const int32_t cost = other == player ? INT32_MAX : distance_to_goal(rules, state, other);
        leader = cost < leader ? cost : leader;
    }
    return 2 * (leader - own + TEMPO);
}

static inline void evaluate_players(const void *config, const void *state, int32_t *values) {
    const halma_rules *rules = config;
    for (uint32_t player = 0; player < rules->players; player++) {
        values[player] = -2 * distance_to_goal(rules, state, player);
    }
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const halma_state *now = state;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = halma_from(moves[i]);
        const uint32_t army =
            is_solo(config) ? BITS(has)(now->planes[1], from) : (uint32_t)now->mover;
        ranks[i] = piece_cost(config, from, army) - piece_cost(config, halma_to(moves[i]), army);
    }
}

#endif
