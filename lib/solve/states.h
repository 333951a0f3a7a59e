/* An exact set of positions up to symmetry, numbered in the order in which they were added.
 *
 * A position's key is its canonical state, packed into one word where the game can do that. */
#ifndef FLEX_SOLVE_STATES_H
#define FLEX_SOLVE_STATES_H

#include "core/compiler.h"
#include "solve/budget.h"
#include "tree/limits.h"

#define FLEX_ABSENT UINT32_MAX

typedef struct flex_states {
    uint32_t words; /* in a key */
    uint32_t count;
    flex_array keys;
    uint32_t bits;    /* there are 1 << bits slots */
    flex_block slots; /* each 0, or a number plus 1 with more of the hash above it */
} flex_states;

static inline bool flex_packs(const flex_engine *engine) {
    return engine->hooks->pack && engine->hooks->unpack;
}

static inline uint32_t flex_key_words(const flex_engine *engine) {
    return flex_packs(engine) ? 1 : engine->state_size / 8;
}

static inline void flex_key_make(const flex_engine *engine, const void *state, uint64_t *key) {
    const flex_hooks *hooks = engine->hooks;
    flex_any_state canonical;
    if (hooks->canonical) {
        hooks->canonical(engine->config, state, &canonical);
        state = &canonical;
    }
    if (flex_packs(engine)) {
        *key = hooks->pack(engine->config, state);
    } else {
        memcpy(key, state, engine->state_size);
    }
}

static inline uint64_t flex_key_hash(const uint64_t *key, uint32_t words) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = flex_fold(hash ^ key[i], UINT64_C(0xd6e8feb86659fd93));
    }
    return hash * UINT64_C(0x9e3779b97f4a7c15);
}

flex_states flex_states_make(const flex_budget *budget, const flex_engine *engine);

/* Leaves the set empty and ready for use. */
void flex_states_free(flex_budget *budget, flex_states *states);

/* Frees what finding and adding need, for a set that is now only read by number. */
void flex_states_seal(flex_budget *budget, flex_states *states);

/* Makes room to add `more` keys. After a failure the set can only be read by number. */
bool flex_states_reserve(flex_budget *budget, flex_states *states, uint32_t more);

/* Makes the set find its first `count` keys, which the caller has rearranged. */
void flex_states_reindex(flex_states *states, uint32_t count);

static inline uint64_t *flex_states_key(const flex_states *states, uint32_t index) {
    return flex_array_u64(&states->keys, index);
}

void flex_states_get(const flex_states *states, const flex_engine *engine, uint32_t index,
                     void *state);

/* Give each key whose index is FLEX_ABSENT its number. Finding leaves a missing key's index as it
 * is, and may be done by several threads at once; adding needs room reserved. */
void flex_states_find(const flex_states *states, const uint64_t *keys, uint32_t count,
                      uint32_t *indices);
void flex_states_add(flex_states *states, const uint64_t *keys, uint32_t count, uint32_t *indices);

/* The number of one state, or FLEX_ABSENT. */
uint32_t flex_states_index(const flex_states *states, const flex_engine *engine, const void *state);

/* The same, but it adds a new state, and so gives FLEX_ABSENT only for lack of memory. */
uint32_t flex_states_insert(flex_budget *budget, flex_states *states, const flex_engine *engine,
                            const void *state);

#endif
