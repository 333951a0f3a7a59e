/* Two-player games by search: the game's exact loop where it fits, else the proof search. */
#ifndef FLEX_SOLVE_NULL_WINDOW_H
#define FLEX_SOLVE_NULL_WINDOW_H

#include "kernels/exact_solver.h"
#include "solve/task.h"

/* Whether the game ends, with a lead that can be the aim of play. */
bool flex_has_margin(const flex_task *task);

/* Narrows the proof of an unfinished state of a game that ends, as far as the limits allow. */
void flex_prove_result(flex_task *task, const void *state, flex_proof *proof);

/* Adds the distance or the margin, and a move that keeps it. The proof must be exact already,
 * unless the game's exact loop takes the state on that scale. */
void flex_prove_detail(flex_task *task, const void *state, enum flex_scale scale,
                       flex_proof *proof);

/* A move that is worth the state's own `score`, or FLEX_NO_MOVE if a limit came first. */
flex_move flex_prove_move(flex_task *task, const void *state, enum flex_scale scale, int32_t score);

/* The score that a proof's flags vouch for on this scale. */
int32_t flex_scale_score(const flex_proof *proof, enum flex_scale scale);

/* The score of the position after a move that keeps `score`. */
int32_t flex_scale_after_move(int32_t score, enum flex_scale scale, bool same_mover);

#endif
