/* Making a move click by click, on bare states. */
#ifndef FLEX_CORE_CLICKS_H
#define FLEX_CORE_CLICKS_H

#include "core/variant.h"

typedef struct flex_click_state {
    uint64_t next[FLEX_SITE_WORDS]; /* by site id; empty once the move is complete */
    flex_move move;                 /* FLEX_NO_MOVE until then */
} flex_click_state;

/* Follows `clicks`, which are valid site ids, through the given legal moves. Clicks that lead to
 * none leave `found` without next clicks and without a move. */
int32_t flex_follow_clicks(const flex_variant *variant, const void *state, const flex_move *moves,
                           uint32_t move_count, const uint16_t *clicks, uint32_t click_count,
                           flex_click_state *found, flex_error *error);

/* A legal move that begins with `clicks`, if possible one that goes on after them, and that way of
 * clicking it. The move is FLEX_NO_MOVE if there is none. */
int32_t flex_find_gesture(const flex_game *game, const uint16_t *clicks, uint32_t click_count,
                          flex_move *move, flex_gesture *gesture, flex_error *error);

#endif
