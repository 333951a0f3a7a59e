/* How either player of a contest keeps all his pieces for ever, which holds the draw. It is for the
 * board of 8 by 8.
 *
 * Pieces never change colour, so the contest of eight is two contests of four, and a player answers
 * on the colour where the enemy has stepped. Everything here sees one colour, turned so that it is
 * the dark one and the player's home is rank 1. */
#ifndef FLEX_GAMES_BLOCKING_CONTEST_THEORY_H
#define FLEX_GAMES_BLOCKING_CONTEST_THEORY_H

#include "games/common/duel.h"

/* A fortress walls off a yard, in which one piece can step to and fro while every piece has an
 * empty cell of the yard next to it: d2, e3 and g3, say, with the fourth on g1 and h2 by turns.
 * Returns the two cells of that step, or 0. */
static inline uint64_t fortress_shuttle(uint64_t army, uint64_t enemy) {
    uint64_t range = enemy;
    for (uint64_t front = enemy; front; range |= front) {
        front = flex_diagonal(front) & ~army & ~range;
    }
    const uint64_t yard = FLEX_DARK_CELLS & ~(army | range);
    if (army & ~flex_diagonal(yard)) {
        return 0;
    }
    for (uint64_t sheltered = army & ~flex_diagonal(range); sheltered;) {
        const uint64_t piece = flex_bit(flex_pop(&sheltered));
        for (uint64_t stops = flex_diagonal(piece) & yard; stops;) {
            const uint64_t shuttle = piece | flex_bit(flex_pop(&stops));
            if (!((army ^ shuttle) & ~flex_diagonal(yard ^ shuttle))) {
                return shuttle;
            }
        }
    }
    return 0;
}

/* The dark cells of ranks 1 to 6, as flex_extract packs them. */
/* clang-format off */
enum {
    A1 = 1 << 0, C1 = 1 << 1, E1 = 1 << 2, G1 = 1 << 3,
    B2 = 1 << 4, D2 = 1 << 5, F2 = 1 << 6, H2 = 1 << 7,
    A3 = 1 << 8, C3 = 1 << 9, E3 = 1 << 10, G3 = 1 << 11,
    B4 = 1 << 12, D4 = 1 << 13, F4 = 1 << 14, H4 = 1 << 15,
    A5 = 1 << 16, C5 = 1 << 17, E5 = 1 << 18, G5 = 1 << 19,
    B6 = 1 << 20, D6 = 1 << 21, F6 = 1 << 22, H6 = 1 << 23,
};
/* clang-format on */

/* One step of the way to a fortress. */
typedef struct building_step {
    uint32_t
        enemy_advance; /* the most ranks that the enemy's pieces may have gained between them */
    uint32_t standing; /* the three pieces that stay */
    uint32_t from, to;
    uint32_t watched; /* no enemy may be here */
} building_step;

/* The pieces gather on c3 and e3, and then close the corner that the enemy has not got into: h1's
 * with d2, e3 and g3, or a1's with d2, b4 and d4. Whatever he answers to a step, a later one fits
 * or the fortress stands. */
static const building_step building_plan[] = {
    {1, C1 | E1 | G1, A1, B2, 0},
    {2, C1 | G1 | B2, E1, F2, 0},
    {3, C1 | G1 | F2, B2, C3, 0},
    {4, C1 | G1 | C3, F2, E3, 0},
    {5, C1 | C3 | E3, G1, F2, 0},
    {6, C1 | C3 | E3, F2, E1, B2 | D2 | A3 | B4 | D4 | F4 | A5 | C5 | E5 | B6 | D6 | F6},
    {6, C1 | C3 | E3, F2, G3, D2 | H2},
    {7, C1 | E1 | E3, C3, B4, A1 | B2 | D2 | A3 | D4 | C5 | E5},
    {7, C3 | E3 | G3, C1, D2, E1 | G1 | F2 | H2},
    {8, C3 | E3 | G3, D2, E1, C1 | G1 | F2 | H2},
    {8, D2 | E3 | G3, C3, D4, E1 | G1 | F2 | H2 | F4 | H4 | E5 | G5 | D6 | F6 | H6},
    {8, C1 | E1 | B4, E3, D4, A1 | B2 | D2 | A3 | C3},
    {9, C3 | E3 | G3, E1, F2, C1 | G1 | D2 | H2},
    {9, E1 | E3 | G3, C3, D2, G1 | F2 | H2 | D4 | F4 | C5 | E5 | G5},
    {9, D2 | G3 | D4, E3, F2, E1 | G1 | H2 | F4 | E5 | G5},
    {9, C1 | B4 | D4, E1, D2, A1 | B2 | A3 | C3},
    {10, D2 | E3 | G3, E1, F2, G1 | H2 | D4 | F4},
    {10, C3 | E3 | G3, F2, G1, C1 | E1 | D2 | H2},
    {10, F2 | E3 | G3, C3, D2, E1 | G1 | H2 | D4 | F4},
    {10, D2 | G3 | D4, F2, G1, E1 | H2 | E3 | F4},
    {11, D2 | E3 | G3, F2, G1, E1 | H2},
    {11, G1 | E3 | G3, C3, D2, E1 | F2 | H2},
    {11, G1 | D2 | G3, D4, E3, E1 | F2 | H2},
};

