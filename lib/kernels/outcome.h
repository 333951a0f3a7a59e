/* What the end of a game is worth to its players. */
#ifndef FLEX_KERNELS_OUTCOME_H
#define FLEX_KERNELS_OUTCOME_H

#include "kernels/engine.h"

/* FLEX_WORTH_WIN, FLEX_WORTH_DRAW or FLEX_WORTH_LOSS. */
FLEX_INLINE int32_t flex_outcome_for(int32_t result, uint32_t player) {
    return result == FLEX_RESULT_DRAW                                  ? FLEX_WORTH_DRAW
           : result == (int32_t)player || result == FLEX_RESULT_SOLVED ? FLEX_WORTH_WIN
                                                                       : FLEX_WORTH_LOSS;
}

/* Whether a win can be larger or smaller, as flex_final_margin tells. */
FLEX_INLINE bool flex_ends_with_margin(const flex_engine *engine) {
    return engine->players == 2 && (engine->hooks->margin || engine->hooks->scores);
}

#endif
