/* Busy moves (ABDADA): how threads share a node. A thread marks the move that it is searching, and
 * the others leave that move for last. A mark only steers the order, so a lost one does no harm. */
#ifndef FLEX_TREE_BUSY_H
#define FLEX_TREE_BUSY_H

#include "tree/score.h"

#include <stdatomic.h>

enum { FLEX_BUSY_SLOTS = 4096 };

/* A slot has the top half of a move's hash over a note: 0 for none, 1 while the move is busy, or
 * else the score that it has failed to beat, counted up from FLEX_SCORE_INFINITE + 2. */
typedef struct flex_busy {
    _Atomic uint64_t slots[FLEX_BUSY_SLOTS];
} flex_busy;

FLEX_INLINE void flex_busy_write(flex_busy *busy, uint64_t hash, uint32_t note) {
    atomic_store_explicit(&busy->slots[hash % FLEX_BUSY_SLOTS], hash >> 32 << 32 | note,
                          memory_order_relaxed);
}

FLEX_INLINE uint32_t flex_busy_read(const flex_busy *busy, uint64_t hash) {
    const uint64_t slot =
        atomic_load_explicit(&busy->slots[hash % FLEX_BUSY_SLOTS], memory_order_relaxed);
    return (slot ^ hash) >> 32 ? 0 : (uint32_t)slot;
}

FLEX_INLINE void flex_busy_mark(flex_busy *busy, uint64_t hash) { flex_busy_write(busy, hash, 1); }

FLEX_INLINE void flex_busy_clear(flex_busy *busy, uint64_t hash) { flex_busy_write(busy, hash, 0); }

FLEX_INLINE bool flex_is_busy(const flex_busy *busy, uint64_t hash) {
    return flex_busy_read(busy, hash) == 1;
}

/* A search with reductions also notes the moves that failed low. The table would not spare other
 * threads these, since they order the moves differently and so reduce them differently. */
FLEX_INLINE void flex_busy_fail(flex_busy *busy, uint64_t hash, int32_t alpha) {
    flex_busy_write(busy, hash, (uint32_t)(alpha + FLEX_SCORE_INFINITE + 2));
}

FLEX_INLINE bool flex_busy_failed(const flex_busy *busy, uint64_t hash, int32_t alpha) {
    const uint32_t note = flex_busy_read(busy, hash);
    return note >= 2 && note <= (uint32_t)(alpha + FLEX_SCORE_INFINITE + 2);
}

#endif
