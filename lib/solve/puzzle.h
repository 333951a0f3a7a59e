/* Games for one player. Each method narrows the gap between the shortest solution that has been
 * found and the fewest moves that are not ruled out. */
#ifndef FLEX_SOLVE_PUZZLE_H
#define FLEX_SOLVE_PUZZLE_H

#include "solve/layers.h"

/* Improves a proof that flex_task_probe began, and writes the solution. `max_plies` may be
 * FLEX_ANY_LENGTH, and `approach` NULL. False if the shortest was asked for by name and is not
 * proved. */
bool flex_puzzle_solve(flex_task *task, const void *state, uint32_t wanted, uint32_t max_plies,
                       flex_proof *proof, flex_line_of_play *solution, flex_approach *approach);

#endif
