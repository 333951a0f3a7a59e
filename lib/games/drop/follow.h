/* What a player can force in a drop game by always answering in the file just played.
 *
 * Pair the empty cells of each file from the top down. The opponent must open each pair with its
 * lower cell, so the follower gets the upper one. Where a file has a cell left over at the bottom,
 * it is paired with that of another file, and the follower gets one of the two. A file may be cut
 * short at a cell that would win for the follower, as nothing above it is ever played. If the
 * cells that remain for the opponent hold no four, he cannot win. */
#ifndef FLEX_GAMES_DROP_FOLLOW_H
#define FLEX_GAMES_DROP_FOLLOW_H

#include "games/drop/board.h"

enum { DROP_UNPROVED = -64 };

/* Whether `cells` hold a four without both of a pair of `spares`, which are paired in order. */
FLEX_INLINE bool drop_four_survives(const drop_config *config, uint64_t cells, uint64_t spares) {
    drop_rows fours = drop_rows_within(config, cells | spares);
    while (spares && drop_any_rows(fours)) {
        const uint64_t rest = spares & (spares - 1);
        const uint64_t others = rest & (rest - 1);
        fours = drop_rows_except(fours, drop_rows_both(drop_rows_touching(spares ^ rest),
                                                       drop_rows_touching(rest ^ others)));
        spares = others;
    }
    return drop_any_rows(fours);
}

/* The least score that following brings, or DROP_UNPROVED, with the opponent to move. `claims` are
 * the upper cells of the pairs, and `stops` the follower's threats among them. */
FLEX_INLINE int32_t drop_follow_claims(const drop_config *config, uint64_t follower,
                                       uint64_t opponent, uint64_t claims, uint64_t stops) {
    const uint64_t taken = follower | opponent;
    const uint64_t beyond = drop_upward(drop_above(stops)) & config->board;
    const uint64_t open = config->board & ~(taken | beyond);
    const uint64_t spares = drop_landings(config, taken) & claims;
    if (drop_four_survives(config, opponent | (open & ~claims), spares)) {
        return DROP_UNPROVED;
    }
    if (stops) {
        /* Each stop but the one that wins stays empty, with the cell under it. */
        return (int32_t)(flex_count(beyond) / 2 + flex_count(stops & open));
    }
    return drop_has_four(config, follower | (open & claims & ~spares));
}

/* The same with the best claims that it finds. `threats` are the follower's. */
FLEX_INLINE int32_t drop_follow(const drop_config *config, uint64_t follower, uint64_t opponent,
                                uint64_t threats, uint32_t empty) {
    const uint64_t claims = config->top_ranks;
    threats &= ~drop_landings(config, follower | opponent);
    if (empty % 2 == 0) {
        return drop_follow_claims(config, follower, opponent, claims, threats & claims);
    }
    /* The pairs come out even only if one file is cut short by an odd number of cells. */
    for (uint64_t odd = threats & ~claims; odd;) {
        const uint32_t cell = flex_pop(&odd);
        const uint64_t file = UINT64_C(0xff) << (cell & 56);
        const int32_t score = drop_follow_claims(config, follower, opponent, claims ^ file,
                                                 threats & (claims ^ file));
        if (score != DROP_UNPROVED) {
            return score;
        }
        odd &= ~file;
    }
    return drop_has_four(config, ~follower) ? DROP_UNPROVED : 0;
}

#endif
