/* Games of two players or more: which method is tried when. */
#ifndef FLEX_SOLVE_METHOD_CHOICE_H
#define FLEX_SOLVE_METHOD_CHOICE_H

#include "solve/task.h"

/* These take a proof that flex_task_probe began, and go as far as the limits allow. */

/* The result, and a move that keeps it. `wanted` only tells what will be asked next. */
void flex_solve_result(flex_task *task, const void *state, uint32_t wanted, flex_proof *proof);

/* Tries for one table that holds the positions after all the moves, where one would help. */
void flex_solve_table_for_moves(flex_task *task, const void *state);

/* The distance and the margin, as `wanted`. False if one that was asked for by name is missing. */
bool flex_solve_details(flex_task *task, const void *state, uint32_t wanted, flex_proof *proof);

#endif
