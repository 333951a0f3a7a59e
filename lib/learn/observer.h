/* Turning positions into observations, by a plan that is made once for a game. */
#ifndef FLEX_LEARN_OBSERVER_H
#define FLEX_LEARN_OBSERVER_H

#include "core/history.h"
#include "learn/planes.h"

#include <flex/batch.h>

/* Up to eight cells in a row whose bits are in a row too, within one word. */
typedef struct flex_cell_run {
    uint16_t cell;
    uint8_t word, shift;
} flex_cell_run;

typedef struct flex_observer {
    const flex_variant *variant;
    const flex_planes *planes; /* NULL in layout 1 */
    flex_spaces spaces;
    bool is_one_word; /* the cells are the bits 0 to 63, in order */
    uint32_t run_count;
    flex_cell_run runs[FLEX_MAX_SITES];
    flex_position position; /* scratch, zero between calls */
} flex_observer;

/* A game in the middle of a move. */
typedef struct flex_view {
    const void *state;
    const flex_history *history; /* may be NULL where no endless-play rule is on */
    const uint16_t *clicks;
    uint32_t click_count;
    uint32_t mover;
} flex_view;

int32_t flex_observer_start(flex_observer *observer, flex_variant *variant, uint32_t layout,
                            flex_error *error);

/* Calls `get_position` unchecked: ask for the game's failure afterwards. */
void flex_observe(flex_observer *observer, const flex_view *view, uint8_t *observation);

/* Writes a byte for each action. `legal` has a bit for each site's id. */
void flex_write_mask(const flex_observer *observer, uint32_t mover, const uint64_t *legal,
                     uint8_t *mask);

static inline uint32_t flex_action_site(const flex_observer *observer, uint32_t mover,
                                        uint32_t action) {
    return observer->planes ? observer->planes->views[mover].site_of[action] : action;
}

static inline uint32_t flex_site_action(const flex_observer *observer, uint32_t mover,
                                        uint32_t site) {
    return observer->planes ? observer->planes->views[mover].action_of[site] : site;
}

#endif
