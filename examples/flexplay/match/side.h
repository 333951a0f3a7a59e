/* One side of a match: libflex's own search, or another program. */
#ifndef FLEXPLAY_SIDE_H
#define FLEXPLAY_SIDE_H

#include "../command.h"
#include "../protocols/remote.h"

typedef struct side {
    const char *name; /* as it was typed */
    char *words;      /* a copy of that, cut up, which the settings point into */
    flex_search_settings settings;
    const char *time_control; /* NULL for a side without a clock */
    flex_clock clock;         /* as at the start of a game */
    flex_search *search;      /* NULL for another program */
    remote engine;
    double seconds;
    double longest; /* of its moves, in seconds */
    uint64_t moves;
    uint32_t forfeits;
    uint32_t losses_on_time;
    double least_left; /* on its clock, just before any increment */
} side;

/* Reads `level=3,time=0.1`, `mcts` or `depth=9,ugi=COMMAND` as flags that override the command's
 * own. Returns an exit status. `standard` is the game at its usual start, and must outlast the
 * side, which is to be closed in any case. */
int open_side(side *player, const call *c, const char *text, const flex_game *standard);

void close_side(side *player);

#endif