enum { PLAN_STEPS = sizeof building_plan / sizeof building_plan[0] };

FLEX_INLINE uint32_t advance_of(uint64_t enemy) {
    uint32_t ranks = 0;
    while (enemy) {
        ranks += 7 - flex_pop(&enemy) / 8;
    }
    return ranks;
}

/* The two cells of the plan's step that `army` is to make, or has just made; 0 if none fits. The
 * latest step that fits is taken, so that the building never goes back. */
static inline uint64_t planned_step(uint64_t army, uint64_t enemy, bool made) {
    const uint32_t advance = advance_of(enemy);
    if (advance > building_plan[PLAN_STEPS - 1].enemy_advance) {
        return 0;
    }
    const uint64_t own = flex_extract(army, FLEX_DARK_CELLS);
    const uint64_t other = flex_extract(enemy, FLEX_DARK_CELLS);
    for (uint32_t i = PLAN_STEPS; i-- > 0 && building_plan[i].enemy_advance >= advance;) {
        const building_step *planned = &building_plan[i];
        const uint32_t cells = planned->from | planned->to;
        if (own == (planned->standing | (made ? planned->to : planned->from)) &&
            !(other & (planned->watched | cells))) {
            return flex_deposit(cells, FLEX_DARK_CELLS);
        }
    }
    return 0;
}

/* Turns one colour of the board to the plan's view, or back. */
FLEX_INLINE uint64_t plan_view(uint64_t bits, uint32_t player, uint32_t is_light) {
    return flex_symmetry(bits, (player ? 3 : 0) ^ is_light, 8, 8);
}

/* The two cells of a step that keeps the player's pieces of one colour safe, or 0. */
static inline uint64_t safe_step(const duel *position, uint32_t is_light) {
    const uint64_t army = plan_view(position->own, position->mover, is_light) & FLEX_DARK_CELLS;
    const uint64_t enemy = plan_view(position->other, position->mover, is_light) & FLEX_DARK_CELLS;
    const uint64_t shuttle = fortress_shuttle(army, enemy);
    return plan_view(shuttle ? shuttle : planned_step(army, enemy, false), position->mover,
                     is_light);
}

/* Whether a player's pieces of one colour have a safe answer to every step on that colour. */
static inline bool can_wait(const duel *position, uint32_t player, uint32_t is_light) {
    const uint64_t army =
        plan_view(duel_army(position, player), player, is_light) & FLEX_DARK_CELLS;
    const uint64_t enemy =
        plan_view(duel_army(position, player ^ 1), player, is_light) & FLEX_DARK_CELLS;
    const bool unopened = army == (FLEX_RANK_1 & FLEX_DARK_CELLS) && !(enemy & ~FLEX_RANK_8);
    return unopened || planned_step(army, enemy, true) || fortress_shuttle(army, enemy);
}

/* What the mover and the other can hold, where a step is due. Returns the two cells of the mover's
 * step, or 0. */
static inline uint64_t hold_pieces(const duel_board *board, const duel *position,
                                   flex_theory *proved) {
    const bool has_light = board->cells != FLEX_DARK_CELLS;
    const uint32_t own = flex_count(position->own);
    const uint32_t other = flex_count(position->other);
    uint64_t cells = 0;
    for (uint32_t is_light = 0; is_light <= has_light && own >= other && !cells; is_light++) {
        if (!has_light || can_wait(position, position->mover, !is_light)) {
            cells = safe_step(position, is_light);
        }
    }
    if (cells) {
        proved->at_least = own > other ? FLEX_WORTH_WIN : FLEX_WORTH_DRAW;
    }
    if (other >= own && can_wait(position, position->mover ^ 1, 0) &&
        (!has_light || can_wait(position, position->mover ^ 1, 1))) {
        proved->at_most = other > own ? FLEX_WORTH_LOSS : FLEX_WORTH_DRAW;
    }
    proved->method = "On each colour, wall off a corner with three pieces (d2, e3 and g3, or else "
                     "d2, b4 and d4, as seen from home) and step the fourth to and fro inside. The "
                     "enemy cannot spoil both corners in time, and no piece is ever blocked.";
    return cells;
}

#endif
