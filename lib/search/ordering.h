/* Move ordering: the table's move first, and then the game's own ranks, blended with a killer move
 * and the history heuristic. */
#ifndef FLEX_SEARCH_ORDERING_H
#define FLEX_SEARCH_ORDERING_H

#include "search/transposition.h"
#include "search/worker.h"

enum {
    FLEX_KEY_INDEX = FLEX_MAX_MOVES - 1, /* a key is a priority over a move's index */
    FLEX_SORTED_TURNS = 32 /* a move that comes later seldom refutes, so the rest stay unsorted */
};

/* How well each move has done, by flex_move_slot. An update that is lost does no harm. */
typedef _Atomic int32_t flex_move_history;

/* Hands out a node's moves, best first. Set `first`, and zero the rest. */
typedef struct flex_picker {
    uint32_t first;    /* the index of the table's move, or FLEX_NO_INDEX */
    uint32_t turn;     /* the place in the order of the move that was last given */
    uint32_t given;    /* how many have been given, not counting those that came again */
    bool again;        /* the last move had been deferred */
    uint64_t deferred; /* a bit for each turn */
} flex_picker;

/* Fills the frame's keys. The move at `first`, if there is one, gets the highest. */
void flex_order_moves(const flex_engine *engine, flex_move_history *history, flex_frame *frame,
                      uint32_t first);

/* Rewards the move that refuted a position, at the cost of the `turn` moves before it. */
void flex_order_learn(flex_move_history *history, flex_frame *frame, flex_move move, uint32_t turn,
                      int32_t depth);

/* Brings the best of the keys from `turn` on to that place, and returns its move's index. */
static inline uint32_t flex_order_pick(flex_frame *frame, uint32_t turn) {
    uint32_t *keys = frame->keys;
    if (turn < FLEX_SORTED_TURNS) {
        /* One pass of exchanges without a branch, which sorts the rest a little too. */
        uint32_t best = keys[frame->step.count - 1];
        for (uint32_t i = frame->step.count - 1; i > turn; i--) {
            const uint32_t key = keys[i - 1];
            keys[i] = key < best ? key : best;
            best = key < best ? best : key;
        }
        keys[turn] = best;
    }
    return keys[turn] & FLEX_KEY_INDEX;
}

/* The index of the next move, or FLEX_NO_INDEX. The table's move often ends the node, so the others
 * are ordered only after it. */
FLEX_INLINE uint32_t flex_next_move(flex_picker *picker, const flex_engine *engine,
                                    flex_move_history *history, flex_frame *frame) {
    if (picker->given == frame->step.count) {
        if (!picker->deferred) {
            return FLEX_NO_INDEX;
        }
        picker->again = true;
        picker->turn = flex_pop(&picker->deferred);
        return frame->keys[picker->turn] & FLEX_KEY_INDEX;
    }
    const uint32_t ahead = picker->first < frame->step.count;
    picker->turn = picker->given++;
    if (picker->turn < ahead) {
        return picker->first;
    }
    if (picker->turn == ahead) {
        flex_order_moves(engine, history, frame, picker->first);
        if (ahead) {
            flex_order_pick(frame, 0);
        }
    }
    return flex_order_pick(frame, picker->turn);
}

/* Leaves the last move for the end. False if it cannot wait. */
static inline bool flex_defer_move(flex_picker *picker) {
    const bool waits = !picker->again && picker->turn < 64;
    picker->deferred |= waits ? flex_bit(picker->turn) : 0;
    return waits;
}

#endif
