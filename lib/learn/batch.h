/* The inside of a batch. */
#ifndef FLEX_LEARN_BATCH_H
#define FLEX_LEARN_BATCH_H

#include "core/compiler.h"
#include "kernels/kernels.h"
#include "learn/observer.h"

enum { FLEX_MAX_SHORTCUTS = 256 };

/* One game. Its other parts follow it in memory, where `flex_batch.at` says. */
typedef struct flex_slot {
    uint32_t plies;
    uint8_t mover;
    uint8_t click_count;
    bool has_shortcuts; /* every legal move is one click, and is kept under that click */
    uint8_t side;       /* which of its two states is the present one */
    uint64_t legal[];   /* by action */
} flex_slot;

struct flex_batch {
    flex_game *start;
    const flex_action_kernels *actions; /* the game's own, or NULL */
    char *slots;                        /* `count` games, and then one that stays at the start */
    flex_history *histories; /* one for each game; NULL where no endless-play rule is on */
    flex_move *moves;        /* scratch for FLEX_MAX_MOVES */
    uint32_t count;
    uint32_t max_plies;
    uint32_t legal_words;
    uint32_t slot_bytes;
    struct {
        uint32_t states;    /* two, as `apply` cannot work in place */
        uint32_t ranks;     /* a byte for each action: its move's place among the shortcuts */
        uint32_t shortcuts; /* the legal moves */
        uint32_t clicks;
    } at;
    bool needs_reset;
    flex_observer observer;
};

static inline flex_slot *flex_batch_slot(const flex_batch *batch, uint32_t index) {
    return (flex_slot *)(batch->slots + (size_t)index * batch->slot_bytes);
}

/* A large batch does not fit the nearer caches, and its slots lie too far apart for the processor
 * to see what is coming. */
FLEX_INLINE void flex_batch_fetch_ahead(const flex_batch *batch, uint32_t index, uint32_t ahead,
                                        uint32_t lines) {
    if (index + ahead < batch->count) {
        for (size_t line = 0; line < lines; line++) {
            FLEX_PREFETCH((const char *)flex_batch_slot(batch, index + ahead) + 64 * line);
        }
    }
}

static inline void *flex_slot_part(flex_slot *slot, uint32_t offset) {
    return (char *)slot + offset;
}

static inline void *flex_slot_state(const flex_batch *batch, flex_slot *slot) {
    const uint32_t size = batch->observer.variant->engine.state_size;
    return flex_slot_part(slot, batch->at.states + slot->side * size);
}

/* Works out the mover and the first clicks of the slot's state. Returns 0 if it has no move. */
int32_t flex_batch_enter(flex_batch *batch, flex_slot *slot, flex_error *error);

#endif
