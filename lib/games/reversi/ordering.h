/* The order in which Othello's solver tries moves. The nearer the end, the cheaper the method: a
 * short search with the evaluation, then the evaluation alone, then the fewest replies. The weights
 * here were tuned for the least work on positions with about twenty empty cells. */
#ifndef FLEX_GAMES_REVERSI_ORDERING_H
#define FLEX_GAMES_REVERSI_ORDERING_H

#include "games/reversi/evaluation.h"
#include "games/reversi/last_moves.h"
#include "games/reversi/state.h"

enum { UNITS = PATTERN_UNITS_PER_DISC, UNBOUNDED = 1 << 14 };

typedef struct child {
    discs board;
    uint64_t replies;
} child;

/* The children of one node. A key is a move's cost times 64, plus its cell. */
typedef struct child_list {
    child by_cell[64];
    int32_t keys[REVERSI_MAX_MOVES];
} child_list;

_Static_assert(sizeof(child_list) * 2 * 64 <= FLEX_WORKSPACE_BYTES, "a child_list for each ply");

/* Removes the cheapest of `count` keys, and returns it. */
FLEX_INLINE int32_t take_cheapest(int32_t *keys, uint32_t count) {
    int32_t cheapest = keys[count - 1];
    for (uint32_t i = 0; i + 1 < count; i++) {
        const int32_t key = keys[i];
        keys[i] = key < cheapest ? cheapest : key;
        cheapest = key < cheapest ? key : cheapest;
    }
    return cheapest;
}

FLEX_INLINE child *expand(child_list *children, discs board, uint32_t cell) {
    child *next = &children->by_cell[cell];
    const discs after = discs_play(board, cell);
    next->board = after;
    next->replies = discs_moves(after);
    return next;
}

FLEX_INLINE int32_t weighted_count(uint64_t moves) {
    return (int32_t)(flex_count(moves) + flex_count(moves & DISCS_CORNERS));
}

/* Plays each move, gives it a key by quick rules of thumb, and returns their number. */
FLEX_INLINE uint32_t list_children(child_list *children, discs board, uint64_t moves) {
    const uint64_t odd = odd_quarters(discs_empty(board));
    uint32_t count = 0;
    while (moves) {
        const uint32_t cell = flex_pop(&moves);
        const child *next = expand(children, board, cell);
        const uint64_t frontier = discs_around(next->board.other) & discs_empty(next->board);
        const int32_t cost = 4 * weighted_count(next->replies) + (int32_t)flex_count(frontier) -
                             2 * (int32_t)((odd >> cell & 1) + (DISCS_CORNERS >> cell & 1));
        children->keys[count++] = 64 * cost + (int32_t)cell;
    }
    return count;
}

/* Alpha-beta on the evaluation, in its units. */
static int32_t estimate(flex_poller *poller, child_list *children, discs board, uint64_t moves,
                        int32_t depth, int32_t alpha, int32_t beta) {
    if (!moves) {
        const uint64_t replies = discs_moves(discs_pass(board));
        return replies
                   ? -estimate(poller, children, discs_pass(board), replies, depth, -beta, -alpha)
                   : UNITS * discs_final_margin(board);
    }
    if (depth <= 0) {
        return discs_weigh(board, moves);
    }
    if (flex_poll(poller, 1)) {
        return 0;
    }
    uint32_t count = 0;
    while (moves) {
        const uint32_t cell = flex_pop(&moves);
        const child *next = expand(children, board, cell);
        int32_t cost = 4 * weighted_count(next->replies);
        if (depth > 1) {
            cost += discs_weigh(next->board, next->replies);
        }
        children->keys[count++] = 64 * cost + (int32_t)cell;
    }
    int32_t best = -UNBOUNDED;
    for (; count && best < beta; count--) {
        const child *next = &children->by_cell[take_cheapest(children->keys, count) & 63];
        best = larger(best, -estimate(poller, children + 1, next->board, next->replies, depth - 1,
                                      -beta, -larger(alpha, best)));
    }
    return best;
}

/* Gives listed children better keys. A move should clear the bound and, among those that do, leave
 * a small tree. Where none is likely to, all will be searched and their order matters little. */
static void cost_by_estimate(flex_poller *poller, child_list *children, uint32_t count, discs board,
                             int32_t bound, uint32_t empties) {
    int32_t depth = empties < 34 ? ((int32_t)empties - 14) / 2 : 10;
    if (depth > 0 && discs_weigh(board, discs_moves(board)) < UNITS * (bound - 10)) {
        depth -= 2;
    }
    int32_t best = UNITS * (bound - 6);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t cell = children->keys[i] & 63;
        const child *next = &children->by_cell[cell];
        const int32_t hopeless = best - 6 * UNITS;
        const int32_t value = -estimate(poller, children + 1, next->board, next->replies, depth,
                                        -UNBOUNDED, -hopeless);
        best = larger(best, value);
        const int32_t shortfall = larger(0, UNITS * (bound + 8) - value);
        children->keys[i] = 64 * (12 * weighted_count(next->replies) - value + shortfall) + cell;
    }
}

#endif
