/* Counting the positions of one game, for the repetition rule. */
#ifndef FLEX_TREE_REPETITIONS_H
#define FLEX_TREE_REPETITIONS_H

#include "core/engine.h"

/* How often each position has stood. A slot counts only while it bears the present stamp. */
typedef struct flex_repetition_slot {
    uint64_t hash;
    uint32_t stamp;
    uint32_t count;
} flex_repetition_slot;

typedef struct flex_repetitions {
    flex_repetition_slot *slots;
    uint32_t mask;
    uint32_t stamp;
} flex_repetitions;

FLEX_INLINE void flex_repetitions_clear(flex_repetitions *seen) {
    if (++seen->stamp == 0) {
        memset(seen->slots, 0, ((size_t)seen->mask + 1) * sizeof *seen->slots);
        seen->stamp = 1;
    }
}

/* Returns how often the position has stood, this time included. */
FLEX_INLINE uint32_t flex_repetitions_add(flex_repetitions *seen, uint64_t hash) {
    for (uint32_t at = (uint32_t)hash;; at++) {
        flex_repetition_slot *slot = &seen->slots[at & seen->mask];
        if (slot->stamp != seen->stamp) {
            *slot = (flex_repetition_slot){hash, seen->stamp, 1};
            return 1;
        }
        if (slot->hash == hash) {
            return ++slot->count;
        }
    }
}

#endif
