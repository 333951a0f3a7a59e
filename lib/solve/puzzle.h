/* Games for one player. Each method narrows the gap between the shortest solution that has been
 * found and the fewest moves that are not ruled out. */
#ifndef FLEX_SOLVE_PUZZLE_H
#define FLEX_SOLVE_PUZZLE_H

#include "solve/line.h"
#include "solve/sweep.h"
#include "solve/verdict.h"

enum { FLEX_ANY_LENGTH = FLEX_UNSOLVABLE - 1 };

typedef struct flex_puzzle {
    flex_task *task;
    const void *state;           /* not finished */
    flex_line_of_play *solution; /* empty until one is found */
    uint32_t fewest;             /* no solution is shorter; FLEX_UNSOLVABLE if there is none */
    uint32_t most;               /* no longer solution is of interest */
    uint32_t method;             /* the last to narrow the gap, or to try */
} flex_puzzle;

/* Improves a verdict that flex_verdict_at_sight began, and writes the solution. `max_plies` may be
 * FLEX_ANY_LENGTH. False if the shortest was asked for by name and is not proved. */
bool flex_puzzle_judge(flex_task *task, const void *state, uint32_t wanted, uint32_t max_plies,
                       flex_verdict *verdict, flex_line_of_play *solution);

/* Puts the number of solutions in the task's report. False if a limit came first. */
bool flex_puzzle_count(flex_task *task, const void *state, uint32_t max_plies);

/* `gives_up` as soon as the layers are bound to outgrow the memory. */
void flex_puzzle_breadth_first(flex_puzzle *puzzle, bool gives_up);

/* False if a limit came first. */
bool flex_puzzle_beam(flex_puzzle *puzzle, uint32_t width);

/* The positions that a layered search has kept, each with the number of the one that led to it. */
typedef struct flex_puzzle_tree {
    flex_puzzle *puzzle;
    flex_sweeper sweeper;
    flex_states states;
    flex_column parents;
    uint32_t depth;  /* of the layer that is being expanded */
    uint32_t solved; /* the first solved position met, or FLEX_ABSENT */
} flex_puzzle_tree;

/* Plants the puzzle's position. The tree must be closed even if this fails. */
bool flex_puzzle_tree_open(flex_puzzle_tree *tree, flex_puzzle *puzzle);

/* Makes the way to `solved`, if there is one, the puzzle's solution. */
void flex_puzzle_tree_close(flex_puzzle_tree *tree);

/* Whether a child of the layer being expanded may lie on a solution that is of interest. */
bool flex_puzzle_tree_admits(const flex_puzzle_tree *tree, const void *state);

#endif
