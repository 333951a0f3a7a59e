/* Looking one ply ahead, for both kinds of proof search. */
#ifndef FLEX_SOLVE_NODE_H
#define FLEX_SOLVE_NODE_H

#include "kernels/proof.h"

/* The game's own, or else those that call it through its descriptor. */
const flex_solve_kernels *flex_solve_kernels_of(const flex_engine *engine);

/* The key of any state, whose bucket is fetched meanwhile. */
flex_proof_key flex_proof_key_of(const flex_proof_run *run, const void *state);

/* Plays each of the node's moves. One that an ending or theory settles goes into the node's score
 * and is dropped, as is one that is symmetric to another; the rest get their keys, whose lowest
 * `extra` bit says that the turn passes to the other side. */
void flex_proof_expand(flex_proof_run *run, flex_proof_node *node);

static inline bool flex_key_turns(flex_proof_key key) { return key.extra & 1; }

static inline flex_proof_key flex_key_plain(flex_proof_key key) {
    return (flex_proof_key){key.hash, key.extra & FLEX_PROOF_EXTRA};
}

static inline _Atomic uint64_t *flex_busy_slot(const flex_proof_run *run, flex_proof_key key) {
    return &run->busy[key.hash % FLEX_PROOF_TAGS];
}

static inline bool flex_is_busy(const flex_proof_run *run, flex_proof_key key) {
    return atomic_load_explicit(flex_busy_slot(run, key), memory_order_relaxed) == key.hash;
}

#endif
