/* How threads share a node's moves: each puts off those that another is searching, and skips those
 * that another has found wanting. The table alone would not spare it these, since threads order
 * moves differently and so reduce them differently. A lost claim only costs time. */
#ifndef FLEX_SEARCH_CLAIM_H
#define FLEX_SEARCH_CLAIM_H

#include "search/searcher.h"

enum { FLEX_SHARED_DEPTH = 4 };

enum flex_claim_state { FLEX_CLAIM_FREE, FLEX_CLAIM_BUSY, FLEX_CLAIM_FAILED };

/* A slot holds 30 bits of hash, 32 of the alpha that the move has failed to beat, and a state. */
typedef struct flex_claim {
    _Atomic uint64_t *slot; /* NULL where the move is not worth sharing */
    uint64_t mark;
} flex_claim;

static inline flex_claim flex_claim_of(const flex_search_task *task, const flex_frame *frame,
                                       flex_move move, int32_t depth) {
    if (!task->claims || depth < FLEX_SHARED_DEPTH) {
        return (flex_claim){NULL, 0};
    }
    const uint64_t hash =
        flex_fold((frame->step.hash + (uint64_t)depth) ^ move * UINT64_C(0xd1342543de82ef95),
                  UINT64_C(0x9e3779b97f4a7c15));
    return (flex_claim){&task->claims[hash % FLEX_CLAIM_SLOTS], hash >> 34};
}

static inline void flex_claim_set(flex_claim claim, enum flex_claim_state state, int32_t alpha) {
    if (claim.slot) {
        const uint64_t bound = (uint32_t)(alpha + FLEX_SCORE_UNBOUNDED);
        atomic_store_explicit(claim.slot, claim.mark << 34 | bound << 2 | state,
                              memory_order_relaxed);
    }
}

/* A failure counts only among guesses: proofs go through the table. */
static inline enum flex_claim_state flex_claim_read(const flex_searcher *searcher, flex_claim claim,
                                                    int32_t alpha) {
    const uint64_t held = claim.slot ? atomic_load_explicit(claim.slot, memory_order_relaxed) : 0;
    const enum flex_claim_state state = (enum flex_claim_state)(held & 3);
    const int32_t failed_at = (int32_t)(uint32_t)(held >> 2) - FLEX_SCORE_UNBOUNDED;
    if (held >> 34 != claim.mark ||
        (state == FLEX_CLAIM_FAILED &&
         (failed_at > alpha || flex_score_is_proof(alpha) || searcher->unreduced))) {
        return FLEX_CLAIM_FREE;
    }
    return state;
}

/* Scouts a move under a claim. */
static inline int32_t flex_scout_claimed(flex_searcher *searcher, flex_frame *frame,
                                         flex_claim claim, flex_move move, uint32_t turn,
                                         int32_t depth, int32_t alpha) {
    if (claim.slot && flex_claim_read(searcher, claim, alpha) == FLEX_CLAIM_FAILED) {
        frame[1].taint = FLEX_TAINT_GUESS;
        return alpha;
    }
    flex_claim_set(claim, FLEX_CLAIM_BUSY, alpha);
    const int32_t score = flex_scout_move(searcher, frame, move, turn, depth, alpha);
    /* A score that is no guess is left to the table, which keeps it so. */
    const bool failed = score <= alpha && !searcher->stopped && (frame[1].taint & FLEX_TAINT_GUESS);
    flex_claim_set(claim, failed ? FLEX_CLAIM_FAILED : FLEX_CLAIM_FREE, alpha);
    return score;
}

#endif
