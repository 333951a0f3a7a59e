/* Sprague-Grundy values of impartial games in which the last to move wins. */
#ifndef FLEX_SOLVE_GRUNDY_H
#define FLEX_SOLVE_GRUNDY_H

#include "solve/states.h"
#include "solve/task.h"

typedef struct flex_grundy {
    flex_states parts;
    flex_array values; /* twice the least that a part's value can be, plus 1 if it is that */
} flex_grundy;

static inline bool flex_grundy_fits(const flex_engine *engine) {
    const uint32_t traits = FLEX_TRAIT_IMPARTIAL | FLEX_TRAIT_MISERE | FLEX_TRAIT_ENDLESS;
    return engine->players == 2 && (engine->traits & traits) == FLEX_TRAIT_IMPARTIAL;
}

flex_grundy flex_grundy_make(const flex_budget *budget, const flex_engine *engine);
void flex_grundy_free(flex_budget *budget, flex_grundy *grundy);

/* Settles an unfinished state and finds the winner's move. False if a limit came first. */
bool flex_grundy_solve(flex_task *task, const void *state, flex_proof *proof);

/* The value itself, which costs more than the winner. */
bool flex_grundy_value(flex_task *task, const void *state, uint32_t *value);

#endif
