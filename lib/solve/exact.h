/* Driving a family's own exact loop, as kernels/exact_solver.h describes it. */
#ifndef FLEX_SOLVE_EXACT_H
#define FLEX_SOLVE_EXACT_H

#include "solve/prover.h"

#include <flex/network.h>

typedef struct flex_exact {
    const flex_exact_solver *loop; /* the one that last wrote to the table */
    flex_block table;
    uint64_t used;        /* the bytes that the loop has been given; the rest are zero */
    uint64_t least_table; /* for a caller who solves many related positions */
    flex_block workspaces;
    flex_block busy;
    uint32_t generation;
    const flex_game *game;    /* the solver's */
    flex_network *network;    /* the game's built-in one, once a loop has wanted it; or NULL */
    const flex_network *lent; /* by the search that owns the solver, in place of that; or NULL */
} flex_exact;

/* What a selective search expects. None of it is proved. */
typedef struct flex_guess {
    flex_move best; /* or FLEX_NO_MOVE */
    int32_t margin;
    uint32_t line_length;
    flex_move line[FLEX_SELECTIVE_LINE]; /* after `best` */
} flex_guess;

/* The game's loop, if the settings allow it and it takes this unfinished state; else NULL. */
const flex_exact_solver *flex_exact_loop(const flex_task *task, const void *state);

/* Runs that loop. False if a limit came first. The answer may lack a move. */
bool flex_exact_search(flex_task *task, const void *state, int32_t alpha, int32_t beta,
                       flex_answer *answer);

/* Runs it selectively, with the widest window. False if a limit came first or there is no network;
 * then only `best` counts, as the best move so far. */
bool flex_exact_guess(flex_task *task, const void *state, uint32_t selectivity, flex_guess *guess);

/* Zeroes the table, and keeps it if that is cheaper than taking it anew. */
void flex_exact_clear(flex_budget *budget, flex_exact *exact);
void flex_exact_free(flex_budget *budget, flex_exact *exact);

#endif
