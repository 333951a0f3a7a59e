/* Wins that the player who has just moved in a drop game can force by only ever answering.
 *
 * As in follow.h, the follower claims every second cell of a file with an even number of empty
 * cells, by answering there each time. The lowest empty cell of any other file is a spare. When the
 * opponent takes a spare, the follower either takes another, which makes both files even, or goes
 * on in the same file, which leaves a spare two cells higher.
 *
 * The even files need no search: the opponent is given their other cells from the start. So only
 * the spares are played out, and that covers Victor Allis's claimeven, aftereven and baseinverse,
 * and much of his lowinverse and before. */
#ifndef FLEX_GAMES_DROP_ZUGZWANG_H
#define FLEX_GAMES_DROP_ZUGZWANG_H

#include "games/drop/board.h"

enum { DROP_MOST_ZUGZWANG_STEPS = 1000 };

typedef struct drop_division {
    uint64_t follower; /* his pieces */
    uint64_t opponent; /* his pieces, and the cells of the even files that are left to him */
    uint64_t claims;
    uint64_t spares;
} drop_division;

/* `division` with the empty cells `even` shared out. Each file has an even number of them. */
FLEX_INLINE drop_division drop_divide(const drop_config *config, drop_division division,
                                      uint64_t even) {
    division.claims |= even & config->top_ranks;
    division.opponent |= even & ~config->top_ranks;
    return division;
}

FLEX_INLINE uint64_t drop_all_above(const drop_config *config, uint64_t cells) {
    return drop_upward(drop_above(cells)) & config->board;
}

/* Whether each four of the opponent's comes too late: the claims under it have won by then. */
FLEX_INLINE bool drop_follower_is_safe(const drop_config *config, drop_division division) {
    const drop_rows fours = drop_rows_within(config, division.opponent);
    if (!drop_any_rows(fours)) {
        return true;
    }
    FLEX_UNROLL(4)
    for (uint32_t direction = 0; direction < DROP_DIRECTIONS; direction++) {
        for (uint64_t starts = drop_rows_along(fours, direction); starts;) {
            const uint64_t under =
                drop_downward(drop_below(drop_row(direction, flex_pop(&starts))));
            if (!drop_has_four(config, division.follower | (division.claims & under))) {
                return false;
            }
        }
    }
    return true;
}

/* The words of a division come singly, since a struct would be passed through memory. */
static inline bool drop_search_spares(const drop_config *config, uint64_t follower,
                                      uint64_t opponent, uint64_t claims, uint64_t spares,
                                      uint32_t *steps);

/* The opponent is to move, and the follower is safe so far. */
FLEX_INLINE bool drop_follower_wins(const drop_config *config, drop_division division,
                                    uint32_t *steps) {
    const uint64_t hopes = division.follower | division.claims | drop_upward(division.spares);
    return drop_has_four(config, hopes) &&
           (!division.spares || (++*steps <= DROP_MOST_ZUGZWANG_STEPS &&
                                 drop_search_spares(config, division.follower, division.opponent,
                                                    division.claims, division.spares, steps)));
}

/* Whether the follower has a winning answer to the spare `cell`, which the opponent has taken. */
FLEX_INLINE bool drop_follower_answers(const drop_config *config, drop_division division,
                                       uint64_t cell, uint32_t *steps) {
    for (uint64_t others = division.spares; others;) {
        const uint64_t other = flex_bit(flex_pop(&others));
        drop_division next = drop_divide(config, division, drop_all_above(config, cell | other));
        next.follower |= other;
        next.spares ^= other;
        if (drop_follower_is_safe(config, next) && drop_follower_wins(config, next, steps)) {
            return true;
        }
    }
    const uint64_t above = drop_above(cell) & config->board;
    division.follower |= above;
    division.spares |= above << 1;
    return above && drop_follower_wins(config, division, steps);
}

static inline bool drop_search_spares(const drop_config *config, uint64_t follower,
                                      uint64_t opponent, uint64_t claims, uint64_t spares,
                                      uint32_t *steps) {
    const drop_division division = {follower, opponent, claims, spares};
    /* Often he wins even if the opponent gets all the spares. */
    drop_division worst = drop_divide(config, division, drop_all_above(config, spares));
    worst.opponent |= spares;
    if (flex_count(spares) % 2 == 0 && drop_has_four(config, follower | worst.claims) &&
        drop_follower_is_safe(config, worst)) {
        return true;
    }
    for (uint64_t cells = spares; cells;) {
        drop_division next = division;
        next.opponent |= flex_bit(flex_pop(&cells));
        if (!drop_follower_is_safe(config, next)) {
            return false;
        }
    }
    const uint64_t threats = drop_completions(config, division.follower);
    for (uint64_t cells = spares; cells;) {
        const uint64_t cell = flex_bit(flex_pop(&cells));
        drop_division next = division;
        next.opponent |= cell;
        next.spares ^= cell;
        if (!(threats & (next.spares | drop_above(cell))) &&
            !drop_follower_answers(config, next, cell, steps)) {
            return false;
        }
    }
    return true;
}

/* With the opponent to move. False proves nothing. `steps` gets the positions that it tried. */
FLEX_INLINE bool drop_wins_by_zugzwang(const drop_config *config, uint64_t follower,
                                       uint64_t opponent, uint32_t *steps) {
    const uint64_t taken = follower | opponent;
    const uint64_t spares = drop_landings(config, taken) & config->top_ranks;
    const drop_division division =
        drop_divide(config, (drop_division){follower, opponent, 0, spares},
                    config->board & ~(taken | drop_upward(spares)));
    *steps = 0;
    return drop_follower_is_safe(config, division) && drop_follower_wins(config, division, steps);
}

#endif
