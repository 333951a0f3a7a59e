/* Retrograde analysis of a two-player game: a table of every position that can follow from one. */
#ifndef FLEX_SOLVE_RETROGRADE_H
#define FLEX_SOLVE_RETROGRADE_H

#include "solve/states.h"
#include "solve/verdict.h"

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
    flex_states states; /* empty unless the table is complete */
    flex_column cells;
} flex_retrograde;

flex_retrograde flex_retrograde_make(const flex_budget *budget, const flex_engine *engine);
void flex_retrograde_free(flex_budget *budget, flex_retrograde *table);

/* Other work on a position, for so many nodes. True if it has made the table needless. */
typedef bool (*flex_interlude)(flex_task *task, const void *state, uint64_t nodes,
                               flex_verdict *verdict);

/* Replaces the solver's table. False, and there is none, if a limit or the interlude, which may be
 * NULL and gets a small share of the time while positions are listed, came first. */
bool flex_retrograde_build(flex_task *task, const void *state, flex_interlude interlude,
                           flex_verdict *verdict);

/* Fills the verdict of an unfinished state. False if the table lacks it. */
bool flex_retrograde_probe(flex_task *task, const void *state, flex_verdict *verdict);

#endif
