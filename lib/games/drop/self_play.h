/* Teaching the estimator of the drop games by self-play. */
#ifndef FLEX_GAMES_DROP_SELF_PLAY_H
#define FLEX_GAMES_DROP_SELF_PLAY_H

#include "games/drop/estimator.h"
#include "tree/limits.h"

enum { DROP_RESTARTS = 1 << 15 };

/* It starts zeroed. */
typedef struct drop_learner {
    drop_estimator estimator;
    uint64_t random;
    uint64_t restart_count;            /* of all that were ever noted */
    drop_goal restarts[DROP_RESTARTS]; /* the latest positions that the estimator misjudged */
} drop_learner;

/* Plays so many games, from `root` and from the restarts, unless the poller stops it first. */
void FLEX_PATH(flex_drop_self_play)(drop_learner *learner, const drop_config *config,
                                    drop_goal root, uint64_t games, flex_poller *poller);

#endif
