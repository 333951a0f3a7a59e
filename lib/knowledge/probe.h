/* The probe: what is proved of a position without a search. The searches and the solvers ask it at
 * the root and inside the tree. Its answers take no account of repetition or the quiet limit. */
#ifndef FLEX_KNOWLEDGE_PROBE_H
#define FLEX_KNOWLEDGE_PROBE_H

#include "tree/proved.h"

/* A store of proofs, such as a solver's table. It adds what it knows of an unfinished position to
 * `proof`, or returns false. It need name a move only if it gets `scratch`, with room for the
 * position's moves. Several threads may ask at once. */
typedef struct flex_source {
    bool (*probe)(const void *store, const flex_engine *engine, const void *state,
                  flex_move *scratch, flex_proof *proof);
    const void *store;
    const bool *ready; /* optional: the store is empty while this is false */
} flex_source;

enum { FLEX_MAX_SOURCES = 2 };

/* Whom a probe asks: the game's theory first, and then each source. */
typedef struct flex_knowledge {
    bool theory;
    uint32_t count;
    flex_source sources[FLEX_MAX_SOURCES];
} flex_knowledge;

static inline void flex_knowledge_add(flex_knowledge *knowledge, flex_source source) {
    FLEX_ASSERT(knowledge->count < FLEX_MAX_SOURCES);
    knowledge->sources[knowledge->count++] = source;
}

/* The same without the stores that are empty for now, which a hot loop should not have to ask. */
flex_knowledge flex_knowledge_in_use(const flex_knowledge *knowledge);

/* The part of flex_probe that is not inlined. */
bool flex_probe_sources(const flex_engine *engine, const flex_knowledge *knowledge,
                        const void *state, const flex_theory *theory, flex_move *scratch,
                        flex_proof *proof);

/* True, with `proof` filled, if anything is proved of an unfinished position. A kernel passes its
 * constant `game_hooks`, so that a theory which has nothing to say costs no call. */
FLEX_INLINE bool flex_probe(const flex_hooks *game_hooks, const flex_engine *engine,
                            const flex_knowledge *knowledge, const void *state, flex_move *scratch,
                            flex_proof *proof) {
    if (game_hooks->theory && knowledge->theory) {
        const flex_theory theory = flex_ask_theory(game_hooks, engine, state);
        if (theory.at_least != FLEX_WORTH_LOSS || theory.at_most != FLEX_WORTH_WIN) {
            return flex_probe_sources(engine, knowledge, state, &theory, scratch, proof);
        }
    }
    return knowledge->count && flex_probe_sources(engine, knowledge, state, NULL, scratch, proof);
}

#endif
