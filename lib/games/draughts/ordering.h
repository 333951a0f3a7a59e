/* Which moves the search tries first, and which its quiescence search tries at all. */
#ifndef FLEX_GAMES_DRAUGHTS_ORDERING_H
#define FLEX_GAMES_DRAUGHTS_ORDERING_H

#include "games/draughts/generator.h"

/* Giveaway plays no better for it. */
static inline bool is_mid_exchange(const void *config, const void *state) {
    return !((const draughts_config *)config)->giveaway && can_capture(rules_of(config), state);
}

/* Most such moves just lose a piece. */
FLEX_INLINE bool offers_capture(const void *config, const board *at, flex_move move) {
    board next;
    move_piece(config, at, move, &next);
    return can_capture(rules_of(config), &next);
}

static inline void rank_moves(const void *config, const void *state, const flex_move *moves,
                              uint32_t count, int32_t *ranks) {
    const form *rules = rules_of(config);
    const board *at = state;
    const bool giveaway = ((const draughts_config *)config)->giveaway;
    const uint64_t centre = rules->grid.centre;
    const uint64_t home = far_rank(&rules->grid, colour_to_move(at) ^ 1) & ~at->kings;
    for (uint32_t i = 0; i < count; i++) {
        const flex_move move = moves[i];
        const uint64_t from = flex_bit(move_from(move));
        const uint64_t to = flex_bit(move_to(move));
        const uint64_t taken = move_taken(rules, at, move);
        const bool crowns = !(from & at->kings) && (to & crowning_rank(rules, at));
        const int32_t gain = 1000 * popcount(taken) + 500 * popcount(taken & at->kings) +
                             400 * crowns + 4 * (popcount(to & centre) - popcount(from & centre)) -
                             8 * popcount(from & home);
        if (move_answer(move)) {
            ranks[i] = (int32_t)move_answer(move);
        } else {
            const int32_t rank = giveaway ? -gain : gain - 30 * offers_capture(config, at, move);
            ranks[i] = rank - (move & MOVE_IS_FAULT ? 100000 : 0);
        }
    }
}

/* The steps on to the far rank by `men`, which are one rank from it. */
static inline uint32_t list_crownings(const form *rules, const board *at, uint64_t men,
                                      flex_move *moves) {
    const board alone = {men, men ^ at->own ^ at->enemy, 0, at->flags};
    const uint32_t steps = list_steps(rules, &alone, moves);
    uint32_t count = 0;
    for (uint32_t i = 0; i < steps; i++) {
        moves[count] = moves[i];
        count += (crowning_rank(rules, at) >> move_to(moves[i])) & 1;
    }
    return count;
}

/* Captures, which leave no choice; failing those, crownings where a king is worth several men. */
static inline uint32_t noisy_moves(const void *config, const void *state, flex_move *moves) {
    const form *rules = rules_of(config);
    const board *at = state;
    if (is_drawn(rules, at)) {
        return 0;
    }
    const uint32_t count = list_captures(config, at, moves);
    if (count) {
        return count + FLEX_FORCED;
    }
    const uint64_t far = crowning_rank(rules, at);
    const uint64_t near = is_10x10(&rules->grid) ? far << 5 | far << 6 | far >> 5 | far >> 6
                                                 : flex_north(far) | flex_south(far);
    const uint64_t men = at->own & ~at->kings & near;
    if (!rules->flying_kings || !men || ((const draughts_config *)config)->giveaway) {
        return 0;
    }
    return list_crownings(rules, at, men, moves);
}

#endif
