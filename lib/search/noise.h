/* Evaluation noise: a lower level likes each root move a little more or less than it should. */
#ifndef FLEX_SEARCH_NOISE_H
#define FLEX_SEARCH_NOISE_H

#include "search/root_moves.h"

/* The moves have their first scores. The noise is bounded by how much those differ, so what it
 * picks is never far from what looks best. */
static inline void flex_add_noise(const flex_root_moves *moves, const flex_plan *plan) {
    enum { LEAST_SPREAD = 10, MOST_SPREAD = 400 };
    uint64_t random = ~plan->seed;
    const flex_root_move *poor = &moves->at[plan->careless ? moves->count - 1 : moves->count / 2];
    const int32_t spread = flex_clamp(moves->at->evaluation - poor->evaluation, LEAST_SPREAD,
                                      plan->careless ? FLEX_MAX_EVALUATION / 2 : MOST_SPREAD);
    const uint32_t range = (uint32_t)(spread * plan->noise / 100) + 1;
    for (flex_root_move *move = moves->at; move < moves->at + moves->count; move++) {
        const int32_t score = flex_root_move_score(move, move->rank);
        move->bias += (int32_t)flex_below(flex_random(&random), range);
        move->rank = flex_root_move_rank(move, score);
    }
    flex_root_moves_sort(moves);
}

#endif
