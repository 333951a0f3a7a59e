/* Driving the proof search: its table, which grows as it fills, and its threads. */
#ifndef FLEX_SOLVE_PROVER_H
#define FLEX_SOLVE_PROVER_H

#include "kernels/prove.h"
#include "solve/task.h"

typedef struct flex_prover {
    flex_block table;
    uint64_t filled; /* entries */
    /* The busy moves, and then for each thread a flex_prove_run and its arrays. */
    flex_block runs;
    uint64_t run_bytes;
    uint32_t run_count;
    uint32_t run_threads; /* how many were asked for */
    bool odd_margin;      /* margins in the table cannot be trusted beyond their flex_sign */
    bool too_deep;        /* why the last search failed */
} flex_prover;

/* A bound on the mover's score, and a move that is worth as much if it is a lower bound. */
typedef struct flex_answer {
    int32_t score;
    flex_move best;
} flex_answer;

/* Whether the score of an unfinished state reaches gamma. False if a limit came first. */
bool flex_prove(flex_task *task, const void *state, flex_question question, int32_t gamma,
                flex_answer *answer);

void flex_prover_free(flex_budget *budget, flex_prover *prover);

#endif
