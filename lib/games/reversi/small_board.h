/* Reversi and Othello on 4 by 4 or 6 by 6, in the corner at a1 of the full board's bitboards. They
 * have hooks of their own, so that the full board's loops need no mask. */
#ifndef FLEX_GAMES_REVERSI_SMALL_BOARD_H
#define FLEX_GAMES_REVERSI_SMALL_BOARD_H

#include "games/reversi/state.h"

FLEX_INLINE uint64_t small_empty(const reversi_config *rules, discs board) {
    return rules->cells & discs_empty(board);
}

FLEX_INLINE uint64_t small_moves(const reversi_config *rules, discs board) {
    return rules->cells & discs_moves(board);
}

FLEX_INLINE int32_t disc_lead(discs board) {
    return (int32_t)flex_count(board.own) - (int32_t)flex_count(board.other);
}

/* In Othello, empty cells go to the winner. */
FLEX_INLINE int32_t small_margin(const reversi_config *rules, discs board) {
    const int32_t lead = disc_lead(board);
    const int32_t empties = rules->classic ? 0 : (int32_t)flex_count(small_empty(rules, board));
    return lead + (lead > 0 ? empties : lead < 0 ? -empties : 0);
}

/* One side's moves, corners and discs joined to them along the edge, less its discs that open a
 * corner or border on empty cells. */
FLEX_INLINE int32_t small_side_value(const reversi_config *rules, discs board, uint64_t moves) {
    const uint64_t empty = small_empty(rules, board);
    uint64_t stable = board.own & rules->corners;
    for (uint32_t step = 0; step < 3 && stable; step++) {
        stable |= flex_adjacent(stable) & board.own & rules->edge;
    }
    return (int32_t)(60 * flex_count(moves) + 120 * flex_count(moves & rules->corners) +
                     220 * flex_count(board.own & rules->corners) + 70 * flex_count(stable)) -
           (int32_t)(220 * flex_count(board.own & flex_diagonal(empty & rules->corners)) +
                     40 * flex_count(board.own & flex_adjacent(empty & rules->corners)) +
                     25 * flex_count(discs_around(board.own) & empty));
}

FLEX_INLINE int32_t small_value(const reversi_config *rules, discs board, uint64_t moves) {
    const discs other = discs_pass(board);
    return small_side_value(rules, board, moves) -
           small_side_value(rules, other, small_moves(rules, other));
}

/* Chooses the hooks of the small boards, and fills in the rest of `rules`. */
void FLEX_PATH(flex_reversi_use_small_board)(flex_setup *setup, reversi_config *rules);

extern const flex_exact_solver FLEX_PATH(flex_small_othello_solver);

#endif
