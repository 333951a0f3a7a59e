/* The solver handle. */
#ifndef FLEX_SOLVE_SOLVER_H
#define FLEX_SOLVE_SOLVER_H

#include "solve/exact.h"
#include "solve/grundy.h"
#include "solve/line.h"
#include "solve/retrograde.h"

typedef struct flex_move_worth {
    flex_move move;
    flex_value value;
} flex_move_worth;

struct flex_solver {
    flex_budget budget;
    atomic_int interrupt; /* 0 only while a run may go on */
    bool running;         /* so that a callback cannot free the tables under the run */
    flex_game *game; /* what the tables are for, or NULL; a clone, which keeps its engine alive */
    flex_allotment scratch;
    flex_prover prover;
    flex_exact exact;
    flex_retrograde table;
    flex_grundy grundy;
    /* The last run's answer. */
    flex_line_of_play line;
    flex_allotment worths;
    uint32_t worth_count;
};

/* Makes the tables this game's, forgetting them if they were another's. */
int32_t flex_solver_bind(flex_solver *solver, const flex_game *game, flex_error *error);

/* Frees the retrograde table, and any other that is large, for a method that needs the memory. */
void flex_solver_make_room(flex_solver *solver);

#endif
