/* Going through many positions of a set and looking up their neighbours: the inner loop of
 * retrograde analysis and of the layered puzzle solvers. Threads make and find the keys; adding and
 * visiting are in order on the caller's thread, so no result depends on the number of threads. */
#ifndef FLEX_SOLVE_SWEEP_H
#define FLEX_SOLVE_SWEEP_H

#include "solve/states.h"
#include "solve/task.h"

typedef struct flex_sweep_source {
    uint32_t index; /* in the set */
    uint32_t end;   /* its neighbours lie from the previous source's end to here */
    int32_t result; /* FLEX_RESULT_NONE unless the game is over; only going forward */
    uint32_t mover;
} flex_sweep_source;

typedef struct flex_sweep_batch {
    uint32_t source_count;
    uint32_t count;
    flex_sweep_source *sources;
    uint64_t *keys;
    uint32_t *indices; /* in the target, or FLEX_ABSENT */
    int32_t *scores;   /* from `admit` */
} flex_sweep_batch;

typedef struct flex_sweep {
    const flex_states *from;
    const uint32_t *list; /* the numbers to go through, or NULL for all in turn */
    flex_states *target;
    bool adds;     /* neighbours that the target lacks */
    bool backward; /* by the `predecessors` hook */
    bool prunes;   /* by the `useful_moves` hook */
    /* Optional, and called on any thread: false leaves a neighbour out. */
    bool (*admit)(const void *user, const void *state, flex_move *scratch, int32_t *score);
    bool (*visit)(void *user, flex_sweep_batch *batch); /* false ends the sweep */
    void *user;
} flex_sweep;

/* The buffers, which serve any number of sweeps. */
typedef struct flex_sweeper {
    flex_task *task;
    flex_block memory;
    struct flex_slice *slices;
    uint32_t slice_count;
    uint32_t capacity; /* a batch is full at so many neighbours */
    uint32_t fan_out;  /* neighbours of a position, lately */
} flex_sweeper;

bool flex_sweeper_open(flex_sweeper *sweeper, flex_task *task);
void flex_sweeper_close(flex_sweeper *sweeper);

/* Goes through places `first` to `last` - 1. False if a limit or the visitor ended it early. */
bool flex_sweeper_run(flex_sweeper *sweeper, const flex_sweep *sweep, uint32_t first,
                      uint32_t last);

#endif
