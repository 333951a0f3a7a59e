/* Depth-first proof-number search. It answers the same question as the alpha-beta kernel and shares
 * its proofs, but always works where the least seems left to prove, which suits narrow, deep wins.
 */
#ifndef FLEX_SOLVE_DFPN_H
#define FLEX_SOLVE_DFPN_H

#include "kernels/prove.h"

/* Estimates of the work to show that the mover's score reaches gamma, and that it does not. */
typedef struct flex_proof_numbers {
    uint32_t proof, disproof;
} flex_proof_numbers;

/* As flex_solve_kernels' `prove` at the root. In an endless game the question must be a goal. The
 * hero is taken to fail where a line repeats, so there only his success is a proof. */
int32_t flex_dfpn(flex_prove_run *run, const void *state, int32_t gamma);

#endif
