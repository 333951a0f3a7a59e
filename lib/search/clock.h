/* Time management: how much of a clock one search takes. */
#ifndef FLEX_SEARCH_CLOCK_H
#define FLEX_SEARCH_CLOCK_H

#include "search/last_run.h"
#include "search/progress.h"

/* Stands between a search and the caller's callback, and ends the search when the move has had its
 * time. */
typedef struct flex_timer {
    const flex_search_report *report;
    const flex_root_moves *moves;
    flex_progress_fn callback;
    void *user;
    double target;  /* seconds for an ordinary move */
    double maximum; /* the search's deadline; 0 if there is no clock */
    flex_last_run pondered;
    double began; /* when the first depth was finished, which is after any solver's attempt */
    uint32_t depth;
    flex_move best;
    double changes;    /* of the best move, the older ones counting less */
    float expected[2]; /* for the mover, one and two steps ago */
    double stretch;    /* of the target, by how unsteady the choice is */
    uint32_t mover;
    bool expired;
} flex_timer;

/* With a clock, it gives `settings` the target as its `seconds`, and the timer as its callback.
 * `last` may be NULL. */
int32_t flex_timer_start(flex_timer *timer, flex_search_settings *settings,
                         const flex_last_run *last, const flex_game *game, flex_error *error);

/* Shows the timer the run. The search plans by the target, but may go on to the maximum. */
void flex_timer_attach(flex_timer *timer, flex_reporter *reporter);

/* Notes a finished run in `last`, and corrects its `ending` if the timer stopped it. */
void flex_timer_finish(const flex_timer *timer, const flex_game *game, flex_search_report *report,
                       flex_last_run *last);

#endif
