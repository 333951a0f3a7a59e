/* Scores: one integer that orders guesses and proofs, for the side to move.
 *
 *     evaluations < likely wins < wins by theory < wins seen to the end
 *
 * Only the last two are proofs. A win seen to the end counts its margin first, then its speed.
 * The solvers' scores, in kernels/solve.h, lie on other scales and never meet these. */
#ifndef FLEX_SEARCH_SCORE_H
#define FLEX_SEARCH_SCORE_H

#include "core/engine.h"

enum {
    FLEX_SCORE_LIKELY = FLEX_MAX_EVALUATION + 2500, /* give or take a margin */
    FLEX_SCORE_TIER = 50000,                        /* more than any two guesses differ by */
    FLEX_SCORE_KNOWN = 200000,
    FLEX_SCORE_END = 1 << 18, /* wins seen to the end lie above it */
    FLEX_SCORE_UNBOUNDED = 1 << 24,
    FLEX_SCORE_PLIES = 1024, /* distances are below this */
    FLEX_SCORE_MARGIN = 2047 /* margins are cut off here */
};

static inline int32_t flex_clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

static inline int32_t flex_score_size(int32_t score) { return score < 0 ? -score : score; }

static inline bool flex_score_is_proof(int32_t score) {
    return flex_score_size(score) >= FLEX_SCORE_KNOWN;
}

static inline bool flex_score_is_end(int32_t score) {
    return flex_score_size(score) > FLEX_SCORE_END;
}

static inline int32_t flex_score_win(int32_t margin, uint32_t plies) {
    const int32_t steps = flex_clamp(margin, -FLEX_SCORE_MARGIN, FLEX_SCORE_MARGIN);
    return FLEX_SCORE_END + (steps + FLEX_SCORE_MARGIN + 2) * FLEX_SCORE_PLIES - 1 - (int32_t)plies;
}

/* These two take a win or loss seen to the end. The margin is the winner's. */
static inline uint32_t flex_score_plies(int32_t score) {
    return FLEX_SCORE_PLIES - 1 - (uint32_t)flex_score_size(score) % FLEX_SCORE_PLIES;
}

static inline int32_t flex_score_margin(int32_t score) {
    return (flex_score_size(score) - FLEX_SCORE_END) / FLEX_SCORE_PLIES - FLEX_SCORE_MARGIN - 1;
}

/* The same score with its end `plies` further away. */
static inline int32_t flex_score_later(int32_t score, int32_t plies) {
    return !flex_score_is_end(score) ? score : score > 0 ? score - plies : score + plies;
}

#endif
