/* Retrograde analysis of a two-player game: a table of every position that can follow from one. */
#ifndef FLEX_SOLVE_RETROGRADE_H
#define FLEX_SOLVE_RETROGRADE_H

#include "solve/retrograde_table.h"
#include "solve/task.h"

/* Other work on a position, for so many nodes. True if it has made the table needless. */
typedef bool (*flex_side_search)(flex_task *task, const void *state, uint64_t nodes,
                                 flex_proof *proof);

/* Fills the solver's table, which is empty. False, and there is none, if a limit or the
 * side_search, which may be NULL and gets a small share of the time while positions are listed,
 * came first. */
bool flex_retrograde_build(flex_task *task, const void *state, flex_side_search side_search,
                           flex_proof *proof);

#endif
