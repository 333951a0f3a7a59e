/* Othello's last few moves, solved without a table.
 *
 * Margins are even, so these searches take an odd `bound` for a window. They return a margin that
 * the mover is sure of if that is above the bound, or else one that he cannot beat. */
#ifndef FLEX_GAMES_REVERSI_LAST_MOVES_H
#define FLEX_GAMES_REVERSI_LAST_MOVES_H

#include "games/reversi/discs.h"

#include <stdbool.h>

enum { MARGIN_NONE = -66 };

FLEX_INLINE int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }

/* The cells whose line, in steps of `files` and `ranks`, has no empty cell. */
FLEX_INLINE uint64_t full_lines(uint64_t empty, int32_t files, int32_t ranks) {
    uint64_t ahead = empty;
    uint64_t behind = empty;
#pragma GCC unroll 3
    for (int32_t span = 1; span < 8; span *= 2) {
        ahead |= flex_translate(ahead, span * files, span * ranks);
        behind |= flex_translate(behind, -span * files, -span * ranks);
    }
    return ~(ahead | behind);
}

/* Some of the other player's discs that can never turn: along each axis, such a disc is on a full
 * line, at the board's edge or beside another. What wraps round lands on an edge, and is harmless.
 */
static inline uint64_t stable_others(discs board) {
    const uint64_t empty = discs_empty(board);
    const uint64_t ends = FLEX_RANK_1 | FLEX_RANK_8;
    const uint64_t rim = ends | ~DISCS_INNER_FILES;
    const uint64_t in_rank = full_lines(empty, 1, 0) | ~DISCS_INNER_FILES;
    const uint64_t in_file = full_lines(empty, 0, 1) | ends;
    const uint64_t rising = full_lines(empty, 1, 1) | rim;
    const uint64_t falling = full_lines(empty, -1, 1) | rim;
    uint64_t stable = board.other & in_rank & in_file & rising & falling;
    for (uint64_t known = 0; stable != known;) {
        known = stable;
        stable = board.other & (in_rank | known << 1 | known >> 1) &
                 (in_file | known << 8 | known >> 8) & (rising | known << 9 | known >> 9) &
                 (falling | known << 7 | known >> 7);
    }
    return stable;
}

/* A margin that the mover cannot beat. Stable discs are counted only where they may well bring
 * it below the bound. */
FLEX_INLINE int32_t margin_ceiling(discs board, int32_t bound, uint32_t empties) {
    if (bound < 64 - 2 * (int32_t)flex_count(board.other) + 3 * (int32_t)empties) {
        return 64;
    }
    return 64 - 2 * (int32_t)flex_count(stable_others(board));
}

/* The empty cells of the quarters that have an odd number: the mover may get the last move there.
 */
FLEX_INLINE uint64_t odd_quarters(uint64_t empty) {
    uint64_t parity = empty ^ empty >> 16;
    parity ^= parity >> 8;
    parity ^= parity >> 2;
    parity ^= parity >> 1;
    return empty & (parity & UINT64_C(0x0000001100000011)) * UINT64_C(0x0f0f0f0f);
}

FLEX_INLINE int32_t solve_one(discs board, int32_t bound, uint32_t cell) {
    const int32_t lead = 2 * (int32_t)flex_count(board.own) - 63;
    const int32_t gain = 2 * (int32_t)flex_count(discs_flips(board, cell));
    if (gain) {
        return lead + gain + 1;
    }
    const int32_t untouched = lead > 0 ? lead + 1 : lead - 1;
    if (untouched < bound) {
        return untouched;
    }
    const int32_t loss = 2 * (int32_t)flex_count(discs_flips(discs_pass(board), cell));
    return loss ? lead - loss - 1 : untouched;
}

/* MARGIN_NONE if the mover must pass. */
FLEX_INLINE int32_t try_two(discs board, int32_t bound, uint32_t first, uint32_t second) {
    const uint64_t first_flips = discs_flips(board, first);
    const uint64_t second_flips = discs_flips(board, second);
    int32_t best = MARGIN_NONE;
    if (first_flips) {
        best = -solve_one(discs_turn(board, first, first_flips), -bound, second);
    }
    if (best < bound && second_flips) {
        best = larger(best, -solve_one(discs_turn(board, second, second_flips), -bound, first));
    }
    return best;
}

static inline int32_t solve_two(discs board, int32_t bound) {
    const uint32_t first = flex_lowest(discs_empty(board));
    const uint32_t second = flex_highest(discs_empty(board));
    int32_t best = try_two(board, bound, first, second);
    if (best != MARGIN_NONE) {
        return best;
    }
    best = try_two(discs_pass(board), -bound, first, second);
    return best != MARGIN_NONE ? -best : discs_final_margin(board);
}

typedef int32_t (*margin_solver)(discs board, int32_t bound);

/* Tries the odd quarters first, and corners first within each kind. `same` solves a pass. */
FLEX_INLINE int32_t solve_by_parity(discs board, int32_t bound, uint32_t empties,
                                    margin_solver same, margin_solver next) {
    if (empties > 3) {
        const int32_t ceiling = margin_ceiling(board, bound, empties);
        if (ceiling < bound) {
            return ceiling;
        }
    }
    uint64_t moves = discs_moves(board);
    if (!moves) {
        return discs_moves(discs_pass(board)) ? -same(discs_pass(board), -bound)
                                              : discs_final_margin(board);
    }
    const uint64_t odd = odd_quarters(discs_empty(board));
    int32_t best = MARGIN_NONE;
    do {
        uint64_t choice = moves & odd ? moves & odd : moves;
        choice = choice & DISCS_CORNERS ? choice & DISCS_CORNERS : choice;
        const uint32_t cell = flex_lowest(choice);
        moves ^= flex_bit(cell);
        best = larger(best, -next(discs_play(board, cell), -bound));
    } while (moves && best < bound);
    return best;
}

static int32_t solve_three(discs board, int32_t bound) {
    return solve_by_parity(board, bound, 3, solve_three, solve_two);
}

static int32_t solve_four(discs board, int32_t bound) {
    return solve_by_parity(board, bound, 4, solve_four, solve_three);
}

static int32_t solve_five(discs board, int32_t bound) {
    return solve_by_parity(board, bound, 5, solve_five, solve_four);
}

enum { LAST_MOVES = 5 };

FLEX_INLINE int32_t solve_last_moves(discs board, int32_t bound, uint32_t empties) {
    switch (empties) {
    case 0:
        return discs_final_margin(board);
    case 1:
        return solve_one(board, bound, flex_lowest(discs_empty(board)));
    case 2:
        return solve_two(board, bound);
    case 3:
        return solve_three(board, bound);
    case 4:
        return solve_four(board, bound);
    default:
        return solve_five(board, bound);
    }
}

#endif
