/* What has been proved of one position. */
#ifndef FLEX_SOLVE_VERDICT_H
#define FLEX_SOLVE_VERDICT_H

#include "solve/task.h"

typedef struct flex_verdict {
    flex_value value;
    uint32_t players;
    uint32_t mover;
    flex_move best;     /* keeps all that is proved for the mover, or FLEX_NO_MOVE */
    uint32_t method;    /* a FLEX_SOLVER_ value */
    const char *theory; /* the game's sentence, or NULL */
} flex_verdict;

/* Nothing proved. */
flex_verdict flex_verdict_blank(const flex_task *task, const void *state);

/* What the end of the game or its theory tells. */
flex_verdict flex_verdict_at_sight(flex_task *task, const void *state);

/* Takes in that a player gets from `at_least` to `at_most`, and what follows for the others. */
void flex_verdict_narrow(flex_verdict *verdict, uint32_t player, int32_t at_least, int32_t at_most);

void flex_verdict_settle(flex_verdict *verdict, int32_t result);
void flex_verdict_set_plies(flex_verdict *verdict, uint32_t plies, bool are_best);

/* The worth of a move by `mover` that leads to the position of `after`. */
flex_value flex_verdict_of_move(const flex_verdict *after, uint32_t mover);

static inline bool flex_verdict_is_exact(const flex_verdict *verdict) {
    return verdict->value.kind == FLEX_VALUE_EXACT;
}

static inline bool flex_verdict_is_over(const flex_verdict *verdict) {
    return verdict->value.flags & FLEX_VALUE_HAS_PLIES && !verdict->value.plies;
}

/* What the mover is sure of. */
static inline int32_t flex_verdict_floor(const flex_verdict *verdict) {
    return verdict->value.at_least[verdict->mover];
}

#endif
