/* The perft and playout kernels to use for a game. */
#ifndef FLEX_KERNELS_COUNTING_H
#define FLEX_KERNELS_COUNTING_H

#include "kernels/kernels.h"

/* The game's own, or those that call through its descriptor. */
const flex_kernels *flex_counting_kernels(const flex_engine *engine);

/* The kernels' workspace for one thread: only a family's own loops use any. */
static inline uint64_t flex_workspace_bytes(const flex_engine *engine) {
    return engine->kernels ? FLEX_WORKSPACE_BYTES : 0;
}

#endif
