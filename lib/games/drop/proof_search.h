/* A best-first search for the proof of a drop game's goal, guided by an estimator. */
#ifndef FLEX_GAMES_DROP_PROOF_SEARCH_H
#define FLEX_GAMES_DROP_PROOF_SEARCH_H

#include "games/drop/estimator.h"
#include "tree/limits.h"
#include "tree/table.h"

typedef struct drop_proof_search {
    const drop_config *config;
    const drop_estimator *estimator;
    flex_table table;
    flex_poller *poller;
    uint32_t round; /* goes up by one whenever the estimator has learnt more */
    uint64_t nodes;
    /* Out. */
    float risk;     /* the root's, as in an estimate */
    flex_move best; /* if the verdict is for the root's mover */
} drop_proof_search;

/* Searches for about `nodes` more nodes. The root's mover has a move that does not lose at once. */
enum drop_verdict FLEX_PATH(flex_drop_search_proof)(drop_proof_search *search, drop_goal root,
                                                    uint64_t nodes);

#endif
