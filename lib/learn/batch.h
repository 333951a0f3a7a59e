/* The inside of a batch. */
#ifndef FLEX_LEARN_BATCH_H
#define FLEX_LEARN_BATCH_H

#include "core/compiler.h"
#include "kernels/kernels.h"
#include "learn/observer.h"

enum { FLEX_MAX_SHORTCUTS = 256 };

/* One way to click a legal move, kept so that a click needs no hook. */
typedef struct flex_shortcut {
    uint64_t clicks; /* each site's id plus 1, in 10 bits, the first click lowest */
    flex_move move;
} flex_shortcut;

/* One game. Its other parts follow it in memory, where `flex_batch.at` says. */
typedef struct flex_slot {
    uint32_t plies;
    uint8_t mover;
    uint8_t click_count;
    uint8_t side; /* which of its two states is the present one */
    /* No earlier position counts, and the game's history is out of date. Most moves of most games
     * leave it so, which spares them a visit to memory that is seldom in a cache. */
    bool has_no_past;
    uint32_t shortcut_count; /* those that fit the clicks so far; 0 if the moves do not all fit */
    uint64_t legal[];        /* by site id */
} flex_slot;

struct flex_batch {
    flex_game *start;
    const flex_action_kernels *actions; /* the game's own, or NULL */
    char *slots; /* `count` games, one that stays at the start, and one for scratch */
    /* One for each game, and with FLEX_BATCH_KEEP_MOVES then one for the game that last ended
     * there. NULL where neither that nor an endless-play rule needs them. */
    flex_history *histories;
    flex_move *moves;           /* scratch for FLEX_MAX_MOVES */
    struct flex_forest *forest; /* the search trees, from the first search on */
    flex_batch_settings settings;
    uint32_t count;
    uint32_t legal_words;
    uint32_t max_shortcuts;
    uint32_t slot_bytes;
    struct {
        uint32_t states; /* two, as `apply` cannot work in place */
        uint32_t shortcuts;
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

static inline flex_slot *flex_batch_scratch(const flex_batch *batch) {
    return flex_batch_slot(batch, batch->count + 1);
}

static inline bool flex_batch_keeps_moves(const flex_batch *batch) {
    return batch->settings.flags & FLEX_BATCH_KEEP_MOVES;
}

static inline void *flex_slot_part(flex_slot *slot, uint32_t offset) {
    return (char *)slot + offset;
}

static inline void *flex_slot_state(const flex_batch *batch, flex_slot *slot) {
    const uint32_t size = batch->observer.variant->engine.state_size;
    return flex_slot_part(slot, batch->at.states + slot->side * size);
}

/* Works out the mover and the first clicks of the slot's state. Returns 0 if it has no move. */
int32_t flex_slot_enter(flex_batch *batch, flex_slot *slot, flex_error *error);

/* Makes a legal click. `*move` is FLEX_NO_MOVE while the move needs more. */
int32_t flex_slot_click(flex_batch *batch, flex_slot *slot, uint32_t site, flex_move *move,
                        flex_error *error);

/* Plays a move, and returns what `apply` says of it. The slot must be judged next. */
static inline uint32_t flex_slot_apply(const flex_batch *batch, flex_slot *slot, flex_move move) {
    const flex_engine *engine = &batch->observer.variant->engine;
    const void *before = flex_slot_state(batch, slot);
    slot->side ^= 1;
    slot->plies++;
    return engine->hooks->apply(engine->config, before, move, flex_slot_state(batch, slot));
}

/* Enters the state, and gives its result or FLEX_RESULT_NONE. `history` ends there, or is NULL. */
int32_t flex_slot_judge(flex_batch *batch, flex_slot *slot, const flex_history *history,
                        int32_t *result, flex_error *error);

void flex_slot_copy(const flex_batch *batch, flex_slot *copy, flex_slot *slot);

/* Fills one row of each array that is not NULL. `history` may be NULL as in flex_view. */
void flex_slot_show(flex_batch *batch, flex_slot *slot, const flex_history *history, size_t row,
                    uint8_t *observations, uint8_t *masks);

/* FLEX_OK, or the error for a batch that is NULL or must be reset. */
int32_t flex_batch_check(const flex_batch *batch, flex_error *error);

#endif
