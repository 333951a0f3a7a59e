/* A table of solved positions, and the probe into it. */
#ifndef FLEX_SOLVE_RETROGRADE_TABLE_H
#define FLEX_SOLVE_RETROGRADE_TABLE_H

#include "knowledge/probe.h"
#include "solve/states.h"

/* A position's cell, as docs/solving.md lays it down for the file. While the table is built, the
 * number of a position that is not won counts its moves that are not yet known to lose. */
enum {
    FLEX_CELL_NUMBER = (1 << 25) - 1, /* the plies to a win, or a rank that guides best play */
    FLEX_CELL_WON = 1 << 25,
    FLEX_CELL_SECOND_WINS = 1 << 26,
    FLEX_CELL_BY_SCORE = 1 << 27, /* won by holding the lead for ever, if not sooner */
    FLEX_CELL_FIRST_LEADS = 1 << 28,
    FLEX_CELL_SECOND_LEADS = 1 << 29,
    FLEX_CELL_SECOND_MOVES = 1 << 30
};

typedef struct flex_retrograde {
    flex_states states;
    flex_array cells;
    bool complete; /* until then the probe finds nothing in it */
} flex_retrograde;

flex_retrograde flex_retrograde_make(const flex_budget *budget, const flex_engine *engine);
void flex_retrograde_free(flex_budget *budget, flex_retrograde *table);

flex_source flex_retrograde_source(const flex_retrograde *table);

#endif
