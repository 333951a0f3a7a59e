/* Template: the hooks and kernels of one form, with its rules compiled in. Define DRAUGHTS_FORM as
 * its row, DRAUGHTS_HOOKS as the name of the table to make, and DRAUGHTS_STATE as `full_state` if
 * the row has drawn endings, or else as `board`. */
#include "games/draughts/evaluation.h"
#include "games/draughts/ordering.h"

/* A row's fields cannot be read in an initialiser, so these say what the tables below need. */
enum {
    HAS_ENDINGS = sizeof(DRAUGHTS_STATE) == sizeof(full_state),
    HAS_SCORES = DRAUGHTS_FORM == ITALIAN,
    IS_DIAGONAL = DRAUGHTS_FORM != TURKISH
};

static const flex_kernels kernels;

const flex_hooks DRAUGHTS_HOOKS = {
    DRAUGHTS_SHARED_HOOKS,
    .kernels = &kernels,
    .mover = mover,
    .moves = list_moves,
    .apply = HAS_ENDINGS ? move_and_count : move_piece,
    .scores = HAS_SCORES ? flex_draughts_scores : NULL,
    .count_moves = count_moves,
    .is_over = is_over,
    .random_move = random_move,
    .evaluate = evaluate,
    .rank_moves = rank_moves,
    .noisy_moves = noisy_moves,
};

#ifdef __AVX2__
#include "games/draughts/simd_perft.h"
#include "games/draughts/simd_playouts.h"

/* kernels/instantiate.h defines the plain loops, kernels_perft and kernels_playouts. */
static void kernels_playouts(flex_playout_run *run, uint64_t first, uint64_t count);

static inline void fastest_playouts(flex_playout_run *run, uint64_t first, uint64_t count) {
    (suits_vectors(run, count) ? simd_playouts : kernels_playouts)(run, first, count);
}

#define KERNEL_PERFT (IS_DIAGONAL ? simd_perft : kernels_perft)
#define KERNEL_PLAYOUTS (IS_DIAGONAL && !HAS_ENDINGS ? fastest_playouts : kernels_playouts)
#endif

#define KERNEL_IS_MID_EXCHANGE is_mid_exchange
#define KERNEL_NAME kernels
#define KERNEL_HOOKS DRAUGHTS_HOOKS
#define KERNEL_STATE DRAUGHTS_STATE
#include "kernels/instantiate.h"
