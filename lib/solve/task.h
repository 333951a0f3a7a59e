/* One run of a solver: its game, its limits, and what it will report. */
#ifndef FLEX_SOLVE_TASK_H
#define FLEX_SOLVE_TASK_H

#include "knowledge/probe.h"
#include "solve/budget.h"
#include "tree/threads.h"

#include <flex/solve.h>

typedef struct flex_allowance {
    uint64_t nodes;  /* the count at which work stops */
    double deadline; /* 0 for none */
} flex_allowance;

/* What each method keeps from run to run. Only that method knows its inside. */
typedef struct flex_tables {
    struct flex_prover *prover;
    struct flex_exact *exact;
    struct flex_retrograde *retrograde;
    struct flex_grundy *grundy;
} flex_tables;

typedef struct flex_task {
    flex_tables tables;
    flex_budget *budget;
    const flex_engine *engine;
    flex_solve_settings settings;
    flex_knowledge knowledge;
    uint32_t threads;
    flex_move *moves; /* scratch for two positions' moves, and one's ranks */
    int32_t *ranks;
    flex_limits limits;
    flex_poller poller;
    uint64_t nodes;
    uint64_t node_limit;
    /* An exact loop counts its nodes in the limits alone, and is stopped when that gets here. */
    uint64_t tick_limit;
    bool ticked_out;
    bool has_tablebase; /* among the knowledge */
    bool tried_table;   /* a retrograde table has been built or attempted */
    bool ignores_moves; /* only values are wanted for now, and no best moves */
    flex_solve_report report;
} flex_task;

/* The fields up to `ranks` must be set, and the task stays in place from here on. */
void flex_task_start(flex_task *task, const atomic_int *interrupt);

/* True once a limit is reached or the caller has stopped the run. */
bool flex_task_halted(flex_task *task);

/* Counts work done on the caller's thread. False if it must stop. */
bool flex_task_spend(flex_task *task, uint32_t nodes);

static inline uint64_t flex_task_nodes_left(const flex_task *task) {
    return task->node_limit > task->nodes ? task->node_limit - task->nodes : 0;
}

/* Lets the next steps use at most `nodes` more nodes and a `share` of the time that is left, until
 * flex_task_restore is given what this returns. */
flex_allowance flex_task_narrow(flex_task *task, uint64_t nodes, double share);
void flex_task_restore(flex_task *task, flex_allowance before);

/* Narrows the limits to what a detail that nobody asked for may cost. */
flex_allowance flex_task_limit_detail(flex_task *task);

/* Runs a job on several threads, any of which may end it for all with FLEX_STOP_DONE. */
void flex_task_run_threads(flex_task *task, uint32_t threads, flex_job job, void *shared);

/* Why a run that has not done all that was wanted ended. */
uint32_t flex_task_ending(flex_task *task);

static inline bool flex_task_is_endless(const flex_task *task) {
    return task->engine->traits & FLEX_TRAIT_ENDLESS;
}

/* Whether the settings let the run use a method. */
static inline bool flex_task_allows(const flex_task *task, uint32_t method) {
    return task->settings.method == FLEX_SOLVER_AUTO || task->settings.method == method;
}

/* One step of the fingerprints in stored files, so it must never change. */
static inline uint64_t flex_mix(uint64_t mixed, uint64_t number) {
    mixed ^= number;
    return flex_random(&mixed);
}

/* What the end of the game or the probe tells. */
flex_proof flex_task_probe(flex_task *task, const void *state);

/* The result of a state, or FLEX_RESULT_NONE while the game goes on. */
int32_t flex_task_result(flex_task *task, const void *state);

/* The move that the game ranks highest, for a player to whom all are alike. */
flex_move flex_task_any_move(flex_task *task, const void *state);

#endif
