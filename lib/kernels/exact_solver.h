/* How a family hands the solver an exact loop of its own, for two-player games that end:
 *
 *     static const flex_exact_solver endgame = {
 *         .scale = FLEX_SCALE_MARGIN, .table_bytes = table_bytes, .search = search};
 *     #define KERNEL_SOLVE endgame
 *     #include "kernels/instantiate.h"
 *
 * It is used in every build, with or without search_kernels. The driver adds the probe at the root,
 * lines, each move's value and threads, and uses the general proof search for what the loop
 * declines or its scale cannot tell. */
#ifndef FLEX_KERNELS_EXACT_SOLVER_H
#define FLEX_KERNELS_EXACT_SOLVER_H

#include "kernels/kernels.h"
#include "tree/busy.h"

/* How much a score of tree/score.h tells. Its sign is always the result. */
enum flex_scale {
    FLEX_SCALE_RESULT,   /* FLEX_WORTH_LOSS, FLEX_WORTH_DRAW or FLEX_WORTH_WIN */
    FLEX_SCALE_DISTANCE, /* 0, or +-flex_score_win(0, the plies from this state to the end) */
    FLEX_SCALE_MARGIN    /* the final lead, as the `margin` or `scores` hook gives it */
};

enum { FLEX_MOST_SELECTIVITY = 6, FLEX_SELECTIVE_LINE = 16 };

/* One for each thread. */
typedef struct flex_exact_run {
    const flex_engine *engine;
    flex_poller *poller; /* tick it for each node, or in batches */
    /* Shared by the threads, so use relaxed atomics, and aligned to 64. It comes zeroed, and then
     * keeps what calls for this game wrote until it is cleared or grows, which zeroes it again. */
    void *table;
    uint64_t table_bytes; /* a power of two, from 4 KB; less or more than was asked for */
    void *workspace;      /* FLEX_WORKSPACE_BYTES for this thread, aligned to 64, not zeroed */
    /* All `threads` threads get the same state and window, and the first to return settles it, so
     * each should vary its order by `thread` or put off what another is searching. */
    uint32_t thread;
    uint32_t threads;
    flex_busy *busy;     /* NULL on one thread */
    uint32_t generation; /* goes up with each run of the solver, to age entries by */
    /* The game's built-in network, for a loop with `selective_depth`. NULL if the build has none.
     */
    struct flex_evaluator *evaluator;
    /* 0 for a proof. Up to FLEX_MOST_SELECTIVITY, the search may skip ever more lines that the
     * network finds unlikely to matter, and its score and move are guesses. It must keep them apart
     * from proofs in the table. */
    uint32_t selectivity;
    /* Out, and comes as FLEX_NO_MOVE: a move that is worth at least the score, if that is above
     * alpha. Without one the driver finds it by searching each move in turn. */
    flex_move best;
    /* Out, from a selective search: the play that it expects after `best`. */
    uint32_t line_length;
    flex_move line[FLEX_SELECTIVE_LINE];
} flex_exact_run;

typedef struct flex_exact_solver {
    enum flex_scale scale;
    /* The table that suits an unfinished state, or 0 to decline the state. Clearing costs as much
     * as the largest table asked for since the last clearing, so ask for little near the end. */
    uint64_t (*table_bytes)(const flex_engine *engine, const void *state);
    /* The score of an unfinished state: exact if it lies between alpha and beta, else a bound at
     * or beyond the one that it passes. The window is (-1, 1) for the result, and as wide as
     * +-FLEX_SCORE_INFINITE for the exact score, so narrow it here by bisection or aspiration.
     * Once the poller has stopped the score is ignored, and nothing unproved may be stored. */
    int32_t (*search)(flex_exact_run *run, const void *state, int32_t alpha, int32_t beta);
    /* Optional, on the scale of margins. About how many plies are left, if selective searches are
     * the best use of so many seconds on one thread; else 0. */
    uint32_t (*selective_depth)(const flex_engine *engine, const void *state, double seconds);
    /* Optional: another loop, which the method `proof-numbers` runs. */
    const struct flex_exact_solver *by_proof_numbers;
    uint64_t least_table; /* a power of two that the loop cannot do with less than, or 0 */
    bool one_thread;
} flex_exact_solver;

#endif
