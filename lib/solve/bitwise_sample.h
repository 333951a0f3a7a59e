/* The positions that a bit-parallel analysis must answer for, since it keeps no table: the root,
 * those after its moves, and a random sample. Each is checked against the game's hooks, by the
 * answers for the positions two plies after it. */
#ifndef FLEX_SOLVE_BITWISE_SAMPLE_H
#define FLEX_SOLVE_BITWISE_SAMPLE_H

#include "kernels/bitwise_solver.h"
#include "solve/task.h"

typedef struct flex_bit_question {
    uint64_t index;
    uint32_t slice;
    bool is_lost;
} flex_bit_question;

typedef struct flex_bit_sample {
    flex_task *task;
    const flex_bitwise_solver *solver;
    const flex_bitwise_run *run;
    flex_block states; /* the root first */
    uint32_t state_count;
    flex_block moves;             /* of three positions */
    flex_block memory;            /* of the questions */
    flex_bit_question *questions; /* in the order of their addresses */
    uint32_t count;
} flex_bit_sample;

/* The first three fields must be set, and the run planned. False if a limit came first. */
bool flex_bit_sample_make(flex_bit_sample *sample, const void *root);
void flex_bit_sample_free(flex_bit_sample *sample);

/* Once all questions are answered: whether they agree with the game's hooks, */
bool flex_bit_sample_agrees(flex_bit_sample *sample);

/* and what the root, or the position after one of its moves, is worth to the player to move. */
int32_t flex_bit_sample_worth(flex_bit_sample *sample, const void *state);

#endif
