/* The rules of crossing, as configured. */
#ifndef FLEX_GAMES_RACES_CROSSING_RULES_H
#define FLEX_GAMES_RACES_CROSSING_RULES_H

#include "games/races/race_state.h"

typedef struct crossing_rules {
    uint64_t board;
    uint64_t starts[2];
    uint64_t moves_left[3]; /* for First's pieces, in binary, at two cells a move */
    uint32_t size;
    uint32_t tracks; /* each player's pieces run on lines 1 to this, counted from 0 */
} crossing_rules;

#endif
