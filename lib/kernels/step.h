/* What the searches in lib/search/ exchange with a game's search kernels. */
#ifndef FLEX_KERNELS_STEP_H
#define FLEX_KERNELS_STEP_H

#include "tree/table.h"

enum {
    FLEX_STEP_HASH = 1,
    FLEX_STEP_MOVES = 2, /* the useful moves and the hash; it rules out the next two */
    FLEX_STEP_NOISY = 4,
    FLEX_STEP_EVALUATION = 8 /* left out where the noisy moves are forced */
};

enum { FLEX_MOVE_SLOT_BITS = 13, FLEX_MOVE_SLOTS = 1 << FLEX_MOVE_SLOT_BITS };

/* The position after a move. The caller sets the first three fields. */
typedef struct flex_search_step {
    void *state;
    flex_move *moves;        /* room for max_moves */
    const flex_table *table; /* whose bucket is fetched with FLEX_STEP_MOVES */
    uint32_t effect;         /* what `apply` said */
    uint64_t hash;
    uint32_t mover;
    uint32_t count;
    int32_t evaluation;
    bool over;
    bool forced;
} flex_search_step;

/* Random moves from `state`, which they change, until the game or the quiet limit ends them. */
typedef struct flex_rollout {
    void *state;
    flex_move *scratch; /* room for max_moves */
    uint32_t *played;   /* each move's slot gets `stamp` */
    uint64_t random;
    uint32_t stamp;
    uint32_t quiet_plies;
    uint32_t max_plies;
    uint32_t plies;
} flex_rollout;

typedef struct flex_search_kernels {
    void (*step)(const flex_engine *engine, const void *from, flex_move move, uint32_t wanted,
                 flex_search_step *step);
    void (*rollout)(const flex_engine *engine, flex_rollout *rollout);
} flex_search_kernels;

/* Where statistics about a player's move are kept, whatever the position. */
FLEX_INLINE uint32_t flex_move_slot(flex_move move, uint32_t player) {
    const uint64_t mixed = (move ^ (move >> 29)) * UINT64_C(0x9e3779b97f4a7c15);
    return ((uint32_t)(mixed >> (64 - FLEX_MOVE_SLOT_BITS)) + player * 1367) % FLEX_MOVE_SLOTS;
}

#endif
