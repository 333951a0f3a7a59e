/* How alpha-beta keeps its results in the transposition table of tree/table.h. */
#ifndef FLEX_SEARCH_TRANSPOSITION_H
#define FLEX_SEARCH_TRANSPOSITION_H

#include "tree/score.h"
#include "tree/table.h"

enum { FLEX_BOUND_LOWER = 1, FLEX_BOUND_UPPER = 2, FLEX_BOUND_EXACT = 3 };

enum {
    FLEX_TT_COMPLETE = 4,  /* the score owes nothing to a horizon or to the history */
    FLEX_TT_UNREDUCED = 8, /* every move was searched to the full depth */
    FLEX_NO_INDEX = FLEX_MAX_MOVES,
    /* Nodes up to this depth are the most by far, so what they use must stay in the cache: they
     * have a small table of their own, and each thread its own history for them. */
    FLEX_SHALLOW_DEPTH = 2
};

typedef struct flex_tt {
    flex_table shallow, deep;
    uint8_t age; /* goes up with each run */
} flex_tt;

typedef struct flex_tt_entry {
    int32_t score;  /* with distances counted from its position */
    uint32_t move;  /* an index into the useful moves, or FLEX_NO_INDEX */
    int32_t depth;  /* 1 to 255 */
    uint32_t flags; /* a FLEX_BOUND_ value and FLEX_TT_ bits; 0 for no entry */
} flex_tt_entry;

/* From the top: 28 bits of score, 16 of move, 4 of flags, 8 of depth and 8 of age. */
static inline uint64_t flex_tt_pack(flex_tt_entry entry, uint8_t age) {
    FLEX_ASSERT(flex_abs(entry.score) < FLEX_SCORE_INFINITE && entry.move <= FLEX_NO_INDEX);
    FLEX_ASSERT(entry.depth > 0 && entry.depth < 256 && entry.flags & FLEX_BOUND_EXACT);
    return (uint64_t)(entry.score + FLEX_SCORE_INFINITE) << 36 |
           (uint64_t)(entry.move ^ FLEX_NO_INDEX) << 20 | (uint64_t)entry.flags << 16 |
           (uint64_t)entry.depth << 8 | age;
}

static inline flex_tt_entry flex_tt_unpack(uint64_t data) {
    return (flex_tt_entry){(int32_t)(data >> 36) - FLEX_SCORE_INFINITE,
                           ((uint32_t)(data >> 20) & 0xffff) ^ FLEX_NO_INDEX,
                           (int32_t)(data >> 8) & 0xff, (uint32_t)(data >> 16) & 0xf};
}

static inline const flex_table *flex_tt_part(const flex_tt *tt, int32_t depth) {
    return depth <= FLEX_SHALLOW_DEPTH ? &tt->shallow : &tt->deep;
}

/* A position that is new to the deep part may have been in the shallow one. */
FLEX_INLINE flex_tt_entry flex_tt_probe(const flex_tt *tt, uint64_t hash, int32_t depth) {
    const flex_table_key key = {.word = hash};
    uint64_t data = flex_table_probe(flex_table_bucket(flex_tt_part(tt, depth), hash), key);
    if (!data && depth > FLEX_SHALLOW_DEPTH) {
        data = flex_table_probe(flex_table_bucket(&tt->shallow, hash), key);
    }
    return flex_tt_unpack(data);
}

enum { FLEX_TT_NEW = 1024 }; /* the worth of an entry of this run, less its depth */

FLEX_INLINE uint64_t flex_tt_worth(uint64_t data, uint32_t age) {
    return data ? FLEX_TT_NEW + (data >> 8 & 0xff) - 4U * (uint8_t)(age - data) : 0;
}

/* Replaces the shallowest and oldest entry, but not a much deeper one of the same position. */
FLEX_INLINE void flex_tt_store(const flex_tt *tt, uint64_t hash, flex_tt_entry entry) {
    bool own;
    flex_table_entry *victim =
        flex_table_victim(flex_table_bucket(flex_tt_part(tt, entry.depth), hash),
                          (flex_table_key){.word = hash}, flex_tt_worth, tt->age, &own);
    if (!own || entry.flags & FLEX_TT_COMPLETE ||
        flex_tt_worth(flex_entry_data(victim), tt->age) <=
            (uint64_t)entry.depth + FLEX_TT_NEW + 2) {
        flex_entry_write(victim, hash, flex_tt_pack(entry, tt->age));
    }
}

#endif
