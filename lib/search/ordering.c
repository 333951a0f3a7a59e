#include "search/ordering.h"

enum {
    INDEX_BITS = 12,
    HISTORY_LIMIT = 1 << 14,
    RANK_SPAN = 1 << 15, /* between a position's lowest rank and its highest */
    KILLER_BONUS = 1 << 14,
    TOP_PRIORITY = (1 << (32 - INDEX_BITS)) - 1
};

_Static_assert(FLEX_KEY_INDEX == (1 << INDEX_BITS) - 1, "a key holds any move's index");

/* Ranks come on any scale, so they are stretched to one span. */
static void stretch_ranks(const flex_engine *engine, flex_frame *frame) {
    const uint32_t count = frame->step.count;
    int32_t *ranks = (int32_t *)frame->keys;
    engine->hooks->rank_moves(engine->config, frame->step.state, frame->step.moves, count, ranks);
    int32_t low = ranks[0];
    int32_t high = ranks[0];
    for (uint32_t i = 1; i < count; i++) {
        low = ranks[i] < low ? ranks[i] : low;
        high = ranks[i] > high ? ranks[i] : high;
    }
    const uint64_t scale = ((uint64_t)RANK_SPAN << 16) / ((uint64_t)((int64_t)high - low) + 1);
    for (uint32_t i = 0; i < count; i++) {
        frame->keys[i] = (uint32_t)(((uint32_t)ranks[i] - (uint32_t)low) * scale >> 16);
    }
}

void flex_order_moves(const flex_engine *engine, flex_move_history *history, flex_frame *frame,
                      uint32_t first) {
    const flex_search_step *step = &frame->step;
    const bool ranked = engine->hooks->rank_moves && step->count > 1;
    /* One of several opponents is expected to help himself, rather than to hurt the root. */
    const bool learns = frame->root_side || engine->players == 2 || !ranked;
    if (ranked) {
        stretch_ranks(engine, frame);
    }
    for (uint32_t i = 0; i < step->count; i++) {
        const flex_move move = step->moves[i];
        uint32_t priority = ranked ? frame->keys[i] : 0;
        if (learns) {
            const int32_t record = atomic_load_explicit(&history[flex_move_slot(move, step->mover)],
                                                        memory_order_relaxed);
            priority +=
                (uint32_t)(record + HISTORY_LIMIT + (move == frame->killer ? KILLER_BONUS : 0));
        }
        frame->keys[i] = (i == first ? TOP_PRIORITY : priority) << INDEX_BITS | i;
    }
}

/* The nearer an entry is to its limit, the less it moves toward it. */
static void update_history(flex_move_history *entry, int32_t bonus) {
    const int32_t old = atomic_load_explicit(entry, memory_order_relaxed);
    atomic_store_explicit(entry, old + bonus - old * flex_abs(bonus) / HISTORY_LIMIT,
                          memory_order_relaxed);
}

void flex_order_learn(flex_move_history *history, flex_frame *frame, flex_move move, uint32_t turn,
                      int32_t depth) {
    const flex_search_step *step = &frame->step;
    const int32_t bonus = flex_clamp(32 * depth * depth, 0, HISTORY_LIMIT / 8);

    frame->killer = move;
    update_history(&history[flex_move_slot(move, step->mover)], bonus);
    for (uint32_t i = 0; i < turn && i < FLEX_SORTED_TURNS; i++) {
        const flex_move failed = step->moves[frame->keys[i] & FLEX_KEY_INDEX];
        update_history(&history[flex_move_slot(failed, step->mover)], -bonus);
    }
}
