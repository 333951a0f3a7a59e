/* Scores: one integer, for the side to move, that orders guesses and proofs in every search.
 *
 *     draw = 0 < evaluations < likely wins < wins of unknown length < wins seen to the end
 *
 * Losses are the negatives. A win seen to the end counts its margin first, then its speed. A solver
 * never guesses, so it uses the range of evaluations for the final lead where that is asked for,
 * and 1 and -1 as the bounds "won" and "lost". */
#ifndef FLEX_TREE_SCORE_H
#define FLEX_TREE_SCORE_H

#include "core/engine.h"

enum {
    FLEX_SCORE_LIKELY = FLEX_MAX_EVALUATION + 700, /* give or take FLEX_LIKELY_SPREAD */
    FLEX_LIKELY_SPREAD = 600,
    FLEX_SCORE_KNOWN = 21500,
    FLEX_SCORE_WIN = 30000,   /* at once, and by no margin */
    FLEX_SCORE_STEP = 8192,   /* for each point of margin */
    FLEX_SCORE_PLIES = 8000,  /* a distance is below this */
    FLEX_SCORE_MARGIN = 2047, /* a win's margin is cut off here */
    FLEX_SCORE_INFINITE = 1 << 25
};

FLEX_INLINE int32_t flex_clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

FLEX_INLINE int32_t flex_abs(int32_t value) { return value < 0 ? -value : value; }

FLEX_INLINE int32_t flex_sign(int32_t value) { return (value > 0) - (value < 0); }

FLEX_INLINE bool flex_score_is_proof(int32_t score) { return flex_abs(score) >= FLEX_SCORE_KNOWN; }

FLEX_INLINE bool flex_score_is_end(int32_t score) { return flex_abs(score) > FLEX_SCORE_KNOWN; }

FLEX_INLINE int32_t flex_score_win(int32_t margin, uint32_t plies) {
    return FLEX_SCORE_WIN + flex_clamp(margin, 0, FLEX_SCORE_MARGIN) * FLEX_SCORE_STEP -
           (int32_t)plies;
}

/* These two take a win or loss seen to the end. The margin is the winner's. */
FLEX_INLINE int32_t flex_score_margin(int32_t score) {
    return (flex_abs(score) - FLEX_SCORE_WIN + FLEX_SCORE_STEP - 1) / FLEX_SCORE_STEP;
}

FLEX_INLINE uint32_t flex_score_plies(int32_t score) {
    return (uint32_t)(flex_score_win(flex_score_margin(score), 0) - flex_abs(score));
}

/* The same score with its end `plies` further away. A table counts distances from the position
 * that it stores, and a search from its root. */
FLEX_INLINE int32_t flex_score_later(int32_t score, int32_t plies) {
    return score > FLEX_SCORE_KNOWN    ? score - plies
           : score < -FLEX_SCORE_KNOWN ? score + plies
                                       : score;
}

#endif
