/* A puzzle being solved, and the positions that a search by layers keeps of it. */
#ifndef FLEX_SOLVE_LAYERS_H
#define FLEX_SOLVE_LAYERS_H

#include "solve/line.h"
#include "solve/sweep.h"

enum { FLEX_ANY_LENGTH = FLEX_UNSOLVABLE - 1 };

/* The way to the most promising position that a beam has reached, which serves as a hint. */
typedef struct flex_approach {
    flex_line_of_play line;
    int32_t evaluation;
} flex_approach;

typedef struct flex_puzzle {
    flex_task *task;
    const void *state;           /* not finished */
    flex_line_of_play *solution; /* empty until one is found */
    uint32_t fewest;             /* no solution is shorter; FLEX_UNSOLVABLE if there is none */
    uint32_t most;               /* no longer solution is of interest */
    uint32_t method;             /* the last to narrow the gap, or to try */
    flex_approach *approach;     /* or NULL */
} flex_puzzle;

/* The positions that a layered search has kept, each with the number of the one that led to it. */
typedef struct flex_puzzle_tree {
    flex_puzzle *puzzle;
    flex_sweeper sweeper;
    flex_states states;
    flex_array parents;
    uint32_t depth;  /* of the layer that is being expanded */
    uint32_t solved; /* the first solved position met, or FLEX_ABSENT */
} flex_puzzle_tree;

/* Plants the puzzle's position. The tree must be closed even if this fails. */
bool flex_puzzle_tree_open(flex_puzzle_tree *tree, flex_puzzle *puzzle);

/* Makes the way to `solved`, if there is one, the puzzle's solution. */
void flex_puzzle_tree_close(flex_puzzle_tree *tree);

/* Replaces `traced` by the moves that lead to a position of the layer `depth`. */
bool flex_puzzle_tree_trace(const flex_puzzle_tree *tree, uint32_t index, uint32_t depth,
                            flex_line_of_play *traced);

/* Whether a child of the layer being expanded may lie on a solution that is of interest. */
bool flex_puzzle_tree_admits(const flex_puzzle_tree *tree, const void *state);

/* The searches. Breadth-first search `gives_up` as soon as its layers are bound to outgrow the
 * memory. The others return false if a limit came first; counting fills in the task's report. */
void flex_puzzle_breadth_first(flex_puzzle *puzzle, bool gives_up);
bool flex_puzzle_beam(flex_puzzle *puzzle, uint32_t width);
bool flex_puzzle_count(flex_task *task, const void *state, uint32_t max_plies);

#endif
