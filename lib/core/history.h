/* The positions of a game so far, with what the endless-play rules need to know of each. */
#ifndef FLEX_CORE_HISTORY_H
#define FLEX_CORE_HISTORY_H

#include "core/engine.h"

typedef struct flex_step {
    flex_move move; /* that led here */
    uint32_t quiet_plies;
    uint32_t repetitions;
    uint32_t first_repeatable; /* the step after the last irreversible move */
    uint32_t same_bucket;      /* the step before this one in its hash chain, plus 1 */
} flex_step;

/* Steps are chained by hash, so that a move costs the same however long the game is. */
typedef struct flex_history {
    flex_step *steps; /* heads the one block that holds all four arrays */
    uint64_t *hashes;
    char *states;
    uint32_t *buckets;
    uint32_t plies; /* the present position is steps[plies] */
    uint32_t capacity;
} flex_history;

/* Makes room for steps up to `plies`. A zeroed history may be given; start or copy it next. */
int32_t flex_history_reserve(flex_history *history, const flex_context *context,
                             const flex_engine *engine, uint32_t plies, flex_error *error);

void flex_history_start(flex_history *history, const flex_engine *engine, const void *state);

/* `copy` has room for all of `history`. */
void flex_history_copy(flex_history *copy, const flex_history *history, const flex_engine *engine);

/* Enters the state that was written at plies + 1, after `apply` returned `effect`. */
void flex_history_push(flex_history *history, const flex_engine *engine, flex_move move,
                       uint32_t effect);

void flex_history_pop(flex_history *history);

/* FLEX_ENDING_REPETITION, FLEX_ENDING_QUIET_LIMIT or FLEX_ENDING_NONE. */
static inline uint32_t flex_history_stall(const flex_history *history, const flex_engine *engine) {
    const flex_step *step = &history->steps[history->plies];
    if (engine->repetition && step->repetitions >= engine->repetition) {
        return FLEX_ENDING_REPETITION;
    }
    return engine->quiet_limit && step->quiet_plies >= engine->quiet_limit ? FLEX_ENDING_QUIET_LIMIT
                                                                           : FLEX_ENDING_NONE;
}

static inline void *flex_history_state(const flex_history *history, const flex_engine *engine,
                                       uint32_t ply) {
    return history->states + (size_t)ply * engine->state_size;
}

#endif
