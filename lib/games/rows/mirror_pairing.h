/* The pairings that draw the games scored on a full board.
 *
 * A mirror or a half turn pairs the cells. A player who answers each piece on its image ends with
 * the image of all that the opponent holds. The score is the same for a set and its image, and no
 * extra piece lowers it, so he cannot lose. On an odd board only the half turn will do, and he must
 * have the centre. */
#ifndef FLEX_GAMES_ROWS_MIRROR_PAIRING_H
#define FLEX_GAMES_ROWS_MIRROR_PAIRING_H

#include "games/rows/rows.h"

/* The cells that a player lacks if he is to keep to a pairing. */
FLEX_INLINE uint64_t unanswered_cells(const row_board *board, uint64_t pieces, uint64_t enemies,
                                      uint32_t symmetry) {
    const uint64_t centre = board->size & 1 ? flex_bit(9 * (board->size / 2)) : 0;
    return (flex_symmetry(enemies, symmetry, board->size, board->size) | centre) & ~pieces;
}

static inline void mirror_theory(const void *config, const void *state, flex_theory *theory) {
    const row_board *board = config;
    const row_state *now = state;
    const uint64_t empty = row_empty(board, now);
    for (uint32_t symmetry = board->size & 1 ? 3 : 1; symmetry < 4; symmetry++) {
        const uint64_t unanswered = unanswered_cells(board, now->mine, now->theirs, symmetry);
        if (!(unanswered & (unanswered - 1)) && !(unanswered & ~empty)) {
            theory->at_least = FLEX_WORTH_DRAW;
            theory->move = flex_lowest(unanswered ? unanswered : empty);
        }
        if (!unanswered_cells(board, now->theirs, now->mine, symmetry)) {
            theory->at_most = FLEX_WORTH_DRAW;
        }
    }
    if (theory->at_least == FLEX_WORTH_DRAW || theory->at_most == FLEX_WORTH_DRAW) {
        theory->method = board->size & 1
                             ? "Hold the centre and answer each piece on the cell opposite: you "
                               "end with the image of all the opponent's rows, so he cannot "
                               "outscore you."
                             : "Answer each piece on its image in one mirror or the half turn, or "
                               "anywhere if you hold that already: the armies end as images of "
                               "each other, so the scores are equal.";
    }
}

#endif
