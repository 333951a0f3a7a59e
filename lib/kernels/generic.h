/* The kernels to use for a game: its own, or else those that call it through its descriptor. */
#ifndef FLEX_KERNELS_GENERIC_H
#define FLEX_KERNELS_GENERIC_H

#include "kernels/prove.h"
#include "kernels/step.h"

const flex_kernels *flex_counting_kernels(const flex_engine *engine);
const flex_search_kernels *flex_search_kernels_of(const flex_engine *engine);
const flex_solve_kernels *flex_solve_kernels_of(const flex_engine *engine);

/* The workspace of perft and playouts for one thread: only a family's own loops use any. */
static inline uint64_t flex_workspace_bytes(const flex_engine *engine) {
    return engine->kernels ? FLEX_WORKSPACE_BYTES : 0;
}

#endif
