/* The hot loops of one game, compiled with its own hooks by kernels/instantiate.h. */
#ifndef FLEX_KERNELS_KERNELS_H
#define FLEX_KERNELS_KERNELS_H

#include "core/engine.h"
#include "tree/limits.h"
#include "tree/repetitions.h"

#include <flex/count.h>

/* Memory, aligned to 64, that a perft or playout kernel may use as it likes. */
enum { FLEX_WORKSPACE_BYTES = 1 << 20 };

typedef struct flex_perft_run {
    const flex_engine *engine;
    flex_poller *poller;
    flex_move *moves; /* room for max_moves at each ply */
    void *workspace;
} flex_perft_run;

typedef struct flex_playout_run {
    const flex_engine *engine;
    flex_poller *poller;
    const void *start; /* a position that is not over */
    flex_draw_history history;
    uint64_t seed;
    uint32_t max_plies;
    flex_move *moves; /* room for max_moves */
    void *workspace;
    flex_repetitions seen; /* room for one game; only where repetition is on */
    flex_playout_totals totals;
} flex_playout_run;

/* The generator's state for one game, so that no game depends on which thread or lane plays it. */
FLEX_INLINE uint64_t flex_playout_seed(uint64_t seed, uint64_t index) {
    uint64_t state = seed ^ (index * UINT64_C(0xd1342543de82ef95));
    return flex_random(&state);
}

/* Counts one game; FLEX_RESULT_NONE is one that was cut off. */
FLEX_INLINE void flex_playout_tally(flex_playout_totals *totals, int32_t result, uint32_t plies) {
    totals->games++;
    totals->plies += plies;
    if (result >= 0 && result < FLEX_MAX_PLAYERS) {
        totals->wins[result]++;
    } else {
        totals->draws += result == FLEX_RESULT_DRAW;
        totals->solved += result == FLEX_RESULT_SOLVED;
        totals->failed += result == FLEX_RESULT_FAILED;
        totals->truncated += result == FLEX_RESULT_NONE;
    }
}

/* For a game whose every move is one click: lets a batch go without lists of moves and gestures.
 * An action is a site's id, not its bit. */
typedef struct flex_action_kernels {
    /* Writes all the words of `legal` that the sites need. False if the game is over. */
    bool (*legal)(const void *config, const void *state, uint64_t *legal);
    flex_move (*move)(const void *config, const void *state, uint32_t action);
} flex_action_kernels;

struct flex_search_kernels;
struct flex_solve_kernels;
struct flex_exact_solver;
struct flex_bitwise_solver;

typedef struct flex_kernels {
    /* `depth` is at least 1. The count means nothing once the poller has stopped. */
    uint64_t (*perft)(flex_perft_run *run, const void *state, uint32_t depth);
    /* Adds the games first to first + count - 1 to the totals, or fewer if the poller stops. */
    void (*playouts)(flex_playout_run *run, uint64_t first, uint64_t count);
    /* NULL in a build without search_kernels: the drivers then use their generic ones. */
    const struct flex_search_kernels *search;
    const struct flex_solve_kernels *solve;
    const struct flex_exact_solver *exact;     /* optional: see kernels/exact_solver.h */
    const struct flex_bitwise_solver *bitwise; /* optional: see kernels/bitwise_solver.h */
    const flex_action_kernels *actions;        /* optional */
    /* Optional: whether the mover must capture, so that the evaluation may miss a whole piece.
     * Alpha-beta then neither prunes by it nor reduces the later captures. */
    bool (*is_mid_exchange)(const void *config, const void *state);
} flex_kernels;

#endif
