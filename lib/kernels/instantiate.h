/* Compiles every kernel for one table of hooks, so that no call in them goes through a pointer:
 *
 *     static const flex_kernels kernels;
 *     static const flex_hooks hooks = {.size = sizeof hooks, .kernels = &kernels, ...};
 *     #define KERNEL_NAME kernels
 *     #define KERNEL_HOOKS hooks
 *     #define KERNEL_STATE position
 *     #include "kernels/instantiate.h"
 *
 * KERNEL_STATE is as large as `setup->state_size`. A family names loops of its own in KERNEL_PERFT,
 * KERNEL_PLAYOUTS, KERNEL_SOLVE (see exact_solver.h), KERNEL_BITWISE (see bitwise_solver.h),
 * KERNEL_ACTIONS or KERNEL_IS_MID_EXCHANGE (see kernels.h); the plain <KERNEL_NAME>_perft and
 * _playouts are still there to fall back on. */
#include "kernels/kernels.h"
#include "kernels/template.h"

#include "kernels/perft_template.h"
#include "kernels/playout_template.h"
#ifdef FLEX_SEARCH_KERNELS
#include "kernels/prove_template.h"
#include "kernels/step_template.h"
#endif

#ifndef KERNEL_PERFT
#define KERNEL_PERFT K_NAME(perft)
#endif
#ifndef KERNEL_PLAYOUTS
#define KERNEL_PLAYOUTS K_NAME(playouts)
#endif

static const flex_kernels KERNEL_NAME = {
    .perft = KERNEL_PERFT,
    .playouts = KERNEL_PLAYOUTS,
#ifdef K_SEARCH_KERNELS
    .search = K_SEARCH_KERNELS,
#endif
#ifdef K_SOLVE_KERNELS
    .solve = K_SOLVE_KERNELS,
#endif
#ifdef KERNEL_SOLVE
    .exact = &KERNEL_SOLVE,
#endif
#ifdef KERNEL_BITWISE
    .bitwise = &KERNEL_BITWISE,
#endif
#ifdef KERNEL_ACTIONS
    .actions = &KERNEL_ACTIONS,
#endif
#ifdef KERNEL_IS_MID_EXCHANGE
    .is_mid_exchange = KERNEL_IS_MID_EXCHANGE,
#endif
};

#include "kernels/template_end.h"
#undef K_SEARCH_KERNELS
#undef K_SOLVE_KERNELS
#undef KERNEL_NAME
#undef KERNEL_HOOKS
#undef KERNEL_STATE
#undef KERNEL_PERFT
#undef KERNEL_PLAYOUTS
#undef KERNEL_SOLVE
#undef KERNEL_BITWISE
#undef KERNEL_ACTIONS
#undef KERNEL_IS_MID_EXCHANGE
