/* Sharing the solver's memory among its methods' tables. */
#ifndef FLEX_SOLVE_TABLES_H
#define FLEX_SOLVE_TABLES_H

#include "solve/exact.h"
#include "solve/grundy.h"
#include "solve/retrograde_table.h"

/* Frees the retrograde table, and any other that is large, for a method that needs the memory. */
static inline void flex_tables_make_room(flex_task *task) {
    flex_budget *budget = task->budget;
    flex_retrograde_free(budget, task->tables.retrograde);
    if (budget->used > budget->limit / 32) {
        flex_prover_free(budget, task->tables.prover);
        flex_exact_free(budget, task->tables.exact);
        flex_grundy_free(budget, task->tables.grundy);
    }
}

#endif
