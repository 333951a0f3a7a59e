/* What has been proved of a position, whether by its ending, theory, a table or a search. */
#ifndef FLEX_TREE_PROVED_H
#define FLEX_TREE_PROVED_H

#include "core/engine.h"

/* The proved part of a flex_value, in a size that suits a list of moves. */
typedef struct flex_proved {
    int8_t at_least[FLEX_MAX_PLAYERS]; /* FLEX_WORTH_ values */
    int8_t at_most[FLEX_MAX_PLAYERS];
    int8_t result; /* FLEX_RESULT_NONE until it is proved */
    uint8_t players;
    uint8_t mover;
    uint8_t flags; /* FLEX_VALUE_ bits */
    uint32_t plies;
    int32_t margin; /* the mover's */
} flex_proved;

/* A proved value, with a move that keeps it and how it is known. */
typedef struct flex_proof {
    flex_proved value;
    flex_move best;     /* or FLEX_NO_MOVE */
    uint32_t method;    /* a FLEX_SOLVER_ value */
    const char *theory; /* the game's own sentence, or NULL */
} flex_proof;

flex_proved flex_proved_nothing(uint32_t players, uint32_t mover);

/* The same in place, for every node: a copy of bytes that were just written stalls the CPU. */
static inline void flex_proved_reset(flex_proved *value, uint32_t players, uint32_t mover) {
    memset(value, 0, sizeof *value);
    memset(value->at_least, FLEX_WORTH_LOSS, sizeof value->at_least);
    memset(value->at_most, FLEX_WORTH_WIN, sizeof value->at_most);
    value->result = FLEX_RESULT_NONE;
    value->players = (uint8_t)players;
    value->mover = (uint8_t)mover;
}

/* A position where the game has ended with `result`. */
flex_proved flex_proved_ending(const flex_engine *engine, const void *state, int32_t result);

/* What a move by `mover` is worth, which leads to `after`. */
flex_proved flex_proved_before(flex_proved after, uint32_t mover);

/* The reverse: the position after a move, in which `mover` is to move. */
flex_proved flex_proved_after(flex_proved before, uint32_t mover);

/* Takes in that a player gets from `at_least` to `at_most`, and what follows for the others. */
void flex_proved_narrow(flex_proved *value, uint32_t player, int32_t at_least, int32_t at_most);

void flex_proved_settle(flex_proved *value, int32_t result);
void flex_proved_set_plies(flex_proved *value, uint32_t plies, bool are_best);
void flex_proved_set_margin(flex_proved *value, int32_t margin);

/* Takes in what `other` says, unless the value says more already. */
void flex_proved_merge(flex_proved *value, const flex_proved *other);

/* FLEX_VALUE_UNKNOWN, _BOUND or _EXACT. */
uint32_t flex_proved_kind(const flex_proved *value);

/* To and from the public form. */
flex_value flex_proved_export(const flex_proved *value);
flex_proved flex_proved_import(const flex_value *value, uint32_t players, uint32_t mover);

static inline bool flex_proved_is_exact(const flex_proved *value) {
    return value->result != FLEX_RESULT_NONE;
}

static inline bool flex_proved_is_over(const flex_proved *value) {
    return value->flags & FLEX_VALUE_HAS_PLIES && !value->plies;
}

/* The least and the most that the mover gets. */
static inline int32_t flex_proved_floor(const flex_proved *value) {
    return value->at_least[value->mover];
}

static inline int32_t flex_proved_ceiling(const flex_proved *value) {
    return value->at_most[value->mover];
}

/* Makes `proof` say nothing of the position. */
static inline void flex_proof_reset(flex_proof *proof, const flex_engine *engine,
                                    const void *state) {
    *proof = (flex_proof){.best = FLEX_NO_MOVE};
    flex_proved_reset(&proof->value, engine->players, engine->hooks->mover(engine->config, state));
}

#endif
