/* Driving a game's own bit-parallel retrograde analysis: see kernels/bitwise_solver.h. */
#ifndef FLEX_SOLVE_BITWISE_H
#define FLEX_SOLVE_BITWISE_H

#include "solve/task.h"

/* What is kept of an analysis: the values of its root and of the positions after the root's moves.
 */
typedef struct flex_bitwise_answers {
    flex_block memory;
    uint32_t count;
} flex_bitwise_answers;

bool flex_bitwise_fits(const flex_engine *engine);

/* Analyses the game's position, which is not over, and adds the answers to the task's knowledge
 * unless a limit came first. The caller gives their memory back. */
int32_t flex_bitwise_solve(flex_task *task, const flex_game *game, flex_bitwise_answers *answers,
                           flex_error *error);

#endif
